//! Inlines the functions that discard and are called in a loop, for a language in which `discard` ends nothing.
//!
//! In `while (true) { clip(t); … }` only the `discard` in `clip` may end the loop. A writer adds a `return` after a
//! `discard` in a loop, which is enough once both are in one function.

use ir::spv::{ExecutionModel, Op};
use ir::{Function, Module, Structure, Terminator};

use super::calls::inline;
use crate::Result;
use crate::job::Job;

pub(crate) fn inline_into_loops(job: &mut Job<'_>) -> Result {
    let module = &mut job.module;
    let entry = &module.entry_points[0];
    if entry.model != ExecutionModel::Fragment {
        return Ok(());
    }
    let others = (0..module.functions.len()).filter(|&index| index != entry.function.index());
    let discarding: Vec<usize> = others.filter(|&index| discards(&module.functions[index])).collect();
    if discarding.is_empty() {
        return Ok(());
    }
    let calls = Calls::of(module);
    let may_discard = reached(discarding, &calls.callers);
    let is_repeated = reached(calls.in_loops, &calls.callees);
    let is_inlined: Vec<bool> = may_discard.into_iter().zip(is_repeated).map(|(a, b)| a && b).collect();
    if is_inlined.contains(&true) { inline(module, &is_inlined) } else { Ok(()) }
}

fn discards(function: &Function) -> bool {
    function.order.iter().any(|&block| matches!(function.block(block).exit, Terminator::Exit(_)))
}

/// Functions are given by their indices.
struct Calls {
    callers: Vec<Vec<usize>>,
    callees: Vec<Vec<usize>>,
    in_loops: Vec<usize>,
}

impl Calls {
    fn of(module: &Module) -> Calls {
        let none = vec![Vec::new(); module.functions.len()];
        let mut calls = Calls { callers: none.clone(), callees: none, in_loops: Vec::new() };
        for (caller, function) in module.functions.iter().enumerate().filter(|(_, it)| !it.order.is_empty()) {
            let structure = Structure::of(module, function);
            for &block in &function.order {
                for &call in function.insts(block).iter().filter(|&&inst| function[inst].op == Op::FunctionCall) {
                    let Some(callee) = module.as_function(function.values(call)[0]) else { continue };
                    calls.callers[callee.index()].push(caller);
                    calls.callees[caller].push(callee.index());
                    if structure.is_reachable(block) && structure.repeating_loop(function, block).is_some() {
                        calls.in_loops.push(callee.index());
                    }
                }
            }
        }
        calls
    }
}

/// For each function, whether it is among `pending` or `edges` lead to it from there.
fn reached(mut pending: Vec<usize>, edges: &[Vec<usize>]) -> Vec<bool> {
    let mut is_reached = vec![false; edges.len()];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut is_reached[index], true) {
            pending.extend(&edges[index]);
        }
    }
    is_reached
}
