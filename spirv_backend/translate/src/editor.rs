//! Visits each instruction of a function, with a way to put new ones before it.

use ir::spv::Op;
use ir::{Function, Globals, Type, Value};

use crate::Result;

pub(crate) struct Editor<'a> {
    pub globals: &'a mut Globals,
    pub function: &'a mut Function,
    /// The instructions of the current block so far.
    pub insts: Vec<Value>,
}

/// What becomes of a visited instruction.
pub(crate) enum Fate {
    Stays,
    /// Nothing that stays uses it.
    Goes,
    Becomes(Value),
}

impl<'a> Editor<'a> {
    pub fn new(globals: &'a mut Globals, function: &'a mut Function) -> Self {
        Editor { globals, function, insts: Vec::new() }
    }

    /// Calls `visit` on each instruction in order, with its operands resolved.
    pub fn visit(&mut self, mut visit: impl FnMut(&mut Self, Value) -> Result<Fate>) -> Result {
        for block in self.function.order.clone() {
            for inst in self.function.insts(block).to_vec() {
                self.function.resolve_operands(inst);
                match visit(self, inst)? {
                    Fate::Stays => self.insts.push(inst),
                    Fate::Goes => {}
                    Fate::Becomes(value) => self.function.replace(inst, value),
                }
            }
            self.function.block_mut(block).insts = self.function.lists.add(&std::mem::take(&mut self.insts));
        }
        self.function.visit_operands(|_| {});
        Ok(())
    }

    pub fn emit_with(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Value {
        let inst = self.function.add(op, ty, values, literals);
        self.insts.push(inst);
        inst
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.function.type_of(self.globals, value)
    }

    pub fn emit(&mut self, op: Op, ty: Type, values: &[Value]) -> Value {
        self.emit_with(op, ty, values, &[])
    }

    pub fn store(&mut self, pointer: Value, value: Value) {
        self.emit(Op::Store, Type::NONE, &[pointer, value]);
    }

    /// The part of `composite` that `path` leads to, which is there.
    pub fn extract(&mut self, composite: Value, path: &[u32]) -> Value {
        let part = |ty, &index| self.globals.member_type(ty, index).unwrap_or(ty);
        let ty = path.iter().fold(self.type_of(composite), part);
        if path.is_empty() { composite } else { self.emit_with(Op::CompositeExtract, ty, &[composite], path) }
    }

    /// A pointer to the `pointee` that `indices` select in what `base` points to.
    pub fn access(&mut self, base: Value, indices: &[Value], pointee: Type) -> Value {
        let Some(class) = self.globals.storage_class(self.type_of(base)).filter(|_| !indices.is_empty()) else {
            return base;
        };
        let pointer = self.globals.type_pointer(class, pointee);
        self.emit(Op::AccessChain, pointer, &[&[base], indices].concat())
    }

    /// `value` as a `ty` of the same bits.
    pub fn cast(&mut self, value: Value, ty: Type) -> Value {
        if self.type_of(value) == ty { value } else { self.emit(Op::Bitcast, ty, &[value]) }
    }

    /// Puts what has been emitted outside a visit at the start of the function.
    pub fn flush_at_entry(&mut self) {
        let entry = self.function.entry();
        self.insts.extend_from_slice(self.function.insts(entry));
        self.function.block_mut(entry).insts = self.function.lists.add(&std::mem::take(&mut self.insts));
    }

    /// Puts what has been emitted outside a visit at the end of `block`.
    pub fn flush_at_end(&mut self, block: ir::BlockId) {
        self.insts.drain(..).for_each(|inst| self.function.append(block, inst));
    }
}
