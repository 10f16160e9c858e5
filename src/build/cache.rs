//! What earlier builds wrote, and from what. It lives in the output directory, and one build at a time holds it.
//! Each manifest that writes there has a list of its own, so none takes another's outputs for stale ones.
//!
//! The record of an output is only ever trusted together with the output's file, and is replaced in one step after the
//! files are written. So a build that is killed leaves work to do again, but nothing false.

use std::borrow::Cow;
use std::fmt::{Debug, Write};
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

use super::{Builder, Stopped, io_error};
use crate::files::{TEMPORARY_PREFIX, write_atomically};

pub(super) const DIRECTORY: &str = ".shaderc-rs";
const LIST_PREFIX: &str = "outputs-";
const HEADER: &str = "shaderc-rs cache 1\0";

/// One output. Paths are relative, so a tree can move with its cache.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Record<'a> {
    pub name: &'a str,
    /// The file that holds it, which is not its name when identical outputs are shared.
    pub file: Cow<'a, str>,
    /// The source, and each path at which an include was looked for, one to a line.
    pub inputs: Cow<'a, str>,
    /// The hash of the job and of its inputs; 0 if it must be compiled again.
    pub key: u128,
    pub hash: u128,
    pub stamp: Stamp,
    /// JSON for the index, or nothing.
    pub reflection: Cow<'a, str>,
}

/// A file's size, and its modification time in nanoseconds.
pub(super) type Stamp = (u128, u128);

pub(super) fn stamp(file: &Metadata) -> Stamp {
    let modified = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    (file.len().into(), modified.map_or(u128::MAX, |time| time.as_nanos()))
}

pub(super) fn hash_of(value: &impl Debug) -> u128 {
    xxh3_128(format!("{value:?}").as_bytes())
}

/// The hash of the executable that the compiler is linked into. It is noted, to be worked out once for each file.
fn compiler_build(note: &Path) -> io::Result<u128> {
    let executable = std::env::current_exe()?;
    let file = format!("{executable:?} {:?} ", stamp(&executable.metadata()?));
    let noted = fs::read_to_string(note).unwrap_or_default();
    if let Some(hash) = noted.strip_prefix(&file).and_then(|hash| hash.parse().ok()) {
        return Ok(hash);
    }
    let hash = xxh3_128(&fs::read(executable)?);
    write_atomically(note, format!("{file}{hash}").as_bytes()).map(|()| hash)
}

/// Tells the builds that share an output directory apart: by the way from there to the manifest, which stays the same
/// when the tree moves.
fn list_name(builder: &Builder) -> io::Result<String> {
    let Some(manifest) = &builder.manifest else {
        return Ok(format!("{LIST_PREFIX}{:x}", hash_of(&builder.groups[0].patterns)));
    };
    let (from, to) = (builder.output_directory.canonicalize()?, manifest.canonicalize()?);
    let shared = from.iter().zip(&to).take_while(|(first, second)| first == second).count();
    let way = (from.iter().count() - shared, to.iter().skip(shared).collect::<Vec<_>>());
    Ok(format!("{LIST_PREFIX}{:x}", hash_of(&way)))
}

pub(super) fn is_output_directory(directory: &Path) -> bool {
    directory.join(DIRECTORY).is_dir()
}

/// The files that any build has written in an output directory.
pub(super) fn written_files(output_directory: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for list in fs::read_dir(output_directory.join(DIRECTORY)).into_iter().flatten().flatten() {
        let text = fs::read_to_string(list.path()).unwrap_or_default();
        files.extend(records(&text).map(|record| output_directory.join(&*record.file)));
    }
    files
}

/// The records in a list, up to the first that is damaged.
fn records(text: &str) -> impl Iterator<Item = Record<'_>> {
    let mut fields = text.strip_prefix(HEADER).unwrap_or_default().split('\0');
    std::iter::from_fn(move || {
        let name = fields.next()?;
        let mut text = || fields.next().map(Cow::Borrowed);
        let (file, inputs, reflection) = (text()?, text()?, text()?);
        let mut number = || u128::from_str_radix(fields.next()?, 16).ok();
        let (key, hash, stamp) = (number()?, number()?, (number()?, number()?));
        Some(Record { name, file, inputs, key, hash, stamp, reflection })
    })
}

pub(super) struct Cache {
    /// Stands for the compiler in each key.
    pub compiler: u128,
    output_directory: PathBuf,
    /// It is not empty while a build is under way.
    lock: File,
    /// This build's list, its text, and when that was written.
    path: PathBuf,
    text: String,
    saved: u128,
}

impl Cache {
    /// Waits until no other build is writing to the output directory.
    pub fn open(builder: &Builder) -> Result<Self, Stopped> {
        Self::lock(builder).map_err(|error| io_error(&builder.output_directory, "write here", &error))
    }

    fn lock(builder: &Builder) -> io::Result<Self> {
        let output_directory = builder.output_directory.clone();
        let directory = output_directory.join(DIRECTORY);
        fs::create_dir_all(&directory)?;
        let lock = File::options().create(true).write(true).truncate(false).open(directory.join("lock"))?;
        lock.lock()?;
        if lock.metadata()?.len() > 0 {
            remove_partial_files(&output_directory);
        }
        lock.set_len(1)?;
        // A compiler that cannot be identified matches no earlier one.
        let compiler = compiler_build(&directory.join("compiler")).unwrap_or_else(|_| hash_of(&SystemTime::now()));
        let path = directory.join(list_name(builder)?);
        let text = fs::read_to_string(&path).unwrap_or_default();
        let saved = path.metadata().map_or(0, |file| stamp(&file).1);
        Ok(Self { compiler, output_directory, lock, path, text, saved })
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        records(&self.text)
    }

    /// The stamp of a record's file, if the file still holds what the record says.
    pub fn verify(&self, record: &Record<'_>) -> Option<Stamp> {
        let path = self.output_directory.join(&*record.file);
        let now = stamp(&path.metadata().ok()?);
        // A file as new as the cache could have been changed within the same tick of the clock.
        let is_untouched = now == record.stamp && now.1 < self.saved;
        (is_untouched || xxh3_128(&fs::read(path).ok()?) == record.hash).then_some(now)
    }

    /// Deletes a file that is no longer an output, unless someone has changed it, and the folders that this empties.
    pub fn remove(&self, record: &Record<'_>) {
        if super::names::checked(&record.file).is_ok_and(|file| file == record.file) && self.verify(record).is_some() {
            _ = fs::remove_file(self.output_directory.join(&*record.file));
            let folders = Path::new(&*record.file).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
            _ = folders.into_iter().try_for_each(|folder| fs::remove_dir(self.output_directory.join(folder)));
        }
    }

    pub fn save(&self, records: &[Record<'_>]) -> Result<(), Stopped> {
        let mut text = HEADER.to_owned();
        for Record { name, file, inputs, key, hash, stamp: (size, time), reflection } in records {
            write!(text, "{name}\0{file}\0{inputs}\0{reflection}\0{key:x}\0{hash:x}\0{size:x}\0{time:x}\0")
                .expect("a string takes any text");
        }
        write_atomically(&self.path, text.as_bytes()).map_err(|error| io_error(&self.path, "write", &error))
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        _ = self.lock.set_len(0);
    }
}

/// Clears up after a build that was killed.
fn remove_partial_files(output_directory: &Path) {
    for entry in WalkDir::new(output_directory).into_iter().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes()) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Writes a file and the folders that lead to it. One that already holds these bytes keeps its modification time.
pub(super) fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<Stamp, Stopped> {
    let write = || {
        if !fs::read(path).is_ok_and(|old| old == bytes) {
            write_atomically(path, bytes).or_else(|error| match path.parent() {
                Some(folder) if error.kind() == io::ErrorKind::NotFound => {
                    fs::create_dir_all(folder).and_then(|()| write_atomically(path, bytes))
                }
                _ => Err(error),
            })?;
        }
        path.metadata()
    };
    write().map(|file| stamp(&file)).map_err(|error| io_error(path, "write", &error))
}
