//! What the module declares for the source's types, constants, variables and functions, each at its first use.
//!
//! These refer to one another, as SPIR-V's own declarations do: an array type names a constant, and a constant has a
//! type. The state is in `tables`, and the files beside it fill those in.

mod constants;
pub mod decorations;
pub mod form;
pub mod functions;
mod heaps;
pub mod raw;
mod storage_rules;
pub mod tables;
mod types;
mod variables;

use hir::ExprId;
use ir::Value;

use crate::debug::DebugInfo;
use crate::declarations::tables::constants::ConstantTable;
use crate::declarations::tables::heaps::HeapTable;
use crate::declarations::tables::instances::InstanceTable;
use crate::declarations::tables::types::TypeTable;
use crate::declarations::tables::variables::VariableTable;
use crate::emitter::Emitter;
use crate::options::Options;

/// Evaluates a constant or specialization constant expression that a declaration holds, such as an array's length.
pub type EvaluateGlobal = fn(&mut Declarations, ExprId) -> Value;

pub struct Declarations<'a> {
    pub hir: &'a hir::Module,
    pub out: Emitter<'a>,
    pub variables: VariableTable,
    pub instances: InstanceTable,
    types: TypeTable,
    constants: ConstantTable,
    heaps: HeapTable,
    evaluate_global: EvaluateGlobal,
}

impl<'a> Declarations<'a> {
    pub fn new(
        hir: &'a hir::Module,
        options: &'a Options,
        debug: Option<Box<DebugInfo<'a>>>,
        evaluate_global: EvaluateGlobal,
    ) -> Self {
        Declarations {
            hir,
            out: Emitter::new(hir, options, debug),
            variables: VariableTable::new(hir),
            instances: InstanceTable::default(),
            types: TypeTable::new(hir),
            constants: ConstantTable::default(),
            heaps: HeapTable::default(),
            evaluate_global,
        }
    }
}
