//! The JSON index, which maps each shader and permutation to its file, hash and reflection.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::matrix::Variant;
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
    #[serde(serialize_with = "permutation")]
    permutation: &'a Variant<'a>,
    file: &'a str,
    hash: String,
    reflection: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inputs: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
}

/// How much an entry says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    ForUsers,
    /// Also what the cache needs.
    ForMerge,
}

/// A record holds this as text, so the layout of a program that is up to date is known without linking it.
#[derive(Serialize)]
struct Interface<'a> {
    #[serde(flatten)]
    reflection: &'a reflect::Reflection,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<&'a reflect::PipelineLayout>,
}

pub(super) fn write<'a>(
    outputs: impl Iterator<Item = (&'a Job<'a>, &'a Record<'a>)>,
    file: &mut dyn Write,
) -> io::Result<()> {
    file.write_all(INDEX_OPENING.as_bytes())?;
    write_entries(outputs, Detail::ForUsers, file)
}

/// Writes each output on a line of its own, and the end of the index.
pub(super) fn write_entries<'a>(
    outputs: impl Iterator<Item = (&'a Job<'a>, &'a Record<'a>)>,
    detail: Detail,
    file: &mut dyn Write,
) -> io::Result<()> {
    // Records share their texts, so each is checked once.
    let mut reflections = HashMap::new();
    let mut line = Vec::new();
    for (number, (job, record)) in outputs.enumerate() {
        let reflection = reflections.entry(record.reflection.as_ptr());
        let reflection = *reflection.or_insert_with(|| serde_json::from_str(&record.reflection).ok());
        line.clear();
        line.extend(if number == 0 { "\n" } else { ",\n" }.as_bytes());
        serde_json::to_writer(&mut line, &entry(job, record, reflection, detail))?;
        file.write_all(&line)?;
    }
    file.write_all(b"\n]}\n")
}

/// A module's interface as JSON, with its program's layout.
pub(super) fn reflection(reflection: &reflect::Reflection, layout: Option<&reflect::PipelineLayout>) -> String {
    serde_json::to_string(&Interface { reflection, layout }).unwrap_or_default()
}

fn entry<'a>(job: &'a Job<'a>, record: &'a Record<'_>, reflection: Option<&'a RawValue>, detail: Detail) -> Entry<'a> {
    Entry {
        name: &job.name,
        source: &job.source.path,
        target: job.variant.group.target.as_deref(),
        program: job.variant.group.program.as_deref(),
        permutation: &job.variant,
        file: &record.file,
        hash: hex(record.hash),
        reflection,
        inputs: (detail == Detail::ForMerge).then_some(&record.inputs),
        key: (detail == Detail::ForMerge).then(|| hex(record.key)),
    }
}

pub(super) fn hex(hash: u128) -> String {
    format!("{hash:032x}")
}

/// Of two rows for one macro, the later counts.
fn permutation<S: Serializer>(variant: &Variant<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut macros: Vec<(&str, Option<&str>)> = Vec::new();
    for (name, value) in variant.macros() {
        match macros.iter_mut().find(|(earlier, _)| *earlier == name) {
            Some(earlier) => earlier.1 = value,
            None => macros.push((name, value)),
        }
    }
    serializer.collect_map(macros)
}
