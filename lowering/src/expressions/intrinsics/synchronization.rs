//! Atomics and barriers.

use hir::{ExprId, Family, ImageArguments, Intrinsic, Qualifier, Stage};
use ir::spv::{Capability, MemorySemantics, Op, Scope, StorageClass};
use ir::{Type, Value};

use crate::access::memory;
use crate::access::place::Place;
use crate::emitter::Emitter;
use crate::expressions::Expressions;
use crate::handles::Values;
use crate::operations::scopes;
use crate::{shader, shapes};

/// A barrier's last arguments: the memory scope, the storage classes and the ordering.
const ORDERING_ARGUMENTS: usize = 3;

impl Expressions<'_, '_> {
    pub fn barrier(&mut self, op: Op, arguments: &[ExprId]) -> Value {
        let (execution, ordering) = arguments.split_at(arguments.len() - ORDERING_ARGUMENTS);
        let semantics = given_semantics(self.hir, &ordering[1..]);
        let mut values: Values = execution.iter().map(|&scope| self.given_execution_scope(scope)).collect();
        values
            .extend([self.given_memory_scope(ordering[0], semantics != 0), self.decls.out.module.const_u32(semantics)]);
        self.decls.out.module.require(op);
        self.decls.out.emit(op, Type::NONE, &values)
    }

    pub fn atomic(&mut self, intrinsic: Intrinsic, result: Type, arguments: &[ExprId]) -> Value {
        let (op, target_length) = match intrinsic {
            Intrinsic::Image(op, listed) => (op, listed.count()),
            Intrinsic::Instruction { op, .. } => (op, 1),
            _ => return self.decls.out.fail(result, "this is no atomic operation"),
        };
        let value_count = match op {
            Op::AtomicLoad | Op::AtomicIIncrement | Op::AtomicIDecrement => 0,
            Op::AtomicCompareExchange => 2,
            _ => 1,
        };
        let (data, ordering) = arguments[target_length..].split_at(value_count);
        let ty = if op == Op::AtomicStore { self.decls.ty(self.hir.exprs[data[0]].ty) } else { result };
        let mut place = self.place(arguments[0]);
        let pointer = match intrinsic {
            Intrinsic::Image(_, listed) => self.texel_pointer(&mut place, ty, listed, arguments),
            _ => memory::pointer(self.decls, &mut place),
        };
        let data = self.values(data);

        let is_volatile = self.hir.has_memory_model() && place.qualifiers.contains(Qualifier::VOLATILE);
        let mut semantics = [if is_volatile { MemorySemantics::Volatile.0 } else { 0 }; 2];
        let scope = if let Some((&scope, pairs)) = ordering.split_first() {
            for (bits, pair) in semantics.iter_mut().zip(pairs.chunks(2)) {
                *bits |= given_semantics(self.hir, pair);
            }
            // A comparison that succeeds must order all the storage that one that fails does.
            semantics[0] |= pairs.get(2).map_or(0, |&storage| shader::literal(self.hir, storage));
            self.given_memory_scope(scope, semantics[0] != 0)
        } else {
            let scope = shader::widest_scope(self.hir);
            self.decls.out.module.const_u32(scope.0)
        };
        let mut values = Values::from_slice(&[pointer, scope]);
        values.extend(semantics[..value_count.max(1)].iter().map(|&bits| self.decls.out.module.const_u32(bits)));
        // A comparison's new value comes before the old one.
        values.extend(data.into_iter().rev());

        require_atomic(&mut self.decls.out.module, op, ty, place.class);
        let previous = self.decls.out.emit(op, if op == Op::AtomicStore { Type::NONE } else { ty }, &values);
        if op != Op::AtomicIDecrement {
            return previous;
        }
        let one = self.decls.out.module.const_u32(1);
        self.decls.out.emit(Op::ISub, ty, &[previous, one])
    }

    fn texel_pointer(&mut self, place: &mut Place, texel: Type, listed: ImageArguments, arguments: &[ExprId]) -> Value {
        if place.class.is_none() {
            return self
                .decls
                .out
                .fail(texel, "an image from a heap or a tile cannot be used atomically through a parameter");
        }
        let image = memory::pointer(self.decls, place);
        let coordinate = self.value(arguments[1]);
        let sample = if listed.contains(ImageArguments::SAMPLE) {
            self.value(arguments[2])
        } else {
            self.decls.out.module.const_u32(0)
        };
        if place.viewed_as.is_some() {
            let ty = shapes::untyped_pointer(&mut self.decls.out.module, StorageClass::Image);
            return self.decls.out.emit(
                Op::UntypedImageTexelPointerEXT,
                ty,
                &[place.pointee.value(), image, coordinate, sample],
            );
        }
        let ty = self.decls.out.module.type_pointer(StorageClass::Image, texel);
        self.decls.out.emit(Op::ImageTexelPointer, ty, &[image, coordinate, sample])
    }

    /// The argument that says whose accesses are ordered.
    fn given_memory_scope(&mut self, scope: ExprId, has_semantics: bool) -> Value {
        match self.hir.constant(scope) {
            Some(known) => scopes::memory_scope(&mut self.decls.out, Scope(known[0].bits as u32), has_semantics),
            None => self.specialized_scope(scope),
        }
    }

    /// The argument that says who waits at a barrier.
    fn given_execution_scope(&mut self, scope: ExprId) -> Value {
        let Some(known) = self.hir.constant(scope) else { return self.specialized_scope(scope) };
        scopes::check_execution_scope(&mut self.decls.out, Scope(known[0].bits as u32));
        self.decls.out.module.const_u32(known[0].bits as u32)
    }

    /// SPIR-V allows one only beside the cooperative matrices of GL_NV_cooperative_matrix.
    fn specialized_scope(&mut self, scope: ExprId) -> Value {
        if !self.hir.types.generics.iter().any(|(_, generic)| generic.family == Family::CooperativeMatrixNv) {
            return self.decls.out.fail(Type::NONE, "a scope cannot be a specialization constant");
        }
        self.decls.out.module.require_capability(Capability::CooperativeMatrixNV);
        self.decls.out.module.require_capability(Capability::VulkanMemoryModelDeviceScope);
        self.value(scope)
    }
}

/// SPIR-V has one operand for GLSL's storage classes and ordering.
fn given_semantics(hir: &hir::Module, pair: &[ExprId]) -> u32 {
    shader::literal(hir, pair[0]) | shader::literal(hir, pair[1])
}

pub fn plain_barrier(out: &mut Emitter, op: Op, scope: u32, semantics: u32) -> Value {
    let (execution, mut memory, mut semantics) = (Scope(scope), Scope(scope), MemorySemantics(semantics));
    if memory == Scope::Device {
        memory = shader::widest_scope(out.hir);
    }
    if out.options.relaxed_vulkan_rules && semantics.contains(MemorySemantics::AtomicCounterMemory) {
        semantics |= MemorySemantics::UniformMemory;
    }
    // `barrier()` in a tessellation control shader orders the outputs, which only the memory model can say.
    if (op, execution, out.hir.stage) == (Op::ControlBarrier, Scope::Workgroup, Stage::TessControl) {
        if out.hir.has_memory_model() {
            semantics = MemorySemantics::OutputMemory | MemorySemantics::AcquireRelease;
        } else {
            memory = Scope::Invocation;
            semantics = MemorySemantics(0);
        }
    }
    let mut values = Values::new();
    if op != Op::MemoryBarrier {
        values.push(out.module.const_u32(execution.0));
    }
    values.push(out.module.const_u32(memory.0));
    values.push(out.module.const_u32(semantics.0));
    out.module.require(op);
    out.emit(op, Type::NONE, &values)
}

fn require_atomic(module: &mut ir::Module, op: Op, ty: Type, class: Option<StorageClass>) {
    use Capability as Can;
    let is_counter_operation = matches!(op, Op::AtomicLoad | Op::AtomicIIncrement | Op::AtomicIDecrement);
    let capability = match (op, shapes::component_width(module, ty)) {
        _ if class == Some(StorageClass::AtomicCounter) && !is_counter_operation => Can::AtomicStorageOps,
        _ if !module.is_scalar(ty) => Can::AtomicFloat16VectorNV,
        (Op::AtomicFAddEXT, 16) => {
            module.require_extension("SPV_EXT_shader_atomic_float_add");
            Can::AtomicFloat16AddEXT
        }
        (Op::AtomicFAddEXT, 32) => Can::AtomicFloat32AddEXT,
        (Op::AtomicFAddEXT, _) => Can::AtomicFloat64AddEXT,
        (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, 16) => Can::AtomicFloat16MinMaxEXT,
        (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, 32) => Can::AtomicFloat32MinMaxEXT,
        (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, _) => Can::AtomicFloat64MinMaxEXT,
        (_, 64) if module[ty].op == Op::TypeInt => Can::Int64Atomics,
        _ => return,
    };
    module.require_capability(capability);
}
