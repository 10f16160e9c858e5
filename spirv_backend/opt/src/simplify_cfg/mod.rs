//! Removes control flow that does no work.
//!
//! One sweep visits the blocks in structured order. At a merge block, the arms before it are already as simple as they
//! get, so nested selections collapse from the inside out. Then each block joins its predecessor, if that leaves every
//! construct with its own header, merge block and continue target.

mod selections;

use ir::spv::Op;
use ir::{BlockId, Edge, Effects, Merge, Terminator, edit};

use crate::context::{Context, refill};

#[derive(Clone, Copy)]
struct BlockState {
    /// The block that took over this one's terminator, if any.
    joined_to: BlockId,
    /// How many edges lead here now, and the source of one of them.
    edges: u32,
    source: BlockId,
    /// The headers whose merge block and continue target this is now.
    merge_of: Option<BlockId>,
    continue_of: Option<BlockId>,
    /// Whether the block was the header of a selection that is gone.
    is_dissolved: bool,
}

#[derive(Default)]
pub(crate) struct Scratch {
    blocks: Vec<BlockState>,
}

/// Returns whether constants have come together that `simplify` may fold.
pub(crate) fn simplify_cfg(cx: &mut Context, scratch: &mut Scratch) -> bool {
    let blank = BlockState {
        joined_to: BlockId::NONE,
        edges: 0,
        source: BlockId::NONE,
        merge_of: None,
        continue_of: None,
        is_dissolved: false,
    };
    refill(&mut scratch.blocks, cx.function.blocks.len(), blank);
    for &block in &cx.function.order {
        let incoming = cx.structure.incoming(block);
        let state = &mut scratch.blocks[block.index()];
        (state.edges, state.source) = (incoming.len() as u32, incoming.first().map_or(BlockId::NONE, |edge| edge.from));
        state.merge_of = cx.structure.merge_of(block);
        state.continue_of = cx.structure.continue_of(block);
    }
    let mut pass = Pass { cx, blocks: &mut scratch.blocks, has_changed: false, has_exposed_constants: false };
    for position in 1..pass.cx.function.order.len() {
        let block = pass.cx.function.order[position];
        if let Some(header) = pass.blocks[block.index()].merge_of {
            pass.simplify_construct(header, block);
        }
        pass.join_to_predecessor(block);
    }
    let Pass { has_changed, has_exposed_constants, .. } = pass;
    if has_changed {
        cx.function.order.retain(|block| scratch.blocks[block.index()].joined_to == BlockId::NONE);
        for position in 0..cx.function.order.len() {
            drop_negation(cx, cx.function.order[position]);
        }
        cx.refresh();
    }
    has_exposed_constants
}

struct Pass<'a, 'b> {
    cx: &'a mut Context<'b>,
    blocks: &'a mut [BlockState],
    has_changed: bool,
    has_exposed_constants: bool,
}

impl Pass<'_, '_> {
    fn state(&mut self, block: BlockId) -> &mut BlockState {
        &mut self.blocks[block.index()]
    }

    /// The block that now ends as `block` did.
    fn current(&self, mut block: BlockId) -> BlockId {
        while self.blocks[block.index()].joined_to != BlockId::NONE {
            block = self.blocks[block.index()].joined_to;
        }
        block
    }

    /// Whether `block` is a merge block or a continue target.
    fn has_role(&self, block: BlockId) -> bool {
        self.blocks[block.index()].merge_of.is_some() || self.blocks[block.index()].continue_of.is_some()
    }

    /// The innermost construct that still holds what was `block`.
    fn construct(&self, block: BlockId) -> Option<BlockId> {
        let structure = &*self.cx.structure;
        std::iter::successors(structure.construct(block), |&inner| structure.construct(inner))
            .find(|header| !self.blocks[header.index()].is_dissolved)
    }

    fn join_to_predecessor(&mut self, block: BlockId) {
        let BlockState { edges: 1, source, merge_of, continue_of, .. } = self.blocks[block.index()] else { return };
        let first = self.current(source);
        let ir::Block { merge, exit: Terminator::Jump(edge), .. } = *self.cx.function.block(first) else { return };
        let can_join = edge.to == block
            && self.cx.structure.is_reachable(block)
            && match (merge_of, continue_of) {
                (None, None) => merge == Merge::None || self.fits_in_loop_header(block),
                (None, Some(header)) if first == header => {
                    self.fits_in_loop_header(block) && self.ends_its_loop(block, header)
                }
                (Some(header), None) | (None, Some(header)) => self.can_take_role(first, source, header),
                _ => false,
            };
        if !can_join {
            return;
        }
        self.join(first, edge);
        if let Some(header) = merge_of.or(continue_of) {
            self.state(first).merge_of = merge_of;
            self.state(first).continue_of = continue_of;
            match &mut self.cx.function.block_mut(self.current(header)).merge {
                Merge::Loop { cont, .. } if continue_of.is_some() => *cont = first,
                Merge::Loop { merge, .. } | Merge::Selection { merge, .. } => *merge = first,
                Merge::None => {}
            }
        }
    }

    fn join(&mut self, first: BlockId, edge: Edge) {
        edit::join_blocks(self.cx.function, first, edge);
        self.state(edge.to).joined_to = first;
        self.has_changed = true;
    }

    fn fits_in_loop_header(&self, block: BlockId) -> bool {
        let block = self.cx.function.block(block);
        block.merge == Merge::None && matches!(block.exit, Terminator::Jump(_) | Terminator::Branch(..))
    }

    fn ends_its_loop(&self, block: BlockId, header: BlockId) -> bool {
        self.cx.function.edges(block).iter().any(|edge| edge.to == header)
    }

    /// Whether `first`, which ends as `source` did, can become the merge block or continue target of `header`.
    fn can_take_role(&self, first: BlockId, source: BlockId, header: BlockId) -> bool {
        let (function, state) = (&*self.cx.function, self.blocks[first.index()]);
        // Invocations meet at such a block, which changes who takes part in its convergent instructions. After a loop,
        // those of different trips meet, so a descriptor index or a derivative's neighbours may stop being uniform too.
        let leaves_loop =
            matches!(function.block(header).merge, Merge::Loop { merge, .. } if merge == function.edges(first)[0].to);
        let is_convergent = |&inst: &ir::Value| match self.cx.effects(inst) {
            effects if leaves_loop => !effects.is_empty() || self.cx.picks_a_descriptor(inst),
            effects => effects.contains(Effects::CONVERGENT),
        };
        !self.cx.facts.has_maximal_reconvergence
            && !self.has_role(first)
            && state.edges == 1
            && function.block(first).merge == Merge::None
            && self.construct(source) == Some(header)
            && self.cx.structure.in_continue(first) == self.cx.structure.in_continue(header)
            && !matches!(function.block(self.current(header)).exit, Terminator::Switch(..))
            && !function.insts(first).iter().any(is_convergent)
    }
}

/// Branches on `x`, with the edges swapped, in place of `!x`.
fn drop_negation(cx: &mut Context, block: BlockId) {
    if let Terminator::Branch(condition, [a, b]) = cx.function.block(block).exit
        && let Some(&[inner]) = cx.operands_if(cx.function.resolve(condition), Op::LogicalNot)
    {
        cx.function.block_mut(block).exit = Terminator::Branch(inner, [b, a]);
    }
}
