//! Chooses the Vulkan memory model for a shader that qualifies a buffer reference with `coherent` or its kin.
//!
//! Such a qualifier belongs to the accesses through one variable, and only that model can put it on an access.

use hir::{Features, Module, Qualifier, TypeKind, Variable};

const PER_ACCESS: Qualifier = Qualifier::ANY_COHERENT.union(Qualifier::VOLATILE).union(Qualifier::NON_PRIVATE);

pub fn run(module: &mut Module) {
    let types = &module.types;
    let needs_model = |variable: &Variable| {
        variable.qualifiers.has(PER_ACCESS)
            && matches!(types.kind(types.innermost(variable.ty)), TypeKind::Reference(_))
    };
    if types.has_references() && module.variables.iter().any(|(_, variable)| needs_model(variable)) {
        module.features |= Features::VULKAN_MEMORY_MODEL;
    }
}
