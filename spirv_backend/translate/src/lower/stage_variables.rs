//! Gives each scalar or vector of an input or output block, struct, array or matrix a variable of its own.
//!
//! `in Varyings { vec2 uv; mat2 m; } v` becomes the inputs `v_uv`, `v_m_0` and `v_m_1` at the same locations, used or
//! not. A built-in is never split, and an array over vertices becomes one for each part.
//!
//! Code that names its parts by constants uses the new variables. Otherwise the old variable turns private, and is
//! filled as the entry point starts or emptied as the outputs leave.

use std::ops::Range;

use ir::interface::{Declaration, Role, is_arrayed};
use ir::spv::{Decoration, ExecutionModel, Glsl, Op, StorageClass};
use ir::{Arguments, Flags, Function, Globals, Module, Type, Value, decode_string};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::editor::{Editor, Fate, before_outputs_leave, instructions};
use crate::job::Job;
use crate::{Error, Result, Target};

/// Far more than any device has locations for.
const MAX_PARTS: usize = 1024;
const MAX_DEPTH: usize = 64;
/// The most that a patch or a primitive has.
const MAX_VERTICES: u32 = 32;

/// A variable that is being split.
struct Whole {
    variable: Value,
    class: StorageClass,
    /// The length of its array over vertices, if it has one.
    vertices: Option<Value>,
    /// The first is all of it, for one vertex.
    parts: Vec<Part>,
    is_copied: bool,
    /// The members that code names, unless it uses all at once.
    named_members: Option<FxHashSet<usize>>,
}

struct Part {
    ty: Type,
    /// The indices that lead to it.
    path: Vec<u32>,
    children: Range<usize>,
    /// The new variable, for a part that is split no further.
    variable: Option<Value>,
}

/// A pointer to a part that has children.
#[derive(Clone, Copy)]
struct Pointer {
    whole: usize,
    part: usize,
    vertex: Option<Value>,
}

pub(crate) fn flatten(job: &mut Job<'_>) -> Result {
    let module = &mut job.module;
    let needs_copy = outputs_that_need_a_copy(module, job.target);
    let mut wholes = Vec::new();
    for variable in module.all() {
        let role = Role::of(module, variable);
        if matches!(role, Role::Input | Role::Output) {
            let whole = split(module, variable, role, needs_copy.contains(&variable));
            wholes.extend(whole.map_err(|refusal| refusal.at_global(module, variable))?);
        }
    }
    let roots = wholes.iter().enumerate().map(|(whole, it)| (it.variable, Pointer { whole, part: 0, vertex: None }));
    let mut roots: FxHashMap<Value, Pointer> = roots.collect();
    if !wholes.is_empty() {
        let mut users = module.function_ids().collect::<Vec<_>>();
        users.retain(|&id| study_uses(module, module.function(id), &roots, &mut wholes));
        for whole in wholes.iter().filter(|whole| whole.is_copied) {
            roots.remove(&whole.variable);
            make_private(module, whole)?;
        }
        for id in users {
            let mut pointers = roots.clone();
            let mut editor = Editor::new(&mut module.globals, &mut module.functions[id.index()]);
            editor.visit(|editor, inst| redirect(editor, inst, &wholes, &mut pointers))?;
        }
        copy_private_wholes(module, &wholes)?;
        let mut is_listed = vec![false; module.len()];
        module.entry_points[0].interface.iter().for_each(|variable| is_listed[variable.index()] = true);
        module.entry_points[0].interface.retain(|variable| !roots.contains_key(variable));
        wholes.iter().for_each(|whole| list_parts(module, whole, is_listed[whole.variable.index()]));
    }
    mark_integers_flat(module);
    Ok(())
}

/// In GLSL ES not even a component of a fragment output can be chosen at run time.
fn outputs_that_need_a_copy(module: &Module, target: Target) -> FxHashSet<Value> {
    let mut outputs = FxHashSet::default();
    let is_es = matches!(target, Target::Glsl(version) if version.is_es);
    if !is_es || module.entry_points[0].model != ExecutionModel::Fragment {
        return outputs;
    }
    for function in &module.functions {
        for inst in instructions(function) {
            if let (Op::AccessChain | Op::InBoundsAccessChain, &[base, ref indices @ ..]) =
                (function[inst].op, function.values(inst))
                && base.is_global()
                && Role::of(module, base) == Role::Output
                && !indices.iter().all(|&index| module.is_constant(index))
            {
                outputs.insert(base);
            }
        }
    }
    outputs
}

/// What a part inherits from those around it.
#[derive(Default)]
struct Inherited {
    name: Option<String>,
    flags: Flags,
    decorations: Vec<(Decoration, Vec<u32>)>,
}

impl Inherited {
    fn has(&self, decoration: Decoration) -> bool {
        self.decorations.iter().any(|found| found.0 == decoration)
    }

    fn add(&mut self, annotation: ir::Annotation<'_>) {
        match (annotation.decoration, annotation.arguments) {
            (None, name) => self.name = Some(decode_string(name.words())),
            (Some(decoration), Arguments::Literals(words)) => {
                self.decorations.retain(|found| found.0 != decoration);
                self.decorations.push((decoration, words.to_vec()));
            }
            _ => {}
        }
    }

    fn take_location(&mut self) -> Option<u32> {
        let position = self.decorations.iter().position(|found| found.0 == Decoration::Location)?;
        self.decorations.remove(position).1.first().copied()
    }
}

fn is_composite(globals: &Globals, ty: Type) -> bool {
    matches!(globals[ty].op, Op::TypeStruct | Op::TypeArray | Op::TypeMatrix)
}

fn split(module: &mut Module, variable: Value, role: Role, needs_copy: bool) -> Result<Option<Whole>> {
    let is_split = |ty| needs_copy || is_composite(module, ty);
    let Some(mut ty) = module.pointee(module[variable].ty).filter(|&ty| is_split(ty)) else {
        return Ok(None);
    };
    let Some(declaration) = Declaration::of_variable(module, variable) else { return Ok(None) };
    let mut vertices = None;
    if is_arrayed(module, module.entry_points[0].model, role, &declaration) {
        (ty, vertices) = (module.values(ty)[0].as_type(), module.values(ty).get(1).copied());
    }
    if declaration.built_in.is_some() || !is_split(ty) {
        return Ok(None);
    }
    let class = StorageClass(module.literals(variable)[0]);
    let parts = vec![Part { ty, path: Vec::new(), children: 0..0, variable: None }];
    let is_copied = needs_copy || !module.values(variable).is_empty();
    let named_members = (!is_copied).then(FxHashSet::default);
    let mut whole = Whole { variable, class, vertices, parts, is_copied, named_members };
    let mut inherited = Inherited { flags: module[variable].flags & Flags::RELAXED_PRECISION, ..Inherited::default() };
    module.annotations(variable).for_each(|annotation| inherited.add(annotation));
    split_part(module, &mut whole, 0, inherited, &mut 0)?;
    Ok(Some(whole))
}

fn split_part(globals: &mut Globals, whole: &mut Whole, part: usize, mut own: Inherited, location: &mut u32) -> Result {
    let ty = whole.parts[part].ty;
    *location = own.take_location().unwrap_or(*location);
    if own.has(Decoration::BuiltIn) || !is_composite(globals, ty) {
        whole.parts[part].variable = Some(declare(globals, whole, ty, &own, location));
        return Ok(());
    }
    let count = globals.member_count(ty).unwrap_or(u32::MAX);
    let (first, path) = (whole.parts.len(), whole.parts[part].path.clone());
    if count as usize > MAX_PARTS.saturating_sub(first) || path.len() > MAX_DEPTH {
        return Err(Error::unsupported(format_args!("an input or output of more than {MAX_PARTS} parts")));
    }
    if own.has(Decoration::Offset) {
        return Err(Error::unsupported("capturing an array, matrix or struct by transform feedback"));
    }
    let mut children = Vec::with_capacity(count as usize);
    whole.parts.reserve(count as usize);
    for index in 0..count {
        let (child, path) = (globals.member_type(ty, index).unwrap_or(ty), [&path[..], &[index]].concat());
        whole.parts.push(Part { ty: child, path, children: 0..0, variable: None });
        children.push(Inherited { name: None, flags: own.flags, decorations: own.decorations.clone() });
    }
    whole.parts[part].children = first..whole.parts.len();
    for annotation in globals.annotations(ty) {
        if let Some(child) = annotation.member.and_then(|member| children.get_mut(member as usize)) {
            child.add(annotation);
        }
    }
    for (index, mut child) in children.into_iter().enumerate() {
        let name = child.name.take().unwrap_or_else(|| index.to_string());
        child.name = Some(match own.name.as_deref() {
            Some(outer) if !outer.is_empty() && !child.has(Decoration::BuiltIn) => format!("{outer}_{name}"),
            _ => name,
        });
        split_part(globals, whole, first + index, child, location)?;
    }
    Ok(())
}

fn declare(globals: &mut Globals, whole: &Whole, ty: Type, own: &Inherited, location: &mut u32) -> Value {
    let held = whole.vertices.map_or(ty, |length| globals.type_array(ty, length, None));
    let variable = globals.variable(whole.class, held, None);
    let line = globals.line(whole.variable);
    globals.set_line(variable, line);
    globals.set_name(variable, own.name.as_deref().unwrap_or_default());
    globals[variable].flags |= own.flags;
    own.decorations.iter().for_each(|(decoration, words)| globals.decorate(variable, *decoration, words));
    if !own.has(Decoration::BuiltIn) {
        globals.decorate(variable, Decoration::Location, &[*location]);
        *location = location.saturating_add(globals.numeric(ty).map_or(1, |numeric| numeric.locations()));
    }
    variable
}

/// Follows `indices` until they end or reach a new variable, and gives those that are left. `None` if one is not known.
fn follow<'a>(
    globals: &Globals,
    whole: &Whole,
    mut at: Pointer,
    mut indices: &'a [Value],
) -> Option<(Pointer, &'a [Value])> {
    if whole.vertices.is_some() && at.vertex.is_none() {
        at.vertex = Some(*indices.first()?);
        indices = &indices[1..];
    }
    while let (None, [index, rest @ ..]) = (whole.parts[at.part].variable, indices) {
        at.part = whole.parts[at.part].children.clone().nth(globals.scalar_bits(*index)?.try_into().ok()?)?;
        indices = rest;
    }
    Some((at, indices))
}

/// Notes which variables need a private copy. Returns whether `function` uses any.
fn study_uses(globals: &Globals, function: &Function, roots: &FxHashMap<Value, Pointer>, wholes: &mut [Whole]) -> bool {
    let (mut locals, mut uses_any) = (FxHashMap::default(), false);
    for inst in instructions(function).filter(|&inst| !function[inst].op.takes_only_values()) {
        let operands = function.values(inst);
        for (position, operand) in operands.iter().enumerate() {
            let Some(&pointer) = if operand.is_global() { roots } else { &locals }.get(operand) else { continue };
            let whole = &mut wholes[pointer.whole];
            uses_any = true;
            let (indices, is_chain) = match (function[inst].op, position) {
                (Op::AccessChain | Op::InBoundsAccessChain, 0) => (&operands[1..], true),
                (Op::Load | Op::Store, 0) => (&[][..], false),
                _ => {
                    (whole.is_copied, whole.named_members) = (true, None);
                    continue;
                }
            };
            let reached = follow(globals, whole, pointer, indices).map(|(reached, _)| reached);
            whole.is_copied |= reached.is_none();
            if let Some(reached) = reached.filter(|it| is_chain && whole.parts[it.part].variable.is_none()) {
                locals.insert(inst, reached);
            }
            if pointer.part == 0 {
                let skipped = usize::from(whole.vertices.is_some() && pointer.vertex.is_none());
                match (indices.get(skipped).and_then(|&it| globals.scalar_bits(it)), &mut whole.named_members) {
                    (Some(member), Some(named)) => drop(named.insert(member as usize)),
                    _ => whole.named_members = None,
                }
            }
        }
    }
    uses_any
}

fn redirect(
    editor: &mut Editor<'_>,
    inst: Value,
    wholes: &[Whole],
    pointers: &mut FxHashMap<Value, Pointer>,
) -> Result<Fate> {
    let (ir::Inst { op, ty, .. }, operands) = (editor.function[inst], editor.function.values(inst));
    if op.takes_only_values() {
        return Ok(Fate::Stays);
    }
    let Some(&pointer) = operands.first().and_then(|first| pointers.get(first)) else {
        return follow_private_pointer(editor, inst);
    };
    let (whole, rest) = (&wholes[pointer.whole], operands[1..].to_vec());
    match op {
        Op::Load => Ok(Fate::Becomes(load_part(editor, whole, pointer.part, pointer.vertex))),
        Op::Store => {
            store_part(editor, whole, pointer.part, pointer.vertex, rest[0]);
            Ok(Fate::Goes)
        }
        _ => {
            let Some((reached, left)) = follow(editor.globals, whole, pointer, &rest) else { return Ok(Fate::Stays) };
            let (Some(variable), Some(pointee)) = (whole.parts[reached.part].variable, editor.globals.pointee(ty))
            else {
                pointers.insert(inst, reached);
                return Ok(Fate::Goes);
            };
            let indices: Vec<Value> = reached.vertex.iter().chain(left).copied().collect();
            Ok(Fate::Becomes(editor.access(variable, &indices, pointee)))
        }
    }
}

/// A pointer into a variable that has turned private is private too.
fn follow_private_pointer(editor: &mut Editor<'_>, inst: Value) -> Result<Fate> {
    let is_private = |pointer| editor.globals.storage_class(editor.type_of(pointer)) == Some(StorageClass::Private);
    match (editor.function[inst].op, editor.function.values(inst)) {
        (Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject, &[base, ..]) if is_private(base) => {
            if let Some(pointee) = editor.globals.pointee(editor.function[inst].ty) {
                editor.function[inst].ty = editor.globals.type_pointer(StorageClass::Private, pointee);
            }
        }
        (Op::ExtInst, &[set, input, ..])
            if editor.globals.is_glsl_set(set)
                && Glsl(editor.function.literals(inst)[0]).interpolates()
                && is_private(input) =>
        {
            return Err(Error::unsupported("interpolating an input that is indexed at run time"));
        }
        _ => {}
    }
    Ok(Fate::Stays)
}

fn load_part(editor: &mut Editor<'_>, whole: &Whole, part: usize, vertex: Option<Value>) -> Value {
    let part = &whole.parts[part];
    if let Some(variable) = part.variable {
        let pointer = editor.access(variable, vertex.as_slice(), part.ty);
        return editor.load(pointer);
    }
    let children: Vec<Value> = part.children.clone().map(|child| load_part(editor, whole, child, vertex)).collect();
    editor.emit(Op::CompositeConstruct, part.ty, &children)
}

fn store_part(editor: &mut Editor<'_>, whole: &Whole, part: usize, vertex: Option<Value>, value: Value) {
    let part = &whole.parts[part];
    if let Some(variable) = part.variable {
        let pointer = editor.access(variable, vertex.as_slice(), part.ty);
        editor.store(pointer, value);
    }
    for (index, child) in (0..).zip(part.children.clone()) {
        let value = editor.extract(value, &[index]);
        store_part(editor, whole, child, vertex, value);
    }
}

fn make_private(module: &mut Module, whole: &Whole) -> Result {
    let variable = whole.variable;
    let is_shared = module.entry_points[0].model == ExecutionModel::TessellationControl;
    let has_few_vertices = |length| module.scalar_bits(length).is_some_and(|it| it <= MAX_VERTICES.into());
    if (is_shared && whole.class == StorageClass::Output) || !whole.vertices.is_none_or(has_few_vertices) {
        let refusal = Error::unsupported("indexing at run time within a variable that invocations share");
        return Err(refusal.at_global(module, variable));
    }
    let held = module.values(module[variable].ty)[0].as_type();
    module[variable].ty = module.type_pointer(StorageClass::Private, held);
    module.literals_mut(variable)[0] = StorageClass::Private.0;
    let name = module.name(variable).unwrap_or_default();
    module.retain_annotations(variable, |_| false);
    // If it is not split, the new variable has the old name.
    module.set_name(variable, &if whole.parts.len() == 1 { name + "_copy" } else { name });
    Ok(())
}

fn copy_private_wholes(module: &mut Module, wholes: &[Whole]) -> Result {
    let copied = |class| wholes.iter().filter(move |whole| whole.is_copied && whole.class == class);
    let entry = module.entry_points[0].function;
    let mut editor = Editor::new(&mut module.globals, &mut module.functions[entry.index()]);
    copied(StorageClass::Input).for_each(|whole| copy_parts(&mut editor, whole));
    if !editor.insts.is_empty() {
        editor.flush_at_entry();
    }
    if copied(StorageClass::Output).next().is_none() {
        return Ok(());
    }
    before_outputs_leave(module, |editor| copied(StorageClass::Output).for_each(|whole| copy_parts(editor, whole)))
}

fn copy_parts(editor: &mut Editor<'_>, whole: &Whole) {
    let vertices: Vec<Option<Value>> = match whole.vertices.and_then(|length| editor.globals.scalar_bits(length)) {
        Some(count) => (0..count as u32).map(|vertex| Some(editor.globals.const_u32(vertex))).collect(),
        None => vec![None],
    };
    for part in &whole.parts {
        let Some(variable) = part.variable else { continue };
        // `gl_PerVertex` declares more than most shaders use.
        let is_unnamed = whole.named_members.as_ref().is_some_and(|named| !named.contains(&(part.path[0] as usize)));
        if is_unnamed && editor.globals.has_decoration(variable, Decoration::BuiltIn) {
            continue;
        }
        for &vertex in &vertices {
            let path = part.path.iter().map(|&index| editor.globals.const_u32(index));
            let path: Vec<Value> = vertex.into_iter().chain(path).collect();
            let inner = editor.access(whole.variable, &path, part.ty);
            let outer = editor.access(variable, vertex.as_slice(), part.ty);
            let (from, to) = if whole.class == StorageClass::Input { (outer, inner) } else { (inner, outer) };
            let value = editor.load(from);
            editor.store(to, value);
        }
    }
}

/// A part with a location keeps its place even if unused, since Direct3D matches stages by position.
fn list_parts(module: &mut Module, whole: &Whole, is_listed: bool) {
    let is_used = whole.named_members.as_ref().is_none_or(|named| !named.is_empty());
    module[whole.variable].flags.remove(Flags::KEEP);
    for variable in whole.parts.iter().filter_map(|part| part.variable) {
        if (is_listed || is_used) && !module.has_decoration(variable, Decoration::BuiltIn) {
            module.keep(variable);
            module.entry_points[0].interface.push(variable);
        }
    }
}

/// Vulkan asks for `flat` only where an integer is read. WGSL and GLSL ES ask for it where it is written too.
fn mark_integers_flat(module: &mut Module) {
    if module.entry_points[0].model != ExecutionModel::Vertex {
        return;
    }
    for variable in module.all() {
        if module[variable].op == Op::Variable
            && Role::of(module, variable) == Role::Output
            && module.pointee(module[variable].ty).is_some_and(|ty| module[module.scalar_type(ty)].op == Op::TypeInt)
            && module.has_decoration(variable, Decoration::Location)
            && !module.has_decoration(variable, Decoration::Flat)
        {
            module.decorate(variable, Decoration::Flat, &[]);
        }
    }
}
