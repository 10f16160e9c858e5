//! The files under a folder. It is walked once, however many patterns search it.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf, is_separator};

use glob::{MatchOptions, Pattern};
use walkdir::{DirEntry, WalkDir};

use super::{Report, cache};

pub(super) const EVERY_FILE: &str = "**/*";

/// Up to this many globs, trying each file is quicker than making an index.
const GLOBS_WITHOUT_INDEX: usize = 8;

/// Three bytes in a row of a name.
type Trigram = [u8; 3];

pub(super) struct ListedFile {
    /// Its path from the folder, with `/` between folders.
    pub name: String,
    pub is_utf8: bool,
    path: PathBuf,
}

#[derive(Default)]
pub(super) struct Listing {
    files: Vec<ListedFile>,
    /// The output directories in the folder, each with the files that builds wrote there once those are needed.
    output_directories: HashMap<PathBuf, Option<HashSet<PathBuf>>>,
    globs: usize,
    /// The numbers of the files that have each trigram in their name.
    index: HashMap<Trigram, Vec<usize>>,
}

impl Listing {
    /// Lists all but hidden files, down to `depth`, and notes the folders as dependencies.
    pub fn read(base: &Path, depth: usize, report: &mut Report) -> Result<Self, String> {
        let is_wanted =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut listing = Self::default();
        for entry in WalkDir::new(base).max_depth(depth).follow_links(true).into_iter().filter_entry(is_wanted) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) if leads_nowhere(&error) => {
                    report.awaited.extend(error.path().map(Path::to_owned));
                    continue;
                }
                Err(error) => return Err(error.to_string()),
            };
            if !entry.file_type().is_dir() {
                let relative = entry.path().strip_prefix(base).unwrap_or(entry.path());
                let (name, is_utf8) =
                    (relative.to_string_lossy().replace(is_separator, "/"), relative.to_str().is_some());
                listing.files.push(ListedFile { name, is_utf8, path: entry.into_path() });
            } else if entry.depth() < depth {
                if cache::is_output_directory(entry.path()) {
                    listing.output_directories.insert(entry.path().to_owned(), None);
                }
                // Depending on a folder of outputs would make each build the cause of another.
                let mut folders = entry.path().ancestors().take(entry.depth());
                if !folders.any(|folder| listing.output_directories.contains_key(folder)) {
                    report.dependencies.push(entry.into_path());
                }
            }
        }
        Ok(listing)
    }

    /// The files that `glob` matches and `accept` takes, leaving out the outputs of builds.
    pub fn find(
        &mut self,
        glob: &str,
        accept: impl Fn(&str) -> bool,
        report: &mut Report,
    ) -> Result<Vec<&ListedFile>, String> {
        let matcher = Pattern::new(glob).map_err(|error| format!("'{glob}' is not a valid glob: {}", error.msg))?;
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let mut found = Vec::new();
        for number in self.candidates(glob) {
            let file = &self.files[number];
            if !accept(&file.name) || !(glob == EVERY_FILE || matcher.matches_with(&file.name, options)) {
                continue;
            }
            if self.output_directories.is_empty() {
                found.push(file);
                continue;
            }
            let (mut is_among_outputs, mut is_output) = (false, false);
            for folder in file.path.ancestors().skip(1) {
                if let Some(written) = self.output_directories.get_mut(folder) {
                    is_among_outputs = true;
                    is_output |= written.get_or_insert_with(|| cache::written_files(folder)).contains(&file.path);
                }
            }
            if is_among_outputs && !is_output {
                report.dependencies.extend(file.path.parent().map(Path::to_owned));
            }
            if !is_output {
                found.push(file);
            }
        }
        Ok(found)
    }

    /// The numbers of the files that `glob` can match: those with the rarest trigram that it spells out.
    fn candidates(&mut self, glob: &str) -> Vec<usize> {
        self.globs += 1;
        if self.globs == GLOBS_WITHOUT_INDEX {
            self.make_index();
        }
        if self.globs >= GLOBS_WITHOUT_INDEX {
            let glob = glob.replace(is_separator, "/").replace("**/", "*");
            let holders = |trigram| self.index.get(trigram).map_or(&[][..], Vec::as_slice);
            let trigrams = literal_parts(&glob).flat_map(|part| part.as_bytes().array_windows());
            if let Some(rarest) = trigrams.map(holders).min_by_key(|holders| holders.len()) {
                return rarest.to_vec();
            }
        }
        (0..self.files.len()).collect()
    }

    fn make_index(&mut self) {
        for (number, file) in self.files.iter().enumerate() {
            for &trigram in file.name.as_bytes().array_windows() {
                let holders = self.index.entry(trigram).or_default();
                if holders.last() != Some(&number) {
                    holders.push(number);
                }
            }
        }
    }
}

/// Texts that are in every name that a glob matches.
fn literal_parts(glob: &str) -> impl Iterator<Item = &str> {
    let outside_classes = match (glob.split_once('['), glob.rsplit_once(']')) {
        (Some((before, _)), Some((_, after))) => [before, after],
        _ => [glob, ""],
    };
    outside_classes.into_iter().flat_map(|text| text.split(['*', '?']))
}

/// A folder that is not there, or a link that leads nowhere or in a circle, holds no shader.
fn leads_nowhere(error: &walkdir::Error) -> bool {
    match error.io_error().map(std::io::Error::kind) {
        None | Some(ErrorKind::NotFound) => true,
        Some(ErrorKind::PermissionDenied) => false,
        Some(_) => error.path().is_some_and(|path| path.is_symlink() && !path.exists()),
    }
}
