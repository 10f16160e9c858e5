//! The JSON index, which maps each shader and permutation to its file, hash and reflection.

use std::borrow::Cow;

use serde_json::{Map, Value, json};

use super::plan::Job;
use super::records::Record;
use super::signatures::INDEX_OPENING;
use crate::Output;

/// The index, with each output on a line of its own.
pub(super) fn text<'a>(outputs: impl Iterator<Item = (&'a Job<'a>, &'a Record<'a>)>) -> String {
    let entries: Vec<_> = outputs.map(|(job, record)| entry(job, record)).collect();
    format!("{INDEX_OPENING}\n{}\n]}}\n", entries.join(",\n"))
}

/// A module's interface as JSON, or nothing if it cannot be reflected.
pub(super) fn reflection(module: &Output) -> Cow<'static, str> {
    let Output::Binary(words) = module else { return Cow::default() };
    reflect::reflect(words).ok().and_then(|found| serde_json::to_string(&found).ok()).unwrap_or_default().into()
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
