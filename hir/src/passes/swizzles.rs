//! Composes swizzles, and drops those that change nothing.
//!
//! `v.zyx.xz` becomes `v.zx`, and `color.rgba` becomes `color`.

use crate::{ExprKind, Module};

pub fn run(module: &mut Module) -> bool {
    let (exprs, mut changed) = (&mut module.exprs, false);
    for id in exprs.ids() {
        let ExprKind::Swizzle(mut base, mut swizzle) = exprs[id].kind else { continue };
        if let ExprKind::Swizzle(inner_base, inner) = exprs[base].kind {
            (base, swizzle) = (inner_base, inner.then(swizzle));
            exprs[id].kind = ExprKind::Swizzle(base, swizzle);
            changed = true;
        }
        if exprs[base].ty == exprs[id].ty && (0..).zip(swizzle.lanes()).all(|(position, &lane)| lane == position) {
            exprs[id] = exprs[base];
            changed = true;
        }
    }
    changed
}
