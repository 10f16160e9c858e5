//! `pow(-1.0, x)`, `normalize(vec3(0))`, `i / 0`
//!
//! `1.0 / 0.0` is left alone, since it is how shaders spell infinity.

use spv::{Glsl, Op};

use super::{Finding, Subject};
use crate::{Binary, ExprId, ExprKind, Intrinsic, Module};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let module = subject.module;
    let finding = |(expr, kind): (ExprId, ExprKind)| {
        let what = match kind {
            ExprKind::Intrinsic(intrinsic, list) => undefined_call(module, intrinsic, &module.operands[list])?,
            ExprKind::Binary(Binary::Div | Binary::Mod | Binary::Rem, _, divisor) => {
                let has_zero = module.constant(divisor)?.iter().any(|it| it.ty.is_integer() && it.bits == 0);
                has_zero.then_some("an integer division by zero")?
            }
            _ => return None,
        };
        Some(Finding::new(module.exprs[expr].span, format!("{what} is undefined")))
    };
    subject.operations().filter_map(finding).collect()
}

/// GLSL 4.60 §8.1 to §8.5.
fn undefined_call(module: &Module, intrinsic: Intrinsic, arguments: &[ExprId]) -> Option<&'static str> {
    let lanes = |position: usize| module.constant(arguments[position]).unwrap_or_default().iter().map(|it| it.as_f64());
    let any = |test: fn(f64) -> bool| lanes(0).any(test);
    let any_pair = |test: fn(f64, f64) -> bool| lanes(0).zip(lanes(1)).any(|(x, y)| test(x, y));
    if intrinsic == Intrinsic::Core(Op::FMod) {
        return lanes(1).any(|y| y == 0.0).then_some("`mod` by zero");
    }
    Some(match intrinsic.as_glsl()? {
        Glsl::Pow if any(|x| x < 0.0) => "`pow` of a negative base",
        Glsl::Pow if any_pair(|x, y| x == 0.0 && y <= 0.0) => "`pow` of zero to a power that is not positive",
        Glsl::Sqrt if any(|x| x < 0.0) => "`sqrt` of a negative number",
        Glsl::InverseSqrt if any(|x| x <= 0.0) => "`inversesqrt` of a number that is not positive",
        Glsl::Log | Glsl::Log2 if any(|x| x <= 0.0) => "the logarithm of a number that is not positive",
        Glsl::Asin | Glsl::Acos if any(|x| x.abs() > 1.0) => "`asin` or `acos` of a number outside -1 to 1",
        Glsl::Acosh if any(|x| x < 1.0) => "`acosh` of a number below 1",
        Glsl::Atanh if any(|x| x.abs() >= 1.0) => "`atanh` of a number that is not between -1 and 1",
        Glsl::Atan2 if any_pair(|y, x| y == 0.0 && x == 0.0) => "`atan` of two zeros",
        Glsl::Normalize if any(|x| x == 0.0) && !any(|x| x != 0.0) => "`normalize` of a zero vector",
        _ => return None,
    })
}
