//! Constructors (GLSL 4.60 §5.4).

use hir::{ExprId, ExprKind, Extent, Family, Generic, Image, ImageClass, Opaque, ScalarType, Span, Type, TypeKind};
use smallvec::SmallVec;

use super::{places, references};
use crate::advice;
use crate::checker::context::traits::Traits;
use crate::checker::context::{Context, traits};
use crate::checker::types::{arrays, conversions, generics};
use crate::diagnostic::Diagnostic;
use crate::tables::features::Feature;

/// A cooperative matrix's first parameters are its scope, rows and columns.
const SCOPE_AND_SIZE: usize = 3;

/// How many scalars all of a shader's constants may have. Constants built from constants can double at each step.
const MAX_CONSTANT_SCALARS: u64 = 1 << 23;

type Operands = SmallVec<[ExprId; 16]>;

fn has_matrices(scalar: ScalarType) -> bool {
    matches!(scalar, ScalarType::F16 | ScalarType::F32 | ScalarType::F64)
}

pub(crate) fn construct(cx: &mut Context, ty: Type, arguments: &[ExprId], span: Span) -> ExprId {
    if ty == Type::ERROR || arguments.iter().any(|&argument| cx.ty(argument) == Type::ERROR) {
        return cx.invalid(span);
    }
    for &argument in arguments {
        places::check_readable(cx, argument);
    }
    let built = match (cx.module.types.kind(ty), arguments) {
        (_, []) => Err("it needs arguments"),
        (TypeKind::Array(..) | TypeKind::Struct(_), _) => return construct_aggregate(cx, ty, arguments, span),
        (kind, &[value]) if matches!(kind, TypeKind::Reference(_)) || cx.referent(cx.ty(value)).is_some() => {
            references::convert_reference(cx, value, ty, span)
                .ok_or("a reference converts to and from a reference, `uint64_t` or `uvec2`")
        }
        (TypeKind::Scalar(scalar) | TypeKind::Vector(scalar, _) | TypeKind::Matrix { scalar, .. }, _) => {
            construct_numeric(cx, ty, scalar, arguments, span)
        }
        (TypeKind::Image(image), _) => combine_sampler(cx, ty, image, arguments, span),
        (TypeKind::Opaque(Opaque::AccelerationStructure), &[address])
            if [Type::scalar(ScalarType::U64), Type::vector(ScalarType::U32, 2)].contains(&cx.ty(address)) =>
        {
            Ok(cx.push_operation(ExprKind::Convert(address), ty, span, arguments))
        }
        (TypeKind::Generic(id), _) => match cx.module.types.generics[id] {
            Generic { family: Family::LongVector | Family::CooperativeVector, scalar: Some(scalar), .. } => {
                construct_numeric(cx, ty, scalar, arguments, span)
            }
            Generic {
                family: Family::CooperativeMatrix | Family::CooperativeMatrixNv, scalar: Some(scalar), ..
            } => construct_cooperative_matrix(cx, ty, scalar, arguments, span),
            _ => Err("the type has no constructor"),
        },
        _ => Err("the type has no such constructor"),
    };
    built.unwrap_or_else(|reason| cannot_construct(cx, ty, reason, span))
}

#[cold]
fn cannot_construct(cx: &mut Context, ty: Type, reason: &str, span: Span) -> ExprId {
    let error = Diagnostic::error(format!("cannot construct `{}`: {reason}", cx.module.type_name(ty)));
    cx.report(advice::for_constructor(cx, error.primary(span, ""), ty, span));
    cx.invalid(span)
}

fn push_construct(cx: &mut Context, ty: Type, operands: &[ExprId], span: Span) -> ExprId {
    if ty.numeric().is_none()
        && cx.module.types.scalar_count(ty).saturating_add(cx.module.scalars.len() as u64) > MAX_CONSTANT_SCALARS
        && operands.iter().all(|&operand| cx.is_constant(operand))
    {
        return cx
            .reject(span, format_args!("the shader's constants exceed the limit of {MAX_CONSTANT_SCALARS} scalars"));
    }
    let list = cx.module.operands.extend(operands.iter().copied());
    cx.push_foldable(ExprKind::Construct(list), ty, span, operands)
}

/// The components in a scalar, vector or matrix.
fn component_count(cx: &Context, ty: Type) -> Option<u64> {
    let is_vector = |generic: &Generic| matches!(generic.family, Family::LongVector | Family::CooperativeVector);
    (ty.numeric().is_some() || cx.module.types.as_generic(ty).is_some_and(is_vector))
        .then(|| cx.module.types.scalar_count(ty))
}

fn construct_numeric(
    cx: &mut Context,
    ty: Type,
    scalar: ScalarType,
    arguments: &[ExprId],
    span: Span,
) -> Result<ExprId, &'static str> {
    let is_matrix = |ty: Type| ty.numeric().is_some_and(|shape| shape.is_matrix());
    let (wanted, first) = (cx.module.types.scalar_count(ty), cx.ty(arguments[0]));
    let mut given = 0;
    for &argument in arguments {
        let count = component_count(cx, cx.ty(argument)).ok_or("its arguments must be scalars, vectors or matrices")?;
        if is_matrix(ty) && is_matrix(cx.ty(argument)) && arguments.len() > 1 {
            return Err("a matrix made from a matrix takes no other argument");
        }
        if is_matrix(ty) && is_matrix(cx.ty(argument)) {
            cx.require(Feature::MatrixFromMatrix, "making a matrix from a matrix", span);
        }
        if given >= wanted.max(1) {
            return Err("too many arguments");
        }
        given += count;
    }
    if given < wanted && !(arguments.len() == 1 && (first.is_scalar() || is_matrix(ty) && is_matrix(first))) {
        return Err("too few components");
    }
    if arguments.len() == 1
        && let Some(wide) = traits::computed_as(cx, scalar)
        && first != ty
        && ty.numeric().is_some()
    {
        let wide_type = cx.module.types.with_scalar(ty, wide);
        let value = construct_numeric(cx, wide_type, wide, arguments, span)?;
        return Ok(conversions::convert(cx, value, ty));
    }

    if let &[only] = arguments
        && (cx.module.types.with_scalar(first, scalar) == ty
            || ty.numeric().is_none() && given == wanted && !first.is_scalar() && !is_matrix(first))
    {
        let value = if first == ty { only } else { widened(cx, only) };
        return Ok(conversions::push_conversion(cx, value, ty, span));
    }

    if arguments.len() > 1 {
        cx.require_arithmetic(cx.traits(ty), "building a vector of", span);
    }
    let mut operands = Operands::new();
    for &argument in arguments {
        let mut value = widened(cx, argument);
        if !has_matrices(scalar) && is_matrix(cx.ty(value)) {
            value = flattened(cx, value, wanted as u32);
        }
        operands.push(conversions::convert_components(cx, value, scalar));
    }
    Ok(push_construct(cx, ty, &operands, span))
}

/// A vector of at most `most` of a matrix's first components.
fn flattened(cx: &mut Context, matrix: ExprId, most: u32) -> ExprId {
    let Some(shape) = cx.ty(matrix).numeric() else { return matrix };
    let ty = match shape.components().min(most) {
        length @ ..=4 => Type::vector(shape.scalar, length),
        length => generics::long_vector(cx, shape.scalar, length),
    };
    push_construct(cx, ty, &[matrix], cx.span(matrix))
}

/// A value that the shader may only store is widened before anything else is done with it.
fn widened(cx: &mut Context, value: ExprId) -> ExprId {
    match cx.ty(value).numeric().and_then(|shape| traits::computed_as(cx, shape.scalar)) {
        Some(wide) => conversions::convert_components(cx, value, wide),
        None => value,
    }
}

fn construct_cooperative_matrix(
    cx: &mut Context,
    ty: Type,
    scalar: ScalarType,
    arguments: &[ExprId],
    span: Span,
) -> Result<ExprId, &'static str> {
    let &[value] = arguments else { return Err("it takes one argument") };
    if cx.ty(value).is_scalar() {
        let component = conversions::convert_components(cx, value, scalar);
        return Ok(push_construct(cx, ty, &[component], span));
    }
    let types = &cx.module.types;
    let pair = types.as_generic(cx.ty(value)).zip(types.as_generic(ty));
    let (from, to) = pair
        .filter(|(from, to)| {
            from.family == to.family && from.parameters[..SCOPE_AND_SIZE] == to.parameters[..SCOPE_AND_SIZE]
        })
        .ok_or("it takes a scalar, or a cooperative matrix of the same scope and size")?;
    if from.parameters != to.parameters {
        cx.require(Feature::CooperativeMatrixUseConversions, "changing a cooperative matrix's use", span);
    }
    Ok(cx.push_operation(ExprKind::Convert(value), ty, span, arguments))
}

fn combine_sampler(
    cx: &mut Context,
    ty: Type,
    image: Image,
    arguments: &[ExprId],
    span: Span,
) -> Result<ExprId, &'static str> {
    let kinds: SmallVec<[TypeKind; 2]> = arguments.iter().map(|&it| cx.module.types.kind(cx.ty(it))).collect();
    let texture = Image { class: ImageClass::Texture, shadow: false, ..image };
    if image.class != ImageClass::Combined
        || !matches!(kinds[..], [TypeKind::Image(given), TypeKind::Sampler { .. }] if given == texture)
    {
        return Err("a combined sampler is made from a texture of the same kind and a sampler");
    }
    let combined = push_construct(cx, ty, arguments, span);
    cx.module.exprs[combined].precision = cx.module.exprs[arguments[0]].precision;
    Ok(combined)
}

/// An array or struct, from a constructor's arguments or an initializer list's entries.
pub(crate) fn construct_aggregate(cx: &mut Context, mut ty: Type, parts: &[ExprId], span: Span) -> ExprId {
    let expected = match cx.module.types.kind(ty) {
        TypeKind::Array(element, length) => {
            let element = arrays::with_sizes_of(cx, element, cx.ty(parts[0]));
            let length = if length == Extent::Unsized { Extent::Literal(parts.len() as u32) } else { length };
            ty = cx.module.types.array(element, length);
            length.default_value().unwrap_or_default() as usize
        }
        _ => cx.module.types.members(ty).len(),
    };
    if parts.len() != expected {
        return cannot_construct(cx, ty, &format!("it has {expected} parts, but {} are given", parts.len()), span);
    }
    let traits = cx.traits(ty);
    if traits.intersects(Traits::OPAQUE | Traits::NO_VALUE | Traits::UNSIZED | Traits::SPECIALIZED_SIZE) {
        return cannot_construct(cx, ty, "it holds something opaque, void, or of a size that is not fixed", span);
    }
    cx.require_arithmetic(traits, "building an aggregate of", span);
    let element = cx.module.types.element(ty);
    let mut operands = Operands::from_slice(parts);
    for (index, part) in operands.iter_mut().enumerate() {
        let part_type = element.unwrap_or_else(|| cx.module.types.members(ty)[index].ty);
        *part = conversions::coerce(cx, *part, part_type, cx.span(*part));
    }
    if operands.iter().any(|&operand| cx.ty(operand) == Type::ERROR) {
        return cx.invalid(span);
    }
    push_construct(cx, ty, &operands, span)
}

/// `(type) value`
pub(crate) fn typecast(cx: &mut Context, ty: Type, value: ExprId, span: Span) -> ExprId {
    if ty.numeric().is_none() && cx.referent(ty).is_none() {
        return cannot_construct(cx, ty, "a cast is to a scalar, vector, matrix or reference", span);
    }
    construct(cx, ty, &[value], span)
}
