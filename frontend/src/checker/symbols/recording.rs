//! Adds names and expressions to the index.
//!
//! Each function here does nothing when there is no index. They are cold, so a caller on a hot path asks first.

use hir::{ExprId, Span, Symbol, Type, TypeKind};
use rustc_hash::FxHashSet;

use super::binding::Binding;
use crate::checker::context::Context;
use crate::index::{BuiltinCall, Definition, Entity, Expression, Index, Reference, Scope, Selection, Visibility};

/// What a binding stands for. The name of a function stands for no one overload.
fn entity_of(cx: &Context, binding: Binding) -> Option<Entity> {
    match binding {
        Binding::Variable(variable) => Some(Entity::Variable(variable)),
        Binding::Member(block, position) => match cx.module.types.kind(cx.module.variables[block].ty) {
            TypeKind::Struct(id) => Some(Entity::Member(id, position)),
            _ => None,
        },
        Binding::Constant(value) => Some(Entity::Constant(value)),
        Binding::Type(Type::ERROR) | Binding::Functions(_) | Binding::Invalid => None,
        Binding::Type(ty) => Some(Entity::Type(ty)),
        Binding::BlockName(span) => Some(Entity::Block(span.start)),
    }
}

/// Until a scope is closed, it ends here.
const OPEN: u32 = u32::MAX;

/// The innermost scope that is open: the latest one, or one of its ancestors.
fn open_scope(index: &Index) -> Option<usize> {
    let mut scope = index.scopes.len().checked_sub(1)?;
    while index.scopes[scope].span.end != OPEN {
        scope = index.scopes[scope].parent?;
    }
    Some(scope)
}

#[cold]
pub(crate) fn enter_scope(cx: &mut Context, start: u32) {
    if let Some(index) = &mut cx.index {
        let parent = open_scope(index);
        index.scopes.push(Scope { span: Span { start, end: OPEN }, parent });
    }
}

#[cold]
pub(crate) fn leave_scope(cx: &mut Context, end: u32) {
    if let Some(index) = &mut cx.index
        && let Some(scope) = open_scope(index)
    {
        index.scopes[scope].span.end = end;
    }
}

/// A name is declared in the innermost scope.
#[cold]
pub(crate) fn define(cx: &mut Context, name: Symbol, span: Span, entity: Entity) {
    if let Some(index) = &mut cx.index {
        let visibility = open_scope(index).map_or(Visibility::Global, Visibility::Local);
        index.definitions.push(Definition { name, span, entity, visibility });
    }
}

#[cold]
pub(crate) fn define_binding(cx: &mut Context, name: Symbol, span: Span, binding: Binding) {
    if let Some(entity) = entity_of(cx, binding) {
        define(cx, name, span, entity);
    }
}

/// The `count` latest variables are the parameters of a prototype.
#[cold]
pub(crate) fn define_prototype_parameters(cx: &mut Context, count: usize) {
    let Some(index) = &mut cx.index else { return };
    let variables = &cx.module.variables;
    for id in (variables.len() - count..variables.len()).map(hir::VariableId::from_index) {
        let hir::Variable { name, span, .. } = variables[id];
        if name != Symbol::EMPTY {
            let entity = Entity::Variable(id);
            index.definitions.push(Definition { name, span, entity, visibility: Visibility::Nowhere });
        }
    }
}

/// Messages place a block's instance at the block's name. This moves its definition to its own.
#[cold]
pub(crate) fn place_instance(cx: &mut Context, block: Span, instance: Span) {
    if let Some(index) = &mut cx.index
        && let Some(latest) = index.definitions.last_mut()
        && latest.span == block
        && matches!(latest.entity, Entity::Variable(_))
    {
        latest.span = instance;
    }
}

/// At the end of the shader, defines the members that no scope has.
#[cold]
pub(crate) fn define_members(cx: &mut Context) {
    let Some(index) = &mut cx.index else { return };
    let defined: FxHashSet<Entity> = index.definitions.iter().map(|definition| definition.entity).collect();
    for (id, declaration) in cx.module.types.structs.iter() {
        for (position, &hir::Member { name, span, .. }) in (0..).zip(&declaration.members) {
            let entity = Entity::Member(id, position);
            if span != Span::NONE && !defined.contains(&entity) {
                index.definitions.push(Definition { name, span, entity, visibility: Visibility::Nowhere });
            }
        }
    }
}

#[cold]
pub(crate) fn refer(cx: &mut Context, span: Span, entity: Entity) {
    if let Some(index) = &mut cx.index {
        index.references.push(Reference { span, entity });
    }
}

#[cold]
pub(crate) fn refer_to_binding(cx: &mut Context, span: Span, binding: Binding) {
    if let Some(entity) = entity_of(cx, binding) {
        refer(cx, span, entity);
    }
}

#[cold]
pub(crate) fn expression(cx: &mut Context, id: ExprId) {
    let hir::Expr { span, ty, .. } = cx.module.exprs[id];
    // Parentheses give the expression inside them a second time.
    if let Some(index) = &mut cx.index
        && index.expressions.last().is_none_or(|latest| latest.id != id)
    {
        index.expressions.push(Expression { span, ty, id });
    }
}

#[cold]
pub(crate) fn selection(cx: &mut Context, dot: Span, base: ExprId) {
    let ty = cx.ty(base);
    if let Some(index) = &mut cx.index {
        index.selections.push(Selection { dot, ty });
    }
}

#[cold]
pub(crate) fn builtin_call(cx: &mut Context, call: BuiltinCall) {
    if let Some(index) = &mut cx.index {
        index.builtin_calls.push(call);
    }
}
