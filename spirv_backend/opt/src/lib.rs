//! The SPIR-V optimiser of shaderc-rs.

#![allow(dead_code, unused_imports)]

mod fold;
mod opcode;
mod options;
mod specialize;
mod strip;

use ir::Module;
pub use options::{Error, Freeze, Options, Pass, Pipeline, SpecValue, Specialization};

/// Optimises `module` in place.
pub fn optimize(module: &mut Module, options: &Options) -> Result<(), Error> {
    optimize_and_watch(module, options, &mut |_, _| {})
}

/// Like [`optimize`], and calls `watch` after each run of a pass.
pub fn optimize_and_watch(
    module: &mut Module,
    options: &Options,
    watch: &mut dyn FnMut(Pass, &Module),
) -> Result<(), Error> {
    if !options.specializations.is_empty() || options.freeze != Freeze::None {
        specialize::specialize(module, options)?;
        watch(Pass::Specialize, module);
    }
    if !matches!(options.pipeline, Pipeline::Passes(_)) {
        strip::strip(module, options);
        watch(Pass::Strip, module);
    }
    Ok(())
}
