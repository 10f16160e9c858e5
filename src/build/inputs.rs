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

/// What stands for the hash of a file that has no text.
const HASH_OF_MISSING: u128 = 0;
const HASH_OF_UNREADABLE: u128 = 1;

#[derive(Clone)]
pub(super) struct InputFile {
    /// `None` if there is no such file.
    pub text: Result<Option<Arc<Vec<u8>>>, String>,
    pub hash: u128,
}

impl InputFile {
    fn read(path: &Path) -> Self {
        let mut bytes = Vec::new();
        match files::append_if_present(path, &mut bytes) {
            Ok(true) => Self { hash: xxh3_128(&bytes), text: Ok(Some(Arc::new(bytes))) },
            Ok(false) => Self { hash: HASH_OF_MISSING, text: Ok(None) },
            Err(problem) => Self { hash: HASH_OF_UNREADABLE, text: Err(problem) },
        }
    }
}

pub(super) struct Inputs<'a> {
    root: &'a Path,
    files: Mutex<HashMap<String, Arc<OnceLock<InputFile>>>>,
    /// Finding one asks the system about each folder of the path.
    identities: Mutex<HashMap<String, String>>,
}

impl<'a> Inputs<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, files: Mutex::default(), identities: Mutex::default() }
    }

    pub fn get(&self, path: &str) -> InputFile {
        let slot = {
            let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
            files.get(path).cloned().unwrap_or_else(|| files.entry(path.to_owned()).or_default().clone())
        };
        slot.get_or_init(|| InputFile::read(&self.root.join(path))).clone()
    }

    /// Extends a job's key by the names and contents of files, whose paths are as in a record.
    pub fn key(&self, job_key: u128, paths: &str) -> u128 {
        let hashes = 1 + paths.lines().count();
        let mut bytes = Vec::with_capacity(paths.len() + hashes * size_of::<u128>());
        bytes.extend(job_key.to_le_bytes());
        bytes.extend(paths.as_bytes());
        for path in records::split_paths(paths) {
            bytes.extend(self.get(&path).hash.to_le_bytes());
        }
        xxh3_128(&bytes)
    }

    /// The identity of each file that has been asked for.
    pub fn identities(&self) -> Vec<String> {
        let files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        files.keys().map(|path| self.identity(path)).collect()
    }

    fn identity(&self, path: &str) -> String {
        let mut identities = self.identities.lock().unwrap_or_else(PoisonError::into_inner);
        identities.entry(path.to_owned()).or_insert_with(|| files::identity(&self.root.join(path))).clone()
    }

    /// Makes a dependency of each file that was asked for, or if it is not there, of the folder in which it would appear.
    pub fn report_to(self, report: &mut Report) {
        for (path, file) in self.files.into_inner().unwrap_or_else(PoisonError::into_inner) {
            let path = self.root.join(path);
            if file.get().is_some_and(|file| file.hash == HASH_OF_MISSING) {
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
            let Some(found) = self.inputs.get(path).text? else { return Ok(false) };
            text.extend_from_slice(&found);
            Ok(true)
        })
    }

    fn identity(&self, name: &str) -> String {
        self.inputs.identity(name)
    }
}
