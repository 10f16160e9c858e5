//! Gives a function one return, outside every construct, so that its body can stand in for a call.
//!
//! Where it can, what follows an early return moves into the other arm: `if (c) return a; f(); return b;` becomes
//! `if (c) r = a; else { f(); r = b; } return r;`. Otherwise the body goes inside a `switch (0)` and returns become
//! breaks. A break leaves one loop or switch only, so a return inside those sets a flag that is tested after each.

use ir::spv::{Op, StorageClass};
use ir::{BlockId, Edge, Merge, Terminator, Type, Value, edit};

use crate::context::{Context, Values};

/// Moving code into an arm deepens the nesting, so only this many selections get that treatment.
const MAX_MOVED: usize = 16;
/// Keeps the growth linear in the size of the function.
const MAX_NEW_ARGUMENTS_PER_VALUE: usize = 4;

/// Returns whether the function now has at most one return, outside every construct. If not, it is unchanged.
pub(crate) fn unify_returns(cx: &mut Context) -> bool {
    let is_return = |&block: &BlockId| matches!(cx.function.block(block).exit, Terminator::Return(_));
    if cx.function.order.iter().filter(|block| is_return(block)).all(|&block| cx.structure.depth(block) == 0) {
        return true;
    }
    let returns: Vec<BlockId> = cx.function.order.iter().copied().filter(is_return).collect();
    let result_type = cx.globals[cx.function.value].ty;
    let is_void = cx.globals[result_type].op == Op::TypeVoid;
    let is_too_deep =
        |&block: &BlockId| cx.structure.depth(block) as usize + MAX_MOVED >= ir::limits::CONTROL_FLOW_DEPTH.max;
    if !(is_void || cx.facts.is_plain_data(cx.globals, result_type)) || cx.function.order.iter().any(is_too_deep) {
        return false;
    }
    // A return that becomes a break passes a value to each parameter of the merge block.
    let new_arguments = |&block: &BlockId| {
        let merge = breakable(cx, block).and_then(|header| cx.function.block(header).merge.merge_block());
        merge.map_or(0, |merge| cx.function.block_params(merge).len())
    };
    if returns.iter().map(new_arguments).sum::<usize>() > MAX_NEW_ARGUMENTS_PER_VALUE * cx.function.len() {
        return false;
    }
    // A new way out of a loop can bypass a definition that is used after it.
    let backup = returns.iter().any(|&block| breakable(cx, block).is_some()).then(|| cx.function.clone());
    let exit = cx.function.add_block();
    cx.function.block_mut(exit).exit =
        Terminator::Return((!is_void).then(|| pass_result(cx, &returns, exit, result_type)));
    match selections_to_extend(cx, &returns) {
        Some(headers) => extend_selections(cx, &headers, exit),
        None => wrap_in_switch(cx, &returns, exit),
    }
    cx.refresh();
    if let Some(backup) = backup
        && !ir::is_sound(cx.function, cx.globals, cx.structure)
    {
        *cx.function = backup;
        cx.refresh();
        return false;
    }
    true
}

fn add_variable(cx: &mut Context, ty: Type) -> Value {
    let pointer = cx.globals.type_pointer(StorageClass::Function, ty);
    cx.function.add_variable(pointer, None)
}

/// Stores each returned value in a variable, and loads it in `exit`.
fn pass_result(cx: &mut Context, returns: &[BlockId], exit: BlockId, ty: Type) -> Value {
    let variable = add_variable(cx, ty);
    for &block in returns {
        if let Terminator::Return(Some(value)) = cx.function.block(block).exit {
            cx.append(block, Op::Store, Type::NONE, &[variable, value]);
        }
    }
    cx.append(exit, Op::Load, ty, &[variable])
}

/// The selections around the returns, if each is an `if` that at most one arm falls out of.
fn selections_to_extend(cx: &Context, returns: &[BlockId]) -> Option<Vec<BlockId>> {
    let mut headers = Vec::new();
    for &block in returns {
        for header in std::iter::successors(cx.structure.construct(block), |&inner| cx.structure.construct(inner)) {
            let ir::Block { merge: Merge::Selection { merge, .. }, exit: Terminator::Branch(..), .. } =
                *cx.function.block(header)
            else {
                return None;
            };
            let falls_out_once = match cx.structure.incoming(merge) {
                [] => true,
                [only] => only.from == header || cx.function.edges(only.from).len() == 1,
                _ => false,
            };
            if !falls_out_once || headers.len() == MAX_MOVED {
                return None;
            }
            if !headers.contains(&header) {
                headers.push(header);
            }
        }
    }
    Some(headers)
}

/// Gives each of `headers` a new merge block after all that it dominates.
fn extend_selections(cx: &mut Context, headers: &[BlockId], exit: BlockId) {
    let mut way_out = vec![exit; cx.function.blocks.len()];
    for position in 0..cx.function.order.len() {
        let block = cx.function.order[position];
        let outer = cx.structure.dominator(block).map_or(exit, |dominator| way_out[dominator.index()]);
        way_out[block.index()] = outer;
        if headers.contains(&block) {
            let new_merge = cx.function.add_block();
            cx.function.block_mut(new_merge).exit = Terminator::Jump(outer.into());
            set_merge_block(cx, block, new_merge);
            way_out[block.index()] = new_merge;
        } else if let exit @ Terminator::Return(_) = &mut cx.function.block_mut(block).exit {
            *exit = Terminator::Jump(outer.into());
        }
    }
}

fn set_merge_block(cx: &mut Context, header: BlockId, block: BlockId) {
    if let Merge::Selection { merge, .. } | Merge::Loop { merge, .. } = &mut cx.function.block_mut(header).merge {
        *merge = block;
    }
}

/// The construct that a `break` in `block` leaves.
fn breakable(cx: &Context, block: BlockId) -> Option<BlockId> {
    cx.structure.switch(block).or(cx.structure.loop_(block))
}

fn wrap_in_switch(cx: &mut Context, returns: &[BlockId], exit: BlockId) {
    let (entry, body) = (cx.function.add_block(), cx.function.entry());
    let bool_type = cx.globals.type_bool();
    let has_returned = add_variable(cx, bool_type);
    let yes = cx.globals.const_bool(true);
    let no = cx.globals.const_bool(false);
    cx.append(entry, Op::Store, Type::NONE, &[has_returned, no]);
    cx.switch_once(entry, body, exit);

    // For each loop or switch that holds a return, the block that tests the flag after it.
    let mut tests = vec![BlockId::NONE; cx.function.blocks.len()];
    let mut break_from = |cx: &mut Context, block: BlockId| {
        let Some(header) = breakable(cx, block) else { return (exit.into(), None) };
        let is_new = tests[header.index()] == BlockId::NONE;
        if is_new {
            tests[header.index()] = insert_merge_block(cx, header);
        }
        let test = tests[header.index()];
        (edit::undefined_edge(cx.function, cx.globals, test), is_new.then_some((header, test)))
    };
    for &block in returns {
        let (edge, mut untested) = break_from(cx, block);
        if edge.to != exit {
            cx.append(block, Op::Store, Type::NONE, &[has_returned, yes]);
        }
        cx.function.block_mut(block).exit = Terminator::Jump(edge);
        while let Some((header, test)) = untested {
            let edge;
            (edge, untested) = break_from(cx, header);
            cx.function.block_mut(test).exit = match cx.function.block(test).exit {
                Terminator::Jump(onward) if cx.structure.is_reachable(onward.to) => {
                    Terminator::Branch(cx.append(test, Op::Load, bool_type, &[has_returned]), [edge, onward])
                }
                _ => Terminator::Jump(edge),
            };
        }
    }
    cx.function.order[0] = entry;
}

/// Gives `header` a new merge block, which jumps to the old one.
fn insert_merge_block(cx: &mut Context, header: BlockId) -> BlockId {
    let range = cx.structure.range(cx.function, header);
    let (old, new) = (cx.function.order[range.end], cx.function.add_block());
    let params: Values = cx.function.block_params(old).into();
    let args: Values = params.iter().map(|&param| cx.function.add_block_param(new, cx.function[param].ty)).collect();
    let edge: Edge = cx.function.edge(old, &args);
    cx.function.block_mut(new).exit = Terminator::Jump(edge);
    for incoming in
        cx.structure.incoming(old).iter().filter(|incoming| range.contains(&cx.structure.position(incoming.from)))
    {
        cx.function.edges_mut(incoming.from)[incoming.edge as usize].to = new;
    }
    set_merge_block(cx, header, new);
    new
}
