//! Finds, for a type in a buffer or in shared memory, one that WGSL lays out with the same data in the same bytes.
//!
//! naga's WGSL has no offsets or strides, so gaps become members. In std140, `float[3]` becomes an array of
//! `struct { float value; uint pad, pad_1, pad_2; }`, and a `mat2` an array of two such structs around a `vec2`. A
//! row-major matrix becomes an array of its rows. An integer that an atomic operation reaches becomes an `atomic`.
//!
//! A buffer for which there is no such type is declared as [`words`](super::words).

use std::rc::Rc;

use ir::Type;
use ir::interface::{Declaration, Qualifiers};
use ir::spv::{Decoration, Op};
use naga::TypeInner;
use rustc_hash::FxHashMap;

use super::narrow::narrow_bits;
use super::types::{MAX_TYPE_DEPTH, Member, Shape, too_deep};
use super::{Ty, Unit};
use crate::{Error, Result};

/// How a type is stored.
pub(super) struct Stored {
    pub ty: Ty,
    pub form: Form,
}

pub(super) enum Form {
    /// As its values are.
    Same,
    Atomic,
    /// Each member, with its index in the stored struct.
    Struct(Vec<(u32, Rc<Stored>)>),
    /// An array of the elements of an array, the columns of a matrix, or the components of a vector.
    Elements(Rc<Stored>),
    /// An array of the rows of a matrix.
    Rows(Rc<Stored>),
    /// A struct with the value as its first member.
    Padded(Rc<Stored>),
}

/// What a member's decorations say about the matrices in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Matrices {
    pub stride: Option<u32>,
    pub is_row_major: bool,
}

impl Matrices {
    pub fn of(member: &Declaration) -> Matrices {
        Matrices { stride: member.matrix_stride, is_row_major: member.qualifiers.contains(Qualifiers::ROW_MAJOR) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Rules {
    /// No one else sees the bytes.
    Workgroup,
    Storage,
    /// Arrays and structs start at, and take, a multiple of 16 bytes.
    Uniform,
    /// There are no arrays.
    Immediate,
}

/// Everything but the type itself that decides how it is stored.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    rules: Rules,
    /// Whether atomic operations reach the variable, and whether they reach this part of it.
    has_atomics: bool,
    is_atomic: bool,
    matrices: Matrices,
    /// How many bytes it must fill.
    fill: u64,
    depth: usize,
}

pub(super) type Known = FxHashMap<(Type, Setting), Rc<Stored>>;

const UNIFORM_ALIGNMENT: u64 = 16;
const VECTOR_BYTES: u64 = 16;
/// A longer gap is an array.
const MAX_PADDING_VECTORS: u64 = 16;
const MAX_PADDING_MEMBERS: usize = 256;

fn misfit() -> Error {
    Error::unsupported("this layout in an array of buffers")
}

impl Unit<'_> {
    /// `atomics` is the variable's entry in [`Usage::atomic_variables`](super::usage::Usage).
    pub fn stored(&mut self, ty: Type, rules: Rules, atomics: Option<bool>) -> Result<Rc<Stored>> {
        let (has_atomics, is_atomic) = (atomics.is_some(), atomics == Some(true));
        self.place(ty, Setting { rules, has_atomics, is_atomic, matrices: Matrices::default(), fill: 0, depth: 0 })
    }

    fn place(&mut self, ty: Type, setting: Setting) -> Result<Rc<Stored>> {
        if let Some(stored) = self.types.stored.get(&(ty, setting)) {
            return Ok(stored.clone());
        }
        let inside = Setting { fill: 0, depth: setting.depth + 1, ..setting };
        let stored = match self.ir[ty].op {
            _ if setting.depth > MAX_TYPE_DEPTH => return Err(too_deep()),
            Op::TypeStruct => self.place_struct(ty, inside, setting.fill)?,
            _ if setting.fill > 0 => {
                let inner = self.place(ty, inside)?;
                self.pad(inner, setting.fill)?
            }
            Op::TypeMatrix => self.place_matrix(ty, inside)?,
            Op::TypeArray | Op::TypeRuntimeArray => self.place_array(ty, inside)?,
            _ if setting.rules != Rules::Workgroup && narrow_bits(self.ir, ty).is_some() => return Err(misfit()),
            _ if setting.is_atomic => self.place_atomics(ty)?,
            _ => self.same(ty)?,
        };
        self.types.stored.insert((ty, setting), stored.clone());
        Ok(stored)
    }

    fn same(&mut self, ty: Type) -> Result<Rc<Stored>> {
        Ok(Rc::new(Stored { ty: self.ty(ty)?, form: Form::Same }))
    }

    fn place_atomics(&mut self, ty: Type) -> Result<Rc<Stored>> {
        let shape = self.shape(ty)?;
        if !shape.is_integer() || shape.scalar.width != 4 {
            // The operation itself is refused, with its line.
            return self.same(ty);
        }
        let atomic = Rc::new(Stored { ty: self.unnamed_type(TypeInner::Atomic(shape.scalar)), form: Form::Atomic });
        if shape.count == 1 {
            return Ok(atomic);
        }
        Ok(Rc::new(Stored { ty: self.array_of(atomic.ty, Some(shape.count))?, form: Form::Elements(atomic) }))
    }

    fn pad(&mut self, inner: Rc<Stored>, fill: u64) -> Result<Rc<Stored>> {
        if self.stride(inner.ty) >= fill {
            return Ok(inner);
        }
        let (end, alignment) = self.layout(inner.ty);
        let mut members = Members { list: vec![Member::new("value", inner.ty)], end, alignment };
        self.pad_to(&mut members, fill)?;
        Ok(Rc::new(Stored { ty: self.struct_of(Some("Padded".into()), members.list)?, form: Form::Padded(inner) }))
    }

    /// The type of an array whose elements must be `stride` apart.
    fn strided(&mut self, element: &Stored, length: Option<u32>, stride: u64, rules: Rules) -> Result<Ty> {
        let fits = match rules {
            Rules::Workgroup => true,
            Rules::Storage => self.stride(element.ty) == stride,
            Rules::Uniform => self.stride(element.ty) == stride && stride.is_multiple_of(UNIFORM_ALIGNMENT),
            Rules::Immediate => false,
        };
        if fits { self.array_of(element.ty, length) } else { Err(misfit()) }
    }

    fn place_array(&mut self, ty: Type, setting: Setting) -> Result<Rc<Stored>> {
        let stride = self.ir.decoration_word(ty, Decoration::ArrayStride).unwrap_or(0).into();
        if setting.rules != Rules::Storage {
            self.check_length(ty)?;
        }
        let fill = if setting.rules == Rules::Workgroup { 0 } else { stride };
        let element = self.place(self.ir.values(ty)[0].as_type(), Setting { fill, ..setting })?;
        let ty = self.strided(&element, self.length(ty)?, stride, setting.rules)?;
        let form = if let Form::Same = element.form { Form::Same } else { Form::Elements(element) };
        Ok(Rc::new(Stored { ty, form }))
    }

    fn place_matrix(&mut self, ty: Type, Setting { matrices, rules, .. }: Setting) -> Result<Rc<Stored>> {
        let Some(stride) = matrices.stride.filter(|_| rules != Rules::Workgroup) else { return self.same(ty) };
        let (column, columns) = (self.shape(self.ir.values(ty)[0].as_type())?, self.count(ty)?);
        let (vector, count) =
            if matrices.is_row_major { (column.times(columns), column.count) } else { (column, columns) };
        let vector = self.shape_type(vector);
        if !matrices.is_row_major && self.stride(vector) == stride.into() {
            return self.same(ty);
        }
        let element = self.pad(Rc::new(Stored { ty: vector, form: Form::Same }), stride.into())?;
        let ty = self.strided(&element, Some(count), stride.into(), rules)?;
        let form = if matrices.is_row_major { Form::Rows(element) } else { Form::Elements(element) };
        Ok(Rc::new(Stored { ty, form }))
    }

    fn place_struct(&mut self, ty: Type, setting: Setting, fill: u64) -> Result<Rc<Stored>> {
        let mut declared: Vec<(u32, Declaration)> = (0..).zip(Declaration::of_members(self.ir, ty)).collect();
        declared.sort_by_key(|(_, member)| member.offset);
        let offset_of = |member: &Declaration| u64::from(member.offset.unwrap_or(0));
        let (mut placed, mut alignment) = (Vec::with_capacity(declared.len()), 1);
        for (position, (index, member)) in declared.iter().enumerate() {
            let is_atomic = setting.has_atomics && self.usage.atomic_members.contains(&(ty, *index));
            let setting = Setting { is_atomic, matrices: Matrices::of(member), ..setting };
            let mut part = self.place(member.ty, setting)?;
            let is_followed = position + 1 < declared.len() || fill > 0;
            if setting.rules == Rules::Uniform && self.ir[member.ty].op == Op::TypeStruct && is_followed {
                let fill = self.layout(part.ty).0.next_multiple_of(UNIFORM_ALIGNMENT);
                part = self.place(member.ty, Setting { fill, ..setting })?;
            }
            alignment = alignment.max(self.layout(part.ty).1);
            placed.push(part);
        }

        let mut members = Members { list: Vec::with_capacity(placed.len()), end: 0, alignment };
        let mut parts = Vec::with_capacity(placed.len());
        for ((index, member), part) in declared.into_iter().zip(placed) {
            if setting.rules != Rules::Workgroup {
                self.make_room(&mut members, offset_of(&member), part.ty, setting.rules)?;
            }
            members.list.push(Member::new(member.name, part.ty));
            parts.push((index, members.list.len() as u32 - 1, part));
        }
        if members.end.next_multiple_of(alignment) < fill {
            self.pad_to(&mut members, fill)?;
        }
        let is_in_place =
            |(index, stored, part): &(u32, u32, Rc<Stored>)| index == stored && matches!(part.form, Form::Same);
        let form = if members.list.len() == parts.len() && parts.iter().all(is_in_place) {
            Form::Same
        } else {
            parts.sort_by_key(|part| part.0);
            Form::Struct(parts.into_iter().map(|(_, index, part)| (index, part)).collect())
        };
        Ok(Rc::new(Stored { ty: self.struct_of(self.ir.name(ty), members.list)?, form }))
    }

    /// Pads `members` so that the next one, a `ty`, stands at `offset`.
    fn make_room(&mut self, members: &mut Members, offset: u64, ty: Ty, rules: Rules) -> Result {
        let (size, alignment) = self.layout(ty);
        let is_aggregate = matches!(self.out.types[ty].inner, TypeInner::Struct { .. } | TypeInner::Array { .. });
        let required = if is_aggregate && rules == Rules::Uniform { UNIFORM_ALIGNMENT } else { 1 };
        if offset < members.end || !offset.is_multiple_of(alignment.max(required)) {
            return Err(misfit());
        }
        if members.end.next_multiple_of(alignment) < offset {
            let first = members.list.len();
            self.pad_to(members, offset)?;
            let is_array = |pad: &Member| matches!(self.out.types[pad.ty].inner, TypeInner::Array { .. });
            if rules == Rules::Immediate && members.list[first..].iter().any(is_array) {
                return Err(misfit());
            }
        }
        members.end = offset + size;
        Ok(())
    }

    /// Adds members that reach `offset` and do not raise the struct's alignment.
    fn pad_to(&mut self, members: &mut Members, offset: u64) -> Result {
        let has_words = members.alignment >= 4 && offset.is_multiple_of(4);
        let scalar = if has_words { Shape::U32 } else { Shape::U32.of(naga::Scalar::F16) };
        members.end = members.end.next_multiple_of(scalar.scalar.width.into());
        let first = members.list.len();
        while members.end < offset {
            let vectors = (offset - members.end) / VECTOR_BYTES;
            let takes_vector =
                members.alignment >= VECTOR_BYTES && members.end.is_multiple_of(VECTOR_BYTES) && vectors > 0;
            let mut ty = self.shape_type(if takes_vector { Shape::U32.times(4) } else { scalar });
            if takes_vector && vectors > MAX_PADDING_VECTORS {
                ty = self.array_of(ty, Some(vectors as u32))?;
            }
            members.end += self.layout(ty).0;
            members.list.push(Member::new("pad", ty));
            if members.end > offset || members.list.len() - first > MAX_PADDING_MEMBERS {
                return Err(misfit());
            }
        }
        Ok(())
    }
}

/// The members of a stored struct.
struct Members {
    list: Vec<Member>,
    end: u64,
    alignment: u64,
}
