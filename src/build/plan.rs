//! The list of a build's jobs: each file of each group, in each permutation.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::programs::{Linked, StageFiles};
use super::sources::{Finder, SourceFile};
use super::{Builder, Choice, Group, Report, Row, Stopped, cache, error_in, names};

const MAX_JOBS: usize = 1_000_000;

pub(super) struct Job<'a> {
    pub name: String,
    pub source: Arc<SourceFile>,
    pub variant: Arc<Variant<'a>>,
    /// The program that it is a stage of.
    pub program: Option<Arc<Linked>>,
}

/// One permutation of a group.
pub(super) struct Variant<'a> {
    pub group: &'a Group,
    /// Its place among the builder's groups.
    pub group_number: usize,
    /// The macro and the choice of each row that applies to the file.
    pub choices: Vec<(&'a str, &'a Choice)>,
    /// Stands for all that decides an output, but for the compiler and the files that are read.
    pub key: u128,
}

impl Variant<'_> {
    /// Each macro of the matrix, with its value here.
    pub fn macros(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.choices.iter().map(|&(name, choice)| (name, choice.as_deref()))
    }
}

pub(super) fn plan<'a>(builder: &'a Builder, report: &mut Report) -> Result<Vec<Job<'a>>, Stopped> {
    if let Some(Err(problem)) = builder.index.as_deref().map(names::checked) {
        return Err(error_in(&builder.output_directory, None, problem));
    }
    let mut finder = Finder::new(&builder.root, report);
    let jobs = list_jobs(builder, |pattern| match finder.find(pattern)? {
        found if found.is_empty() => Err(format!("no shader matches '{pattern}'")),
        found => Ok(found),
    })?;
    for (pattern, _) in &builder.groups[0].scoped_rows {
        if !jobs.iter().any(|job| matches(pattern, &job.source)) {
            return Err(error_in(builder.description(), None, format!("no shader to permute matches '{pattern}'")));
        }
    }
    check_names(builder, &jobs)?;
    Ok(jobs)
}

/// The jobs of a manifest that is not being built, whose shaders may have moved away.
#[cfg(feature = "manifest")]
pub(super) fn jobs_that_match(builder: &Builder) -> Option<Vec<Job<'_>>> {
    let mut report = Report::default();
    let mut finder = Finder::new(&builder.root, &mut report);
    list_jobs(builder, |pattern| finder.find(pattern)).ok()
}

/// The files of a build that are not named by their hash.
pub(super) fn named_files<'a>(builder: &'a Builder, jobs: &'a [Job<'_>]) -> impl Iterator<Item = &'a str> {
    let jobs = if builder.share_identical { &[] } else { jobs };
    jobs.iter().map(|job| job.name.as_str()).chain(builder.side_files())
}

fn list_jobs<'a>(
    builder: &'a Builder,
    mut find: impl FnMut(&str) -> Result<Vec<SourceFile>, String>,
) -> Result<Vec<Job<'a>>, Stopped> {
    let build_key = cache::hash_of(&(builder.index.is_some(), builder.share_identical));
    let mut jobs = Vec::new();
    let mut stage_files = StageFiles::default();
    for group in builder.groups.iter().filter(|group| group.program.is_some()) {
        for pattern in &group.patterns {
            find(pattern).map_err(|text| builder.error_at(group, text))?.iter().for_each(|file| stage_files.add(file));
        }
    }
    for (number, group) in builder.groups.iter().enumerate() {
        let mut find = |pattern: &str| {
            let mut found = find(pattern)?;
            found.retain(|file| group.program.is_some() || !stage_files.hides(pattern, file));
            Ok(found)
        };
        add_jobs(group, number, build_key, &mut find, &mut jobs).map_err(|text| builder.error_at(group, text))?;
    }
    Ok(jobs)
}

fn add_jobs<'a>(
    group: &'a Group,
    group_number: usize,
    build_key: u128,
    find: &mut impl FnMut(&str) -> Result<Vec<SourceFile>, String>,
    jobs: &mut Vec<Job<'a>>,
) -> Result<(), String> {
    let mut files = Vec::new();
    for pattern in &group.patterns {
        files.extend(find(pattern)?.into_iter().map(Arc::new));
    }
    files.sort_by(|first, second| first.path.cmp(&second.path));
    files.dedup_by(|first, second| first.path == second.path);
    // The stages of a program have the same permutations.
    let stages = if group.program.is_some() { files.clone() } else { Vec::new() };
    let rows_of = |source: &SourceFile| {
        let applies = |pattern| matches(pattern, source) || stages.iter().any(|stage| matches(pattern, stage));
        let scoped = group.scoped_rows.iter().filter(|(pattern, _)| applies(pattern)).map(|(_, row)| row);
        group.matrix.iter().chain(scoped).collect::<Vec<_>>()
    };
    let count_of = |rows: Vec<&Row>| rows.iter().fold(1usize, |count, (_, values)| count.saturating_mul(values.len()));
    let count = files.iter().map(|source| count_of(rows_of(source))).fold(0, usize::saturating_add);
    if count > MAX_JOBS - jobs.len() {
        return Err(format!("the build is over the limit of {MAX_JOBS} outputs, counting those that are excluded"));
    }
    let stage_paths: Vec<_> = stages.iter().map(|stage| &stage.path).collect();
    let options = (&group.settings, &group.include_directories, group.stage, group.format);
    let group_key = cache::hash_of(&(build_key, options, stage_paths));
    let variant = |choices| {
        let mut variant = Variant { group, group_number, choices, key: 0 };
        variant.key = cache::hash_of(&(group_key, variant.macros().collect::<Vec<_>>()));
        (Arc::new(variant), group.program.as_ref().map(|_| Arc::new(Linked::new(stages.clone()))))
    };
    let mut variants_by_rows: HashMap<_, Vec<_>> = HashMap::new();
    for source in files {
        let variants = variants_by_rows.entry(rows_of(&source));
        for (variant, program) in &*variants.or_insert_with_key(|rows| permutations(group, rows).map(variant).collect())
        {
            let name = names::output_name(group, &source, &variant.choices)?;
            jobs.push(Job { name, source: source.clone(), variant: variant.clone(), program: program.clone() });
        }
    }
    Ok(())
}

fn matches(pattern: &glob::Pattern, source: &SourceFile) -> bool {
    let options = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
    [source.name(), &source.path].iter().any(|path| pattern.as_str() == *path || pattern.matches_with(path, options))
}

/// Every way to choose a value in each row, the last row changing fastest, but for the group's exclusions.
fn permutations<'a>(group: &Group, rows: &[&'a Row]) -> impl Iterator<Item = Vec<(&'a str, &'a Choice)>> {
    let count: usize = rows.iter().map(|(_, values)| values.len()).product();
    let permutation = move |number: usize| {
        let mut stride = count;
        let choices = rows.iter().map(|&(name, values)| {
            stride /= values.len();
            (name.as_str(), &values[number / stride % values.len()])
        });
        choices.collect::<Vec<_>>()
    };
    (0..count).map(permutation).filter(|choices| {
        !group.exclusions.iter().any(|exclusion| exclusion.iter().all(|(row, choice)| choices[*row].1 == choice))
    })
}

/// Names that differ only in case are one file on Windows and macOS, and so are refused everywhere.
fn check_names(builder: &Builder, jobs: &[Job<'_>]) -> Result<(), Stopped> {
    let mut side_files = HashSet::new();
    if let Some(name) = builder.side_files().find(|name| !side_files.insert(name.to_lowercase())) {
        let text = format!("generated types and another file would both be written to '{name}'");
        return Err(error_in(builder.description(), None, text));
    }
    let describe_side_file = |name: &str| {
        let is_index = builder.index.as_deref().is_some_and(|index| index.to_lowercase() == name);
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
