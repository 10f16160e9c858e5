//! Core SPIR-V instructions that work lane by lane, or reduce a vector.

use smallvec::smallvec;
use spv::Op;

use crate::operators::compare;
use crate::{Binary, Components, Scalar, ScalarType, Unary, binary, linear, per_lane, unary};

/// The bits of a 16-bit float that hold its exponent.
const HALF_EXPONENT: u64 = 0x7c00;

/// Evaluates the instruction `opcode` on flattened operands, giving components of type `result`.
///
/// Returns `None` for an opcode that is not covered, and where SPIR-V leaves the result undefined.
pub fn core(opcode: u16, args: &[&[Scalar]], result: ScalarType) -> Option<Components> {
    let op = Op(opcode);
    if let Some((operator, reading)) = binary_operator(op) {
        return per_lane(args, |[left, right]| defined_binary(operator, reading, left, right, result));
    }
    match (op, args) {
        (Op::Bitcast, [from]) => bitcast(from, result),
        (Op::Dot, [left, right]) => Some(smallvec![Scalar::from_f64(result, linear::dot(left, right))]),
        (Op::Any, [lanes]) => Some(smallvec![Scalar::from_bool(lanes.iter().any(|lane| lane.as_bool()))]),
        (Op::All, [lanes]) => Some(smallvec![Scalar::from_bool(lanes.iter().all(|lane| lane.as_bool()))]),
        (Op::Select, _) => per_lane(args, |[condition, a, b]| Some(if condition.as_bool() { a } else { b })),
        (Op::BitFieldInsert, _) => per_lane(args, |[base, insert, offset, count]| {
            let field = field_mask(base, offset, count)?;
            let inserted = insert.bits.wrapping_shl(offset.bits as u32) & field;
            Some(Scalar::from_bits(result, (base.bits & !field) | inserted))
        }),
        (Op::BitFieldSExtract | Op::BitFieldUExtract, _) => per_lane(args, |[base, offset, count]| {
            let field = (base.bits & field_mask(base, offset, count)?).wrapping_shr(offset.bits as u32);
            let negative = op == Op::BitFieldSExtract && count.bits > 0 && field >> (count.bits - 1) == 1;
            Some(Scalar::from_bits(result, if negative { field | u64::MAX << (count.bits - 1) } else { field }))
        }),
        _ => per_lane(args, |[operand]| unary_op(op, operand, result)),
    }
}

/// How an instruction reads its operands, whatever their types say.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    AsTyped,
    Signed,
    Unsigned,
    /// A comparison that is false if either operand is a NaN.
    Ordered,
    /// A comparison that is true if either operand is a NaN.
    Unordered,
}

fn binary_operator(op: Op) -> Option<(Binary, Reading)> {
    use {Binary::*, Reading::*};
    Some(match op {
        Op::IAdd | Op::FAdd => (Add, AsTyped),
        Op::ISub | Op::FSub => (Sub, AsTyped),
        Op::IMul | Op::FMul | Op::VectorTimesScalar | Op::MatrixTimesScalar => (Mul, AsTyped),
        Op::UDiv => (Div, Unsigned),
        Op::SDiv | Op::FDiv => (Div, Signed),
        Op::UMod => (Mod, Unsigned),
        Op::SMod | Op::FMod => (Mod, Signed),
        Op::SRem | Op::FRem => (Rem, Signed),
        Op::ShiftLeftLogical => (ShiftLeft, Unsigned),
        Op::ShiftRightLogical => (ShiftRight, Unsigned),
        Op::ShiftRightArithmetic => (ShiftRight, Signed),
        Op::BitwiseAnd => (BitAnd, AsTyped),
        Op::BitwiseOr => (BitOr, AsTyped),
        Op::BitwiseXor => (BitXor, AsTyped),
        Op::LogicalAnd => (And, AsTyped),
        Op::LogicalOr => (Or, AsTyped),
        Op::IEqual | Op::LogicalEqual => (Equal, AsTyped),
        Op::INotEqual | Op::LogicalNotEqual => (NotEqual, AsTyped),
        Op::ULessThan => (Less, Unsigned),
        Op::ULessThanEqual => (LessEqual, Unsigned),
        Op::UGreaterThan => (Greater, Unsigned),
        Op::UGreaterThanEqual => (GreaterEqual, Unsigned),
        Op::SLessThan => (Less, Signed),
        Op::SLessThanEqual => (LessEqual, Signed),
        Op::SGreaterThan => (Greater, Signed),
        Op::SGreaterThanEqual => (GreaterEqual, Signed),
        Op::FOrdEqual => (Equal, Ordered),
        Op::FOrdNotEqual => (NotEqual, Ordered),
        Op::FOrdLessThan => (Less, Ordered),
        Op::FOrdLessThanEqual => (LessEqual, Ordered),
        Op::FOrdGreaterThan => (Greater, Ordered),
        Op::FOrdGreaterThanEqual => (GreaterEqual, Ordered),
        Op::FUnordEqual => (Equal, Unordered),
        Op::FUnordNotEqual => (NotEqual, Unordered),
        Op::FUnordLessThan => (Less, Unordered),
        Op::FUnordLessThanEqual => (LessEqual, Unordered),
        Op::FUnordGreaterThan => (Greater, Unordered),
        Op::FUnordGreaterThanEqual => (GreaterEqual, Unordered),
        _ => return None,
    })
}

fn defined_binary(operator: Binary, reading: Reading, left: Scalar, right: Scalar, ty: ScalarType) -> Option<Scalar> {
    let left = match reading {
        Reading::Signed => left.signed(),
        Reading::Unsigned => left.unsigned(),
        Reading::Ordered | Reading::Unordered if compare(left, right).is_none() => {
            return Some(Scalar::from_bool(reading == Reading::Unordered));
        }
        _ => left,
    };
    let undefined = match operator {
        Binary::Div if left.ty.is_float() => false,
        Binary::Div | Binary::Mod | Binary::Rem => {
            let is_lowest = left.ty.is_signed() && left.bits == 1 << (left.ty.bits() - 1);
            let is_by_minus_one = right.bits == left.ty.mask();
            (is_lowest && is_by_minus_one) || !right.as_bool()
        }
        Binary::ShiftLeft | Binary::ShiftRight => right.bits >= left.ty.bits().into(),
        _ => false,
    };
    (!undefined).then(|| Scalar::from_bits(ty, binary(operator, left, right).bits))
}

fn unary_op(op: Op, operand: Scalar, result: ScalarType) -> Option<Scalar> {
    let bits = |bits| Scalar::from_bits(result, bits);
    Some(match op {
        Op::SNegate | Op::FNegate => bits(unary(Unary::Negate, operand).bits),
        Op::Not | Op::LogicalNot => bits(!operand.bits),
        Op::ConvertSToF | Op::SConvert => operand.signed().convert(result),
        Op::ConvertUToF | Op::UConvert | Op::FConvert => operand.unsigned().convert(result),
        Op::ConvertFToS => bits(truncate(operand, result.to_signed())?.bits),
        Op::ConvertFToU => bits(truncate(operand, result.to_unsigned())?.bits),
        Op::QuantizeToF16 => {
            let half = operand.convert(ScalarType::F16);
            let is_normal = half.bits & HALF_EXPONENT != 0;
            if is_normal { half.convert(result) } else { Scalar::from_f64(result, 0f64.copysign(operand.as_f64())) }
        }
        Op::IsNan => Scalar::from_bool(operand.as_f64().is_nan()),
        Op::IsInf => Scalar::from_bool(operand.as_f64().is_infinite()),
        Op::BitCount => bits(operand.bits.count_ones().into()),
        Op::BitReverse => bits(operand.bits.reverse_bits() >> (u64::BITS - operand.ty.bits())),
        _ => return None,
    })
}

/// The whole part of `float`, if `integer` can hold it.
fn truncate(float: Scalar, integer: ScalarType) -> Option<Scalar> {
    let end = libm::scalbn(1.0, integer.bits() as i32 - i32::from(integer.is_signed()));
    let start = if integer.is_signed() { -end } else { 0.0 };
    (start..end).contains(&float.as_f64().trunc()).then(|| float.convert(integer))
}

/// The bits `offset..offset + count`, if `base` has them all.
fn field_mask(base: Scalar, offset: Scalar, count: Scalar) -> Option<u64> {
    let fits = offset.bits.checked_add(count.bits)? <= base.ty.bits().into();
    fits.then(|| (((1u128 << count.bits) - 1) << offset.bits) as u64)
}

/// Regroups bits into components of `to`. Lower components hold lower bits.
pub(crate) fn bitcast(from: &[Scalar], to: ScalarType) -> Option<Components> {
    let (from_bits, to_bits) = (from.first()?.ty.bits(), to.bits());
    if from_bits.is_multiple_of(to_bits) {
        let pieces =
            |wide: Scalar| (0..from_bits / to_bits).map(move |i| Scalar::from_bits(to, wide.bits >> (i * to_bits)));
        return Some(from.iter().copied().flat_map(pieces).collect());
    }
    let group = (to_bits / from_bits) as usize;
    let join = |pieces: &[Scalar]| pieces.iter().rev().fold(0, |bits, piece| bits << from_bits | piece.bits);
    let divides = to_bits.is_multiple_of(from_bits) && from.len().is_multiple_of(group);
    divides.then(|| from.chunks_exact(group).map(|pieces| Scalar::from_bits(to, join(pieces))).collect())
}
