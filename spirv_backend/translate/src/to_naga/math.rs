//! GLSL's built-in functions. Most are a row; those that a language lacks or defines differently are spelt out.

use ir::Value;
use ir::spv::{Glsl, Op};
use naga::{BinaryOperator as Binary, Expression, MathFunction as Math, PredeclaredType, Scalar, ScalarKind};

use super::instructions::{SIGNED, Sign, UNSIGNED};
use super::types::{Shape, vector_size};
use super::{Body, Expr};
use crate::Result;

fn function(glsl: Glsl) -> Option<(Math, Sign)> {
    Some(match glsl {
        Glsl::Round | Glsl::RoundEven => (Math::Round, None),
        Glsl::Trunc => (Math::Trunc, None),
        Glsl::FAbs | Glsl::SAbs => (Math::Abs, SIGNED),
        Glsl::FSign | Glsl::SSign => (Math::Sign, SIGNED),
        Glsl::Floor => (Math::Floor, None),
        Glsl::Ceil => (Math::Ceil, None),
        Glsl::Fract => (Math::Fract, None),
        Glsl::Radians => (Math::Radians, None),
        Glsl::Degrees => (Math::Degrees, None),
        Glsl::Sin => (Math::Sin, None),
        Glsl::Cos => (Math::Cos, None),
        Glsl::Tan => (Math::Tan, None),
        Glsl::Asin => (Math::Asin, None),
        Glsl::Acos => (Math::Acos, None),
        Glsl::Atan => (Math::Atan, None),
        Glsl::Sinh => (Math::Sinh, None),
        Glsl::Cosh => (Math::Cosh, None),
        Glsl::Tanh => (Math::Tanh, None),
        Glsl::Asinh => (Math::Asinh, None),
        Glsl::Acosh => (Math::Acosh, None),
        Glsl::Atanh => (Math::Atanh, None),
        Glsl::Atan2 => (Math::Atan2, None),
        Glsl::Pow => (Math::Pow, None),
        Glsl::Exp => (Math::Exp, None),
        Glsl::Log => (Math::Log, None),
        Glsl::Exp2 => (Math::Exp2, None),
        Glsl::Log2 => (Math::Log2, None),
        Glsl::Sqrt => (Math::Sqrt, None),
        Glsl::InverseSqrt => (Math::InverseSqrt, None),
        Glsl::Determinant => (Math::Determinant, None),
        Glsl::FMin | Glsl::NMin | Glsl::SMin => (Math::Min, SIGNED),
        Glsl::UMin => (Math::Min, UNSIGNED),
        Glsl::FMax | Glsl::NMax | Glsl::SMax => (Math::Max, SIGNED),
        Glsl::UMax => (Math::Max, UNSIGNED),
        Glsl::FClamp | Glsl::NClamp | Glsl::SClamp => (Math::Clamp, SIGNED),
        Glsl::UClamp => (Math::Clamp, UNSIGNED),
        Glsl::FMix => (Math::Mix, None),
        Glsl::Step => (Math::Step, None),
        Glsl::SmoothStep => (Math::SmoothStep, None),
        Glsl::Fma => (Math::Fma, None),
        Glsl::Ldexp => (Math::Ldexp, SIGNED),
        Glsl::PackSnorm4x8 => (Math::Pack4x8snorm, UNSIGNED),
        Glsl::PackUnorm4x8 => (Math::Pack4x8unorm, UNSIGNED),
        Glsl::PackSnorm2x16 => (Math::Pack2x16snorm, UNSIGNED),
        Glsl::PackUnorm2x16 => (Math::Pack2x16unorm, UNSIGNED),
        Glsl::PackHalf2x16 => (Math::Pack2x16float, UNSIGNED),
        Glsl::UnpackSnorm2x16 => (Math::Unpack2x16snorm, UNSIGNED),
        Glsl::UnpackUnorm2x16 => (Math::Unpack2x16unorm, UNSIGNED),
        Glsl::UnpackHalf2x16 => (Math::Unpack2x16float, UNSIGNED),
        Glsl::UnpackSnorm4x8 => (Math::Unpack4x8snorm, UNSIGNED),
        Glsl::UnpackUnorm4x8 => (Math::Unpack4x8unorm, UNSIGNED),
        Glsl::Length => (Math::Length, None),
        Glsl::Distance => (Math::Distance, None),
        Glsl::Cross => (Math::Cross, None),
        Glsl::Normalize => (Math::Normalize, None),
        Glsl::FaceForward => (Math::FaceForward, None),
        Glsl::Reflect => (Math::Reflect, None),
        Glsl::Refract => (Math::Refract, None),
        Glsl::FindILsb => (Math::FirstTrailingBit, None),
        Glsl::FindSMsb => (Math::FirstLeadingBit, SIGNED),
        Glsl::FindUMsb => (Math::FirstLeadingBit, UNSIGNED),
        _ => return None,
    })
}

impl Body<'_, '_> {
    pub fn glsl_function(&mut self, inst: Value, arguments: &[Value]) -> Result<Expr> {
        let glsl = Glsl(self.function.literals(inst)[0]);
        match (glsl, arguments, function(glsl)) {
            (Glsl::MatrixInverse, &[matrix], _) => self.inverse(matrix),
            (Glsl::Modf | Glsl::ModfStruct | Glsl::Frexp | Glsl::FrexpStruct, &[value, ref pointer @ ..], _) => {
                self.split_float(inst, glsl, value, pointer.first().copied())
            }
            (Glsl::PackDouble2x32 | Glsl::UnpackDouble2x32, &[value], _) => {
                let (from, to, value) = (self.shape_of(value)?, self.shape_of(inst)?, self.value(value)?);
                Ok(self.reinterpret(value, from, to))
            }
            (Glsl::Normalize, _, _) if self.shape_of(inst)?.count == 1 => self.apply(inst, Math::Sign, None, arguments),
            (Glsl::FaceForward | Glsl::Reflect | Glsl::Refract, _, Some((fun, _))) => {
                self.geometric(inst, fun, arguments)
            }
            (_, [_, ..], Some((fun, sign))) => self.apply(inst, fun, sign, arguments),
            (Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset, ..) => {
                self.unit.lacks("way to interpolate an input at another place")
            }
            _ => self.unit.lacks(format_args!("function like {glsl:?}")),
        }
    }

    fn apply(&mut self, inst: Value, fun: Math, sign: Sign, operands: &[Value]) -> Result<Expr> {
        let result = self.shape_of(inst)?;
        let kind = sign.unwrap_or(result.scalar.kind);
        let counts_bits =
            matches!(fun, Math::FirstTrailingBit | Math::FirstLeadingBit | Math::CountOneBits | Math::ReverseBits);
        if counts_bits || matches!(fun, Math::ExtractBits | Math::InsertBits) {
            self.need_full_word(self.type_of(operands[0]), "function on the bits of an integer")?;
        }
        let mut arguments = Vec::with_capacity(operands.len());
        for (position, &operand) in operands.iter().enumerate() {
            arguments.push(match (fun, position) {
                (Math::Determinant, _) => self.value(operand)?,
                (Math::ExtractBits, 1..) | (Math::InsertBits, 2..) => self.converted(operand, Scalar::U32)?,
                (Math::Ldexp, 1) => self.converted(operand, Scalar::I32)?,
                _ => self.with_sign(operand, kind)?,
            });
        }
        let value = self.math(fun, &arguments);
        let given = if counts_bits { Scalar { kind, width: 4 } } else { result.with_sign(kind).scalar };
        Ok(self.convert(value, given, result.scalar))
    }

    /// These take only vectors, so a scalar gains a second component of 0.
    fn geometric(&mut self, inst: Value, fun: Math, operands: &[Value]) -> Result<Expr> {
        let (shape, mut arguments) = (self.shape_of(inst)?, Vec::new());
        for (position, &operand) in operands.iter().enumerate() {
            let mut argument = self.converted(operand, shape.scalar)?;
            if shape.count == 1 && (fun, position) != (Math::Refract, 2) {
                let zero = self.number(shape, 0);
                argument = self.compose(shape.times(2), vec![argument, zero]);
            }
            arguments.push(argument);
        }
        let value = self.math(fun, &arguments);
        Ok(if shape.count == 1 { self.part(value, 0) } else { value })
    }

    /// `modf` and `frexp`. The second result goes through `pointer`, if there is one.
    fn split_float(&mut self, inst: Value, glsl: Glsl, operand: Value, pointer: Option<Value>) -> Result<Expr> {
        let (shape, value) = (self.shape_of(operand)?, self.value(operand)?);
        let value = self.name_as(value, None);
        let (first, second) = if matches!(glsl, Glsl::Modf | Glsl::ModfStruct) {
            let whole = self.math(Math::Trunc, &[value]);
            (self.binary(value, Binary::Subtract, whole), whole)
        } else {
            let size = (shape.count > 1).then(|| vector_size(shape.count));
            // naga gives the exponent the width of the float.
            let scalar = Scalar { width: shape.scalar.width.max(4), ..shape.scalar };
            self.unit.out.generate_predeclared_type(PredeclaredType::FrexpResult { size, scalar });
            let value = self.convert(value, shape.scalar, scalar);
            let both = self.math(Math::Frexp, &[value]);
            let both = self.share(both);
            let wanted = match pointer {
                Some(pointer) => self.pointee(pointer)?,
                None => self.ir.member_type(self.type_of(inst), 1).unwrap_or(self.type_of(inst)),
            };
            let (fraction, exponent) = (self.part(both, 0), self.part(both, 1));
            let exponent =
                self.convert(exponent, Scalar { kind: ScalarKind::Sint, ..scalar }, self.unit.shape(wanted)?.scalar);
            (self.convert(fraction, scalar, shape.scalar), exponent)
        };
        match pointer {
            Some(pointer) => self.store_to(pointer, second).map(|()| first),
            None => self.pair(inst, first, second),
        }
    }

    fn pair(&mut self, inst: Value, first: Expr, second: Expr) -> Result<Expr> {
        let ty = self.unit.ty(self.type_of(inst))?;
        Ok(self.add(Expression::Compose { ty, components: vec![first, second] }))
    }

    /// The functions that are instructions of SPIR-V's own.
    pub fn core_function(&mut self, inst: Value) -> Result<Option<Expr>> {
        let (op, operands) = (self.function[inst].op, self.function.values(inst));
        let value = match (op, operands) {
            (Op::BitCount, _) => self.apply(inst, Math::CountOneBits, None, operands),
            (Op::BitReverse, _) => self.apply(inst, Math::ReverseBits, None, operands),
            (Op::BitFieldInsert, _) => self.apply(inst, Math::InsertBits, None, operands),
            (Op::BitFieldSExtract, _) => self.apply(inst, Math::ExtractBits, SIGNED, operands),
            (Op::BitFieldUExtract, _) => self.apply(inst, Math::ExtractBits, UNSIGNED, operands),
            (Op::FMod, &[dividend, divisor]) => self.float_modulo(dividend, divisor),
            (Op::SMod, &[dividend, divisor]) => self.signed_modulo(self.shape_of(inst)?, dividend, divisor),
            (Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended | Op::SMulExtended, &[left, right]) => {
                self.double_width(inst, op, left, right)
            }
            _ => return Ok(None),
        };
        value.map(Some)
    }

    /// Its sign is the divisor's, and that of `%` is the dividend's.
    fn float_modulo(&mut self, dividend: Value, divisor: Value) -> Result<Expr> {
        let (dividend, divisor) = (self.shared(dividend)?, self.shared(divisor)?);
        let quotient = self.binary(dividend, Binary::Divide, divisor);
        let whole = self.math(Math::Floor, &[quotient]);
        let product = self.binary(divisor, Binary::Multiply, whole);
        Ok(self.binary(dividend, Binary::Subtract, product))
    }

    fn signed_modulo(&mut self, result: Shape, dividend: Value, divisor: Value) -> Result<Expr> {
        let shape = result.with_sign(ScalarKind::Sint);
        let (dividend, divisor) = (self.converted(dividend, shape.scalar)?, self.converted(divisor, shape.scalar)?);
        let divisor = self.share(divisor);
        let remainder = self.binary(dividend, Binary::Modulo, divisor);
        let (remainder, zero) = (self.share(remainder), self.number(shape, 0));
        let mut needs_divisor = self.binary(remainder, Binary::Less, zero);
        if !self.all(divisor, |divisor| divisor > 0.0) {
            let signs = self.binary(remainder, Binary::ExclusiveOr, divisor);
            let (differ, is_inexact) =
                (self.binary(signs, Binary::Less, zero), self.binary(remainder, Binary::NotEqual, zero));
            needs_divisor = self.binary(differ, Binary::And, is_inexact);
        }
        let sum = self.binary(remainder, Binary::Add, divisor);
        let value = self.select(needs_divisor, sum, remainder);
        Ok(self.convert(value, shape.scalar, result.scalar))
    }

    /// An operation that gives the low word of its result, and what did not fit in that.
    fn double_width(&mut self, inst: Value, op: Op, left: Value, right: Value) -> Result<Expr> {
        self.need_full_word(self.type_of(left), "carry or extended product of an integer")?;
        let result = self.shape_of(left)?;
        let shape = result.with_sign(ScalarKind::Uint);
        let (left, right) = (self.converted(left, shape.scalar)?, self.converted(right, shape.scalar)?);
        let (left, right) = (self.share(left), self.share(right));
        let (low, high) = match op {
            Op::IAddCarry => {
                let sum = self.binary(left, Binary::Add, right);
                let carries = self.binary(sum, Binary::Less, left);
                (sum, self.convert(carries, Scalar::BOOL, shape.scalar))
            }
            Op::ISubBorrow => {
                let borrows = self.binary(left, Binary::Less, right);
                (self.binary(left, Binary::Subtract, right), self.convert(borrows, Scalar::BOOL, shape.scalar))
            }
            _ => (
                self.binary(left, Binary::Multiply, right),
                self.high_product(shape, left, right, op == Op::SMulExtended),
            ),
        };
        let [low, high] = [low, high].map(|word| self.convert(word, shape.scalar, result.scalar));
        self.pair(inst, low, high)
    }

    /// Long multiplication of half words, as in Hacker's Delight 8-2 and 8-3.
    fn high_product(&mut self, shape: Shape, left: Expr, right: Expr, is_signed: bool) -> Expr {
        let width = u64::from(u32::BITS);
        let (half, mask) = (self.bits(shape.of(Scalar::U32), width / 2), self.bits(shape, (1 << (width / 2)) - 1));
        let halves = |this: &mut Self, word: Expr| {
            let word = this.share(word);
            (this.binary(word, Binary::And, mask), this.binary(word, Binary::ShiftRight, half))
        };
        let multiply_add = |this: &mut Self, left: Expr, right: Expr, addend: Expr| {
            let product = this.binary(left, Binary::Multiply, right);
            this.binary(product, Binary::Add, addend)
        };
        let ((left_low, left_high), (right_low, right_high)) = (halves(self, left), halves(self, right));
        let lowest = self.binary(left_low, Binary::Multiply, right_low);
        let carry = self.binary(lowest, Binary::ShiftRight, half);
        let first = multiply_add(self, left_high, right_low, carry);
        let (first_low, first_high) = halves(self, first);
        let second = multiply_add(self, left_low, right_high, first_low);
        let (carry, high) =
            (self.binary(second, Binary::ShiftRight, half), multiply_add(self, left_high, right_high, first_high));
        let mut high = self.binary(high, Binary::Add, carry);
        if is_signed {
            let top = self.bits(shape.of(Scalar::U32), width - 1);
            for (one, other) in [(left, right), (right, left)] {
                let is_negative = self.binary(one, Binary::ShiftRight, top);
                let correction = self.binary(is_negative, Binary::Multiply, other);
                high = self.binary(high, Binary::Subtract, correction);
            }
        }
        high
    }
}
