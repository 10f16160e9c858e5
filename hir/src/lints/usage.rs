//! Which variables the code that `main` reaches names, and which it writes.

use rustc_hash::FxHashSet;

use super::root_variable;
use crate::{ExprId, ExprKind, Flow, Module, VariableId, Visitor};

#[derive(Default)]
pub(super) struct Usage {
    pub named: FxHashSet<VariableId>,
    pub written: FxHashSet<VariableId>,
    /// Each member that is selected, straight from a variable or an element of one, on the way to a write.
    pub written_members: FxHashSet<(VariableId, u32)>,
}

impl Usage {
    pub fn of(module: &Module) -> Usage {
        let mut search = Search { module, usage: Usage::default() };
        for function in module.reached_functions() {
            search.walk_function(function);
        }
        search.usage
    }
}

struct Search<'a> {
    module: &'a Module,
    usage: Usage,
}

impl Visitor for Search<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        let module = self.module;
        if let ExprKind::Variable(variable) = module.exprs[expr].kind {
            self.usage.named.insert(variable);
        }
        for place in module.written_places(expr) {
            let Some(variable) = root_variable(module, place) else { continue };
            self.usage.written.insert(variable);
            let path = std::iter::successors(Some(place), |&part| module.operand(part, 0));
            let members = path.filter_map(|part| match module.exprs[part].kind {
                ExprKind::Member(_, member) => Some((variable, member)),
                _ => None,
            });
            self.usage.written_members.extend(members.last());
        }
        Flow::Continue
    }
}
