//! A small cache in front of the module's interning, for the constants and pointer types that code keeps naming.

use ir::Value;

const SLOTS: usize = 64;

/// Each key has one slot, which holds the last value that was put there.
pub(crate) struct Recent([(u64, u32, Value); SLOTS]);

impl Default for Recent {
    fn default() -> Self {
        Recent([(u64::MAX, u32::MAX, Value::NONE); SLOTS])
    }
}

impl Recent {
    /// `kind` is never `u32::MAX`.
    #[inline]
    pub fn get_or_insert(&mut self, kind: u32, key: u64, make: impl FnOnce() -> Value) -> Value {
        let hash = (key ^ u64::from(kind) << 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &mut self.0[(hash >> (u64::BITS - SLOTS.ilog2())) as usize];
        if (slot.0, slot.1) != (key, kind) {
            *slot = (key, kind, make());
        }
        slot.2
    }
}
