//! Questions about the checked shader that several layers ask. Nothing here changes anything.

use hir::{ExprId, Features, Opaque, Qualifier, ScalarType, Stage, Storage, TypeKind, Variable};
use ir::spv::{ExecutionMode, ImageFormat, Scope, SourceLanguage};

/// Whether the source turned on the GLSL extension called `name`.
pub fn has_extension(hir: &hir::Module, name: &str) -> bool {
    hir.extensions.contains(&name)
}

/// The component type in which an image is read and written. Vulkan has no 16-bit one.
pub fn texel_scalar(image: hir::Image) -> ScalarType {
    if image.sampled == ScalarType::F16 { ScalarType::F32 } else { image.sampled }
}

/// Whether the target has no such type.
pub fn lacks_type(hir: &hir::Module, ty: hir::Type) -> bool {
    matches!(hir.types.kind(ty), TypeKind::Image(image) if image.dim == hir::Dim::Rect) && hir.target.is_vulkan()
}

/// Whether the source asks for an execution mode.
pub fn states_mode(hir: &hir::Module, mode: ExecutionMode) -> bool {
    hir.modes.iter().any(|stated| stated.mode == mode.0)
}

/// Whether this is a mesh shader of GL_EXT_mesh_shader.
#[inline]
pub fn is_ext_mesh(hir: &hir::Module) -> bool {
    hir.stage == Stage::Mesh && !hir.features.contains(Features::NV_MESH)
}

/// The scope of an operation that names none. The memory model makes the device's a feature of its own.
pub fn widest_scope(hir: &hir::Module) -> Scope {
    if hir.has_memory_model() { Scope::QueueFamily } else { Scope::Device }
}

/// Whether a conversion is `nonuniformEXT` around an opaque handle or a block, which stays a place.
pub fn marks_handle(hir: &hir::Module, conversion: ExprId, operand: ExprId) -> bool {
    let (types, ty) = (&hir.types, hir.exprs[conversion].ty);
    ty.numeric().is_none()
        && ty == hir.exprs[operand].ty
        && match types.kind(types.innermost(ty)) {
            TypeKind::Struct(id) => types.structs[id].block.is_some(),
            kind => types.is_opaque(kind),
        }
}

pub fn is_in_heap(variable: &Variable) -> bool {
    variable.qualifiers.has(Qualifier::DESCRIPTOR_HEAP)
        || matches!(variable.storage, Storage::ResourceHeap | Storage::SamplerHeap)
}

#[inline]
pub fn is_array_of_arrays(hir: &hir::Module, ty: hir::Type) -> bool {
    let types = &hir.types;
    matches!(types.kind(ty), TypeKind::Array(element, _) if matches!(types.kind(element), TypeKind::Array(..)))
}

/// Where there are none, GL_NV_compute_shader_derivatives has them be zero.
pub fn has_derivatives(hir: &hir::Module) -> bool {
    let groups = [ExecutionMode::DerivativeGroupQuadsKHR, ExecutionMode::DerivativeGroupLinearKHR];
    hir.stage == Stage::Fragment || groups.into_iter().any(|mode| states_mode(hir, mode))
}

/// The bits of an argument that the checker has made sure is a constant.
pub fn literal(hir: &hir::Module, argument: ExprId) -> u32 {
    hir.constant(argument).map_or(0, |scalars| scalars[0].bits as u32)
}

/// Whether a global is a uniform or a buffer that lies in no descriptor heap.
pub fn is_uniform(variable: &Variable) -> bool {
    matches!(variable.storage, Storage::Uniform | Storage::Buffer)
        && !variable.qualifiers.has(Qualifier::DESCRIPTOR_HEAP)
}

/// Whether a global is bound through a descriptor set.
pub fn is_descriptor(module: &hir::Module, variable: &Variable) -> bool {
    let kind = module.types.kind(module.types.innermost(variable.ty));
    is_uniform(variable)
        && kind != TypeKind::Opaque(Opaque::AtomicCounter)
        && (module.types.is_opaque(kind) || module.block_of(variable).is_some())
}

/// The format that an image's declaration states, or `Unknown`.
pub fn image_format(qualifiers: &hir::Qualifiers) -> ImageFormat {
    qualifiers.get(hir::Layout::Format).map_or(ImageFormat::Unknown, ImageFormat)
}

pub fn source_language(hir: &hir::Module) -> (SourceLanguage, u32) {
    let language = if hir.version.es { SourceLanguage::ESSL } else { SourceLanguage::GLSL };
    (language, hir.version.number.into())
}
