//! Descriptor heaps (GL_EXT_descriptor_heap, GL_EXT_structured_descriptor_heap).

use hir::{ImageClass, Layout, Member, Qualifier, Storage, Type, TypeKind, Variable};

use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::declarations::declared::Declared;

pub(crate) fn is_heap(storage: Option<Storage>) -> bool {
    matches!(storage, Some(Storage::ResourceHeap | Storage::SamplerHeap))
}

fn holds_combined_sampler(cx: &Context, ty: Type) -> bool {
    cx.module.types.contains(ty, &|kind| matches!(kind, TypeKind::Image(it) if it.class == ImageClass::Combined))
}

/// The rule about heaps that a global breaks, if any.
pub(crate) fn broken_heap_rule(cx: &Context, variable: &Variable, declared: &Declared) -> Option<&'static str> {
    let Variable { ty, storage, ref qualifiers, .. } = *variable;
    let is_array = matches!(cx.module.types.kind(ty), TypeKind::Array(..));
    let stride = qualifiers.get(Layout::DescriptorStride);
    let is_bound = qualifiers.get(Layout::Set).or(qualifiers.get(Layout::Binding)).is_some();
    Some(match (is_heap(Some(storage)), qualifiers.has(Qualifier::DESCRIPTOR_HEAP)) {
        (false, _) if declared.heap_offset.is_some() => "`heap_offset` is for `resourceheap` and `samplerheap` blocks",
        (_, false) if stride.is_some() => "`descriptor_stride` goes with `descriptor_heap`",
        (false, false) => return None,
        _ if !cx.is_for_vulkan() => "only Vulkan has descriptor heaps",
        _ if is_bound => "what is in a descriptor heap has no `set` or `binding`",
        _ if holds_combined_sampler(cx, ty) => "a descriptor heap holds textures and samplers apart, not combined",
        (true, _) if !cx.is_block(ty) => "`resourceheap` and `samplerheap` are for blocks, and not arrays of them",
        (false, _) if !is_array || !cx.is_descriptor(variable) => "`descriptor_heap` is for an array of descriptors",
        _ => return None,
    })
}

/// The rule that a member of a heap block breaks, if any.
pub(crate) fn broken_heap_member_rule(cx: &Context, heap: &Declared, member: &Member) -> Option<&'static str> {
    let types = &cx.module.types;
    let is_sampler = |kind| matches!(kind, TypeKind::Sampler { .. });
    let is_resource = |kind| match kind {
        TypeKind::Struct(id) => types.structs[id].block.is_some(),
        _ => types.is_opaque(kind) && !is_sampler(kind),
    };
    let is_for_samplers = heap.storage == Some(Storage::SamplerHeap);
    let layouts = [Layout::Offset, Layout::DescriptorStride, Layout::Format];
    if is_for_samplers && types.contains(member.ty, &is_resource) {
        Some("a `samplerheap` holds samplers and data")
    } else if !is_for_samplers && types.contains(member.ty, &is_sampler) {
        Some("a sampler belongs in a `samplerheap`")
    } else if cx.traits(member.ty).intersects(Traits::COOPERATIVE | Traits::ATOMIC_COUNTER) {
        Some("a heap cannot hold this type")
    } else if member.qualifiers.layout.iter().any(|entry| !layouts.contains(&entry.0)) {
        Some("this layout qualifier is not for a member of a heap")
    } else {
        None
    }
}
