//! The files of generated types that a build writes beside its outputs.

use super::plan::Job;
use super::records::NEVER_CURRENT;
use super::run::Outcome;
use super::{Builder, Stopped, cache, error_in, names};
use crate::host_types::{Generator, Language};

#[derive(Clone, Debug)]
pub(super) struct TypesFile {
    pub name: String,
    pub generator: Generator,
}

impl Builder {
    /// Generates [host types](crate::host_types) for all the outputs, as `types.rs` or `types.h` in the output
    /// directory. [`build_for_cargo`](Self::build_for_cargo) puts Rust types in its module too.
    pub fn types(mut self, generator: Generator) -> Self {
        let file = TypesFile::new(generator);
        self.types.retain(|other| other.name != file.name);
        self.types.push(file);
        self
    }
}

impl TypesFile {
    pub fn new(generator: Generator) -> Self {
        let name = if generator.language == Language::Rust { "types.rs" } else { "types.h" };
        Self { name: name.to_owned(), generator }
    }

    /// Stands for all that decides the text.
    pub fn key(&self, outcomes: &[Outcome<'_>]) -> u128 {
        let records = outcomes.iter().filter_map(|outcome| outcome.record.as_ref());
        let keys: Vec<_> = records.map(|record| (record.name, record.key)).collect();
        if keys.iter().any(|&(_, key)| key == NEVER_CURRENT) { NEVER_CURRENT } else { cache::hash_of(&(self, keys)) }
    }

    /// Outputs that have no reflection, such as preprocessed text, are left out.
    pub fn text(&self, builder: &Builder, jobs: &[Job<'_>], outcomes: &[Outcome<'_>]) -> Result<String, Stopped> {
        let error = |text: String| error_in(&builder.output_directory.join(&self.name), None, text);
        let mut shaders = Vec::new();
        for (job, outcome) in jobs.iter().zip(outcomes) {
            let Some(reflection) = outcome.reflection.as_deref() else { continue };
            let reflection = reflection.as_ref().map_err(|problem| error(format!("'{}': {problem}", job.name)))?;
            shaders.push((names::without_extension(&job.name, job.variant.group.format), reflection));
        }
        self.generator.generate(&shaders).map_err(|problem| error(problem.to_string()))
    }
}
