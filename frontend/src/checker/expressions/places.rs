//! What may be read, and what may be written.

use hir::{ExprId, ExprKind, Layout, Qualifier, Span, Stage, Storage, Type};

use crate::checker::context::Context;
use crate::checker::context::nodes::Place;
use crate::checker::context::traits::Traits;
use crate::checker::interface::settings::Settings;
use crate::diagnostic::Diagnostic;
use crate::tables::layout_names::Setting;

/// Operands and assigned values get this check. Arguments, indices and the left side of `+=` do not in glslang,
/// and real shaders read `writeonly` buffers there.
#[inline]
pub(crate) fn check_readable(cx: &mut Context, expr: ExprId) {
    use ExprKind::*;
    if cx.has_unreadable_places
        && matches!(cx.module.exprs[expr].kind, Variable(_) | Member(..) | Index(..) | Swizzle(..))
        && cx.place(expr).flags.intersects(Qualifier::WRITE_ONLY | Qualifier::EXPLICIT_INTERPOLATION)
    {
        unreadable(cx, expr);
    }
}

#[cold]
fn unreadable(cx: &mut Context, expr: ExprId) {
    // On an image or a reference, `writeonly` is about what it points to.
    if !cx.traits(cx.ty(expr)).intersects(Traits::OPAQUE | Traits::REFERENCE) {
        let write_only = cx.place(expr).flags.contains(Qualifier::WRITE_ONLY);
        access_error(cx, expr, "read", if write_only { "it is `writeonly`" } else { "it is interpolated explicitly" });
    }
}

/// Reports it if the expression cannot be assigned to, and says whether it can.
pub(crate) fn check_writable(cx: &mut Context, settings: &Settings, expr: ExprId) -> bool {
    if cx.ty(expr) == Type::ERROR {
        return false;
    }
    let obstacle = obstacle_to_writing(cx, settings, expr);
    if let Some(reason) = obstacle {
        access_error(cx, expr, "assign to", reason);
    }
    obstacle.is_none()
}

fn obstacle_to_writing(cx: &Context, settings: &Settings, expr: ExprId) -> Option<&'static str> {
    let place = cx.place(expr);
    let stage = cx.module.stage;
    Some(match place.storage {
        None | Some(Storage::Specialized) if cx.is_constant(expr) => "it is a constant",
        None | Some(Storage::Specialized) => "it is a value, not a variable",
        Some(Storage::Input) => "it is a shader input",
        Some(Storage::Uniform) => "it is a uniform",
        Some(Storage::PushConstant) => "it is a push constant",
        Some(Storage::ShaderRecord) => "it is in a shader record",
        Some(Storage::HitAttribute) if stage != Stage::Intersection => {
            "only an intersection shader writes hit attributes"
        }
        Some(Storage::TaskPayload) if stage == Stage::Mesh => "only a task shader writes the task payload",
        Some(Storage::ResourceHeap | Storage::SamplerHeap) if !place.flags.contains(Qualifier::HEAP_BUFFER) => {
            "it is in a descriptor heap"
        }
        // glslang lets a shader write through a reference to a `readonly` block.
        Some(Storage::Buffer | Storage::ResourceHeap)
            if place.flags.contains(Qualifier::READ_ONLY) && place.variable.is_some() =>
        {
            "it is `readonly`"
        }
        _ if place.flags.contains(Qualifier::CONST) => "it is `const`",
        _ if repeats_a_lane(cx, expr) => "the swizzle names a component twice",
        _ if cx.traits(cx.ty(expr)).intersects(Traits::OPAQUE) => "it is opaque",
        Some(Storage::Output) => return obstacle_to_output(cx, settings, expr, place),
        _ => return None,
    })
}

fn repeats_a_lane(cx: &Context, mut expr: ExprId) -> bool {
    loop {
        expr = match cx.module.exprs[expr].kind {
            ExprKind::Swizzle(_, swizzle) if swizzle.repeats_a_lane() => return true,
            ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) => base,
            _ => return false,
        }
    }
}

fn obstacle_to_output(cx: &Context, settings: &Settings, mut expr: ExprId, place: Place) -> Option<&'static str> {
    let early_tests = Setting::Mode(spv::ExecutionMode::EarlyFragmentTests.0);
    if cx.is_es() && is_builtin(cx, expr, spv::BuiltIn::FragDepth) && settings.get(early_tests).is_some() {
        return Some("the depth test has run already, under `early_fragment_tests`");
    }
    if cx.module.stage != Stage::TessControl || place.flags.contains(Qualifier::PATCH) {
        return None;
    }
    loop {
        expr = match cx.module.exprs[expr].kind {
            ExprKind::Index(base, index) if matches!(cx.module.exprs[base].kind, ExprKind::Variable(_)) => {
                let is_own = is_builtin(cx, index, spv::BuiltIn::InvocationId);
                return (!is_own).then_some("a per-vertex output is written at index `gl_InvocationID`");
            }
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) => base,
            _ => return None,
        }
    }
}

fn is_builtin(cx: &Context, expr: ExprId, builtin: spv::BuiltIn) -> bool {
    matches!(cx.module.exprs[expr].kind, ExprKind::Variable(variable)
        if cx.module.variables[variable].qualifiers.get(Layout::BuiltIn) == Some(builtin.0))
}

#[cold]
pub(crate) fn access_error(cx: &mut Context, expr: ExprId, action: &str, reason: &str) {
    let variable = cx.place(expr).variable.map(|variable| &cx.module.variables[variable]);
    let name = variable.map(|variable| cx.name(variable.name)).filter(|name| !name.is_empty());
    let subject = name.map_or("this expression".to_owned(), |name| format!("`{name}`"));
    let diagnostic = Diagnostic::error(format!("cannot {action} {subject}: {reason}"))
        .primary(cx.span(expr), "")
        .secondary(variable.map_or(Span::NONE, |variable| variable.span), "declared here");
    cx.report(diagnostic);
}
