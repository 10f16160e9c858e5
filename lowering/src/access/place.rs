//! Places: a variable or buffer reference, and the members, elements and swizzles that follow it.

use hir::{Layout, Qualifier, Swizzle};
use ir::spv::{BuiltIn, Decoration, Op, StorageClass};
use ir::{Type, Value};
use smallvec::SmallVec;

use crate::declarations::Declarations;
use crate::emitter::Emitter;
use crate::operations::composites;
use crate::requirements::built_ins;
use crate::shapes;

/// Where a value lies. Nothing is emitted for the path until the place is loaded, stored or pointed to.
#[derive(Clone)]
pub struct Place {
    /// A pointer, or without a storage class the value itself.
    pub base: Value,
    pub class: Option<StorageClass>,
    /// If `base` is an untyped pointer, the type that the indices start from.
    pub viewed_as: Option<Type>,
    /// The steps of an access chain from `base`.
    pub indices: SmallVec<[Value; 4]>,
    /// If the path has come to a row of a flattened array of descriptors, the row's number.
    pub row: Option<Value>,
    /// What the indices lead to.
    pub pointee: Type,
    /// Applied last; it may be empty.
    pub swizzle: Swizzle,
    /// The type of the whole path in the source.
    pub ty: hir::Type,
    /// The memory qualifiers met on the way, and `NON_UNIFORM`.
    pub qualifiers: Qualifier,
    /// Under a buffer reference, the union of the bits that the address may have; otherwise 0.
    pub address_bits: u32,
    /// With `invert_y`, what a part of `gl_Position` is multiplied by on its way to memory and back.
    pub sign: Option<Value>,
}

impl Place {
    #[inline]
    pub fn new(base: Value, class: Option<StorageClass>, pointee: Type, ty: hir::Type) -> Place {
        let (indices, swizzle) = Default::default();
        Place {
            base,
            class,
            viewed_as: None,
            indices,
            row: None,
            pointee,
            swizzle,
            ty,
            qualifiers: Qualifier::empty(),
            address_bits: 0,
            sign: None,
        }
    }
}

pub const INHERITED: Qualifier = Qualifier::MEMORY.union(Qualifier::NON_UNIFORM);

pub fn value_place(out: &Emitter, value: Value, ty: hir::Type) -> Place {
    Place::new(value, None, out.type_of(value), ty)
}

pub fn select_member(out: &mut Emitter, place: &mut Place, index: u32) {
    let member = &out.hir.types.members(place.ty)[index as usize];
    place.qualifiers |= member.qualifiers.flags & INHERITED;
    if let Some(built_in) = member.qualifiers.get(Layout::BuiltIn) {
        built_ins::use_built_in_member(out.hir, &mut out.module, BuiltIn(built_in));
    }
    if place.address_bits != 0 {
        let word = |decoration| out.module.member_decoration(place.pointee, index, decoration)?.first().copied();
        place.address_bits |= word(Decoration::Offset).unwrap_or(0) | word(Decoration::MatrixStride).unwrap_or(0);
        if out.module.member_decoration(place.pointee, index, Decoration::RowMajor).is_some() {
            // A column of such a matrix is scattered, so nothing is known of its address.
            place.address_bits |= 1;
        }
    }
    select_part(out, place, index);
    invert_position(out, place, &member.qualifiers);
}

#[inline]
pub fn invert_position(out: &mut Emitter, place: &mut Place, qualifiers: &hir::Qualifiers) {
    if out.options.invert_y
        && (place.class, qualifiers.get(Layout::BuiltIn)) == (Some(StorageClass::Output), Some(BuiltIn::Position.0))
        && out.hir.stage != hir::Stage::TessControl
    {
        let signs = [1.0, -1.0, 1.0, 1.0].map(|sign| out.module.const_f32(sign));
        place.sign = Some(out.module.const_composite(place.pointee, &signs));
    }
}

/// Steps to a part whose position is known.
pub fn select_part(out: &mut Emitter, place: &mut Place, position: u32) {
    if place.class.is_none() {
        place.base = composites::extract(out, place.base, position);
        place.pointee = out.type_of(place.base);
    } else {
        let index = out.index_constant(position);
        push_index(out, place, index, Some(position));
    }
}

pub fn push_index(out: &mut Emitter, place: &mut Place, index: Value, position: Option<u32>) {
    let part = out.module.member_type(place.pointee, position.unwrap_or(0)).unwrap_or(place.pointee);
    if place.address_bits != 0 {
        let is_member = out.module[place.pointee].op == Op::TypeStruct;
        let component_bits = if is_member { None } else { out.module.width(part) };
        let stride = out.module.decoration_word(place.pointee, Decoration::ArrayStride);
        let stride = stride.or(component_bits.map(|bits| bits.div_ceil(8))).unwrap_or(0);
        place.address_bits |= stride.wrapping_mul(position.unwrap_or(1));
    }
    place.sign = place.sign.map(|signs| match position {
        Some(position) => composites::extract(out, signs, position),
        None => out.body.emit(Op::VectorExtractDynamic, part, &[signs, index]),
    });
    place.indices.push(index);
    place.pointee = part;
}

/// Makes a value addressable.
pub fn move_to_memory(decls: &mut Declarations, place: &mut Place) {
    if shapes::is_any_constant(&decls.out.module, place.base) {
        place.base = decls.constant_holder(place.base);
        place.class = Some(StorageClass::Private);
    } else {
        let copy = decls.out.temporary(place.pointee);
        decls.out.body.store(copy, place.base);
        place.base = copy;
        place.class = Some(StorageClass::Function);
    }
}
