//! Removes the parameters that a function does not use, with their arguments.

use ir::spv::Op;
use ir::{Flags, Function, FunctionId, Module, Type, Value};
use rustc_hash::FxHashSet;

use super::Change;
use super::values::use_counts;
use crate::candidate::{Candidate, instructions, written_functions};

pub(super) fn unused(candidate: &Candidate) -> Vec<Change> {
    if candidate.target.is_some() {
        return Vec::new();
    }
    let module = &candidate.module;
    // An instruction other than a call prescribes the parameters of a function that it names.
    let mut callbacks = FxHashSet::default();
    for function in written_functions(module).into_iter().map(|id| module.function(id)) {
        let others = instructions(function).into_iter().filter(|&inst| function[inst].op != Op::FunctionCall);
        callbacks
            .extend(others.flat_map(|inst| function.values(inst)).filter_map(|&operand| module.as_function(operand)));
    }
    let is_free = |(id, function): &(FunctionId, &Function)| {
        !callbacks.contains(id) && !module[function.value].flags.contains(Flags::PINNED)
    };
    let mut changes = Vec::new();
    for (id, function) in candidate.functions().filter(is_free) {
        let uses = use_counts(module, function);
        for &param in function.params() {
            if uses[param.index()] == 0 {
                changes.push(Change::RemoveParameter(id, param));
            }
        }
    }
    changes
}

pub(super) fn remove(module: &mut Module, id: FunctionId, param: Value) {
    let (globals, function) = (&mut module.globals, &mut module.functions[id.index()]);
    let Some(index) = function.params().iter().position(|&other| other == param) else { return };
    function.lists.remove(&mut function.params, index);
    let callee = function.value;
    let types: Vec<Type> = function.params().iter().map(|&param| function[param].ty).collect();
    globals.values_mut(callee)[0] = globals.type_function(globals[callee].ty, &types).value();
    for caller in &mut module.functions {
        for call in instructions(caller) {
            if caller[call].op == Op::FunctionCall && caller.values(call)[0] == callee {
                super::drop_operand(caller, call, index as u32 + 1);
            }
        }
    }
}
