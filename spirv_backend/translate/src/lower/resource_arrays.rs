//! Gives each element of a short array of textures, images or samplers a binding of its own, as browsers need.
//!
//! `uniform texture2D maps[2];` becomes `maps_0` and `maps_1`. An operation on `maps[i]` becomes a call of a function
//! that holds `switch (i)`, with the operation in each case.

use ir::interface::{Origin, Role};
use ir::spv::{Decoration, Op, SelectionControl, StorageClass};
use ir::{Builder, Effects, Flags, Function, Globals, Merge, Module, Terminator, Type, Value};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::editor::instructions;
use crate::job::Job;

/// As many textures as WebGPU promises a stage. A longer array stays, and is refused if it is used.
const MAX_ELEMENTS: u32 = 16;
/// Each array has a run of bindings from here on. Its own binding chooses which, so that all stages agree.
const FIRST_BINDING: u32 = 200;
/// There are this many runs for the source's arrays, and as many again for their samplers.
const RUNS: u32 = 24;

type Elements = FxHashMap<Value, Vec<Value>>;

/// For each pointer or handle that comes from an element that is not known: its index, and how many there are.
type Choices = FxHashMap<Value, (Value, usize)>;

pub(crate) fn split(job: &mut Job<'_>) -> Result {
    let elements: Elements =
        job.module.all().filter_map(|array| Some((array, declare_elements(job, array)?))).collect();
    let module = &mut job.module;
    if elements.is_empty() {
        return Ok(());
    }
    let parts = |variable: &Value| elements.get(variable).cloned().unwrap_or_else(|| vec![*variable]);
    module.entry_points[0].interface = module.entry_points[0].interface.iter().flat_map(parts).collect();
    // The functions that are added get their turn, since an operation may have two indices.
    let mut index = 0;
    while index < module.functions.len() {
        let mut function = std::mem::take(&mut module.functions[index]);
        use_elements(module, &mut function, &elements);
        module.functions[index] = function;
        index += 1;
    }
    Ok(())
}

fn is_handle(globals: &Globals, ty: Type) -> bool {
    matches!(globals[ty].op, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage)
}

fn declare_elements(job: &mut Job<'_>, array: Value) -> Option<Vec<Value>> {
    let globals = &mut job.module.globals;
    if Role::of(globals, array) != Role::Resource {
        return None;
    }
    let ty = globals.pointee(globals[array].ty)?;
    let element = globals.element_type(ty).filter(|&element| is_handle(globals, element))?;
    let count = globals.member_count(ty).filter(|count| (1..=MAX_ELEMENTS).contains(count))?;
    let run = match job.translated.origins.get(&array) {
        Some(&Origin::SplitSampler { texture }) => RUNS + globals.decoration_word(texture, Decoration::Binding)? % RUNS,
        _ => globals.decoration_word(array, Decoration::Binding)? % RUNS,
    };
    let (name, pointer) = (globals.name(array), globals.type_pointer(StorageClass::UniformConstant, element));
    let mut elements = Vec::new();
    for index in 0..count {
        let variable = globals.duplicate(array);
        globals[variable].ty = pointer;
        globals.retain_annotations(variable, |note| note.decoration.is_some_and(|it| it != Decoration::Binding));
        globals.decorate(variable, Decoration::Binding, &[FIRST_BINDING + run * MAX_ELEMENTS + index]);
        if let Some(name) = &name {
            globals.set_name(variable, &format!("{name}_{index}"));
        }
        job.translated.origins.insert(variable, Origin::ArrayElement { array, index });
        elements.push(variable);
    }
    globals[array].flags.remove(Flags::KEEP | Flags::PINNED);
    Some(elements)
}

fn use_elements(module: &mut Module, function: &mut Function, elements: &Elements) {
    let mut choices = Choices::default();
    for inst in instructions(function).collect::<Vec<_>>() {
        function.resolve_operands(inst);
        let (ir::Inst { op, ty, .. }, operands) = (function[inst], function.values(inst));
        if let (Op::AccessChain | Op::InBoundsAccessChain, &[array, index]) = (op, operands)
            && let Some(elements) = elements.get(&array)
        {
            let fixed = if elements.len() == 1 { Some(0) } else { module.scalar_bits(index) };
            match fixed.and_then(|fixed| elements.get(usize::try_from(fixed).ok()?)) {
                Some(&element) => function.replace(inst, element),
                None => drop(choices.insert(inst, (index, elements.len()))),
            }
        } else if let Some(&choice) = operands.iter().find_map(|operand| choices.get(operand)) {
            if ty != Type::NONE && (is_handle(module, ty) || module.pointee(ty).is_some()) {
                choices.insert(inst, choice);
            } else {
                Outliner::new(function, elements, &choices, choice.0)
                    .outline(module, inst, choice.1)
                    .apply(function, inst);
            }
        }
    }
    for block in function.order.clone() {
        let mut insts = function.insts(block).to_vec();
        insts.retain(|&inst| function.resolve(inst) == inst && !choices.contains_key(&inst));
        function.block_mut(block).insts = function.lists.add(&insts);
    }
}

/// What takes the place of an operation.
struct Call {
    ty: Type,
    operands: Vec<Value>,
}

impl Call {
    fn apply(self, function: &mut Function, inst: Value) {
        function.rewrite(inst, Op::FunctionCall, &self.operands, &[]);
        function[inst].ty = self.ty;
    }
}

struct Outliner<'a> {
    caller: &'a Function,
    elements: &'a Elements,
    choices: &'a Choices,
    index: Value,
}

impl<'a> Outliner<'a> {
    fn new(caller: &'a Function, elements: &'a Elements, choices: &'a Choices, index: Value) -> Self {
        Outliner { caller, elements, choices, index }
    }

    /// `inst` after the instructions that lead to it from arrays, and the other local values that they all take.
    fn steps_and_arguments(&self, inst: Value) -> (Vec<Value>, Vec<Value>) {
        let (mut steps, mut arguments, mut next) = (vec![inst], Vec::new(), 0);
        while let Some(&step) = steps.get(next) {
            for &operand in self.caller.values(step) {
                if self.choices.contains_key(&operand) {
                    steps.push(operand);
                } else if operand.is_local() && !arguments.contains(&operand) {
                    arguments.push(operand);
                }
            }
            next += 1;
        }
        steps.reverse();
        (steps, arguments)
    }

    fn outline(&self, module: &mut Module, inst: Value, count: usize) -> Call {
        let (steps, arguments) = self.steps_and_arguments(inst);
        let (void, given) = (module.type_void(), self.caller[inst].ty);
        let ty = if given == Type::NONE { void } else { given };
        let types: Vec<Type> = arguments.iter().map(|&argument| self.caller[argument].ty).collect();
        let id = module.declare_function(ty, &types);
        let mut builder = Builder::new(module, id);
        builder.line = self.caller.line(inst);
        let arrays = steps.iter().rev().flat_map(|&step| self.caller.values(step));
        let array = arrays.filter(|array| self.elements.contains_key(array)).find_map(|&array| module.name(array));
        module.set_name(builder.value, &format!("use_{}", array.as_deref().unwrap_or("element")));

        let mut copies: FxHashMap<Value, Value> = arguments.iter().copied().zip(builder.params().to_vec()).collect();
        let index = copies.get(&self.index).copied().unwrap_or(self.index);
        let mut run = |builder: &mut Builder, element: usize| {
            for &step in &steps {
                let copy = self.copy(builder, step, element, &copies);
                copies.insert(step, copy);
            }
            copies[&inst]
        };
        // A derivative needs all of a quad, which may take different cases. So then every element is sampled first.
        let may_diverge = steps.iter().any(|&step| self.caller[step].flags.contains(Flags::NON_UNIFORM));
        let needs_quad = may_diverge && Effects::of(self.caller, module, inst).contains(Effects::DERIVATIVE);
        let early = if needs_quad && self.caller[inst].op != Op::FunctionCall { count } else { 0 };
        let results: Vec<Value> = (0..early).map(|element| run(&mut builder, element)).collect();

        let cases: Vec<_> = (0..count).map(|_| builder.add_block()).collect();
        let merge = builder.add_block();
        builder.set_merge(Merge::Selection { merge, control: SelectionControl::None });
        builder.switch(index, cases[count - 1], (0..).zip(cases[..count - 1].iter().copied()));
        for (element, &case) in cases.iter().enumerate() {
            builder.begin(case);
            let result = results.get(element).copied().unwrap_or_else(|| run(&mut builder, element));
            builder.terminate(Terminator::Return((ty != void).then_some(result)));
        }
        builder.begin(merge);
        let operands = [builder.value].into_iter().chain(arguments).collect();
        builder.finish(module);
        Call { ty, operands }
    }

    fn copy(&self, builder: &mut Builder, step: Value, element: usize, copies: &FxHashMap<Value, Value>) -> Value {
        let (ir::Inst { op, ty, flags, .. }, operands) = (self.caller[step], self.caller.values(step));
        if let &[array, index] = operands
            && let Some(elements) = self.elements.get(&array).filter(|_| index == self.index)
        {
            return elements[element.min(elements.len() - 1)];
        }
        let operands: Vec<Value> = operands.iter().map(|operand| *copies.get(operand).unwrap_or(operand)).collect();
        let copy = builder.emit_with(op, ty, &operands, self.caller.literals(step));
        builder[copy].flags = flags;
        copy
    }
}
