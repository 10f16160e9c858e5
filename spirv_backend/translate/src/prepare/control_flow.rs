//! Reshapes control flow into the trees that naga reads faithfully.
//!
//! - Paths join only at merge blocks and continue targets. A case that another falls into is copied.
//! - No loop is its own continue target.
//! - A switch has its own block for the default and for each target that leaves the switch.
//! - A value that crosses into a continue construct or out of a construct goes through a variable, since naga's MSL and
//!   HLSL would compute it again there. A pointer is computed again instead.
//! - A `discard` is a `Kill`, which naga prints as the target's own `discard`.

use ir::spv::{Op, StorageClass};
use ir::{BlockId, Copier, Edge, Function, Globals, List, Merge, Module, Structure, Terminator, Type, Value, edit};
use rustc_hash::FxHashMap;

use crate::editor::Editor;
use crate::{Error, Result};

/// Copying joins can double a function at each step.
const MAX_COPIED_BLOCKS: usize = 1 << 14;

pub(super) fn simplify(module: &mut Module) -> Result {
    let mut structure = Structure::default();
    for function in module.functions.iter_mut().filter(|function| !function.order.is_empty()) {
        let globals = &mut module.globals;
        lower_discards(function, globals);
        separate_continue_targets(function);
        separate_switch_targets(function);
        edit::refresh(function, globals, &mut structure);
        let has_joins = function.order.iter().any(|&block| is_stray_join(&structure, block));
        demote_params(&mut Editor::new(globals, function));
        let is_loop: Vec<bool> = function.blocks.iter().map(|block| block.merge.continue_target().is_some()).collect();
        let must_cut = |from: BlockId, to| has_joins || !is_in_scope(&structure, from, is_loop[from.index()], to);
        demote_values(&mut Editor::new(globals, function), must_cut);
        copy_stray_joins(function, &mut structure)?;
    }
    Ok(())
}

/// Code after a demotion still runs, so it becomes `if (true) discard`, which keeps that code.
fn lower_discards(function: &mut Function, globals: &mut Globals) {
    let mut pending = function.order.clone();
    while let Some(block) = pending.pop() {
        if let Terminator::Exit(exit) = function.block(block).exit
            && function[exit].op == Op::TerminateInvocation
        {
            function[exit].op = Op::Kill;
        }
        let Some(at) = function.insts(block).iter().position(|&inst| function[inst].op == Op::DemoteToHelperInvocation)
        else {
            continue;
        };
        let kill = function.insts(block)[at];
        let rest = edit::split_block(function, block, at + 1);
        function.block_mut(block).insts.truncate(at);
        // A loop's header cannot be a selection's too.
        let (header, arm) = (edit::split_block(function, block, at), function.add_block());
        function[kill].op = Op::Kill;
        function.block_mut(arm).exit = Terminator::Exit(kill);
        function.block_mut(header).merge = Merge::selection(rest);
        function.block_mut(header).exit = Terminator::Branch(globals.const_bool(true), [arm.into(), rest.into()]);
        pending.push(rest);
    }
    function.sort_blocks();
}

fn separate_continue_targets(function: &mut Function) {
    for block in function.order.clone() {
        if function.block(block).merge.continue_target() == Some(block) {
            edit::split_block(function, block, function.insts(block).len());
        }
    }
    function.sort_blocks();
}

fn separate_switch_targets(function: &mut Function) {
    let mut is_exit = vec![false; function.blocks.len()];
    for merge in function.order.iter().map(|&block| function.block(block).merge) {
        merge.merge_block().into_iter().chain(merge.continue_target()).for_each(|exit| is_exit[exit.index()] = true);
    }
    for block in function.order.clone() {
        let Terminator::Switch(selector, cases) = function.block(block).exit else { continue };
        let (edges, values) = (function.case_edges(cases).to_vec(), function.case_values(cases).to_vec());
        let mut separate = |edge: Edge| {
            if !is_exit[edge.to.index()] {
                return edge;
            }
            let own = function.add_block();
            function.block_mut(own).exit = Terminator::Jump(edge);
            own.into()
        };
        let others = values.into_iter().zip(&edges[1..]).filter(|(_, edge)| edge.to != edges[0].to);
        let others: Vec<_> = others.map(|(value, &edge)| (value, separate(edge))).collect();
        let default = separate(edges[0]);
        function.block_mut(block).exit = Terminator::Switch(selector, function.add_cases(default, others));
    }
}

/// The blocks that branch forward to `block`, each once.
fn predecessors(structure: &Structure, block: BlockId) -> Vec<BlockId> {
    let sources = structure.incoming(block).iter().map(|incoming| incoming.from);
    let mut sources: Vec<_> = sources.filter(|&from| structure.position(from) < structure.position(block)).collect();
    sources.dedup();
    sources
}

fn is_stray_join(structure: &Structure, block: BlockId) -> bool {
    let is_continue = structure.continue_of(block).is_some_and(|header| header != block);
    structure.merge_of(block).is_none() && !is_continue && predecessors(structure, block).len() > 1
}

/// Whether what `from` defines is surely in scope, and unchanged, in the statements that naga makes of `to`.
fn is_in_scope(structure: &Structure, from: BlockId, is_loop_header: bool, to: BlockId) -> bool {
    let scope = if is_loop_header { Some(from) } else { structure.construct(from) };
    let mut constructs = std::iter::successors(structure.construct(to), |&header| structure.construct(header));
    scope.is_none_or(|scope| !structure.in_continue(to) && constructs.any(|construct| construct == scope))
}

fn new_variable(editor: &mut Editor<'_>, ty: Type) -> Value {
    let pointer = editor.globals.type_pointer(StorageClass::Function, ty);
    editor.function.add_variable(pointer, None)
}

/// Each parameter becomes a load, and each argument a store. Its block loads all its parameters before anything
/// stores to one, so a store before a branch that goes the other way does no harm.
fn demote_params(editor: &mut Editor<'_>) {
    let (order, mut variables) = (editor.function.order.clone(), FxHashMap::default());
    for &block in &order {
        let mut params = std::mem::take(&mut editor.function.block_mut(block).params);
        for index in 0..params.len() {
            let param = editor.function.lists[params][index];
            let variable = new_variable(editor, editor.function[param].ty);
            editor.function.rewrite(param, Op::Load, &[variable], &[]);
            variables.entry(block).or_insert_with(Vec::new).push(variable);
        }
        if !params.is_empty() {
            let insts = editor.function.block(block).insts;
            editor.function.lists.append(&mut params, insts);
            editor.function.block_mut(block).insts = params;
        }
    }
    for &block in &order {
        for index in 0..editor.function.edges(block).len() {
            let Edge { to, args } = editor.function.edges(block)[index];
            editor.function.edges_mut(block)[index].args = List::EMPTY;
            for (&variable, argument) in
                variables.get(&to).into_iter().flatten().zip(editor.function.lists[args].to_vec())
            {
                if !editor.globals.is_undef(argument) {
                    editor.store(variable, argument);
                }
            }
        }
        editor.flush_at_end(block);
    }
}

/// Cuts the uses of one block's values in another where `must_cut` says so.
fn demote_values(editor: &mut Editor<'_>, must_cut: impl Fn(BlockId, BlockId) -> bool) {
    let mut cutter =
        Cutter { homes: FxHashMap::default(), variables: FxHashMap::default(), copies: FxHashMap::default(), must_cut };
    for block in editor.function.order.clone() {
        cutter.copies.clear();
        for inst in editor.function.insts(block).to_vec() {
            cutter.cut_operands(editor, inst, block);
            cutter.homes.insert(inst, block);
            editor.insts.push(inst);
        }
        let mut exit = editor.function.block(block).exit;
        exit.operand_mut().into_iter().for_each(|operand| *operand = cutter.bring(editor, *operand, block));
        editor.function.block_mut(block).exit = exit;
        editor.function.block_mut(block).insts = List::EMPTY;
        editor.flush_at_end(block);
    }
}

struct Cutter<F> {
    homes: FxHashMap<Value, BlockId>,
    variables: FxHashMap<Value, Value>,
    /// What stands for other blocks' values in the current one.
    copies: FxHashMap<Value, Value>,
    must_cut: F,
}

impl<F: Fn(BlockId, BlockId) -> bool> Cutter<F> {
    fn cut_operands(&mut self, editor: &mut Editor<'_>, inst: Value, block: BlockId) {
        for index in 0..editor.function.values(inst).len() {
            let operand = self.bring(editor, editor.function.values(inst)[index], block);
            editor.function.values_mut(inst)[index] = operand;
        }
    }

    /// Makes `value` available in `block`. Pointers and handles cannot be stored, and are never long chains.
    fn bring(&mut self, editor: &mut Editor<'_>, value: Value, block: BlockId) -> Value {
        let Some(&home) = self.homes.get(&value).filter(|&&home| home != block) else { return value };
        let ty = editor.type_of(value);
        let is_opaque =
            matches!(editor.globals[ty].op, Op::TypePointer | Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage);
        if let Some(&copy) = self.copies.get(&value) {
            return copy;
        }
        let copy = if is_opaque {
            let copy = editor.function.duplicate(value);
            self.cut_operands(editor, copy, block);
            editor.insts.push(copy);
            copy
        } else if (self.must_cut)(home, block) {
            let variable = *self.variables.entry(value).or_insert_with(|| {
                let variable = new_variable(editor, ty);
                let store = editor.function.add(Op::Store, Type::NONE, &[variable, value], &[]);
                editor.function.append(home, store);
                variable
            });
            editor.emit(Op::Load, ty, &[variable])
        } else {
            value
        };
        self.copies.insert(value, copy);
        copy
    }
}

/// Gives each predecessor of a stray join its own copy of the join and of what follows it in its construct.
/// The last join goes first, so that what follows is already a tree. No value crosses between blocks by now.
fn copy_stray_joins(function: &mut Function, structure: &mut Structure) -> Result {
    let (mut copier, limit) = (Copier::default(), function.blocks.len() + MAX_COPIED_BLOCKS);
    while let Some(&join) = function.order.iter().rfind(|&&block| is_stray_join(structure, block)) {
        if function.blocks.len() > limit || structure.in_continue(join) {
            return Err(Error::unsupported("control flow whose paths join this often outside merge blocks"));
        }
        let end = structure.construct(join).map_or(function.order.len(), |header| {
            let merge = function.block(header).merge;
            merge.continue_target().or(merge.merge_block()).map_or(0, |end| structure.position(end))
        });
        let following = function.order[structure.position(join)..end].iter().copied();
        let region: Vec<BlockId> = following.filter(|&block| structure.dominates(join, block)).collect();
        for &from in &predecessors(structure, join)[1..] {
            copier.reset(function);
            copier.copy(function, None, &region);
            function
                .edges_mut(from)
                .iter_mut()
                .filter(|edge| edge.to == join)
                .for_each(|edge| edge.to = copier.block(join));
        }
        function.sort_blocks();
        structure.update(function);
    }
    Ok(())
}
