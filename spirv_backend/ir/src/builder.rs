//! Fills in the body of a function, one block after another.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;
use spv::Op;

use crate::{BlockId, Edge, Function, FunctionId, Inst, Line, Merge, Module, Terminator, Type, Value};

/// Holds a function while its body is built, so the module stays free for making types and constants.
/// It dereferences to the [`Function`].
///
/// Blocks are ordered as they are begun, which for structured source is structured order. After a terminator no block
/// is open, and what is emitted until the next [`Builder::begin`] is dropped as unreachable.
#[derive(Debug)]
pub struct Builder {
    function: Function,
    id: FunctionId,
    open: Option<BlockId>,
    /// The line that new instructions and terminators get.
    pub line: Line,
}

impl Builder {
    /// Takes a declared function out of `module` and begins its entry block. Calls can still name the function.
    pub fn new(module: &mut Module, id: FunctionId) -> Self {
        let mut function = std::mem::take(module.function_mut(id));
        module.function_mut(id).value = function.value;
        function.reserve_usual(id);
        let entry = function.add_block();
        let mut builder = Builder { function, id, open: None, line: Line::NONE };
        builder.begin(entry);
        builder
    }

    /// Puts the function back. A block that was never terminated is `Unreachable`.
    pub fn finish(self, module: &mut Module) {
        *module.function_mut(self.id) = self.function;
    }

    /// The block that instructions go to.
    #[inline]
    pub fn open_block(&self) -> Option<BlockId> {
        self.open
    }

    /// Opens a block from [`Function::add_block`], as the next in order.
    #[inline]
    pub fn begin(&mut self, block: BlockId) {
        self.function.order.push(block);
        self.open = Some(block);
    }

    /// Emits an instruction whose operands are all values.
    #[inline]
    pub fn emit(&mut self, op: Op, ty: Type, values: &[Value]) -> Value {
        self.emit_with(op, ty, values, &[])
    }

    /// Emits any instruction. `ty` is [`Type::NONE`] if it has no result.
    #[inline]
    pub fn emit_with(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Value {
        let draft = self.function.draft(op, ty, values, literals);
        self.emit_draft(&draft)
    }

    /// Emits a [draft](crate::Arena::draft) of this function.
    pub fn emit_draft(&mut self, draft: &Inst) -> Value {
        let inst = self.function.push(*draft);
        if self.line != Line::NONE {
            self.function.set_line(inst, self.line);
        }
        if let Some(block) = self.open {
            self.function.append(block, inst);
        }
        inst
    }

    #[inline]
    pub fn load(&mut self, ty: Type, pointer: Value) -> Value {
        self.emit(Op::Load, ty, &[pointer])
    }

    #[inline]
    pub fn store(&mut self, pointer: Value, value: Value) -> Value {
        self.emit(Op::Store, Type::NONE, &[pointer, value])
    }

    #[inline]
    pub fn extract(&mut self, ty: Type, composite: Value, indices: &[u32]) -> Value {
        self.emit_with(Op::CompositeExtract, ty, &[composite], indices)
    }

    pub fn access_chain(&mut self, pointer: Type, base: Value, indices: &[Value]) -> Value {
        self.emit_after(Op::AccessChain, pointer, base, indices, &[])
    }

    /// Calls `callee`, a [`Function::value`]. `ty` is its result type, which may be void.
    pub fn call(&mut self, ty: Type, callee: Value, arguments: &[Value]) -> Value {
        self.emit_after(Op::FunctionCall, ty, callee, arguments, &[])
    }

    /// Emits instruction `number` of an [imported set](crate::Globals::import_set).
    pub fn ext_inst(&mut self, ty: Type, set: Value, number: u32, arguments: &[Value]) -> Value {
        self.emit_after(Op::ExtInst, ty, set, arguments, &[number])
    }

    /// Emits an instruction whose values are `first` and then `rest`.
    #[inline(always)]
    fn emit_after(&mut self, op: Op, ty: Type, first: Value, rest: &[Value], literals: &[u32]) -> Value {
        match *rest {
            [second] => self.emit_with(op, ty, &[first, second], literals),
            [second, third] => self.emit_with(op, ty, &[first, second, third], literals),
            _ => self.emit_with(op, ty, &prepend(first, rest), literals),
        }
    }

    /// Makes the open block the header of a construct.
    #[inline]
    pub fn set_merge(&mut self, merge: Merge) {
        if let Some(block) = self.open {
            self.function.block_mut(block).merge = merge;
        }
    }

    /// Ends the open block, if there is one.
    #[inline]
    pub fn terminate(&mut self, exit: Terminator) {
        if let Some(block) = self.open.take() {
            let block = self.function.block_mut(block);
            block.exit = exit;
            block.line = self.line;
        }
    }

    /// Takes a [`BlockId`], or an [`Edge`] with arguments from [`Function::edge`].
    #[inline]
    pub fn jump(&mut self, to: impl Into<Edge>) {
        self.terminate(Terminator::Jump(to.into()));
    }

    #[inline]
    pub fn branch(&mut self, condition: Value, if_true: impl Into<Edge>, if_false: impl Into<Edge>) {
        self.terminate(Terminator::Branch(condition, [if_true.into(), if_false.into()]));
    }

    /// A case's value is the selector's bits.
    pub fn switch(&mut self, selector: Value, default: BlockId, cases: impl IntoIterator<Item = (u64, BlockId)>) {
        let cases = self.function.add_cases(default.into(), cases.into_iter().map(|(value, to)| (value, to.into())));
        self.terminate(Terminator::Switch(selector, cases));
    }

    /// Ends the open block with an instruction for which [`Op::is_exit`] holds.
    pub fn exit(&mut self, op: Op, values: &[Value]) {
        let inst = self.function.add(op, Type::NONE, values, &[]);
        self.terminate(Terminator::Exit(inst));
    }
}

#[inline]
fn prepend(first: Value, rest: &[Value]) -> SmallVec<[Value; 8]> {
    let mut values = SmallVec::new();
    values.push(first);
    rest.iter().for_each(|&value| values.push(value));
    values
}

impl Deref for Builder {
    type Target = Function;

    #[inline]
    fn deref(&self) -> &Function {
        &self.function
    }
}

impl DerefMut for Builder {
    #[inline]
    fn deref_mut(&mut self) -> &mut Function {
        &mut self.function
    }
}
