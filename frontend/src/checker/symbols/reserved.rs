//! The names that the language keeps for itself.

use hir::{Span, Symbol};

use crate::builtins::functions::Function;
use crate::checker::context::Context;
use crate::tables::features::Feature;

pub(crate) fn is_builtin_visible(cx: &Context, function: Function) -> bool {
    function.rows().any(|row| cx.is_available(&row.availability))
}

pub(crate) fn check_builtin_overload(cx: &mut Context, name: Symbol, span: Span) {
    if cx.is_es() && !cx.is_es_100() && cx.builtin_function(name).is_some_and(|it| is_builtin_visible(cx, it)) {
        cx.declaration_error(name, span, "GLSL ES does not let a shader redefine or overload a built-in function");
    }
}

/// Whether the language itself may give the name a meaning.
pub(crate) fn is_given_name(cx: &Context, name: Symbol) -> bool {
    cx.is_builtin_name(name) || cx.builtin_function(name).is_some()
}

#[inline]
pub(crate) fn check_not_reserved(cx: &mut Context, name: Symbol, span: Span) {
    if cx.is_builtin_name(name) && !cx.allows(Feature::SpirvIntrinsics) {
        cx.declaration_error(name, span, "names that start with `gl_` are reserved");
    }
}
