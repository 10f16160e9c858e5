//! The list of what one manifest's builds have written, and from what.
//!
//! A record is only ever trusted together with its file, so one that is out of date says nothing false.
//!
//! Permutations mostly have the same inputs and the same reflection. So after its first use in a file, such a text is
//! written as a reference: `%=` and its hash.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt::Write as _;
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use xxhash_rust::xxh3::xxh3_128;

use super::{hashing, outputs};
use crate::files::write_atomically_with;

const HEADER: &str = "shaderc-rs cache 1\0";
/// No JSON starts like this, and no path does that [`join_paths`] has spelled.
const REFERENCE: &str = "%=";
/// A text up to this long is no longer than a reference.
const REFERENCE_BYTES: usize = REFERENCE.len() + 32;

/// The key of an output that must be compiled again.
pub(super) const NEVER_CURRENT: u128 = 0;

/// One output. Paths are relative, so a tree can move with its cache.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Record<'a> {
    pub name: &'a str,
    /// The file that holds it, which is not its name when identical outputs are shared.
    pub file: Cow<'a, str>,
    /// The source, and each path at which an include was looked for, as [`join_paths`] spells them.
    pub inputs: Arc<str>,
    /// The hash of the job and of its inputs, or [`NEVER_CURRENT`].
    pub key: u128,
    pub hash: u128,
    pub stamp: Stamp,
    /// JSON, if the build has an index or generated types; or nothing.
    pub reflection: Arc<str>,
}

/// What tells that a file is unchanged, without reading it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp {
    size: u128,
    /// In nanoseconds.
    modified: u128,
}

pub(super) fn stamp(file: &Metadata) -> Stamp {
    let modified = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Stamp { size: file.len().into(), modified: modified.map_or(u128::MAX, |time| time.as_nanos()) }
}

impl Record<'_> {
    /// Whether the file is named by its hash. Several manifests can list such a file.
    pub fn is_shared(&self) -> bool {
        self.file != self.name
    }

    /// Whether the file holds what was recorded, judged by its bytes.
    pub fn is_intact(&self, output_directory: &Path) -> bool {
        let path = output_directory.join(&*self.file);
        path.is_file() && hashing::of_file(&path).is_ok_and(|hash| hash == self.hash)
    }
}

/// Writes the records of one file.
#[derive(Default)]
pub(super) struct Writer {
    /// The hashes of the texts that are in the file.
    known: HashSet<u128>,
    text: String,
}

impl Writer {
    /// The record goes out in one piece.
    pub fn write(&mut self, record: &Record<'_>, file: &mut dyn Write) -> io::Result<()> {
        self.spell(record).expect("a string takes any text");
        file.write_all(self.text.as_bytes()).inspect_err(|_| self.known.clear())
    }

    fn spell(&mut self, record: &Record<'_>) -> std::fmt::Result {
        let Record { name, file, inputs, key, hash, stamp: Stamp { size, modified }, reflection } = record;
        self.text.clear();
        self.text.extend([name, "\0", &**file, "\0"]);
        for text in [inputs, reflection] {
            let hash = xxh3_128(text.as_bytes());
            if text.len() <= REFERENCE_BYTES || self.known.insert(hash) {
                self.text.extend([text, "\0"]);
            } else {
                write!(self.text, "{REFERENCE}{hash:x}\0")?;
            }
        }
        write!(self.text, "{key:x}\0{hash:x}\0{size:x}\0{modified:x}\0")
    }
}

/// The records in a text, up to the first that is damaged.
pub(super) fn parse(text: &str) -> impl Iterator<Item = Record<'_>> {
    let mut fields = text.split('\0');
    let mut known: HashMap<u128, Arc<str>> = HashMap::new();
    std::iter::from_fn(move || {
        let (name, file) = (fields.next()?, Cow::Borrowed(fields.next()?));
        let mut text_of = |field: &str| {
            // Release 0.1.0 wrote paths as they are, so one can start as a reference does.
            match field.strip_prefix(REFERENCE).and_then(|hash| u128::from_str_radix(hash, 16).ok()) {
                Some(hash) => known.get(&hash).cloned(),
                None => Some(known.entry(xxh3_128(field.as_bytes())).or_insert_with(|| field.into()).clone()),
            }
        };
        let (inputs, reflection) = (text_of(fields.next()?), text_of(fields.next()?));
        let mut number = || u128::from_str_radix(fields.next()?, 16).ok();
        let (key, hash) = (number()?, number()?);
        let stamp = Stamp { size: number()?, modified: number()? };
        // That release can keep a reference and drop its text. The file is still the build's own.
        let key = if inputs.is_some() && reflection.is_some() { key } else { NEVER_CURRENT };
        let (inputs, reflection) = (inputs.unwrap_or_default(), reflection.unwrap_or_default());
        Some(Record { name, file, inputs, key, hash, stamp, reflection })
    })
}

/// The paths one to a line, with a line end inside one spelled as in a URL.
pub(super) fn join_paths<'a>(paths: impl Iterator<Item = &'a str>) -> String {
    let escape = |path: &'a str| match path.contains(['%', '\n']) {
        true => Cow::Owned(path.replace('%', "%25").replace('\n', "%0A")),
        false => Cow::Borrowed(path),
    };
    paths.map(escape).collect::<Vec<_>>().join("\n")
}

pub(super) fn split_paths(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let has_escapes = text.contains('%');
    text.split('\n').map(move |line| match has_escapes {
        true => Cow::Owned(line.replace("%0A", "\n").replace("%25", "%")),
        false => Cow::Borrowed(line),
    })
}

/// A file of records, as it was when it was read.
pub(super) struct List {
    pub path: PathBuf,
    text: String,
    /// Its modification time.
    saved: u128,
}

impl List {
    /// A list that is not there is empty.
    pub fn read(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap_or_default();
        let saved = path.metadata().map_or(0, |file| stamp(&file).modified);
        Self { path, text, saved }
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        parse(self.text.strip_prefix(HEADER).unwrap_or_default())
    }

    /// A file as new as the list could have been changed within the same tick of the clock.
    pub fn trusts(&self, stamp: Stamp) -> bool {
        stamp.modified < self.saved
    }

    /// The records, fit to be saved again without a look at their files.
    pub fn records_to_copy(&self) -> impl Iterator<Item = Record<'_>> {
        self.records().map(|record| match self.trusts(record.stamp) {
            true => record,
            false => Record { stamp: Stamp::default(), ..record },
        })
    }

    pub fn save(&self, records: &[Record<'_>]) -> io::Result<()> {
        let fill = |file: &mut dyn Write| {
            file.write_all(HEADER.as_bytes())?;
            let mut writer = Writer::default();
            records.iter().try_for_each(|record| writer.write(record, file))
        };
        write_atomically_with(&self.path, &|file| outputs::buffered(file, &fill))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_text_is_written_once_and_read_back() {
        let long = "x".repeat(REFERENCE_BYTES + 1);
        let record =
            |inputs: &str| Record { inputs: inputs.into(), reflection: long.as_str().into(), ..Record::default() };
        let records = [record("a.frag"), record("%=b.frag"), record(&long)];
        let (mut writer, mut bytes) = (Writer::default(), Vec::new());
        records.iter().for_each(|record| writer.write(record, &mut bytes).unwrap());
        let text = String::from_utf8(bytes).unwrap();
        assert_eq!(text.matches(&long).count(), 1);
        assert!(parse(&text).eq(records));
    }
}
