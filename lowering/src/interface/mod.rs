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
mod program;

pub use program::{FixedStage, ProgramError, ProgramStage, fix_program_interface};

use crate::error::Error;
use crate::options::Options;

/// Fixes the resources, bindings, locations and execution modes of a module that came without errors.
pub fn fix_interface(module: &mut hir::Module, options: &Options) -> Result<(), Error> {
    let mut made_blocks = Vec::new();
    if is_relaxed(module, options) {
        made_blocks = lower_loose_handles(module, options)?;
        made_blocks.extend(lower_loose_uniforms::run(module));
    }
    settle_types(module, options);
    if options.auto_map_locations {
        lower_locations::run(module);
    }
    if options.changes_bindings() {
        lower_bindings::run(module, options)?;
    }
    finish(module, options, &made_blocks)
}

/// Whether GL_EXT_vulkan_glsl_relaxed applies.
fn is_relaxed(module: &hir::Module, options: &Options) -> bool {
    options.relaxed_vulkan_rules && module.target.is_vulkan()
}

/// The passes that come before variables are numbered.
fn settle_types(module: &mut hir::Module, options: &Options) {
    lower_depth_textures::run(module);
    lower_memory_model::run(module);
    if options.auto_combined_image_sampler {
        lower_separate_samplers::run(module);
    }
}

/// The passes that come after. `made_blocks` are those that the source does not declare.
fn finish(module: &mut hir::Module, options: &Options, made_blocks: &[hir::VariableId]) -> Result<(), Error> {
    if !options.auto_bind_uniforms && !made_blocks.is_empty() {
        lower_bindings::check_unshared(module, made_blocks)?;
    }
    if module.stage == hir::Stage::Fragment {
        lower_fragment_built_ins::run(module);
    }
    Ok(())
}

/// The relaxed rules, but for the default block. Returns the blocks that it makes.
fn lower_loose_handles(module: &mut hir::Module, options: &Options) -> Result<Vec<hir::VariableId>, Error> {
    lower_vertex_ids::run(module);
    let handles = lower_struct_handles::run(module)?;
    if !options.auto_bind_uniforms
        && let Some(&handle) = handles.first()
    {
        let hir::Variable { name, span, .. } = module.variables[handle];
        let message = format!("`{}` needs a binding: use the option `-fauto-bind-uniforms`", module.names.text(name));
        return Err(Error { message, span });
    }
    Ok(lower_atomic_counters::run(module, !options.auto_bind_uniforms))
}
