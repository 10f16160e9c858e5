//! Statements, as structured control flow.

use hir::{Block, Exit, ExprId, Hint, Loop, Stmt, StmtKind};
use ir::spv::limits::CONTROL_FLOW_DEPTH;
use ir::spv::{LoopControl, Op, SelectionControl};
use ir::{BlockId, Merge, Terminator, Type, Value};
use smallvec::SmallVec;

use crate::context::{Lowering, Node};

/// Where `break` or `continue` leads.
#[derive(Clone, Copy)]
struct Target {
    block: BlockId,
    is_reached: bool,
}

impl From<BlockId> for Target {
    fn from(block: BlockId) -> Self {
        Target { block, is_reached: false }
    }
}

#[derive(Default)]
pub(crate) struct Nesting {
    break_target: Option<Target>,
    continue_target: Option<Target>,
    depth: usize,
    /// Whether a loop's step or trailing test is being translated.
    is_continuing: bool,
}

fn selection(merge: BlockId, hint: Hint) -> Merge {
    let control = match hint {
        Hint::None => SelectionControl::None,
        Hint::Flatten => SelectionControl::Flatten,
        Hint::DontFlatten => SelectionControl::DontFlatten,
    };
    Merge::Selection { merge, control }
}

fn is_reached(target: Option<Target>) -> bool {
    target.is_some_and(|target| target.is_reached)
}

impl Lowering<'_> {
    fn block(&mut self, block: Block) {
        self.in_scope(block, |this| this.stmts(block));
    }

    pub fn stmts(&mut self, block: Block) {
        for &stmt in &self.hir.stmts[block] {
            if !self.is_reachable() {
                break;
            }
            self.stmt(stmt);
        }
    }

    #[inline]
    pub fn is_reachable(&self) -> bool {
        self.body.open_block().is_some()
    }

    fn stmt(&mut self, stmt: Stmt) {
        self.node = Node::at(stmt.span);
        self.note_line();
        match stmt.kind {
            StmtKind::Expr(expr) => self.evaluate(expr),
            StmtKind::Declare(variable, initializer) => self.declare_local(variable, initializer, true),
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { .. } => self.if_chain(stmt),
            StmtKind::Loop(repetition) => self.repetition(repetition),
            StmtKind::Switch { selector, body, hint } => self.switch(selector, body, hint),
            StmtKind::Case(_) | StmtKind::Default => {}
            StmtKind::Break => self.nesting.break_target = self.leave_to(self.nesting.break_target),
            StmtKind::Continue => self.nesting.continue_target = self.leave_to(self.nesting.continue_target),
            StmtKind::Return(expr) => {
                let value = expr.map(|expr| (self.value(expr), self.hir.exprs[expr].ty));
                self.body.terminate(Terminator::Return(value.filter(|it| it.1 != hir::Type::VOID).map(|it| it.0)));
            }
            StmtKind::Exit(exit) => {
                let op = match exit {
                    Exit::Kill => Op::Kill,
                    Exit::TerminateInvocation => Op::TerminateInvocation,
                    Exit::IgnoreIntersection => Op::IgnoreIntersectionKHR,
                    Exit::TerminateRay => Op::TerminateRayKHR,
                };
                self.module.require(op);
                self.body.exit(op, &[]);
            }
            StmtKind::Demote => {
                self.module.require(Op::DemoteToHelperInvocation);
                self.emit(Op::DemoteToHelperInvocation, Type::NONE, &[]);
            }
        }
    }

    /// Ends the invocation from within an expression.
    pub fn exit(&mut self, op: Op, operands: &[Value]) {
        if self.nesting.is_continuing {
            self.fail(Type::NONE, "SPIR-V cannot end the shader between a loop's rounds: move this into the body");
        }
        self.body.exit(op, operands);
    }

    /// Jumps to `target` if control gets here, and records that.
    fn leave_to(&mut self, target: Option<Target>) -> Option<Target> {
        target.map(|target| Target { is_reached: self.fall_into(target.block) || target.is_reached, ..target })
    }

    /// Jumps to `block`, and tells whether control got here.
    fn fall_into(&mut self, block: BlockId) -> bool {
        let is_reachable = self.is_reachable();
        self.body.jump(block);
        is_reachable
    }

    /// Makes the open block the header of a construct.
    pub fn open_construct(&mut self, merge: Merge) {
        self.body.set_merge(merge);
        self.nesting.depth += 1;
        if self.nesting.depth == CONTROL_FLOW_DEPTH.max + 1 {
            self.fail(Type::NONE, format!("{CONTROL_FLOW_DEPTH}, and each `else if` is a level"));
        }
    }

    pub fn close_construct(&mut self, merge: BlockId, is_reached: bool) {
        self.nesting.depth -= 1;
        self.body.begin(merge);
        if !is_reached {
            self.body.terminate(Terminator::Unreachable);
        }
    }

    fn if_chain(&mut self, mut stmt: Stmt) {
        let mut merges = SmallVec::<[Target; 4]>::new();
        while let StmtKind::If { condition, then, otherwise, hint } = stmt.kind {
            self.node = Node::at(stmt.span);
            let (then_block, merge) = (self.body.add_block(), self.body.add_block());
            let else_block = if self.hir.is_vacant(otherwise) { merge } else { self.body.add_block() };
            let (condition, [if_true, if_false]) = match self.hir.exprs[condition].kind {
                hir::ExprKind::Unary(hir::Unary::Not, operand) => (self.value(operand), [else_block, then_block]),
                _ => (self.value(condition), [then_block, else_block]),
            };
            self.open_construct(selection(merge, hint));
            self.body.branch(condition, if_true, if_false);
            self.body.begin(then_block);
            self.block(then);
            merges.push(Target { block: merge, is_reached: self.fall_into(merge) || else_block == merge });
            if else_block == merge {
                break;
            }
            self.body.begin(else_block);
            let Some(next) = self.hir.sole_if(otherwise) else {
                self.block(otherwise);
                break;
            };
            stmt = self.hir.stmts[next];
        }
        while let Some(merge) = merges.pop() {
            let is_reached = self.fall_into(merge.block) || merge.is_reached;
            self.close_construct(merge.block, is_reached);
        }
    }

    fn repetition(&mut self, repetition: Loop) {
        let Loop { condition, body, step, test_first, control } = repetition;
        let condition = condition.filter(|&it| self.hir.truth(it) != Some(true));
        let [body_block, cont, merge] = [(); 3].map(|()| self.body.add_block());
        let control = control.map(|control| &self.hir.loop_controls[control]);
        let parameters = self.body.pool_literals(control.iter().flat_map(|control| control.operands.iter().copied()));
        let control = LoopControl(control.map_or(0, |control| control.mask));
        if control.0 > LoopControl::DontUnroll.0 {
            self.module.require(control);
        }

        let node = self.node;
        let leading_test = condition.filter(|_| test_first);
        let header = self.loop_header(leading_test, body_block, merge);
        self.open_construct(Merge::None);
        self.body.block_mut(header).merge = Merge::Loop { merge, cont, control, parameters };

        let outer_break = self.nesting.break_target.replace(merge.into());
        let outer_continue = self.nesting.continue_target.replace(cont.into());
        self.body.begin(body_block);
        self.block(body);
        let continues =
            self.fall_into(cont) | is_reached(std::mem::replace(&mut self.nesting.continue_target, outer_continue));
        let breaks = is_reached(std::mem::replace(&mut self.nesting.break_target, outer_break));

        self.node = node;
        self.body.begin(cont);
        self.nesting.is_continuing = true;
        step.filter(|_| continues).into_iter().for_each(|step| self.evaluate(step));
        let trailing_test = condition.filter(|_| continues && !test_first).map(|condition| self.value(condition));
        self.nesting.is_continuing = false;
        match trailing_test {
            Some(condition) => self.body.branch(condition, header, merge),
            None => self.body.jump(header),
        }
        self.close_construct(merge, breaks || leading_test.is_some() || trailing_test.is_some());
    }

    /// Emits a loop's header and the test that follows it, in one block unless the test branches.
    fn loop_header(&mut self, test: Option<ExprId>, body: BlockId, merge: BlockId) -> BlockId {
        let (before, first, position) = (self.body.open_block(), self.body.add_block(), self.body.order.len());
        self.body.jump(first);
        self.body.begin(first);
        let Some(test) = test else {
            self.body.jump(body);
            return first;
        };
        let condition = self.value(test);
        let is_one_block = self.body.open_block() == Some(first);
        self.body.branch(condition, body, merge);
        let (false, Some(before)) = (is_one_block, before) else { return first };
        let header = self.body.add_block();
        self.body.order.insert(position, header);
        self.body.block_mut(before).exit = Terminator::Jump(header.into());
        self.body.block_mut(header).exit = Terminator::Jump(first.into());
        header
    }

    /// Emits a loop whose body gets each index below `length`.
    pub fn counted_loop(&mut self, length: Value, body: impl FnOnce(&mut Self, Value)) {
        let (ty, boolean) = (self.type_of(length), self.ty(hir::Type::BOOL));
        let [zero, one] = [0, 1].map(|bits| self.module.const_scalar(ty, bits));
        let [header, body_block, cont, merge] = [(); 4].map(|()| self.body.add_block());
        let index = self.body.add_block_param(header, ty);
        let entry = self.body.edge(header, &[zero]);
        self.body.jump(entry);
        self.body.begin(header);
        let goes_on = self.body.emit(Op::ULessThan, boolean, &[index, length]);
        self.open_construct(Merge::looping(merge, cont));
        self.body.branch(goes_on, body_block, merge);
        self.body.begin(body_block);
        body(self, index);
        self.body.jump(cont);
        self.body.begin(cont);
        let next = self.body.emit(Op::IAdd, ty, &[index, one]);
        let back_edge = self.body.edge(header, &[next]);
        self.body.jump(back_edge);
        self.close_construct(merge, true);
    }

    fn switch(&mut self, selector: ExprId, body: Block, hint: Hint) {
        let selector = self.value(selector);
        self.require_narrow_arithmetic(self.type_of(selector));
        let merge = self.body.add_block();
        let (mut default, mut cases) = (merge, SmallVec::<[(u64, BlockId); 8]>::new());
        // Labels in a row share a block, and the blocks have consecutive ids.
        let mut labelled = None;
        for stmt in &self.hir.stmts[body] {
            labelled = stmt.kind.is_label().then(|| labelled.unwrap_or_else(|| self.body.add_block()));
            match (stmt.kind, labelled) {
                (StmtKind::Case(bits), Some(block)) => cases.push((bits, block)),
                (_, Some(block)) => default = block,
                _ => {}
            }
        }
        self.open_construct(selection(merge, hint));
        self.body.switch(selector, default, cases);

        let outer_break = self.nesting.break_target.replace(merge.into());
        self.in_scope(body, |this| this.switch_body(body, merge));
        let breaks = is_reached(std::mem::replace(&mut self.nesting.break_target, outer_break));
        let is_reached = self.fall_into(merge) || breaks || default == merge;
        self.close_construct(merge, is_reached);
    }

    /// The blocks of the labels are those that follow `merge`.
    fn switch_body(&mut self, body: Block, merge: BlockId) {
        let (mut block, mut follows_label) = (merge, false);
        for &stmt in &self.hir.stmts[body] {
            match stmt.kind {
                kind if kind.is_label() && !follows_label => {
                    block.0 += 1;
                    self.body.jump(block);
                    self.body.begin(block);
                }
                StmtKind::Declare(variable, initializer) => {
                    self.node = Node::at(stmt.span);
                    self.declare_local(variable, initializer.filter(|_| self.is_reachable()), false);
                }
                _ if self.is_reachable() => self.stmt(stmt),
                _ => {}
            }
            follows_label = stmt.kind.is_label();
        }
    }
}
