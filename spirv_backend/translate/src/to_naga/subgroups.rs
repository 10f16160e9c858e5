//! Subgroup operations.

use ir::Value;
use ir::spv::{GroupOperation, Op};
use naga::{
    BallotFindBitOrder, BinaryOperator as Binary, CollectiveOperation as Collective, Direction, Expression, GatherMode,
    MathFunction, RelationalFunction, Scalar, ShaderStage, Statement, SubgroupOperation as Operation,
};

use super::instructions::{SIGNED, Sign, UNSIGNED};
use super::types::Shape;
use super::{Body, Expr, Unit};
use crate::Result;

const MAX_SUBGROUP_SIZE: f64 = 128.0;
const QUAD_SIZE: f64 = 4.0;

fn arithmetic(op: Op) -> Option<(Operation, Sign)> {
    Some(match op {
        Op::GroupNonUniformIAdd | Op::GroupNonUniformFAdd => (Operation::Add, None),
        Op::GroupNonUniformIMul | Op::GroupNonUniformFMul => (Operation::Mul, None),
        Op::GroupNonUniformSMin | Op::GroupNonUniformFMin => (Operation::Min, SIGNED),
        Op::GroupNonUniformUMin => (Operation::Min, UNSIGNED),
        Op::GroupNonUniformSMax | Op::GroupNonUniformFMax => (Operation::Max, SIGNED),
        Op::GroupNonUniformUMax => (Operation::Max, UNSIGNED),
        Op::GroupNonUniformBitwiseAnd | Op::GroupNonUniformLogicalAnd => (Operation::And, None),
        Op::GroupNonUniformBitwiseOr | Op::GroupNonUniformLogicalOr => (Operation::Or, None),
        Op::GroupNonUniformBitwiseXor | Op::GroupNonUniformLogicalXor => (Operation::Xor, None),
        _ => return None,
    })
}

impl Unit<'_> {
    pub fn need_subgroups(&mut self) -> Result {
        self.needs.subgroups = true;
        if self.stage == ShaderStage::Vertex { self.lacks("subgroup in a vertex shader") } else { Ok(()) }
    }
}

impl Body<'_, '_> {
    pub fn subgroup_operation(&mut self, inst: Value) -> Result<Option<Expr>> {
        // The first operand is the scope, which Vulkan fixes.
        let (op, [_, operands @ ..]) = (self.function[inst].op, self.function.values(inst)) else { return Ok(None) };
        let value = match (op, operands) {
            (Op::GroupNonUniformElect, _) => {
                let (one, zero) = (self.uint(1), self.uint(0));
                let before = self.collective(Operation::Add, Collective::ExclusiveScan, Shape::U32, one);
                self.binary(before, Binary::Equal, zero)
            }
            (Op::GroupNonUniformAll | Op::GroupNonUniformAny, &[predicate]) => {
                let operation = if op == Op::GroupNonUniformAll { Operation::All } else { Operation::Any };
                let (shape, predicate) = (self.shape_of(predicate)?, self.value(predicate)?);
                self.collective(operation, Collective::Reduce, shape, predicate)
            }
            (Op::GroupNonUniformAllEqual, &[value]) => self.all_equal(value)?,
            (Op::GroupNonUniformBallot, &[predicate]) => {
                let (predicate, result) = (Some(self.value(predicate)?), self.add(Expression::SubgroupBallotResult));
                self.push(Statement::SubgroupBallot { result, predicate });
                result
            }
            (Op::GroupNonUniformBallotFindLSB | Op::GroupNonUniformBallotFindMSB, &[ballot]) => {
                let is_lowest = op == Op::GroupNonUniformBallotFindLSB;
                let order = if is_lowest { BallotFindBitOrder::Lsb } else { BallotFindBitOrder::Msb };
                let (argument, result) = (self.shared(ballot)?, self.subgroup_result(Shape::U32));
                self.push(Statement::SubgroupBallotFindBit { order, argument, result });
                self.convert(result, Scalar::U32, self.shape_of(inst)?.scalar)
            }
            (Op::GroupNonUniformBallotBitCount, &[ballot])
                if self.function.literals(inst) == [GroupOperation::Reduce.0] =>
            {
                let (ballot, ones) = (self.value(ballot)?, self.number(Shape::U32.times(4), 1));
                let counts = self.math(MathFunction::CountOneBits, &[ballot]);
                self.math(MathFunction::Dot, &[counts, ones])
            }
            (_, &[value, ref rest @ ..]) => match (self.gather_mode(op, rest.first().copied())?, arithmetic(op)) {
                (Some(mode), _) => {
                    let (shape, argument) = (self.shape_of(value)?, self.value(value)?);
                    self.gather(mode, shape, argument)
                }
                (_, Some((operation, sign))) => self.reduce_or_scan(inst, operation, sign, value)?,
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        self.unit.need_subgroups()?;
        Ok(Some(value))
    }

    fn subgroup_result(&mut self, shape: Shape) -> Expr {
        let ty = self.unit.shape_type(shape);
        self.add(Expression::SubgroupOperationResult { ty })
    }

    fn collective(&mut self, op: Operation, collective_op: Collective, shape: Shape, argument: Expr) -> Expr {
        let result = self.subgroup_result(shape);
        self.push(Statement::SubgroupCollectiveOperation { op, collective_op, argument, result });
        result
    }

    fn gather(&mut self, mode: GatherMode, shape: Shape, argument: Expr) -> Expr {
        let working = numeric(shape);
        let (argument, result) = (self.convert(argument, shape.scalar, working.scalar), self.subgroup_result(working));
        self.push(Statement::SubgroupGather { mode, argument, result });
        self.convert(result, working.scalar, shape.scalar)
    }

    fn all_equal(&mut self, value: Value) -> Result<Expr> {
        let (shape, own) = (self.shape_of(value)?, self.shared(value)?);
        let first = self.gather(GatherMode::BroadcastFirst, shape, own);
        let mut is_equal = self.binary(own, Binary::Equal, first);
        if shape.count > 1 {
            is_equal = self.add(Expression::Relational { fun: RelationalFunction::All, argument: is_equal });
        }
        Ok(self.collective(Operation::All, Collective::Reduce, Shape::U32.of(Scalar::BOOL), is_equal))
    }

    fn gather_mode(&mut self, op: Op, operand: Option<Value>) -> Result<Option<GatherMode>> {
        let mode = match (op, operand.and_then(|operand| self.ir.scalar_bits(operand))) {
            (Op::GroupNonUniformBroadcastFirst, _) => return Ok(Some(GatherMode::BroadcastFirst)),
            (Op::GroupNonUniformQuadSwap, Some(direction @ 0..3)) => {
                return Ok(Some(GatherMode::QuadSwap(
                    [Direction::X, Direction::Y, Direction::Diagonal][direction as usize],
                )));
            }
            (Op::GroupNonUniformBroadcast, Some(id)) if (id as f64) < MAX_SUBGROUP_SIZE => GatherMode::Broadcast,
            (Op::GroupNonUniformQuadBroadcast, Some(id)) if (id as f64) < QUAD_SIZE => GatherMode::QuadBroadcast,
            (Op::GroupNonUniformBroadcast | Op::GroupNonUniformShuffle, _) => GatherMode::Shuffle,
            (Op::GroupNonUniformShuffleXor, _) => GatherMode::ShuffleXor,
            (Op::GroupNonUniformShuffleUp, _) => GatherMode::ShuffleUp,
            (Op::GroupNonUniformShuffleDown, _) => GatherMode::ShuffleDown,
            _ => return Ok(None),
        };
        let Some(operand) = operand else { return Ok(None) };
        let mut index = self.converted(operand, Scalar::U32)?;
        if self.is_constant[index.index()] && !self.all(index, |index| index < MAX_SUBGROUP_SIZE) {
            index = self.at_run_time(index);
        }
        Ok(Some(mode(index)))
    }

    fn reduce_or_scan(&mut self, inst: Value, operation: Operation, sign: Sign, value: Value) -> Result<Expr> {
        let has_scans = matches!(operation, Operation::Add | Operation::Mul);
        let collective = match self.function.literals(inst).first().copied().map(GroupOperation) {
            Some(GroupOperation::Reduce) => Collective::Reduce,
            Some(GroupOperation::InclusiveScan) if has_scans => Collective::InclusiveScan,
            Some(GroupOperation::ExclusiveScan) if has_scans => Collective::ExclusiveScan,
            _ => return self.unit.lacks("clustered subgroup operation, and no scan but of sums and products"),
        };
        let result = self.shape_of(inst)?;
        let working = sign.map_or(numeric(result), |kind| result.with_sign(kind));
        let argument = self.converted(value, working.scalar)?;
        let value = self.collective(operation, collective, working, argument);
        Ok(self.convert(value, working.scalar, result.scalar))
    }
}

/// A `bool` goes between invocations as 0 or 1.
fn numeric(shape: Shape) -> Shape {
    if shape.scalar == Scalar::BOOL { shape.of(Scalar::U32) } else { shape }
}
