//! Shares equal instructions, and chooses the block that each ends up in.
//!
//! An instruction that cannot go wrong leaves the loops that do not change its operands. One that is repeated in
//! blocks of which neither dominates the other moves to their common dominator, if both would run it or it is cheap.

use ir::spv::Op;
use ir::{BlockId, Effects, Flags, Terminator, Value};

use super::Simplifier;
use crate::context::refill;
use crate::opcode::cost;

/// How far up the dominator tree an instruction may move to be shared.
const MAX_CLIMB: usize = 32;
/// What may be spent on an instruction that some paths do not need.
const MAX_SPECULATED_COST: u32 = 1;

/// 2 to the power of 64 over the golden ratio, as in Knuth's multiplicative hashing.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
/// The low bits of a product depend on few bits of its factors, so the bucket comes from those above.
const WEAK_HASH_BITS: u32 = 40;
/// A loop's header and the block with its test.
const BLOCKS_UP_TO_TEST: usize = 2;

/// The first instruction with each hash. `ValueState::next` links the others.
#[derive(Default)]
pub(super) struct Table(Vec<Value>);

impl Table {
    pub fn reset(&mut self, insts: usize) {
        refill(&mut self.0, (2 * insts).next_power_of_two(), Value::NONE);
    }
}

/// `NonUniform` is left out: the instruction that stays takes it on.
#[inline]
fn identity(inst: &ir::Inst) -> (Op, ir::Type, Flags) {
    (inst.op, inst.ty, inst.flags - Flags::NON_UNIFORM)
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

    #[inline]
    fn bucket(&self, inst: Value) -> usize {
        let function = &*self.cx.function;
        let mix = |hash: u64, word: u32| (hash ^ u64::from(word)).wrapping_mul(HASH_MULTIPLIER);
        let hash = mix(u64::from(function[inst].op.0) << 32, self.scratch.values[inst.index()].version);
        let hash = mix(hash, function[inst].ty.value().bits());
        let hash = match function.operands(&function[inst]) {
            // Most have two operands, and setting up a loop costs more than mixing them.
            ([a, b], []) => mix(mix(hash, a.bits()), b.bits()),
            (values, literals) => {
                let hash = values.iter().fold(hash, |hash, operand| mix(hash, operand.bits()));
                literals.iter().fold(hash, |hash, &literal| mix(hash, literal))
            }
        };
        (hash >> WEAK_HASH_BITS) as usize & (self.scratch.table.0.len() - 1)
    }

    #[inline]
    fn are_equal(&self, a: Value, b: Value) -> bool {
        let (function, values) = (&*self.cx.function, &self.scratch.values);
        identity(&function[a]) == identity(&function[b])
            && function.values(a).iter().eq(function.values(b))
            && function.literals(a).iter().eq(function.literals(b))
            && values[a.index()].version == values[b.index()].version
    }

    /// Makes `earlier` available in the current block, if it can be.
    fn share(&mut self, earlier: Value, effects: Effects) -> bool {
        let home = self.scratch.values[earlier.index()].home;
        if self.cx.structure.dominates(home, self.block) {
            // Invocations leave a loop at different times, so what others give them inside it may be stale after it.
            return !effects.intersects(Effects::DERIVATIVE | Effects::READS) || self.repeats_with(home, self.block);
        }
        let structure = &*self.cx.structure;
        let mut dominators =
            std::iter::successors(structure.dominator(home), |&block| structure.dominator(block)).take(MAX_CLIMB);
        let Some(common) = dominators.find(|&block| structure.dominates(block, self.block)) else { return false };
        let is_sole_successor = |block| matches!(structure.incoming(block), [only] if only.from == common);
        let is_on_both_ways = matches!(self.cx.function.block(common).exit, Terminator::Branch(..))
            && is_sole_successor(home)
            && is_sole_successor(self.block)
            && !self.has_seen_call
            && !self.cx.picks_a_descriptor(earlier);
        let can_move = self.repeats_with(common, home)
            && self.repeats_with(common, self.block)
            && self.has_operands_in(earlier, common)
            && (is_on_both_ways
                || (cost(self.cx.op(earlier)) <= MAX_SPECULATED_COST && self.cx.is_speculatable(earlier, common)));
        if can_move {
            self.scratch.values[earlier.index()].home = common;
        }
        can_move
    }

    /// Whether each loop that repeats `outer` repeats `inner` too.
    fn repeats_with(&self, outer: BlockId, inner: BlockId) -> bool {
        let (function, structure) = (&*self.cx.function, &*self.cx.structure);
        structure
            .repeating_loop(function, outer)
            .is_none_or(|header| structure.range(function, header).contains(&structure.position(inner)))
    }

    #[inline]
    fn has_operands_in(&self, inst: Value, block: BlockId) -> bool {
        self.cx.function.values(inst).iter().all(|&operand| self.is_available(operand, block))
    }

    /// Whether `inst` converts a float in the header or test of the loop after `before`, where it is sure to run.
    fn is_first_conversion(&self, inst: Value, home: BlockId, before: BlockId) -> bool {
        let function = &*self.cx.function;
        let next = |&block: &BlockId| match function.block(block).exit {
            Terminator::Jump(edge) => Some(edge.to),
            _ => None,
        };
        matches!(function[inst].op, Op::ConvertFToS | Op::ConvertFToU)
            && !self.has_seen_call
            && std::iter::successors(next(&before), next).take(BLOCKS_UP_TO_TEST).any(|block| block == home)
    }

    fn outside_loops(&mut self, inst: Value, mut home: BlockId) -> BlockId {
        while let Some(header) = self.cx.structure.repeating_loop(self.cx.function, home)
            && let Some(before) = self.cx.structure.dominator(header)
            && self.has_operands_in(inst, before)
            && self.repeats_with(before, header)
            && (self.cx.is_speculatable(inst, before) || self.is_first_conversion(inst, home, before))
        {
            home = before;
        }
        home
    }
}
