//! Reading `shaders.toml`.
//!
//! Options can stand at the top, in a `[[shaders]]` or `[[programs]]` entry and in a `[targets.NAME]` table, and are
//! applied in that order. Each entry makes one group for each of its targets.

use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::types::TypesFile;
use super::values::{Entries, Parsed, Value, boolean, choice, entries, expected, get, integer, list, named, string};
use super::{Builder, Choice, DEFAULT_MANIFEST, Group, Stopped, error_in, io_error, names};
use crate::host_types::Generator;
use crate::options::{self, Problem, Row};
use crate::{Format, Settings, ShaderKind};

const TOP_KEYS: [&str; 8] =
    ["version", "output", "index", "share-identical", "types", "targets", "shaders", "programs"];
const TYPES_KEYS: [&str; 4] = ["emit", "name", "bytemuck", "map"];
const ENTRY_KEYS: [&str; 4] = ["files", "matrix", "exclude", "targets"];
const PROGRAM_KEYS: [&str; 5] = ["program", "files", "matrix", "exclude", "targets"];
/// Keys that stand wherever an option can, but say what to compile and not how.
const GROUP_KEYS: [&str; 3] = ["name", "stage", "emit"];

const UTF_16_BYTE_ORDER_MARKS: [[u8; 2]; 2] = [[0xff, 0xfe], [0xfe, 0xff]];
/// Where a mistake is reported that has no place of its own.
const START: Range<usize> = 0..0;

impl Builder {
    /// Reads a manifest. For a folder it is the `shaders.toml` in there, and if there is none, the folder's shaders are
    /// built with the default options.
    pub fn from_manifest(path: impl AsRef<Path>) -> Result<Self, Box<crate::Message>> {
        let mut path = path.as_ref().to_owned();
        if path.is_dir() {
            if !path.join(DEFAULT_MANIFEST).exists() {
                let group = Group { patterns: vec![".".to_owned()], ..Group::default() };
                return Ok(Self { manifest: Some(path.clone()), ..Self::with_groups(path, vec![group]) });
            }
            path.push(DEFAULT_MANIFEST);
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if extension == "glsl" || ShaderKind::from_name(&extension).is_some() {
            return Err(error_in(&path, None, "this is a shader, but a build takes a manifest or a folder".to_owned()));
        }
        let text = read(&path)?;
        let line_ends: Vec<_> = text.match_indices('\n').map(|(end, _)| end).collect();
        let line_of = |span: Range<usize>| line_ends.partition_point(|&end| end < span.start) as u32 + 1;
        let mut builder = Self::with_groups(path.parent().unwrap_or(Path::new("")).to_owned(), Vec::new());
        builder
            .read_manifest(&text, &line_of)
            .map_err(|(span, problem)| error_in(&path, Some(line_of(span)), problem))?;
        Ok(Self { manifest: Some(path), ..builder })
    }

    /// Writes a JSON index of the outputs, under this name in the output directory.
    pub fn index(mut self, name: &str) -> Self {
        self.index = Some(names::checked(name).unwrap_or_else(|_| name.to_owned()));
        self.index_is_given = true;
        self
    }

    fn read_manifest(&mut self, text: &str, line_of: &dyn Fn(Range<usize>) -> u32) -> Parsed {
        let top =
            DeTable::parse(text).map_err(|error| (error.span().unwrap_or_default(), error.message().to_owned()))?;
        let top = Spanned::new(START, DeValue::Table(top.into_inner()));
        let version = get(&top, "version").ok_or((START, "the manifest must say `version = 1`".to_owned()))?;
        if integer(version) != Ok(1) {
            return Err(expected(version, "1, the only version of the format that this compiler reads"));
        }
        let defaults = with_options(Group::default(), &top, &TOP_KEYS)?;
        self.read_outputs(&top)?;
        let targets = get(&top, "targets").map(entries).transpose()?.unwrap_or_default();
        // A target that no entry uses is checked too.
        for (_, target) in &targets {
            with_options(Group::default(), target, &[])?;
        }
        let [shaders, programs] = ["shaders", "programs"].map(|key| get(&top, key).map(list).unwrap_or_default());
        if shaders.is_empty() && programs.is_empty() {
            return Err((START, "the manifest has no `[[shaders]]` or `[[programs]]`".to_owned()));
        }
        for (index, entry) in shaders.iter().chain(programs).enumerate() {
            let group = Group { line: Some(line_of(entry.span())), ..defaults.clone() };
            let group =
                if index < shaders.len() { read_entry(group, entry, &ENTRY_KEYS) } else { read_program(group, entry) }?;
            let chosen = chosen_targets(entry, &targets)?;
            for (name, target) in &chosen {
                self.groups.push(with_options(Group { target: Some(name.to_string()), ..group.clone() }, target, &[])?);
            }
            if chosen.is_empty() {
                self.groups.push(group);
            }
        }
        Ok(())
    }

    fn read_outputs(&mut self, top: &Value<'_>) -> Parsed {
        if let Some(directory) = get(top, "output") {
            self.output_directory = self.root.join(string(directory)?.replace('\\', "/"));
        }
        if let Some(name) = get(top, "index") {
            self.index = Some(names::checked(string(name)?).map_err(|problem| (name.span(), problem))?);
        }
        for table in get(top, "types").map(list).unwrap_or_default() {
            self.types.push(read_types(table)?);
        }
        if let Some(share) = get(top, "share-identical") {
            self.share_identical = boolean(share)?;
            if self.share_identical && self.index.is_none() {
                return Err((
                    share.span(),
                    "shared outputs can only be found through an index; set `index` too".to_owned(),
                ));
            }
        }
        Ok(())
    }
}

/// The manifest's text. TOML itself allows neither other encodings, even in comments, nor a lone CR.
fn read(path: &Path) -> Result<String, Stopped> {
    let bytes = crate::files::read(path).map_err(|error| io_error(path, "read the manifest", &error))?;
    if UTF_16_BYTE_ORDER_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
        return Err(error_in(path, None, "the manifest is encoded as UTF-16; save it as UTF-8".to_owned()));
    }
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

fn read_types(table: &Value<'_>) -> Parsed<TypesFile> {
    if let Some((key, _)) = entries(table)?.iter().find(|(key, _)| !TYPES_KEYS.contains(key.get_ref())) {
        return Err((key.span(), format!("unknown key `{key}`; the keys here are {}", TYPES_KEYS.join(", "))));
    }
    let emit = get(table, "emit").ok_or_else(|| (table.span(), "these types have no `emit`".to_owned()))?;
    let mut generator = named(emit, "rust or c", |language| match language {
        "rust" => Some(Generator::rust()),
        "c" => Some(Generator::c()),
        _ => None,
    })?;
    if let Some(derives) = get(table, "bytemuck") {
        generator = generator.bytemuck(boolean(derives)?);
    }
    for (glsl, host) in get(table, "map").map(entries).transpose()?.unwrap_or_default() {
        generator = generator.map(glsl.get_ref(), string(host)?);
    }
    generator.check().map_err(|error| (table.span(), error.to_string()))?;
    let mut file = TypesFile::new(generator);
    if let Some(name) = get(table, "name") {
        file.name = names::checked(string(name)?).map_err(|problem| (name.span(), problem))?;
    }
    Ok(file)
}

fn chosen_targets<'a>(entry: &Value<'_>, targets: &Entries<'a>) -> Parsed<Entries<'a>> {
    let Some(names) = get(entry, "targets") else { return Ok(targets.clone()) };
    let find = |name| {
        named(name, "the name of a `[targets.NAME]` table", |name| {
            targets.iter().find(|(known, _)| *known.get_ref() == name)
        })
    };
    list(names).iter().map(|name| find(name).cloned()).collect()
}

fn read_program(group: Group, entry: &Value<'_>) -> Parsed<Group> {
    if let Some(stage) = get(entry, "stage") {
        return Err((stage.span(), "the files of a program say their own stages, by name or by pragma".to_owned()));
    }
    let group = read_entry(group, entry, &PROGRAM_KEYS)?;
    let name =
        get(entry, "program").ok_or_else(|| (entry.span(), "this entry has no `program` to name it".to_owned()))?;
    Ok(Group { program: Some(string(name)?.to_owned()), ..group })
}

fn read_entry(group: Group, entry: &Value<'_>, keys: &[&str]) -> Parsed<Group> {
    let mut group = with_options(group, entry, keys)?;
    let files = get(entry, "files").map(list).filter(|files| !files.is_empty());
    let files = files.ok_or_else(|| (entry.span(), "this entry has no `files`".to_owned()))?;
    group.patterns = files.iter().map(|pattern| string(pattern).map(str::to_owned)).collect::<Parsed<_>>()?;
    for (name, values) in get(entry, "matrix").map(entries).transpose()?.unwrap_or_default() {
        if list(values).is_empty() {
            return Err(expected(values, "at least one value"));
        }
        group.matrix.push((name.to_string(), list(values).iter().map(choice).collect::<Parsed<_>>()?));
    }
    for exclusion in get(entry, "exclude").map(list).unwrap_or_default() {
        group.exclusions.push(read_exclusion(exclusion, &group.matrix)?);
    }
    Ok(group)
}

fn read_exclusion(exclusion: &Value<'_>, matrix: &[(String, Vec<Choice>)]) -> Parsed<Vec<(usize, Choice)>> {
    let mut choices = Vec::new();
    for (name, value) in entries(exclusion)? {
        let Some(row) = matrix.iter().position(|(known, _)| known == name.get_ref()) else {
            return Err((name.span(), format!("`{name}` is not in this entry's matrix")));
        };
        let (_, values) = &matrix[row];
        let choice = choice(value)?;
        if !values.contains(&choice) {
            return Err(expected(value, &format!("one of the matrix's values for `{name}`")));
        }
        choices.push((row, choice));
    }
    Ok(choices)
}

/// Applies the options in a table, whose other keys must be among `others`.
fn with_options(mut group: Group, table: &Value<'_>, others: &[&str]) -> Parsed<Group> {
    for (key, value) in entries(table)? {
        match *key.get_ref() {
            "name" => group.name_template = Some(string(value)?.to_owned()),
            "stage" => group.stage = Some(named(value, "a stage, such as \"frag\"", ShaderKind::from_name)?),
            "emit" => group.format = named(value, &Format::names().collect::<Vec<_>>().join(", "), Format::from_name)?,
            name if others.contains(&name) => {}
            name => {
                let row = options::find(name).ok_or_else(|| (key.span(), unknown_key(name, others)))?;
                set_option(row, &mut group.settings, value)?;
            }
        }
    }
    group.include_directories.extend(group.settings.take_include_directories());
    Ok(group)
}

fn unknown_key(key: &str, others: &[&str]) -> String {
    let mut known = others.to_vec();
    known.extend(GROUP_KEYS);
    known.extend(options::rows().map(|row| row.name));
    format!("unknown key `{key}`; the keys here are {}", known.join(", "))
}

fn set_option(row: &Row, settings: &mut Settings, value: &Value<'_>) -> Parsed {
    match row.value {
        options::Value::Switch(apply) => apply(settings, boolean(value)?),
        options::Value::Number(apply) => apply(settings, integer(value)?),
        options::Value::Word { expected, apply, .. } => named(value, expected, |word| apply(settings, word))?,
        options::Value::Words { apply, .. } => {
            let words = list(value).iter().map(string).collect::<Parsed<Vec<_>>>()?;
            apply(settings, &words).map_err(|problem| (value.span(), problem.to_string()))?;
        }
        options::Value::Path(apply) => {
            for path in list(value) {
                apply(settings, &string(path)?.replace('\\', "/"));
            }
        }
        options::Value::Pair { apply, .. } => {
            for (key, value) in entries(value)? {
                let applied = apply(settings, key.get_ref(), choice(value)?.as_deref());
                applied.map_err(|problem| in_pair(&key, value, problem))?;
            }
        }
        options::Value::Numbers { apply, .. } => {
            for (key, value) in entries(value)? {
                apply(settings, key.get_ref(), integer(value)?).map_err(|problem| in_pair(&key, value, problem))?;
            }
        }
    }
    Ok(())
}

fn in_pair(key: &Spanned<&str>, value: &Value<'_>, problem: Problem) -> (Range<usize>, String) {
    match problem {
        Problem::Expected(what) => expected(value, what),
        Problem::Other(message) => (key.span(), message),
    }
}
