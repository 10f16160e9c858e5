//! The depfile and the stamp that `build` writes for an outer build system. Neither replaces a file of another kind.

use std::path::Path;

use shaderc_rs::build::Report;

use crate::{Result, console, depfile};

pub fn write(depfile: Option<&str>, stamp: Option<&str>, report: &Report) -> Result {
    if let Some(file) = stamp
        && contents(file)?.is_some_and(|old| !old.is_empty())
    {
        return Err(format!("--stamp would replace '{file}', which is not empty"));
    }
    if let Some(file) = depfile {
        let is_replaceable = |old: Vec<u8>| if old.is_empty() { !is_input(file, report) } else { is_rule(&old) };
        if !contents(file)?.is_none_or(is_replaceable) {
            return Err(format!("--depfile would replace '{file}', which is not a depfile"));
        }
        console::write_output(file, rule(stamp, report)?.as_bytes())?;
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
    let Ok(file) = Path::new(file).canonicalize() else { return false };
    report.dependencies.iter().any(|path| path.canonicalize().is_ok_and(|path| path == file))
}

/// Whether a text has the shape that [`rule`] gives.
fn is_rule(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let mut lines = text.lines();
    let Some(first) = lines.next() else { return false };
    let dependencies: Option<Vec<_>> = lines.map(|line| line.strip_suffix(':')).collect();
    dependencies.is_some_and(|dependencies| first.ends_with(&format!(": {}", dependencies.join(" "))))
}

/// Each dependency also gets an empty rule, so that Make goes on when a shader has been deleted.
fn rule(stamp: Option<&str>, report: &Report) -> Result<String> {
    let spell = |path: &Path| depfile::escape(&path.components().as_path().to_string_lossy());
    let targets: Vec<_> = match stamp {
        Some(stamp) => vec![depfile::escape(stamp)?],
        None => report.outputs.iter().map(|output| spell(&output.path)).collect::<Result<_>>()?,
    };
    let mut dependencies: Vec<_> = report.dependencies.iter().map(|path| spell(path)).collect::<Result<_>>()?;
    dependencies.dedup();
    Ok(format!("{}: {}\n{}:\n", targets.join(" "), dependencies.join(" "), dependencies.join(":\n")))
}
