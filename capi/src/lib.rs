//! The C interfaces of libshaderc and glslang. The headers in `include` document each function.
//!
//! # Safety
//!
//! Every function trusts its caller as libshaderc's does: a handle is null or came from this library and has not been
//! released, a string is null or is valid for its length or up to its terminator, and nothing changes a handle while
//! another thread uses it. Enumerations arrive as integers, so a value that is none of the known ones is harmless.

#![allow(clippy::missing_safety_doc, reason = "the contract above is the same for every function")]

mod compile;
mod glslang;
mod include;
mod options;

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int, c_uint};

use shaderc_rs::{GlslProfile, ShaderKind};

pub use compile::*;
pub use include::{IncludeResult, Release, Resolve};
pub use options::*;

/// In the order of `shaderc_shader_kind`.
const SHADER_KINDS: [ShaderKind; 30] = {
    use ShaderKind::*;
    [
        Vertex,
        Fragment,
        Compute,
        Geometry,
        TessControl,
        TessEvaluation,
        InferFromSource,
        DefaultVertex,
        DefaultFragment,
        DefaultCompute,
        DefaultGeometry,
        DefaultTessControl,
        DefaultTessEvaluation,
        SpirvAssembly,
        RayGeneration,
        AnyHit,
        ClosestHit,
        Miss,
        Intersection,
        Callable,
        DefaultRayGeneration,
        DefaultAnyHit,
        DefaultClosestHit,
        DefaultMiss,
        DefaultIntersection,
        DefaultCallable,
        Task,
        Mesh,
        DefaultTask,
        DefaultMesh,
    ]
};

/// In the order of `shaderc_profile`.
const PROFILES: [GlslProfile; 4] = [GlslProfile::None, GlslProfile::Core, GlslProfile::Compatibility, GlslProfile::Es];

/// What a C enumerator stands for.
fn enumerator<T: Copy>(values: &[T], number: c_int) -> Option<T> {
    values.get(usize::try_from(number).ok()?).copied()
}

unsafe fn bytes<'a>(start: *const c_char, length: usize) -> &'a [u8] {
    if start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(start.cast(), length) } }
}

unsafe fn text<'a>(start: *const c_char, length: usize) -> Cow<'a, str> {
    String::from_utf8_lossy(unsafe { bytes(start, length) })
}

unsafe fn terminated_text<'a>(start: *const c_char) -> Option<Cow<'a, str>> {
    (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_string_lossy())
}

/// Text for C, which ends at its first zero byte.
fn terminated(text: &str) -> Vec<u8> {
    text.bytes().filter(|&byte| byte != 0).chain([0]).collect()
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_get_spv_version(version: Option<&mut c_uint>, revision: Option<&mut c_uint>) {
    if let (Some(version), Some(revision)) = (version, revision) {
        (*version, *revision) = shaderc_rs::get_spirv_version();
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderc_parse_version_profile(
    text: *const c_char,
    version: Option<&mut c_int>,
    profile: Option<&mut c_int>,
) -> bool {
    let parsed = unsafe { terminated_text(text) }.and_then(|text| shaderc_rs::parse_version_profile(&text).ok());
    let (Some((number, word)), Some(version), Some(profile)) = (parsed, version, profile) else { return false };
    *version = number as c_int;
    *profile = PROFILES.iter().position(|&known| known == word).expect("every profile is listed") as c_int;
    true
}
