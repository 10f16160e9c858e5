//! The SPIR-V optimiser of shaderc-rs. It takes any valid module, and never fails on one.
//!
//! `pipeline.rs` has the order of the passes, and each pass opens with what it does. `docs/optimizer.md` is the manual.
//!
//! A *lane* is a component of a vector. A *trip* is one iteration of a loop. A *construct* is a selection or a loop,
//! named by its header block. A value's *home* is the block that defines it.

mod bound;
mod budget;
mod call_graph;
mod combine;
mod context;
mod dce;
mod facts;
mod fold;
mod forward_arrays;
mod inline;
mod lanes;
mod memory;
mod negative_indices;
mod opcode;
mod options;
mod overlaps;
mod pipeline;
mod promote;
mod runner;
mod simplify;
mod simplify_cfg;
mod simulate;
mod specialize;
mod strip;
mod unroll;

use ir::Module;
use ir::spv::Capability;
pub use options::{Error, Freeze, Options, Pass, Pipeline, SpecValue, Specialization};
use runner::{Goal, Runner};
pub use specialize::default_constants;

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
    let specializes = !options.specializations.is_empty() || options.freeze != Freeze::None;
    if specializes {
        run_pass(module, Pass::Specialize, options, watch)?;
    }
    match &options.pipeline {
        Pipeline::Passes(passes) if passes.is_empty() && !specializes => return Ok(()),
        Pipeline::Passes(passes) => passes.iter().try_for_each(|&pass| run_pass(module, pass, options, watch))?,
        Pipeline::Performance | Pipeline::Size => {
            run_pass(module, Pass::Strip, options, watch)?;
            if is_shader(module) {
                optimize_functions(module, options, specializes, watch);
            }
        }
    }
    if is_shader(module) {
        negative_indices::hide(module);
    }
    Ok(())
}

fn optimize_functions(module: &mut Module, options: &Options, specializes: bool, watch: &mut dyn FnMut(Pass, &Module)) {
    // Specializing can give a trip count to a loop that had none.
    let speed = Goal::Speed { obeys_hints: specializes || !unroll::was_optimized_before(module) };
    if options.pipeline != Pipeline::Size {
        Runner::new(module, speed, watch).optimize();
        return;
    }
    // What keeping a call saves is an estimate, so both goals are tried and the smaller result is taken.
    let mut for_speed = module.clone();
    Runner::new(module, Goal::Size, watch).optimize();
    Runner::new(&mut for_speed, speed, &mut |_, _| {}).optimize();
    let size = |module: &Module| ir::write(module).map_or(usize::MAX, |words| words.len());
    if size(&for_speed) < size(module) {
        *module = for_speed;
    }
}

/// The passes over functions rely on structured control flow and on logical pointers, which kernels lack.
fn is_shader(module: &Module) -> bool {
    module.has_capability(Capability::Shader) && !module.capabilities.contains(&Capability::Addresses)
}

fn run_pass(
    module: &mut Module,
    pass: Pass,
    options: &Options,
    watch: &mut dyn FnMut(Pass, &Module),
) -> Result<(), Error> {
    match pass {
        Pass::Strip => strip::strip(module, options),
        Pass::Specialize => specialize::specialize(module, options)?,
        _ if is_shader(module) => {
            Runner::new(module, Goal::Speed { obeys_hints: true }, &mut |_, _| {}).run_everywhere(pass)
        }
        _ => {}
    }
    watch(pass, module);
    Ok(())
}
