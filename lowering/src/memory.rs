//! Pointers to places, loads and stores.

use hir::Qualifier;
use ir::spv::{MemoryAccess, Op, StorageClass};
use ir::{Type, Value};
use smallvec::SmallVec;

use crate::context::Lowering;
use crate::places::Place;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

/// The memory operands of an instruction. Both lists are empty for an ordinary access.
#[derive(Default)]
pub(crate) struct MemoryOperands {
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

impl Lowering<'_> {
    /// A pointer to a place, but for a swizzle of several components, which stays to be applied. A place that holds
    /// a value is first copied to memory.
    pub fn pointer(&mut self, place: &mut Place) -> Value {
        if let &[lane] = place.swizzle.lanes() {
            place.swizzle = Default::default();
            self.select_part(place, lane.into());
        }
        if place.class.is_none() {
            self.move_to_memory(place);
        }
        if let (Some(class), false) = (place.class, place.indices.is_empty()) {
            // A variable that is never assigned again may hold a negative number, which the chain must not name.
            for index in &mut place.indices {
                if self.module.is_negative_index(*index) {
                    *index = self.body.emit(Op::CopyObject, self.type_of(*index), &[*index]);
                }
            }
            place.base = if let Some(view) = &mut place.viewed_as {
                place.indices.insert_many(0, [std::mem::replace(view, place.pointee).value(), place.base]);
                let ty = self.type_of(place.base);
                self.body.emit(Op::UntypedAccessChainKHR, ty, &place.indices)
            } else {
                let ty = self.pointer_type(class, place.pointee);
                self.body.access_chain(ty, place.base, &place.indices)
            };
            place.indices.clear();
            if place.qualifiers.contains(Qualifier::NON_UNIFORM) {
                self.mark_non_uniform(place.base);
            }
        }
        place.base
    }

    /// The value of a place, in its default form. An image keeps the format of its variable.
    pub fn load(&mut self, place: &mut Place) -> Value {
        let stored = self.load_stored(place);
        if place.class.is_none()
            || is_private(place.class)
            || matches!(self.hir.types.kind(self.hir.types.innermost(place.ty)), hir::TypeKind::Image(_))
        {
            return stored;
        }
        let plain = self.ty(place.ty);
        self.reshape(stored, plain)
    }

    /// The value of a place, in the form in which it is stored.
    pub fn load_stored(&mut self, place: &mut Place) -> Value {
        if place.class.is_none() {
            return place.base;
        }
        if place.class == Some(StorageClass::Output) && self.is_ext_mesh() {
            self.fail(Type::NONE, "a mesh shader cannot read its outputs: keep the value in a variable as well");
        }
        // One load of a whole variable can serve all its components.
        let is_whole_variable = place.indices.is_empty()
            && (is_private(place.class) || (place.class == Some(StorageClass::Input) && !self.types.has_narrow));
        let pointer = if is_whole_variable { place.base } else { self.pointer(place) };
        let MemoryOperands { literals, scope } = self.memory_operands(place, Access::Read);
        let loaded = match scope {
            Some(scope) => self.emit_with(Op::Load, place.pointee, &[pointer, scope], &literals),
            None => self.emit_with(Op::Load, place.pointee, &[pointer], &literals),
        };
        if place.qualifiers.contains(Qualifier::NON_UNIFORM) {
            self.mark_non_uniform(loaded);
        }
        let loaded = self.apply_sign(place, loaded);
        if place.swizzle.lanes().is_empty() { loaded } else { self.swizzle(loaded, place.swizzle) }
    }

    /// Stores a value that has any form of the place's type.
    pub fn store(&mut self, place: &mut Place, value: Value) {
        if place.swizzle.lanes().len() > 1 {
            return self.store_lanes(place, value);
        }
        let pointer = self.pointer(place);
        let value = self.reshape(value, place.pointee);
        let value = self.apply_sign(place, value);
        let MemoryOperands { literals, scope } = self.memory_operands(place, Access::Write);
        match scope {
            Some(scope) => self.emit_with(Op::Store, Type::NONE, &[pointer, value, scope], &literals),
            None => self.emit_with(Op::Store, Type::NONE, &[pointer, value], &literals),
        };
    }

    #[inline]
    fn apply_sign(&mut self, place: &Place, value: Value) -> Value {
        place.sign.map_or(value, |sign| self.body.emit(Op::FMul, place.pointee, &[value, sign]))
    }

    fn store_lanes(&mut self, place: &mut Place, value: Value) {
        let swizzle = place.swizzle;
        let mut vector = Place { swizzle: Default::default(), ..place.clone() };
        if let (true, Op::TypeVector) = (is_private(place.class), self.module[place.pointee].op) {
            let size = self.module.component_count(place.pointee);
            let mut lanes: SmallVec<[u32; 4]> = (0..size).collect();
            (size..).zip(swizzle.lanes()).for_each(|(source, &lane)| lanes[usize::from(lane)] = source);
            let pointer = self.pointer(&mut vector);
            // The other components keep their precision.
            let old = self.body.load(place.pointee, pointer);
            let new = self.body.emit_with(Op::VectorShuffle, place.pointee, &[old, value], &lanes);
            return self.store(&mut vector, new);
        }
        // Other invocations may be writing the other components.
        for (source, &lane) in (0..).zip(swizzle.lanes()) {
            let (component, mut target) = (self.extract(value, source), vector.clone());
            self.select_part(&mut target, lane.into());
            self.store(&mut target, component);
        }
    }

    /// What an access to a place that has been [pointed to](Self::pointer) must say.
    #[inline]
    pub fn memory_operands(&mut self, place: &Place, access: Access) -> MemoryOperands {
        let mut operands = MemoryOperands::default();
        let mut mask = MemoryAccess::None;
        if self.hir.has_memory_model() {
            (mask, operands.scope) = self.memory_model_operands(place, access);
        }
        if place.address_bits != 0 {
            let alignment = (1 << place.address_bits.trailing_zeros()).max(self.largest_scalar(place.pointee));
            operands.literals = [(mask | MemoryAccess::Aligned).0, alignment].into();
        } else if mask != MemoryAccess::None {
            operands.literals.push(mask.0);
        }
        operands
    }

    fn memory_model_operands(&mut self, place: &Place, access: Access) -> (MemoryAccess, Option<Value>) {
        let mut mask = MemoryAccess::None;
        if !is_shared(place.class) && place.class != Some(StorageClass::Input) {
            return (mask, None);
        }
        let scope = if is_shared(place.class) { self.coherence_scope(place.qualifiers) } else { None };
        let has = |qualifier| place.qualifiers.contains(qualifier);
        let bits = [
            (has(Qualifier::VOLATILE), MemoryAccess::Volatile),
            (has(Qualifier::NON_TEMPORAL), MemoryAccess::Nontemporal),
            (has(Qualifier::NON_PRIVATE) || scope.is_some(), MemoryAccess::NonPrivatePointer),
            (scope.is_some() && access == Access::Read, MemoryAccess::MakePointerVisible),
            (scope.is_some() && access == Access::Write, MemoryAccess::MakePointerAvailable),
        ];
        bits.into_iter().filter(|row| row.0).for_each(|row| mask |= row.1);
        (mask, scope)
    }

    /// In bytes. Vulkan aligns every access at least this far.
    fn largest_scalar(&self, ty: Type) -> u32 {
        let ty = self.component_type(ty);
        match self.module[ty].op {
            Op::TypeStruct => {
                self.module.values(ty).iter().map(|it| self.largest_scalar(it.as_type())).fold(1, u32::max)
            }
            _ => self.module.width(ty).map_or(8, |bits| bits.div_ceil(8)),
        }
    }
}
