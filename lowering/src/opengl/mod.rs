//! The passes that turn a shader written for OpenGL into one that SPIR-V can express, and Vulkan run.
//!
//! They come before [`fix_interface`](crate::fix_interface), whose relaxed rules then gather the loose uniforms and
//! atomic counters, take samplers out of structs, and number what has no place yet.

mod build;
mod exits;
mod lower_binding_spaces;
mod lower_clip_space;
mod lower_clip_vertex;
mod lower_color_broadcast;
mod lower_color_clamps;
mod lower_fixed_locations;
mod lower_instance_id;
mod lower_per_vertex;
mod lower_rectangles;
mod lower_shadertoy;
mod lower_subroutines;
mod lower_texture_coordinates;
mod lower_uniform_initializers;
mod lower_unused_colors;
mod lower_window_space;
mod search;

use hir::{Module, Stage};

use crate::error::Error;

/// What a shader is ported to, beyond its [`hir::Target`].
#[derive(Clone, Copy, Debug)]
pub struct Porting {
    pub window: Window,
    /// Turns the picture over, by negating `gl_Position.y`.
    pub flips_y: bool,
    /// Something else negates `gl_Position.y`.
    pub is_inverted: bool,
    /// The target clips `z` at 0, where OpenGL does at `-w`.
    pub has_depth_from_zero: bool,
    /// `gl_MaxClipPlanes`
    pub clip_planes: u32,
    /// `gl_MaxDrawBuffers`
    pub draw_buffers: u32,
    /// A link has shown that another shader comes between this one and the rasteriser.
    pub feeds_vertex_stage: bool,
    pub is_shadertoy: bool,
}

/// How an API lays clip space over the rows of a framebuffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    /// Row 0 is at `y = -1`, and is shown at the bottom.
    OpenGl,
    /// Row 0 is at `y = -1`, and is shown at the top.
    Vulkan,
    /// Row 0 is at `y = 1`, and is shown at the top. Metal and WebGPU are alike.
    Direct3D,
}

/// Ports a module that came without errors from one of OpenGL's dialects.
pub fn port(module: &mut Module, porting: Porting) -> Result<(), Error> {
    module.ported = Some(Box::default());
    lower_subroutines::run(module);
    lower_unused_colors::run(module);
    lower_per_vertex::run(module);
    lower_color_broadcast::run(module, porting.draw_buffers);
    if !porting.feeds_vertex_stage {
        lower_color_clamps::run(module);
    }
    lower_clip_vertex::run(module, porting.clip_planes);
    lower_fixed_locations::run(module)?;
    lower_texture_coordinates::run(module);
    match module.stage {
        Stage::Fragment => lower_window_space::run(module, porting),
        _ => lower_clip_space::run(module, porting),
    }
    if module.target.is_vulkan() {
        lower_instance_id::run(module);
        lower_rectangles::run(module)?;
        lower_binding_spaces::run(module);
        lower_uniform_initializers::run(module);
    }
    if porting.is_shadertoy {
        lower_shadertoy::run(module);
    }
    Ok(())
}
