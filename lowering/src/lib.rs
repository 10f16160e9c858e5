//! From the HIR to the SPIR-V IR.
//!
//! [`fix_interface`] runs the passes that decide what an application sees of the shader. It comes before any
//! optimisation, so the interface never depends on the level. [`lower`] then translates the functions that `main`
//! reaches, and keeps the code lean, since the optimiser's time is proportional to it:
//!
//! - An `in` parameter is passed by value, and a local that only its declaration writes is a plain value.
//! - `?:`, `&&` and `||` branch only when an operand is costly or unsafe to evaluate.
//! - A constant table that is indexed at run time is one `Private` variable with an initializer.

mod built_ins;
mod calls;
mod composites;
mod constants;
mod context;
mod conversions;
mod debug;
mod decorations;
mod descriptor_arrays;
mod entry;
mod exprs;
mod functions;
mod heaps;
mod interface;
mod intrinsics;
mod memory;
mod narrow;
mod operators;
mod places;
mod raw;
mod recent;
mod scopes;
mod stmts;
mod storage_rules;
mod types;
mod variables;
mod versions;

use std::fmt;

pub use debug::{DebugInfo, DebugLevel, SourceMap};
pub use interface::{Resource, fix_interface};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Gives each used resource without a binding the lowest free one.
    pub auto_bind_uniforms: bool,
    /// For each [`Resource`], where automatic bindings start and what is added to explicit ones.
    pub binding_bases: [u32; Resource::COUNT],
    /// Numbers the stage variables that have no location.
    pub auto_map_locations: bool,
    /// Makes each texture a combined sampler, and drops the separate samplers.
    pub auto_combined_image_sampler: bool,
    /// Negates `gl_Position.y`.
    pub invert_y: bool,
    /// `min`, `max` and `clamp` prefer a number to a NaN.
    pub nan_clamp: bool,
    /// Gathers loose uniforms and atomic counters in blocks.
    pub relaxed_vulkan_rules: bool,
    /// Leaves out the descriptors and push constants that the code does not use, as the optimiser would.
    pub drop_unused_resources: bool,
    /// Records the source language and the names of variables, types and functions.
    pub names: bool,
    /// Records what reflection tells of the source beyond its names.
    pub source_facts: bool,
}

/// Something in a checked shader that the target's SPIR-V cannot express.
#[derive(Clone, Debug)]
pub struct Error {
    pub message: String,
    pub span: hir::Span,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Translates a module that came without errors and has been through [`fix_interface`].
pub fn lower(module: &hir::Module, options: &Options) -> Result<ir::Module, Error> {
    let mut lowering = context::Lowering::new(module, options);
    lowering.translate();
    lowering.finish()
}
