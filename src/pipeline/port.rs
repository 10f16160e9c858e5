//! Ports a shader in one of OpenGL's dialects to the conventions of the output's API.

use lowering::Window;
use translate::DepthRange;

use super::Job;
use crate::{Format, Settings};

/// Direct3D, Metal and WebGPU have no more, whatever the limits say.
const MOST_ATTACHMENTS: u32 = 8;

impl Job<'_> {
    /// Gives the options to lower the tree with. GLSL for SPIR-V is left as it is.
    pub(super) fn port(&self, tree: &mut hir::Module) -> Result<lowering::Options, lowering::Error> {
        self.port_stage(tree, false)
    }

    /// The same for a stage of a program, which may be known not to be the last before the rasteriser.
    pub(super) fn port_stage(
        &self,
        tree: &mut hir::Module,
        feeds_vertex_stage: bool,
    ) -> Result<lowering::Options, lowering::Error> {
        check_origin(tree, self.format)?;
        let options = self.settings.lowering(tree.stage, self.format);
        if !self.settings.frontend.dialect.is_opengl() {
            return Ok(options);
        }
        lowering::port(tree, porting(self.settings, self.format, feeds_vertex_stage))?;
        Ok(lowering::Options {
            auto_bind_uniforms: true,
            auto_map_locations: true,
            relaxed_vulkan_rules: true,
            ..options
        })
    }
}

/// Only in OpenGL's SPIR-V does the origin tell of the source, and GLSL is written without regard to it.
fn check_origin(tree: &hir::Module, format: Format) -> Result<(), lowering::Error> {
    let states_origin = tree.modes.iter().any(|stated| stated.mode == ir::spv::ExecutionMode::OriginUpperLeft.0);
    if states_origin && !tree.target.is_vulkan() && matches!(format.target(), Some(translate::Target::Glsl(_))) {
        let message = "`origin_upper_left` cannot be translated to GLSL under `--target-env=opengl`: \
            use `--dialect=opengl` without that option";
        return Err(lowering::Error { message: message.to_owned(), span: hir::Span::NONE });
    }
    Ok(())
}

fn porting(settings: &Settings, format: Format, feeds_vertex_stage: bool) -> lowering::Porting {
    let window = match format.target() {
        None if settings.frontend.target.is_vulkan() => Window::Vulkan,
        None | Some(translate::Target::Glsl(_)) => Window::OpenGl,
        Some(_) => Window::Direct3D,
    };
    let own_range = if window == Window::OpenGl { DepthRange::MinusOneToOne } else { DepthRange::ZeroToOne };
    let limit = |limit| settings.frontend.limits.get(limit).max(0) as u32;
    lowering::Porting {
        window,
        flips_y: settings.translation.flips_y,
        is_inverted: settings.invert_y,
        has_depth_from_zero: settings.translation.depth_range.unwrap_or(own_range) == DepthRange::ZeroToOne,
        clip_planes: limit(frontend::Limit::MaxClipPlanes),
        draw_buffers: limit(frontend::Limit::MaxDrawBuffers).min(MOST_ATTACHMENTS),
        feeds_vertex_stage,
        is_shadertoy: settings.frontend.dialect == frontend::Dialect::Shadertoy,
    }
}
