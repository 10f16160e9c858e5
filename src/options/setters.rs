//! [`CompileOptions`], with the `shaderc` crate's typed setters.

use std::fmt;
use std::rc::Rc;

use frontend::{IncludeType, Includer, Limit};
use opt::{Freeze, Pass, SpecValue, Specialization};

use crate::include::{Callback, IncludeCallbackResult};
use crate::settings::{BindingBase, DebugInfo, Settings};
use crate::{
    GlslProfile, OptimizationLevel, ResourceKind, Result, ShaderKind, SourceLanguage, SpirvVersion, TargetEnv,
};

/// How to compile. The defaults are glslc's: Vulkan 1.0, no optimisation and no debug information.
///
/// ```
/// use shaderc_rs::{CompileOptions, EnvVersion, OptimizationLevel, TargetEnv};
///
/// let mut options = CompileOptions::default();
/// options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_3 as u32);
/// options.set_optimization_level(OptimizationLevel::Performance);
/// options.add_macro_definition("SHADOWS", None);
/// ```
#[derive(Clone, Default)]
pub struct CompileOptions<'a> {
    pub(crate) settings: Settings,
    pub(crate) include_callback: Option<Rc<dyn Includer + 'a>>,
}

impl fmt::Debug for CompileOptions<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.settings.fmt(formatter)
    }
}

impl From<Settings> for CompileOptions<'_> {
    fn from(settings: Settings) -> Self {
        Self { settings, include_callback: None }
    }
}

/// Any option.
impl CompileOptions<'_> {
    /// Sets any option by its name and text, as [`Settings::set`] does.
    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        self.settings.set(name, text)
    }

    /// Says whose GLSL the source is, as `--dialect` does.
    pub fn set_dialect(&mut self, dialect: crate::Dialect) {
        self.settings.frontend.dialect = dialect;
    }

    /// All of the options but the include callback, which is the part that threads can share.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The same, to change.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }
}

/// The source.
impl<'a> CompileOptions<'a> {
    /// The default options. It never fails: the `Result` is the `shaderc` crate's.
    pub fn new() -> Result<Self> {
        Ok(Self::default())
    }

    /// Sets the source's language. Only GLSL compiles.
    pub fn set_source_language(&mut self, language: SourceLanguage) {
        self.settings.language = language;
    }

    /// Overrides `#version`, as `-std` does.
    pub fn set_forced_version_profile(&mut self, version: u32, profile: GlslProfile) {
        self.settings.frontend.forced_version = Some((version, profile));
    }

    /// Defines a macro, as `-D` does. With no value it is empty. A later definition replaces an earlier one.
    pub fn add_macro_definition(&mut self, name: &str, value: Option<&str>) {
        self.settings.frontend.defines.set_or_remove(name, Some(value.unwrap_or("")));
    }

    /// Supplies included files. The callback gets the requested name, how it is spelled, the including file's name,
    /// and the depth, which is 1 for an include in the main file. It takes the place of include directories.
    ///
    /// ```
    /// use shaderc_rs::{CompileOptions, Compiler, ResolvedInclude};
    ///
    /// let mut options = CompileOptions::new()?;
    /// options.set_include_callback(|name, _, _, _| match name {
    ///     "pi.glsl" => Ok(ResolvedInclude { resolved_name: name.into(), content: "#define PI 3.14".into() }),
    ///     _ => Err("no such file".into()),
    /// });
    /// let source = "#version 450\n#include \"pi.glsl\"\nfloat turn = 2 * PI;";
    /// let result = Compiler::new()?.preprocess(source, "turn.glsl", "main", Some(&options))?;
    /// assert!(result.as_text().contains("2 * 3.14"));
    /// assert_eq!(result.included_files(), ["pi.glsl"]);
    /// # Ok::<(), shaderc_rs::Error>(())
    /// ```
    pub fn set_include_callback<F>(&mut self, f: F)
    where
        F: Fn(&str, IncludeType, &str, usize) -> IncludeCallbackResult + 'a,
    {
        self.include_callback = Some(Rc::new(Callback(f)));
    }

    /// Reads includes from disk, as glslc does: `"name"` from beside the including file and then from these
    /// directories in order, `<name>` from the directories alone. The list may be empty.
    #[cfg(feature = "files")]
    pub fn set_include_directories(&mut self, directories: impl IntoIterator<Item = impl Into<std::path::PathBuf>>) {
        let directories = directories.into_iter().map(Into::into).collect();
        self.settings.files = Some(crate::files::FileIncluder { directories });
    }

    /// Changes one of the limits that the source is checked against.
    pub fn set_limit(&mut self, limit: Limit, value: i32) {
        self.settings.frontend.limits.set(limit, value);
    }

    /// Accepts OpenGL's loose uniforms and atomic counters under Vulkan, and gathers them in blocks.
    pub fn set_vulkan_rules_relaxed(&mut self, relaxed: bool) {
        self.settings.frontend.relaxed_vulkan_rules = relaxed;
    }
}

/// The target.
impl CompileOptions<'_> {
    /// Sets the API and its version, which is an [`EnvVersion`](crate::EnvVersion) as a `u32`, or 0 for the oldest. Unless it is set
    /// itself, the SPIR-V version becomes the newest that the API takes.
    pub fn set_target_env(&mut self, env: TargetEnv, version: u32) {
        self.settings.set_target_env(env, version);
    }

    /// Sets the SPIR-V version, whatever the API takes.
    pub fn set_target_spirv(&mut self, version: SpirvVersion) {
        self.settings.set_target_spirv(version);
    }

    /// Negates `gl_Position.y`.
    pub fn set_invert_y(&mut self, enable: bool) {
        self.settings.invert_y = enable;
    }

    /// Makes `min`, `max` and `clamp` return the other operand when one is NaN.
    pub fn set_nan_clamp(&mut self, enable: bool) {
        self.settings.nan_clamp = enable;
    }
}

/// Bindings and layout.
impl CompileOptions<'_> {
    /// Numbers the resources that have no `binding`.
    pub fn set_auto_bind_uniforms(&mut self, auto_bind: bool) {
        self.settings.frontend.auto_bind_uniforms = auto_bind;
    }

    /// Numbers the stage variables that have no `location`.
    pub fn set_auto_map_locations(&mut self, auto_map: bool) {
        self.settings.frontend.auto_map_locations = auto_map;
    }

    /// Drops samplers, and makes each texture a combined image sampler.
    pub fn set_auto_combined_image_sampler(&mut self, auto_combine: bool) {
        self.settings.auto_combined_image_sampler = auto_combine;
    }

    /// Adds `base` to the binding of each used resource of one kind, and starts automatic numbers there.
    pub fn set_binding_base(&mut self, resource_kind: ResourceKind, base: u32) {
        self.settings.add_binding_base(BindingBase::new(None, resource_kind, base));
    }

    /// As [`set_binding_base`](Self::set_binding_base), for one stage.
    pub fn set_binding_base_for_stage(&mut self, shader_kind: ShaderKind, resource_kind: ResourceKind, base: u32) {
        if let Some(stage) = shader_kind.named_stage() {
            self.settings.add_binding_base(BindingBase::new(Some(stage), resource_kind, base));
        }
    }

    /// Packs block members by HLSL's rules.
    pub fn set_hlsl_offsets(&mut self, hlsl_offsets: bool) {
        self.settings.frontend.hlsl_offsets = hlsl_offsets;
    }

    /// Has no effect: it is for HLSL source.
    pub fn set_hlsl_io_mapping(&mut self, _hlsl_iomap: bool) {}

    /// Has no effect: it is for HLSL source.
    pub fn set_hlsl_functionality1(&mut self, _enable: bool) {}

    /// Has no effect: it is for HLSL source.
    pub fn set_hlsl_register_set_and_binding(&mut self, _register: &str, _set: &str, _binding: &str) {}

    /// Has no effect: it is for HLSL source.
    pub fn set_hlsl_register_set_and_binding_for_stage(
        &mut self,
        _kind: ShaderKind,
        _register: &str,
        _set: &str,
        _binding: &str,
    ) {
    }
}

/// Optimisation and debug information.
impl CompileOptions<'_> {
    /// Sets what the optimiser aims for. Optimising strips names, unless there is debug information.
    pub fn set_optimization_level(&mut self, level: OptimizationLevel) {
        self.settings.level = level;
    }

    /// Runs these passes once each, in order, in place of the optimisation level's own.
    pub fn set_passes(&mut self, passes: &[Pass]) {
        self.settings.passes = Some(passes.to_vec());
    }

    /// Records the module's assembly after each run of these passes, in [`Compilation::trace`](crate::Compilation::trace).
    pub fn set_print_after(&mut self, passes: &[Pass]) {
        self.settings.print_after = passes.to_vec();
    }

    /// Sets the default of a specialization constant to `true`, `false`, an integer or a float, as its type needs.
    /// An id that the shader lacks is ignored, as a driver would ignore it.
    pub fn specialize(&mut self, id: u32, value: &str) {
        self.settings.specialize(id, value);
    }

    /// As [`specialize`](Self::specialize), from little-endian bytes as in `VkSpecializationInfo`: four for a bool.
    pub fn specialize_bytes(&mut self, id: u32, value: &[u8]) {
        self.settings.specializations.push(Specialization { id, value: SpecValue::Bytes(value.to_vec()) });
    }

    /// Makes specialization constants ordinary ones, which the optimiser can then fold.
    pub fn set_freeze(&mut self, freeze: Freeze) {
        self.settings.freeze = freeze;
    }

    /// Keeps descriptors that optimisation leaves unused.
    pub fn set_preserve_bindings(&mut self, preserve: bool) {
        self.settings.preserve_bindings = preserve;
    }

    /// Keeps the names of the interface through optimisation, without embedding the source.
    pub fn set_preserve_names(&mut self, preserve: bool) {
        self.settings.preserve_names = preserve;
    }

    /// Has [`Compilation::reflection`](crate::Compilation::reflection) describe the output's interface.
    pub fn set_reflect(&mut self, reflect: bool) {
        self.settings.reflects = reflect;
    }

    /// Splits each combined image sampler into a texture at its binding, and a sampler at that binding plus `offset`.
    /// WGSL, MSL and HLSL are always split, by default with [`DEFAULT_SAMPLER_OFFSET`](crate::DEFAULT_SAMPLER_OFFSET).
    pub fn set_split_samplers(&mut self, offset: u32) {
        self.settings.split_samplers = Some(offset);
    }

    /// Makes it an error for an optimised module to need ids from `bound` up.
    pub fn set_max_id_bound(&mut self, bound: u32) {
        self.settings.max_id_bound = Some(bound);
    }

    /// Embeds names, the source and line numbers, as `-g` does.
    pub fn set_generate_debug_info(&mut self) {
        self.settings.debug_info = self.settings.debug_info.max(DebugInfo::Lines);
    }

    /// Also describes functions, scopes, types and variables with `NonSemantic.Shader.DebugInfo.100`, as `-gVS` does.
    pub fn set_generate_nonsemantic_debug_info(&mut self) {
        self.settings.debug_info = DebugInfo::NonSemantic;
    }

    /// Writes `new` in place of `old` at the start of each path in debug information. The last match wins.
    pub fn add_file_prefix_map(&mut self, old: &str, new: &str) {
        self.settings.prefix_map.push((old.to_owned(), new.to_owned()));
    }
}

/// Warnings.
impl CompileOptions<'_> {
    /// Drops all warnings, even if they are to be errors.
    pub fn set_suppress_warnings(&mut self) {
        self.settings.suppress_warnings = true;
    }

    /// Makes each warning an error.
    pub fn set_warnings_as_errors(&mut self) {
        self.settings.warnings_as_errors = true;
    }

    /// Also warns of unused and uninitialised variables, as `-Wall` does.
    pub fn set_all_warnings(&mut self) {
        self.settings.frontend.all_warnings = true;
    }

    /// Runs the lints that are on by default, as `-Wlints` does.
    pub fn set_lints(&mut self) {
        self.settings.frontend.lints.defaults = Some(true);
    }
}
