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

/// A set of languages, with one bit for each.
type Languages = u8;
const WGSL: Languages = 1;
const WEBGPU: Languages = 1 << 1;
const MSL: Languages = 1 << 2;
const HLSL: Languages = 1 << 3;
const GLSL: Languages = 1 << 4;
const THROUGH_NAGA: Languages = WGSL | WEBGPU | MSL;
const ALL: Languages = THROUGH_NAGA | HLSL | GLSL;

/// Each pass with the languages that need it, in the order in which they run.
const PASSES: &[(Pass, Languages)] = &[
    (entry_point::choose, ALL),
    (specialization::fix_all_but_overrides, WGSL | WEBGPU),
    (specialization::fix_all, MSL),
    (specialization::fix_interface_sizes, HLSL | GLSL),
    (calls::inline_unpassable, ALL),
    (discards::inline_into_loops, THROUGH_NAGA | HLSL),
    (stage_variables::flatten, ALL),
    (clip_space::convert, ALL),
    (built_ins::from_buffer, ALL),
    (ballots::mask, THROUGH_NAGA),
    (subpass_inputs::to_textures, ALL),
    (push_constants::to_uniform_buffer, WEBGPU | HLSL | GLSL),
    (samplers::split, THROUGH_NAGA | HLSL),
    (combined_samplers::combine, GLSL),
    (resource_arrays::split, WEBGPU),
    (buffer_views::share_access, HLSL),
    (access::infer_for_images_and_buffers, THROUGH_NAGA),
    (access::infer_for_images, GLSL),
    (slots::assign, ALL),
    (unused_resources::drop_if_asked, ALL),
];

#[cfg(feature = "naga")]
use crate::to_naga::write as through_naga;

#[cfg(not(feature = "naga"))]
fn through_naga(_: &mut Job<'_>) -> Result<String> {
    Err(crate::Error::new("shaderc-rs was built without its `naga` feature"))
}

impl Target {
    fn language(self) -> Languages {
        match self {
            Target::Wgsl => WGSL,
            Target::WebGpu => WEBGPU,
            Target::Msl => MSL,
            Target::Hlsl => HLSL,
            Target::Glsl(_) => GLSL,
        }
    }

    pub(crate) fn passes(self) -> impl Iterator<Item = Pass> {
        PASSES.iter().filter(move |row| row.1 & self.language() != 0).map(|row| row.0)
    }

    pub(crate) fn writer(self) -> fn(&mut Job<'_>) -> Result<String> {
        if self.language() & THROUGH_NAGA != 0 { through_naga } else { crate::text::write }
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
