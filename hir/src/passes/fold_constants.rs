//! Folds the operations that one constant operand decides, and the negations of what becomes constant that way.
//!
//! `DEBUG && check()` becomes `false`, `true ? a : b` becomes `a`, and `!(false && x)` becomes `true`. The checker has
//! already folded every constant expression.

use crate::{Binary, ExprFlags, ExprId, ExprKind, Module, Unary};

#[inline]
pub fn is_trigger(expr: ExprKind) -> bool {
    matches!(
        expr,
        ExprKind::Conditional(..) | ExprKind::Binary(Binary::And | Binary::Or, ..) | ExprKind::Unary(Unary::Not, _)
    )
}

pub fn rewrite(module: &mut Module, id: ExprId) -> bool {
    match module.exprs[id].kind {
        ExprKind::Unary(Unary::Not, _) => module.fold(id),
        kind => {
            let Some(result) = deciding_operand(module, kind) else { return false };
            module.exprs[id] = module.exprs[result];
            true
        }
    }
}

/// The operand that the whole expression can be replaced by.
#[inline]
fn deciding_operand(module: &Module, kind: ExprKind) -> Option<ExprId> {
    match kind {
        ExprKind::Conditional(condition, then, otherwise) => {
            Some(if module.truth(condition)? { then } else { otherwise })
        }
        ExprKind::Binary(operator @ (Binary::And | Binary::Or), left, right) => {
            let decisive = operator == Binary::Or;
            match (module.truth(left), module.truth(right)) {
                (Some(first), _) => Some(if first == decisive { left } else { right }),
                (_, Some(second)) if second != decisive => Some(left),
                (_, Some(_)) if !module.exprs[left].flags.contains(ExprFlags::SIDE_EFFECTS) => Some(right),
                _ => None,
            }
        }
        _ => None,
    }
}
