//! Writing and deleting the files of the output directory, without losing any that someone else made.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use xxhash_rust::xxh3::xxh3_128;

use super::cache::{self, Cache};
use super::hashing::BUFFER_BYTES;
use super::inputs::Inputs;
use super::names;
use super::owners::Others;
use super::records::{NEVER_CURRENT, Record, Stamp, stamp};
use super::signatures::{Contents, is_same_text};
use super::{Builder, Stopped, error_in, io_error};
use crate::files::{self, Fill, respell, with_slashes, write_atomically_with};
use crate::{Format, Message, Severity};

/// The stamp of a record's file, if the file still holds what the record says.
pub(super) fn verify(builder: &Builder, cache: &Cache, record: &Record<'_>) -> Option<Stamp> {
    let now = stamp(&builder.output_directory.join(&*record.file).metadata().ok()?);
    let is_untouched = now == record.stamp && cache.list.trusts(now);
    (is_untouched || record.is_intact(&builder.output_directory)).then_some(now)
}

pub(super) struct Outputs<'a> {
    builder: &'a Builder,
    cache: &'a Cache,
    inputs: &'a Inputs<'a>,
    others: &'a Others,
    earlier: &'a [Record<'a>],
    earlier_by_file: OnceLock<HashMap<&'a str, &'a Record<'a>>>,
    /// The identities of all that the build reads, which are known only after the last compile.
    protected: OnceLock<HashSet<String>>,
    written: Mutex<HashSet<String>>,
}

impl<'a> Outputs<'a> {
    pub fn new(
        builder: &'a Builder,
        cache: &'a Cache,
        inputs: &'a Inputs<'a>,
        others: &'a Others,
        earlier: &'a [Record<'a>],
    ) -> Self {
        Self {
            builder,
            cache,
            inputs,
            others,
            earlier,
            earlier_by_file: OnceLock::new(),
            protected: OnceLock::new(),
            written: Mutex::default(),
        }
    }

    /// The names of the outputs whose files have been written, if the report is to have events.
    pub fn written(&self) -> MutexGuard<'_, HashSet<String>> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The earlier record of a file, if it has this key and the file is as it was written.
    pub fn current(&self, file: &str, key: u128) -> Option<Record<'_>> {
        let record = self.earlier_record(file).filter(|record| record.key == key && key != NEVER_CURRENT)?;
        Some(Record { stamp: verify(self.builder, self.cache, record)?, ..record.clone() })
    }

    /// Fails if another manifest has a file of this name.
    pub fn check_owner(&self, file: &str) -> Result<(), Stopped> {
        let Some(conflict) = self.others.conflict_over(file) else { return Ok(()) };
        let [own, other] = [self.builder.description(), &conflict.manifest].map(|path| respell(path.to_owned()));
        let text = format!("'{}' and '{}' both write this output", own.display(), other.display());
        let mut error = error_in(&self.builder.output_directory.join(file), None, text);
        error.notes.push(format!(
            "help: rename it in one of them; or if the second is no longer built here, delete '{}'",
            respell(conflict.list.clone()).display()
        ));
        Err(error)
    }

    /// Writes a record's file and sets its stamp, if nothing is there but what a build wrote. Tells whether it did.
    pub fn write_if_free(&self, record: &mut Record<'_>, fill: Fill<'_>) -> Result<bool, Stopped> {
        let path = self.builder.output_directory.join(&*record.file);
        match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound && !self.is_under_a_file(&path) => {}
            Err(_) => return Ok(false),
            Ok(_) => {
                let old = if record.is_shared() { Some(&*record) } else { self.earlier_record(&record.file) };
                let Some(old) = old else { return Ok(false) };
                let Some(stamp) = verify(self.builder, self.cache, old) else { return Ok(false) };
                if old.hash == record.hash {
                    record.stamp = stamp;
                    return Ok(true);
                }
            }
        }
        self.write(record, fill)?;
        Ok(true)
    }

    /// Windows says of a path through a file only that it is not there.
    fn is_under_a_file(&self, path: &Path) -> bool {
        cfg!(windows) && path.ancestors().find_map(|path| path.metadata().ok()).is_some_and(|found| found.is_file())
    }

    /// Writes a record's file over whatever may be replaced, once all jobs are done. It may have a warning to give.
    pub fn write_last(
        &self,
        record: &mut Record<'_>,
        fill: Fill<'_>,
        contents: Contents,
    ) -> Result<Option<Message>, Stopped> {
        if self.write_if_free(record, fill)? {
            return Ok(None);
        }
        let path = self.builder.output_directory.join(&*record.file);
        let refusal = |which: &str| error_in(&path, None, format!("an output would replace this {which}"));
        let found = path.metadata().map_err(|error| io_error(&path, "write", &error))?;
        if !found.is_file() {
            return Err(refusal(if found.is_dir() { "folder" } else { "device or pipe" }));
        }
        if self.is_protected(&path) {
            return Err(refusal("file, which the build reads"));
        }
        if record.is_intact(&self.builder.output_directory) {
            record.stamp = stamp(&found);
            return Ok(None);
        }
        let old = fs::read(&path).map_err(|error| io_error(&path, "read", &error))?;
        let mut bytes = Vec::new();
        fill(&mut bytes).map_err(|error| io_error(&path, "write", &error))?;
        let is_on_record = record.is_shared() || self.earlier_record(&record.file).is_some();
        let is_compiled = contents.is_recognized_in(&old);
        // A text can be edited by hand and still look compiled.
        let is_worth_nothing = (is_compiled && matches!(contents, Contents::Shader(Format::Spirv)))
            || is_same_text(&old, &bytes)
            || self.others.list_in_nested_directory(&record.file, xxh3_128(&old));
        let warning = if is_worth_nothing {
            None
        } else if is_on_record {
            Some(self.keep_copy(&path, &old, "was changed")?)
        } else if is_compiled {
            Some(self.keep_copy(&path, &old, "is on no build's record")?)
        } else {
            return Err(refusal("file, which no build wrote; move it away, or rename the output"));
        };
        self.write(record, fill)?;
        Ok(warning)
    }

    fn keep_copy(&self, path: &Path, bytes: &[u8], reason: &str) -> Result<Message, Stopped> {
        let folder = self.builder.output_directory.join(cache::DIRECTORY).join("changed");
        let copy = respell(folder.join(format!("{:032x}", xxh3_128(bytes))));
        write_if_changed(&copy, bytes).map_err(|error| io_error(&copy, "write", &error))?;
        let text = format!("this output {reason}, and is written again; what it held is in '{}'", copy.display());
        Ok(Message::new(Severity::Warning, &with_slashes(&path.to_string_lossy()), None, text))
    }

    fn write(&self, record: &mut Record<'_>, fill: Fill<'_>) -> Result<(), Stopped> {
        let path = self.builder.output_directory.join(&*record.file);
        let written = self.cache.announce(record).and_then(|()| write_with_folders(&path, fill));
        let file = written.and_then(|()| path.metadata()).map_err(|error| io_error(&path, "write", &error))?;
        record.stamp = stamp(&file);
        if self.builder.lists_outputs {
            self.written().insert(record.name.to_owned());
        }
        Ok(())
    }

    fn earlier_record(&self, file: &str) -> Option<&'a Record<'a>> {
        let by_file = || self.earlier.iter().map(|record| (&*record.file, record)).collect();
        self.earlier_by_file.get_or_init(by_file).get(file).copied()
    }

    /// Whether a file is a source, an include or the manifest.
    fn is_protected(&self, path: &Path) -> bool {
        let manifest = self.builder.manifest.as_deref();
        let inputs = || self.inputs.identities().into_iter().chain(manifest.map(files::identity)).collect();
        self.protected.get_or_init(inputs).contains(&files::identity(path))
    }

    /// Deletes the files of earlier records that `is_chosen` picks and `current` does not have. Returns the records of
    /// those that could not be deleted, as when a program on Windows has one open.
    pub fn remove_stale<'b>(
        &self,
        current: impl Iterator<Item = &'b str>,
        is_chosen: impl Fn(&str) -> bool,
    ) -> Vec<Record<'a>> {
        let current = LazyCell::new(|| current.collect::<HashSet<_>>());
        let is_stale = |record: &&Record<'_>| !current.contains(&*record.file) && is_chosen(&record.file);
        let mut left = Vec::new();
        for record in self.earlier.iter().filter(is_stale) {
            if self.remove(record).is_err() {
                left.push(record.clone());
            }
        }
        left
    }

    /// Deletes a file and the folders that this empties, unless someone has changed it or has a use for it.
    fn remove(&self, record: &Record<'_>) -> io::Result<()> {
        let is_listed =
            self.others.lists(&record.file) || self.others.list_in_nested_directory(&record.file, record.hash);
        if !is_inside(&record.file) || is_listed {
            return Ok(());
        }
        let path = self.builder.output_directory.join(&*record.file);
        let is_unchanged = verify(self.builder, self.cache, record).is_some();
        if is_unchanged && !self.is_protected(&path) {
            fs::remove_file(path)?;
        } else if !is_unchanged && path.is_file() {
            // A file that cannot be read now may be unchanged too.
            fs::File::open(path)?;
        }
        remove_empty_folders(&self.builder.output_directory, &record.file);
        Ok(())
    }
}

/// A record comes from a file, and so could name anything.
fn is_inside(file: &str) -> bool {
    names::checked(file).is_ok_and(|checked| checked == file)
}

/// Deletes the folders that lead to a file of the output directory, from the innermost up to one that holds something.
pub(super) fn remove_empty_folders(output_directory: &Path, file: &str) {
    if !is_inside(file) {
        return;
    }
    for folder in names::folders_of(file).rev() {
        if fs::remove_dir(output_directory.join(folder)).is_err_and(|error| error.kind() != ErrorKind::NotFound) {
            return;
        }
    }
}

fn write_with_folders(path: &Path, fill: Fill<'_>) -> io::Result<()> {
    match (write_atomically_with(path, fill), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            write_atomically_with(path, fill)
        }
        (written, _) => written,
    }
}

/// Writes a file and the folders that lead to it. One that already holds these bytes keeps its modification time.
pub(super) fn write_if_changed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    write_with_folders(path, &|file| file.write_all(bytes))
}

/// Runs a `fill` that writes in small pieces.
pub(super) fn buffered(file: &mut dyn Write, fill: Fill<'_>) -> io::Result<()> {
    let mut file = BufWriter::with_capacity(BUFFER_BYTES, file);
    fill(&mut file)?;
    file.flush()
}
