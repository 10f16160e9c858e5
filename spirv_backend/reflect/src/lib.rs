//! What an application must know to use a SPIR-V module: entry points, stage variables, descriptors, block layouts,
//! push constants and specialization constants.
//!
//! A [`Reflection`] prints as a table, and with the `serde` feature it serialises. [`check_pipeline`] holds the stages
//! of one pipeline against each other.

#![warn(missing_docs)]

mod entry;
mod model;
mod pipeline;
mod resources;
mod table;
mod types;

use std::fmt;

use ir::spv::{Decoration, Op};
use ir::{Globals, Module, Value};
pub use model::*;
pub use pipeline::{Mismatch, check_pipeline};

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
    let defaults = with_defaults(&module);
    let mut types = types::Types::new(&module, defaults.as_ref().unwrap_or(&module));
    let uses: Vec<_> = module.entry_points.iter().map(|entry| entry::used_variables(&module, entry)).collect();
    let (descriptors, push_constants) = resources::describe(&mut types, &uses)?;
    let entry_points =
        module.entry_points.iter().zip(&uses).map(|(entry, uses)| entry::describe(&mut types, entry, uses));
    Ok(Reflection {
        spirv_version: module.version.to_string(),
        entry_points: entry_points.collect::<Result<_, _>>()?,
        descriptors,
        push_constants,
        specialization_constants: specialization_constants(&module),
        structs: types.into_structs()?,
    })
}

/// The globals with every specialization constant folded at its default, if any is derived from another.
fn with_defaults(module: &Module) -> Option<Globals> {
    module.all().find(|&global| module[global].op == Op::SpecConstantOp)?;
    let mut frozen = Module { globals: module.globals.clone(), ..Module::new(module.version) };
    let options =
        opt::Options { pipeline: opt::Pipeline::Passes(Vec::new()), freeze: opt::Freeze::All, ..Default::default() };
    opt::optimize(&mut frozen, &options).ok().map(|()| frozen.globals)
}

fn specialization_constants(module: &Module) -> Vec<SpecializationConstant> {
    let describe = |global: Value| {
        let (id, bits) = (module.decoration_word(global, Decoration::SpecId)?, module.default_bits(global)?);
        let ty = module[global].ty;
        Some(SpecializationConstant {
            id,
            name: name_of(module, global),
            ty: types::numeric_name(module, ty)?,
            size: module.width(ty).unwrap_or(u32::BITS).div_ceil(8),
            default: types::number_text(module, ty, bits),
            default_bits: bits,
        })
    };
    let mut constants: Vec<_> = module.all().filter_map(describe).collect();
    constants.sort_by_key(|constant| constant.id);
    constants
}

/// Empty if the module has no name for it.
fn name_of(globals: &Globals, global: impl Into<Value>) -> String {
    globals.name(global).unwrap_or_default()
}
