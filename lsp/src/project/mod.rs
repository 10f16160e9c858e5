//! The files that the client works on, and the shader as a part of which each is read.

mod client_settings;
mod inference;
mod manifests;
mod shaders;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use lsp_types::{TextDocumentPositionParams, Uri};
use rustc_hash::FxHashMap;
use shaderc_rs::ShaderKind;
use shaderc_rs::editor::Setup;

pub use self::client_settings::ClientSettings;
use self::manifests::Manifests;
pub use self::shaders::Shader;
use crate::snapshot::Snapshot;
use crate::text::{Encoding, File, Files};

/// Of the shaders that include a header, so many are tried for one that has no errors.
const MAX_CONTEXTS_TRIED: usize = 12;

#[derive(Default)]
pub struct Project {
    pub files: Files,
    pub encoding: Encoding,
    /// Whether the client takes edits that name a version of each file.
    pub takes_versioned_edits: bool,
    pub folders: Vec<PathBuf>,
    pub client_settings: ClientSettings,
    manifests: Manifests,
    /// The latest analysis of each open file, by its key.
    snapshots: RefCell<FxHashMap<PathBuf, Rc<Snapshot>>>,
}

/// The place that a request is about.
pub struct Cursor {
    pub snapshot: Rc<Snapshot>,
    pub file: Rc<File>,
    pub offset: usize,
}

impl Project {
    /// Notices what has changed on disk.
    pub fn refresh(&mut self) {
        self.files.look_again();
        if !self.manifests.are_current(&self.files) {
            self.choose_again();
        }
    }

    /// Forgets each file's options and includer, after a change that may alter them.
    pub fn choose_again(&mut self) {
        self.manifests = Manifests::default();
        self.snapshots.get_mut().clear();
    }

    /// The same, but a header keeps an includer that it has, since finding one is slow in a large workspace.
    pub fn choose_options_again(&mut self) {
        self.manifests.list_again();
        self.snapshots.get_mut().retain(|key, snapshot| *key != snapshot.main.key);
    }

    pub fn document(&self, uri: &Uri) -> Result<(Rc<File>, Rc<Snapshot>), String> {
        let file = self.files.by_uri(uri)?;
        let snapshot = self.snapshot(&file).ok_or_else(|| format!("cannot analyse {}", uri.as_str()))?;
        Ok((file, snapshot))
    }

    pub fn cursor(&self, at: &TextDocumentPositionParams) -> Result<Cursor, String> {
        let (file, snapshot) = self.document(&at.text_document.uri)?;
        Ok(Cursor { offset: file.offset(at.position, self.encoding), snapshot, file })
    }

    pub fn analyze(&self, setup: &Setup) -> Option<Snapshot> {
        Snapshot::new(setup, &|path| self.files.get(path))
    }

    /// The mistake in the manifest that would give a file its options.
    pub fn manifest_problem(&self, file: &File) -> Option<String> {
        self.manifests.nearest(&self.files, &file.path)?.problem.clone()
    }

    fn snapshot(&self, file: &Rc<File>) -> Option<Rc<Snapshot>> {
        let earlier = self.snapshots.borrow().get(&file.key).cloned();
        let snapshot = if self.is_shader(file) {
            let current = earlier.filter(|it| it.main.key == file.key && it.is_current(&self.files));
            current.or_else(|| self.analyze_alone(file).map(Rc::new))?
        } else {
            let kept = earlier.and_then(|earlier| self.in_same_context(file, earlier));
            kept.or_else(|| self.in_best_context(file).or_else(|| self.analyze_alone(file)).map(Rc::new))?
        };
        if file.version.is_some() {
            self.snapshots.borrow_mut().insert(file.key.clone(), snapshot.clone());
        }
        Some(snapshot)
    }

    /// Looking for a header's includers reads the whole workspace, which is too slow for each key that is pressed.
    fn in_same_context(&self, header: &Rc<File>, earlier: Rc<Snapshot>) -> Option<Rc<Snapshot>> {
        let is_alone = earlier.main.key == header.key;
        if is_alone && self.snapshots.borrow().values().any(|it| it.main.key != header.key && it.reads(header)) {
            return None;
        }
        if earlier.is_current(&self.files) {
            return Some(earlier);
        }
        let snapshot = if is_alone { self.analyze_alone(header) } else { self.analyze(&earlier.setup) };
        snapshot.filter(|snapshot| snapshot.reads(header)).map(Rc::new)
    }

    fn in_best_context(&self, header: &File) -> Option<Snapshot> {
        let mut includers = self.shaders_around(header).all;
        includers.retain(|shader| shader.main.key != header.key && shader.has(header));
        includers.sort_by_key(|shader| (!self.is_shader(&shader.main), shader.main.version.is_none()));
        let setups = includers.iter().flat_map(|shader| self.setups(&shader.main));
        let snapshots = setups.filter_map(|setup| self.analyze(&setup));
        fewest_errors(snapshots.filter(|snapshot| snapshot.reads(header)).take(MAX_CONTEXTS_TRIED), |_| false)
    }

    /// Analyses a file as the main one.
    pub fn analyze_alone(&self, file: &File) -> Option<Snapshot> {
        let listed = self.listed_setups(file).into_iter().next();
        let candidates = listed.map_or_else(|| self.guessed_setups(file), |setup| vec![setup]);
        fewest_errors(candidates.iter().filter_map(|setup| self.analyze(setup)), Snapshot::has_only_ordinary_errors)
    }

    /// Every way in which a file is compiled as the main one.
    pub fn setups(&self, file: &File) -> Vec<Setup> {
        let listed = self.listed_setups(file);
        if !listed.is_empty() {
            return listed;
        }
        match self.guessed_setups(file) {
            only if only.len() == 1 => only,
            _ => self.analyze_alone(file).map(|snapshot| snapshot.setup).into_iter().collect(),
        }
    }

    /// Whether a file is compiled by itself, and so is no header.
    pub fn is_shader(&self, file: &File) -> bool {
        let is_listed = self.manifests.nearest(&self.files, &file.path).is_some_and(|it| !it.setups(file).is_empty());
        is_listed || file.version_line().is_some() || inference::has_entry_point(file)
    }

    fn listed_setups(&self, file: &File) -> Vec<Setup> {
        let Some(manifest) = self.manifests.nearest(&self.files, &file.path) else { return Vec::new() };
        let mut setups = manifest.setups(file).to_vec();
        for setup in setups.iter_mut().filter(|setup| setup.kind == ShaderKind::InferFromSource) {
            setup.kind = inference::stage(file);
        }
        setups
    }

    /// For a file that no manifest lists: the options that may be meant, the likeliest first.
    fn guessed_setups(&self, file: &File) -> Vec<Setup> {
        let near = self.manifests.nearest(&self.files, &file.path).and_then(|manifest| manifest.settings_near(file));
        let is_inferred = near.is_none() && !self.client_settings.names_dialect();
        let mut candidates = match near {
            Some(settings) => vec![settings],
            None => self.client_settings.candidates(inference::dialects(file), &self.folders),
        };
        // Many programs put the `#version` in front of a shader as they load it.
        if file.version_line().is_none() && (is_inferred || !self.is_shader(file)) {
            let stated = std::mem::take(&mut candidates);
            for settings in stated {
                let with_version = inference::with_version(&settings);
                let dialect = shaderc_rs::editor::dialect(&settings);
                candidates.extend(dialect.is_opengl().then_some(settings));
                candidates.extend(with_version);
            }
        }
        let kind = self.client_settings.stage.unwrap_or_else(|| inference::stage(file));
        candidates.into_iter().map(|settings| Setup { path: file.path.clone(), kind, settings }).collect()
    }
}

/// Stops at the first that has none, or that no later one can better.
fn fewest_errors(snapshots: impl Iterator<Item = Snapshot>, is_final: fn(&Snapshot) -> bool) -> Option<Snapshot> {
    let mut best: Option<Snapshot> = None;
    for snapshot in snapshots {
        if snapshot.error_count() == 0 || best.is_none() && is_final(&snapshot) {
            return Some(snapshot);
        }
        if best.as_ref().is_none_or(|best| snapshot.error_count() < best.error_count()) {
            best = Some(snapshot);
        }
    }
    best
}
