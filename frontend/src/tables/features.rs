//! Which versions and extensions have each part of the language.

use hir::Version;

use crate::tables::extensions::Extension::{self, *};
use crate::tables::extensions::ExtensionSet;

/// Something that a version of either profile has, and that any of some extensions adds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    pub desktop: u16,
    pub es: u16,
    pub extensions: &'static [Extension],
}

const NEVER: u16 = Gate::NEVER;

impl Gate {
    /// In place of a version: no version of the profile has it.
    pub const NEVER: u16 = u16::MAX;

    #[inline]
    pub fn is_open(self, version: Version, enabled: &ExtensionSet) -> bool {
        version.number >= self.first_version(version) || enabled.contains_any(self.extensions)
    }

    /// The first version that has it, in the profile of `version`.
    #[inline]
    pub fn first_version(self, version: Version) -> u16 {
        if version.es { self.es } else { self.desktop }
    }
}

macro_rules! features {
    ($($feature:ident: $desktop:expr, $es:expr $(, $extension:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature {
            $($feature,)*
        }

        impl From<Feature> for Gate {
            #[inline]
            fn from(feature: Feature) -> Gate {
                match feature {
                    $(Feature::$feature => Gate { desktop: $desktop, es: $es, extensions: &[$($extension),*] },)*
                }
            }
        }
    };
}

features! {
    Core: 0, 0;
    Desktop: 0, NEVER;

    // What only the oldest versions lack, and so only OpenGL's dialects.
    Integers: 130, 300, EXT_gpu_shader4;
    NonSquareMatrices: 120, 300;
    MatrixFromMatrix: 120, 0;
    ConstantCalls: 120, 0;
    ArraysAsOutputs: 120, 0;

    ArrayValues: 120, 300;
    UniformInitializers: 120, NEVER;
    InAndOut: 130, 300;
    Centroid: 120, 300, EXT_gpu_shader4;
    Invariant: 120, 0;
    Interpolation: 130, 300, EXT_gpu_shader4;
    PrecisionQualifiers: 130, 0;
    Switch: 130, 300;
    Layouts: 140, 300, ARB_explicit_attrib_location, ARB_separate_shader_objects, ARB_uniform_buffer_object,
        ARB_fragment_coord_conventions, ARB_conservative_depth, ARB_shading_language_420pack,
        ARB_shader_image_load_store, ARB_explicit_uniform_location, EXT_blend_func_extended;
    UniformBlocks: 140, 300, ARB_uniform_buffer_object;
    Samplers3D: 0, 300, OES_texture_3D;
    ShadowSamplers: 0, 300, EXT_shadow_samplers;
    CubeShadowSamplers: 130, 300, EXT_gpu_shader4;
    ArraySamplers: 130, 300, EXT_gpu_shader4, EXT_texture_array;
    DesktopArraySamplers: 130, NEVER, EXT_gpu_shader4, EXT_texture_array;

    // Where OpenGL's dialects are stricter than glslc.
    InstanceNames: 150, 300;
    StructVaryings: 150, 300;
    ArrayAttributes: 150, NEVER;


    ReturnConversions: 420, NEVER, ARB_shading_language_420pack, EXT_shader_implicit_conversions;


    // Stages.
    ComputeStage: 430, 310, ARB_compute_shader;
    GeometryStage: 150, 320, EXT_geometry_shader, OES_geometry_shader;
    TessellationStages: 400, 320, ARB_tessellation_shader, EXT_tessellation_shader, OES_tessellation_shader;
    MeshStages: NEVER, NEVER, EXT_mesh_shader, NV_mesh_shader;
    RayTracingStages: 460, NEVER;

    // Scalar types: naming one, and computing with it.
    Double: 400, NEVER, ARB_gpu_shader_fp64, ARB_vertex_attrib_64bit, NV_gpu_shader5;
    DoubleLiteral: 400, NEVER, ARB_gpu_shader_fp64, NV_gpu_shader5,
        EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float64;
    DoubleAttribute: 410, NEVER, ARB_vertex_attrib_64bit, NV_gpu_shader5;
    Float64: NEVER, NEVER, EXT_shader_explicit_arithmetic_types_float64, EXT_shader_explicit_arithmetic_types, NV_gpu_shader5;
    Float32: NEVER, NEVER, EXT_shader_explicit_arithmetic_types_float32, EXT_shader_explicit_arithmetic_types, NV_gpu_shader5;
    Int32: NEVER, NEVER, EXT_shader_explicit_arithmetic_types_int32, EXT_shader_explicit_arithmetic_types, NV_gpu_shader5;
    Int64: NEVER, NEVER, EXT_shader_explicit_arithmetic_types_int64, EXT_shader_explicit_arithmetic_types,
        ARB_gpu_shader_int64, NV_gpu_shader5;
    Float16: NEVER, NEVER, EXT_shader_explicit_arithmetic_types_float16, EXT_shader_explicit_arithmetic_types,
        AMD_gpu_shader_half_float, NV_gpu_shader5;
    Float16Storage: NEVER, NEVER, EXT_shader_explicit_arithmetic_types_float16, EXT_shader_explicit_arithmetic_types,
        EXT_shader_16bit_storage, AMD_gpu_shader_half_float, NV_gpu_shader5;
    Int16: NEVER, NEVER, EXT_shader_explicit_arithmetic_types_int16, EXT_shader_explicit_arithmetic_types,
        AMD_gpu_shader_int16, NV_gpu_shader5;
    Int16Storage: NEVER, NEVER, EXT_shader_explicit_arithmetic_types_int16, EXT_shader_explicit_arithmetic_types,
        EXT_shader_16bit_storage, AMD_gpu_shader_int16, NV_gpu_shader5;
    Int8: NEVER, NEVER, EXT_shader_explicit_arithmetic_types_int8, EXT_shader_explicit_arithmetic_types, NV_gpu_shader5;
    Int8Storage: NEVER, NEVER, EXT_shader_explicit_arithmetic_types_int8, EXT_shader_explicit_arithmetic_types,
        EXT_shader_8bit_storage, NV_gpu_shader5;
    BFloat16: NEVER, NEVER, EXT_bfloat16;
    FloatE5M2: NEVER, NEVER, EXT_float_e5m2;
    FloatE4M3: NEVER, NEVER, EXT_float_e4m3;
    FloatE2M1: NEVER, NEVER, EXT_float_e2m1;
    FloatE3M2: NEVER, NEVER, EXT_float_e3m2;
    FloatE2M3: NEVER, NEVER, EXT_float_e2m3;
    FloatUE8M0: NEVER, NEVER, EXT_float_ue8m0;
    FloatMxInt8: NEVER, NEVER, EXT_float_mxint8;

    // Conversions.
    ImplicitConversions: 120, NEVER, EXT_shader_implicit_conversions;
    IntToUint: 400, NEVER, ARB_gpu_shader5, NV_gpu_shader5, EXT_shader_implicit_conversions;
    RankedOverloads: 400, 0, ARB_gpu_shader5, ARB_gpu_shader_fp64, NV_gpu_shader5;
    ExplicitTypes: NEVER, NEVER, EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int8,
        EXT_shader_explicit_arithmetic_types_int16, EXT_shader_explicit_arithmetic_types_int32,
        EXT_shader_explicit_arithmetic_types_int64, EXT_shader_explicit_arithmetic_types_float16,
        EXT_shader_explicit_arithmetic_types_float32, EXT_shader_explicit_arithmetic_types_float64, NV_gpu_shader5;
    Typecasts: NEVER, NEVER, NV_explicit_typecast;

    // Opaque and generic types.
    Images: 420, 310, ARB_shader_image_load_store;
    DesktopImages: 420, NEVER, ARB_shader_image_load_store;
    Int64Images: NEVER, NEVER, EXT_shader_image_int64;
    Float16Images: NEVER, NEVER, AMD_gpu_shader_half_float_fetch;
    UnformattedImageLoads: NEVER, NEVER, EXT_shader_image_load_formatted;
    CubeArrays: 400, 320, ARB_texture_cube_map_array, EXT_texture_cube_map_array, OES_texture_cube_map_array;
    TextureBuffers: 140, 320, EXT_texture_buffer, OES_texture_buffer, EXT_gpu_shader4;
    Multisample: 150, 310, ARB_texture_multisample;
    MultisampleArrays: 150, 320, ARB_texture_multisample, OES_texture_storage_multisample_2d_array;
    AtomicCounters: 420, 310, ARB_shader_atomic_counters;
    TileImages: NEVER, NEVER, EXT_shader_tile_image;
    AccelerationStructures: NEVER, NEVER, EXT_ray_tracing, EXT_ray_query, NV_displacement_micromap;
    RayQueries: NEVER, NEVER, EXT_ray_query;
    HitObjects: NEVER, NEVER, EXT_shader_invocation_reorder;
    HitObjectsNv: NEVER, NEVER, NV_shader_invocation_reorder;
    LongVectors: NEVER, NEVER, EXT_long_vector;
    CooperativeVectors: NEVER, NEVER, NV_cooperative_vector;
    CooperativeMatrices: NEVER, NEVER, KHR_cooperative_matrix;
    CooperativeMatrices2: NEVER, NEVER, NV_cooperative_matrix2;
    CooperativeMatrixUseConversions: NEVER, NEVER, NV_cooperative_matrix2, EXT_cooperative_matrix_maintenance1;
    CooperativeMatricesNv: NEVER, NEVER, NV_cooperative_matrix;
    IntegerCooperativeMatricesNv: NEVER, NEVER, NV_integer_cooperative_matrix;
    Tensors: NEVER, NEVER, ARM_tensors;
    BFloat16Tensors: NEVER, NEVER, ARM_tensors_bfloat16;
    E5M2Tensors: NEVER, NEVER, ARM_tensors_float_e5m2;
    E4M3Tensors: NEVER, NEVER, ARM_tensors_float_e4m3;

    // Declarations and expressions.
    Pack420: 420, NEVER, ARB_shading_language_420pack;
    AnyQualifierOrder: 420, 310, ARB_shading_language_420pack;
    ArraysOfArrays: 430, 310, ARB_arrays_of_arrays;
    NullInitializers: NEVER, NEVER, EXT_null_initializer;
    ComputedGlobals: 0, NEVER, EXT_shader_non_constant_global_initializers;
    DynamicOpaqueIndices: 400, 320, ARB_gpu_shader5, NV_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5;
    AnyDynamicIndices: 400, NEVER;
    InterpolatedComponents: 440, NEVER;
    DynamicBlockIndices: 0, 320, EXT_gpu_shader5, OES_gpu_shader5;
    UnsizedUniformArrays: NEVER, NEVER, EXT_uniform_buffer_unsized_array;
    StorageBuffers: 430, 310, ARB_shader_storage_buffer_object;
    StageBlocks: 150, 320, ARB_separate_shader_objects, EXT_shader_io_blocks, OES_shader_io_blocks;
    SharedBlocks: NEVER, NEVER, EXT_shared_memory_block;
    References: NEVER, NEVER, EXT_buffer_reference;
    ReferenceArithmetic: NEVER, NEVER, EXT_buffer_reference2;
    ReferenceHalves: NEVER, NEVER, EXT_buffer_reference_uvec2;
    WideIndices: NEVER, NEVER, EXT_shader_64bit_indexing;
    SpirvIntrinsics: NEVER, NEVER, EXT_spirv_intrinsics;
    Strings: NEVER, NEVER, EXT_debug_printf, EXT_spirv_intrinsics, EXT_abort;

    // Qualifiers.
    Precise: 400, 320, ARB_gpu_shader5, NV_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5;
    PerSample: 400, 320, ARB_gpu_shader5, NV_gpu_shader5, OES_shader_multisample_interpolation;
    NoPerspective: 130, NEVER, NV_shader_noperspective_interpolation, EXT_gpu_shader4;
    ExplicitInterpolation: NEVER, NEVER, AMD_shader_explicit_vertex_parameter;
    Barycentrics: NEVER, NEVER, EXT_fragment_shader_barycentric;
    BarycentricsNv: NEVER, NEVER, NV_fragment_shader_barycentric;
    MemoryQualifiers: 420, 310, ARB_shader_image_load_store, ARB_shader_storage_buffer_object;
    MemoryScopes: NEVER, NEVER, KHR_memory_scope_semantics;
    NonTemporal: NEVER, NEVER, EXT_nontemporal_keyword;
    NonUniform: NEVER, NEVER, EXT_nonuniform_qualifier;
    Mesh: NEVER, NEVER, EXT_mesh_shader;
    MeshNv: NEVER, NEVER, NV_mesh_shader;
    RayTracing: NEVER, NEVER, EXT_ray_tracing;
    RayStorage: NEVER, NEVER, EXT_ray_tracing, EXT_ray_query;
    RayTracingNv: NEVER, NEVER, NV_ray_tracing;
    Subroutines: 400, 0, ARB_shader_subroutine;
    RemovalOfAttributeAndVarying: 420, NEVER;
    RemovalOfInvariantInputs: 420, 0;

    // Layout qualifiers.
    Locations: 330, 300, ARB_explicit_attrib_location, ARB_separate_shader_objects;
    VaryingLocations: 410, 310, ARB_separate_shader_objects;
    UniformLocations: 430, 310, ARB_explicit_uniform_location;
    OutputIndices: 330, 310, ARB_explicit_attrib_location, ARB_separate_shader_objects;
    Bindings: 420, 310, ARB_shading_language_420pack;
    EnhancedLayouts: 440, NEVER, ARB_enhanced_layouts;
    MemberLocations: 440, 320, ARB_enhanced_layouts, EXT_shader_io_blocks, OES_shader_io_blocks, EXT_mesh_shader, NV_mesh_shader;
    Std430: 430, 310, EXT_scalar_block_layout, ARB_shader_storage_buffer_object;
    ScalarLayout: NEVER, NEVER, EXT_scalar_block_layout;
    GeometryInvocations: 400, 0, ARB_gpu_shader5, NV_gpu_shader5;
    FragmentOrigin: 150, NEVER, ARB_fragment_coord_conventions;
    ConservativeDepth: 420, NEVER, ARB_conservative_depth, EXT_conservative_depth;
    PostDepthCoverage: NEVER, NEVER, EXT_post_depth_coverage, ARB_post_depth_coverage;
    Interlock: NEVER, NEVER, ARB_fragment_shader_interlock;
    ShadingRateImage: NEVER, NEVER, NV_shading_rate_image;
    EarlyAndLateTests: NEVER, NEVER, AMD_shader_early_and_late_fragment_tests;
    AdvancedBlending: NEVER, 320, KHR_blend_equation_advanced;
    OverrideCoverage: NEVER, NEVER, NV_sample_mask_override_coverage;
    Passthrough: NEVER, NEVER, NV_geometry_shader_passthrough;
    ViewportRelative: NEVER, NEVER, NV_viewport_array2;
    StereoViews: NEVER, NEVER, NV_stereo_view_rendering;
    ViewCount: NEVER, NEVER, OVR_multiview, OVR_multiview2;
    DerivativeGroups: NEVER, NEVER, KHR_compute_shader_derivatives;
    DerivativeGroupsNv: NEVER, NEVER, NV_compute_shader_derivatives;
    QuadControl: NEVER, NEVER, EXT_shader_quad_control;
    PrimitiveCulling: NEVER, NEVER, EXT_ray_flags_primitive_culling;
    DescriptorHeaps: NEVER, NEVER, EXT_descriptor_heap, EXT_structured_descriptor_heap;
    StructuredHeaps: NEVER, NEVER, EXT_structured_descriptor_heap;
    PushConstantBanks: NEVER, NEVER, NV_push_constant_bank;
    TileShading: NEVER, NEVER, QCOM_tile_shading;
    OptionalAttachmentIndex: NEVER, NEVER, EXT_optional_input_attachment_index;

    // Statements and attributes.
    Demote: NEVER, NEVER, EXT_demote_to_helper_invocation;
    TerminateInvocation: NEVER, NEVER, EXT_terminate_invocation;
    ControlFlowAttributes: NEVER, NEVER, EXT_control_flow_attributes, EXT_control_flow_attributes2;
    MultipleWaitQueues: NEVER, NEVER, QCOM_multiple_wait_queues;
    FunctionControl: NEVER, NEVER, EXT_function_control_attributes;
    SubgroupUniformFlow: NEVER, NEVER, EXT_subgroup_uniform_control_flow;
    MaximalReconvergence: NEVER, NEVER, EXT_maximal_reconvergence;
}
