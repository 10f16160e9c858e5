//! Optimises the stages of a program together. `docs/link.md` is the manual.
//!
//! A *boundary* lies between a *producer* and the next stage, its *consumer*. A *varying* is a variable with a location
//! on either side of it, and a *lane* is a component of a vector. Boundaries are visited from the last to the first, so
//! that a stage is optimised once it is known what the next one reads.
//!
//! Each pass names what it can prove, and leaves every other varying as it is.

mod chain;
mod drop_unread;
mod edits;
mod match_exactly;
mod narrow;
mod pack;
mod separate_names;
mod split_blocks;
mod stored;
mod uses;
mod varyings;

pub use chain::{check_chain, rank};
use ir::interface::Role;
use ir::{Flags, Module};
pub use separate_names::separate_names;
use varyings::Side;

/// A constant that moves into the consumer can leave more inputs unread. Only unusual code reaches this bound.
const MAX_ROUNDS: usize = 4;

pub struct Options<'a> {
    /// One for each stage. Work crosses a boundary only if both sides ask for a whole pipeline of passes.
    pub optimizers: &'a [opt::Options],
    /// Whether two varyings may have components of one location. Other languages cannot say that.
    pub shares_locations: bool,
}

/// Runs the optimiser on the stage at a position.
pub type RunPasses<'a, E> = dyn FnMut(usize, &mut Module, &opt::Options) -> Result<(), E> + 'a;

/// Makes each output and its input declare the same, which Vulkan does not demand and other APIs do. The modules are as
/// [`optimize`] takes them.
pub fn match_exactly(modules: &mut [Module]) {
    for position in 0..modules.len() {
        if let [producer, consumer, ..] = &mut modules[position..] {
            match_exactly::run(producer, consumer);
        }
    }
}

/// Optimises each stage and each boundary. The modules have one entry point each, pass [`check_chain`], and agree on
/// their interfaces.
pub fn optimize<E>(modules: &mut [Module], options: &Options<'_>, run_passes: &mut RunPasses<'_, E>) -> Result<(), E> {
    let Some(last) = modules.len().checked_sub(1) else { return Ok(()) };
    let mut linker = Linker { options, run_passes, has_run: vec![false; modules.len()] };
    for (position, module) in modules.iter_mut().enumerate() {
        if linker.is_optimized(position) && !options.optimizers[position].preserve_bindings {
            pin_resources(module);
        }
    }
    linker.run(last, &mut modules[last])?;
    for position in (0..last).rev() {
        let [producer, consumer, ..] = &mut modules[position..] else { continue };
        if linker.is_optimized(position) && linker.is_optimized(position + 1) {
            linker.cross(position, producer, consumer)?;
        }
        if !linker.has_run[position] {
            linker.run(position, producer)?;
        }
    }
    Ok(())
}

/// An application may bind what the stage declares, even if the only work that used it is dropped.
fn pin_resources(module: &mut Module) {
    for global in module.all() {
        if Role::of(module, global) == Role::Resource {
            module[global].flags |= Flags::PINNED;
        }
    }
}

struct Linker<'a, 'b, E> {
    options: &'a Options<'a>,
    run_passes: &'a mut RunPasses<'b, E>,
    has_run: Vec<bool>,
}

impl<E> Linker<'_, '_, E> {
    fn is_optimized(&self, position: usize) -> bool {
        !matches!(self.options.optimizers[position].pipeline, opt::Pipeline::Passes(_))
    }

    fn run(&mut self, position: usize, module: &mut Module) -> Result<(), E> {
        let mut options = self.options.optimizers[position].clone();
        // They face the application, or a stage that is not in the program.
        options.preserve_inputs |= position == 0;
        if std::mem::replace(&mut self.has_run[position], true) {
            options.specializations.clear();
            options.freeze = opt::Freeze::None;
        }
        (self.run_passes)(position, module, &options)
    }

    /// The consumer has been optimised, and the producer, which is at `position`, has not.
    fn cross(&mut self, position: usize, producer: &mut Module, consumer: &mut Module) -> Result<(), E> {
        let Some(mut outputs) = Side::of(producer, Role::Output) else { return Ok(()) };
        let Some(mut inputs) = Side::of(consumer, Role::Input) else { return Ok(()) };
        if split_blocks::run((producer, &outputs), (consumer, &inputs)) {
            outputs.refresh(producer);
            inputs.refresh(consumer);
        }
        drop_unread::run((producer, &outputs), (consumer, &mut inputs));
        self.run(position, producer)?;
        if !inputs.has_lanes() {
            return Ok(());
        }
        outputs.refresh(producer);
        for _ in 0..MAX_ROUNDS {
            if !narrow::run((producer, &outputs), (consumer, &inputs)) {
                break;
            }
            self.run(position + 1, consumer)?;
            outputs.refresh(producer);
            inputs.refresh(consumer);
            drop_unread::run((producer, &outputs), (consumer, &mut inputs));
            self.run(position, producer)?;
            outputs.refresh(producer);
        }
        if self.options.shares_locations {
            pack::run((producer, &outputs), (consumer, &inputs));
        }
        Ok(())
    }
}
