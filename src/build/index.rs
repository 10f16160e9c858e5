//! The JSON index, which maps each shader and permutation to its file, hash and reflection.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::plan::Job;
use super::records::Record;
use super::signatures::INDEX_OPENING;

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    source: &'a str,
    target: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<&'a str>,
    permutation: Map<String, Value>,
    file: &'a str,
    hash: String,
    reflection: Option<&'a RawValue>,
}

/// A record holds this as text, so the layout of a program that is up to date is known without linking it.
#[derive(Serialize)]
struct Interface<'a> {
    #[serde(flatten)]
    reflection: &'a reflect::Reflection,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<&'a reflect::PipelineLayout>,
}

/// The index, with each output on a line of its own.
pub(super) fn text<'a>(outputs: impl Iterator<Item = (&'a Job<'a>, &'a Record<'a>)>) -> String {
    let mut text = INDEX_OPENING.to_owned();
    for (number, (job, record)) in outputs.enumerate() {
        text += if number == 0 { "\n" } else { ",\n" };
        text += &serde_json::to_string(&entry(job, record)).expect("an entry's keys are strings");
    }
    text + "\n]}\n"
}

/// A module's interface as JSON, or nothing if it cannot be reflected.
pub(super) fn reflection(
    job: &Job<'_>,
    found: Option<&Result<reflect::Reflection, reflect::Error>>,
) -> Cow<'static, str> {
    let Some(Ok(reflection)) = found else { return Cow::default() };
    let layout = job.program.as_ref().and_then(|program| program.layout());
    serde_json::to_string(&Interface { reflection, layout }).unwrap_or_default().into()
}

fn entry<'a>(job: &'a Job<'_>, record: &'a Record<'_>) -> Entry<'a> {
    Entry {
        name: &job.name,
        source: &job.source.path,
        target: job.variant.group.target.as_deref(),
        program: job.variant.group.program.as_deref(),
        permutation: job.variant.macros().map(|(name, value)| (name.to_owned(), value.into())).collect(),
        file: &record.file,
        hash: format!("{:032x}", record.hash),
        reflection: serde_json::from_str(&record.reflection).ok(),
    }
}
