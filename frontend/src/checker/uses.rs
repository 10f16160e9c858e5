//! Which variables the expressions so far name. Few shaders ask, so it is worked out when one does.

use hir::{ExprId, ExprKind, VariableId};
use rustc_hash::FxHashSet;

use super::Checker;

#[derive(Default)]
pub(super) struct Uses {
    /// Each variable, and each member that is selected straight from one.
    named: FxHashSet<(VariableId, Option<u32>)>,
    /// How many expressions `named` accounts for.
    searched: usize,
}

impl Checker<'_> {
    /// Whether an expression so far names the variable, or this member of it.
    pub fn has_named(&mut self, variable: VariableId, member: Option<u32>) -> bool {
        let exprs = &self.module.exprs;
        for index in self.uses.searched..exprs.len() {
            let expr = ExprId::from_index(index);
            let (whole, member) = match exprs[expr].kind {
                ExprKind::Member(whole, member) => (whole, Some(member)),
                _ => (expr, None),
            };
            if let ExprKind::Variable(variable) = exprs[whole].kind {
                self.uses.named.insert((variable, member));
            }
        }
        self.uses.searched = exprs.len();
        self.uses.named.contains(&(variable, member))
    }
}
