//! The bodies of functions: statements, as structured control flow.

use hir::{Block, Exit, ExprId, FunctionId, Hint, Loop, Stmt, StmtKind};
use ir::spv::{FunctionControl, LoopControl, Op, SelectionControl};
use ir::{BlockId, Builder, Flags, Merge, Terminator, Type};
use smallvec::SmallVec;

use crate::declarations::Declarations;
use crate::emitter::{Emitter, Node};
use crate::expressions::Expressions;
use crate::requirements::narrow;

/// Defines `main`, whose builder is open, and all that it reaches.
pub fn define_functions(decls: &mut Declarations, main: FunctionId) {
    let mut statements =
        Statements { hir: decls.hir, exprs: Expressions::new(decls), break_target: None, continue_target: None };
    statements.define(main);
    while let Some(((function, signature), id)) = statements.exprs.decls.instances.take_undefined() {
        statements.exprs.signature = signature;
        statements.out().begin_function(id);
        statements.define(function);
    }
}

struct Statements<'d, 'a> {
    hir: &'a hir::Module,
    exprs: Expressions<'d, 'a>,
    break_target: Option<JumpTarget>,
    continue_target: Option<JumpTarget>,
}

impl<'a> Statements<'_, 'a> {
    #[inline]
    fn out(&mut self) -> &mut Emitter<'a> {
        &mut self.exprs.decls.out
    }

    #[inline]
    fn body(&mut self) -> &mut Builder {
        &mut self.out().body
    }
}

/// Where `break` or `continue` leads.
#[derive(Clone, Copy)]
struct JumpTarget {
    block: BlockId,
    is_reached: bool,
}

impl From<BlockId> for JumpTarget {
    fn from(block: BlockId) -> Self {
        JumpTarget { block, is_reached: false }
    }
}

impl Statements<'_, '_> {
    /// Translates the body of the function whose builder is open.
    fn define(&mut self, id: FunctionId) {
        let function = &self.hir.functions[id];
        self.out().node = Node::at(function.span);
        self.out().note_function(id);
        self.body().control = FunctionControl(function.control);
        let value = self.body().value;
        self.out().name(value, function.name);
        if function.qualifiers.precision.is_relaxed() {
            self.out().module[value].flags |= Flags::RELAXED_PRECISION;
        }
        for (position, parameter) in function.parameters.ids().enumerate() {
            let argument = self.body().params()[position];
            self.exprs.bind_parameter(parameter, argument);
        }
        let Some(body) = function.body else {
            let message = format!("`{}` has no body", self.hir.names.text(function.name));
            self.out().fail(Type::NONE, message);
            return;
        };
        if self.hir.entry == Some(id) {
            self.stmts(self.hir.prologue);
        }
        self.stmts(body);
        if self.out().is_reachable() {
            let result = self.out().module[value].ty;
            let value = (function.result != hir::Type::VOID).then(|| self.out().module.undef(result));
            self.body().terminate(Terminator::Return(value));
        }
    }

    fn block(&mut self, block: Block) {
        let outer = self.out().open_scope(block);
        self.stmts(block);
        self.out().close_scope(outer);
    }

    fn stmts(&mut self, block: Block) {
        for &stmt in &self.hir.stmts[block] {
            if !self.out().is_reachable() {
                break;
            }
            self.stmt(stmt);
        }
    }

    fn stmt(&mut self, stmt: Stmt) {
        self.out().node = Node::at(stmt.span);
        self.out().note_line();
        match stmt.kind {
            StmtKind::Expr(expr) => self.exprs.evaluate(expr),
            StmtKind::Declare(variable, initializer) => self.exprs.declare_local(variable, initializer, true),
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { .. } => self.if_chain(stmt),
            StmtKind::Loop(repetition) => self.repetition(repetition),
            StmtKind::Switch { selector, body, hint } => self.switch(selector, body, hint),
            StmtKind::Case(_) | StmtKind::Default => {}
            StmtKind::Break => self.break_target = self.leave_to(self.break_target),
            StmtKind::Continue => self.continue_target = self.leave_to(self.continue_target),
            StmtKind::Return(None) => self.body().terminate(Terminator::Return(None)),
            StmtKind::Return(Some(expr)) => {
                let value = self.exprs.value(expr);
                let result = if self.hir.exprs[expr].ty == hir::Type::VOID { None } else { Some(value) };
                self.body().terminate(Terminator::Return(result));
            }
            StmtKind::Exit(exit) => {
                let op = match exit {
                    Exit::Kill => Op::Kill,
                    Exit::TerminateInvocation => Op::TerminateInvocation,
                    Exit::IgnoreIntersection => Op::IgnoreIntersectionKHR,
                    Exit::TerminateRay => Op::TerminateRayKHR,
                };
                self.out().module.require(op);
                self.body().exit(op, &[]);
            }
            StmtKind::Demote => {
                self.out().module.require(Op::DemoteToHelperInvocation);
                self.out().emit(Op::DemoteToHelperInvocation, Type::NONE, &[]);
            }
        }
    }

    /// Jumps to `target` if control gets here, and records that.
    fn leave_to(&mut self, target: Option<JumpTarget>) -> Option<JumpTarget> {
        let mut target = target?;
        target.is_reached |= self.fall_into(target.block);
        Some(target)
    }

    /// Jumps to `block`, and tells whether control got here.
    fn fall_into(&mut self, block: BlockId) -> bool {
        let is_reachable = self.out().is_reachable();
        self.body().jump(block);
        is_reachable
    }

    fn if_chain(&mut self, mut stmt: Stmt) {
        let mut merges = SmallVec::<[JumpTarget; 4]>::new();
        while let StmtKind::If { condition, then, otherwise, hint } = stmt.kind {
            self.out().node = Node::at(stmt.span);
            let then_block = self.body().add_block();
            let merge = self.body().add_block();
            let else_block = if self.hir.is_vacant(otherwise) { merge } else { self.body().add_block() };
            let (condition, [if_true, if_false]) = match self.hir.exprs[condition].kind {
                hir::ExprKind::Unary(hir::Unary::Not, operand) => (self.exprs.value(operand), [else_block, then_block]),
                _ => (self.exprs.value(condition), [then_block, else_block]),
            };
            self.out().open_construct(selection(merge, hint));
            self.body().branch(condition, if_true, if_false);
            self.body().begin(then_block);
            self.block(then);
            merges.push(JumpTarget { block: merge, is_reached: self.fall_into(merge) || else_block == merge });
            if else_block == merge {
                break;
            }
            self.body().begin(else_block);
            let Some(next) = self.hir.sole_if(otherwise) else {
                self.block(otherwise);
                break;
            };
            stmt = self.hir.stmts[next];
        }
        while let Some(merge) = merges.pop() {
            let is_reached = self.fall_into(merge.block) || merge.is_reached;
            self.out().close_construct(merge.block, is_reached);
        }
    }

    fn repetition(&mut self, repetition: Loop) {
        let Loop { condition, body, step, test_first, control } = repetition;
        let condition = condition.filter(|&it| self.hir.truth(it) != Some(true));
        let [body_block, cont, merge] = [(); 3].map(|()| self.body().add_block());
        let control = control.map(|control| &self.hir.loop_controls[control]);
        let parameters = self.body().pool_words(control.map_or(&[], |control| &control.operands));
        let control = LoopControl(control.map_or(0, |control| control.mask));
        // The two plainest hints need nothing of the target.
        if !matches!(control, LoopControl::None | LoopControl::Unroll | LoopControl::DontUnroll) {
            self.out().module.require(control);
        }

        let node = self.out().node;
        let leading_test = if test_first { condition } else { None };
        let header = self.loop_header(leading_test, body_block, merge);
        self.out().open_construct(Merge::None);
        self.body().block_mut(header).merge = Merge::Loop { merge, cont, control, parameters };

        let outer_break = self.break_target.replace(merge.into());
        let outer_continue = self.continue_target.replace(cont.into());
        self.body().begin(body_block);
        self.block(body);
        let reaches_end = self.fall_into(cont);
        let continues = reaches_end || is_jumped_to(self.continue_target);
        let breaks = is_jumped_to(self.break_target);
        self.continue_target = outer_continue;
        self.break_target = outer_break;

        self.out().node = node;
        self.body().begin(cont);
        self.out().set_continuing(true);
        if continues && let Some(step) = step {
            self.exprs.evaluate(step);
        }
        let trailing_test = match condition {
            Some(condition) if continues && !test_first => Some(self.exprs.value(condition)),
            _ => None,
        };
        self.out().set_continuing(false);
        match trailing_test {
            Some(condition) => self.body().branch(condition, header, merge),
            None => self.body().jump(header),
        }
        self.out().close_construct(merge, breaks || leading_test.is_some() || trailing_test.is_some());
    }

    /// Emits a loop's header and the test that follows it, in one block unless the test branches.
    fn loop_header(&mut self, test: Option<ExprId>, body: BlockId, merge: BlockId) -> BlockId {
        let before = self.body().open_block();
        let first = self.body().add_block();
        let position = self.body().order.len();
        self.body().jump(first);
        self.body().begin(first);
        let Some(test) = test else {
            self.body().jump(body);
            return first;
        };
        let condition = self.exprs.value(test);
        let is_one_block = self.body().open_block() == Some(first);
        self.body().branch(condition, body, merge);
        if is_one_block {
            return first;
        }
        let Some(before) = before else { return first };
        let header = self.body().add_block();
        self.body().order.insert(position, header);
        self.body().block_mut(before).exit = Terminator::Jump(header.into());
        self.body().block_mut(header).exit = Terminator::Jump(first.into());
        header
    }

    fn switch(&mut self, selector: ExprId, body: Block, hint: Hint) {
        let selector = self.exprs.value(selector);
        let selector_type = self.out().type_of(selector);
        narrow::require_arithmetic_in(&mut self.out().module, selector_type);
        let merge = self.body().add_block();
        let (mut default, mut cases) = (merge, SmallVec::<[(u64, BlockId); 8]>::new());
        // Labels in a row share a block, and the blocks have consecutive ids.
        let mut labelled = None;
        for stmt in &self.hir.stmts[body] {
            if !stmt.kind.is_label() {
                labelled = None;
                continue;
            }
            let block = *labelled.get_or_insert_with(|| self.body().add_block());
            match stmt.kind {
                StmtKind::Case(bits) => cases.push((bits, block)),
                _ => default = block,
            }
        }
        self.out().open_construct(selection(merge, hint));
        self.body().switch(selector, default, cases);

        let outer_break = self.break_target.replace(merge.into());
        let outer_scope = self.out().open_scope(body);
        self.switch_body(body, merge);
        self.out().close_scope(outer_scope);
        let breaks = is_jumped_to(self.break_target);
        self.break_target = outer_break;
        let is_reached = self.fall_into(merge) || breaks || default == merge;
        self.out().close_construct(merge, is_reached);
    }

    /// The blocks of the labels are those that follow `merge`.
    fn switch_body(&mut self, body: Block, merge: BlockId) {
        let (mut block, mut follows_label) = (merge, false);
        for &stmt in &self.hir.stmts[body] {
            match stmt.kind {
                kind if kind.is_label() && !follows_label => {
                    block.0 += 1;
                    self.body().jump(block);
                    self.body().begin(block);
                }
                StmtKind::Declare(variable, initializer) => {
                    self.out().node = Node::at(stmt.span);
                    let initializer = if self.out().is_reachable() { initializer } else { None };
                    self.exprs.declare_local(variable, initializer, false);
                }
                _ if self.out().is_reachable() => self.stmt(stmt),
                _ => {}
            }
            follows_label = stmt.kind.is_label();
        }
    }
}

fn selection(merge: BlockId, hint: Hint) -> Merge {
    let control = match hint {
        Hint::None => SelectionControl::None,
        Hint::Flatten => SelectionControl::Flatten,
        Hint::DontFlatten => SelectionControl::DontFlatten,
    };
    Merge::Selection { merge, control }
}

fn is_jumped_to(target: Option<JumpTarget>) -> bool {
    target.is_some_and(|target| target.is_reached)
}
