//! Reading includes from disk, writing outputs and naming dependencies, as the command line and the builder do.

#[cfg(windows)]
pub(crate) mod windows;

use std::cell::RefCell;
use std::collections::BTreeSet;
#[cfg(not(windows))]
use std::fs::rename;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use frontend::{Include, IncludeType, Includer};

#[cfg(windows)]
use self::windows::rename;
use crate::paths::has_drive;
pub use crate::paths::with_slashes;
use crate::settings::Settings;
use crate::{Compilation, Format, Source, pipeline};

/// How the name starts of a file that is still being written.
pub(crate) const TEMPORARY_PREFIX: &str = ".shaderc-rs-partial-";

/// Four times the most source text, to leave room for SPIR-V.
const MAX_INPUT_MIB: u64 = 256;
const MAX_INPUT_BYTES: u64 = MAX_INPUT_MIB * 1024 * 1024;

/// The errors which say that no file has a path.
const KINDS_OF_ABSENCE: [ErrorKind; 3] = [ErrorKind::NotFound, ErrorKind::NotADirectory, ErrorKind::InvalidFilename];

/// Finds includes beside the including file, and then in a list of directories.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileIncluder {
    pub directories: Vec<PathBuf>,
}

/// Looks for an include in each place where it may be, in order, and returns the first path that `read` finds a file at.
pub(crate) fn search(
    directories: &[PathBuf],
    Include { name, kind, from, .. }: Include<'_>,
    mut read: impl FnMut(&str) -> Result<bool, String>,
) -> Result<String, String> {
    let name = from_any_system(name);
    let looks_beside = kind == IncludeType::Relative || Path::new(&name).has_root();
    let beside = looks_beside.then(|| Path::new(&from[..file_name_start(from)]));
    let mut tried = Vec::new();
    for directory in beside.into_iter().chain(directories.iter().map(PathBuf::as_path)) {
        let path = respell(directory.join(&name)).into_os_string().into_string();
        let path =
            path.map_err(|_| format!("the path of the include directory '{}' is not UTF-8", directory.display()))?;
        if read(&path)? {
            return Ok(path);
        }
        tried.push(path);
    }
    let problem = match kind {
        IncludeType::Relative => "it is neither beside this file nor in an include directory",
        IncludeType::Standard => "it is in no include directory",
    };
    tried.dedup();
    Err(if tried.is_empty() { problem.to_owned() } else { format!("{problem}; looked for '{}'", tried.join("', '")) })
}

/// A path from a shader or a manifest. Those written on Windows use backslashes, and nobody puts one in a file's name.
pub(crate) fn from_any_system(path: &str) -> String {
    with_slashes(path).replace('\\', "/")
}

/// As [`with_slashes`], if the path is text.
pub(crate) fn respell(path: PathBuf) -> PathBuf {
    if !cfg!(windows) {
        return path;
    }
    match path.to_str() {
        Some(text) => with_slashes(text).into_owned().into(),
        None => path,
    }
}

/// Where the part after a path's last folder starts.
pub(crate) fn file_name_start(path: &str) -> usize {
    let after_drive = if has_drive(path) { "C:".len() } else { 0 };
    path.rfind(std::path::is_separator).map_or(after_drive, |last| last + 1)
}

/// As [`fs::read`], but an input that is too large, or has no end, is an error.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    append_file(path, &mut bytes).map(|()| bytes)
}

/// As [`read`], from standard input.
pub fn read_stdin() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    append(io::stdin(), &mut bytes).map(|()| bytes)
}

fn append_file(path: &Path, bytes: &mut Vec<u8>) -> io::Result<()> {
    #[cfg(windows)]
    if windows::is_device(path)? {
        // A device has no size to ask for.
        return append(File::open(path)?, bytes);
    }
    let file = File::open(path)?;
    bytes.reserve(file.metadata()?.len().min(MAX_INPUT_BYTES) as usize + 1);
    append(file, bytes)
}

fn append(stream: impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    let length = bytes.len();
    let error = match stream.take(MAX_INPUT_BYTES + 1).read_to_end(bytes) {
        Ok(read) if read as u64 <= MAX_INPUT_BYTES => return Ok(()),
        Ok(_) => io::Error::other(format!("it is over the limit of {MAX_INPUT_MIB} MiB")),
        Err(error) => error,
    };
    bytes.truncate(length);
    Err(error)
}

/// Appends a file to `bytes`, and tells whether there is one of that name.
pub(crate) fn append_if_present(path: &Path, bytes: &mut Vec<u8>) -> Result<bool, String> {
    match append_file(path, bytes) {
        Ok(()) => Ok(true),
        Err(error) if KINDS_OF_ABSENCE.contains(&error.kind()) => Ok(false),
        Err(_) if path.is_dir() => Ok(false),
        Err(error) => Err(format!("cannot read '{}': {}", path.display(), describe(&error))),
    }
}

/// As [`fs::canonicalize`]. On Windows that fails on some drives, such as RAM disks; there it is the absolute path in
/// lower case.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(_) if cfg!(windows) && path.exists() => {
            Ok(std::path::absolute(path)?.as_os_str().to_ascii_lowercase().into())
        }
        outcome => outcome,
    }
}

/// The same text for every path to one file.
pub(crate) fn identity(path: &Path) -> String {
    respell(canonical(path).unwrap_or_else(|_| path.to_owned())).to_string_lossy().into_owned()
}

impl FileIncluder {
    pub fn compile(&self, source: Source<'_>, format: Format, settings: &Settings) -> Compilation {
        let (compilation, missing_files) = self.read_for(|reader| pipeline::run(source, format, settings, reader));
        Compilation { missing_files, ..compilation }
    }

    /// Gives `work` an includer, and also returns the paths at which that found no file.
    pub fn read_for<T>(&self, work: impl FnOnce(&dyn Includer) -> T) -> (T, Vec<String>) {
        let reader = IncludeReader { directories: &self.directories, missing: RefCell::default() };
        (work(&reader), reader.missing.into_inner().into_iter().collect())
    }
}

/// The includer of one compile.
struct IncludeReader<'a> {
    directories: &'a [PathBuf],
    missing: RefCell<BTreeSet<String>>,
}

impl Includer for IncludeReader<'_> {
    fn include(&self, include: Include<'_>, text: &mut Vec<u8>) -> Result<String, String> {
        search(self.directories, include, |path| {
            let found = append_if_present(Path::new(path), text);
            if found != Ok(true) {
                self.missing.borrow_mut().insert(path.to_owned());
            }
            found
        })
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
    let may_be_same = fs::symlink_metadata(path).is_ok_and(|old| old.is_file() && old.len() == bytes.len() as u64);
    if may_be_same && renew(path, bytes).is_some() {
        return Ok(());
    }
    write_atomically_with(path, &|file| file.write_all(bytes))
}

/// A function that writes what a file is to hold.
pub(crate) type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// As [`write_atomically`], for contents that need not be in memory at once.
pub(crate) fn write_atomically_with(path: &Path, fill: Fill<'_>) -> io::Result<()> {
    #[cfg(windows)]
    if windows::is_device(path)? {
        return fill(&mut File::options().write(true).open(path)?);
    }
    let existing = fs::symlink_metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fill(&mut File::create(path)?);
    }
    if cfg!(windows) && existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    // `tempfile`'s own way to create a file would let only its owner read it.
    let folder = path.parent().unwrap_or(path);
    let mut temporary =
        tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        // Some file systems have no permissions to set, and the output is no worse for it.
        _ = temporary.as_file().set_permissions(existing.permissions());
    }
    fill(temporary.as_file_mut())?;
    let mut temporary = temporary.into_temp_path();
    // On Windows, `persist` would fail on a long path.
    rename(&temporary, path)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// Writes the first byte again if a file holds these bytes already, as most outputs of a rebuild do. Replacing it would
/// wait for the disk. A write, unlike a time of our own, has the file system's clock and wakes those who watch it.
fn renew(path: &Path, bytes: &[u8]) -> Option<()> {
    let mut file = File::options().read(true).write(true).open(path).ok()?;
    let mut old = vec![0; bytes.len()];
    file.read_exact(&mut old).ok().filter(|()| old == bytes)?;
    file.rewind().ok()?;
    file.write_all(bytes.get(..1)?).ok()
}

/// A path as Make and Ninja read it in a depfile. `None` if it has a line end, which neither can express.
///
/// `;` and `|` become the wildcard `?`, the one spelling that Make takes both before and after a rule's colon.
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
            ';' | '|' => {
                escaped.push('?');
                continue;
            }
            '$' => escaped.push('$'),
            // Backslashes stand for themselves, except before an escaped space.
            ' ' | '\t' => {
                let backslashes = path[..index].bytes().rev().take_while(|&byte| byte == b'\\').count();
                escaped += &"\\".repeat(backslashes + 1);
            }
            '#' | ':' if !is_drive => escaped.push('\\'),
            _ => {}
        }
        escaped.push(character);
    }
    Some(escaped)
}
