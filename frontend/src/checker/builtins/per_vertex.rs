//! Creates `gl_PerVertex` and the mesh shaders' blocks (GLSL 4.60 §7.1).

use hir::{
    BlockInfo, Extent, Layout, Member, Qualifier, Qualifiers, Span, Storage, Struct, Symbol, Type, TypeKind, Variable,
};
use spv::BuiltIn;

use super::shapes;
use crate::builtins::variables::blocks::{CLASSIC, MEMBERS, MemberRow};
use crate::builtins::variables::row::Block;
use crate::checker::context::{Context, struct_facts};
use crate::checker::interface::Interface;
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::scopes::Scopes;
use crate::tables::limits::Limit;

/// Creates the block that `name` is the instance or a member of.
pub(crate) fn name_builtin_block(
    cx: &mut Context,
    scopes: &mut Scopes,
    interface: &mut Interface,
    block: Block,
    name: Symbol,
    span: Span,
) -> Binding {
    if block == Block::VERTEX && has_vertex_block(cx) {
        cx.declaration_error(name, span, "the redeclaration of `gl_PerVertex` leaves this member out");
        scopes.bind_global(name, Binding::Invalid);
    } else {
        let mut members = Vec::with_capacity(4);
        for row in MEMBERS.iter().filter(|row| row.blocks.contains(block)) {
            if cx.is_available(&row.availability) {
                members.push(builtin_member(cx, row, block));
            }
        }
        let instance = if block == Block::VERTEX { Symbol::EMPTY } else { name };
        let variable = builtin_block(cx, block, instance, members, Qualifiers::default());
        add_builtin_block(cx, scopes, interface, variable);
    }
    scopes.get(name).unwrap_or(Binding::Invalid)
}

pub(crate) fn has_vertex_block(cx: &Context) -> bool {
    cx.module.globals.iter().map(|&global| &cx.module.variables[global]).any(|variable| {
        let is_builtin = |member: &Member| {
            member.qualifiers.get(Layout::BuiltIn).is_some() || cx.is_opengl() && cx.is_builtin_name(member.name)
        };
        variable.name == Symbol::EMPTY && cx.module.types.members(variable.ty).first().is_some_and(is_builtin)
    })
}

pub(crate) fn builtin_member(cx: &mut Context, row: &MemberRow, block: Block) -> Member {
    let mut ty = shapes::type_of_shape(cx, row.shape);
    let mut qualifiers = Qualifiers { flags: block.flags(), precision: row.shape.precision, ..Default::default() };
    qualifiers.layout.extend(row.built_in.map(|built_in| (Layout::BuiltIn, built_in.0)));
    if row.name.ends_with("PerViewNV") && !CLASSIC.contains(block) {
        qualifiers.flags |= Qualifier::PER_VIEW;
        ty = cx.module.types.array(ty, Extent::Literal(cx.options.limits.get(Limit::MaxMeshViewCountNv) as u32));
    }
    Member { name: cx.module.names.intern(row.name.as_bytes()), span: Span::NONE, ty, qualifiers }
}

pub(crate) fn builtin_block(
    cx: &mut Context,
    block: Block,
    instance: Symbol,
    members: Vec<Member>,
    mut qualifiers: Qualifiers,
) -> Variable {
    qualifiers.flags |= block.flags();
    let name = cx.module.names.intern(block.type_name().as_bytes());
    let info = BlockInfo { packing: None, qualifiers: qualifiers.clone() };
    let (id, mut ty) = cx.module.types.declare_struct(Struct { name, span: Span::NONE, members, block: Some(info) });
    struct_facts::complete_struct(cx, id);
    if instance != Symbol::EMPTY {
        ty = cx.module.types.implicit_array(ty);
    }
    Variable { name: instance, span: Span::NONE, ty, storage: block.storage(), qualifiers, initializer: None }
}

pub(crate) fn add_builtin_block(cx: &mut Context, scopes: &mut Scopes, interface: &mut Interface, variable: Variable) {
    let Variable { name, ty, .. } = variable;
    let id = interface.add_global(cx, variable);
    if name != Symbol::EMPTY {
        return scopes.bind_global(name, Binding::Variable(id));
    }
    for (position, member) in (0..).zip(cx.module.types.members(ty)) {
        scopes.bind_global(member.name, Binding::Member(id, position));
    }
}

/// The limits on `gl_ClipDistance` and `gl_CullDistance`, whose sizes may follow from their use.
pub(crate) fn check_distance_counts(cx: &mut Context) {
    for position in 0..cx.module.globals.len() {
        let (types, variable) = (&cx.module.types, &cx.module.variables[cx.module.globals[position]]);
        if !matches!(variable.storage, Storage::Input | Storage::Output) {
            continue;
        }
        let members =
            types.members(types.innermost(variable.ty)).iter().map(|it| (it.name, it.span, it.ty, &it.qualifiers));
        let too_long = members
            .chain([(variable.name, variable.span, variable.ty, &variable.qualifiers)])
            .find_map(|(name, span, ty, qualifiers)| Some((name, span, exceeded_limit(cx, ty, qualifiers)?)));
        if let Some((name, span, limit)) = too_long {
            too_many_distances(cx, name, span, limit);
        }
    }
}

pub(crate) fn exceeded_limit(cx: &Context, mut ty: Type, qualifiers: &Qualifiers) -> Option<Limit> {
    let limit = match BuiltIn(qualifiers.get(Layout::BuiltIn)?) {
        BuiltIn::ClipDistance | BuiltIn::ClipDistancePerViewNV => Limit::MaxClipDistances,
        BuiltIn::CullDistance | BuiltIn::CullDistancePerViewNV => Limit::MaxCullDistances,
        _ => return None,
    };
    if qualifiers.has(Qualifier::PER_VIEW) {
        ty = cx.module.types.element(ty)?;
    }
    let TypeKind::Array(_, length) = cx.module.types.kind(ty) else { return None };
    (i64::from(length.default_value()?) > cx.options.limits.get(limit).into()).then_some(limit)
}

#[cold]
pub(crate) fn too_many_distances(cx: &mut Context, name: Symbol, span: Span, limit: Limit) {
    let rule = format!("the array is longer than `gl_{}`, which is {}", limit.name(), cx.options.limits.get(limit));
    cx.declaration_error(name, span, &rule);
}
