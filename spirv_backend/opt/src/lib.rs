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
mod debug;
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

use call_graph::Functions;
pub use debug::{Notes as DebugNotes, attach as attach_debug};
use ir::Module;
use ir::spv::Capability;
pub use options::{Error, Freeze, Options, Pass, Pipeline, SpecValue, Specialization};
use runner::{Goal, Runner};
pub use specialize::default_constants;
pub use strip::{strip_debug, strip_non_semantic};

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
    let mut debug = detach_debug(module, options);
    optimize_detached(module, options, &mut debug, watch)?;
    if let Some(notes) = &debug {
        attach_debug(module, notes);
    }
    Ok(())
}

/// Takes the debug instructions that `options` keep out of the code, until [`attach_debug`] puts them back.
/// In between, a caller may make its own edits and any number of calls to [`optimize_detached`].
pub fn detach_debug(module: &mut Module, options: &Options) -> Option<DebugNotes> {
    let keeps_debug = options.keep_debug_info && options.keep_debug_instructions;
    if keeps_debug && options.has_passes() { debug::detach(module) } else { None }
}

/// Like [`optimize_and_watch`], for a module that has been through [`detach_debug`].
pub fn optimize_detached(
    module: &mut Module,
    options: &Options,
    debug: &mut Option<DebugNotes>,
    watch: &mut dyn FnMut(Pass, &Module),
) -> Result<(), Error> {
    let specializes = !options.specializations.is_empty() || options.freeze != Freeze::None;
    if specializes {
        run_pass(module, Pass::Specialize, options, None, watch)?;
    } else if !options.has_passes() {
        return Ok(());
    }
    let mut needed = None;
    match &options.pipeline {
        Pipeline::Passes(passes) => {
            for &pass in passes {
                run_pass(module, pass, options, debug.as_mut(), watch)?;
            }
        }
        Pipeline::Performance | Pipeline::Size => {
            run_pass(module, Pass::Strip, options, None, watch)?;
            if is_shader(module) {
                needed = Some(optimize_functions(module, options, specializes, debug, watch));
            }
        }
    }
    if is_shader(module) {
        negative_indices::hide(module, needed);
    }
    Ok(())
}

/// Returns the functions that are left.
fn optimize_functions(
    module: &mut Module,
    options: &Options,
    specializes: bool,
    debug: &mut Option<DebugNotes>,
    watch: &mut dyn FnMut(Pass, &Module),
) -> Functions {
    // Specializing can give a trip count to a loop that had none.
    let speed = Goal::Speed { obeys_hints: specializes || !unroll::was_optimized_before(module) };
    if options.pipeline != Pipeline::Size {
        return Runner::new(module, speed, debug.as_mut(), watch).optimize();
    }
    // What keeping a call saves is an estimate, so both goals are tried and the smaller result is taken.
    let (mut for_speed, mut debug_for_speed) = (module.clone(), debug.clone());
    let left = Runner::new(module, Goal::Size, debug.as_mut(), watch).optimize();
    let left_for_speed = Runner::new(&mut for_speed, speed, debug_for_speed.as_mut(), &mut |_, _| {}).optimize();
    if size_of_code(&for_speed, options) < size_of_code(module, options) {
        *module = for_speed;
        *debug = debug_for_speed;
        return left_for_speed;
    }
    left
}

/// Debug information must not decide between two results.
fn size_of_code(module: &Module, options: &Options) -> usize {
    let size = |module: &Module| ir::write(module).map_or(usize::MAX, |words| words.len());
    if !options.keep_debug_instructions {
        return size(module);
    }
    let mut stripped = module.clone();
    stripped.strip_debug_info();
    size(&stripped)
}

/// The passes over functions rely on structured control flow and on logical pointers, which kernels lack.
fn is_shader(module: &Module) -> bool {
    module.has_capability(Capability::Shader) && !module.capabilities.contains(&Capability::Addresses)
}

fn run_pass(
    module: &mut Module,
    pass: Pass,
    options: &Options,
    debug: Option<&mut DebugNotes>,
    watch: &mut dyn FnMut(Pass, &Module),
) -> Result<(), Error> {
    match pass {
        Pass::Strip => strip::strip(module, options),
        Pass::Specialize => specialize::specialize(module, options)?,
        _ if is_shader(module) => {
            Runner::new(module, Goal::Speed { obeys_hints: true }, debug, &mut |_, _| {}).run_everywhere(pass)
        }
        _ => {}
    }
    watch(pass, module);
    Ok(())
}
