//! The storage of an interface block, and the rules for its members (GLSL 4.60 §4.3.9).

use hir::layout::{is_arrayed, member_locations};
use hir::{Layout, Member, Qualifier, Span, Storage, Variable};

use super::block_defaults::fallback_packing;
use super::heaps::is_heap;
use super::{globals, heaps};
use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::declarations::declared::{Declarator, Declared};
use crate::checker::declarations::{declared, structs};
use crate::checker::symbols::precision::Precisions;
use crate::checker::symbols::reserved;
use crate::checker::types::arrays;
use crate::tables::features::Feature;
use crate::tables::layout_names::BlockRole;

pub(crate) const FOR_VARYINGS: Qualifier =
    Qualifier::INTERPOLATION.union(Qualifier::AUXILIARY).union(Qualifier::MESH).union(Qualifier::INVARIANT);

pub(crate) fn block_member(
    cx: &mut Context,
    precisions: &mut Precisions,
    block: &Declared,
    declared: &Declared,
    declarator: Declarator,
) -> Member {
    let mut member = structs::plain_member(cx, precisions, declared, declarator);
    let Member { name, span, ty, .. } = member;
    let is_varying =
        matches!(block.storage, Some(Storage::Input | Storage::Output)) && !block.qualifiers.has(Qualifier::PER_TASK);
    let is_unpacked =
        block.storage.is_some_and(|storage| !is_varying && fallback_packing(storage, &block.qualifiers).is_none());
    let layouts: &[Layout] = if is_varying {
        &[
            Layout::Location,
            Layout::Component,
            Layout::XfbBuffer,
            Layout::XfbOffset,
            Layout::XfbStride,
            Layout::Stream,
            Layout::SecondaryViewOffset,
            Layout::RawDecoration,
        ]
    } else if is_unpacked {
        &[Layout::RawDecoration]
    } else {
        &[Layout::Offset, Layout::Align, Layout::RawDecoration]
    };
    let broken = if declared.storage.is_some_and(|storage| Some(storage) != block.storage)
        || member.qualifiers.has(Qualifier::CONST)
    {
        Some("a member's storage qualifier is that of its block")
    } else if is_heap(block.storage) {
        heaps::broken_heap_member_rule(cx, block, &member)
    } else if cx.traits(ty).intersects(Traits::OPAQUE | Traits::COOPERATIVE) {
        Some("a block cannot hold a sampler, an image, a cooperative matrix or anything else opaque")
    } else if member.qualifiers.has(
        Qualifier::NON_UNIFORM | if is_varying { Qualifier::MEMORY | Qualifier::MATRIX_ORDER } else { FOR_VARYINGS },
    ) {
        Some("this qualifier is not for a member of such a block")
    } else if member.qualifiers.has(Qualifier::PATCH) && !block.qualifiers.has(Qualifier::PATCH) {
        Some("`patch` is for a whole block")
    } else if member.qualifiers.get(Layout::Component).is_some() && member.qualifiers.get(Layout::Location).is_none() {
        Some("`component` goes with the member's own `location`")
    } else if declared.packing.is_some()
        || declared.role.is_some()
        || is_unpacked && member.qualifiers.has(Qualifier::MATRIX_ORDER)
        || member.qualifiers.layout.iter().any(|entry| !layouts.contains(&entry.0))
    {
        Some("this layout qualifier is not for a member of such a block")
    } else {
        None
    };
    if let Some(rule) = broken {
        cx.declaration_error(name, span, rule);
    }
    if let Some(storage) = block.storage
        && is_varying
        && member.qualifiers.has(Qualifier::INVARIANT)
    {
        globals::check_invariant(cx, name, span, storage);
    }
    declared::refuse_settings(cx, declared);
    if member.qualifiers.get(Layout::Location).is_some() {
        cx.require(Feature::MemberLocations, "a location on a member", span);
    }
    if member.qualifiers.has(Qualifier::PER_VIEW) || block.qualifiers.has(Qualifier::PER_VIEW) {
        member.ty = arrays::sized_per_view(cx, ty, 0, span);
    }
    member
}

pub(crate) fn block_storage(cx: &mut Context, declared: &Declared, span: Span) -> Option<Storage> {
    let (storage, feature) = match (declared.storage, declared.role) {
        (Some(Storage::Uniform), Some(BlockRole::PushConstant)) if cx.is_for_vulkan() => {
            (Storage::PushConstant, Feature::Core)
        }
        (Some(Storage::Buffer), Some(BlockRole::ShaderRecord)) => (Storage::ShaderRecord, Feature::Core),
        (Some(Storage::Buffer), Some(BlockRole::Reference) | None) => (Storage::Buffer, Feature::Core),
        (_, Some(_)) => {
            let rule = "`push_constant` is for a uniform block under Vulkan; \
                        shader records and references are buffer blocks";
            cx.error(span, format_args!("{rule}"));
            return None;
        }
        (Some(storage @ (Storage::Input | Storage::Output)), _)
            if cx.module.stage == hir::Stage::Mesh || declared.qualifiers.has(Qualifier::MESH) =>
        {
            (storage, Feature::Core)
        }
        (Some(storage @ (Storage::Input | Storage::Output)), _) => (storage, Feature::StageBlocks),
        (Some(Storage::Uniform), _) => (Storage::Uniform, Feature::UniformBlocks),
        (Some(Storage::Shared), _) => (Storage::Shared, Feature::SharedBlocks),
        (None | Some(Storage::Parameter(_) | Storage::TileImage | Storage::TaskPayload), _) => {
            cx.error(
                span,
                format_args!("a block needs `uniform`, `buffer`, `in`, `out` or another interface's storage qualifier"),
            );
            return None;
        }
        (Some(storage), _) => (storage, Feature::Core),
    };
    cx.require(feature, "a block of this kind", span);
    let is_possible = storage != Storage::Shared || cx.options.has_spirv(spv::since::WORKGROUP_BLOCKS);
    cx.ensure(is_possible, span, format_args!("a `shared` block needs SPIR-V 1.4"));
    Some(storage)
}

pub(crate) fn size_members(cx: &mut Context, storage: Storage, members: &mut [Member]) {
    let ends_open = matches!(storage, Storage::Buffer | Storage::ShaderRecord)
        || is_heap(Some(storage))
        || storage == Storage::Uniform && cx.allows(Feature::UnsizedUniformArrays);
    let last = members.len().wrapping_sub(1);
    for (position, member) in members.iter_mut().enumerate() {
        reserved::check_not_reserved(cx, member.name, member.span);
        let stays_open = ends_open
            && position == last
            && cx.module.types.element(member.ty).is_some_and(|it| !cx.has_unsized_dimension(it));
        if !stays_open {
            member.ty = arrays::open_array(cx, member.name, member.span, member.ty, false);
        }
    }
}

/// If any member has a location, the others follow it or the block's.
pub(crate) fn locate_members(cx: &mut Context, block: &mut Variable, members: &mut [Member], dimensions: usize) {
    if members.iter().all(|member| member.qualifiers.get(Layout::Location).is_none()) {
        return;
    }
    if dimensions > usize::from(is_arrayed(cx.module.stage, block.storage, block.qualifiers.flags)) {
        let located = members
            .iter()
            .find(|member| member.qualifiers.get(Layout::Location).is_some())
            .map_or(block.span, |it| it.span);
        cx.error(located, format_args!("a member of an array of blocks cannot have a location"));
    }
    let mut next = block.qualifiers.remove(Layout::Location);

    for member in members {
        let Some(location) = member.qualifiers.get(Layout::Location).or(next) else {
            return cx.error(block.span, format_args!("either the block or all its members need a location"));
        };
        member.qualifiers.set(Layout::Location, location);
        if next.is_some() {
            next = Some(location.saturating_add(member_locations(&cx.module.types, member)));
        }
    }
}
