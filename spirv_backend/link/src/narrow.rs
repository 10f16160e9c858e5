//! Takes from each varying the lanes that need not be passed: those that are never read, those that hold a constant,
//! and those that hold the same as another.
//!
//! `out = vec4(uv, 0.0, uv.x)` becomes `out = uv`, and the consumer reads `vec4(in, 0.0, in.x)`.
//!
//! Interpolation treats each lane by itself, so a constant arrives as that constant, and equal lanes that are
//! interpolated in the same way arrive equal. A varying that is indexed at run time, or whose pointer escapes, stays.

use ir::spv::Op;
use ir::{Flags, Module, Type, Value};
use rustc_hash::FxHashMap;

use crate::edits::Edits;
use crate::stored::{self, Stored};
use crate::uses::{Lanes, Site};
use crate::varyings::{self, Pair, Side, Varying};

/// Where the consumer will get a lane from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Unread,
    Constant(u64),
    /// The plan of a varying, and the lane that this has once it is narrowed.
    Passed(usize, u32),
}

struct Plan<'a> {
    pair: Pair<'a>,
    /// For each lane of the input.
    sources: Vec<Source>,
    /// The lanes of the output that are still passed.
    kept: Vec<u32>,
}

impl Plan<'_> {
    fn changes(&self) -> bool {
        self.kept.len() as u32 != self.pair.output_lanes
    }
}

/// Returns whether it changed any. Both modules must then be optimised again.
pub fn run((producer, outputs): (&mut Module, &Side), (consumer, inputs): (&mut Module, &Side)) -> bool {
    let plans = plan((producer, outputs), (consumer, inputs));
    if !plans.iter().any(Plan::changes) {
        return false;
    }
    let mut edits = Edits::default();
    for plan in plans.iter().filter(|plan| plan.changes()) {
        rewrite_stores(producer, plan, &mut edits);
    }
    edits.apply(producer);

    let mut narrowed = Vec::new();
    for plan in &plans {
        let input = plan.pair.input;
        narrowed.push(if plan.changes() {
            redeclare(consumer, input, &plan.kept)
        } else {
            Some((input.variable, input.parts[0].ty))
        });
    }
    let mut edits = Edits::default();
    for plan in plans.iter().filter(|plan| plan.changes()) {
        for &load in &plan.pair.input.uses.loads {
            rewrite_load(consumer, load, plan, &narrowed, &mut edits);
        }
        plan.pair.input.uses.chains.iter().for_each(|&chain| edits.remove(chain));
    }
    edits.apply(consumer);
    true
}

fn plan<'a>((producer, outputs): (&Module, &'a Side), (consumer, inputs): (&Module, &'a Side)) -> Vec<Plan<'a>> {
    let (mut plans, mut passed) = (Vec::new(), FxHashMap::default());
    for pair in varyings::pairs(outputs, inputs) {
        let Some(read) = lanes_read(consumer, &pair) else { continue };
        if !is_only_stored_whole(producer, pair.output) {
            continue;
        }
        let (mut sources, mut kept) = (Vec::new(), Vec::new());
        for lane in 0..pair.input_lanes {
            let own = Source::Passed(plans.len(), kept.len() as u32);
            let source = match stored::in_lane(producer, outputs.model, &pair, lane) {
                _ if read & (1 << lane) == 0 => Source::Unread,
                Stored::Constant(bits) => Source::Constant(bits),
                Stored::Unknown => own,
                value @ Stored::Once(..) => *passed.entry((value, pair.treatment())).or_insert(own),
            };
            if source == own {
                kept.push(lane);
            }
            sources.push(source);
        }
        plans.push(Plan { pair, sources, kept });
    }
    plans
}

fn is_only_stored_whole(module: &Module, output: &Varying) -> bool {
    let has_initializer = !module.values(output.variable).is_empty();
    !has_initializer && !output.uses.escapes && output.uses.loads.is_empty() && output.uses.chains.is_empty()
}

/// `None` unless each read is of the whole input or of a lane that is known.
fn lanes_read(module: &Module, pair: &Pair<'_>) -> Option<Lanes> {
    let uses = &pair.input.uses;
    if uses.escapes {
        return None;
    }
    let mut lanes = uses.lanes_of_whole_loads;
    for chain in &uses.chains {
        lanes |= 1 << lane_of(module, chain.function, chain.inst).filter(|&lane| lane < pair.input_lanes)?;
    }
    Some(lanes)
}

/// The lane that `pointer` points to, if it is an access chain with a constant index into a variable.
fn lane_of(module: &Module, function: ir::FunctionId, pointer: Value) -> Option<u32> {
    if pointer.is_global() {
        return None;
    }
    match *module.function(function).values(pointer) {
        [base, index] if base.is_global() && index.is_global() => module.scalar_bits(index)?.try_into().ok(),
        _ => None,
    }
}

/// Replaces a varying by one with only the `kept` lanes, and gives that with its type.
fn redeclare(module: &mut Module, varying: &Varying, kept: &[u32]) -> Option<(Value, Type)> {
    let scalar = module.scalar_type(varying.parts[0].ty);
    let ty = match kept.len() {
        0 => {
            varyings::retire(module, varying.variable);
            return None;
        }
        1 => scalar,
        lanes => module.type_vector(scalar, lanes as u32),
    };
    Some((varyings::redeclare(module, varying.variable, ty), ty))
}

fn rewrite_stores(module: &mut Module, plan: &Plan<'_>, edits: &mut Edits) {
    let narrowed = redeclare(module, plan.pair.output, &plan.kept);
    for &store in &plan.pair.output.uses.stores {
        let Some((variable, ty)) = narrowed else {
            edits.remove(store);
            continue;
        };
        let whole = module.function(store.function).values(store.inst)[1];
        let value = match plan.kept.len() {
            1 => edits.insert(module, store, (Op::CompositeExtract, ty), &[whole], &plan.kept),
            _ => edits.insert(module, store, (Op::VectorShuffle, ty), &[whole, whole], &plan.kept),
        };
        module.function_mut(store.function).rewrite(store.inst, Op::Store, &[variable, value], &[]);
    }
}

/// `narrowed` has the input and its type for each plan that keeps a lane.
fn rewrite_load(
    module: &mut Module,
    load: Site,
    plan: &Plan<'_>,
    narrowed: &[Option<(Value, Type)>],
    edits: &mut Edits,
) {
    let pointer = module.function(load.function).values(load.inst)[0];
    let sources = match lane_of(module, load.function, pointer) {
        Some(lane) => &plan.sources[lane as usize..=lane as usize],
        None => &plan.sources[..],
    };
    let scalar = module.scalar_type(plan.pair.input.parts[0].ty);
    let precision = module.function(load.function)[load.inst].flags & Flags::RELAXED_PRECISION;
    let mut parts = Vec::new();
    for &source in sources {
        let passed = if let Source::Passed(plan, lane) = source { narrowed[plan].zip(Some(lane)) } else { None };
        parts.push(match (source, passed) {
            (Source::Constant(bits), _) => module.const_scalar(scalar, bits),
            (_, Some(((variable, ty), lane))) => {
                let mut value = edits.insert(module, load, (Op::Load, ty), &[variable], &[]);
                module.function_mut(load.function)[value].flags |= precision;
                if ty != scalar {
                    value = edits.insert(module, load, (Op::CompositeExtract, scalar), &[value], &[lane]);
                    module.function_mut(load.function)[value].flags |= precision;
                }
                value
            }
            _ => module.undef(scalar),
        });
    }
    let op = if parts.len() == 1 { Op::CopyObject } else { Op::CompositeConstruct };
    module.function_mut(load.function).rewrite(load.inst, op, &parts, &[]);
}
