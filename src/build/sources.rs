//! Finding the shaders that a file's name, a folder or a glob stands for.

use std::collections::HashSet;
use std::path::{Path, PathBuf, is_separator};

use glob::{MatchOptions, Pattern};
use walkdir::{DirEntry, WalkDir};

use super::{Builder, cache};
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

/// The files that `pattern` matches. The folders that were searched are added to `searched`.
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
            let has_stage =
                |file: &SourceFile| !matches!(file.kind(), ShaderKind::InferFromSource | ShaderKind::SpirvAssembly);
            walk(builder, (&folder, "**/*"), has_stage, searched)?
        }
        (Err(_), Some(wildcard)) => {
            let (folder, glob) = pattern.split_at(after_last_folder(&pattern[..wildcard]));
            walk(builder, (folder, glob), |_| true, searched)?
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

/// The files under `folder` that `glob` matches and `accept` takes, leaving out hidden ones and outputs of builds.
fn walk(
    builder: &Builder,
    (folder, glob): (&str, &str),
    accept: impl Fn(&SourceFile) -> bool,
    searched: &mut Vec<PathBuf>,
) -> Result<Vec<SourceFile>, String> {
    let matcher = Pattern::new(glob).map_err(|error| format!("'{glob}' is not a valid glob: {}", error.msg))?;
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let depth = if glob.contains("**") { usize::MAX } else { glob.split(is_separator).count() };
    let base =
        Some(builder.root.join(folder)).filter(|base| !base.as_os_str().is_empty()).unwrap_or_else(|| ".".into());
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let (mut files, mut output_directories) = (Vec::new(), Vec::<PathBuf>::new());
    for entry in WalkDir::new(&base).max_depth(depth).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            Ok(entry) => entry,
            // A folder that is not there, or a link that leads nowhere or in a circle, holds no shader.
            Err(error) if error.io_error().is_none_or(|cause| cause.kind() == std::io::ErrorKind::NotFound) => continue,
            Err(error) => return Err(error.to_string()),
        };
        let name =
            entry.path().strip_prefix(&base).unwrap_or(entry.path()).to_string_lossy().replace(is_separator, "/");
        let file = SourceFile { path: format!("{folder}{name}"), name_start: folder.len() };
        if entry.file_type().is_dir() && entry.depth() < depth {
            output_directories.extend(cache::is_output_directory(entry.path()).then(|| entry.path().to_owned()));
            // Depending on a folder of outputs would make each build the cause of another.
            let holds_outputs =
                output_directories.iter().any(|outputs| *outputs != base && entry.path().starts_with(outputs));
            searched.extend((!holds_outputs).then(|| entry.into_path()));
        } else if !entry.file_type().is_dir() && accept(&file) && matcher.matches_with(&name, options) {
            files.push((entry.into_path(), file));
        }
    }
    output_directories.retain(|outputs| files.iter().any(|(path, _)| path.starts_with(outputs)));
    let written: HashSet<_> = output_directories.iter().flat_map(|outputs| cache::written_files(outputs)).collect();
    files.retain(|(path, _)| !written.contains(path));
    if !output_directories.is_empty() {
        searched.extend(files.iter().filter_map(|(path, _)| path.parent()).map(Path::to_owned));
    }
    Ok(files.into_iter().map(|(_, file)| file).collect())
}
