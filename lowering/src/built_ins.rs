//! What built-in variables ask of the module.

use hir::{Features, Layout, Stage, Stages, Variable};
use ir::spv::{BuiltIn, Capability, ExecutionMode, Op, Version};
use ir::{Type, Value};

use crate::context::Lowering;
use crate::places::Place;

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

/// A mesh shader's arrays of indices, each with the primitive that it is for.
const PRIMITIVE_INDICES: [(BuiltIn, ExecutionMode, &str); 3] = [
    (BuiltIn::PrimitivePointIndicesEXT, ExecutionMode::OutputPoints, "points"),
    (BuiltIn::PrimitiveLineIndicesEXT, ExecutionMode::OutputLinesEXT, "lines"),
    (BuiltIn::PrimitiveTriangleIndicesEXT, ExecutionMode::OutputTrianglesEXT, "triangles"),
];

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

    /// Refuses a mesh shader's indices for another primitive than its own.
    pub fn check_primitive_indices(&mut self, built_in: BuiltIn) {
        if let Some((.., primitive)) =
            PRIMITIVE_INDICES.iter().find(|row| row.0 == built_in && !self.states_mode(row.1))
        {
            self.fail(Type::NONE, format!("these indices are for a mesh shader with `layout({primitive}) out`"));
        }
    }

    /// Refuses the use of an output that Vulkan only lets a tessellation control shader declare.
    pub fn check_control_output(&mut self, variable: &Variable) {
        let built_in = variable.qualifiers.get(Layout::BuiltIn).map(BuiltIn);
        if matches!(built_in, Some(BuiltIn::Layer | BuiltIn::ViewportIndex)) && self.hir.target.is_vulkan() {
            let rule = "under Vulkan a control shader has no layer or viewport: set it in the evaluation shader";
            self.fail(Type::NONE, rule);
        }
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

    /// The value of an input that SPIR-V does not give as the source expects it.
    #[inline]
    pub fn adapted_input(&mut self, place: &mut Place, variable: &Variable) -> Option<Value> {
        let built_in = BuiltIn(variable.qualifiers.get(Layout::BuiltIn)?);
        if built_in == BuiltIn::FragCoord
            && self.hir.target.is_vulkan()
            && self.states_mode(ExecutionMode::PixelCenterInteger)
        {
            // Vulkan's pixels always have their centres at halves.
            let (content, shift) = (self.load_stored(place), [0.5, 0.5, 0.0, 0.0].map(|it| self.module.const_f32(it)));
            let shift = self.module.const_composite(place.pointee, &shift);
            return Some(self.emit(Op::FSub, place.pointee, &[content, shift]));
        }
        required_type(built_in).filter(|&required| required != variable.ty)?;
        let (content, expected) = (self.load_stored(place), self.ty(variable.ty));
        Some(self.adapt_built_in(content, expected))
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
