//! `glslang_input_t`, and the options that it stands for.

use std::ffi::{c_char, c_int};

use shaderc_rs::glslang::{self, Places};
use shaderc_rs::{CompileOptions, Dialect, GlslProfile, ShaderKind, SourceLanguage, SpirvVersion, TargetEnv};

use super::includes::Callbacks;
use super::limits::Resources;
use super::{Logged, error};
use crate::{PROFILES, enumerator};

const SOURCE_HLSL: c_int = 2;
const CLIENT_VULKAN: c_int = 1;
const TARGET_SPIRV: c_int = 1;

// Bits of `glslang_messages_t`.
const SUPPRESS_WARNINGS: c_int = 1 << 1;
const SPIRV_RULES: c_int = 1 << 3;
const VULKAN_RULES: c_int = 1 << 4;
const READ_HLSL: c_int = 1 << 6;
const HLSL_OFFSETS: c_int = 1 << 9;
const ERROR_COLUMNS: c_int = 1 << 17;

const FIRST_VERSION_WITH_PROFILES: u32 = 150;

#[repr(C)]
pub(super) struct Input {
    language: c_int,
    pub stage: c_int,
    client: c_int,
    client_version: u32,
    target_language: c_int,
    target_language_version: u32,
    pub code: *const c_char,
    default_version: u32,
    default_profile: u32,
    forces_default_version: c_int,
    forward_compatible: c_int,
    messages: c_int,
    resources: *const Resources,
    pub callbacks: Callbacks,
}

/// What a `glslang_stage_t` stands for.
pub(super) fn stage_kind(stage: c_int) -> Logged<ShaderKind> {
    use ShaderKind::*;
    const KINDS: [ShaderKind; 14] = [
        Vertex,
        TessControl,
        TessEvaluation,
        Geometry,
        Fragment,
        Compute,
        RayGeneration,
        Intersection,
        AnyHit,
        ClosestHit,
        Miss,
        Callable,
        Task,
        Mesh,
    ];
    enumerator(&KINDS, stage).ok_or_else(|| error(format!("{stage} is not a stage")))
}

impl Input {
    fn has(&self, bit: c_int) -> bool {
        self.messages & bit != 0
    }

    fn is_for_vulkan(&self) -> bool {
        self.client == CLIENT_VULKAN || self.has(VULKAN_RULES)
    }

    /// If not, the shader is checked as an OpenGL driver would.
    pub fn is_for_spirv(&self) -> bool {
        self.is_for_vulkan() || self.target_language == TARGET_SPIRV || self.has(SPIRV_RULES)
    }

    pub fn places(&self) -> Places {
        if self.has(ERROR_COLUMNS) { Places::Columns } else { Places::Lines }
    }

    pub unsafe fn apply(&self, options: &mut CompileOptions<'_>) -> Logged<()> {
        if self.language == SOURCE_HLSL || self.has(READ_HLSL) {
            options.set_source_language(SourceLanguage::HLSL);
        }
        if self.has(SUPPRESS_WARNINGS) {
            options.set_suppress_warnings();
        }
        if self.has(HLSL_OFFSETS) {
            options.set_hlsl_offsets(true);
        }
        if let Some(resources) = unsafe { self.resources.as_ref() } {
            resources.apply(options);
        }
        self.apply_version(options);
        self.apply_target(options)
    }

    fn apply_version(&self, options: &mut CompileOptions<'_>) {
        // Each profile is one bit.
        let profile = match PROFILES.get(self.default_profile.trailing_zeros() as usize) {
            Some(&profile) if self.default_version >= FIRST_VERSION_WITH_PROFILES => profile,
            _ => GlslProfile::None,
        };
        if self.forces_default_version != 0 {
            options.set_forced_version_profile(self.default_version, profile);
        } else {
            glslang::set_default_version(options.settings_mut(), self.default_version, profile);
        }
    }

    fn apply_target(&self, options: &mut CompileOptions<'_>) -> Logged<()> {
        if !self.is_for_spirv() {
            options.set_dialect(Dialect::OpenGl);
            return Ok(());
        }
        let env = if self.is_for_vulkan() { TargetEnv::Vulkan } else { TargetEnv::OpenGL };
        options.set_target_env(env, self.client_version);
        let number = match self.target_language_version {
            number if self.target_language == TARGET_SPIRV && number != 0 => number,
            _ => SpirvVersion::V1_0 as u32,
        };
        let version = SpirvVersion::ALL.into_iter().find(|&known| known as u32 == number);
        options.set_target_spirv(version.ok_or_else(|| error(format!("{number:#x} is not a version of SPIR-V")))?);
        Ok(())
    }
}
