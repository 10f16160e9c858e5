//! Sends `gl_FragColor` to every draw buffer, as desktop OpenGL does, and ES under `GL_EXT_draw_buffers`.
//!
//! `return;` becomes `gl_FragColor[1] = gl_FragColor; return;`, with such an output at each location after the first.

use hir::{Layout, Module, Storage, VariableId};

use super::{build, exits, search};

pub fn run(module: &mut Module, draw_buffers: u32) {
    let Some(color) = search::global_named(module, Storage::Output, "gl_FragColor") else { return };
    if module.version.es && !module.extensions.contains(&"GL_EXT_draw_buffers") {
        return;
    }
    let is_other_color = |id: VariableId| {
        let variable = &module.variables[id];
        id != color && variable.storage == Storage::Output && variable.qualifiers.get(Layout::BuiltIn).is_none()
    };
    let (others, rest): (Vec<_>, Vec<_>) = module.globals.iter().partition(|&&id| is_other_color(id));
    // A second source for blending allows only one draw buffer.
    if search::uses_any(module, &others) {
        return;
    }
    module.globals = rest;
    for location in 1..draw_buffers {
        let (ty, mut qualifiers) = (module.variables[color].ty, module.variables[color].qualifiers.clone());
        qualifiers.set(Layout::Location, location);
        let copy = build::add_global(module, &format!("gl_FragColor[{location}]"), ty, Storage::Output, qualifiers);
        exits::before_each(module, |builder| {
            let (place, value) = (builder.variable(copy), builder.variable(color));
            builder.assign(place, value)
        });
    }
}
