//! Number literals. A `float` literal that is converted to `double` keeps all its digits, as in glslc.

use hir::{ExprFlags, ExprId, Scalar, ScalarType, Span, Unary};

use super::operators;
use crate::checker::context::Context;
use crate::tables::features::Feature;
use crate::token::Token;

/// A literal with a suffix for another width.
pub(crate) fn sized_literal(cx: &mut Context, value: Scalar, span: Span) -> ExprId {
    use ScalarType::*;
    let feature = match value.ty {
        F64 => Feature::DoubleLiteral,
        I64 | U64 => Feature::Int64,
        I16 | U16 => Feature::Int16,
        F16 => Feature::Float16,
        _ => Feature::Core,
    };
    cx.require(feature, "a literal with this suffix", span);
    cx.scalar_constant(value, span)
}

#[inline]
pub(crate) fn float_literal(cx: &mut Context, value: Scalar, span: Span) -> ExprId {
    let literal = cx.scalar_constant(value, span);
    cx.module.exprs[literal].flags = ExprFlags::LITERAL;
    literal
}

pub(crate) fn long_float_literal(cx: &mut Context, single: Scalar, double: Scalar, span: Span) -> ExprId {
    let literal = float_literal(cx, single, span);
    cx.long_literals.insert(literal, double.as_f64());
    literal
}

/// `+x` or `-x`. A literal with a sign is still a literal.
pub(crate) fn signed(cx: &mut Context, operator: Option<Unary>, token: Token, operand: ExprId) -> ExprId {
    let signed = operators::unary(cx, operator, token, operand);
    if cx.module.exprs[operand].flags.contains(ExprFlags::LITERAL) {
        cx.module.exprs[signed].flags |= ExprFlags::LITERAL;
        if let Some(magnitude) = cx.long_literals.magnitude(operand) {
            cx.long_literals.insert(signed, magnitude);
        }
    }
    signed
}
