//! What GLSL lets a global hold, and its storage class does not.

use hir::{Dim, Extent, Family, ImageClass, Layout, Stages, TypeKind, Variable};
use ir::spv::{Capability, StorageClass as Class};

use crate::emitter::Emitter;

/// The rule, if any, that keeps a variable from being in `class`.
pub fn broken_storage_rule(out: &Emitter, variable: &Variable, class: Class) -> Option<&'static str> {
    let (hir, types) = (out.hir, &out.hir.types);
    let is_block = hir.block_of(variable).is_some();
    let image = || match types.kind(types.innermost(variable.ty)) {
        TypeKind::Image(image) => Some(image),
        _ => None,
    };
    let is_unsized = |kind| matches!(kind, TypeKind::Array(_, Extent::Unsized));
    let is_less_than_a_byte = |kind| {
        let scalar = match kind {
            TypeKind::Scalar(scalar) | TypeKind::Vector(scalar, _) => Some(scalar),
            TypeKind::Generic(id) => types.generics[id].scalar,
            _ => None,
        };
        scalar.is_some_and(|scalar| scalar.is_float() && scalar.bits() < 8)
    };
    Some(match class {
        Class::Private | Class::UniformConstant => return None,
        Class::Workgroup if is_block && types.element(variable.ty).is_some() => {
            "SPIR-V has no array of `shared` blocks: put the array inside the block"
        }
        // Blocks come first, since they are declared even if unused.
        Class::Workgroup
            if !is_block && out.module.capabilities.contains(&Capability::WorkgroupMemoryExplicitLayoutKHR) =>
        {
            "a shader with a `shared` block must have all its shared variables in blocks"
        }
        Class::ShaderRecordBufferKHR if types.contains(variable.ty, &is_unsized) => {
            "an array in a shader record needs a size"
        }
        Class::TileImageEXT if image().is_none_or(|image| image.class != ImageClass::Attachment) => {
            "`tileImageEXT` is for attachments"
        }
        Class::TileImageEXT if variable.qualifiers.get(Layout::Location).is_none() => "a tile image needs a location",
        Class::TileAttachmentQCOM if !hir.stage.is_in(Stages::FRAGMENT | Stages::COMPUTE) => {
            "tile attachments are for fragment and compute shaders"
        }
        Class::TileAttachmentQCOM if image().is_some_and(|image| image.dim != Dim::D2) => {
            "a tile attachment must be two-dimensional"
        }
        _ if out.has_narrow() && types.contains(variable.ty, &is_less_than_a_byte) => {
            "only plain variables can hold floats of 4 or 6 bits: store them packed in integers"
        }
        _ if types.generics.is_empty() || !hir.target.is_vulkan() => return None,
        _ => return broken_long_vector_rule(out.hir, variable, class, is_block),
    })
}

fn broken_long_vector_rule(
    hir: &hir::Module,
    variable: &Variable,
    class: Class,
    is_block: bool,
) -> Option<&'static str> {
    let types = &hir.types;
    let holds = |test: fn(Extent) -> bool| {
        types.contains(variable.ty, &|kind| {
            matches!(kind, TypeKind::Generic(id)
                    if types.generics[id].family == Family::LongVector && test(types.generics[id].parameters[0]))
        })
    };
    match class {
        Class::Workgroup if !is_block => None,
        Class::Workgroup
        | Class::Uniform
        | Class::StorageBuffer
        | Class::PushConstant
        | Class::ShaderRecordBufferKHR => holds(|length| matches!(length, Extent::Specialized { .. }))
            .then_some("the length of a vector in a block cannot be a specialization constant"),
        _ => holds(|length| matches!(length, Extent::Literal(5..)))
            .then_some("a vector that passes between shaders has at most four components: use an array"),
    }
}
