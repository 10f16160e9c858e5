//! Taking composite values apart and putting them together. Constants stay constants.

use hir::{Features, Swizzle};
use ir::spv::{Capability, Op, StorageClass};
use ir::{Type, Value};
use smallvec::{SmallVec, smallvec};

use crate::emitter::Emitter;
use crate::handles::Values;
use crate::shapes;

pub fn extract(out: &mut Emitter, composite: Value, position: u32) -> Value {
    let whole = out.type_of(composite);
    let ty = out.module.member_type(whole, position).unwrap_or(whole);
    if composite.is_global() {
        match (out.module[composite].op, out.module.values(composite)) {
            (Op::ConstantNull, _) => return out.module.const_null(ty),
            (Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT, &[part])
            | (Op::ConstantComposite | Op::SpecConstantComposite, &[part]) => return part,
            (Op::ConstantComposite | Op::SpecConstantComposite, parts) => return parts[position as usize],
            _ => {}
        }
    }
    out.emit_with(Op::CompositeExtract, ty, &[composite], &[position])
}

/// A composite from one value for each of its parts.
pub fn composite(out: &mut Emitter, ty: Type, parts: &[Value]) -> Value {
    if parts.iter().all(|&part| shapes::is_any_constant(&out.module, part)) {
        out.module.const_composite(ty, parts)
    } else {
        out.emit(Op::CompositeConstruct, ty, parts)
    }
}

/// A composite whose every part `make` gives from its position and type.
pub fn build(out: &mut Emitter, ty: Type, mut make: impl FnMut(&mut Emitter, u32, Type) -> Value) -> Value {
    let Some(count) = shapes::part_count(&out.module, ty) else {
        return out.fail(ty, "a value whose length is a specialization constant cannot be made from its parts");
    };
    let part = |position| {
        let part_type = out.module.member_type(ty, position).unwrap_or(ty);
        make(out, position, part_type)
    };
    let parts: Values = (0..count).map(part).collect();
    composite(out, ty, &parts)
}

/// The vector or cooperative matrix with `scalar` in every component, or `scalar` itself if `ty` is its type.
pub fn splat(out: &mut Emitter, ty: Type, scalar: Value) -> Value {
    let may_replicate = out.hir.features.contains(Features::REPLICATED_COMPOSITES);
    let count = match (out.module[ty].op, shapes::part_count(&out.module, ty)) {
        (op, _) if op.is_cooperative_matrix_type() => 1,
        (Op::TypeVector | Op::TypeVectorIdEXT, Some(count)) if !may_replicate => count,
        (Op::TypeVectorIdEXT, None)
            if !may_replicate
                && !out.is_specializing()
                && !out.module.has_capability(Capability::CooperativeVectorNV) =>
        {
            return fill_in_loop(out, ty, scalar);
        }
        (Op::TypeVector | Op::TypeVectorIdEXT, _) => return replicate(out, ty, scalar),
        _ => return scalar,
    };
    let parts: Values = smallvec![scalar; count as usize];
    composite(out, ty, &parts)
}

/// Spares a long vector of unknown length the device feature of replicated composites.
fn fill_in_loop(out: &mut Emitter, ty: Type, scalar: Value) -> Value {
    let vector = out.temporary(ty);
    let length = out.module.values(ty)[1];
    out.counted_loop(length, |out, index| store_element(out, vector, index, scalar));
    out.body.load(ty, vector)
}

pub fn store_element(out: &mut Emitter, temporary: Value, index: Value, element: Value) {
    let element_type = out.type_of(element);
    let ty = out.module.type_pointer(StorageClass::Function, element_type);
    let pointer = out.body.access_chain(ty, temporary, &[index]);
    out.body.store(pointer, element);
}

fn replicate(out: &mut Emitter, ty: Type, part: Value) -> Value {
    out.module.require(Op::CompositeConstructReplicateEXT);
    if out.module.is_constant(part) {
        out.module.intern(Op::ConstantCompositeReplicateEXT, ty, &[part], &[])
    } else if out.module.is_spec_constant(part) {
        out.module.intern(Op::SpecConstantCompositeReplicateEXT, ty, &[part], &[])
    } else {
        out.emit(Op::CompositeConstructReplicateEXT, ty, &[part])
    }
}

pub fn swizzle(out: &mut Emitter, vector: Value, swizzle: Swizzle) -> Value {
    let lanes: SmallVec<[u32; 4]> = swizzle.lanes().iter().map(|&lane| lane.into()).collect();
    shuffle(out, vector, &lanes)
}

/// The given components of a vector: a scalar if there is one.
pub fn shuffle(out: &mut Emitter, vector: Value, lanes: &[u32]) -> Value {
    let source = out.type_of(vector);
    if let &[lane] = lanes {
        return extract(out, vector, lane);
    }
    let component = shapes::component_type(&out.module, source);
    let ty = out.module.type_vector(component, lanes.len() as u32);
    if ty == source && lanes.iter().copied().eq(0..lanes.len() as u32) {
        return vector;
    }
    if out.module.is_constant(vector) || out.module[source].op != Op::TypeVector {
        return build(out, ty, |out, position, _| extract(out, vector, lanes[position as usize]));
    }
    out.emit_with(Op::VectorShuffle, ty, &[vector, vector], lanes)
}

/// The scalar, vector or cooperative matrix of type `ty` with these bits in every component.
pub fn filled(out: &mut Emitter, ty: Type, bits: u64) -> Value {
    let scalar = shapes::component_type(&out.module, ty);
    let component = out.module.const_scalar(scalar, bits);
    splat(out, ty, component)
}
