//! Descriptor heaps (SPV_EXT_descriptor_heap).
//!
//! A heap is one untyped built-in variable, and each declaration is a type through which it is viewed. Only the
//! driver knows the size of a descriptor, so offsets and strides are specialization constants.

use hir::layout::{Rules, footprint};
use hir::{Extent, Layout, Packing, Qualifier, Qualifiers, ScalarType, Storage, StructId, TypeKind, Variable};
use ir::spv::{BuiltIn, Decoration, Op, StorageClass, since};
use ir::{Arguments, Type, Value};

use crate::declarations::form::Form;
use crate::declarations::{Declarations, decorations};
use crate::emitter::{Emitter, Target};
use crate::handles::{Binding, Values};
use crate::operations::operators;
use crate::shader;

/// A type as it lies in a heap.
#[derive(Clone, Copy)]
struct Placed {
    ty: Type,
    size: Value,
    alignment: Value,
}

pub fn heap_view(decls: &mut Declarations, variable: &Variable) -> Binding {
    let is_sampler = matches!(decls.hir.types.kind(decls.hir.types.innermost(variable.ty)), TypeKind::Sampler { .. });
    let is_for_samplers = is_sampler || variable.storage == Storage::SamplerHeap;
    let built_in = if is_for_samplers { BuiltIn::SamplerHeapEXT } else { BuiltIn::ResourceHeapEXT };
    let pointer = decls.heaps.variable(&mut decls.out.module, built_in);
    let rules = Rules::new(decls.hir, Packing::Scalar);
    let placed = match (variable.storage, decls.hir.types.kind(variable.ty)) {
        (Storage::ResourceHeap | Storage::SamplerHeap, TypeKind::Struct(id)) => place_struct(decls, id, rules),
        (storage, _) => place_in_heap(decls, variable.ty, &variable.qualifiers, rules, storage == Storage::Buffer),
    };
    Binding::Memory { pointer, pointee: placed.ty, class: StorageClass::UniformConstant }
}

fn is_descriptor_kind(hir: &hir::Module, kind: TypeKind) -> bool {
    match kind {
        TypeKind::Struct(id) => hir.types.structs[id].block.is_some(),
        _ => hir.types.is_opaque(kind),
    }
}

fn place_in_heap(
    decls: &mut Declarations,
    ty: hir::Type,
    qualifiers: &Qualifiers,
    rules: Rules,
    is_buffer: bool,
) -> Placed {
    let types = &decls.hir.types;
    match types.kind(ty) {
        kind if is_descriptor_kind(decls.hir, kind) => place_descriptor(decls, ty, qualifiers, is_buffer),
        _ if !types.contains(ty, &|kind| is_descriptor_kind(decls.hir, kind)) => {
            let found = footprint(types, ty, rules);
            let [size, alignment] = [found.size, found.alignment].map(|bytes| decls.out.module.const_u32(bytes));
            Placed { ty: decls.type_in(ty, Form { rules: Some(rules), ..Form::default() }), size, alignment }
        }
        TypeKind::Struct(id) => place_struct(decls, id, rules),
        TypeKind::Array(element, extent) => {
            let element = place_in_heap(decls, element, qualifiers, rules, is_buffer);
            place_array(decls, element, extent)
        }
        _ => place_descriptor(decls, ty, qualifiers, is_buffer),
    }
}

fn place_descriptor(decls: &mut Declarations, ty: hir::Type, qualifiers: &Qualifiers, is_buffer: bool) -> Placed {
    let ty = if let TypeKind::Struct(_) = decls.hir.types.kind(ty) {
        let class = if is_buffer { StorageClass::StorageBuffer } else { StorageClass::Uniform };
        decls.out.module.require(class);
        decls.out.module.intern_type(Op::TypeBufferEXT, &[], &[class.0])
    } else {
        let format = shader::image_format(qualifiers);
        decls.type_in(ty, Form { format, ..Form::default() })
    };
    let word = decls.out.scalar_type(ScalarType::U32);
    let own_size = decls.out.module.intern(Op::ConstantSizeOfEXT, word, &[ty.value()], &[]);
    let size = qualifiers.get(Layout::DescriptorStride).map_or(own_size, |stride| decls.out.module.const_u32(stride));
    Placed { ty, size, alignment: own_size }
}

fn place_array(decls: &mut Declarations, element: Placed, extent: Extent) -> Placed {
    let (array, size) = if extent == Extent::Unsized {
        (decls.out.module.add(Op::TypeRuntimeArray, Type::NONE, &[element.ty.value()], &[]), element.size)
    } else {
        let length = decls.extent(extent);
        let size = operators::word_operation(&mut decls.out, Op::IMul, element.size, length);
        (decls.out.module.add(Op::TypeArray, Type::NONE, &[element.ty.value(), length], &[]), size)
    };
    decorate_by_id(&mut decls.out, array.into(), Decoration::ArrayStrideIdEXT, element.size);
    Placed { ty: array.as_type(), size, ..element }
}

fn place_struct(decls: &mut Declarations, id: StructId, rules: Rules) -> Placed {
    let declaration = &decls.hir.types.structs[id];
    let mut end = decls.out.module.const_u32(0);
    let mut alignment = decls.out.module.const_u32(1);
    let (mut members, mut offsets) = (Vec::new(), Values::new());
    for member in &declaration.members {
        let is_buffer = member.qualifiers.has(Qualifier::HEAP_BUFFER);
        let placed = place_in_heap(decls, member.ty, &member.qualifiers, rules.inside(member), is_buffer);
        let offset = match member.qualifiers.get(Layout::Offset) {
            Some(stated) => decls.out.module.const_u32(stated),
            None => round_up(&mut decls.out, end, placed.alignment),
        };
        end = operators::word_operation(&mut decls.out, Op::IAdd, offset, placed.size);
        alignment = larger(&mut decls.out, alignment, placed.alignment);
        members.push(placed.ty);
        offsets.push(offset);
    }
    let structure = decls.out.module.type_struct(&members);
    decls.out.name(structure.value(), declaration.name);
    let has_descriptors = declaration
        .members
        .iter()
        .any(|it| decls.hir.types.contains(it.ty, &|kind| is_descriptor_kind(decls.hir, kind)));
    for ((index, member), offset) in (0..).zip(&declaration.members).zip(offsets) {
        let target = Target { value: structure.value(), member: Some(index) };
        match decls.out.module.scalar_bits(offset) {
            Some(known) if !has_descriptors => decls.out.decorate(target, Decoration::Offset, &[known as u32]),
            _ => decorate_by_id(&mut decls.out, target, Decoration::OffsetIdEXT, offset),
        }
        decorations::decorate_matrix(&mut decls.out, target, member, rules.inside(member));
    }
    if declaration.block.is_some() {
        decls.out.module.decorate(structure, Decoration::Block, &[]);
    }
    Placed { ty: structure, size: round_up(&mut decls.out, end, alignment), alignment }
}

fn decorate_by_id(out: &mut Emitter, target: Target, decoration: Decoration, bytes: Value) {
    out.require_version(since::ID_OPERANDS, "a descriptor heap");
    out.annotate(target, decoration, Arguments::Ids(&[bytes]));
}

fn round_up(out: &mut Emitter, offset: Value, alignment: Value) -> Value {
    if out.module.scalar_bits(offset) == Some(0) {
        return offset;
    }
    let one = out.module.const_u32(1);
    let beyond = operators::word_operation(out, Op::IAdd, offset, alignment);
    let last = operators::word_operation(out, Op::ISub, beyond, one);
    let units = operators::word_operation(out, Op::UDiv, last, alignment);
    operators::word_operation(out, Op::IMul, units, alignment)
}

fn larger(out: &mut Emitter, first: Value, second: Value) -> Value {
    match [first, second].map(|value| out.module.scalar_bits(value)) {
        [Some(1), _] => return second,
        [Some(known), Some(other)] => return if known > other { first } else { second },
        _ if first == second => return first,
        _ => {}
    }
    let word = out.scalar_type(ScalarType::U32);
    let boolean = out.scalar_type(ScalarType::Bool);
    let is_larger = out.module.spec_constant_op(Op::UGreaterThan, boolean, &[first, second], &[]);
    out.module.spec_constant_op(Op::Select, word, &[is_larger, first, second], &[])
}
