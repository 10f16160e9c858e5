//! Layout qualifiers about the whole shader, and the execution modes that they become.

use hir::{
    ExecutionMode, ExprId, ExprKind, Layout, Precision, Qualifier, Qualifiers, RawOperand, Scalar, ScalarType, Span,
    Stage, Stages, Storage, Symbol, Type, Variable,
};
use spv::ExecutionMode as Mode;

use super::{Checker, Declared, Feature, Stated, Traits};
use crate::diagnostic::Diagnostic;
use crate::extensions::Extension;
use crate::layout_names::{Primitive, Setting};
use crate::limits::Limit;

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

    fn span(&self, setting: Setting) -> Span {
        self.find(setting).map_or(Span::NONE, |stated| stated.span)
    }

    /// If what stands at `base` is `gl_WorkGroupSize`, only these of its axes are read.
    pub fn note_swizzle(&mut self, base: Span, lanes: &[u8]) {
        for (axis, read) in (0..).zip(&mut self.axes_read) {
            read.take_if(|read| *read == base && !lanes.contains(&axis));
        }
    }

    pub fn note_derivative(&mut self, call: Span) {
        self.first_derivative.get_or_insert(call);
    }

    pub fn get(&self, setting: Setting) -> Option<u32> {
        self.find(setting).map(|stated| stated.value)
    }
}

impl Checker<'_> {
    /// Qualifiers that declare nothing: `layout(local_size_x = 8) in;`, `layout(row_major) uniform;`.
    pub fn declare_defaults(&mut self, declared: &Declared, ty: Option<Type>) {
        let (qualifiers, span) = (&declared.qualifiers, declared.span);
        if let Some(ty) = ty {
            if let (true, Some(binding), Some(offset)) = (
                self.traits(ty) == Traits::ATOMIC_COUNTER,
                qualifiers.get(Layout::Binding),
                qualifiers.get(Layout::Offset),
            ) {
                self.set_next_counter(binding, offset, span);
            }
            return self.refuse_settings(declared);
        }
        let mut layouts: &[Layout] = &[];
        match declared.storage {
            Some(storage @ (Storage::Uniform | Storage::Buffer | Storage::Shared)) => {
                self.set_block_defaults(storage, declared)
            }
            _ if declared.packing.is_some() || qualifiers.has(Qualifier::MATRIX_ORDER) => {
                return self.error(span, format_args!("this layout qualifier is for uniform and buffer blocks"));
            }
            Some(Storage::Output) => {
                layouts = &[Layout::XfbBuffer, Layout::XfbStride, Layout::Stream];
                self.set_output_defaults(qualifiers, span);
            }
            _ => {}
        }
        let is_plain = Qualifier::MATRIX_ORDER.contains(qualifiers.flags)
            && qualifiers.precision == Precision::None
            && declared.role.is_none();
        let fits =
            is_plain && qualifiers.layout.iter().all(|entry| layouts.contains(&entry.0)) && self.scopes.is_global();
        self.ensure(
            fits && (declared.storage.is_some() || !declared.stated.is_empty()),
            span,
            format_args!("these qualifiers need a declaration to apply to"),
        );
        for &stated in &declared.stated {
            match self.directed(stated, declared.storage) {
                Some(setting) => self.state(Stated { setting, ..stated }),
                None => self
                    .error(stated.span, format_args!("this layout qualifier does not go with this storage qualifier")),
            }
        }
    }

    pub fn refuse_settings(&mut self, declared: &Declared) {
        if let Some(stated) = declared.stated.first() {
            self.error(stated.span, format_args!("this layout qualifier stands alone, as in `layout(…) in;`"));
        }
    }

    /// The setting that is meant, if it goes with the storage qualifier.
    fn directed(&self, Stated { setting, value, .. }: Stated, storage: Option<Storage>) -> Option<Setting> {
        use Primitive::*;
        match (setting, storage) {
            (Setting::Primitive, _) => match (self.module.stage, storage?, Primitive::from_value(value)) {
                (Stage::Geometry, Storage::Output, Points | LineStrip | TriangleStrip)
                | (Stage::Mesh, Storage::Output, _) => Some(Setting::OutputPrimitive),
                (Stage::Mesh, ..) | (_, _, LineStrip | TriangleStrip) => None,
                (_, storage, _) => (storage == Storage::Input).then_some(Setting::InputPrimitive),
            },
            (Setting::OriginUpperLeft | Setting::PixelCenterInteger, _) => None,
            (Setting::Vertices | Setting::Primitives | Setting::BlendSupport, _) => {
                (storage? == Storage::Output).then_some(setting)
            }
            (Setting::PrimitiveCulling, _) => Some(setting),
            (Setting::Depth | Setting::FrontStencil | Setting::BackStencil, _) => storage.and(Some(setting)),
            _ => (storage? == Storage::Input).then_some(setting),
        }
    }

    /// Records a setting, which must agree with any earlier statement of it.
    pub fn state(&mut self, stated: Stated) {
        let Stated { setting, value, span } = stated;
        if let Some(earlier) = self.settings.find(setting) {
            if earlier.value != value {
                self.conflict("this layout qualifier contradicts an earlier one".to_owned(), span, earlier.span);
            }
            return;
        }
        self.settings.stated.push(stated);
        if let Some(limit) = self.limit_of(setting) {
            let most = self.options.limits.get(limit);
            self.ensure(
                value as i32 <= most,
                span,
                format_args!("{value} is more than the limit `{}`, {most}", limit.name()),
            );
        }
        match setting {
            Setting::LocalSize(axis) | Setting::LocalSizeId(axis) => self.update_workgroup(axis, span),
            Setting::InputPrimitive | Setting::OutputPrimitive | Setting::Vertices | Setting::Primitives => {
                (0..self.module.globals.len())
                    .for_each(|position| self.fit_to_stage(self.module.globals[position], span));
            }
            Setting::TileShadingRate(axis) if axis < 2 => {
                self.ensure(value.is_power_of_two(), span, format_args!("the rate must be a power of two"));
            }
            _ => {}
        }
    }

    fn limit_of(&self, setting: Setting) -> Option<Limit> {
        use Limit::*;
        let by_vendor = |nv, ext| if self.allows(Feature::Mesh) { ext } else { nv };
        Some(match (setting, self.module.stage) {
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

    fn update_workgroup(&mut self, axis: usize, span: Span) {
        let size = self.settings.get(Setting::LocalSize(axis)).unwrap_or(1);
        let id = self.settings.get(Setting::LocalSizeId(axis));
        let was_fixed = self.module.workgroup.specialized[axis].is_none();
        if let Some(read) = self.settings.axes_read[axis].filter(|_| was_fixed && (size != 1 || id.is_some())) {
            let error = Diagnostic::error("the workgroup size changes after `gl_WorkGroupSize` has been read");
            self.report(error.primary(span, "").secondary(read, "it is read here"));
        }
        self.module.workgroup.size[axis] = size;
        let Some(id) = id else { return };
        let initializer = Some(self.scalar_constant(Scalar::from_u32(size), span));
        if let Some(variable) = self.module.workgroup.specialized[axis] {
            return self.module.variables[variable].initializer = initializer;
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
        self.module.workgroup.specialized[axis] = Some(self.add_global(variable));
    }

    /// `gl_WorkGroupSize`
    pub fn workgroup_size(&mut self, span: Span) -> ExprId {
        let is_stated =
            self.settings.stated.iter().any(|it| matches!(it.setting, Setting::LocalSize(_) | Setting::LocalSizeId(_)));
        self.ensure(
            is_stated,
            span,
            format_args!("`gl_WorkGroupSize` cannot be read before `layout(local_size_x = …) in;`"),
        );
        self.settings.axes_read = self.settings.axes_read.map(|read| read.or(is_stated.then_some(span)));
        let workgroup = self.module.workgroup;
        let axes = [0, 1, 2].map(|axis| match workgroup.specialized[axis] {
            Some(variable) => self.variable(variable, span),
            None => self.scalar_constant(Scalar::from_u32(workgroup.size[axis]), span),
        });
        let list = self.module.operands.extend(axes);
        let size = self.push_foldable(ExprKind::Construct(list), Type::vector(ScalarType::U32, 3), span, &axes);
        self.module.exprs[size].precision = Precision::High;
        size
    }

    pub fn add_mode(&mut self, mode: u32, operands: &[u32]) {
        if self.module.modes.iter().all(|earlier| earlier.mode != mode) {
            let operands = operands.iter().map(|&operand| RawOperand::Literal(Scalar::from_u32(operand))).collect();
            self.module.modes.push(ExecutionMode { mode, operands });
        }
    }

    pub(super) fn finish_settings(&mut self) {
        let (required, defaults): (&[(Setting, &str)], &[_]) = match self.module.stage {
            Stage::TessControl => (&[(Setting::Vertices, "`layout(vertices = …) out;`")], &[]),
            Stage::TessEvaluation => (
                &[(Setting::InputPrimitive, "an input primitive")],
                &[(Setting::Spacing, Mode::SpacingEqual.0), (Setting::VertexOrder, Mode::VertexOrderCcw.0)],
            ),
            Stage::Geometry if self.is_passthrough() => {
                (&[(Setting::InputPrimitive, "an input primitive")], &[(Setting::Invocations, 1)])
            }
            Stage::Geometry => (
                &[
                    (Setting::InputPrimitive, "an input primitive"),
                    (Setting::OutputPrimitive, "an output primitive"),
                    (Setting::Vertices, "`max_vertices`"),
                ],
                &[(Setting::Invocations, 1)],
            ),
            Stage::Mesh => (
                &[
                    (Setting::OutputPrimitive, "an output primitive"),
                    (Setting::Vertices, "`max_vertices`"),
                    (Setting::Primitives, "`max_primitives`"),
                ],
                &[],
            ),
            _ => (&[], &[]),
        };
        for &(setting, what) in required {
            let stage = self.module.stage.description();
            self.ensure(
                self.settings.get(setting).is_some(),
                Span::NONE,
                format_args!("a {stage} shader must declare {what}"),
            );
        }
        self.require_derivative_group();
        let stated = self.settings.stated.iter().map(|stated| (stated.setting, stated.value));
        let all: Vec<(Setting, u32)> =
            stated.chain(defaults.iter().copied().filter(|default| self.settings.get(default.0).is_none())).collect();
        for (setting, value) in all {
            self.add_modes_for(setting, value);
        }
    }

    fn is_passthrough(&self) -> bool {
        self.module.globals.iter().any(|&id| self.module.variables[id].qualifiers.has(Qualifier::PASSTHROUGH))
    }

    fn add_modes_for(&mut self, setting: Setting, value: u32) {
        match setting {
            Setting::InputPrimitive if self.is_passthrough() => {
                let primitive = Primitive::from_value(value);
                self.add_mode(self.primitive_mode(setting, primitive).0, &[]);
                if self.settings.get(Setting::OutputPrimitive).is_none() {
                    self.add_mode(self.primitive_mode(Setting::OutputPrimitive, primitive).0, &[]);
                    self.add_mode(Mode::OutputVertices.0, &[primitive.vertex_count()]);
                }
            }
            Setting::InputPrimitive | Setting::OutputPrimitive => {
                self.add_mode(self.primitive_mode(setting, Primitive::from_value(value)).0, &[])
            }
            Setting::Depth if value == Mode::DepthReplacing.0 => {}
            Setting::DerivativeGroup => {
                self.check_derivative_group(value);
                self.add_mode(value, &[]);
            }
            Setting::Spacing
            | Setting::VertexOrder
            | Setting::Depth
            | Setting::FrontStencil
            | Setting::BackStencil
            | Setting::Interlock => self.add_mode(value, &[]),
            Setting::Mode(mode) => {
                if mode == Mode::PostDepthCoverage.0 {
                    self.require_early_tests(setting);
                }
                self.add_mode(mode, &[]);
            }
            Setting::Vertices => self.add_mode(Mode::OutputVertices.0, &[value]),
            Setting::Primitives => self.add_mode(Mode::OutputPrimitivesEXT.0, &[value]),
            Setting::Invocations => self.add_mode(Mode::Invocations.0, &[value]),
            Setting::TileShadingRate(_) => {
                let rate = [0, 1, 2].map(|axis| self.settings.get(Setting::TileShadingRate(axis)).unwrap_or(1));
                self.add_mode(Mode::TileShadingRateQCOM.0, &rate);
            }
            Setting::OriginUpperLeft => self.add_mode(Mode::OriginUpperLeft.0, &[]),
            Setting::PixelCenterInteger => self.add_mode(Mode::PixelCenterInteger.0, &[]),
            Setting::PrimitiveCulling => {
                self.module.raw_capabilities.push(spv::Capability::RayTraversalPrimitiveCullingKHR.0)
            }
            Setting::Primitive
            | Setting::Views
            | Setting::LocalSize(_)
            | Setting::LocalSizeId(_)
            | Setting::BlendSupport => {}
        }
    }

    /// `post_depth_coverage` implies them in the ARB extension, and asks for them in the EXT one.
    fn require_early_tests(&mut self, setting: Setting) {
        let has_them = self.requested.contains(Extension::ARB_post_depth_coverage)
            || self.settings.get(Setting::Mode(Mode::EarlyFragmentTests.0)).is_some();
        let span = self.settings.span(setting);
        self.ensure(has_them, span, format_args!("`post_depth_coverage` needs `early_fragment_tests`"));
        self.add_mode(Mode::EarlyFragmentTests.0, &[]);
    }

    fn primitive_mode(&self, setting: Setting, primitive: Primitive) -> Mode {
        use Primitive::*;
        match (setting, primitive, self.module.stage) {
            (Setting::OutputPrimitive, Points, _) => Mode::OutputPoints,
            (Setting::OutputPrimitive, Lines, Stage::Mesh) => Mode::OutputLinesEXT,
            (Setting::OutputPrimitive, _, Stage::Mesh) => Mode::OutputTrianglesEXT,
            (Setting::OutputPrimitive, Lines | LineStrip | LinesAdjacency, _) => Mode::OutputLineStrip,
            (Setting::OutputPrimitive, ..) => Mode::OutputTriangleStrip,
            (_, Points, _) => Mode::InputPoints,
            (_, Lines | LineStrip, _) => Mode::InputLines,
            (_, LinesAdjacency, _) => Mode::InputLinesAdjacency,
            (_, Triangles | TriangleStrip, _) => Mode::Triangles,
            (_, TrianglesAdjacency, _) => Mode::InputTrianglesAdjacency,
            (_, Quads, _) => Mode::Quads,
            (_, Isolines, _) => Mode::Isolines,
        }
    }

    /// Only GL_NV_compute_shader_derivatives gives derivatives a value, zero, where there are no groups.
    fn require_derivative_group(&mut self) {
        if let Some(call) = self.settings.first_derivative
            && self.module.stage.is_in(Stages::WORKGROUP)
            && self.requested.contains(Extension::KHR_compute_shader_derivatives)
            && self.settings.get(Setting::DerivativeGroup).is_none()
        {
            let error = Diagnostic::error("this call takes derivatives, but the shader declares no derivative group");
            let help = "add `layout(derivative_group_quadsKHR) in;` or `layout(derivative_group_linearKHR) in;`";
            self.report(error.primary(call, "").help(help));
        }
    }

    fn check_derivative_group(&mut self, mode: u32) {
        let hir::Workgroup { size: [x, y, z], specialized } = self.module.workgroup;
        let fits = match Mode(mode) {
            Mode::DerivativeGroupQuadsKHR => x % 2 == 0 && y % 2 == 0,
            _ => x.wrapping_mul(y).wrapping_mul(z) % 4 == 0,
        };
        let span = self.settings.span(Setting::DerivativeGroup);
        self.ensure(
            fits || specialized != [None; 3],
            span,
            format_args!("the workgroup size does not divide into groups of four for derivatives"),
        );
    }
}
