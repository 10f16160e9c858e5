//! Keeps OpenGL's kinds of binding apart. Each kind counts from 0 there, so each gets a descriptor set here.
//!
//! `layout(binding = 2) uniform sampler2D map;` becomes `layout(set = 1, binding = 2) uniform sampler2D map;`.

use hir::{ImageClass, Layout, Module, Storage, TypeKind};

const TEXTURE_UNITS: u32 = 1;
const STORAGE_BUFFERS: u32 = 2;
const IMAGE_UNITS: u32 = 3;

/// Uniform blocks stay in set 0, with all that has no binding.
pub fn run(module: &mut Module) {
    for &global in &module.globals {
        let variable = &mut module.variables[global];
        if variable.storage == Storage::Uniform {
            variable.qualifiers.remove(Layout::Location);
        }
        let set = match module.types.kind(module.types.innermost(variable.ty)) {
            _ if variable.qualifiers.get(Layout::Binding).is_none() => continue,
            _ if variable.storage == Storage::Buffer => STORAGE_BUFFERS,
            TypeKind::Image(image) if image.class == ImageClass::Storage => IMAGE_UNITS,
            TypeKind::Image(_) => TEXTURE_UNITS,
            _ => continue,
        };
        variable.qualifiers.set(Layout::Set, set);
    }
}
