//! Chooses the block that each instruction ends up in.
//!
//! An instruction that cannot go wrong leaves the loops that do not change its operands. One that is repeated in
//! blocks of which neither dominates the other moves to their common dominator.
//!
//! A value that moves up holds its registers for longer, and a GPU then runs fewer invocations at once. So only cheap
//! work moves to where it may not be needed, and a branch's condition stays with its branch.

use ir::spv::Op;
use ir::{BlockId, Effects, Terminator, Value};

use super::Simplifier;
use crate::opcode::cost;

/// How far up the dominator tree an instruction may move to be shared.
const MAX_CLIMB: usize = 32;
/// What may be spent on an instruction that some paths do not need.
const MAX_SPECULATED_COST: u32 = 1;
/// How many constructs such an instruction may leave, to be shared. Each makes it less likely to be needed.
const MAX_SPECULATED_DEPTH: u32 = 1;
/// A loop's header and the block with its test.
const BLOCKS_UP_TO_TEST: usize = 2;

impl Simplifier<'_, '_> {
    /// Makes `earlier` available in the current block, if it can be.
    #[inline(never)]
    pub(super) fn share(&mut self, earlier: Value, effects: Effects) -> bool {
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
            && !self.is_branch_condition(earlier)
            && (is_on_both_ways
                || (self.is_worth_sharing(earlier, home, common) && self.cx.is_speculatable(earlier, common)));
        if can_move {
            self.scratch.values[earlier.index()].home = common;
        }
        can_move
    }

    /// Whether to run `inst` in `common`, though a path from there may reach neither `home` nor the current block.
    fn is_worth_sharing(&self, inst: Value, home: BlockId, common: BlockId) -> bool {
        let depth = |block| self.cx.structure.depth(block);
        let is_near = depth(home).min(depth(self.block)) <= depth(common) + MAX_SPECULATED_DEPTH;
        if is_near { self.is_cheap(inst) } else { cost(self.cx.op(inst)) == 0 }
    }

    fn is_cheap(&self, inst: Value) -> bool {
        // One load fetches all its lanes.
        let op = self.cx.op(inst);
        op == Op::Load || cost(op) * self.cx.lane_count(inst) <= MAX_SPECULATED_COST
    }

    /// Whether `inst` stands for what the current block branches on. A GPU branches on the flag that a comparison
    /// sets. From further away, it has to save the flag and test it again.
    fn is_branch_condition(&self, inst: Value) -> bool {
        let function = &*self.cx.function;
        let Terminator::Branch(condition, _) = function.block(self.block).exit else { return false };
        function.resolve(condition) == self.origin && function[inst].ty == function[self.origin].ty
    }

    /// Whether no trip of the loop `header` goes on to the next without passing `block`.
    fn is_on_every_trip(&self, block: BlockId, header: BlockId) -> bool {
        let structure = &*self.cx.structure;
        structure.incoming(header).last().is_some_and(|back| structure.dominates(block, back.from))
    }

    /// Whether each loop that repeats `outer` repeats `inner` too.
    pub(super) fn repeats_with(&self, outer: BlockId, inner: BlockId) -> bool {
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

    /// The block that `inst` goes to from `home`, once it has left the loops that it should.
    #[inline(never)]
    pub(super) fn outside_loops(&mut self, inst: Value, mut home: BlockId) -> BlockId {
        while let Some(header) = self.cx.structure.repeating_loop(self.cx.function, home)
            && let Some(before) = self.cx.structure.dominator(header)
            && self.has_operands_in(inst, before)
            && self.repeats_with(before, header)
            && !self.is_branch_condition(inst)
            && (self.is_on_every_trip(home, header) || self.is_cheap(inst))
            && (self.cx.is_speculatable(inst, before) || self.is_first_conversion(inst, home, before))
        {
            home = before;
        }
        home
    }
}
