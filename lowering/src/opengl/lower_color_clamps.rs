//! Clamps the fixed-function colours as they leave the shader, as OpenGL does under its default `CLAMP_VERTEX_COLOR`.
//!
//! `return;` becomes `gl_FrontColor = clamp(gl_FrontColor, 0.0, 1.0); return;`.

use hir::{Intrinsic, Module, Storage};
use ir::spv::Glsl;

use super::build::VEC4;
use super::{exits, search};

const COLORS: [&str; 4] = ["gl_FrontColor", "gl_BackColor", "gl_FrontSecondaryColor", "gl_BackSecondaryColor"];

pub fn run(module: &mut Module) {
    if !exits::may_be_last(module.stage) {
        return;
    }
    for name in COLORS {
        let Some(color) = search::global_named(module, Storage::Output, name) else { continue };
        exits::before_each(module, |builder| {
            let arguments = [builder.variable(color), builder.floats(&[0.0; 4]), builder.floats(&[1.0; 4])];
            let clamped = builder.intrinsic(Intrinsic::glsl(Glsl::FClamp), &arguments, VEC4);
            let place = builder.variable(color);
            builder.assign(place, clamped)
        });
    }
}
