//! Running a build's jobs.

use std::borrow::Cow;
use std::cell::{LazyCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::cache::Cache;
use super::inputs::{Inputs, Tracker};
use super::names::NameSet;
use super::outputs::{self, Outputs};
use super::owners::{self, Others};
use super::plan::{self, Job};
use super::records::{self, Record, Stamp};
use super::signatures::Contents;
use super::sources::SourceFile;
use super::summary::{relocate, summarize};
use super::{Builder, Progress, Report, Stopped, error_in, events, io_error};
use crate::{Compilation, Message, Output, Settings, Source, files, parallel, pipeline};

pub(super) struct Build<'a> {
    pub builder: &'a Builder,
    pub jobs: &'a [Job<'a>],
    cache: &'a Cache,
    pub inputs: &'a Inputs<'a>,
    progress: &'a (dyn Fn(Progress<'_>) + Sync),
}

#[derive(Default)]
pub(super) struct Outcome<'a> {
    /// `None` if the job failed.
    pub record: Option<Record<'a>>,
    pub cached: bool,
    pub messages: Vec<Message>,
    pub reflection: Option<Result<reflect::Reflection, reflect::Error>>,
    /// An output with something in its way, which waits until every input is known.
    held: Option<Output>,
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
    let jobs = plan::plan(builder, report)?;
    let cache = Cache::open(builder)?;
    let inputs = Inputs::new(&builder.root);
    let finished = Build { builder, jobs: &jobs, cache: &cache, inputs: &inputs, progress }.run(report);
    inputs.report_to(report);
    finished?;
    cache.close();
    Ok(())
}

impl<'a> Build<'a> {
    fn run(&self, report: &mut Report) -> Result<(), Stopped> {
        let Self { builder, jobs, cache, .. } = *self;
        let recorded: Vec<_> = cache.list.records().collect();
        let recorded_by_name = by_name(&recorded);
        let mut outcomes = parallel::map(jobs, builder.threads, |job| self.reuse(job, &recorded_by_name));
        let outdated: Vec<_> = (0..jobs.len()).filter(|&number| !outcomes[number].cached).collect();

        // A build that neither compiles nor gains or loses a file need not look at other manifests.
        let is_settled = outdated.is_empty()
            && builder.side_files().all(|file| recorded_by_name.contains_key(file))
            && recorded.len() == jobs.len() + builder.side_files().count();
        let lists = if is_settled { Vec::new() } else { owners::other_lists(builder, &cache.list) };
        let mut earlier = Cow::Borrowed(&recorded[..]);
        let mut others = Others::default();
        if !is_settled {
            others = owners::settle(builder, jobs, &cache.list, &lists, earlier.to_mut())
                .map_err(|error| io_error(&builder.output_directory, "write here", &error))?;
        }
        report.dependencies.extend(others.manifests_in_conflict());
        let outputs = Outputs::new(builder, cache, self.inputs, &others, &earlier);

        let compiled = parallel::map(&outdated, builder.threads, |&number| self.compile(&jobs[number], &outputs));
        for (number, outcome) in outdated.into_iter().zip(compiled) {
            outcomes[number] = outcome;
        }
        if !is_settled {
            self.clear_the_way(&outcomes, &outputs);
            self.write_held(&mut outcomes, &outputs, report);
        }
        let types_are_current =
            || builder.types.iter().all(|file| outputs.current(&file.name, file.key(&outcomes)).is_some());
        if builder.reflects || !types_are_current() {
            self.reflect_cached(&mut outcomes);
        }
        summarize(builder, jobs, &outcomes, report);
        if !is_settled {
            report.events = events::list(builder, jobs, &outcomes, &earlier, &outputs.written());
        }
        self.finish(outcomes, &outputs, &earlier, report)
    }

    fn reuse<'b>(&self, job: &Job<'_>, earlier: &ByName<'b>) -> Outcome<'b> {
        let is_current = |record: &Record<'_>| {
            records::split_paths(&record.inputs).next().is_some_and(|source| source == job.source.path)
                && record.key == self.inputs.key(job.variant.key ^ self.cache.compiler, &record.inputs)
        };
        let Some(&record) = earlier.get(job.name.as_str()).filter(|record| is_current(record)) else {
            return Outcome::default();
        };
        let Some(stamp) = outputs::verify(self.builder, self.cache, record) else { return Outcome::default() };
        (self.progress)(Progress { name: &job.name, cached: true, total: self.jobs.len() });
        Outcome { record: Some(Record { stamp, ..record.clone() }), cached: true, ..Outcome::default() }
    }

    fn compile(&self, job: &'a Job<'a>, outputs: &Outputs<'_>) -> Outcome<'a> {
        let mut outcome = Outcome::default();
        if let Err(message) = self.try_compile(job, outputs, &mut outcome) {
            outcome.messages.push(*message);
        }
        (self.progress)(Progress { name: &job.name, cached: false, total: self.jobs.len() });
        outcome
    }

    pub fn source_text(&self, source: &SourceFile) -> Result<Arc<Vec<u8>>, String> {
        if !source.is_utf8 {
            return Err("this file's path is not UTF-8; rename it".to_owned());
        }
        self.inputs.get(&source.path).text?.ok_or_else(|| "there is no such file".to_owned())
    }

    pub fn settings<'b>(&self, job: &Job<'b>) -> Cow<'b, Settings> {
        let (builder, group) = (self.builder, job.variant.group);
        let mut settings = Cow::Borrowed(&group.settings);
        if builder.reflects || builder.side_files().next().is_some() {
            settings.to_mut().reflects = true;
        }
        for (name, value) in job.variant.macros() {
            settings.to_mut().frontend.defines.set_or_remove(name, value);
        }
        settings
    }

    /// Also returns each path at which an include was looked for, and those of the other stages of a program.
    fn run_compiler(&self, job: &Job<'_>, text: &[u8]) -> Result<(Compilation, Vec<String>), String> {
        if let Some(program) = &job.program {
            return self.linked_stage(job, program);
        }
        let (group, settings) = (job.variant.group, self.settings(job));
        let tracker =
            Tracker { inputs: self.inputs, directories: &group.include_directories, tried: RefCell::default() };
        let source = Source { name: &job.source.path, text, kind: group.stage.unwrap_or_else(|| job.source.kind()) };
        Ok((pipeline::run(source, group.format, &settings, &tracker), tracker.tried.into_inner()))
    }

    /// The cache holds no reflection that can be read back, so the outputs that are up to date are compiled for theirs.
    fn reflect_cached(&self, outcomes: &mut [Outcome<'_>]) {
        let cached: Vec<_> = (0..outcomes.len()).filter(|&number| outcomes[number].cached).collect();
        let reflections = parallel::map(&cached, self.builder.threads, |&number| {
            let job = &self.jobs[number];
            self.run_compiler(job, &self.source_text(&job.source).ok()?).ok()?.0.reflection
        });
        for (number, reflection) in cached.into_iter().zip(reflections) {
            outcomes[number].reflection = reflection;
        }
    }

    fn try_compile(&self, job: &'a Job<'a>, outputs: &Outputs<'_>, outcome: &mut Outcome<'a>) -> Result<(), Stopped> {
        let (group, path) = (job.variant.group, job.source.path.as_str());
        let in_source = |problem| error_in(&self.builder.root.join(path), None, problem);
        let text = self.source_text(&job.source).map_err(in_source)?;
        if !self.builder.share_identical {
            outputs.check_owner(&job.name)?;
        }
        let (Compilation { output, messages, reflection, .. }, mut tried) =
            self.run_compiler(job, &text).map_err(in_source)?;
        outcome.messages.extend(messages.into_iter().map(|message| relocate(message, &self.builder.root)));
        let Ok(output) = output else { return Ok(()) };
        #[cfg(feature = "manifest")]
        let json = super::index::reflection(job, reflection.as_ref().filter(|_| self.builder.index.is_some()));
        #[cfg(not(feature = "manifest"))]
        let json = Cow::Borrowed("");
        if self.builder.reflects || !self.builder.types.is_empty() {
            outcome.reflection = reflection;
        }
        let hash = xxh3_128(output.as_bytes());
        let file = match self.builder.share_identical {
            true => Cow::Owned(format!("{hash:032x}.{}", group.format.extension())),
            false => Cow::Borrowed(job.name.as_str()),
        };
        tried.sort_unstable();
        tried.dedup();
        let inputs = records::join_paths([path].into_iter().chain(tried.iter().map(String::as_str)));
        // Warnings are not kept, so a shader that has some is compiled each time to show them again.
        let key = match outcome.messages.is_empty() {
            true => self.inputs.key(job.variant.key ^ self.cache.compiler, &inputs),
            false => records::NEVER_CURRENT,
        };
        let stamp = Stamp::default();
        let mut record = Record { name: &job.name, file, inputs: inputs.into(), key, hash, stamp, reflection: json };
        if !outputs.write_if_free(&mut record, output.as_bytes())? {
            outcome.held = Some(output);
        }
        outcome.record = Some(record);
        Ok(())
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
            match outputs.write_last(record, output.as_bytes(), Contents::Shader(job.variant.group.format)) {
                Ok(warning) => outcome.messages.extend(warning),
                Err(message) => {
                    report.awaited.push(self.builder.output_directory.join(&*record.file));
                    outcome.messages.push(*message);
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
        if let Some(name) = self.builder.index.as_deref() {
            side_files.push((name, self.write_index(name, &outcomes, outputs, report)));
        }
        for file in &self.builder.types {
            side_files.push((file.name.as_str(), self.write_types(file, &outcomes, outputs, report)));
        }
        // The last good output of a shader that now fails stays, and is still ours to delete later.
        let earlier_by_name = LazyCell::new(|| by_name(earlier));
        let last_good = |name: &str| earlier_by_name.get(name).map(|&record| record.clone());
        let shaders = self.jobs.iter().zip(outcomes).map(|(job, outcome)| (job.name.as_str(), outcome.record));
        let records = shaders.chain(side_files).filter_map(|(name, record)| record.or_else(|| last_good(name)));
        let records: Vec<_> = records.collect();
        if records == earlier {
            return Ok(());
        }
        report.changed_outputs = true;
        let mut kept = self.remove_stale(&records, outputs);
        kept.extend(records);
        self.cache.list.save(&kept).map_err(|error| io_error(&self.cache.list.path, "write", &error))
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
