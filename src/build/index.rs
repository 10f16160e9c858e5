//! The JSON index, which maps each shader and permutation to its file, hash and reflection.

use serde_json::{Map, Value, json};

use super::cache::{self, Record};
use super::plan::Job;
use super::{Builder, Stopped};

/// Writes the index, if the build has one, with each output on a line of its own.
pub(super) fn write<'a>(
    builder: &Builder,
    outputs: impl Iterator<Item = (&'a Job<'a>, &'a Record<'a>)>,
) -> Result<(), Stopped> {
    let Some(name) = &builder.index else { return Ok(()) };
    let entries: Vec<_> = outputs.map(|(job, record)| entry(job, record)).collect();
    let text = format!("{{\"version\":1,\"shaders\":[\n{}\n]}}\n", entries.join(",\n"));
    cache::write_if_changed(&builder.output_directory.join(name), text.as_bytes()).map(|_| ())
}

fn entry(job: &Job<'_>, record: &Record<'_>) -> String {
    let permutation: Map<_, _> = job.variant.macros().map(|(name, value)| (name.to_owned(), json!(value))).collect();
    format!(
        r#"{{"name":{},"source":{},"target":{},"permutation":{},"file":{},"hash":"{:032x}","reflection":{}}}"#,
        json!(job.name),
        json!(job.source.path),
        json!(job.variant.group.target),
        Value::Object(permutation),
        json!(record.file),
        record.hash,
        if record.reflection.is_empty() { "null" } else { &record.reflection },
    )
}
