//! The passes over the HIR that settle what an application sees of a shader.

mod gather;
mod lower_atomic_counters;
mod lower_bindings;
mod lower_depth_textures;
mod lower_fragment_built_ins;
mod lower_locations;
mod lower_loose_uniforms;
mod lower_memory_model;
mod lower_separate_samplers;
mod lower_struct_handles;
mod lower_vertex_ids;
mod order;

use crate::error::Error;
use crate::options::{Options, Resource};

/// Fixes the resources, bindings, locations and execution modes of a module that came without errors.
pub fn fix_interface(module: &mut hir::Module, options: &Options) -> Result<(), Error> {
    let is_relaxed = options.relaxed_vulkan_rules && module.target.is_vulkan();
    let made_blocks = if is_relaxed { apply_relaxed_rules(module, options)? } else { Vec::new() };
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
    if !options.auto_bind_uniforms && !made_blocks.is_empty() {
        lower_bindings::check_unshared(module, &made_blocks)?;
    }
    if module.stage == hir::Stage::Fragment {
        lower_fragment_built_ins::run(module);
    }
    Ok(())
}

/// GL_EXT_vulkan_glsl_relaxed. Returns the blocks that it makes.
fn apply_relaxed_rules(module: &mut hir::Module, options: &Options) -> Result<Vec<hir::VariableId>, Error> {
    lower_vertex_ids::run(module);
    let handles = lower_struct_handles::run(module)?;
    if !options.auto_bind_uniforms
        && let Some(&handle) = handles.first()
    {
        let hir::Variable { name, span, .. } = module.variables[handle];
        let message = format!("`{}` needs a binding: use the option `-fauto-bind-uniforms`", module.names.text(name));
        return Err(Error { message, span });
    }
    let mut blocks = lower_atomic_counters::run(module, !options.auto_bind_uniforms);
    blocks.extend(lower_loose_uniforms::run(module));
    Ok(blocks)
}
