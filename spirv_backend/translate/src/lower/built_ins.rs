//! Reads from a uniform buffer the parameters of a draw or a dispatch that a language lacks.
//!
//! In HLSL `gl_NumWorkGroups` becomes `builtins.num_workgroups`, and `gl_InstanceIndex` becomes
//! `gl_InstanceIndex + builtins.first_instance`. What is left of that variable is the language's own, which counts from 0.

use ir::interface::{Origin, Role};
use ir::spv::{BuiltIn, Decoration, ExecutionModel, Op, StorageClass};
use ir::{Flags, Globals, Module, Scalar, Type, Value};
use rustc_hash::FxHashMap;

use super::slots;
use crate::editor::{Editor, Fate, instructions};
use crate::job::Job;
use crate::{Error, Result, Target};

/// A member of the buffer: its name, scalar and number of components.
type Member = (&'static str, Scalar, u32);

const DISPATCH_MEMBERS: &[Member] = &[("num_workgroups", Scalar::U32, 3)];
const DRAW_MEMBERS: &[Member] =
    &[("first_vertex", Scalar::I32, 1), ("first_instance", Scalar::I32, 1), ("draw_index", Scalar::I32, 1)];
const MEMBER_BYTES: u32 = 4;

const NUM_WORKGROUPS: u32 = 0;
const FIRST_VERTEX: u32 = 0;
const FIRST_INSTANCE: u32 = 1;
const DRAW_INDEX: u32 = 2;

/// The first GLSL with `gl_BaseInstance` and `gl_DrawID`.
const GLSL_WITH_DRAW_PARAMETERS: u32 = 460;

/// What a load of a built-in becomes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Member(u32),
    PlusMember(u32),
    PlusBaseInstance,
}

fn source(target: Target, stage: ExecutionModel, built_in: BuiltIn) -> Option<Source> {
    let has_draw_parameters = matches!(target, Target::Glsl(version) if version.number >= GLSL_WITH_DRAW_PARAMETERS);
    Some(match (built_in, target) {
        (BuiltIn::NumWorkgroups, Target::Hlsl) if stage == ExecutionModel::GLCompute => Source::Member(NUM_WORKGROUPS),
        _ if stage != ExecutionModel::Vertex => return None,
        (BuiltIn::VertexIndex | BuiltIn::VertexId, Target::Hlsl) => Source::PlusMember(FIRST_VERTEX),
        (BuiltIn::InstanceIndex, _) if has_draw_parameters => Source::PlusBaseInstance,
        (BuiltIn::InstanceIndex, Target::Hlsl | Target::Glsl(_)) => Source::PlusMember(FIRST_INSTANCE),
        // OpenGL's own `gl_BaseVertex` is 0 in a draw without indices.
        (BuiltIn::BaseVertex, _) => Source::Member(FIRST_VERTEX),
        (BuiltIn::BaseInstance, _) if !has_draw_parameters => Source::Member(FIRST_INSTANCE),
        (BuiltIn::DrawIndex, _) if !has_draw_parameters => Source::Member(DRAW_INDEX),
        _ => return None,
    })
}

pub(crate) fn from_buffer(job: &mut Job<'_>) -> Result {
    let module = &mut job.module;
    let stage = module.entry_points[0].model;
    let lacking = |variable| Some((variable, source(job.target, stage, input_built_in(module, variable)?)?));
    let sources: FxHashMap<Value, Source> = module.all().filter_map(lacking).collect();
    if sources.is_empty() {
        return Ok(());
    }
    // Neither variable is part of the shader unless a load comes to use it.
    let members = if stage == ExecutionModel::Vertex { DRAW_MEMBERS } else { DISPATCH_MEMBERS };
    let buffer = declare_buffer(module, members);
    let int = module.type_scalar(Scalar::I32);
    let base_instance = if sources.values().any(|&source| source == Source::PlusBaseInstance) {
        input_variable(module, BuiltIn::BaseInstance, int, "gl_BaseInstance")
    } else {
        Value::NONE
    };
    for &variable in sources.keys() {
        module[variable].flags.remove(Flags::KEEP);
    }
    for function in &mut module.functions {
        if instructions(function).any(|inst| function.values(inst).iter().any(|it| sources.contains_key(it))) {
            let mut reader =
                Reader { sources: &sources, members, buffer, base_instance, components: FxHashMap::default() };
            Editor::new(&mut module.globals, function).visit(|editor, inst| reader.rewrite(editor, inst))?;
        }
    }
    slots::add_buffer(job, buffer, Origin::BuiltIns);
    Ok(())
}

fn input_built_in(globals: &Globals, global: Value) -> Option<BuiltIn> {
    if globals[global].op != Op::Variable || Role::of(globals, global) != Role::Input {
        return None;
    }
    globals.decoration_word(global, Decoration::BuiltIn).map(BuiltIn)
}

/// The module's variable for a built-in input, or a new one.
pub(crate) fn input_variable(module: &mut Module, built_in: BuiltIn, ty: Type, name: &str) -> Value {
    let mut found = module.all().filter(|&global| input_built_in(module, global) == Some(built_in));
    // Another entry point may have had one of its own.
    let listed = module.entry_points[0].interface.iter().find(|&&it| input_built_in(module, it) == Some(built_in));
    if let Some(variable) = listed.copied().or_else(|| found.next()) {
        return variable;
    }
    let variable = module.variable(StorageClass::Input, ty, None);
    module.decorate(variable, Decoration::BuiltIn, &[built_in.0]);
    module.set_name(variable, name);
    variable
}

fn declare_buffer(globals: &mut Globals, members: &[Member]) -> Value {
    let types: Vec<Type> = members.iter().map(|&(_, scalar, count)| globals.type_numeric(scalar, count)).collect();
    let block = globals.type_struct(&types);
    globals.set_name(block, "Builtins");
    globals.decorate(block, Decoration::Block, &[]);
    for (index, &(name, ..)) in (0..).zip(members) {
        globals.set_member_name(block, index, name);
        globals.decorate_member(block, index, Decoration::Offset, &[index * MEMBER_BYTES]);
    }
    let variable = globals.variable(StorageClass::Uniform, block, None);
    globals.set_name(variable, "builtins");
    variable
}

struct Reader<'a> {
    sources: &'a FxHashMap<Value, Source>,
    members: &'a [Member],
    buffer: Value,
    base_instance: Value,
    /// For each pointer to a component of a built-in: where that comes from, and the index.
    components: FxHashMap<Value, (Source, Value)>,
}

impl Reader<'_> {
    fn rewrite(&mut self, editor: &mut Editor<'_>, inst: Value) -> Result<Fate> {
        let is_built_in = |it: &Value| self.sources.contains_key(it) || self.components.contains_key(it);
        let (ir::Inst { op, ty, .. }, operands) = (editor.function[inst], editor.function.values(inst));
        if !operands.iter().any(is_built_in) {
            return Ok(Fate::Stays);
        }
        let pointer = operands[0];
        let (source, component) = match (op, self.sources.get(&pointer), self.components.get(&pointer), operands) {
            (Op::AccessChain | Op::InBoundsAccessChain, Some(&source @ Source::Member(_)), _, &[_, index]) => {
                self.components.insert(inst, (source, index));
                return Ok(Fate::Goes);
            }
            (Op::Load, Some(&source), ..) => (source, None),
            (Op::Load, _, Some(&(source, index)), _) => (source, Some(index)),
            _ => return Err(Error::unsupported("using a parameter of the draw or dispatch other than by loading it")),
        };
        let other = match source {
            Source::Member(index) | Source::PlusMember(index) => {
                let (_, scalar, count) = self.members[index as usize];
                let part = editor.globals.type_numeric(scalar, if component.is_some() { 1 } else { count });
                let path: Vec<Value> = [editor.globals.const_u32(index)].into_iter().chain(component).collect();
                editor.access(self.buffer, &path, part)
            }
            Source::PlusBaseInstance => self.base_instance,
        };
        let other = editor.load(other);
        let shape = |ty| editor.globals.numeric(ty).map(|it| (it.scalar.bits(), it.columns, it.rows));
        if shape(ty) != shape(editor.type_of(other)) {
            return Err(Error::new("a built-in variable has the wrong type"));
        }
        let other = editor.cast(other, ty);
        if matches!(source, Source::Member(_)) {
            return Ok(Fate::Becomes(other));
        }
        let own = editor.load(pointer);
        Ok(Fate::Becomes(editor.emit(Op::IAdd, ty, &[own, other])))
    }
}
