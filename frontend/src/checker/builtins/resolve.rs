//! Finds the overload that a call means.
//!
//! One argument tells what a row's `T` is, so an exact match costs one look at each row. Only a call that needs
//! conversions has its candidates listed, for the ranking that the shader's own functions get.

use hir::{Family, Generic, Intrinsic, Numeric, Type};
use smallvec::{SmallVec, smallvec};

use super::image_signature::texel_type;
use super::patterns::Overload;
use super::{image_signature, patterns};
use crate::builtins::functions::Function;
use crate::builtins::functions::row::{Domain, Mode, Parameter, Row, Shapes};
use crate::checker::context::Context;
use crate::checker::functions::ranking;
use crate::checker::functions::ranking::NoOverload;
use crate::checker::types::conversions;
use crate::tables::features::Feature;

/// Whether an overload that the shader may use takes these arguments.
pub(crate) fn matches_builtin(cx: &mut Context, function: Function, arguments: &[Type], exactly: bool) -> bool {
    let usable = |cx: &Context, row: &'static Row| cx.is_available(&row.availability);
    exact_overload(cx, function, arguments, usable).is_some()
        || !exactly && !matches!(converting_overload(cx, function, arguments, usable), Err(NoOverload::NoMatch))
}

pub(crate) fn exact_overload(
    cx: &mut Context,
    function: Function,
    arguments: &[Type],
    consider: impl Fn(&Context, &'static Row) -> bool,
) -> Option<Overload> {
    let mut found = None;
    find_exact_overload(cx, function, arguments, consider, &mut found);
    found
}

/// Builds the overload where the caller wants it, as moving it would cost more than finding it.
#[inline]
pub(crate) fn find_exact_overload(
    cx: &mut Context,
    function: Function,
    arguments: &[Type],
    consider: impl Fn(&Context, &'static Row) -> bool,
    found: &mut Option<Overload>,
) {
    for row in function.rows().filter(|row| row.takes_about(arguments.len())) {
        let Some(generic) = generic_given(cx, row, arguments).filter(|&it| has_overload_for(cx, row, it)) else {
            continue;
        };
        let overload = found.insert(Overload::new(row, generic));
        if add_parameters(cx, overload, arguments).is_some()
            && overload.parameters.iter().zip(arguments).all(|(parameter, &ty)| parameter.0 == ty)
            && consider(cx, row)
        {
            return;
        }
    }
    *found = None;
}

pub(crate) fn converting_overload(
    cx: &mut Context,
    function: Function,
    arguments: &[Type],
    consider: impl Fn(&Context, &'static Row) -> bool,
) -> Result<Overload, NoOverload> {
    let mut candidates: SmallVec<[Overload; 4]> = SmallVec::new();
    for row in function.rows().filter(|row| row.takes_about(arguments.len())) {
        let Some(given) = generic_given(cx, row, arguments) else { continue };
        if !consider(cx, row) {
            continue;
        }
        for generic in conversions_of(cx, row, given) {
            let Some(candidate) = instantiate_row(cx, row, generic, arguments) else { continue };
            let passes = |(&(ty, parameter), &argument): (&(Type, Parameter), &Type)| match parameter.mode {
                mode if mode.contains(Mode::OUT) => conversions::converts(cx, ty, argument),
                mode if mode & (Mode::POINTER | Mode::LITERAL) == Mode::POINTER => ty == argument,
                _ => conversions::converts(cx, argument, ty),
            };
            if candidate.parameters.iter().zip(arguments).all(passes) {
                candidates.push(candidate);
            }
        }
    }
    let best = match candidates.len() {
        1 => 0,
        _ => ranking::best_overload(
            cx,
            &candidates.iter().map(Overload::signature).collect::<SmallVec<[_; 4]>>(),
            arguments,
        )?,
    };
    Ok(candidates.swap_remove(best))
}

/// What `T` is if no argument is converted.
#[inline]
pub(crate) fn generic_given(cx: &Context, row: &Row, arguments: &[Type]) -> Option<Type> {
    match (row.intrinsic, row.key) {
        (Intrinsic::Image(op, _), _) => Some(texel_type(op, cx.as_image(*arguments.first()?)?)),
        (_, Some(key)) => arguments.get(usize::from(key)).copied(),
        (_, None) => Some(Type::FLOAT),
    }
}

/// What else `T` may be.
fn conversions_of(cx: &mut Context, row: &Row, given: Type) -> SmallVec<[Type; 4]> {
    let is_free = row.key.is_some() && !matches!(row.intrinsic, Intrinsic::Image(..));
    if !is_free {
        return smallvec![given];
    }
    let Some(from) = cx.module.types.scalar_of(given) else { return smallvec![given] };
    let mut types = SmallVec::new();
    for to in row.domain.scalars() {
        let is_foreign = to != from && to.is_integer() && to.bits() == 64 && !cx.allows(Feature::Int64);
        if cx.scalar_converts(from, to) && !is_foreign {
            types.push(cx.module.types.with_scalar(given, to));
        }
    }
    types
}

#[inline]
pub(crate) fn is_in_domain(cx: &Context, ty: Type, domain: Domain) -> bool {
    let (scalar, shape) = match (ty.numeric(), cx.module.types.as_generic(ty)) {
        (Some(Numeric { scalar, columns: 1, rows }), _) => (scalar, Shapes::from_bits_retain(1 << (rows - 1))),
        (Some(Numeric { scalar, columns, rows }), _) => {
            (scalar, if columns == rows { Shapes::SQUARE } else { Shapes::OBLONG })
        }
        (_, Some(&Generic { family: Family::LongVector, scalar: Some(scalar), .. })) => (scalar, Shapes::LONG),
        (_, Some(&Generic { family: Family::CooperativeVector, scalar: Some(scalar), .. })) => {
            (scalar, Shapes::COOPERATIVE)
        }
        _ => return false,
    };
    domain.has(scalar) && domain.shapes.contains(shape)
}

/// The oldest versions have `abs`, `min` and the like only for floats.
#[inline]
fn lacks_integer_overload(cx: &Context, row: &Row, generic: Type) -> bool {
    !cx.allows(Feature::Integers)
        && matches!(row.intrinsic, Intrinsic::Glsl(_))
        && cx.module.types.scalar_of(generic).is_some_and(|it| it.is_integer())
}

#[inline]
fn has_overload_for(cx: &Context, row: &Row, generic: Type) -> bool {
    is_in_domain(cx, generic, row.domain) && !lacks_integer_overload(cx, row, generic)
}

/// The row's overload for one `T`, if it has one that takes as many arguments, and arguments of these kinds.
#[inline]
pub(crate) fn instantiate_row(
    cx: &mut Context,
    row: &'static Row,
    generic: Type,
    arguments: &[Type],
) -> Option<Overload> {
    let mut overload = has_overload_for(cx, row, generic).then(|| Overload::new(row, generic))?;
    add_parameters(cx, &mut overload, arguments).map(|()| overload)
}

#[inline(always)]
fn add_parameters(cx: &mut Context, overload: &mut Overload, arguments: &[Type]) -> Option<()> {
    let mut listed = overload.row.parameters();
    if let Intrinsic::Image(..) = overload.row.intrinsic {
        image_signature::add_image_parameters(cx, overload, arguments)?;
        listed = &listed[1..];
    }
    for (position, &argument) in arguments.iter().skip(overload.parameters.len()).enumerate() {
        let parameter = *listed.get(position).or(listed.last())?;
        let ty = patterns::pattern_type(cx, parameter.pattern, overload.generic, argument, arguments)?;
        overload.parameters.push((ty, parameter));
    }
    Some(())
}
