//! `gl_PerVertex` and the mesh shaders' blocks (GLSL 4.60 §7.1).

use hir::{Qualifier, Storage};
use spv::BuiltIn;

use super::row::{BOOL, Block, FLOAT, INT, Shape, VEC4};
use crate::builtins::availability::{
    ALWAYS, Availability, COMPATIBILITY, CULL_DISTANCES, DESKTOP, SHADING_RATE, needs,
};
use crate::tables::extensions::Extension::*;

pub(crate) struct MemberRow {
    pub name: &'static str,
    pub blocks: Block,
    pub shape: Shape,
    /// SPIR-V has none for what the fixed-function pipeline passes on.
    pub built_in: Option<BuiltIn>,
    pub availability: Availability,
}

const fn member(
    name: &'static str,
    shape: Shape,
    built_in: BuiltIn,
    blocks: Block,
    availability: Availability,
) -> MemberRow {
    MemberRow { name, blocks, shape, built_in: Some(built_in), availability }
}

const fn fixed(name: &'static str, shape: Shape) -> MemberRow {
    MemberRow { name, blocks: CLASSIC, shape, built_in: None, availability: COMPATIBILITY }
}

const ARRAYED: Block = Block::IN.union(Block::OUT);
pub(crate) const CLASSIC: Block = ARRAYED.union(Block::VERTEX);
const MESH_VERTICES: Block = Block::MESH_VERTICES.union(Block::MESH_VERTICES_NV);
const VERTICES: Block = CLASSIC.union(MESH_VERTICES);
const PRIMITIVES: Block = Block::MESH_PRIMITIVES.union(Block::MESH_PRIMITIVES_NV);
const FLOATS: Shape = FLOAT.unsized_array();
const INTS: Shape = INT.unsized_array();
const STEREO: Availability = needs(&[NV_stereo_view_rendering]);
const PER_VIEW: Availability = needs(&[NVX_multiview_per_view_attributes]);

/// In the order that each block has them.
#[rustfmt::skip]
pub(crate) static MEMBERS: [MemberRow; 29] = [
    member("gl_Position", VEC4, BuiltIn::Position, VERTICES, ALWAYS),
    member("gl_PointSize", FLOAT, BuiltIn::PointSize, VERTICES, ALWAYS),
    member("gl_ClipDistance", FLOATS, BuiltIn::ClipDistance, CLASSIC, DESKTOP),
    member("gl_CullDistance", FLOATS, BuiltIn::CullDistance, CLASSIC, CULL_DISTANCES),
    member("gl_ClipDistance", FLOATS, BuiltIn::ClipDistance, MESH_VERTICES, ALWAYS),
    member("gl_CullDistance", FLOATS, BuiltIn::CullDistance, MESH_VERTICES, ALWAYS),
    member("gl_ViewportMask", INTS, BuiltIn::ViewportMaskNV, Block::OUT, needs(&[NV_viewport_array2])),
    member("gl_SecondaryPositionNV", VEC4, BuiltIn::SecondaryPositionNV, ARRAYED, STEREO),
    member("gl_SecondaryViewportMaskNV", INTS, BuiltIn::SecondaryViewportMaskNV, Block::OUT, STEREO),
    member("gl_PositionPerViewNV", VEC4.unsized_array(), BuiltIn::PositionPerViewNV, ARRAYED, PER_VIEW),
    member("gl_ViewportMaskPerViewNV", INTS, BuiltIn::ViewportMaskPerViewNV, Block::OUT, PER_VIEW),
    member("gl_PositionPerViewNV", VEC4, BuiltIn::PositionPerViewNV, Block::MESH_VERTICES_NV, ALWAYS),
    member("gl_ClipDistancePerViewNV", FLOATS, BuiltIn::ClipDistancePerViewNV, Block::MESH_VERTICES_NV, ALWAYS),
    member("gl_CullDistancePerViewNV", FLOATS, BuiltIn::CullDistancePerViewNV, Block::MESH_VERTICES_NV, ALWAYS),
    member("gl_PrimitiveID", INT, BuiltIn::PrimitiveId, PRIMITIVES, ALWAYS),
    member("gl_Layer", INT, BuiltIn::Layer, PRIMITIVES, ALWAYS),
    member("gl_ViewportIndex", INT, BuiltIn::ViewportIndex, PRIMITIVES, ALWAYS),
    member("gl_CullPrimitiveEXT", BOOL, BuiltIn::CullPrimitiveEXT, Block::MESH_PRIMITIVES, ALWAYS),
    member("gl_PrimitiveShadingRateEXT", INT, BuiltIn::PrimitiveShadingRateKHR, Block::MESH_PRIMITIVES, SHADING_RATE),
    member("gl_ViewportMask", INTS, BuiltIn::ViewportMaskNV, Block::MESH_PRIMITIVES_NV, ALWAYS),
    member("gl_LayerPerViewNV", INT, BuiltIn::LayerPerViewNV, Block::MESH_PRIMITIVES_NV, ALWAYS),
    member("gl_ViewportMaskPerViewNV", INTS, BuiltIn::ViewportMaskPerViewNV, Block::MESH_PRIMITIVES_NV, ALWAYS),
    fixed("gl_ClipVertex", VEC4),
    fixed("gl_FrontColor", VEC4),
    fixed("gl_BackColor", VEC4),
    fixed("gl_FrontSecondaryColor", VEC4),
    fixed("gl_BackSecondaryColor", VEC4),
    fixed("gl_TexCoord", VEC4.unsized_array()),
    fixed("gl_FogFragCoord", FLOAT),
];

impl Block {
    pub fn type_name(self) -> &'static str {
        match self {
            Block::MESH_VERTICES => "gl_MeshPerVertexEXT",
            Block::MESH_PRIMITIVES => "gl_MeshPerPrimitiveEXT",
            Block::MESH_VERTICES_NV => "gl_MeshPerVertexNV",
            Block::MESH_PRIMITIVES_NV => "gl_MeshPerPrimitiveNV",
            _ => "gl_PerVertex",
        }
    }

    pub fn storage(self) -> Storage {
        if self == Block::IN { Storage::Input } else { Storage::Output }
    }

    /// What the block and each of its members are qualified with.
    pub fn flags(self) -> Qualifier {
        if PRIMITIVES.contains(self) { Qualifier::PER_PRIMITIVE } else { Qualifier::empty() }
    }
}
