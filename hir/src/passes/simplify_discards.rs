//! Drops work whose only future is a `discard`.
//!
//! `if (c) { color = shade(); discard; }` becomes `if (c) { discard; }`. A branch whose arms both discard, and a loop
//! that discards as soon as it is entered, become the `discard` itself.
//!
//! A buffer write outlives the fragment and a jump may avoid the `discard`, so the cut stops at either. A demoted
//! invocation keeps running and feeds its neighbours' derivatives. It counts as discarded only in `main`, past the last
//! statement that anyone else could notice, and then returns at once, since its variables are no longer right.

use super::effects::{Effect, Effects};
use crate::{Block, Exit, Flow, FunctionId, Loop, Module, Stmt, StmtId, StmtKind, Visitor};

#[inline]
pub fn is_trigger(stmt: StmtKind) -> bool {
    matches!(stmt, StmtKind::Exit(Exit::Kill | Exit::TerminateInvocation) | StmtKind::Demote)
}

pub fn run(module: &mut Module, function: FunctionId) -> bool {
    let body = module.functions[function].body.unwrap_or(Block::EMPTY);
    // Outside `main`, a demoted invocation must run the whole function.
    let noticed = if module.entry == Some(function) { None } else { Some(usize::MAX) };
    let effects = Effects::within(function);
    let mut pass = Discards { module, effects, body, position: 0, noticed, changed: false };
    for (position, stmt) in body.ids().enumerate() {
        pass.position = position;
        pass.walk_stmt(stmt);
    }
    pass.leave_block(body);
    pass.changed
}

struct Discards<'a> {
    module: &'a mut Module,
    effects: Effects,
    body: Block,
    /// Which statement of the function's body the walk is in.
    position: usize,
    /// How many statements of the body a demoted invocation must still run; unknown until it is needed.
    noticed: Option<usize>,
    changed: bool,
}

impl Discards<'_> {
    /// Whether the statement does nothing but end the fragment.
    fn is_discard(&self, stmt: StmtKind) -> bool {
        match stmt {
            StmtKind::Exit(_) => is_trigger(stmt),
            StmtKind::Block(block) => match self.module.stmts[block] {
                [Stmt { kind: StmtKind::Demote, .. }, Stmt { kind: StmtKind::Return(None), .. }] => {
                    self.noticed.is_some_and(|count| count <= self.position)
                }
                _ => self.leading_discard(block).is_some(),
            },
            _ => false,
        }
    }

    fn leading_discard(&self, block: Block) -> Option<StmtKind> {
        let first = self.module.stmts[self.module.live_stmts(block).next()?].kind;
        self.is_discard(first).then_some(first)
    }

    fn is_only_demote(&self, block: Block) -> bool {
        self.module.live_stmts(block).map(|stmt| self.module.stmts[stmt].kind).eq([StmtKind::Demote])
    }

    fn is_removable(&mut self, stmt: StmtId) -> bool {
        !self.module.stmts[stmt].kind.is_label()
            && !self.effects.of_stmt(self.module, stmt).intersects(Effect::EXTERNAL | Effect::JUMPS)
    }

    /// Whether an invocation that is demoted in the current statement of the body can stop there.
    fn may_stop_demoted(&mut self) -> bool {
        let Discards { module, effects, body, .. } = self;
        let is_noticed = |stmt| effects.of_stmt(module, stmt).intersects(Effect::EXTERNAL | Effect::NEIGHBOURS);
        let noticed = *self.noticed.get_or_insert_with(|| body.ids().rposition(is_noticed).map_or(0, |last| last + 1));
        noticed <= self.position
    }

    /// Removes what can go of the statements before a position, and says whether there was any.
    fn cut_before(&mut self, block: Block, position: usize) -> bool {
        let mut has_cut = false;
        for stmt in block.slice(0..position).ids().rev() {
            if !self.is_removable(stmt) {
                break;
            }
            has_cut |= self.module.remove_stmt(stmt, block);
        }
        has_cut
    }

    fn cut_after(&mut self, block: Block, position: usize) {
        for stmt in block.slice(position + 1..block.len()).ids() {
            if self.module.stmts[stmt].kind.is_label() {
                break;
            }
            self.changed |= self.module.remove_stmt(stmt, block);
        }
    }

    fn sequence(&mut self, like: StmtId, kinds: [StmtKind; 2]) -> StmtKind {
        let span = self.module.stmts[like].span;
        StmtKind::Block(self.module.stmts.extend(kinds.map(|kind| Stmt { kind, span })))
    }

    /// What a branch or loop that discards on every path comes down to.
    fn collapsed(&mut self, stmt: StmtId) -> Option<StmtKind> {
        match self.module.stmts[stmt].kind {
            StmtKind::If { condition, then, otherwise, .. } => {
                let discard = if self.is_only_demote(then) && self.is_only_demote(otherwise) {
                    StmtKind::Demote
                } else {
                    self.leading_discard(then).and(self.leading_discard(otherwise))?
                };
                let is_needed = match discard {
                    StmtKind::Demote => self.module.exprs[condition].flags.contains(crate::ExprFlags::SIDE_EFFECTS),
                    _ => self.effects.of_expr(self.module, condition).contains(Effect::EXTERNAL),
                };
                match discard {
                    _ if !is_needed => Some(discard),
                    // Before the `discard`, the condition of an `else if` chain would turn the chain into nesting.
                    StmtKind::Block(_) => None,
                    _ => Some(self.sequence(stmt, [StmtKind::Expr(condition), discard])),
                }
            }
            StmtKind::Loop(Loop { condition, body, test_first, .. }) => {
                let is_entered = !test_first || condition.is_none_or(|test| self.module.truth(test) == Some(true));
                if is_entered { self.leading_discard(body) } else { None }
            }
            _ => None,
        }
    }
}

impl Visitor for Discards<'_> {
    const VISITS_EXPRS: bool = false;

    fn module(&self) -> &Module {
        self.module
    }

    fn leave_block(&mut self, block: Block) -> Flow {
        for (position, stmt) in block.ids().enumerate() {
            if block == self.body {
                self.position = position;
            }
            let kind = self.module.stmts[stmt].kind;
            if self.is_discard(kind) {
                self.changed |= self.cut_before(block, position);
                self.cut_after(block, position);
            } else if kind == StmtKind::Demote
                && position > 0
                && self.may_stop_demoted()
                && self.cut_before(block, position)
            {
                self.module.stmts[stmt].kind = self.sequence(stmt, [StmtKind::Demote, StmtKind::Return(None)]);
                self.cut_after(block, position);
                self.changed = true;
            }
        }
        Flow::Continue
    }

    fn leave_stmt(&mut self, stmt: StmtId) -> Flow {
        if let Some(discard) = self.collapsed(stmt) {
            self.module.stmts[stmt].kind = discard;
            self.changed = true;
        }
        Flow::Continue
    }
}
