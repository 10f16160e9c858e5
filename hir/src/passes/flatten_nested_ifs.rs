//! Joins an `if` with the lone `if` inside it.
//!
//! `if (a) { if (b) f(); }` becomes `if (a && b) f();`. That saves a branch only if `b` can be evaluated without one,
//! so `b` must be cheap and harmless.

use crate::{Binary, Expr, ExprFlags, ExprKind, Flow, FunctionId, Hint, Module, StmtId, StmtKind, Visitor};

#[inline]
pub fn is_trigger(module: &Module, stmt: StmtKind) -> bool {
    matches!(stmt, StmtKind::If { then, otherwise, .. }
        if otherwise.is_empty() && then.len() == 1 && module.sole_if(then).is_some())
}

pub fn run(module: &mut Module, function: FunctionId) -> bool {
    let mut pass = NestedIfs { module, changed: false };
    pass.walk_function(function);
    pass.changed
}

struct NestedIfs<'a> {
    module: &'a mut Module,
    changed: bool,
}

impl Visitor for NestedIfs<'_> {
    const VISITS_EXPRS: bool = false;

    fn module(&self) -> &Module {
        self.module
    }

    fn enter_stmt(&mut self, stmt: StmtId) -> Flow {
        let module = &mut *self.module;
        while let StmtKind::If { condition: outer, then, otherwise, hint: Hint::None } = module.stmts[stmt].kind
            && module.is_vacant(otherwise)
            && let Some(nested) = module.sole_if(then)
            && let StmtKind::If { condition: inner, then, otherwise, hint: Hint::None } = module.stmts[nested].kind
            && module.is_vacant(otherwise)
            && module.may_speculate(&[inner])
        {
            let first = module.exprs[outer];
            let mut flags = first.flags;
            if !module.exprs[inner].flags.contains(ExprFlags::SPECIALIZED) {
                flags -= ExprFlags::SPECIALIZED;
            }
            let condition =
                module.exprs.push(Expr { kind: ExprKind::Binary(Binary::And, outer, inner), flags, ..first });
            module.stmts[stmt].kind = StmtKind::If { condition, then, otherwise, hint: Hint::None };
            self.changed = true;
        }
        Flow::Continue
    }
}
