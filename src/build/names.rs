//! The names of outputs.

use std::collections::HashSet;
use std::path::{Component, Path};

use super::cache;
use super::matrix::Variant;
use super::sources::SourceFile;
use crate::Format;

/// Parts that are empty leave no gap, so this also serves a group with no target, program or matrix.
const DEFAULT_TEMPLATE: &str = "{target}/{program}/{dir}/{file}{permutation}.{ext}";

/// The output's name, from the group's template.
pub(super) fn output_name(source: &SourceFile, variant: &Variant<'_>) -> Result<String, String> {
    let group = variant.group;
    let template = group.name_template.as_deref().unwrap_or(DEFAULT_TEMPLATE);
    let (directory, file) = source.name().rsplit_once('/').unwrap_or(("", source.name()));
    let mut name = String::with_capacity(template.len() + source.name().len());
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        let (variable, after) =
            after.split_once('}').ok_or_else(|| format!("the name '{template}' has a `{{` with no `}}`"))?;
        name += before;
        match (variable, variant.macros().find(|(macro_name, _)| *macro_name == variable)) {
            (_, Some((_, choice))) => push_choice(&mut name, choice),
            ("dir", _) => name += directory,
            ("file", _) => name += file,
            ("stem", _) => name += file.rsplit_once('.').map_or(file, |(stem, _)| stem),
            ("target", _) => name += group.target.as_deref().unwrap_or_default(),
            ("program", _) => name += group.program.as_deref().unwrap_or_default(),
            ("ext", _) => name += group.format.extension(),
            ("permutation", _) => {
                for (macro_name, choice) in variant.macros() {
                    name.extend(["-", macro_name, "_"]);
                    push_choice(&mut name, choice);
                }
            }
            _ => {
                return Err(format!(
                    "`{{{variable}}}` is not dir, file, stem, target, program, permutation, ext or a macro of the matrix"
                ));
            }
        }
        rest = after;
    }
    checked(&(name + rest))
}

/// What generated code names an output after.
pub(super) fn without_extension(name: &str, format: Format) -> &str {
    name.strip_suffix(format.extension()).and_then(|name| name.strip_suffix('.')).unwrap_or(name)
}

/// A value may be any text, but stays within one part of a path.
fn push_choice(name: &mut String, choice: Option<&str>) {
    let is_kept = |character: char| character.is_alphanumeric() || matches!(character, '.' | '-');
    name.extend(choice.unwrap_or("0").chars().map(|character| if is_kept(character) { character } else { '_' }));
}

/// The name without empty parts, if it stays inside the output directory.
pub(super) fn checked(name: &str) -> Result<String, String> {
    let name = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/");
    let stays_inside = Path::new(&name).components().all(|part| matches!(part, Component::Normal(_)));
    let is_cache = |part: &str| {
        part.get(..cache::DIRECTORY.len()).is_some_and(|start| start.eq_ignore_ascii_case(cache::DIRECTORY))
    };
    let is_in_cache = name.split('/').any(is_cache);
    if name.is_empty() || !stays_inside || is_in_cache {
        return Err(format!("'{name}' cannot be the name of a file in the output directory"));
    }
    #[cfg(windows)]
    if let Some(part) = name.split('/').find(|part| !crate::files::windows::is_valid_name(part)) {
        return Err(format!(
            "'{name}' cannot be the name of an output, since Windows does not allow the name '{part}'"
        ));
    }
    Ok(name)
}

/// The folders that lead to a file, the outermost first.
pub(super) fn folders_of(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.match_indices('/').map(|(end, _)| &name[..end])
}

/// Names of files, without regard to case.
#[derive(Default)]
pub(super) struct NameSet {
    files: HashSet<String>,
    folders: HashSet<String>,
}

impl<'a> FromIterator<&'a str> for NameSet {
    fn from_iter<Names: IntoIterator<Item = &'a str>>(names: Names) -> Self {
        let files: HashSet<_> = names.into_iter().map(str::to_lowercase).collect();
        let folders = files.iter().flat_map(|file| folders_of(file)).map(str::to_owned).collect();
        Self { files, folders }
    }
}

impl NameSet {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.files.contains(&name.to_lowercase())
    }

    /// Whether a file cannot stand beside these: it is one of them, it is a folder of one, or one is a folder of it.
    pub fn collides_with(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.files.contains(&name)
            || self.folders.contains(&name)
            || folders_of(&name).any(|folder| self.files.contains(folder))
    }
}
