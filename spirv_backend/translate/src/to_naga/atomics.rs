//! Atomic operations, on 32-bit integers in buffers and shared memory.

use ir::Value;
use ir::spv::{MemorySemantics as Semantics, Op};
use naga::{AtomicFunction as Atomic, BinaryOperator as Binary, Block, Expression, PredeclaredType, Scalar, Statement};

use super::instructions::{SIGNED, Sign, UNSIGNED};
use super::nesting::LOOP_DEPTH;
use super::places::Place;
use super::stored::Form;
use super::types::Shape;
use super::{Body, Expr};
use crate::Result;

fn function(op: Op) -> Option<(Atomic, Sign)> {
    Some(match op {
        Op::AtomicIAdd | Op::AtomicIIncrement => (Atomic::Add, None),
        Op::AtomicISub | Op::AtomicIDecrement => (Atomic::Subtract, None),
        Op::AtomicAnd => (Atomic::And, None),
        Op::AtomicOr => (Atomic::InclusiveOr, None),
        Op::AtomicXor => (Atomic::ExclusiveOr, None),
        Op::AtomicSMin => (Atomic::Min, SIGNED),
        Op::AtomicUMin => (Atomic::Min, UNSIGNED),
        Op::AtomicSMax => (Atomic::Max, SIGNED),
        Op::AtomicUMax => (Atomic::Max, UNSIGNED),
        Op::AtomicExchange => (Atomic::Exchange { compare: None }, None),
        _ => return None,
    })
}

pub(super) fn is_atomic(op: Op) -> bool {
    function(op).is_some()
        || matches!(
            op,
            Op::AtomicLoad
                | Op::AtomicStore
                | Op::AtomicCompareExchange
                | Op::AtomicFAddEXT
                | Op::AtomicFMinEXT
                | Op::AtomicFMaxEXT
        )
}

impl Body<'_, '_> {
    pub fn atomic(&mut self, inst: Value) -> Result<Option<Expr>> {
        let (op, operands) = (self.function[inst].op, self.function.values(inst));
        let (place, ty) = (self.place(operands[0])?, self.pointee(operands[0])?);
        let shape = self.unit.shape(ty)?;
        if !shape.is_integer() || self.ir.width(ty) != Some(u32::BITS) {
            return self.unit.lacks("atomic operation on anything but a 32-bit integer");
        }
        let ordering =
            Semantics::Acquire | Semantics::Release | Semantics::AcquireRelease | Semantics::SequentiallyConsistent;
        if self.ir.scalar_bits(operands[2]).is_none_or(|semantics| semantics as u32 & ordering.0 != 0) {
            return self.unit.lacks("atomic operation that acquires or releases");
        }
        let (pointer, scalar) = match self.unpadded(place) {
            Place::Stored(pointer, stored) if matches!(stored.form, Form::Atomic) => (pointer, shape.scalar),
            Place::Words(words) if words.words.is_atomic => (self.word_pointer(words), Scalar::U32),
            // Nothing writes this buffer.
            _ if op == Op::AtomicLoad => return self.load_from(operands[0]).map(Some),
            _ => return self.unit.lacks("atomic operation on this memory"),
        };
        let old = match (op, &operands[3..], function(op)) {
            (Op::AtomicLoad, ..) => {
                let value = self.load(pointer);
                self.name_as(value, None)
            }
            (Op::AtomicStore, &[value], _) => {
                let value = self.converted(value, scalar)?;
                self.store(pointer, value);
                return Ok(None);
            }
            (Op::AtomicCompareExchange, &[_, value, comparator], _) => {
                let (value, comparator) = (self.converted(value, scalar)?, self.converted(comparator, scalar)?);
                self.compare_exchange(pointer, scalar, value, comparator)?
            }
            (_, rest, Some((fun, sign))) if sign.is_none_or(|kind| kind == scalar.kind) => {
                let value = match rest {
                    &[value] => self.converted(value, scalar)?,
                    _ => self.number(shape.of(scalar), 1),
                };
                let ty = self.unit.shape_type(shape.of(scalar));
                let result = self.add(Expression::AtomicResult { ty, comparison: false });
                self.push(Statement::Atomic { pointer, fun, value, result: Some(result) });
                result
            }
            _ => return self.unit.lacks("atomic minimum or maximum of an integer that is stored with the other sign"),
        };
        Ok(Some(self.convert(old, scalar, shape.scalar)))
    }

    /// The languages' exchange may fail though the values are equal, and SPIR-V's may not. So it is
    ///
    /// ```text
    /// loop { result = exchange; old = result.old_value; if result.exchanged | old != comparator { break; } }
    /// ```
    fn compare_exchange(&mut self, pointer: Expr, scalar: Scalar, value: Expr, comparator: Expr) -> Result<Expr> {
        let (pointer, value, comparator) = (self.settle(pointer), self.share(value), self.share(comparator));
        let ty = self.unit.shape_type(Shape::U32.of(scalar));
        let old = self.local(Some("old".into()), ty);
        let ty = self.unit.out.generate_predeclared_type(PredeclaredType::AtomicCompareExchangeWeakResult(scalar));
        let mut body = Block::new();
        self.breakable(|this| {
            body = this.nested(LOOP_DEPTH, |this| {
                let result = this.add(Expression::AtomicResult { ty, comparison: true });
                let fun = Atomic::Exchange { compare: Some(comparator) };
                this.push(Statement::Atomic { pointer, fun, value, result: Some(result) });
                let (seen, is_exchanged) = (this.part(result, 0), this.part(result, 1));
                this.store(old, seen);
                let differs = this.binary(seen, Binary::NotEqual, comparator);
                let is_done = this.binary(is_exchanged, Binary::LogicalOr, differs);
                this.break_when(is_done);
                Ok(())
            })?;
            Ok(())
        })?;
        self.push(Statement::Loop { body, continuing: Block::new(), break_if: None });
        Ok(self.load(old))
    }

    /// The same pointer, with its indices worked out here.
    pub fn settle(&mut self, pointer: Expr) -> Expr {
        let settled = match self.out.expressions[pointer] {
            Expression::AccessIndex { base, index } => Expression::AccessIndex { base: self.settle(base), index },
            Expression::Access { base, index } => {
                Expression::Access { base: self.settle(base), index: self.share(index) }
            }
            _ => return pointer,
        };
        self.add(settled)
    }
}
