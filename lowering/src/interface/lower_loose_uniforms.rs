//! Gathers the loose uniforms that hold data in one block, as GL_EXT_vulkan_glsl_relaxed asks.
//!
//! `uniform vec4 tint;` becomes `uniform gl_DefaultUniformBlock { vec4 tint; };`. The handles must be out of their
//! structs already.

use hir::{Member, Module, Packing, Qualifier, Qualifiers, Storage, Variable, VariableId};

use super::gather::{self, Gathering};

/// Returns the block, if there is one.
pub fn run(module: &mut Module) -> Option<VariableId> {
    let loose = module.globals.iter().map(|&id| (id, &module.variables[id])).filter(|it| is_loose(module, it.1));
    let members: Vec<_> = loose.map(|(id, variable)| (id, as_member(variable))).collect();
    if members.is_empty() {
        return None;
    }
    let block = Gathering {
        name: "gl_DefaultUniformBlock".into(),
        storage: Storage::Uniform,
        packing: Packing::Std140,
        qualifiers: Qualifiers::default(),
        members,
    };
    gather::into_blocks(module, vec![block]).pop()
}

pub fn is_loose(module: &Module, variable: &Variable) -> bool {
    let types = &module.types;
    variable.storage == Storage::Uniform
        && module.block_of(variable).is_none()
        && !types.is_opaque(types.kind(types.innermost(variable.ty)))
}

fn as_member(&Variable { name, span, ty, ref qualifiers, .. }: &Variable) -> Member {
    let (flags, precision) = (qualifiers.flags & Qualifier::MATRIX_ORDER, qualifiers.precision);
    Member { name, span, ty, qualifiers: Qualifiers { flags, precision, ..Default::default() } }
}
