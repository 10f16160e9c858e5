//! Every file's text: the client's if it is open, otherwise the disk's.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::fs::Metadata;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use lsp_types::Uri;
use rustc_hash::FxHashMap;

use super::{File, uri};

/// The file at a path, none, or why it cannot be read.
pub type Lookup = Result<Option<Rc<File>>, String>;

/// Tells that a file on disk has changed.
type Stamp = (Option<SystemTime>, u64);

#[derive(Default)]
pub struct Files {
    /// By key, as is the next.
    open: FxHashMap<PathBuf, Rc<File>>,
    on_disk: RefCell<FxHashMap<PathBuf, (Stamp, Rc<File>)>>,
    /// What each path has led to since the latest [`Files::look_again`].
    found: RefCell<FxHashMap<PathBuf, Lookup>>,
}

impl Files {
    /// Few clients report changes on disk, so each message starts with this.
    pub fn look_again(&mut self) {
        self.found.get_mut().clear();
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) -> Rc<File> {
        let path = uri::to_path(&uri);
        let file = Rc::new(File::new(uri, path.clone(), key_of(&path), Some(version), text));
        self.close(&file.uri);
        self.open.insert(file.key.clone(), file.clone());
        file
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.retain(|_, file| file.uri != *uri);
        self.look_again();
    }

    pub fn open_files(&self) -> impl Iterator<Item = &Rc<File>> {
        self.open.values()
    }

    pub fn by_uri(&self, uri: &Uri) -> Result<Rc<File>, String> {
        match self.open_files().find(|file| file.uri == *uri) {
            Some(file) => Ok(file.clone()),
            None => self.get(&uri::to_path(uri))?.ok_or_else(|| format!("there is no file {}", uri.as_str())),
        }
    }

    pub fn get(&self, path: &Path) -> Lookup {
        if let Some(found) = self.found.borrow().get(path) {
            return found.clone();
        }
        let key = key_of(path);
        let found = match (self.open.get(&key), key.metadata()) {
            (Some(file), _) => Ok(Some(file.clone())),
            (None, Ok(metadata)) if metadata.is_file() => self.read(path, key, &metadata).map(Some),
            (None, _) => Ok(None),
        };
        self.found.borrow_mut().insert(path.to_owned(), found.clone());
        found
    }

    /// Whether a path still leads where it did.
    pub fn is_unchanged(&self, path: &Path, earlier: &Lookup) -> bool {
        match (&self.get(path), earlier) {
            (Ok(Some(now)), Ok(Some(earlier))) => Rc::ptr_eq(now, earlier),
            (Ok(None), Ok(None)) | (Err(_), Err(_)) => true,
            _ => false,
        }
    }

    fn read(&self, path: &Path, key: PathBuf, metadata: &Metadata) -> Result<Rc<File>, String> {
        let stamp = (metadata.modified().ok(), metadata.len());
        if let Some((_, file)) = self.on_disk.borrow().get(&key).filter(|(known, _)| *known == stamp) {
            return Ok(file.clone());
        }
        let bytes = shaderc_rs::files::read(&key)
            .map_err(|error| format!("cannot read '{}': {}", path.display(), shaderc_rs::files::describe(&error)))?;
        // An editor does not count the byte order mark.
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
        // The client knows a file by the way that it came to it, which may be through a link.
        let plain = without_dots(path);
        let path = if key_of(&plain) == key { plain } else { key.clone() };
        let path = if cfg!(windows) { with_case_of(&key, &path) } else { path };
        let file = Rc::new(File::new(uri::from_path(&path), path, key.clone(), None, text));
        self.on_disk.borrow_mut().insert(key, (stamp, file.clone()));
        Ok(file)
    }
}

/// A buffer that was never saved has a key too.
fn key_of(path: &Path) -> PathBuf {
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| without_dots(path))
}

/// An `#include` can name a file in another case than it has on the disk, and the client would take it for a second file.
fn with_case_of(key: &Path, path: &Path) -> PathBuf {
    let folded = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let mut names: Vec<_> = path.iter().collect();
    for (name, on_disk) in names.iter_mut().rev().zip(key.iter().rev()) {
        if folded(name) != folded(on_disk) {
            break;
        }
        *name = on_disk;
    }
    names.into_iter().collect()
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        if component != Component::ParentDir || !plain.pop() {
            plain.push(component);
        }
    }
    plain
}
