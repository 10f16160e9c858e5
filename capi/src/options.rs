//! `shaderc_compile_options_t`.

use std::ffi::{c_char, c_int, c_void};

use shaderc_rs::{CompileOptions, Limit, OptimizationLevel, ResourceKind, SourceLanguage, SpirvVersion, TargetEnv};

use crate::include::{Callbacks, Release, Resolve};
use crate::{PROFILES, SHADER_KINDS, enumerator, terminated_text, text};

/// The callbacks are kept apart from the options, where they would be behind a count that threads cannot share.
#[derive(Clone, Default)]
pub struct Options {
    pub(crate) options: CompileOptions<'static>,
    pub(crate) includes: Option<Callbacks>,
}

const LANGUAGES: [SourceLanguage; 2] = [SourceLanguage::GLSL, SourceLanguage::HLSL];
const LEVELS: [OptimizationLevel; 3] =
    [OptimizationLevel::Zero, OptimizationLevel::Size, OptimizationLevel::Performance];
const TARGET_ENVS: [TargetEnv; 3] = [TargetEnv::Vulkan, TargetEnv::OpenGL, TargetEnv::OpenGLCompat];
const RESOURCE_KINDS: [ResourceKind; 6] = {
    use ResourceKind::*;
    [Image, Sampler, Texture, Buffer, StorageBuffer, UnorderedAccessView]
};

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_initialize() -> Box<Options> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_clone(options: Option<&Options>) -> Box<Options> {
    Box::new(options.cloned().unwrap_or_default())
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compile_options_release(_options: Option<Box<Options>>) {}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderc_compile_options_set_include_callbacks(
    options: Option<&mut Options>,
    resolve: Option<Resolve>,
    release: Option<Release>,
    user_data: *mut c_void,
) {
    if let Some(options) = options {
        options.includes = resolve.map(|resolve| Callbacks { resolve, release, user_data });
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderc_rs_compile_options_set(
    handle: Option<&mut Options>,
    name: *const c_char,
    value: *const c_char,
) -> bool {
    let (name, value) = unsafe { (terminated_text(name), terminated_text(value)) };
    let (Some(handle), Some(name), Some(value)) = (handle, name, value) else { return false };
    handle.options.set(&name, &value).is_ok()
}

/// Each row is one of libshaderc's setters: a function that does nothing if its handle is null, or if `?` meets an unknown enumerator.
macro_rules! setters {
    ($($name:ident($options:pat_param $(, $parameter:ident: $type:ty)*) $effect:expr;)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(handle: Option<&mut Options> $(, $parameter: $type)*) {
            handle.map(|handle| &mut handle.options).and_then(|$options| {
                $effect;
                Some(())
            });
        }
    )*};
}

setters! {
    shaderc_compile_options_add_macro_definition(
        options, name: *const c_char, name_length: usize, value: *const c_char, value_length: usize
    ) unsafe { options.add_macro_definition(&text(name, name_length), Some(&text(value, value_length))) };
    shaderc_compile_options_set_source_language(options, language: c_int)
        options.set_source_language(enumerator(&LANGUAGES, language)?);
    shaderc_compile_options_set_forced_version_profile(options, version: c_int, profile: c_int)
        options.set_forced_version_profile(version as u32, enumerator(&PROFILES, profile)?);
    shaderc_compile_options_set_limit(options, limit: c_int, value: c_int)
        options.set_limit(enumerator(Limit::ALL, limit)?, value);
    shaderc_compile_options_set_vulkan_rules_relaxed(options, on: bool) options.set_vulkan_rules_relaxed(on);

    shaderc_compile_options_set_target_env(options, env: c_int, version: u32) match enumerator(&TARGET_ENVS, env) {
        Some(env) => options.set_target_env(env, version),
        // The only other one is WebGPU, and a compile for it fails.
        None => options.set_target_env(TargetEnv::Vulkan, shaderc_rs::EnvVersion::WebGPU as u32),
    };
    shaderc_compile_options_set_target_spirv(options, version: u32)
        options.set_target_spirv(SpirvVersion::ALL.into_iter().find(|&known| known as u32 == version)?);
    shaderc_compile_options_set_invert_y(options, on: bool) options.set_invert_y(on);
    shaderc_compile_options_set_nan_clamp(options, on: bool) options.set_nan_clamp(on);

    shaderc_compile_options_set_optimization_level(options, level: c_int)
        options.set_optimization_level(enumerator(&LEVELS, level)?);
    shaderc_compile_options_set_generate_debug_info(options) options.set_generate_debug_info();
    shaderc_compile_options_set_preserve_bindings(options, on: bool) options.set_preserve_bindings(on);
    shaderc_compile_options_set_max_id_bound(options, bound: u32) options.set_max_id_bound(bound);
    shaderc_compile_options_set_suppress_warnings(options) options.set_suppress_warnings();
    shaderc_compile_options_set_warnings_as_errors(options) options.set_warnings_as_errors();

    shaderc_compile_options_set_auto_bind_uniforms(options, on: bool) options.set_auto_bind_uniforms(on);
    shaderc_compile_options_set_auto_map_locations(options, on: bool) options.set_auto_map_locations(on);
    shaderc_compile_options_set_auto_combined_image_sampler(options, on: bool) options.set_auto_combined_image_sampler(on);
    shaderc_compile_options_set_hlsl_offsets(options, on: bool) options.set_hlsl_offsets(on);
    shaderc_compile_options_set_binding_base(options, kind: c_int, base: u32)
        options.set_binding_base(enumerator(&RESOURCE_KINDS, kind)?, base);
    shaderc_compile_options_set_binding_base_for_stage(options, stage: c_int, kind: c_int, base: u32)
        options.set_binding_base_for_stage(enumerator(&SHADER_KINDS, stage)?, enumerator(&RESOURCE_KINDS, kind)?, base);

    // These are for HLSL source.
    shaderc_compile_options_set_hlsl_io_mapping(_, _on: bool) {};
    shaderc_compile_options_set_hlsl_functionality1(_, _on: bool) {};
    shaderc_compile_options_set_hlsl_16bit_types(_, _on: bool) {};
    shaderc_compile_options_set_hlsl_register_set_and_binding(
        _, _register: *const c_char, _set: *const c_char, _binding: *const c_char
    ) {};
    shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(
        _, _stage: c_int, _register: *const c_char, _set: *const c_char, _binding: *const c_char
    ) {};
}
