//! Descriptor heaps (SPV_EXT_descriptor_heap).
//!
//! A heap is one untyped built-in variable, and each declaration is a type through which it is viewed. Only the
//! driver knows the size of a descriptor, so offsets and strides are specialization constants.

use hir::layout::{Rules, footprint};
use hir::{Extent, Layout, Packing, Qualifier, Qualifiers, Storage, StructId, TypeKind, Variable};
use ir::spv::{BuiltIn, Capability, Decoration, ImageFormat, Op, StorageClass, Version};
use ir::{Arguments, Type, Value};

use crate::context::{Lowering, Values};
use crate::decorations::Target;
use crate::places::Place;
use crate::types::Form;
use crate::variables::Binding;

pub(crate) fn is_in_heap(variable: &Variable) -> bool {
    variable.qualifiers.has(Qualifier::DESCRIPTOR_HEAP)
        || matches!(variable.storage, Storage::ResourceHeap | Storage::SamplerHeap)
}

/// A type as it lies in a heap.
#[derive(Clone, Copy)]
struct Placed {
    ty: Type,
    size: Value,
    alignment: Value,
}

impl Lowering<'_> {
    pub fn heap_view(&mut self, variable: &Variable) -> Binding {
        let is_sampler = matches!(self.hir.types.kind(self.hir.types.innermost(variable.ty)), TypeKind::Sampler { .. });
        let is_for_samplers = is_sampler || variable.storage == Storage::SamplerHeap;
        let pointer = self.heap(if is_for_samplers { BuiltIn::SamplerHeapEXT } else { BuiltIn::ResourceHeapEXT });
        let rules = Rules::new(self.hir, Packing::Scalar);
        let placed = match (variable.storage, self.hir.types.kind(variable.ty)) {
            (Storage::ResourceHeap | Storage::SamplerHeap, TypeKind::Struct(id)) => self.place_struct(id, rules),
            (storage, _) => self.place_in_heap(variable.ty, &variable.qualifiers, rules, storage == Storage::Buffer),
        };
        Binding::Memory { pointer, pointee: placed.ty, class: StorageClass::UniformConstant }
    }

    fn heap(&mut self, built_in: BuiltIn) -> Value {
        let class = StorageClass::UniformConstant;
        let ty = self.untyped_pointer(class);
        let known = &mut self.variables.heaps[usize::from(built_in == BuiltIn::SamplerHeapEXT)];
        *known.get_or_insert_with(|| {
            self.module.require_capability(Capability::UntypedPointersKHR);
            self.module.require_capability(Capability::DescriptorHeapEXT);
            let heap = self.module.add(Op::UntypedVariableKHR, ty, &[], &[class.0]);
            self.module.decorate(heap, Decoration::BuiltIn, &[built_in.0]);
            heap
        })
    }

    pub fn untyped_pointer(&mut self, class: StorageClass) -> Type {
        self.module.intern_type(Op::TypeUntypedPointerKHR, &[], &[class.0])
    }

    /// Turns the place of a heap variable into the start of its view, which is `heap_offset` bytes into the heap.
    pub fn enter_heap(&mut self, place: &mut Place, variable: &Variable) {
        place.viewed_as = Some(place.pointee);
        let is_zero = |offset| self.hir.constant(offset).is_some_and(|scalars| scalars[0].bits == 0);
        if let Some(offset) = variable.initializer.filter(|&offset| !is_zero(offset)) {
            let (offset, byte) = (self.value(offset), self.ty(hir::Type::scalar(hir::ScalarType::U8)));
            let (bytes, pointer) = (self.module.type_runtime_array(byte, Some(1)), self.type_of(place.base));
            place.base = self.body.emit(Op::UntypedAccessChainKHR, pointer, &[bytes.value(), place.base, offset]);
        }
    }

    /// If a place in a heap has come to a buffer's descriptor, goes on in the buffer.
    pub fn follow_buffer_descriptor(&mut self, place: &mut Place) {
        if self.module[place.pointee].op != Op::TypeBufferEXT {
            return;
        }
        let class = StorageClass(self.module.literals(place.pointee)[0]);
        let is_buffer = class == StorageClass::StorageBuffer;
        let storage = if is_buffer { Storage::ResourceHeap } else { Storage::Uniform };
        let block = self.type_in(place.ty, Form { block: Some(storage), ..Form::default() });
        self.require_narrow_storage(block, class, is_buffer);
        let (descriptor, ty) = (self.pointer(place), self.module.type_pointer(class, block));
        let buffer = self.body.emit(Op::BufferPointerEXT, ty, &[descriptor]);
        *place = Place { qualifiers: place.qualifiers, ..Place::new(buffer, Some(class), block, place.ty) };
    }

    fn is_descriptor_kind(&self, kind: TypeKind) -> bool {
        match kind {
            TypeKind::Struct(id) => self.hir.types.structs[id].block.is_some(),
            _ => self.hir.types.is_opaque(kind),
        }
    }

    fn place_in_heap(&mut self, ty: hir::Type, qualifiers: &Qualifiers, rules: Rules, is_buffer: bool) -> Placed {
        let types = &self.hir.types;
        match types.kind(ty) {
            kind if self.is_descriptor_kind(kind) => self.place_descriptor(ty, qualifiers, is_buffer),
            _ if !types.contains(ty, &|kind| self.is_descriptor_kind(kind)) => {
                let found = footprint(types, ty, rules);
                let [size, alignment] = [found.size, found.alignment].map(|bytes| self.module.const_u32(bytes));
                Placed { ty: self.type_in(ty, Form { rules: Some(rules), ..Form::default() }), size, alignment }
            }
            TypeKind::Struct(id) => self.place_struct(id, rules),
            TypeKind::Array(element, extent) => {
                let element = self.place_in_heap(element, qualifiers, rules, is_buffer);
                self.place_array(element, extent)
            }
            _ => self.place_descriptor(ty, qualifiers, is_buffer),
        }
    }

    fn place_descriptor(&mut self, ty: hir::Type, qualifiers: &Qualifiers, is_buffer: bool) -> Placed {
        let ty = if let TypeKind::Struct(_) = self.hir.types.kind(ty) {
            let class = if is_buffer { StorageClass::StorageBuffer } else { StorageClass::Uniform };
            self.module.require(class);
            self.module.intern_type(Op::TypeBufferEXT, &[], &[class.0])
        } else {
            let format = ImageFormat(qualifiers.get(Layout::Format).unwrap_or(0));
            self.type_in(ty, Form { format, ..Form::default() })
        };
        let word = self.ty(hir::Type::UINT);
        let own_size = self.module.intern(Op::ConstantSizeOfEXT, word, &[ty.value()], &[]);
        let size = qualifiers.get(Layout::DescriptorStride).map_or(own_size, |stride| self.module.const_u32(stride));
        Placed { ty, size, alignment: own_size }
    }

    fn place_array(&mut self, element: Placed, extent: Extent) -> Placed {
        let (array, size) = if extent == Extent::Unsized {
            (self.module.add(Op::TypeRuntimeArray, Type::NONE, &[element.ty.value()], &[]), element.size)
        } else {
            let length = self.extent(extent);
            let size = self.word_operation(Op::IMul, element.size, length);
            (self.module.add(Op::TypeArray, Type::NONE, &[element.ty.value(), length], &[]), size)
        };
        self.decorate_by_id(array.into(), Decoration::ArrayStrideIdEXT, element.size);
        Placed { ty: array.as_type(), size, ..element }
    }

    fn place_struct(&mut self, id: StructId, rules: Rules) -> Placed {
        let declaration = &self.hir.types.structs[id];
        let (mut end, mut alignment) = (self.module.const_u32(0), self.module.const_u32(1));
        let (mut members, mut offsets) = (Vec::new(), Values::new());
        for member in &declaration.members {
            let is_buffer = member.qualifiers.has(Qualifier::HEAP_BUFFER);
            let placed = self.place_in_heap(member.ty, &member.qualifiers, rules.inside(member), is_buffer);
            let offset = match member.qualifiers.get(Layout::Offset) {
                Some(stated) => self.module.const_u32(stated),
                None => self.round_up(end, placed.alignment),
            };
            end = self.word_operation(Op::IAdd, offset, placed.size);
            alignment = self.larger(alignment, placed.alignment);
            members.push(placed.ty);
            offsets.push(offset);
        }
        let structure = self.module.type_struct(&members);
        self.name(structure.value(), declaration.name);
        let has_descriptors =
            declaration.members.iter().any(|it| self.hir.types.contains(it.ty, &|kind| self.is_descriptor_kind(kind)));
        for ((index, member), offset) in (0..).zip(&declaration.members).zip(offsets) {
            let target = Target { value: structure.value(), member: Some(index) };
            match self.module.scalar_bits(offset).filter(|_| !has_descriptors) {
                Some(known) => self.annotate(target, Decoration::Offset, Arguments::Literals(&[known as u32])),
                None => self.decorate_by_id(target, Decoration::OffsetIdEXT, offset),
            }
            self.decorate_matrix(target, member, rules.inside(member));
        }
        if declaration.block.is_some() {
            self.module.decorate(structure, Decoration::Block, &[]);
        }
        Placed { ty: structure, size: self.round_up(end, alignment), alignment }
    }

    fn decorate_by_id(&mut self, target: Target, decoration: Decoration, bytes: Value) {
        self.require_version(Version::V1_2, "a descriptor heap");
        self.annotate(target, decoration, Arguments::Ids(&[bytes]));
    }

    fn round_up(&mut self, offset: Value, alignment: Value) -> Value {
        if self.module.scalar_bits(offset) == Some(0) {
            return offset;
        }
        let (one, beyond) = (self.module.const_u32(1), self.word_operation(Op::IAdd, offset, alignment));
        let last = self.word_operation(Op::ISub, beyond, one);
        let units = self.word_operation(Op::UDiv, last, alignment);
        self.word_operation(Op::IMul, units, alignment)
    }

    fn larger(&mut self, first: Value, second: Value) -> Value {
        match [first, second].map(|value| self.module.scalar_bits(value)) {
            [Some(1), _] => return second,
            [Some(known), Some(other)] => return if known > other { first } else { second },
            _ if first == second => return first,
            _ => {}
        }
        let (word, boolean) = (self.ty(hir::Type::UINT), self.ty(hir::Type::BOOL));
        let is_larger = self.module.spec_constant_op(Op::UGreaterThan, boolean, &[first, second], &[]);
        self.module.spec_constant_op(Op::Select, word, &[is_larger, first, second], &[])
    }
}
