//! Making constants and specialization constants, and reading them.

use smallvec::{SmallVec, smallvec};
use spv::{Decoration, Op};

use crate::binary::{join_words, split_words};
use crate::{Globals, Scalar, Type, Value};

impl Globals {
    /// The scalar of type `ty` with these bits. Bits beyond the type's width are ignored.
    pub fn const_scalar(&mut self, ty: Type, bits: u64) -> Value {
        match self.width(ty) {
            Some(u32::BITS) => self.intern(Op::Constant, ty, &[], &[bits as u32]),
            Some(_) => self.intern(Op::Constant, ty, &[], &self.number_words(ty, bits)),
            None => self.intern(if bits != 0 { Op::ConstantTrue } else { Op::ConstantFalse }, ty, &[], &[]),
        }
    }

    pub fn const_bool(&mut self, value: bool) -> Value {
        let ty = self.type_bool();
        self.const_scalar(ty, value.into())
    }

    pub fn const_u32(&mut self, value: u32) -> Value {
        self.const_word(Scalar::U32, value)
    }

    pub fn const_i32(&mut self, value: i32) -> Value {
        self.const_word(Scalar::I32, value.cast_unsigned())
    }

    pub fn const_f32(&mut self, value: f32) -> Value {
        self.const_word(Scalar::F32, value.to_bits())
    }

    fn const_word(&mut self, scalar: Scalar, word: u32) -> Value {
        let ty = self.type_scalar(scalar);
        self.intern(Op::Constant, ty, &[], &[word])
    }

    /// A composite of constants. It is a specialization constant if any part is.
    pub fn const_composite(&mut self, ty: Type, parts: &[Value]) -> Value {
        let is_special = parts.iter().any(|&part| self.is_spec_constant(part));
        self.intern(if is_special { Op::SpecConstantComposite } else { Op::ConstantComposite }, ty, parts, &[])
    }

    /// The vector of type `ty` with `scalar` in every component, or `scalar` itself if `ty` is not a vector.
    pub fn const_splat(&mut self, ty: Type, scalar: Value) -> Value {
        if self[ty].op != Op::TypeVector {
            return scalar;
        }
        let parts: SmallVec<[Value; 4]> = smallvec![scalar; self.component_count(ty) as usize];
        self.const_composite(ty, &parts)
    }

    /// The zero of any type.
    pub fn const_null(&mut self, ty: Type) -> Value {
        if self.is_scalar(ty) { self.const_scalar(ty, 0) } else { self.intern(Op::ConstantNull, ty, &[], &[]) }
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.intern(Op::Undef, ty, &[], &[])
    }

    /// A new scalar specialization constant with `bits` as its default.
    pub fn spec_constant(&mut self, ty: Type, bits: u64, id: Option<u32>) -> Value {
        let value = if self.width(ty).is_some() {
            let words = self.number_words(ty, bits);
            self.add(Op::SpecConstant, ty, &[], &words)
        } else {
            self.add(if bits != 0 { Op::SpecConstantTrue } else { Op::SpecConstantFalse }, ty, &[], &[])
        };
        if let Some(id) = id {
            self.decorate(value, Decoration::SpecId, &[id]);
        }
        value
    }

    /// The specialization constant that results from applying `op` to constants.
    pub fn spec_constant_op(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Value {
        if literals.is_empty() {
            return self.intern(Op::SpecConstantOp, ty, values, &[op.0.into()]);
        }
        let literals: SmallVec<[u32; 8]> = [op.0.into()].into_iter().chain(literals.iter().copied()).collect();
        self.intern(Op::SpecConstantOp, ty, values, &literals)
    }

    /// How SPIR-V spells a number of type `ty`: low word first, and sign-extended if narrow and signed.
    #[inline]
    pub fn number_words(&self, ty: Type, bits: u64) -> SmallVec<[u32; 2]> {
        let unused = self.unused_bits(ty);
        let bits = if self.is_signed(ty) {
            ((bits << unused).cast_signed() >> unused).cast_unsigned()
        } else {
            bits << unused >> unused
        };
        let len = if unused < u32::BITS { 2 } else { 1 };
        SmallVec::from_buf_and_len(split_words(bits), len)
    }

    /// The bits of the number of type `ty` that `words` spell, zero-extended.
    #[inline]
    pub fn number_bits(&self, ty: Type, words: &[u32]) -> u64 {
        let unused = self.unused_bits(ty);
        join_words(words) << unused >> unused
    }

    #[inline]
    fn unused_bits(&self, ty: Type) -> u32 {
        u64::BITS - self.width(ty).unwrap_or(u32::BITS).clamp(1, u64::BITS)
    }

    /// The bits of `value`, zero-extended, if it is a scalar constant. A specialization constant is not.
    #[inline]
    pub fn scalar_bits(&self, value: Value) -> Option<u64> {
        if self.is_constant(value) { self.default_bits(value) } else { None }
    }

    /// Whether `value` is a constant that no access chain may have. An index counts as signed, whatever its type.
    #[inline]
    pub fn is_negative_index(&self, value: Value) -> bool {
        // Most are small, and positive at any width.
        value.is_global()
            && self[value].op == Op::Constant
            && !matches!(self.literals(value), [0..0x80])
            && self[self[value].ty].op == Op::TypeInt
            && self.default_bits(value).is_some_and(|bits| ((bits << self.unused_bits(self[value].ty)) as i64) < 0)
    }

    /// The bits of a scalar constant, or the default of a scalar specialization constant.
    #[inline]
    pub fn default_bits(&self, global: Value) -> Option<u64> {
        match (self[global].op, self.literals(global)) {
            // Most are small indices, which need no look at their type's width.
            (Op::Constant, &[small @ 0..0x80]) => Some(small.into()),
            (Op::Constant | Op::SpecConstant, words @ ([_] | [_, _])) => Some(self.number_bits(self[global].ty, words)),
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => Some(1),
            (Op::ConstantFalse | Op::SpecConstantFalse, _) => Some(0),
            _ => None,
        }
    }

    /// Whether `value` is a constant that specialization cannot change. `Undef` is not.
    #[inline]
    pub fn is_constant(&self, value: Value) -> bool {
        value.is_global() && self[value].op.is_constant()
    }

    #[inline]
    pub fn is_spec_constant(&self, value: Value) -> bool {
        value.is_global() && self[value].op.is_spec_constant()
    }

    #[inline]
    pub fn is_undef(&self, value: Value) -> bool {
        value.is_global() && self[value].op == Op::Undef
    }
}
