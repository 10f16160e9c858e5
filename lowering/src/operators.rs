//! Unary and binary operators on values.

use hir::{Binary, Scalar, ScalarType, Unary};
use ir::spv::Op;
use ir::{Type, Value};

use crate::context::Lowering;

/// The instruction for an operator on components of one type.
fn opcode(operator: Binary, scalar: ScalarType) -> Op {
    let is_bool = scalar == ScalarType::Bool;
    let [float, signed, unsigned] = match operator {
        Binary::Add => [Op::FAdd, Op::IAdd, Op::IAdd],
        Binary::Sub => [Op::FSub, Op::ISub, Op::ISub],
        Binary::Mul => [Op::FMul, Op::IMul, Op::IMul],
        Binary::Div => [Op::FDiv, Op::SDiv, Op::UDiv],
        Binary::Mod => [Op::FMod, Op::SMod, Op::UMod],
        Binary::Rem => [Op::FRem, Op::SRem, Op::UMod],
        Binary::ShiftLeft => return Op::ShiftLeftLogical,
        Binary::ShiftRight if scalar.is_signed() => return Op::ShiftRightArithmetic,
        Binary::ShiftRight => return Op::ShiftRightLogical,
        Binary::BitAnd => return Op::BitwiseAnd,
        Binary::BitOr => return Op::BitwiseOr,
        Binary::BitXor => return Op::BitwiseXor,
        Binary::And => return Op::LogicalAnd,
        Binary::Or => return Op::LogicalOr,
        Binary::Xor => return Op::LogicalNotEqual,
        Binary::Equal if is_bool => return Op::LogicalEqual,
        Binary::NotEqual if is_bool => return Op::LogicalNotEqual,
        Binary::Equal => [Op::FOrdEqual, Op::IEqual, Op::IEqual],
        Binary::NotEqual => [Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual],
        Binary::Less => [Op::FOrdLessThan, Op::SLessThan, Op::ULessThan],
        Binary::LessEqual => [Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual],
        Binary::Greater => [Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan],
        Binary::GreaterEqual => [Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual],
    };
    match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed() => signed,
        _ => unsigned,
    }
}

impl Lowering<'_> {
    pub fn unary(&mut self, operator: Unary, ty: Type, operand: Value) -> Value {
        let op = match operator {
            Unary::Not => Op::LogicalNot,
            Unary::BitNot => Op::Not,
            Unary::Negate if self.module[ty].op == Op::TypeMatrix => {
                return self.build(ty, |this, column, column_type| {
                    let old = this.extract(operand, column);
                    this.emit(Op::FNegate, column_type, &[old])
                });
            }
            Unary::Negate if self.module[self.component_type(ty)].op == Op::TypeFloat => Op::FNegate,
            Unary::Negate => Op::SNegate,
        };
        self.emit(op, ty, &[operand])
    }

    /// [`hir::ExprKind::Binary`] on two evaluated operands, the left one of type `left_type`.
    pub fn binary(&mut self, operator: Binary, ty: Type, left_type: hir::Type, [left, right]: [Value; 2]) -> Value {
        if matches!(operator, Binary::Equal | Binary::NotEqual) && !left_type.is_scalar() {
            return self.compare(operator, left_type, [left, right]);
        }
        let op = opcode(operator, self.hir.types.scalar_of(left_type).unwrap_or(ScalarType::U32));
        let shapes = [left, right].map(|operand| self.module[self.type_of(operand)].op);
        let is_scalar = |shape| matches!(shape, Op::TypeFloat | Op::TypeInt | Op::TypeBool);
        if shapes[0] == shapes[1] && shapes[0] != Op::TypeMatrix {
            return self.emit(op, ty, &[left, right]);
        }
        if operator == Binary::Mul {
            let scaling = match shapes[usize::from(is_scalar(shapes[0]))] {
                Op::TypeVector | Op::TypeVectorIdEXT => (op == Op::FMul).then_some(Op::VectorTimesScalar),
                _ => Some(Op::MatrixTimesScalar),
            };
            match (shapes, scaling) {
                ([_, shape], Some(scaling)) if is_scalar(shape) => return self.emit(scaling, ty, &[left, right]),
                ([shape, _], Some(scaling)) if is_scalar(shape) => return self.emit(scaling, ty, &[right, left]),
                ([Op::TypeMatrix, Op::TypeMatrix], _) => return self.emit(Op::MatrixTimesMatrix, ty, &[left, right]),
                ([Op::TypeMatrix, _], _) => return self.emit(Op::MatrixTimesVector, ty, &[left, right]),
                ([_, Op::TypeMatrix], _) => return self.emit(Op::VectorTimesMatrix, ty, &[left, right]),
                _ => {}
            }
        }
        self.componentwise(op, ty, [left, right])
    }

    /// Computes a `uint` size or index from two integers, as early as they allow.
    pub fn word_operation(&mut self, op: Op, first: Value, second: Value) -> Value {
        let known = [first, second].map(|it| self.module.scalar_bits(it).map(|bits| [Scalar::from_u32(bits as u32)]));
        if let [Some(first), Some(second)] = &known
            && let Some(result) = const_eval::core(op.0, &[first, second], ScalarType::U32)
        {
            return self.module.const_u32(result[0].bits as u32);
        }
        let word = self.ty(hir::Type::UINT);
        let apply = |this: &mut Self, op, operands: &[Value]| match operands.iter().all(|it| it.is_global()) {
            true => this.module.spec_constant_op(op, word, operands, &[]),
            false => this.body.emit(op, word, operands),
        };
        let operands = [first, second].map(|operand| match self.module.width(self.type_of(operand)) {
            Some(32) => operand,
            _ => apply(self, Op::SConvert, &[operand]),
        });
        apply(self, op, &operands)
    }

    /// Applies `op` to each component. A scalar operand stands for all components.
    pub fn componentwise(&mut self, op: Op, ty: Type, operands: [Value; 2]) -> Value {
        let is_matrix = self.module[ty].op == Op::TypeMatrix;
        let shape = if is_matrix { self.module.values(ty)[0].as_type() } else { ty };
        let operands = operands.map(|operand| match self.type_of(operand) {
            scalar if self.module.is_scalar(scalar) => {
                let wide = self.with_component(shape, scalar);
                self.splat(wide, operand)
            }
            _ => operand,
        });
        if !is_matrix {
            return self.emit(op, ty, &operands);
        }
        self.build(ty, |this, column, _| {
            let columns = operands.map(|it| if this.type_of(it) == ty { this.extract(it, column) } else { it });
            this.emit(op, shape, &columns)
        })
    }

    /// `==` or `!=` on whole values.
    fn compare(&mut self, operator: Binary, ty: hir::Type, operands: [Value; 2]) -> Value {
        let (types, boolean, lowered) = (&self.hir.types, self.ty(hir::Type::BOOL), self.type_of(operands[0]));
        let is_equal = operator == Binary::Equal;
        let (reduction, junction) = if is_equal { (Op::All, Op::LogicalAnd) } else { (Op::Any, Op::LogicalOr) };
        match (self.module[lowered].op, types.scalar_of(ty)) {
            (Op::TypePointer, _) => {
                let words = hir::Type::vector(ScalarType::U32, 2);
                let operands = operands.map(|operand| self.convert(operand, ty, words));
                return self.compare(operator, words, operands);
            }
            (_, Some(scalar)) if ty.is_scalar() => return self.emit(opcode(operator, scalar), boolean, &operands),
            // A specialization constant has no reductions.
            (Op::TypeVector | Op::TypeVectorIdEXT, Some(scalar)) if !self.is_specializing() => {
                let booleans = self.with_component(lowered, boolean);
                let each = self.emit(opcode(operator, scalar), booleans, &operands);
                return self.emit(reduction, boolean, &[each]);
            }
            _ => {}
        }
        let neutral = self.module.const_bool(is_equal);
        if let (true, Some(element)) = (self.takes_a_loop(lowered), types.element(ty)) {
            let so_far = self.temporary(boolean);
            self.body.store(so_far, neutral);
            self.for_each_element(operands, |this, _, elements| {
                let (next, old) = (this.compare(operator, element, elements), this.body.load(boolean, so_far));
                let new = this.emit(junction, boolean, &[old, next]);
                this.body.store(so_far, new);
            });
            return self.body.load(boolean, so_far);
        }
        let Some(count) = self.part_count(lowered) else {
            return self.fail(boolean, format!("values of type `{}` cannot be compared", self.hir.type_name(ty)));
        };
        (0..count).fold(neutral, |so_far, position| {
            let part = types.element(ty).unwrap_or_else(|| types.members(ty)[position as usize].ty);
            let parts = operands.map(|operand| self.extract(operand, position));
            let next = self.compare(operator, part, parts);
            if position == 0 { next } else { self.emit(junction, boolean, &[so_far, next]) }
        })
    }
}
