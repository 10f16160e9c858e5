//! What the code does with each variable, where that decides how it is declared.

use ir::spv::{BuiltIn, Decoration, Op, StorageClass};
use ir::{Function, FunctionId, Module, Terminator, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::editor::instructions;
use crate::text::compares_depth;
use crate::{Error, Result};

/// A global variable, or a parameter with its function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Root(Option<FunctionId>, Value);

impl Root {
    pub fn new(function: FunctionId, value: Value) -> Root {
        Root(value.is_local().then_some(function), value)
    }

    pub fn global(variable: Value) -> Root {
        Root(None, variable)
    }
}

#[derive(Default)]
pub(super) struct Usage {
    /// The global variables that any function names, and those that one other than the entry point does.
    pub used: FxHashSet<Value>,
    pub used_by_callees: FxHashSet<Value>,
    /// The textures and samplers that sample with a comparison.
    pub compared: FxHashSet<Root>,
    /// For a parameter that is a texture or sampler: one of the variables that it is given.
    pub examples: FxHashMap<Root, Value>,
    /// The variables that atomic operations reach. It is true if one does so through no struct.
    pub atomic_variables: FxHashMap<Value, bool>,
    /// The innermost member that each other atomic operation reaches.
    pub atomic_members: FxHashSet<(Type, u32)>,
    /// The built-ins that a whole workgroup agrees on, which each function or its callees read. They are passed as
    /// arguments, since WGSL takes a private variable to differ between invocations.
    pub uniform_inputs: FxHashMap<FunctionId, Vec<Value>>,
    /// Whether the shader writes memory outside itself, and whether it discards.
    pub writes_memory: bool,
    pub discards: bool,
}

/// The functions that `entry` reaches, each after those that it calls. Their operands are now resolved.
pub(super) fn callees_first(module: &mut Module, entry: FunctionId) -> Result<Vec<FunctionId>> {
    let (mut order, mut pending) = (Vec::new(), vec![(entry, false)]);
    let mut is_done = vec![None; module.functions.len()];
    while let Some((id, has_callees_done)) = pending.pop() {
        match is_done[id.index()] {
            _ if has_callees_done => order.push(id),
            Some(true) => {}
            Some(false) => return Err(Error::unsupported("recursion")),
            None if module.function(id).order.is_empty() => {
                return Err(Error::unsupported("a function without a body"));
            }
            None => {
                is_done[id.index()] = Some(false);
                pending.push((id, true));
                module.function_mut(id).visit_operands(|_| {});
                let function = module.function(id);
                let calls = instructions(function).rev().filter(|&inst| function[inst].op == Op::FunctionCall);
                pending.extend(calls.filter_map(|call| Some((module.as_function(function.values(call)[0])?, false))));
                continue;
            }
        }
        is_done[id.index()] = Some(true);
    }
    Ok(order)
}

/// The variable or parameter that a pointer or a handle comes from. For a texture with its sampler, the texture's.
pub(super) fn origin(function: &Function, mut value: Value) -> Value {
    while value.is_local()
        && matches!(
            function[value].op,
            Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject | Op::Load | Op::SampledImage | Op::Image
        )
    {
        value = function.values(value)[0];
    }
    value
}

/// The texture and the sampler that `sampled_image` was made of.
pub(super) fn halves(function: &Function, mut sampled_image: Value) -> Option<[Value; 2]> {
    while sampled_image.is_local() {
        match (function[sampled_image].op, function.values(sampled_image)) {
            (Op::SampledImage, &[texture, sampler]) => return Some([texture, sampler]),
            (Op::CopyObject, &[original]) => sampled_image = original,
            _ => break,
        }
    }
    None
}

pub(super) fn is_uniform_built_in(built_in: BuiltIn) -> bool {
    matches!(built_in, BuiltIn::WorkgroupId | BuiltIn::NumWorkgroups | BuiltIn::NumSubgroups | BuiltIn::SubgroupSize)
}

/// Whether `ty` is a texture or a sampler, an array of them, or a pointer to either.
pub(super) fn is_handle(module: &Module, ty: Type) -> bool {
    let element = module.innermost_element(module.pointee(ty).unwrap_or(ty));
    matches!(module[element].op, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage)
}

impl Usage {
    /// `order` ends with the entry point.
    pub fn of(module: &Module, order: &[FunctionId]) -> Usage {
        let mut usage = Usage::default();
        usage.used.reserve(module.entry_points[0].interface.len());
        let mut passed = Vec::new();
        for &id in order {
            let function = module.function(id);
            for inst in instructions(function) {
                usage.note_variables(module, id, inst, order.last() == Some(&id));
                match function[inst].op {
                    Op::FunctionCall => usage.note_call(module, id, inst, &mut passed),
                    _ => usage.note_operation(module, id, inst),
                }
            }
            usage.discards |= function.order.iter().any(|&it| matches!(function.block(it).exit, Terminator::Exit(_)));
        }
        // Backwards, a caller's own parameters come first.
        for (parameter, argument @ Root(function, value)) in passed.into_iter().rev() {
            let example = if function.is_none() { Some(value) } else { usage.examples.get(&argument).copied() };
            usage.examples.extend(example.map(|example| (parameter, example)));
        }
        usage
    }

    fn note_variables(&mut self, module: &Module, id: FunctionId, inst: Value, is_entry: bool) {
        let function = module.function(id);
        let operands = function.values(inst);
        if function[inst].op.is_ext_inst() && module.is_non_semantic_set(operands[0]) {
            return;
        }
        for &variable in operands.iter().filter(|&&it| it.is_global() && module[it].op == Op::Variable) {
            self.used.insert(variable);
            if is_entry {
                continue;
            }
            let is_input = module.storage_class(module[variable].ty) == Some(StorageClass::Input);
            if is_input
                && module.decoration_word(variable, Decoration::BuiltIn).map(BuiltIn).is_some_and(is_uniform_built_in)
            {
                self.need_input(id, variable);
            } else {
                self.used_by_callees.insert(variable);
            }
        }
    }

    fn need_input(&mut self, id: FunctionId, variable: Value) {
        let inputs = self.uniform_inputs.entry(id).or_default();
        if !inputs.contains(&variable) {
            inputs.push(variable);
        }
    }

    fn note_call(&mut self, module: &Module, id: FunctionId, call: Value, passed: &mut Vec<(Root, Root)>) {
        let function = module.function(id);
        let operands = function.values(call);
        let Some(callee) = module.as_function(operands[0]) else { return };
        for variable in self.uniform_inputs.get(&callee).cloned().unwrap_or_default() {
            self.need_input(id, variable);
        }
        for (&parameter, &argument) in module.function(callee).params().iter().zip(&operands[1..]) {
            if is_handle(module, function.type_of(module, argument)) {
                let (parameter, argument) = (Root::new(callee, parameter), Root::new(id, origin(function, argument)));
                if self.compared.contains(&parameter) {
                    self.compared.insert(argument);
                }
                passed.push((parameter, argument));
            }
        }
    }

    fn note_operation(&mut self, module: &Module, id: FunctionId, inst: Value) {
        let function = module.function(id);
        let (op, operands) = (function[inst].op, function.values(inst));
        let is_atomic = super::atomics::is_atomic(op);
        if is_atomic {
            self.note_atomic(module, function, operands[0]);
        } else if compares_depth(op) {
            let halves = halves(function, operands[0]).into_iter().flatten();
            self.compared.extend(halves.map(|half| Root::new(id, origin(function, half))));
        }
        if is_atomic || matches!(op, Op::Store | Op::CopyMemory) {
            let class = module.storage_class(function.type_of(module, operands[0]));
            self.writes_memory |= matches!(class, Some(StorageClass::Uniform | StorageClass::StorageBuffer));
        }
        self.writes_memory |= op == Op::ImageWrite;
        self.discards |= op == Op::DemoteToHelperInvocation;
    }

    fn note_atomic(&mut self, module: &Module, function: &Function, mut pointer: Value) {
        let mut member = None;
        while pointer.is_local()
            && matches!(function[pointer].op, Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject)
            && let [base, indices @ ..] = function.values(pointer)
            && let Some(mut ty) = module.pointee(function.type_of(module, *base))
        {
            let mut innermost = None;
            for &index in indices {
                let index = module.scalar_bits(index).unwrap_or(0) as u32;
                if module[ty].op == Op::TypeStruct {
                    innermost = Some((ty, index));
                }
                ty = module.member_type(ty, index).unwrap_or(ty);
            }
            member = member.or(innermost);
            pointer = *base;
        }
        if pointer.is_global() {
            *self.atomic_variables.entry(pointer).or_default() |= member.is_none();
            self.atomic_members.extend(member);
        }
    }
}
