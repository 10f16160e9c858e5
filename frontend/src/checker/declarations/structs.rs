//! Struct declarations, and what structs and blocks have in common.

use hir::{Layout, Member, Qualifier, Span, Struct, Symbol, Type};

use super::declared::{Declarator, Declared};
use crate::checker::context::traits::Traits;
use crate::checker::context::{Context, struct_facts};
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::precision::Precisions;
use crate::checker::symbols::reserved;
use crate::checker::symbols::scopes::Scopes;
use crate::tables::features::Feature;

const IN_HEAPS: &[Layout] = &[Layout::RawDecoration, Layout::Format, Layout::DescriptorStride];

/// The checks that every member of a struct or block gets.
#[inline(always)]
pub(crate) fn plain_member(
    cx: &mut Context,
    precisions: &mut Precisions,
    declared: &Declared,
    Declarator { name, span, mut ty }: Declarator,
) -> Member {
    if cx.traits(ty).intersects(Traits::NO_VALUE | Traits::TRAVERSAL) {
        cx.declaration_error(name, span, "a member cannot be void, a ray query or a hit object");
        ty = Type::ERROR;
    }
    let mut qualifiers = declared.qualifiers.clone();
    qualifiers.precision = precisions.declared_precision(cx, ty, qualifiers.precision, span);
    Member { name, span, ty, qualifiers }
}

#[inline]
pub(crate) fn struct_member(
    cx: &mut Context,
    precisions: &mut Precisions,
    declared: &Declared,
    declarator: Declarator,
) -> Member {
    let mut member = plain_member(cx, precisions, declared, declarator);
    let traits = cx.traits(member.ty);
    let is_reference = traits.contains(Traits::REFERENCE);
    let allowed =
        Qualifier::PRECISE | Qualifier::HEAP_BUFFER | if is_reference { Qualifier::MEMORY } else { Qualifier::empty() };
    if declared.storage.is_some()
        || !allowed.contains(member.qualifiers.flags)
        || declared.has_layout_beside(if cx.allows(Feature::StructuredHeaps) {
            IN_HEAPS
        } else {
            &[Layout::RawDecoration]
        })
    {
        cx.declaration_error(member.name, member.span, "a struct's member takes no qualifier but precision");
    }
    if traits.contains(Traits::UNSIZED) {
        cx.declaration_error(member.name, member.span, "an array in a struct needs a size");
        member.ty = Type::ERROR;
    }
    reserved::check_not_reserved(cx, member.name, member.span);
    member
}

pub(crate) fn declare_struct(
    cx: &mut Context,
    scopes: &mut Scopes,
    name: Symbol,
    span: Span,
    members: Vec<Member>,
) -> Type {
    let (id, ty) = cx.module.types.declare_struct(Struct { name, span, members, block: None });
    let ty = if struct_facts::complete_struct(cx, id) { ty } else { Type::ERROR };
    if name != Symbol::EMPTY {
        scopes.declare(cx, name, span, Binding::Type(ty));
    }
    ty
}
