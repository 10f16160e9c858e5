//! The constants that are too large to make again at each use, and the variables that hold constants.

use hir::{List, Scalar};
use ir::Value;
use ir::spv::StorageClass;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct ConstantTable {
    /// Arrays and structs, whose every use would otherwise cost their size.
    aggregates: FxHashMap<(List<Scalar>, hir::Type), Value>,
    /// For each constant that is indexed at run time, its variable.
    holders: FxHashMap<Value, Value>,
}

impl ConstantTable {
    pub fn aggregate(&self, ty: hir::Type, scalars: List<Scalar>) -> Option<Value> {
        self.aggregates.get(&(scalars, ty)).copied()
    }

    pub fn set_aggregate(&mut self, ty: hir::Type, scalars: List<Scalar>, constant: Value) {
        self.aggregates.insert((scalars, ty), constant);
    }

    /// The `Private` variable that holds a constant, which is declared at its first use.
    pub fn holder(&mut self, module: &mut ir::Module, constant: Value) -> Value {
        let ty = module[constant].ty;
        *self.holders.entry(constant).or_insert_with(|| module.variable(StorageClass::Private, ty, Some(constant)))
    }
}
