//! Removes the branches that a constant decides or that hold nothing.
//!
//! `if (false) a(); else b();` becomes `b();`, `if (c) {}` becomes what `c` does, `if (c) {} else b();` becomes
//! `if (!c) b();`, and `while (false) a();` goes.

use crate::{Block, Expr, ExprFlags, ExprKind, Flow, FunctionId, Loop, Module, StmtId, StmtKind, Unary, Visitor};

#[inline]
pub fn is_trigger(module: &Module, stmt: StmtKind) -> bool {
    match stmt {
        StmtKind::If { condition, then, .. } => then.is_empty() || module.constant(condition).is_some(),
        StmtKind::Loop(Loop { condition: Some(condition), test_first: true, .. }) => {
            module.truth(condition) == Some(false)
        }
        _ => false,
    }
}

pub fn run(module: &mut Module, function: FunctionId) -> bool {
    let mut pass = Ifs { module, changed: false };
    pass.walk_function(function);
    pass.changed
}

struct Ifs<'a> {
    module: &'a mut Module,
    changed: bool,
}

impl Visitor for Ifs<'_> {
    const VISITS_EXPRS: bool = false;

    fn module(&self) -> &Module {
        self.module
    }

    fn leave_stmt(&mut self, stmt: StmtId) -> Flow {
        if let Some(simpler) = simplified(self.module, self.module.stmts[stmt].kind) {
            self.module.stmts[stmt].kind = simpler;
            self.changed = true;
        }
        Flow::Continue
    }
}

fn simplified(module: &mut Module, stmt: StmtKind) -> Option<StmtKind> {
    let StmtKind::If { condition, then, otherwise, hint } = stmt else {
        return is_trigger(module, stmt).then_some(StmtKind::NOTHING);
    };
    if let Some(holds) = module.truth(condition) {
        return Some(as_stmt(module, if holds { then } else { otherwise }));
    }
    let test = module.exprs[condition];
    match (module.is_vacant(then), module.is_vacant(otherwise)) {
        (true, true) if test.flags.contains(ExprFlags::SIDE_EFFECTS) => Some(StmtKind::Expr(condition)),
        (true, true) => Some(StmtKind::NOTHING),
        // An `else if` chain must not turn into nesting.
        (true, false) if module.sole_if(otherwise).is_none() => {
            let condition = match test.kind {
                ExprKind::Unary(Unary::Not, operand) => operand,
                _ => module.exprs.push(Expr { kind: ExprKind::Unary(Unary::Not, condition), ..test }),
            };
            Some(StmtKind::If { condition, then: otherwise, otherwise: Block::EMPTY, hint })
        }
        _ => None,
    }
}

/// A lone statement needs no block around it, so an `else if` chain stays a chain.
fn as_stmt(module: &Module, block: Block) -> StmtKind {
    let mut stmts = module.live_stmts(block).map(|stmt| module.stmts[stmt].kind);
    match (stmts.next(), stmts.next()) {
        (None, _) => StmtKind::NOTHING,
        (Some(only), None) if !matches!(only, StmtKind::Declare(..)) => only,
        _ => StmtKind::Block(block),
    }
}
