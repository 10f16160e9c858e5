//! Composes swizzles, and drops those that change nothing.
//!
//! `v.zyx.xz` becomes `v.zx`, and `color.rgba` becomes `color`.

use crate::{ExprId, ExprKind, Module};

#[inline]
pub fn is_trigger(expr: ExprKind) -> bool {
    matches!(expr, ExprKind::Swizzle(..))
}

pub fn rewrite(module: &mut Module, id: ExprId) -> bool {
    let exprs = &mut module.exprs;
    let written @ ExprKind::Swizzle(mut base, mut swizzle) = exprs[id].kind else { return false };
    if let ExprKind::Swizzle(inner_base, inner) = exprs[base].kind {
        (base, swizzle) = (inner_base, inner.then(swizzle));
        exprs[id].kind = ExprKind::Swizzle(base, swizzle);
    }
    if exprs[base].ty == exprs[id].ty && (0..).zip(swizzle.lanes()).all(|(position, &lane)| lane == position) {
        exprs[id] = exprs[base];
    }
    exprs[id].kind != written
}
