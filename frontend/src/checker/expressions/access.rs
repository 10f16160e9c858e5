//! Indexing, field selection and `.length()`.

use hir::{
    Binary, ExprFlags, ExprId, ExprKind, Extent, Family, Scalar, ScalarType, Span, Stage, Stages, Storage, Swizzle,
    Symbol, Type, TypeKind,
};

use super::{places, references};
use crate::builtins::availability::{Availability, DESKTOP};
use crate::builtins::variables::blocks::MEMBERS;
use crate::checker::context::messages::suggest;
use crate::checker::context::nodes::inherited_flags;
use crate::checker::context::traits::Traits;
use crate::checker::context::{Context, struct_facts};
use crate::checker::interface::implicit_arrays;
use crate::checker::interface::implicit_arrays::ImplicitArrays;
use crate::checker::interface::settings::Settings;
use crate::checker::symbols::recording;
use crate::checker::types::{conversions, specialization};
use crate::diagnostic::Diagnostic;
use crate::index::Entity;
use crate::tables::extensions::Extension::*;
use crate::tables::features::Feature;

static GEOMETRY_POINT_SIZE: Availability = DESKTOP.or(&[EXT_geometry_point_size, OES_geometry_point_size]);

static TESSELLATION_POINT_SIZE: Availability = DESKTOP.or(&[EXT_tessellation_point_size, OES_tessellation_point_size]);

pub(crate) fn select_member(cx: &mut Context, base: ExprId, index: u32, name_span: Span) -> ExprId {
    let member = &cx.module.types.members(cx.ty(base))[index as usize];
    let (name, ty, precision, flags) =
        (member.name, member.ty, member.qualifiers.precision, inherited_flags(&member.qualifiers));
    if cx.is_builtin_name(name) {
        check_builtin_member(cx, name, name_span);
    }
    let span = cx.span(base).to(name_span);
    // A block cannot be copied, so `(c ? a : b).m` is `c ? a.m : b.m`.
    let selected = match cx.module.exprs[base].kind {
        ExprKind::Conditional(condition, a, b) if cx.is_block(cx.ty(base)) => {
            let [a, b] = [a, b].map(|block| select_member(cx, block, index, name_span));
            cx.push_operation(ExprKind::Conditional(condition, a, b), ty, span, &[condition, a, b])
        }
        ExprKind::Sequence(first, block) if cx.is_block(cx.ty(base)) => {
            let second = select_member(cx, block, index, name_span);
            cx.push_operation(ExprKind::Sequence(first, second), ty, span, &[first, second])
        }
        _ => cx.push_foldable(ExprKind::Member(base, index), ty, span, &[base]),
    };
    cx.module.exprs[selected].precision = precision;
    cx.module.exprs[selected].flags |= flags;
    selected
}

/// `base.name`
pub(crate) fn field(cx: &mut Context, settings: &mut Settings, mut base: ExprId, name: Symbol, span: Span) -> ExprId {
    let types = &mut cx.module.types;
    let ty = cx.module.exprs[base].ty;
    let declaration = match types.kind(ty) {
        TypeKind::Struct(declaration) => declaration,
        TypeKind::Reference(block) => {
            let block_type = types.intern(TypeKind::Struct(block));

            base = cx.push_operation(ExprKind::Dereference(base), block_type, cx.span(base), &[base]);
            block
        }
        TypeKind::Vector(scalar, size) => return select_lanes(cx, settings, base, scalar, size, name, span),
        TypeKind::Scalar(scalar) => {
            cx.require(Feature::Pack420, "swizzling a scalar", span);
            return select_lanes(cx, settings, base, scalar, 1, name, span);
        }
        _ => match (types.scalar_of(ty), types.vector_length(ty).and_then(Extent::default_value)) {
            (Some(scalar), Some(size)) => return select_lanes(cx, settings, base, scalar, size, name, span),
            _ => return cx.reject_value(&format!("select `.{}` from", cx.name(name)), base, span),
        },
    };
    match struct_facts::find_member(cx, declaration, name) {
        Some(index) => {
            if cx.index.is_some() {
                recording::refer(cx, span, Entity::Member(declaration, index));
            }
            select_member(cx, base, index, span)
        }
        None => no_such_field(cx, base, name, span),
    }
}

#[cold]
fn no_such_field(cx: &mut Context, base: ExprId, name: Symbol, span: Span) -> ExprId {
    let ty = cx.ty(base);
    if is_builtin_place(cx, base) && report_withheld_member(cx, name, span) {
        return cx.invalid(span);
    }
    let text = format!("`{}` has no field `{}`", cx.module.type_name(ty), cx.name(name));
    let mut diagnostic = Diagnostic::error(text).primary(span, "unknown field");
    if let TypeKind::Struct(id) = cx.module.types.kind(ty) {
        diagnostic = diagnostic.secondary(cx.module.types.structs[id].span, "declared here");
    }
    let fields = cx.module.types.members(ty).iter().map(|member| cx.name(member.name));
    cx.report(suggest(diagnostic, cx.name(name), fields));
    cx.invalid(span)
}

fn select_lanes(
    cx: &mut Context,
    settings: &mut Settings,
    base: ExprId,
    scalar: ScalarType,
    size: u32,
    name: Symbol,
    span: Span,
) -> ExprId {
    let swizzle = match parse_swizzle(cx.module.names.bytes(name), size) {
        Ok(swizzle) => swizzle,
        Err(fault) => {
            let (ty, name) = (cx.module.type_name(cx.ty(base)), cx.name(name).to_owned());
            return cx.reject(span, format_args!("`.{name}` is no swizzle of `{ty}`: {fault}"));
        }
    };
    if cx.is_constant(base) {
        settings.note_swizzle(cx.span(base), swizzle.lanes());
    }
    let ty = Type::vector(scalar, swizzle.lanes().len() as u32);
    if !ty.is_scalar() {
        cx.require_arithmetic(cx.traits(ty), "swizzling", span);
    }
    cx.push_foldable(ExprKind::Swizzle(base, swizzle), ty, cx.span(base).to(span), &[base])
}

/// `base[index]`
pub(crate) fn index(cx: &mut Context, arrays: &mut ImplicitArrays, base: ExprId, index: ExprId, span: Span) -> ExprId {
    let (ty, index_type) = (cx.ty(base), cx.ty(index));
    if !(index_type.is_scalar() && cx.traits(index_type).contains(Traits::INTEGER)) {
        return cx.mismatch(index, "an integer index", cx.span(index));
    }
    let Some(element) = cx.module.types.element(ty) else {
        return references::reference_arithmetic(cx, Binary::Add, base, index)
            .unwrap_or_else(|| cx.reject_value("index", base, span));
    };
    let length = length_of(cx, ty);
    match (cx.module.constant(index).map(|index| index[0].as_i64()), length) {
        (Some(position), _) if position < 0 || is_past_end(cx, position, ty) => {
            let ty = cx.module.type_name(ty);
            return cx.reject(cx.span(index), format_args!("index {position} is out of range for `{ty}`"));
        }
        (Some(position), Some(Extent::Unsized)) => {
            if let Some(count) = implicit_arrays::color_count(cx, base).filter(|&count| position >= count.into()) {
                let span = cx.span(index);
                return cx.reject(span, format_args!("index {position} is out of range for {count} draw buffers"));
            }
            arrays.note_constant_index(cx, ty, position as u32)
        }
        (Some(_), _) => {}
        (None, _) => check_dynamic_index(cx, arrays, base, length, span),
    }
    let widens = cx.widens_indices && index_type == Type::UINT && length == Some(Extent::Unsized);
    let index = if widens { conversions::convert_components(cx, index, ScalarType::U64) } else { index };
    let indexed = cx.push_foldable(ExprKind::Index(base, index), element, span, &[base, index]);
    cx.module.exprs[indexed].precision = cx.module.exprs[base].precision;
    indexed
}

/// As in glslang, a lone specialization constant bounds constant indices by its default.
fn is_past_end(cx: &Context, position: i64, ty: Type) -> bool {
    match length_of(cx, ty) {
        Some(Extent::Unsized) => position >= i32::MAX.into() && cx.module.types.is_implicit(ty),
        Some(Extent::Literal(length)) => position >= length.into(),
        Some(Extent::Specialized { expr, default }) => {
            position >= default.into() && specialization::is_declared_constant(cx, expr) && cx.dimensions(ty) > 0
        }
        _ => false,
    }
}

fn check_dynamic_index(
    cx: &mut Context,
    arrays: &mut ImplicitArrays,
    base: ExprId,
    length: Option<Extent>,
    span: Span,
) {
    let ty = cx.ty(base);
    let TypeKind::Array(element, _) = cx.module.types.kind(ty) else {
        cx.require_arithmetic(cx.traits(ty), "indexing a vector of", span);
        return;
    };
    if length == Some(Extent::Unsized) {
        arrays.note_dynamic_index(cx, base, span);
    }
    if cx.allows(Feature::AnyDynamicIndices) {
        return;
    }
    let storage = cx.place(base).storage;
    match cx.module.types.kind(element) {
        // The oldest versions allow it, and drivers take it in a loop that they can unroll.
        TypeKind::Image(_) if cx.module.version.number < 130 => {}
        TypeKind::Image(_) | TypeKind::Sampler { .. } => {
            cx.require(Feature::DynamicOpaqueIndices, "a variable index into an array of samplers or images", span);
        }
        TypeKind::Struct(id) if cx.module.types.structs[id].block.is_some() && storage == Some(Storage::Uniform) => {
            if cx.is_opengl() {
                cx.require(Feature::DynamicOpaqueIndices, "a variable index into an array of uniform blocks", span);
                return;
            }
            cx.require(Feature::DynamicBlockIndices, "a variable index into an array of uniform blocks", span);
        }
        TypeKind::Struct(id) if cx.module.types.structs[id].block.is_some() && storage == Some(Storage::Buffer) => {
            cx.require(Feature::Desktop, "a variable index into an array of buffer blocks", span);
        }
        _ if storage == Some(Storage::Output) && cx.module.stage == Stage::Fragment && !is_builtin_place(cx, base) => {
            cx.require(Feature::Desktop, "a variable index into an array of fragment outputs", span);
        }
        _ => {}
    }
}

fn is_builtin_place(cx: &Context, expr: ExprId) -> bool {
    cx.place(expr).variable.is_some_and(|variable| cx.is_builtin_name(cx.module.variables[variable].name))
}

/// How many elements indexing can reach; unknown for a cooperative matrix.
fn length_of(cx: &Context, ty: Type) -> Option<Extent> {
    match cx.module.types.kind(ty) {
        TypeKind::Array(_, length) => Some(length),
        TypeKind::Vector(_, length) | TypeKind::Matrix { columns: length, .. } => Some(Extent::Literal(length)),
        _ => {
            let generic = cx.module.types.as_generic(ty)?;
            matches!(generic.family, Family::LongVector | Family::CooperativeVector).then(|| generic.parameters[0])
        }
    }
}

/// `base.length()`, or with a 64-bit result `base.length64()`. A length that is known leaves
/// `base` unevaluated (GLSL 4.60 §4.1.9).
pub(crate) fn length(cx: &mut Context, base: ExprId, result: Type, span: Span) -> ExprId {
    let ty = cx.ty(base);
    if cx.module.types.element(ty).is_none() {
        return cx.reject_value("take the length of", base, span);
    }
    if ty.numeric().is_some() {
        cx.require(Feature::Pack420, "`.length()` of a vector or matrix", span);
    } else {
        cx.require(Feature::ArrayValues, "`.length()`", span);
    }
    match implicit_arrays::color_count(cx, base).map(Extent::Literal).or(length_of(cx, ty)) {
        Some(Extent::Literal(length)) => {
            let length = cx.scalar_constant(Scalar::from_u32(length), span);
            conversions::convert(cx, length, result)
        }
        Some(Extent::Specialized { expr, .. }) => cx.push_foldable(ExprKind::Convert(expr), result, span, &[expr]),
        Some(Extent::Unsized) if matches!(cx.module.exprs[cx.module.root(base)].kind, ExprKind::Dereference(_)) => {
            cx.reject(span, format_args!("an array behind a reference has no length to ask for"))
        }
        Some(Extent::Unsized) if !is_runtime_member(cx, base) => {
            cx.reject(span, format_args!("the array needs a size before its `.length()` is taken"))
        }
        _ => {
            let length = cx.push(ExprKind::Length(base), result, span);
            cx.module.exprs[length].flags = match cx.module.types.as_generic(ty).map(|it| it.family) {
                Some(Family::CooperativeMatrixNv) => ExprFlags::SPECIALIZED,
                Some(_) => ExprFlags::empty(),
                None => cx.module.exprs[base].flags & ExprFlags::SIDE_EFFECTS,
            };
            length
        }
    }
}

fn is_runtime_member(cx: &Context, array: ExprId) -> bool {
    matches!(cx.module.exprs[array].kind, ExprKind::Member(..)) && !cx.module.types.is_implicit(cx.ty(array))
}

/// `nonuniformEXT(value)`
pub(crate) fn non_uniform(cx: &mut Context, value: ExprId, span: Span) -> ExprId {
    places::check_readable(cx, value);
    if cx.has_unsized_dimension(cx.ty(value)) || cx.traits(cx.ty(value)).contains(Traits::NO_VALUE) {
        return cx.reject_value("copy", value, span);
    }
    let copy = cx.push_operation(ExprKind::Convert(value), cx.ty(value), span, &[value]);
    cx.module.exprs[copy].flags |= ExprFlags::NON_UNIFORM;
    copy
}

/// A member of a built-in block is selected.
#[inline]
fn check_builtin_member(cx: &mut Context, name: Symbol, span: Span) {
    let stage = cx.module.stage;
    if stage.is_in(Stages::TESSELLATION | Stages::GEOMETRY) && cx.module.names.bytes(name) == b"gl_PointSize" {
        let availability = if stage.is_in(Stages::GEOMETRY) { &GEOMETRY_POINT_SIZE } else { &TESSELLATION_POINT_SIZE };
        cx.require_available(availability, "`gl_PointSize` in this stage", span);
    }
}

/// If a block lacks this built-in member for want of a version or an extension, reports that and says so.
#[cold]
fn report_withheld_member(cx: &mut Context, name: Symbol, span: Span) -> bool {
    let Some(row) = MEMBERS.iter().find(|row| row.name == cx.name(name) && cx.knows(&row.availability)) else {
        return false;
    };
    !cx.require_available(&row.availability, &format!("`{}`", row.name), span)
}

fn parse_swizzle(letters: &[u8], size: u32) -> Result<Swizzle, &'static str> {
    // The letters come in three sets, each with a name for every lane.
    const LANES: u8 = 4;
    let position = |letter: &u8| b"xyzwrgbastpq".iter().position(|known| known == letter).map(|at| at as u8);
    let mut positions = [0; LANES as usize];
    for (slot, letter) in positions.iter_mut().zip(letters) {
        *slot = position(letter).ok_or("its components are named from `xyzw`, `rgba` or `stpq`")?;
    }
    let positions = positions.get(..letters.len()).ok_or("it has more than four components")?;
    if positions.iter().any(|position| position / LANES != positions[0] / LANES) {
        return Err("it mixes `xyzw`, `rgba` and `stpq`");
    }
    if positions.iter().any(|position| u32::from(position % LANES) >= size) {
        return Err("a component is out of range");
    }
    Ok(positions.iter().map(|position| position % LANES).collect())
}
