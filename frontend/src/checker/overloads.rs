//! Choosing among overloads that need conversions (GLSL 4.60 §6.1).

use hir::{Direction, ScalarType, Type};
use smallvec::SmallVec;

use super::{Checker, Feature};
use crate::extensions::Extension;

pub(crate) type Signature = SmallVec<[(Type, Direction); 8]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoOverload {
    NoMatch,
    /// Two that match equally well.
    Ambiguous(usize, usize),
}

impl Checker<'_> {
    /// The candidate that is at least as good as every other in each argument, and better in one.
    pub fn best_overload(&self, candidates: &[Signature], arguments: &[Type]) -> Result<usize, NoOverload> {
        let viable: SmallVec<[usize; 16]> =
            (0..candidates.len()).filter(|&index| self.is_viable(&candidates[index], arguments)).collect();
        let has_better_match = |this: usize, other: usize| {
            let parameters = candidates[this].iter().zip(&candidates[other]);
            arguments.iter().zip(parameters).any(|(&argument, (a, b))| self.matches_better(argument, a.0, b.0))
        };
        let beats = |this, other| has_better_match(this, other) && !has_better_match(other, this);
        let best = viable.iter().copied().reduce(|best, next| if beats(next, best) { next } else { best });
        let best = best.ok_or(NoOverload::NoMatch)?;
        let is_exact = candidates[best].iter().map(|parameter| &parameter.0).eq(arguments);
        let ranked = self.allows(Feature::RankedOverloads) || self.conversions_are_explicit();
        match viable.iter().find(|&&other| other != best && !(ranked && beats(best, other))) {
            Some(&rival) if !is_exact => Err(NoOverload::Ambiguous(best, rival)),
            _ => Ok(best),
        }
    }

    fn conversions_are_explicit(&self) -> bool {
        self.allows(Feature::ExplicitTypes)
    }

    fn is_viable(&self, signature: &Signature, arguments: &[Type]) -> bool {
        signature.len() == arguments.len()
            && signature.iter().zip(arguments).all(|(&(parameter, direction), &argument)| {
                (direction == Direction::Out || self.converts(argument, parameter))
                    && (direction == Direction::In || self.converts(parameter, argument))
            })
    }

    /// Exact beats a promotion, which beats any other conversion, where `float` beats `double`.
    fn matches_better(&self, argument: Type, this: Type, other: Type) -> bool {
        use ScalarType::*;
        if this == other || argument == other || argument == this {
            return this != other && argument == this;
        }
        let scalar = |ty| self.module.types.scalar_of(ty);
        let (Some(from), Some(this), Some(other)) = (scalar(argument), scalar(this), scalar(other)) else {
            return false;
        };
        let promotes = |to| match to {
            F64 => from == F32 || from.is_float() && self.conversions_are_explicit(),
            I32 => from.is_integer() && from.bits() < 32 && self.conversions_are_explicit(),
            _ => false,
        };
        let keeps_kind = |to: ScalarType| (to.is_float(), to.is_signed()) == (from.is_float(), from.is_signed());
        // GL_NV_gpu_shader5 prefers the nearest type of the same kind.
        if self.extensions.contains(Extension::NV_gpu_shader5) && (keeps_kind(this) || keeps_kind(other)) {
            return (!keeps_kind(this), this.bits()) < (!keeps_kind(other), other.bits());
        }
        if promotes(this) != promotes(other) { promotes(this) } else { (this, other) == (F32, F64) }
    }
}
