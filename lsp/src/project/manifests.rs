//! The `shaders.toml` nearest to each file.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shaderc_rs::editor::Setup;
use shaderc_rs::{Builder, Settings, ShaderKind};

use crate::text::{File, Files, Lookup};

const FILE_NAME: &str = "shaders.toml";

#[derive(Default)]
pub struct Manifests {
    /// By each path at which one was looked for.
    found: RefCell<FxHashMap<PathBuf, Found>>,
}

/// What is at a path, and its contents once they are needed.
type Found = (Lookup, Option<Rc<Manifest>>);

#[derive(Default)]
pub struct Manifest {
    pub folder: PathBuf,
    pub problem: Option<String>,
    /// By the shader's key.
    setups: FxHashMap<PathBuf, Vec<Setup>>,
}

impl Manifests {
    pub fn nearest(&self, files: &Files, path: &Path) -> Option<Rc<Manifest>> {
        let mut found = self.found.borrow_mut();
        path.ancestors().skip(1).filter(|folder| folder.is_absolute()).find_map(|folder| {
            let path = folder.join(FILE_NAME);
            let (lookup, manifest) = found.entry(path.clone()).or_insert_with(|| (files.get(&path), None));
            let exists = !matches!(lookup, Ok(None));
            exists.then(|| manifest.get_or_insert_with(|| Rc::new(Manifest::read(files, folder, &path))).clone())
        })
    }

    /// A glob may have come to match other files.
    pub fn list_again(&mut self) {
        for (_, manifest) in self.found.get_mut().values_mut() {
            *manifest = None;
        }
    }

    pub fn are_current(&self, files: &Files) -> bool {
        self.found.borrow().iter().all(|(path, (lookup, _))| files.is_unchanged(path, lookup))
    }
}

impl Manifest {
    fn read(files: &Files, folder: &Path, path: &Path) -> Self {
        let mut manifest = Self { folder: folder.to_owned(), ..Self::default() };
        let setups = Builder::from_manifest(path).map(|builder| builder.setups()).unwrap_or_else(|message| {
            manifest.problem = Some(message.to_string().trim_end().to_owned());
            Vec::new()
        });
        for setup in setups.into_iter().filter(|setup| setup.kind != ShaderKind::SpirvAssembly) {
            if let Ok(Some(file)) = files.get(&setup.path) {
                manifest.setups.entry(file.key.clone()).or_default().push(setup);
            }
        }
        manifest
    }

    pub fn setups(&self, file: &File) -> &[Setup] {
        self.setups.get(&file.key).map_or(&[], Vec::as_slice)
    }

    pub fn shaders(&self) -> impl Iterator<Item = &PathBuf> {
        self.setups.values().map(|setups| &setups[0].path)
    }

    /// The options of the listed shader that is nearest to a file in the tree.
    pub fn settings_near(&self, file: &File) -> Option<Arc<Settings>> {
        let shared = |key: &Path| key.components().zip(file.key.components()).take_while(|(a, b)| a == b).count();
        let (_, setups) = self.setups.iter().min_by_key(|(key, _)| (std::cmp::Reverse(shared(key)), *key))?;
        Some(setups[0].settings.clone())
    }
}
