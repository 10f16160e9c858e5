//! How the layers name what has been made in the SPIR-V module.

use ir::spv::StorageClass;
use ir::{Type, Value};
use smallvec::SmallVec;

/// The operands of an instruction, which are seldom many.
pub type Values = SmallVec<[Value; 8]>;

/// `main` is declared first.
pub const MAIN: ir::FunctionId = ir::FunctionId(0);

/// What a variable's name stands for.
#[derive(Clone, Copy)]
pub enum Binding {
    Value(Value),
    Memory { pointer: Value, pointee: Type, class: StorageClass },
}

impl Binding {
    pub fn id(self) -> Value {
        let (Binding::Value(id) | Binding::Memory { pointer: id, .. }) = self;
        id
    }
}
