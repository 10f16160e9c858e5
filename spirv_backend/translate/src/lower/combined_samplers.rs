//! Gives each pair of a texture and a sampler that are used together a combined sampler of its own.
//!
//! `texture(sampler2D(albedo, linear), uv)` becomes `texture(albedo_linear, uv)`. A fetch or a query takes the
//! texture's first pair, if it has one. It runs after [`calls`](super::calls), so that no function takes either half.

use ir::interface::Origin;
use ir::spv::{Decoration, Op, StorageClass};
use ir::{Flags, Function, Globals, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::editor::{Editor, Fate, instructions};
use crate::job::Job;
use crate::text::compares_depth;
use crate::{Error, Result};

/// Where an image type's literals say whether it is for comparing depths.
const DEPTH_LITERAL: usize = 1;

/// A variable, and the indices that select one resource in it.
struct Path {
    variable: Value,
    indices: Vec<Value>,
    flags: Flags,
}

#[derive(Default)]
struct Pairs {
    /// By texture, sampler and whether it compares.
    variables: FxHashMap<(Value, Value, bool), Value>,
    /// For each texture, a pair that does not compare and has the texture's own dimensions.
    first: FxHashMap<Value, Value>,
}

pub(crate) fn combine(job: &mut Job<'_>) -> Result {
    let module = &mut job.module;
    if !module.all().any(|global| module[global].op == Op::TypeSampler) {
        return Ok(());
    }
    let mut pairs = Pairs::default();
    for function in &mut module.functions {
        let comparisons = instructions(function).filter(|&inst| compares_depth(function[inst].op));
        let compared: FxHashSet<Value> = comparisons.map(|inst| original(function, function.values(inst)[0])).collect();
        Editor::new(&mut module.globals, function).visit(|editor, inst| match editor.function[inst].op {
            Op::SampledImage => pairs.join(editor, inst, compared.contains(&inst)).map(Fate::Becomes),
            Op::CopyObject if editor.globals[editor.function[inst].ty].op == Op::TypeSampledImage => {
                Ok(Fate::Becomes(editor.function.values(inst)[0]))
            }
            _ => Ok(Fate::Stays),
        })?;
    }
    for function in &mut module.functions {
        Editor::new(&mut module.globals, function)
            .visit(|editor, inst| Ok(pairs.replace_lone_texture(editor, inst)))?;
        drop_unused_handles(&mut module.globals, function)?;
    }
    for (&(texture, sampler, _), &pair) in &pairs.variables {
        job.translated.origins.insert(pair, Origin::CombinedSampler { texture, sampler: Some(sampler) });
        module[texture].flags.remove(Flags::KEEP);
        module[sampler].flags.remove(Flags::KEEP);
    }
    Ok(())
}

fn original(function: &Function, mut value: Value) -> Value {
    while value.is_local() && function[value].op == Op::CopyObject {
        value = function.values(value)[0];
    }
    value
}

/// Where a texture or a sampler was loaded from.
fn path_to(function: &Function, mut value: Value) -> Option<Path> {
    let (mut indices, mut flags) = (Vec::new(), Flags::empty());
    while value.is_local() {
        if !matches!(function[value].op, Op::Load | Op::CopyObject | Op::AccessChain | Op::InBoundsAccessChain) {
            return None;
        }
        flags |= function[value].flags & Flags::NON_UNIFORM;
        if function[value].op != Op::Load {
            indices.extend(function.values(value)[1..].iter().rev());
        }
        value = function.values(value)[0];
    }
    indices.reverse();
    Some(Path { variable: value, indices, flags })
}

impl Pairs {
    fn join(&mut self, editor: &mut Editor<'_>, inst: Value, compares: bool) -> Result<Value> {
        let halves = [0, 1].map(|half| path_to(editor.function, editor.function.values(inst)[half]));
        let is_variable = |path: &Path| editor.globals[path.variable].op == Op::Variable;
        let [Some(texture), Some(sampler)] = halves.map(|half| half.filter(is_variable)) else {
            return Err(Error::new("it has no separate samplers, and this pair is not of two known variables"));
        };
        if !texture.indices.is_empty() && !sampler.indices.is_empty() {
            return Err(Error::new("it has no separate samplers, so only one of a pair can be from an array"));
        }
        let key = (texture.variable, sampler.variable, compares);
        let array = if sampler.indices.is_empty() { &texture } else { &sampler };
        let pair = *self.variables.entry(key).or_insert_with(|| declare(editor.globals, key, array.variable));
        if !compares && sampler.indices.is_empty() {
            self.first.entry(texture.variable).or_insert(pair);
        }
        Ok(load(editor, pair, array))
    }

    fn replace_lone_texture(&self, editor: &mut Editor<'_>, inst: Value) -> Fate {
        let ty = editor.function[inst].ty;
        if editor.function[inst].op == Op::Load
            && editor.globals[ty].op == Op::TypeImage
            && let Some(path) = path_to(editor.function, inst)
            && let Some(&pair) = self.first.get(&path.variable)
        {
            let combined = load(editor, pair, &path);
            let image = editor.globals.values(editor.type_of(combined))[0].as_type();
            return Fate::Becomes(editor.emit(Op::Image, image, &[combined]));
        }
        Fate::Stays
    }
}

fn held_type(globals: &Globals, variable: Value) -> Type {
    globals.pointee(globals[variable].ty).unwrap_or(globals[variable].ty)
}

fn load(editor: &mut Editor<'_>, pair: Value, path: &Path) -> Value {
    let element = editor.globals.innermost_element(held_type(editor.globals, pair));
    let pointer = editor.access(pair, &path.indices, element);
    if pointer.is_local() {
        editor.function[pointer].flags |= path.flags;
    }
    editor.load(pointer)
}

/// The pair has the dimensions of `array`.
fn declare(globals: &mut Globals, (texture, sampler, compares): (Value, Value, bool), array: Value) -> Value {
    let image = globals.innermost_element(held_type(globals, texture));
    let (values, mut literals) = (globals.values(image).to_vec(), globals.literals(image).to_vec());
    if let Some(depth) = literals.get_mut(DEPTH_LITERAL) {
        *depth = compares.into();
    }
    let image = globals.intern_type(Op::TypeImage, &values, &literals);
    let mut ty = globals.intern_type(Op::TypeSampledImage, &[image.value()], &[]);
    let inner = |&ty: &Type| globals.element_type(ty);
    let arrays: Vec<Type> =
        std::iter::successors(Some(held_type(globals, array)), inner).filter(|&it| globals.is_array(it)).collect();
    for &array in arrays.iter().rev() {
        ty = match globals.values(array).get(1) {
            Some(&length) => globals.type_array(ty, length, None),
            None => globals.type_runtime_array(ty, None),
        };
    }
    let pair = globals.variable(StorageClass::UniformConstant, ty, None);
    let [texture_name, sampler_name] = [texture, sampler].map(|half| {
        let place =
            [Decoration::DescriptorSet, Decoration::Binding].map(|it| globals.decoration_word(half, it).unwrap_or(0));
        globals
            .name(half)
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| format!("set{}_binding{}", place[0], place[1]))
    });
    globals.set_name(pair, &format!("{texture_name}_{sampler_name}"));
    for decoration in [Decoration::DescriptorSet, Decoration::Binding] {
        if let Some(word) = globals.decoration_word(texture, decoration) {
            globals.decorate(pair, decoration, &[word]);
        }
    }
    let line = globals.line(texture);
    globals.set_line(pair, line);
    pair
}

/// Removes the loads of the halves, so that nothing names them.
fn drop_unused_handles(globals: &mut Globals, function: &mut Function) -> Result {
    let is_handle = |ty: Type| {
        ty != Type::NONE
            && (matches!(globals[ty].op, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage)
                || globals.storage_class(ty) == Some(StorageClass::UniformConstant))
    };
    let mut is_needed = vec![false; function.len()];
    for inst in instructions(function).collect::<Vec<_>>().into_iter().rev() {
        is_needed[inst.index()] |= !is_handle(function[inst].ty);
        if is_needed[inst.index()] {
            function
                .values(inst)
                .iter()
                .filter(|it| it.is_local())
                .for_each(|operand| is_needed[operand.index()] = true);
        }
    }
    Editor::new(globals, function).visit(|_, inst| Ok(if is_needed[inst.index()] { Fate::Stays } else { Fate::Goes }))
}
