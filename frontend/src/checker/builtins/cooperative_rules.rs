//! How the types in a call on cooperative matrices, cooperative vectors or tensors must agree.

use hir::{ExprId, ExprKind, Extent, Family, Generic, Qualifier, ScalarType, Storage, Type, TypeKind};
use smallvec::SmallVec;
use spv::{CooperativeMatrixReduce, CooperativeMatrixUse as Use, Op, TensorOperands};

use super::arguments::Call;
use super::memory_rules;
use crate::checker::context::Context;
use crate::checker::types::generics;
use crate::checker::types::generics::TypeArgument;
use crate::checker::types::specialization::Specialized;
use crate::tables::extensions::Extension;

/// The positions of a cooperative matrix's parameters.
const SCOPE: usize = 0;
const ROWS: usize = 1;
const COLUMNS: usize = 2;
const USE: usize = 3;

/// The rule that a call breaks, if any.
type Verdict = Result<(), &'static str>;

fn rule(holds: bool, text: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(text) }
}

/// Whether two sizes can be equal once the shader is specialized.
fn may_equal(a: Extent, b: Extent) -> bool {
    !matches!((a, b), (Extent::Literal(a), Extent::Literal(b)) if a != b)
}

fn has_use(matrix: &Generic, usage: Use) -> bool {
    matrix.parameters.get(USE).is_none_or(|&given| may_equal(given, Extent::Literal(usage.0)))
}

#[inline]
pub(crate) fn apply_cooperative_rules(cx: &mut Context, specialized: &mut Specialized, call: &mut Call, op: Op) {
    let arguments = &call.arguments[..];
    let verdict = match op {
        Op::CreateTensorLayoutNV => return create_addressing(cx, specialized, call, Family::TensorLayout),
        Op::CreateTensorViewNV => return create_addressing(cx, specialized, call, Family::TensorView),
        Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixLoadNV | Op::CooperativeVectorLoadNV => {
            check_buffer(cx, arguments[1], Qualifier::WRITE_ONLY)
        }
        Op::CooperativeMatrixStoreKHR | Op::CooperativeMatrixStoreNV | Op::CooperativeVectorStoreNV => {
            check_buffer(cx, arguments[1], Qualifier::READ_ONLY)
        }
        Op::CooperativeMatrixStoreTensorNV | Op::CooperativeVectorReduceSumAccumulateNV => {
            check_buffer(cx, arguments[1], Qualifier::READ_ONLY)
        }
        Op::CooperativeMatrixLoadTensorNV => {
            check_buffer(cx, arguments[1], Qualifier::WRITE_ONLY).and(check_tensor_load(cx, arguments))
        }
        Op::CooperativeVectorOuterProductAccumulateNV => {
            let agree = component_of(cx, arguments[0]) == component_of(cx, arguments[1]);
            check_buffer(cx, arguments[2], Qualifier::READ_ONLY)
                .and(rule(agree, "the vectors must have one component type"))
        }
        Op::CooperativeVectorMatrixMulNV => {
            check_buffer(cx, arguments[3], Qualifier::WRITE_ONLY).and(check_row_count(cx, arguments[0], arguments[6]))
        }
        Op::CooperativeVectorMatrixMulAddNV => check_buffer(cx, arguments[3], Qualifier::WRITE_ONLY)
            .and(check_buffer(cx, arguments[6], Qualifier::WRITE_ONLY))
            .and(check_row_count(cx, arguments[0], arguments[9])),
        Op::CooperativeMatrixMulAddKHR | Op::CooperativeMatrixMulAddNV => check_multiply_add(cx, arguments),
        Op::CooperativeMatrixTransposeNV | Op::CooperativeMatrixConvertUseEXT => check_transpose(cx, arguments),
        Op::CooperativeMatrixReduceNV => check_reduction(cx, arguments),
        Op::CooperativeMatrixPerElementOpNV => check_per_element(cx, arguments),
        Op::TensorLayoutSliceNV => check_dimension_count(cx, arguments, 2),
        Op::TensorLayoutSetBlockSizeNV | Op::TensorLayoutSetDimensionNV | Op::TensorLayoutSetStrideNV => {
            check_dimension_count(cx, arguments, 1)
        }
        Op::TensorViewSetDimensionNV | Op::TensorViewSetStrideNV => check_dimension_count(cx, arguments, 1),
        Op::TensorReadARM | Op::TensorWriteARM => check_tensor_access(cx, op, arguments),
        Op::TensorQuerySizeARM => check_tensor_dimension(cx, specialized, arguments),
        Op::BitCastArrayQCOM | Op::ExtractSubArrayQCOM => check_array_conversion(cx, op, arguments),
        Op::FConvert => check_saturated_conversion(cx, arguments),
        _ => return,
    };
    if let Err(broken) = verdict {
        cx.error(call.span, format_args!("{}: {broken}", call.function));
    }
}

fn generic_of<'a>(cx: &'a Context, argument: ExprId) -> &'a Generic {
    cx.module.types.as_generic(cx.ty(argument)).expect("the row takes a generic type here")
}

fn component_of(cx: &Context, argument: ExprId) -> Type {
    generic_of(cx, argument).scalar.map_or(Type::VOID, Type::scalar)
}

fn is_of_family(cx: &Context, argument: ExprId, family: Family) -> bool {
    cx.module.types.as_generic(cx.ty(argument)).is_some_and(|generic| generic.family == family)
}

/// The arguments are the parameters of the result's type.
fn create_addressing(cx: &mut Context, specialized: &mut Specialized, call: &mut Call, family: Family) {
    // A specialization constant must be the same parameter as it is in a declaration, where it is not converted.
    let unconverted = |argument: ExprId| {
        if let ExprKind::Convert(inner) = cx.module.exprs[argument].kind { inner } else { argument }
    };
    let parameters: SmallVec<[TypeArgument; 8]> =
        call.arguments.drain(..).map(|argument| TypeArgument::Value(unconverted(argument))).collect();
    call.result = generics::generic_type(cx, specialized, family, &parameters, call.span);
}

fn check_buffer(cx: &mut Context, buffer: ExprId, obstacle: Qualifier) -> Verdict {
    memory_rules::check_memory_access(cx, buffer, obstacle);
    let is_memory = matches!(cx.place(buffer).storage, Some(Storage::Buffer | Storage::Shared));
    rule(is_memory, "the array must be in a buffer or in shared memory")
}

fn check_row_count(cx: &Context, result: ExprId, rows: ExprId) -> Verdict {
    let rows = cx.module.constant(rows).map(|rows| Extent::Literal(rows[0].bits as u32));
    let fits = rows.is_none_or(|rows| may_equal(rows, generic_of(cx, result).parameters[0]));
    rule(fits, "the result must have a component for each of the matrix's rows")
}

fn check_multiply_add(cx: &Context, arguments: &[ExprId]) -> Verdict {
    let [a, b, c] = [0, 1, 2].map(|position| generic_of(cx, arguments[position]));
    let uses_fit = has_use(a, Use::MatrixAKHR) && has_use(b, Use::MatrixBKHR) && has_use(c, Use::MatrixAccumulatorKHR);
    rule(uses_fit, "the matrices must have the uses A, B and accumulator")?;
    let pairs = [
        (a, ROWS, c, ROWS),
        (a, COLUMNS, b, ROWS),
        (b, COLUMNS, c, COLUMNS),
        (a, SCOPE, c, SCOPE),
        (b, SCOPE, c, SCOPE),
    ];
    let sizes_fit = pairs.iter().all(|&(x, i, y, j)| may_equal(x.parameters[i], y.parameters[j]));
    rule(sizes_fit, "the matrices must be M×K, K×N and M×N, in one scope")
}

fn check_transpose(cx: &Context, arguments: &[ExprId]) -> Verdict {
    let (result, source) = (generic_of(cx, arguments[0]), generic_of(cx, arguments[1]));
    rule(has_use(source, Use::MatrixAccumulatorKHR), "the matrix must be an accumulator")?;
    rule(has_use(result, Use::MatrixBKHR) || has_use(result, Use::MatrixAKHR), "the result cannot be an accumulator")?;
    let mirrors = [(SCOPE, SCOPE), (ROWS, COLUMNS), (COLUMNS, ROWS)];
    rule(
        mirrors.iter().all(|&(i, j)| may_equal(result.parameters[i], source.parameters[j])),
        "the result must have the transposed size",
    )
}

/// The result and parameter types of a function that is passed by name.
fn callback(cx: &Context, argument: ExprId) -> Result<(Type, SmallVec<[Type; 4]>), &'static str> {
    let ExprKind::Function(function) = cx.module.exprs[argument].kind else {
        return Err("a function's name is expected");
    };
    let function = &cx.module.functions[function];
    let parameters = &cx.module.variables[function.parameters];
    rule(
        parameters.iter().all(|it| it.qualifiers.has(Qualifier::CONST)),
        "the function's parameters must all be `const in`",
    )?;
    Ok((function.result, parameters.iter().map(|parameter| parameter.ty).collect()))
}

fn check_reduction(cx: &Context, arguments: &[ExprId]) -> Verdict {
    let mask = cx.module.constant(arguments[2]).map_or(0, |mask| mask[0].bits);
    rule(
        (1..=CooperativeMatrixReduce::_2x2.0.into()).contains(&mask),
        "the mask must be a `gl_CooperativeMatrixReduce…` constant",
    )?;
    let (component, (result, parameters)) = (component_of(cx, arguments[1]), callback(cx, arguments[3])?);
    rule(component_of(cx, arguments[0]) == component, "the matrices must have one component type")?;
    rule(result == component && parameters[..] == [component; 2], "the function must combine two components into one")
}

fn check_per_element(cx: &Context, arguments: &[ExprId]) -> Verdict {
    let (component, (result, parameters)) = (component_of(cx, arguments[1]), callback(cx, arguments[2])?);
    rule(result == component, "the function must return a component")?;
    let matrix = cx.ty(arguments[1]);
    let passed = arguments[3..].iter().map(|&it| if cx.ty(it) == matrix { component } else { cx.ty(it) });
    let fits = [Type::UINT, Type::UINT, component].into_iter().chain(passed).eq(parameters);
    rule(fits, "the function must take a `uint` row and column, a component, and the further arguments")
}

/// After the layout come a view, a decoding function and one that decodes vectors, each of them optional.
fn check_tensor_load(cx: &Context, arguments: &[ExprId]) -> Verdict {
    let has_view = arguments.get(4).is_some_and(|&view| is_of_family(cx, view, Family::TensorView));
    let decoders = &arguments[4 + usize::from(has_view)..];
    let allowed = 1 + usize::from(cx.extensions.contains(Extension::NV_cooperative_matrix_decode_vector));
    rule(
        decoders.len() <= allowed,
        "it takes one decoding function, or two under GL_NV_cooperative_matrix_decode_vector",
    )?;
    let (types, component) = (&cx.module.types, component_of(cx, arguments[0]));
    let dimensions = generic_of(cx, arguments[3]).parameters[0];
    for (position, &decoder) in decoders.iter().enumerate() {
        let (result, parameters) = callback(cx, decoder)?;
        let is_coordinate =
            |ty| matches!(types.kind(ty), TypeKind::Array(Type::UINT, length) if may_equal(length, dimensions));
        let is_reference = |ty| cx.referent(ty).is_some();
        let fits =
            matches!(parameters[..], [block, a, b] if is_reference(block) && is_coordinate(a) && is_coordinate(b));
        rule(fits, "a decoding function takes a buffer reference and two `uint` arrays of coordinates")?;
        let is_vector = matches!(types.vector_length(result), Some(Extent::Literal(2 | 4 | 8)))
            && types.element(result) == Some(component);
        rule(position > 0 || result == component, "the decoding function must return a component")?;
        rule(position == 0 || is_vector, "the second decoding function must return 2, 4 or 8 components")?;
    }
    Ok(())
}

fn check_dimension_count(cx: &Context, arguments: &[ExprId], values_each: usize) -> Verdict {
    let dimensions = generic_of(cx, arguments[0]).parameters[0].default_value().unwrap_or(0) as usize;
    rule(
        arguments.len() - 1 == values_each * dimensions,
        "the number of arguments does not fit the number of dimensions",
    )
}

fn check_tensor_access(cx: &mut Context, op: Op, arguments: &[ExprId]) -> Verdict {
    let reads = op == Op::TensorReadARM;
    memory_rules::check_memory_access(
        cx,
        arguments[0],
        if reads { Qualifier::WRITE_ONLY } else { Qualifier::READ_ONLY },
    );
    let (types, component) = (&cx.module.types, component_of(cx, arguments[0]));
    let rank = generic_of(cx, arguments[0]).parameters[0];
    let has_rank =
        matches!(types.kind(cx.ty(arguments[1])), TypeKind::Array(Type::UINT, length) if may_equal(length, rank));
    rule(has_rank, "the coordinates must be a `uint` for each of the tensor's dimensions")?;
    let data = cx.ty(arguments[2]);
    let is_data = match types.kind(data) {
        TypeKind::Array(element, length) => element == component && length != Extent::Unsized,
        _ => data == component,
    };
    rule(is_data, "the data must be one of the tensor's elements, or a sized array of them")?;
    let operands = arguments.get(3).and_then(|&it| cx.module.constant(it)).map_or(0, |mask| mask[0].bits as u32);
    let has_default = TensorOperands(operands).contains(TensorOperands::OutOfBoundsValueARM);
    let defaults = arguments.get(4..).unwrap_or_default();
    rule(reads || !has_default, "only a read has an out-of-bounds value")?;
    rule(
        defaults.len() == usize::from(has_default),
        "a value follows if and only if the operands ask for an out-of-bounds value",
    )?;
    rule(
        defaults.iter().all(|&it| cx.is_constant(it) && cx.ty(it) == component),
        "the out-of-bounds value must be a constant element",
    )
}

fn check_tensor_dimension(cx: &mut Context, specialized: &mut Specialized, arguments: &[ExprId]) -> Verdict {
    let rank = generic_of(cx, arguments[0]).parameters[0].default_value().unwrap_or(0);
    rule(
        specialized.default_integer(cx, arguments[1]).is_some_and(|it| it < rank.into()),
        "the tensor has no such dimension",
    )
}

fn check_array_conversion(cx: &Context, op: Op, arguments: &[ExprId]) -> Verdict {
    let shape = |array: ExprId| match cx.module.types.kind(cx.ty(array)) {
        TypeKind::Array(element, length) if element.is_scalar() && length != Extent::Unsized => {
            Some((element.numeric()?.scalar, length))
        }
        _ => None,
    };
    let shapes = shape(arguments[0]).zip(shape(arguments[arguments.len() - 1]));
    let ((from, from_length), (to, to_length)) = shapes.ok_or("it takes sized arrays of scalars")?;
    match (op, from_length, to_length) {
        (Op::BitCastArrayQCOM, Extent::Literal(from_length), Extent::Literal(to_length)) => {
            let size = |scalar: ScalarType, length: u32| u64::from(scalar.bits()) * u64::from(length);
            rule(size(from, from_length) == size(to, to_length), "the arrays must have one size in bytes")
        }
        _ => rule(op == Op::BitCastArrayQCOM || from == to, "the arrays must have one element type"),
    }
}

fn check_saturated_conversion(cx: &mut Context, arguments: &[ExprId]) -> Verdict {
    let (result, source) = (cx.ty(arguments[0]), cx.ty(arguments[1]));
    let types = &mut cx.module.types;
    let is_small = |scalar: &ScalarType| matches!(scalar, ScalarType::E5M2 | ScalarType::E4M3);
    let to = types.scalar_of(result).filter(is_small).ok_or("the result must hold `floate5m2_t` or `floate4m3_t`")?;
    types
        .scalar_of(source)
        .filter(|it| !is_small(it) && *it != ScalarType::Bool)
        .ok_or("the value must hold wider floats, or integers")?;
    let converted = types.with_scalar(source, to);
    let differs_in_use = |a: &Generic, b: &Generic| {
        a.family == Family::CooperativeMatrix && a.family == b.family && a.parameters[..USE] == b.parameters[..USE]
    };
    let agree = converted == result
        || types.as_generic(result).zip(types.as_generic(source)).is_some_and(|(a, b)| differs_in_use(a, b));
    rule(agree, "the value and the result must have one shape")
}
