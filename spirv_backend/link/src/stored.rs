//! What a producer puts in each lane of an output.

use ir::spv::{ExecutionModel, Op};
use ir::{BlockId, Function, FunctionId, Module, Value};

use crate::uses::Site;
use crate::varyings::Pair;

/// How many moves of a lane are followed. The optimiser leaves only a few in a row.
const MAX_STEPS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stored {
    /// These bits, on every path that writes the output. On any other path it is undefined.
    Constant(u64),
    /// A lane of a value, by the output's only store, which is in this block. Two outputs with the same hold the same.
    Once(FunctionId, BlockId, Value, u32),
    Unknown,
}

/// Each of the output's stores must be of the whole of it.
pub fn in_lane(module: &Module, model: ExecutionModel, pair: &Pair<'_>, lane: u32) -> Stored {
    let source = |site: &Site| {
        let function = module.function(site.function);
        trace(module, function, function.values(site.inst)[1], lane)
    };
    let stores = &pair.output.uses.stores;
    let Some(first) = stores.first() else { return Stored::Unknown };
    let (value, value_lane) = source(first);
    if let Some(bits) = constant_bits(module, value) {
        // Interpolation does not keep an infinity.
        let survives = !pair.scalar.is_float() || f32::from_bits(bits as u32).is_finite();
        if survives && stores.iter().all(|site| constant_bits(module, source(site).0) == Some(bits)) {
            return Stored::Constant(bits);
        }
    }
    // A geometry shader may emit a vertex between two stores.
    if stores.len() == 1 && matches!(model, ExecutionModel::Vertex | ExecutionModel::TessellationEvaluation) {
        return Stored::Once(first.function, first.block, value, value_lane);
    }
    Stored::Unknown
}

/// A specialization constant has none.
fn constant_bits(module: &Module, value: Value) -> Option<u64> {
    if value.is_local() {
        return None;
    }
    if module[value].op == Op::ConstantNull { Some(0) } else { module.scalar_bits(value) }
}

/// Follows a lane back through the instructions that only move lanes.
fn trace(module: &Module, function: &Function, value: Value, lane: u32) -> (Value, u32) {
    let mut source = (value, lane);
    for _ in 0..MAX_STEPS {
        let Some(earlier) = step_back(module, function, source) else { break };
        source = earlier;
    }
    source
}

fn step_back(module: &Module, function: &Function, (value, lane): (Value, u32)) -> Option<(Value, u32)> {
    let arena = function.arena_of(module, value);
    let among = |parts: &[Value], mut lane: u32| {
        for &part in parts {
            match lane.checked_sub(module.component_count(function.type_of(module, part))) {
                Some(rest) => lane = rest,
                None => return Some((part, lane)),
            }
        }
        None
    };
    let is_vector = |value: Value| module[function.type_of(module, value)].op == Op::TypeVector;
    match (arena[value].op, arena.values(value), arena.literals(value)) {
        (Op::CompositeConstruct | Op::ConstantComposite, parts, _) => among(parts, lane),
        (Op::VectorShuffle, vectors, choices) => among(vectors, *choices.get(lane as usize)?),
        (Op::CompositeExtract, &[vector], &[index]) if is_vector(vector) => Some((vector, index)),
        (Op::CompositeInsert, &[part, _], &[index]) if index == lane => Some((part, 0)),
        (Op::CompositeInsert, &[_, vector], [_]) => Some((vector, lane)),
        _ => None,
    }
}
