//! Honours `coherent` and its kin on a variable that holds a buffer reference.
//!
//! Such a qualifier belongs to the accesses through one variable, and only the Vulkan memory model can put it on an
//! access. Before SPIR-V 1.3 there is no such model, so it goes on the block's members, and holds for every access.

use hir::{Module, Qualifier, TypeKind};
use ir::spv::{Version, since};

const PER_ACCESS: Qualifier = Qualifier::ANY_COHERENT.union(Qualifier::VOLATILE).union(Qualifier::NON_PRIVATE);

pub fn run(module: &mut Module) {
    if !module.types.has_references() {
        return;
    }
    let (major, minor) = module.target.spirv;
    let can_have_model = Version::new(major, minor) >= since::VULKAN_MEMORY_MODEL;
    // For each block, what its members are to be given.
    let mut added = if can_have_model { Vec::new() } else { vec![Qualifier::empty(); module.types.structs.len()] };
    for id in module.variables.ids() {
        let variable = &module.variables[id];
        let flags = variable.qualifiers.flags & PER_ACCESS;
        if flags.is_empty() {
            continue;
        }
        match module.types.kind(module.types.innermost(variable.ty)) {
            TypeKind::Reference(_) if can_have_model => module.use_memory_model(variable.span),
            TypeKind::Reference(block) => added[block.index()] |= flags,
            _ => {}
        }
    }
    for (block, flags) in module.types.structs.ids().zip(added) {
        for member in &mut module.types.structs[block].members {
            member.qualifiers.flags |= flags;
        }
    }
}
