//! The list of a build's jobs: each file of each group, in each permutation.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::matrix::{Exclusions, Matrix, Variant};
use super::programs::StageFiles;
use super::sources::{Finder, SourceFile};
use super::{Builder, Group, Report, Row, Shard, Stopped, cache, error_in, names};

const MAX_JOBS: usize = 10_000_000;

pub(super) struct Job<'a> {
    pub name: String,
    pub source: Arc<SourceFile>,
    pub variant: Variant<'a>,
    /// The files of the program that it is a stage of, or none.
    pub stages: Arc<Vec<Arc<SourceFile>>>,
    /// Jobs that are done together have one number: the stages of one permutation of a program. Any other job is a task
    /// by itself. Excluded permutations have numbers too.
    pub task: u64,
}

pub(super) struct Plan<'a> {
    /// In a shard, only its own.
    pub jobs: Vec<Job<'a>>,
    /// Stands for the jobs of all shards.
    pub key: u128,
}

pub(super) fn plan<'a>(builder: &'a Builder, report: &mut Report) -> Result<Plan<'a>, Stopped> {
    if let Some(Err(problem)) = builder.index.as_deref().map(names::checked) {
        return Err(error_in(&builder.output_directory, None, problem));
    }
    let mut finder = Finder::new(&builder.root, report);
    let mut planner = Planner::new(builder, builder.shard.unwrap_or(Shard::WHOLE), MAX_JOBS);
    planner.add_groups(|pattern| match finder.find(pattern)? {
        found if found.is_empty() => Err(format!("no shader matches '{pattern}'")),
        found => Ok(found),
    })?;
    if let Some(pattern) = planner.unmatched.first() {
        return Err(error_in(builder.description(), None, format!("no shader to permute matches '{pattern}'")));
    }
    check_names(builder, &planner.jobs)?;
    Ok(Plan { jobs: planner.jobs, key: planner.key })
}

/// The jobs of a manifest that is not being built, whose shaders may have moved away.
#[cfg(feature = "manifest")]
pub(super) fn jobs_that_match(builder: &Builder, max_jobs: Option<usize>) -> Option<Vec<Job<'_>>> {
    let mut report = Report::default();
    let mut finder = Finder::new(&builder.root, &mut report);
    let mut planner = Planner::new(builder, Shard::WHOLE, max_jobs.unwrap_or(MAX_JOBS));
    planner.add_groups(|pattern| finder.find(pattern)).ok()?;
    Some(planner.jobs)
}

/// The files of a build that are not named by their hash.
pub(super) fn named_files<'a>(builder: &'a Builder, jobs: &'a [Job<'_>]) -> impl Iterator<Item = &'a str> {
    let jobs = if builder.share_identical { &[] } else { jobs };
    jobs.iter().map(|job| job.name.as_str()).chain(builder.side_files())
}

struct Planner<'a> {
    builder: &'a Builder,
    /// Whose jobs are listed.
    shard: Shard,
    /// How many more jobs there may be, counting those of other shards and those that are excluded.
    room: usize,
    next_task: u64,
    /// The patterns of scoped rows that no file has matched yet.
    unmatched: Vec<&'a glob::Pattern>,
    jobs: Vec<Job<'a>>,
    key: u128,
}

impl<'a> Planner<'a> {
    fn new(builder: &'a Builder, shard: Shard, room: usize) -> Self {
        let unmatched = builder.groups[0].scoped_rows.iter().map(|(pattern, _)| pattern).collect();
        Self { builder, shard, room, next_task: 0, unmatched, jobs: Vec::new(), key: 0 }
    }

    fn add_groups(&mut self, mut find: impl FnMut(&str) -> Result<Vec<SourceFile>, String>) -> Result<(), Stopped> {
        let builder = self.builder;
        let mut stage_files = StageFiles::default();
        for group in builder.groups.iter().filter(|group| group.program.is_some()) {
            for pattern in &group.patterns {
                let found = find(pattern).map_err(|text| builder.error_at(group, text))?;
                found.iter().for_each(|file| stage_files.add(file));
            }
        }
        for (number, group) in builder.groups.iter().enumerate() {
            let mut files = Vec::new();
            for pattern in &group.patterns {
                let mut found = find(pattern).map_err(|text| builder.error_at(group, text))?;
                found.retain(|file| group.program.is_some() || !stage_files.hides(pattern, file));
                files.extend(found.into_iter().map(Arc::new));
            }
            files.sort_by(|first, second| first.path.cmp(&second.path));
            files.dedup_by(|first, second| first.path == second.path);
            self.add_group(group, number, files).map_err(|text| builder.error_at(group, text))?;
        }
        Ok(())
    }

    fn add_group(&mut self, group: &'a Group, group_number: usize, files: Vec<Arc<SourceFile>>) -> Result<(), String> {
        let stages = Arc::new(if group.program.is_some() { files.clone() } else { Vec::new() });
        let stage_paths: Vec<_> = stages.iter().map(|stage| &stage.path).collect();
        let options = (&group.settings, &group.include_directories, group.stage, group.format);
        let layout = (self.builder.keeps_reflections(), self.builder.share_identical);
        let group_key = cache::hash_of(&(layout, options, stage_paths));
        let permutations = (&group.matrix, &group.scoped_rows, &group.exclusions);
        let naming = (&group.name_template, &group.target, &group.program);
        let sources: Vec<_> = files.iter().map(|source| (&source.path, source.name())).collect();
        self.key = cache::hash_of(&(self.key, group_key, permutations, naming, sources));
        let exclusions = Exclusions::of(group);
        let mut matrices = HashMap::new();
        let first_task_of_group = self.next_task;
        for source in files {
            self.unmatched.retain(|pattern| !matches(pattern, &source));
            let scoped = scoped_rows(group, &source, &stages);
            let matrix = matrices.entry(scoped).or_insert_with_key(|scoped| {
                let rows: Vec<_> = group.matrix.iter().chain(scoped.iter().copied()).collect();
                Arc::new(Matrix::new(&rows, group_key))
            });
            let over =
                || format!("the build is over the limit of {MAX_JOBS} outputs, counting those that are excluded");
            self.room = self.room.checked_sub(matrix.count).ok_or_else(over)?;
            let first_task = if stages.is_empty() { self.next_task } else { first_task_of_group };
            self.next_task = first_task + matrix.count as u64;
            for task in self.shard.tasks_among(first_task..self.next_task) {
                let permutation = (task - first_task) as usize;
                let variant = Variant { group, group_number, matrix: matrix.clone(), permutation };
                if !exclusions.cover(&variant) {
                    let name = names::output_name(&source, &variant)?;
                    self.jobs.push(Job { name, source: source.clone(), variant, stages: stages.clone(), task });
                }
            }
        }
        Ok(())
    }
}

/// The scoped rows that apply to a file. The stages of a program have the same.
fn scoped_rows<'a>(group: &'a Group, source: &SourceFile, stages: &[Arc<SourceFile>]) -> Vec<&'a Row> {
    let applies = |pattern| matches(pattern, source) || stages.iter().any(|stage| matches(pattern, stage));
    group.scoped_rows.iter().filter(|(pattern, _)| applies(pattern)).map(|(_, row)| row).collect()
}

fn matches(pattern: &glob::Pattern, source: &SourceFile) -> bool {
    let options = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    [source.name(), &source.path].iter().any(|path| pattern.as_str() == *path || pattern.matches_with(path, options))
}

/// Names that differ only in case are one file on Windows and macOS, and so are refused everywhere.
fn check_names(builder: &Builder, jobs: &[Job<'_>]) -> Result<(), Stopped> {
    let mut side_files = HashSet::new();
    if let Some(name) = builder.side_files().find(|name| !side_files.insert(name.to_lowercase())) {
        let text = format!("generated types and another file would both be written to '{name}'");
        return Err(error_in(builder.description(), None, text));
    }
    let describe_side_file = |name: &str| {
        let is_index = builder.index_to_write().is_some_and(|index| index.to_lowercase() == name);
        if is_index { "the index" } else { "generated types" }.to_owned()
    };
    let mut by_name = HashMap::with_capacity(jobs.len());
    for job in jobs {
        let name = job.name.to_lowercase();
        let other = match by_name.get(&name) {
            Some(&other) => describe(other),
            None if side_files.contains(&name) => describe_side_file(&name),
            None => {
                by_name.insert(name, job);
                continue;
            }
        };
        let text = format!("{} and {other} would both be written to '{}'", describe(job), job.name);
        return Err(builder.error_at(job.variant.group, text));
    }
    if builder.share_identical {
        return Ok(());
    }
    // Of the names that another needs for a folder, the least is reported, whatever the order of the map.
    let folders = by_name.keys().chain(&side_files).flat_map(|name| names::folders_of(name));
    if let Some(name) = folders.filter(|&folder| by_name.contains_key(folder) || side_files.contains(folder)).min() {
        let job = by_name.get(name).copied();
        let what = job.map_or_else(|| describe_side_file(name), describe);
        let text = format!("{what} would be written to '{name}', which is the folder of another output");
        return Err(error_in(builder.description(), job.and_then(|job| job.variant.group.line), text));
    }
    Ok(())
}

fn describe(job: &Job<'_>) -> String {
    let group = job.variant.group;
    let mut details = Vec::new();
    for (name, value) in job.variant.macros() {
        details.push(value.map_or(format!("no {name}"), |value| format!("{name}={value}")));
    }
    if let Some(target) = &group.target {
        details.push(format!("target {target}"));
    }
    if let Some(line) = group.line {
        details.push(format!("line {line}"));
    }
    if details.is_empty() {
        return format!("'{}'", job.source.path);
    }
    format!("'{}' ({})", job.source.path, details.join(", "))
}
