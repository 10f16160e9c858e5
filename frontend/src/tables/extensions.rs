//! The GLSL extensions: their names, their macros, and what `#extension` does with each.

use hir::{Stage, Stages, Target, Version};

use crate::Dialect;
use crate::tables::static_map::static_map;

/// The first desktop and the first ES version that predefine an extension's macro.
#[derive(Clone, Copy)]
struct Macro(u16, u16);

const NEVER: u16 = u16::MAX;
const NO_MACRO: Macro = Macro(NEVER, NEVER);
const ALL: Macro = Macro(0, 0);
const DESKTOP: Macro = Macro(0, NEVER);
const ES: Macro = Macro(NEVER, 0);
const FROM_300: Macro = Macro(300, 300);
const DESKTOP_460: Macro = Macro(460, NEVER);
const LATEST: Macro = Macro(460, 320);

macro_rules! extensions {
    ($($name:ident: $macro:ident $(, spirv $spirv:expr)? $(=> [$($implied:ident),* $(,)?])?;)*) => {
        /// An extension that is implemented, spelled as in GLSL but without `GL_`.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Extension {
            $($name,)*
        }

        const ROWS: &[(&str, Extension)] = &[$((concat!("GL_", stringify!($name)), Extension::$name),)*];

        impl Extension {
            pub const ALL: &[Extension] = &[$(Extension::$name,)*];

            fn predefined(self) -> Macro {
                const MACROS: &[Macro] = &[$($macro,)*];
                MACROS[self as usize]
            }

            /// The others that a directive for this one also applies to.
            pub fn implies(self) -> &'static [Extension] {
                match self {
                    $($(Extension::$name => &[$(Extension::$implied),*],)?)*
                    _ => &[],
                }
            }

            /// The first version of SPIR-V for which the extension can be turned on.
            pub fn first_spirv(self) -> (u8, u8) {
                match self {
                    $($(Extension::$name => $spirv,)?)*
                    _ => (1, 0),
                }
            }
        }
    };
}

static_map!(static BY_NAME: Extension = ROWS);

impl Extension {
    pub fn from_name(name: &str) -> Option<Extension> {
        BY_NAME.get(name.as_bytes())
    }

    pub fn name(self) -> &'static str {
        BY_NAME.name(self as usize)
    }

    /// Whether a macro of the extension's name is predefined as 1.
    pub fn defines_macro(self, version: Version) -> bool {
        let Macro(desktop, es) = self.predefined();
        version.number >= if version.es { es } else { desktop }
    }

    /// Whether all that the extension adds is gone from GLSL for SPIR-V, so that only its directive and macro remain.
    pub fn is_inert(self) -> bool {
        use Extension::*;
        matches!(
            self,
            ARB_draw_instanced
                | ARB_shader_texture_lod
                | EXT_YUV_target
                | EXT_draw_instanced
                | EXT_shader_texture_lod
                | EXT_shadow_samplers
                | EXT_texture_array
                | NV_desktop_lowp_mediump
                | OES_EGL_image_external
                | OES_EGL_image_external_essl3
                | OES_texture_3D
        )
    }

    /// Whether GLSL for SPIR-V does not know the extension at all.
    pub fn is_only_for_opengl(self) -> bool {
        use Extension::*;
        matches!(
            self,
            ARB_arrays_of_arrays
                | ARB_compatibility
                | ARB_cull_distance
                | ARB_draw_buffers
                | ARB_shader_subroutine
                | ARB_texture_query_levels
                | EXT_draw_buffers
                | EXT_gpu_shader4
        )
    }

    /// Whether a shader can name it. OpenGL keeps the extensions of desktop GLSL and of ES apart.
    pub fn exists_in(self, dialect: Dialect, version: Version) -> bool {
        if !dialect.is_opengl() {
            return !self.is_only_for_opengl();
        }
        let of_other_profile = if version.es { "GL_ARB_" } else { "GL_OES_" };
        let is_foreign = self.name().starts_with(of_other_profile) || version.es && self == Extension::EXT_gpu_shader4;
        !is_foreign
    }

    /// Whether this shader may turn the extension on, and if not, why.
    pub fn check_directive(self, version: Version, stage: Stage, target: Target) -> Result<(), String> {
        let name = self.name();
        if matches!(self, Extension::EXT_mesh_shader | Extension::NV_mesh_shader) {
            if !stage.is_in(Stages::TASK | Stages::MESH | Stages::FRAGMENT) {
                return Err(format!("`{name}` is for task, mesh and fragment shaders, not {}", stage.description()));
            }
            if version.number < if version.es { 320 } else { 450 } {
                return Err(format!("`{name}` needs `#version 450` or `#version 320 es`"));
            }
        }
        let (major, minor) = self.first_spirv();
        if target.spirv < (major, minor) {
            return Err(format!("`{name}` needs SPIR-V {major}.{minor}: raise `--target-env` or `--target-spv`"));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtensionSet([u64; ROWS.len().div_ceil(64)]);

impl ExtensionSet {
    pub fn insert(&mut self, extension: Extension) {
        self.0[extension as usize / 64] |= 1 << (extension as usize % 64);
    }

    pub fn remove(&mut self, extension: Extension) {
        self.0[extension as usize / 64] &= !(1 << (extension as usize % 64));
    }

    #[inline]
    pub fn contains(&self, extension: Extension) -> bool {
        self.0[extension as usize / 64] >> (extension as usize % 64) & 1 != 0
    }

    #[inline]
    pub fn contains_any(&self, extensions: &[Extension]) -> bool {
        extensions.iter().any(|&extension| self.contains(extension))
    }

    /// The members, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = Extension> + use<> {
        let mut words = self.0;
        std::iter::from_fn(move || {
            let word = words.iter().position(|&bits| bits != 0)?;
            let bit = words[word].trailing_zeros() as usize;
            words[word] &= words[word] - 1;
            Some(Extension::ALL[64 * word + bit])
        })
    }
}

extensions! {
    AMD_gcn_shader: DESKTOP;
    AMD_gpu_shader_half_float: DESKTOP;
    AMD_gpu_shader_half_float_fetch: DESKTOP;
    AMD_gpu_shader_int16: DESKTOP;
    AMD_shader_ballot: DESKTOP;
    AMD_shader_early_and_late_fragment_tests: NO_MACRO;
    AMD_shader_explicit_vertex_parameter: DESKTOP;
    AMD_shader_fragment_mask: DESKTOP;
    AMD_shader_image_load_store_lod: DESKTOP;
    AMD_shader_trinary_minmax: DESKTOP;
    AMD_texture_gather_bias_lod: DESKTOP;
    ANDROID_extension_pack_es31a: ES => [
        KHR_blend_equation_advanced, OES_sample_variables, OES_shader_image_atomic,
        OES_shader_multisample_interpolation, OES_texture_storage_multisample_2d_array, EXT_geometry_shader,
        EXT_gpu_shader5, EXT_primitive_bounding_box, EXT_shader_io_blocks,
        EXT_tessellation_shader, EXT_texture_buffer, EXT_texture_cube_map_array,
    ];
    ARB_arrays_of_arrays: DESKTOP;
    ARB_compatibility: NO_MACRO;
    ARB_compute_shader: DESKTOP;
    ARB_conservative_depth: DESKTOP;
    ARB_cull_distance: DESKTOP;
    ARB_derivative_control: DESKTOP;
    ARB_draw_buffers: DESKTOP;
    ARB_draw_instanced: DESKTOP;
    ARB_enhanced_layouts: DESKTOP;
    ARB_explicit_attrib_location: DESKTOP;
    ARB_explicit_uniform_location: DESKTOP;
    ARB_fragment_coord_conventions: DESKTOP;
    ARB_fragment_shader_interlock: DESKTOP;
    ARB_gpu_shader5: DESKTOP;
    ARB_gpu_shader_fp64: DESKTOP;
    ARB_gpu_shader_int64: DESKTOP;
    ARB_post_depth_coverage: DESKTOP;
    ARB_sample_shading: DESKTOP;
    ARB_separate_shader_objects: DESKTOP;
    ARB_shader_atomic_counter_ops: NO_MACRO;
    ARB_shader_atomic_counters: DESKTOP;
    ARB_shader_ballot: DESKTOP;
    ARB_shader_bit_encoding: DESKTOP;
    ARB_shader_clock: NO_MACRO;
    ARB_shader_draw_parameters: DESKTOP;
    ARB_shader_group_vote: DESKTOP;
    ARB_shader_image_load_store: DESKTOP;
    ARB_shader_image_size: DESKTOP;
    ARB_shader_stencil_export: DESKTOP;
    ARB_shader_storage_buffer_object: DESKTOP;
    ARB_shader_subroutine: DESKTOP;
    ARB_shader_texture_image_samples: DESKTOP;
    ARB_shader_texture_lod: DESKTOP;
    ARB_shader_viewport_layer_array: NO_MACRO;
    ARB_shading_language_420pack: DESKTOP;
    ARB_shading_language_include: NO_MACRO => [GOOGLE_cpp_style_line_directive];
    ARB_shading_language_packing: DESKTOP;
    ARB_sparse_texture2: DESKTOP;
    ARB_sparse_texture_clamp: DESKTOP;
    ARB_tessellation_shader: DESKTOP;
    ARB_texture_cube_map_array: DESKTOP;
    ARB_texture_gather: DESKTOP;
    ARB_texture_multisample: DESKTOP;
    ARB_texture_query_levels: DESKTOP;
    ARB_texture_query_lod: DESKTOP;
    ARB_texture_rectangle: DESKTOP;
    ARB_uniform_buffer_object: DESKTOP;
    ARB_vertex_attrib_64bit: DESKTOP;
    ARB_viewport_array: DESKTOP;
    ARM_shader_core_builtins: NO_MACRO;
    ARM_tensors: DESKTOP_460;
    ARM_tensors_bfloat16: DESKTOP_460;
    ARM_tensors_float_e4m3: DESKTOP_460;
    ARM_tensors_float_e5m2: DESKTOP_460;
    EXT_YUV_target: ES;
    EXT_abort: DESKTOP;
    EXT_bfloat16: DESKTOP;
    EXT_blend_func_extended: ES;
    EXT_buffer_reference: DESKTOP;
    EXT_buffer_reference2: DESKTOP => [EXT_buffer_reference];
    EXT_buffer_reference_uvec2: DESKTOP => [EXT_buffer_reference];
    EXT_conservative_depth: ES;
    EXT_control_flow_attributes: DESKTOP;
    EXT_control_flow_attributes2: DESKTOP;
    EXT_cooperative_matrix_maintenance1: DESKTOP, spirv (1, 3);
    EXT_debug_printf: DESKTOP;
    EXT_demote_to_helper_invocation: DESKTOP;
    EXT_descriptor_heap: ALL;
    EXT_device_group: ALL;
    EXT_draw_buffers: ES;
    EXT_draw_instanced: NO_MACRO;
    EXT_expect_assume: NO_MACRO;
    EXT_float_e2m1: DESKTOP;
    EXT_float_e2m3: DESKTOP;
    EXT_float_e3m2: DESKTOP;
    EXT_float_e4m3: DESKTOP;
    EXT_float_e5m2: DESKTOP;
    EXT_float_mxint8: DESKTOP;
    EXT_float_ue8m0: DESKTOP;
    EXT_frag_depth: ES;
    EXT_fragment_invocation_density: DESKTOP;
    EXT_fragment_shader_barycentric: DESKTOP;
    EXT_fragment_shading_rate: ALL;
    EXT_function_control_attributes: DESKTOP;
    EXT_geometry_point_size: ES;
    EXT_geometry_shader: ES => [EXT_shader_io_blocks];
    EXT_gpu_shader4: DESKTOP;
    EXT_gpu_shader5: ES;
    EXT_integer_dot_product: DESKTOP;
    EXT_long_vector: NO_MACRO;
    EXT_maximal_reconvergence: ALL;
    EXT_mesh_shader: DESKTOP, spirv (1, 4);
    EXT_multiview: ALL;
    EXT_nontemporal_keyword: LATEST;
    EXT_nonuniform_qualifier: DESKTOP;
    EXT_null_initializer: ALL;
    EXT_opacity_micromap: NO_MACRO;
    EXT_opacity_micromap_ray_query_mode: NO_MACRO, spirv (1, 4);
    EXT_optional_input_attachment_index: ALL;
    EXT_post_depth_coverage: DESKTOP;
    EXT_primitive_bounding_box: ES;
    EXT_ray_cull_mask: DESKTOP;
    EXT_ray_flags_primitive_culling: DESKTOP;
    EXT_ray_query: DESKTOP;
    EXT_ray_tracing: DESKTOP, spirv (1, 4);
    EXT_ray_tracing_position_fetch: DESKTOP;
    EXT_samplerless_texture_functions: DESKTOP;
    EXT_scalar_block_layout: DESKTOP;
    EXT_shader_16bit_storage: DESKTOP;
    EXT_shader_64bit_indexing: DESKTOP;
    EXT_shader_8bit_storage: DESKTOP;
    EXT_shader_atomic_float: DESKTOP;
    EXT_shader_atomic_float2: DESKTOP;
    EXT_shader_atomic_int64: DESKTOP;
    EXT_shader_explicit_arithmetic_types: DESKTOP;
    EXT_shader_explicit_arithmetic_types_float16: DESKTOP;
    EXT_shader_explicit_arithmetic_types_float32: DESKTOP;
    EXT_shader_explicit_arithmetic_types_float64: DESKTOP;
    EXT_shader_explicit_arithmetic_types_int16: DESKTOP;
    EXT_shader_explicit_arithmetic_types_int32: DESKTOP;
    EXT_shader_explicit_arithmetic_types_int64: DESKTOP;
    EXT_shader_explicit_arithmetic_types_int8: DESKTOP;
    EXT_shader_image_int64: DESKTOP;
    EXT_shader_image_load_formatted: DESKTOP;
    EXT_shader_implicit_conversions: ES;
    EXT_shader_integer_mix: ALL;
    EXT_shader_invocation_reorder: DESKTOP;
    EXT_shader_io_blocks: ES;
    EXT_shader_non_constant_global_initializers: ALL;
    EXT_shader_quad_control: DESKTOP;
    EXT_shader_realtime_clock: DESKTOP;
    EXT_shader_subgroup_extended_types_float16: DESKTOP => [EXT_shader_explicit_arithmetic_types_float16];
    EXT_shader_subgroup_extended_types_int16: DESKTOP => [EXT_shader_explicit_arithmetic_types_int16];
    EXT_shader_subgroup_extended_types_int64: DESKTOP => [EXT_shader_explicit_arithmetic_types_int64];
    EXT_shader_subgroup_extended_types_int8: DESKTOP => [EXT_shader_explicit_arithmetic_types_int8];
    EXT_shader_texture_lod: ES;
    EXT_shader_tile_image: NO_MACRO;
    EXT_shadow_samplers: ES;
    EXT_shared_memory_block: DESKTOP;
    EXT_spec_constant_composites: DESKTOP;
    EXT_spirv_intrinsics: DESKTOP;
    EXT_split_barrier: ALL;
    EXT_structured_descriptor_heap: ALL;
    EXT_subgroup_uniform_control_flow: ALL;
    EXT_terminate_invocation: ALL;
    EXT_tessellation_point_size: ES;
    EXT_tessellation_shader: ES => [EXT_shader_io_blocks];
    EXT_texture_array: DESKTOP;
    EXT_texture_buffer: ES;
    EXT_texture_cube_map_array: ES;
    EXT_texture_offset_non_const: ALL;
    EXT_texture_shadow_lod: NO_MACRO;
    EXT_uniform_buffer_unsized_array: DESKTOP;
    GOOGLE_cpp_style_line_directive: ALL;
    GOOGLE_include_directive: ALL => [GOOGLE_cpp_style_line_directive];
    INTEL_shader_integer_functions2: DESKTOP;
    KHR_blend_equation_advanced: ALL;
    KHR_compute_shader_derivatives: DESKTOP;
    KHR_cooperative_matrix: DESKTOP;
    KHR_memory_scope_semantics: NO_MACRO;
    KHR_shader_subgroup_arithmetic: DESKTOP => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_ballot: DESKTOP => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_basic: DESKTOP;
    KHR_shader_subgroup_clustered: DESKTOP => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_quad: DESKTOP => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_rotate: NO_MACRO;
    KHR_shader_subgroup_shuffle: DESKTOP => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_shuffle_relative: DESKTOP => [KHR_shader_subgroup_basic];
    KHR_shader_subgroup_vote: DESKTOP => [KHR_shader_subgroup_basic];
    NVX_multiview_per_view_attributes: NO_MACRO;
    NV_cluster_acceleration_structure: NO_MACRO;
    NV_compute_shader_derivatives: DESKTOP;
    NV_conservative_raster_underestimation: DESKTOP;
    NV_cooperative_matrix: DESKTOP;
    NV_cooperative_matrix2: DESKTOP, spirv (1, 6) => [KHR_cooperative_matrix];
    NV_cooperative_matrix_decode_vector: DESKTOP, spirv (1, 6);
    NV_cooperative_vector: NO_MACRO;
    NV_desktop_lowp_mediump: DESKTOP;
    NV_displacement_micromap: NO_MACRO;
    NV_explicit_typecast: DESKTOP;
    NV_fragment_shader_barycentric: DESKTOP;
    NV_geometry_shader_passthrough: DESKTOP;
    NV_gpu_shader5: DESKTOP;
    NV_integer_cooperative_matrix: DESKTOP => [NV_cooperative_matrix];
    NV_linear_swept_spheres: NO_MACRO;
    NV_mesh_shader: DESKTOP;
    NV_push_constant_bank: NO_MACRO;
    NV_ray_tracing: DESKTOP;
    NV_ray_tracing_motion_blur: DESKTOP, spirv (1, 4);
    NV_sample_mask_override_coverage: DESKTOP;
    NV_shader_atomic_fp16_vector: NO_MACRO;
    NV_shader_atomic_int64: DESKTOP;
    NV_shader_invocation_reorder: DESKTOP;
    NV_shader_noperspective_interpolation: ES;
    NV_shader_sm_builtins: ALL;
    NV_shader_subgroup_partitioned: DESKTOP => [KHR_shader_subgroup_basic];
    NV_shader_texture_footprint: DESKTOP;
    NV_shading_rate_image: DESKTOP;
    NV_stereo_view_rendering: NO_MACRO;
    NV_viewport_array2: DESKTOP;
    OES_EGL_image_external: ES;
    OES_EGL_image_external_essl3: ES;
    OES_geometry_point_size: ES;
    OES_geometry_shader: ES => [OES_shader_io_blocks];
    OES_gpu_shader5: ES;
    OES_primitive_bounding_box: ES;
    OES_sample_variables: ES;
    OES_shader_image_atomic: ES;
    OES_shader_io_blocks: ES;
    OES_shader_multisample_interpolation: ES;
    OES_standard_derivatives: ES;
    OES_tessellation_point_size: ES;
    OES_tessellation_shader: ES => [OES_shader_io_blocks];
    OES_texture_3D: ES;
    OES_texture_buffer: ES;
    OES_texture_cube_map_array: ES;
    OES_texture_storage_multisample_2d_array: ES;
    OVR_multiview: FROM_300;
    OVR_multiview2: FROM_300;
    QCOM_cooperative_matrix_conversion: ALL;
    QCOM_image_processing: ALL;
    QCOM_image_processing2: ALL;
    QCOM_image_processing3: ALL;
    QCOM_multiple_wait_queues: ALL;
    QCOM_tile_shading: ALL;
}
