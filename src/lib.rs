//! A fast GLSL compiler with its own optimiser, in pure Rust. It writes SPIR-V, WGSL, MSL, HLSL and OpenGL's GLSL.
//!
//! It has the interface of the `shaderc` crate, so that switching is one line in `Cargo.toml`.
//!
//! ```
//! use shaderc_rs::{CompileOptions, Compiler, OptimizationLevel, ShaderKind};
//!
//! let source = "#version 450
//!     layout(location = 0) out vec4 color;
//!     void main() { color = vec4(BRIGHTNESS); }";
//!
//! let mut options = CompileOptions::new()?;
//! options.add_macro_definition("BRIGHTNESS", Some("0.5"));
//! options.set_optimization_level(OptimizationLevel::Performance);
//! let module = Compiler::new()?.compile_into_spirv(source, ShaderKind::Fragment, "gray.frag", "main", Some(&options))?;
//! assert_eq!(module.as_binary()[0], 0x0723_0203);
//! # Ok::<(), shaderc_rs::Error>(())
//! ```
//!
//! | In place of | Use | Feature |
//! |---|---|---|
//! | glslc, libshaderc | [`Compiler::compile`], which also gives structured [messages](Message) | |
//! | SPIRV-Cross | the same, with another [`Format`] | `naga`, for WGSL and MSL |
//! | porting old shaders by hand | the same, with a [`Dialect`] | |
//! | spirv-opt | [`Compiler::optimize`] | |
//! | SPIRV-Reflect | the [`reflect`] module | |
//! | structs copied by hand | the [`host_types`] module | |
//! | varyings numbered by hand | [`Compiler::link`] | |
//! | glslang | the [`glslang`] module | |
//! | a loop over shaders in `build.rs` | `Builder` | `files`, which is on by default |
//! | spirv-reduce | the `reduce` module | `reduce` |
//!
//! [`Settings::set`] sets any option by name, and [`options::rows`] lists them.

#![warn(missing_docs)]

#[cfg(feature = "files")]
pub mod build;
mod compilation;
mod compiler;
#[cfg(feature = "editor")]
pub mod editor;
mod error;
#[cfg(feature = "files")]
pub mod files;
mod format;
pub mod glslang;
pub mod host_types;
mod include;
mod kinds;
pub mod options;
#[cfg(feature = "files")]
mod parallel;
mod paths;
mod pipeline;
mod program;
#[cfg(feature = "rspirv")]
mod rspirv_module;
#[cfg(feature = "script")]
pub mod script;
mod settings;
mod source_map;
#[cfg(feature = "files")]
mod stack;
#[cfg(feature = "glsl-lang")]
mod translation_unit;

#[cfg(feature = "files")]
pub use build::Builder;
pub use compilation::{Compilation, CompilationArtifact, Failure, Output};
pub use compiler::{Compiler, Source};
pub use error::{Error, Result};
pub use format::Format;
pub use frontend::{Dialect, IncludeType, Label, Limit, Message, Profile as GlslProfile, Severity};
pub use include::{IncludeCallbackResult, ResolvedInclude};
pub use kinds::{EnvVersion, OptimizationLevel, ResourceKind, ShaderKind, SourceLanguage, SpirvVersion, TargetEnv};
pub use opt::{Freeze, Pass};
pub use options::CompileOptions;
pub use program::{ParsedShader, Program};
#[cfg(feature = "reduce")]
#[doc(inline)]
pub use reduce;
#[doc(inline)]
pub use reflect;
#[cfg(feature = "rspirv")]
pub use rspirv;
pub use settings::Settings;
#[cfg(feature = "files")]
pub use stack::with_enough_stack;
pub use translate::{DEFAULT_SAMPLER_OFFSET, MARK as TRANSLATION_MARK};

/// The words of a SPIR-V file in either byte order, for [`reflect`](reflect::reflect) and the like.
pub fn words_from_bytes(bytes: &[u8]) -> Result<Vec<u32>> {
    ir::words_from_bytes(bytes).map_err(|error| Error::ParseError(error.to_string()))
}

/// The newest SPIR-V that can be produced: its version, encoded as in a module's header, and its revision.
pub fn get_spirv_version() -> (u32, u32) {
    (SpirvVersion::V1_6 as u32, 1)
}

/// Reads a GLSL version and profile written as one word, as `-std` takes them.
///
/// ```
/// use shaderc_rs::{GlslProfile, parse_version_profile};
///
/// assert_eq!(parse_version_profile("310es"), Ok((310, GlslProfile::Es)));
/// assert!(parse_version_profile("451").is_err());
/// ```
pub fn parse_version_profile(string: &str) -> Result<(u32, GlslProfile)> {
    frontend::parse_version_profile(string)
        .ok_or_else(|| Error::ParseError(format!("failed to parse version/profile from '{string}'")))
}
