//! Integers of 8 and 16 bits. Each is held in 32, extended as its type's sign says.

use ir::spv::Op;
use ir::{Globals, Type, Value};
use naga::{BinaryOperator as Binary, MathFunction, Scalar, ScalarKind};

use super::types::Shape;
use super::{Body, Expr};
use crate::Result;

const WORD_BITS: u32 = 32;

/// The width of the components of `ty`, if they are such integers.
pub(super) fn narrow_bits(globals: &Globals, ty: Type) -> Option<u32> {
    let component = if globals[ty].op == Op::TypeVector { globals.values(ty)[0].as_type() } else { ty };
    match (globals[component].op, globals.literals(component)) {
        (Op::TypeInt, &[bits @ (8 | 16), _]) => Some(bits),
        _ => None,
    }
}

/// The bits of a constant of the type `ty`, as they are held.
pub(super) fn extend(globals: &Globals, ty: Type, bits: u64) -> u64 {
    match narrow_bits(globals, ty) {
        Some(width) if globals.is_signed(ty) => ((bits << (u64::BITS - width)) as i64 >> (u64::BITS - width)) as u64,
        _ => bits,
    }
}

/// Whether the result of `op` is held rightly if its operands are.
fn only_moves(op: Op) -> bool {
    matches!(
        op,
        Op::Load
            | Op::CopyObject
            | Op::CompositeConstruct
            | Op::CompositeExtract
            | Op::CompositeInsert
            | Op::VectorShuffle
            | Op::VectorExtractDynamic
            | Op::VectorInsertDynamic
            | Op::Select
            | Op::Bitcast
    )
}

impl Body<'_, '_> {
    /// Drops all but the low `bits` of each component, and extends those as `shape` says.
    pub fn wrap(&mut self, value: Expr, shape: Shape, bits: u32) -> Expr {
        if shape.scalar.kind == ScalarKind::Sint {
            let (offset, count) = (self.uint(0), self.uint(bits));
            return self.math(MathFunction::ExtractBits, &[value, offset, count]);
        }
        let mask = self.bits(shape, (1 << bits) - 1);
        self.binary(value, Binary::And, mask)
    }

    pub fn wrap_result(&mut self, inst: Value, value: Expr) -> Result<Expr> {
        match narrow_bits(self.ir, self.type_of(inst)) {
            Some(bits) if !only_moves(self.function[inst].op) => Ok(self.wrap(value, self.shape_of(inst)?, bits)),
            _ => Ok(value),
        }
    }

    /// Refuses an operation whose result depends on the width.
    pub fn need_full_word(&self, ty: Type, what: &str) -> Result {
        if self.ir.width(self.ir.scalar_type(ty)) == Some(WORD_BITS) {
            return Ok(());
        }
        self.unit.lacks(format_args!("{what} that is not 32 bits wide"))
    }

    /// The bits of a scalar of the type `ty`, at the low end of a word whose other bits are 0.
    pub fn lane_bits(&mut self, value: Expr, ty: Type) -> Result<Expr> {
        let shape = self.unit.shape(ty)?;
        if shape.scalar == Scalar::F16 {
            let zero = self.number(shape, 0);
            let pair = self.compose(shape.times(2), vec![value, zero]);
            return Ok(self.reinterpret(pair, shape.times(2), Shape::U32));
        }
        let word = self.reinterpret(value, shape, Shape::U32);
        Ok(match narrow_bits(self.ir, ty) {
            Some(bits) if shape != Shape::U32 => self.wrap(word, Shape::U32, bits),
            _ => word,
        })
    }

    /// The scalar of the type `ty` whose bits stand at `offset` in `word`.
    pub fn lane(&mut self, word: Expr, offset: Expr, ty: Type) -> Result<Expr> {
        let (shape, bits) = (self.unit.shape(ty)?, self.ir.width(ty).unwrap_or(WORD_BITS));
        if bits == WORD_BITS {
            return Ok(self.reinterpret(word, Shape::U32, shape));
        }
        let working = if shape.is_integer() { shape } else { Shape::U32 };
        let (word, count) = (self.reinterpret(word, Shape::U32, working), self.uint(bits));
        let lane = self.math(MathFunction::ExtractBits, &[word, offset, count]);
        if shape.is_integer() {
            return Ok(lane);
        }
        let pair = self.reinterpret(lane, Shape::U32, shape.times(2));
        Ok(self.part(pair, 0))
    }

    /// A `Bitcast` to or from such integers.
    pub fn regroup(&mut self, operand: Value, to: Type) -> Result<Expr> {
        let (from, shape) = (self.type_of(operand), self.unit.shape(to)?);
        let [(from, from_bits), (to, to_bits)] =
            [from, to].map(|ty| self.ir.scalar_type(ty)).map(|ty| (ty, self.ir.width(ty).unwrap_or(WORD_BITS)));
        if from_bits.max(to_bits) > WORD_BITS {
            return self.unit.lacks("cast between the bits of 64-bit numbers and those of 8-bit or 16-bit ones");
        }
        let (value, count) = (self.shared(operand)?, self.shape_of(operand)?.count);
        let mut components = Vec::new();
        for start in (0..shape.count).map(|index| index * to_bits) {
            let mut word = None;
            for source in start / from_bits..(start + to_bits).div_ceil(from_bits).min(count) {
                let part = if count == 1 { value } else { self.part(value, source) };
                let mut lane = self.lane_bits(part, from)?;
                if let Some(lower) = word {
                    let shift = self.uint(source * from_bits - start);
                    lane = self.binary(lane, Binary::ShiftLeft, shift);
                    lane = self.binary(lower, Binary::InclusiveOr, lane);
                }
                word = Some(lane);
            }
            let (word, offset) = (word.unwrap_or(value), self.uint(start % from_bits));
            components.push(self.lane(word, offset, to)?);
        }
        Ok(self.compose(shape, components))
    }
}
