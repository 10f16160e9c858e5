//! The rules about the call graph.

use hir::FunctionId;

use crate::checker::context::Context;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Open,
    Done,
}

/// Reports recursion, and functions that `main` reaches and that have no body.
pub(crate) fn check_call_graph(cx: &mut Context, main: FunctionId) {
    let mut visits = vec![Visit::NotYet; cx.module.functions.len()];
    visit_callees(cx, main, &mut visits);
    for (id, function) in cx.module.functions.iter() {
        if visits[id.index()] == Visit::Done && function.body.is_none() && function.instruction.is_none() {
            let text = format!("the function `{}` is called but never defined", cx.module.names.text(function.name));
            cx.diagnostics.push(Diagnostic::link_error(text).primary(function.span, "declared here"));
        }
    }
    for function in cx.module.functions.ids() {
        visit_callees(cx, function, &mut visits);
    }
}

/// For a shader whose functions may be defined in another.
pub(crate) fn check_for_recursion(cx: &mut Context) {
    let mut visits = vec![Visit::NotYet; cx.module.functions.len()];
    for function in cx.module.functions.ids() {
        visit_callees(cx, function, &mut visits);
    }
}

/// A depth-first search that reports recursion.
fn visit_callees(cx: &mut Context, root: FunctionId, visits: &mut [Visit]) {
    let mut stack = smallvec::SmallVec::<[(FunctionId, usize); 16]>::new();
    if visits[root.index()] == Visit::NotYet {
        stack.push((root, 0));
    }
    while let Some((caller, next)) = stack.pop() {
        let Some(&callee) = cx.module.functions[caller].callees.get(next) else {
            visits[caller.index()] = Visit::Done;
            continue;
        };
        visits[caller.index()] = Visit::Open;
        stack.push((caller, next + 1));
        match visits[callee.index()] {
            Visit::NotYet => stack.push((callee, 0)),
            Visit::Open => recursion(cx, caller, callee),
            Visit::Done => {}
        }
    }
}

#[cold]
fn recursion(cx: &mut Context, caller: FunctionId, callee: FunctionId) {
    let [caller, callee] = [caller, callee].map(|id| &cx.module.functions[id]);
    let diagnostic =
        Diagnostic::link_error(format!("`{}` is recursive, which GLSL does not allow", cx.name(callee.name)))
            .primary(callee.span, "")
            .secondary(caller.span, "this function calls it again");
    cx.report(diagnostic);
}
