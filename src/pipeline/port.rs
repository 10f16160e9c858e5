//! Ports a shader in one of OpenGL's dialects to the conventions of the output's API.

use lowering::Window;
use translate::DepthRange;

use super::Job;
use crate::{Format, Settings};

impl Job<'_> {
    /// Gives the options to lower the tree with. GLSL for SPIR-V is left as it is.
    pub(super) fn port(&self, tree: &mut hir::Module) -> Result<lowering::Options, lowering::Error> {
        let options = self.settings.lowering(tree.stage, self.format);
        if !self.settings.frontend.dialect.is_opengl() {
            return Ok(options);
        }
        lowering::port(tree, porting(self.settings, self.format))?;
        Ok(lowering::Options {
            auto_bind_uniforms: true,
            auto_map_locations: true,
            relaxed_vulkan_rules: true,
            ..options
        })
    }
}

fn porting(settings: &Settings, format: Format) -> lowering::Porting {
    let window = match format.target() {
        None if settings.frontend.target.is_vulkan() => Window::Vulkan,
        None | Some(translate::Target::Glsl(_)) => Window::OpenGl,
        Some(_) => Window::Direct3D,
    };
    let own_range = if window == Window::OpenGl { DepthRange::MinusOneToOne } else { DepthRange::ZeroToOne };
    lowering::Porting {
        window,
        flips_y: settings.translation.flips_y,
        is_inverted: settings.invert_y,
        has_depth_from_zero: settings.translation.depth_range.unwrap_or(own_range) == DepthRange::ZeroToOne,
        clip_planes: settings.frontend.limits.get(frontend::Limit::MaxClipPlanes).max(0) as u32,
        is_shadertoy: settings.frontend.dialect == frontend::Dialect::Shadertoy,
    }
}
