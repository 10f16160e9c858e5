//! The execution modes that the shader's settings become.

use hir::{Qualifier, Span, Stage, Stages};
use spv::ExecutionMode as Mode;

use super::settings::Settings;
use crate::checker::context::Context;
use crate::diagnostic::Diagnostic;
use crate::tables::extensions::Extension;
use crate::tables::layout_names::{Primitive, Setting};

pub(crate) fn add_modes(cx: &mut Context, settings: &Settings) {
    let (required, defaults): (&[(Setting, &str)], &[_]) = match cx.module.stage {
        Stage::TessControl => (&[(Setting::Vertices, "`layout(vertices = …) out;`")], &[]),
        Stage::TessEvaluation => (
            &[(Setting::InputPrimitive, "an input primitive")],
            &[(Setting::Spacing, Mode::SpacingEqual.0), (Setting::VertexOrder, Mode::VertexOrderCcw.0)],
        ),
        Stage::Geometry if is_passthrough(cx) => {
            (&[(Setting::InputPrimitive, "an input primitive")], &[(Setting::Invocations, 1)])
        }
        Stage::Geometry => (
            &[
                (Setting::InputPrimitive, "an input primitive"),
                (Setting::OutputPrimitive, "an output primitive"),
                (Setting::Vertices, "`max_vertices`"),
            ],
            &[(Setting::Invocations, 1)],
        ),
        Stage::Mesh => (
            &[
                (Setting::OutputPrimitive, "an output primitive"),
                (Setting::Vertices, "`max_vertices`"),
                (Setting::Primitives, "`max_primitives`"),
            ],
            &[],
        ),
        _ => (&[], &[]),
    };
    for &(setting, what) in required {
        let stage = cx.module.stage.description();
        cx.ensure(
            settings.get(setting).is_some() || cx.options.is_partial,
            Span::NONE,
            format_args!("a {stage} shader must declare {what}"),
        );
    }
    require_derivative_group(cx, settings);
    let stated = settings.stated().iter().map(|stated| (stated.setting, stated.value));
    let all: Vec<(Setting, u32)> =
        stated.chain(defaults.iter().copied().filter(|default| settings.get(default.0).is_none())).collect();
    for (setting, value) in all {
        add_modes_for(cx, settings, setting, value);
    }
}

fn is_passthrough(cx: &Context) -> bool {
    cx.module.globals.iter().any(|&id| cx.module.variables[id].qualifiers.has(Qualifier::PASSTHROUGH))
}

fn add_modes_for(cx: &mut Context, settings: &Settings, setting: Setting, value: u32) {
    match setting {
        Setting::InputPrimitive if is_passthrough(cx) => {
            let primitive = Primitive::from_value(value);
            cx.add_mode(primitive_mode(cx, setting, primitive).0, &[]);
            if settings.get(Setting::OutputPrimitive).is_none() {
                cx.add_mode(primitive_mode(cx, Setting::OutputPrimitive, primitive).0, &[]);
                cx.add_mode(Mode::OutputVertices.0, &[primitive.vertex_count()]);
            }
        }
        Setting::InputPrimitive | Setting::OutputPrimitive => {
            cx.add_mode(primitive_mode(cx, setting, Primitive::from_value(value)).0, &[])
        }
        Setting::Depth if value == Mode::DepthReplacing.0 => {}
        Setting::DerivativeGroup => {
            check_derivative_group(cx, settings, value);
            cx.add_mode(value, &[]);
        }
        Setting::Spacing
        | Setting::VertexOrder
        | Setting::Depth
        | Setting::FrontStencil
        | Setting::BackStencil
        | Setting::Interlock => cx.add_mode(value, &[]),
        Setting::Mode(mode) => {
            if mode == Mode::PostDepthCoverage.0 {
                require_early_tests(cx, settings, setting);
            }
            cx.add_mode(mode, &[]);
        }
        Setting::Vertices => cx.add_mode(Mode::OutputVertices.0, &[value]),
        Setting::Primitives => cx.add_mode(Mode::OutputPrimitivesEXT.0, &[value]),
        Setting::Invocations => cx.add_mode(Mode::Invocations.0, &[value]),
        Setting::TileShadingRate(_) => {
            let rate = [0, 1, 2].map(|axis| settings.get(Setting::TileShadingRate(axis)).unwrap_or(1));
            cx.add_mode(Mode::TileShadingRateQCOM.0, &rate);
        }
        Setting::OriginUpperLeft => cx.add_mode(Mode::OriginUpperLeft.0, &[]),
        Setting::PixelCenterInteger => cx.add_mode(Mode::PixelCenterInteger.0, &[]),
        Setting::PrimitiveCulling => {
            cx.module.raw_capabilities.push(spv::Capability::RayTraversalPrimitiveCullingKHR.0)
        }
        Setting::Primitive
        | Setting::Views
        | Setting::LocalSize(_)
        | Setting::LocalSizeId(_)
        | Setting::BlendSupport => {}
    }
}

/// `post_depth_coverage` implies them in the ARB extension, and asks for them in the EXT one.
fn require_early_tests(cx: &mut Context, settings: &Settings, setting: Setting) {
    let has_them = cx.requested.contains(Extension::ARB_post_depth_coverage)
        || settings.get(Setting::Mode(Mode::EarlyFragmentTests.0)).is_some();
    let span = settings.span(setting);
    cx.ensure(has_them, span, format_args!("`post_depth_coverage` needs `early_fragment_tests`"));
    cx.add_mode(Mode::EarlyFragmentTests.0, &[]);
}

fn primitive_mode(cx: &Context, setting: Setting, primitive: Primitive) -> Mode {
    use Primitive::*;
    match (setting, primitive, cx.module.stage) {
        (Setting::OutputPrimitive, Points, _) => Mode::OutputPoints,
        (Setting::OutputPrimitive, Lines, Stage::Mesh) => Mode::OutputLinesEXT,
        (Setting::OutputPrimitive, _, Stage::Mesh) => Mode::OutputTrianglesEXT,
        (Setting::OutputPrimitive, Lines | LineStrip | LinesAdjacency, _) => Mode::OutputLineStrip,
        (Setting::OutputPrimitive, ..) => Mode::OutputTriangleStrip,
        (_, Points, _) => Mode::InputPoints,
        (_, Lines | LineStrip, _) => Mode::InputLines,
        (_, LinesAdjacency, _) => Mode::InputLinesAdjacency,
        (_, Triangles | TriangleStrip, _) => Mode::Triangles,
        (_, TrianglesAdjacency, _) => Mode::InputTrianglesAdjacency,
        (_, Quads, _) => Mode::Quads,
        (_, Isolines, _) => Mode::Isolines,
    }
}

/// Only GL_NV_compute_shader_derivatives gives derivatives a value, zero, where there are no groups.
fn require_derivative_group(cx: &mut Context, settings: &Settings) {
    if let Some(call) = settings.first_derivative()
        && cx.module.stage.is_in(Stages::WORKGROUP)
        && cx.requested.contains(Extension::KHR_compute_shader_derivatives)
        && settings.get(Setting::DerivativeGroup).is_none()
    {
        let error = Diagnostic::error("this call takes derivatives, but the shader declares no derivative group");
        let help = "add `layout(derivative_group_quadsKHR) in;` or `layout(derivative_group_linearKHR) in;`";
        cx.report(error.primary(call, "").help(help));
    }
}

fn check_derivative_group(cx: &mut Context, settings: &Settings, mode: u32) {
    let hir::Workgroup { size: [x, y, z], specialized } = cx.module.workgroup;
    let fits = match Mode(mode) {
        Mode::DerivativeGroupQuadsKHR => x % 2 == 0 && y % 2 == 0,
        _ => x.wrapping_mul(y).wrapping_mul(z) % 4 == 0,
    };
    let span = settings.span(Setting::DerivativeGroup);
    cx.ensure(
        fits || specialized != [None; 3],
        span,
        format_args!("the workgroup size does not divide into groups of four for derivatives"),
    );
}
