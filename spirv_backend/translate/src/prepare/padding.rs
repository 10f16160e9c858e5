//! Finds, for a type with explicit offsets and strides, one whose natural layout puts the same data in the same bytes.
//!
//! naga's WGSL has no offsets or strides, so gaps become members. In std140, `float[3]` becomes an array of
//! `struct { float value; float pad[3] }`, and a `mat2` an array of two such structs around a `vec2`. A row-major
//! matrix becomes an array of its rows.

use std::rc::Rc;

use ir::spv::{Decoration, Op};
use ir::{Annotation, Arguments, Globals, Scalar, Type};
use rustc_hash::FxHashMap;

use super::MAX_DEPTH;
use crate::{Error, Result, label};

/// A type from a block, and how it is stored.
pub(super) struct Placed {
    pub logical: Type,
    pub stored: Type,
    pub form: Form,
    size: u64,
    align: u64,
}

pub(super) enum Form {
    /// The two types are one.
    Same,
    /// Each member, with its index in the stored struct.
    Struct(Vec<(u32, Rc<Placed>)>),
    /// An array of the elements of an array, or of the columns of a matrix.
    Elements(Rc<Placed>),
    /// An array of the rows of a matrix.
    Rows(Rc<Placed>),
    /// A struct with the value as its first member.
    Padded(Rc<Placed>),
}

/// What a member's decorations say about the matrices in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Matrices {
    stride: Option<u32>,
    is_row_major: bool,
}

/// Push constants cannot hold arrays, so a gap that could be among them is filled one vector at a time.
const MAX_PUSH_CONSTANT_VECTORS: u64 = 16;
const MAX_PADDING_MEMBERS: u64 = 1024;

#[derive(Default)]
pub(super) struct Placer {
    /// WGSL wants a struct in a uniform buffer to fill a multiple of 16 bytes.
    pub is_uniform: bool,
    known: FxHashMap<(Type, Matrices, u64, bool), Rc<Placed>>,
    depth: usize,
}

impl Placer {
    pub fn place_block(&mut self, globals: &mut Globals, ty: Type) -> Result<Rc<Placed>> {
        self.place(globals, ty, Matrices::default(), 0)
    }

    /// Places `ty`, padded so that it fills at least `fill` bytes of an array or struct.
    fn place(&mut self, globals: &mut Globals, ty: Type, matrices: Matrices, fill: u64) -> Result<Rc<Placed>> {
        let key = (ty, matrices, fill, self.is_uniform);
        if let Some(placed) = self.known.get(&key) {
            return Ok(placed.clone());
        }
        self.depth += 1;
        let placed = Rc::new(match globals[ty].op {
            _ if self.depth > MAX_DEPTH => {
                return Err(Error::unsupported(format_args!("a block nested over {MAX_DEPTH} deep")));
            }
            Op::TypeStruct => self.place_struct(globals, ty, fill)?,
            _ if fill > 0 => return self.pad(globals, ty, matrices, fill).inspect(|placed| self.leave(key, placed)),
            Op::TypeArray | Op::TypeRuntimeArray => self.place_array(globals, ty, matrices)?,
            Op::TypeMatrix => self.place_matrix(globals, ty, matrices)?,
            _ => vector(globals, ty)?,
        });
        self.leave(key, &placed);
        Ok(placed)
    }

    fn leave(&mut self, key: (Type, Matrices, u64, bool), placed: &Rc<Placed>) {
        self.depth -= 1;
        self.known.insert(key, placed.clone());
    }

    fn pad(&mut self, globals: &mut Globals, ty: Type, matrices: Matrices, fill: u64) -> Result<Rc<Placed>> {
        let inner = self.place(globals, ty, matrices, 0)?;
        if inner.size.next_multiple_of(inner.align) >= fill {
            return Ok(inner);
        }
        let mut body = Body { members: vec![inner.stored], end: inner.size, align: inner.align };
        body.pad_to(globals, fill)?;
        let stored = body.declare(globals, &[0]);
        globals.set_name(stored, "Padded");
        globals.set_member_name(stored, 0, "value");
        Ok(Rc::new(Placed { logical: ty, stored, size: body.size(), align: body.align, form: Form::Padded(inner) }))
    }

    /// Places the elements of an array. One with no stride is an array of descriptors.
    fn place_element(
        &mut self,
        globals: &mut Globals,
        ty: Type,
        matrices: Matrices,
        stride: Option<u32>,
    ) -> Result<Rc<Placed>> {
        let element = self.place(globals, ty, matrices, stride.unwrap_or(0).into())?;
        match stride {
            Some(stride) if element.size.next_multiple_of(element.align) != stride.into() => Err(Error::unsupported(
                format_args!("a stride of {stride} bytes for elements aligned to {}", element.align),
            )),
            _ => Ok(element),
        }
    }

    fn place_array(&mut self, globals: &mut Globals, ty: Type, matrices: Matrices) -> Result<Placed> {
        let (mut operands, stride) =
            (globals.values(ty).to_vec(), globals.decoration_word(ty, Decoration::ArrayStride));
        let element = self.place_element(globals, operands[0].as_type(), matrices, stride)?;
        let (size, align) =
            (u64::from(globals.member_count(ty).unwrap_or(0)) * u64::from(stride.unwrap_or(0)), element.align);
        if let Form::Same = element.form {
            return Ok(Placed { logical: ty, stored: ty, form: Form::Same, size, align });
        }
        operands[0] = element.stored.value();
        let stored = globals.intern_type(globals[ty].op, &operands, &[]);
        Ok(Placed { logical: ty, stored, form: Form::Elements(element), size, align })
    }

    fn place_matrix(&mut self, globals: &mut Globals, ty: Type, matrices: Matrices) -> Result<Placed> {
        let (column, columns) = (globals.values(ty)[0].as_type(), globals.literals(ty)[0]);
        let (vector, count) = match matrices.is_row_major {
            true => (globals.type_vector(globals.scalar_type(ty), columns), globals.component_count(column)),
            false => (column, columns),
        };
        let element = self.place_element(globals, vector, Matrices::default(), matrices.stride)?;
        let (size, align) = (element.size.next_multiple_of(element.align) * u64::from(count), element.align);
        if matches!(element.form, Form::Same) && !matrices.is_row_major {
            return Ok(Placed { logical: ty, stored: ty, form: Form::Same, size, align });
        }
        let count = globals.const_u32(count);
        let stored = globals.type_array(element.stored, count, None);
        let form = if matrices.is_row_major { Form::Rows(element) } else { Form::Elements(element) };
        Ok(Placed { logical: ty, stored, form, size, align })
    }

    fn place_struct(&mut self, globals: &mut Globals, ty: Type, fill: u64) -> Result<Placed> {
        let members = members_by_offset(globals, ty);
        let mut placed = Vec::new();
        for (position, member) in members.iter().enumerate() {
            let room = members.get(position + 1).map_or(0, |next| next.offset - member.offset);
            let mut part = self.place(globals, member.ty, member.matrices, 0)?;
            let rounded = part.size.next_multiple_of(16);
            if self.is_uniform && globals[member.ty].op == Op::TypeStruct && rounded <= room {
                part = self.place(globals, member.ty, member.matrices, rounded)?;
            }
            placed.push(part);
        }
        let mut body =
            Body { members: Vec::new(), end: 0, align: placed.iter().map(|part| part.align).max().unwrap_or(1) };
        let mut parts = Vec::new();
        for (member, part) in members.iter().zip(placed) {
            if member.offset < body.end || member.offset % part.align != 0 {
                let (offset, name) = (member.offset, label(globals, ty, "a block"));
                return Err(Error::unsupported(format_args!("the tightly packed member at offset {offset} of {name}")));
            } else if body.end.next_multiple_of(part.align) < member.offset {
                body.pad_to(globals, member.offset)?;
            }
            body.end = member.offset.saturating_add(part.size);
            body.members.push(part.stored);
            parts.push((member.index, body.members.len() as u32 - 1, part));
        }
        if body.size() < fill {
            body.pad_to(globals, fill)?;
        }
        parts.sort_by_key(|part| part.0);
        Ok(finish_struct(globals, ty, &body, parts.into_iter().map(|(_, index, part)| (index, part)).collect()))
    }
}

fn finish_struct(globals: &mut Globals, ty: Type, body: &Body, parts: Vec<(u32, Rc<Placed>)>) -> Placed {
    let (size, align) = (body.size(), body.align);
    let is_in_place = |(index, part): (u32, &(u32, Rc<Placed>))| part.0 == index && matches!(part.1.form, Form::Same);
    if body.members.len() == parts.len() && (0..).zip(&parts).all(is_in_place) {
        return Placed { logical: ty, stored: ty, form: Form::Same, size, align };
    }
    let indices: Vec<u32> = parts.iter().map(|part| part.0).collect();
    let stored = body.declare(globals, &indices);
    let notes: Vec<_> =
        globals.annotations(ty).map(|note| (note.member, note.decoration, note.arguments.words().to_vec())).collect();
    for (member, decoration, words) in notes {
        if member.is_none() || decoration.is_none() {
            let member = member.map(|member| indices[member as usize]);
            globals.annotate(stored, Annotation { member, decoration, arguments: Arguments::Literals(&words) });
        }
    }
    Placed { logical: ty, stored, form: Form::Struct(parts), size, align }
}

/// A scalar or vector.
fn vector(globals: &Globals, ty: Type) -> Result<Placed> {
    let unknown = || Error::unsupported(format_args!("Op{:?} in a block", globals[ty].op));
    let bytes = u64::from(globals.width(globals.scalar_type(ty)).ok_or_else(unknown)?.div_ceil(8).max(1));
    let components = u64::from(globals.component_count(ty));
    Ok(Placed {
        logical: ty,
        stored: ty,
        form: Form::Same,
        size: bytes * components,
        align: bytes * components.next_power_of_two(),
    })
}

struct Member {
    index: usize,
    ty: Type,
    offset: u64,
    matrices: Matrices,
}

fn members_by_offset(globals: &Globals, ty: Type) -> Vec<Member> {
    let member =
        |(index, ty): (usize, &ir::Value)| Member { index, ty: ty.as_type(), offset: 0, matrices: Matrices::default() };
    let mut members: Vec<Member> = globals.values(ty).iter().enumerate().map(member).collect();
    for annotation in globals.annotations(ty) {
        let Some(member) = annotation.member.map(|member| &mut members[member as usize]) else { continue };
        match (annotation.decoration, annotation.arguments.words()) {
            (Some(Decoration::Offset), &[offset]) => member.offset = offset.into(),
            (Some(Decoration::MatrixStride), &[stride]) => member.matrices.stride = Some(stride),
            (Some(Decoration::RowMajor), _) => member.matrices.is_row_major = true,
            _ => {}
        }
    }
    members.sort_by_key(|member| member.offset);
    members
}

/// The members of a stored struct.
struct Body {
    members: Vec<Type>,
    end: u64,
    align: u64,
}

impl Body {
    fn size(&self) -> u64 {
        self.end.checked_next_multiple_of(self.align).unwrap_or(u64::MAX)
    }

    /// Adds members that reach `offset` and do not raise the struct's alignment.
    fn pad_to(&mut self, globals: &mut Globals, offset: u64) -> Result {
        let scalar = if self.align >= 4 && offset.is_multiple_of(4) { Scalar::F32 } else { Scalar::F16 };
        let step = if scalar == Scalar::F32 { 4 } else { 2 };
        self.end = self.end.next_multiple_of(step);
        let first = self.members.len();
        while self.end < offset {
            let vectors = (offset - self.end) / 16;
            if self.align >= 16 && self.end.is_multiple_of(16) && vectors > 0 {
                let (vector, count) = (globals.type_numeric(Scalar::F32, 4), globals.const_u32(vectors as u32));
                let is_long = vectors > MAX_PUSH_CONSTANT_VECTORS;
                self.members.push(if is_long { globals.type_array(vector, count, None) } else { vector });
                self.end += if is_long { vectors * 16 } else { 16 };
            } else {
                self.members.push(globals.type_scalar(scalar));
                self.end += step;
            }
            if self.end > offset || (self.members.len() - first) as u64 > MAX_PADDING_MEMBERS {
                return Err(Error::unsupported(format_args!("the gap before offset {offset} of a block")));
            }
        }
        Ok(())
    }

    /// Declares the struct, and names the members other than those in `real` as padding.
    fn declare(&self, globals: &mut Globals, real: &[u32]) -> Type {
        let ty = globals.type_struct(&self.members);
        let mut is_padding = vec![true; self.members.len()];
        real.iter().for_each(|&index| is_padding[index as usize] = false);
        (0..)
            .zip(is_padding)
            .filter(|member| member.1)
            .for_each(|(index, _)| globals.set_member_name(ty, index, "pad"));
        ty
    }
}
