//! The cache's folder inside the output directory, which one build at a time holds.
//!
//! | File | Holds |
//! |---|---|
//! | `outputs-ID` | the records of one manifest, or of one shard |
//! | `manifest-ID` | where that manifest is |
//! | `lock` | during a build, its journal: the name of its list, then each record before the file is written |
//! | `compiler` | the hash of the executable |
//! | `changed/` | texts that someone may have changed, as they were before a build wrote them again |
//!
//! A build that finds a journal adds it to the list that it names, so a build that is killed leaves no file unowned.

use std::collections::HashSet;
use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

use super::records::{self, List, Record, stamp};
use super::{Builder, Stopped, hashing, io_error, nested, outputs, owners};
use crate::files::{TEMPORARY_PREFIX, canonical, write_atomically};

pub(super) const DIRECTORY: &str = ".shaderc-rs";
pub(super) const LIST_PREFIX: &str = "outputs-";
const LOCK: &str = "lock";

pub(super) fn hash_of(value: &impl Debug) -> u128 {
    xxh3_128(format!("{value:?}").as_bytes())
}

/// The hash of the executable that the compiler is linked into. With a note, it is worked out once for each file.
fn compiler_build(note: Option<&Path>) -> io::Result<u128> {
    let executable = std::env::current_exe()?;
    let Some(note) = note else { return hashing::of_file(&executable) };
    let file = format!("{executable:?} {:?} ", stamp(&executable.metadata()?));
    let noted = fs::read_to_string(note).unwrap_or_default();
    if let Some(hash) = noted.strip_prefix(&file).and_then(|hash| hash.parse().ok()) {
        return Ok(hash);
    }
    let hash = hashing::of_file(&executable)?;
    write_atomically(note, format!("{file}{hash}").as_bytes())?;
    Ok(hash)
}

pub(super) fn is_output_directory(directory: &Path) -> bool {
    directory.join(DIRECTORY).is_dir()
}

pub(super) fn lock_path(output_directory: &Path) -> PathBuf {
    output_directory.join(DIRECTORY).join(LOCK)
}

/// The path of each manifest's list, in order.
pub(super) fn lists(output_directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(output_directory.join(DIRECTORY)).into_iter().flatten().flatten();
    let lists = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(LIST_PREFIX.as_bytes()));
    let mut lists: Vec<_> = lists.map(|entry| entry.path()).collect();
    lists.sort_unstable();
    lists
}

/// The files that any build has written in an output directory.
pub(super) fn written_files(output_directory: &Path) -> HashSet<PathBuf> {
    let path_of = |record: Record<'_>| output_directory.join(&*record.file);
    let journal = fs::read(lock_path(output_directory)).unwrap_or_default();
    let journal = String::from_utf8_lossy(&journal);
    let mut files: HashSet<_> = parse_journal(&journal).1.map(path_of).collect();
    for list in lists(output_directory) {
        files.extend(List::read(list).records().map(path_of));
    }
    files
}

fn parse_journal(text: &str) -> (&str, impl Iterator<Item = Record<'_>>) {
    let (list, records) = text.split_once('\0').unwrap_or_default();
    (list, records::parse(records))
}

pub(super) struct Cache {
    /// Stands for the compiler in each key.
    pub compiler: u128,
    /// This build's list.
    pub list: List,
    /// Windows lets no other handle touch a locked file, so all use of the journal goes through this one.
    lock: Mutex<(File, records::Writer)>,
    _outer_locks: Vec<File>,
}

impl Cache {
    /// Waits until no other build is writing to the output directory.
    pub fn open(builder: &Builder) -> Result<Self, Stopped> {
        Self::lock(builder).map_err(|error| io_error(&builder.output_directory, "write here", &error))
    }

    fn lock(builder: &Builder) -> io::Result<Self> {
        let directory = builder.output_directory.join(DIRECTORY);
        fs::create_dir_all(&directory)?;
        // Outer directories come first, so that no two builds wait for each other.
        let _outer_locks = nested::lock_outer_directories(&canonical(&builder.output_directory)?);
        let mut lock =
            File::options().create(true).read(true).write(true).truncate(false).open(directory.join(LOCK))?;
        lock.lock()?;
        if lock.metadata()?.len() > 0 {
            let mut journal = Vec::new();
            lock.read_to_end(&mut journal)?;
            recover(&builder.output_directory, &String::from_utf8_lossy(&journal))?;
            lock.set_len(0)?;
            lock.rewind()?;
        }
        let name = owners::list_name(builder)?;
        lock.write_all(format!("{name}\0").as_bytes())?;
        // The note holds a path and a time, which a shard's folder must not.
        let note = builder.shard.is_none().then(|| directory.join("compiler"));
        // A compiler that cannot be identified matches no earlier one.
        let compiler = compiler_build(note.as_deref()).unwrap_or_else(|_| hash_of(&SystemTime::now()));
        let lock = Mutex::new((lock, records::Writer::default()));
        Ok(Self { compiler, list: List::read(directory.join(name)), lock, _outer_locks })
    }

    /// Notes that a record's file is about to be written.
    pub fn announce(&self, record: &Record<'_>) -> io::Result<()> {
        let (journal, writer) = &mut *self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        writer.write(record, journal)
    }

    /// Empties the journal, once the list has all that was in it.
    pub fn close(&self) {
        _ = self.lock.lock().unwrap_or_else(PoisonError::into_inner).0.set_len(0);
    }
}

/// Clears up after a build that was killed, and records the files that it finished.
fn recover(output_directory: &Path, journal: &str) -> io::Result<()> {
    for entry in WalkDir::new(output_directory).into_iter().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes()) {
            _ = fs::remove_file(entry.path());
        }
    }
    let (name, announced) = parse_journal(journal);
    let (finished, unfinished): (Vec<_>, Vec<_>) = announced.partition(|record| record.is_intact(output_directory));
    for record in &unfinished {
        outputs::remove_empty_folders(output_directory, &record.file);
    }
    let is_list = name.strip_prefix(LIST_PREFIX).is_some_and(|id| u128::from_str_radix(id, 16).is_ok());
    if finished.is_empty() || !is_list {
        return Ok(());
    }
    let list = List::read(output_directory.join(DIRECTORY).join(name));
    let replaced: HashSet<_> = finished.iter().map(|record| (record.name, &*record.file)).collect();
    let kept = list.records_to_copy().filter(|record| !replaced.contains(&(record.name, &*record.file)));
    list.save(&kept.chain(finished.iter().cloned()).collect::<Vec<_>>())
}
