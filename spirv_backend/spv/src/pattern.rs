//! Follows an instruction's operands one at a time, as enumerants bring operands of their own.

use crate::{Kind, Operand, Quantifier};

/// The operands that may still come in an instruction. Pairs are given one half at a time.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// The next operand is the last.
    stack: [Operand; CAPACITY],
    len: usize,
    is_open: bool,
}

/// More than an instruction and all the bits of a mask can ask for.
const CAPACITY: usize = 48;

impl Pattern {
    #[inline]
    pub fn new(operands: &[Operand]) -> Self {
        let mut pattern = Pattern { stack: [one(Kind::IdRef); _], len: 0, is_open: false };
        pattern.expect(operands);
        pattern
    }

    #[inline]
    fn expect(&mut self, operands: &[Operand]) {
        for &operand in operands.iter().rev() {
            self.stack[self.len] = operand;
            self.len += 1;
        }
    }

    /// The kind of the next operand, given that there is one.
    #[inline]
    pub fn advance(&mut self) -> Option<Kind> {
        let Operand { kind, quantifier } = *self.stack[..self.len].last()?;
        if quantifier != Quantifier::Many {
            self.len -= 1;
        }
        let (first, second) = match kind {
            Kind::PairLiteralIntegerIdRef => (Kind::LiteralContextDependentNumber, Kind::IdRef),
            Kind::PairIdRefLiteralInteger => (Kind::IdRef, Kind::LiteralInteger),
            Kind::PairIdRefIdRef => (Kind::IdRef, Kind::IdRef),
            _ => return Some(kind),
        };
        self.expect(&[one(second)]);
        Some(first)
    }

    /// Notes that the literal operand of `kind` was `word`, which may bring more operands.
    #[inline]
    pub fn saw(&mut self, kind: Kind, word: u32) {
        let kind = if kind == Kind::LiteralSpecConstantOpInteger { Kind::Op } else { kind };
        if kind.rows().is_empty() {
            return;
        }
        // The lowest bit's operands come first, so they go on the stack last.
        let mut rest = word;
        loop {
            let value = if kind.is_mask() && rest != 0 { 1 << rest.ilog2() } else { rest };
            match kind.row(value) {
                Some(row) if self.len + row.operands().len() < CAPACITY => self.expect(row.operands()),
                _ => self.is_open = true,
            }
            rest ^= value;
            if rest == 0 {
                break;
            }
        }
    }

    /// Notes that an `OpExtInst` is instruction `number` of `set`. The arguments of an unknown one are ids.
    pub fn saw_ext_inst(&mut self, set: Option<Kind>, number: u32) {
        if let Some(row) = set.filter(|&set| set != Kind::ShaderDebug).and_then(|set| set.row(number)) {
            self.len = 0;
            self.expect(row.operands());
        }
    }

    /// Whether the instruction may end here.
    #[inline]
    pub fn is_satisfied(&self) -> bool {
        self.stack[..self.len].iter().all(|operand| operand.quantifier != Quantifier::One)
    }

    /// Whether another operand may come.
    pub fn takes_more(&self) -> bool {
        self.len > 0 || self.is_open
    }

    /// Whether an enumerant was unknown, so that operands may follow which the grammar does not describe.
    pub fn is_open(&self) -> bool {
        self.is_open
    }
}

const fn one(kind: Kind) -> Operand {
    Operand { kind, quantifier: Quantifier::One }
}
