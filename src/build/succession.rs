//! Telling whether a manifest has taken the place of one that is gone, and so clears up after it.
//!
//! A manifest is known by its path, so a renamed one is new to the output directory. So is one that was just written,
//! and that one must leave alone the files that a renamed one still names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::notes::Note;
use super::plan::Job;
use super::records::{self, Record};
use super::sources::nearest_folder;
use super::{cache, owners};
use crate::files::{canonical, identity};

/// A renamed manifest is looked for in a folder, and in the folders in that.
const SEARCH_DEPTH: usize = 2;

/// Whether two manifests are in one folder, or have a shader in common.
pub(super) fn are_related(new: &Note, jobs: &[Job<'_>], gone: &Note, records: &[Record<'_>]) -> bool {
    let (new_root, gone_root) = (new.root(), gone.root());
    if new_root == gone_root {
        return true;
    }
    let paths: HashSet<_> = jobs.iter().map(|job| job.source.path.as_str()).collect();
    let files: HashSet<_> = paths.iter().map(|path| identity(&new_root.join(path))).collect();
    let shaders = records.iter().filter(|record| !record.inputs.is_empty());
    let mut sources = shaders.filter_map(|record| records::split_paths(&record.inputs).next());
    sources.any(|source| paths.contains(&*source) || files.contains(&identity(&gone_root.join(&*source))))
}

/// Whether a manifest near either of the two has not been built yet, and names one of these outputs.
pub(super) fn is_awaited(new: &Note, gone: &Note, records: &[Record<'_>], output_directory: &Path) -> bool {
    let folders = HashSet::from([new.root().to_owned(), nearest_folder(&gone.manifest)]);
    let is_new = |manifest: &PathBuf| {
        let Ok(real) = canonical(manifest) else { return false };
        let list = owners::list_name_at(output_directory, &real);
        *manifest != new.manifest && !output_directory.join(cache::DIRECTORY).join(list).exists()
    };
    let names_one = |manifest: PathBuf| {
        let claims = Note { manifest, ..gone.clone() }.claims(output_directory);
        claims.is_some_and(|claims| records.iter().any(|record| claims.outputs.contains(record.name)))
    };
    folders.iter().flat_map(|folder| toml_files(folder)).filter(is_new).any(names_one)
}

fn toml_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = WalkDir::new(folder).max_depth(SEARCH_DEPTH).into_iter().flatten().map(|entry| entry.into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml") && path.is_file())
}
