//! Predecessors, dominators and the nesting of constructs, from sweeps over blocks that are in structured order.
//!
//! A header and its merge block are outside their own construct, and a continue target is inside its loop. Dominators
//! follow Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". One sweep is exact for a reducible graph,
//! which structured control flow always is.

use spv::Capability;

use crate::{BlockId, Function, Merge, Module, Terminator};

const NONE: BlockId = BlockId::NONE;

/// An edge, seen from its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Incoming {
    pub from: BlockId,
    /// The position among [`Function::edges`] of `from`.
    pub edge: u32,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    position: u32,
    /// This block's part of `Structure::incoming`.
    first_edge: u32,
    edges: u32,
    dominator: BlockId,
    /// The block dominates those whose `preorder` is in `preorder..preorder + dominated`.
    preorder: u32,
    dominated: u32,
    /// Working space for the sweep in progress.
    mark: u32,
    construct: BlockId,
    loop_: BlockId,
    switch: BlockId,
    /// The header whose merge block or continue target this is.
    merge_of: BlockId,
    continue_of: BlockId,
    depth: u32,
    in_continue: bool,
    reachable: bool,
}

const UNLISTED: Node = Node {
    position: u32::MAX,
    first_edge: 0,
    edges: 0,
    dominator: NONE,
    preorder: 0,
    dominated: 1,
    mark: u32::MAX,
    construct: NONE,
    loop_: NONE,
    switch: NONE,
    merge_of: NONE,
    continue_of: NONE,
    depth: 0,
    in_continue: false,
    reachable: false,
};

/// The shape of a function's control flow when it was last [updated](Structure::update). A construct is named by its
/// header.
#[derive(Clone, Debug, Default)]
pub struct Structure {
    nodes: Vec<Node>,
    incoming: Vec<Incoming>,
    has_loops: bool,
    has_unreachable_blocks: bool,
}

#[inline]
fn some(block: BlockId) -> Option<BlockId> {
    (block != NONE).then_some(block)
}

impl Structure {
    /// Analyses a function of `module`. Without the `Shader` capability there are no constructs.
    pub fn of(module: &Module, function: &Function) -> Structure {
        let mut structure = Structure::default();
        structure.analyse(function, module.has_capability(Capability::Shader));
        structure
    }

    /// Analyses a function of a shader, reusing the memory of the last analysis.
    pub fn update(&mut self, function: &Function) {
        self.analyse(function, true);
    }

    fn analyse(&mut self, function: &Function, has_constructs: bool) {
        const USUAL_BLOCKS: usize = 32;
        self.nodes.clear();
        self.nodes.reserve(USUAL_BLOCKS);
        self.nodes.resize(function.blocks.len(), UNLISTED);
        self.has_loops = false;
        self.has_unreachable_blocks = false;
        self.list_edges(function);
        if has_constructs {
            self.nest(function);
        }
        self.find_dominators(function);
        self.number_dominator_tree(function);
    }

    fn list_edges(&mut self, function: &Function) {
        for &block in &function.order {
            for edge in function.edges(block) {
                self.nodes[edge.to.index()].edges += 1;
            }
        }
        for (position, &block) in function.order.iter().enumerate() {
            self.nodes[block.index()].position = position as u32;
        }
        let mut total = 0;
        for node in &mut self.nodes {
            node.first_edge = total;
            total += std::mem::take(&mut node.edges);
        }
        if total > 0 && self.incoming.capacity() == 0 {
            const USUAL_EDGES: usize = 48;
            self.incoming.reserve(USUAL_EDGES);
        }
        self.incoming.resize(total as usize, Incoming { from: NONE, edge: 0 });
        for &from in &function.order {
            for (index, edge) in function.edges(from).iter().enumerate() {
                let target = &mut self.nodes[edge.to.index()];
                self.incoming[(target.first_edge + target.edges) as usize] = Incoming { from, edge: index as u32 };
                target.edges += 1;
            }
        }
    }

    fn nest(&mut self, function: &Function) {
        // The constructs that hold the next block.
        let mut open = UNLISTED;
        for &block in &function.order {
            let Node { merge_of, continue_of, .. } = self.nodes[block.index()];
            if merge_of != NONE {
                open = self.nodes[merge_of.index()];
            }
            open.in_continue |= continue_of != NONE;
            let node = &mut self.nodes[block.index()];
            node.construct = open.construct;
            node.loop_ = open.loop_;
            node.switch = open.switch;
            node.depth = open.depth;
            node.in_continue = open.in_continue;

            let header = function.block(block);
            let Some(merge) = header.merge.merge_block() else { continue };
            self.nodes[merge.index()].merge_of = block;
            open.construct = block;
            open.depth += 1;
            if let Merge::Loop { cont, .. } = header.merge {
                self.nodes[cont.index()].continue_of = block;
                open.loop_ = block;
                open.switch = NONE;
                self.has_loops = true;
            } else if let Terminator::Switch(..) = header.exit {
                open.switch = block;
            }
        }
    }

    fn find_dominators(&mut self, function: &Function) {
        let Some((entry, others)) = function.order.split_first() else { return };
        self.nodes[entry.index()].reachable = true;
        for &block in others {
            let Node { position, first_edge, edges, construct, merge_of, .. } = self.nodes[block.index()];
            let mut dominator = NONE;
            for index in first_edge..first_edge + edges {
                let from = self.incoming[index as usize].from;
                if self.is_reachable(from) && self.nodes[from.index()].position < position {
                    dominator = if dominator == NONE { from } else { self.intersect(dominator, from, position) };
                }
            }
            let node = &mut self.nodes[block.index()];
            node.reachable = dominator != NONE;
            node.dominator = some(dominator).or(some(merge_of)).or(some(construct)).unwrap_or(*entry);
            self.has_unreachable_blocks |= !node.reachable;
        }
    }

    /// The nearest common dominator. Blocks with `mark` are known to be under `known`, so a join with many
    /// predecessors climbs each edge of the tree once.
    fn intersect(&mut self, mut known: BlockId, mut new: BlockId, mark: u32) -> BlockId {
        while known != new {
            if self.position(known) > self.position(new) {
                known = self.nodes[known.index()].dominator;
            } else if std::mem::replace(&mut self.nodes[new.index()].mark, mark) == mark {
                break;
            } else {
                new = self.nodes[new.index()].dominator;
            }
        }
        known
    }

    fn number_dominator_tree(&mut self, function: &Function) {
        let Some((entry, others)) = function.order.split_first() else { return };
        for &block in others.iter().rev() {
            let Node { dominator, dominated, .. } = self.nodes[block.index()];
            self.nodes[dominator.index()].dominated += dominated;
        }
        // `mark` is the number that the block's next child gets.
        self.nodes[entry.index()].mark = 1;
        for &block in others {
            let Node { dominator, dominated, .. } = self.nodes[block.index()];
            let preorder = self.nodes[dominator.index()].mark;
            self.nodes[dominator.index()].mark += dominated;
            let node = &mut self.nodes[block.index()];
            node.preorder = preorder;
            node.mark = preorder + 1;
        }
    }

    #[inline]
    fn node(&self, block: BlockId) -> &Node {
        &self.nodes[block.index()]
    }

    #[inline]
    pub fn has_loops(&self) -> bool {
        self.has_loops
    }

    #[inline]
    pub fn has_unreachable_blocks(&self) -> bool {
        self.has_unreachable_blocks
    }

    /// The index of `block` in [`Function::order`], or a greater number if it is not there.
    #[inline]
    pub fn position(&self, block: BlockId) -> usize {
        self.node(block).position as usize
    }

    /// The edges to `block` in the order of their sources, those from unreachable blocks included.
    #[inline]
    pub fn incoming(&self, block: BlockId) -> &[Incoming] {
        let node = self.node(block);
        &self.incoming[node.first_edge as usize..][..node.edges as usize]
    }

    /// Whether a path of edges leads from the entry to `block`.
    #[inline]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.node(block).reachable
    }

    /// The immediate dominator. An unreachable block hangs from the header that names or holds it.
    #[inline]
    pub fn dominator(&self, block: BlockId) -> Option<BlockId> {
        some(self.node(block).dominator)
    }

    /// Whether every path to `block` passes through `dominator`. A block dominates itself.
    #[inline]
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let dominator = self.node(dominator);
        // A block that comes earlier wraps round to a large number.
        self.node(block).preorder.wrapping_sub(dominator.preorder) < dominator.dominated
    }

    /// The index of `block` in a preorder walk of the dominator tree.
    #[inline]
    pub fn preorder(&self, block: BlockId) -> usize {
        self.node(block).preorder as usize
    }

    /// The innermost construct that holds `block`.
    #[inline]
    pub fn construct(&self, block: BlockId) -> Option<BlockId> {
        some(self.node(block).construct)
    }

    /// The innermost loop that holds `block`.
    #[inline]
    pub fn loop_(&self, block: BlockId) -> Option<BlockId> {
        some(self.node(block).loop_)
    }

    /// The innermost switch that holds `block`, unless a loop lies between them.
    #[inline]
    pub fn switch(&self, block: BlockId) -> Option<BlockId> {
        some(self.node(block).switch)
    }

    /// The merge block of [`Structure::construct`].
    pub fn construct_merge(&self, function: &Function, block: BlockId) -> Option<BlockId> {
        function.block(self.construct(block)?).merge.merge_block()
    }

    /// The merge block of [`Structure::loop_`].
    pub fn loop_merge(&self, function: &Function, block: BlockId) -> Option<BlockId> {
        function.block(self.loop_(block)?).merge.merge_block()
    }

    /// The innermost loop that runs `block` on each trip: for a loop header, its own.
    #[inline]
    pub fn repeating_loop(&self, function: &Function, block: BlockId) -> Option<BlockId> {
        if matches!(function.block(block).merge, Merge::Loop { .. }) { Some(block) } else { self.loop_(block) }
    }

    /// How many constructs hold `block`.
    #[inline]
    pub fn depth(&self, block: BlockId) -> u32 {
        self.node(block).depth
    }

    /// Whether `block` is in the continue construct of any loop.
    #[inline]
    pub fn in_continue(&self, block: BlockId) -> bool {
        self.node(block).in_continue
    }

    /// The header whose merge block is `block`.
    #[inline]
    pub fn merge_of(&self, block: BlockId) -> Option<BlockId> {
        some(self.node(block).merge_of)
    }

    /// The loop whose continue target is `block`.
    #[inline]
    pub fn continue_of(&self, block: BlockId) -> Option<BlockId> {
        some(self.node(block).continue_of)
    }

    /// The positions of `header` and of the blocks in its construct.
    #[inline]
    pub fn range(&self, function: &Function, header: BlockId) -> std::ops::Range<usize> {
        let start = self.position(header);
        start..function.block(header).merge.merge_block().map_or(start + 1, |merge| self.position(merge))
    }

    /// Whether the edge `from -> to` breaks out of a loop or switch, continues a loop or is a back edge.
    pub fn is_break_or_continue(&self, function: &Function, from: BlockId, to: BlockId) -> bool {
        let is_breakable =
            |header| Some(header) == self.repeating_loop(function, from) || Some(header) == self.switch(from);
        self.position(to) <= self.position(from)
            || self.continue_of(to).is_some_and(|header| header != to)
            || self.merge_of(to).is_some_and(is_breakable)
    }
}
