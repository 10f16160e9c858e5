//! Binds Shadertoy's inputs at fixed places, so that one pipeline layout serves every shader.

use hir::{Layout, Module, Storage};

use super::search::{self, Slot};

const BLOCK: &str = "ShadertoyInputs";
/// At the bindings after the block's.
const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];

/// `iResolution`, which is the block's first member.
pub fn resolution(module: &Module) -> Option<Slot> {
    let is_inputs =
        |variable: &hir::Variable| module.block_of(variable).is_some() && module.type_name(variable.ty) == BLOCK;
    let block = module.globals.iter().copied().find(|&id| is_inputs(&module.variables[id]))?;
    Some(Slot { variable: block, member: Some(0) })
}

pub fn run(module: &mut Module) {
    let block = resolution(module).map(|slot| slot.variable);
    let channels = CHANNELS.map(|name| search::global_named(module, Storage::Uniform, name));
    for (binding, resource) in (0..).zip([block].into_iter().chain(channels)) {
        if let Some(resource) = resource {
            module.variables[resource].qualifiers.set(Layout::Binding, binding);
        }
    }
}
