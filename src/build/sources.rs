//! Finding the shaders that a file's name, a folder or a glob stands for.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use super::Report;
use super::listing::{EVERY_FILE, ListedFile, Listing};
use crate::ShaderKind;
use crate::files::{file_name_start, from_any_system};

/// A shader's path from the build's root, with `/` between folders.
pub(super) struct SourceFile {
    pub path: String,
    /// Where the part starts that names the output: after the folders that the pattern spells out.
    name_start: usize,
    /// If not, `path` only resembles the file's.
    pub is_utf8: bool,
}

impl SourceFile {
    pub fn name(&self) -> &str {
        &self.path[self.name_start..]
    }

    pub fn kind(&self) -> ShaderKind {
        ShaderKind::from_file_name(&self.path)
    }
}

/// Finds the files of patterns, and notes in the report where it has looked.
pub(super) struct Finder<'a> {
    root: &'a Path,
    report: &'a mut Report,
    /// By folder and depth.
    listings: HashMap<(String, usize), Listing>,
}

impl<'a> Finder<'a> {
    pub fn new(root: &'a Path, report: &'a mut Report) -> Self {
        Self { root, report, listings: HashMap::new() }
    }

    pub fn find(&mut self, pattern: &str) -> Result<Vec<SourceFile>, String> {
        let pattern = from_any_system(pattern);
        let literal = self.root.join(&pattern);
        let found = match (literal.metadata(), pattern.find(['*', '?', '['])) {
            (Ok(found), _) if !found.is_dir() => {
                vec![SourceFile { name_start: file_name_start(&pattern), path: pattern, is_utf8: true }]
            }
            (Ok(_), _) => {
                let folder = if pattern == "." { String::new() } else { format!("{}/", pattern.trim_end_matches('/')) };
                let has_stage = |name: &str| {
                    !matches!(ShaderKind::from_file_name(name), ShaderKind::InferFromSource | ShaderKind::SpirvAssembly)
                };
                self.search(&folder, EVERY_FILE, has_stage)?
            }
            (Err(_), Some(wildcard)) => {
                let (folder, glob) = pattern.split_at(file_name_start(&pattern[..wildcard]));
                self.search(folder, glob, |_| true)?
            }
            (Err(_), None) => Vec::new(),
        };
        if found.is_empty() {
            self.report.dependencies.push(nearest_folder(&literal));
            self.report.awaited.push(literal);
        }
        Ok(found)
    }

    fn search(&mut self, folder: &str, glob: &str, accept: impl Fn(&str) -> bool) -> Result<Vec<SourceFile>, String> {
        let depth = if glob.contains("**") { usize::MAX } else { glob.split('/').count() };
        let base = self.root.join(folder);
        let base = if base.as_os_str().is_empty() { Path::new(".") } else { &base };
        let listing = match self.listings.entry((folder.to_owned(), depth)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Listing::read(base, depth, self.report)?),
        };
        let source = |file: &ListedFile| SourceFile {
            path: format!("{folder}{}", file.name),
            name_start: folder.len(),
            is_utf8: file.is_utf8,
        };
        Ok(listing.find(glob, accept, self.report)?.into_iter().map(source).collect())
    }
}

/// The innermost folder around `path` that exists: it changes when `path` comes into being.
pub(super) fn nearest_folder(path: &Path) -> PathBuf {
    path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new(".")).to_owned()
}
