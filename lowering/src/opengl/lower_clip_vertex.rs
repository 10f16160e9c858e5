//! Clips `gl_ClipVertex` against the planes in the uniform `gl_ClipPlane`. A plane of zeros clips nothing.
//!
//! `return;` becomes `gl_ClipDistance = float[](dot(gl_ClipVertex, gl_ClipPlane[0]), …); return;`.

use hir::{Extent, Intrinsic, Module, Qualifiers, Storage, Type, TypeKind};
use ir::spv::{BuiltIn, Op};

use super::build::{self, VEC4};
use super::exits;
use super::search::{self, Slot};

pub fn run(module: &mut Module, count: u32) {
    let Some(vertex) = search::global_named(module, Storage::Output, "gl_ClipVertex") else { return };
    // OpenGL ignores the vertex of a shader that gives the distances itself.
    let has_distances = !search::uses_of_built_in(module, Storage::Output, BuiltIn::ClipDistance).is_empty();
    if has_distances
        || count == 0
        || !exits::may_be_last(module.stage)
        || search::uses(module, vertex.into()).is_empty()
    {
        return;
    }
    let [planes_type, distances_type] = [VEC4, Type::FLOAT].map(|ty| module.types.array(ty, Extent::Literal(count)));
    let planes = search::global_named(module, Storage::Uniform, "gl_ClipPlane").unwrap_or_else(|| {
        build::add_global(module, "gl_ClipPlane", planes_type, Storage::Uniform, Qualifiers::default())
    });
    let distances = distances(module, distances_type);
    exits::before_each(module, |builder| {
        let distance = |index| {
            let (vertex, planes) = (builder.variable(vertex), builder.variable(planes));
            let plane = builder.element(planes, index);
            builder.intrinsic(Intrinsic::Core(Op::Dot), &[vertex, plane], Type::FLOAT)
        };
        let each: Vec<_> = (0..count).map(distance).collect();
        let (place, all) = (builder.slot(distances), builder.construct(distances_type, &each));
        builder.assign(place, all)
    });
}

/// `gl_ClipDistance`, which nothing uses yet, with this type.
fn distances(module: &mut Module, ty: Type) -> Slot {
    let Some(slot) = search::built_in(module, Storage::Output, BuiltIn::ClipDistance) else {
        return build::add_built_in(module, "gl_ClipDistance", ty, Storage::Output, BuiltIn::ClipDistance).into();
    };
    match (slot.member, module.types.kind(module.variables[slot.variable].ty)) {
        (Some(member), TypeKind::Struct(block)) => module.types.structs[block].members[member as usize].ty = ty,
        _ => module.variables[slot.variable].ty = ty,
    }
    slot
}
