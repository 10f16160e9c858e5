//! What HLSL must know of a function or a sampler from the code that uses it.

use ir::spv::{BuiltIn, Decoration, ExecutionModel, Op, StorageClass};
use ir::{Effects, Function, FunctionId, Module, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::editor::instructions;
use crate::text::Printer;
use crate::text::images::compares_depth;
use crate::text::places::root_of;

/// A global sampler, or a function's parameter.
type Sampler = (Option<FunctionId>, Value);

/// What a function does, or one that it calls.
#[derive(Clone, Copy, Default)]
pub(super) struct Deeds {
    emits: bool,
    pub writes_vertex: bool,
    pub writes_patch: bool,
    pub writes_resource: bool,
    pub waits: bool,
}

#[derive(Default)]
pub(in crate::text) struct CallFacts {
    deeds: Vec<Deeds>,
    /// The samplers that compare, and those that are passed to or from them and so have the same type.
    comparing: FxHashSet<Sampler>,
}

impl Deeds {
    fn add(&mut self, other: Deeds) {
        self.emits |= other.emits;
        self.writes_vertex |= other.writes_vertex;
        self.writes_patch |= other.writes_patch;
        self.writes_resource |= other.writes_resource;
        self.waits |= other.waits;
    }
}

/// The sampler that a sampled image was made with.
pub(super) fn sampler_of(function: &Function, sampled_image: Value) -> Option<Value> {
    let made = root_of(function, sampled_image);
    (made.is_local() && function[made].op == Op::SampledImage).then(|| function.values(made)[1])
}

fn declaration(id: FunctionId, function: &Function, sampler: Value) -> Sampler {
    let mut root = root_of(function, sampler);
    if root.is_local() && function[root].op == Op::Load {
        root = root_of(function, function.values(root)[0]);
    }
    (root.is_local().then_some(id), root)
}

impl CallFacts {
    /// Each function comes after those that it calls.
    pub fn of(module: &Module, functions: impl Iterator<Item = FunctionId>) -> CallFacts {
        let mut facts = CallFacts { deeds: vec![Deeds::default(); module.functions.len()], ..CallFacts::default() };
        let has_deeds =
            matches!(module.entry_points[0].model, ExecutionModel::Geometry | ExecutionModel::TessellationControl);
        let mut passed: FxHashMap<Sampler, Vec<Sampler>> = FxHashMap::default();
        let mut pending = Vec::new();
        for id in functions {
            let function = module.function(id);
            for inst in instructions(function) {
                if has_deeds {
                    let deeds = facts.deeds_of(module, function, inst);
                    facts.deeds[id.index()].add(deeds);
                }
                let (op, operands) = (function[inst].op, function.values(inst));
                if compares_depth(op) {
                    pending.extend(sampler_of(function, operands[0]).map(|it| declaration(id, function, it)));
                }
                let callee = if op == Op::FunctionCall { module.as_function(operands[0]) } else { None };
                let Some(callee) = callee else { continue };
                for (&argument, &param) in operands[1..].iter().zip(module.function(callee).params()) {
                    let ty = function.type_of(module, argument);
                    if module[module.pointee(ty).unwrap_or(ty)].op == Op::TypeSampler {
                        let (argument, param) = (declaration(id, function, argument), (Some(callee), param));
                        passed.entry(argument).or_default().push(param);
                        passed.entry(param).or_default().push(argument);
                    }
                }
            }
        }
        while let Some(sampler) = pending.pop() {
            if facts.comparing.insert(sampler) {
                pending.extend(passed.remove(&sampler).unwrap_or_default());
            }
        }
        facts
    }

    pub(super) fn deeds_of(&self, module: &Module, function: &Function, inst: Value) -> Deeds {
        let (op, operands, none) = (function[inst].op, function.values(inst), Deeds::default());
        match op {
            Op::FunctionCall => module.as_function(operands[0]).map_or(none, |callee| self.deeds[callee.index()]),
            Op::EmitVertex | Op::EndPrimitive => Deeds { emits: true, ..none },
            Op::ControlBarrier => Deeds { waits: true, ..none },
            Op::Store | Op::CopyMemory => match module.storage_class(function.type_of(module, operands[0])) {
                Some(StorageClass::Function | StorageClass::Private) => none,
                Some(StorageClass::Output) => {
                    let writes_patch = is_for_patch(module, root_of(function, operands[0]));
                    Deeds { writes_patch, writes_vertex: !writes_patch, ..none }
                }
                _ => Deeds { writes_resource: true, ..none },
            },
            Op::ExtInst | Op::MemoryBarrier => none,
            _ => Deeds { writes_resource: Effects::of(function, module, inst).contains(Effects::WRITES), ..none },
        }
    }
}

fn is_for_patch(module: &Module, variable: Value) -> bool {
    variable.is_global()
        && (module.has_decoration(variable, Decoration::Patch)
            || module.decoration_word(variable, Decoration::BuiltIn).map(BuiltIn).is_some_and(is_tessellation_level))
}

pub(super) fn is_tessellation_level(built_in: BuiltIn) -> bool {
    matches!(built_in, BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner)
}

impl Printer<'_> {
    /// Whether the function has a last parameter for a geometry shader's vertices.
    pub(in crate::text) fn takes_stream(&self, function: FunctionId) -> bool {
        self.calls.deeds.get(function.index()).is_some_and(|deeds| deeds.emits)
    }

    pub(in crate::text) fn sampler_type(&mut self, function: Option<FunctionId>, sampler: Value) {
        let compares = self.calls.comparing.contains(&(function, sampler));
        self.push(if compares { "SamplerComparisonState" } else { "SamplerState" });
    }

    pub(super) fn compares(&self, variable: Value) -> bool {
        self.calls.comparing.contains(&(None, variable))
    }

    pub(super) fn is_comparing(&self, sampler: Value) -> bool {
        let id = self.module.as_function(self.function.value);
        id.is_some_and(|id| self.calls.comparing.contains(&declaration(id, self.function, sampler)))
    }
}
