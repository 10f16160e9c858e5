//! The language's operators on scalars. Each is total: where the result is undefined, it is some fixed value.

use std::cmp::Ordering;

use crate::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Not,
    BitNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    /// The remainder with the sign of the right operand, as `OpSMod` and `OpFMod`.
    Mod,
    /// The remainder with the sign of the left operand, as `OpSRem` and `OpFRem`.
    Rem,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

pub fn unary(operator: Unary, operand: Scalar) -> Scalar {
    match operator {
        Unary::Negate if operand.ty.is_float() => Scalar::from_f64(operand.ty, -operand.as_f64()),
        Unary::Negate => Scalar::from_bits(operand.ty, operand.bits.wrapping_neg()),
        Unary::Not => Scalar::from_bool(!operand.as_bool()),
        Unary::BitNot => Scalar::from_bits(operand.ty, !operand.bits),
    }
}

/// The left operand's type gives the signedness, and the type of any result that is not a truth value.
pub fn binary(operator: Binary, left: Scalar, right: Scalar) -> Scalar {
    let ty = left.ty;
    let bits = |bits| Scalar::from_bits(ty, bits);
    let ordered = |test: fn(Ordering) -> bool| Scalar::from_bool(compare(left, right).is_some_and(test));
    let shift = || right.bits as u32 % ty.bits();
    match operator {
        Binary::Add => arithmetic(left, right, |a, b| a + b, |a, b| a + b),
        Binary::Sub => arithmetic(left, right, |a, b| a - b, |a, b| a - b),
        Binary::Mul => arithmetic(left, right, |a, b| a * b, i128::wrapping_mul),
        Binary::Div => arithmetic(left, right, |a, b| a / b, quotient),
        Binary::Rem => arithmetic(left, right, libm::fmod, |a, b| a.checked_rem(b).unwrap_or(0)),
        Binary::Mod => arithmetic(left, right, |a, b| a - b * (a / b).floor(), floored_remainder),
        Binary::ShiftLeft => bits(left.bits << shift()),
        Binary::ShiftRight => bits((widen(left) >> shift()) as u64),
        Binary::BitAnd => bits(left.bits & right.bits),
        Binary::BitOr => bits(left.bits | right.bits),
        Binary::BitXor => bits(left.bits ^ right.bits),
        Binary::And => Scalar::from_bool(left.as_bool() && right.as_bool()),
        Binary::Or => Scalar::from_bool(left.as_bool() || right.as_bool()),
        Binary::Xor => Scalar::from_bool(left.as_bool() != right.as_bool()),
        Binary::Equal => ordered(Ordering::is_eq),
        Binary::NotEqual => Scalar::from_bool(compare(left, right) != Some(Ordering::Equal)),
        Binary::Less => ordered(Ordering::is_lt),
        Binary::LessEqual => ordered(Ordering::is_le),
        Binary::Greater => ordered(Ordering::is_gt),
        Binary::GreaterEqual => ordered(Ordering::is_ge),
    }
}

/// Orders two values of the left one's type. A NaN has no order.
pub(crate) fn compare(left: Scalar, right: Scalar) -> Option<Ordering> {
    if left.ty.is_float() {
        left.as_f64().partial_cmp(&right.as_f64())
    } else {
        Some(widen(left).cmp(&widen(Scalar::from_bits(left.ty, right.bits))))
    }
}

/// An f64 has over twice the precision of the narrower formats, so rounding through it equals rounding once.
fn arithmetic(left: Scalar, right: Scalar, float: fn(f64, f64) -> f64, integer: fn(i128, i128) -> i128) -> Scalar {
    if left.ty.is_float() {
        Scalar::from_f64(left.ty, float(left.as_f64(), right.as_f64()))
    } else {
        Scalar::from_bits(left.ty, integer(widen(left), widen(Scalar::from_bits(left.ty, right.bits))) as u64)
    }
}

fn widen(integer: Scalar) -> i128 {
    if integer.ty.is_signed() { integer.as_i64().into() } else { integer.bits.into() }
}

/// A division of 128 bits is a call, and most operands are not negative.
fn quotient(left: i128, right: i128) -> i128 {
    match (u64::try_from(left), u64::try_from(right)) {
        (_, Ok(0)) => -1,
        (Ok(left), Ok(right)) => (left / right).into(),
        _ => left / right,
    }
}

fn floored_remainder(left: i128, right: i128) -> i128 {
    let remainder = left.checked_rem(right).unwrap_or(0);
    if remainder != 0 && (remainder < 0) != (right < 0) { remainder + right } else { remainder }
}
