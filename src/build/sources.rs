//! Finding the shaders that a file's name, a folder or a glob stands for.

use std::path::{Path, PathBuf, is_separator};

use glob::{MatchOptions, Pattern};
use walkdir::{DirEntry, WalkDir};

use super::Builder;
use crate::ShaderKind;

/// A shader's path from the build's root, with `/` between folders.
pub(super) struct SourceFile {
    pub path: String,
    /// Where the part starts that names the output: after the folders that the pattern spells out.
    name_start: usize,
}

impl SourceFile {
    pub fn name(&self) -> &str {
        &self.path[self.name_start..]
    }

    /// What the extension says, which for `sky.frag.glsl` is the one before the last.
    pub fn kind(&self) -> ShaderKind {
        let name = self.path.strip_suffix(".glsl").unwrap_or(&self.path);
        ShaderKind::from_extension(name.rsplit_once('.').map_or("", |(_, extension)| extension))
    }
}

/// The files that `pattern` matches, in order. The folders that were searched are added to `searched`.
pub(super) fn find(builder: &Builder, pattern: &str, searched: &mut Vec<PathBuf>) -> Result<Vec<SourceFile>, String> {
    let pattern = if cfg!(windows) { pattern.to_owned() } else { pattern.replace('\\', "/") };
    let after_last_folder = |text: &str| text.rfind(is_separator).map_or(0, |last| last + 1);
    let literal = builder.root.join(&pattern);
    let found = match (literal.metadata(), pattern.find(['*', '?', '['])) {
        (Ok(found), _) if !found.is_dir() => {
            vec![SourceFile { name_start: after_last_folder(&pattern), path: pattern.clone() }]
        }
        (Ok(_), _) => {
            let folder =
                if pattern == "." { String::new() } else { format!("{}/", pattern.trim_end_matches(is_separator)) };
            let mut files = walk(builder, &folder, "**/*", searched)?;
            files.retain(|file| !matches!(file.kind(), ShaderKind::InferFromSource | ShaderKind::SpirvAssembly));
            files
        }
        (Err(_), Some(wildcard)) => {
            let (folder, glob) = pattern.split_at(after_last_folder(&pattern[..wildcard]));
            walk(builder, folder, glob, searched)?
        }
        (Err(_), None) => Vec::new(),
    };
    if found.is_empty() {
        searched.push(nearest_folder(&literal));
        return Err(format!("no shader matches '{pattern}'"));
    }
    Ok(found)
}

/// The innermost folder around `path` that exists: it changes when `path` comes into being.
pub(super) fn nearest_folder(path: &Path) -> PathBuf {
    path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new(".")).to_owned()
}

/// The files under `folder` that `glob` matches, leaving out hidden ones and the build's own outputs.
fn walk(builder: &Builder, folder: &str, glob: &str, searched: &mut Vec<PathBuf>) -> Result<Vec<SourceFile>, String> {
    let matcher = Pattern::new(glob).map_err(|error| format!("'{glob}' is not a valid glob: {}", error.msg))?;
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let depth = if glob.contains("**") { usize::MAX } else { glob.split(is_separator).count() };
    let base =
        Some(builder.root.join(folder)).filter(|base| !base.as_os_str().is_empty()).unwrap_or_else(|| ".".into());
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0
            || !(is_hidden || entry.file_type().is_dir() && super::cache::is_output_directory(entry.path()))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(&base).max_depth(depth).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            Ok(entry) => entry,
            // A folder that is not there, or a link that leads nowhere or in a circle, holds no shader.
            Err(error) if error.io_error().is_none_or(|cause| cause.kind() == std::io::ErrorKind::NotFound) => continue,
            Err(error) => return Err(error.to_string()),
        };
        let name =
            entry.path().strip_prefix(&base).unwrap_or(entry.path()).to_string_lossy().replace(is_separator, "/");
        if entry.file_type().is_dir() {
            searched.extend((entry.depth() < depth).then(|| entry.into_path()));
        } else if matcher.matches_with(&name, options) {
            files.push(SourceFile { path: format!("{folder}{name}"), name_start: folder.len() });
        }
    }
    files.sort_unstable_by(|first, second| first.path.cmp(&second.path));
    Ok(files)
}
