//! Which variables the expressions so far name. Few shaders ask, so it is worked out when one does.

use hir::{ExprId, ExprKind, VariableId};
use rustc_hash::FxHashSet;

use crate::checker::context::Context;

#[derive(Default)]
pub(crate) struct Uses {
    /// Each variable, and each member that is selected straight from one.
    named: FxHashSet<(VariableId, Option<u32>)>,
    /// How many expressions `named` accounts for.
    searched: usize,
    /// The variables whose names the source has in expressions, kept only for `-Wall`.
    in_source: FxHashSet<VariableId>,
}

impl Uses {
    pub fn note_name(&mut self, variable: VariableId) {
        self.in_source.insert(variable);
    }

    pub fn is_named(&self, variable: VariableId) -> bool {
        self.in_source.contains(&variable)
    }

    /// Whether an expression so far names the variable, or this member of it.
    pub fn has_named(&mut self, cx: &Context, variable: VariableId, member: Option<u32>) -> bool {
        let exprs = &cx.module.exprs;
        for index in self.searched..exprs.len() {
            let expr = ExprId::from_index(index);
            let (whole, member) = match exprs[expr].kind {
                ExprKind::Member(whole, member) => (whole, Some(member)),
                _ => (expr, None),
            };
            if let ExprKind::Variable(variable) = exprs[whole].kind {
                self.named.insert((variable, member));
            }
        }
        self.searched = exprs.len();
        self.named.contains(&(variable, member))
    }
}
