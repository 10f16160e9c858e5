//! What a build changed, for a program that reloads shaders.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::Builder;
use super::plan::Job;
use super::records::Record;
use super::run::Outcome;

/// What became of one output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It is new, has new bytes, or has been restored.
    Written {
        /// The output's name.
        name: String,
        /// The file that holds it.
        path: PathBuf,
    },
    /// It did not compile, or could not be written. Its last good file stays.
    Failed {
        /// The output's name.
        name: String,
    },
    /// It is no longer an output of this build.
    Removed {
        /// The output's name.
        name: String,
    },
}

/// Removals come first. `written` has the names of the outputs whose files this build wrote.
pub(super) fn list(
    builder: &Builder,
    jobs: &[Job<'_>],
    outcomes: &[Outcome<'_>],
    earlier: &[Record<'_>],
    written: &HashSet<String>,
) -> Vec<Event> {
    // The index and generated types have no inputs of their own.
    let earlier = || earlier.iter().filter(|record| !record.inputs.is_empty());
    let mut seen: HashSet<_> = jobs.iter().map(|job| job.name.as_str()).collect();
    let removed = earlier().filter(|record| seen.insert(record.name));
    let mut events: Vec<_> = removed.map(|record| Event::Removed { name: record.name.to_owned() }).collect();
    let files: HashMap<_, _> = earlier().map(|record| (record.name, (&record.file, record.hash))).collect();
    for (job, outcome) in jobs.iter().zip(outcomes).filter(|(_, outcome)| !outcome.cached) {
        let name = job.name.clone();
        match &outcome.record {
            None => events.push(Event::Failed { name }),
            // Under `share-identical` an output can change to a file that is already there.
            Some(record) if written.contains(&name) || files.get(record.name) != Some(&(&record.file, record.hash)) => {
                events.push(Event::Written { name, path: builder.output_directory.join(&*record.file) });
            }
            Some(_) => {}
        }
    }
    events
}
