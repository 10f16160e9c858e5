//! The passes over the tree: those that need the source's structure, or that shrink what is lowered.
//!
//! A pass rewrites nodes in place and says whether it changed anything. Most shaders have nothing for most passes
//! to do, so each pass names its trigger, a kind of node without which it has no work. It is skipped unless one sweep
//! over the arena finds such a node.

mod dead_functions;
mod effects;
mod flatten_nested_ifs;
mod fold_constants;
mod propagate_precise;
mod redundant_jumps;
mod simplify_discards;
mod simplify_ifs;
mod swizzles;
pub(crate) mod zero_unwritten;

use crate::{Expr, ExprId, FunctionId, Module, StmtKind};

/// One optimisation.
pub struct Pass {
    pub name: &'static str,
    scope: Scope,
}

enum Scope {
    /// Called on each expression in the arena, where operands come before their parents.
    Expr(fn(&mut Module, ExprId) -> bool),
    Function(fn(&mut Module, FunctionId) -> bool),
    /// It enables no other pass, so it runs once, at the end.
    Last(fn(&mut Module) -> bool),
}

/// In the order in which they run.
pub const PASSES: [Pass; 7] = [
    Pass { name: "swizzles", scope: Scope::Expr(swizzles::rewrite) },
    Pass { name: "fold-constants", scope: Scope::Expr(fold_constants::rewrite) },
    Pass { name: "simplify-ifs", scope: Scope::Function(simplify_ifs::run) },
    Pass { name: "simplify-discards", scope: Scope::Function(simplify_discards::run) },
    Pass { name: "redundant-jumps", scope: Scope::Function(redundant_jumps::run) },
    Pass { name: "flatten-nested-ifs", scope: Scope::Function(flatten_nested_ifs::run) },
    Pass { name: "dead-functions", scope: Scope::Last(dead_functions::run) },
];

/// Whether a statement may give each of [`PASSES`] work.
#[inline]
fn triggers(module: &Module, stmt: StmtKind) -> [bool; PASSES.len()] {
    [
        false,
        false,
        simplify_ifs::is_trigger(module, stmt),
        simplify_discards::is_trigger(stmt),
        redundant_jumps::is_trigger(stmt),
        flatten_nested_ifs::is_trigger(module, stmt),
        false,
    ]
}

impl Pass {
    /// Runs the pass once over all that `main` reaches, and says whether anything changed.
    pub fn run(&self, module: &mut Module) -> bool {
        let mut changed = false;
        match self.scope {
            Scope::Expr(rewrite) => {
                for expr in module.exprs.ids() {
                    changed |= rewrite(module, expr);
                }
            }
            Scope::Function(run) => {
                for function in module.reached_functions() {
                    changed |= run(module, function);
                }
            }
            Scope::Last(run) => changed = run(module),
        }
        changed
    }
}

/// Does what the language requires at every level of optimisation.
pub fn required(module: &mut Module) {
    zero_unwritten::run(module);
    propagate_precise::run(module);
}

/// Runs the passes until none makes progress. [`required`] must have run.
pub fn optimize(module: &mut Module) {
    let is_trigger = |expr: &Expr| swizzles::is_trigger(expr.kind) || fold_constants::is_trigger(expr.kind);
    let mut start = 0;
    while let Some(expr) = module.exprs.find_from(start, is_trigger) {
        if swizzles::is_trigger(module.exprs[expr].kind) {
            swizzles::rewrite(module, expr);
        } else {
            fold_constants::rewrite(module, expr);
        }
        start = expr.index() + 1;
    }
    let mut triggered = [false; PASSES.len()];
    let is_plain = |kind| matches!(kind, StmtKind::Expr(_) | StmtKind::Declare(..));
    for (_, stmt) in module.stmts.iter().filter(|(_, stmt)| !is_plain(stmt.kind)) {
        for (any, this) in triggered.iter_mut().zip(triggers(module, stmt.kind)) {
            *any |= this;
        }
    }
    if triggered.contains(&true) {
        for function in module.reached_functions() {
            optimize_function(module, function, triggered);
        }
    }
    for pass in PASSES.iter().filter(|pass| matches!(pass.scope, Scope::Last(_))) {
        pass.run(module);
    }
}

fn optimize_function(module: &mut Module, function: FunctionId, triggered: [bool; PASSES.len()]) {
    let mut round = |wanted: [bool; PASSES.len()]| {
        let mut changed = false;
        for (pass, is_wanted) in PASSES.iter().zip(wanted) {
            if is_wanted && let Scope::Function(run) = pass.scope {
                changed |= run(module, function);
            }
        }
        changed
    };
    if round(triggered) {
        while round([true; _]) {}
        dead_functions::recount_callees(module, function);
    }
}
