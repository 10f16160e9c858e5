//! Compiling a tree of shaders, from a build script or a manifest: in parallel, and only what has changed.
//!
//! A build lists its jobs (`plan`), finds each in the cache or compiles it (`run`), writes what is its own to
//! write (`owners`, `outputs`), and then records that (`records`, `cache`). A shard plans only its share of the jobs
//! (`shard`), and a merge takes what the shards compiled (`merge`).

mod cache;
mod cargo;
mod choosers;
mod compile;
mod events;
mod hashing;
#[cfg(feature = "manifest")]
mod index;
mod inputs;
#[cfg(feature = "watch")]
mod interests;
mod listing;
#[cfg(feature = "manifest")]
mod manifest;
mod matrix;
#[cfg(feature = "manifest")]
mod merge;
mod names;
mod nested;
mod notes;
mod outputs;
mod owners;
mod plan;
mod pool;
mod programs;
mod records;
mod reflections;
mod report;
mod run;
#[cfg(feature = "editor")]
pub(crate) mod setups;
mod shard;
#[cfg(feature = "manifest")]
mod shard_index;
mod side_files;
mod signatures;
mod sources;
mod succession;
mod summary;
mod types;
#[cfg(feature = "manifest")]
mod values;
#[cfg(feature = "watch")]
mod watch;

use std::num::NonZero;
use std::path::{Component, Path, PathBuf};

use crate::files::{canonical, from_any_system, respell, with_slashes};
use crate::settings::Settings;
use crate::{CompileOptions, Format, Message, OptimizationLevel, Severity, ShaderKind};

pub use events::Event;
pub use report::{Built, Progress, Report};
pub use shard::Shard;
#[cfg(feature = "watch")]
pub use watch::Watcher;

/// The name of a folder's own manifest.
const DEFAULT_MANIFEST: &str = "shaders.toml";

/// Compiles a folder, a glob or a manifest of shaders.
///
/// In `build.rs`:
///
/// ```no_run
/// use shaderc_rs::{Builder, OptimizationLevel};
///
/// Builder::new("shaders").define("MAX_LIGHTS", "8").optimize(OptimizationLevel::Performance).build_for_cargo("shaders");
/// ```
///
/// The crate then has a constant for each shader, such as `shaders::SKY_FRAG` for `shaders/sky.frag`, once it says
/// `mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    /// What the paths of shaders and include directories are relative to.
    root: PathBuf,
    manifest: Option<PathBuf>,
    groups: Vec<Group>,
    output_directory: PathBuf,
    index: Option<String>,
    /// Whether each of those two was set by a call, and so is not what the manifest says.
    output_is_given: bool,
    index_is_given: bool,
    share_identical: bool,
    types: Vec<types::TypesFile>,
    /// Whether the report has each output's reflection.
    reflects: bool,
    /// Whether the report has `outputs` and `events`.
    lists_outputs: bool,
    threads: Option<NonZero<usize>>,
    /// If this builds only one shard: which, and the name of its index.
    shard: Option<Shard>,
    shard_index: Option<String>,
    /// If this is a merge, where the shards are.
    shard_folders: Option<Vec<PathBuf>>,
    /// A mistake in setting up, which the build reports.
    problem: Option<String>,
}

/// Files that are compiled the same way, for one target.
#[derive(Clone, Debug, Default)]
struct Group {
    /// Files, folders and globs.
    patterns: Vec<String>,
    settings: Settings,
    include_directories: Vec<PathBuf>,
    stage: Option<ShaderKind>,
    format: Format,
    target: Option<String>,
    /// If the files are linked, the name of their program.
    program: Option<String>,
    matrix: Vec<Row>,
    /// Further rows, each for the files that match a pattern.
    scoped_rows: Vec<(glob::Pattern, Row)>,
    /// A permutation is left out if it makes all the choices in one of these, each by its row in the matrix.
    exclusions: Vec<Vec<(usize, Choice)>>,
    name_template: Option<String>,
    /// Where it is in the manifest.
    line: Option<u32>,
}

/// A macro and the values that it takes.
type Row = (String, Vec<Choice>);

/// A macro's value in a permutation; `None` leaves it undefined.
type Choice = Option<String>;

/// What stops a whole build.
type Stopped = Box<Message>;

fn error_in(file: &Path, line: Option<u32>, text: String) -> Stopped {
    Box::new(Message::new(Severity::Error, &with_slashes(&file.to_string_lossy()), line, text))
}

fn io_error(path: &Path, action: &str, error: &std::io::Error) -> Stopped {
    error_in(path, None, format!("cannot {action}: {}", crate::files::describe(error)))
}

impl Builder {
    /// Builds a file, a glob such as `shaders/**/*.frag`, or each file under a folder whose name gives its stage.
    pub fn new(pattern: impl AsRef<Path>) -> Self {
        let patterns = vec![pattern.as_ref().to_string_lossy().into_owned()];
        Self::with_groups(PathBuf::new(), vec![Group { patterns, ..Group::default() }])
    }

    fn with_groups(root: PathBuf, groups: Vec<Group>) -> Self {
        let output_directory = root.join("compiled");
        Self {
            root,
            manifest: None,
            groups,
            output_directory,
            index: None,
            output_is_given: false,
            index_is_given: false,
            share_identical: false,
            types: Vec::new(),
            reflects: false,
            lists_outputs: true,
            threads: None,
            shard: None,
            shard_index: None,
            shard_folders: None,
            problem: None,
        }
    }

    /// Changes the options of every shader. Includes always come from disk, so an include callback is an error.
    pub fn configure(mut self, mut change: impl FnMut(&mut CompileOptions<'_>)) -> Self {
        for group in &mut self.groups {
            let mut options = CompileOptions::from(std::mem::take(&mut group.settings));
            change(&mut options);
            if options.include_callback.is_some() {
                let problem = "a build cannot track what an include callback reads; name include directories instead";
                self.problem = Some(problem.to_owned());
            }
            for directory in options.settings.take_include_directories() {
                group.include_directories.push(spellable(&self.root, directory));
            }
            group.settings = options.settings;
        }
        self
    }

    /// Sets any option of every shader by its name and text, as [`Settings::set`] does. The build reports a mistake.
    pub fn set(mut self, name: &str, text: &str) -> Self {
        let mut outcome = Ok(());
        self = self.configure(|options| outcome = options.set(name, text));
        if let Err(error) = outcome {
            self.problem = Some(error.to_string());
        }
        self
    }

    /// Defines a macro in every shader.
    pub fn define(self, name: &str, value: &str) -> Self {
        self.configure(|options| options.add_macro_definition(name, Some(value)))
    }

    /// Adds a directory to look for includes in.
    pub fn include_directory(self, directory: impl AsRef<Path>) -> Self {
        self.configure(|options| options.set_include_directories([directory.as_ref()]))
    }

    /// Spells a path that starts from the current directory as one that starts from the manifest, as
    /// [`include_directory`](Self::include_directory) takes it. An absolute path stays as it is.
    pub fn path_from_manifest(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = path.as_ref();
        let (Ok(from), Ok(mut to)) = (canonical(&self.root.join(".")), canonical(Path::new("."))) else {
            return path.to_owned();
        };
        if path.has_root() {
            return path.to_owned();
        }
        // Further in, `..` can follow a link.
        let mut parts = path.components().skip_while(|part| *part == Component::CurDir).peekable();
        while parts.next_if_eq(&Component::ParentDir).is_some() {
            to.pop();
        }
        to.extend(parts);
        respell(owners::way_between(&from, &to))
    }

    /// Sets what the optimiser aims for.
    pub fn optimize(self, level: OptimizationLevel) -> Self {
        self.configure(|options| options.set_optimization_level(level))
    }

    /// Compiles every shader once for each of these values of a macro.
    pub fn permute(mut self, name: &str, values: &[&str]) -> Self {
        for group in &mut self.groups {
            group.matrix.push(row(name, values));
        }
        self
    }

    /// As [`permute`](Self::permute), for the shaders that match a name or a glob, such as `lit.frag` or `post/*`.
    ///
    /// The pattern is held against a shader's path, and against the part after the folder that it was found in. It is
    /// an error if it matches none.
    pub fn permute_matching(mut self, pattern: &str, name: &str, values: &[&str]) -> Self {
        match glob::Pattern::new(&from_any_system(pattern)) {
            Ok(pattern) => {
                for group in &mut self.groups {
                    group.scoped_rows.push((pattern.clone(), row(name, values)));
                }
            }
            Err(error) => self.problem = Some(format!("'{pattern}' is not a pattern: {}", error.msg)),
        }
        self
    }

    /// Puts each output's interface in [`Built::reflection`]. Shaders that are up to date may be compiled for it.
    pub fn reflect(mut self, reflects: bool) -> Self {
        self.reflects = reflects;
        self
    }

    /// With `false`, [`Report::outputs`] and [`Report::events`] stay empty, which saves most of a large build's memory.
    /// A watcher needs them.
    pub fn list_outputs(mut self, lists: bool) -> Self {
        self.lists_outputs = lists;
        self
    }

    /// Sets where outputs and the cache go. It is `compiled` by default.
    pub fn output_directory(mut self, directory: impl Into<PathBuf>) -> Self {
        self.output_directory = directory.into();
        self.output_is_given = true;
        self
    }

    /// Sets how many shaders compile at once. It is the number of cores by default.
    pub fn threads(mut self, threads: NonZero<usize>) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Brings the outputs up to date. Those that compile are written even if others fail.
    pub fn build(&self) -> Report {
        self.build_with_progress(|_| {})
    }

    /// As [`build`](Self::build), with a call from the working thread for each output.
    pub fn build_with_progress(&self, progress: impl Fn(Progress<'_>) + Sync) -> Report {
        let mut report = Report { dependencies: self.manifest.iter().cloned().collect(), ..Report::default() };
        if let Err(message) = crate::with_enough_stack(|| run::run(self, &progress, &mut report)) {
            report.messages.push(*message);
        }
        report.dependencies = report.dependencies.into_iter().map(respell).collect();
        report.dependencies.sort_unstable_by(|first, second| first.as_os_str().cmp(second.as_os_str()));
        report.dependencies.dedup_by(|first, second| first.as_os_str() == second.as_os_str());
        report
    }

    /// The files that are about all the outputs: the index and generated types.
    fn side_files(&self) -> impl Iterator<Item = &str> {
        self.index_to_write().into_iter().chain(self.types_to_write().iter().map(|file| file.name.as_str()))
    }

    /// A shard has an index of its own.
    fn index_to_write(&self) -> Option<&str> {
        self.shard_index.as_deref().or(self.index.as_deref())
    }

    /// A shard leaves them to the merge.
    fn types_to_write(&self) -> &[types::TypesFile] {
        if self.shard.is_some() { &[] } else { &self.types }
    }

    /// Whether a record has its output's reflection.
    fn keeps_reflections(&self) -> bool {
        self.index.is_some() || !self.types.is_empty()
    }

    /// What stands for this build in a message.
    fn description(&self) -> &Path {
        self.manifest.as_deref().unwrap_or_else(|| Path::new(&self.groups[0].patterns[0]))
    }

    /// An error at a group's place in the manifest.
    fn error_at(&self, group: &Group, text: String) -> Stopped {
        error_in(self.description(), group.line, text)
    }
}

fn row(name: &str, values: &[&str]) -> Row {
    (name.to_owned(), values.iter().map(|&value| Some(value.to_owned())).collect())
}

/// An included file's name is text. So a directory whose path is not UTF-8 is reached from the root, by a way that
/// leaves out the folders that the two share.
fn spellable(root: &Path, directory: PathBuf) -> PathBuf {
    if directory.to_str().is_some() {
        return directory;
    }
    let resolved = |path: &Path| canonical(path).or_else(|_| std::path::absolute(path));
    match (resolved(&root.join(".")), resolved(&root.join(&directory))) {
        (Ok(from), Ok(to)) => owners::way_between(&from, &to),
        _ => directory,
    }
}
