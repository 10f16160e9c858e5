//! Arrays of descriptors. Vulkan's have one dimension, so an array of arrays is flattened, row after row.
//!
//! `sampler2D maps[2][3]` becomes `sampler2D maps[6]`, and `maps[i][j]` becomes `maps[i * 3 + j]`.

use hir::{ExprId, ImageClass, Qualifier, TypeKind};
use ir::Type;
use ir::spv::{Capability, Decoration, Op, StorageClass};

use crate::access::place;
use crate::access::place::Place;
use crate::expressions::Expressions;
use crate::operations::operators;
use crate::{shader, shapes};

impl Expressions<'_, '_> {
    pub fn select_flattened(&mut self, place: &mut Place, index: ExprId) {
        let mut index = self.index(place, index);
        if let (Some(row), TypeKind::Array(_, extent)) = (place.row.take(), self.hir.types.kind(place.ty)) {
            let length = self.decls.extent(extent);
            let first = operators::word_operation(&mut self.decls.out, Op::IMul, row, length);
            index = operators::word_operation(&mut self.decls.out, Op::IAdd, first, index);
        }
        if shader::is_array_of_arrays(self.hir, place.ty) {
            place.row = Some(index);
            return;
        }
        if let Some(class) = place.class
            && !self.decls.out.module.is_constant(index)
        {
            require_descriptor_indexing(self.hir, &mut self.decls.out.module, place, class);
        }
        place::push_index(&mut self.decls.out, place, index, None);
    }
}

/// Whether a place is a flattened array, or a row of one.
#[inline]
pub fn is_flattened(hir: &hir::Module, module: &ir::Module, place: &Place) -> bool {
    let is_array = |ty: Type| module[ty].op.is_array_type();
    place.row.is_some()
        || shader::is_array_of_arrays(hir, place.ty) && !module.element_type(place.pointee).is_some_and(is_array)
}

/// Requires what it takes to index an array at run time, if it is one of descriptors.
pub fn require_descriptor_indexing(hir: &hir::Module, module: &mut ir::Module, array: &Place, class: StorageClass) {
    use Capability as Can;
    let types = &hir.types;
    let (uniform, non_uniform) = match types.kind(types.innermost(array.ty)) {
        TypeKind::Image(image) => match (image.class, image.dim) {
            (ImageClass::Subpass, _) => {
                (Some(Can::InputAttachmentArrayDynamicIndexing), Can::InputAttachmentArrayNonUniformIndexing)
            }
            (ImageClass::Storage, hir::Dim::Buffer) => {
                (Some(Can::StorageTexelBufferArrayDynamicIndexing), Can::StorageTexelBufferArrayNonUniformIndexing)
            }
            (_, hir::Dim::Buffer) => {
                (Some(Can::UniformTexelBufferArrayDynamicIndexing), Can::UniformTexelBufferArrayNonUniformIndexing)
            }
            (ImageClass::Storage, _) => (None, Can::StorageImageArrayNonUniformIndexing),
            _ => (None, Can::SampledImageArrayNonUniformIndexing),
        },
        TypeKind::Struct(id) if types.structs[id].block.is_some() => match class {
            StorageClass::Uniform
                if module.has_decoration(shapes::component_type(module, array.pointee), Decoration::Block) =>
            {
                (None, Can::UniformBufferArrayNonUniformIndexing)
            }
            StorageClass::Uniform | StorageClass::StorageBuffer => (None, Can::StorageBufferArrayNonUniformIndexing),
            _ => return,
        },
        _ => return,
    };
    let needed = if array.qualifiers.contains(Qualifier::NON_UNIFORM) { Some(non_uniform) } else { uniform };
    if let Some(capability) = needed {
        module.require_capability(capability);
    }
}
