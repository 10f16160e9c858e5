//! Decides which blocks need a parameter for which slot.

use ir::BlockId;

use super::slots::{Access, NO_SLOT, Role, SlotId, Slots};
use crate::budget::Budget;
use crate::context::{Context, refill};

const END: u32 = u32::MAX;

/// How many block arguments, and steps to find their places, each access to a slot pays for.
const ALLOWANCE: usize = 8;

/// An element of a linked list of blocks.
#[derive(Clone, Copy)]
struct Link {
    block: BlockId,
    next: u32,
}

/// Where a slot's value is needed.
#[derive(Clone, Copy)]
struct Lifetime {
    /// A block that gives the slot a whole new value, and dominates every access.
    home: BlockId,
    last_load: BlockId,
    /// The list of blocks that store.
    stores: u32,
    accesses: u32,
}

#[derive(Clone, Copy)]
struct BlockState {
    /// The list that is the block's dominance frontier.
    frontier: u32,
    /// Where its entries in `Params::list` start.
    first_param: u32,
    /// The last slot for which the block was considered.
    considered_for: SlotId,
}

#[derive(Default)]
pub(super) struct Params {
    /// The new parameters, in the order of their blocks' ids.
    list: Vec<(BlockId, SlotId)>,
    lifetimes: Vec<Lifetime>,
    blocks: Vec<BlockState>,
    links: Vec<Link>,
    pending: Vec<BlockId>,
}

impl Params {
    /// The slots for which `block` gets parameters.
    #[inline]
    pub fn of(&self, block: BlockId) -> impl Iterator<Item = SlotId> {
        let first = self.blocks.get(block.index()).map_or(END, |state| state.first_param);
        let rest = self.list.get(first as usize..).unwrap_or_default();
        rest.iter().take_while(move |entry| entry.0 == block).map(|entry| entry.1)
    }

    #[inline]
    pub fn has_any(&self, block: BlockId) -> bool {
        self.of(block).next().is_some()
    }

    /// Leaves the variables in memory that `budget` cannot pay for.
    pub fn place(&mut self, cx: &Context, slots: &mut Slots, budget: &mut Budget) {
        self.list.clear();
        if cx.function.order.len() == 1 {
            return;
        }
        self.links.clear();
        refill(
            &mut self.lifetimes,
            slots.slots.len(),
            Lifetime { home: BlockId::NONE, last_load: BlockId::NONE, stores: END, accesses: 0 },
        );
        slots.accesses.iter().for_each(|&access| self.note(cx, slots, access));
        self.find_frontiers(cx);
        let mut too_costly = Vec::new();
        for slot in 0..slots.slots.len() as SlotId {
            if slots[slot].is_output
                && let Some(&last_return) = slots.returns.last()
            {
                let lifetime = &mut self.lifetimes[slot as usize];
                lifetime.home = cx.function.entry();
                lifetime.last_load = later(cx, lifetime.last_load, last_return);
            }
            if !self.place_for(cx, slot, budget) {
                too_costly.push(slot);
            }
        }
        if !too_costly.is_empty() {
            slots.keep_in_memory(&too_costly);
            self.list.retain(|&(_, slot)| slots[slot].role != Role::Memory);
        }
        self.list.sort_unstable();
        for (index, &(block, _)) in self.list.iter().enumerate().rev() {
            self.blocks[block.index()].first_param = index as u32;
        }
    }

    /// Puts `block` in front of the list `first`, unless it is there already.
    #[inline]
    fn link(links: &mut Vec<Link>, first: &mut u32, block: BlockId) -> bool {
        let is_new = links.get(*first as usize).is_none_or(|link| link.block != block);
        if is_new {
            links.push(Link { block, next: *first });
            *first = links.len() as u32 - 1;
        }
        is_new
    }

    fn note(&mut self, cx: &Context, slots: &Slots, access: Access) {
        match slots[access.slot].role {
            Role::Memory => {}
            Role::Split => slots[access.slot].parts().for_each(|slot| self.note(cx, slots, Access { slot, ..access })),
            role => {
                let overwrites = access.is_store && role == Role::Value && !access.is_one_lane;
                let lifetime = &mut self.lifetimes[slots.holder(access.slot) as usize];
                lifetime.accesses += 1;
                if lifetime.home == BlockId::NONE && overwrites {
                    lifetime.home = access.block;
                } else if lifetime.home == BlockId::NONE || !cx.structure.dominates(lifetime.home, access.block) {
                    lifetime.home = cx.function.entry();
                }
                if access.is_store {
                    Self::link(&mut self.links, &mut lifetime.stores, access.block);
                }
                if !overwrites {
                    lifetime.last_load = access.block;
                }
            }
        }
    }

    fn find_frontiers(&mut self, cx: &Context) {
        refill(
            &mut self.blocks,
            cx.function.blocks.len(),
            BlockState { frontier: END, first_param: END, considered_for: NO_SLOT },
        );
        for &join in cx.function.order.iter().filter(|&&block| cx.structure.incoming(block).len() > 1) {
            let top = cx.structure.dominator(join);
            for incoming in
                cx.structure.incoming(join).iter().filter(|incoming| cx.structure.is_reachable(incoming.from))
            {
                let mut runner = Some(incoming.from);
                while runner != top
                    && let Some(block) = runner
                    && Self::link(&mut self.links, &mut self.blocks[block.index()].frontier, join)
                {
                    runner = cx.structure.dominator(block);
                }
            }
        }
    }

    /// Returns whether the slot's parameters are affordable.
    fn place_for(&mut self, cx: &Context, slot: SlotId, budget: &mut Budget) -> bool {
        let Lifetime { home, last_load, stores, accesses } = self.lifetimes[slot as usize];
        let is_only_stored_at_home = blocks_in(&self.links, stores).all(|block| block == home);
        if last_load == BlockId::NONE || home == BlockId::NONE || is_only_stored_at_home {
            return true;
        }
        let is_below_home = |block| block != home && cx.structure.dominates(home, block);
        let loops = std::iter::successors(cx.structure.repeating_loop(cx.function, last_load), |&inner| {
            cx.structure.loop_(inner)
        });
        let outermost = loops.take_while(|&header| is_below_home(header)).last();
        let end = outermost
            .map_or(cx.structure.position(last_load) + 1, |header| cx.structure.range(cx.function, header).end);

        let allowance = ALLOWANCE * accesses as usize;
        let (first_param, mut steps, mut arguments) = (self.list.len(), 0, 0);
        self.pending.extend(blocks_in(&self.links, stores).filter(|&block| block != home));
        while let Some(block) = self.pending.pop() {
            for join in blocks_in(&self.links, self.blocks[block.index()].frontier) {
                let is_new = std::mem::replace(&mut self.blocks[join.index()].considered_for, slot) != slot;
                if is_new && is_below_home(join) && cx.structure.position(join) < end {
                    self.list.push((join, slot));
                    self.pending.push(join);
                    arguments += cx.structure.incoming(join).len();
                }
                steps += 1;
                if steps.max(arguments) > allowance + budget.left() {
                    self.list.truncate(first_param);
                    self.pending.clear();
                    budget.spend(steps.saturating_sub(allowance));
                    return false;
                }
            }
        }
        budget.spend(steps.max(arguments).saturating_sub(allowance));
        true
    }
}

fn blocks_in(links: &[Link], first: u32) -> impl Iterator<Item = BlockId> {
    std::iter::successors(links.get(first as usize), |link| links.get(link.next as usize)).map(|link| link.block)
}

fn later(cx: &Context, a: BlockId, b: BlockId) -> BlockId {
    if a != BlockId::NONE && cx.structure.position(a) > cx.structure.position(b) { a } else { b }
}
