//! Built-in functions. Most are one instruction over their arguments, and the grammar says what that needs.

mod cooperative;
mod images;
mod messages;
mod subgroups;
mod synchronization;

use hir::{ExprId, Intrinsic, Passing, ScalarType, Storage};
use ir::spv::{Capability, Class, Enumerant, Glsl, Kind, Op, PackedVectorFormat, set};
use ir::{Scalar, Type, Value};
use smallvec::SmallVec;

use crate::access::memory;
use crate::access::place::Place;
use crate::declarations::Declarations;
use crate::emitter::Emitter;
use crate::expressions::Expressions;
use crate::handles::Values;
use crate::operations::{bits, composites, conversions, operators};
use crate::{shader, shapes};

/// A call's evaluated arguments.
#[derive(Default)]
struct Operands {
    /// The values and pointers, in order.
    values: Values,
    /// The places that are to be assigned.
    outputs: SmallVec<[Place; 1]>,
}

/// The most arguments that `hitObjectReorderExecuteEXT` has without a reordering hint.
const REORDER_ARGUMENTS: usize = 2;

/// The same for `hitObjectTraceReorderExecuteEXT` and its variant with motion.
const TRACE_REORDER_ARGUMENTS: usize = 13;

impl Expressions<'_, '_> {
    /// [`hir::ExprKind::Intrinsic`]
    pub fn intrinsic(&mut self, expr: ExprId, intrinsic: Intrinsic, arguments: &[ExprId]) -> Value {
        let result = self.hir.exprs[expr].ty;
        let ty = self.decls.ty(result);
        let value = match intrinsic {
            _ if intrinsic.interpolates() => self.interpolate(intrinsic, ty, arguments),
            Intrinsic::Glsl(number) => self.glsl(Glsl(number.into()), result, arguments),
            Intrinsic::Core(op) => self.core(op, ty, arguments),
            _ if intrinsic.is_atomic() => self.atomic(intrinsic, ty, arguments),
            Intrinsic::Image(op, listed) => self.access_image(op, listed, ty, arguments),
            Intrinsic::Select => {
                let values = self.values(arguments);
                self.decls.out.emit(Op::Select, ty, &[values[2], values[1], values[0]])
            }
            Intrinsic::ComponentProduct => {
                let values = self.values(arguments);
                operators::componentwise(&mut self.decls.out, Op::FMul, ty, [values[0], values[1]])
            }
            Intrinsic::Extended(set, number) => {
                let values = self.values(arguments);
                extended(&mut self.decls.out, set, number.into(), ty, &values)
            }
            Intrinsic::Subgroup(op, operation) => self.subgroup(op, operation, ty, arguments),
            Intrinsic::Barrier { op, scope, semantics } => {
                synchronization::plain_barrier(&mut self.decls.out, op, scope.into(), semantics.into())
            }
            Intrinsic::Instruction { op, .. } => self.instruction(intrinsic, op, result, arguments),
        };
        self.decls.out.check_requirements();
        value
    }

    #[inline]
    pub fn values(&mut self, arguments: &[ExprId]) -> Values {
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
                    operands.values.push(memory::pointer(self.decls, &mut place));
                }
            }
        }
        operands
    }

    fn glsl(&mut self, instruction: Glsl, result: hir::Type, arguments: &[ExprId]) -> Value {
        let instruction = match instruction {
            Glsl::ModfStruct | Glsl::FrexpStruct => return self.split_float(instruction, result, arguments),
            Glsl::FMin if self.decls.out.options.nan_clamp => Glsl::NMin,
            Glsl::FMax if self.decls.out.options.nan_clamp => Glsl::NMax,
            Glsl::FClamp if self.decls.out.options.nan_clamp => Glsl::NClamp,
            _ => instruction,
        };
        let values = self.values(arguments);
        let ty = self.decls.ty(result);
        match instruction {
            Glsl::FindILsb | Glsl::FindSMsb | Glsl::FindUMsb => {
                bits::find_bit(&mut self.decls.out, instruction, ty, values[0])
            }
            _ => bits::glsl_inst(&mut self.decls.out, instruction, ty, &values),
        }
    }

    /// `modf` and `frexp`
    fn split_float(&mut self, instruction: Glsl, result: hir::Type, arguments: &[ExprId]) -> Value {
        let whole = self.value(arguments[0]);
        let mut output = self.place(arguments[1]);
        let ty = self.decls.ty(result);
        let is_modf = instruction == Glsl::ModfStruct;
        let second = if is_modf { ty } else { shapes::reshaped(&mut self.decls.out.module, ty, Scalar::I32) };
        let tuple = shapes::tuple(&mut self.decls.out.module, &[ty, second]);
        let parts = bits::glsl_inst(&mut self.decls.out, instruction, tuple, &[whole]);
        let part = composites::extract(&mut self.decls.out, parts, 1);
        let from = if is_modf { self.hir.types.scalar_of(result) } else { Some(ScalarType::I32) };
        let converted = match from.zip(self.hir.types.scalar_of(output.ty)) {
            Some((from, to)) if from != to => {
                let ty = self.decls.ty(output.ty);
                conversions::convert_components(&mut self.decls.out, part, from, to, ty)
            }
            _ => part,
        };
        memory::store(self.decls, &mut output, converted);
        composites::extract(&mut self.decls.out, parts, 0)
    }

    /// The instructions take a pointer to a whole vector, so components are picked from the result.
    fn interpolate(&mut self, intrinsic: Intrinsic, ty: Type, arguments: &[ExprId]) -> Value {
        let mut place = self.place(arguments[0]);
        if place.class.is_none() {
            return self.decls.out.fail(ty, "this built-in cannot be interpolated");
        }
        let swizzle = std::mem::take(&mut place.swizzle);
        let whole = if swizzle.lanes().is_empty() { ty } else { place.pointee };
        let mut values = self.values(&arguments[1..]);
        values.insert(0, memory::pointer(self.decls, &mut place));
        match shapes::component_width(&self.decls.out.module, ty) {
            16 => self.decls.out.module.require_extension("SPV_AMD_gpu_shader_half_float"),
            64 => return self.decls.out.fail(ty, "SPIR-V cannot interpolate 64-bit floats"),
            _ => {}
        }
        let interpolated = match intrinsic {
            Intrinsic::Extended(set, number) => extended(&mut self.decls.out, set, number.into(), whole, &values),
            _ => {
                self.decls.out.module.require_capability(Capability::InterpolationFunction);
                bits::glsl_inst(&mut self.decls.out, intrinsic.as_glsl().unwrap_or_default(), whole, &values)
            }
        };
        if swizzle.lanes().is_empty() {
            interpolated
        } else {
            composites::swizzle(&mut self.decls.out, interpolated, swizzle)
        }
    }

    fn core(&mut self, op: Op, ty: Type, arguments: &[ExprId]) -> Value {
        let values = self.values(arguments);
        match op {
            _ if op.class() == Class::BitField => return bits::bit_operation(&mut self.decls.out, op, ty, values),
            _ if op.class() == Class::IntegerDot => return integer_dot(&mut self.decls.out, op, ty, values),
            Op::Dot if self.hir.types.scalar_of(self.hir.exprs[arguments[0]].ty) == Some(ScalarType::BF16) => {
                self.decls.out.module.require_capability(Capability::BFloat16DotProductKHR);
            }
            _ if op.is_derivative() => return derivative(&mut self.decls.out, op, ty, values[0]),
            _ if is_in_every_shader(op) => {}
            _ => {
                self.decls.out.module.require(op);
                images::mark_processed_images(&mut self.decls.out, op, &values);
            }
        }
        self.decls.out.emit(op, ty, &values)
    }

    fn instruction(&mut self, intrinsic: Intrinsic, op: Op, result: hir::Type, arguments: &[ExprId]) -> Value {
        if op.is_barrier() {
            return self.barrier(op, arguments);
        }
        if op == Op::AbortKHR {
            return self.abort(arguments);
        }
        if let Some(value) = self.access_cooperatively(op, arguments) {
            return value;
        }
        let Operands { mut values, mut outputs } = self.operands(intrinsic, arguments);
        let ty = self.decls.ty(outputs.first().map_or(result, |output| output.ty));
        let literals =
            cooperative::adapt_cooperative_operands(self.hir, &mut self.decls.out.module, op, &mut values, arguments);
        match op {
            _ if op.class() == Class::ExtendedArithmetic => {
                return extended_arithmetic(self.decls, op, &values, outputs, self.hir.exprs[arguments[0]].ty);
            }
            Op::EmitMeshTasksEXT => return self.emit_mesh_tasks(values),
            Op::HitObjectReorderExecuteShaderEXT if values.len() > REORDER_ARGUMENTS => {
                put_payload_before_hint(&mut values)
            }
            Op::HitObjectTraceReorderExecuteEXT | Op::HitObjectTraceMotionReorderExecuteEXT
                if values.len() > TRACE_REORDER_ARGUMENTS =>
            {
                put_payload_before_hint(&mut values);
            }
            Op::TraceRayKHR | Op::RayQueryInitializeKHR
                if shader::has_extension(self.hir, "GL_EXT_opacity_micromap") =>
            {
                self.decls.out.module.require_extension("SPV_EXT_opacity_micromap");
                self.decls.out.module.require_capability(Capability::RayTracingOpacityMicromapEXT);
            }
            _ => {}
        }
        // An interlock's execution mode says which capability it is.
        if !matches!(op, Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT) {
            self.decls.out.module.require(op);
        }
        let has_result = op.row().is_some_and(|row| row.has_result_type());
        let value = match (op, &outputs[..]) {
            (Op::FConvert, [output]) => {
                cooperative::convert_saturated(self.decls, values[0], self.hir.exprs[arguments[1]].ty, output.ty)
            }
            _ => self.decls.out.emit_with(op, if has_result { ty } else { Type::NONE }, &values, &literals),
        };
        cooperative::decorate_cooperative_result(&mut self.decls.out, op, value);
        if let Some(output) = outputs.first_mut() {
            memory::store(self.decls, output, value);
        }
        value
    }

    fn emit_mesh_tasks(&mut self, mut values: Values) -> Value {
        let hir = self.hir;
        if let Some(&payload) =
            hir.globals.iter().find(|&&global| hir.variables[global].storage == Storage::TaskPayload)
        {
            values.push(self.variable_place(payload).base);
        }
        self.decls.out.exit(Op::EmitMeshTasksEXT, &values);
        values[0]
    }
}

fn extended(out: &mut Emitter, set: Kind, number: u32, ty: Type, values: &[Value]) -> Value {
    let name = match set {
        Kind::AmdGcn => set::AMD_GCN,
        Kind::AmdBallot => set::AMD_BALLOT,
        Kind::AmdMinMax => set::AMD_MIN_MAX,
        Kind::AmdVertexParameter => set::AMD_VERTEX_PARAMETER,
        _ => {
            out.module.require_extension("SPV_KHR_non_semantic_info");
            set::DEBUG_PRINTF
        }
    };
    let set = out.module.import_set(name);
    out.ext_inst(ty, set, number, values)
}

/// Only 32-bit floats have derivatives.
fn derivative(out: &mut Emitter, op: Op, ty: Type, value: Value) -> Value {
    if !shader::has_derivatives(out.hir) {
        return composites::filled(out, ty, 0);
    }
    if !matches!(op, Op::DPdx | Op::DPdy | Op::Fwidth) {
        out.module.require_capability(Capability::DerivativeControl);
    }
    if shapes::component_width(&out.module, ty) == 32 {
        return out.emit(op, ty, &[value]);
    }
    let single = shapes::reshaped(&mut out.module, ty, Scalar::F32);
    let value = out.emit(Op::FConvert, single, &[value]);
    let slope = out.emit(op, single, &[value]);
    out.emit(Op::FConvert, ty, &[slope])
}

fn integer_dot(out: &mut Emitter, op: Op, ty: Type, mut values: Values) -> Value {
    let operand = out.type_of(values[0]);
    // The signed operand comes first.
    if !out.module.is_signed(shapes::component_type(&out.module, operand)) {
        values.swap(0, 1);
    }
    let (input, literals): (_, &[u32]) =
        match (out.module.component_count(operand), shapes::component_width(&out.module, operand)) {
            (1, _) => (Capability::DotProductInput4x8BitPacked, &[PackedVectorFormat::PackedVectorFormat4x8Bit.0]),
            (4, 8) => (Capability::DotProductInput4x8Bit, &[]),
            _ => (Capability::DotProductInputAll, &[]),
        };
    out.module.require(op);
    out.module.require_capability(input);
    out.emit_with(op, ty, &values, literals)
}

/// The instructions give a low and a high part. GLSL's `out` arguments start with the high one.
fn extended_arithmetic(
    decls: &mut Declarations,
    op: Op,
    values: &[Value],
    outputs: SmallVec<[Place; 1]>,
    part: hir::Type,
) -> Value {
    let ty = decls.ty(part);
    let tuple = shapes::tuple(&mut decls.out.module, &[ty, ty]);
    let parts = decls.out.emit(op, tuple, values);
    let low = composites::extract(&mut decls.out, parts, 0);
    let high = composites::extract(&mut decls.out, parts, 1);
    for (mut output, value) in outputs.into_iter().zip([high, low]) {
        memory::assign_output(decls, &mut output, value, part);
    }
    low
}

/// Whether an instruction needs only the capabilities that every shader has.
fn is_in_every_shader(op: Op) -> bool {
    use Class::*;
    matches!(op.class(), Composite | Conversion | Arithmetic | LinearAlgebra | Logical | Comparison | Shift | Bitwise)
}

/// GLSL's arguments end with a reordering hint, its number of bits and the payload. SPIR-V has the payload first.
fn put_payload_before_hint(values: &mut [Value]) {
    if let Some(last) = values.last_chunk_mut() {
        let [hint, bits, payload] = *last;
        *last = [payload, hint, bits];
    }
}
