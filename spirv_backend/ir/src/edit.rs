//! Changes to control flow that keep it structured. Passes and the reducer make theirs through these.
//!
//! An edit leaves [`Function::order`] and the [`Structure`] as they were, so that one sweep can make many. [`refresh`]
//! then brings both up to date.

use smallvec::SmallVec;

use crate::{BlockId, Edge, Flags, Function, Globals, List, Merge, Structure, Terminator, Value};

/// Sorts the blocks, [prunes](prune) them and updates `structure`.
pub fn refresh(function: &mut Function, globals: &mut Globals, structure: &mut Structure) {
    function.sort_blocks();
    prune(function, globals, structure);
}

/// Updates `structure` for blocks that are in order, and removes unreachable code.
///
/// An unreachable merge block or continue target stays, empty, and so does each loop's one back edge.
pub fn prune(function: &mut Function, globals: &mut Globals, structure: &mut Structure) {
    structure.update(function);
    if !structure.has_unreachable_blocks() {
        return;
    }
    let mut has_changed = false;
    for position in 0..function.order.len() {
        let block = function.order[position];
        if !structure.is_reachable(block) {
            has_changed |= hollow_out(function, globals, structure, block);
        }
    }
    if has_changed {
        function.sort_blocks();
        structure.update(function);
    }
}

/// Empties an unreachable block. Returns whether edges may have changed.
fn hollow_out(function: &mut Function, globals: &mut Globals, structure: &Structure, block: BlockId) -> bool {
    let old = *function.block(block);
    function.block_mut(block).params = List::EMPTY;
    function.block_mut(block).insts = List::EMPTY;
    // An endless loop in a continue construct cuts off the way to the back edge, which must stay.
    let leads_to_back_edge = structure.in_continue(block)
        && std::iter::successors(structure.loop_(block), |&inner| structure.loop_(inner))
            .filter_map(|header| function.block(header).merge.continue_target())
            .any(|cont| structure.is_reachable(cont) && structure.position(cont) < structure.position(block));
    if !leads_to_back_edge {
        function.block_mut(block).merge = Merge::None;
        function.block_mut(block).exit = match structure.continue_of(block) {
            Some(header) if header != block => Terminator::Jump(header.into()),
            _ => Terminator::Unreachable,
        };
    }
    let has_changed = match (old.exit, function.block(block).exit) {
        (Terminator::Jump(old), Terminator::Jump(new)) => old.to != new.to,
        (old, new) => old != new,
    };
    if let Some(operand) = function.block(block).exit.operand() {
        let zero = globals.const_null(function.type_of(globals, operand));
        if let Some(operand) = function.block_mut(block).exit.operand_mut() {
            *operand = zero;
        }
    }
    for index in 0..function.edges(block).len() {
        let to = function.edges(block)[index].to;
        let edge = if structure.is_reachable(to) { undefined_edge(function, globals, to) } else { to.into() };
        function.edges_mut(block)[index] = edge;
    }
    has_changed || (structure.merge_of(block).is_none() && structure.continue_of(block).is_none())
}

/// An edge that passes an undefined value for each parameter of `to`.
pub fn undefined_edge(function: &mut Function, globals: &mut Globals, to: BlockId) -> Edge {
    let params = function.block_params(to).iter();
    let args: SmallVec<[Value; 8]> = params.map(|&param| globals.undef(function[param].ty)).collect();
    function.edge(to, &args)
}

/// Makes `new` stand for `old`. It takes on a `NonUniform` mark, which is safe to add and wrong to lose.
#[inline]
pub fn substitute(function: &mut Function, old: Value, new: Value) {
    function.replace(old, new);
    if function[old].flags.contains(Flags::NON_UNIFORM) && function.resolve(new).is_local() {
        let new = function.resolve(new);
        function[new].flags |= Flags::NON_UNIFORM;
    }
}

/// Makes `block` always take its edge number `taken`. Returns whether anything changed.
///
/// A back edge is never removed. A merge block that a nested exit still needs is kept: a switch keeps its one edge,
/// and the merge of an `if` passes to the first conditional exit.
pub fn fold_branch(function: &mut Function, structure: &Structure, block: BlockId, taken: usize) -> bool {
    let edges = function.edges(block);
    let edge = edges[taken];
    let is_lost_back_edge =
        |other: &Edge| other.to != edge.to && structure.position(other.to) <= structure.position(block);
    if edges.iter().any(is_lost_back_edge) {
        return false;
    }
    let merge = function.block(block).merge;
    if let Merge::Selection { merge: merge_block, .. } = merge {
        if let Terminator::Switch(selector, _) = function.block(block).exit
            && edge.to != merge_block
            && has_conditional_break(function, structure, block, merge_block)
        {
            let has_others = edges.len() > 1;
            if has_others {
                function.block_mut(block).exit = Terminator::Switch(selector, function.add_cases(edge, []));
            }
            return has_others;
        }
        if let Some(exit) = first_conditional_exit(function, structure, block, edge.to, merge_block) {
            function.block_mut(exit).merge = merge;
        }
        function.block_mut(block).merge = Merge::None;
    }
    function.block_mut(block).exit = Terminator::Jump(edge);
    true
}

/// Whether an edge to `merge` needs the switch `header`: it is in a nested construct, or one of several.
fn has_conditional_break(function: &Function, structure: &Structure, header: BlockId, merge: BlockId) -> bool {
    structure.incoming(merge).iter().any(|&crate::Incoming { from, .. }| {
        from != header && (structure.construct(from) != Some(header) || function.edges(from).len() > 1)
    })
}

/// The first block on the way from `start` to `merge` that branches to it, or goes on, with no merge of its own.
fn first_conditional_exit(
    function: &Function,
    structure: &Structure,
    header: BlockId,
    start: BlockId,
    merge: BlockId,
) -> Option<BlockId> {
    let is_conditional = |from| from != header && function.edges(from).len() > 1;
    if !structure.incoming(merge).iter().any(|incoming| is_conditional(incoming.from)) {
        return None;
    }
    let inside = structure.position(header) + 1..structure.position(merge);
    let mut block = start;
    while inside.contains(&structure.position(block)) {
        let mut targets = function.edges(block).iter().map(|edge| edge.to);
        block = match function.block(block).merge.merge_block() {
            Some(nested_merge) => nested_merge,
            None if is_conditional(block) && targets.clone().any(|to| to == merge) => return Some(block),
            None => targets.find(|&to| inside.contains(&structure.position(to)))?,
        };
    }
    None
}

/// Makes `header` jump straight to its merge block. Nothing may use what the construct defines.
pub fn remove_construct(function: &mut Function, globals: &mut Globals, header: BlockId) {
    if let Some(merge) = std::mem::take(&mut function.block_mut(header).merge).merge_block() {
        function.block_mut(header).exit = Terminator::Jump(undefined_edge(function, globals, merge));
    }
}

/// Joins the block that `edge` leads to, which has no other predecessor, to the end of `block`.
///
/// At most one of the two may be a header. If the second is a merge block or continue target, the caller renames it.
pub fn join_blocks(function: &mut Function, block: BlockId, edge: Edge) {
    let tail = std::mem::take(function.block_mut(edge.to));
    for index in 0..tail.params.len() {
        substitute(function, function.lists[tail.params][index], function.lists[edge.args][index]);
    }
    let head = &mut function.blocks[block.index()];
    if head.insts.is_empty() {
        head.insts = tail.insts;
    } else {
        function.lists.append(&mut head.insts, tail.insts);
    }
    head.exit = tail.exit;
    head.line = tail.line;
    if tail.merge != Merge::None {
        head.merge = tail.merge;
    }
}

/// Moves the instructions of `block` from number `at` on, and its terminator, to a new block that it then jumps to.
///
/// A selection's merge goes with the terminator, and a loop's stays.
pub fn split_block(function: &mut Function, block: BlockId, at: usize) -> BlockId {
    let new = function.add_block();
    let head = function.block_mut(block);
    let insts = head.insts.split_off(at);
    let exit = std::mem::replace(&mut head.exit, Terminator::Jump(new.into()));
    let merge = match &mut head.merge {
        Merge::Loop { cont, .. } => {
            if *cont == block {
                *cont = new;
            }
            Merge::None
        }
        other => std::mem::take(other),
    };
    *function.block_mut(new) = crate::Block { params: List::EMPTY, insts, merge, exit, line: head.line };
    new
}

/// Removes the parameters of `block` that `keep` refuses, with their arguments.
///
/// Edges that [`fold_branch`] has removed or renumbered since `structure` was updated are allowed for.
#[inline]
pub fn retain_params(
    function: &mut Function,
    structure: &Structure,
    block: BlockId,
    keep: impl Fn(&Function, Value) -> bool,
) {
    let params = function.block(block).params;
    if !params.is_empty() && !function.lists[params].iter().all(|&param| keep(function, param)) {
        let kept: SmallVec<[bool; 16]> = function.lists[params].iter().map(|&param| keep(function, param)).collect();
        filter_params(function, structure, block, &kept);
    }
}

fn filter_params(function: &mut Function, structure: &Structure, block: BlockId, kept: &[bool]) {
    let filter = |function: &mut Function, list: List| {
        let (mut list, mut kept) = (function.lists.duplicate(list), kept.iter());
        function.lists.retain(&mut list, |_| kept.next() == Some(&true));
        list
    };
    for incoming in structure.incoming(block) {
        let edges = function.edges(incoming.from);
        let index = if edges.len() == 1 { 0 } else { incoming.edge as usize };
        if let Some(&Edge { to, args }) = edges.get(index)
            && to == block
            && args.len() == kept.len()
        {
            function.edges_mut(incoming.from)[index].args = filter(function, args);
        }
    }
    function.block_mut(block).params = filter(function, function.block(block).params);
}
