//! Rewrites a module for APIs other than Vulkan.
//!
//! [`split_samplers`] separates textures from samplers. With the `naga` feature, `translate` goes on to rewrite what
//! naga lacks or would misread, and has naga print the module as WGSL, MSL or HLSL.

#![warn(missing_docs)]

mod editor;
#[cfg(feature = "naga")]
mod emit;
#[cfg(feature = "naga")]
mod mend;
#[cfg(feature = "naga")]
mod prepare;
mod samplers;

use std::fmt;

#[cfg(feature = "naga")]
pub use emit::{Language, translate};
pub use samplers::{DEFAULT_SAMPLER_OFFSET, split_samplers};

/// What in a module stands in the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl Error {
    fn unsupported(feature: impl fmt::Display) -> Self {
        Error(format!("{feature} is not supported"))
    }
}

type Result<T = ()> = std::result::Result<T, Error>;

/// How a message names a global: `` `name` ``, or `fallback` if it has no name.
fn label(globals: &ir::Globals, global: impl Into<ir::Value>, fallback: &str) -> String {
    globals.name(global).filter(|name| !name.is_empty()).map_or_else(|| fallback.into(), |name| format!("`{name}`"))
}
