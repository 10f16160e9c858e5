//! What the options hold, and the share of it that each phase gets.

use hir::Stage;
use opt::{Freeze, Pass, Pipeline, Specialization};

use crate::{Format, OptimizationLevel, ResourceKind, SourceLanguage};

/// All of the options but the callback: the part that threads can share, and whose `Debug` text keys a cache.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub frontend: frontend::Options,
    #[cfg(feature = "files")]
    pub files: Option<crate::files::FileIncluder>,
    pub language: SourceLanguage,
    /// Why the target environment cannot be compiled for.
    pub bad_target: Option<&'static str>,
    pub spirv_is_chosen: bool,
    pub level: OptimizationLevel,
    pub passes: Option<Vec<Pass>>,
    pub print_after: Vec<Pass>,
    pub specializations: Vec<Specialization>,
    pub freeze: Freeze,
    pub debug_info: DebugInfo,
    /// Pairs of a prefix of the paths in debug information and its replacement.
    pub prefix_map: Vec<(String, String)>,
    pub binding_bases: Vec<(Option<Stage>, ResourceKind, u32)>,
    pub auto_combined_image_sampler: bool,
    /// What is added to the binding of a combined sampler to give its sampler half's, if they are to be split.
    pub split_samplers: Option<u32>,
    pub invert_y: bool,
    pub nan_clamp: bool,
    pub preserve_bindings: bool,
    pub preserve_names: bool,
    pub reflects: bool,
    pub max_id_bound: Option<u32>,
    pub suppress_warnings: bool,
    pub warnings_as_errors: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DebugInfo {
    #[default]
    None,
    Lines,
    NonSemantic,
}

impl Settings {
    /// Whether SPIR-V made from GLSL has any names.
    pub fn writes_names(&self) -> bool {
        self.level == OptimizationLevel::Zero || self.debug_info != DebugInfo::None || self.preserve_names
    }

    /// Whether the optimiser would drop the resources that the code does not use.
    fn drops_unused_resources(&self) -> bool {
        self.level != OptimizationLevel::Zero && self.passes.is_none() && !self.preserve_bindings
    }

    pub fn lowering(&self, stage: Stage, format: Format) -> lowering::Options {
        let mut binding_bases = [0; _];
        for &(_, kind, base) in self.binding_bases.iter().filter(|entry| entry.0.is_none_or(|only| only == stage)) {
            binding_bases[kind as usize] = base;
        }
        lowering::Options {
            auto_bind_uniforms: self.frontend.auto_bind_uniforms,
            binding_bases,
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
    pub fn optimizer(&self, format: Format) -> opt::Options {
        opt::Options {
            pipeline: match (&self.passes, self.level) {
                (None, OptimizationLevel::Performance) => Pipeline::Performance,
                (None, OptimizationLevel::Size) => Pipeline::Size,
                (passes, _) => Pipeline::Passes(passes.clone().unwrap_or_default()),
            },
            keep_debug_info: self.debug_info != DebugInfo::None || format.is_translation(),
            preserve_bindings: self.preserve_bindings || format.is_translation(),
            preserve_inputs: format.is_translation(),
            preserve_names: self.preserve_names,
            specializations: self.specializations.clone(),
            freeze: self.freeze,
        }
    }

    /// Reflection has the names of GLSL at every level.
    pub fn optimizer_after_lowering(&self, format: Format) -> opt::Options {
        opt::Options { preserve_names: self.preserve_names || self.reflects, ..self.optimizer(format) }
    }

    pub fn translator(&self) -> translate::Options {
        translate::Options {
            sampler_offset: self.split_samplers.unwrap_or(translate::DEFAULT_SAMPLER_OFFSET),
            writes_lines: self.debug_info != DebugInfo::None,
            drops_unused_resources: self.drops_unused_resources(),
            ..translate::Options::default()
        }
    }
}
