//! Keeps WGSL from refusing what GLSL leaves undefined, or gives an infinity for.
//!
//! WGSL works out an expression of constants before the shader runs, and refuses the shader, even for
//! dead code, if that overflows or is out of range. It does the same for a constant divisor, shift, index or bound. A
//! `let` is not a constant, so one operand goes in one, or in a variable.

use naga::{
    BinaryOperator as Binary, Expression, Literal, MathFunction as Math, Scalar, ScalarKind, TypeInner, UnaryOperator,
};

use super::expressions::visit_pure;
use super::{Body, Expr};

const WORD_BITS: f64 = 32.0;
/// The largest exponent that `ldexp` takes for any float.
const MAX_EXPONENT: f64 = 16.0;

impl Body<'_, '_> {
    /// Says whether `expression` is still a constant.
    pub fn avoid_constant_errors(&mut self, expression: &mut Expression) -> bool {
        if let Some(operand) = self.doubtful_operand(expression)
            && self.shows_constant(*operand)
        {
            *operand = self.at_run_time(*operand);
        }
        let mut is_constant = true;
        let is_pure = visit_pure(expression, |operand| is_constant &= self.is_constant[operand.index()]);
        is_constant &= is_pure;
        if !is_constant || self.unit.is_msl() || !can_fail(expression) {
            return is_constant;
        }
        self.change_first_operand(expression, |this, operand| this.name_as(operand, None));
        false
    }

    /// Whether it is a constant, or naga's validator can see one in it.
    fn shows_constant(&self, expression: Expr) -> bool {
        match self.out.expressions[expression] {
            _ if self.is_constant[expression.index()] => true,
            Expression::Literal(_) | Expression::ZeroValue(_) => true,
            Expression::Splat { value, .. } => self.shows_constant(value),
            Expression::Compose { ty, ref components } => {
                let is_float = self.unit.out.types[ty].inner.scalar_kind() == Some(ScalarKind::Float);
                !is_float && components.iter().any(|&part| self.shows_constant(part))
            }
            _ => false,
        }
    }

    /// The operand that must not be a constant, unless it is known to be in range.
    fn doubtful_operand<'e>(&self, expression: &'e mut Expression) -> Option<&'e mut Expr> {
        let is_constant = |operand: Expr| self.is_constant[operand.index()];
        let (operand, is_safe) = match expression {
            Expression::Binary { op: Binary::Divide | Binary::Modulo, right, .. } => {
                let is_safe = self.all(*right, |divisor| divisor != 0.0);
                (right, is_safe)
            }
            Expression::Binary { op: Binary::ShiftLeft | Binary::ShiftRight, right, .. } => {
                let is_safe = self.all(*right, |shift| shift < WORD_BITS);
                (right, is_safe)
            }
            Expression::Access { index, .. } => (index, false),
            Expression::Math { fun: Math::Ldexp, arg1: Some(exponent), .. } => {
                let is_safe = self.all(*exponent, |exponent| exponent <= MAX_EXPONENT);
                (exponent, is_safe)
            }
            Expression::Math { fun: Math::Clamp, arg1: Some(low), arg2: Some(high), .. } => {
                let is_safe = !is_constant(*high) || self.all_pairs(*low, *high, |low, high| low <= high);
                (low, is_safe)
            }
            Expression::Math { fun: Math::SmoothStep, arg: low, arg1: Some(high), .. } => {
                let is_safe = !is_constant(*high) || self.all_pairs(*low, *high, |low, high| low < high);
                (low, is_safe)
            }
            Expression::Math { fun: Math::ExtractBits, arg1: Some(offset), arg2: Some(count), .. }
            | Expression::Math { fun: Math::InsertBits, arg2: Some(offset), arg3: Some(count), .. } => {
                let is_safe = !is_constant(*count)
                    || self.all_pairs(*offset, *count, |offset, count| offset + count <= WORD_BITS);
                (offset, is_safe)
            }
            _ => return None,
        };
        (!is_safe).then_some(operand)
    }

    /// The components of a scalar or vector of literals. The last is repeated up to four.
    pub fn numbers(&self, expression: Expr) -> Option<[f64; 4]> {
        let number = |expression: Expr| match self.out.expressions[expression] {
            Expression::Literal(Literal::F16(value)) => Some(value.into()),
            Expression::Literal(Literal::F32(value)) => Some(value.into()),
            Expression::Literal(Literal::F64(value)) => Some(value),
            Expression::Literal(Literal::I32(value)) => Some(value.into()),
            Expression::Literal(Literal::U32(value)) => Some(value.into()),
            Expression::Literal(Literal::I64(value)) => Some(value as f64),
            Expression::Literal(Literal::U64(value)) => Some(value as f64),
            Expression::ZeroValue(_) => Some(0.0),
            _ => None,
        };
        match &self.out.expressions[expression] {
            _ if !self.is_constant[expression.index()] => None,
            Expression::Splat { value, .. } => Some([number(*value)?; 4]),
            Expression::Compose { components, .. } => {
                let [x, y, z, w] = [0, 1, 2, 3].map(|index| number(components[index.min(components.len() - 1)]));
                Some([x?, y?, z?, w?])
            }
            _ => Some([number(expression)?; 4]),
        }
    }

    /// Whether `expression` is made of literals that pass `test`.
    pub fn all(&self, expression: Expr, test: impl Fn(f64) -> bool) -> bool {
        self.numbers(expression).is_some_and(|numbers| numbers.into_iter().all(test))
    }

    fn all_pairs(&self, first: Expr, second: Expr, test: impl Fn(f64, f64) -> bool) -> bool {
        let pairs = self.numbers(first).zip(self.numbers(second));
        pairs.is_some_and(|(first, second)| first.into_iter().zip(second).all(|(first, second)| test(first, second)))
    }

    /// The same value, from a variable. naga's validator, which wgpu runs, would see a literal through a `let`.
    pub fn at_run_time(&mut self, constant: Expr) -> Expr {
        let ty = match self.out.expressions[constant] {
            Expression::Literal(literal) => self.unit.unnamed_type(TypeInner::Scalar(literal.scalar())),

            Expression::Constant(handle) => self.unit.out.constants[handle].ty,
            Expression::Compose { ty, .. } | Expression::ZeroValue(ty) => ty,
            Expression::Splat { size, value } => {
                let value = self.at_run_time(value);
                return self.add(Expression::Splat { size, value });
            }
            // Anything else is some operation, so it is enough to take its first operand from a variable.
            ref other => {
                let mut operation = other.clone();
                self.change_first_operand(&mut operation, Self::at_run_time);
                return self.add(operation);
            }
        };
        let variable = self.local_with("t", ty, constant);
        self.load(variable)
    }

    fn change_first_operand(&mut self, expression: &mut Expression, change: fn(&mut Self, Expr) -> Expr) {
        let mut is_first = true;
        visit_pure(expression, |operand| {
            if std::mem::take(&mut is_first) {
                *operand = change(self, *operand);
            }
        });
    }
}

fn can_fail(expression: &Expression) -> bool {
    match *expression {
        Expression::Binary { op, .. } => {
            matches!(
                op,
                Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide | Binary::Modulo | Binary::ShiftLeft
            )
        }
        Expression::Unary { op, .. } => op == UnaryOperator::Negate,
        Expression::As { target, .. } => target != Scalar::F32,
        Expression::Math { .. } | Expression::Bitcast { .. } => true,
        _ => false,
    }
}
