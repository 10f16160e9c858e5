//! Running a build's jobs, and gathering what they say.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_128;

use super::cache::{self, Cache, Record};
use super::inputs::{Inputs, Tracker};
use super::plan::{self, Job};
use super::{Builder, Built, Progress, Report, Stopped, error_in};
use crate::{Compilation, Message, Source, parallel, pipeline};

struct Build<'a> {
    builder: &'a Builder,
    cache: &'a Cache,
    earlier: HashMap<&'a str, &'a Record<'a>>,
    inputs: &'a Inputs<'a>,
}

struct Outcome<'a> {
    /// `None` if the job failed.
    record: Option<Record<'a>>,
    cached: bool,
    messages: Vec<Message>,
}

pub(super) fn run(
    builder: &Builder,
    progress: &(dyn Fn(Progress<'_>) + Sync),
    report: &mut Report,
) -> Result<(), Stopped> {
    if let Some(problem) = builder.problem {
        return Err(builder.error_at(&builder.groups[0], problem.to_owned()));
    }
    let jobs = plan::plan(builder, &mut report.dependencies)?;
    let cache = Cache::open(&builder.output_directory)?;
    let earlier: Vec<_> = cache.records().collect();
    let inputs = Inputs::new(&builder.root);
    let by_name = earlier.iter().map(|record| (record.name, record)).collect();
    let build = Build { builder, cache: &cache, earlier: by_name, inputs: &inputs };
    let outcomes = parallel::map(&jobs, builder.threads, |job| {
        let outcome = build.reuse(job).unwrap_or_else(|| build.compile(job));
        progress(Progress { name: &job.name, cached: outcome.cached, total: jobs.len() });
        outcome
    });
    build.summarize(&jobs, &outcomes, report);
    let finished = build.finish(&jobs, outcomes, &earlier);
    report.dependencies.extend(inputs.into_dependencies());
    finished
}

impl<'a> Build<'a> {
    fn reuse(&self, job: &'a Job<'a>) -> Option<Outcome<'a>> {
        let &record = self.earlier.get(job.name.as_str())?;
        let is_current = record.inputs.split('\n').next() == Some(&job.source.path)
            && record.key == self.inputs.key(job.variant.key, &record.inputs);
        let stamp = is_current.then(|| self.cache.verify(record))??;
        Some(Outcome { record: Some(Record { stamp, ..record.clone() }), cached: true, messages: Vec::new() })
    }

    fn compile(&self, job: &'a Job<'a>) -> Outcome<'a> {
        let mut messages = Vec::new();
        let record = self.try_compile(job, &mut messages).unwrap_or_else(|message| {
            messages.push(*message);
            None
        });
        Outcome { record, cached: false, messages }
    }

    fn try_compile(&self, job: &'a Job<'a>, messages: &mut Vec<Message>) -> Result<Option<Record<'a>>, Stopped> {
        let (group, path) = (job.variant.group, job.source.path.as_str());
        let text = self.inputs.get(path).text.and_then(|text| text.ok_or_else(|| "there is no such file".to_owned()));
        let text = text.map_err(|problem| error_in(&self.builder.root.join(path), None, problem))?;
        let mut settings = Cow::Borrowed(&group.settings);
        job.variant.macros().for_each(|(name, value)| settings.to_mut().frontend.defines.set_or_remove(name, value));
        let tracker =
            Tracker { inputs: self.inputs, directories: &group.include_directories, tried: RefCell::default() };
        let source = Source { name: path, text: &text, kind: group.stage.unwrap_or_else(|| job.source.kind()) };
        let compile = |format| pipeline::run(source, format, &settings, &tracker);

        let Compilation { output, messages: said, .. } = compile(group.format);
        messages.extend(said.into_iter().map(|message| relocate(message, &self.builder.root)));
        let Ok(output) = output else { return Ok(None) };
        let reflection = Cow::Borrowed("");
        #[cfg(feature = "manifest")]
        let reflection = match group.format {
            _ if self.builder.index.is_none() => reflection,
            crate::Format::Spirv => super::index::reflection(&output),
            _ => compile(crate::Format::Spirv).output.map_or(reflection, |words| super::index::reflection(&words)),
        };
        let hash = xxh3_128(output.as_bytes());
        let file = match self.builder.share_identical {
            true => Cow::Owned(format!("{hash:032x}.{}", group.format.extension())),
            false => Cow::Borrowed(job.name.as_str()),
        };
        let stamp = cache::write_if_changed(&self.builder.output_directory.join(&*file), output.as_bytes())?;
        let mut tried = tracker.tried.into_inner();
        tried.sort_unstable();
        tried.dedup();
        let inputs = tried.iter().fold(path.to_owned(), |inputs, path| inputs + "\n" + path);
        // Warnings are not kept, so a shader that has some is compiled each time to show them again.
        let key = if messages.is_empty() { self.inputs.key(job.variant.key, &inputs) } else { 0 };
        Ok(Some(Record { name: &job.name, file, inputs: inputs.into(), key, hash, stamp, reflection }))
    }

    fn summarize(&self, jobs: &[Job<'_>], outcomes: &[Outcome<'_>], report: &mut Report) {
        // For each distinct message: its place in the report, its first job, and how many jobs have it.
        let mut shared: HashMap<&Message, (usize, &Job<'_>, usize)> = HashMap::new();
        for (job, outcome) in jobs.iter().zip(outcomes) {
            let mut seen = HashSet::new();
            for message in outcome.messages.iter().filter(|&message| seen.insert(message)) {
                let first = || {
                    report.messages.push(message.clone());
                    (report.messages.len() - 1, job, 0)
                };
                shared.entry(message).or_insert_with(first).2 += 1;
            }
            let Some(record) = &outcome.record else {
                report.failed += 1;
                continue;
            };
            let path = self.builder.output_directory.join(&*record.file);
            report.outputs.push(Built { name: job.name.clone(), path, format: job.variant.group.format });
            report.compiled += usize::from(!outcome.cached);
        }
        for (place, job, count) in shared.into_values() {
            report.messages[place].notes.extend(match count {
                1 if job.variant.choices.is_empty() => None,
                1 => Some(format!("note: in the permutation '{}'", job.name)),
                _ => Some(format!("note: in {count} permutations, the first being '{}'", job.name)),
            });
        }
    }

    /// Writes the index, deletes stale files and saves the cache.
    fn finish(&self, jobs: &'a [Job<'a>], outcomes: Vec<Outcome<'a>>, earlier: &[Record<'a>]) -> Result<(), Stopped> {
        #[cfg(feature = "manifest")]
        super::index::write(
            self.builder,
            jobs.iter().zip(&outcomes).filter_map(|(job, done)| Some((job, done.record.as_ref()?))),
        )?;
        // The last good output of a shader that now fails stays, and is still ours to delete later.
        let last_good = |job: &Job<'_>| self.earlier.get(job.name.as_str()).map(|&record| record.clone());
        let records = jobs.iter().zip(outcomes).filter_map(|(job, outcome)| outcome.record.or_else(|| last_good(job)));
        let records: Vec<_> = records.collect();
        if records == earlier {
            return Ok(());
        }
        let files: HashSet<_> = records.iter().map(|record| &*record.file).collect();
        let stale: Vec<_> = earlier.iter().filter(|record| !files.contains(&*record.file)).collect();
        // Where case does not matter, an output whose name changed only in case is still the same file.
        let is_current = |old: &Record<'_>, folded: &HashMap<String, &str>| {
            let identity = |file: &str| crate::files::identity(&self.builder.output_directory.join(file));
            folded.get(&old.file.to_lowercase()).is_some_and(|new| identity(new) == identity(&old.file))
        };
        let folded = files.iter().filter(|_| !stale.is_empty()).map(|&file| (file.to_lowercase(), file)).collect();
        stale.iter().filter(|record| !is_current(record, &folded)).for_each(|record| self.cache.remove(record));
        self.cache.save(&records)
    }
}

/// Makes a message's paths, which are from the build's root, lead to the files from the current directory.
fn relocate(mut message: Message, root: &Path) -> Message {
    for file in message.labels.iter_mut().map(|label| &mut label.file).chain([&mut message.file]) {
        *file = root.join(&*file).to_string_lossy().into_owned();
    }
    message
}
