//! Arrays of descriptors. Vulkan's have one dimension, so an array of arrays is flattened, row after row.
//!
//! `sampler2D maps[2][3]` becomes `sampler2D maps[6]`, and `maps[i][j]` becomes `maps[i * 3 + j]`.

use hir::{ExprId, Extent, ImageClass, Qualifier, TypeKind, Variable};
use ir::Type;
use ir::spv::{Capability, Decoration, Op, StorageClass};

use crate::context::Lowering;
use crate::places::Place;
use crate::types::Form;

impl Lowering<'_> {
    #[inline]
    fn is_array_of_arrays(&self, ty: hir::Type) -> bool {
        let types = &self.hir.types;
        matches!(types.kind(ty), TypeKind::Array(element, _) if matches!(types.kind(element), TypeKind::Array(..)))
    }

    /// The type of a global, if it is flattened.
    pub fn flattened_type(&mut self, variable: &Variable, form: Form) -> Option<Type> {
        let (hir, mut ty) = (self.hir, variable.ty);
        if !(self.is_array_of_arrays(ty) && hir.target.is_vulkan() && crate::interface::is_descriptor(hir, variable)) {
            return None;
        }
        let mut extents = Vec::new();
        while let TypeKind::Array(element, extent) = hir.types.kind(ty) {
            extents.push(extent);
            ty = element;
        }
        let element = self.type_in(ty, form);
        if extents[0] == Extent::Unsized {
            return Some(self.module.type_runtime_array(element, None));
        }
        let defaults = extents.iter().filter_map(|extent| extent.default_value());
        if defaults.fold(1, u32::saturating_mul) > i32::MAX as u32 {
            self.fail(Type::NONE, "this array has more descriptors than an `int` can count");
        }
        let lengths: Vec<_> = extents.into_iter().map(|extent| self.extent(extent)).collect();
        let length = lengths.into_iter().reduce(|rows, length| self.word_operation(Op::IMul, rows, length))?;
        Some(self.module.type_array(element, length, None))
    }

    /// Whether a place is a flattened array, or a row of one.
    #[inline]
    pub fn is_flattened(&self, place: &Place) -> bool {
        let is_array = |ty: Type| matches!(self.module[ty].op, Op::TypeArray | Op::TypeRuntimeArray);
        place.row.is_some()
            || self.is_array_of_arrays(place.ty) && !self.module.element_type(place.pointee).is_some_and(is_array)
    }

    pub fn select_flattened(&mut self, place: &mut Place, index: ExprId) {
        let mut index = self.index(place, index);
        if let (Some(row), TypeKind::Array(_, extent)) = (place.row.take(), self.hir.types.kind(place.ty)) {
            let length = self.extent(extent);
            let first = self.word_operation(Op::IMul, row, length);
            index = self.word_operation(Op::IAdd, first, index);
        }
        if self.is_array_of_arrays(place.ty) {
            place.row = Some(index);
            return;
        }
        if let (false, Some(class)) = (self.module.is_constant(index), place.class) {
            self.require_descriptor_indexing(place, class);
        }
        self.push_index(place, index, None);
    }

    /// Requires what it takes to index an array at run time, if it is one of descriptors.
    pub fn require_descriptor_indexing(&mut self, array: &Place, class: StorageClass) {
        use Capability as Can;
        let types = &self.hir.types;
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
                    if self.module.has_decoration(self.component_type(array.pointee), Decoration::Block) =>
                {
                    (None, Can::UniformBufferArrayNonUniformIndexing)
                }
                StorageClass::Uniform | StorageClass::StorageBuffer => {
                    (None, Can::StorageBufferArrayNonUniformIndexing)
                }
                _ => return,
            },
            _ => return,
        };
        let needed = if array.qualifiers.contains(Qualifier::NON_UNIFORM) { Some(non_uniform) } else { uniform };
        needed.into_iter().for_each(|capability| self.module.require_capability(capability));
    }
}
