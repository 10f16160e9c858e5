//! Replaces variables that stay in memory, and are only written to be given their one value.
//!
//! A variable that only ever gets constants becomes a `Private` table with an initializer: a load sees those constants
//! or something undefined, so they may as well be there from the start. A copy of a uniform or an input is read from
//! there instead.

use std::collections::BTreeMap;

use ir::spv::{Op, StorageClass};
use ir::{BlockId, Value};

use crate::context::{Context, Values, prepend};
use crate::memory::Mutability;

/// How many levels of a composite are matched against the value that it copies.
const MAX_DEPTH: u32 = 4;

/// Tables are global variables, of which a module may have only so many.
const MAX_TABLES: usize = 4096;
/// A table's initializer is one instruction, which must stay well within SPIR-V's limit.
const MAX_TABLE_LEN: usize = ir::limits::INSTRUCTION_WORDS.max / 2;

/// How a variable is used. The lists are in structured order.
#[derive(Default)]
struct Usage {
    stores: Vec<(BlockId, Value)>,
    loads: Vec<(BlockId, Value)>,
    chains: Vec<Value>,
    escapes: bool,
    is_loaded_first: bool,
}

/// Returns whether any variable was replaced.
pub(crate) fn forward_arrays(cx: &mut Context) -> bool {
    let mut usages: Vec<_> =
        find_usages(cx).into_iter().filter(|(_, usage)| !usage.escapes && !usage.stores.is_empty()).collect();
    usages.sort_by_key(|(_, usage)| cx.structure.position(usage.stores[0].0));
    // From contents to table.
    let mut tables = BTreeMap::new();

    let mut dropped = Vec::new();
    for (variable, usage) in &usages {
        let source = match constant_contents(cx, *variable, usage, &tables) {
            Some(contents) if tables.len() < MAX_TABLES => {
                let table = || cx.globals.variable(StorageClass::Private, cx.globals[contents].ty, Some(contents));
                Some(Values::from_slice(&[*tables.entry(contents).or_insert_with(table)]))
            }
            _ => copied_from(cx, *variable, usage),
        };
        if source.is_some_and(|source| redirect(cx, *variable, usage, &source)) {
            dropped.extend(usage.stores.iter().map(|store| store.1));
        }
    }
    if dropped.is_empty() {
        return false;
    }
    dropped.sort_unstable();
    let function = &mut *cx.function;
    for &block in &function.order {
        function.lists.retain(&mut function.blocks[block.index()].insts, |inst| dropped.binary_search(&inst).is_err());
    }
    true
}

fn find_usages(cx: &mut Context) -> BTreeMap<Value, Usage> {
    let mut usages = BTreeMap::<_, Usage>::new();
    let is_candidate = |cx: &Context, root: Value| {
        cx.op(root) == Op::Variable
            && (root.is_local() || (cx.globals.literals(root) == [StorageClass::Private.0] && cx.owns(root)))
    };
    for position in 0..cx.function.order.len() {
        let block = cx.function.order[position];
        for &inst in cx.function.insts(block).iter().filter(|&&inst| !cx.function[inst].op.takes_only_values()) {
            for (index, &operand) in cx.function.values(inst).iter().enumerate() {
                let root = cx.root(operand);
                if !is_candidate(cx, root) {
                    continue;
                }
                let usage = usages.entry(root).or_default();
                match (cx.function[inst].op, index, cx.function.literals(inst)) {
                    (Op::Store, 0, []) if cx.globals.is_undef(cx.function.resolve(cx.function.values(inst)[1])) => {
                        usage.escapes = true
                    }
                    (Op::Store, 0, []) => usage.stores.push((block, inst)),
                    (Op::Load, 0, []) => {
                        usage.is_loaded_first |= usage.stores.is_empty();
                        usage.loads.push((block, inst));
                    }
                    (op, 0, _) if op.is_access_chain() && operand == root => usage.chains.push(inst),
                    _ => usage.escapes = true,
                }
            }
        }
    }
    usages.retain(|&variable, _| cx.initializer(variable).is_none());
    usages
}

/// The one constant that all the stores to a variable, or to its elements, agree on.
fn constant_contents(
    cx: &mut Context,
    variable: Value,
    usage: &Usage,
    tables: &BTreeMap<Value, Value>,
) -> Option<Value> {
    let ty = cx.globals.pointee(cx.ty(variable))?;
    let stored = |cx: &Context, store: Value| {
        let &[pointer, value] = cx.function.values(store) else { return None };
        let value = cx.function.resolve(value);
        let from_table = |table: &[Value]| {
            cx.globals.values(table[0]).first().copied().filter(|contents| tables.get(contents) == Some(&table[0]))
        };
        let value =
            cx.operands_if(value, Op::Load).filter(|table| table[0].is_global()).and_then(from_table).unwrap_or(value);
        (cx.globals.is_constant(value) || cx.globals.is_spec_constant(value)).then_some((pointer, value))
    };
    let stores: Vec<_> = usage.stores.iter().map(|store| stored(cx, store.1)).collect::<Option<_>>()?;
    if stores.iter().all(|&store| store == (variable, stores[0].1)) {
        return Some(stores[0].1);
    }
    let count = cx
        .globals
        .member_count(ty)
        .filter(|&count| count as usize <= stores.len() && (count as usize) < MAX_TABLE_LEN)?;
    let mut parts = vec![None; count as usize];
    for (pointer, value) in stores {
        let &[index] = cx.chain(pointer).1 else { return None };
        if parts.get_mut(cx.index(index)? as usize)?.replace(value).is_some_and(|other| other != value) {
            return None;
        }
    }
    let parts: Vec<Value> = parts.into_iter().collect::<Option<_>>()?;
    Some(cx.globals.const_composite(ty, &parts))
}

/// The base and indices of the immutable memory that a variable is one whole copy of.
fn copied_from(cx: &mut Context, variable: Value, usage: &Usage) -> Option<Values> {
    let [(home, store)] = usage.stores[..] else { return None };
    let is_whole = cx.function.values(store)[0] == variable;
    // The layouts may differ, so only parts without one have the same type on both sides.
    let is_forwardable = |&(block, load): &(BlockId, Value)| {
        cx.structure.dominates(home, block) && cx.facts.has_arithmetic(cx.globals, cx.function[load].ty)
    };
    if !is_whole || usage.is_loaded_first || !usage.loads.iter().all(is_forwardable) {
        return None;
    }
    let source = origin(cx, cx.function.resolve(cx.function.values(store)[1]), MAX_DEPTH)?;
    // Chains may come before the store, where a computed index is not yet there.
    let is_fixed = source.iter().all(|value| value.is_global());
    // Vulkan wants uniform indices into these, and a copy is how a shader gets round that.
    let needs_uniform_index = cx.is_descriptor_array(source[0])
        || cx.globals.storage_class(cx.ty(source[0])) == Some(StorageClass::PushConstant);
    (is_fixed && !needs_uniform_index && cx.region(source[0]).mutability == Mutability::Immutable).then_some(source)
}

/// The base and indices of the memory that `value` was loaded from, perhaps part by part.
fn origin(cx: &mut Context, value: Value, depth: u32) -> Option<Values> {
    if value.is_global() || depth == 0 {
        return None;
    }
    let operands = Values::from_slice(cx.function.values(value));
    match cx.function[value].op {
        Op::Load if cx.is_plain_access(value) => {
            let (base, indices) = cx.chain(operands[0]);
            Some(prepend(base, indices))
        }
        Op::CopyLogical => origin(cx, operands[0], depth - 1),
        Op::CompositeExtract => {
            let mut source = origin(cx, operands[0], depth)?;
            source.extend(cx.function.literals(value).iter().map(|&index| cx.globals.const_i32(index as i32)));
            Some(source)
        }
        Op::CompositeConstruct if !cx.is_vector(cx.function[value].ty) => {
            let mut parent = None;
            for (&part, index) in operands.iter().zip(0..) {
                let mut source = origin(cx, part, depth - 1).filter(|source| source.len() > 1)?;
                if source.pop().and_then(|last| cx.index(last)) != Some(index)
                    || *parent.get_or_insert_with(|| source.clone()) != source
                {
                    return None;
                }
            }
            parent.filter(|parent| has_shape_of(cx, parent, value))
        }
        _ => None,
    }
}

/// Whether the memory at `source` is the same kind of composite as `value`, with as many parts.
fn has_shape_of(cx: &Context, source: &[Value], value: Value) -> bool {
    let (globals, ty) = (&*cx.globals, cx.function[value].ty);
    cx.type_at(source[0], &source[1..]).is_some_and(|other| {
        globals[other].op == globals[ty].op && globals.member_count(other) == globals.member_count(ty)
    })
}

/// Makes the reads of `variable` start from `source`, a base with indices. Returns whether that is possible.
fn redirect(cx: &mut Context, variable: Value, usage: &Usage, source: &[Value]) -> bool {
    let Some(class) = cx.globals.storage_class(cx.ty(source[0])) else { return false };
    let direct_loads: Values =
        usage.loads.iter().map(|load| load.1).filter(|&load| cx.function.values(load)[0] == variable).collect();
    if source.len() > 1 && !direct_loads.is_empty() {
        return false;
    }
    for load in direct_loads {
        cx.function.values_mut(load)[0] = source[0];
    }
    for &chain in &usage.chains {
        let operands: Values = source.iter().chain(&cx.function.values(chain)[1..]).copied().collect();
        if let Some(pointee) = cx.type_at(operands[0], &operands[1..]) {
            cx.function.rewrite(chain, Op::AccessChain, &operands, &[]);
            cx.function[chain].ty = cx.globals.type_pointer(class, pointee);
        }
    }
    true
}
