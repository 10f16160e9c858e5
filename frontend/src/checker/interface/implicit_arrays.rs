//! Arrays whose size follows from their use (GLSL 4.60 §4.1.9).

use hir::{ExprId, ExprKind, Extent, Layout, Qualifier, Span, Symbol, Type, TypeKind, Variable, VariableId};
use rustc_hash::FxHashMap;

use crate::checker::context::Context;
use crate::tables::features::Feature;
use crate::tables::limits::Limit;

/// How each array that has no size yet has been indexed.
#[derive(Default)]
pub(crate) struct ImplicitArrays(FxHashMap<Type, Usage>);

#[derive(Clone, Copy, Default)]
struct Usage {
    /// One past the largest constant index.
    length: u32,
    stays_unsized: bool,
}

impl ImplicitArrays {
    pub fn note_constant_index(&mut self, cx: &Context, array: Type, index: u32) {
        if cx.module.types.is_implicit(array) {
            let usage = self.0.entry(array).or_default();
            usage.length = usage.length.max(index + 1);
        }
    }

    pub fn note_dynamic_index(&mut self, cx: &mut Context, array: ExprId, span: Span) {
        let ty = cx.ty(array);
        if !cx.module.types.is_implicit(ty) {
            return;
        }
        if let Some(count) = color_count(cx, array) {
            return self.note_constant_index(cx, ty, count - 1);
        }
        if let ExprKind::Variable(id) = cx.module.exprs[array].kind {
            let variable = &cx.module.variables[id];
            if cx.is_descriptor(variable) {
                if !variable.qualifiers.has(Qualifier::DESCRIPTOR_HEAP) {
                    cx.require(Feature::NonUniform, "a variable index into a descriptor array that has no size", span);
                }
                self.0.entry(ty).or_default().stays_unsized = true;
                return;
            }
        }
        cx.error(span, format_args!("the array needs a size before it is indexed with a variable"));
    }

    /// Gives a size to a variable that was declared without one.
    pub fn resize_variable(&self, cx: &mut Context, id: VariableId, length: Extent, span: Span) {
        let Variable { name, ty, .. } = cx.module.variables[id];
        let TypeKind::Array(element, _) = cx.module.types.kind(ty) else { return };
        self.resize_array(cx, name, ty, length, span);
        cx.module.variables[id].ty = cx.module.types.array(element, length);
    }

    pub fn resize_array(&self, cx: &mut Context, name: Symbol, array: Type, length: Extent, span: Span) {
        let used = self.0.get(&array).map_or(0, |usage| usage.length);
        if length.default_value().is_some_and(|length| length < used) {
            cx.declaration_error(
                name,
                span,
                &format!("the size is too small for index {}, which is used earlier", used - 1),
            );
        }
        if cx.module.types.is_implicit(array) {
            cx.module.types.resize(array, length);
        }
    }

    /// At the end of the shader, an array is as long as its constant indices need.
    pub fn close(&self, cx: &mut Context) {
        for array in cx.module.types.implicit_arrays() {
            let usage = self.0.get(&array).copied().unwrap_or_default();
            if !usage.stays_unsized {
                cx.module.types.resize(array, Extent::Literal(usage.length.max(1)));
            }
        }
    }
}

/// The length that the language gives `gl_FragData` or its kin. In the module they are only as long as they must be.
pub(crate) fn color_count(cx: &Context, array: ExprId) -> Option<u32> {
    let ExprKind::Variable(id) = cx.module.exprs[array].kind else { return None };
    let Variable { name, ty, ref qualifiers, .. } = cx.module.variables[id];
    if qualifiers.get(Layout::Location).is_none() || !cx.is_builtin_name(name) || !cx.module.types.is_implicit(ty) {
        return None;
    }
    let is_secondary = qualifiers.get(Layout::Index).is_some();
    let limit = if is_secondary { Limit::MaxDualSourceDrawBuffersExt } else { Limit::MaxDrawBuffers };
    Some(cx.options.limits.get(limit).max(1) as u32)
}
