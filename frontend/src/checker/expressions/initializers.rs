//! Initializer lists (GLSL 4.60 §4.1.11).

use hir::{ExprId, ExprKind, Span, Type, TypeKind};

use super::constructors;
use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::types::conversions;
use crate::tables::features::Feature;

/// The type that the entry at this position of a list for `ty` initializes.
pub(crate) fn entry_type(cx: &Context, ty: Type, position: usize) -> Type {
    let types = &cx.module.types;
    types.element(ty).or_else(|| Some(types.members(ty).get(position)?.ty)).unwrap_or(Type::ERROR)
}

/// `{ entries }`
pub(crate) fn initializer_list(cx: &mut Context, ty: Type, entries: &[ExprId], span: Span) -> ExprId {
    if entries.is_empty() {
        return null_initializer(cx, ty, span);
    }
    cx.require(Feature::Pack420, "an initializer list", span);
    if ty == Type::ERROR {
        return cx.invalid(span);
    }
    if let TypeKind::Array(..) | TypeKind::Struct(_) = cx.module.types.kind(ty) {
        return constructors::construct_aggregate(cx, ty, entries, span);
    }
    let types = &cx.module.types;
    match types.element(ty) {
        Some(part) if types.scalar_count(ty) == types.scalar_count(part) * entries.len() as u64 => {
            let parts: Vec<ExprId> =
                entries.iter().map(|&entry| conversions::coerce(cx, entry, part, cx.span(entry))).collect();
            constructors::construct(cx, ty, &parts, span)
        }
        _ => {
            let ty = cx.module.type_name(ty);
            cx.reject(span, format_args!("cannot initialize `{ty}` from a list of {} entries", entries.len()))
        }
    }
}

fn null_initializer(cx: &mut Context, ty: Type, span: Span) -> ExprId {
    cx.require(Feature::NullInitializers, "an empty initializer list", span);
    if cx.traits(ty).intersects(Traits::UNSIZED | Traits::OPAQUE) {
        return cx.reject(span, format_args!("`{{}}` cannot initialize something opaque, or an array with no size"));
    }
    cx.push(ExprKind::Zero, ty, span)
}
