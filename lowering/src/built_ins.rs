//! What built-in variables ask of the module.

use hir::{Features, Stage, Stages};
use ir::spv::{BuiltIn, Capability, Op, Version};
use ir::{Type, Value};

use crate::context::Lowering;

/// Every `gl_PerVertex` has these members, so their capabilities wait until they are used.
fn is_required_on_use(built_in: BuiltIn) -> bool {
    matches!(
        built_in,
        BuiltIn::PointSize
            | BuiltIn::ClipDistance
            | BuiltIn::CullDistance
            | BuiltIn::ViewportMaskNV
            | BuiltIn::SecondaryPositionNV
            | BuiltIn::SecondaryViewportMaskNV
            | BuiltIn::PositionPerViewNV
            | BuiltIn::ViewportMaskPerViewNV
    )
}

fn is_subgroup_mask(built_in: BuiltIn) -> bool {
    (BuiltIn::SubgroupEqMask..=BuiltIn::SubgroupLtMask).contains(&built_in)
}

/// The type that SPIR-V gives a built-in, where some GLSL name for it has another.
pub(crate) fn required_type(built_in: BuiltIn) -> Option<hir::Type> {
    match built_in {
        BuiltIn::ObjectToWorldKHR | BuiltIn::WorldToObjectKHR => Some(hir::Type::matrix(hir::ScalarType::F32, 4, 3)),
        BuiltIn::SubgroupSize => Some(hir::Type::UINT),
        _ => is_subgroup_mask(built_in).then_some(hir::Type::vector(hir::ScalarType::U32, 4)),
    }
}

impl Lowering<'_> {
    pub fn declare_built_in_member(&mut self, built_in: BuiltIn) {
        if !is_required_on_use(built_in) {
            self.require_built_in(built_in, false);
        }
    }

    pub fn use_built_in_member(&mut self, built_in: BuiltIn) {
        if is_required_on_use(built_in) {
            self.require_built_in(built_in, false);
        }
    }

    /// `is_arb` tells the subgroup variables of GL_ARB_shader_ballot from their GL_KHR_shader_subgroup twins.
    pub fn require_built_in(&mut self, built_in: BuiltIn, is_arb: bool) {
        let stage = self.hir.stage;
        let is_before_geometry = stage.is_in(Stages::VERTEX | Stages::TESSELLATION);
        let capability = match built_in {
            BuiltIn::PointSize if stage == Stage::Geometry => Capability::GeometryPointSize,
            BuiltIn::PointSize if stage.is_in(Stages::TESSELLATION) => Capability::TessellationPointSize,
            BuiltIn::Layer | BuiltIn::ViewportIndex if is_before_geometry && self.module.version < Version::V1_5 => {
                Capability::ShaderViewportIndexLayerEXT
            }
            BuiltIn::Layer if is_before_geometry => Capability::ShaderLayer,
            BuiltIn::ViewportIndex if is_before_geometry => Capability::ShaderViewportIndex,
            BuiltIn::ViewportIndex if stage != Stage::Mesh => Capability::MultiViewport,
            BuiltIn::Layer | BuiltIn::PrimitiveId if stage == Stage::Fragment => Capability::Geometry,
            BuiltIn::DrawIndex => Capability::DrawParameters,
            _ if is_arb => Capability::SubgroupBallotKHR,
            _ if is_subgroup_mask(built_in) => Capability::GroupNonUniformBallot,
            BuiltIn::SubgroupSize
            | BuiltIn::SubgroupLocalInvocationId
            | BuiltIn::NumSubgroups
            | BuiltIn::SubgroupId => Capability::GroupNonUniform,
            _ => return self.module.require(built_in),
        };
        self.module.require_capability(capability);
    }

    pub fn require_mesh_shading(&mut self) {
        let is_nv = self.hir.features.contains(Features::NV_MESH) || !self.has_extension("GL_EXT_mesh_shader");
        self.module.require_capability(if is_nv { Capability::MeshShadingNV } else { Capability::MeshShadingEXT });
    }

    /// Whether a built-in input can change while the invocation runs.
    pub fn is_volatile(&self, built_in: BuiltIn) -> bool {
        match built_in {
            BuiltIn::HelperInvocation => self.module.version >= Version::V1_6,
            BuiltIn::RayTmaxKHR => self.hir.stage == Stage::Intersection,
            BuiltIn::SubgroupSize | BuiltIn::SubgroupLocalInvocationId | BuiltIn::WarpIDNV | BuiltIn::SMIDNV => {
                self.hir.stage.is_in(Stages::RAY_TRACING - Stages::ANY_HIT)
            }
            _ => is_subgroup_mask(built_in) && self.hir.stage.is_in(Stages::RAY_TRACING - Stages::ANY_HIT),
        }
    }

    /// Turns the content of a built-in from its [`required_type`] to the type that the source expects.
    pub fn adapt_built_in(&mut self, content: Value, expected: Type) -> Value {
        if self.module[expected].op == Op::TypeMatrix {
            return self.emit(Op::Transpose, expected, &[content]);
        }
        let is_mask = !self.module.is_scalar(self.type_of(content));
        let bits = if is_mask { self.shuffle(content, &[0, 1]) } else { content };
        self.emit(Op::Bitcast, expected, &[bits])
    }
}
