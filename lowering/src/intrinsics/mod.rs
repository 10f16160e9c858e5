//! Built-in functions. Most are one instruction over their arguments, and the grammar says what that needs.

mod bits;
mod cooperative;
mod images;
mod messages;
mod subgroups;
mod synchronization;

use hir::{ExprId, Intrinsic, Passing, Storage};
use ir::spv::{Capability, Enumerant, Glsl, Kind, Op, PackedVectorFormat, set};
use ir::{Scalar, Type, Value};
use smallvec::SmallVec;

use crate::context::{Lowering, Values};
use crate::places::Place;

/// A call's evaluated arguments.
#[derive(Default)]
struct Operands {
    /// The values and pointers, in order.
    values: Values,
    /// The places that are to be assigned.
    outputs: SmallVec<[Place; 1]>,
}

impl Lowering<'_> {
    /// [`hir::ExprKind::Intrinsic`]
    pub fn intrinsic(&mut self, expr: ExprId, intrinsic: Intrinsic, arguments: &[ExprId]) -> Value {
        let result = self.hir.exprs[expr].ty;
        let ty = self.ty(result);
        let value = match intrinsic {
            _ if intrinsic.interpolates() => self.interpolate(intrinsic, ty, arguments),
            Intrinsic::Glsl(number) => self.glsl(Glsl(number.into()), result, arguments),
            Intrinsic::Core(op) => self.core(op, ty, arguments),
            _ if intrinsic.is_atomic() => self.atomic(intrinsic, ty, arguments),
            Intrinsic::Image(op, listed) => self.access_image(op, listed, ty, arguments),
            Intrinsic::Select => {
                let values = self.values(arguments);
                self.emit(Op::Select, ty, &[values[2], values[1], values[0]])
            }
            Intrinsic::ComponentProduct => {
                let values = self.values(arguments);
                self.componentwise(Op::FMul, ty, [values[0], values[1]])
            }
            Intrinsic::Extended(set, number) => {
                let values = self.values(arguments);
                self.extended(set, number.into(), ty, &values)
            }
            Intrinsic::Subgroup(op, operation) => self.subgroup(op, operation, ty, arguments),
            Intrinsic::Barrier { op, scope, semantics } => self.plain_barrier(op, scope.into(), semantics.into()),
            Intrinsic::Instruction { op, .. } => self.instruction(intrinsic, op, result, arguments),
        };
        self.check_requirements();
        value
    }

    #[inline]
    fn values(&mut self, arguments: &[ExprId]) -> Values {
        arguments.iter().map(|&argument| self.value(argument)).collect()
    }

    fn operands(&mut self, intrinsic: Intrinsic, arguments: &[ExprId]) -> Operands {
        let mut operands = Operands::default();
        for (position, &argument) in arguments.iter().enumerate() {
            match intrinsic.passing(position) {
                Passing::Value => operands.values.push(self.value(argument)),
                Passing::Written => operands.outputs.push(self.place(argument)),
                Passing::Pointer => {
                    let mut place = self.place(argument);
                    operands.values.push(self.pointer(&mut place));
                }
            }
        }
        operands
    }

    /// The bits of an argument that the checker has made sure is a constant.
    fn literal(&self, argument: ExprId) -> u32 {
        self.hir.constant(argument).map_or(0, |scalars| scalars[0].bits as u32)
    }

    /// The struct in which an instruction returns several values.
    fn tuple(&mut self, members: &[Type]) -> Type {
        let members: Values = members.iter().map(|member| member.value()).collect();
        self.module.intern_type(Op::TypeStruct, &members, &[])
    }

    /// Assigns a value of type `ty` to an `out` argument.
    fn assign_output(&mut self, output: &mut Place, value: Value, ty: hir::Type) {
        let value = if ty == output.ty { value } else { self.convert(value, ty, output.ty) };
        self.store(output, value);
    }

    fn glsl_inst(&mut self, instruction: Glsl, ty: Type, values: &[Value]) -> Value {
        let set = self.module.glsl_set();
        self.ext_inst(ty, set, instruction.0, values)
    }

    fn glsl(&mut self, instruction: Glsl, result: hir::Type, arguments: &[ExprId]) -> Value {
        let instruction = match instruction {
            Glsl::ModfStruct | Glsl::FrexpStruct => return self.split_float(instruction, result, arguments),
            Glsl::FMin if self.options.nan_clamp => Glsl::NMin,
            Glsl::FMax if self.options.nan_clamp => Glsl::NMax,
            Glsl::FClamp if self.options.nan_clamp => Glsl::NClamp,
            _ => instruction,
        };
        let (values, ty) = (self.values(arguments), self.ty(result));
        match instruction {
            Glsl::FindILsb | Glsl::FindSMsb | Glsl::FindUMsb => self.find_bit(instruction, ty, values[0]),
            _ => self.glsl_inst(instruction, ty, &values),
        }
    }

    /// `modf` and `frexp`
    fn split_float(&mut self, instruction: Glsl, result: hir::Type, arguments: &[ExprId]) -> Value {
        let (whole, mut output, ty) = (self.value(arguments[0]), self.place(arguments[1]), self.ty(result));
        let is_modf = instruction == Glsl::ModfStruct;
        let second = if is_modf { ty } else { self.reshaped(ty, Scalar::I32) };
        let tuple = self.tuple(&[ty, second]);
        let parts = self.glsl_inst(instruction, tuple, &[whole]);
        let part = self.extract(parts, 1);
        let from = if is_modf { self.hir.types.scalar_of(result) } else { Some(hir::ScalarType::I32) };
        let converted = match from.zip(self.hir.types.scalar_of(output.ty)) {
            Some((from, to)) if from != to => {
                let ty = self.ty(output.ty);
                self.convert_components(part, from, to, ty)
            }
            _ => part,
        };
        self.store(&mut output, converted);
        self.extract(parts, 0)
    }

    /// The shape of `ty` over another component type.
    fn reshaped(&mut self, ty: Type, scalar: Scalar) -> Type {
        let component = self.module.type_scalar(scalar);
        self.with_component(ty, component)
    }

    fn component_width(&self, ty: Type) -> u32 {
        self.module.width(self.component_type(ty)).unwrap_or(32)
    }

    fn extended(&mut self, set: Kind, number: u32, ty: Type, values: &[Value]) -> Value {
        let name = match set {
            Kind::AmdGcn => set::AMD_GCN,
            Kind::AmdBallot => set::AMD_BALLOT,
            Kind::AmdMinMax => set::AMD_MIN_MAX,
            Kind::AmdVertexParameter => set::AMD_VERTEX_PARAMETER,
            _ => {
                self.module.require_extension("SPV_KHR_non_semantic_info");
                set::DEBUG_PRINTF
            }
        };
        let set = self.module.import_set(name);
        self.ext_inst(ty, set, number, values)
    }

    /// The instructions take a pointer to a whole vector, so components are picked from the result.
    fn interpolate(&mut self, intrinsic: Intrinsic, ty: Type, arguments: &[ExprId]) -> Value {
        let mut place = self.place(arguments[0]);
        if place.class.is_none() {
            return self.fail(ty, "this built-in cannot be interpolated");
        }
        let swizzle = std::mem::take(&mut place.swizzle);
        let whole = if swizzle.lanes().is_empty() { ty } else { place.pointee };
        let mut values = self.values(&arguments[1..]);
        values.insert(0, self.pointer(&mut place));
        match self.component_width(ty) {
            16 => self.module.require_extension("SPV_AMD_gpu_shader_half_float"),
            64 => return self.fail(ty, "SPIR-V cannot interpolate 64-bit floats"),
            _ => {}
        }
        let interpolated = match intrinsic {
            Intrinsic::Extended(set, number) => self.extended(set, number.into(), whole, &values),
            _ => {
                self.module.require_capability(Capability::InterpolationFunction);
                self.glsl_inst(intrinsic.as_glsl().unwrap_or_default(), whole, &values)
            }
        };
        if swizzle.lanes().is_empty() { interpolated } else { self.swizzle(interpolated, swizzle) }
    }

    fn core(&mut self, op: Op, ty: Type, arguments: &[ExprId]) -> Value {
        let values = self.values(arguments);
        match op {
            Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract | Op::BitReverse | Op::BitCount => {
                return self.bit_operation(op, ty, values);
            }
            Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => {
                return self.integer_dot(op, ty, values);
            }
            Op::Dot if self.hir.types.scalar_of(self.hir.exprs[arguments[0]].ty) == Some(hir::ScalarType::BF16) => {
                self.module.require_capability(Capability::BFloat16DotProductKHR);
            }
            _ if op < Op::DPdx => {}
            _ if op <= Op::FwidthCoarse => return self.derivative(op, ty, values[0]),
            _ => {
                self.module.require(op);
                self.mark_processed_images(op, &values);
            }
        }
        self.emit(op, ty, &values)
    }

    /// Only 32-bit floats have derivatives.
    fn derivative(&mut self, op: Op, ty: Type, value: Value) -> Value {
        if !self.has_derivatives() {
            return self.filled(ty, 0);
        }
        if op >= Op::DPdxFine {
            self.module.require_capability(Capability::DerivativeControl);
        }
        if self.component_width(ty) == 32 {
            return self.emit(op, ty, &[value]);
        }
        let single = self.reshaped(ty, Scalar::F32);
        let value = self.emit(Op::FConvert, single, &[value]);
        let slope = self.emit(op, single, &[value]);
        self.emit(Op::FConvert, ty, &[slope])
    }

    fn integer_dot(&mut self, op: Op, ty: Type, mut values: Values) -> Value {
        let operand = self.type_of(values[0]);
        // The signed operand comes first.
        if !self.module.is_signed(self.component_type(operand)) {
            values.swap(0, 1);
        }
        let (input, literals): (_, &[u32]) = match (self.module.component_count(operand), self.component_width(operand))
        {
            (1, _) => (Capability::DotProductInput4x8BitPacked, &[PackedVectorFormat::PackedVectorFormat4x8Bit.0]),
            (4, 8) => (Capability::DotProductInput4x8Bit, &[]),
            _ => (Capability::DotProductInputAll, &[]),
        };
        self.module.require(op);
        self.module.require_capability(input);
        self.emit_with(op, ty, &values, literals)
    }

    fn instruction(&mut self, intrinsic: Intrinsic, op: Op, result: hir::Type, arguments: &[ExprId]) -> Value {
        match op {
            Op::ControlBarrier | Op::MemoryBarrier | Op::ControlBarrierArriveEXT | Op::ControlBarrierWaitEXT => {
                return self.barrier(op, arguments);
            }
            Op::AbortKHR => return self.abort(arguments),
            _ => {}
        }
        if let Some(value) = self.access_cooperatively(op, arguments) {
            return value;
        }
        let Operands { mut values, mut outputs } = self.operands(intrinsic, arguments);
        let ty = self.ty(outputs.first().map_or(result, |output| output.ty));
        let literals = self.adapt_cooperative_operands(op, &mut values, arguments);
        match op {
            Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended | Op::SMulExtended => {
                return self.extended_arithmetic(op, &values, outputs, self.hir.exprs[arguments[0]].ty);
            }
            Op::EmitMeshTasksEXT => return self.emit_mesh_tasks(values),
            // The payload comes before the hint in SPIR-V, and after it in GLSL.
            Op::HitObjectReorderExecuteShaderEXT if values.len() == 4 => values[1..].rotate_right(1),
            Op::HitObjectTraceReorderExecuteEXT | Op::HitObjectTraceMotionReorderExecuteEXT if values.len() > 13 => {
                let hint = values.len() - 3;
                values[hint..].rotate_right(1);
            }
            Op::TraceRayKHR | Op::RayQueryInitializeKHR if self.has_extension("GL_EXT_opacity_micromap") => {
                self.module.require_extension("SPV_EXT_opacity_micromap");
                self.module.require_capability(Capability::RayTracingOpacityMicromapEXT);
            }
            _ => {}
        }
        // An interlock's execution mode says which capability it is.
        if !matches!(op, Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT) {
            self.module.require(op);
        }
        let has_result = op.row().is_some_and(|row| row.has_result_type());
        let value = match (op, &outputs[..]) {
            (Op::FConvert, [output]) => self.convert_saturated(values[0], self.hir.exprs[arguments[1]].ty, output.ty),
            _ => self.emit_with(op, if has_result { ty } else { Type::NONE }, &values, &literals),
        };
        self.decorate_cooperative_result(op, value);
        if let Some(output) = outputs.first_mut() {
            self.store(output, value);
        }
        value
    }

    /// The instructions give a low and a high part. GLSL's `out` arguments start with the high one.
    fn extended_arithmetic(
        &mut self,
        op: Op,
        values: &[Value],
        outputs: SmallVec<[Place; 1]>,
        part: hir::Type,
    ) -> Value {
        let ty = self.ty(part);
        let tuple = self.tuple(&[ty, ty]);
        let parts = self.emit(op, tuple, values);
        let (low, high) = (self.extract(parts, 0), self.extract(parts, 1));
        for (mut output, value) in outputs.into_iter().zip([high, low]) {
            self.assign_output(&mut output, value, part);
        }
        low
    }

    fn emit_mesh_tasks(&mut self, mut values: Values) -> Value {
        let hir = self.hir;
        if let Some(&payload) =
            hir.globals.iter().find(|&&global| hir.variables[global].storage == Storage::TaskPayload)
        {
            values.push(self.variable_place(payload).base);
        }
        self.exit(Op::EmitMeshTasksEXT, &values);
        values[0]
    }
}
