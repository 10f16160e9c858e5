//! Splits a binary into instructions and their operands, for the reader and the disassembler.

use rustc_hash::FxHashMap;
use spv::{Enumerant, Kind, Op, Pattern, Row, Version};

use crate::error::Result;
use crate::string::string_len;
use crate::{Error, decode_string, limits};

/// The header is the magic number, the version, the generator, the bound on ids and a reserved word.
pub(crate) const HEADER_WORDS: usize = 5;
pub(crate) const BOUND_POSITION: usize = 3;

/// The word that starts an instruction of `len` words.
#[inline]
pub(crate) fn first_word(op: Op, len: usize) -> u32 {
    (len as u32) << u16::BITS | u32::from(op.0)
}

/// The opcode and length in an instruction's first word.
#[inline]
fn split_first_word(word: u32) -> (Op, usize) {
    (Op(word as u16), (word >> u16::BITS) as usize)
}

/// The bits of a number, whose low word comes first.
#[inline]
pub(crate) fn join_words(words: &[u32]) -> u64 {
    let word = |index: usize| words.get(index).map_or(0, |&word| u64::from(word));
    word(1) << u32::BITS | word(0)
}

#[inline]
pub(crate) fn split_words(bits: u64) -> [u32; 2] {
    [bits as u32, (bits >> u32::BITS) as u32]
}

/// The words of a binary in either byte order.
pub fn words_from_bytes(bytes: &[u8]) -> Result<Vec<u32>> {
    let (chunks, rest) = bytes.as_chunks();
    let words = match chunks.first() {
        Some(&first) if u32::from_le_bytes(first) == spv::MAGIC_NUMBER => {
            chunks.iter().map(|&word| u32::from_le_bytes(word)).collect()
        }
        Some(&first) if u32::from_be_bytes(first) == spv::MAGIC_NUMBER => {
            chunks.iter().map(|&word| u32::from_be_bytes(word)).collect()
        }
        _ => return Err(not_spirv()),
    };
    if rest.is_empty() {
        Ok(words)
    } else {
        Err(Error::malformed("the size of the module is not a multiple of 4 bytes"))
    }
}

fn not_spirv() -> Error {
    Error::malformed("not a SPIR-V module: it does not start with the magic number")
}

/// A binary whose instructions are whole and known, and whose result ids are distinct and within the bound.
pub(crate) struct Binary<'a> {
    words: &'a [u32],
    /// For each id, the offset of the instruction that defines it, or 0.
    definitions: Vec<u32>,
    /// The imported sets that the grammar has.
    sets: FxHashMap<u32, Kind>,
}

/// One instruction of a [`Binary`]. An id that it does not have is 0.
#[derive(Clone, Copy)]
pub(crate) struct Instruction<'a> {
    pub op: Op,
    pub row: &'static Row,
    pub offset: usize,
    pub ty: u32,
    pub result: u32,
    /// The words after the result type and the result.
    pub operands: &'a [u32],
}

impl Instruction<'_> {
    #[inline]
    fn end(&self) -> usize {
        self.offset + 1 + usize::from(self.ty != 0) + usize::from(self.result != 0) + self.operands.len()
    }

    /// Says that `error` is in this instruction.
    pub fn blame(&self, error: Error) -> Error {
        error.at(self.op, self.offset)
    }
}

impl<'a> Binary<'a> {
    pub fn new(words: &'a [u32]) -> Result<Self> {
        let bound = match *words {
            [spv::MAGIC_NUMBER, _, _, bound, _, ..] => bound as usize,
            [spv::MAGIC_NUMBER, ..] => return Err(Error::malformed("the module ends inside its header")),
            _ => return Err(not_spirv()),
        };
        if bound > limits::ID_BOUND.max {
            return Err(Error::past(limits::ID_BOUND));
        }
        let mut binary = Binary { words, definitions: vec![0; bound], sets: FxHashMap::default() };
        let mut offset = HEADER_WORDS;
        while offset < words.len() {
            let inst = binary.instruction_at(offset).ok_or_else(|| binary.fault_at(offset))?;
            binary.define(inst).map_err(|error| inst.blame(error))?;
            offset = inst.end();
        }
        Ok(binary)
    }

    #[inline]
    fn instruction_at(&self, offset: usize) -> Option<Instruction<'a>> {
        let (op, len) = split_first_word(*self.words.get(offset)?);
        let row = op.row()?;
        let mut operands = self.words.get(offset + 1..offset + len)?;
        let mut take_id =
            |is_there| if is_there { operands.split_off_first().copied().filter(|&id| id != 0) } else { Some(0) };
        let (ty, result) = (take_id(row.has_result_type())?, take_id(row.has_result())?);
        Some(Instruction { op, row, offset, ty, result, operands })
    }

    /// Why there is no instruction at `offset`.
    #[cold]
    fn fault_at(&self, offset: usize) -> Error {
        let (op, len) = split_first_word(self.words[offset]);
        match op.row() {
            _ if len == 0 => Error::malformed(format!("the instruction at word {offset} has a length of 0")),
            _ if offset + len > self.words.len() => {
                Error::malformed("the module ends inside an instruction").at(op, offset)
            }
            None => Error::unsupported(format!("unknown opcode {} at word {offset}", op.0)),
            Some(_) => Error::malformed("the result or its type is missing or 0").at(op, offset),
        }
    }

    #[inline]
    fn define(&mut self, inst: Instruction<'_>) -> Result<()> {
        match (inst.result, self.definitions.get_mut(inst.result as usize)) {
            (0, _) => {}
            (_, Some(offset @ 0)) => *offset = inst.offset as u32,
            (id, Some(_)) => return Err(Error::malformed(format!("id {id} is defined twice"))),
            (id, None) => return Err(Error::malformed(format!("id {id} is not below the module's bound"))),
        }
        if inst.op == Op::ExtInstImport
            && let Some(set) = Kind::of_set(&decode_string(inst.operands))
        {
            self.sets.insert(inst.result, set);
        }
        Ok(())
    }

    pub fn version(&self) -> Version {
        Version(self.words[1])
    }

    pub fn bound(&self) -> usize {
        self.definitions.len()
    }

    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'a>> {
        std::iter::successors(self.instruction_at(HEADER_WORDS), |inst| self.instruction_at(inst.end()))
    }

    pub fn definition(&self, id: u32) -> Option<Instruction<'a>> {
        match *self.definitions.get(id as usize)? {
            0 => None,
            offset => self.instruction_at(offset as usize),
        }
    }

    /// The enumeration of the set that an `OpExtInst` draws on.
    pub fn set_of(&self, ext_inst: Instruction<'_>) -> Option<Kind> {
        self.sets.get(ext_inst.operands.first()?).copied()
    }

    /// The declaration of the type of the numbers in a constant or a switch.
    pub fn number_type(&self, inst: Instruction<'_>) -> Option<Instruction<'a>> {
        let ty = if inst.op == Op::Switch { self.definition(*inst.operands.first()?)?.ty } else { inst.ty };
        self.definition(ty)
            .filter(|ty| matches!((ty.op, ty.operands), (Op::TypeInt | Op::TypeFloat, [1..=u32::MAX, ..])))
    }

    /// Calls `visit` with the kind and words of each operand, and checks their number.
    #[inline]
    pub fn visit_operands(
        &self,
        inst: Instruction<'a>,
        mut visit: impl FnMut(Kind, &'a [u32]) -> Result<()>,
    ) -> Result<()> {
        let (mut pattern, mut rest) = (Pattern::new(inst.row.operands()), inst.operands);
        while let [word, ..] = *rest {
            let kind = match pattern.advance() {
                Some(kind) => kind,
                None => surplus_kind(inst.op, &pattern)?,
            };
            let len = match kind {
                Kind::IdRef => 1,
                Kind::LiteralString => string_len(rest).ok_or_else(|| Error::malformed("a string does not end"))?,
                Kind::LiteralContextDependentNumber => {
                    let ty = self.number_type(inst).ok_or_else(|| Error::malformed("a number has no numeric type"))?;
                    ty.operands[0].div_ceil(u32::BITS) as usize
                }
                Kind::LiteralExtInstInteger => {
                    pattern.saw_ext_inst(self.set_of(inst), word);
                    1
                }
                _ => {
                    pattern.saw(kind, word);
                    1
                }
            };
            visit(kind, rest.split_off(..len).ok_or_else(|| Error::malformed("a number is too short for its type"))?)?;
        }
        if pattern.is_satisfied() { Ok(()) } else { Err(Error::malformed("an operand is missing")) }
    }
}

/// What an operand beyond the grammar is. After an unknown decoration or execution mode, the opcode tells.
#[cold]
fn surplus_kind(op: Op, pattern: &Pattern) -> Result<Kind> {
    match op {
        _ if !pattern.is_open() => Err(Error::malformed("there are too many operands")),
        Op::Decorate | Op::MemberDecorate | Op::ExecutionMode | Op::LoopMerge => Ok(Kind::LiteralInteger),
        Op::DecorateString | Op::MemberDecorateString => Ok(Kind::LiteralString),
        Op::DecorateId | Op::MemberDecorateIdEXT | Op::ExecutionModeId => Ok(Kind::IdRef),
        _ => Err(Error::unsupported("an unknown enumerant has operands")),
    }
}
