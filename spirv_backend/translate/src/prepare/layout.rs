//! Gives each buffer and push constant block the type that [`padding`](super::padding) finds for it, and converts
//! values as they are loaded and stored.

use std::rc::Rc;

use ir::spv::{Decoration, Op, StorageClass};
use ir::{Globals, Module, Type, Value};
use rustc_hash::FxHashMap;

use super::padding::{Form, Placed, Placer};
use super::{MAX_PARTS, variable_in};
use crate::editor::{Editor, Fate};
use crate::{Error, Result};

/// A pointer into a block whose stored type differs from the one that the code expects.
#[derive(Clone)]
struct Place {
    pointer: Value,
    placed: Rc<Placed>,
    /// For a column of a row-major matrix, which has no address: its index.
    column: Option<Value>,
}

pub(super) fn make_natural(module: &mut Module) -> Result {
    let (mut placer, mut variables) = (Placer::default(), FxHashMap::default());
    for variable in module.all() {
        let classes = [StorageClass::Uniform, StorageClass::StorageBuffer, StorageClass::PushConstant];
        let Some((class, ty)) = variable_in(module, variable, &classes) else { continue };
        let block = module.element_type(ty).unwrap_or(ty);
        hoist_access(module, variable, block);
        placer.is_uniform = class == StorageClass::Uniform && !module.has_decoration(block, Decoration::BufferBlock);
        let placed = placer.place_block(module, ty)?;
        if !matches!(placed.form, Form::Same) {
            module[variable].ty = module.type_pointer(class, placed.stored);
            variables.insert(variable, Place { pointer: variable, placed, column: None });
        }
    }
    module.functions.iter_mut().filter(|_| !variables.is_empty()).try_for_each(|function| {
        let mut places = variables.clone();
        Editor::new(&mut module.globals, function).visit(|editor, inst| rewrite(editor, &mut places, inst))
    })
}

/// The targets say whether a buffer is read-only on its variable, and have no write-only buffers.
fn hoist_access(globals: &mut Globals, variable: Value, block: Type) {
    let read_only = globals.annotations(block).filter(|note| note.decoration == Some(Decoration::NonWritable)).count();
    if read_only == globals.values(block).len() {
        globals.decorate(variable, Decoration::NonWritable, &[]);
    }
    globals.retain_annotations(variable, |note| note.decoration != Some(Decoration::NonReadable));
}

/// Every layout is now the natural one, which naga works out for itself.
pub(super) fn forget_decorations(globals: &mut Globals) {
    use Decoration as D;
    for global in globals.all() {
        if globals[global].op.is_type() {
            let is_layout = |decoration| {
                matches!(decoration, D::Offset | D::ArrayStride | D::MatrixStride | D::RowMajor | D::NonReadable)
            };
            globals.retain_annotations(global, |note| !note.decoration.is_some_and(is_layout));
        }
    }
}

fn rewrite(editor: &mut Editor<'_>, places: &mut FxHashMap<Value, Place>, inst: Value) -> Result<Fate> {
    let (op, values) = (editor.function[inst].op, editor.function.values(inst).to_vec());
    let Some(place) = values.iter().find_map(|operand| places.get(operand)).cloned() else { return Ok(Fate::Stays) };
    Ok(match (op, &place.placed.form) {
        (Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject, _) => {
            let pointee = editor.globals.pointee(editor.function[inst].ty).unwrap_or(place.placed.logical);
            let place = walk(editor, place, &values[1..], pointee)?;
            if let Form::Same = place.placed.form {
                return Ok(Fate::Becomes(place.pointer));
            }
            places.insert(inst, place);
            Fate::Goes
        }
        (Op::Load, _) => Fate::Becomes(load(editor, &place, editor.function[inst].ty)?),
        (Op::Store, _) => {
            store(editor, &place, values[1])?;
            Fate::Goes
        }
        (Op::ArrayLength, Form::Struct(members)) => {
            let member = members.last().map_or(0, |member| member.0);
            editor.function.rewrite(inst, op, &[place.pointer], &[member]);
            Fate::Stays
        }
        _ => return Err(Error::unsupported(format_args!("Op{op:?} on a padded part of a block"))),
    })
}

/// Follows `indices` to a `pointee`. If the form of the result is `Same`, its pointer is an ordinary one.
fn walk(editor: &mut Editor<'_>, place: Place, mut indices: &[Value], pointee: Type) -> Result<Place> {
    let (Place { pointer, mut placed, mut column }, mut path) = (place, Vec::new());
    loop {
        placed = match (&placed.form, indices.split_first(), column) {
            (Form::Same, ..) => {
                path.extend(indices.iter().chain(&column));
                return Ok(Place { pointer: editor.access(pointer, &path, pointee), placed, column: None });
            }
            (Form::Padded(inner), ..) => {
                path.push(editor.globals.const_u32(0));
                inner.clone()
            }
            (_, None, _) => return Ok(Place { pointer: editor.access(pointer, &path, placed.stored), placed, column }),
            (Form::Rows(_), Some((&index, rest)), None) => {
                (column, indices) = (Some(index), rest);
                continue;
            }
            (Form::Rows(element) | Form::Elements(element), Some((&index, rest)), _) => {
                path.push(index);
                indices = rest;
                element.clone()
            }
            (Form::Struct(members), Some((&index, rest)), _) => {
                let member = editor.globals.scalar_bits(index).and_then(|index| members.get(index as usize));
                let (index, member) = member.ok_or_else(|| Error::new("an access names no member of its struct"))?;
                path.push(editor.globals.const_u32(*index));
                indices = rest;
                member.clone()
            }
        };
    }
}

/// A pointer to each component of the column `ty` of a row-major matrix.
fn components(editor: &mut Editor<'_>, column: &Place, ty: Type) -> Result<Vec<Value>> {
    let (scalar, rows) = (editor.globals.scalar_type(ty), editor.globals.component_count(ty));
    let component = |row| {
        let row = editor.globals.const_u32(row);
        Ok(walk(editor, column.clone(), &[row], scalar)?.pointer)
    };
    (0..rows).map(component).collect()
}

fn load(editor: &mut Editor<'_>, place: &Place, ty: Type) -> Result<Value> {
    if place.column.is_none() {
        let stored = editor.emit(Op::Load, place.placed.stored, &[place.pointer]);
        return to_logical(editor, &place.placed, stored);
    }
    let (pointers, scalar) = (components(editor, place, ty)?, editor.globals.scalar_type(ty));
    let parts: Vec<Value> = pointers.into_iter().map(|pointer| editor.emit(Op::Load, scalar, &[pointer])).collect();
    Ok(editor.emit(Op::CompositeConstruct, ty, &parts))
}

fn store(editor: &mut Editor<'_>, place: &Place, value: Value) -> Result {
    if place.column.is_none() {
        let stored = to_stored(editor, &place.placed, value)?;
        editor.store(place.pointer, stored);
        return Ok(());
    }
    for (row, pointer) in (0..).zip(components(editor, place, editor.type_of(value))?) {
        let component = editor.extract(value, &[row]);
        editor.store(pointer, component);
    }
    Ok(())
}

/// The parts of `value`, each passed through `convert`.
fn map_parts(
    editor: &mut Editor<'_>,
    value: Value,
    mut convert: impl FnMut(&mut Editor<'_>, Value) -> Result<Value>,
) -> Result<Vec<Value>> {
    let count = editor.globals.member_count(editor.type_of(value)).unwrap_or(0);
    let part = |index| {
        if editor.insts.len() > MAX_PARTS {
            return Err(Error::unsupported(format_args!("copying over {MAX_PARTS} padded values at once")));
        }
        let part = editor.extract(value, &[index]);
        convert(editor, part)
    };
    (0..count).map(part).collect()
}

/// The type of the matrix whose columns are the rows of `matrix`.
fn transposed(globals: &mut Globals, matrix: &Placed, row: &Placed) -> Type {
    globals.type_matrix(row.logical, globals.member_count(matrix.stored).unwrap_or(0))
}

fn to_logical(editor: &mut Editor<'_>, placed: &Placed, stored: Value) -> Result<Value> {
    let member = |editor: &mut Editor<'_>, index, member| {
        let part = editor.extract(stored, &[index]);
        to_logical(editor, member, part)
    };
    let parts = match &placed.form {
        Form::Same => return Ok(stored),
        Form::Padded(inner) => return member(editor, 0, inner),
        Form::Struct(members) => {
            members.iter().map(|(index, placed)| member(editor, *index, placed)).collect::<Result<_>>()?
        }
        Form::Elements(element) | Form::Rows(element) => {
            map_parts(editor, stored, |editor, part| to_logical(editor, element, part))?
        }
    };
    let Form::Rows(row) = &placed.form else { return Ok(editor.emit(Op::CompositeConstruct, placed.logical, &parts)) };
    let ty = transposed(editor.globals, placed, row);
    let rows = editor.emit(Op::CompositeConstruct, ty, &parts);
    Ok(editor.emit(Op::Transpose, placed.logical, &[rows]))
}

fn to_stored(editor: &mut Editor<'_>, placed: &Placed, value: Value) -> Result<Value> {
    let zeros = |globals: &mut Globals| -> Vec<Value> {
        globals.values(placed.stored).to_vec().into_iter().map(|member| globals.const_null(member.as_type())).collect()
    };
    let parts = match &placed.form {
        Form::Same => return Ok(value),
        Form::Padded(inner) => [&[to_stored(editor, inner, value)?], &zeros(editor.globals)[1..]].concat(),
        Form::Struct(members) => {
            let mut parts = zeros(editor.globals);
            for (logical, (stored, member)) in (0..).zip(members) {
                let part = editor.extract(value, &[logical]);
                parts[*stored as usize] = to_stored(editor, member, part)?;
            }
            parts
        }
        Form::Elements(element) => map_parts(editor, value, |editor, part| to_stored(editor, element, part))?,
        Form::Rows(row) => {
            let ty = transposed(editor.globals, placed, row);
            let rows = editor.emit(Op::Transpose, ty, &[value]);
            map_parts(editor, rows, |editor, part| to_stored(editor, row, part))?
        }
    };
    Ok(editor.emit(Op::CompositeConstruct, placed.stored, &parts))
}
