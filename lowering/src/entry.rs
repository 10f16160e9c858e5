//! The entry point, its execution modes, and the rest of the module's header.

use hir::{Features, Stage, Stages};
use ir::spv::{
    AddressingModel, BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, MemoryModel, SourceLanguage,
    Version,
};
use ir::{EntryPoint, Mode, Source};

use crate::context::{Lowering, MAIN};

/// Where two SPIR-V extensions provide the same capability: the usual one and its GLSL extension, then the vendor's.
const VENDOR_TWINS: [[&str; 4]; 3] = [
    [
        "SPV_KHR_fragment_shader_barycentric",
        "GL_EXT_fragment_shader_barycentric",
        "SPV_NV_fragment_shader_barycentric",
        "GL_NV_fragment_shader_barycentric",
    ],
    [
        "SPV_KHR_compute_shader_derivatives",
        "GL_KHR_compute_shader_derivatives",
        "SPV_NV_compute_shader_derivatives",
        "GL_NV_compute_shader_derivatives",
    ],
    [
        "SPV_EXT_fragment_invocation_density",
        "GL_EXT_fragment_invocation_density",
        "SPV_NV_shading_rate",
        "GL_NV_shading_rate_image",
    ],
];

pub(crate) fn source_language(module: &hir::Module) -> (SourceLanguage, u32) {
    (if module.version.es { SourceLanguage::ESSL } else { SourceLanguage::GLSL }, module.version.number.into())
}

impl Lowering<'_> {
    pub fn declare_entry_point(&mut self) {
        let model = self.execution_model();
        self.module.entry_points.push(EntryPoint::new(model, MAIN, "main"));
        self.declare_models();
        self.declare_raw_requirements();
        // What the source spells out is its own affair.
        self.checked_requirements = self.requirement_counts();
        if self.hir.stage.is_in(Stages::WORKGROUP) {
            self.declare_workgroup_size();
        }
        for mode in &self.hir.modes {
            self.declare_mode(mode);
        }
        if self.hir.stage == Stage::Fragment && !self.states_mode(ExecutionMode::OriginUpperLeft) {
            let is_vulkan = self.hir.target.is_vulkan();
            let origin = if is_vulkan { ExecutionMode::OriginUpperLeft } else { ExecutionMode::OriginLowerLeft };
            self.add_mode(Mode::new(origin, &[]));
        }
        if self.options.names {
            let (language, version) = source_language(self.hir);
            self.module.sources.push(Source { language, version, file: None, text: None });
            self.module.source_extensions.extend(self.hir.extensions.iter().map(|&name| name.into()));
        }
    }

    fn declare_mode(&mut self, stated: &hir::ExecutionMode) {
        let (mode, (values, mut literals)) = (ExecutionMode(stated.mode), self.raw_operands(&stated.operands));
        match (mode, &mut literals[..]) {
            _ if mode == ExecutionMode::PixelCenterInteger && self.hir.target.is_vulkan() => return,
            // Vulkan has no mesh without room for a primitive.
            (ExecutionMode::OutputVertices | ExecutionMode::OutputPrimitivesEXT, [most]) if self.is_ext_mesh() => {
                *most = 1.max(*most)
            }
            _ => {}
        }
        self.add_mode(Mode { mode, values: values[..].into(), literals: literals[..].into() });
    }

    /// Whether the source asks for an execution mode.
    pub fn states_mode(&self, mode: ExecutionMode) -> bool {
        self.hir.modes.iter().any(|stated| stated.mode == mode.0)
    }

    /// Whether this is a mesh shader of GL_EXT_mesh_shader.
    #[inline]
    pub fn is_ext_mesh(&self) -> bool {
        self.hir.stage == Stage::Mesh && !self.hir.features.contains(Features::NV_MESH)
    }

    /// Also requires the stage's capability.
    fn execution_model(&mut self) -> ExecutionModel {
        let has = |feature| self.hir.features.contains(feature);
        let rays = if has(Features::NV_RAY_TRACING) { Capability::RayTracingNV } else { Capability::RayTracingKHR };
        let (model, capability) = match self.hir.stage {
            Stage::Vertex => (ExecutionModel::Vertex, Capability::Shader),
            Stage::TessControl => (ExecutionModel::TessellationControl, Capability::Tessellation),
            Stage::TessEvaluation => (ExecutionModel::TessellationEvaluation, Capability::Tessellation),
            Stage::Geometry => (ExecutionModel::Geometry, Capability::Geometry),
            Stage::Fragment => (ExecutionModel::Fragment, Capability::Shader),
            Stage::Compute => (ExecutionModel::GLCompute, Capability::Shader),
            Stage::RayGeneration => (ExecutionModel::RayGenerationKHR, rays),
            Stage::Intersection => (ExecutionModel::IntersectionKHR, rays),
            Stage::AnyHit => (ExecutionModel::AnyHitKHR, rays),
            Stage::ClosestHit => (ExecutionModel::ClosestHitKHR, rays),
            Stage::Miss => (ExecutionModel::MissKHR, rays),
            Stage::Callable => (ExecutionModel::CallableKHR, rays),
            Stage::Task if has(Features::NV_MESH) => (ExecutionModel::TaskNV, Capability::MeshShadingNV),
            Stage::Mesh if has(Features::NV_MESH) => (ExecutionModel::MeshNV, Capability::MeshShadingNV),
            Stage::Task => (ExecutionModel::TaskEXT, Capability::MeshShadingEXT),
            Stage::Mesh => (ExecutionModel::MeshEXT, Capability::MeshShadingEXT),
        };
        self.module.require_capability(capability);
        model
    }

    fn declare_models(&mut self) {
        if self.types.has_references {
            self.module.addressing_model = AddressingModel::PhysicalStorageBuffer64;
            self.module.require_capability(Capability::PhysicalStorageBufferAddresses);
        }
        if self.hir.has_memory_model() {
            self.node.span = self.hir.memory_model_cause;
            self.require_version(Version::V1_3, "this uses the Vulkan memory model, which");
            self.node.span = hir::Span::NONE;
            self.module.require_capability(Capability::VulkanMemoryModel);
        }
        if self.hir.features.contains(Features::VARIABLE_POINTERS) {
            self.module.require_capability(Capability::VariablePointers);
        }
    }

    fn add_mode(&mut self, mode: Mode) {
        if !self.module.entry_points[0].modes.contains(&mode) {
            self.module.require(mode.mode);
            self.module.entry_points[0].modes.push(mode);
        }
    }

    fn declare_workgroup_size(&mut self) {
        let hir::Workgroup { size, specialized } = self.hir.workgroup;
        // A tile shading rate takes the place of `LocalSize`.
        let has_rate = self.states_mode(ExecutionMode::TileShadingRateQCOM);
        if specialized != [None; 3] || (has_rate && size != [1; 3]) {
            let sizes = [0, 1, 2].map(|axis| match specialized[axis] {
                Some(variable) => self.binding(variable).id(),
                None => self.module.const_u32(size[axis]),
            });
            // SPIR-V 1.6 deprecates the built-in.
            if self.module.version >= Version::V1_6 && !has_rate {
                return self.add_mode(Mode::with_ids(ExecutionMode::LocalSizeId, &sizes));
            }
            let ty = self.ty(hir::Type::vector(hir::ScalarType::U32, 3));
            let constant = self.module.const_composite(ty, &sizes);
            self.module.decorate(constant, Decoration::BuiltIn, &[BuiltIn::WorkgroupSize.0]);
        }
        if !has_rate {
            self.add_mode(Mode::new(ExecutionMode::LocalSize, &size));
        }
    }

    /// Settles what only the whole translation decides: the memory model, and which of two twin extensions to name.
    pub fn complete_header(&mut self) {
        if self.module.capabilities.contains(&Capability::VulkanMemoryModel) {
            self.module.memory_model = MemoryModel::Vulkan;
        }
        for [usual, usual_source, vendors, vendors_source] in VENDOR_TWINS {
            if let Some(position) = self.module.extensions.iter().position(|name| name == usual)
                && self.has_extension(vendors_source)
                && !self.has_extension(usual_source)
            {
                self.module.extensions[position] = vendors.into();
            }
        }
    }
}
