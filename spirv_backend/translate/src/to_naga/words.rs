//! A buffer that is declared as plain words, with each scalar loaded and stored at its offset.
//!
//! That serves for any layout that [`stored`](super::stored) cannot spell, for 8-bit and 16-bit integers, for
//! several views of one binding, and, with atomic words, for `coherent`.

use std::rc::Rc;

use ir::Type;
use ir::interface::Declaration;
use ir::spv::{Decoration, Op};
use naga::{AtomicFunction, BinaryOperator as Binary, Expression, Scalar, Statement, TypeInner, UnaryOperator};

use super::places::Index;
use super::stored::{Matrices, Rules};
use super::types::{Member, Shape, too_large};
use super::{Body, Expr, Ty, Unit};
use crate::{Error, Result};

const WORD_BYTES: u32 = 4;
const WORDS_IN_VECTOR: u32 = 4;
const MAX_IMMEDIATE_WORDS: u32 = 1024;

/// How the words are declared.
#[derive(Clone, Copy)]
pub(super) struct Words {
    /// A uniform buffer has an array of vectors, push constants have a member for each word, and others an array.
    rules: Rules,
    /// `None` if they take the rest of the buffer.
    count: Option<u32>,
    pub is_atomic: bool,
}

#[derive(Clone, Copy)]
pub(super) struct WordPlace {
    variable: Expr,
    pub words: Words,
    /// The offset is the sum of these three.
    bytes: u32,
    computed_words: Option<Expr>,
    computed_bytes: Option<Expr>,
    matrices: Matrices,
    /// The bytes between the components of a column of a row-major matrix.
    component_stride: Option<u32>,
}

impl WordPlace {
    pub fn new(variable: Expr, words: Words) -> WordPlace {
        WordPlace {
            variable,
            words,
            bytes: 0,
            computed_words: None,
            computed_bytes: None,
            matrices: Matrices::default(),
            component_stride: None,
        }
    }

    /// The two words of a 64-bit number.
    fn halves(self) -> [WordPlace; 2] {
        [self, WordPlace { bytes: self.bytes.wrapping_add(WORD_BYTES), ..self }]
    }
}

impl Unit<'_> {
    pub fn words_type(&mut self, blocks: &[Type], rules: Rules, is_atomic: bool) -> Result<(Ty, Words)> {
        let mut count = Some(1);
        for &block in blocks {
            let words = self.extent(block)?.map(|bytes| bytes.div_ceil(WORD_BYTES.into()));
            let words = words.map(|words| u32::try_from(words).map_err(|_| too_large())).transpose()?;
            count = count.zip(words).map(|(count, words)| words.max(count));
        }
        let word =
            self.unnamed_type(if is_atomic { TypeInner::Atomic(Scalar::U32) } else { TypeInner::Scalar(Scalar::U32) });
        let ty = match (rules, count) {
            (Rules::Storage | Rules::Workgroup, _) => self.array_of(word, count)?,
            (Rules::Uniform, Some(count)) => {
                let vector = self.shape_type(Shape::U32.times(WORDS_IN_VECTOR));
                self.array_of(vector, Some(count.div_ceil(WORDS_IN_VECTOR)))?
            }
            (Rules::Immediate, Some(count @ ..=MAX_IMMEDIATE_WORDS)) => {
                self.struct_of(Some("Words".into()), (0..count).map(|_| Member::new("word", word)).collect())?
            }
            _ => return self.lacks("uniform buffer or push constants of this size"),
        };
        Ok((ty, Words { rules, count, is_atomic }))
    }

    /// Where the last byte of a block ends, unless an array takes the rest of the buffer.
    fn extent(&mut self, mut ty: Type) -> Result<Option<u64>> {
        const POINTER_BITS: u32 = 64;
        let (ir, mut start, mut matrices) = (self.ir, 0u64, Matrices::default());
        loop {
            let (count, stride) = match ir[ty].op {
                Op::TypeRuntimeArray => return Ok(None),
                Op::TypeStruct => {
                    let members = self.members(ty);
                    let Some(last) = members.iter().max_by_key(|member| member.offset) else { return Ok(Some(start)) };
                    start = start.saturating_add(last.offset.unwrap_or(0).into());
                    (ty, matrices) = (last.ty, Matrices::of(last));
                    continue;
                }
                Op::TypeArray => (self.count(ty)?, ir.decoration_word(ty, Decoration::ArrayStride)),
                Op::TypeMatrix if matrices.is_row_major => {
                    (ir.component_count(ir.values(ty)[0].as_type()), matrices.stride)
                }
                Op::TypeMatrix => (self.count(ty)?, matrices.stride),
                _ => (1, None),
            };
            start = start.saturating_add(u64::from(count.saturating_sub(1)) * u64::from(stride.unwrap_or(0)));
            let components = match ir[ty].op {
                Op::TypeArray => {
                    ty = ir.values(ty)[0].as_type();
                    continue;
                }
                Op::TypeMatrix if matrices.is_row_major => self.count(ty)?,
                Op::TypeMatrix => ir.component_count(ir.values(ty)[0].as_type()),
                _ => ir.component_count(ty),
            };
            let bytes = ir.width(ir.scalar_type(ty)).unwrap_or(POINTER_BITS) / u8::BITS;
            return Ok(Some(start.saturating_add(u64::from(bytes) * u64::from(components))));
        }
    }

    fn members(&mut self, structure: Type) -> Rc<[Declaration]> {
        let members = self.types.members.entry(structure);
        members.or_insert_with(|| Declaration::of_members(self.ir, structure).into()).clone()
    }
}

impl Body<'_, '_> {
    pub fn step_words(&mut self, mut place: WordPlace, ty: Type, index: Index) -> Result<WordPlace> {
        let ir = self.ir;
        let scalar_bytes = || ir.width(ir.scalar_type(ty)).map(|bits| bits / u8::BITS);
        let stride = match (ir[ty].op, index) {
            (Op::TypeStruct, Index::Fixed(index)) => {
                let member = &self.unit.members(ty)[index as usize];
                place.bytes = place.bytes.wrapping_add(member.offset.unwrap_or(0));
                return Ok(WordPlace { matrices: Matrices::of(member), ..place });
            }
            (Op::TypeMatrix, _) if place.matrices.is_row_major => {
                place.component_stride = place.matrices.stride;
                scalar_bytes()
            }
            (Op::TypeMatrix, _) => place.matrices.stride,
            (Op::TypeVector, _) => place.component_stride.or_else(scalar_bytes),
            _ => ir.decoration_word(ty, Decoration::ArrayStride),
        };
        let stride = stride.ok_or_else(|| Error::new("an array or matrix in a buffer has no stride"))?;
        match index {
            Index::Fixed(index) => place.bytes = place.bytes.wrapping_add(index.wrapping_mul(stride)),
            Index::Computed(index, scalar) => {
                let is_in_words = stride.is_multiple_of(WORD_BYTES);
                let (sum, factor) = if is_in_words {
                    (&mut place.computed_words, stride / WORD_BYTES)
                } else {
                    (&mut place.computed_bytes, stride)
                };
                let mut term = self.convert(index, scalar, Scalar::U32);
                if factor != 1 {
                    let factor = self.uint(factor);
                    term = self.binary(term, Binary::Multiply, factor);
                }
                *sum = Some(self.plus(*sum, term));
            }
        }
        Ok(place)
    }

    fn plus(&mut self, sum: Option<Expr>, term: Expr) -> Expr {
        sum.map_or(term, |sum| self.binary(sum, Binary::Add, term))
    }

    /// The same place, fit to be used for each of its parts.
    pub fn lasting_words(&mut self, words: WordPlace) -> WordPlace {
        let [computed_words, computed_bytes] =
            [words.computed_words, words.computed_bytes].map(|sum| sum.map(|it| self.share(it)));
        WordPlace { computed_words, computed_bytes, ..words }
    }

    /// The word that `place` starts in, and at which bit.
    fn word_index(&mut self, mut place: WordPlace) -> (Index, Expr) {
        let mut bit = self.uint(place.bytes % WORD_BYTES * u8::BITS);
        if let Some(computed) = place.computed_bytes {
            let (rest, size, bits) = (self.uint(place.bytes % WORD_BYTES), self.uint(WORD_BYTES), self.uint(u8::BITS));
            let bytes = if place.bytes.is_multiple_of(WORD_BYTES) { computed } else { self.plus(Some(computed), rest) };
            let bytes = self.share(bytes);
            let (words, byte) = (self.binary(bytes, Binary::Divide, size), self.binary(bytes, Binary::Modulo, size));
            place.computed_words = Some(self.plus(place.computed_words, words));
            bit = self.binary(byte, Binary::Multiply, bits);
        }
        let fixed = place.bytes / WORD_BYTES;
        let index = match place.computed_words {
            None if place.words.count.is_none_or(|count| fixed < count) => return (Index::Fixed(fixed), bit),
            Some(words) if fixed == 0 => words,
            words => {
                let fixed = self.uint(fixed);
                self.plus(words, fixed)
            }
        };
        (Index::Computed(index, Scalar::U32), bit)
    }

    /// The address of the word at `place`, in a storage buffer.
    pub fn word_pointer(&mut self, place: WordPlace) -> Expr {
        let (index, _) = self.word_index(place);
        self.access(place.variable, index)
    }

    pub fn load_word(&mut self, place: WordPlace, ty: Type) -> Result<Expr> {
        let shape = self.unit.shape(ty)?;
        if u32::from(shape.scalar.width) > WORD_BYTES {
            let halves = place.halves().into_iter().map(|half| Ok(self.word(half)?.0)).collect::<Result<_>>()?;
            let pair = self.compose(Shape::U32.times(2), halves);
            return Ok(self.reinterpret(pair, Shape::U32.times(2), shape));
        }
        let (word, bit) = self.word(place)?;
        self.lane(word, bit, ty)
    }

    fn word(&mut self, place: WordPlace) -> Result<(Expr, Expr)> {
        let (index, bit) = self.word_index(place);
        let word = match (place.words.rules, index) {
            (Rules::Uniform, index) => {
                let [vector, component] = self.split_index(index);
                let vector = self.access(place.variable, vector);
                let pointer = self.access(vector, component);
                self.load(pointer)
            }
            (Rules::Immediate, index @ Index::Computed(..)) => {
                let (count, word) = (place.words.count, self.unit.shape_type(Shape::U32));
                let (ty, all) = (self.unit.array_of(word, count)?, self.load(place.variable));
                let components = (0..count.unwrap_or(0)).map(|index| self.part(all, index)).collect();
                let array = self.add(Expression::Compose { ty, components });
                self.access(array, index)
            }
            (_, index) => {
                let pointer = self.access(place.variable, index);
                self.load(pointer)
            }
        };
        Ok((word, bit))
    }

    /// The vector that holds a word, and which of its components that is.
    fn split_index(&mut self, index: Index) -> [Index; 2] {
        match index {
            Index::Fixed(index) => [index / WORDS_IN_VECTOR, index % WORDS_IN_VECTOR].map(Index::Fixed),
            Index::Computed(index, scalar) => {
                let (index, size) = (self.share(index), self.uint(WORDS_IN_VECTOR));
                [Binary::Divide, Binary::Modulo].map(|op| Index::Computed(self.binary(index, op, size), scalar))
            }
        }
    }

    pub fn store_word(&mut self, place: WordPlace, ty: Type, value: Expr) -> Result {
        let shape = self.unit.shape(ty)?;
        if u32::from(shape.scalar.width) > WORD_BYTES {
            let pair = self.reinterpret(value, shape, Shape::U32.times(2));
            let (pair, place) = (self.share(pair), self.lasting_words(place));
            for (index, half) in (0..).zip(place.halves()) {
                let (pointer, word) = (self.word_pointer(half), self.part(pair, index));
                self.store(pointer, word);
            }
            return Ok(());
        }
        let (index, bit) = self.word_index(place);
        let (pointer, lane) = (self.access(place.variable, index), self.lane_bits(value, ty)?);
        let bits = self.ir.width(ty).unwrap_or(u32::BITS);
        if bits == u32::BITS {
            self.store(pointer, lane);
            return Ok(());
        }
        if !place.words.is_atomic {
            return Err(Error::new("a buffer holds small numbers without the capability for them"));
        }
        // Other invocations may store to the rest of the word meanwhile.
        let (pointer, bit, ones) = (self.settle(pointer), self.share(bit), self.uint((1 << bits) - 1));
        let (mask, lane) = (self.binary(ones, Binary::ShiftLeft, bit), self.binary(lane, Binary::ShiftLeft, bit));
        let (others, lane) = (self.unary(UnaryOperator::BitwiseNot, mask), self.name_as(lane, None));
        for (fun, value) in [(AtomicFunction::And, others), (AtomicFunction::InclusiveOr, lane)] {
            self.push(Statement::Atomic { pointer, fun, value, result: None });
        }
        Ok(())
    }

    /// The length of the array `ty` that starts at `place` and takes the rest of the buffer.
    pub fn length_in_words(&mut self, place: WordPlace, ty: Type) -> Expr {
        let stride = self.ir.decoration_word(ty, Decoration::ArrayStride).unwrap_or(WORD_BYTES);
        let (words, size) = (self.add(Expression::ArrayLength(place.variable)), self.uint(WORD_BYTES));
        let (all, before) = (self.binary(words, Binary::Multiply, size), self.uint(place.bytes));
        let (rest, stride) = (self.binary(all, Binary::Subtract, before), self.uint(stride));
        self.binary(rest, Binary::Divide, stride)
    }
}
