//! Settles the interface of several stages at once, so that what has one name has one place in all of them.

mod bindings;
mod default_block;
mod fixed;
mod locations;

pub use fixed::FixedStage;
use hir::{Module, Span, Variable};

use crate::error::Error;
use crate::options::Options;

/// One stage of a program.
pub enum ProgramStage<'a> {
    /// A module that came without errors.
    Source(&'a mut Module, &'a Options),
    /// A stage that is already SPIR-V. The others fit themselves around it.
    Fixed(FixedStage),
}

/// Why the stages cannot share an interface.
#[derive(Clone, Debug)]
pub struct ProgramError {
    /// The position of the stage that `error` is in.
    pub stage: usize,
    pub error: Error,
    /// The declaration that it disagrees with, and that one's stage.
    pub other: Option<(usize, Span)>,
}

/// As [`fix_interface`](super::fix_interface), for stages in the order in which they run. It always gives locations.
pub fn fix_program_interface(stages: &mut [ProgramStage<'_>]) -> Result<(), ProgramError> {
    let alone = |stage: usize| move |error| ProgramError { stage, error, other: None };
    default_block::check_types(stages)?;
    let mut made_blocks = vec![Vec::new(); stages.len()];
    for (stage, module, options) in sources(stages) {
        if super::is_relaxed(module, options) {
            made_blocks[stage] = super::lower_loose_handles(module, options).map_err(alone(stage))?;
        }
    }
    default_block::share(stages);
    for (stage, module, options) in sources(stages) {
        if super::is_relaxed(module, options) {
            made_blocks[stage].extend(super::lower_loose_uniforms::run(module));
        }
        super::settle_types(module, options);
    }
    locations::share(stages)?;
    bindings::share(stages)?;
    for (stage, module, options) in sources(stages) {
        super::finish(module, options, &made_blocks[stage]).map_err(alone(stage))?;
    }
    Ok(())
}

fn sources<'a>(stages: &'a mut [ProgramStage<'_>]) -> impl Iterator<Item = (usize, &'a mut Module, &'a Options)> {
    stages.iter_mut().enumerate().filter_map(|(position, stage)| match stage {
        ProgramStage::Source(module, options) => Some((position, &mut **module, &**options)),
        ProgramStage::Fixed(_) => None,
    })
}

/// What other stages know a global by: a block's own name, and not its instance's (GLSL 4.60 §4.3.9).
fn link_name(module: &Module, variable: &Variable) -> String {
    match module.block_of(variable) {
        Some(_) => module.type_name(module.types.innermost(variable.ty)),
        None => module.names.text(variable.name).to_owned(),
    }
}
