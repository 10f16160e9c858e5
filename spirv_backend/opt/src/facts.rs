//! What a module's version, capabilities and execution modes allow.

use ir::spv::{Capability, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass, since};
use ir::{Globals, Module, Type};

use crate::fold::has_floats;
use crate::opcode::is_exact;

/// Types nested more deeply are left alone.
const MAX_TYPE_DEPTH: u32 = 16;
/// And so are those with more parts, at all levels together.
const MAX_TYPES_VISITED: u32 = 1024;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    /// From SPIR-V 1.4, `Select` takes composites, and a scalar condition for vectors.
    pub has_general_select: bool,
    pub has_copy_logical: bool,
    /// Whether the host's arithmetic, which rounds to nearest and keeps denormals, may stand in for the device's.
    pub may_fold_floats: bool,
    /// Whether a rewrite may change a float result within Vulkan's rules, where `NoContraction` does not forbid it.
    pub may_be_inexact: bool,
    /// Whether some output must have the same bits in every shader that computes it alike. What is known to be constant
    /// depends on budgets, and so on the rest of the shader. No operation that [rounds](may_round) is then folded.
    pub has_invariant_output: bool,
    pub has_maximal_reconvergence: bool,
    /// Whether outputs are unseen until the entry point returns.
    pub has_private_outputs: bool,
    /// Whether an unused image read may have to stay.
    pub has_volatile_images: bool,
    pub has_variable_pointers: bool,
    /// Whether there may be vectors whose length is an id.
    pub has_long_vectors: bool,
    has_int8: bool,
    has_int16: bool,
    has_float16: bool,
}

impl Facts {
    pub fn of(module: &Module) -> Facts {
        let has_mode = |mode| module.entry_points.iter().any(|entry| entry.mode(mode).is_some());
        let declares = |capability| module.capabilities.contains(&capability);
        let (mut has_invariant, mut has_volatile_images) = (false, false);
        for variable in module.all().filter(|&global| module[global].op == Op::Variable) {
            match StorageClass(module.literals(variable)[0]) {
                StorageClass::Output => {
                    has_invariant |=
                        annotations_within(module, variable).any(|it| it.decoration == Some(Decoration::Invariant))
                }
                StorageClass::UniformConstant => {
                    has_volatile_images |= module.has_decoration(variable, Decoration::Volatile)
                }
                _ => {}
            }
        }
        let may_fold_floats = !has_mode(ExecutionMode::RoundingModeRTZ) && !has_mode(ExecutionMode::DenormFlushToZero);
        let is_strict = has_mode(ExecutionMode::SignedZeroInfNanPreserve) || declares(Capability::FloatControls2);
        let has_volatile_parameter = |function: &ir::Function| {
            function.params().iter().any(|&param| function.has_decoration(param, Decoration::Volatile))
        };
        let keeps_outputs_to_itself = |model| {
            matches!(model, ExecutionModel::Vertex | ExecutionModel::TessellationEvaluation | ExecutionModel::Fragment)
        };
        Facts {
            has_general_select: module.version >= since::SELECT_OF_COMPOSITES,
            has_copy_logical: module.version >= since::COPY_LOGICAL,
            may_fold_floats,
            may_be_inexact: may_fold_floats && !is_strict && !has_invariant,
            has_invariant_output: has_invariant,
            has_maximal_reconvergence: has_mode(ExecutionMode::MaximallyReconvergesKHR),
            has_private_outputs: module.entry_points.iter().all(|entry| keeps_outputs_to_itself(entry.model)),
            has_volatile_images: has_volatile_images || module.functions.iter().any(has_volatile_parameter),
            has_variable_pointers: declares(Capability::VariablePointers),
            has_long_vectors: declares(Capability::LongVectorEXT) || declares(Capability::CooperativeVectorNV),
            has_int8: declares(Capability::Int8),
            has_int16: declares(Capability::Int16),
            has_float16: declares(Capability::Float16),
        }
    }

    /// Whether the host may work out `op`, with a result of type `ty` and `first` as its first operand.
    #[inline]
    pub fn may_fold(&self, globals: &Globals, op: Op, ty: Type, first: ir::Value) -> bool {
        self.may_fold_floats || op.moves_data() || !(has_floats(globals, ty) || has_floats(globals, globals[first].ty))
    }

    /// Whether `op` must run on the device even if its operands turn out to be constants.
    #[inline]
    pub fn leaves_to_device(&self, globals: &Globals, op: Op, ty: Type) -> bool {
        self.has_invariant_output && may_round(globals, op, ty)
    }

    /// Whether a scalar, vector or matrix has constants and arithmetic. Types that are only for storage do not.
    #[inline]
    pub fn has_arithmetic(&self, globals: &Globals, ty: Type) -> bool {
        let scalar = globals.scalar_type(ty);
        match (globals[scalar].op, globals.literals(scalar)) {
            (Op::TypeInt, [8, _]) => self.has_int8,
            (Op::TypeInt, [16, _]) => self.has_int16,
            (Op::TypeFloat, [16]) => self.has_float16,
            (Op::TypeBool | Op::TypeInt, _) | (Op::TypeFloat, [_]) => true,
            _ => false,
        }
    }

    /// Whether values of `ty` can be undefined, taken apart, put together and passed to blocks.
    #[inline]
    pub fn is_plain_data(&self, globals: &Globals, ty: Type) -> bool {
        let mut visits_left = MAX_TYPES_VISITED;
        self.has_arithmetic(globals, ty) || self.is_plain_within(globals, ty, MAX_TYPE_DEPTH, &mut visits_left)
    }

    fn is_plain_within(&self, globals: &Globals, ty: Type, depth: u32, visits_left: &mut u32) -> bool {
        *visits_left = visits_left.saturating_sub(1);
        let has_room = depth > 0 && *visits_left > 0;
        let mut is_plain = |part: &ir::Value| self.is_plain_within(globals, part.as_type(), depth - 1, visits_left);
        match globals[ty].op {
            Op::TypeStruct => has_room && globals.values(ty).iter().all(is_plain),
            Op::TypeArray | Op::TypeVector | Op::TypeVectorIdEXT => has_room && is_plain(&globals.values(ty)[0]),
            Op::TypePointer => globals.storage_class(ty) == Some(StorageClass::PhysicalStorageBuffer),
            Op::TypeCooperativeMatrixKHR
            | Op::TypeCooperativeMatrixNV
            | Op::TypeTensorLayoutNV
            | Op::TypeTensorViewNV => true,
            Op::TypeFloat if globals.literals(ty).len() > 1 => true,

            _ => self.has_arithmetic(globals, ty),
        }
    }

    /// Whether `Select` can choose between two values of `ty`.
    pub fn is_selectable(&self, globals: &Globals, ty: Type) -> bool {
        match globals[ty].op {
            Op::TypeMatrix => self.has_general_select && self.has_arithmetic(globals, ty),
            _ => self.has_arithmetic(globals, ty),
        }
    }
}

/// Whether `op` gives floats of type `ty` whose last bits are up to the device.
pub(crate) fn may_round(globals: &Globals, op: Op, ty: Type) -> bool {
    ty != Type::NONE && !is_exact(op) && has_floats(globals, ty)
}

/// The names and decorations of a global variable, of its block and of the block's members.
pub(crate) fn annotations_within(globals: &Globals, variable: ir::Value) -> impl Iterator<Item = ir::Annotation<'_>> {
    let block = globals.pointee(globals[variable].ty).map(|ty| globals.innermost_element(ty).value());
    [variable].into_iter().chain(block).flat_map(|target| globals.annotations(target))
}
