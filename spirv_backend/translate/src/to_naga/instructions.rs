//! Sends each instruction to the code for its kind, and builds operators and conversions.
//!
//! In SPIR-V the opcode says whether integers are signed, and in naga their type does, so operands are converted.

use ir::spv::{MemoryAccess, Op};
use ir::{Flags, Value};
use naga::{
    BinaryOperator as Binary, DerivativeAxis as Axis, DerivativeControl as Control, Expression, MathFunction,
    RelationalFunction, Scalar, ScalarKind, UnaryOperator as Unary,
};

use super::narrow::narrow_bits;
use super::types::Shape;
use super::{Body, Expr, atomics};
use crate::Result;

/// What an operation takes its integers to be. With `None`, either will do.
pub(super) type Sign = Option<ScalarKind>;
pub(super) const SIGNED: Sign = Some(ScalarKind::Sint);
pub(super) const UNSIGNED: Sign = Some(ScalarKind::Uint);

fn operator(op: Op) -> Option<(Binary, Sign)> {
    Some(match op {
        Op::IAdd | Op::FAdd => (Binary::Add, None),
        Op::ISub | Op::FSub => (Binary::Subtract, None),
        Op::IMul | Op::FMul => (Binary::Multiply, None),
        Op::FDiv => (Binary::Divide, None),
        Op::SDiv => (Binary::Divide, SIGNED),
        Op::UDiv => (Binary::Divide, UNSIGNED),
        Op::FRem => (Binary::Modulo, None),
        Op::SRem => (Binary::Modulo, SIGNED),
        Op::UMod => (Binary::Modulo, UNSIGNED),
        Op::BitwiseAnd => (Binary::And, None),
        Op::BitwiseOr => (Binary::InclusiveOr, None),
        Op::BitwiseXor => (Binary::ExclusiveOr, None),
        Op::ShiftLeftLogical => (Binary::ShiftLeft, None),
        Op::ShiftRightArithmetic => (Binary::ShiftRight, SIGNED),
        Op::ShiftRightLogical => (Binary::ShiftRight, UNSIGNED),
        Op::LogicalAnd => (Binary::LogicalAnd, None),
        Op::LogicalOr => (Binary::LogicalOr, None),
        Op::IEqual | Op::FOrdEqual | Op::LogicalEqual => (Binary::Equal, None),
        Op::INotEqual | Op::FUnordNotEqual | Op::LogicalNotEqual => (Binary::NotEqual, None),
        Op::FOrdLessThan => (Binary::Less, None),
        Op::SLessThan => (Binary::Less, SIGNED),
        Op::ULessThan => (Binary::Less, UNSIGNED),
        Op::FOrdLessThanEqual => (Binary::LessEqual, None),
        Op::SLessThanEqual => (Binary::LessEqual, SIGNED),
        Op::ULessThanEqual => (Binary::LessEqual, UNSIGNED),
        Op::FOrdGreaterThan => (Binary::Greater, None),
        Op::SGreaterThan => (Binary::Greater, SIGNED),
        Op::UGreaterThan => (Binary::Greater, UNSIGNED),
        Op::FOrdGreaterThanEqual => (Binary::GreaterEqual, None),
        Op::SGreaterThanEqual => (Binary::GreaterEqual, SIGNED),
        Op::UGreaterThanEqual => (Binary::GreaterEqual, UNSIGNED),
        _ => return None,
    })
}

/// The comparison that is true exactly when `op` is not.
fn opposite(op: Op) -> Option<Op> {
    Some(match op {
        Op::FUnordEqual => Op::FOrdNotEqual,
        Op::FUnordLessThan => Op::FOrdGreaterThanEqual,
        Op::FUnordLessThanEqual => Op::FOrdGreaterThan,
        Op::FUnordGreaterThan => Op::FOrdLessThanEqual,
        Op::FUnordGreaterThanEqual => Op::FOrdLessThan,
        _ => return None,
    })
}

fn derivative(op: Op) -> Option<(Axis, Control)> {
    Some(match op {
        Op::DPdx => (Axis::X, Control::None),
        Op::DPdy => (Axis::Y, Control::None),
        Op::Fwidth => (Axis::Width, Control::None),
        Op::DPdxFine => (Axis::X, Control::Fine),
        Op::DPdyFine => (Axis::Y, Control::Fine),
        Op::FwidthFine => (Axis::Width, Control::Fine),
        Op::DPdxCoarse => (Axis::X, Control::Coarse),
        Op::DPdyCoarse => (Axis::Y, Control::Coarse),
        Op::FwidthCoarse => (Axis::Width, Control::Coarse),
        _ => return None,
    })
}

impl Body<'_, '_> {
    /// Adds the statements that `inst` takes, and gives its result if it has one.
    pub fn instruction(&mut self, inst: Value) -> Result<Option<Expr>> {
        let (op, operands) = (self.function[inst].op, self.function.values(inst));
        if self.function[inst].flags.contains(Flags::NO_CONTRACTION) && !self.ir.source_facts.is_only_invariant {
            return self.unit.lacks("`precise`; -Dprecise= goes without it");
        }
        if matches!(op, Op::Load | Op::Store | Op::CopyMemory) {
            self.check_memory_access(inst)?;
        }
        match (op, operands) {
            (Op::Store, &[pointer, value, ..]) => {
                let value = self.value(value)?;
                self.store_to(pointer, value)?;
            }
            (Op::CopyMemory, &[target, source, ..]) => {
                let value = self.load_from(source)?;
                self.store_to(target, value)?;
            }
            (Op::FunctionCall, _) => return self.call(operands),
            (Op::ImageWrite, _) => self.image_write(inst)?,
            (Op::ControlBarrier | Op::MemoryBarrier, _) => self.barrier(operands)?,
            (Op::DemoteToHelperInvocation, _) => self.discard()?,
            (Op::Nop | Op::AssumeTrueKHR, _) => {}
            _ if op.is_ext_inst() && self.ir.is_non_semantic_set(operands[0]) => {}
            _ if atomics::is_atomic(op) => return self.atomic(inst),
            _ => {
                let value = self.computation(inst, op, operands)?;
                return self.wrap_result(inst, value).map(Some);
            }
        }
        Ok(None)
    }

    fn check_memory_access(&self, inst: Value) -> Result {
        let mask = MemoryAccess(self.function.literals(inst).first().copied().unwrap_or(0));
        if mask.contains(MemoryAccess::MakePointerAvailable) || mask.contains(MemoryAccess::MakePointerVisible) {
            let pointer = self.function.values(inst)[0];
            if self.ir.storage_class(self.type_of(pointer)) != Some(ir::spv::StorageClass::Workgroup) {
                return self.unit.lacks("coherent access of Vulkan's memory model");
            }
        }
        Ok(())
    }

    fn computation(&mut self, inst: Value, op: Op, operands: &[Value]) -> Result<Expr> {
        match (op, operands) {
            (Op::Load, &[pointer, ..]) => self.load_from(pointer),
            (Op::CopyObject | Op::ExpectKHR, &[value, ..]) => self.value(value),
            (Op::Image | Op::SampledImage, &[image, ..]) => self.handle(image),
            (Op::ArrayLength, &[block]) => self.array_length(block, self.function.literals(inst)[0]),
            (Op::ExtInst, &[set, ref arguments @ ..]) if self.ir.is_glsl_set(set) => {
                self.glsl_function(inst, arguments)
            }
            (Op::ExtInst, &[set, ..]) => self.unit.lacks(format_args!("function of {}", self.ir.text(set))),
            (_, &[left, right]) if operator(op).is_some() || opposite(op).is_some() || op == Op::FOrdNotEqual => {
                self.operation(op, self.shape_of(inst)?, left, right)
            }
            _ => {
                let kinds = [
                    Self::unary_operation,
                    Self::composite_operation,
                    Self::matrix_operation,
                    Self::core_function,
                    Self::image_operation,
                    Self::subgroup_operation,
                ];
                for kind in kinds {
                    if let Some(result) = kind(self, inst)? {
                        return Ok(result);
                    }
                }
                // An operand of a type that the language lacks says more than the opcode.
                for &operand in operands.iter().chain([&inst]) {
                    let ty = self.type_of(operand);
                    if ty != ir::Type::NONE && self.ir[ty].op != Op::TypeVoid && !super::usage::is_handle(self.ir, ty) {
                        self.unit.ty(self.ir.pointee(ty).unwrap_or(ty))?;
                    }
                }
                match op {
                    Op::Intrinsic => self.unit.lacks("instruction of GL_EXT_spirv_intrinsics"),
                    Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => {
                        self.unit.lacks("fragment interlock")
                    }
                    _ => self.unit.lacks(format_args!("operation like Op{op:?}")),
                }
            }
        }
    }

    fn operation(&mut self, op: Op, result: Shape, left: Value, right: Value) -> Result<Expr> {
        if let Some(opposite) = opposite(op) {
            let value = self.operation(opposite, result, left, right)?;
            return Ok(self.unary(Unary::LogicalNot, value));
        }
        let Some((operator, sign)) = operator(op) else {
            // Unlike `!=`, this is false for a NaN.
            let (left, right) = (self.shared(left)?, self.shared(right)?);
            let (less, greater) = (self.binary(left, Binary::Less, right), self.binary(left, Binary::Greater, right));
            return Ok(self.binary(less, Binary::InclusiveOr, greater));
        };
        let working = if result.is_integer() { result } else { self.shape_of(left)? };
        let working = working.with_sign(sign.unwrap_or(working.scalar.kind)).scalar;
        let is_shift = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight);
        let left = self.converted(left, working)?;
        let right = self.converted(right, if is_shift { Scalar::U32 } else { working })?;
        let operator = match operator {
            Binary::LogicalAnd if result.count > 1 => Binary::And,
            Binary::LogicalOr if result.count > 1 => Binary::InclusiveOr,
            other => other,
        };
        let value = self.binary(left, operator, right);
        Ok(if result.is_integer() { self.convert(value, working, result.scalar) } else { value })
    }

    /// An operand that can be used twice.
    pub fn shared(&mut self, value: Value) -> Result<Expr> {
        let expression = self.value(value)?;
        Ok(self.share(expression))
    }

    fn unary_operation(&mut self, inst: Value) -> Result<Option<Expr>> {
        let (op, &[operand]) = (self.function[inst].op, self.function.values(inst)) else { return Ok(None) };
        Ok(Some(match op {
            Op::FNegate | Op::SNegate | Op::Not | Op::LogicalNot => {
                let (result, is_negation) = (self.shape_of(inst)?, matches!(op, Op::FNegate | Op::SNegate));
                let working = if is_negation { result.with_sign(ScalarKind::Sint) } else { result }.scalar;
                let operator = match op {
                    Op::Not => Unary::BitwiseNot,
                    Op::LogicalNot => Unary::LogicalNot,
                    _ => Unary::Negate,
                };
                let operand = self.converted(operand, working)?;
                let value = self.unary(operator, operand);
                self.convert(value, working, result.scalar)
            }
            Op::SConvert | Op::ConvertSToF | Op::ConvertFToS => self.conversion(inst, operand, ScalarKind::Sint)?,
            Op::UConvert | Op::ConvertUToF | Op::ConvertFToU | Op::FConvert => {
                self.conversion(inst, operand, ScalarKind::Uint)?
            }
            Op::Bitcast if [inst, operand].iter().any(|&it| narrow_bits(self.ir, self.type_of(it)).is_some()) => {
                self.regroup(operand, self.type_of(inst))?
            }
            Op::Bitcast => {
                let (from, to) = (self.shape_of(operand)?, self.shape_of(inst)?);
                let value = self.value(operand)?;
                self.reinterpret(value, from, to)
            }
            Op::Any | Op::All => {
                let fun = if op == Op::Any { RelationalFunction::Any } else { RelationalFunction::All };
                let argument = self.value(operand)?;
                self.add(Expression::Relational { fun, argument })
            }
            Op::IsNan | Op::IsInf => self.classify(op, operand)?,
            Op::QuantizeToF16 => {
                let value = self.value(operand)?;
                self.math(MathFunction::QuantizeToF16, &[value])
            }
            _ => {
                let Some((axis, ctrl)) = derivative(op) else { return Ok(None) };
                self.need_fragment("derivative")?;
                self.unit.needs.derivatives = true;
                let (scalar, expr) = (self.shape_of(inst)?.scalar, self.converted(operand, Scalar::F32)?);
                let value = self.add(Expression::Derivative { axis, ctrl, expr });
                self.convert(value, Scalar::F32, scalar)
            }
        }))
    }

    fn conversion(&mut self, inst: Value, operand: Value, kind: ScalarKind) -> Result<Expr> {
        let (from, to) = (self.shape_of(operand)?.with_sign(kind), self.shape_of(inst)?);
        let value = self.with_sign(operand, kind)?;
        let value = self.convert(value, from.scalar, to.with_sign(kind).scalar);
        Ok(self.convert(value, to.with_sign(kind).scalar, to.scalar))
    }

    /// WGSL has no `isnan` or `isinf`, and Metal's fast mathematics folds them, so they test the bits of the magnitude.
    fn classify(&mut self, op: Op, operand: Value) -> Result<Expr> {
        let shape = self.shape_of(operand)?;
        let (float, word, magnitude, infinity) = match shape.scalar {
            Scalar::F64 => (Scalar::F64, Scalar::U64, u64::MAX >> 1, f64::INFINITY.to_bits()),
            _ => (Scalar::F32, Scalar::U32, (u32::MAX >> 1).into(), f32::INFINITY.to_bits().into()),
        };
        let value = self.converted(operand, float)?;
        let (bits, mask) =
            (self.reinterpret(value, shape.of(float), shape.of(word)), self.bits(shape.of(word), magnitude));
        let (magnitude, infinity) = (self.binary(bits, Binary::And, mask), self.bits(shape.of(word), infinity));
        Ok(self.binary(magnitude, if op == Op::IsNan { Binary::Greater } else { Binary::Equal }, infinity))
    }
}
