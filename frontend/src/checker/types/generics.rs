//! Types with `<…>` parameters: long vectors, cooperative matrices and vectors, and tensors.

use hir::{ExprId, Extent, Family, Generic, RawInstruction, RawOperand, ScalarType, Span, Type, TypeKind};
use smallvec::{SmallVec, smallvec};
use spv::Op;

use super::specialization::Specialized;
use crate::checker::context::Context;
use crate::tables::features::Feature;

#[derive(Clone, Copy)]
pub(crate) enum TypeArgument {
    Type(Type),
    Value(ExprId),
}

const MAX_TENSOR_DIMENSIONS: u32 = 5;
/// As many as one SPIR-V instruction can list.
const MAX_VECTOR_LENGTH: u32 = 65_532;

/// The number type that a `spirv_type` spells out, if GLSL has it too.
fn spelled_scalar(raw: &RawInstruction) -> Option<ScalarType> {
    let is_spelled = |scalar: &ScalarType| {
        let (op, words) = if scalar.is_float() { (Op::TypeFloat, 1) } else { (Op::TypeInt, 2) };
        let literals = [scalar.bits().into(), scalar.is_signed().into()].map(Some);
        let given =
            raw.operands.iter().map(|it| if let RawOperand::Literal(value) = it { Some(value.bits) } else { None });
        raw.number == op.0.into() && given.eq(literals.into_iter().take(words))
    };
    ScalarType::ALL.into_iter().filter(|&scalar| scalar != ScalarType::Bool).find(is_spelled)
}

pub(crate) fn generic_type(
    cx: &mut Context,
    specialized: &mut Specialized,
    family: Family,
    arguments: &[TypeArgument],
    span: Span,
) -> Type {
    let (scalar, values) = match (family, arguments) {
        (Family::TensorLayout | Family::TensorView, _) => (None, arguments),
        (_, [TypeArgument::Type(ty), values @ ..]) => match cx.module.types.kind(*ty) {
            TypeKind::Scalar(scalar)
                if scalar != ScalarType::Bool || matches!(family, Family::LongVector | Family::Tensor) =>
            {
                (Some(scalar), values)
            }
            TypeKind::Raw(raw) if let Some(scalar) = spelled_scalar(&cx.module.raw_instructions[raw]) => {
                (Some(scalar), values)
            }
            _ => return bad_type_arguments(cx, family, span),
        },
        _ => return bad_type_arguments(cx, family, span),
    };
    instantiate(cx, specialized, family, scalar, values, span)
}

pub(crate) fn long_vector(cx: &mut Context, scalar: ScalarType, length: u32) -> Type {
    let parameters = smallvec![Extent::Literal(length)];
    cx.module.types.generic(Generic { family: Family::LongVector, scalar: Some(scalar), parameters })
}

/// `fcoopmatNV<bits, …>` and its kin.
pub(crate) fn cooperative_matrix_nv(
    cx: &mut Context,
    specialized: &mut Specialized,
    kind: ScalarType,
    arguments: &[TypeArgument],
    span: Span,
) -> Type {
    use ScalarType::*;
    let family = Family::CooperativeMatrixNv;
    let [TypeArgument::Value(bits), values @ ..] = arguments else { return bad_type_arguments(cx, family, span) };
    let bits = cx.module.constant(*bits).map(|bits| bits[0].as_u64());
    let same_kind =
        |scalar: &ScalarType| (scalar.is_float(), scalar.is_signed()) == (kind.is_float(), kind.is_signed());
    match [F16, F32, F64, I8, I16, I32, U8, U16, U32]
        .into_iter()
        .filter(same_kind)
        .find(|it| bits == Some(it.bits().into()))
    {
        Some(scalar) => instantiate(cx, specialized, family, Some(scalar), values, span),
        None => bad_type_arguments(cx, family, span),
    }
}

fn instantiate(
    cx: &mut Context,
    specialized: &mut Specialized,
    family: Family,
    scalar: Option<ScalarType>,
    values: &[TypeArgument],
    span: Span,
) -> Type {
    let mut parameters: SmallVec<[Extent; 4]> = SmallVec::new();
    for value in values {
        let TypeArgument::Value(value) = *value else { return bad_type_arguments(cx, family, span) };
        let least = u32::from(parameters.is_empty() && cx.module.constant(value).is_some());
        parameters.push(specialized.extent(cx, value, least, "a type's parameter"));
    }
    let first = parameters.first().and_then(|first| first.default_value()).unwrap_or(0);
    let (count, is_valid) = match family {
        Family::LongVector | Family::CooperativeVector | Family::Tensor => (1, true),
        Family::CooperativeMatrixNv => (3, true),
        Family::CooperativeMatrix => {
            let last_use = spv::CooperativeMatrixUse::MatrixAccumulatorKHR.0;
            (4, !matches!(parameters.get(3), Some(&Extent::Literal(usage)) if usage > last_use))
        }
        Family::TensorLayout => (2, (1..=MAX_TENSOR_DIMENSIONS).contains(&first)),
        Family::TensorView => (2 + first as usize, (1..=MAX_TENSOR_DIMENSIONS).contains(&first)),
    };
    if is_valid && scalar.is_none() {
        // No clamping, no dimensions of its own, and the identity permutation.
        let given = parameters.len();
        parameters.extend((given..count).map(|position| Extent::Literal(position.saturating_sub(2) as u32)));
    }
    if !is_valid || parameters.len() != count {
        return bad_type_arguments(cx, family, span);
    }
    if matches!(family, Family::LongVector | Family::CooperativeVector) && first > MAX_VECTOR_LENGTH {
        cx.error(span, format_args!("a vector is limited to {MAX_VECTOR_LENGTH} components"));
        return Type::ERROR;
    }
    let feature = match (family, scalar) {
        (Family::Tensor, Some(ScalarType::BF16)) => Feature::BFloat16Tensors,
        (Family::Tensor, Some(ScalarType::E5M2)) => Feature::E5M2Tensors,
        (Family::Tensor, Some(ScalarType::E4M3)) => Feature::E4M3Tensors,
        _ => Feature::Core,
    };
    cx.require(feature, "a tensor of this type", span);
    // These types came after the `StorageBuffer` class, and the cooperative ones need the Vulkan memory model.
    if !matches!(family, Family::TensorLayout | Family::TensorView) {
        cx.module.features |= hir::Features::STORAGE_BUFFER_CLASS;
    }
    if matches!(family, Family::CooperativeVector | Family::CooperativeMatrix | Family::CooperativeMatrixNv) {
        cx.module.use_memory_model(span);
    }
    cx.module.types.generic(Generic { family, scalar, parameters })
}

#[cold]
fn bad_type_arguments(cx: &mut Context, family: Family, span: Span) -> Type {
    let usage = match family {
        Family::LongVector | Family::CooperativeVector => "scalar type, length",
        Family::CooperativeMatrix => "numeric type, scope, rows, columns, use",
        Family::CooperativeMatrixNv => "bits, scope, rows, columns",
        Family::TensorLayout => "1 to 5 dimensions, clamp mode",
        Family::TensorView => "1 to 5 dimensions, has dimensions, permutation…",
        Family::Tensor => "scalar type, rank",
    };
    cx.error(span, format_args!("this type takes the parameters `<{usage}>`"));
    Type::ERROR
}
