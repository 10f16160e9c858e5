//! Layout qualifiers about the whole shader, and the sizes that follow from them.

use hir::layout::is_arrayed;
use hir::{
    ExprId, ExprKind, Extent, Layout, Precision, Qualifier, Qualifiers, Scalar, ScalarType, Span, Stage, Storage,
    Symbol, Type, TypeKind, Variable, VariableId,
};
use spv::BuiltIn;

use super::Interface;
use super::implicit_arrays::ImplicitArrays;
use crate::checker::context::Context;
use crate::checker::declarations::declared::Stated;
use crate::diagnostic::Diagnostic;
use crate::tables::features::Feature;
use crate::tables::layout_names::{Primitive, Setting};
use crate::tables::limits::Limit;

#[derive(Default)]
pub(crate) struct Settings {
    stated: Vec<Stated>,
    /// For each axis, where `gl_WorkGroupSize` first gave its size.
    axes_read: [Option<Span>; 3],
    /// The first call that needs the values of neighbouring invocations.
    first_derivative: Option<Span>,
}

impl Settings {
    fn find(&self, setting: Setting) -> Option<&Stated> {
        self.stated.iter().find(|stated| stated.setting == setting)
    }

    pub fn span(&self, setting: Setting) -> Span {
        self.find(setting).map_or(Span::NONE, |stated| stated.span)
    }

    /// If what stands at `base` is `gl_WorkGroupSize`, only these of its axes are read.
    pub fn note_swizzle(&mut self, base: Span, lanes: &[u8]) {
        for (axis, read) in (0..).zip(&mut self.axes_read) {
            read.take_if(|read| *read == base && !lanes.contains(&axis));
        }
    }

    pub fn stated(&self) -> &[Stated] {
        &self.stated
    }

    pub fn first_derivative(&self) -> Option<Span> {
        self.first_derivative
    }

    pub fn note_derivative(&mut self, call: Span) {
        self.first_derivative.get_or_insert(call);
    }

    pub fn get(&self, setting: Setting) -> Option<u32> {
        self.find(setting).map(|stated| stated.value)
    }

    /// `gl_WorkGroupSize`
    pub fn workgroup_size(&mut self, cx: &mut Context, span: Span) -> ExprId {
        let is_stated =
            self.stated.iter().any(|it| matches!(it.setting, Setting::LocalSize(_) | Setting::LocalSizeId(_)));
        cx.ensure(
            is_stated,
            span,
            format_args!("`gl_WorkGroupSize` cannot be read before `layout(local_size_x = …) in;`"),
        );
        self.axes_read = self.axes_read.map(|read| read.or(is_stated.then_some(span)));
        let workgroup = cx.module.workgroup;
        let axes = [0, 1, 2].map(|axis| match workgroup.specialized[axis] {
            Some(variable) => cx.variable(variable, span),
            None => cx.scalar_constant(Scalar::from_u32(workgroup.size[axis]), span),
        });
        let list = cx.module.operands.extend(axes);
        let size = cx.push_foldable(ExprKind::Construct(list), Type::vector(ScalarType::U32, 3), span, &axes);
        cx.module.exprs[size].precision = Precision::High;
        size
    }

    /// Sizes, or checks, a variable with one element for each vertex or primitive, if their number is known.
    pub fn fit_to_stage(&self, cx: &mut Context, arrays: &ImplicitArrays, id: VariableId, span: Span) {
        let variable = &cx.module.variables[id];
        let (Some(expected), name) = (self.element_count(cx, variable), variable.name) else { return };
        match cx.module.types.kind(variable.ty) {
            TypeKind::Array(_, Extent::Unsized) => arrays.resize_variable(cx, id, Extent::Literal(expected), span),
            TypeKind::Array(_, Extent::Literal(length))
                if length != expected && !(cx.module.stage == Stage::Fragment && length < expected) =>
            {
                cx.declaration_error(
                    name,
                    span,
                    &format!("the array has size {length}, but this stage gives it {expected} elements"),
                );
            }
            _ => {}
        }
    }

    fn element_count(&self, cx: &Context, variable: &Variable) -> Option<u32> {
        let stage = cx.module.stage;
        if !is_arrayed(stage, variable.storage, variable.qualifiers.flags) {
            return None;
        }
        let vertices_of = |setting| Some(Primitive::from_value(self.get(setting)?).vertex_count());
        let count = match (stage, variable.storage, variable.qualifiers.get(Layout::BuiltIn).map(BuiltIn)) {
            (Stage::Geometry, ..) => vertices_of(Setting::InputPrimitive)?,
            (Stage::Fragment, ..) => Primitive::Triangles.vertex_count(),
            (_, Storage::Input, _) => cx.options.limits.get(Limit::MaxPatchVertices) as u32,
            (_, _, Some(BuiltIn::PrimitiveIndicesNV)) => {
                self.get(Setting::Primitives)?.saturating_mul(vertices_of(Setting::OutputPrimitive)?)
            }
            (
                _,
                _,
                Some(
                    BuiltIn::PrimitivePointIndicesEXT
                    | BuiltIn::PrimitiveLineIndicesEXT
                    | BuiltIn::PrimitiveTriangleIndicesEXT,
                ),
            ) => self.get(Setting::Primitives)?,
            _ if variable.qualifiers.has(Qualifier::PER_PRIMITIVE) => self.get(Setting::Primitives)?,
            _ => self.get(Setting::Vertices)?,
        };
        Some(count.max(1))
    }
}

impl Interface {
    /// Records a setting, which must agree with any earlier statement of it.
    pub fn state(&mut self, cx: &mut Context, stated: Stated) {
        let Stated { setting, value, span } = stated;
        if let Some(earlier) = self.settings.find(setting) {
            if earlier.value != value {
                cx.conflict("this layout qualifier contradicts an earlier one".to_owned(), span, earlier.span);
            }
            return;
        }
        self.settings.stated.push(stated);
        if let Some(limit) = limit_of(cx, setting) {
            let most = cx.options.limits.get(limit);
            cx.ensure(
                value as i32 <= most,
                span,
                format_args!("{value} is more than the limit `{}`, {most}", limit.name()),
            );
        }
        match setting {
            Setting::LocalSize(axis) | Setting::LocalSizeId(axis) => self.update_workgroup(cx, axis, span),
            Setting::InputPrimitive | Setting::OutputPrimitive | Setting::Vertices | Setting::Primitives => {
                for position in 0..cx.module.globals.len() {
                    self.settings.fit_to_stage(cx, &self.arrays, cx.module.globals[position], span)
                }
            }
            Setting::TileShadingRate(axis) if axis < 2 => {
                cx.ensure(value.is_power_of_two(), span, format_args!("the rate must be a power of two"));
            }
            _ => {}
        }
    }

    fn update_workgroup(&mut self, cx: &mut Context, axis: usize, span: Span) {
        let size = self.settings.get(Setting::LocalSize(axis)).unwrap_or(1);
        let id = self.settings.get(Setting::LocalSizeId(axis));
        let was_fixed = cx.module.workgroup.specialized[axis].is_none();
        if let Some(read) = self.settings.axes_read[axis]
            && was_fixed
            && (size != 1 || id.is_some())
        {
            let error = Diagnostic::error("the workgroup size changes after `gl_WorkGroupSize` has been read");
            cx.report(error.primary(span, "").secondary(read, "it is read here"));
        }
        cx.module.workgroup.size[axis] = size;
        let Some(id) = id else { return };
        let initializer = Some(cx.scalar_constant(Scalar::from_u32(size), span));
        if let Some(variable) = cx.module.workgroup.specialized[axis] {
            cx.module.variables[variable].initializer = initializer;
            return;
        }
        let mut qualifiers = Qualifiers::default();
        qualifiers.set(Layout::ConstantId, id);
        let variable = Variable {
            name: Symbol::EMPTY,
            span,
            ty: Type::UINT,
            storage: Storage::Specialized,
            qualifiers,
            initializer,
        };
        cx.module.workgroup.specialized[axis] = Some(self.add_global(cx, variable));
    }
}

fn limit_of(cx: &Context, setting: Setting) -> Option<Limit> {
    use Limit::*;
    let by_vendor = |nv, ext| if cx.allows(Feature::Mesh) { ext } else { nv };
    Some(match (setting, cx.module.stage) {
        (Setting::LocalSize(axis), Stage::Compute) => {
            [MaxComputeWorkGroupSizeX, MaxComputeWorkGroupSizeY, MaxComputeWorkGroupSizeZ][axis]
        }
        (Setting::LocalSize(axis), Stage::Mesh) => by_vendor(
            [MaxMeshWorkGroupSizeXNv, MaxMeshWorkGroupSizeYNv, MaxMeshWorkGroupSizeZNv][axis],
            [MaxMeshWorkGroupSizeXExt, MaxMeshWorkGroupSizeYExt, MaxMeshWorkGroupSizeZExt][axis],
        ),
        (Setting::LocalSize(axis), Stage::Task) => by_vendor(
            [MaxTaskWorkGroupSizeXNv, MaxTaskWorkGroupSizeYNv, MaxTaskWorkGroupSizeZNv][axis],
            [MaxTaskWorkGroupSizeXExt, MaxTaskWorkGroupSizeYExt, MaxTaskWorkGroupSizeZExt][axis],
        ),
        (Setting::Vertices, Stage::TessControl) => MaxPatchVertices,
        (Setting::Vertices, Stage::Geometry) => MaxGeometryOutputVertices,
        (Setting::Vertices, _) => by_vendor(MaxMeshOutputVerticesNv, MaxMeshOutputVerticesExt),
        (Setting::Primitives, _) => by_vendor(MaxMeshOutputPrimitivesNv, MaxMeshOutputPrimitivesExt),
        _ => return None,
    })
}
