//! Adds one qualifier at a time to those in front of a declaration.

use hir::{Direction, ExprId, ExprKind, Layout, Precision, Qualifier, Span, Stages, Storage, Symbol, Type};

use super::declared::{Declared, Stated};
use crate::checker::context::Context;
use crate::checker::context::messages::suggest;
use crate::checker::context::traits::Traits;
use crate::checker::types::specialization::Specialized;
use crate::diagnostic::Diagnostic;
use crate::tables::extensions::Extension;
use crate::tables::features::Feature;
use crate::tables::layout_names::{LAYOUT_NAMES, LayoutName, LayoutRow};

/// The order that qualifiers have in front of the storage qualifier, before GLSL 420 and ES 310.
const FLAG_ORDER: [Qualifier; 5] =
    [Qualifier::PRECISE, Qualifier::INVARIANT, Qualifier::INTERPOLATION, Qualifier::AUXILIARY, Qualifier::CONST];

/// Qualifiers that only some stages have.
const FLAG_STAGES: [(Qualifier, Stages); 5] = [
    (Qualifier::PATCH, Stages::TESSELLATION),
    (
        Qualifier::PER_VERTEX.union(Qualifier::EXPLICIT_INTERPOLATION),
        Stages::FRAGMENT.union(Stages::VERTEX_PROCESSING).union(Stages::MESH),
    ),
    (Qualifier::PER_PRIMITIVE, Stages::FRAGMENT.union(Stages::MESH)),
    (Qualifier::PER_VIEW, Stages::MESH),
    (Qualifier::PER_TASK, Stages::TASK.union(Stages::MESH)),
];

fn storage_stages(storage: Storage) -> Stages {
    let tracers = Stages::RAY_GENERATION | Stages::CLOSEST_HIT | Stages::MISS;
    match storage {
        Storage::Shared => Stages::WORKGROUP,
        Storage::TaskPayload => Stages::TASK | Stages::MESH,
        Storage::RayPayload => tracers | Stages::ANY_HIT,
        Storage::IncomingRayPayload => Stages::ANY_HIT | Stages::CLOSEST_HIT | Stages::MISS,
        Storage::HitAttribute => Stages::HIT,
        Storage::CallableData => tracers | Stages::CALLABLE,
        Storage::IncomingCallableData => Stages::CALLABLE,
        Storage::HitObjectAttributeNv | Storage::HitObjectAttributeExt => tracers,
        Storage::TileImage => Stages::FRAGMENT,
        _ => Stages::all(),
    }
}

pub(crate) fn add_storage(cx: &mut Context, declared: &mut Declared, storage: Storage, span: Span) {
    cx.require_stage(storage_stages(storage), "this storage qualifier", span);
    check_order(cx, declared.qualifiers.precision == Precision::None, span);
    declared.storage = match (declared.storage, storage) {
        // GL_EXT_gpu_shader4's `varying out`.
        (Some(Storage::Input), Storage::Output)
            if declared.is_legacy && cx.extensions.contains(Extension::EXT_gpu_shader4) =>
        {
            Some(storage)
        }
        (None, _) => Some(storage),
        (Some(Storage::Input), Storage::Output) | (Some(Storage::Output), Storage::Input) => {
            Some(Storage::Parameter(Direction::InOut))
        }
        _ => return cx.error(span, format_args!("a declaration has one storage qualifier")),
    };
}

/// `attribute`, or else `varying`.
pub(crate) fn add_legacy_storage(cx: &mut Context, declared: &mut Declared, is_attribute: bool, span: Span) {
    declared.is_legacy = true;
    cx.ensure(
        !cx.allows(Feature::RemovalOfAttributeAndVarying) || cx.has_fixed_functions(),
        span,
        format_args!("`attribute` and `varying` were removed in GLSL 420: use `in` and `out`"),
    );
    let is_vertex = cx.module.stage == hir::Stage::Vertex;
    if is_attribute {
        cx.require_stage(Stages::VERTEX, "`attribute`", span);
    } else if cx.is_opengl() {
        cx.require_stage(Stages::VERTEX | Stages::FRAGMENT, "`varying`", span);
    }
    add_storage(cx, declared, if is_vertex && !is_attribute { Storage::Output } else { Storage::Input }, span);
}

#[inline]
pub(crate) fn add_flag(cx: &mut Context, declared: &mut Declared, flag: Qualifier, span: Span) {
    if flag != Qualifier::CONST || !declared.qualifiers.flags.is_empty() || !declared.is_before_storage() {
        check_flag(cx, declared, flag, span);
    }
    declared.qualifiers.flags |= flag;
}

fn check_flag(cx: &mut Context, declared: &Declared, flag: Qualifier, span: Span) {
    let qualifiers = &declared.qualifiers;
    let groups = [flag, Qualifier::INTERPOLATION, Qualifier::AUXILIARY, Qualifier::ANY_COHERENT];
    let repeats = groups.into_iter().any(|group| group.contains(flag) && qualifiers.has(group));
    cx.ensure(!repeats, span, format_args!("this qualifier repeats or contradicts an earlier one"));
    if let Some(&(_, stages)) = FLAG_STAGES.iter().find(|row| row.0.contains(flag)) {
        cx.require_stage(stages, "this qualifier", span);
    }
    if let Some(rank) = FLAG_ORDER.iter().position(|group| group.contains(flag)) {
        let follows_a_later_flag = FLAG_ORDER[rank + 1..].iter().any(|&later| qualifiers.has(later));
        check_order(cx, !follows_a_later_flag && declared.is_before_storage(), span);
    }
    cx.has_unreadable_places |= flag.intersects(Qualifier::WRITE_ONLY | Qualifier::EXPLICIT_INTERPOLATION);
}

fn check_order(cx: &mut Context, is_in_order: bool, span: Span) {
    if !is_in_order {
        cx.require(Feature::AnyQualifierOrder, "this order of qualifiers", span);
    }
}

pub(crate) fn add_precision(cx: &mut Context, declared: &mut Declared, precision: Precision, span: Span) {
    cx.ensure(
        declared.qualifiers.precision == Precision::None,
        span,
        format_args!("a declaration has one precision qualifier"),
    );
    declared.qualifiers.precision = precision;
}

/// One `name` or `name = value` of a `layout(…)`.
pub(crate) fn add_layout(
    cx: &mut Context,
    specialized: &mut Specialized,
    declared: &mut Declared,
    name: Symbol,
    value: Option<ExprId>,
    span: Span,
) {
    let errors = cx.diagnostics.error_count();
    apply_layout(cx, specialized, declared, name, value, span);
    declared.has_refused_layout |=
        cx.diagnostics.error_count() > errors || value.is_some_and(|it| cx.ty(it) == Type::ERROR);
}

fn apply_layout(
    cx: &mut Context,
    specialized: &mut Specialized,
    declared: &mut Declared,
    name: Symbol,
    value: Option<ExprId>,
    span: Span,
) {
    let text = cx.module.names.bytes(name);
    let Some(row) = LAYOUT_NAMES.get(text).or_else(|| LAYOUT_NAMES.get(&text.to_ascii_lowercase())) else {
        let diagnostic = Diagnostic::error(format!("unknown layout qualifier `{}`", cx.name(name))).primary(span, "");
        return cx.report(suggest(diagnostic, cx.name(name), LAYOUT_NAMES.iter().map(|(known, _)| known)));
    };
    if !(cx.allows(row.feature) && cx.module.stage.is_in(row.stages)) {
        unavailable_layout(cx, row, name, span);
    }
    let qualifiers = &mut declared.qualifiers;
    match (row.name, value) {
        (LayoutName::Value(key, most), Some(value)) => {
            let is_alignment = matches!(key, Layout::Align | Layout::BufferReferenceAlign | Layout::DescriptorStride);
            match layout_value(cx, name, value, 0..=most) {
                Some(value) if is_alignment && !value.is_power_of_two() => {
                    cx.declaration_error(name, span, "the value must be a power of two")
                }
                Some(value) => qualifiers.set(key, value),
                None => {}
            }
        }
        (LayoutName::Count(setting, least), Some(value)) => {
            let value = layout_value(cx, name, value, least..=i32::MAX as u32).unwrap_or(1);
            declared.state(Stated { setting, value, span });
        }
        (LayoutName::HeapOffset, Some(value)) => set_heap_offset(cx, specialized, declared, name, value),
        (LayoutName::Value(..) | LayoutName::Count(..) | LayoutName::HeapOffset, None) => {
            cx.declaration_error(name, span, "this layout qualifier needs `= value`")
        }
        (_, Some(_)) => cx.declaration_error(name, span, "this layout qualifier takes no value"),
        (LayoutName::Flag(flag), None) if Qualifier::MATRIX_ORDER.contains(flag) => {
            qualifiers.flags = qualifiers.flags.difference(Qualifier::MATRIX_ORDER) | flag;
        }
        (LayoutName::Flag(flag), None) => qualifiers.flags |= flag,
        (LayoutName::Packing(packing), None) => declared.packing = Some(packing),
        (LayoutName::DriverPacking, None) if cx.has_relaxed_rules() => {}
        (LayoutName::DriverPacking, None) if cx.is_opengl() => declared.packing = Some(hir::Packing::Std140),
        (LayoutName::DriverPacking, None) => {
            cx.declaration_error(name, span, "SPIR-V needs `std140`, `std430` or `scalar`")
        }
        (LayoutName::Format(format), None) => qualifiers.set(Layout::Format, format.0),
        (LayoutName::Role(role), None) => {
            let fits = declared.role.replace(role).is_none_or(|earlier| earlier == role);
            cx.ensure(
                fits,
                span,
                format_args!("a block is only one of a push constant, a shader record and a reference"),
            );
        }
        (LayoutName::Choice(setting, value), None) => declared.state(Stated { setting, value, span }),
    }
}

#[cold]
fn unavailable_layout(cx: &mut Context, row: LayoutRow, name: Symbol, span: Span) {
    let what = format!("the layout qualifier `{}`", cx.name(name));
    if cx.require_stage(row.stages, &what, span) {
        cx.require(row.feature, &what, span);
    }
}

fn layout_value(cx: &mut Context, name: Symbol, value: ExprId, range: std::ops::RangeInclusive<u32>) -> Option<u32> {
    let ty = cx.ty(value);
    let is_integer = ty.is_scalar() && cx.traits(ty).contains(Traits::INTEGER);
    let constant = if is_integer { cx.module.constant(value) } else { None };
    let found = constant.and_then(|it| u32::try_from(it[0].as_i64()).ok()).filter(|it| range.contains(it));
    if found.is_none() && ty != Type::ERROR {
        let rule = format!("the value must be a constant integer from {} to {}", range.start(), range.end());
        cx.declaration_error(name, cx.span(value), &rule);
    }
    found
}

/// `heap_offset = value`
fn set_heap_offset(
    cx: &mut Context,
    specialized: &mut Specialized,
    declared: &mut Declared,
    name: Symbol,
    value: ExprId,
) {
    let (ty, place) = (cx.ty(value), cx.place(value));
    let is_read_only = match place.storage {
        Some(Storage::Uniform | Storage::PushConstant | Storage::ShaderRecord) => true,
        Some(Storage::Buffer) => place.flags.contains(Qualifier::READ_ONLY),
        _ => cx.is_constant(value),
    };
    let is_negative = specialized.default_integer(cx, value).is_some_and(|offset| offset < 0);
    if matches!(ty, Type::INT | Type::UINT) && is_read_only && !is_negative && has_fixed_indices(cx, value) {
        declared.heap_offset = Some(value);
    } else if ty != Type::ERROR {
        cx.declaration_error(name, cx.span(value), "the offset is a constant or read-only integer, not negative");
    }
}

fn has_fixed_indices(cx: &Context, mut place: ExprId) -> bool {
    loop {
        place = match cx.module.exprs[place].kind {
            ExprKind::Index(_, index) if !cx.is_constant(index) => return false,
            ExprKind::Index(base, _) | ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => base,
            ExprKind::Dereference(_) => return false,
            _ => return true,
        }
    }
}
