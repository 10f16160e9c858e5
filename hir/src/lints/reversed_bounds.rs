//! `clamp(x, 1.0, 0.0)`, `smoothstep(1.0, 0.0, x)`

use spv::Glsl;

use super::{Finding, Subject};
use crate::{Binary, ExprId, ExprKind};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let module = subject.module;
    let holds = |comparison, low: ExprId, high: ExprId| {
        let Some((low, high)) = module.constant(low).zip(module.constant(high)) else { return false };
        low.iter().zip(high).any(|(&low, &high)| const_eval::binary(comparison, low, high).as_bool())
    };
    let finding = |(expr, kind): (ExprId, ExprKind)| {
        let ExprKind::Intrinsic(intrinsic, arguments) = kind else { return None };
        let span = module.exprs[expr].span;
        match (intrinsic.as_glsl()?, &module.operands[arguments]) {
            (Glsl::FClamp | Glsl::SClamp | Glsl::UClamp, &[_, low, high]) if holds(Binary::Greater, low, high) => {
                let finding = Finding::new(span, "`clamp` is undefined when its minimum is above its maximum");
                Some(finding.help("the order is `clamp(x, minimum, maximum)`"))
            }
            (Glsl::SmoothStep, &[low, high, _]) if holds(Binary::GreaterEqual, low, high) => {
                let finding = Finding::new(span, "`smoothstep` is undefined unless its first edge is below its second");
                Some(finding.help("a falling step is `1.0 - smoothstep(low, high, x)`"))
            }
            _ => None,
        }
    };
    subject.operations().filter_map(finding).collect()
}
