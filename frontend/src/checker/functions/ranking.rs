//! Choosing among overloads that need conversions (GLSL 4.60 §6.1).

use hir::{Direction, ScalarType, Type};
use smallvec::SmallVec;

use crate::checker::context::Context;
use crate::checker::types::conversions;
use crate::tables::extensions::Extension;
use crate::tables::features::Feature;

pub(crate) type Signature = SmallVec<[(Type, Direction); 8]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoOverload {
    NoMatch,
    /// Two that match equally well.
    Ambiguous(usize, usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Advantage {
    None,
    /// A conversion to `float`, over one to `double`.
    Slight,
    /// An exact match over a promotion, or either over any other conversion.
    Clear,
}

/// The candidate that is at least as good as every other in each argument, and better in one.
pub(crate) fn best_overload(cx: &Context, candidates: &[Signature], arguments: &[Type]) -> Result<usize, NoOverload> {
    let viable: SmallVec<[usize; 16]> =
        (0..candidates.len()).filter(|&index| is_viable(cx, &candidates[index], arguments)).collect();
    let advantage = |this: usize, other: usize| {
        let parameters = candidates[this].iter().zip(&candidates[other]);
        let each = arguments.iter().zip(parameters).map(|(&argument, (&a, &b))| advantage_of(cx, argument, a, b));
        each.max().unwrap_or(Advantage::None)
    };
    // With the explicit types a promotion outranks every conversion, so `float` over `double` only breaks ties.
    let beats = |this, other| match advantage(other, this) {
        Advantage::None => advantage(this, other) > Advantage::None,
        Advantage::Slight => conversions_are_explicit(cx) && advantage(this, other) == Advantage::Clear,
        Advantage::Clear => false,
    };
    let best = viable.iter().copied().reduce(|best, next| if beats(next, best) { next } else { best });
    let best = best.ok_or(NoOverload::NoMatch)?;
    let is_exact = candidates[best].iter().map(|parameter| &parameter.0).eq(arguments);
    let ranked = cx.allows(Feature::RankedOverloads) || conversions_are_explicit(cx);
    match viable.iter().find(|&&other| other != best && !(ranked && beats(best, other))) {
        Some(&rival) if !is_exact => Err(NoOverload::Ambiguous(best, rival)),
        _ => Ok(best),
    }
}

fn conversions_are_explicit(cx: &Context) -> bool {
    cx.allows(Feature::ExplicitTypes)
}

fn is_viable(cx: &Context, signature: &Signature, arguments: &[Type]) -> bool {
    signature.len() == arguments.len()
        && signature.iter().zip(arguments).all(|(&(parameter, direction), &argument)| {
            (direction == Direction::Out || conversions::converts(cx, argument, parameter))
                && (direction == Direction::In || conversions::converts(cx, parameter, argument))
        })
}

/// How much better `argument` suits one parameter than another.
fn advantage_of(cx: &Context, argument: Type, this: (Type, Direction), other: (Type, Direction)) -> Advantage {
    use ScalarType::*;
    let clear_if = |is_better| if is_better { Advantage::Clear } else { Advantage::None };
    if this.0 == other.0 || argument == other.0 || argument == this.0 {
        return clear_if(this.0 != other.0 && argument == this.0);
    }
    let conversion = |(parameter, direction): (Type, Direction)| {
        let (from, to) = if direction == Direction::Out { (parameter, argument) } else { (argument, parameter) };
        cx.module.types.scalar_of(from).zip(cx.module.types.scalar_of(to))
    };
    let Some((this, other)) = conversion(this).zip(conversion(other)) else { return Advantage::None };
    let promotes = |(from, to): (ScalarType, ScalarType)| match to {
        F64 => from == F32 || from.is_float() && conversions_are_explicit(cx),
        I32 => from.is_integer() && from.bits() < 32 && conversions_are_explicit(cx),
        _ => false,
    };
    let changes_kind =
        |(from, to): (ScalarType, ScalarType)| (to.is_float(), to.is_signed()) != (from.is_float(), from.is_signed());
    // GL_NV_gpu_shader5 prefers the nearest type of the same kind.
    if cx.extensions.contains(Extension::NV_gpu_shader5) && !(changes_kind(this) && changes_kind(other)) {
        return clear_if((changes_kind(this), this.1.bits()) < (changes_kind(other), other.1.bits()));
    }
    match (this.1, other.1) {
        _ if promotes(this) != promotes(other) => clear_if(promotes(this)),
        (F32, F64) => Advantage::Slight,
        _ => Advantage::None,
    }
}
