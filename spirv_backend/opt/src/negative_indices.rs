//! Keeps negative constants out of access chains.
//!
//! `int i = -1; if (c) v[i] = 0;` is a valid program, but a chain with the constant -1 is not valid SPIR-V. Any pass that
//! finds a constant can make one, so this runs after them all. The index becomes a copy of the constant, and robust
//! buffer access sees the address that it would have seen.

use ir::spv::Op;
use ir::{Function, Globals, Module};

use crate::call_graph::{CallGraph, Functions};

/// `needed` lists the functions that will be written, if the caller knows them.
pub(crate) fn hide(module: &mut Module, needed: Option<Functions>) {
    if module.all().any(|global| module.is_negative_index(global)) {
        for id in needed.unwrap_or_else(|| CallGraph::of(module).callees_first) {
            hide_in(&mut module.functions[id.index()], &module.globals);
        }
    }
}

fn hide_in(function: &mut Function, globals: &Globals) {
    let mut copies = Vec::new();
    for position in 0..function.order.len() {
        let insts = function.block(function.order[position]).insts;
        for index in 0..insts.len() {
            let chain = function.lists.at(insts, index);
            let op = function[chain].op;
            if !op.is_access_chain() && !op.is_untyped_access_chain() {
                continue;
            }
            for operand in 1..function.values(chain).len() {
                let value = function.resolve(function.values(chain)[operand]);
                if globals.is_negative_index(value) {
                    let copy = function.add(Op::CopyObject, globals[value].ty, &[value], &[]);
                    function.values_mut(chain)[operand] = copy;
                    copies.push(copy);
                }
            }
        }
    }
    if !copies.is_empty() {
        let entry = function.entry();
        copies.extend_from_slice(function.insts(entry));
        function.block_mut(entry).insts = function.lists.add(&copies);
    }
}
