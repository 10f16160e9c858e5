//! What an application must know to use a SPIR-V module: entry points, stage variables, descriptors, block layouts,
//! push constants and specialization constants.
//!
//! A [`Reflection`] prints as a table, and with the `serde` feature it serialises. [`check_pipeline`] holds the stages
//! of one pipeline against each other.

#![warn(missing_docs)]

mod describe;
#[cfg(feature = "serde")]
mod json;
mod layout;
mod model;
mod padding;
mod pipeline;
mod table;
mod types;
mod uniforms;

use std::fmt;

#[doc(hidden)]
pub use describe::{describe, describe_shared, describe_translation};
pub use ir::interface::{
    BaseType, Count, DescriptorType, Dim, Dimension, Image, ImageClass, Numeric, Qualifiers, ScalarType, Slot, SlotKind,
};
pub use layout::{LayoutBinding, PipelineLayout, PushConstantRange, Stages};
pub use model::*;
pub use pipeline::{Declared, DeclaredAs, Mismatch, check_pipeline};
pub use spirv;

/// Why a module has no reflection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Describes a SPIR-V binary from any compiler.
pub fn reflect(words: &[u32]) -> Result<Reflection, Error> {
    let module = ir::read(words).map_err(|error| Error(error.to_string()))?;
    ir::verify(&module).map_err(|violation| Error(format!("the module is not valid: {violation}")))?;
    describe(&module)
}
