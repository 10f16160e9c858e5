//! Bit counting and bit fields. Vulkan has them for 32-bit integers alone, so other widths are built from those.

use ir::spv::{Glsl, Op};
use ir::{Scalar, Type, Value};

use crate::context::{Lowering, Values};

impl Lowering<'_> {
    pub(super) fn bit_operation(&mut self, op: Op, ty: Type, mut values: Values) -> Value {
        let width = self.component_width(ty);
        if width == 32 {
            return self.emit(op, ty, &values);
        }
        let words = self.reshaped(ty, Scalar::U32);
        if width == 64 {
            return if values.len() == 1 {
                self.by_halves(op, ty, words, values[0])
            } else {
                self.wide_field(op, ty, &values)
            };
        }
        for value in &mut values[..if op == Op::BitFieldInsert { 2 } else { 1 }] {
            *value = self.emit(Op::UConvert, words, &[*value]);
        }
        let mut result = self.emit(op, words, &values);
        if op == Op::BitReverse {
            let padding = self.filled(words, (32 - width).into());
            result = self.emit(Op::ShiftRightLogical, words, &[result, padding]);
        }
        self.emit(Op::SConvert, ty, &[result])
    }

    /// Counts or reverses 64 bits.
    fn by_halves(&mut self, op: Op, ty: Type, words: Type, value: Value) -> Value {
        let parts = self.halves(value, words).map(|half| self.emit(op, words, &[half]));
        let unsigned = self.reshaped(ty, Scalar::U64);
        let [mut first, second] = parts.map(|part| self.emit(Op::UConvert, unsigned, &[part]));
        if op == Op::BitReverse {
            let shift = self.filled(words, 32);
            first = self.emit(Op::ShiftLeftLogical, unsigned, &[first, shift]);
        }
        self.emit(Op::IAdd, ty, &[first, second])
    }

    /// Extracts or inserts a field of 64 bits. The last two values are its offset and its length.
    fn wide_field(&mut self, op: Op, ty: Type, values: &[Value]) -> Value {
        let amounts = self.reshaped(ty, Scalar::I32);
        let [offset, count] = [2, 1].map(|back| self.splat(amounts, values[values.len() - back]));
        let (one, ones) = (self.filled(amounts, 1), self.filled(ty, u64::MAX));
        // One shift cannot clear all 64 bits.
        let half = self.emit(Op::ShiftRightLogical, amounts, &[count, one]);
        let rest = self.emit(Op::ISub, amounts, &[count, half]);
        let above = [half, rest].into_iter().fold(ones, |bits, by| self.emit(Op::ShiftLeftLogical, ty, &[bits, by]));
        let mask = self.emit(Op::Not, ty, &[above]);
        let mut apply = |op, left, right| self.emit(op, ty, &[left, right]);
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
    pub(super) fn find_bit(&mut self, instruction: Glsl, ty: Type, value: Value) -> Value {
        let width = self.component_width(ty);
        if width == 32 {
            return self.glsl_inst(instruction, ty, &[value]);
        }
        let words = self.reshaped(ty, Scalar::U32);
        let position = if width < 32 {
            let word =
                self.emit(if instruction == Glsl::FindSMsb { Op::SConvert } else { Op::UConvert }, words, &[value]);
            self.glsl_inst(instruction, words, &[word])
        } else {
            self.find_bit_in_halves(instruction, words, value)
        };
        self.emit(Op::SConvert, ty, &[position])
    }

    fn find_bit_in_halves(&mut self, mut instruction: Glsl, words: Type, mut value: Value) -> Value {
        if instruction == Glsl::FindSMsb {
            let ty = self.type_of(value);
            let sign_position = self.filled(ty, 63);
            let sign = self.emit(Op::ShiftRightArithmetic, ty, &[value, sign_position]);
            (instruction, value) = (Glsl::FindUMsb, self.emit(Op::BitwiseXor, ty, &[value, sign]));
        }
        let [low, high] = self.halves(value, words).map(|half| self.glsl_inst(instruction, words, &[half]));
        // -1, for no bit, stays -1: the least signed number here, and the greatest unsigned one.
        let offset = self.filled(words, 32);
        let high = self.emit(Op::BitwiseOr, words, &[high, offset]);
        self.glsl_inst(if instruction == Glsl::FindILsb { Glsl::UMin } else { Glsl::SMax }, words, &[low, high])
    }

    /// The low and the high 32 bits of each component.
    fn halves(&mut self, value: Value, words: Type) -> [Value; 2] {
        let shift = self.filled(words, 32);
        let high = self.emit(Op::ShiftRightLogical, self.type_of(value), &[value, shift]);
        [value, high].map(|half| self.emit(Op::UConvert, words, &[half]))
    }
}
