//! The languages that a module can be translated to, and the passes that each needs.

use std::fmt;

use crate::Result;
use crate::job::Job;
use crate::lower::*;

/// A language to translate to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// WebGPU's language, with the extensions of wgpu where the shader needs them.
    Wgsl,
    /// WebGPU's language as every browser has it.
    WebGpu,
    /// Metal's language.
    Msl,
    /// Direct3D 12's language.
    Hlsl,
    /// OpenGL's language.
    Glsl(GlslVersion),
}

/// What `#version` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlslVersion {
    /// Such as 330.
    pub number: u32,
    /// Whether it is for OpenGL ES and WebGL.
    pub is_es: bool,
}

pub(crate) type Pass = fn(&mut Job<'_>) -> Result;

pub(crate) struct Row {
    /// In the order in which they run.
    pub passes: &'static [Pass],
    pub write: fn(&mut Job<'_>) -> Result<String>,
}

const WGSL: Row = Row {
    passes: &[
        entry_point::choose,
        specialization::fix_all_but_overrides,
        calls::inline_unpassable,
        discards::inline_into_loops,
        stage_variables::flatten,
        clip_space::convert,
        built_ins::from_buffer,
        ballots::mask,
        subpass_inputs::to_textures,
        samplers::split,
        access::infer_for_images_and_buffers,
        slots::assign,
        unused_resources::drop_if_asked,
    ],
    write: through_naga,
};

const WEBGPU: Row = Row {
    passes: &[
        entry_point::choose,
        specialization::fix_all_but_overrides,
        calls::inline_unpassable,
        discards::inline_into_loops,
        stage_variables::flatten,
        clip_space::convert,
        built_ins::from_buffer,
        ballots::mask,
        subpass_inputs::to_textures,
        push_constants::to_uniform_buffer,
        samplers::split,
        resource_arrays::split,
        access::infer_for_images_and_buffers,
        slots::assign,
        unused_resources::drop_if_asked,
    ],
    write: through_naga,
};

const MSL: Row = Row {
    passes: &[
        entry_point::choose,
        specialization::fix_all,
        calls::inline_unpassable,
        discards::inline_into_loops,
        stage_variables::flatten,
        clip_space::convert,
        built_ins::from_buffer,
        ballots::mask,
        subpass_inputs::to_textures,
        samplers::split,
        access::infer_for_images_and_buffers,
        slots::assign,
        unused_resources::drop_if_asked,
    ],
    write: through_naga,
};

const HLSL: Row = Row {
    passes: &[
        entry_point::choose,
        specialization::fix_interface_sizes,
        calls::inline_unpassable,
        discards::inline_into_loops,
        stage_variables::flatten,
        clip_space::convert,
        built_ins::from_buffer,
        subpass_inputs::to_textures,
        push_constants::to_uniform_buffer,
        samplers::split,
        buffer_views::share_access,
        slots::assign,
        unused_resources::drop_if_asked,
    ],
    write: crate::text::write,
};

const GLSL: Row = Row {
    passes: &[
        entry_point::choose,
        specialization::fix_interface_sizes,
        calls::inline_unpassable,
        stage_variables::flatten,
        clip_space::convert,
        built_ins::from_buffer,
        subpass_inputs::to_textures,
        push_constants::to_uniform_buffer,
        combined_samplers::combine,
        access::infer_for_images,
        slots::assign,
        unused_resources::drop_if_asked,
    ],
    write: crate::text::write,
};

#[cfg(feature = "naga")]
use crate::to_naga::write as through_naga;

#[cfg(not(feature = "naga"))]
fn through_naga(_: &mut Job<'_>) -> Result<String> {
    Err(crate::Error::new("shaderc-rs was built without its `naga` feature"))
}

impl Target {
    pub(crate) fn row(self) -> &'static Row {
        match self {
            Target::Wgsl => &WGSL,
            Target::WebGpu => &WEBGPU,
            Target::Msl => &MSL,
            Target::Hlsl => &HLSL,
            Target::Glsl(_) => &GLSL,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Target::Wgsl | Target::WebGpu => f.write_str("WGSL"),
            Target::Msl => f.write_str("MSL"),
            Target::Hlsl => f.write_str("HLSL"),
            Target::Glsl(GlslVersion { number, is_es: true }) => write!(f, "GLSL ES {number}"),
            Target::Glsl(GlslVersion { number, is_es: false }) => write!(f, "GLSL {number}"),
        }
    }
}
