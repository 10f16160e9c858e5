//! Output directories that lie inside one another, each with a cache of its own.
//!
//! A build only reads the lists of another directory. So a file that moves is in two lists until its old manifest is
//! built again, and is deleted by the last to drop it.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::cache;
use super::names;
use super::notes::Note;
use super::owners::{Conflict, Others};
use super::records::List;
use crate::files::canonical;

/// The output directories around a canonical one, from the innermost.
fn outer_directories(output_directory: &Path) -> impl Iterator<Item = &Path> {
    output_directory.ancestors().skip(1).filter(|folder| cache::is_output_directory(folder))
}

/// Waits for builds in the directories around this one, and keeps new ones out while the files are open.
pub(super) fn lock_outer_directories(output_directory: &Path) -> Vec<File> {
    let folders: Vec<_> = outer_directories(output_directory).collect();
    let locks = folders.into_iter().rev().map(|folder| File::open(cache::lock_path(folder)));
    // One that cannot be opened is someone else's.
    locks.flatten().filter(|lock| lock.lock_shared().is_ok()).collect()
}

/// Another output directory, and how its names become ours.
struct Neighbor {
    directory: PathBuf,
    strip: String,
    prepend: String,
}

fn neighbors<'a>(output_directory: &Path, files: impl Iterator<Item = &'a str>) -> Vec<Neighbor> {
    let mut neighbors = Vec::new();
    for outer in outer_directories(output_directory) {
        let way = output_directory.iter().skip(outer.iter().count());
        let strip = way.map(|folder| format!("{}/", folder.display())).collect();
        neighbors.push(Neighbor { directory: outer.to_owned(), strip, prepend: String::new() });
    }
    for folder in files.flat_map(names::folders_of).collect::<BTreeSet<_>>() {
        let inner = output_directory.join(folder);
        if cache::is_output_directory(&inner)
            && let Ok(directory) = canonical(&inner)
            && directory != output_directory
        {
            neighbors.push(Neighbor { directory, strip: String::new(), prepend: format!("{folder}/") });
        }
    }
    neighbors
}

/// Adds what the builds of other directories have among ours. `files` are those that this build wants or has had.
pub(super) fn survey<'a>(
    output_directory: &Path,
    files: impl Iterator<Item = &'a str>,
    is_wanted: impl Fn(&str) -> bool,
    others: &mut Others,
) {
    for Neighbor { directory, strip, prepend } in neighbors(output_directory, files) {
        for list in cache::lists(&directory).into_iter().map(List::read) {
            let mut contested = Vec::new();
            for record in list.records() {
                let Some(file) = record.file.strip_prefix(&strip) else { continue };
                let file = format!("{prepend}{file}");
                others.nested.insert((file.to_lowercase(), record.hash));
                if is_wanted(&file) {
                    contested.push((record.file, file));
                }
            }
            if contested.is_empty() {
                continue;
            }
            let Some(note) = Note::read(&list, &directory).filter(|note| !note.is_gone()) else { continue };
            if let Some(claims) = note.claims(&directory) {
                contested.retain(|(theirs, _)| claims.files.contains(theirs));
            }
            if !contested.is_empty() {
                let files = contested.iter().map(|(_, ours)| ours.as_str()).collect();
                others.conflicts.push(Conflict { manifest: note.manifest, list: list.path.clone(), files });
            }
        }
    }
}
