//! Caches in front of the module's interning, for the scalar types, pointer types and constants that code keeps naming.

use hir::ScalarType;
use ir::spv::{Capability, Op, StorageClass};
use ir::{Type, Value};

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

impl Interned {
    /// Whether there is a type of fewer than 32 bits.
    #[inline]
    pub fn has_narrow(&self) -> bool {
        self.has_narrow
    }

    #[inline]
    pub fn scalar_type(&mut self, module: &mut ir::Module, scalar: ScalarType) -> Type {
        match self.scalar_types[scalar as usize] {
            Type::NONE => self.declare_scalar_type(module, scalar),
            known => known,
        }
    }

    #[inline(never)]
    fn declare_scalar_type(&mut self, module: &mut ir::Module, scalar: ScalarType) -> Type {
        let width = scalar.bits();
        if width == 64 {
            module.require_capability(if scalar.is_float() { Capability::Float64 } else { Capability::Int64 });
        } else if width < 32 && scalar != ScalarType::Bool {
            self.has_narrow = true;
        }
        let ty = match scalar.encoding() {
            Some(encoding) => {
                module.require(encoding);
                module.intern_type(Op::TypeFloat, &[], &[width, encoding.0])
            }
            None if scalar == ScalarType::Bool => module.type_bool(),
            None if scalar.is_float() => module.intern_type(Op::TypeFloat, &[], &[width]),
            None => module.intern_type(Op::TypeInt, &[], &[width, scalar.is_signed().into()]),
        };
        self.scalar_types[scalar as usize] = ty;
        ty
    }

    #[inline]
    pub fn pointer_type(&mut self, module: &mut ir::Module, class: StorageClass, pointee: Type) -> Type {
        let key = (u64::from(class.0) << u32::BITS) | u64::from(pointee.value().bits());
        let make = || module.type_pointer(class, pointee).value();
        self.recent.get_or_insert(POINTER_KIND, key, make).as_type()
    }

    #[inline]
    pub fn scalar_constant(&mut self, module: &mut ir::Module, ty: Type, bits: u64) -> Value {
        self.recent.get_or_insert(ty.value().bits(), bits, || module.const_scalar(ty, bits))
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
