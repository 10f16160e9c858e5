//! `float f(bool c) { if (c) return 1.0; }`

use super::{Finding, Subject};
use crate::{Block, Loop, Module, StmtId, StmtKind, Type};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let module = subject.module;
    let mut findings = Vec::new();
    for (id, function) in module.functions.iter() {
        if function.result != Type::VOID
            && let Some(body) = function.body
            && !body.is_empty()
            && ways_out(module, body).contains(Ways::END)
        {
            let name = module.names.text(module.functions[id].name);
            findings.push(Finding::new(function.span, format!("`{name}` can reach its end without a `return`")));
        }
    }
    findings
}

bitflags::bitflags! {
    /// How control can leave a statement and stay in the function.
    #[derive(Clone, Copy)]
    struct Ways: u8 {
        const END = 1 << 0;
        const BREAK = 1 << 1;
        const CONTINUE = 1 << 2;
    }
}

fn ways_out(module: &Module, block: Block) -> Ways {
    let mut ways = Ways::END;
    for stmt in block.ids() {
        if module.stmts[stmt].kind.is_label() {
            ways |= Ways::END;
        } else if ways.contains(Ways::END) {
            ways = (ways - Ways::END) | ways_out_of_stmt(module, stmt);
        }
    }
    ways
}

fn ways_out_of_stmt(module: &Module, stmt: StmtId) -> Ways {
    match module.stmts[stmt].kind {
        StmtKind::Return(_) | StmtKind::Exit(_) | StmtKind::Demote => Ways::empty(),
        StmtKind::Break => Ways::BREAK,
        StmtKind::Continue => Ways::CONTINUE,
        StmtKind::Block(block) => ways_out(module, block),
        StmtKind::If { .. } => ways_out_of_chain(module, stmt),
        StmtKind::Loop(Loop { condition, body, test_first, .. }) => {
            let inner = ways_out(module, body);
            let is_tested = test_first || inner.intersects(Ways::END | Ways::CONTINUE);
            let can_fail = condition.is_some_and(|it| module.truth(it) != Some(true));
            if inner.contains(Ways::BREAK) || is_tested && can_fail { Ways::END } else { Ways::empty() }
        }
        StmtKind::Switch { body, .. } => {
            let mut ways = ways_out(module, body);
            let has_default = module.stmts[body].iter().any(|it| it.kind == StmtKind::Default);
            if ways.contains(Ways::BREAK) || !has_default {
                ways |= Ways::END;
            }
            ways - Ways::BREAK
        }
        StmtKind::Expr(_) | StmtKind::Declare(..) | StmtKind::Case(_) | StmtKind::Default => Ways::END,
    }
}

fn ways_out_of_chain(module: &Module, mut stmt: StmtId) -> Ways {
    let mut ways = Ways::empty();
    while let StmtKind::If { condition, then, otherwise, .. } = module.stmts[stmt].kind {
        match module.truth(condition) {
            Some(true) => return ways | ways_out(module, then),
            Some(false) => {}
            None => ways |= ways_out(module, then),
        }
        match module.sole_if(otherwise) {
            Some(next) => stmt = next,
            None => return ways | ways_out(module, otherwise),
        }
    }
    ways
}
