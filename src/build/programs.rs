//! The programs of a build. Each stage is a job of its own, and the first of them to run links them all.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inputs::Tracker;
use super::plan::Job;
use super::run::Build;
use super::sources::SourceFile;
use super::{Builder, Group};
use crate::pipeline::link;
use crate::{Compilation, Program, Source};

impl Builder {
    /// Links these files as the stages of one program, whose outputs go in a folder called `name`. A folder or a glob
    /// then passes over them.
    ///
    /// The program has the builder's options and permutations; for a manifest, those of its first entry.
    ///
    /// ```no_run
    /// // The constants are `SKY_FULLSCREEN_VERT` and `SKY_SKY_FRAG`.
    /// shaderc_rs::Builder::new("shaders")
    ///     .program("sky", ["shaders/fullscreen.vert", "shaders/sky.frag"])
    ///     .build_for_cargo("shaders");
    /// ```
    pub fn program(mut self, name: &str, files: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let patterns: Vec<_> = files.into_iter().map(|file| file.as_ref().to_string_lossy().into_owned()).collect();
        if patterns.is_empty() {
            self.problem = Some(format!("the program '{name}' has no files"));
        }
        let options = self.groups[0].clone();
        self.groups.push(Group { patterns, program: Some(name.to_owned()), stage: None, ..options });
        self
    }
}

/// What the jobs of one task share: one permutation of a program, once it is linked.
#[derive(Default)]
pub(super) struct Linked(OnceCell<Result<Compiled, String>>);

/// The program, and every path that was read or looked at.
type Compiled = (Program, Vec<String>);

impl Linked {
    /// Once the stages have linked, if their reflections were wanted.
    #[cfg(feature = "manifest")]
    pub fn layout(&self) -> Option<&reflect::PipelineLayout> {
        let (program, _) = self.0.get()?.as_ref().ok()?;
        program.layout.as_ref()
    }
}

/// The files that are stages of programs.
#[derive(Default)]
pub(super) struct StageFiles(HashSet<PathBuf>);

impl StageFiles {
    pub fn add(&mut self, file: &SourceFile) {
        self.0.insert(plain(&file.path));
    }

    /// Whether `pattern` passes over a file that it matches. It does not if it is that file's own path.
    pub fn hides(&self, pattern: &str, file: &SourceFile) -> bool {
        !self.0.is_empty() && self.0.contains(&plain(&file.path)) && plain(pattern) != plain(&file.path)
    }
}

fn plain(path: &str) -> PathBuf {
    Path::new(&path.replace('\\', "/")).components().filter(|part| *part != std::path::Component::CurDir).collect()
}

impl Build<'_> {
    /// The job's stage of its program, and the paths that any stage depends on.
    pub(super) fn linked_stage(&self, job: &Job<'_>, program: &Linked) -> Result<(Compilation, Vec<String>), String> {
        let (Program { stages, .. }, paths) = program.0.get_or_init(|| self.link(job)).as_ref()?;
        let position = job.stages.iter().position(|stage| stage.path == job.source.path);
        Ok((stages[position.expect("a job is a stage of its program")].clone(), paths.clone()))
    }

    fn link(&self, job: &Job<'_>) -> Result<Compiled, String> {
        let group = job.variant.group;
        let settings = Arc::new(self.settings(job).into_owned());
        let paths = RefCell::new(job.stages.iter().map(|stage| stage.path.clone()).collect());
        let tracker = Tracker { inputs: self.inputs, directories: &group.include_directories, tried: paths };
        let mut shaders = Vec::new();
        for stage in job.stages.iter() {
            let text = self.source_text(stage).map_err(|problem| format!("'{}': {problem}", stage.path))?;
            let source = Source { name: &stage.path, text: &text, kind: stage.kind() };
            shaders.push(link::parse(source, settings.clone(), &tracker));
        }
        Ok((link::link(shaders, group.format), tracker.tried.into_inner()))
    }
}
