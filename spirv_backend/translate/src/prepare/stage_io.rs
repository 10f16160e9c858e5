//! Gives each scalar or vector of an input or output block, struct, array or matrix a variable of its own.
//!
//! `in Varyings { vec2 uv; mat2 m; } v` becomes the inputs `v_uv`, `v_m_0` and `v_m_1` at the same locations. The old
//! variable turns private. It is filled as the entry point starts, or emptied as it returns, and the optimiser then
//! removes it.

use ir::spv::{BuiltIn, Decoration, ExecutionModel, Op, StorageClass};
use ir::{Arguments, Flags, Globals, Module, Scalar, Terminator, Type, Value, decode_string};
use rustc_hash::FxHashSet;

use super::variable_in;
use crate::editor::{Editor, Fate};
use crate::{Error, Result};

/// Far more than any device has locations for.
const MAX_LEAVES: usize = 1024;

/// A part of a variable, with the decorations that apply to it.
#[derive(Clone)]
struct Part {
    ty: Type,
    path: Vec<u32>,
    name: String,
    decorations: Vec<(Decoration, Vec<u32>)>,
}

impl Part {
    fn word(&self, decoration: Decoration) -> Option<u32> {
        self.decorations.iter().rfind(|found| found.0 == decoration)?.1.first().copied()
    }

    fn is_leaf(&self, globals: &Globals) -> bool {
        match self.word(Decoration::BuiltIn).map(BuiltIn) {
            Some(built_in) => built_in != BuiltIn::SampleMask || globals[self.ty].op != Op::TypeArray,
            None => !matches!(globals[self.ty].op, Op::TypeStruct | Op::TypeArray | Op::TypeMatrix),
        }
    }

    fn inherit(&mut self, globals: &Globals, from: Value, member: Option<u32>) {
        for annotation in globals.annotations(from).filter(|annotation| annotation.member == member) {
            match (annotation.decoration, annotation.arguments) {
                (None, name) => self.name = decode_string(name.words()),
                (Some(decoration), Arguments::Literals(words)) => self.decorations.push((decoration, words.to_vec())),
                _ => {}
            }
        }
    }

    fn child(&self, globals: &Globals, index: u32) -> Option<Part> {
        let (ty, path) = (globals.member_type(self.ty, index)?, [&self.path[..], &[index]].concat());
        let mut child = Part { ty, path, name: index.to_string(), decorations: self.decorations.clone() };
        // Only the first part is at its parent's location. The others follow it.
        child.decorations.retain(|found| index == 0 || found.0 != Decoration::Location);
        child.inherit(globals, self.ty.value(), Some(index));
        if !self.name.is_empty() {
            child.name = format!("{}_{}", self.name, child.name);
        }
        Some(child)
    }
}

pub(super) fn flatten(module: &mut Module) -> Result {
    for variable in module.all() {
        let Some((class, ty)) = variable_in(module, variable, &[StorageClass::Input, StorageClass::Output]) else {
            continue;
        };
        let mut whole = Part { ty, path: Vec::new(), name: String::new(), decorations: Vec::new() };
        whole.inherit(module, variable, None);
        if whole.is_leaf(module) {
            continue;
        }
        let mut parts = leaves(module, whole)?;
        if let Some(accessed) = accessed_members(module, variable) {
            parts.retain(|part| part.word(Decoration::BuiltIn).is_none() || accessed.contains(&part.path[0].into()));
        }
        let parts: Vec<_> = parts.into_iter().map(|part| (declare(module, class, &part), part)).collect();
        make_private(module, variable, ty)?;
        for entry in module.entry_points.iter_mut().filter(|entry| entry.interface.contains(&variable)) {
            entry.interface.extend(parts.iter().map(|part| part.0));
            copy_parts(
                &mut Editor::new(&mut module.globals, &mut module.functions[entry.function.index()]),
                variable,
                class,
                &parts,
            );
        }
    }
    mark_integers_flat(module);
    // What is left of a block is an ordinary struct.
    let is_io = |decoration| matches!(decoration, Decoration::BuiltIn | Decoration::Location | Decoration::Component);
    module.all().for_each(|ty| {
        module.retain_annotations(ty, |note| note.member.is_none() || !note.decoration.is_some_and(is_io))
    });
    Ok(())
}

/// GLSL asks for `flat` only where an integer is read, and WGSL where it is written too.
fn mark_integers_flat(module: &mut Module) {
    let is_vertex = |entry: &&ir::EntryPoint| entry.model == ExecutionModel::Vertex;
    for &variable in module.entry_points.iter().filter(is_vertex).flat_map(|entry| &entry.interface) {
        let globals = &mut module.globals;
        let Some((_, ty)) = variable_in(globals, variable, &[StorageClass::Output]) else { continue };
        if globals[globals.scalar_type(ty)].op == Op::TypeInt && globals.has_decoration(variable, Decoration::Location)
        {
            globals.decorate(variable, Decoration::Flat, &[]);
        }
    }
}

/// The leaves in order, each with its location.
fn leaves(globals: &Globals, whole: Part) -> Result<Vec<Part>> {
    let (mut pending, mut leaves, mut next_location) = (vec![whole], Vec::new(), 0u32);
    for _ in 0..MAX_LEAVES {
        let Some(mut part) = pending.pop() else { return Ok(leaves) };
        if !part.is_leaf(globals) {
            let count = globals.member_count(part.ty).unwrap_or(0).min(MAX_LEAVES as u32);
            pending.extend((0..count).rev().filter_map(|index| part.child(globals, index)));
            continue;
        }
        if part.word(Decoration::BuiltIn).is_none() {
            let location = part.word(Decoration::Location).unwrap_or(next_location);
            part.decorations.retain(|found| found.0 != Decoration::Location);
            part.decorations.push((Decoration::Location, vec![location]));
            next_location = location.saturating_add(1);
        }
        leaves.push(part);
    }
    Err(Error::unsupported(format_args!("an input or output of more than {MAX_LEAVES} parts")))
}

/// The members of `variable` that code touches, unless it uses the whole. `gl_PerVertex` declares more than most use.
fn accessed_members(module: &Module, variable: Value) -> Option<FxHashSet<u64>> {
    let mut members = FxHashSet::default();
    for function in &module.functions {
        for &inst in function.order.iter().flat_map(|&block| function.insts(block)) {
            match (function[inst].op, function.values(inst)) {
                (Op::AccessChain | Op::InBoundsAccessChain, &[base, member, ..]) if base == variable => {
                    members.insert(module.scalar_bits(member)?);
                }
                (_, operands) if operands.contains(&variable) => return None,
                _ => {}
            }
        }
    }
    Some(members)
}

fn declare(globals: &mut Globals, class: StorageClass, part: &Part) -> Value {
    let is_mask = part.word(Decoration::BuiltIn) == Some(BuiltIn::SampleMask.0);
    let ty = if is_mask { globals.type_scalar(Scalar::U32) } else { part.ty };
    let variable = globals.variable(class, ty, None);
    globals.set_name(variable, &part.name);
    part.decorations.iter().for_each(|(decoration, words)| globals.decorate(variable, *decoration, words));
    variable
}

/// Moves `variable`, and the pointers into it, to the `Private` storage class.
fn make_private(module: &mut Module, variable: Value, ty: Type) -> Result {
    module[variable].ty = module.type_pointer(StorageClass::Private, ty);
    module[variable].flags.remove(Flags::KEEP);
    module.literals_mut(variable)[0] = StorageClass::Private.0;
    module.retain_annotations(variable, |annotation| annotation.decoration.is_none());
    module.functions.iter_mut().try_for_each(|function| {
        Editor::new(&mut module.globals, function).visit(|editor, inst| {
            if let (Some(&base), Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject) =
                (editor.function.values(inst).first(), editor.function[inst].op)
                && let Some(class) = editor.globals.storage_class(editor.type_of(base))
                && let Some(pointee) = editor.globals.pointee(editor.function[inst].ty)
            {
                editor.function[inst].ty = editor.globals.type_pointer(class, pointee);
            }
            Ok(Fate::Stays)
        })
    })
}

fn copy_parts(editor: &mut Editor<'_>, whole: Value, class: StorageClass, parts: &[(Value, Part)]) {
    let copy = |editor: &mut Editor<'_>| {
        for (outer, part) in parts {
            let path: Vec<Value> = part.path.iter().map(|&index| editor.globals.const_u32(index)).collect();
            let inner = (editor.access(whole, &path, part.ty), part.ty);
            let outer = (*outer, editor.globals.pointee(editor.type_of(*outer)).unwrap_or(part.ty));
            let (from, to) = if class == StorageClass::Input { (outer, inner) } else { (inner, outer) };
            let value = editor.emit(Op::Load, from.1, &[from.0]);
            let value = editor.cast(value, to.1);
            editor.store(to.0, value);
        }
    };
    if class == StorageClass::Input {
        copy(editor);
        return editor.flush_at_entry();
    }
    for block in editor.function.order.clone() {
        if matches!(editor.function.block(block).exit, Terminator::Return(_)) {
            copy(editor);
            editor.flush_at_end(block);
        }
    }
}
