//! Honours `coherent` and its kin on a variable that holds a buffer reference.
//!
//! Such a qualifier belongs to the accesses through one variable, and only the Vulkan memory model can put it on an
//! access. Before SPIR-V 1.3 there is no such model, so it goes on the block's members, and holds for every access.

use hir::{Module, Qualifier, TypeKind};

const PER_ACCESS: Qualifier = Qualifier::ANY_COHERENT.union(Qualifier::VOLATILE).union(Qualifier::NON_PRIVATE);

pub fn run(module: &mut Module) {
    if !module.types.has_references() {
        return;
    }
    let mut added = vec![Qualifier::empty(); if module.target.spirv < (1, 3) { module.types.structs.len() } else { 0 }];
    for id in module.variables.ids() {
        let variable = &module.variables[id];
        let flags = variable.qualifiers.flags & PER_ACCESS;
        if let (false, TypeKind::Reference(block)) =
            (flags.is_empty(), module.types.kind(module.types.innermost(variable.ty)))
        {
            match added.get_mut(block.index()) {
                Some(all) => *all |= flags,
                None => module.use_memory_model(variable.span),
            }
        }
    }
    for (block, flags) in module.types.structs.ids().zip(added) {
        module.types.structs[block].members.iter_mut().for_each(|member| member.qualifiers.flags |= flags);
    }
}
