//! Running a build's jobs.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::cache::Cache;
use super::inputs::Inputs;
use super::names::NameSet;
use super::outputs::{self, Outputs};
use super::owners::{self, Others};
use super::plan::{self, Job, Plan};
use super::pool::Pool;
use super::programs::Linked;
use super::records::{self, Record, Stamp};
use super::reflections::{Reflected, Reflections};
use super::signatures::Contents;
use super::summary::summarize;
use super::{Builder, Progress, Report, Stopped, error_in, events, io_error};
use crate::{Message, files, parallel};

/// How many tasks' results wait at most to be put in their places.
const TASKS_PER_BATCH: usize = 1 << 15;

pub(super) struct Build<'a> {
    pub builder: &'a Builder,
    pub jobs: &'a [Job<'a>],
    #[cfg_attr(not(feature = "manifest"), allow(dead_code))]
    pub plan_key: u128,
    pub cache: &'a Cache,
    pub inputs: &'a Inputs<'a>,
    progress: &'a (dyn Fn(Progress<'_>) + Sync),
    /// Lists of inputs, and reflections as JSON.
    pub texts: Pool<str>,
    pub messages: Pool<Message>,
    pub reflections: Reflections,
}

#[derive(Default)]
pub(super) struct Outcome<'a> {
    /// `None` if the job failed.
    pub record: Option<Record<'a>>,
    pub cached: bool,
    pub messages: Vec<Arc<Message>>,
    pub reflection: Option<Reflected>,
    /// An output with something in its way, which waits until every input is known.
    held: Option<Box<[u8]>>,
}

impl<'a> Outcome<'a> {
    /// Writes an output, or holds it if something is in its way.
    pub fn store(&mut self, mut record: Record<'a>, bytes: &[u8], outputs: &Outputs<'_>) -> Result<(), Stopped> {
        if !outputs.write_if_free(&mut record, &|file| file.write_all(bytes))? {
            self.held = Some(bytes.into());
        }
        self.record = Some(record);
        Ok(())
    }
}

type ByName<'a> = HashMap<&'a str, &'a Record<'a>>;

fn by_name<'a>(records: &'a [Record<'a>]) -> ByName<'a> {
    records.iter().map(|record| (record.name, record)).collect()
}

pub(super) fn run(
    builder: &Builder,
    progress: &(dyn Fn(Progress<'_>) + Sync),
    report: &mut Report,
) -> Result<(), Stopped> {
    if let Some(problem) = &builder.problem {
        return Err(builder.error_at(&builder.groups[0], problem.to_owned()));
    }
    if builder.shard.is_some() && builder.shard_folders.is_some() {
        let text = "a build cannot both be a shard and merge shards".to_owned();
        return Err(error_in(builder.description(), None, text));
    }
    let Plan { jobs, key: plan_key } = plan::plan(builder, report)?;
    let cache = Cache::open(builder)?;
    let inputs = Inputs::new(&builder.root);
    let (texts, messages, reflections) = Default::default();
    let build = Build {
        builder,
        jobs: &jobs,
        plan_key,
        cache: &cache,
        inputs: &inputs,
        progress,
        texts,
        messages,
        reflections,
    };
    let finished = build.run(report);
    inputs.report_to(report);
    finished?;
    cache.close();
    Ok(())
}

impl<'a> Build<'a> {
    fn run(&self, report: &mut Report) -> Result<(), Stopped> {
        let Self { builder, jobs, cache, .. } = *self;
        #[cfg(feature = "manifest")]
        let supplies = builder.shard_folders.as_ref().map(|folders| self.gather(folders, report));
        #[cfg(feature = "manifest")]
        let supplies = supplies.transpose().inspect_err(|_| cache.close())?;
        let recorded: Vec<_> = cache.list.records().collect();
        let recorded_by_name = by_name(&recorded);
        let mut outcomes: Vec<_> = jobs.iter().map(|_| Outcome::default()).collect();
        if !recorded.is_empty() {
            let reuse = |number: usize, _: &Linked| self.reuse(&jobs[number], &recorded_by_name);
            self.run_tasks((0..jobs.len()).collect(), reuse, |number, outcome| outcomes[number] = outcome);
        }
        let outdated: Vec<_> = (0..jobs.len()).filter(|&number| !outcomes[number].cached).collect();

        // A build that neither compiles nor gains or loses a file need not look at other manifests.
        let is_settled = outdated.is_empty()
            && builder.side_files().all(|file| recorded_by_name.contains_key(file))
            && recorded.len() == jobs.len() + builder.side_files().count();
        drop(recorded_by_name);
        let lists = if is_settled { Vec::new() } else { owners::other_lists(builder, &cache.list) };
        let mut earlier = Cow::Borrowed(&recorded[..]);
        let mut others = Others::default();
        if !is_settled {
            others = owners::settle(builder, jobs, &cache.list, &lists, earlier.to_mut())
                .map_err(|error| io_error(&builder.output_directory, "write here", &error))?;
        }
        report.dependencies.extend(others.manifests_in_conflict());
        let outputs = Outputs::new(builder, cache, self.inputs, &others, &earlier);

        let make = |number: usize, program: &Linked| {
            let job = &jobs[number];
            self.make(job, &outputs, |outcome| {
                #[cfg(feature = "manifest")]
                if let Some(supplies) = &supplies {
                    let (record, bytes) = self.fetch(job, &supplies[number])?;
                    return outcome.store(record, &bytes, &outputs);
                }
                self.compile(job, program, &outputs, outcome)
            })
        };
        self.run_tasks(outdated, make, |number, outcome| outcomes[number] = outcome);
        if !is_settled {
            self.clear_the_way(&outcomes, &outputs);
            self.write_held(&mut outcomes, &outputs, report);
        }
        let types_are_current =
            || builder.types_to_write().iter().all(|file| outputs.current(&file.name, file.key(&outcomes)).is_some());
        if builder.reflects || !types_are_current() {
            self.reflect_the_rest(&mut outcomes);
        }
        summarize(builder, jobs, &outcomes, report);
        if !is_settled && builder.lists_outputs {
            report.events = events::list(builder, jobs, &outcomes, &earlier, &outputs.written());
        }
        self.finish(outcomes, &outputs, &earlier, report)
    }

    /// Does `work` for the jobs with these numbers, on every thread, and hands each result to `keep`.
    pub fn run_tasks<R: Send>(
        &self,
        mut numbers: Vec<usize>,
        work: impl Fn(usize, &Linked) -> R + Sync,
        mut keep: impl FnMut(usize, R),
    ) {
        let jobs = self.jobs;
        numbers.sort_by_key(|&number| jobs[number].task);
        let tasks: Vec<_> = numbers.chunk_by(|&first, &second| jobs[first].task == jobs[second].task).collect();
        for batch in tasks.chunks(TASKS_PER_BATCH) {
            let results = parallel::map(batch, self.builder.threads, |task| {
                let program = Linked::default();
                task.iter().map(|&number| (number, work(number, &program))).collect::<Vec<_>>()
            });
            results.into_iter().flatten().for_each(|(number, result)| keep(number, result));
        }
    }

    fn reuse<'b>(&self, job: &Job<'_>, earlier: &ByName<'b>) -> Outcome<'b> {
        let is_current = |record: &Record<'_>| {
            records::split_paths(&record.inputs).next().is_some_and(|source| source == job.source.path)
                && record.key == self.inputs.key(job.variant.key() ^ self.cache.compiler, &record.inputs)
        };
        let Some(&record) = earlier.get(job.name.as_str()).filter(|record| is_current(record)) else {
            return Outcome::default();
        };
        let Some(stamp) = outputs::verify(self.builder, self.cache, record) else { return Outcome::default() };
        (self.progress)(Progress { name: &job.name, cached: true, total: self.jobs.len() });
        Outcome { record: Some(Record { stamp, ..record.clone() }), cached: true, ..Outcome::default() }
    }

    /// The outcome of a job that is not up to date, which `produce` fills in.
    fn make(
        &self,
        job: &Job<'_>,
        outputs: &Outputs<'_>,
        produce: impl FnOnce(&mut Outcome<'a>) -> Result<(), Stopped>,
    ) -> Outcome<'a> {
        let mut outcome = Outcome::default();
        let allowed = if self.builder.share_identical { Ok(()) } else { outputs.check_owner(&job.name) };
        if let Err(message) = allowed.and_then(|()| produce(&mut outcome)) {
            outcome.messages.push(message.into());
        }
        (self.progress)(Progress { name: &job.name, cached: false, total: self.jobs.len() });
        outcome
    }

    /// Deletes the stale files that stand where a held output, its folder or the index must go.
    fn clear_the_way(&self, outcomes: &[Outcome<'_>], outputs: &Outputs<'_>) {
        let held = outcomes.iter().filter(|outcome| outcome.held.is_some());
        let held = held.filter_map(|outcome| Some(&*outcome.record.as_ref()?.file));
        let waiting: NameSet = held.chain(self.builder.side_files()).collect();
        if !waiting.is_empty() {
            let named = plan::named_files(self.builder, self.jobs);
            let shared = outcomes.iter().filter_map(|outcome| Some(&*outcome.record.as_ref()?.file));
            outputs.remove_stale(named.chain(shared), |file| waiting.collides_with(file));
        }
    }

    fn write_held(&self, outcomes: &mut [Outcome<'_>], outputs: &Outputs<'_>, report: &mut Report) {
        for (job, outcome) in self.jobs.iter().zip(outcomes) {
            let (Some(output), Some(record)) = (outcome.held.take(), &mut outcome.record) else { continue };
            let contents = Contents::Shader(job.variant.group.format);
            match outputs.write_last(record, &|file| file.write_all(&output), contents) {
                Ok(warning) => outcome.messages.extend(warning.map(Arc::new)),
                Err(message) => {
                    report.awaited.push(self.builder.output_directory.join(&*record.file));
                    outcome.messages.push(message.into());
                    outcome.record = None;
                }
            }
        }
    }

    /// Writes the index and generated types, deletes stale files and saves the list.
    fn finish(
        &self,
        outcomes: Vec<Outcome<'_>>,
        outputs: &Outputs<'_>,
        earlier: &[Record<'_>],
        report: &mut Report,
    ) -> Result<(), Stopped> {
        let mut side_files = Vec::new();
        #[cfg(feature = "manifest")]
        if let Some(name) = self.builder.index_to_write() {
            side_files.push((name, self.write_index(name, &outcomes, outputs, report)));
        }
        for file in self.builder.types_to_write() {
            side_files.push((file.name.as_str(), self.write_types(file, &outcomes, outputs, report)));
        }
        // The last good output of a shader that now fails stays, and is still ours to delete later.
        let earlier_by_name = LazyCell::new(|| by_name(earlier));
        let last_good = |name: &str| earlier_by_name.get(name).map(|&record| record.clone());
        let shaders = self.jobs.iter().zip(outcomes).map(|(job, outcome)| (job.name.as_str(), outcome.record));
        let records = shaders.chain(side_files).filter_map(|(name, record)| record.or_else(|| last_good(name)));
        let mut records: Vec<_> = records.collect();
        if self.builder.shard.is_some() {
            // A stamp holds a time. Without one, the next build reads the file.
            records.iter_mut().for_each(|record| record.stamp = Stamp::default());
        }
        if records == earlier {
            return Ok(());
        }
        report.changed_outputs = true;
        let undeleted = self.remove_stale(&records, outputs);
        records.splice(..0, undeleted);
        self.cache.list.save(&records).map_err(|error| io_error(&self.cache.list.path, "write", &error))
    }

    /// Deletes the files that are no longer outputs, and returns the records of those that are still to be deleted.
    fn remove_stale<'b>(&self, records: &[Record<'_>], outputs: &Outputs<'b>) -> Vec<Record<'b>> {
        let files = || records.iter().map(|record| &*record.file);
        // Where case does not matter, an output whose name changed only in case is still the same file.
        let folded = LazyCell::new(|| files().map(|file| (file.to_lowercase(), file)).collect::<HashMap<_, _>>());
        let identity = |file: &str| files::identity(&self.builder.output_directory.join(file));
        let is_current = |old: &str| folded.get(&old.to_lowercase()).is_some_and(|new| identity(new) == identity(old));
        outputs.remove_stale(files(), |old| !is_current(old))
    }
}
