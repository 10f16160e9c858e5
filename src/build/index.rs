//! The JSON index, which maps each shader and permutation to its file, hash and reflection.

use std::borrow::Cow;
use std::fmt::Write;

use serde_json::{Map, json};

use super::plan::Job;
use super::records::Record;
use super::signatures::INDEX_OPENING;

/// The index, with each output on a line of its own.
pub(super) fn text<'a>(outputs: impl Iterator<Item = (&'a Job<'a>, &'a Record<'a>)>) -> String {
    let mut text = INDEX_OPENING.to_owned();
    for (number, (job, record)) in outputs.enumerate() {
        text += if number == 0 { "\n" } else { ",\n" };
        push_entry(&mut text, job, record);
    }
    text + "\n]}\n"
}

/// A module's interface as JSON, or nothing if it cannot be reflected.
pub(super) fn reflection(found: Option<Result<reflect::Reflection, reflect::Error>>) -> Cow<'static, str> {
    let Some(Ok(reflection)) = found else { return Cow::default() };
    serde_json::to_string(&reflection).unwrap_or_default().into()
}

fn push_entry(text: &mut String, job: &Job<'_>, record: &Record<'_>) {
    let permutation: Map<_, _> = job.variant.macros().map(|(name, value)| (name.to_owned(), json!(value))).collect();
    write!(
        text,
        r#"{{"name":{},"source":{},"target":{},"permutation":{},"file":{},"hash":"{:032x}","reflection":{}}}"#,
        quoted(&job.name),
        quoted(&job.source.path),
        job.variant.group.target.as_deref().map_or_else(|| "null".to_owned(), quoted),
        serde_json::to_string(&permutation).expect("a map of strings is JSON"),
        quoted(&record.file),
        record.hash,
        if record.reflection.is_empty() { "null" } else { &record.reflection },
    )
    .expect("a string takes any text");
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("any string is JSON")
}
