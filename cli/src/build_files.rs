//! The depfile and the stamp that `build` writes for an outer build system. Neither replaces a file of another kind.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use shaderc_rs::build::Report;
use shaderc_rs::files::{canonical, with_slashes};

use crate::{Result, console, depfile};

pub fn write(depfile: Option<&str>, stamp: Option<&str>, manifest: &Path, report: &Report) -> Result {
    if let Some(file) = stamp
        && contents(file)?.is_some_and(|old| !old.is_empty())
    {
        return Err(format!("--stamp would replace '{file}', which is not empty"));
    }
    if let Some(file) = depfile {
        let rule = rule(stamp, report)?;
        let is_replaceable = |old: Vec<u8>| {
            // An empty file of any other name could be an include that is inactive today.
            if old.is_empty() {
                return file.ends_with(".d") && !is_input(file, report);
            }
            is_earlier_rule(&String::from_utf8_lossy(&old), &rule, manifest)
        };
        if !contents(file)?.is_none_or(is_replaceable) {
            return Err(format!("--depfile would replace '{file}', which is not a depfile of this build"));
        }
        console::write_output(file, rule.as_bytes())?;
    }
    if let Some(file) = stamp {
        console::write_output(file, &[])?;
    }
    Ok(())
}

/// What writing to a path would destroy. A device and standard output hold nothing.
fn contents(file: &str) -> Result<Option<Vec<u8>>> {
    if file == "-" || !Path::new(file).is_file() {
        return Ok(None);
    }
    console::read_input(file).map(Some)
}

fn is_input(file: &str, report: &Report) -> bool {
    let Ok(file) = canonical(Path::new(file)) else { return false };
    report.dependencies.iter().any(|path| canonical(path).is_ok_and(|path| path == file))
}

/// The targets and the dependencies of a text that has the shape that [`rule`] gives.
fn parse_rule(text: &str) -> Option<(&str, HashSet<&str>)> {
    let mut lines = text.lines();
    let first = lines.next()?;
    let dependencies: Vec<_> = lines.map(|line| line.strip_suffix(':')).collect::<Option<_>>()?;
    let targets = first.strip_suffix(&format!(": {}", dependencies.join(" ")))?;
    Some((targets, dependencies.into_iter().collect()))
}

/// A Makefile can have the shape of a depfile, and Ninja reads no comment that could mark ours. So the old rule must
/// also be about this build: it has the same targets, or it has the manifest and another dependency of the new one.
fn is_earlier_rule(old: &str, new: &str, manifest: &Path) -> bool {
    let (Some((old_targets, old)), Some((new_targets, new))) = (parse_rule(old), parse_rule(new)) else { return false };
    let common: HashSet<_> = old.intersection(&new).copied().collect();
    let is_common = |path: &Path| spell(path).is_ok_and(|path| common.contains(path.as_str()));
    let has_manifest = is_common(manifest) || is_common(&manifest.join("shaders.toml"));
    (old_targets == new_targets && !old.is_empty()) || (has_manifest && common.len() > 1)
}

fn spell(path: &Path) -> Result<String> {
    depfile::escape(&with_slashes(&path.components().as_path().to_string_lossy()))
}

/// Each dependency also gets an empty rule, so that Make goes on when a shader has been deleted.
fn rule(stamp: Option<&str>, report: &Report) -> Result<String> {
    let targets: Vec<_> = match stamp {
        Some(stamp) => vec![depfile::escape(stamp)?],
        // A rule needs a target, and a shard can have no share.
        None if report.outputs.is_empty() => report.index.iter().map(|index| spell(index)).collect::<Result<_>>()?,
        None => report.outputs.iter().map(|output| spell(&output.path)).collect::<Result<_>>()?,
    };
    let dependencies: BTreeSet<_> = report.dependencies.iter().map(|path| spell(path)).collect::<Result<_>>()?;
    let dependencies = Vec::from_iter(dependencies);
    Ok(format!("{}: {}\n{}:\n", targets.join(" "), dependencies.join(" "), dependencies.join(":\n")))
}
