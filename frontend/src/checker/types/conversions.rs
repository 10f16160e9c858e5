//! Converts values between types.

use hir::{ExprFlags, ExprId, ExprKind, Family, Scalar, ScalarType, Span, Type};

use crate::checker::context::Context;
use crate::diagnostic::Diagnostic;

/// Whether a value of one type may stand where the other is wanted.
#[inline]
pub(crate) fn converts(cx: &Context, from: Type, to: Type) -> bool {
    from == to || converts_another(cx, from, to)
}

fn converts_another(cx: &Context, from: Type, to: Type) -> bool {
    if let (Some(from), Some(to)) = (from.numeric(), to.numeric()) {
        return (from.columns, from.rows) == (to.columns, to.rows) && cx.scalar_converts(from.scalar, to.scalar);
    }
    match (cx.module.types.as_generic(from), cx.module.types.as_generic(to)) {
        (Some(from), Some(to)) if from.family == Family::LongVector && to.family == Family::LongVector => {
            from.parameters == to.parameters
                && from.scalar.zip(to.scalar).is_some_and(|(a, b)| cx.scalar_converts(a, b))
        }
        _ => from == Type::ERROR || to == Type::ERROR,
    }
}

/// Converts between two types of one shape.
#[inline]
pub(crate) fn convert(cx: &mut Context, value: ExprId, to: Type) -> ExprId {
    let from = cx.ty(value);
    if from == to || from == Type::ERROR {
        return value;
    }
    push_conversion(cx, value, to, cx.span(value))
}

#[inline]
pub(crate) fn push_conversion(cx: &mut Context, value: ExprId, to: Type, span: Span) -> ExprId {
    if to == Type::scalar(ScalarType::F64)
        && let Some(double) = literal_as_double(cx, value, span)
    {
        return double;
    }
    let converted = cx.push_foldable(ExprKind::Convert(value), to, span, &[value]);
    cx.note_folded(converted, ExprKind::Convert(value));
    converted
}

#[inline]
pub(crate) fn convert_components(cx: &mut Context, value: ExprId, scalar: ScalarType) -> ExprId {
    let ty = cx.module.types.with_scalar(cx.ty(value), scalar);
    convert(cx, value, ty)
}

/// Converts a value implicitly for a place of the given type. A mismatch is reported at `at`.
#[inline]
pub(crate) fn coerce(cx: &mut Context, value: ExprId, to: Type, at: Span) -> ExprId {
    if converts(cx, cx.ty(value), to) { convert(cx, value, to) } else { cannot_convert(cx, value, to, at) }
}

#[cold]
fn cannot_convert(cx: &mut Context, value: ExprId, to: Type, at: Span) -> ExprId {
    let from = cx.ty(value);
    let (found, expected) = (cx.module.type_name(from), cx.module.type_name(to));
    let text = format!("cannot convert `{found}` to `{expected}`");
    let mut diagnostic = Diagnostic::error(text).primary(at, format!("expected `{expected}`"));
    if at != cx.span(value) {
        diagnostic = diagnostic.secondary(cx.span(value), format!("this is `{found}`"));
    }
    if from.numeric().zip(to.numeric()).is_some_and(|(from, to)| from.components() >= to.components() || from.rows == 1)
    {
        diagnostic = diagnostic.help(format!("convert it explicitly: `{expected}(…)`"));
    }
    cx.report(diagnostic);
    cx.invalid(at)
}

/// The `double` with the same digits, if `value` is a `float` literal.
fn literal_as_double(cx: &mut Context, value: ExprId, span: Span) -> Option<ExprId> {
    if !cx.module.exprs[value].flags.contains(ExprFlags::LITERAL) {
        return None;
    }
    let single = cx.module.constant(value)?[0].as_f64() as f32;
    let double = match cx.long_literals.magnitude(value) {
        Some(magnitude) => magnitude.copysign(single.into()),
        // No two short literals round to one float, so the shortest decimal that does is the literal.
        None => single.to_string().parse().ok()?,
    };
    let constant = cx.scalar_constant(Scalar::from_f64(ScalarType::F64, double), span);
    Some(constant)
}
