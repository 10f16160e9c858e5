//! Finds equal instructions by their hash, so that one stands for all.

use ir::{Effects, Flags, Value};

use super::Simplifier;
use crate::context::refill;

/// The first instruction with each hash. `ValueState::next` links the others.
#[derive(Default)]
pub(super) struct Table(Vec<Value>);

impl Table {
    pub fn reset(&mut self, insts: usize) {
        refill(&mut self.0, (2 * insts).next_power_of_two(), Value::NONE);
    }
}

impl Simplifier<'_, '_> {
    /// An available instruction that equals `inst`, or else `inst`, which is then scheduled.
    pub(super) fn number(&mut self, inst: Value, effects: Effects) -> Value {
        let bucket = self.bucket(inst);
        let (previous, earlier) = self.find_equal(inst, bucket);
        if earlier != Value::NONE {
            if self.share(earlier, effects) {
                self.cx.function[earlier].flags |= self.flags & Flags::NON_UNIFORM;
                return earlier;
            }
            // The newer one takes its place.
            self.scratch.values[inst.index()].next = self.scratch.values[earlier.index()].next;
        }
        match self.scratch.values.get_mut(previous.index()) {
            Some(previous) => previous.next = inst,
            None => self.scratch.table.0[bucket] = inst,
        }
        // Most instructions in a loop have an operand from their own block.
        let is_from_this_block = |operand: &Value| {
            self.scratch.values.get(operand.local_index()).is_some_and(|state| state.home == self.block)
        };
        let may_leave = self.is_in_loop && !self.cx.function.values(inst).iter().any(is_from_this_block);
        let home = if may_leave { self.outside_loops(inst, self.block) } else { self.block };
        self.keep(inst, home)
    }

    /// A load that equals `load`, and can stand for it without moving.
    pub(super) fn dominating_equal(&self, load: Value) -> Option<Value> {
        let (_, earlier) = self.find_equal(load, self.bucket(load));
        let home = self.scratch.values.get(earlier.local_index())?.home;
        (self.cx.structure.dominates(home, self.block) && self.repeats_with(home, self.block)).then_some(earlier)
    }

    /// The instruction in `bucket` that equals `inst`, and the one before it. Either may be none.
    #[inline(always)]
    fn find_equal(&self, inst: Value, bucket: usize) -> (Value, Value) {
        let (mut previous, mut earlier) = (Value::NONE, self.scratch.table.0[bucket]);
        while earlier != Value::NONE && !self.are_equal(inst, earlier) {
            previous = earlier;
            earlier = self.scratch.values[earlier.index()].next;
        }
        (previous, earlier)
    }

    #[inline(always)]
    fn bucket(&self, inst: Value) -> usize {
        let function = &*self.cx.function;
        let hash = function.hash(&function[inst], self.scratch.values[inst.index()].version);
        hash as usize & (self.scratch.table.0.len() - 1)
    }

    /// `NonUniform` may differ: the instruction that stays takes it on.
    #[inline(always)]
    fn are_equal(&self, a: Value, b: Value) -> bool {
        let (function, values) = (&*self.cx.function, &self.scratch.values);
        function.are_alike(&function[a], &function[b])
            && (function[a].flags ^ function[b].flags).difference(Flags::NON_UNIFORM).is_empty()
            && values[a.index()].version == values[b.index()].version
    }
}
