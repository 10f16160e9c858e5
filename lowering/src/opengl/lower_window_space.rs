//! Lets a fragment shader see OpenGL's window, whichever way the target's rows run.
//!
//! Where they run the other way, `gl_FragCoord.y` becomes `gl_FramebufferHeight - gl_FragCoord.y`, over a new uniform,
//! and `dFdy`, sample positions and interpolation offsets change sign.

use hir::{Binary, ExprId, ExprKind, Intrinsic, Module, Qualifiers, Storage, Type, Unary};
use ir::spv::{BuiltIn, ExecutionMode, Glsl, Op};

use super::build::{self, Builder, VEC4};
use super::search::{self, Slot};
use super::{Porting, Window, lower_shadertoy};
use crate::shader::states_mode;

pub fn run(module: &mut Module, porting: Porting) {
    let is_turned = porting.flips_y != porting.is_inverted;
    // Shadertoy has no vertex shader to follow, and its picture is to be shown upright.
    let is_reversed = match porting.window {
        Window::OpenGl => is_turned,
        Window::Vulkan => is_turned != porting.is_shadertoy,
        Window::Direct3D => !is_turned,
    };
    let lacks_origin = module.target.is_vulkan() && states_mode(module, ExecutionMode::OriginUpperLeft);
    if is_reversed != lacks_origin {
        flip_coordinates(module, porting);
    }
    // A point's coordinate starts at its top in OpenGL, and elsewhere at the side of row 0.
    if is_reversed == (porting.window == Window::OpenGl) {
        flip_fractions(module, BuiltIn::PointCoord);
    }
    if is_reversed {
        flip_fractions(module, BuiltIn::SamplePosition);
        flip_directions(module);
    }
}

fn flip_coordinates(module: &mut Module, porting: Porting) {
    let reads = search::uses_of_built_in(module, Storage::Input, BuiltIn::FragCoord);
    if reads.is_empty() {
        return;
    }
    let resolution = lower_shadertoy::resolution(module).filter(|_| porting.is_shadertoy);
    let size: Slot = resolution.unwrap_or_else(|| {
        build::add_global(module, "gl_FramebufferHeight", Type::FLOAT, Storage::Uniform, Qualifiers::default()).into()
    });
    let has_whole_centers = states_mode(module, ExecutionMode::PixelCenterInteger);
    for read in reads {
        Builder::wrap(module, read, |builder, coordinate| {
            let mut height = builder.slot(size);
            if resolution.is_some() {
                height = builder.element(height, 1);
            }
            if has_whole_centers {
                let one = builder.floats(&[1.0]);
                height = builder.binary(Binary::Sub, height, one);
            }
            let parts = [builder.floats(&[0.0]), height, builder.floats(&[0.0]), builder.floats(&[0.0])];
            let (shift, negated) =
                (builder.construct(VEC4, &parts), times(builder, coordinate, &[1.0, -1.0, 1.0, 1.0]));
            builder.binary(Binary::Add, negated, shift)
        });
    }
}

/// `y` becomes `1 - y`.
fn flip_fractions(module: &mut Module, built_in: BuiltIn) {
    for read in search::uses_of_built_in(module, Storage::Input, built_in) {
        Builder::wrap(module, read, |builder, fraction| {
            let (negated, shift) = (times(builder, fraction, &[1.0, -1.0]), builder.floats(&[0.0, 1.0]));
            builder.binary(Binary::Add, negated, shift)
        });
    }
}

fn flip_directions(module: &mut Module) {
    for expr in module.exprs.ids() {
        match module.exprs[expr].kind {
            ExprKind::Intrinsic(Intrinsic::Core(Op::DPdy | Op::DPdyFine | Op::DPdyCoarse), _) => {
                Builder::wrap(module, expr, |builder, slope| {
                    builder.push(ExprKind::Unary(Unary::Negate, slope), builder.ty(slope))
                });
            }
            ExprKind::Intrinsic(intrinsic, arguments) if intrinsic.as_glsl() == Some(Glsl::InterpolateAtOffset) => {
                let offset = module.operands[arguments.at(1)];
                Builder::wrap(module, offset, |builder, offset| {
                    let signs = builder.floats(&[1.0, -1.0]);
                    let signs = builder.push(ExprKind::Convert(signs), builder.ty(offset));
                    builder.binary(Binary::Mul, offset, signs)
                });
            }
            _ => {}
        }
    }
}

fn times(builder: &mut Builder<'_>, vector: ExprId, factors: &[f32]) -> ExprId {
    let factors = builder.floats(factors);
    builder.binary(Binary::Mul, vector, factors)
}
