//! Creates a built-in variable or constant when the shader first names it.

use hir::{Layout, Precision, Qualifier, Qualifiers, Scalar, ScalarType, Span, Stage, Storage, Symbol, Type, Variable};
use spv::BuiltIn;

use super::{per_vertex, shapes};
use crate::builtins::availability::COMPATIBILITY;
use crate::builtins::variables::VARIABLES;
use crate::builtins::variables::row::Meaning;
use crate::checker::context::Context;
use crate::checker::interface::Interface;
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::scopes::Scopes;
use crate::tables::limits::Limit;

/// A constant that the shader may redeclare, to give it another value or a `constant_id`.
pub(crate) const OPACITY_MICROMAPS: &[u8] = b"gl_EnableOpacityMicromapEXT";

/// What a `gl_` name that is not in scope means, if the language knows it at all.
#[inline(never)]
fn builtin_variable(
    cx: &mut Context,
    scopes: &mut Scopes,
    interface: &mut Interface,
    name: Symbol,
    span: Span,
) -> Option<Binding> {
    let binding = match builtin_meaning(cx, name, span)? {
        // Its value may still change, so it is not remembered.
        Ok(Meaning::WorkgroupSize) => return Some(Binding::Constant(interface.settings.workgroup_size(cx, span))),
        Ok(Meaning::Block(block)) => {
            return Some(per_vertex::name_builtin_block(cx, scopes, interface, block, name, span));
        }
        // glslc has these in every profile.
        Ok(Meaning::Limit(
            Limit::MaxLights | Limit::MaxClipPlanes | Limit::MaxTextureUnits | Limit::MaxTextureCoords,
        )) if cx.is_opengl() && !cx.has_fixed_functions() => {
            cx.report_unavailable(&COMPATIBILITY, &format!("`{}`", cx.name(name)), span);
            Binding::Invalid
        }
        Ok(Meaning::State(state, length)) => {
            let ty = shapes::type_of_state(cx, scopes, state, length);
            let (storage, qualifiers) = (Storage::Uniform, Qualifiers::default());
            Binding::Variable(
                interface.add_global(cx, Variable { name, span, ty, storage, qualifiers, initializer: None }),
            )
        }
        Ok(meaning) => create_builtin(cx, interface, meaning, name, span),
        Err(reported) => reported,
    };
    scopes.bind_global(name, binding);
    Some(binding)
}

/// The row that applies to this shader. If there are only others, that is reported.
pub(crate) fn builtin_meaning(cx: &mut Context, name: Symbol, span: Span) -> Option<Result<Meaning, Binding>> {
    let rows =
        VARIABLES.namesakes(VARIABLES.position(cx.module.names.bytes(name))?).filter(|row| cx.knows(&row.availability));
    if let Some(row) = rows.clone().find(|row| cx.is_available(&row.availability)) {
        return Some(Ok(row.meaning));
    }
    let nearest = rows.clone().filter(|row| cx.is_for_this_stage(&row.availability)).last().or(rows.clone().next())?;
    cx.report_unavailable(&nearest.availability, &format!("`{}`", cx.name(name)), span);
    Some(Err(Binding::Invalid))
}

pub(crate) fn create_builtin(
    cx: &mut Context,
    interface: &mut Interface,
    meaning: Meaning,
    name: Symbol,
    span: Span,
) -> Binding {
    let limit =
        |limit: Limit, after: usize| Scalar::from_i32(cx.options.limits.get(Limit::ALL[limit as usize + after]));
    let (storage, shape, layout): (_, _, &[(Layout, u32)]) = match meaning {
        Meaning::Input(shape, built_in) => (Storage::Input, shape, &[(Layout::BuiltIn, built_in.0)]),
        Meaning::Output(shape, built_in) => (Storage::Output, shape, &[(Layout::BuiltIn, built_in.0)]),
        Meaning::Color(shape, 0) => (Storage::Output, shape, &[(Layout::Location, 0)]),
        Meaning::Color(shape, index) => {
            (Storage::Output, shape, &[(Layout::Location, 0), (Layout::Index, index.into())])
        }
        Meaning::FixedInput(shape) => (Storage::Input, shape, &[]),
        Meaning::FixedOutput(shape) => (Storage::Output, shape, &[]),
        Meaning::Hint(shape) => (Storage::Private, shape, &[]),
        Meaning::Constant(ty, value) => {
            return Binding::Constant(cx.scalar_constant(Scalar::from_i64(ty, value.into()), span));
        }
        Meaning::Limit(only) => return Binding::Constant(cx.scalar_constant(limit(only, 0), span)),
        Meaning::Limits(first) => {
            let values = [0, 1, 2].map(|axis| limit(first, axis));
            let limits = cx.constant(Type::vector(ScalarType::I32, 3), &values, span);
            cx.module.exprs[limits].precision = Precision::High;
            return Binding::Constant(limits);
        }
        Meaning::Block(_) | Meaning::State(..) | Meaning::WorkgroupSize => return Binding::Invalid,
    };
    let mut qualifiers =
        Qualifiers { precision: shapes::precision_of_shape(cx, shape), layout: layout.into(), ..Default::default() };
    let is_flat = (cx.module.stage, storage) == (Stage::Fragment, Storage::Input) && shape.scalar.is_integer();
    let built_in = qualifiers.get(Layout::BuiltIn).map(BuiltIn);
    qualifiers.flags.set(Qualifier::FLAT, is_flat);
    qualifiers.flags.set(Qualifier::PATCH, matches!(built_in, Some(BuiltIn::TessLevelInner | BuiltIn::TessLevelOuter)));
    let ty = shapes::type_of_shape(cx, shape);
    let variable = Variable { name, span, ty, storage, qualifiers, initializer: None };
    interface.locations.claim_locations(cx, &variable);
    Binding::Variable(interface.add_global(cx, Variable { span: Span::NONE, ..variable }))
}

/// What a name means, be it a built-in that has not been named before.
#[inline]
pub(crate) fn binding_of(
    cx: &mut Context,
    scopes: &mut Scopes,
    interface: &mut Interface,
    name: Symbol,
    span: Span,
) -> Option<Binding> {
    match scopes.get(name) {
        None if cx.is_builtin_name(name) => builtin_variable(cx, scopes, interface, name, span),
        found => found,
    }
}
