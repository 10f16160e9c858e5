//! Which versions of GLSL have what, in the core language or through an extension.

use super::{Dialect, Printer};
use crate::GlslVersion;

/// The first version that has a feature, then the first that has it through an extension.
#[derive(Clone, Copy)]
struct Since(u32, u32, &'static str);

const NEVER: u32 = u32::MAX;
const LACKS: Since = Since(NEVER, NEVER, "");

const fn core(version: u32) -> Since {
    Since(version, NEVER, "")
}

const fn extension(version: u32, name: &'static str) -> Since {
    Since(NEVER, version, name)
}

macro_rules! features {
    ($($name:ident: $what:literal, $desktop:expr, $es:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Feature {
            $($name,)*
        }

        const FEATURES: &[(&str, Since, Since)] = &[$(($what, $desktop, $es),)*];
    };
}

const GPU_SHADER5: Since = Since(400, 330, "GL_ARB_gpu_shader5");
const ES_GPU_SHADER5: Since = Since(320, 310, "GL_EXT_gpu_shader5");

// WebGL 2 has almost no extensions of the language, so none is asked of ES 300.
features! {
    Compute: "compute shaders", core(430), core(310);
    Geometry: "geometry shaders", core(330), Since(320, 310, "GL_EXT_geometry_shader");
    Tessellation: "tessellation shaders", core(400), Since(320, 310, "GL_EXT_tessellation_shader");
    Invocations: "instanced geometry shaders", GPU_SHADER5, core(310);
    Streams: "vertex streams", core(400), LACKS;
    TransformFeedback: "transform feedback layouts", Since(440, 330, "GL_ARB_enhanced_layouts"), LACKS;
    Bindings: "bindings", core(420), core(310);
    VaryingLocations: "locations between stages", Since(410, 330, "GL_ARB_separate_shader_objects"), core(310);
    Components: "variables that share a location", Since(440, 410, "GL_ARB_enhanced_layouts"), LACKS;
    DualSource: "dual-source blending", core(330), extension(310, "GL_EXT_blend_func_extended");
    NoPerspective: "`noperspective`", core(330), extension(310, "GL_NV_shader_noperspective_interpolation");
    Interpolation: "interpolation at a sample or an offset", GPU_SHADER5,
        Since(320, 310, "GL_OES_shader_multisample_interpolation");
    SampleVariables: "shading by sample", Since(400, 330, "GL_ARB_sample_shading"),
        Since(320, 310, "GL_OES_sample_variables");
    SampleMaskIn: "`gl_SampleMaskIn`", core(400), Since(320, 310, "GL_OES_sample_variables");
    ClipDistance: "`gl_ClipDistance`", core(330), LACKS;
    CullDistance: "`gl_CullDistance`", core(450),
        LACKS;
    GeometryPointSize: "`gl_PointSize` in this stage", core(330), extension(310, "GL_EXT_geometry_point_size");
    TessellationPointSize: "`gl_PointSize` in this stage", core(330), extension(310, "GL_EXT_tessellation_point_size");
    Viewports: "`gl_ViewportIndex`", Since(410, 330, "GL_ARB_viewport_array"), LACKS;
    FragmentLayer: "`gl_Layer` in a fragment shader", core(430), Since(320, 310, "GL_EXT_geometry_shader");
    FragmentViewport: "`gl_ViewportIndex` in a fragment shader", core(430), LACKS;
    VertexLayer: "layers or viewports in this stage", extension(410, "GL_ARB_shader_viewport_layer_array"), LACKS;
    DrawParameters: "draw parameters", Since(460, 410, "GL_ARB_shader_draw_parameters"), LACKS;
    Multiview: "`gl_ViewIndex`", extension(330, "GL_OVR_multiview2"), extension(300, "GL_OVR_multiview2");
    HelperInvocation: "`gl_HelperInvocation`", core(450), core(310);
    StencilExport: "stencil output", extension(330, "GL_ARB_shader_stencil_export"), LACKS;
    Barycentrics: "barycentric coordinates", extension(450, "GL_EXT_fragment_shader_barycentric"),
        extension(320, "GL_EXT_fragment_shader_barycentric");
    EarlyTests: "early fragment tests", Since(420, 330, "GL_ARB_shader_image_load_store"), core(310);
    PostDepthCoverage: "`post_depth_coverage`", extension(420, "GL_ARB_post_depth_coverage"),
        extension(310, "GL_EXT_post_depth_coverage");
    ConservativeDepth: "conservative depth", core(420), LACKS;
    Interlock: "fragment interlocks", extension(450, "GL_ARB_fragment_shader_interlock"), LACKS;
    Demote: "`demote`", extension(330, "GL_EXT_demote_to_helper_invocation"),
        extension(310, "GL_EXT_demote_to_helper_invocation");
    Precise: "`precise`; `-Dprecise=` goes without it", GPU_SHADER5, ES_GPU_SHADER5;
    Fma: "`fma`", core(400), core(320);
    IntegerFunctions: "bit functions", core(400), core(310);
    IntegerMix: "`mix` of integers", core(450), core(310);
    Packing: "packing into 16 bits", Since(420, 330, "GL_ARB_shading_language_packing"), core(300);
    DerivativeControl: "fine or coarse derivatives", Since(450, 400, "GL_ARB_derivative_control"), LACKS;
    ArraysOfArrays: "arrays of arrays", core(430), core(310);
    Doubles: "`double`", Since(400, 330, "GL_ARB_gpu_shader_fp64"), LACKS;
    Int64: "64-bit integers", extension(450, "GL_ARB_gpu_shader_int64"), LACKS;
    Float16: "16-bit floats", extension(450, "GL_EXT_shader_explicit_arithmetic_types_float16"),
        extension(310, "GL_EXT_shader_explicit_arithmetic_types_float16");
    Int16: "16-bit integers", extension(450, "GL_EXT_shader_explicit_arithmetic_types_int16"),
        extension(310, "GL_EXT_shader_explicit_arithmetic_types_int16");
    Int8: "8-bit integers", extension(450, "GL_EXT_shader_explicit_arithmetic_types_int8"),
        extension(310, "GL_EXT_shader_explicit_arithmetic_types_int8");
    StorageBuffers: "storage buffers", core(430), core(310);
    StorageImages: "storage images", Since(420, 330, "GL_ARB_shader_image_load_store"), core(310);
    ImageSize: "`imageSize`", Since(430, 420, "GL_ARB_shader_image_size"), core(310);
    ImageAtomics: "atomic operations on images", core(330), Since(320, 310, "GL_OES_shader_image_atomic");
    LayoutExpressions: "workgroup sizes that are computed", Since(440, 430, "GL_ARB_enhanced_layouts"), LACKS;
    ShadowArrayOffset: "offsets for this shadow sampler", core(430), LACKS;
    HelperQuery: "`helperInvocationEXT`", extension(330, "GL_EXT_demote_to_helper_invocation"),
        extension(310, "GL_EXT_demote_to_helper_invocation");
    FormatlessReads: "reading of images without a format; add one, as in `layout(rgba8)`",
        extension(420, "GL_EXT_shader_image_load_formatted"), LACKS;
    FormatlessWrites: "images without a format; add one, as in `layout(rgba8)`", core(330), LACKS;
    ResourceIndexing: "arrays of resources with an index that is not constant", GPU_SHADER5, ES_GPU_SHADER5;
    DesktopTextures: "1D or rectangle textures", core(330), LACKS;
    TexelBuffers: "texel buffers", core(330), Since(320, 310, "GL_EXT_texture_buffer");
    CubeArrays: "arrays of cube maps", Since(400, 330, "GL_ARB_texture_cube_map_array"),
        Since(320, 310, "GL_EXT_texture_cube_map_array");
    Multisampling: "multisampled textures", core(330), core(310);
    MultisampledArrays: "multisampled array textures", core(330),
        Since(320, 310, "GL_OES_texture_storage_multisample_2d_array");
    MultisampledImages: "multisampled storage images", core(330), LACKS;
    Gather: "`textureGather`", GPU_SHADER5, core(310);
    GatherOffsets: "gathering at several or varying offsets", GPU_SHADER5, ES_GPU_SHADER5;
    ShadowLod: "level or bias for this shadow sampler", extension(330, "GL_EXT_texture_shadow_lod"),
        extension(320, "GL_EXT_texture_shadow_lod");
    QueryLod: "`textureQueryLod`", core(400), LACKS;
    QueryLevels: "`textureQueryLevels`", core(430), LACKS;
    QuerySamples: "`textureSamples`", Since(450, 430, "GL_ARB_shader_texture_image_samples"), LACKS;
    SubgroupInt8: "subgroup operations on 8 bits", extension(430, "GL_EXT_shader_subgroup_extended_types_int8"), LACKS;
    SubgroupInt16: "subgroup operations on 16 bits", extension(430, "GL_EXT_shader_subgroup_extended_types_int16"), LACKS;
    SubgroupInt64: "subgroup operations on 64 bits", extension(430, "GL_EXT_shader_subgroup_extended_types_int64"), LACKS;
    SubgroupFloat16: "subgroup operations on 16 bits", extension(430, "GL_EXT_shader_subgroup_extended_types_float16"),
        extension(310, "GL_EXT_shader_subgroup_extended_types_float16");
    GroupVote: "votes", extension(430, "GL_ARB_shader_group_vote"), LACKS;
    Subgroups: "subgroups", extension(430, "GL_KHR_shader_subgroup_basic"), extension(310, "GL_KHR_shader_subgroup_basic");
    SubgroupVote: "subgroups", extension(430, "GL_KHR_shader_subgroup_vote"), extension(310, "GL_KHR_shader_subgroup_vote");
    SubgroupBallot: "subgroups", extension(430, "GL_KHR_shader_subgroup_ballot"),
        extension(310, "GL_KHR_shader_subgroup_ballot");
    SubgroupShuffle: "subgroups", extension(430, "GL_KHR_shader_subgroup_shuffle"),
        extension(310, "GL_KHR_shader_subgroup_shuffle");
    SubgroupShuffleRelative: "subgroups", extension(430, "GL_KHR_shader_subgroup_shuffle_relative"),
        extension(310, "GL_KHR_shader_subgroup_shuffle_relative");
    SubgroupArithmetic: "subgroups", extension(430, "GL_KHR_shader_subgroup_arithmetic"),
        extension(310, "GL_KHR_shader_subgroup_arithmetic");
    SubgroupClusters: "subgroups", extension(430, "GL_KHR_shader_subgroup_clustered"),
        extension(310, "GL_KHR_shader_subgroup_clustered");
    SubgroupQuad: "subgroups", extension(430, "GL_KHR_shader_subgroup_quad"), extension(310, "GL_KHR_shader_subgroup_quad");
}

impl Feature {
    /// For a feature that HLSL has only from some shader model 6.
    fn minor_shader_model(self) -> Option<u8> {
        match self {
            Feature::Multiview | Feature::Barycentrics => Some(1),
            Feature::Float16 | Feature::Int16 => Some(2),
            Feature::HelperInvocation | Feature::HelperQuery => Some(6),
            _ => None,
        }
    }

    fn since(self, version: GlslVersion) -> Since {
        let (_, desktop, es) = FEATURES[self as usize];
        if version.is_es { es } else { desktop }
    }
}

impl Dialect {
    /// Whether one function chooses each component by a Boolean. Not every version of HLSL has `select`.
    pub(super) fn has_mix(self, is_float: bool) -> bool {
        !self.is_hlsl() && (is_float || self.has_in_core(Feature::IntegerMix))
    }

    pub(super) fn has_in_core(self, feature: Feature) -> bool {
        match self {
            Dialect::Glsl(version) => version.number >= feature.since(version).0,
            Dialect::Hlsl => true,
        }
    }
}

impl Printer<'_> {
    /// Enables the feature's extension if it takes one, or refuses the shader.
    pub(super) fn need(&mut self, feature: Feature) {
        let Dialect::Glsl(version) = self.dialect else {
            if let Some(minor) = feature.minor_shader_model() {
                self.need_shader_model(6, minor, FEATURES[feature as usize].0);
            }
            return;
        };
        let Since(core, with_extension, name) = feature.since(version);
        if version.number >= core {
            return;
        }
        if version.number < with_extension {
            self.lacks(FEATURES[feature as usize].0);
        } else if !self.extensions.contains(&name) {
            self.extensions.push(name);
        }
    }
}
