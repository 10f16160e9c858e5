//! The `offset` and `align` of a block's members (GLSL 4.60 §4.4.5).

use hir::layout::{Placer, Rules};
use hir::{Layout, Member, Packing};

use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::declarations::declared::Declared;
use crate::diagnostic::Diagnostic;
use crate::tables::layout_names::BlockRole;

/// In a block that states no packing, glslang rounds an offset up and ignores an alignment. Applications are laid
/// out to match, so we do the same, and say so under `-Wall`.
pub(crate) fn check_offsets(cx: &mut Context, members: &mut [Member], packing: Packing, block: &Declared) {
    let states_packing = block.packing.is_some() || block.role.is_some_and(|role| role != BlockRole::Reference);
    // In glslang a stated packing also wins over HLSL's offsets, for the block's own members.
    let pins_offsets = states_packing && cx.options.hlsl_offsets;
    if !pins_offsets && members.iter().all(|member| member.qualifiers.layout.is_empty()) {
        return;
    }
    let rules = Rules::new(&cx.module, packing);
    let rules = Rules { hlsl_offsets: rules.hlsl_offsets && !pins_offsets, ..rules };
    let mut placer = Placer::new(&cx.module.types, rules);
    let mut placed = Vec::with_capacity(members.len());
    for member in members {
        let ignored = if states_packing { None } else { member.qualifiers.remove(Layout::Align) };
        let (offset, footprint) = placer.place(member);
        let is_misaligned = member.qualifiers.get(Layout::Offset).is_some_and(|it| it % footprint.alignment != 0);
        if is_misaligned && states_packing {
            let rule = format!("the offset must be a multiple of {}", footprint.alignment);
            return cx.declaration_error(member.name, member.span, &rule);
        }
        if cx.options.all_warnings && (is_misaligned || ignored.is_some_and(|align| offset % align != 0)) {
            let (name, asked) = (cx.name(member.name), if is_misaligned { "offset" } else { "align" });
            let warning = Diagnostic::warning(format!("`{name}` lies at offset {offset}, despite its `{asked}`"));
            let help = "`offset` and `align` hold exactly in a block that states `std140`, `std430` or `scalar`";
            cx.diagnostics.push(warning.primary(member.span, "").help(help));
        }
        if pins_offsets {
            member.qualifiers.set(Layout::Offset, offset);
        }
        let is_open = cx.traits(member.ty).contains(Traits::UNSIZED) && !cx.module.types.is_implicit(member.ty);
        placed.push((offset, if is_open { u32::MAX } else { offset.saturating_add(footprint.size) }, &*member));
    }
    // Only Vulkan lets offsets go backwards.
    if cx.is_for_vulkan() {
        placed.sort_by_key(|&(offset, ..)| offset);
    }
    if let Some([(.., first), (.., second)]) = placed.array_windows().find(|[first, second]| second.0 < first.1) {
        cx.conflict(
            format!("`{}` lies within or before `{}`", cx.name(second.name), cx.name(first.name)),
            second.span,
            first.span,
        );
    }
}
