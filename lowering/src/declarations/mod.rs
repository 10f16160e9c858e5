//! What the module declares for the source's types, constants, variables and functions, each at its first use.
//!
//! These refer to one another, as SPIR-V's own declarations do: an array type names a constant, and a constant has a
//! type. Each table is private to the file that defines it.

mod constants;
pub mod decorations;
pub mod form;
pub mod functions;
mod heaps;
pub mod raw;
mod storage_rules;
mod types;
mod variables;

use hir::ExprId;
use ir::Value;

use crate::debug::DebugInfo;
use crate::emitter::Emitter;
use crate::options::Options;

/// Evaluates a constant or specialization constant expression that a declaration holds, such as an array's length.
pub type EvaluateGlobal = fn(&mut Declarations, ExprId) -> Value;

pub struct Declarations<'a> {
    pub hir: &'a hir::Module,
    pub out: Emitter<'a>,
    pub variables: variables::Variables,
    pub instances: functions::Instances,
    types: types::TypeCache,
    constants: constants::ConstantCache,
    heaps: heaps::Heaps,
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
            variables: variables::Variables::new(hir),
            instances: functions::Instances::default(),
            types: types::TypeCache::new(hir),
            constants: constants::ConstantCache::default(),
            heaps: heaps::Heaps::default(),
            evaluate_global,
        }
    }
}
