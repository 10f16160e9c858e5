//! Removes the code that follows a jump, and the jumps that lead where control would go anyway.
//!
//! `for (…) { if (c) { f(); continue; g(); } }` becomes `for (…) { if (c) { f(); } }`. A `return` at the end of a
//! function without a result goes in the same way.

use smallvec::{SmallVec, smallvec};

use crate::{Block, Flow, FunctionId, Module, StmtId, StmtKind, Visitor};

/// Lowering skips the code after any jump at no cost, so only the jumps that can be redundant count.
#[inline]
pub fn is_trigger(stmt: StmtKind) -> bool {
    matches!(stmt, StmtKind::Continue | StmtKind::Return(None))
}

pub fn run(module: &mut Module, function: FunctionId) -> bool {
    let body = module.functions[function].body.unwrap_or(Block::EMPTY);
    let mut pass = Jumps { module, changed: false };
    pass.walk_block(body);
    pass.remove_final(body, StmtKind::Return(None));
    pass.changed
}

struct Jumps<'a> {
    module: &'a mut Module,
    changed: bool,
}

impl Jumps<'_> {
    /// Removes `jump` wherever it is the last thing that `block` does.
    fn remove_final(&mut self, block: Block, jump: StmtKind) {
        let mut endings: SmallVec<[Block; 8]> = smallvec![block];
        while let Some(block) = endings.pop() {
            let Some(last) = self.module.live_stmts(block).next_back() else { continue };
            match self.module.stmts[last].kind {
                StmtKind::Block(inner) => endings.push(inner),
                StmtKind::If { then, otherwise, .. } => endings.extend([then, otherwise]),
                kind if kind == jump => self.changed |= self.module.remove_stmt(last, block),
                _ => {}
            }
        }
    }

    fn always_jumps(&self, mut stmt: StmtId) -> bool {
        while let StmtKind::Block(block) = self.module.stmts[stmt].kind {
            let Some(last) = self.module.live_stmts(block).next_back() else { return false };
            stmt = last;
        }
        use StmtKind::*;
        matches!(self.module.stmts[stmt].kind, Break | Continue | Return(_) | Exit(_))
    }
}

impl Visitor for Jumps<'_> {
    const VISITS_EXPRS: bool = false;

    fn module(&self) -> &Module {
        self.module
    }

    fn leave_block(&mut self, block: Block) -> Flow {
        let mut is_dead = false;
        for stmt in block.ids() {
            if self.module.stmts[stmt].kind.is_label() {
                is_dead = false;
            } else if is_dead {
                self.changed |= self.module.remove_stmt(stmt, block);
            } else {
                is_dead = self.always_jumps(stmt);
            }
        }
        Flow::Continue
    }

    fn leave_stmt(&mut self, stmt: StmtId) -> Flow {
        if let StmtKind::Loop(repetition) = self.module.stmts[stmt].kind {
            self.remove_final(repetition.body, StmtKind::Continue);
        }
        Flow::Continue
    }
}
