//! Number literals. A `float` literal that is converted to `double` keeps all its digits, as in glslc.

use hir::{ExprFlags, ExprId, Scalar, ScalarType, Span, Unary};

use super::{Checker, Feature};
use crate::token::Token;

/// The magnitudes of the `float` literals whose digits do not follow from their value, in the order of their ids.
#[derive(Default)]
pub(super) struct LongLiterals(Vec<(ExprId, f64)>);

impl LongLiterals {
    fn magnitude(&self, literal: ExprId) -> Option<f64> {
        let position = self.0.binary_search_by_key(&literal.index(), |entry| entry.0.index()).ok()?;
        Some(self.0[position].1)
    }
}

impl Checker<'_> {
    /// A literal with a suffix for another width.
    pub fn sized_literal(&mut self, value: Scalar, span: Span) -> ExprId {
        use ScalarType::*;
        let feature = match value.ty {
            F64 => Feature::DoubleLiteral,
            I64 | U64 => Feature::Int64,
            I16 | U16 => Feature::Int16,
            F16 => Feature::Float16,
            _ => Feature::Core,
        };
        self.require(feature, "a literal with this suffix", span);
        self.scalar_constant(value, span)
    }

    #[inline]
    pub fn float_literal(&mut self, value: Scalar, span: Span) -> ExprId {
        let literal = self.scalar_constant(value, span);
        self.module.exprs[literal].flags = ExprFlags::LITERAL;
        literal
    }

    pub fn long_float_literal(&mut self, single: Scalar, double: Scalar, span: Span) -> ExprId {
        let literal = self.float_literal(single, span);
        self.long_literals.0.push((literal, double.as_f64()));
        literal
    }

    /// `+x` or `-x`. A literal with a sign is still a literal.
    pub fn signed(&mut self, operator: Option<Unary>, token: Token, operand: ExprId) -> ExprId {
        let signed = self.unary(operator, token, operand);
        if self.module.exprs[operand].flags.contains(ExprFlags::LITERAL) {
            self.module.exprs[signed].flags |= ExprFlags::LITERAL;
            if let Some(magnitude) = self.long_literals.magnitude(operand) {
                self.long_literals.0.push((signed, magnitude));
            }
        }
        signed
    }

    /// The `double` with the same digits, if `value` is a `float` literal.
    pub(super) fn literal_as_double(&mut self, value: ExprId, span: Span) -> Option<ExprId> {
        if !self.module.exprs[value].flags.contains(ExprFlags::LITERAL) {
            return None;
        }
        let single = self.module.constant(value)?[0].as_f64() as f32;
        let double = match self.long_literals.magnitude(value) {
            Some(magnitude) => magnitude.copysign(single.into()),
            // No two short literals round to one float, so the shortest decimal that does is the literal.
            None => single.to_string().parse().ok()?,
        };
        let constant = self.scalar_constant(Scalar::from_f64(ScalarType::F64, double), span);
        Some(constant)
    }
}
