//! Caches in front of the module's interning, for the scalar types, pointer types and constants that code keeps naming.

use hir::ScalarType;
use ir::spv::{Capability, Op, StorageClass};
use ir::{Type, Value};

use crate::emitter::Emitter;

pub(super) struct Interned {
    /// [`Type::NONE`] until the type is first asked for.
    scalar_types: [Type; ScalarType::ALL.len()],
    has_narrow: bool,
    recent: Recent,
}

impl Default for Interned {
    #[inline]
    fn default() -> Self {
        let scalar_types = [Type::NONE; ScalarType::ALL.len()];
        Interned { scalar_types, has_narrow: false, recent: Recent([EMPTY_SLOT; SLOTS]) }
    }
}

impl Emitter<'_> {
    /// Whether there is a type of fewer than 32 bits.
    #[inline]
    pub fn has_narrow(&self) -> bool {
        self.interned.has_narrow
    }

    #[inline]
    pub fn scalar_type(&mut self, scalar: ScalarType) -> Type {
        match self.interned.scalar_types[scalar as usize] {
            Type::NONE => self.declare_scalar_type(scalar),
            known => known,
        }
    }

    #[inline(never)]
    fn declare_scalar_type(&mut self, scalar: ScalarType) -> Type {
        let width = scalar.bits();
        if width == 64 {
            self.module.require_capability(if scalar.is_float() { Capability::Float64 } else { Capability::Int64 });
        } else if width < 32 && scalar != ScalarType::Bool {
            self.interned.has_narrow = true;
        }
        let ty = match scalar.encoding() {
            Some(encoding) => {
                self.module.require(encoding);
                self.module.intern_type(Op::TypeFloat, &[], &[width, encoding.0])
            }
            None if scalar == ScalarType::Bool => self.module.type_bool(),
            None if scalar.is_float() => self.module.intern_type(Op::TypeFloat, &[], &[width]),
            None => self.module.intern_type(Op::TypeInt, &[], &[width, scalar.is_signed().into()]),
        };
        self.interned.scalar_types[scalar as usize] = ty;
        ty
    }

    #[inline]
    pub fn pointer_type(&mut self, class: StorageClass, pointee: Type) -> Type {
        let key = (u64::from(class.0) << u32::BITS) | u64::from(pointee.value().bits());
        let make = || self.module.type_pointer(class, pointee).value();
        self.interned.recent.get_or_insert(POINTER_KIND, key, make).as_type()
    }

    #[inline]
    pub fn scalar_constant(&mut self, ty: Type, bits: u64) -> Value {
        self.interned.recent.get_or_insert(ty.value().bits(), bits, || self.module.const_scalar(ty, bits))
    }

    /// An `int` constant.
    #[inline]
    pub fn index_constant(&mut self, index: u32) -> Value {
        let int = self.scalar_type(ScalarType::I32);
        self.scalar_constant(int, index.into())
    }
}

/// A direct-mapped cache: each key has one slot, which holds the last value that was put there.
struct Recent([Slot; SLOTS]);

#[derive(Clone, Copy)]
struct Slot {
    key: u64,
    /// A constant's type, or [`POINTER_KIND`].
    kind: u32,
    value: Value,
}

const SLOTS: usize = 64;
/// No type has this handle.
const POINTER_KIND: u32 = 0;
/// Nor has any type this one.
const EMPTY_SLOT: Slot = Slot { key: u64::MAX, kind: u32::MAX, value: Value::NONE };

impl Recent {
    #[inline]
    fn get_or_insert(&mut self, kind: u32, key: u64, make: impl FnOnce() -> Value) -> Value {
        let hash = (key ^ (u64::from(kind) << u32::BITS)).wrapping_mul(hir::FIBONACCI_MULTIPLIER);
        let top_bits = hash >> (u64::BITS - SLOTS.ilog2());
        let slot = &mut self.0[top_bits as usize];
        if slot.key != key || slot.kind != kind {
            *slot = Slot { key, kind, value: make() };
        }
        slot.value
    }
}
