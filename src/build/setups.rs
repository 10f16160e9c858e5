//! The ways in which a build would compile each file, for an editor.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::Builder;
use super::matrix::Variant;
use super::plan;
use crate::{Settings, ShaderKind};

/// An editor does not wait for a list of more.
const MAX_JOBS: usize = 1_000_000;

/// One way to compile one shader.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The shader's file.
    pub path: PathBuf,
    /// Its stage.
    pub kind: ShaderKind,
    /// The options, with a permutation's macros.
    pub settings: Arc<Settings>,
}

impl Builder {
    /// Each shader of each entry, in order, in enough permutations that every value of the matrix is in one.
    pub fn setups(&self) -> Vec<Setup> {
        let mut covered = HashSet::new();
        let mut settings_by_key = HashMap::new();
        let mut setups = Vec::new();
        let jobs = plan::jobs_that_match(self, Some(MAX_JOBS)).unwrap_or_default();
        for job in &jobs {
            let group = job.variant.group;
            let mut is_new = !job.variant.has_macros();
            for choice in job.variant.macros() {
                is_new |= covered.insert((job.variant.group_number, &job.source.path, choice));
            }
            if is_new {
                let settings =
                    settings_by_key.entry(job.variant.key()).or_insert_with(|| self.settings_of(&job.variant));
                let kind = group.stage.unwrap_or_else(|| job.source.kind());
                setups.push(Setup { path: self.root.join(&job.source.path), kind, settings: settings.clone() });
            }
        }
        setups
    }

    fn settings_of(&self, variant: &Variant<'_>) -> Arc<Settings> {
        let mut settings = variant.group.settings.clone();
        for (name, value) in variant.macros() {
            settings.frontend.defines.set_or_remove(name, value);
        }
        let directories = variant.group.include_directories.iter().map(|directory| self.root.join(directory));
        settings.files.get_or_insert_default().directories = directories.collect();
        Arc::new(settings)
    }
}
