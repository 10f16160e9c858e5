//! The types that the shapes in a built-in variable's row stand for.

use hir::{Extent, Member, Precision, Qualifiers, Span, Type};

use crate::builtins::variables::row;
use crate::builtins::variables::row::{Length, Shape, State};
use crate::checker::context::{Context, struct_facts};
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::scopes::Scopes;
use crate::tables::limits::Limit;

pub(crate) fn type_of_shape(cx: &mut Context, shape: Shape) -> Type {
    let element = Type::matrix(shape.scalar, shape.columns.into(), shape.rows.into());
    match shape.length {
        Length::NoArray => element,
        Length::Fixed(length) => cx.module.types.array(element, Extent::Literal(length.into())),
        Length::SampleWords => {
            let samples = cx.options.limits.get(Limit::MaxSamples).max(1) as u32;
            cx.module.types.array(element, Extent::Literal(samples.div_ceil(u32::BITS)))
        }
        Length::Implicit => cx.module.types.implicit_array(element),
    }
}

pub(crate) fn precision_of_shape(cx: &Context, shape: Shape) -> Precision {
    let is_ignored = !cx.is_es() && (shape.is_relaxed_only_in_es || !cx.is_for_vulkan());
    if is_ignored && shape.precision.is_relaxed() { Precision::High } else { shape.precision }
}

/// The structs of GL_NV_shader_texture_footprint. A type must be in scope before the parser meets its name.
pub(crate) fn declare_footprint_types(cx: &mut Context, scopes: &mut Scopes) {
    for (name, position) in [("gl_TextureFootprint2DNV", row::UVEC2), ("gl_TextureFootprint3DNV", row::UVEC3)] {
        let fields = [
            ("anchor", position),
            ("offset", position),
            ("mask", row::UVEC2),
            ("lod", row::UINT),
            ("granularity", row::UINT),
        ];
        declare_struct(cx, scopes, name, &fields);
    }
}

pub(crate) fn type_of_state(cx: &mut Context, scopes: &mut Scopes, state: State, length: Option<Limit>) -> Type {
    let element = match state {
        State::Plain(shape) => type_of_shape(cx, shape),
        State::Struct(parts) => declare_struct(cx, scopes, parts.name(), parts.members()),
    };
    let Some(limit) = length else { return element };
    cx.module.types.array(element, Extent::Literal(cx.options.limits.get(limit).max(1) as u32))
}

/// Declares a built-in struct, unless that has been done.
pub(crate) fn declare_struct(cx: &mut Context, scopes: &mut Scopes, name: &str, fields: &[(&str, Shape)]) -> Type {
    let name = cx.module.names.intern(name.as_bytes());
    match scopes.get(name) {
        Some(Binding::Type(ty)) => return ty,
        Some(_) => return Type::ERROR,
        None => {}
    }
    let members = fields.iter().map(|&(name, shape)| Member {
        name: cx.module.names.intern(name.as_bytes()),
        span: Span::NONE,
        ty: type_of_shape(cx, shape),
        qualifiers: Qualifiers::default(),
    });
    let declaration = hir::Struct { name, span: Span::NONE, members: members.collect(), block: None };
    let (id, ty) = cx.module.types.declare_struct(declaration);
    struct_facts::complete_struct(cx, id);
    scopes.bind_global(name, Binding::Type(ty));
    ty
}
