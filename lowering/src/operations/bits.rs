//! Bit counting and bit fields. Vulkan has them for 32-bit integers alone, so other widths are built from those.

use ir::spv::{Glsl, Op};
use ir::{Scalar, Type, Value};

use crate::emitter::Emitter;
use crate::handles::Values;
use crate::operations::composites;
use crate::shapes;

const WORD_BITS: u32 = u32::BITS;

pub fn bit_operation(out: &mut Emitter, op: Op, ty: Type, mut values: Values) -> Value {
    let width = shapes::component_width(&out.module, ty);
    if width == WORD_BITS {
        return out.emit(op, ty, &values);
    }
    let words = shapes::reshaped(&mut out.module, ty, Scalar::U32);
    if width == 64 {
        return if values.len() == 1 {
            by_halves(out, op, ty, words, values[0])
        } else {
            wide_field(out, op, ty, &values)
        };
    }
    // The base, and any value to insert. The offset and the length keep their type.
    let data_count = if op == Op::BitFieldInsert { 2 } else { 1 };
    for value in &mut values[..data_count] {
        *value = out.emit(Op::UConvert, words, &[*value]);
    }
    let mut result = out.emit(op, words, &values);
    if op == Op::BitReverse {
        let padding = composites::filled(out, words, (WORD_BITS - width).into());
        result = out.emit(Op::ShiftRightLogical, words, &[result, padding]);
    }
    out.emit(Op::SConvert, ty, &[result])
}

/// Counts or reverses 64 bits.
fn by_halves(out: &mut Emitter, op: Op, ty: Type, words: Type, value: Value) -> Value {
    let parts = halves(out, value, words).map(|half| out.emit(op, words, &[half]));
    let unsigned = shapes::reshaped(&mut out.module, ty, Scalar::U64);
    let [mut first, second] = parts.map(|part| out.emit(Op::UConvert, unsigned, &[part]));
    if op == Op::BitReverse {
        let shift = composites::filled(out, words, WORD_BITS.into());
        first = out.emit(Op::ShiftLeftLogical, unsigned, &[first, shift]);
    }
    out.emit(Op::IAdd, ty, &[first, second])
}

/// Extracts or inserts a field of 64 bits. The last two values are its offset and its length.
fn wide_field(out: &mut Emitter, op: Op, ty: Type, values: &[Value]) -> Value {
    let amounts = shapes::reshaped(&mut out.module, ty, Scalar::I32);
    let offset = composites::splat(out, amounts, values[values.len() - 2]);
    let count = composites::splat(out, amounts, values[values.len() - 1]);
    let one = composites::filled(out, amounts, 1);
    let ones = composites::filled(out, ty, u64::MAX);
    // One shift cannot clear all 64 bits.
    let half = out.emit(Op::ShiftRightLogical, amounts, &[count, one]);
    let rest = out.emit(Op::ISub, amounts, &[count, half]);
    let halfway = out.emit(Op::ShiftLeftLogical, ty, &[ones, half]);
    let above = out.emit(Op::ShiftLeftLogical, ty, &[halfway, rest]);
    let mask = out.emit(Op::Not, ty, &[above]);
    let mut apply = |op, left, right| out.emit(op, ty, &[left, right]);
    if op == Op::BitFieldInsert {
        let (moved, field) =
            (apply(Op::ShiftLeftLogical, values[1], offset), apply(Op::ShiftLeftLogical, mask, offset));
        let differences = apply(Op::BitwiseXor, values[0], moved);
        let changes = apply(Op::BitwiseAnd, differences, field);
        return apply(Op::BitwiseXor, values[0], changes);
    }
    let moved = apply(Op::ShiftRightLogical, values[0], offset);
    let field = apply(Op::BitwiseAnd, moved, mask);
    if op == Op::BitFieldUExtract {
        return field;
    }
    let below_sign = apply(Op::ShiftRightLogical, mask, one);
    let sign = apply(Op::BitwiseXor, mask, below_sign);
    let flipped = apply(Op::BitwiseXor, field, sign);
    apply(Op::ISub, flipped, sign)
}

/// `findLSB` and `findMSB`
pub fn find_bit(out: &mut Emitter, instruction: Glsl, ty: Type, value: Value) -> Value {
    let width = shapes::component_width(&out.module, ty);
    if width == WORD_BITS {
        return glsl_inst(out, instruction, ty, &[value]);
    }
    let words = shapes::reshaped(&mut out.module, ty, Scalar::U32);
    let position = if width < WORD_BITS {
        let word = out.emit(if instruction == Glsl::FindSMsb { Op::SConvert } else { Op::UConvert }, words, &[value]);
        glsl_inst(out, instruction, words, &[word])
    } else {
        find_bit_in_halves(out, instruction, words, value)
    };
    out.emit(Op::SConvert, ty, &[position])
}

fn find_bit_in_halves(out: &mut Emitter, mut instruction: Glsl, words: Type, mut value: Value) -> Value {
    if instruction == Glsl::FindSMsb {
        let ty = out.type_of(value);
        let sign_position = composites::filled(out, ty, (u64::BITS - 1).into());
        let sign = out.emit(Op::ShiftRightArithmetic, ty, &[value, sign_position]);
        value = out.emit(Op::BitwiseXor, ty, &[value, sign]);
        instruction = Glsl::FindUMsb;
    }
    let [low, high] = halves(out, value, words).map(|half| glsl_inst(out, instruction, words, &[half]));
    // -1, for no bit, stays -1: the least signed number here, and the greatest unsigned one.
    let offset = composites::filled(out, words, WORD_BITS.into());
    let high = out.emit(Op::BitwiseOr, words, &[high, offset]);
    glsl_inst(out, if instruction == Glsl::FindILsb { Glsl::UMin } else { Glsl::SMax }, words, &[low, high])
}

/// The low and the high 32 bits of each component.
fn halves(out: &mut Emitter, value: Value, words: Type) -> [Value; 2] {
    let shift = composites::filled(out, words, WORD_BITS.into());
    let high = out.emit(Op::ShiftRightLogical, out.type_of(value), &[value, shift]);
    [value, high].map(|half| out.emit(Op::UConvert, words, &[half]))
}

pub fn glsl_inst(out: &mut Emitter, instruction: Glsl, ty: Type, values: &[Value]) -> Value {
    let set = out.module.glsl_set();
    out.ext_inst(ty, set, instruction.0, values)
}
