//! Unary and binary operators on values.

use hir::{Binary, Scalar, ScalarType, Unary};
use ir::spv::{Op, since};
use ir::{Type, Value};

use crate::emitter::Emitter;
use crate::operations::{aggregates, composites, conversions};
use crate::shapes;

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

pub fn unary(out: &mut Emitter, operator: Unary, ty: Type, operand: Value) -> Value {
    let op = match operator {
        Unary::Not => Op::LogicalNot,
        Unary::BitNot => Op::Not,
        Unary::Negate if out.module[ty].op == Op::TypeMatrix => {
            return composites::build(out, ty, |out, column, column_type| {
                let old = composites::extract(out, operand, column);
                out.emit(Op::FNegate, column_type, &[old])
            });
        }
        Unary::Negate if out.module[shapes::component_type(&out.module, ty)].op == Op::TypeFloat => Op::FNegate,
        Unary::Negate => Op::SNegate,
    };
    out.emit(op, ty, &[operand])
}

/// [`hir::ExprKind::Binary`] on two evaluated operands, which have these `types` in the source.
#[inline]
pub fn binary(out: &mut Emitter, operator: Binary, ty: Type, types: [hir::Type; 2], operands: [Value; 2]) -> Value {
    match types[0].numeric() {
        Some(left) if types[0].is_scalar() && types[1].is_scalar() => {
            out.emit(opcode(operator, left.scalar), ty, &operands)
        }
        _ => binary_by_shape(out, operator, ty, types[0], operands),
    }
}

#[inline(never)]
fn binary_by_shape(
    out: &mut Emitter,
    operator: Binary,
    ty: Type,
    left_type: hir::Type,
    [left, right]: [Value; 2],
) -> Value {
    if matches!(operator, Binary::Equal | Binary::NotEqual) && !left_type.is_scalar() {
        return compare(out, operator, left_type, [left, right]);
    }
    let op = opcode(operator, out.hir.types.scalar_of(left_type).unwrap_or(ScalarType::U32));
    let shapes = [left, right].map(|operand| out.module[out.type_of(operand)].op);

    if shapes[0] == shapes[1] && shapes[0] != Op::TypeMatrix {
        return out.emit(op, ty, &[left, right]);
    }
    if operator == Binary::Mul {
        let scaled = if shapes[0].is_scalar_type() { shapes[1] } else { shapes[0] };
        let scaling = match scaled {
            Op::TypeVector | Op::TypeVectorIdEXT => (op == Op::FMul).then_some(Op::VectorTimesScalar),
            _ => Some(Op::MatrixTimesScalar),
        };
        match (shapes, scaling) {
            ([_, shape], Some(scaling)) if shape.is_scalar_type() => return out.emit(scaling, ty, &[left, right]),
            ([shape, _], Some(scaling)) if shape.is_scalar_type() => return out.emit(scaling, ty, &[right, left]),
            ([Op::TypeMatrix, Op::TypeMatrix], _) => return out.emit(Op::MatrixTimesMatrix, ty, &[left, right]),
            ([Op::TypeMatrix, _], _) => return out.emit(Op::MatrixTimesVector, ty, &[left, right]),
            ([_, Op::TypeMatrix], _) => return out.emit(Op::VectorTimesMatrix, ty, &[left, right]),
            _ => {}
        }
    }
    componentwise(out, op, ty, [left, right])
}

/// Computes a `uint` size or index from two integers, as early as they allow.
pub fn word_operation(out: &mut Emitter, op: Op, first: Value, second: Value) -> Value {
    let known = [first, second].map(|it| out.module.scalar_bits(it).map(|bits| [Scalar::from_u32(bits as u32)]));
    if let [Some(first), Some(second)] = &known
        && let Some(result) = const_eval::core(op.0, &[first, second], ScalarType::U32)
    {
        return out.module.const_u32(result[0].bits as u32);
    }
    let word = out.scalar_type(ScalarType::U32);
    let apply = |out: &mut Emitter, op, operands: &[Value]| {
        if operands.iter().all(|it| it.is_global()) {
            out.module.spec_constant_op(op, word, operands, &[])
        } else {
            out.body.emit(op, word, operands)
        }
    };
    let operands = [first, second].map(|operand| match out.module.width(out.type_of(operand)) {
        Some(u32::BITS) => operand,
        _ => apply(out, Op::SConvert, &[operand]),
    });
    apply(out, op, &operands)
}

/// Applies `op` to each component. A scalar operand stands for all components.
pub fn componentwise(out: &mut Emitter, op: Op, ty: Type, operands: [Value; 2]) -> Value {
    let is_matrix = out.module[ty].op == Op::TypeMatrix;
    let shape = if is_matrix { out.module.values(ty)[0].as_type() } else { ty };
    let operands = operands.map(|operand| match out.type_of(operand) {
        scalar if out.module.is_scalar(scalar) => {
            let wide = shapes::with_component(&mut out.module, shape, scalar);
            composites::splat(out, wide, operand)
        }
        _ => operand,
    });
    if !is_matrix {
        return out.emit(op, ty, &operands);
    }
    composites::build(out, ty, |out, column, _| {
        let columns = operands.map(|it| if out.type_of(it) == ty { composites::extract(out, it, column) } else { it });
        out.emit(op, shape, &columns)
    })
}

/// `==` or `!=` on whole values.
fn compare(out: &mut Emitter, operator: Binary, ty: hir::Type, operands: [Value; 2]) -> Value {
    let types = &out.hir.types;
    let boolean = out.scalar_type(ScalarType::Bool);
    let lowered = out.type_of(operands[0]);
    let is_equal = operator == Binary::Equal;
    let (reduction, junction) = if is_equal { (Op::All, Op::LogicalAnd) } else { (Op::Any, Op::LogicalOr) };
    match (out.module[lowered].op, types.scalar_of(ty)) {
        (Op::TypePointer, _) => {
            let words = hir::Type::vector(ScalarType::U32, 2);
            let word = out.scalar_type(ScalarType::U32);
            let pair = out.module.type_vector(word, 2);
            let operands = operands.map(|operand| conversions::convert_to(out, operand, ty, words, pair));
            return compare(out, operator, words, operands);
        }
        (_, Some(scalar)) if ty.is_scalar() => return out.emit(opcode(operator, scalar), boolean, &operands),
        // A specialization constant has no reductions.
        (Op::TypeVector | Op::TypeVectorIdEXT, Some(scalar)) if !out.is_specializing() => {
            let booleans = shapes::with_component(&mut out.module, lowered, boolean);
            let each = out.emit(opcode(operator, scalar), booleans, &operands);
            return out.emit(reduction, boolean, &[each]);
        }
        _ => {}
    }
    let neutral = out.module.const_bool(is_equal);
    if aggregates::takes_a_loop(&out.module, lowered)
        && let Some(element) = types.element(ty)
    {
        let so_far = out.temporary(boolean);
        out.body.store(so_far, neutral);
        aggregates::for_each_element(out, operands, |out, _, elements| {
            let next = compare(out, operator, element, elements);
            let old = out.body.load(boolean, so_far);
            let new = out.emit(junction, boolean, &[old, next]);
            out.body.store(so_far, new);
        });
        return out.body.load(boolean, so_far);
    }
    let Some(count) = shapes::part_count(&out.module, lowered) else {
        return out.fail(boolean, format!("values of type `{}` cannot be compared", out.hir.type_name(ty)));
    };
    let mut result = neutral;
    for position in 0..count {
        let part = types.element(ty).unwrap_or_else(|| types.members(ty)[position as usize].ty);
        let parts = operands.map(|operand| composites::extract(out, operand, position));
        let next = compare(out, operator, part, parts);
        result = if position == 0 { next } else { out.emit(junction, boolean, &[result, next]) };
    }
    result
}

/// `OpSelect` by one `bool`, which before SPIR-V 1.4 serves only scalars.
pub fn select(out: &mut Emitter, ty: Type, mut condition: Value, then: Value, otherwise: Value) -> Value {
    match out.module[ty].op {
        // In a specialization constant, lavapipe applies one `bool` to the first component only.
        _ if out.module.version >= since::SELECT_OF_COMPOSITES && !out.is_specializing() => {}
        Op::TypeVector | Op::TypeVectorIdEXT => {
            let boolean = out.type_of(condition);
            let conditions = shapes::with_component(&mut out.module, ty, boolean);
            condition = composites::splat(out, conditions, condition);
        }
        Op::TypeMatrix | Op::TypeStruct | Op::TypeArray => {
            return composites::build(out, ty, |out, position, part| {
                let then = composites::extract(out, then, position);
                let otherwise = composites::extract(out, otherwise, position);
                select(out, part, condition, then, otherwise)
            });
        }
        _ => {}
    }
    out.emit(Op::Select, ty, &[condition, then, otherwise])
}
