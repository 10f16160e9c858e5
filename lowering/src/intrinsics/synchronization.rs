//! Atomics and barriers.

use hir::{ExprId, ImageArguments, Intrinsic, Qualifier, Stage};
use ir::spv::{Capability, MemorySemantics, Op, Scope, StorageClass};
use ir::{Type, Value};

use crate::context::{Lowering, Values};
use crate::places::Place;

impl Lowering<'_> {
    /// SPIR-V has one operand for GLSL's storage classes and ordering.
    fn given_semantics(&self, pair: &[ExprId]) -> u32 {
        self.literal(pair[0]) | self.literal(pair[1])
    }

    pub(super) fn plain_barrier(&mut self, op: Op, scope: u32, semantics: u32) -> Value {
        let (execution, mut memory, mut semantics) = (Scope(scope), Scope(scope), MemorySemantics(semantics));
        if memory == Scope::Device {
            memory = self.widest_scope();
        }
        if self.options.relaxed_vulkan_rules && semantics.contains(MemorySemantics::AtomicCounterMemory) {
            semantics |= MemorySemantics::UniformMemory;
        }
        // `barrier()` in a tessellation control shader orders the outputs, which only the memory model can say.
        if (op, execution, self.hir.stage) == (Op::ControlBarrier, Scope::Workgroup, Stage::TessControl) {
            (memory, semantics) = match self.hir.has_memory_model() {
                true => (memory, MemorySemantics::OutputMemory | MemorySemantics::AcquireRelease),
                false => (Scope::Invocation, MemorySemantics(0)),
            };
        }
        let words = &[execution.0, memory.0, semantics.0][usize::from(op == Op::MemoryBarrier)..];
        let values: Values = words.iter().map(|&word| self.module.const_u32(word)).collect();
        self.module.require(op);
        self.emit(op, Type::NONE, &values)
    }

    pub(super) fn barrier(&mut self, op: Op, arguments: &[ExprId]) -> Value {
        let (execution, ordering) = arguments.split_at(arguments.len() - 3);
        let semantics = self.given_semantics(&ordering[1..]);
        let mut values: Values = execution.iter().map(|&scope| self.given_execution_scope(scope)).collect();
        values.extend([self.given_memory_scope(ordering[0], semantics != 0), self.module.const_u32(semantics)]);
        self.module.require(op);
        self.emit(op, Type::NONE, &values)
    }

    pub(super) fn atomic(&mut self, intrinsic: Intrinsic, result: Type, arguments: &[ExprId]) -> Value {
        let (op, target_length) = match intrinsic {
            Intrinsic::Image(op, listed) => (op, listed.count()),
            Intrinsic::Instruction { op, .. } => (op, 1),
            _ => return self.fail(result, "this is no atomic operation"),
        };
        let value_count = match op {
            Op::AtomicLoad | Op::AtomicIIncrement | Op::AtomicIDecrement => 0,
            Op::AtomicCompareExchange => 2,
            _ => 1,
        };
        let (data, ordering) = arguments[target_length..].split_at(value_count);
        let ty = if op == Op::AtomicStore { self.ty(self.hir.exprs[data[0]].ty) } else { result };
        let mut place = self.place(arguments[0]);
        let pointer = match intrinsic {
            Intrinsic::Image(_, listed) => self.texel_pointer(&mut place, ty, listed, arguments),
            _ => self.pointer(&mut place),
        };
        let data = self.values(data);

        let is_volatile = self.hir.has_memory_model() && place.qualifiers.contains(Qualifier::VOLATILE);
        let mut semantics = [if is_volatile { MemorySemantics::Volatile.0 } else { 0 }; 2];
        let scope = if let Some((&scope, pairs)) = ordering.split_first() {
            semantics.iter_mut().zip(pairs.chunks(2)).for_each(|(bits, pair)| *bits |= self.given_semantics(pair));
            // A comparison that succeeds must order all the storage that one that fails does.
            semantics[0] |= pairs.get(2).map_or(0, |&storage| self.literal(storage));
            self.given_memory_scope(scope, semantics[0] != 0)
        } else {
            let scope = self.widest_scope();
            self.module.const_u32(scope.0)
        };
        let mut values = Values::from_slice(&[pointer, scope]);
        values.extend(semantics[..value_count.max(1)].iter().map(|&bits| self.module.const_u32(bits)));
        // A comparison's new value comes before the old one.
        values.extend(data.into_iter().rev());

        self.require_atomic(op, ty, place.class);
        let previous = self.emit(op, if op == Op::AtomicStore { Type::NONE } else { ty }, &values);
        if op != Op::AtomicIDecrement {
            return previous;
        }
        let one = self.module.const_u32(1);
        self.emit(Op::ISub, ty, &[previous, one])
    }

    fn texel_pointer(&mut self, place: &mut Place, texel: Type, listed: ImageArguments, arguments: &[ExprId]) -> Value {
        if place.class.is_none() {
            return self.fail(texel, "an image from a heap or a tile cannot be used atomically through a parameter");
        }
        let image = self.pointer(place);
        let coordinate = self.value(arguments[1]);
        let sample =
            if listed.contains(ImageArguments::SAMPLE) { self.value(arguments[2]) } else { self.module.const_u32(0) };
        if place.viewed_as.is_some() {
            let ty = self.untyped_pointer(StorageClass::Image);
            return self.emit(Op::UntypedImageTexelPointerEXT, ty, &[place.pointee.value(), image, coordinate, sample]);
        }
        let ty = self.module.type_pointer(StorageClass::Image, texel);
        self.emit(Op::ImageTexelPointer, ty, &[image, coordinate, sample])
    }

    fn require_atomic(&mut self, op: Op, ty: Type, class: Option<StorageClass>) {
        use Capability as Can;
        let is_counter_operation = matches!(op, Op::AtomicLoad | Op::AtomicIIncrement | Op::AtomicIDecrement);
        let capability = match (op, self.component_width(ty)) {
            _ if class == Some(StorageClass::AtomicCounter) && !is_counter_operation => Can::AtomicStorageOps,
            _ if !self.module.is_scalar(ty) => Can::AtomicFloat16VectorNV,
            (Op::AtomicFAddEXT, 16) => {
                self.module.require_extension("SPV_EXT_shader_atomic_float_add");
                Can::AtomicFloat16AddEXT
            }
            (Op::AtomicFAddEXT, 32) => Can::AtomicFloat32AddEXT,
            (Op::AtomicFAddEXT, _) => Can::AtomicFloat64AddEXT,
            (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, 16) => Can::AtomicFloat16MinMaxEXT,
            (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, 32) => Can::AtomicFloat32MinMaxEXT,
            (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, _) => Can::AtomicFloat64MinMaxEXT,
            (_, 64) if self.module[ty].op == Op::TypeInt => Can::Int64Atomics,
            _ => return,
        };
        self.module.require_capability(capability);
    }
}
