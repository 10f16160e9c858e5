//! What the options hold, and the share of it that each phase gets.

use hir::{Client, Stage};
use lowering::Resource;
use opt::{Freeze, Pass, Pipeline, SpecValue, Specialization};

use crate::{EnvVersion, Format, OptimizationLevel, ResourceKind, ShaderKind, SourceLanguage, SpirvVersion, TargetEnv};

/// The value of every [option](crate::options). Unlike [`CompileOptions`](crate::CompileOptions), which can hold a
/// callback, it is `Send` and `Sync`.
// Its `Debug` text keys a build's cache, so that must show every field.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) frontend: frontend::Options,
    #[cfg(feature = "files")]
    pub(crate) files: Option<crate::files::FileIncluder>,
    pub(crate) language: SourceLanguage,
    /// Why the target environment cannot be compiled for.
    pub(crate) bad_target: Option<&'static str>,
    pub(crate) spirv_is_chosen: bool,
    pub(crate) level: OptimizationLevel,
    pub(crate) passes: Option<Vec<Pass>>,
    pub(crate) print_after: Vec<Pass>,
    pub(crate) specializations: Vec<Specialization>,
    pub(crate) freeze: Freeze,
    pub(crate) debug_info: DebugInfo,
    pub(crate) omits_source: bool,
    pub(crate) strips_debug: bool,
    pub(crate) strips_non_semantic: bool,
    pub(crate) has_canonical_ids: bool,
    pub(crate) entry_point_name: Option<String>,
    /// Pairs of a prefix of the paths in debug information and its replacement.
    pub(crate) prefix_map: Vec<(String, String)>,
    pub(crate) binding_bases: Vec<BindingBase>,
    pub(crate) auto_combined_image_sampler: bool,
    /// What is added to the binding of a combined sampler to give its sampler half's, if they are to be split.
    pub(crate) split_samplers: Option<u32>,
    /// What only a translation reads. [`Settings::translator`] adds the rest.
    pub(crate) translation: translate::Options,
    pub(crate) invert_y: bool,
    pub(crate) nan_clamp: bool,
    pub(crate) preserve_bindings: bool,
    pub(crate) preserve_names: bool,
    pub(crate) preserve_interface: bool,
    pub(crate) preserve_spec_constants: bool,
    pub(crate) reflects: bool,
    /// The front end is all that runs.
    pub(crate) only_checks: bool,
    pub(crate) max_id_bound: Option<u32>,
    pub(crate) suppress_warnings: bool,
    pub(crate) warnings_as_errors: bool,
}

/// A shift of the bindings of one kind of resource. With no stage or no set, it is for all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BindingBase {
    pub stage: Option<Stage>,
    pub kind: Resource,
    pub set: Option<u32>,
    pub base: u32,
}

impl BindingBase {
    pub(crate) fn new(stage: Option<Stage>, kind: ResourceKind, base: u32) -> Self {
        let kind = match kind {
            ResourceKind::Image => Resource::Image,
            ResourceKind::Sampler => Resource::Sampler,
            ResourceKind::Texture => Resource::Texture,
            ResourceKind::Buffer => Resource::UniformBuffer,
            ResourceKind::StorageBuffer => Resource::StorageBuffer,
            ResourceKind::UnorderedAccessView => Resource::UnorderedAccessView,
        };
        Self { stage, kind, set: None, base }
    }

    /// Reads `[STAGE.]KIND[.SET]`.
    pub(crate) fn from_key(key: &str, base: u32) -> Option<Self> {
        let mut parts = key.split('.').peekable();
        let stage = ShaderKind::from_name(parts.peek()?).and_then(ShaderKind::named_stage);
        let kind = match parts.nth(usize::from(stage.is_some()))? {
            "combined" => Resource::CombinedSampler,
            "acceleration" => Resource::AccelerationStructure,
            "uav" => Resource::UnorderedAccessView,
            name => Self::new(stage, ResourceKind::from_name(name)?, base).kind,
        };
        let set = parts.next().map(str::parse).transpose().ok()?;
        parts.next().is_none().then_some(Self { stage, kind, set, base })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DebugInfo {
    #[default]
    None,
    Lines,
    NonSemantic,
}

impl DebugInfo {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        match name {
            "none" => Some(Self::None),
            "lines" => Some(Self::Lines),
            "full" => Some(Self::NonSemantic),
            _ => None,
        }
    }
}

/// The target for an API and its version, with the newest SPIR-V that it takes.
fn target(env: TargetEnv, version: u32) -> Result<hir::Target, &'static str> {
    /// By Vulkan's minor version.
    const NEWEST_SPIRV: [(u8, u8); 5] = [(1, 0), (1, 3), (1, 5), (1, 6), (1, 6)];
    const MINOR_VERSION_STEP: u32 = EnvVersion::Vulkan1_1 as u32 - EnvVersion::Vulkan1_0 as u32;
    if version == EnvVersion::WebGPU as u32 {
        return Err("WebGPU is not a target environment");
    }
    match env {
        TargetEnv::OpenGLCompat => Err("SPIR-V does not support OpenGL's compatibility profile"),
        TargetEnv::OpenGL => Ok(hir::Target { client: Client::OpenGl, client_version: (4, 5), spirv: (1, 0) }),
        TargetEnv::Vulkan => {
            let minor = version.saturating_sub(EnvVersion::Vulkan1_0 as u32) / MINOR_VERSION_STEP;
            let spirv =
                NEWEST_SPIRV.get(minor as usize).ok_or("the target's Vulkan version is not one of 1.0 to 1.4")?;
            Ok(hir::Target { client: Client::Vulkan, client_version: (1, minor as u8), spirv: *spirv })
        }
    }
}

/// Changes that are more than an assignment.
impl Settings {
    pub(crate) fn set_target_env(&mut self, env: TargetEnv, version: u32) {
        match target(env, version) {
            Ok(mut target) => {
                if self.spirv_is_chosen {
                    target.spirv = self.frontend.target.spirv;
                }
                self.frontend.target = target;
                self.bad_target = None;
            }
            Err(problem) => self.bad_target = Some(problem),
        }
    }

    pub(crate) fn set_target_spirv(&mut self, version: SpirvVersion) {
        self.frontend.target.spirv = version.major_and_minor();
        self.spirv_is_chosen = true;
    }

    /// A build looks for includes itself, to learn what each output depends on.
    #[cfg(feature = "files")]
    pub(crate) fn take_include_directories(&mut self) -> Vec<std::path::PathBuf> {
        self.files.take().unwrap_or_default().directories
    }

    pub(crate) fn add_binding_base(&mut self, shift: BindingBase) {
        self.binding_bases.push(shift);
        self.frontend.lints.bindings_move |= shift.base != 0;
    }

    pub(crate) fn specialize(&mut self, id: u32, value: &str) {
        self.specializations.push(Specialization { id, value: SpecValue::Text(value.to_owned()) });
    }
}

/// Each phase's share.
impl Settings {
    /// Whether SPIR-V made from GLSL has any names.
    pub(crate) fn writes_names(&self) -> bool {
        self.level == OptimizationLevel::Zero || self.debug_info != DebugInfo::None || self.preserve_names
    }

    /// Whether the optimiser would drop the resources that the code does not use.
    fn drops_unused_resources(&self) -> bool {
        self.level != OptimizationLevel::Zero && self.passes.is_none() && !self.preserve_bindings
    }

    pub(crate) fn lowering(&self, stage: Stage, format: Format) -> lowering::Options {
        let (mut binding_bases, mut set_binding_bases) = ([0; _], Vec::new());
        for shift in self.binding_bases.iter().filter(|shift| shift.stage.is_none_or(|only| only == stage)) {
            match shift.set {
                Some(set) => set_binding_bases.push((shift.kind, set, shift.base)),
                None => binding_bases[shift.kind as usize] = shift.base,
            }
        }
        lowering::Options {
            auto_bind_uniforms: self.frontend.auto_bind_uniforms,
            binding_bases,
            set_binding_bases,
            auto_map_locations: self.frontend.auto_map_locations,
            auto_combined_image_sampler: self.auto_combined_image_sampler,
            invert_y: self.invert_y,
            nan_clamp: self.nan_clamp,
            relaxed_vulkan_rules: self.frontend.relaxed_vulkan_rules,
            drop_unused_resources: self.drops_unused_resources() && !format.is_translation(),
            names: self.writes_names() || self.reflects || format.is_translation(),
            source_facts: self.reflects,
        }
    }

    /// A translation keeps the names that survive, and gives every resource its slot before it drops any.
    pub(crate) fn optimizer(&self, format: Format) -> opt::Options {
        opt::Options {
            pipeline: match (&self.passes, self.level) {
                (None, OptimizationLevel::Performance) => Pipeline::Performance,
                (None, OptimizationLevel::Size) => Pipeline::Size,
                (passes, _) => Pipeline::Passes(passes.clone().unwrap_or_default()),
            },
            keep_debug_info: self.debug_info != DebugInfo::None || format.is_translation(),
            preserve_bindings: self.preserve_bindings || format.is_translation(),
            keep_debug_instructions: self.debug_info != DebugInfo::None && !format.is_translation(),
            preserve_spec_constants: self.preserve_spec_constants,
            preserve_inputs: self.preserve_interface || format.is_translation(),
            preserve_names: self.preserve_names,
            specializations: self.specializations.clone(),
            freeze: self.freeze,
        }
    }

    /// Reflection has the names of GLSL at every level.
    pub(crate) fn optimizer_after_lowering(&self, format: Format) -> opt::Options {
        opt::Options { preserve_names: self.preserve_names || self.reflects, ..self.optimizer(format) }
    }

    pub(crate) fn translator(&self) -> translate::Options {
        translate::Options {
            sampler_offset: self.split_samplers.unwrap_or(translate::DEFAULT_SAMPLER_OFFSET),
            writes_lines: self.debug_info != DebugInfo::None,
            drops_unused_resources: self.drops_unused_resources(),
            ..self.translation.clone()
        }
    }
}
