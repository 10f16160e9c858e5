//! `pow(x, 1 / 2)` and `vec2 texel = 1 / textureSize(image, 0);`

use super::{Finding, Subject};
use crate::{Binary, ExprId, ExprKind};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let Subject { module, folded, .. } = *subject;
    let as_written = |expr: ExprId| match folded.binary_search_by_key(&expr.index(), |(it, _)| it.index()) {
        Ok(position) => folded[position].1,
        Err(_) => module.exprs[expr].kind,
    };
    let finding = |(conversion, kind): (ExprId, ExprKind)| {
        let ExprKind::Convert(quotient) = kind else { return None };
        let ExprKind::Binary(Binary::Div, left, right) = as_written(quotient) else { return None };
        let &[dividend] = module.constant(left)? else { return None };
        if !dividend.ty.is_integer() || !module.types.scalar_of(module.exprs[conversion].ty)?.is_float() {
            return None;
        }
        let text = match (dividend.as_i64(), module.constant(right)) {
            (left, Some(&[right])) if left.checked_rem(right.as_i64())? != 0 => {
                let right = right.as_i64();
                format!("{left} / {right} is the integer {} before it becomes a float", left / right)
            }
            (1, None) => "1 divided by a larger integer is 0 before it becomes a float".to_owned(),
            _ => return None,
        };
        Some(Finding::new(module.exprs[quotient].span, text).help("make an operand a float to keep the fraction"))
    };
    subject.operations().filter_map(finding).collect()
}
