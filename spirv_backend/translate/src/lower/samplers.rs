//! Splits each combined image sampler into a texture and a sampler.
//!
//! `layout(binding = 2) uniform sampler2D albedo` becomes a `texture2D albedo` at binding 2 and a
//! `sampler albedo_sampler` at binding 102. The rule looks at no other resource, so all stages of a pipeline agree.
//!
//! Each value that is, holds or points to a combined sampler becomes a pair, and the halves are joined again where one
//! is loaded.

use ir::interface::Origin;
use ir::spv::{Decoration, Dim, Op};
use ir::{Flags, Function, Globals, Module, Type, Value};
use rustc_hash::FxHashMap;

use crate::editor::{Editor, Fate, instructions};
use crate::job::Job;
use crate::{Error, Result, Target, label};

/// What is added to a combined sampler's binding to give its sampler's, unless the caller chooses otherwise.
pub const DEFAULT_SAMPLER_OFFSET: u32 = 100;

/// The image half and the sampler half of each type or value that has them.
type Pairs = FxHashMap<Value, [Value; 2]>;

/// The texture keeps the name, set and binding. The sampler gets `_sampler` after the name, the same set, and the
/// binding plus `offset`, which must be free.
pub fn split_samplers(module: &mut Module, offset: u32) -> Result {
    let taken = bindings(module);
    split_all(module, offset, &taken).map(drop)
}

/// HLSL numbers its samplers apart, so there each has its texture's binding.
pub(crate) fn split(job: &mut Job<'_>) -> Result {
    let module = &mut job.module;
    if !module.all().any(|global| module[global].op == Op::TypeSampledImage) {
        return Ok(());
    }
    let (offset, taken) = match job.target {
        Target::Hlsl => (0, FxHashMap::default()),
        _ => (job.options.sampler_offset, bindings(module)),
    };
    for [texture, sampler] in split_all(module, offset, &taken)? {
        job.translated.origins.insert(sampler, Origin::SplitSampler { texture });
    }
    for function in &mut module.functions {
        drop_unused_halves(&module.globals, function);
    }
    Ok(())
}

/// A fetch or a query needs only the texture, and a multisampled texture must not gain a sampler by it.
fn drop_unused_halves(globals: &Globals, function: &mut Function) {
    let is_half = |inst: Value| {
        let ty = function[inst].ty;
        ty != Type::NONE
            && function[inst].op != Op::FunctionCall
            && matches!(globals[globals.pointee(ty).unwrap_or(ty)].op, Op::TypeSampler | Op::TypeSampledImage)
    };
    if !instructions(function).any(is_half) {
        return;
    }
    let mut is_needed = vec![false; function.len()];
    for &inst in function.order.iter().rev().flat_map(|&block| function.insts(block).iter().rev()) {
        if is_needed[inst.index()] || !is_half(inst) {
            is_needed[inst.index()] = true;
            let operands = function.values(inst).iter().filter(|operand| operand.is_local());
            operands.for_each(|operand| is_needed[operand.index()] = true);
        }
    }
    for block in &function.order {
        function.lists.retain(&mut function.blocks[block.index()].insts, |inst| is_needed[inst.index()]);
    }
}

/// Returns the texture and the sampler of each variable that it splits.
fn split_all(module: &mut Module, offset: u32, taken: &FxHashMap<(u32, u32), Value>) -> Result<Vec<[Value; 2]>> {
    let (mut globals, mut variables) = (split_types(module), Vec::new());
    if globals.is_empty() {
        return Ok(variables);
    }
    for variable in module.all() {
        if module[variable].op == Op::Variable
            && let Some(&types) = globals.get(&module[variable].ty.value())
        {
            let pair = split_variable(module, variable, types, offset, taken);
            let pair = pair.map_err(|refusal| refusal.at_global(module, variable))?;
            globals.insert(variable, pair);
            variables.push(pair);
        }
    }
    for entry in &mut module.entry_points {
        let halves = |variable: &Value| globals.get(variable).map_or(vec![*variable], |pair| pair.to_vec());
        entry.interface = entry.interface.iter().flat_map(halves).collect();
    }
    for function in &mut module.functions {
        let mut editor = Editor::new(&mut module.globals, function);
        let mut splitter = Splitter { globals: &globals, locals: Pairs::default() };
        splitter.split_params(&mut editor);
        editor.visit(|editor, inst| splitter.split_inst(editor, inst))?;
    }
    Ok(variables)
}

/// Arrays and pointers come after what they hold, so one sweep finds them all.
fn split_types(globals: &mut Globals) -> Pairs {
    let mut pairs = Pairs::default();
    for ty in globals.all() {
        let op = globals[ty].op;
        let pair = match op {
            Op::TypeSampledImage => [globals.values(ty)[0], globals.intern_type(Op::TypeSampler, &[], &[]).value()],
            Op::TypeArray | Op::TypeRuntimeArray | Op::TypePointer
                if let Some(inner) = pairs.get(&globals.values(ty)[0]) =>
            {
                let (mut values, literals) = (globals.values(ty).to_vec(), globals.literals(ty).to_vec());
                inner.map(|half| {
                    values[0] = half;
                    globals.intern_type(op, &values, &literals).value()
                })
            }
            _ => continue,
        };
        pairs.insert(ty, pair);
    }
    // What is only kept would be written beside its replacement.
    for global in globals.all() {
        if globals[global].is_kept() && (pairs.contains_key(&global) || globals[global].op == Op::TypeFunction) {
            globals[global].flags.remove(Flags::KEEP);
        }
    }
    pairs
}

fn binding(globals: &Globals, variable: Value) -> Option<(u32, u32)> {
    let binding = globals.decoration_word(variable, Decoration::Binding)?;
    Some((globals.decoration_word(variable, Decoration::DescriptorSet).unwrap_or(0), binding))
}

fn bindings(globals: &Globals) -> FxHashMap<(u32, u32), Value> {
    let variables = globals.all().filter(|&global| globals[global].op.is_variable());
    variables.filter_map(|variable| Some((binding(globals, variable)?, variable))).collect()
}

fn split_variable(
    globals: &mut Globals,
    variable: Value,
    types: [Value; 2],
    offset: u32,
    taken: &FxHashMap<(u32, u32), Value>,
) -> Result<[Value; 2]> {
    let name = || label(globals, variable, "a combined sampler");
    let (set, binding) =
        binding(globals, variable).ok_or_else(|| Error::new(format!("{} has no binding to split", name())))?;
    let shifted = binding
        .checked_add(offset)
        .ok_or_else(|| Error::new(format!("the binding of {} is too high to split", name())))?;
    let is_sampled = is_filterable(globals, types[0]);
    if let Some(&other) = taken.get(&(set, shifted)).filter(|_| is_sampled) {
        let (name, other) = (name(), label(globals, other, "another resource"));
        return Err(Error::new(format!(
            "the sampler of {name} would have set {set}, binding {shifted}, which {other} has; choose another offset for samplers"
        )));
    }
    let sampler = globals.duplicate(variable);
    (globals[variable].ty, globals[sampler].ty) = (types[0].as_type(), types[1].as_type());
    globals.retain_annotations(sampler, |annotation| annotation.decoration == Some(Decoration::DescriptorSet));
    globals.decorate(sampler, Decoration::Binding, &[shifted]);
    if let Some(name) = globals.name(variable) {
        globals.set_name(sampler, &format!("{name}_sampler"));
    }
    if !is_sampled {
        globals[sampler].flags.remove(Flags::KEEP);
    }
    Ok([variable, sampler])
}

/// Texel buffers and multisampled images are only fetched from, so their sampler is never used.
fn is_filterable(globals: &Globals, mut ty: Value) -> bool {
    while matches!(globals[ty].op, Op::TypePointer | Op::TypeArray | Op::TypeRuntimeArray) {
        ty = globals.values(ty)[0];
    }
    matches!(*globals.literals(ty), [dim, _, _, 0, ..] if Dim(dim) != Dim::Buffer)
}

struct Splitter<'a> {
    globals: &'a Pairs,
    locals: Pairs,
}

impl Splitter<'_> {
    fn pair(&self, value: Value) -> Option<[Value; 2]> {
        if value.is_global() { self.globals } else { &self.locals }.get(&value).copied()
    }

    fn types(&self, ty: Type) -> Option<[Type; 2]> {
        self.globals.get(&ty.value()).map(|pair| pair.map(Value::as_type))
    }

    fn split_params(&mut self, editor: &mut Editor<'_>) {
        let (function, mut params) = (&mut *editor.function, Vec::new());
        for param in function.params().to_vec() {
            let Some(types) = self.types(function[param].ty) else {
                params.push(param);
                continue;
            };
            let pair = types.map(|ty| function.add(Op::FunctionParameter, ty, &[], &[]));
            pair.iter().for_each(|&half| function[half].flags = function[param].flags);
            function.duplicate_annotations(param, pair[0]);
            if let Some(name) = function.name(param) {
                function.set_name(pair[1], &format!("{name}_sampler"));
            }
            params.extend(pair);
            self.locals.insert(param, pair);
            if editor.globals[function[param].ty].op == Op::TypeSampledImage && !function.order.is_empty() {
                function.rewrite(param, Op::SampledImage, &pair, &[]);
                editor.insts.push(param);
            }
        }
        if params.len() != function.params.len() {
            let types: Vec<Type> = params.iter().map(|&param| function[param].ty).collect();
            let signature = editor.globals.type_function(editor.globals[function.value].ty, &types);
            editor.globals.values_mut(function.value)[0] = signature.value();
            function.params = function.lists.add(&params);
        }
    }

    fn split_inst(&mut self, editor: &mut Editor<'_>, inst: Value) -> Result<Fate> {
        let (ir::Inst { op, ty, flags, .. }, values) = (editor.function[inst], editor.function.values(inst));
        match (op, self.types(ty), values.first().and_then(|&first| self.pair(first))) {
            (Op::SampledImage, ..) => drop(self.locals.insert(inst, [values[0], values[1]])),
            (Op::Image, _, Some([image, _])) => return Ok(Fate::Becomes(image)),
            (Op::FunctionCall, None, _) => {
                let halves = |&argument: &Value| self.pair(argument).map_or(vec![argument], Vec::from);
                let arguments: Vec<Value> = values.iter().flat_map(halves).collect();
                editor.function.rewrite(inst, op, &arguments, &[]);
            }
            (
                Op::Load | Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject | Op::CompositeExtract,
                Some(types),
                Some(base),
            ) => {
                let (mut values, literals) = (values.to_vec(), editor.function.literals(inst).to_vec());
                let pair = [0, 1].map(|half| {
                    values[0] = base[half];
                    let new = editor.emit_with(op, types[half], &values, &literals);
                    editor.function[new].flags = flags;
                    new
                });
                self.locals.insert(inst, pair);
                if editor.globals[ty].op != Op::TypeSampledImage {
                    return Ok(Fate::Goes);
                }
                editor.function.rewrite(inst, Op::SampledImage, &pair, &[]);
            }
            (_, None, first)
                if first.is_none() || editor.globals[editor.type_of(values[0])].op == Op::TypeSampledImage => {}
            _ => return Err(Error::unsupported(format_args!("splitting a combined sampler that Op{op:?} handles"))),
        }
        Ok(Fate::Stays)
    }
}
