//! The passes over the HIR that settle what an application sees of a shader.

mod lower_bindings;
mod lower_depth_textures;
mod lower_fragment_built_ins;
mod lower_locations;
mod lower_loose_uniforms;
mod lower_memory_model;
mod lower_separate_samplers;

pub use lower_bindings::Resource;
pub(crate) use lower_bindings::is_descriptor;

use crate::{Error, Options};

/// Fixes the resources, bindings, locations and execution modes of a module that came without errors.
pub fn fix_interface(module: &mut hir::Module, options: &Options) -> Result<(), Error> {
    if options.relaxed_vulkan_rules && module.target.is_vulkan() {
        lower_loose_uniforms::run(module)?;
    }
    lower_depth_textures::run(module);
    lower_memory_model::run(module);
    if options.auto_combined_image_sampler {
        lower_separate_samplers::run(module);
    }
    if options.auto_map_locations {
        lower_locations::run(module);
    }
    if options.auto_bind_uniforms || options.auto_map_locations || options.binding_bases != [0; Resource::COUNT] {
        lower_bindings::run(module, options)?;
    }
    if module.stage == hir::Stage::Fragment {
        lower_fragment_built_ins::run(module);
    }
    Ok(())
}

/// glslc numbers the variables that have a binding first, then those that have a set, then the rest. Within each
/// group it follows the order of declaration.
fn rank(variable: &hir::Variable) -> [bool; 2] {
    [hir::Layout::Binding, hir::Layout::Set].map(|key| variable.qualifiers.get(key).is_none())
}
