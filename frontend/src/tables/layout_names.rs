//! What may stand inside `layout(…)`.

use hir::{Layout, Packing, Qualifier, ScalarType, Stages};
use spv::{ExecutionMode, ImageFormat};

use crate::tables::features::Feature;
use crate::tables::static_map::static_map;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayoutName {
    /// `name = value`, with the largest value.
    Value(Layout, u32),
    Flag(Qualifier),
    Packing(Packing),
    /// `shared` and `packed`, whose offsets only an OpenGL driver knows.
    DriverPacking,
    Format(ImageFormat),
    Role(BlockRole),
    /// `heap_offset = value`, where the value need not be constant.
    HeapOffset,
    /// Chooses a value for a setting of the whole shader.
    Choice(Setting, u32),
    /// `name = value` for a setting, with the least value.
    Count(Setting, u32),
}

/// What a `uniform` or `buffer` block is instead of a descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockRole {
    PushConstant,
    ShaderRecord,
    Reference,
}

/// A fact about the whole shader that layout qualifiers state. All that state it must agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    /// A [`Primitive`]; it becomes one of the next two by the storage that it qualifies.
    Primitive,
    InputPrimitive,
    OutputPrimitive,
    /// The value of these is an execution mode.
    Spacing,
    VertexOrder,
    Depth,
    FrontStencil,
    BackStencil,
    Interlock,
    DerivativeGroup,
    /// An execution mode that is on or off.
    Mode(u32),
    Vertices,
    Primitives,
    Invocations,
    Views,
    LocalSize(usize),
    LocalSizeId(usize),
    TileShadingRate(usize),
    OriginUpperLeft,
    PixelCenterInteger,
    BlendSupport,
    PrimitiveCulling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Primitive {
    Points,
    Lines,
    LinesAdjacency,
    LineStrip,
    Triangles,
    TrianglesAdjacency,
    TriangleStrip,
    Quads,
    Isolines,
}

impl Primitive {
    pub fn from_value(value: u32) -> Primitive {
        use Primitive::*;
        [Points, Lines, LinesAdjacency, LineStrip, Triangles, TrianglesAdjacency, TriangleStrip, Quads, Isolines]
            [value as usize]
    }

    pub fn vertex_count(self) -> u32 {
        match self {
            Primitive::Points => 1,
            Primitive::Lines | Primitive::LineStrip | Primitive::Isolines => 2,
            Primitive::Triangles | Primitive::TriangleStrip => 3,
            Primitive::LinesAdjacency | Primitive::Quads => 4,
            Primitive::TrianglesAdjacency => 6,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LayoutRow {
    pub name: LayoutName,
    pub stages: Stages,
    pub feature: Feature,
}

/// The component type that an image of this format has.
pub(crate) fn format_scalar(format: ImageFormat) -> ScalarType {
    match format {
        ImageFormat::R64ui => ScalarType::U64,
        ImageFormat::R64i => ScalarType::I64,
        // SPIR-V numbers the float formats first, then the signed ones, then the unsigned ones.
        _ if format.0 >= ImageFormat::Rgba32ui.0 => ScalarType::U32,
        _ if format.0 >= ImageFormat::Rgba32i.0 => ScalarType::I32,
        _ => ScalarType::F32,
    }
}

const fn mode(mode: u32) -> LayoutName {
    LayoutName::Choice(Setting::Mode(mode), 1)
}

const fn choice(setting: Setting, mode: ExecutionMode) -> LayoutName {
    LayoutName::Choice(setting, mode.0)
}

const fn primitive(primitive: Primitive) -> LayoutName {
    LayoutName::Choice(Setting::Primitive, primitive as u32)
}

macro_rules! layouts {
    ($($text:literal => $name:expr, $feature:ident $(, $($stage:ident)|+)?;)*) => {{
        use {ExecutionMode as Mode, LayoutName::*, Setting::*};
        &[$(($text, LayoutRow {
            name: $name,
            stages: [$(Stages::empty()$(.union(Stages::$stage))+,)? Stages::all()][0],
            feature: Feature::$feature,
        }),)*]
    }};
}

static_map!(
    /// The names are in lower case, as glslang takes them in any.
    pub(crate) static LAYOUT_NAMES: LayoutRow = ROWS
);

const ANY: u32 = i32::MAX as u32;

const ROWS: &[(&str, LayoutRow)] = layouts! {
    "location" => Value(Layout::Location, 4094), Locations;
    "component" => Value(Layout::Component, 3), EnhancedLayouts;
    "index" => Value(Layout::Index, 1), OutputIndices, FRAGMENT;
    "set" => Value(Layout::Set, ANY), Core;
    "binding" => Value(Layout::Binding, ANY), Bindings;
    "offset" => Value(Layout::Offset, ANY), Core;
    "align" => Value(Layout::Align, ANY), Core;
    "xfb_buffer" => Value(Layout::XfbBuffer, 14), EnhancedLayouts, VERTEX_PROCESSING;
    "xfb_offset" => Value(Layout::XfbOffset, 8190), EnhancedLayouts, VERTEX_PROCESSING;
    "xfb_stride" => Value(Layout::XfbStride, 16382), EnhancedLayouts, VERTEX_PROCESSING;
    "stream" => Value(Layout::Stream, 254), Desktop, GEOMETRY;
    "input_attachment_index" => Value(Layout::InputAttachmentIndex, 254), Core;
    "constant_id" => Value(Layout::ConstantId, ANY), Core;
    "buffer_reference_align" => Value(Layout::BufferReferenceAlign, ANY), References;
    "secondary_view_offset" => Value(Layout::SecondaryViewOffset, ANY), StereoViews, VERTEX_PROCESSING;
    "bank" => Value(Layout::Bank, 14), PushConstantBanks;
    "member_offset" => Value(Layout::MemberOffset, ANY), PushConstantBanks;

    "row_major" => Flag(Qualifier::ROW_MAJOR), Core;
    "column_major" => Flag(Qualifier::COLUMN_MAJOR), Core;
    "passthrough" => Flag(Qualifier::PASSTHROUGH), Passthrough, GEOMETRY;
    "viewport_relative" => Flag(Qualifier::VIEWPORT_RELATIVE), ViewportRelative, VERTEX_PROCESSING | MESH;
    "override_coverage" => Flag(Qualifier::OVERRIDE_COVERAGE), OverrideCoverage, FRAGMENT;
    "tile_attachmentqcom" => Flag(Qualifier::TILE_ATTACHMENT), TileShading;
    "std140" => Packing(hir::Packing::Std140), Core;
    "std430" => Packing(hir::Packing::Std430), Std430;
    "scalar" => Packing(hir::Packing::Scalar), ScalarLayout;
    "shared" => DriverPacking, Core;
    "packed" => DriverPacking, Core;
    "descriptor_heap" => Flag(Qualifier::DESCRIPTOR_HEAP), DescriptorHeaps;
    "descriptor_stride" => Value(Layout::DescriptorStride, 1 << 30), DescriptorHeaps;
    "descriptor_size" => Value(Layout::DescriptorStride, 1 << 30), StructuredHeaps;
    "heap_offset" => HeapOffset, StructuredHeaps;
    "push_constant" => Role(BlockRole::PushConstant), Core;
    "buffer_reference" => Role(BlockRole::Reference), References;
    "shaderrecordext" => Role(BlockRole::ShaderRecord), RayTracing, RAY_TRACING;
    "shaderrecordnv" => Role(BlockRole::ShaderRecord), RayTracingNv, RAY_TRACING;

    "rgba32f" => Format(ImageFormat::Rgba32f), Images;
    "rgba16f" => Format(ImageFormat::Rgba16f), Images;
    "r32f" => Format(ImageFormat::R32f), Images;
    "rgba8" => Format(ImageFormat::Rgba8), Images;
    "rgba8_snorm" => Format(ImageFormat::Rgba8Snorm), Images;
    "rgba32i" => Format(ImageFormat::Rgba32i), Images;
    "rgba16i" => Format(ImageFormat::Rgba16i), Images;
    "rgba8i" => Format(ImageFormat::Rgba8i), Images;
    "r32i" => Format(ImageFormat::R32i), Images;
    "rgba32ui" => Format(ImageFormat::Rgba32ui), Images;
    "rgba16ui" => Format(ImageFormat::Rgba16ui), Images;
    "rgba8ui" => Format(ImageFormat::Rgba8ui), Images;
    "r32ui" => Format(ImageFormat::R32ui), Images;
    "rg32f" => Format(ImageFormat::Rg32f), DesktopImages;
    "rg16f" => Format(ImageFormat::Rg16f), DesktopImages;
    "r11f_g11f_b10f" => Format(ImageFormat::R11fG11fB10f), DesktopImages;
    "r16f" => Format(ImageFormat::R16f), DesktopImages;
    "rgba16" => Format(ImageFormat::Rgba16), DesktopImages;
    "rgb10_a2" => Format(ImageFormat::Rgb10A2), DesktopImages;
    "rg16" => Format(ImageFormat::Rg16), DesktopImages;
    "rg8" => Format(ImageFormat::Rg8), DesktopImages;
    "r16" => Format(ImageFormat::R16), DesktopImages;
    "r8" => Format(ImageFormat::R8), DesktopImages;
    "rgba16_snorm" => Format(ImageFormat::Rgba16Snorm), DesktopImages;
    "rg16_snorm" => Format(ImageFormat::Rg16Snorm), DesktopImages;
    "rg8_snorm" => Format(ImageFormat::Rg8Snorm), DesktopImages;
    "r16_snorm" => Format(ImageFormat::R16Snorm), DesktopImages;
    "r8_snorm" => Format(ImageFormat::R8Snorm), DesktopImages;
    "rg32i" => Format(ImageFormat::Rg32i), DesktopImages;
    "rg16i" => Format(ImageFormat::Rg16i), DesktopImages;
    "rg8i" => Format(ImageFormat::Rg8i), DesktopImages;
    "r16i" => Format(ImageFormat::R16i), DesktopImages;
    "r8i" => Format(ImageFormat::R8i), DesktopImages;
    "rgb10_a2ui" => Format(ImageFormat::Rgb10a2ui), DesktopImages;
    "rg32ui" => Format(ImageFormat::Rg32ui), DesktopImages;
    "rg16ui" => Format(ImageFormat::Rg16ui), DesktopImages;
    "rg8ui" => Format(ImageFormat::Rg8ui), DesktopImages;
    "r16ui" => Format(ImageFormat::R16ui), DesktopImages;
    "r8ui" => Format(ImageFormat::R8ui), DesktopImages;
    "r64i" => Format(ImageFormat::R64i), Int64Images;
    "r64ui" => Format(ImageFormat::R64ui), Int64Images;

    "points" => primitive(self::Primitive::Points), Core, GEOMETRY | MESH;
    "lines" => primitive(self::Primitive::Lines), Core, GEOMETRY | MESH;
    "lines_adjacency" => primitive(self::Primitive::LinesAdjacency), Core, GEOMETRY;
    "line_strip" => primitive(self::Primitive::LineStrip), Core, GEOMETRY;
    "triangles" => primitive(self::Primitive::Triangles), Core, GEOMETRY | MESH | TESS_EVALUATION;
    "triangles_adjacency" => primitive(self::Primitive::TrianglesAdjacency), Core, GEOMETRY;
    "triangle_strip" => primitive(self::Primitive::TriangleStrip), Core, GEOMETRY;
    "quads" => primitive(self::Primitive::Quads), Core, TESS_EVALUATION;
    "isolines" => primitive(self::Primitive::Isolines), Core, TESS_EVALUATION;
    "equal_spacing" => choice(Spacing, Mode::SpacingEqual), Core, TESS_EVALUATION;
    "fractional_even_spacing" => choice(Spacing, Mode::SpacingFractionalEven), Core, TESS_EVALUATION;
    "fractional_odd_spacing" => choice(Spacing, Mode::SpacingFractionalOdd), Core, TESS_EVALUATION;
    "cw" => choice(VertexOrder, Mode::VertexOrderCw), Core, TESS_EVALUATION;
    "ccw" => choice(VertexOrder, Mode::VertexOrderCcw), Core, TESS_EVALUATION;
    "point_mode" => mode(Mode::PointMode.0), Core, TESS_EVALUATION;
    "vertices" => Count(Vertices, 1), Core, TESS_CONTROL;
    "max_vertices" => Count(Vertices, 0), Core, GEOMETRY | MESH;
    "max_primitives" => Count(Primitives, 0), MeshStages, MESH;
    "invocations" => Count(Invocations, 1), GeometryInvocations, GEOMETRY;
    "num_views" => Count(Views, 1), ViewCount;

    "local_size_x" => Count(LocalSize(0), 1), Core, WORKGROUP;
    "local_size_y" => Count(LocalSize(1), 1), Core, WORKGROUP;
    "local_size_z" => Count(LocalSize(2), 1), Core, WORKGROUP;
    "local_size_x_id" => Count(LocalSizeId(0), 0), Core, WORKGROUP;
    "local_size_y_id" => Count(LocalSizeId(1), 0), Core, WORKGROUP;
    "local_size_z_id" => Count(LocalSizeId(2), 0), Core, WORKGROUP;
    "derivative_group_quadskhr" => choice(DerivativeGroup, Mode::DerivativeGroupQuadsKHR), DerivativeGroups, WORKGROUP;
    "derivative_group_linearkhr" => choice(DerivativeGroup, Mode::DerivativeGroupLinearKHR), DerivativeGroups, WORKGROUP;
    "derivative_group_quadsnv" => choice(DerivativeGroup, Mode::DerivativeGroupQuadsKHR), DerivativeGroupsNv, COMPUTE;
    "derivative_group_linearnv" => choice(DerivativeGroup, Mode::DerivativeGroupLinearKHR), DerivativeGroupsNv, COMPUTE;
    "shading_rate_xqcom" => Count(TileShadingRate(0), 1), TileShading, COMPUTE;
    "shading_rate_yqcom" => Count(TileShadingRate(1), 1), TileShading, COMPUTE;
    "shading_rate_zqcom" => Count(TileShadingRate(2), 1), TileShading, COMPUTE;
    "quad_derivatives" => mode(Mode::QuadDerivativesKHR.0), QuadControl, FRAGMENT | COMPUTE;
    "primitive_culling" => Choice(PrimitiveCulling, 1), PrimitiveCulling;

    "origin_upper_left" => Choice(OriginUpperLeft, 1), FragmentOrigin, FRAGMENT;
    "pixel_center_integer" => Choice(PixelCenterInteger, 1), FragmentOrigin, FRAGMENT;
    "full_quads" => mode(Mode::RequireFullQuadsKHR.0), QuadControl, FRAGMENT;
    "early_fragment_tests" => mode(Mode::EarlyFragmentTests.0), Images, FRAGMENT;
    "early_and_late_fragment_tests_amd" => mode(Mode::EarlyAndLateFragmentTestsAMD.0), EarlyAndLateTests, FRAGMENT;
    "post_depth_coverage" => mode(Mode::PostDepthCoverage.0), PostDepthCoverage, FRAGMENT;
    "non_coherent_color_attachment_readext" => mode(Mode::NonCoherentColorAttachmentReadEXT.0), TileImages, FRAGMENT;
    "non_coherent_depth_attachment_readext" => mode(Mode::NonCoherentDepthAttachmentReadEXT.0), TileImages, FRAGMENT;
    "non_coherent_stencil_attachment_readext" => mode(Mode::NonCoherentStencilAttachmentReadEXT.0), TileImages, FRAGMENT;
    "non_coherent_attachment_readqcom" => mode(Mode::NonCoherentTileAttachmentReadQCOM.0), TileShading, FRAGMENT;
    "depth_any" => choice(Depth, Mode::DepthReplacing), ConservativeDepth, FRAGMENT;
    "depth_greater" => choice(Depth, Mode::DepthGreater), ConservativeDepth, FRAGMENT;
    "depth_less" => choice(Depth, Mode::DepthLess), ConservativeDepth, FRAGMENT;
    "depth_unchanged" => choice(Depth, Mode::DepthUnchanged), ConservativeDepth, FRAGMENT;
    "stencil_ref_unchanged_front_amd" => choice(FrontStencil, Mode::StencilRefUnchangedFrontAMD), EarlyAndLateTests, FRAGMENT;
    "stencil_ref_greater_front_amd" => choice(FrontStencil, Mode::StencilRefGreaterFrontAMD), EarlyAndLateTests, FRAGMENT;
    "stencil_ref_less_front_amd" => choice(FrontStencil, Mode::StencilRefLessFrontAMD), EarlyAndLateTests, FRAGMENT;
    "stencil_ref_unchanged_back_amd" => choice(BackStencil, Mode::StencilRefUnchangedBackAMD), EarlyAndLateTests, FRAGMENT;
    "stencil_ref_greater_back_amd" => choice(BackStencil, Mode::StencilRefGreaterBackAMD), EarlyAndLateTests, FRAGMENT;
    "stencil_ref_less_back_amd" => choice(BackStencil, Mode::StencilRefLessBackAMD), EarlyAndLateTests, FRAGMENT;
    "pixel_interlock_ordered" => choice(Interlock, Mode::PixelInterlockOrderedEXT), Interlock, FRAGMENT;
    "pixel_interlock_unordered" => choice(Interlock, Mode::PixelInterlockUnorderedEXT), Interlock, FRAGMENT;
    "sample_interlock_ordered" => choice(Interlock, Mode::SampleInterlockOrderedEXT), Interlock, FRAGMENT;
    "sample_interlock_unordered" => choice(Interlock, Mode::SampleInterlockUnorderedEXT), Interlock, FRAGMENT;
    "shading_rate_interlock_ordered" => choice(Interlock, Mode::ShadingRateInterlockOrderedEXT), ShadingRateImage, FRAGMENT;
    "shading_rate_interlock_unordered" => choice(Interlock, Mode::ShadingRateInterlockUnorderedEXT), ShadingRateImage, FRAGMENT;
    "blend_support_multiply" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_screen" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_overlay" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_darken" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_lighten" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_colordodge" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_colorburn" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_hardlight" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_softlight" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_difference" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_exclusion" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_hsl_hue" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_hsl_saturation" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_hsl_color" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_hsl_luminosity" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
    "blend_support_all_equations" => Choice(BlendSupport, 1), AdvancedBlending, FRAGMENT;
};
