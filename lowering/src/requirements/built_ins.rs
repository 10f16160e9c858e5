//! What built-in variables ask of the module.

use hir::{Features, ScalarType, Stage, Stages};
use ir::spv::{BuiltIn, Capability, since};

use crate::shader;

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
    matches!(
        built_in,
        BuiltIn::SubgroupEqMask
            | BuiltIn::SubgroupGeMask
            | BuiltIn::SubgroupGtMask
            | BuiltIn::SubgroupLeMask
            | BuiltIn::SubgroupLtMask
    )
}

/// The type that SPIR-V gives a built-in, where some GLSL name for it has another.
pub fn required_type(built_in: BuiltIn) -> Option<hir::Type> {
    match built_in {
        BuiltIn::ObjectToWorldKHR | BuiltIn::WorldToObjectKHR => Some(hir::Type::matrix(ScalarType::F32, 4, 3)),
        BuiltIn::SubgroupSize => Some(hir::Type::UINT),
        _ => is_subgroup_mask(built_in).then_some(hir::Type::vector(ScalarType::U32, 4)),
    }
}

pub fn declare_built_in_member(hir: &hir::Module, module: &mut ir::Module, built_in: BuiltIn) {
    if !is_required_on_use(built_in) {
        require_built_in(hir, module, built_in, false);
    }
}

pub fn use_built_in_member(hir: &hir::Module, module: &mut ir::Module, built_in: BuiltIn) {
    if is_required_on_use(built_in) {
        require_built_in(hir, module, built_in, false);
    }
}

/// `is_arb` tells the subgroup variables of GL_ARB_shader_ballot from their GL_KHR_shader_subgroup twins.
pub fn require_built_in(hir: &hir::Module, module: &mut ir::Module, built_in: BuiltIn, is_arb: bool) {
    let stage = hir.stage;
    let is_before_geometry = stage.is_in(Stages::VERTEX | Stages::TESSELLATION);
    let capability = match built_in {
        BuiltIn::PointSize if stage == Stage::Geometry => Capability::GeometryPointSize,
        BuiltIn::PointSize if stage.is_in(Stages::TESSELLATION) => Capability::TessellationPointSize,
        BuiltIn::Layer | BuiltIn::ViewportIndex if is_before_geometry && module.version < since::LAYER_AND_VIEWPORT => {
            Capability::ShaderViewportIndexLayerEXT
        }
        BuiltIn::Layer if is_before_geometry => Capability::ShaderLayer,
        BuiltIn::ViewportIndex if is_before_geometry => Capability::ShaderViewportIndex,
        BuiltIn::ViewportIndex if stage != Stage::Mesh => Capability::MultiViewport,
        BuiltIn::Layer | BuiltIn::PrimitiveId if stage == Stage::Fragment => Capability::Geometry,
        BuiltIn::DrawIndex => Capability::DrawParameters,
        _ if is_arb => Capability::SubgroupBallotKHR,
        _ if is_subgroup_mask(built_in) => Capability::GroupNonUniformBallot,
        BuiltIn::SubgroupSize | BuiltIn::SubgroupLocalInvocationId | BuiltIn::NumSubgroups | BuiltIn::SubgroupId => {
            Capability::GroupNonUniform
        }
        _ => return module.require(built_in),
    };
    module.require_capability(capability);
}

pub fn require_mesh_shading(hir: &hir::Module, module: &mut ir::Module) {
    let is_nv = hir.features.contains(Features::NV_MESH) || !shader::has_extension(hir, "GL_EXT_mesh_shader");
    module.require_capability(if is_nv { Capability::MeshShadingNV } else { Capability::MeshShadingEXT });
}

/// Whether a built-in input can change while the invocation runs.
pub fn is_volatile(hir: &hir::Module, module: &ir::Module, built_in: BuiltIn) -> bool {
    match built_in {
        BuiltIn::HelperInvocation => module.version >= since::VOLATILE_HELPER_INVOCATION,
        BuiltIn::RayTmaxKHR => hir.stage == Stage::Intersection,
        BuiltIn::SubgroupSize | BuiltIn::SubgroupLocalInvocationId | BuiltIn::WarpIDNV | BuiltIn::SMIDNV => {
            hir.stage.is_in(Stages::RAY_TRACING - Stages::ANY_HIT)
        }
        _ => is_subgroup_mask(built_in) && hir.stage.is_in(Stages::RAY_TRACING - Stages::ANY_HIT),
    }
}
