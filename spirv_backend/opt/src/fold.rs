//! Evaluates instructions whose operands are the module's constants.

use const_eval::{Components, Scalar, ScalarType};
use ir::spv::Op;
use ir::{Globals, Type, Value};
use smallvec::{SmallVec, smallvec};

use crate::opcode::{GlslOps, as_glsl};

/// Inserting into a larger composite would copy more than it saves.
const MAX_REBUILT_PARTS: u32 = 64;

/// The lane index with which a shuffle leaves a lane undefined.
pub(crate) const UNDEFINED_LANE: u32 = u32::MAX;

pub(crate) type Parts = SmallVec<[Value; 4]>;

/// The type of the scalars in a scalar, vector or matrix, if arithmetic on them can be folded.
#[inline]
pub(crate) fn scalar_type(globals: &Globals, ty: Type) -> Option<ScalarType> {
    globals.component_kind(ty).filter(|scalar| scalar.encoding().is_none())
}

#[inline]
pub(crate) fn has_floats(globals: &Globals, ty: Type) -> bool {
    scalar_type(globals, ty).is_some_and(ScalarType::is_float)
}

#[inline]
pub(crate) fn scalar(globals: &Globals, value: Value) -> Option<Scalar> {
    Some(Scalar { bits: globals.scalar_bits(value)?, ty: scalar_type(globals, globals[value].ty)? })
}

/// The scalars of a constant scalar, vector or matrix.
pub(crate) fn components(globals: &Globals, value: Value) -> Option<Components> {
    if !globals.is_constant(value) {
        return None;
    }
    let ty = globals[value].ty;
    let scalar_type = scalar_type(globals, ty)?;
    match globals[value].op {
        Op::ConstantComposite => globals.values(value).iter().try_fold(Components::new(), |mut all, &part| {
            match globals.scalar_bits(part) {
                Some(bits) => all.push(Scalar { ty: scalar_type, bits }),
                None => all.extend(components(globals, part)?),
            }
            Some(all)
        }),
        Op::ConstantNull => Some(smallvec![Scalar::zero(scalar_type); component_count(globals, ty)]),
        _ => Some(smallvec![Scalar { ty: scalar_type, bits: globals.scalar_bits(value)? }]),
    }
}

fn component_count(globals: &Globals, ty: Type) -> usize {
    let rows = globals.element_type(ty).map_or(1, |column| globals.component_count(column));
    (globals.member_count(ty).unwrap_or(1) * rows) as usize
}

/// The scalar that a constant has in every lane.
#[inline]
pub(crate) fn splat(globals: &Globals, value: Value) -> Option<Scalar> {
    if !globals.is_constant(value) {
        return None;
    }
    match (globals[value].op, globals.values(value)) {
        (Op::ConstantComposite, [first, others @ ..]) if globals[globals[value].ty].op == Op::TypeVector => {
            if others.iter().all(|other| other == first) { scalar(globals, *first) } else { None }
        }
        (Op::ConstantNull, _) => scalar_type(globals, globals[value].ty).map(Scalar::zero),
        _ => scalar(globals, value),
    }
}

/// The scalar, vector or matrix with these components, if it has as many.
pub(crate) fn constant(globals: &mut Globals, ty: Type, components: &[Scalar]) -> Option<Value> {
    let Some(element) = globals.element_type(ty) else {
        return if let [only] = components { Some(globals.const_scalar(ty, only.bits)) } else { None };
    };
    if components.len() != component_count(globals, ty) {
        return None;
    }
    let chunks = components.chunks(globals.component_count(element) as usize);
    let parts: Parts = chunks.map(|chunk| constant(globals, element, chunk)).collect::<Option<_>>()?;
    Some(globals.const_composite(ty, &parts))
}

/// `number` in every lane of a scalar or vector.
pub(crate) fn number(globals: &mut Globals, ty: Type, number: f64) -> Option<Value> {
    let lanes: Components =
        smallvec![Scalar::from_f64(scalar_type(globals, ty)?, number); globals.component_count(ty) as usize];
    constant(globals, ty, &lanes)
}

/// Part `index` of a composite that is a global: a constant, a composite of specialization constants or undefined.
pub(crate) fn part(globals: &mut Globals, composite: Value, index: u32) -> Option<Value> {
    let ir::Inst { op, ty, .. } = globals[composite];
    match op {
        // A cooperative matrix lists one part for all its elements.
        Op::ConstantComposite | Op::SpecConstantComposite if globals.member_count(ty).is_some() => {
            globals.values(composite).get(index as usize).copied()
        }
        Op::ConstantCompositeReplicateEXT => globals.values(composite).first().copied(),
        Op::ConstantNull => globals.member_type(ty, index).map(|member| globals.const_null(member)),
        Op::Undef => globals.member_type(ty, index).map(|member| globals.undef(member)),
        _ => None,
    }
}

pub(crate) fn extract(globals: &mut Globals, composite: Value, path: &[u32]) -> Option<Value> {
    path.iter().try_fold(composite, |composite, &index| part(globals, composite, index))
}

/// All the parts of a small composite that is a global.
pub(crate) fn parts(globals: &mut Globals, composite: Value) -> Option<Parts> {
    let count = globals.member_count(globals[composite].ty).filter(|&count| count <= MAX_REBUILT_PARTS)?;
    (0..count).map(|index| part(globals, composite, index)).collect()
}

fn insert(globals: &mut Globals, object: Value, composite: Value, path: &[u32]) -> Option<Value> {
    let Some((&index, rest)) = path.split_first() else { return Some(object) };
    let mut parts = parts(globals, composite)?;
    let slot = parts.get_mut(index as usize)?;
    *slot = insert(globals, object, *slot, rest)?;
    Some(globals.const_composite(globals[composite].ty, &parts))
}

/// The result of `op` on constants, unless it is undefined or cannot be worked out.
pub(crate) fn evaluate(globals: &mut Globals, op: Op, ty: Type, args: &[Value], literals: &[u32]) -> Option<Value> {
    match (op, args) {
        (Op::CompositeExtract, &[composite]) => extract(globals, composite, literals),
        (Op::CompositeInsert, &[object, composite]) => insert(globals, object, composite, literals),
        (Op::CompositeConstruct, _) if globals.member_count(ty) == Some(args.len() as u32) => {
            Some(globals.const_composite(ty, args))
        }
        // By far the commonest, and it needs no lists.
        (_, &[a, b])
            if globals.is_scalar(ty)
                && let (Some(a), Some(b)) = (scalar(globals, a), scalar(globals, b)) =>
        {
            let result = scalars(op, &[&[a], &[b]], scalar_type(globals, ty)?)?;
            constant(globals, ty, &result)
        }
        _ => {
            let args: SmallVec<[Components; 3]> =
                args.iter().map(|&arg| components(globals, arg)).collect::<Option<_>>()?;
            let args: SmallVec<[&[Scalar]; 3]> = args.iter().map(|arg| &arg[..]).collect();
            let result = arithmetic(globals, op, ty, &args, literals)?;
            constant(globals, ty, &result)
        }
    }
}

fn arithmetic(globals: &Globals, op: Op, ty: Type, args: &[&[Scalar]], literals: &[u32]) -> Option<Components> {
    let result = scalar_type(globals, ty)?;
    let product = |inner| Some(const_eval::matrix_product(args[0], args[1], inner).into());
    match (op, args) {
        (Op::CompositeConstruct, _) => Some(args.concat().into()),
        (Op::VectorShuffle, _) => {
            let lanes = args.concat();
            literals
                .iter()
                .map(|&lane| lanes.get(if lane == UNDEFINED_LANE { 0 } else { lane as usize }).copied())
                .collect()
        }
        (Op::MatrixTimesVector, [_, vector]) | (Op::VectorTimesMatrix, [vector, _]) => product(vector.len()),
        (Op::MatrixTimesMatrix, [_, right]) => product(right.len() / globals.member_count(ty)? as usize),
        (Op::OuterProduct, [_, _]) => product(1),
        _ => scalars(op, args, result),
    }
}

/// Like [`evaluate`], for the operations that work on flattened components.
pub(crate) fn scalars(op: Op, args: &[&[Scalar]], result: ScalarType) -> Option<Components> {
    let Some(glsl) = as_glsl(op) else { return const_eval::core(op.0, args, result) };
    let is_finite = |lane: &Scalar| lane.as_f64().is_finite();
    const_eval::glsl_std(glsl.0, args, result).filter(|lanes| is_in_domain(op, args) && lanes.iter().all(is_finite))
}

/// Outside its domain a function is undefined, and is left to give whatever the device does.
fn is_in_domain(op: Op, args: &[&[Scalar]]) -> bool {
    let all = |a: &[Scalar], b: &[Scalar], test: fn(f64, f64) -> bool| {
        a.iter().zip(b).all(|(a, b)| test(a.as_f64(), b.as_f64()))
    };
    match (op, args) {
        (Op::Pow, [x, y]) => all(x, y, |x, y| x > 0.0 || (x == 0.0 && y > 0.0)),
        (Op::Atan2, [y, x]) => all(y, x, |y, x| x != 0.0 || y != 0.0),
        (Op::SmoothStep, [low, high, _]) => all(low, high, |low, high| low < high),
        (Op::FClamp | Op::SClamp | Op::UClamp, [_, low, high]) => all(low, high, |low, high| low <= high),
        _ => true,
    }
}
