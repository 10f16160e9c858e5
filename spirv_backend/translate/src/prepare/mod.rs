//! Rewrites a module into the part of SPIR-V that naga reads faithfully, and refuses what is left over.

mod constants;
mod control_flow;
mod instructions;
mod inverse;
mod layout;
mod padding;
mod stage_io;
mod support;

use ir::spv::{Op, StorageClass, Version};
use ir::{Globals, Module, Type, Value};

use crate::emit::Language;
use crate::{Error, Result, split_samplers};

/// How deep a type may nest, and how many instructions may go to converting values part by part in one block.
const MAX_DEPTH: usize = 64;
const MAX_PARTS: usize = 1 << 16;

pub(crate) fn prepare(module: &mut Module, language: Language, sampler_offset: u32) -> Result {
    support::check_stages(module)?;
    // Later versions would let the optimiser select between structs.
    module.version = module.version.min(Version::V1_3);
    optimize(module, constants::to_freeze(module, language))?;
    // Reading back what is written drops the dead, and lists each entry point's variables.
    *module = reread(module)?;
    split_samplers(module, sampler_offset)?;
    stage_io::flatten(module)?;
    layout::make_natural(module)?;
    optimize(module, opt::Options::default())?;
    *module = reread(module)?;
    constants::lower(module);
    layout::forget_decorations(module);
    instructions::lower(module, language)?;
    control_flow::simplify(module)?;
    // naga refuses an extension that it does not know, even once nothing is left of it.
    module.extensions.clear();
    for entry in &module.entry_points {
        module.globals.set_name(module.functions[entry.function.index()].value, &format!("{}_body", entry.name));
    }
    support::check(module, language)
}

fn optimize(module: &mut Module, options: opt::Options) -> Result {
    opt::optimize(module, &opt::Options { preserve_names: true, ..options })
        .map_err(|error| Error::new(error.to_string()))
}

fn reread(module: &Module) -> Result<Module> {
    let mut module =
        ir::write(module).and_then(|words| ir::read(&words)).map_err(|error| Error::new(error.to_string()))?;
    for global in module.all() {
        if !module[global].op.is_variable() {
            module[global].flags.remove(ir::Flags::KEEP);
        }
    }
    Ok(module)
}

/// The storage class and the type of `global`, if it is a variable in one of `classes`.
fn variable_in(globals: &Globals, global: Value, classes: &[StorageClass]) -> Option<(StorageClass, Type)> {
    let pointer = Some(globals[global]).filter(|inst| inst.op == Op::Variable)?.ty;
    globals.storage_class(pointer).filter(|class| classes.contains(class)).zip(globals.pointee(pointer))
}
