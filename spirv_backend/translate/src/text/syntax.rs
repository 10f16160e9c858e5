//! Tells the view which instructions take statements, and which write an operand more than once.

use ir::spv::{Op, StorageClass};
use ir::view::Syntax;
use ir::{Flags, Function, Globals, Type, Value};

use super::expressions::{row_of, shuffle_runs, starts_with_vector};
use super::layout::{Layouts, Spelling};
use super::operations::{STATEMENT, Template};
use super::places::root_of;
use super::small_numbers::Widening;
use super::synchronization::{is_atomic, is_reduction, is_subgroup_operation};
use super::{Dialect, images, is_aggregate};

#[derive(Clone, Copy)]
pub(super) struct Needs<'a> {
    pub dialect: Dialect,
    pub widening: Widening,
    pub layouts: &'a Layouts,
}

impl Needs<'_> {
    fn template(&self, globals: &Globals, function: &Function, inst: Value) -> Option<Template> {
        let (row, operands) = row_of(globals, function, inst, function[inst].op)?;
        Some(row.template(self.dialect, starts_with_vector(globals, function, operands)))
    }

    /// Whether the text of `inst` is statements that assign its result.
    pub fn assigns_result(&self, globals: &Globals, function: &Function, inst: Value) -> bool {
        match function[inst].op {
            Op::CompositeInsert | Op::VectorInsertDynamic => true,
            // Neither HLSL nor WebGL has `?:` for these.
            Op::Select => is_aggregate(globals, function[inst].ty),
            op if is_atomic(op) => self.dialect.is_hlsl(),
            _ => self.template(globals, function, inst).is_some_and(|template| template.precedence == STATEMENT),
        }
    }

    /// Whether the text of `inst` may be a list in braces.
    pub fn is_initializer(&self, globals: &Globals, function: &Function, inst: Value) -> bool {
        let may_build = match function[inst].op {
            Op::CompositeConstruct | Op::CompositeConstructReplicateEXT | Op::CopyLogical => true,
            Op::Load => is_in_interface(globals, function, function.values(inst)[0]),
            _ => false,
        };
        may_build && self.dialect.is_hlsl() && is_aggregate(globals, function[inst].ty)
    }

    /// Whether what `pointer` points to is read or written piece by piece.
    fn is_scattered(&self, globals: &Globals, function: &Function, pointer: Value) -> bool {
        if !is_in_interface(globals, function, pointer) {
            return false;
        }
        let pointee = globals.pointee(function.type_of(globals, pointer)).unwrap_or(Type::NONE);
        match self.layouts.get(&root_of(function, pointer)) {
            _ if pointee == Type::NONE => false,
            Some(Spelling::Bytes { has_row_major: false }) => globals
                .numeric(pointee)
                .is_none_or(|it| it.is_matrix() || it.rows == 3 || self.widening.widens(it.scalar)),
            Some(Spelling::Bytes { .. } | Spelling::Words | Spelling::Vectors) => true,
            _ => is_aggregate(globals, pointee),
        }
    }
}

fn is_in_interface(globals: &Globals, function: &Function, pointer: Value) -> bool {
    let class = globals.storage_class(function.type_of(globals, pointer));
    !matches!(class, Some(StorageClass::Function | StorageClass::Private | StorageClass::UniformConstant))
}

impl Syntax for Needs<'_> {
    fn needs_statement(&self, globals: &Globals, function: &Function, inst: Value) -> bool {
        function[inst].flags.contains(Flags::NO_CONTRACTION)
            || self.assigns_result(globals, function, inst)
            || self.is_initializer(globals, function, inst)
    }

    fn repeats_operands(&self, globals: &Globals, function: &Function, inst: Value) -> bool {
        let operands = function.values(inst);
        let size = |value: Value| globals.component_count(function.type_of(globals, value));
        match function[inst].op {
            Op::Load | Op::Store => self.is_scattered(globals, function, operands[0]),
            Op::AccessChain | Op::CompositeExtract | Op::CompositeConstruct | Op::FunctionCall => false,
            Op::CopyMemory | Op::CopyLogical | Op::CompositeConstructReplicateEXT => true,
            // An operand that is not written at all must not hold a call either.
            Op::VectorShuffle => {
                let runs = shuffle_runs(function.literals(inst), size(operands[0]));
                operands[0] != operands[1] && runs.count() != 2
            }
            Op::Select => {
                let is_float = globals[globals.scalar_type(function[inst].ty)].op == Op::TypeFloat;
                size(operands[0]) > 1 && !self.dialect.has_mix(is_float)
            }
            Op::FConvert => {
                size(inst) > 1 && globals.component_kind(function[inst].ty).is_some_and(|it| self.widening.widens(it))
            }
            Op::Bitcast => size(inst) != size(operands[0]),
            op if images::is_image_operation(op) => images::repeats_operands(op, function.literals(inst)),
            op if is_reduction(op) => self.dialect.is_hlsl(),
            _ => self.template(globals, function, inst).is_some_and(|template| template.repeats_operands),
        }
    }

    fn has_choices(&self) -> bool {
        true
    }

    /// Before its version of 2021 HLSL runs both operands, which matters only for these.
    fn can_skip(&self, op: Op) -> bool {
        let divides = matches!(op, Op::UDiv | Op::SDiv | Op::UMod | Op::SRem | Op::SMod);
        !self.dialect.is_hlsl() || !(op == Op::FunctionCall || is_subgroup_operation(op) || divides)
    }

    fn writes_equal_operands_once(&self, globals: &Globals, function: &Function, inst: Value) -> bool {
        let (ty, count) = (function[inst].ty, function.values(inst).len());
        match function[inst].op {
            Op::VectorShuffle => true,
            Op::CompositeConstruct => globals[ty].op == Op::TypeVector && globals.component_count(ty) as usize == count,
            _ => false,
        }
    }
}
