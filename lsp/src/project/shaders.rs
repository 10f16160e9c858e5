//! The shaders of the workspace, each with the files that it includes under any condition.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use frontend::Include;
use rustc_hash::FxHashSet;
use shaderc_rs::editor::{self, Setup};
use walkdir::{DirEntry, WalkDir};

use super::{Project, inference};
use crate::text::File;

/// A walk stops after so many files and folders.
const MAX_ENTRIES: usize = 200_000;
/// Other languages have these too, so such a file is a shader only if it has a `#version`.
const SHARED_EXTENSIONS: [&str; 4] = ["cs", "fs", "gs", "ps"];

/// A shader, or a header that nothing includes.
pub struct Shader {
    pub main: Rc<File>,
    /// The main one first.
    pub files: Vec<Rc<File>>,
}

impl Shader {
    pub fn has(&self, file: &File) -> bool {
        self.files.iter().any(|known| known.key.as_os_str() == file.key.as_os_str())
    }
}

pub struct Shaders {
    pub all: Vec<Shader>,
    /// False if the folders were too large to search.
    pub is_complete: bool,
}

impl Project {
    /// Those of the workspace, of the file's manifest, and for a file that is in neither, of its folder.
    pub fn shaders_around(&self, file: &File) -> Shaders {
        let mut folders = self.folders.clone();
        let manifest = self.manifests.nearest(&self.files, &file.path);
        let own = manifest.as_ref().map(|manifest| &*manifest.folder).or(file.path.parent());
        let is_new = |own: &&Path| own.is_absolute() && !self.folders.iter().any(|folder| own.starts_with(folder));
        folders.extend(own.filter(is_new).map(Path::to_owned));
        let (mut paths, is_complete) = walk(&folders);
        paths.push(file.path.clone());
        paths.extend(manifest.iter().flat_map(|manifest| manifest.shaders().cloned()));
        Shaders { all: self.shaders_among(paths), is_complete }
    }

    pub fn shaders(&self) -> Vec<Shader> {
        self.shaders_among(walk(&self.folders).0)
    }

    fn shaders_among(&self, paths: Vec<PathBuf>) -> Vec<Shader> {
        let is_foreign = |file: &File| {
            let is_shared =
                file.path.extension().is_some_and(|it| SHARED_EXTENSIONS.iter().any(|shared| it == *shared));
            is_shared && !file.text.contains("#version") && !file.text.contains("gl_")
        };
        let on_disk = paths.iter().filter_map(|path| self.files.get(path).ok()?).filter(|file| !is_foreign(file));
        let mut mains: Vec<_> = on_disk.chain(self.files.open_files().cloned()).collect();
        mains.sort_by(|first, second| first.key.cmp(&second.key));
        mains.dedup_by(|first, second| first.key == second.key);
        let (mut shaders, mut included) = (Vec::new(), FxHashSet::default());
        let (whole, headers): (Vec<_>, Vec<_>) = mains.into_iter().partition(|main| self.is_shader(main));
        for main in whole.into_iter().chain(headers) {
            if !included.contains(&main.key) || self.is_shader(&main) {
                let files = self.files_of(&main);
                included.extend(files.iter().map(|file| file.key.clone()));
                shaders.push(Shader { main, files });
            }
        }
        shaders
    }

    fn files_of(&self, main: &Rc<File>) -> Vec<Rc<File>> {
        let mut setups = self.listed_setups(main);
        if setups.is_empty() {
            setups = self.guessed_setups(main);
        }
        setups.dedup_by(|a, b| editor::include_directories(&a.settings) == editor::include_directories(&b.settings));
        let (mut files, mut seen) = (vec![main.clone()], FxHashSet::from_iter([main.key.clone()]));
        let mut next = 0;
        while let Some(file) = files.get(next).cloned() {
            for setup in &setups {
                let included =
                    file.directives().iter().filter_map(|it| self.resolve(setup, &file, file.included_name(it)?));
                files.extend(included.filter(|included| seen.insert(included.key.clone())));
            }
            next += 1;
        }
        files
    }

    /// The file that a name in an `#include` stands for.
    pub fn resolve(
        &self,
        setup: &Setup,
        from: &File,
        (name, kind): (std::ops::Range<usize>, frontend::IncludeType),
    ) -> Option<Rc<File>> {
        let include = Include { name: &from.text[name], kind, from: &from.path.to_string_lossy(), depth: 1 };
        let path = editor::find_include(&setup.settings, include, |path| Ok(self.files.get(path.as_ref())?.is_some()));
        self.files.get(path.ok()?.as_ref()).ok()?
    }
}

/// The files that have a shader's extension, and whether the walk came to its end.
fn walk(folders: &[PathBuf]) -> (Vec<PathBuf>, bool) {
    let walks =
        folders.iter().map(|folder| WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted));
    let mut entries = walks.flatten().flatten();
    let is_glsl = |path: &PathBuf| {
        let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        extension == "glsl" || inference::stage_named(extension).is_some()
    };
    let paths = entries.by_ref().take(MAX_ENTRIES).map(DirEntry::into_path).filter(is_glsl).collect();
    (paths, entries.next().is_none())
}

/// Leaves out what is hidden, and what package managers and build tools fill.
fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    let is_cache =
        entry.file_type().is_dir() && (name == b"node_modules" || entry.path().join("CACHEDIR.TAG").exists());
    entry.depth() == 0 || !name.starts_with(b".") && !is_cache
}
