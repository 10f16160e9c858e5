//! Changes to blocks and edges. Blocks that they leave unreachable go with them.

use ir::spv::{Capability, Op};
use ir::{Block, BlockId, Edge, Function, FunctionId, Globals, Merge, Module, Structure, Terminator, edit};

use super::Change;
use crate::candidate::Candidate;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edit {
    /// The header jumps straight to its merge block.
    RemoveConstruct,
    /// The block takes in the one that it jumps to.
    Join,
    /// The block always goes to this one.
    Fold(BlockId),
    LoopToSelection,
    /// The edges to this block go where another edge goes.
    RemoveEdge(BlockId),
    RemoveSelectionMerge,
}

/// The edits that `offer` has for each block, outer constructs first.
fn find<I: IntoIterator<Item = Edit>>(candidate: &Candidate, offer: impl Fn(&Block, &[Edge]) -> I) -> Vec<Change> {
    let mut changes = Vec::new();
    for (id, function) in candidate.functions() {
        for &block in &function.order {
            let edits = offer(function.block(block), function.edges(block));
            changes.extend(edits.into_iter().map(|edit| Change::Flow(id, block, edit)));
        }
    }
    changes
}

fn for_each_target(candidate: &Candidate, edit: fn(BlockId) -> Edit) -> Vec<Change> {
    find(candidate, |block, edges| {
        let has_choice = block.exit.operand().is_some();
        if has_choice { edges.iter().map(|edge| edit(edge.to)).collect() } else { Vec::new() }
    })
}

pub(super) fn constructs(candidate: &Candidate) -> Vec<Change> {
    find(candidate, |block, _| block.merge.merge_block().map(|_| Edit::RemoveConstruct))
}

/// The last comes first, so that a chain collapses in one go.
pub(super) fn joins(candidate: &Candidate) -> Vec<Change> {
    let mut changes = find(candidate, |block, _| matches!(block.exit, Terminator::Jump(_)).then_some(Edit::Join));
    changes.reverse();
    changes
}

pub(super) fn branches(candidate: &Candidate) -> Vec<Change> {
    for_each_target(candidate, Edit::Fold)
}

pub(super) fn loops(candidate: &Candidate) -> Vec<Change> {
    find(candidate, |block, _| block.merge.continue_target().map(|_| Edit::LoopToSelection))
}

pub(super) fn edges(candidate: &Candidate) -> Vec<Change> {
    for_each_target(candidate, Edit::RemoveEdge)
}

pub(super) fn selection_merges(candidate: &Candidate) -> Vec<Change> {
    find(candidate, |block, _| matches!(block.merge, Merge::Selection { .. }).then_some(Edit::RemoveSelectionMerge))
}

/// Makes the edit if it still applies, and keeps `structure` up to date.
pub(super) fn apply(module: &mut Module, id: FunctionId, structure: &mut Structure, block: BlockId, edit: Edit) {
    let is_structured = module.has_capability(Capability::Shader);
    let (globals, function) = (&mut module.globals, &mut module.functions[id.index()]);
    if structure.position(block) >= function.order.len() || !structure.is_reachable(block) {
        return;
    }
    let unreached_merge = function.block(block).merge.merge_block().filter(|&merge| !structure.is_reachable(merge));
    let has_changed = match edit {
        Edit::RemoveConstruct => remove_construct(function, globals, structure, block),
        Edit::Join => join(function, structure, block),
        Edit::Fold(to) => {
            let taken = function.edges(block).iter().position(|edge| edge.to == to);
            taken.is_some_and(|taken| edit::fold_branch(function, structure, block, taken))
        }
        Edit::LoopToSelection => loop_to_selection(function, globals, structure, block),
        Edit::RemoveEdge(to) => remove_edge(function, structure, block, to),
        Edit::RemoveSelectionMerge => remove_selection_merge(function, structure, block),
    };
    if has_changed && is_structured {
        edit::refresh(function, globals, structure);
        if let Some(merge) = unreached_merge {
            return_if_reached(function, globals, structure, merge);
        }
    } else if has_changed {
        function.sort_blocks();
        *structure = Structure::of(module, module.function(id));
    }
}

/// Running into `Unreachable` is undefined, and a driver that fails on that has shown no bug.
fn return_if_reached(function: &mut Function, globals: &mut Globals, structure: &Structure, block: BlockId) {
    if structure.is_reachable(block) && function.block(block).exit == Terminator::Unreachable {
        let result = Some(globals[function.value].ty).filter(|&ty| globals[ty].op != Op::TypeVoid);
        // The result is in no block, so the repair makes it undefined if its type allows.
        function.block_mut(block).exit = Terminator::Return(result.map(|ty| function.add(Op::Undef, ty, &[], &[])));
    }
}

fn remove_construct(function: &mut Function, globals: &mut Globals, structure: &Structure, header: BlockId) -> bool {
    // A construct that ends in the back edge of the loop around it is followed by no merge block that could take over.
    let is_possible = function
        .block(header)
        .merge
        .merge_block()
        .is_some_and(|merge| structure.is_reachable(merge) || !structure.in_continue(header));
    if is_possible {
        edit::remove_construct(function, globals, header);
    }
    is_possible
}

fn join(function: &mut Function, structure: &Structure, block: BlockId) -> bool {
    let Block { exit: Terminator::Jump(edge), merge: Merge::None, .. } = *function.block(block) else { return false };
    let is_plain = structure.merge_of(edge.to).or(structure.continue_of(edge.to)).is_none();
    let is_possible = is_plain && structure.incoming(edge.to).len() == 1 && edge.to != block;
    if is_possible {
        edit::join_blocks(function, block, edge);
    }
    is_possible
}

/// The body runs once: a `break` or `continue` leaves the construct that it is in instead.
fn loop_to_selection(function: &mut Function, globals: &mut Globals, structure: &Structure, header: BlockId) -> bool {
    let Merge::Loop { merge, cont, .. } = function.block(header).merge else { return false };
    let body = structure.position(header)..structure.position(cont).max(structure.position(header) + 1);
    for position in body {
        let block = function.order[position];
        let nearest =
            function.block(block).merge.merge_block().or(structure.construct_merge(function, block)).unwrap_or(merge);
        let leaves = |edge: &Edge| edge.to == cont || edge.to == merge;
        if function.edges(block).iter().any(leaves) {
            let exit = edit::undefined_edge(function, globals, nearest);
            for edge in function.edges_mut(block) {
                if leaves(edge) || edge.to == nearest {
                    *edge = exit;
                }
            }
        }
    }
    if let Terminator::Jump(edge) = function.block(header).exit {
        let past = if edge.to == merge { edge } else { edit::undefined_edge(function, globals, merge) };
        function.block_mut(header).exit = Terminator::Branch(globals.const_bool(true), [edge, past]);
    }
    function.block_mut(header).merge = Merge::selection(merge);
    true
}

fn remove_edge(function: &mut Function, structure: &Structure, block: BlockId, to: BlockId) -> bool {
    let Some(&other) = function.edges(block).iter().find(|edge| edge.to != to) else { return false };
    let exit = match function.block(block).exit {
        _ if structure.position(to) <= structure.position(block) => return false,
        Terminator::Branch(condition, _) => Terminator::Branch(condition, [other, other]),
        // A case that another falls into must stay listed right after it.
        Terminator::Switch(selector, cases)
            if function.case_edges(cases)[0].to != to && !is_fallen_into(structure, block, to) =>
        {
            let listed =
                function.case_values(cases).iter().copied().zip(function.case_edges(cases)[1..].iter().copied());
            let kept: Vec<_> = listed.filter(|case| case.1.to != to).collect();
            Terminator::Switch(selector, function.add_cases(other, kept))
        }
        _ => return false,
    };
    function.block_mut(block).exit = exit;
    true
}

fn is_fallen_into(structure: &Structure, switch: BlockId, case: BlockId) -> bool {
    structure.merge_of(case).is_none() && structure.incoming(case).iter().any(|incoming| incoming.from != switch)
}

/// A branch needs no merge block if one way at most leads on, and nothing else needs a place to join or leave to.
fn remove_selection_merge(function: &mut Function, structure: &Structure, header: BlockId) -> bool {
    let Block { exit: Terminator::Branch(_, [a, b]), merge: Merge::Selection { merge, .. }, .. } =
        *function.block(header)
    else {
        return false;
    };
    let forks = a.to != b.to && [a, b].iter().all(|edge| !structure.is_break_or_continue(function, header, edge.to));
    let is_needed = |incoming: &ir::Incoming| incoming.from != header && function.edges(incoming.from).len() > 1;
    let is_possible = !forks && !structure.incoming(merge).iter().any(is_needed);
    if is_possible {
        function.block_mut(header).merge = Merge::None;
    }
    is_possible
}
