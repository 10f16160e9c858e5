//! Which manifest each file of an output directory belongs to.
//!
//! A file is in one manifest's list, unless it is named by its hash. A build that wants a file of another's reads that
//! manifest again: if it still names the file the two are in conflict, and if not, the record changes lists.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::cache::{self, LIST_PREFIX, hash_of};
use super::names::NameSet;
use super::records::{List, Record};
use super::{Builder, DEFAULT_MANIFEST, outputs};

const NOTE_PREFIX: &str = "manifest-";

/// Tells the builds that share an output directory apart: by the way from there to the manifest, which stays the same
/// when the tree moves.
pub(super) fn list_name(builder: &Builder) -> io::Result<String> {
    match &builder.manifest {
        Some(manifest) => Ok(list_name_at(&builder.output_directory.canonicalize()?, &manifest.canonicalize()?)),
        None => Ok(format!("{LIST_PREFIX}{:x}", hash_of(&builder.groups[0].patterns))),
    }
}

fn list_name_at(output_directory: &Path, manifest: &Path) -> String {
    let (ups, down) = steps_between(output_directory, manifest);
    format!("{LIST_PREFIX}{:x}", hash_of(&(ups, down)))
}

/// How many folders to go up from one canonical path, and which to go down, to reach another.
fn steps_between<'a>(from: &Path, to: &'a Path) -> (usize, Vec<&'a std::ffi::OsStr>) {
    let shared = from.iter().zip(to).take_while(|(first, second)| first == second).count();
    (from.iter().count() - shared, to.iter().skip(shared).collect())
}

/// The path from one canonical path to another.
pub(super) fn way_between(from: &Path, to: &Path) -> PathBuf {
    let (ups, down) = steps_between(from, to);
    std::iter::repeat_n(Component::ParentDir.as_os_str(), ups).chain(down).collect()
}

/// What it takes to read a list's manifest again.
struct Note {
    /// A file, or a folder that has none. Its own name may be a link's.
    manifest: PathBuf,
    /// Whether the output directory was chosen over the manifest's own.
    output_is_given: bool,
    /// An index that was asked for apart from the manifest.
    given_index: Option<String>,
}

impl Note {
    fn path(list: &List) -> PathBuf {
        let name = list.path.file_name().unwrap_or_default().to_string_lossy();
        list.path.with_file_name(name.replacen(LIST_PREFIX, NOTE_PREFIX, 1))
    }

    fn of(builder: &Builder) -> Option<Self> {
        let (manifest, root) = (builder.manifest.as_ref()?, builder.root.join(".").canonicalize().ok()?);
        let manifest = if manifest.is_dir() { root } else { root.join(manifest.file_name()?) };
        let given_index = if builder.index_is_given { builder.index.clone() } else { None };
        Some(Self { manifest, output_is_given: builder.output_is_given, given_index })
    }

    fn read(list: &List, output_directory: &Path) -> Option<Self> {
        let text = fs::read_to_string(Self::path(list)).ok()?;
        let [way, output_is_given, index] = text.split('\0').collect::<Vec<_>>()[..] else { return None };
        let mut manifest = output_directory.to_owned();
        for part in Path::new(way).components() {
            match part {
                Component::ParentDir => _ = manifest.pop(),
                _ => manifest.push(part),
            }
        }
        let given_index = (!index.is_empty()).then(|| index.to_owned());
        Some(Self { manifest, output_is_given: output_is_given.parse().ok()?, given_index })
    }

    fn write(&self, list: &List, output_directory: &Path) -> io::Result<()> {
        let way = way_between(output_directory, &self.manifest);
        let Some(way) = way.to_str() else { return Ok(()) };
        let text = format!("{way}\0{}\0{}", self.output_is_given, self.given_index.as_deref().unwrap_or_default());
        outputs::write_if_changed(&Self::path(list), text.as_bytes())
    }

    /// The files that the manifest names in the output directory now. `None` if it cannot be read.
    #[cfg(feature = "manifest")]
    fn claims(&self, output_directory: &Path) -> Option<NameSet> {
        let mut builder = Builder::from_manifest(&self.manifest).ok()?;
        let writes_here = builder.output_directory.canonicalize().is_ok_and(|own| own == output_directory);
        if !self.output_is_given && !writes_here {
            return Some(NameSet::default());
        }
        builder.index = self.given_index.clone().or(builder.index);
        let jobs = super::plan::jobs_that_match(&builder)?;
        Some(super::plan::named_files(&builder, &jobs).collect())
    }

    #[cfg(not(feature = "manifest"))]
    fn claims(&self, _: &Path) -> Option<NameSet> {
        None
    }
}

/// The lists of the other manifests that write to a build's output directory.
pub(super) fn other_lists(builder: &Builder, own: &List) -> Vec<List> {
    cache::lists(&builder.output_directory).into_iter().filter(|path| *path != own.path).map(List::read).collect()
}

/// What stays with other manifests.
#[derive(Default)]
pub(super) struct Others {
    /// Every file that one of them lists, in lower case.
    listed: HashSet<String>,
    conflicts: Vec<Conflict>,
}

/// Files that this build wants, and another manifest has and still names.
pub(super) struct Conflict {
    pub manifest: PathBuf,
    pub list: PathBuf,
    files: NameSet,
}

impl Others {
    pub fn lists(&self, file: &str) -> bool {
        !self.listed.is_empty() && self.listed.contains(&file.to_lowercase())
    }

    pub fn conflict_over(&self, file: &str) -> Option<&Conflict> {
        self.conflicts.iter().find(|conflict| conflict.files.collides_with(file))
    }

    pub fn manifests_in_conflict(&self) -> impl Iterator<Item = PathBuf> {
        self.conflicts.iter().map(|conflict| conflict.manifest.clone())
    }
}

/// Takes the records that are now this build's out of `lists`, and adds them to its own list and to `earlier`.
pub(super) fn settle<'a>(
    builder: &Builder,
    wanted: impl Iterator<Item = &'a str>,
    own: &'a List,
    lists: &'a [List],
    earlier: &mut Vec<Record<'a>>,
) -> io::Result<Others> {
    let output_directory = builder.output_directory.canonicalize()?;
    let note = Note::of(builder);
    if let Some(note) = &note {
        note.write(own, &output_directory)?;
    }
    if lists.is_empty() {
        return Ok(Others::default());
    }
    let claimant = Claimant { note, output_directory, wanted: wanted.collect() };
    let mut others = Others::default();
    let (mut gained, mut shortened) = (Vec::new(), Vec::new());
    for list in lists {
        let (taken, left) = claimant.divide(list, &mut others.conflicts);
        others.listed.extend(left.iter().map(|record| record.file.to_lowercase()));
        if !taken.is_empty() {
            gained.extend(taken);
            shortened.push((list, left));
        }
    }
    if !gained.is_empty() {
        // In this order a kill leaves a record in two lists, and never in none.
        own.save(&own.records_to_copy().chain(gained.iter().cloned()).collect::<Vec<_>>())?;
        earlier.extend(gained);
    }
    for (list, left) in shortened {
        if left.is_empty() {
            fs::remove_file(&list.path)?;
            _ = fs::remove_file(Note::path(list));
        } else {
            list.save(&left)?;
        }
    }
    Ok(others)
}

/// The build that is under way.
struct Claimant {
    note: Option<Note>,
    /// Its canonical path.
    output_directory: PathBuf,
    wanted: NameSet,
}

impl Claimant {
    /// Parts another list's records into those that pass to this build and those that stay.
    fn divide<'a>(&self, list: &'a List, conflicts: &mut Vec<Conflict>) -> (Vec<Record<'a>>, Vec<Record<'a>>) {
        let records: Vec<_> = list.records_to_copy().collect();
        let other = Note::read(list, &self.output_directory);
        if self.continues(list, other.as_ref()) {
            return (records, Vec::new());
        }
        let is_wanted = |record: &Record<'_>| !record.is_shared() && self.wanted.collides_with(&record.file);
        if !records.iter().any(is_wanted) {
            return (Vec::new(), records);
        }
        // A list with no note has no manifest to ask. If it has one after all, its next build reports the conflict.
        let Some(other) = other else { return records.into_iter().partition(is_wanted) };
        if self.replaces(&other) {
            return (records, Vec::new());
        }
        let claims = other.claims(&self.output_directory);
        let is_claimed = |record: &Record<'_>| claims.as_ref().is_none_or(|claims| claims.contains(&record.file));
        let (taken, left): (Vec<_>, Vec<_>) =
            records.into_iter().partition(|record| is_wanted(record) && !is_claimed(record));
        let contested: Vec<_> = left.iter().filter(|record| is_wanted(record)).map(|record| &*record.file).collect();
        if !contested.is_empty() {
            let files = contested.into_iter().collect();
            conflicts.push(Conflict { manifest: other.manifest, list: list.path.clone(), files });
        }
        (taken, left)
    }

    /// Whether a list is this build's own under an earlier name: a folder has gained or lost its manifest, or the
    /// manifest is a link that led elsewhere.
    fn continues(&self, list: &List, other: Option<&Note>) -> bool {
        let Some(Note { manifest, .. }) = &self.note else { return false };
        let earlier = match manifest.parent() {
            _ if manifest.is_dir() => manifest.join(DEFAULT_MANIFEST),
            Some(folder) if manifest.ends_with(DEFAULT_MANIFEST) => folder.to_owned(),
            _ => manifest.clone(),
        };
        list.path.ends_with(list_name_at(&self.output_directory, &earlier))
            || other.is_some_and(|other| other.manifest == *manifest)
    }

    /// Whether this build, which wants some of another's files, has taken its place: the other manifest was renamed,
    /// or was only the folder that now holds this one.
    fn replaces(&self, other: &Note) -> bool {
        let folder = match &self.note {
            Some(note) if note.manifest.is_file() => note.manifest.parent(),
            _ => None,
        };
        let is_bare_folder = folder == Some(&other.manifest) && !other.manifest.join(DEFAULT_MANIFEST).exists();
        is_bare_folder || matches!(other.manifest.try_exists(), Ok(false))
    }
}
