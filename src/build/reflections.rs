//! The reflections that a report and generated types need. Outputs whose interfaces have the same JSON share one.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use super::run::{Build, Outcome};

pub(super) type Reflected = Arc<Result<reflect::Reflection, reflect::Error>>;

/// By their JSON.
#[derive(Default)]
pub(super) struct Reflections(Mutex<HashMap<Arc<str>, Reflected>>);

impl Reflections {
    /// One that has no JSON cannot be told from others, and stays alone.
    pub fn share(&self, json: &Arc<str>, reflection: Result<reflect::Reflection, reflect::Error>) -> Reflected {
        if json.is_empty() {
            return Arc::new(reflection);
        }
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(json.clone()).or_insert_with(|| Arc::new(reflection)).clone()
    }

    fn get(&self, json: &str) -> Option<Reflected> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(json).cloned()
    }
}

impl Build<'_> {
    /// Gives a reflection to each output that this build did not compile. JSON cannot be read back into one, so an
    /// output is compiled for each distinct interface.
    pub(super) fn reflect_the_rest(&self, outcomes: &mut [Outcome<'_>]) {
        let (mut to_compile, mut alike) = (Vec::new(), Vec::new());
        let is_merge = self.builder.shard_folders.is_some();
        let mut seen = HashSet::new();
        for (number, outcome) in outcomes.iter().enumerate() {
            let Some(record) = outcome.record.as_ref().filter(|_| outcome.cached || is_merge) else { continue };
            let json = record.reflection.clone();
            if json.is_empty() || (seen.insert(json.clone()) && self.reflections.get(&json).is_none()) {
                to_compile.push(number);
            } else {
                alike.push((number, json));
            }
        }
        self.run_tasks(
            to_compile,
            |number, program| {
                let job = &self.jobs[number];
                let text = self.source_text(&job.source).ok()?;
                let (compilation, _) = self.run_compiler(job, &text, program).ok()?;
                compilation.reflection
            },
            |number, reflection| {
                let outcome = &mut outcomes[number];
                let known = outcome.record.as_ref().zip(reflection);
                outcome.reflection = known.map(|(record, found)| self.reflections.share(&record.reflection, found));
            },
        );
        for (number, json) in alike {
            outcomes[number].reflection = self.reflections.get(&json);
        }
    }
}
