//! Array types (GLSL 4.60 §4.1.9).

use hir::{Extent, MAX_NESTING, Span, Symbol, Type, TypeKind};

use crate::checker::context::Context;
use crate::tables::features::Feature;
use crate::tables::limits::Limit;

/// `element[a][b]…`, with the outermost size first.
pub(crate) fn array_type(cx: &mut Context, element: Type, sizes: &[Extent], span: Span) -> Type {
    let dimensions = cx.dimensions(element) + sizes.len() as u32;
    if dimensions > 1 && !cx.module.stage.is_in(hir::Stages::TESSELLATION | hir::Stages::GEOMETRY) {
        cx.require(Feature::ArraysOfArrays, "an array of arrays", span);
    }
    if !cx.ensure(dimensions < MAX_NESTING, span, format_args!("types nest past the limit of {MAX_NESTING} levels")) {
        return Type::ERROR;
    }
    sizes.iter().rfold(element, |element, &size| cx.module.types.array(element, size))
}

/// The type of a declaration that has no initializer to take sizes from.
pub(crate) fn open_array(cx: &mut Context, name: Symbol, span: Span, ty: Type, es_allows: bool) -> Type {
    let TypeKind::Array(element, length) = cx.module.types.kind(ty) else { return ty };
    if cx.has_unsized_dimension(element) {
        cx.declaration_error(name, span, "only an array's outermost size may be left out");
        return Type::ERROR;
    }
    if length != Extent::Unsized {
        return ty;
    }
    if cx.is_es() && !es_allows {
        cx.declaration_error(name, span, "the array needs a size");
    }
    cx.module.types.implicit_array(element)
}

/// A `perviewNV` output has one element for each view, in this dimension.
pub(crate) fn sized_per_view(cx: &mut Context, ty: Type, outer_dimensions: u32, span: Span) -> Type {
    let views = Extent::Literal(cx.options.limits.get(Limit::MaxMeshViewCountNv) as u32);
    match cx.module.types.kind(ty) {
        TypeKind::Array(element, length) if outer_dimensions > 0 => {
            let element = sized_per_view(cx, element, outer_dimensions - 1, span);
            cx.module.types.array(element, length)
        }
        TypeKind::Array(element, length) if length == views || length == Extent::Unsized => {
            cx.module.types.array(element, views)
        }
        _ => {
            cx.error(span, format_args!("a `perviewNV` output is an array of `gl_MaxMeshViewCountNV` elements"));
            Type::ERROR
        }
    }
}

/// The declared type, with the sizes that it leaves out taken from `actual`.
pub(crate) fn with_sizes_of(cx: &mut Context, declared: Type, actual: Type) -> Type {
    match (cx.module.types.kind(declared), cx.module.types.kind(actual)) {
        (TypeKind::Array(element, length), TypeKind::Array(actual_element, actual_length)) => {
            let element = with_sizes_of(cx, element, actual_element);
            cx.module.types.array(element, if length == Extent::Unsized { actual_length } else { length })
        }
        _ => declared,
    }
}
