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
    nesting: Nesting,
    /// The header whose merge block or continue target this is.
    merge_of: BlockId,
    continue_of: BlockId,
    reachable: bool,
}

impl Node {
    #[inline]
    fn edge_range(&self) -> std::ops::Range<usize> {
        self.first_edge as usize..self.first_edge as usize + self.edges as usize
    }
}

/// The constructs that hold a block.
#[derive(Clone, Copy, Debug)]
struct Nesting {
    construct: BlockId,
    loop_: BlockId,
    switch: BlockId,
    depth: u32,
    in_continue: bool,
}

const OUTERMOST: Nesting = Nesting { construct: NONE, loop_: NONE, switch: NONE, depth: 0, in_continue: false };

const UNLISTED: Node = Node {
    position: u32::MAX,
    first_edge: 0,
    edges: 0,
    dominator: NONE,
    preorder: 0,
    dominated: 1,
    mark: u32::MAX,
    nesting: OUTERMOST,
    merge_of: NONE,
    continue_of: NONE,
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
        self.list_edges(function);
        if has_constructs {
            self.has_loops = nest(&mut self.nodes, function);
        }
        self.has_unreachable_blocks = !find_dominators(&mut self.nodes, &self.incoming, &function.order);
        number_dominator_tree(&mut self.nodes, &function.order);
    }

    fn list_edges(&mut self, function: &Function) {
        let nodes = &mut self.nodes[..];
        for (position, &block) in function.order.iter().enumerate() {
            nodes[block.index()].position = position as u32;
            for edge in function.edges(block) {
                nodes[edge.to.index()].edges += 1;
            }
        }
        let mut total = 0;
        for node in nodes.iter_mut() {
            node.first_edge = total;
            total += std::mem::take(&mut node.edges);
        }
        if total == 0 {
            return;
        }
        const USUAL_EDGES: usize = 48;
        self.incoming.resize(USUAL_EDGES.max(total as usize), Incoming { from: NONE, edge: 0 });
        let incoming = &mut self.incoming[..];
        for &from in &function.order {
            for (index, edge) in function.edges(from).iter().enumerate() {
                let target = &mut nodes[edge.to.index()];
                incoming[(target.first_edge + target.edges) as usize] = Incoming { from, edge: index as u32 };
                target.edges += 1;
            }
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
        &self.incoming[node.edge_range()]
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
        some(self.node(block).nesting.construct)
    }

    /// The innermost loop that holds `block`.
    #[inline]
    pub fn loop_(&self, block: BlockId) -> Option<BlockId> {
        some(self.node(block).nesting.loop_)
    }

    /// The innermost switch that holds `block`, unless a loop lies between them.
    #[inline]
    pub fn switch(&self, block: BlockId) -> Option<BlockId> {
        some(self.node(block).nesting.switch)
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
        self.node(block).nesting.depth
    }

    /// Whether `block` is in the continue construct of any loop.
    #[inline]
    pub fn in_continue(&self, block: BlockId) -> bool {
        self.node(block).nesting.in_continue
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

/// Returns whether there is a loop.
fn nest(nodes: &mut [Node], function: &Function) -> bool {
    let (mut open, mut has_loops) = (OUTERMOST, false);
    for &block in &function.order {
        let Node { merge_of, continue_of, .. } = nodes[block.index()];
        if merge_of != NONE {
            open = nodes[merge_of.index()].nesting;
        }
        open.in_continue |= continue_of != NONE;
        nodes[block.index()].nesting = open;

        let header = function.block(block);
        let Some(merge) = header.merge.merge_block() else { continue };
        nodes[merge.index()].merge_of = block;
        open.construct = block;
        open.depth += 1;
        if let Merge::Loop { cont, .. } = header.merge {
            nodes[cont.index()].continue_of = block;
            open.loop_ = block;
            open.switch = NONE;
            has_loops = true;
        } else if let Terminator::Switch(..) = header.exit {
            open.switch = block;
        }
    }
    has_loops
}

/// Returns whether every block is reachable.
fn find_dominators(nodes: &mut [Node], incoming: &[Incoming], order: &[BlockId]) -> bool {
    let Some((&entry, others)) = order.split_first() else { return true };
    nodes[entry.index()].reachable = true;
    let mut are_all_reachable = true;
    for &block in others {
        let (position, edges) = (nodes[block.index()].position, nodes[block.index()].edge_range());
        let mut dominator = NONE;
        for &Incoming { from, .. } in &incoming[edges] {
            // Only earlier blocks are known to be reachable yet.
            if nodes[from.index()].reachable {
                dominator = if dominator == NONE { from } else { intersect(nodes, dominator, from, position) };
            }
        }
        let node = &mut nodes[block.index()];
        if dominator == NONE {
            node.dominator = some(node.merge_of).or(some(node.nesting.construct)).unwrap_or(entry);
            are_all_reachable = false;
        } else {
            node.dominator = dominator;
            node.reachable = true;
        }
    }
    are_all_reachable
}

/// The nearest common dominator. Blocks with `mark` are known to be under `known`, so a join with many
/// predecessors climbs each edge of the tree once.
fn intersect(nodes: &mut [Node], mut known: BlockId, mut new: BlockId, mark: u32) -> BlockId {
    while known != new {
        if nodes[known.index()].position > nodes[new.index()].position {
            known = nodes[known.index()].dominator;
        } else if std::mem::replace(&mut nodes[new.index()].mark, mark) == mark {
            break;
        } else {
            new = nodes[new.index()].dominator;
        }
    }
    known
}

fn number_dominator_tree(nodes: &mut [Node], order: &[BlockId]) {
    let Some((entry, others)) = order.split_first() else { return };
    for &block in others.iter().rev() {
        let Node { dominator, dominated, .. } = nodes[block.index()];
        nodes[dominator.index()].dominated += dominated;
    }
    // `mark` is the number that the block's next child gets.
    nodes[entry.index()].mark = 1;
    for &block in others {
        let Node { dominator, dominated, .. } = nodes[block.index()];
        let preorder = nodes[dominator.index()].mark;
        nodes[dominator.index()].mark += dominated;
        let node = &mut nodes[block.index()];
        node.preorder = preorder;
        node.mark = preorder + 1;
    }
}
