//! The entry point, its execution modes, and the rest of the module's header.

use hir::{Features, ScalarType, Stage, Stages};
use ir::spv::{AddressingModel, BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, MemoryModel, since};
use ir::{EntryPoint, Mode, Source};

use crate::declarations::{Declarations, raw};
use crate::emitter::Emitter;
use crate::handles::MAIN;
use crate::shader;

/// A SPIR-V extension, and the GLSL extension that asks for it.
struct Extension {
    spirv: &'static str,
    glsl: &'static str,
}

/// Pairs of extensions that provide the same capability: the usual one, then a vendor's.
const VENDOR_TWINS: [(Extension, Extension); 3] = [
    (
        Extension { spirv: "SPV_KHR_fragment_shader_barycentric", glsl: "GL_EXT_fragment_shader_barycentric" },
        Extension { spirv: "SPV_NV_fragment_shader_barycentric", glsl: "GL_NV_fragment_shader_barycentric" },
    ),
    (
        Extension { spirv: "SPV_KHR_compute_shader_derivatives", glsl: "GL_KHR_compute_shader_derivatives" },
        Extension { spirv: "SPV_NV_compute_shader_derivatives", glsl: "GL_NV_compute_shader_derivatives" },
    ),
    (
        Extension { spirv: "SPV_EXT_fragment_invocation_density", glsl: "GL_EXT_fragment_invocation_density" },
        Extension { spirv: "SPV_NV_shading_rate", glsl: "GL_NV_shading_rate_image" },
    ),
];

pub fn declare_entry_point(decls: &mut Declarations) {
    let model = execution_model(decls.hir, &mut decls.out.module);
    decls.out.module.entry_points.push(EntryPoint::new(model, MAIN, "main"));
    declare_models(&mut decls.out);
    raw::declare_raw_requirements(decls.hir, &mut decls.out.module);
    // What the source spells out is its own affair.
    decls.out.accept_requirements();
    if decls.hir.stage.is_in(Stages::WORKGROUP) {
        declare_workgroup_size(decls);
    }
    for mode in &decls.hir.modes {
        declare_mode(decls, mode);
    }
    if decls.hir.stage == Stage::Fragment && !shader::states_mode(decls.hir, ExecutionMode::OriginUpperLeft) {
        let is_vulkan = decls.hir.target.is_vulkan();
        let origin = if is_vulkan { ExecutionMode::OriginUpperLeft } else { ExecutionMode::OriginLowerLeft };
        add_mode(&mut decls.out.module, Mode::new(origin, &[]));
    }
    if decls.out.options.names {
        let (language, version) = shader::source_language(decls.hir);
        decls.out.module.sources.push(Source { language, version, file: None, text: None });
        decls.out.module.source_extensions.extend(decls.hir.extensions.iter().map(|&name| name.into()));
    }
}

fn declare_mode(decls: &mut Declarations, stated: &hir::ExecutionMode) {
    let mode = ExecutionMode(stated.mode);
    let (values, mut literals) = raw::raw_operands(decls, &stated.operands);
    match (mode, &mut literals[..]) {
        _ if mode == ExecutionMode::PixelCenterInteger && decls.hir.target.is_vulkan() => return,
        // Vulkan has no mesh without room for a primitive.
        (ExecutionMode::OutputVertices | ExecutionMode::OutputPrimitivesEXT, [most])
            if shader::is_ext_mesh(decls.hir) =>
        {
            *most = 1.max(*most)
        }
        _ => {}
    }
    add_mode(&mut decls.out.module, Mode { mode, values: values[..].into(), literals: literals[..].into() });
}

/// Also requires the stage's capability.
fn execution_model(hir: &hir::Module, module: &mut ir::Module) -> ExecutionModel {
    let has = |feature| hir.features.contains(feature);
    let rays = if has(Features::NV_RAY_TRACING) { Capability::RayTracingNV } else { Capability::RayTracingKHR };
    let (model, capability) = match hir.stage {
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
    module.require_capability(capability);
    model
}

fn declare_models(out: &mut Emitter) {
    if out.has_references {
        out.module.addressing_model = AddressingModel::PhysicalStorageBuffer64;
        out.module.require_capability(Capability::PhysicalStorageBufferAddresses);
    }
    if out.hir.has_memory_model() {
        out.node.span = out.hir.memory_model_cause;
        out.require_version(since::VULKAN_MEMORY_MODEL, "this uses the Vulkan memory model, which");
        out.node.span = hir::Span::NONE;
        out.module.require_capability(Capability::VulkanMemoryModel);
    }
    if out.hir.features.contains(Features::VARIABLE_POINTERS) {
        out.module.require_capability(Capability::VariablePointers);
    }
}

fn add_mode(module: &mut ir::Module, mode: Mode) {
    if !module.entry_points[0].modes.contains(&mode) {
        module.require(mode.mode);
        module.entry_points[0].modes.push(mode);
    }
}

fn declare_workgroup_size(decls: &mut Declarations) {
    let hir::Workgroup { size, specialized } = decls.hir.workgroup;
    // A tile shading rate takes the place of `LocalSize`.
    let has_rate = shader::states_mode(decls.hir, ExecutionMode::TileShadingRateQCOM);
    if specialized != [None; 3] || (has_rate && size != [1; 3]) {
        let sizes = [0, 1, 2].map(|axis| match specialized[axis] {
            Some(variable) => decls.binding(variable).id(),
            None => decls.out.module.const_u32(size[axis]),
        });
        // SPIR-V 1.6 deprecates the built-in.
        if decls.out.module.version >= since::NO_WORKGROUP_SIZE_BUILT_IN && !has_rate {
            return add_mode(&mut decls.out.module, Mode::with_ids(ExecutionMode::LocalSizeId, &sizes));
        }
        let ty = decls.ty(hir::Type::vector(ScalarType::U32, 3));
        let constant = decls.out.module.const_composite(ty, &sizes);
        decls.out.module.decorate(constant, Decoration::BuiltIn, &[BuiltIn::WorkgroupSize.0]);
    }
    if !has_rate {
        add_mode(&mut decls.out.module, Mode::new(ExecutionMode::LocalSize, &size));
    }
}

/// Settles what only the whole translation decides: the memory model, and which of two twin extensions to name.
pub fn complete_header(hir: &hir::Module, module: &mut ir::Module) {
    if module.capabilities.contains(&Capability::VulkanMemoryModel) {
        module.memory_model = MemoryModel::Vulkan;
    }
    for (usual, vendors) in VENDOR_TWINS {
        if let Some(position) = module.extensions.iter().position(|name| name == usual.spirv)
            && shader::has_extension(hir, vendors.glsl)
            && !shader::has_extension(hir, usual.glsl)
        {
            module.extensions[position] = vendors.spirv.into();
        }
    }
}
