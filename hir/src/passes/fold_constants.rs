//! Folds the operations that one constant operand decides, and then those whose operands have all become constant.
//!
//! `DEBUG && check()` becomes `false`, `true ? a : b` becomes `a`, and `!(false && x)` becomes `true`. The checker has
//! already folded every constant expression.

use crate::{Binary, ExprFlags, ExprId, ExprKind, Module};

pub fn run(module: &mut Module) -> bool {
    let (mut changed, mut has_new_constants) = (false, false);
    for id in module.exprs.ids() {
        if let Some(result) = deciding_operand(module, module.exprs[id].kind) {
            module.exprs[id] = module.exprs[result];
            has_new_constants |= module.constant(id).is_some();
            changed = true;
        } else if has_new_constants && module.exprs[id].ty == crate::Type::BOOL {
            module.fold(id);
        }
    }
    changed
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
