//! Running a build's jobs, and gathering what they say.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::OnceLock;

use xxhash_rust::xxh3::xxh3_128;

use super::cache::{self, Cache, Record};
use super::inputs::{Inputs, Tracker};
use super::plan::{self, Job};
use super::{Builder, Built, Progress, Report, Stopped, error_in};
use crate::{Compilation, Message, Output, Source, files, parallel, pipeline};

struct Build<'a> {
    builder: &'a Builder,
    cache: &'a Cache,
    earlier: HashMap<&'a str, &'a Record<'a>>,
    inputs: &'a Inputs<'a>,
    /// The identities of all that the build reads, which are known only after the last compile.
    protected: OnceLock<HashSet<String>>,
}

#[derive(Default)]
struct Outcome<'a> {
    /// `None` if the job failed.
    record: Option<Record<'a>>,
    cached: bool,
    messages: Vec<Message>,
    /// An output that would replace a file that no build wrote, and so waits until every input is known.
    held: Option<Output>,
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
    let cache = Cache::open(builder)?;
    let earlier: Vec<_> = cache.records().collect();
    let inputs = Inputs::new(&builder.root);
    let by_name = earlier.iter().map(|record| (record.name, record)).collect();
    let build = Build { builder, cache: &cache, earlier: by_name, inputs: &inputs, protected: OnceLock::new() };
    let mut outcomes = parallel::map(&jobs, builder.threads, |job| {
        let outcome = build.reuse(job).unwrap_or_else(|| build.compile(job));
        progress(Progress { name: &job.name, cached: outcome.cached, total: jobs.len() });
        outcome
    });
    outcomes.iter_mut().for_each(|outcome| build.write_held(outcome));
    build.summarize(&jobs, &outcomes, report);
    let finished = build.finish(&jobs, outcomes, &earlier);
    report.dependencies.extend(inputs.into_dependencies());
    finished
}

impl<'a> Build<'a> {
    fn reuse(&self, job: &'a Job<'a>) -> Option<Outcome<'a>> {
        let &record = self.earlier.get(job.name.as_str())?;
        let is_current = record.inputs.split('\n').next() == Some(&job.source.path)
            && record.key == self.inputs.key(job.variant.key ^ self.cache.compiler, &record.inputs);
        let stamp = is_current.then(|| self.cache.verify(record))??;
        Some(Outcome { record: Some(Record { stamp, ..record.clone() }), cached: true, ..Outcome::default() })
    }

    fn compile(&self, job: &'a Job<'a>) -> Outcome<'a> {
        let mut outcome = Outcome::default();
        if let Err(message) = self.try_compile(job, &mut outcome) {
            outcome.messages.push(*message);
        }
        outcome
    }

    fn try_compile(
        &self,
        job: &'a Job<'a>,
        Outcome { record, messages, held, .. }: &mut Outcome<'a>,
    ) -> Result<(), Stopped> {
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
        let Ok(output) = output else { return Ok(()) };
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
        let stamp = if self.is_free(&file) {
            cache::write_if_changed(&self.builder.output_directory.join(&*file), output.as_bytes())?
        } else {
            *held = Some(output);
            cache::Stamp::default()
        };
        let mut tried = tracker.tried.into_inner();
        tried.sort_unstable();
        tried.dedup();
        let inputs = tried.iter().fold(path.to_owned(), |inputs, path| inputs + "\n" + path);
        // Warnings are not kept, so a shader that has some is compiled each time to show them again.
        let key = if messages.is_empty() { self.inputs.key(job.variant.key ^ self.cache.compiler, &inputs) } else { 0 };
        *record = Some(Record { name: &job.name, file, inputs: inputs.into(), key, hash, stamp, reflection });
        Ok(())
    }

    /// Whether there is no such file in the output directory, or only one that an earlier build wrote.
    fn is_free(&self, file: &str) -> bool {
        !self.builder.output_directory.join(file).exists()
            || self.earlier.get(file).is_some_and(|record| record.file == file && self.cache.verify(record).is_some())
    }

    /// Writes a file once all jobs are done, unless it is a source, an include or the manifest.
    fn write_last(&self, file: &str, bytes: &[u8]) -> Result<cache::Stamp, Stopped> {
        let path = self.builder.output_directory.join(file);
        let manifest = self.builder.manifest.as_deref();
        let inputs = || self.inputs.identities().into_iter().chain(manifest.map(files::identity)).collect();
        if !self.is_free(file) && self.protected.get_or_init(inputs).contains(&files::identity(&path)) {
            return Err(error_in(&path, None, "an output would replace this file, which the build reads".to_owned()));
        }
        cache::write_if_changed(&path, bytes)
    }

    fn write_held(&self, outcome: &mut Outcome<'a>) {
        let (Some(output), Some(record)) = (outcome.held.take(), &mut outcome.record) else { return };
        match self.write_last(&record.file, output.as_bytes()) {
            Ok(stamp) => record.stamp = stamp,
            Err(message) => {
                outcome.messages.push(*message);
                outcome.record = None;
            }
        }
    }

    /// Writes the index, if there is one. Its record lets a later build delete it.
    #[cfg(feature = "manifest")]
    fn write_index(&self, jobs: &[Job<'_>], outcomes: &[Outcome<'_>]) -> Option<Result<Record<'a>, Stopped>> {
        let name = self.builder.index.as_deref()?;
        let text =
            super::index::text(jobs.iter().zip(outcomes).filter_map(|(job, done)| Some((job, done.record.as_ref()?))));
        let record = Record { name, file: name.into(), hash: xxh3_128(text.as_bytes()), ..Record::default() };
        Some(self.write_last(name, text.as_bytes()).map(|stamp| Record { stamp, ..record }))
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
        let index = self.write_index(jobs, &outcomes);
        #[cfg(not(feature = "manifest"))]
        let index: Option<Result<Record<'a>, Stopped>> = None;
        // The last good output of a shader that now fails stays, and is still ours to delete later.
        let last_good = |job: &Job<'_>| self.earlier.get(job.name.as_str()).map(|&record| record.clone());
        let records = jobs.iter().zip(outcomes).filter_map(|(job, outcome)| outcome.record.or_else(|| last_good(job)));
        let records: Vec<_> = records.chain(index.iter().flatten().cloned()).collect();
        if records != earlier {
            self.remove_stale(earlier, &records);
            self.cache.save(&records)?;
        }
        index.transpose().map(drop)
    }

    fn remove_stale(&self, earlier: &[Record<'_>], records: &[Record<'_>]) {
        let files: HashSet<_> = records.iter().map(|record| &*record.file).collect();
        let stale: Vec<_> = earlier.iter().filter(|record| !files.contains(&*record.file)).collect();
        // Where case does not matter, an output whose name changed only in case is still the same file.
        let is_current = |old: &Record<'_>, folded: &HashMap<String, &str>| {
            let identity = |file: &str| files::identity(&self.builder.output_directory.join(file));
            folded.get(&old.file.to_lowercase()).is_some_and(|new| identity(new) == identity(&old.file))
        };
        let folded = files.iter().filter(|_| !stale.is_empty()).map(|&file| (file.to_lowercase(), file)).collect();
        stale.iter().filter(|record| !is_current(record, &folded)).for_each(|record| self.cache.remove(record));
    }
}

/// Makes a message's paths, which are from the build's root, lead to the files from the current directory.
fn relocate(mut message: Message, root: &Path) -> Message {
    let files = message.labels.iter_mut().map(|label| &mut label.file).chain([&mut message.file]);
    for file in files.filter(|file| *file != "<command line>") {
        *file = root.join(&*file).to_string_lossy().into_owned();
    }
    message
}
