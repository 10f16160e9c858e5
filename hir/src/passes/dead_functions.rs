//! Drops the bodies of the functions that `main` does not reach.

use smallvec::SmallVec;

use crate::{ExprFlags, ExprId, ExprKind, Flow, FunctionId, Module, Visitor};

pub fn run(module: &mut Module) -> bool {
    if module.functions.len() == 1 {
        return false;
    }
    let mut is_reached = SmallVec::<[bool; 128]>::from_elem(false, module.functions.len());
    for function in module.reached_functions() {
        is_reached[function.index()] = true;
    }
    let mut changed = false;
    for function in module.functions.ids() {
        if !is_reached[function.index()] {
            changed |= module.functions[function].body.take().is_some();
        }
    }
    changed
}

/// Brings a function's list of callees up to date, after a pass has removed some of its code.
pub fn recount_callees(module: &mut Module, function: FunctionId) {
    if module.functions[function].callees.is_empty() {
        return;
    }
    let mut calls = Calls { module, callees: SmallVec::new() };
    calls.walk_function(function);
    calls.callees.sort_unstable_by_key(|callee| callee.index());
    calls.callees.dedup();
    module.functions[function].callees = calls.callees;
}

struct Calls<'a> {
    module: &'a Module,
    callees: SmallVec<[FunctionId; 4]>,
}

impl Visitor for Calls<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        let expr = &self.module.exprs[expr];
        if let ExprKind::Call(callee, _) | ExprKind::Function(callee) = expr.kind {
            self.callees.push(callee);
        }
        if expr.flags.contains(ExprFlags::SIDE_EFFECTS) { Flow::Continue } else { Flow::SkipChildren }
    }
}
