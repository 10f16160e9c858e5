//! Reading includes from disk, writing outputs and naming dependencies, as the command line and the builder do.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use frontend::{IncludeType, Included, Includer};

/// How the name starts of a file that is still being written.
pub(crate) const TEMPORARY_PREFIX: &str = ".shaderc-rs-partial-";

/// Finds includes beside the including file, and then in a list of directories.
#[derive(Clone, Debug)]
pub(crate) struct FileIncluder {
    pub directories: Vec<PathBuf>,
}

/// Looks for an include in each place where it may be, in order. `read` gives `None` where there is no such file.
pub(crate) fn search<T>(
    directories: &[PathBuf],
    (name, kind, from): (&str, IncludeType, &str),
    mut read: impl FnMut(&str) -> Result<Option<T>, String>,
) -> Result<(String, T), String> {
    // Shaders written on Windows use backslashes, and nobody puts one in a file's name.
    let name = if cfg!(windows) { Cow::Borrowed(name) } else { Cow::Owned(name.replace('\\', "/")) };
    let beside = Some(Path::new(&from[..from.rfind(std::path::is_separator).map_or(0, |last| last + 1)]));
    let beside = beside.filter(|_| kind == IncludeType::Relative || Path::new(&*name).is_absolute());
    let listed = directories.iter().map(PathBuf::as_path).filter(|_| kind == IncludeType::Standard);
    for directory in beside.into_iter().chain(listed) {
        let path = directory.join(&*name).to_string_lossy().into_owned();
        if let Some(found) = read(&path)? {
            return Ok((path, found));
        }
    }
    Err(match kind {
        IncludeType::Relative => "it is neither beside this file nor in an include directory".to_owned(),
        IncludeType::Standard => "it is in no include directory".to_owned(),
    })
}

/// A file's bytes, or `None` if there is no file of that name.
pub(crate) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, String> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(_) if path.is_dir() => Ok(None),
        Err(error) => Err(format!("cannot read '{}': {}", path.display(), describe(&error))),
    }
}

/// The same text for every path to one file.
pub(crate) fn identity(path: &Path) -> String {
    fs::canonicalize(path).as_deref().unwrap_or(path).to_string_lossy().into_owned()
}

impl Includer for FileIncluder {
    fn include(&self, name: &str, kind: IncludeType, from: &str, _: usize) -> Result<Included, String> {
        let (name, text) = search(&self.directories, (name, kind, from), |path| read_if_present(Path::new(path)))?;
        Ok(Included { name, text: Arc::new(text) })
    }

    fn identity(&self, name: &str) -> String {
        identity(Path::new(name))
    }
}

/// An error's text without the system's number for it, as in `No such file or directory`.
pub fn describe(error: &io::Error) -> String {
    let mut text = error.to_string();
    text.truncate(text.rfind(" (os error").unwrap_or(text.len()));
    text
}

/// Writes a file so that a reader sees either all of its old contents or all of the new.
///
/// A device, a pipe or a symbolic link is written through, not replaced. A file keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU32 = AtomicU32::new(0);
    let existing = fs::symlink_metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let (temporary, mut file) = loop {
        let name = format!("{TEMPORARY_PREFIX}{}-{}", std::process::id(), WRITES.fetch_add(1, Ordering::Relaxed));
        let temporary = path.with_file_name(name);
        match File::create_new(&temporary) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            file => break (temporary, file?),
        }
    };
    // Some file systems have no permissions to set, and the output is no worse for it.
    _ = existing.map(|existing| file.set_permissions(existing.permissions()));
    let written = file.write_all(bytes);
    drop(file);
    written.and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| _ = fs::remove_file(&temporary))
}

/// A path as Make and Ninja read it in a depfile. `None` if it has a line end, which neither can express.
///
/// ```
/// use shaderc_rs::files::escape_for_make;
///
/// assert_eq!(escape_for_make("my shaders/$lit#2.frag").unwrap(), r"my\ shaders/$$lit\#2.frag");
/// assert_eq!(escape_for_make(r"C:\Program Files\sky.frag").unwrap(), r"C:\Program\ Files\sky.frag");
/// ```
pub fn escape_for_make(path: &str) -> Option<String> {
    let mut escaped = String::with_capacity(path.len());
    for (index, character) in path.char_indices() {
        let is_drive = index == 1 && path[index..].starts_with(':') && path[2..].starts_with(['/', '\\']);
        match character {
            '\n' | '\r' => return None,
            '$' => escaped.push('$'),
            // Backslashes stand for themselves, except before an escaped space.
            ' ' | '\t' => {
                escaped += &"\\".repeat(path[..index].bytes().rev().take_while(|&byte| byte == b'\\').count() + 1)
            }
            '#' | ':' if !is_drive => escaped.push('\\'),
            _ => {}
        }
        escaped.push(character);
    }
    Some(escaped)
}
