//! Pointers to places, loads and stores.

use hir::Qualifier;
use ir::spv::{MemoryAccess, Op, StorageClass};
use ir::{Type, Value};
use smallvec::SmallVec;

use crate::access::place;
use crate::access::place::Place;
use crate::declarations::Declarations;
use crate::emitter::Emitter;
use crate::handles::Values;
use crate::operations::{aggregates, composites, scopes};
use crate::{shader, shapes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// The memory operands of an instruction. Both lists are empty for an ordinary access.
#[derive(Default)]
pub struct MemoryOperands {
    /// The mask, then any alignment.
    pub literals: SmallVec<[u32; 2]>,
    pub scope: Option<Value>,
}

/// Whether other invocations may access memory of this class.
fn is_shared(class: Option<StorageClass>) -> bool {
    use StorageClass as Class;
    matches!(class, Some(Class::Uniform | Class::Workgroup | Class::StorageBuffer | Class::PhysicalStorageBuffer))
}

fn is_private(class: Option<StorageClass>) -> bool {
    matches!(class, Some(StorageClass::Function | StorageClass::Private))
}

/// A pointer to a place, but for a swizzle of several components, which stays to be applied. A place that holds
/// a value is first copied to memory.
#[inline]
pub fn pointer(decls: &mut Declarations, place: &mut Place) -> Value {
    let is_whole_variable = place.class.is_some() && place.indices.is_empty() && place.swizzle.lanes().is_empty();
    if is_whole_variable { place.base } else { follow_path(decls, place) }
}

fn follow_path(decls: &mut Declarations, place: &mut Place) -> Value {
    if let &[lane] = place.swizzle.lanes() {
        place.swizzle = Default::default();
        place::select_part(&mut decls.out, place, lane.into());
    }
    if place.class.is_none() {
        place::move_to_memory(decls, place);
    }
    if let Some(class) = place.class
        && !place.indices.is_empty()
    {
        // A variable that is never assigned again may hold a negative number, which the chain must not name.
        for index in &mut place.indices {
            if decls.out.module.is_negative_index(*index) {
                *index = decls.out.body.emit(Op::CopyObject, decls.out.type_of(*index), &[*index]);
            }
        }
        place.base = if let Some(view) = &mut place.viewed_as {
            place.indices.insert_many(0, [view.value(), place.base]);
            *view = place.pointee;
            let ty = decls.out.type_of(place.base);
            decls.out.body.emit(Op::UntypedAccessChainKHR, ty, &place.indices)
        } else {
            let ty = decls.out.pointer_type(class, place.pointee);
            decls.out.body.access_chain(ty, place.base, &place.indices)
        };
        place.indices.clear();
        if place.qualifiers.contains(Qualifier::NON_UNIFORM) {
            decls.out.mark_non_uniform(place.base);
        }
    }
    place.base
}

/// The value of a place, in its default form. An image keeps the format of its variable.
pub fn load(decls: &mut Declarations, place: &mut Place) -> Value {
    let stored = load_stored(decls, place);
    if place.class.is_none()
        || is_private(place.class)
        || matches!(decls.hir.types.kind(decls.hir.types.innermost(place.ty)), hir::TypeKind::Image(_))
    {
        return stored;
    }
    let plain = decls.ty(place.ty);
    aggregates::reshape(&mut decls.out, stored, plain)
}

/// The value of a place, in the form in which it is stored.
pub fn load_stored(decls: &mut Declarations, place: &mut Place) -> Value {
    if place.class.is_none() {
        return place.base;
    }
    if place.class == Some(StorageClass::Output) && shader::is_ext_mesh(decls.hir) {
        decls.out.fail(Type::NONE, "a mesh shader cannot read its outputs: keep the value in a variable as well");
    }
    // One load of a whole variable can serve all its components.
    let is_whole_variable = place.indices.is_empty()
        && (is_private(place.class) || (place.class == Some(StorageClass::Input) && !decls.out.has_narrow()));
    let pointer = if is_whole_variable { place.base } else { pointer(decls, place) };
    let loaded = emit_access(&mut decls.out, place, Access::Read, &[pointer]);
    if place.qualifiers.contains(Qualifier::NON_UNIFORM) {
        decls.out.mark_non_uniform(loaded);
    }
    let loaded = apply_sign(&mut decls.out, place, loaded);
    if place.swizzle.lanes().is_empty() { loaded } else { composites::swizzle(&mut decls.out, loaded, place.swizzle) }
}

/// Stores a value that has any form of the place's type.
pub fn store(decls: &mut Declarations, place: &mut Place, value: Value) {
    if place.swizzle.lanes().len() > 1 {
        return store_lanes(decls, place, value);
    }
    let pointer = pointer(decls, place);
    let value = aggregates::reshape(&mut decls.out, value, place.pointee);
    let value = apply_sign(&mut decls.out, place, value);
    emit_access(&mut decls.out, place, Access::Write, &[pointer, value]);
}

/// Emits a load or a store, with any memory operands after `values`.
#[inline(always)]
fn emit_access(out: &mut Emitter, place: &Place, access: Access, values: &[Value]) -> Value {
    let (op, ty) = if access == Access::Read { (Op::Load, place.pointee) } else { (Op::Store, Type::NONE) };
    if place.address_bits == 0 && !out.hir.has_memory_model() {
        return out.emit(op, ty, values);
    }
    let MemoryOperands { literals, scope } = memory_operands(out, place, access);
    let mut values = Values::from_slice(values);
    values.extend(scope);
    out.emit_with(op, ty, &values, &literals)
}

#[inline]
fn apply_sign(out: &mut Emitter, place: &Place, value: Value) -> Value {
    place.sign.map_or(value, |sign| out.body.emit(Op::FMul, place.pointee, &[value, sign]))
}

fn store_lanes(decls: &mut Declarations, place: &mut Place, value: Value) {
    let swizzle = place.swizzle;
    let mut vector = Place { swizzle: Default::default(), ..place.clone() };
    if is_private(place.class) && decls.out.module[place.pointee].op == Op::TypeVector {
        let size = decls.out.module.component_count(place.pointee);
        let mut lanes: SmallVec<[u32; 4]> = (0..size).collect();
        // A shuffle numbers its second operand's components after the first one's.
        for (source, &lane) in (size..).zip(swizzle.lanes()) {
            lanes[usize::from(lane)] = source;
        }
        let pointer = pointer(decls, &mut vector);
        // The other components keep their precision.
        let old = decls.out.body.load(place.pointee, pointer);
        let new = decls.out.body.emit_with(Op::VectorShuffle, place.pointee, &[old, value], &lanes);
        return store(decls, &mut vector, new);
    }
    // Other invocations may be writing the other components.
    for (source, &lane) in (0..).zip(swizzle.lanes()) {
        let component = composites::extract(&mut decls.out, value, source);
        let mut target = vector.clone();
        place::select_part(&mut decls.out, &mut target, lane.into());
        store(decls, &mut target, component);
    }
}

/// What an access to a place that has been [pointed to](pointer()) must say.
pub fn memory_operands(out: &mut Emitter, place: &Place, access: Access) -> MemoryOperands {
    let mut operands = MemoryOperands::default();
    let mut mask = MemoryAccess::None;
    if out.hir.has_memory_model() {
        (mask, operands.scope) = memory_model_operands(out, place, access);
    }
    if place.address_bits != 0 {
        let lowest_bit = 1 << place.address_bits.trailing_zeros();
        let alignment = shapes::largest_scalar(&out.module, place.pointee).max(lowest_bit);
        operands.literals = [(mask | MemoryAccess::Aligned).0, alignment].into();
    } else if mask != MemoryAccess::None {
        operands.literals.push(mask.0);
    }
    operands
}

fn memory_model_operands(out: &mut Emitter, place: &Place, access: Access) -> (MemoryAccess, Option<Value>) {
    let mut mask = MemoryAccess::None;
    if !is_shared(place.class) && place.class != Some(StorageClass::Input) {
        return (mask, None);
    }
    let scope = if is_shared(place.class) { scopes::coherence_scope(out, place.qualifiers) } else { None };
    let has = |qualifier| place.qualifiers.contains(qualifier);
    let bits = [
        (has(Qualifier::VOLATILE), MemoryAccess::Volatile),
        (has(Qualifier::NON_TEMPORAL), MemoryAccess::Nontemporal),
        (has(Qualifier::NON_PRIVATE) || scope.is_some(), MemoryAccess::NonPrivatePointer),
        (scope.is_some() && access == Access::Read, MemoryAccess::MakePointerVisible),
        (scope.is_some() && access == Access::Write, MemoryAccess::MakePointerAvailable),
    ];
    for (is_set, bit) in bits {
        if is_set {
            mask |= bit;
        }
    }
    (mask, scope)
}

/// Assigns a value of type `ty` to an `out` argument.
pub fn assign_output(decls: &mut Declarations, output: &mut Place, value: Value, ty: hir::Type) {
    let value = if ty == output.ty { value } else { decls.convert(value, ty, output.ty) };
    store(decls, output, value);
}
