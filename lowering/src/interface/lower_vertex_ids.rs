//! Makes `gl_VertexID` and `gl_InstanceID` other names for `gl_VertexIndex` and `gl_InstanceIndex`.
//!
//! GL_EXT_vulkan_glsl_relaxed asks for just that, so `gl_InstanceID` counts from the first instance, unlike in OpenGL.

use hir::{Layout, Module, Stage};
use ir::spv::BuiltIn;

pub fn run(module: &mut Module) {
    // The ray tracing stages have a `gl_InstanceID` of their own.
    if module.stage != Stage::Vertex {
        return;
    }
    for &global in &module.globals {
        let qualifiers = &mut module.variables[global].qualifiers;
        match qualifiers.get(Layout::BuiltIn).map(BuiltIn) {
            Some(BuiltIn::VertexId) => qualifiers.set(Layout::BuiltIn, BuiltIn::VertexIndex.0),
            Some(BuiltIn::InstanceId) => qualifiers.set(Layout::BuiltIn, BuiltIn::InstanceIndex.0),
            _ => {}
        }
    }
}
