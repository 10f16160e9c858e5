//! Changes to instructions and their operands.

use ir::spv::{Class, Op, StorageClass};
use ir::{BlockId, Function, FunctionId, Module, Structure, Terminator, Type, Value, edit};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Change;
use crate::candidate::Candidate;
use crate::repair::PlainTypes;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Removes an instruction, a variable or a block's parameter. With fewer uses left, that is a new change.
    Remove { value: Value, uses: u32 },
    /// Replaces an operand, if it is still `old`.
    Replace { at: Use, old: Value, new: Replacement },
}

/// The place of an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Inst(Value, usize),
    /// Every occurrence in the block's terminator and edges, since parallel edges must agree.
    Exit(BlockId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Replacement {
    Undefined,
    Zero,
    Value(Value),
}

fn removals<'a, I: Iterator<Item = &'a Value>>(
    candidate: &'a Candidate,
    list: impl Fn(&'a Function) -> I,
) -> Vec<Change> {
    let of_function = |(id, function): (_, &'a Function)| {
        let uses = use_counts(&candidate.module, function);
        list(function).map(move |&value| Change::Value(id, Edit::Remove { value, uses: uses[value.index()] }))
    };
    candidate.functions().flat_map(of_function).collect()
}

/// Users come before what they use, so that a variable is tried once its loads and stores have been.
pub(super) fn instructions(candidate: &Candidate) -> Vec<Change> {
    removals(candidate, |function| {
        function.variables().iter().chain(function.order.iter().flat_map(|&block| function.insts(block))).rev()
    })
}

pub(super) fn params(candidate: &Candidate) -> Vec<Change> {
    removals(candidate, |function| function.order.iter().flat_map(|&block| function.block_params(block)))
}

/// An operand, with what a step needs to judge it.
#[derive(Clone, Copy)]
struct Operand {
    at: Use,
    value: Value,
    ty: Type,
}

/// A function's instruction has the type of its result, but the function is no value of that type.
fn type_of(module: &Module, function: &Function, value: Value) -> Type {
    if module.as_function(value).is_some() { Type::NONE } else { function.type_of(module, value) }
}

fn operands(module: &Module, function: &Function) -> Vec<Operand> {
    let mut operands = Vec::new();
    let mut add = |at, value| {
        let value = function.resolve(value);
        operands.push(Operand { at, value, ty: type_of(module, function, value) });
    };
    for &block in &function.order {
        for &inst in function.insts(block) {
            function.values(inst).iter().enumerate().for_each(|(index, &value)| add(Use::Inst(inst, index), value));
        }
        let arguments = function.edges(block).iter().flat_map(|edge| &function.lists[edge.args]);
        function.block(block).exit.operand().iter().chain(arguments).for_each(|&value| add(Use::Exit(block), value));
    }
    operands
}

/// How many operands name each local value.
pub(super) fn use_counts(module: &Module, function: &Function) -> Vec<u32> {
    let mut uses = vec![0; function.len()];
    let exits = function.order.iter().flat_map(|&block| match function.block(block).exit {
        Terminator::Exit(inst) => function.values(inst),
        _ => &[],
    });
    let named = operands(module, function).into_iter().map(|operand| operand.value).chain(exits.copied());
    named.filter(|value| value.is_local()).for_each(|value| uses[value.index()] += 1);
    uses
}

/// Whether the operand may be any value of its type. Many operands of other instructions must be constants.
fn takes_any_value(module: &Module, function: &Function, operand: Operand) -> bool {
    let Use::Inst(inst, index) = operand.at else { return true };
    match function[inst].op {
        _ if operand.value.is_local() => true,
        Op::ExtInst => module.is_glsl_set(function.values(inst)[0]),
        Op::Store => index == 1,
        Op::FunctionCall => true,
        // The coordinate of a subpass input is a constant.
        Op::ImageRead => false,
        op if op.takes_coordinate() => index == 1,
        Op::CopyObject | Op::Select | Op::Bitcast => true,
        op => op.takes_only_values() && !matches!(op.class(), Class::ImageHandle | Class::ImageQuery),
    }
}

/// An image or sampler may be undefined too, which frees its variable. Qualcomm's instructions must see one loaded.
fn is_handle(module: &Module, operand: Operand) -> bool {
    operand.value.is_local()
        && !module.extensions.iter().any(|name| name.starts_with("SPV_QCOM_image_processing"))
        && module[operand.ty].op.is_handle_type()
}

fn replacements(candidate: &Candidate, new: Replacement, wanted: impl Fn(Value) -> bool) -> Vec<Change> {
    let (module, plain) = (&candidate.module, PlainTypes::of(&candidate.module));
    let mut changes = Vec::new();
    for (id, function) in candidate.functions() {
        let is_free = |&operand: &Operand| {
            (plain.contains(operand.ty) || new == Replacement::Undefined && is_handle(module, operand))
                && wanted(operand.value)
                && takes_any_value(module, function, operand)
        };
        let free = operands(module, function).into_iter().filter(is_free);
        changes.extend(free.map(|Operand { at, value: old, .. }| Change::Value(id, Edit::Replace { at, old, new })));
    }
    changes
}

pub(super) fn undefined_operands(candidate: &Candidate) -> Vec<Change> {
    replacements(candidate, Replacement::Undefined, |value| !candidate.module.is_undef(value))
}

pub(super) fn constant_operands(candidate: &Candidate) -> Vec<Change> {
    replacements(candidate, Replacement::Zero, |value| !candidate.module.is_constant(value))
}

/// Offers each operand the first value of its type that dominates its definition, and then that definition's own
/// operands, which skips one link of a chain.
pub(super) fn dominating_operands(candidate: &Candidate) -> Vec<Change> {
    let module = &candidate.module;
    let plain = PlainTypes::of(&candidate.module);
    let mut changes = Vec::new();
    for (id, function) in candidate.functions() {
        let first = first_dominating(function, &Structure::of(module, function));
        for Operand { at, value: old, ty } in
            operands(module, function).into_iter().filter(|operand| operand.value.is_local())
        {
            // Other pointers can be read-only, or be required to name a whole variable.
            let is_access = matches!(at, Use::Inst(inst, 0) if matches!(function[inst].op, Op::Load | Op::Store));
            if plain.contains(ty) || is_access && module.storage_class(ty) == Some(StorageClass::Function) {
                let sources = function.values(old).iter().map(|&source| function.resolve(source));
                let options = first
                    .get(&old)
                    .copied()
                    .into_iter()
                    .chain(sources.filter(|&source| type_of(module, function, source) == ty));
                changes.extend(
                    options.map(|new| Change::Value(id, Edit::Replace { at, old, new: Replacement::Value(new) })),
                );
            }
        }
    }
    changes
}

/// For each value, the first other one of the same type whose definition dominates its own.
fn first_dominating(function: &Function, structure: &Structure) -> FxHashMap<Value, Value> {
    let (mut result, mut roots) = (FxHashMap::default(), FxHashMap::<Type, (BlockId, Value)>::default());
    let mut blocks = function.order.clone();
    blocks.sort_by_key(|&block| structure.preorder(block));
    for block in blocks {
        let (params, variables) =
            if block == function.entry() { (function.params(), function.variables()) } else { (&[][..], &[][..]) };
        for &value in params.iter().chain(variables).chain(function.block_params(block)).chain(function.insts(block)) {
            match roots.get(&function[value].ty) {
                Some(&(home, root)) if structure.dominates(home, block) => {
                    result.insert(value, root);
                }
                _ => {
                    roots.insert(function[value].ty, (block, value));
                }
            }
        }
    }
    result
}

pub(super) fn apply(module: &mut Module, id: FunctionId, edit: Edit, removed: &mut Vec<Value>) {
    let (globals, function) = (&mut module.globals, &mut module.functions[id.index()]);
    let (at, old, new) = match edit {
        Edit::Remove { value, .. } => {
            removed.push(value);
            return;
        }
        Edit::Replace { at, old, new } => (at, old, new),
    };
    let ty = function.type_of(globals, old);
    let new = match new {
        Replacement::Undefined => globals.undef(ty),
        Replacement::Zero => globals.const_null(ty),
        Replacement::Value(value) => value,
    };
    let replace = |operand: &mut Value| {
        if *operand == old {
            *operand = new;
        }
    };
    match at {
        Use::Inst(inst, index) => replace(&mut function.values_mut(inst)[index]),
        Use::Exit(block) => function.visit_exit_operands(block, replace),
    }
}

/// Takes `values` out of the function, all in one sweep.
pub(super) fn remove(module: &mut Module, id: FunctionId, values: &[Value]) {
    let structure = Structure::of(module, module.function(id));
    let values = FxHashSet::from_iter(values);
    let function = module.function_mut(id);
    function.lists.retain(&mut function.variables, |variable| !values.contains(&variable));
    for block in function.order.clone() {
        function.lists.retain(&mut function.blocks[block.index()].insts, |inst| !values.contains(&inst));
        edit::retain_params(function, &structure, block, |_, param| !values.contains(&param));
    }
}
