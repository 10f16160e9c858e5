//! Gathering what a build's jobs say into its report.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::plan::Job;
use super::run::Outcome;
use super::{Builder, Built, Report};
use crate::Message;
use crate::files::respell;

pub(super) fn summarize(builder: &Builder, jobs: &[Job<'_>], outcomes: &[Outcome<'_>], report: &mut Report) {
    add_messages(jobs, outcomes, &mut report.messages);
    for (job, outcome) in jobs.iter().zip(outcomes) {
        let Some(record) = &outcome.record else {
            report.failed += 1;
            continue;
        };
        if outcome.cached {
            report.up_to_date += 1;
        } else {
            report.compiled += 1;
        }
        if builder.lists_outputs {
            report.outputs.push(built(builder, job, &record.file, outcome));
        }
    }
}

fn built(builder: &Builder, job: &Job<'_>, file: &str, outcome: &Outcome<'_>) -> Built {
    let group = job.variant.group;
    let permutation = job.variant.macros().map(|(name, value)| (name.to_owned(), value.map(str::to_owned)));
    let reflection = match outcome.reflection.as_deref() {
        Some(Ok(reflection)) if builder.reflects => Some(reflection.clone()),
        _ => None,
    };
    let folders = group.target.iter().chain(&group.program).map(String::as_str);
    let family = folders.chain([job.source.name()]).collect::<Vec<_>>().join("/");
    Built {
        name: job.name.clone(),
        path: builder.output_directory.join(file),
        format: group.format,
        permutation: permutation.collect(),
        reflection,
        family: (job.variant.group_number, family),
    }
}

/// A message that one or more jobs have.
struct Shared<'a> {
    /// Where it is in the report.
    place: usize,
    first: &'a Job<'a>,
    jobs: usize,
}

/// Adds each distinct message once, with a note of the permutations that have it.
fn add_messages(jobs: &[Job<'_>], outcomes: &[Outcome<'_>], messages: &mut Vec<Message>) {
    let mut by_message = HashMap::new();
    for (job, outcome) in jobs.iter().zip(outcomes) {
        let mut seen_in_job = HashSet::new();
        for message in &outcome.messages {
            if !seen_in_job.insert(message) {
                continue;
            }
            let shared = by_message.entry(message).or_insert(Shared { place: messages.len(), first: job, jobs: 0 });
            if shared.jobs == 0 {
                messages.push(Message::clone(message));
            }
            shared.jobs += 1;
        }
    }
    for Shared { place, first, jobs } in by_message.into_values() {
        let notes = &mut messages[place].notes;
        if jobs > 1 {
            notes.push(format!("note: in {jobs} permutations, the first being '{}'", first.name));
        } else if first.variant.has_macros() {
            notes.push(format!("note: in the permutation '{}'", first.name));
        }
    }
}

/// Makes a message's paths, which are from the build's root, lead to the files from the current directory.
pub(super) fn relocate(mut message: Message, root: &Path) -> Message {
    let files = message.labels.iter_mut().map(|label| &mut label.file).chain([&mut message.file]);
    for file in files.filter(|file| *file != "<command line>") {
        *file = respell(root.join(&*file)).to_string_lossy().into_owned();
    }
    message
}
