//! Which manifest each file of an output directory belongs to.
//!
//! A file is in one manifest's list, unless it is named by its hash. A build that wants a file of another's reads that
//! manifest again: if it still names the file the two are in conflict, and if not, the record changes lists.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::cache::{self, LIST_PREFIX, hash_of};
use super::names::NameSet;
use super::notes::Note;
use super::plan::{self, Job};
use super::records::{List, Record};
use super::{Builder, DEFAULT_MANIFEST, Shard, nested, succession};
use crate::files::canonical;

/// Tells the builds that share an output directory apart: by the way from there to the manifest, which stays the same
/// when the tree moves.
pub(super) fn list_name(builder: &Builder) -> io::Result<String> {
    if let Some(shard) = builder.shard {
        return Ok(shard.list_name());
    }
    match &builder.manifest {
        Some(manifest) => Ok(list_name_at(&canonical(&builder.output_directory)?, &canonical(manifest)?)),
        None => Ok(format!("{LIST_PREFIX}{:x}", hash_of(&builder.groups[0].patterns))),
    }
}

pub(super) fn list_name_at(output_directory: &Path, manifest: &Path) -> String {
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

/// The lists of the other manifests that write to a build's output directory.
pub(super) fn other_lists(builder: &Builder, own: &List) -> Vec<List> {
    cache::lists(&builder.output_directory).into_iter().filter(|path| *path != own.path).map(List::read).collect()
}

/// What stays with other manifests.
#[derive(Default)]
pub(super) struct Others {
    /// Every file that one of them lists, in lower case.
    listed: HashSet<String>,
    /// The files, in lower case, and the hashes that the builds of outer and inner output directories list.
    pub nested: HashSet<(String, u128)>,
    pub conflicts: Vec<Conflict>,
}

/// Files that this build wants, and another manifest has and still names.
pub(super) struct Conflict {
    pub manifest: PathBuf,
    pub list: PathBuf,
    pub files: NameSet,
}

impl Others {
    pub fn lists(&self, file: &str) -> bool {
        !self.listed.is_empty() && self.listed.contains(&file.to_lowercase())
    }

    pub fn list_in_nested_directory(&self, file: &str, hash: u128) -> bool {
        !self.nested.is_empty() && self.nested.contains(&(file.to_lowercase(), hash))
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
    jobs: &[Job<'_>],
    own: &'a List,
    lists: &'a [List],
    earlier: &mut Vec<Record<'a>>,
) -> io::Result<Others> {
    let output_directory = canonical(&builder.output_directory)?;
    let note = Note::of(builder);
    if let (Some(note), None) = (&note, builder.shard) {
        note.write(own, &output_directory)?;
    }
    let claimant = Claimant {
        builder,
        note,
        jobs,
        output_directory,
        wanted: OnceCell::new(),
        is_new: builder.shard.is_none() && !own.path.exists(),
    };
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
    let files = plan::named_files(builder, jobs).chain(earlier.iter().map(|record| &*record.file));
    nested::survey(&claimant.output_directory, files, |file| claimant.wants(file), &mut others);
    Ok(others)
}

/// The build that is under way.
struct Claimant<'a> {
    builder: &'a Builder,
    note: Option<Note>,
    jobs: &'a [Job<'a>],
    /// Whether this is its first build in the output directory. A shard succeeds no manifest, and is never new.
    is_new: bool,
    /// Its canonical path.
    output_directory: PathBuf,
    /// Only a build with neighbours needs it.
    wanted: OnceCell<NameSet>,
}

impl Claimant<'_> {
    /// Whether a file stands in the way of one of this build's.
    fn wants(&self, file: &str) -> bool {
        self.wanted.get_or_init(|| plan::named_files(self.builder, self.jobs).collect()).collides_with(file)
    }

    /// Parts another list's records into those that pass to this build and those that stay.
    fn divide<'a>(&self, list: &'a List, conflicts: &mut Vec<Conflict>) -> (Vec<Record<'a>>, Vec<Record<'a>>) {
        let records: Vec<_> = list.records_to_copy().collect();
        let other = Note::read(list, &self.output_directory).or_else(|| self.note_of_own_folder(list));
        let continues = self.continues(list, other.as_ref());
        if self.builder.shard.map_or(continues, |shard| shard.supersedes(&list.path)) {
            return (records, Vec::new());
        }
        let is_wanted = |record: &Record<'_>| !record.is_shared() && self.wants(&record.file);
        if continues {
            // A shard takes only its share of what its manifest built here.
            return records.into_iter().partition(is_wanted);
        }
        if let Some(gone) = other.as_ref().filter(|other| other.is_gone() || self.is_own_bare_folder(other)) {
            let (mut taken, mut left): (Vec<_>, Vec<_>) = records.into_iter().partition(is_wanted);
            if self.succeeds(gone, &taken, &left) {
                taken.append(&mut left);
            }
            return (taken, left);
        }
        if !records.iter().any(is_wanted) {
            return (Vec::new(), records);
        }
        if self.builder.shard.is_none() && Shard::of_list(&list.path).is_some() {
            // The whole succeeds its shard. The shard's index, which has no inputs, stays for the next merge.
            return records.into_iter().partition(|record| is_wanted(record) || !record.inputs.is_empty());
        }
        // A list with no note has no manifest to ask. If it has one after all, its next build reports the conflict.
        let Some(other) = other else { return records.into_iter().partition(is_wanted) };
        let claims = other.claims(&self.output_directory);
        let is_claimed = |record: &Record<'_>| claims.as_ref().is_none_or(|claims| claims.files.contains(&record.file));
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

    /// The note that a list lacks, if the list is that of the folder that holds this build's manifest.
    fn note_of_own_folder(&self, list: &List) -> Option<Note> {
        let own = self.note.as_ref()?;
        let is_of_folder = list.path.ends_with(list_name_at(&self.output_directory, own.root()));
        is_of_folder.then(|| Note { manifest: own.root().to_owned(), ..own.clone() })
    }

    /// Whether the other manifest is only the folder that now holds this one.
    fn is_own_bare_folder(&self, other: &Note) -> bool {
        let is_own_folder = self.note.as_ref().is_some_and(|own| own.root() == other.manifest);
        is_own_folder && !other.manifest.join(DEFAULT_MANIFEST).exists()
    }

    /// Whether this build is in the place of a manifest that is gone, and so also gets the files that it does not want.
    fn succeeds(&self, gone: &Note, wanted: &[Record<'_>], unwanted: &[Record<'_>]) -> bool {
        let Some(own) = &self.note else { return false };
        self.is_new
            && (!wanted.is_empty() || succession::are_related(own, self.jobs, gone, unwanted))
            && !succession::is_awaited(own, gone, unwanted, &self.output_directory)
    }
}
