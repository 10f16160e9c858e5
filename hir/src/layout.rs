//! Where values lie: byte offsets in blocks (OpenGL 4.6 §7.6.2.2, GL_EXT_scalar_block_layout), and locations.

use const_eval::ScalarType;

use crate::{
    Extent, Features, Layout, Member, Module, Packing, Qualifier, Stage, Storage, Type, TypeKind, Types, Variable,
};

/// Of a plain vector. A longer one is aligned as if it had this many.
const MOST_COMPONENTS: u32 = 4;
/// Under std140, arrays and structs are aligned at least as a `vec4` is.
const STD140_ALIGNMENT: u32 = 16;

/// Everything beside the type that decides a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub packing: Packing,
    pub row_major: bool,
    /// A vector needs only its component's alignment, as long as it does not straddle 16 bytes, and under std140 a
    /// member may start in the last row of an array or matrix. As in glslang, this moves members within their struct
    /// and changes no struct's size.
    pub hlsl_offsets: bool,
}

impl Rules {
    pub fn new(module: &Module, packing: Packing) -> Rules {
        Rules { packing, row_major: false, hlsl_offsets: module.features.contains(Features::HLSL_OFFSETS) }
    }

    /// The rules inside a member, which may choose its own matrix order.
    pub fn inside(self, member: &Member) -> Rules {
        if !member.qualifiers.has(Qualifier::MATRIX_ORDER) {
            return self;
        }
        Rules { row_major: member.qualifiers.has(Qualifier::ROW_MAJOR), ..self }
    }
}

/// Sizes saturate, so that a huge type can be refused after the fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    pub size: u32,
    pub alignment: u32,
    /// Between an array's elements or a matrix's vectors; 0 for other types.
    pub stride: u32,
}

fn round_up(value: u32, alignment: u32) -> u32 {
    value.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}

fn vector(scalar: ScalarType, length: u32, packing: Packing) -> Footprint {
    let bytes = scalar.stored_bytes();
    let lanes = if packing == Packing::Scalar { 1 } else { length.min(MOST_COMPONENTS).next_power_of_two() };
    Footprint { size: bytes.saturating_mul(length), alignment: bytes * lanes, stride: 0 }
}

fn repeated(element: Footprint, count: u32, packing: Packing) -> Footprint {
    let alignment =
        if packing == Packing::Std140 { element.alignment.max(STD140_ALIGNMENT) } else { element.alignment };
    let stride = round_up(element.size, alignment);
    let last = if packing == Packing::Scalar { element.size } else { stride };
    Footprint { size: stride.saturating_mul(count.max(1) - 1).saturating_add(last), alignment, stride }
}

pub fn footprint(types: &Types, ty: Type, rules: Rules) -> Footprint {
    let length = |extent: Extent| extent.default_value().unwrap_or(1);
    match types.kind(ty) {
        TypeKind::Scalar(scalar) => vector(scalar, 1, rules.packing),
        TypeKind::Vector(scalar, size) => vector(scalar, size, rules.packing),
        TypeKind::Matrix { scalar, columns, rows } => {
            let (count, size) = if rules.row_major { (rows, columns) } else { (columns, rows) };
            repeated(vector(scalar, size, rules.packing), count, rules.packing)
        }
        TypeKind::Array(element, extent) => repeated(footprint(types, element, rules), length(extent), rules.packing),
        TypeKind::Struct(id) => {
            let mut placer = Placer::new(types, Rules { hlsl_offsets: false, ..rules });
            for member in &types.structs[id].members {
                placer.place(member);
            }
            placer.finish()
        }
        _ => match (types.scalar_of(ty), types.vector_length(ty)) {
            (Some(scalar), Some(extent)) => vector(scalar, length(extent), rules.packing),
            _ => vector(ScalarType::U64, 1, rules.packing),
        },
    }
}

/// Lays out the members of one struct or block, in order.
pub struct Placer<'a> {
    types: &'a Types,
    rules: Rules,
    end: u32,
    alignment: u32,
}

impl<'a> Placer<'a> {
    pub fn new(types: &'a Types, rules: Rules) -> Self {
        Placer { types, rules, end: 0, alignment: if rules.packing == Packing::Std140 { STD140_ALIGNMENT } else { 1 } }
    }

    /// The next member's offset and footprint.
    pub fn place(&mut self, member: &Member) -> (u32, Footprint) {
        let mut found = footprint(self.types, member.ty, self.rules.inside(member));
        self.alignment = self.alignment.max(found.alignment);
        let start = member.qualifiers.get(Layout::Offset).unwrap_or(self.end);
        if self.rules.hlsl_offsets {
            self.tighten(member, start, &mut found);
        }
        let offset = round_up(start, found.alignment.max(member.qualifiers.get(Layout::Align).unwrap_or(1)));
        self.end = offset.saturating_add(found.size);
        (offset, found)
    }

    /// Applies [`Rules::hlsl_offsets`] to a member that may lie from `start` on.
    fn tighten(&self, member: &Member, start: u32, found: &mut Footprint) {
        let rules = self.rules.inside(member);
        match self.types.kind(member.ty) {
            TypeKind::Vector(scalar, _) if scalar.stored_bytes() <= ScalarType::F32.stored_bytes() => {
                let fits = round_up(start, scalar.stored_bytes()) % ROW + found.size <= ROW;
                found.alignment = if fits || rules.packing == Packing::Scalar { scalar.stored_bytes() } else { ROW };
            }
            TypeKind::Array(..) | TypeKind::Matrix { .. } if rules.packing == Packing::Std140 => {
                found.size = found.size.saturating_sub(free_tail(self.types, member.ty, rules.row_major));
            }
            _ => {}
        }
    }

    /// The footprint of the whole.
    pub fn finish(self) -> Footprint {
        let size = if self.rules.packing == Packing::Scalar { self.end } else { round_up(self.end, self.alignment) };
        Footprint { size, alignment: self.alignment, stride: 0 }
    }
}

/// The bytes of one of HLSL's registers.
const ROW: u32 = 16;

/// How much of the end of a std140 array or matrix the next member may take. glslang frees the components that the
/// last vector lacks of four. For 64-bit types that can reach into the data, where we stop.
fn free_tail(types: &Types, ty: Type, row_major: bool) -> u32 {
    let last = types.innermost(ty);
    let (bytes, length) = match (last.numeric(), types.kind(last)) {
        (Some(it), _) => (it.scalar.stored_bytes(), if it.is_matrix() && row_major { it.columns } else { it.rows }),
        (_, TypeKind::Reference(_)) => (ScalarType::U64.stored_bytes(), 1),
        _ => return 0,
    };
    (bytes * (MOST_COMPONENTS - length)).min(round_up(bytes * length, ROW) - bytes * length)
}

/// How many locations a stage input or output of this type takes (GLSL 4.60 §4.4.1).
pub fn locations(types: &Types, ty: Type) -> u32 {
    match (ty.numeric(), types.kind(ty)) {
        (Some(numeric), _) => numeric.locations(),
        (_, TypeKind::Array(element, extent)) => {
            locations(types, element).saturating_mul(extent.default_value().unwrap_or(1))
        }
        (_, TypeKind::Struct(_)) => {
            types.members(ty).iter().map(|it| member_locations(types, it)).fold(0, u32::saturating_add)
        }
        _ => 1,
    }
}

/// The same for a member. All the views of a `perviewNV` array share their locations.
pub fn member_locations(types: &Types, member: &Member) -> u32 {
    match types.element(member.ty) {
        Some(one_view) if member.qualifiers.has(Qualifier::PER_VIEW) => locations(types, one_view),
        _ => locations(types, member.ty),
    }
}

/// The type that one vertex or primitive has of a stage variable: without the array that the stage puts around it.
pub fn per_vertex_type(module: &Module, variable: &Variable) -> Type {
    match module.types.kind(variable.ty) {
        TypeKind::Array(element, _) if is_arrayed(module.stage, variable.storage, variable.qualifiers.flags) => element,
        _ => variable.ty,
    }
}

/// Whether a stage variable has one element for each vertex or primitive.
pub fn is_arrayed(stage: Stage, storage: Storage, flags: Qualifier) -> bool {
    use {Stage::*, Storage::*};
    match (stage, storage) {
        (Geometry, Input) => true,
        (TessControl, Input | Output) | (TessEvaluation, Input) => !flags.contains(Qualifier::PATCH),
        (Fragment, Input) => flags.contains(Qualifier::PER_VERTEX),
        (Mesh, Output) => !flags.contains(Qualifier::PER_TASK),
        _ => false,
    }
}
