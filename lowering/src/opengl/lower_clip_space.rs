//! Moves `gl_Position` from OpenGL's clip space to the target's.
//!
//! `return;` becomes `gl_Position.z = (gl_Position.z + gl_Position.w) * 0.5; return;`, and `y` is negated if asked.
//!
//! A shader cannot know that it is the last before the rasteriser. So each that may be converts what it writes, and
//! each that may follow such a one converts back what it reads.

use hir::{Binary, ExprId, ExprKind, Module, Qualifiers, Stage, Storage};
use ir::spv::BuiltIn;

use super::build::{self, Builder, VEC4};
use super::search::{self, Slot};
use super::{Porting, exits};

const Y: u32 = 1;
const Z: u32 = 2;
const W: u32 = 3;

pub fn run(module: &mut Module, porting: Porting) {
    if !porting.flips_y && !porting.has_depth_from_zero {
        return;
    }
    if matches!(module.stage, Stage::TessControl | Stage::Geometry) {
        for read in search::uses_of_built_in(module, Storage::Input, BuiltIn::Position) {
            Builder::wrap(module, read, |builder, position| convert_back(builder, position, porting));
        }
    }
    let Some(position) = search::built_in(module, Storage::Output, BuiltIn::Position) else { return };
    if !exits::may_be_last(module.stage) || search::uses(module, position).is_empty() {
        return;
    }
    if module.stage == Stage::Geometry {
        restore_after_emits(module, position);
    }
    let component = |builder: &mut Builder<'_>, lane| {
        let whole = builder.slot(position);
        builder.element(whole, lane)
    };
    if porting.flips_y {
        exits::before_each(module, |builder| {
            let [place, y] = [Y, Y].map(|lane| component(builder, lane));
            let negated = builder.push(ExprKind::Unary(hir::Unary::Negate, y), hir::Type::FLOAT);
            builder.assign(place, negated)
        });
    }
    if porting.has_depth_from_zero {
        exits::before_each(module, |builder| {
            let [place, z, w] = [Z, Z, W].map(|lane| component(builder, lane));
            let (sum, half) = (builder.binary(Binary::Add, z, w), builder.floats(&[0.5]));
            let depth = builder.binary(Binary::Mul, sum, half);
            builder.assign(place, depth)
        });
    }
}

/// The language leaves an output undefined after `EmitVertex`, but drivers keep it, and shaders count on that.
fn restore_after_emits(module: &mut Module, position: Slot) {
    let kept = build::add_global(module, "unconverted_position", VEC4, Storage::Private, Qualifiers::default());
    let copy = |builder: &mut Builder<'_>, to: Slot, from: Slot| {
        let (place, value) = (builder.slot(to), builder.slot(from));
        builder.assign(place, value)
    };
    exits::wrap_each_emit(module, |builder, emit| {
        let (save, restore) = (copy(builder, kept.into(), position), copy(builder, position, kept.into()));
        let emitted = builder.sequence(save, emit);
        builder.sequence(emitted, restore)
    });
}

/// A product with a matrix, so that the position is evaluated once.
fn convert_back(builder: &mut Builder<'_>, position: ExprId, porting: Porting) -> ExprId {
    let y = if porting.flips_y { -1.0 } else { 1.0 };
    let z = if porting.has_depth_from_zero { [0.0, 0.0, 2.0, -1.0] } else { [0.0, 0.0, 1.0, 0.0] };
    let columns = [[1.0, 0.0, 0.0, 0.0], [0.0, y, 0.0, 0.0], z, [0.0, 0.0, 0.0, 1.0]].map(|it| builder.floats(&it));
    let matrix = builder.construct(hir::Type::matrix(hir::ScalarType::F32, 4, 4), &columns);
    builder.binary(Binary::Mul, position, matrix)
}
