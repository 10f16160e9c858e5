//! The rows as flat tables, packed while this crate compiles.
//!
//! They hold offsets instead of pointers, because the loader would relocate every pointer at each process start.

use std::fmt;

use crate::rows::{DEFINITIONS, TEXT};
use crate::{Capability, Kind, Op, Version};

/// A value of one of SPIR-V's enumerations.
pub trait Enumerant: Copy {
    const KIND: Kind;

    fn word(self) -> u32;

    /// What the grammar says about this value, if it knows it.
    #[inline]
    fn row(self) -> Option<&'static Row> {
        Self::KIND.row(self.word())
    }
}

/// An operand of an instruction, or one that an enumerant brings with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub kind: Kind,
    pub quantifier: Quantifier,
}

/// How often an operand occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    One,
    Optional,
    Many,
}

/// An opcode or enumerant.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    value: u32,
    version: Version,
    text: u32,
    operands: u16,
    capabilities: u16,
    name_len: u8,
    names_len: u8,
    extensions_len: u8,
    operand_count: u8,
    capability_count: u8,
    has_result_type: bool,
    has_result: bool,
    ids_come_first: bool,
}

impl Row {
    pub fn value(&self) -> u32 {
        self.value
    }

    /// The specification's name; an opcode's lacks the `Op`.
    pub fn name(&self) -> &'static str {
        self.text(0, self.name_len).trim_start_matches('_')
    }

    /// The name, then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.text(0, self.names_len).split(' ').map(|name| name.trim_start_matches('_'))
    }

    /// The operands that follow the result type and the result.
    #[inline]
    pub fn operands(&self) -> &'static [Operand] {
        &TABLES.operands[self.operands.into()..][..self.operand_count.into()]
    }

    #[inline]
    pub fn has_result_type(&self) -> bool {
        self.has_result_type
    }

    #[inline]
    pub fn has_result(&self) -> bool {
        self.has_result
    }

    /// Whether no id can follow a literal among the operands.
    #[inline]
    pub fn ids_come_first(&self) -> bool {
        self.ids_come_first
    }

    /// Any one of these enables the row. For a capability, these are the ones that it implies.
    pub fn capabilities(&self) -> &'static [Capability] {
        &TABLES.capabilities[self.capabilities.into()..][..self.capability_count.into()]
    }

    /// The first version that has the row without an extension.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Any one of these provides the row before [`Row::version`].
    pub fn extensions(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.text(self.names_len, self.extensions_len).split_terminator(' ')
    }

    /// The extension to declare in a module of `version`: of several, the one that most vendors share.
    pub fn extension_for(&self, version: Version) -> Option<&'static str> {
        if version >= self.version {
            return None;
        }
        self.extensions().min_by_key(|name| (!name.starts_with("SPV_KHR"), !name.starts_with("SPV_EXT")))
    }

    fn text(&self, offset: u8, len: u8) -> &'static str {
        let start = self.text as usize + usize::from(offset);
        &TEXT[start..start + usize::from(len)]
    }

    fn is_called(&self, name: &str) -> bool {
        // The length rules out most rows without a look at their text. It may count a leading `_`.
        let has_aliases = self.name_len != self.names_len;
        if !has_aliases && usize::from(self.name_len).abs_diff(name.len()) > 1 {
            return false;
        }
        self.names().any(|known| known == name)
    }
}

impl Kind {
    /// The rows of an enumeration by rising value; none for an id, a literal or a pair.
    #[inline]
    pub fn rows(self) -> &'static [Row] {
        match TABLES.first_row.get(self as usize..self as usize + 2) {
            Some(&[start, end]) => &TABLES.rows[start.into()..end.into()],
            _ => &[],
        }
    }

    /// The row of `value`; for a mask, of one bit.
    #[inline]
    pub fn row(self, value: u32) -> Option<&'static Row> {
        if self == Kind::Op {
            return TABLES.rows.get(usize::from(*TABLES.row_of_opcode.get(value as usize)?));
        }
        let rows = self.rows();
        match rows.get(value as usize) {
            Some(row) if row.value == value => Some(row),
            _ => rows.binary_search_by_key(&value, Row::value).ok().map(|index| &rows[index]),
        }
    }

    /// The row with this name or alias.
    pub fn row_named(self, name: &str) -> Option<&'static Row> {
        self.rows().iter().find(|row| row.is_called(name))
    }

    /// The values whose rows describe `word`: each set bit of a mask from the lowest up, otherwise `word` itself.
    pub fn split(self, word: u32) -> impl Iterator<Item = u32> {
        let mut rest = Some(word);
        std::iter::from_fn(move || {
            let bits = rest?;
            let value = if self.is_mask() && bits != 0 { 1 << bits.trailing_zeros() } else { bits };
            rest = if value == bits { None } else { Some(bits - value) };
            Some(value)
        })
    }

    /// Writes `word` as the assembly language does: names joined by `|`, and a number where there is no name.
    pub fn write_value(self, word: u32, out: &mut dyn fmt::Write) -> fmt::Result {
        for (index, value) in self.split(word).enumerate() {
            if index > 0 {
                out.write_char('|')?;
            }
            match self.row(value) {
                Some(row) => out.write_str(row.name())?,
                None => write!(out, "{value}")?,
            }
        }
        Ok(())
    }
}

/// A row as `grammar!` gives it. The lengths measure its part of `TEXT`.
pub(crate) struct Definition {
    pub value: u32,
    pub name: usize,
    pub names: usize,
    pub extensions: usize,
    pub operands: &'static [Operand],
    pub capabilities: &'static [Capability],
    pub version: Version,
}

/// `for`, which constant evaluation lacks.
macro_rules! each {
    ($item:ident in $slice:expr => $body:block) => {
        let mut rest: &[_] = $slice;
        while let [$item, tail @ ..] = rest {
            rest = tail;
            $body
        }
    };
}

struct Sizes {
    rows: usize,
    operands: usize,
    capabilities: usize,
}

const SIZES: Sizes = {
    let mut sizes = Sizes { rows: 0, operands: 0, capabilities: 0 };
    each!(kind in DEFINITIONS => {
        each!(row in kind => {
            sizes.rows += 1;
            sizes.operands += row.operands.len();
            sizes.capabilities += row.capabilities.len();
        });
    });
    sizes
};

/// The length of an array that the values of `kind` index.
pub(crate) const fn value_count(kind: Kind) -> usize {
    DEFINITIONS[kind as usize].last().unwrap().value as usize + 1
}

struct Tables {
    first_row: [u16; DEFINITIONS.len() + 1],
    row_of_opcode: [u16; value_count(Kind::Op)],
    rows: [Row; SIZES.rows],
    operands: [Operand; SIZES.operands],
    capabilities: [Capability; SIZES.capabilities],
}

static TABLES: Tables = {
    let blank = &DEFINITIONS[Kind::Op as usize][Op::Nop.0 as usize];
    let mut next = Sizes { rows: 0, operands: 0, capabilities: 0 };
    let mut tables = Tables {
        first_row: [0; _],
        row_of_opcode: [u16::MAX; _],
        rows: [pack(blank, 0, &next); _],
        operands: [Operand { kind: Kind::IdRef, quantifier: Quantifier::One }; _],
        capabilities: [Capability(0); _],
    };
    let (mut kind, mut text) = (0, 0);
    each!(rows in DEFINITIONS => {
        each!(row in rows => {
            if kind == Kind::Op as usize {
                tables.row_of_opcode[row.value as usize] = next.rows as u16;
            }
            tables.rows[next.rows] = pack(row, text, &next);
            next.rows += 1;
            text += row.names + row.extensions;
            each!(operand in row.operands => {
                tables.operands[next.operands] = *operand;
                next.operands += 1;
            });
            each!(capability in row.capabilities => {
                tables.capabilities[next.capabilities] = *capability;
                next.capabilities += 1;
            });
        });
        kind += 1;
        tables.first_row[kind] = next.rows as u16;
    });
    tables
};

const fn pack(row: &Definition, text: usize, next: &Sizes) -> Row {
    assert!(row.names <= u8::MAX as usize && row.extensions <= u8::MAX as usize);
    let (results, has_result_type) = match row.operands {
        [Operand { kind: Kind::IdResultType, .. }, ..] => (2, true),
        [Operand { kind: Kind::IdResult, .. }, ..] => (1, false),
        _ => (0, false),
    };
    Row {
        value: row.value,
        version: row.version,
        text: text as u32,
        operands: (next.operands + results) as u16,
        capabilities: next.capabilities as u16,
        name_len: row.name as u8,
        names_len: row.names as u8,
        extensions_len: row.extensions as u8,
        operand_count: (row.operands.len() - results) as u8,
        capability_count: row.capabilities.len() as u8,
        has_result_type,
        has_result: results > 0,
        ids_come_first: ids_come_first(row.operands),
    }
}

const fn ids_come_first(operands: &[Operand]) -> bool {
    let mut after_literal = false;
    each!(operand in operands => {
        if operand.kind.is_id() && after_literal || brings_ids(operand.kind) {
            return false;
        }
        after_literal |= !operand.kind.is_id();
    });
    true
}

/// Whether an operand that starts with a literal may go on with ids.
const fn brings_ids(kind: Kind) -> bool {
    if kind as usize >= DEFINITIONS.len() {
        return matches!(
            kind,
            Kind::LiteralSpecConstantOpInteger
                | Kind::PairLiteralIntegerIdRef
                | Kind::PairIdRefLiteralInteger
                | Kind::PairIdRefIdRef
        );
    }
    each!(row in DEFINITIONS[kind as usize] => {
        each!(operand in row.operands => {
            if operand.kind.is_id() {
                return true;
            }
        });
    });
    false
}
