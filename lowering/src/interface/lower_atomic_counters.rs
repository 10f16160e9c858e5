//! Gathers the atomic counters of each binding in a buffer, as GL_EXT_vulkan_glsl_relaxed asks.
//!
//! `layout(binding = 2, offset = 8) uniform atomic_uint hits;` becomes
//! `layout(binding = 2) buffer gl_AtomicCounterBlock_2 { layout(offset = 8) volatile uint hits; };`.

use hir::{
    Layout, Member, Module, Opaque, Packing, Qualifier, Qualifiers, Storage, Type, TypeKind, Variable, VariableId,
};
use rustc_hash::FxHashMap;

use super::gather::{self, Gathering};

/// Returns the buffers. Unless `keeps_bindings`, they are left to be numbered with the other resources.
pub fn run(module: &mut Module, keeps_bindings: bool) -> Vec<VariableId> {
    let (mut buffers, mut positions) = (Vec::new(), FxHashMap::default());
    for &global in &module.globals {
        let Variable { name, span, ty, ref qualifiers, .. } = module.variables[global];
        if module.types.kind(module.types.innermost(ty)) != TypeKind::Opaque(Opaque::AtomicCounter) {
            continue;
        }
        let binding = qualifiers.get(Layout::Binding).unwrap_or(0);
        let position = *positions.entry(binding).or_insert_with(|| {
            buffers.push(empty_buffer(binding, keeps_bindings));
            buffers.len() - 1
        });
        let mut placed =
            Qualifiers { flags: Qualifier::VOLATILE, precision: qualifiers.precision, ..Default::default() };
        placed.layout.extend(qualifiers.get(Layout::Offset).map(|offset| (Layout::Offset, offset)));
        let ty = module.types.with_innermost(ty, Type::UINT);
        buffers[position].members.push((global, Member { name, span, ty, qualifiers: placed }));
    }
    gather::into_blocks(module, buffers)
}

fn empty_buffer(binding: u32, keeps_binding: bool) -> Gathering {
    let mut qualifiers = Qualifiers::default();
    if keeps_binding {
        qualifiers.set(Layout::Binding, binding);
    }
    let name = format!("gl_AtomicCounterBlock_{binding}");
    Gathering { name, storage: Storage::Buffer, packing: Packing::Std430, qualifiers, members: Vec::new() }
}
