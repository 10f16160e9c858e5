//! The instances of functions. An instance is the SPIR-V function for one source function and one [`Signature`].

use hir::{FunctionId, VariableId};
use ir::{Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// What a call passes, as far as the callee's code depends on it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub types: SmallVec<[Type; 4]>,
    /// For each index that follows the source's parameters, the parameter that it applies to.
    pub indexed: SmallVec<[VariableId; 2]>,
    pub counters: Vec<BufferedCounter>,
}

/// A parameter that stands for an atomic counter in a buffer, or for an array of them. Its argument is a placeholder.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BufferedCounter {
    pub parameter: VariableId,
    pub buffer: VariableId,
    pub member: u32,
}

pub type InstanceKey = (FunctionId, Signature);

#[derive(Default)]
pub struct InstanceTable {
    declared: FxHashMap<InstanceKey, Value>,
    undefined: Vec<(InstanceKey, ir::FunctionId)>,
}

impl InstanceTable {
    #[inline]
    pub fn get(&self, key: &InstanceKey) -> Option<Value> {
        self.declared.get(key).copied()
    }

    /// Declares a new instance that returns a `result`, and lists it as having no body yet.
    pub fn declare(&mut self, module: &mut ir::Module, key: InstanceKey, result: Type) -> Value {
        let (_, signature) = &key;
        let id = module.declare_function(result, &signature.types);
        let value = module.function(id).value;
        self.undefined.push((key.clone(), id));
        self.declared.insert(key, value);
        value
    }

    /// An instance that has been declared and has no body yet.
    pub fn take_undefined(&mut self) -> Option<(InstanceKey, ir::FunctionId)> {
        self.undefined.pop()
    }
}
