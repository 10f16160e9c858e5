//! Array types, and the arrays whose size follows from their use or from the stage (GLSL 4.60 §4.1.9).

use hir::layout::is_arrayed;
use hir::{
    ExprId, ExprKind, Extent, Layout, MAX_NESTING, Qualifier, Span, Stage, Storage, Symbol, Type, TypeKind, Variable,
    VariableId,
};
use rustc_hash::FxHashMap;
use spv::BuiltIn;

use super::{Checker, Feature, Traits};
use crate::layout_names::{Primitive, Setting};
use crate::limits::Limit;

/// How each array that has no size yet has been indexed.
#[derive(Default)]
pub(super) struct ImplicitArrays(FxHashMap<Type, Usage>);

#[derive(Clone, Copy, Default)]
struct Usage {
    /// One past the largest constant index.
    length: u32,
    stays_unsized: bool,
}

impl Checker<'_> {
    /// `element[a][b]…`, with the outermost size first.
    pub fn array_type(&mut self, element: Type, sizes: &[Extent], span: Span) -> Type {
        let dimensions = self.dimensions(element) + sizes.len() as u32;
        if dimensions > 1
            && self.module.version.number < 430
            && !self.module.stage.is_in(hir::Stages::TESSELLATION | hir::Stages::GEOMETRY)
        {
            self.require(Feature::ArraysOfArrays, "an array of arrays", span);
        }
        if !self.ensure(
            dimensions < MAX_NESTING,
            span,
            format_args!("types nest past the limit of {MAX_NESTING} levels"),
        ) {
            return Type::ERROR;
        }
        sizes.iter().rfold(element, |element, &size| self.module.types.array(element, size))
    }

    pub(super) fn dimensions(&self, ty: Type) -> u32 {
        let inner = |ty: &Type| {
            if let TypeKind::Array(element, _) = self.module.types.kind(*ty) { Some(element) } else { None }
        };
        std::iter::successors(inner(&ty), inner).count() as u32
    }

    /// The type of a declaration that has no initializer to take sizes from.
    pub(super) fn open_array(&mut self, name: Symbol, span: Span, ty: Type, es_allows: bool) -> Type {
        let TypeKind::Array(element, length) = self.module.types.kind(ty) else { return ty };
        if self.has_unsized_dimension(element) {
            self.declaration_error(name, span, "only an array's outermost size may be left out");
            return Type::ERROR;
        }
        if length != Extent::Unsized {
            return ty;
        }
        if self.is_es() && !es_allows {
            self.declaration_error(name, span, "the array needs a size");
        }
        self.module.types.implicit_array(element)
    }

    pub(super) fn has_unsized_dimension(&self, ty: Type) -> bool {
        matches!(self.module.types.kind(ty), TypeKind::Array(element, length) if length == Extent::Unsized || self.has_unsized_dimension(element))
    }

    /// A `perviewNV` output has one element for each view, in this dimension.
    pub(super) fn sized_per_view(&mut self, ty: Type, outer_dimensions: u32, span: Span) -> Type {
        let views = Extent::Literal(self.options.limits.get(Limit::MaxMeshViewCountNv) as u32);
        match self.module.types.kind(ty) {
            TypeKind::Array(element, length) if outer_dimensions > 0 => {
                let element = self.sized_per_view(element, outer_dimensions - 1, span);
                self.module.types.array(element, length)
            }
            TypeKind::Array(element, length) if length == views || length == Extent::Unsized => {
                self.module.types.array(element, views)
            }
            _ => {
                self.error(span, format_args!("a `perviewNV` output is an array of `gl_MaxMeshViewCountNV` elements"));
                Type::ERROR
            }
        }
    }

    pub(super) fn note_constant_index(&mut self, array: Type, index: u32) {
        if self.module.types.is_implicit(array) {
            let usage = self.arrays.0.entry(array).or_default();
            usage.length = usage.length.max(index + 1);
        }
    }

    pub(super) fn note_dynamic_index(&mut self, array: ExprId, span: Span) {
        let ty = self.ty(array);
        if !self.module.types.is_implicit(ty) {
            return;
        }
        if let Some(count) = self.color_count(array) {
            return self.note_constant_index(ty, count - 1);
        }
        if let ExprKind::Variable(id) = self.module.exprs[array].kind {
            let variable = &self.module.variables[id];
            if self.is_descriptor(variable) {
                if !variable.qualifiers.has(Qualifier::DESCRIPTOR_HEAP) {
                    self.require(
                        Feature::NonUniform,
                        "a variable index into a descriptor array that has no size",
                        span,
                    );
                }
                self.arrays.0.entry(ty).or_default().stays_unsized = true;
                return;
            }
        }
        self.error(span, format_args!("the array needs a size before it is indexed with a variable"));
    }

    /// The length that the language gives `gl_FragData` or its kin. In the module they are only as long as they must be.
    pub(super) fn color_count(&self, array: ExprId) -> Option<u32> {
        let ExprKind::Variable(id) = self.module.exprs[array].kind else { return None };
        let Variable { name, ty, ref qualifiers, .. } = self.module.variables[id];
        if qualifiers.get(Layout::Location).is_none()
            || !self.is_builtin_name(name)
            || !self.module.types.is_implicit(ty)
        {
            return None;
        }
        let is_secondary = qualifiers.get(Layout::Index).is_some();
        let limit = if is_secondary { Limit::MaxDualSourceDrawBuffersExt } else { Limit::MaxDrawBuffers };
        Some(self.options.limits.get(limit).max(1) as u32)
    }

    pub(super) fn is_descriptor(&self, variable: &Variable) -> bool {
        let element = self.module.types.innermost(variable.ty);
        matches!(variable.storage, Storage::Uniform | Storage::Buffer)
            && (self.is_block(element) || self.traits(element).intersects(Traits::OPAQUE))
    }

    pub(super) fn is_block(&self, ty: Type) -> bool {
        matches!(self.module.types.kind(ty), TypeKind::Struct(id) if self.module.types.structs[id].block.is_some())
    }

    /// Gives a size to a variable that was declared without one.
    pub fn resize_variable(&mut self, id: VariableId, length: Extent, span: Span) {
        let Variable { name, ty, .. } = self.module.variables[id];
        let TypeKind::Array(element, _) = self.module.types.kind(ty) else { return };
        self.resize_array(name, ty, length, span);
        self.module.variables[id].ty = self.module.types.array(element, length);
    }

    pub fn resize_array(&mut self, name: Symbol, array: Type, length: Extent, span: Span) {
        let used = self.arrays.0.get(&array).map_or(0, |usage| usage.length);
        if length.default_value().is_some_and(|length| length < used) {
            self.declaration_error(
                name,
                span,
                &format!("the size is too small for index {}, which is used earlier", used - 1),
            );
        }
        if self.module.types.is_implicit(array) {
            self.module.types.resize(array, length);
        }
    }

    /// Sizes, or checks, a variable with one element for each vertex or primitive, if their number is known.
    pub(super) fn fit_to_stage(&mut self, id: VariableId, span: Span) {
        let variable = &self.module.variables[id];
        let (Some(expected), name) = (self.element_count(variable), variable.name) else { return };
        match self.module.types.kind(variable.ty) {
            TypeKind::Array(_, Extent::Unsized) => self.resize_variable(id, Extent::Literal(expected), span),
            TypeKind::Array(_, Extent::Literal(length))
                if length != expected && !(self.module.stage == Stage::Fragment && length < expected) =>
            {
                self.declaration_error(
                    name,
                    span,
                    &format!("the array has size {length}, but this stage gives it {expected} elements"),
                );
            }
            _ => {}
        }
    }

    fn element_count(&self, variable: &Variable) -> Option<u32> {
        let stage = self.module.stage;
        if !is_arrayed(stage, variable.storage, variable.qualifiers.flags) {
            return None;
        }
        let vertices_of = |setting| Some(Primitive::from_value(self.settings.get(setting)?).vertex_count());
        let count = match (stage, variable.storage, variable.qualifiers.get(Layout::BuiltIn).map(BuiltIn)) {
            (Stage::Geometry, ..) => vertices_of(Setting::InputPrimitive)?,
            (Stage::Fragment, ..) => 3,
            (_, Storage::Input, _) => self.options.limits.get(Limit::MaxPatchVertices) as u32,
            (_, _, Some(BuiltIn::PrimitiveIndicesNV)) => {
                self.settings.get(Setting::Primitives)?.saturating_mul(vertices_of(Setting::OutputPrimitive)?)
            }
            (
                _,
                _,
                Some(
                    BuiltIn::PrimitivePointIndicesEXT
                    | BuiltIn::PrimitiveLineIndicesEXT
                    | BuiltIn::PrimitiveTriangleIndicesEXT,
                ),
            ) => self.settings.get(Setting::Primitives)?,
            _ if variable.qualifiers.has(Qualifier::PER_PRIMITIVE) => self.settings.get(Setting::Primitives)?,
            _ => self.settings.get(Setting::Vertices)?,
        };
        Some(count.max(1))
    }

    /// At the end of the shader, an array is as long as its constant indices need.
    pub(super) fn close_arrays(&mut self) {
        for array in self.module.types.implicit_arrays() {
            let usage = self.arrays.0.get(&array).copied().unwrap_or_default();
            if !usage.stays_unsized {
                self.module.types.resize(array, Extent::Literal(usage.length.max(1)));
            }
        }
    }
}
