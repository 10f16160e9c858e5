//! The rules about the whole shader, which are known to hold only at its end.

use hir::{ExecutionMode, Features, Layout, RawOperand, Scalar, ScalarType, Span, Stage, Stages, Storage};

use super::builtins::on_demand::OPACITY_MICROMAPS;
use super::builtins::per_vertex;
use super::context::Context;
use super::interface::modes;
use super::symbols::recording;
use super::{Checker, opengl, unused};
use crate::tables::extensions::Extension;
use crate::tables::features::Feature;

impl Checker {
    pub fn finish(&mut self, cx: &mut Context, end: Span) {
        cx.module.prologue = self.body.close_block(cx, 0);
        check_stage_exists(cx, end);
        // These would only echo an earlier mistake.
        if !cx.diagnostics.has_errors() {
            if cx.is_opengl() {
                opengl::check_input_sizes(cx);
            }
            self.interface.arrays.close(cx);
            self.interface.locations.finish(cx, &mut self.interface.uses);
            self.finish_builtins(cx);
            modes::add_modes(cx, &self.interface.settings);
            self.interface.feedback.finish(cx);
            check_single_interfaces(cx);
            check_fragment_outputs(cx);
            if cx.is_opengl() {
                self.subroutines.finish(cx);
                opengl::check_whole_shader(cx);
            }
            self.body.check_calls(cx);
            if cx.options.all_warnings {
                unused::report_unused(cx, &self.interface.uses);
            }
            if !cx.lints.is_empty() && !cx.diagnostics.has_errors() {
                crate::lints::run(cx);
            }
        }
        recording::define_members(cx);
        let uses = |extension| cx.requested.contains(extension);
        cx.module.features.set(Features::NV_RAY_TRACING, uses(Extension::NV_ray_tracing));
        cx.module.features.set(Features::NV_MESH, uses(Extension::NV_mesh_shader) && !uses(Extension::EXT_mesh_shader));
        cx.module.extensions = cx.requested.iter().map(Extension::name).collect();
    }

    /// What holds only once the whole shader is read.
    fn finish_builtins(&mut self, cx: &mut Context) {
        per_vertex::check_distance_counts(cx);
        if cx.requested.contains(Extension::EXT_opacity_micromap_ray_query_mode) {
            let name = cx.module.names.intern(OPACITY_MICROMAPS);
            // The mode is set even where the shader cannot name the constant.
            let value = match self.scopes.get(name) {
                Some(_) => self.identifier(cx, name, Span::NONE),
                None => cx.scalar_constant(Scalar::from_i64(ScalarType::Bool, 0), Span::NONE),
            };
            let mode = spv::ExecutionMode::OpacityMicromapIdKHR.0;
            cx.module.modes.push(ExecutionMode { mode, operands: [RawOperand::Id(value)].into() });
        }
    }
}

fn check_stage_exists(cx: &mut Context, end: Span) {
    let stage = cx.module.stage;
    let feature = match stage {
        Stage::Vertex | Stage::Fragment => return,
        Stage::TessControl | Stage::TessEvaluation => Feature::TessellationStages,
        Stage::Geometry => Feature::GeometryStage,
        Stage::Compute => Feature::ComputeStage,
        Stage::Task | Stage::Mesh => Feature::MeshStages,
        _ => Feature::RayTracingStages,
    };
    if !cx.allows(feature) {
        cx.require(feature, &format!("a {} shader", stage.description()), end);
    }
}

fn check_single_interfaces(cx: &mut Context) {
    if !cx.module.stage.is_in(Stages::RAY_TRACING | Stages::TASK | Stages::MESH) {
        return;
    }
    for storage in
        [Storage::TaskPayload, Storage::HitAttribute, Storage::IncomingRayPayload, Storage::IncomingCallableData]
    {
        let mut declared =
            cx.module.globals.iter().map(|&id| &cx.module.variables[id]).filter(|it| it.storage == storage);
        if let (Some(first), Some(second)) = (declared.next(), declared.next()) {
            cx.conflict(
                "a shader has at most one variable with this storage qualifier".to_owned(),
                second.span,
                first.span,
            );
        }
    }
}

fn check_fragment_outputs(cx: &mut Context) {
    if !cx.is_es() || cx.module.stage != Stage::Fragment {
        return;
    }
    let globals = cx.module.globals.iter().map(|&id| &cx.module.variables[id]);
    let outputs: Vec<_> = globals.filter(|it| it.storage == Storage::Output && !cx.is_builtin_name(it.name)).collect();
    if let (Some(unplaced), 2..) =
        (outputs.iter().find(|it| it.qualifiers.get(Layout::Location).is_none()), outputs.len())
    {
        cx.declaration_error(
            unplaced.name,
            unplaced.span,
            "in GLSL ES each of several fragment outputs needs a location",
        );
    }
}
