//! Redeclaring a built-in variable or block, to size it, qualify it or leave members out.

use hir::{Extent, Layout, Member, Qualifier, Qualifiers, Span, Stage, Storage, Symbol, Type, TypeKind, Variable};
use spv::BuiltIn;

use super::on_demand::OPACITY_MICROMAPS;
use super::{on_demand, per_vertex};
use crate::builtins::availability::{Availability, since};
use crate::builtins::variables::blocks::MEMBERS;
use crate::builtins::variables::row::{Block, Meaning};
use crate::checker::context::Context;
use crate::checker::declarations::declared;
use crate::checker::declarations::declared::Declared;
use crate::checker::interface::implicit_arrays::ImplicitArrays;
use crate::checker::interface::settings::Settings;
use crate::checker::interface::transform_feedback::FEEDBACK;
use crate::checker::interface::uses::Uses;
use crate::checker::interface::{Interface, globals};
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::scopes::Scopes;
use crate::tables::extensions::Extension::*;
use crate::tables::features::Feature;
use crate::tables::layout_names::Setting;

static VARIABLES: Availability =
    since(0, 320).or(&[EXT_shader_io_blocks, OES_shader_io_blocks, EXT_conservative_depth]);
static DEPTH: Availability = since(420, 0).or(&[ARB_conservative_depth]);
static BLOCKS: Availability =
    since(410, 320).or(&[ARB_separate_shader_objects, EXT_shader_io_blocks, OES_shader_io_blocks]);

const PIXEL_CONVENTIONS: [Setting; 2] = [Setting::OriginUpperLeft, Setting::PixelCenterInteger];

/// What a redeclaration of one variable may state.
#[derive(Default)]
struct Allowance {
    flags: Qualifier,
    layouts: &'static [Layout],
    settings: &'static [Setting],
}

/// The only layout that a built-in block or its member takes is an output's for transform feedback.
fn fits_built_in_block(qualifiers: &Qualifiers, block: Block) -> bool {
    qualifiers.layout.iter().all(|entry| block.storage() == Storage::Output && FEEDBACK.contains(&entry.0))
}

fn allowance_of(cx: &Context, built_in: BuiltIn) -> Option<Allowance> {
    let mut allowance = Allowance::default();
    match built_in {
        BuiltIn::FragCoord => allowance.settings = &PIXEL_CONVENTIONS,
        BuiltIn::FragDepth if cx.is_available(&DEPTH) => allowance.settings = &[Setting::Depth],
        BuiltIn::FragStencilRefEXT => allowance.settings = &[Setting::FrontStencil, Setting::BackStencil],
        BuiltIn::SampleMask => allowance.flags = Qualifier::OVERRIDE_COVERAGE,
        BuiltIn::Layer => {
            (allowance.flags, allowance.layouts) = (Qualifier::VIEWPORT_RELATIVE, &[Layout::SecondaryViewOffset])
        }
        BuiltIn::ShadingRateKHR | BuiltIn::PrimitiveShadingRateKHR => allowance.flags = Qualifier::FLAT,
        BuiltIn::ClipDistance | BuiltIn::CullDistance | BuiltIn::PrimitiveIndicesNV => {}
        BuiltIn::PrimitivePointIndicesEXT | BuiltIn::PrimitiveLineIndicesEXT | BuiltIn::PrimitiveTriangleIndicesEXT => {
            allowance.flags = Qualifier::PER_PRIMITIVE
        }
        BuiltIn::Position | BuiltIn::PointSize
            if cx.module.version.number == 140 && cx.extensions.contains(ARB_separate_shader_objects) => {}
        _ => return None,
    }
    allowance.flags |= Qualifier::INVARIANT | Qualifier::PRECISE;
    Some(allowance)
}

/// `gl_TexCoord` may be given a size, and the colours an interpolation.
fn fixed_function_allowance(cx: &Context, name: Symbol, storage: Storage) -> Option<Allowance> {
    let is_varying = storage == if cx.module.stage == Stage::Fragment { Storage::Input } else { Storage::Output };
    let flags = match cx.name(name) {
        _ if !is_varying => return None,
        "gl_TexCoord" => Qualifier::INVARIANT,
        name if name.ends_with("Color") && cx.allows(Feature::Interpolation) => {
            Qualifier::INVARIANT | Qualifier::INTERPOLATION | Qualifier::CENTROID
        }
        _ => return None,
    };
    Some(Allowance { flags, ..Allowance::default() })
}

pub(crate) fn redeclare_builtin_variable(
    cx: &mut Context,
    scopes: &mut Scopes,
    interface: &mut Interface,
    variable: &Variable,
    declared: &Declared,
) {
    let Variable { name, span, .. } = *variable;
    if cx.module.names.bytes(name) == OPACITY_MICROMAPS {
        return redeclare_opacity_micromaps(cx, scopes, variable);
    }
    let was_named = scopes.get(name).is_some();
    let (id, member) = match on_demand::binding_of(cx, scopes, interface, name, span) {
        Some(Binding::Variable(id)) => (id, None),
        Some(Binding::Member(id, member)) => (id, Some(member as usize)),
        Some(Binding::Invalid) => return,
        _ => return reserved_name(cx, name, span),
    };
    let Variable { ty: whole, storage, ref qualifiers, .. } = cx.module.variables[id];
    let (ty, qualifiers) =
        member.map(|it| &cx.module.types.members(whole)[it]).map_or((whole, qualifiers), |it| (it.ty, &it.qualifiers));
    let allowance = match qualifiers.get(Layout::BuiltIn) {
        Some(built_in) => allowance_of(cx, BuiltIn(built_in)),
        None => fixed_function_allowance(cx, name, storage),
    };
    let Some(allowance) = allowance else {
        return reserved_name(cx, name, span);
    };
    let (too_long, stated) = (per_vertex::exceeded_limit(cx, variable.ty, qualifiers), &declared.qualifiers);
    let mut flags = allowance.flags | qualifiers.flags;
    let is_fragment_output = (cx.module.stage, storage) == (Stage::Fragment, Storage::Output);
    flags.set(Qualifier::SMOOTH, !is_fragment_output && !qualifiers.has(Qualifier::FLAT));
    let is_distance =
        matches!(qualifiers.get(Layout::BuiltIn).map(BuiltIn), Some(BuiltIn::ClipDistance | BuiltIn::CullDistance));
    let is_allowed = flags.contains(stated.flags)
        && !(is_distance && declared.has_layout_beside(&[]))
        && stated.layout.iter().all(|entry| allowance.layouts.contains(&entry.0))
        && declared.stated.iter().all(|it| allowance.settings.contains(&it.setting));
    let broken = if variable.storage != storage || variable.initializer.is_some() || !is_allowed {
        Some("a redeclaration cannot change this built-in's qualifiers so")
    } else if is_distance && !cx.module.types.is_implicit(ty) {
        Some("the array has a size already")
    } else if was_named && !allowance.settings.is_empty() {
        broken_repetition_rule(cx, &interface.settings, &mut interface.uses, id, &allowance, declared)
    } else {
        None
    };
    if stated.has(Qualifier::INVARIANT) && broken.is_none() {
        globals::check_invariant(cx, name, span, storage);
    }
    match (broken, too_long) {
        _ if !cx.require_available(&VARIABLES, "redeclaring a built-in variable", span) => {}
        (Some(rule), _) => cx.declaration_error(name, span, rule),
        (_, Some(limit)) => per_vertex::too_many_distances(cx, name, span, limit),
        _ => apply_redeclaration(cx, interface, id, member, ty, variable, declared),
    }
}

/// The variable has been used or redeclared before, and its layout says something about the whole shader.
fn broken_repetition_rule(
    cx: &mut Context,
    settings: &Settings,
    uses: &mut Uses,
    id: hir::VariableId,
    allowance: &Allowance,
    declared: &Declared,
) -> Option<&'static str> {
    let is_first = cx.module.variables[id].span == Span::NONE;
    let adds_setting = declared.stated.iter().any(|it| settings.get(it.setting).is_none());
    if (is_first || adds_setting) && uses.has_named(cx, id, None) {
        return Some("it must be redeclared before it is used");
    }
    let differs = |&setting: &Setting| {
        let is_stated = declared.stated.iter().any(|it| it.setting == setting);
        let holds_anyway = setting == Setting::OriginUpperLeft && cx.is_for_vulkan();
        is_stated != settings.get(setting).is_some() && !(is_stated && holds_anyway)
    };
    let must_agree = !is_first && allowance.settings == PIXEL_CONVENTIONS;
    (must_agree && PIXEL_CONVENTIONS.iter().any(differs)).then_some("all its redeclarations must have the same layout")
}

fn apply_redeclaration(
    cx: &mut Context,
    interface: &mut Interface,
    id: hir::VariableId,
    member: Option<usize>,
    ty: Type,
    variable: &Variable,
    declared: &Declared,
) {
    let ty = redeclared_type(cx, &interface.arrays, variable.name, variable.span, ty, variable.ty);
    for &stated in &declared.stated {
        interface.state(cx, stated);
    }
    let original = &mut cx.module.variables[id];
    let (old_type, qualifiers) = match (member, cx.module.types.kind(original.ty)) {
        (Some(member), TypeKind::Struct(block)) => {
            let member = &mut cx.module.types.structs[block].members[member];
            (&mut member.ty, &mut member.qualifiers)
        }
        _ => {
            original.span = variable.span;
            (&mut original.ty, &mut original.qualifiers)
        }
    };
    *old_type = ty;
    // A mesh's indices are per primitive by nature, and are not decorated so.
    qualifiers.flags |= declared.qualifiers.flags - Qualifier::PER_PRIMITIVE;
    for &(key, value) in &declared.qualifiers.layout {
        qualifiers.set(key, value);
    }
}

#[cold]
fn reserved_name(cx: &mut Context, name: Symbol, span: Span) {
    cx.declaration_error(name, span, "names that begin with `gl_` are reserved, and this one cannot be redeclared");
}

/// The type that a built-in of type `old` has once it is redeclared as `new`, which may give sizes that it lacks.
fn redeclared_type(cx: &mut Context, arrays: &ImplicitArrays, name: Symbol, span: Span, old: Type, new: Type) -> Type {
    match (cx.module.types.kind(old), cx.module.types.kind(new)) {
        _ if old == new || new == Type::ERROR => old,
        (TypeKind::Array(old_element, old_length), TypeKind::Array(new_element, new_length))
            if old_length == new_length || old_length == Extent::Unsized || new_length == Extent::Unsized =>
        {
            let element = redeclared_type(cx, arrays, name, span, old_element, new_element);
            let length = if old_length == Extent::Unsized { new_length } else { old_length };
            if length == Extent::Unsized {
                return old;
            }
            arrays.resize_array(cx, name, old, length, span);
            cx.module.types.array(element, length)
        }
        _ => {
            cx.declaration_error(name, span, &format!("the built-in has the type `{}`", cx.module.type_name(old)));
            old
        }
    }
}

fn redeclare_opacity_micromaps(cx: &mut Context, scopes: &mut Scopes, variable: &Variable) {
    let Variable { name, span, ty, ref qualifiers, initializer, .. } = *variable;
    let value = initializer.filter(|&value| ty == Type::BOOL && cx.module.constant(value).is_some());
    let is_plain_const = qualifiers.flags == Qualifier::CONST && qualifiers.layout.is_empty();
    if let Some(value) = value
        && is_plain_const
    {
        if is_first_mention(cx, scopes, name, span) {
            scopes.bind_global(name, Binding::Constant(value));
        }
    } else {
        let rule = "it is redeclared as a `const bool` with a value, or with `constant_id` and no type";
        cx.declaration_error(name, span, rule);
    }
}

pub(crate) fn is_first_mention(cx: &mut Context, scopes: &Scopes, name: Symbol, span: Span) -> bool {
    cx.ensure(scopes.get(name).is_none(), span, format_args!("a built-in is redeclared once, before it is used"))
        && matches!(on_demand::builtin_meaning(cx, name, span), Some(Ok(_)))
}

/// `instance` has the type `void`, under the instance's array sizes.
pub(crate) fn redeclare_builtin_block(
    cx: &mut Context,
    scopes: &mut Scopes,
    interface: &mut Interface,
    name: Symbol,
    mut members: Vec<Member>,
    instance: &Variable,
    declared: &Declared,
) {
    let span = instance.span;
    if cx.is_es() || !cx.is_opengl() {
        cx.require_available(&BLOCKS, "redeclaring a built-in block", span);
    }
    let Some(block) = redeclared_block(cx, scopes, name, &members, instance) else { return };
    declared::refuse_settings(cx, declared);
    let is_allowed = (Qualifier::PASSTHROUGH | Qualifier::PER_PRIMITIVE).contains(declared.qualifiers.flags)
        && fits_built_in_block(&declared.qualifiers, block);
    cx.ensure(is_allowed, span, format_args!("a built-in block takes no such qualifier"));

    let mut kept = Vec::with_capacity(members.len());
    for row in MEMBERS.iter().filter(|row| row.blocks.contains(block)) {
        if !cx.knows(&row.availability) {
            continue;
        }
        let Some(position) = members.iter().position(|member| cx.name(member.name) == row.name) else { continue };
        let member = members.remove(position);
        let original = per_vertex::builtin_member(cx, row, block);
        let redeclared = redeclared_member(
            cx,
            &interface.arrays,
            block,
            original,
            &member,
            declared.qualifiers.flags & Qualifier::MESH,
        );
        // The block may be copied whole from a specification, with members of extensions that are off.
        if cx.is_available(&row.availability) || !row.availability.needs_extension() {
            cx.require_available(&row.availability, &format!("`{}`", row.name), member.span);
            kept.push(redeclared);
        }
    }
    for Member { name, span, .. } in members {
        let is_repeated = kept.iter().any(|it| it.name == name);
        let fault = if is_repeated { "has this member already" } else { "has no such member" };
        cx.declaration_error(name, span, &format!("`{}` {fault}", block.type_name()));
    }
    let mut variable = per_vertex::builtin_block(cx, block, instance.name, kept, declared.qualifiers.clone());
    variable.span = span;
    match (cx.module.types.kind(instance.ty), cx.module.types.element(variable.ty)) {
        (TypeKind::Void, None) | (TypeKind::Array(Type::VOID, Extent::Unsized), Some(_)) => {}
        (TypeKind::Array(Type::VOID, length), Some(element)) => variable.ty = cx.module.types.array(element, length),
        _ => cx.error(span, format_args!("a redeclared block is an array if and only if the built-in is")),
    }
    if variable.storage == Storage::Output {
        interface.feedback.capture_output(cx, &mut variable);
    }
    per_vertex::add_builtin_block(cx, scopes, interface, variable);
}

fn redeclared_block(
    cx: &mut Context,
    scopes: &Scopes,
    name: Symbol,
    members: &[Member],
    instance: &Variable,
) -> Option<Block> {
    let is_anonymous = instance.name == Symbol::EMPTY;
    let known_by = if is_anonymous { members.first()?.name } else { instance.name };
    // GL_NV_geometry_shader_passthrough's inputs need no index, so they need no name either.
    if is_anonymous && instance.qualifiers.has(Qualifier::PASSTHROUGH) && instance.storage == Storage::Input {
        return Some(Block::IN);
    }
    let is_declared = if is_anonymous { per_vertex::has_vertex_block(cx) } else { scopes.get(known_by).is_some() };
    let broken = match on_demand::builtin_meaning(cx, known_by, instance.span) {
        Some(Err(_)) => return None,
        Some(Ok(Meaning::Block(block)))
            if (block.type_name(), block.storage(), block == Block::VERTEX)
                == (cx.name(name), instance.storage, is_anonymous) =>
        {
            if !is_declared {
                return Some(block);
            }
            "a built-in block is redeclared once, before it is used"
        }
        _ => "this stage has no built-in block with this name, storage and instance name",
    };
    cx.declaration_error(name, instance.span, broken);
    None
}

fn redeclared_member(
    cx: &mut Context,
    arrays: &ImplicitArrays,
    block: Block,
    mut original: Member,
    member: &Member,
    inherited: Qualifier,
) -> Member {
    let Member { name, span, ref qualifiers, .. } = *member;
    let flags = qualifiers.flags | inherited;
    if flags & Qualifier::MESH != original.qualifiers.flags & Qualifier::MESH {
        cx.declaration_error(name, span, "`perprimitiveEXT` and `perviewNV` must stay as the built-in has them");
    } else if flags.contains(Qualifier::PATCH) || !fits_built_in_block(qualifiers, block) {
        cx.declaration_error(name, span, "a member of a built-in block takes no such qualifier");
    } else if let Some(limit) = per_vertex::exceeded_limit(cx, member.ty, &original.qualifiers) {
        per_vertex::too_many_distances(cx, name, span, limit);
    }
    original.qualifiers.flags |= flags;
    for &(key, value) in &qualifiers.layout {
        original.qualifiers.set(key, value);
    }
    Member { span, ty: redeclared_type(cx, arrays, name, span, original.ty, member.ty), ..original }
}
