//! Forwards stored values to loads, and drops stores that change nothing or are overwritten.
//!
//! The writes that precede each point form a chain. Where paths join, one link stands for all that was written since
//! their dominator, and at a loop header for all that the loop writes. A load looks back along the chain for the write
//! that it sees; two loads that see the same write are equal.

use ir::spv::Op;
use ir::{BlockId, Effects, Value};
use smallvec::SmallVec;

use super::Simplifier;
use crate::context::{Context, refill};
use crate::memory::{ALL, AliasSet, BUFFERS, Mutability, Overlap, Region, WORKGROUP};

/// How many links one search follows.
const MAX_STEPS: usize = 48;

#[derive(Clone, Copy)]
struct Write {
    previous: u32,
    aliases: AliasSet,
    /// The alias classes that were read between this write and the next in its block.
    read_after: AliasSet,
    /// The plain store that this is, if it is one.
    store: Value,
}

#[derive(Default)]
pub(super) struct Writes {
    chain: Vec<Write>,
    pub newest: u32,
    /// For each loop header, the alias classes that its loop may write.
    in_loop: Vec<AliasSet>,
}

impl Writes {
    #[inline(never)]
    pub fn reset(&mut self, cx: &mut Context) {
        self.chain.clear();
        self.newest = 0;
        self.push(ALL, Value::NONE);
        if !cx.structure.has_loops() {
            return;
        }
        refill(&mut self.in_loop, cx.function.blocks.len(), 0);
        for position in (0..cx.function.order.len()).rev() {
            let block = cx.function.order[position];
            let Some(header) = cx.structure.repeating_loop(cx.function, block) else { continue };
            let insts = cx.function.block(block).insts;
            for index in 0..insts.len() {
                let inst = cx.function.lists.at(insts, index);
                let effects = cx.effects(inst);
                if effects.contains(Effects::WRITES) {
                    self.in_loop[header.index()] |= cx.aliases_reached(inst, effects);
                }
            }
            if let Some(outer) = cx.structure.loop_(block) {
                self.in_loop[outer.index()] |= self.in_loop[header.index()];
            }
        }
    }

    fn push(&mut self, aliases: AliasSet, store: Value) {
        self.chain.push(Write { previous: self.newest, aliases, read_after: 0, store });
        self.newest = self.chain.len() as u32 - 1;
    }

    /// What is written on the way from the link `start` to the link `end`.
    fn between(&self, start: u32, mut end: u32) -> AliasSet {
        let mut aliases = 0;
        for _ in 0..MAX_STEPS {
            if end == start {
                return aliases;
            }
            aliases |= self.chain[end as usize].aliases;
            end = self.chain[end as usize].previous;
        }
        ALL
    }
}

impl Simplifier<'_, '_> {
    /// [`Simplifier::join_writes`] for a block with one way in.
    #[inline]
    pub(super) fn continue_writes(&mut self, from: BlockId) {
        self.scratch.writes.newest = self.scratch.blocks[from.index()].last_write;
    }

    pub(super) fn join_writes(&mut self, sources: impl ExactSizeIterator<Item = BlockId> + Clone, is_loop: bool) {
        let (blocks, writes) = (&self.scratch.blocks, &mut self.scratch.writes);
        let common = if sources.len() == 1 { sources.clone().next() } else { self.cx.structure.dominator(self.block) };
        writes.newest = common.map_or(0, |block| blocks[block.index()].last_write);
        let in_loop =
            if is_loop { writes.in_loop.get(self.block.index()).copied().unwrap_or(ALL) | WORKGROUP } else { 0 };
        let aliases = sources
            .fold(in_loop, |aliases, from| aliases | writes.between(writes.newest, blocks[from.index()].last_write));
        if aliases != 0 {
            writes.push(aliases, Value::NONE);
        }
    }

    #[inline(never)]
    pub(super) fn visit_effect(&mut self, inst: Value, effects: Effects) -> Value {
        self.has_seen_call |= effects.contains(Effects::UNKNOWN);
        if effects.intersects(Effects::READS | Effects::WRITES) {
            let aliases = self.cx.aliases_reached(inst, effects);
            self.note_read(aliases);
            if effects.contains(Effects::WRITES) {
                self.scratch.writes.push(aliases, Value::NONE);
            }
        }
        self.keep(inst, self.block)
    }

    #[inline]
    fn note_read(&mut self, aliases: AliasSet) {
        let writes = &mut self.scratch.writes;
        writes.chain[writes.newest as usize].read_after |= aliases;
    }

    /// The newest write that may touch `pointer`, and how its own pointer relates to that.
    fn seen_write(&mut self, pointer: Value, aliases: AliasSet) -> (u32, Overlap) {
        let mut link = self.scratch.writes.newest;
        for _ in 0..MAX_STEPS {
            let write = self.scratch.writes.chain[link as usize];
            match write.store {
                _ if write.aliases & aliases == 0 => {}
                Value::NONE => break,
                store => match self.cx.overlap(self.cx.function.values(store)[0], pointer) {
                    Overlap::Disjoint => {}
                    overlap => return (link, overlap),
                },
            }
            link = write.previous;
        }
        (link, Overlap::Unknown)
    }

    #[inline(never)]
    pub(super) fn visit_load(&mut self, load: Value) -> Value {
        let pointer = self.cx.function.values(load)[0];
        let region = self.cx.region(pointer);
        if region.mutability >= Mutability::Coherent {
            return self.visit_effect(load, Effects::READS);
        }
        if region.mutability != Mutability::Immutable {
            let (link, overlap) = self.seen_write(pointer, region.aliases);
            if let Some(value) = self.forward(load, self.scratch.writes.chain[link as usize].store, overlap) {
                return value;
            }
            self.scratch.values[load.index()].version = link;
        }
        if let Some(lane) = self.lane_of_whole(load, region) {
            return lane;
        }
        let value = self.number(load, Effects::READS);
        if value == load {
            self.note_read(region.aliases);
        }
        value
    }

    /// Reads a lane from its whole vector, which other loads can then share. `combine` undoes this if none does.
    ///
    /// The data of a storage buffer may end inside a vector, and robust access would then zero every lane. So
    /// there the program itself must have loaded the vector.
    fn lane_of_whole(&mut self, load: Value, region: Region) -> Option<Value> {
        if region.mutability != Mutability::Immutable && region.aliases != BUFFERS {
            return None;
        }
        let (whole, lane) = self.widen(load)?;
        let vector = if region.mutability == Mutability::Immutable {
            self.visit(whole)
        } else {
            let (link, _) = self.seen_write(self.cx.function.values(whole)[0], region.aliases);
            self.scratch.values[whole.index()].version = link;
            self.dominating_equal(whole)?
        };
        Some(self.emit(Op::CompositeExtract, self.cx.function[load].ty, &[vector], &[lane]))
    }

    /// What `load` reads of the value that `store` wrote.
    fn forward(&mut self, load: Value, store: Value, overlap: Overlap) -> Option<Value> {
        let first_index = match overlap {
            Overlap::Same => None,
            Overlap::Contains(first_index) => Some(first_index),
            _ => return None,
        };
        let (stored, ty) = (self.cx.function.values(store)[1], self.cx.function[load].ty);
        if self.cx.is_only_for_storing(stored) {
            return None;
        }
        let Some(first_index) = first_index else { return Some(stored).filter(|&stored| self.cx.ty(stored) == ty) };
        let (_, indices) = self.cx.chain(self.cx.function.values(load)[0]);
        let mut path = SmallVec::<[u32; 4]>::new();
        let mut whole = self.cx.ty(stored);
        for &index in &indices[first_index..] {
            let (number, part) = self.cx.part_in_bounds(whole, index)?;
            path.push(number);
            whole = part;
        }
        if !self.cx.facts.is_plain_data(self.cx.globals, self.cx.ty(stored)) {
            return None;
        }
        Some(self.emit(Op::CompositeExtract, ty, &[stored], &path))
    }

    #[inline(never)]
    pub(super) fn visit_store(&mut self, store: Value) -> Value {
        let pointer = self.cx.function.values(store)[0];
        let value = self.cx.function.values(store)[1];
        let region = self.cx.region(pointer);
        if region.mutability >= Mutability::Coherent {
            return self.visit_effect(store, Effects::WRITES);
        }
        let is_pointless = self.cx.globals.is_undef(value) || self.already_holds(pointer, value, region.aliases);
        if !is_pointless {
            self.drop_overwritten_stores(pointer, region.aliases);
            self.scratch.writes.push(region.aliases, store);
            self.keep(store, self.block);
        }
        store
    }

    /// Whether `value` was loaded from `pointer`, which nothing has written since.
    fn already_holds(&mut self, pointer: Value, value: Value, aliases: AliasSet) -> bool {
        self.cx.operands_if(value, Op::Load).is_some_and(|operands| operands[0] == pointer)
            && self.cx.is_plain_access(value)
            && !self.cx.function[value].flags.contains(ir::Flags::RELAXED_PRECISION)
            && self.seen_write(pointer, aliases).0 == self.scratch.values[value.index()].version
    }

    fn drop_overwritten_stores(&mut self, pointer: Value, aliases: AliasSet) {
        let mut link = self.scratch.writes.newest;
        for _ in 0..MAX_STEPS {
            let write = self.scratch.writes.chain[link as usize];
            if write.store == Value::NONE || write.read_after & aliases != 0 {
                return;
            }
            let home = self.scratch.values[write.store.index()].home;
            if home != self.block && home != BlockId::NONE {
                return;
            }
            if write.aliases & aliases != 0
                && matches!(
                    self.cx.overlap(self.cx.function.values(write.store)[0], pointer),
                    Overlap::Same | Overlap::Within
                )
            {
                self.scratch.values[write.store.index()].home = BlockId::NONE;
            }
            link = write.previous;
        }
    }
}
