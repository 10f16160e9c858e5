//! `gl_PerVertex` and the mesh shaders' blocks (GLSL 4.60 §7.1).

use hir::{
    BlockInfo, Extent, Layout, Member, Qualifier, Qualifiers, Span, Stages, Storage, Struct, Symbol, Type, TypeKind,
    Variable,
};
use spv::BuiltIn;

use super::row::{BOOL, Block, FLOAT, INT, Shape, VEC4};
use crate::builtins::availability::{ALWAYS, Availability, DESKTOP, NEVER, SHADING_RATE, needs, since};
use crate::checker::{Binding, Checker};
use crate::extensions::Extension::*;
use crate::limits::Limit;

pub(super) struct MemberRow {
    pub name: &'static str,
    pub blocks: Block,
    shape: Shape,
    built_in: BuiltIn,
    pub availability: Availability,
}

const fn member(
    name: &'static str,
    shape: Shape,
    built_in: BuiltIn,
    blocks: Block,
    availability: Availability,
) -> MemberRow {
    MemberRow { name, blocks, shape, built_in, availability }
}

const ARRAYED: Block = Block::IN.union(Block::OUT);
const CLASSIC: Block = ARRAYED.union(Block::VERTEX);
const MESH_VERTICES: Block = Block::MESH_VERTICES.union(Block::MESH_VERTICES_NV);
const VERTICES: Block = CLASSIC.union(MESH_VERTICES);
const PRIMITIVES: Block = Block::MESH_PRIMITIVES.union(Block::MESH_PRIMITIVES_NV);
const FLOATS: Shape = FLOAT.unsized_array();
const INTS: Shape = INT.unsized_array();
const STEREO: Availability = needs(&[NV_stereo_view_rendering]);
const PER_VIEW: Availability = needs(&[NVX_multiview_per_view_attributes]);

/// In the order that each block has them.
#[rustfmt::skip]
pub(super) static MEMBERS: [MemberRow; 22] = [
    member("gl_Position", VEC4, BuiltIn::Position, VERTICES, ALWAYS),
    member("gl_PointSize", FLOAT, BuiltIn::PointSize, VERTICES, ALWAYS),
    member("gl_ClipDistance", FLOATS, BuiltIn::ClipDistance, CLASSIC, DESKTOP),
    member("gl_CullDistance", FLOATS, BuiltIn::CullDistance, CLASSIC, since(450, NEVER)),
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
];

static GEOMETRY_POINT_SIZE: Availability = DESKTOP.or(&[EXT_geometry_point_size, OES_geometry_point_size]);
static TESSELLATION_POINT_SIZE: Availability = DESKTOP.or(&[EXT_tessellation_point_size, OES_tessellation_point_size]);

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
    fn flags(self) -> Qualifier {
        if PRIMITIVES.contains(self) { Qualifier::PER_PRIMITIVE } else { Qualifier::empty() }
    }
}

impl Checker<'_> {
    /// Creates the block that `name` is the instance or a member of.
    pub(super) fn name_builtin_block(&mut self, block: Block, name: Symbol, span: Span) -> Binding {
        if block == Block::VERTEX && self.has_vertex_block() {
            self.declaration_error(name, span, "the redeclaration of `gl_PerVertex` leaves this member out");
            self.scopes.bind_global(name, Binding::Invalid);
        } else {
            let mut members = Vec::with_capacity(4);
            for row in MEMBERS.iter().filter(|row| row.blocks.contains(block)) {
                if self.is_available(&row.availability) {
                    members.push(self.builtin_member(row, block));
                }
            }
            let instance = if block == Block::VERTEX { Symbol::EMPTY } else { name };
            let variable = self.builtin_block(block, instance, members, Qualifiers::default());
            self.add_builtin_block(variable);
        }
        self.scopes.get(name).unwrap_or(Binding::Invalid)
    }

    pub(super) fn has_vertex_block(&self) -> bool {
        self.module.globals.iter().map(|&global| &self.module.variables[global]).any(|variable| {
            let is_builtin = |member: &Member| member.qualifiers.get(Layout::BuiltIn).is_some();
            variable.name == Symbol::EMPTY && self.module.types.members(variable.ty).first().is_some_and(is_builtin)
        })
    }

    pub(super) fn builtin_member(&mut self, row: &MemberRow, block: Block) -> Member {
        let mut ty = self.type_of_shape(row.shape);
        let mut qualifiers = Qualifiers { flags: block.flags(), precision: row.shape.precision, ..Default::default() };
        qualifiers.set(Layout::BuiltIn, row.built_in.0);
        if row.name.ends_with("PerViewNV") && !CLASSIC.contains(block) {
            qualifiers.flags |= Qualifier::PER_VIEW;
            ty =
                self.module.types.array(ty, Extent::Literal(self.options.limits.get(Limit::MaxMeshViewCountNv) as u32));
        }
        Member { name: self.module.names.intern(row.name.as_bytes()), span: Span::NONE, ty, qualifiers }
    }

    pub(super) fn builtin_block(
        &mut self,
        block: Block,
        instance: Symbol,
        members: Vec<Member>,
        mut qualifiers: Qualifiers,
    ) -> Variable {
        qualifiers.flags |= block.flags();
        let name = self.module.names.intern(block.type_name().as_bytes());
        let info = BlockInfo { packing: None, qualifiers: qualifiers.clone() };
        let (id, mut ty) =
            self.module.types.declare_struct(Struct { name, span: Span::NONE, members, block: Some(info) });
        self.complete_struct(id);
        if instance != Symbol::EMPTY {
            ty = self.module.types.implicit_array(ty);
        }
        Variable { name: instance, span: Span::NONE, ty, storage: block.storage(), qualifiers, initializer: None }
    }

    pub(super) fn add_builtin_block(&mut self, variable: Variable) {
        let Variable { name, ty, .. } = variable;
        let id = self.add_global(variable);
        if name != Symbol::EMPTY {
            return self.scopes.bind_global(name, Binding::Variable(id));
        }
        for (position, member) in (0..).zip(self.module.types.members(ty)) {
            self.scopes.bind_global(member.name, Binding::Member(id, position));
        }
    }

    /// A member of a built-in block is selected.
    #[inline]
    pub fn check_builtin_member(&mut self, name: Symbol, span: Span) {
        let stage = self.module.stage;
        if stage.is_in(Stages::TESSELLATION | Stages::GEOMETRY) && self.module.names.bytes(name) == b"gl_PointSize" {
            let availability =
                if stage.is_in(Stages::GEOMETRY) { &GEOMETRY_POINT_SIZE } else { &TESSELLATION_POINT_SIZE };
            self.require_available(availability, "`gl_PointSize` in this stage", span);
        }
    }

    /// If a block lacks this built-in member for want of a version or an extension, reports that and says so.
    #[cold]
    pub fn report_withheld_member(&mut self, name: Symbol, span: Span) -> bool {
        let Some(row) = MEMBERS.iter().find(|row| row.name == self.name(name)) else { return false };
        !self.require_available(&row.availability, &format!("`{}`", row.name), span)
    }

    /// The limits on `gl_ClipDistance` and `gl_CullDistance`, whose sizes may follow from their use.
    pub(super) fn check_distance_counts(&mut self) {
        for position in 0..self.module.globals.len() {
            let (types, variable) = (&self.module.types, &self.module.variables[self.module.globals[position]]);
            if !matches!(variable.storage, Storage::Input | Storage::Output) {
                continue;
            }
            let members =
                types.members(types.innermost(variable.ty)).iter().map(|it| (it.name, it.span, it.ty, &it.qualifiers));
            let too_long = members
                .chain([(variable.name, variable.span, variable.ty, &variable.qualifiers)])
                .find_map(|(name, span, ty, qualifiers)| Some((name, span, self.exceeded_limit(ty, qualifiers)?)));
            if let Some((name, span, limit)) = too_long {
                self.too_many_distances(name, span, limit);
            }
        }
    }

    pub(super) fn exceeded_limit(&self, mut ty: Type, qualifiers: &Qualifiers) -> Option<Limit> {
        let limit = match BuiltIn(qualifiers.get(Layout::BuiltIn)?) {
            BuiltIn::ClipDistance | BuiltIn::ClipDistancePerViewNV => Limit::MaxClipDistances,
            BuiltIn::CullDistance | BuiltIn::CullDistancePerViewNV => Limit::MaxCullDistances,
            _ => return None,
        };
        if qualifiers.has(Qualifier::PER_VIEW) {
            ty = self.module.types.element(ty)?;
        }
        let TypeKind::Array(_, length) = self.module.types.kind(ty) else { return None };
        (i64::from(length.default_value()?) > self.options.limits.get(limit).into()).then_some(limit)
    }

    #[cold]
    pub(super) fn too_many_distances(&mut self, name: Symbol, span: Span, limit: Limit) {
        let rule =
            format!("the array is longer than `gl_{}`, which is {}", limit.name(), self.options.limits.get(limit));
        self.declaration_error(name, span, &rule);
    }
}
