//! Reading `shaders.toml`.
//!
//! Options can stand at the top, in a `[[shaders]]` entry and in a `[targets.NAME]` table, and are applied in that
//! order. Each entry makes one group for each of its targets.

use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::values::{Entries, Parsed, Value, boolean, choice, entries, expected, get, integer, list, named, string};
use super::{Builder, DEFAULT_MANIFEST, Group, Stopped, error_in, io_error, names};
use crate::settings::DebugInfo;
use crate::{
    CompileOptions, Format, Freeze, Limit, OptimizationLevel, ResourceKind, ShaderKind, SpirvVersion, TargetEnv,
    parse_version_profile,
};

const TOP_KEYS: [&str; 6] = ["version", "output", "index", "share-identical", "targets", "shaders"];
const ENTRY_KEYS: [&str; 4] = ["files", "matrix", "exclude", "targets"];

const RESOURCE_KINDS: [(&str, ResourceKind); 5] = [
    ("ubo", ResourceKind::Buffer),
    ("ssbo", ResourceKind::StorageBuffer),
    ("texture", ResourceKind::Texture),
    ("sampler", ResourceKind::Sampler),
    ("image", ResourceKind::Image),
];

type Switch = fn(&mut CompileOptions<'static>, bool);

const SWITCHES: [(&str, Switch); 11] = [
    ("auto-bind-uniforms", CompileOptions::set_auto_bind_uniforms),
    ("auto-map-locations", CompileOptions::set_auto_map_locations),
    ("auto-combined-image-sampler", CompileOptions::set_auto_combined_image_sampler),
    ("hlsl-offsets", CompileOptions::set_hlsl_offsets),
    ("invert-y", CompileOptions::set_invert_y),
    ("nan-clamp", CompileOptions::set_nan_clamp),
    ("preserve-bindings", CompileOptions::set_preserve_bindings),
    ("preserve-names", CompileOptions::set_preserve_names),
    ("vulkan-rules-relaxed", CompileOptions::set_vulkan_rules_relaxed),
    ("all-warnings", |options, on| options.settings.frontend.all_warnings = on),
    ("warnings-as-errors", |options, on| options.settings.warnings_as_errors = on),
];

type Setter = fn(&mut Group, &mut CompileOptions<'static>, &Value<'_>) -> Parsed;

macro_rules! setters {
    ($($key:literal |$group:pat_param, $options:pat_param, $value:ident| $effect:expr;)*) => {
        &[$(($key, |$group, $options, $value| {
            $effect;
            Ok(())
        }),)*]
    };
}

const SETTERS: &[(&str, Setter)] = setters! {
    "name" |group, _, value| group.name_template = Some(string(value)?.to_owned());
    "stage" |group, _, value| group.stage = Some(named(value, "a stage, such as \"frag\"", ShaderKind::from_name)?);
    "emit" |group, _, value| group.format = named(value, &Format::names().collect::<Vec<_>>().join(", "), Format::from_name)?;
    "include" |group, _, value| for directory in list(value) {
        group.include_directories.push(string(directory)?.replace('\\', "/").into());
    };
    "defines" |_, options, value| for (name, value) in entries(value)? {
        options.settings.frontend.defines.set_or_remove(name.get_ref(), choice(value)?.as_deref());
    };
    "limits" |_, options, value| for (name, value) in entries(value)? {
        let limit = Limit::ALL.iter().find(|limit| limit.name() == *name.get_ref());
        let limit = limit.ok_or_else(|| (name.span(), format!("`{name}` is not a limit")))?;
        options.set_limit(*limit, integer(value)?);
    };
    "binding-bases" |_, options, value| for (name, value) in entries(value)? {
        let kind = lookup(&RESOURCE_KINDS, name.get_ref());
        let kind = kind.ok_or_else(|| (name.span(), format!("`{name}` is not ubo, ssbo, texture, sampler or image")))?;
        options.set_binding_base(kind, integer(value)?);
    };
    "specialize" |_, options, value| for (id, value) in entries(value)? {
        let id = id.get_ref().parse().map_err(|_| (id.span(), format!("`{id}` is not the number of a constant")))?;
        options.specialize(id, choice(value)?.as_deref().unwrap_or("false"));
    };
    "freeze" |_, options, value| options.set_freeze(named(value, "none, given or all", Freeze::from_name)?);
    "split-samplers" |_, options, value| options.set_split_samplers(integer(value)?);
    "optimize" |_, options, value| options.set_optimization_level(named(value, "none, size or performance", level)?);
    "debug" |_, options, value| options.settings.debug_info = named(value, "none, lines or full", debug_info)?;
    "std" |_, options, value| {
        let (version, profile) = named(value, "a version, such as \"450\"", |text| parse_version_profile(text).ok())?;
        options.set_forced_version_profile(version, profile)
    };
    "target-env" |_, options, value| {
        let (env, version) = named(value, "vulkan1.0 to vulkan1.4, or opengl", TargetEnv::from_name)?;
        options.set_target_env(env, version as u32)
    };
    "target-spv" |_, options, value| options.set_target_spirv(named(value, "spv1.0 to spv1.6", SpirvVersion::from_name)?);
};

fn level(name: &str) -> Option<OptimizationLevel> {
    use OptimizationLevel::{Performance, Size, Zero};
    lookup(&[("none", Zero), ("size", Size), ("performance", Performance)], name)
}

fn debug_info(name: &str) -> Option<DebugInfo> {
    use DebugInfo::{Lines, NonSemantic, None};
    lookup(&[("none", None), ("lines", Lines), ("full", NonSemantic)], name)
}

fn lookup<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
}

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
        if extension == "glsl" || crate::ShaderKind::from_name(&extension).is_some() {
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
        let top = Spanned::new(0..0, DeValue::Table(top.into_inner()));
        let version = get(&top, "version").ok_or((0..0, "the manifest must say `version = 1`".to_owned()))?;
        if integer(version) != Ok(1) {
            return Err(expected(version, "1, the only version of the format that this compiler reads"));
        }
        let defaults = with_options(Group::default(), &top, &TOP_KEYS)?;
        self.read_outputs(&top)?;
        let targets = get(&top, "targets").map(entries).transpose()?.unwrap_or_default();
        targets.iter().try_for_each(|(_, target)| with_options(Group::default(), target, &[]).map(drop))?;
        let shaders = get(&top, "shaders").map(list).filter(|shaders| !shaders.is_empty());
        for entry in shaders.ok_or((0..0, "the manifest has no `[[shaders]]`".to_owned()))? {
            let group = read_entry(Group { line: Some(line_of(entry.span())), ..defaults.clone() }, entry)?;
            let chosen = chosen_targets(entry, &targets)?;
            for (name, target) in &chosen {
                self.groups.push(with_options(Group { target: Some(name.to_string()), ..group.clone() }, target, &[])?);
            }
            self.groups.extend(chosen.is_empty().then_some(group));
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
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes[..] {
        return Err(error_in(path, None, "the manifest is encoded as UTF-16; save it as UTF-8".to_owned()));
    }
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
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

fn read_entry(group: Group, entry: &Value<'_>) -> Parsed<Group> {
    let mut group = with_options(group, entry, &ENTRY_KEYS)?;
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
        let choices = entries(exclusion)?.into_iter().map(|(name, value)| {
            let row = group.matrix.iter().position(|(known, _)| known == name.get_ref());
            let row = row.ok_or_else(|| (name.span(), format!("`{name}` is not in this entry's matrix")))?;
            let choice = Some(choice(value)?).filter(|choice| group.matrix[row].1.contains(choice));
            Ok((row, choice.ok_or_else(|| expected(value, &format!("one of the matrix's values for `{name}`")))?))
        });
        let choices = choices.collect::<Parsed<_>>()?;
        group.exclusions.push(choices);
    }
    Ok(group)
}

/// Applies the options in a table, whose other keys must be among `others`.
fn with_options(mut group: Group, table: &Value<'_>, others: &[&str]) -> Parsed<Group> {
    let mut options = CompileOptions { settings: std::mem::take(&mut group.settings), include_callback: None };
    for (key, value) in entries(table)? {
        if let Some(set) = lookup(SETTERS, key.get_ref()) {
            set(&mut group, &mut options, value)?;
        } else if let Some(set) = lookup(&SWITCHES, key.get_ref()) {
            set(&mut options, boolean(value)?);
        } else if !others.contains(key.get_ref()) {
            let known = others.iter().copied().chain(SETTERS.iter().map(|row| row.0)).chain(SWITCHES.map(|row| row.0));
            return Err((
                key.span(),
                format!("unknown key `{key}`; the keys here are {}", known.collect::<Vec<_>>().join(", ")),
            ));
        }
    }
    Ok(Group { settings: options.settings, ..group })
}
