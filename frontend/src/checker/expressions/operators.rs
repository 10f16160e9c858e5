//! Unary, binary, conditional and assignment operators (GLSL 4.60 §5.8, §5.9).

use hir::{Binary, ExprFlags, ExprId, ExprKind, Family, Scalar, ScalarType, Span, Type, TypeKind, Unary};

use super::{constructors, places, references};
use crate::advice;
use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::interface::settings::Settings;
use crate::checker::types::conversions;
use crate::diagnostic::Diagnostic;
use crate::tables::features::Feature;
use crate::token::Token;

/// What a binary operator makes of its operands' types.
struct Typing {
    /// The component type that both operands are converted to.
    operands: Option<ScalarType>,
    result: Type,
}

/// `+x` has no operator.
pub(crate) fn unary(cx: &mut Context, operator: Option<Unary>, token: Token, operand: ExprId) -> ExprId {
    places::check_readable(cx, operand);
    let (ty, span) = (cx.ty(operand), token.span.to(cx.span(operand)));
    let fits = cx.module.types.scalar_of(ty).is_some_and(|scalar| match operator {
        Some(Unary::Not) => ty == Type::BOOL,
        Some(Unary::BitNot) => scalar.is_integer(),
        Some(Unary::Negate) | None => has_arithmetic(scalar),
    });
    if !fits {
        return cx.reject_value(&format!("apply `{}` to", token.kind.text()), operand, span);
    }
    cx.require_arithmetic(cx.traits(ty), "arithmetic on", span);
    if operator == Some(Unary::BitNot) {
        cx.require(Feature::Integers, "`~`", token.span);
    }
    let kind = operator.map_or(ExprKind::Convert(operand), |operator| ExprKind::Unary(operator, operand));
    cx.push_foldable(kind, ty, span, &[operand])
}

pub(crate) fn binary(cx: &mut Context, operator: Binary, token: Token, left: ExprId, right: ExprId) -> ExprId {
    places::check_readable(cx, left);
    places::check_readable(cx, right);
    let (left_type, right_type) = (cx.ty(left), cx.ty(right));
    let Some(typing) = binary_typing(cx, operator, left_type, right_type) else {
        return references::reference_arithmetic(cx, operator, left, right)
            .unwrap_or_else(|| operand_mismatch(cx, token, left, right));
    };
    cx.require_arithmetic(cx.traits(left_type) | cx.traits(right_type), "arithmetic on", token.span);
    if cx.is_opengl() {
        check_old_operator(cx, operator, token, left_type);
    }
    let span = cx.span(left).to(cx.span(right));
    let (left, right) = match typing.operands {
        Some(scalar) if left_type != right_type => {
            (conversions::convert_components(cx, left, scalar), conversions::convert_components(cx, right, scalar))
        }
        _ => (left, right),
    };
    let result = cx.push_foldable(ExprKind::Binary(operator, left, right), typing.result, span, &[left, right]);
    cx.note_folded(result, ExprKind::Binary(operator, left, right));
    if let Binary::ShiftLeft | Binary::ShiftRight = operator {
        cx.module.exprs[result].precision = cx.module.exprs[left].precision;
    }
    result
}

/// The oldest versions reserve the operators on bits and `%`, and cannot compare arrays.
fn check_old_operator(cx: &mut Context, operator: Binary, token: Token, operand: Type) {
    use Binary::*;
    if matches!(operator, Mod | Rem | BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight) && !cx.allows(Feature::Integers)
    {
        cx.require(Feature::Integers, &format!("`{}`", token.kind.text()), token.span);
    }
    require_array_values(cx, operand, "comparing arrays", token.span);
}

/// In the oldest versions an array is no value, and in ES 100 neither is a struct that holds one.
#[inline]
pub(crate) fn require_array_values(cx: &mut Context, ty: Type, what: &str, span: Span) -> bool {
    if cx.allows(Feature::ArrayValues) {
        return true;
    }
    let is_array = if cx.is_es() { cx.traits(ty).contains(Traits::ARRAY) } else { cx.dimensions(ty) > 0 };
    !is_array || cx.require(Feature::ArrayValues, what, span)
}

fn binary_typing(cx: &mut Context, operator: Binary, left: Type, right: Type) -> Option<Typing> {
    use Binary::*;
    let unconverted_if = |fits: bool, result| fits.then_some(Typing { operands: None, result });
    let types = &cx.module.types;
    let Some((a, b)) = types.scalar_of(left).zip(types.scalar_of(right)) else {
        let unfit = Traits::OPAQUE
            | Traits::BLOCK
            | Traits::UNSIZED
            | Traits::SPECIALIZED_SIZE
            | Traits::NO_VALUE
            | Traits::INCOMPARABLE;
        let is_comparable = left == right && left != Type::ERROR && !cx.traits(left).intersects(unfit);
        return unconverted_if(matches!(operator, Equal | NotEqual) && is_comparable, Type::BOOL);
    };
    match operator {
        And | Or | Xor => return unconverted_if(left == Type::BOOL && right == Type::BOOL, Type::BOOL),
        ShiftLeft | ShiftRight => {
            let shapes_fit = right.is_scalar() || cx.module.types.with_scalar(right, a) == left;
            return unconverted_if(a.is_integer() && b.is_integer() && shapes_fit, left);
        }
        _ => {}
    }
    let scalar = common_scalar(cx, a, b)?;
    let (left, right) = if a == b { (left, right) } else { (retyped(cx, left, scalar)?, retyped(cx, right, scalar)?) };
    let result = match operator {
        Equal | NotEqual => {
            let unfit = Traits::INCOMPARABLE | Traits::NARROW_FLOAT;
            (left == right && !cx.traits(left).intersects(unfit)).then_some(Type::BOOL)
        }
        _ if !has_arithmetic(scalar) => None,
        Less | LessEqual | Greater | GreaterEqual => (left == right && left.is_scalar()).then_some(Type::BOOL),
        Mod | Rem | BitAnd | BitOr | BitXor if !scalar.is_integer() => None,
        _ if left == right && left.is_scalar() => Some(left),
        _ => arithmetic_result(cx, operator, left, right),
    }?;
    Some(Typing { operands: Some(scalar), result })
}

#[inline]
fn common_scalar(cx: &Context, a: ScalarType, b: ScalarType) -> Option<ScalarType> {
    if a == b || cx.scalar_converts(a, b) { Some(b) } else { cx.scalar_converts(b, a).then_some(a) }
}

/// The type after an implicit conversion of its components, which cooperative types do not have.
fn retyped(cx: &mut Context, ty: Type, scalar: ScalarType) -> Option<Type> {
    Some(cx.module.types.with_scalar(ty, scalar)).filter(|&converted| conversions::converts(cx, ty, converted))
}

fn arithmetic_result(cx: &Context, operator: Binary, left: Type, right: Type) -> Option<Type> {
    if let (Some(a), Some(b)) = (left.numeric(), right.numeric())
        && operator == Binary::Mul
        && (a.is_matrix() || b.is_matrix())
        && !(left.is_scalar() || right.is_scalar())
    {
        return if a.is_matrix() {
            (a.columns == b.rows).then(|| Type::matrix(a.scalar, b.columns, a.rows))
        } else {
            (a.rows == b.rows).then(|| Type::vector(a.scalar, b.columns))
        };
    }
    let wider = if left.is_scalar() { right } else { left };
    let mixes_with_scalar = left != right && (left.is_scalar() || right.is_scalar());
    let fits = match cx.module.types.as_generic(wider).map(|generic| generic.family) {
        None | Some(Family::LongVector) => left == right || mixes_with_scalar,
        Some(Family::CooperativeVector) => left == right || mixes_with_scalar && operator == Binary::Mul,
        Some(family) => match operator {
            Binary::Mul => mixes_with_scalar || left == right && family == Family::CooperativeMatrix,
            _ => left == right && matches!(operator, Binary::Add | Binary::Sub | Binary::Div),
        },
    };
    fits.then_some(wider)
}

#[cold]
fn operand_mismatch(cx: &mut Context, token: Token, left: ExprId, right: ExprId) -> ExprId {
    if cx.ty(left) != Type::ERROR && cx.ty(right) != Type::ERROR {
        let [a, b] = [left, right].map(|operand| cx.module.type_name(cx.ty(operand)));
        let diagnostic = Diagnostic::error(format!("cannot apply `{}` to `{a}` and `{b}`", token.kind.text()))
            .primary(token.span, "")
            .secondary(cx.span(left), format!("this is `{a}`"))
            .secondary(cx.span(right), format!("this is `{b}`"));
        cx.report(advice::for_operator(cx, diagnostic, token, left, right));
    }
    cx.invalid(cx.span(left).to(cx.span(right)))
}

/// A value that steers control flow.
pub(crate) fn require_bool(cx: &mut Context, value: ExprId) -> ExprId {
    if cx.ty(value) == Type::BOOL { value } else { cx.mismatch(value, "a `bool` condition", cx.span(value)) }
}

pub(crate) fn conditional(
    cx: &mut Context,
    condition: ExprId,
    colon: Token,
    then: ExprId,
    otherwise: ExprId,
) -> ExprId {
    for operand in [condition, then, otherwise] {
        places::check_readable(cx, operand);
    }
    let condition = require_bool(cx, condition);
    let (a, b) = (cx.ty(then), cx.ty(otherwise));
    let ty = if conversions::converts(cx, a, b) { b } else { a };
    let traits = cx.traits(ty);
    if !conversions::converts(cx, b, ty)
        || a == Type::ERROR
        || b == Type::ERROR
        || ty == Type::STRING
        || !has_value(cx, ty, Traits::OPAQUE)
    {
        return operand_mismatch(cx, colon, then, otherwise);
    }
    cx.require_arithmetic(traits, "selecting between", colon.span);
    require_array_values(cx, ty, "selecting between arrays", colon.span);
    let [then, otherwise] = [then, otherwise].map(|arm| conversions::coerce(cx, arm, ty, colon.span));
    let span = cx.span(condition).to(cx.span(otherwise));
    cx.push_foldable(ExprKind::Conditional(condition, then, otherwise), ty, span, &[condition, then, otherwise])
}

/// Whether `?:` and `,` can take the type. An array of blocks, or one with no size, cannot be loaded.
fn has_value(cx: &Context, ty: Type, also_unfit: Traits) -> bool {
    let traits = cx.traits(ty);
    !traits.intersects(also_unfit | Traits::UNSIZED) && (!traits.contains(Traits::BLOCK) || cx.is_block(ty))
}

pub(crate) fn sequence(cx: &mut Context, first: ExprId, second: ExprId) -> ExprId {
    let (ty, span) = (cx.ty(second), cx.span(first).to(cx.span(second)));
    if !has_value(cx, cx.ty(first), Traits::TRAVERSAL) {
        return cx.reject_value("apply `,` to", first, span);
    }
    if !has_value(cx, ty, Traits::OPAQUE) {
        return cx.reject_value("apply `,` to", second, span);
    }
    // Only the first versions have the comma in constant expressions.
    let is_foldable = cx.module.version.number < 120;
    if is_foldable && cx.is_constant(first) && cx.is_constant(second) {
        return second;
    }
    let sequence = cx.push_operation(ExprKind::Sequence(first, second), ty, span, &[first, second]);
    cx.module.exprs[sequence].precision = cx.module.exprs[second].precision;
    sequence
}

pub(crate) fn assign(cx: &mut Context, settings: &Settings, place: ExprId, token: Token, value: ExprId) -> ExprId {
    let (ty, span) = (cx.ty(place), cx.span(place).to(cx.span(value)));
    if !places::check_writable(cx, settings, place) {
        return cx.invalid(span);
    }
    if ty.numeric().is_none() && !check_copyable(cx, place, token.span) {
        return cx.invalid(span);
    }
    places::check_readable(cx, value);
    let value = conversions::coerce(cx, value, ty, token.span);
    push_store(cx, ExprKind::Assign(place, value), place, value, span)
}

fn check_copyable(cx: &mut Context, place: ExprId, span: Span) -> bool {
    let traits = cx.traits(cx.ty(place));
    cx.ensure(!traits.contains(Traits::UNSIZED), span, format_args!("cannot assign to an array that has no size"))
        && cx.ensure(!traits.contains(Traits::BLOCK), span, format_args!("cannot assign to a whole block"))
        && cx.require_arithmetic(traits, "copying an aggregate of", span)
        && require_array_values(cx, cx.ty(place), "assigning an array", span)
}

pub(crate) fn push_store(cx: &mut Context, kind: ExprKind, place: ExprId, value: ExprId, span: Span) -> ExprId {
    let mut expr = cx.module.exprs[place];
    let flags = ExprFlags::SIDE_EFFECTS | cx.module.exprs[value].flags & ExprFlags::NON_UNIFORM;
    (expr.kind, expr.span, expr.flags) = (kind, span, flags);
    cx.module.exprs.push(expr)
}

/// `place += operand` and its kin.
pub(crate) fn update(
    cx: &mut Context,
    settings: &Settings,
    operator: Binary,
    token: Token,
    place: ExprId,
    operand: ExprId,
    yields_previous: bool,
) -> ExprId {
    let span = cx.span(place).to(cx.span(operand));
    if !places::check_writable(cx, settings, place) {
        return cx.invalid(span);
    }

    let previous = cx.module.exprs.push(hir::Expr {
        kind: ExprKind::Previous,
        flags: ExprFlags::empty(),
        ..cx.module.exprs[place]
    });
    let value = binary(cx, operator, token, previous, operand);
    match cx.ty(value) {
        Type::ERROR => value,
        ty if ty != cx.ty(place) => operand_mismatch(cx, token, place, operand),
        _ => push_store(cx, ExprKind::Update { place, value, yields_previous }, place, value, span),
    }
}

/// `++` and `--`.
pub(crate) fn step(
    cx: &mut Context,
    settings: &Settings,
    operator: Binary,
    token: Token,
    place: ExprId,
    is_postfix: bool,
) -> ExprId {
    let ty = cx.ty(place);
    let scalar = match cx.module.types.kind(ty) {
        TypeKind::Reference(_) if cx.allows(Feature::ReferenceArithmetic) => Some(ScalarType::I32),
        _ => cx.module.types.scalar_of(ty).filter(|&scalar| has_arithmetic(scalar)),
    };
    let Some(scalar) = scalar else {
        return cx.reject_value(&format!("apply `{}` to", token.kind.text()), place, token.span);
    };
    places::check_readable(cx, place);
    let mut one = cx.scalar_constant(Scalar::one(scalar), token.span);
    if cx.traits(ty).contains(Traits::COOPERATIVE) {
        one = constructors::construct(cx, ty, &[one], token.span);
    }
    let stepped = update(cx, settings, operator, token, place, one, is_postfix);
    // Unlike an assignment, it keeps its operand nonuniform (GL_EXT_nonuniform_qualifier).
    let inherited = cx.module.exprs[place].flags & ExprFlags::NON_UNIFORM;
    cx.module.exprs[stepped].flags |= inherited;
    stepped
}

#[inline]
fn has_arithmetic(scalar: ScalarType) -> bool {
    scalar.is_integer() || matches!(scalar, ScalarType::F16 | ScalarType::F32 | ScalarType::F64)
}
