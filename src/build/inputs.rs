//! The files that a build reads. Each is read once, so every job sees the same text, and the hash is of that text.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use frontend::{Include, Includer};
use xxhash_rust::xxh3::xxh3_128;

use super::sources::nearest_folder;
use super::{Report, records};
use crate::files;

#[derive(Clone)]
pub(super) struct InputFile {
    /// `None` if there is no such file.
    pub text: Result<Option<Arc<Vec<u8>>>, String>,
    /// 0 for a file that is not there, and 1 for one that cannot be read.
    hash: u128,
}

pub(super) struct Inputs<'a> {
    root: &'a Path,
    files: Mutex<HashMap<String, Arc<OnceLock<InputFile>>>>,
}

impl<'a> Inputs<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, files: Mutex::default() }
    }

    pub fn get(&self, path: &str) -> InputFile {
        let slot = {
            let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
            files.get(path).cloned().unwrap_or_else(|| files.entry(path.to_owned()).or_default().clone())
        };
        let read = || {
            let mut bytes = Vec::new();
            let text =
                files::append_if_present(&self.root.join(path), &mut bytes).map(|found| found.then(|| Arc::new(bytes)));
            let hash = text.as_ref().map_or(1, |text| text.as_ref().map_or(0, |text| xxh3_128(text)));
            InputFile { text, hash }
        };
        slot.get_or_init(read).clone()
    }

    /// Extends a job's key by the names and contents of files, whose paths are as in a record.
    pub fn key(&self, job_key: u128, paths: &str) -> u128 {
        let mut bytes = Vec::with_capacity(2 * paths.len() + 64);
        bytes.extend(job_key.to_le_bytes());
        bytes.extend(paths.as_bytes());
        records::split_paths(paths).for_each(|path| bytes.extend(self.get(&path).hash.to_le_bytes()));
        xxh3_128(&bytes)
    }

    /// The identity of each file that has been asked for.
    pub fn identities(&self) -> Vec<String> {
        let files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        files.keys().map(|path| files::identity(&self.root.join(path))).collect()
    }

    /// Makes a dependency of each file that was asked for, or if it is not there, of the folder in which it would appear.
    pub fn report_to(self, report: &mut Report) {
        for (path, file) in self.files.into_inner().unwrap_or_else(PoisonError::into_inner) {
            let path = self.root.join(path);
            if file.get().is_some_and(|file| file.hash == 0) {
                report.dependencies.push(nearest_folder(&path));
                report.awaited.push(path);
            } else {
                report.dependencies.push(path);
            }
        }
    }
}

/// The includer of one job. It notes every path that it tries, since a new file at one would shadow an include.
pub(super) struct Tracker<'a> {
    pub inputs: &'a Inputs<'a>,
    pub directories: &'a [PathBuf],
    pub tried: RefCell<Vec<String>>,
}

impl Includer for Tracker<'_> {
    fn include(&self, include: Include<'_>, text: &mut Vec<u8>) -> Result<String, String> {
        files::search(self.directories, include, |path| {
            self.tried.borrow_mut().push(path.to_owned());
            Ok(self.inputs.get(path).text?.inspect(|found| text.extend_from_slice(found)).is_some())
        })
    }

    fn identity(&self, name: &str) -> String {
        files::identity(&self.inputs.root.join(name))
    }
}
