//! Function declarations.
//!
//! A function is translated when it is first called. An opaque argument is passed as the caller has it, with its
//! image format and storage class, so a function has one instance for each list of parameter types that it meets.
//! A part of an opaque array that has no pointer of its own goes as the whole array, with indices as further arguments.
//! Nor can a function be given a pointer into a buffer, so it has an instance for each atomic counter that lies in one.

use hir::{Direction, FunctionId, Qualifier, Storage, Variable};
use ir::Value;
use ir::spv::StorageClass;

use crate::declarations::Declarations;
use crate::declarations::tables::instances::Signature;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Value,
    /// A pointer to a copy, which is stored in the argument after the call.
    Copy(Direction),
    /// A pointer to the argument itself.
    Original,
}

impl Declarations<'_> {
    pub fn instance(&mut self, function: FunctionId, signature: Signature) -> Value {
        let key = (function, signature);
        if let Some(known) = self.instances.get(&key) {
            return known;
        }
        let result = self.ty(self.hir.functions[function].result);
        self.instances.declare(&mut self.out.module, key, result)
    }

    /// A function that is passed to a built-in.
    pub fn function_value(&mut self, function: FunctionId) -> Value {
        let hir = self.hir;
        let parameter_type = |parameter: &Variable| match (self.ty(parameter.ty), passing(self.hir, parameter)) {
            (ty, Passing::Value) => ty,
            (ty, _) => self.out.module.type_pointer(StorageClass::Function, ty),
        };
        let types = hir.variables[hir.functions[function].parameters].iter().map(parameter_type).collect();
        self.instance(function, Signature { types, ..Signature::default() })
    }
}

pub fn passing(hir: &hir::Module, parameter: &Variable) -> Passing {
    let types = &hir.types;
    let is_opaque = parameter.ty.numeric().is_none() && types.contains(parameter.ty, &|kind| types.is_opaque(kind));
    match parameter.storage {
        _ if is_opaque || parameter.qualifiers.has(Qualifier::SPIRV_BY_REFERENCE) => Passing::Original,
        Storage::Parameter(direction) if direction != Direction::In => Passing::Copy(direction),
        _ => Passing::Value,
    }
}
