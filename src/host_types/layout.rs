//! Finds host types that have the offsets and strides of a shader's blocks.
//!
//! A host type's size is a multiple of its alignment, and its arrays have no stride of their own. A shader's layout keeps
//! neither rule, so:
//!
//! | In the shader | On the host |
//! |---|---|
//! | a stride that is more than the element | the element is wrapped in a struct with padding |
//! | a member in the padding that ends a struct | a shorter struct, packed if its size calls for that |
//! | a member in the padding that ends an array | the array's last element is a field of its own |

use std::collections::{BTreeMap, HashMap, HashSet};

use reflect::{BaseType, DescriptorType, Member, Numeric, Qualifiers, Reflection, ScalarType};

use super::model::{Field, Model, Struct, Type};
use super::{PADDED, names};

/// The most that a type is taken to be aligned to: that of a SIMD register, which a mapped type may be.
const MAX_ALIGNMENT: u64 = 16;
/// Offsets in SPIR-V are words.
const MAX_SIZE: u64 = u32::MAX as u64;

type Result<T> = std::result::Result<T, String>;

/// Adds each block of a shader, and all that it holds or points to. Returns the structs that the shader uses.
pub(super) fn add_blocks(
    model: &mut Model,
    reflection: &Reflection,
    mapped: &BTreeMap<String, String>,
) -> Result<Vec<usize>> {
    let buffers = reflection.descriptors.iter().filter(|descriptor| {
        matches!(descriptor.descriptor_type, DescriptorType::UniformBuffer | DescriptorType::StorageBuffer)
    });
    let types = buffers.map(|buffer| &buffer.ty).chain(reflection.push_constants.iter().map(|block| &block.ty));
    let blocks = types.filter_map(|ty| ty.structure).collect();
    let mut layout = Layout { model, reflection, mapped, blocks, placed: HashMap::new(), used: Vec::new() };
    let mut next = 0;
    while let Some(&block) = layout.blocks.get(next) {
        layout.structure(block, Room { bytes: u64::MAX, alignment: MAX_ALIGNMENT })?;
        next += 1;
    }
    let mut seen = HashSet::new();
    layout.used.retain(|&index| seen.insert(index));
    Ok(layout.used)
}

struct Layout<'a> {
    model: &'a mut Model,
    reflection: &'a Reflection,
    mapped: &'a BTreeMap<String, String>,
    /// It grows by what references point to.
    blocks: Vec<usize>,
    /// By the index in the reflection, and the room that the struct fills.
    placed: HashMap<(usize, Room), Placed>,
    used: Vec<usize>,
}

/// Where a value goes: how many bytes it may take, and what its address is a multiple of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Room {
    bytes: u64,
    alignment: u64,
}

impl Room {
    fn part(self, offset: u64, bytes: u64) -> Room {
        Room { bytes, alignment: 1 << (self.alignment | offset).trailing_zeros() }
    }

    /// The room of each of a row of values that are this far apart.
    fn repeated(self, stride: u64) -> Room {
        self.part(stride, stride)
    }
}

#[derive(Clone)]
struct Placed {
    ty: Type,
    size: u64,
    alignment: u64,
}

/// A dimension of an array, or the columns or rows of a matrix.
#[derive(Clone, Copy)]
struct Level {
    /// `None` for an unsized array.
    length: Option<u64>,
    stride: u64,
}

/// A struct whose fields are being added.
struct Draft {
    structure: Struct,
    room: Room,
    alignment: u64,
}

impl Draft {
    fn new(name: String, room: Room) -> Self {
        let structure =
            Struct { name, size: room.bytes, packing: None, fields: Vec::new(), is_wrapper: false, tail: None };
        Self { structure, room, alignment: 1 }
    }

    fn push(&mut self, name: String, offset: u64, placed: Placed, about: String) {
        let allowed = self.room.part(offset, placed.size).alignment;
        if placed.alignment > allowed {
            self.structure.packing = Some(self.structure.packing.unwrap_or(allowed).min(allowed));
        }
        self.alignment = self.alignment.max(placed.alignment);
        if placed.size > 0 {
            self.structure.fields.push(Field { name, offset, size: placed.size, ty: placed.ty, about });
        }
    }
}

impl Layout<'_> {
    fn structure(&mut self, index: usize, room: Room) -> Result<Placed> {
        let source = &self.reflection.structs[index];
        let name = names::plain(&source.name, &format!("Struct{index}"));
        let mut members = Vec::new();
        for (position, member) in source.members.iter().enumerate() {
            let own_name = names::plain(&member.name, &format!("member{position}"));
            let offset = member.offset.ok_or_else(|| format!("`{name}.{own_name}` has no offset"))?;
            members.push((u64::from(offset), own_name, member));
        }
        members.sort_by_key(|&(offset, ..)| offset);
        let tail = members.pop_if(|(.., member)| is_unsized(member));
        let size = match &tail {
            Some((offset, ..)) => *offset,
            None => source.padded_size.ok_or_else(|| format!("`{name}` has a member with no size"))?,
        };
        let room = room.repeated(size.min(room.bytes));
        if room.bytes > MAX_SIZE {
            return Err(format!("`{name}` is over the limit of {MAX_SIZE} bytes"));
        }
        if let Some(placed) = self.placed.get(&(index, room)) {
            return Ok(placed.clone());
        }

        let mut draft = Draft::new(name.clone(), room);
        for (position, (offset, own_name, member)) in members.iter().enumerate() {
            let end = members.get(position + 1).map_or(room.bytes, |next| next.0.min(room.bytes));
            self.add_member(&mut draft, own_name.clone(), member, *offset..end)
                .map_err(|problem| format!("in `{name}.{own_name}`: {problem}"))?;
        }
        if let Some((offset, own_name, member)) = &tail {
            let levels = levels(member)?;
            let room = Room { bytes: u64::MAX, alignment: MAX_ALIGNMENT }.repeated(levels[0].stride);
            let Placed { ty, size, .. } = self.element(member, &levels[1..], room)?;
            draft.structure.tail =
                Some(Field { name: own_name.clone(), offset: *offset, size, ty, about: about(member) });
        }
        let (host_index, placed) = self.finish(draft);
        let remarks = members.iter().chain(&tail).flat_map(|(_, name, member)| remarks(name, member));
        self.model.remarks[host_index].extend(remarks);
        self.placed.insert((index, room), placed.clone());
        Ok(placed)
    }

    fn finish(&mut self, Draft { structure, alignment, .. }: Draft) -> (usize, Placed) {
        let (size, alignment) = (structure.size, structure.packing.unwrap_or(alignment));
        let index = self.model.add(structure);
        self.used.push(index);
        (index, Placed { ty: Type::Struct(index), size, alignment })
    }

    fn add_member(
        &mut self,
        draft: &mut Draft,
        mut name: String,
        member: &Member,
        bytes: std::ops::Range<u64>,
    ) -> Result<()> {
        let (mut offset, mut levels) = (bytes.start, levels(member)?);
        loop {
            let room = draft.room.part(offset, bytes.end.saturating_sub(offset));
            let whole = self.value(member, &levels, room)?;
            if whole.size <= room.bytes {
                draft.push(name, offset, whole, about(member));
                return Ok(());
            }
            let Some(Level { length: Some(length), stride }) = levels.first().copied() else { return Err(overlap()) };
            levels.remove(0);
            let element = self.element(member, &levels, room.repeated(stride))?;
            let others = array(element, length - 1);
            if others.size > room.bytes {
                return Err(overlap());
            }
            let start = offset;
            offset += others.size;
            draft.push(name.clone(), start, others, format!("{}; the last part is in the next field", about(member)));
            name += "_last";
        }
    }

    /// The type of a member within these levels. An array, a matrix or a vector may be too large for the room.
    fn value(&mut self, member: &Member, levels: &[Level], room: Room) -> Result<Placed> {
        let Some((level, inner)) = levels.split_first() else { return self.innermost(member, room) };
        if inner.is_empty()
            && let Some(matrix) = self.mapped_matrix(member, level.stride, room)
        {
            return Ok(matrix);
        }
        let length = level.length.ok_or("only the outermost dimension of the last member can be unsized")?;
        Ok(array(self.element(member, inner, room.repeated(level.stride))?, length))
    }

    /// As [`value`](Self::value), but padded to fill the room.
    fn element(&mut self, member: &Member, levels: &[Level], room: Room) -> Result<Placed> {
        let value = self.value(member, levels, room)?;
        if value.size > room.bytes {
            return Err("its elements overlap".to_owned());
        }
        if value.size == room.bytes {
            return Ok(value);
        }
        let name = match member.ty.name {
            _ if member.ty.is_reference => "Address".to_owned(),
            _ if levels.len() > usize::from(member.matrix_stride.is_some()) => "Array".to_owned(),
            BaseType::Numeric(numeric) if levels.is_empty() => spelling(member, vector_of(member, numeric)),
            BaseType::Numeric(matrix) => matrix.to_string(),
            ref other => names::plain(&other.to_string(), "Struct"),
        };
        let mut draft = Draft::new(format!("{}Stride{}", names::capitalized(&name), room.bytes), room);
        draft.structure.is_wrapper = true;
        draft.push("value".to_owned(), 0, value, "The element".to_owned());
        Ok(self.finish(draft).1)
    }

    fn innermost(&mut self, member: &Member, room: Room) -> Result<Placed> {
        match (&member.ty.name, member.ty.structure) {
            (_, pointee) if member.ty.is_reference => {
                self.blocks.extend(pointee);
                Ok(scalar(ScalarType::U64))
            }
            (_, Some(index)) => self.structure(index, room),
            (&BaseType::Numeric(numeric), _) => Ok(self.vector(vector_of(member, numeric), member.declared_bool, room)),
            (other, _) => Err(format!("a `{other}` has no bytes that the host can set")),
        }
    }

    fn vector(&self, vector: Numeric, is_bool: bool, room: Room) -> Placed {
        let size = u64::from(vector.scalar.stored_bytes()) * u64::from(vector.rows);
        match self.mapping(&vector.to_string(), vector.scalar, size, room) {
            Some(mapped) if !is_bool => mapped,
            _ if vector.rows > 1 => {
                array(self.vector(Numeric { rows: 1, ..vector }, is_bool, room), vector.rows.into())
            }
            _ => scalar(if is_bool { ScalarType::Bool } else { vector.scalar }),
        }
    }

    fn mapped_matrix(&self, member: &Member, stride: u64, room: Room) -> Option<Placed> {
        let BaseType::Numeric(matrix) = member.ty.name else { return None };
        if !matrix.is_matrix() || member.ty.is_reference || has_rows(member) {
            return None;
        }
        let is_tight = stride == u64::from(matrix.scalar.stored_bytes() * matrix.rows);
        let name = if is_tight { matrix.to_string() } else { format!("{PADDED}{matrix}") };
        self.mapping(&name, matrix.scalar, stride * u64::from(matrix.columns), room)
    }

    /// The user's type of this name, if the room suits whatever alignment it may have.
    fn mapping(&self, name: &str, scalar: ScalarType, size: u64, room: Room) -> Option<Placed> {
        let host = self.mapped.get(name)?;
        let alignment = if size.is_multiple_of(MAX_ALIGNMENT) { MAX_ALIGNMENT } else { scalar.stored_bytes().into() };
        (alignment <= room.alignment).then(|| Placed { ty: Type::Mapped(host.clone()), size, alignment })
    }
}

fn overlap() -> String {
    "it overlaps what comes after it".to_owned()
}

/// A float that the host lacks is the unsigned integer of its bits.
fn scalar(ty: ScalarType) -> Placed {
    let size = ty.stored_bytes().into();
    let host = match ty {
        ScalarType::F16 | ScalarType::BF16 => ScalarType::U16,
        _ if ty.is_special_float() => ScalarType::U8,
        _ => ty,
    };
    Placed { ty: Type::Scalar(host), size, alignment: size }
}

fn array(element: Placed, length: u64) -> Placed {
    Placed { ty: Type::Array(Box::new(element.ty), length), size: element.size.saturating_mul(length), ..element }
}

fn is_unsized(member: &Member) -> bool {
    member.ty.array.first().is_some_and(|outer| outer.length.value.is_none() && !outer.length.specializable)
}

fn has_rows(member: &Member) -> bool {
    member.qualifiers.contains(Qualifiers::ROW_MAJOR) && matrix_of(member).is_some()
}

fn matrix_of(member: &Member) -> Option<Numeric> {
    match member.ty.name {
        BaseType::Numeric(matrix) if matrix.is_matrix() && !member.ty.is_reference => Some(matrix),
        _ => None,
    }
}

/// The column or the row that a matrix is stored by. Any other type is itself.
fn vector_of(member: &Member, numeric: Numeric) -> Numeric {
    Numeric { columns: 1, rows: if has_rows(member) { numeric.columns } else { numeric.rows }, ..numeric }
}

/// From the outermost.
fn levels(member: &Member) -> Result<Vec<Level>> {
    let stride = |stride: Option<u32>| stride.filter(|&stride| stride > 0).map(u64::from).ok_or("it has no stride");
    let mut levels = Vec::new();
    for dimension in &member.ty.array {
        if dimension.length.specializable && dimension.length.value.is_none() {
            return Err("its default length is not known".to_owned());
        }
        levels.push(Level { length: dimension.length.value, stride: stride(dimension.stride)? });
    }
    if let Some(matrix) = matrix_of(member) {
        let length = if has_rows(member) { matrix.rows } else { matrix.columns };
        levels.push(Level { length: Some(length.into()), stride: stride(member.matrix_stride)? });
    }
    Ok(levels)
}

fn spelling(member: &Member, numeric: Numeric) -> String {
    let scalar = if member.declared_bool { ScalarType::Bool } else { numeric.scalar };
    Numeric { scalar, ..numeric }.to_string()
}

/// The member's type in the shader, and how to read the host's.
fn about(member: &Member) -> String {
    let (base, is_bits) = match member.ty.name {
        BaseType::Numeric(numeric) => {
            (spelling(member, numeric), numeric.scalar.is_float() && numeric.scalar.bits() < 32)
        }
        ref other => (names::plain(&other.to_string(), "struct"), false),
    };
    let lengths = member.ty.array.iter().map(|dimension| dimension.length.value);
    let dimensions: String =
        lengths.map(|length| length.map_or("[]".to_owned(), |length| format!("[{length}]"))).collect();
    let mut text = format!("`{base}{dimensions}`");
    for (applies, words) in [
        (member.ty.is_reference, ", as a device address"),
        (has_rows(member), ", row by row"),
        (member.declared_bool, ", as 0 or 1"),
        (is_bits, ", as its bits"),
    ] {
        if applies {
            text += words;
        }
    }
    text
}

fn remarks<'a>(name: &'a str, member: &'a Member) -> impl Iterator<Item = String> + 'a {
    member.ty.array.iter().filter(|dimension| dimension.length.specializable).map(move |dimension| {
        let cause = match dimension.length.constant_id {
            Some(id) => format!("specialization constant {id}"),
            None => "specialization constants".to_owned(),
        };
        format!("`{name}` is sized by {cause}, and has its default length here.")
    })
}
