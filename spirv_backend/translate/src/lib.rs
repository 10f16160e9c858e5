//! Rewrites a module for APIs other than Vulkan, and prints it in their languages.
//!
//! A table in `target.rs` says which passes each [`Target`] needs. Each pass in `lower/` rewrites something
//! that a language lacks into what it has: exactly, or it refuses. A writer then only prints. WGSL and MSL are written
//! by naga, from a `naga::Module` that we build; GLSL and HLSL are two dialects of one printer.

#![warn(missing_docs)]

mod editor;
mod error;
mod job;
mod lower;
mod options;
mod target;
mod text;
#[cfg(feature = "naga")]
mod to_naga;

pub use error::Error;
pub use job::{MARK, Translation, translate};
pub use lower::samplers::{DEFAULT_SAMPLER_OFFSET, split_samplers};
pub use options::{DepthRange, Options, Place, SlotChoice, Version};
pub use target::{GlslVersion, Target};

use error::{Result, label};
