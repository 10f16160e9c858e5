//! Taking a build's outputs from its shards.
//!
//! A merge is a build like any other, but that it copies each output in place of compiling it. So the index, generated
//! types, the cache and the care for other people's files are those of a plain build. All is checked before the first
//! file is written.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::plan::Job;
use super::records::{Record, Stamp};
use super::run::Build;
use super::shard_index::{self, COMPILER_VERSION, Entry, Header, ShardIndex};
use super::{Builder, Report, Shard, Stopped, error_in, index, io_error};
use crate::{files, parallel};

/// How many missing shards a message names.
const MAX_NAMED: usize = 10;

impl Builder {
    /// Takes the outputs from the folders that [shards](Self::shard) were built in, in place of compiling them. The
    /// result is that of a plain build.
    ///
    /// The builder's options, the shaders and the executable must be the shards' own. If they are not, or if a shard is
    /// missing, repeated or damaged, no output is touched.
    pub fn merge(mut self, folders: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.shard_folders = Some(folders.into_iter().map(Into::into).collect());
        self
    }
}

/// A job's output, as a shard has it.
pub(super) struct Supplied<'a> {
    folder: &'a Path,
    inputs: Arc<str>,
    key: u128,
    hash: u128,
    reflection: Arc<str>,
}

/// The folder of each shard, if they are one whole set.
fn find_shards<'a>(builder: &Builder, folders: &'a [PathBuf]) -> Result<BTreeMap<Shard, &'a Path>, Stopped> {
    let mut shards: BTreeMap<Shard, &Path> = BTreeMap::new();
    for folder in folders {
        for shard in shards_in(folder)? {
            let refusal = |text| error_in(&folder.join(shard_index::file_name(shard)), None, text);
            if let Some((other, there)) = shards.first_key_value().filter(|(other, _)| other.count != shard.count) {
                let text = format!("this is shard {shard}, but '{}' has shard {other}", there.display());
                return Err(refusal(text + "; build all with one number of shards"));
            }
            if let Some(there) = shards.insert(shard, folder) {
                return Err(refusal(format!("shard {shard} is given twice; it is also in '{}'", there.display())));
            }
        }
    }
    let refusal = |text| error_in(builder.description(), None, text);
    let count = shards.keys().next().ok_or_else(|| refusal("there are no shards to merge".to_owned()))?.count;
    let missing = (1..=count).map(|number| Shard { number, count }).filter(|shard| !shards.contains_key(shard));
    let named = missing.take(MAX_NAMED).map(|shard| shard.to_string()).collect::<Vec<_>>().join(", ");
    match count as usize - shards.len() {
        0 => Ok(shards),
        1 => Err(refusal(format!("shard {named} is missing"))),
        2..=MAX_NAMED => Err(refusal(format!("shards {named} are missing"))),
        all => Err(refusal(format!("shards {named} and {} more are missing", all - MAX_NAMED))),
    }
}

/// In order, and at least one.
fn shards_in(folder: &Path) -> Result<Vec<Shard>, Stopped> {
    let unreadable = |error| io_error(folder, "read this folder of a shard", &error);
    let mut shards = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        shards.extend(entry.map_err(unreadable)?.file_name().to_str().and_then(shard_index::shard_named));
    }
    if shards.is_empty() {
        return Err(error_in(folder, None, "no shard was built here: there is no 'shard-I-of-N.json'".to_owned()));
    }
    shards.sort_unstable();
    Ok(shards)
}

impl<'a> Build<'a> {
    /// What the shards have for each job, once all of it has been checked.
    pub(super) fn gather(&self, folders: &'a [PathBuf], report: &mut Report) -> Result<Vec<Supplied<'a>>, Stopped> {
        let shards: Vec<_> = find_shards(self.builder, folders)?.into_iter().collect();
        report.dependencies.extend(shards.iter().map(|&(shard, folder)| folder.join(shard_index::file_name(shard))));
        let (first, _) = shards[0];
        let place_of = |job: &Job<'_>| first.holder_of(job.task).number as usize - 1;
        let mut shares = vec![Vec::new(); shards.len()];
        for job in self.jobs {
            shares[place_of(job)].push(job);
        }
        let read = parallel::map(&shards, self.builder.threads, |&(shard, folder)| {
            self.read_shard(shard, folder, &shares[shard.number as usize - 1]).map(Vec::into_iter)
        });
        let mut supplies = read.into_iter().collect::<Result<Vec<_>, _>>()?;
        let next_for = |job| supplies[place_of(job)].next().expect("a shard that was read has its whole share");
        Ok(self.jobs.iter().map(next_for).collect())
    }

    fn read_shard(&self, shard: Shard, folder: &'a Path, jobs: &[&'a Job<'a>]) -> Result<Vec<Supplied<'a>>, Stopped> {
        let path = folder.join(shard_index::file_name(shard));
        let refusal = |problem: String| error_in(&path, None, format!("shard {shard} {problem}"));
        let text = fs::read_to_string(&path).map_err(|error| io_error(&path, "read", &error))?;
        let ShardIndex { shard: header, shaders } = serde_json::from_str(&text).map_err(|error| {
            refusal(format!("has an index that is damaged, or from another version of the compiler: {error}"))
        })?;
        self.check_header(shard, &header).map_err(refusal)?;
        let damaged = || refusal("has a damaged index".to_owned());
        let mut entries = shaders.into_iter();
        let mut supplies = Vec::with_capacity(jobs.len());
        for job in jobs {
            let entry = entries.next().filter(|entry| entry.name == job.name);
            let entry = entry.ok_or_else(|| refusal(format!("lacks '{}'; did it fail to compile?", job.name)))?;
            let supplied = self.supplied(folder, entry).ok_or_else(damaged)?;
            self.fetch(job, &supplied)?;
            supplies.push(supplied);
        }
        let taken = supplies.iter().map(|supplied| (supplied.key, &*supplied.inputs, &*supplied.reflection));
        if shard_index::checksum(taken) != header.entries {
            return Err(damaged());
        }
        Ok(supplies)
    }

    fn check_header(&self, shard: Shard, header: &Header) -> Result<(), String> {
        if Shard::new(header.number, header.count) != Some(shard) {
            return Err(format!("has the index of shard {}/{}", header.number, header.count));
        }
        if header.compiler != COMPILER_VERSION {
            return Err(format!("was built by shaderc-rs {}, but this is {COMPILER_VERSION}", header.compiler));
        }
        if header.executable != index::hex(self.cache.compiler) {
            return Err("was built by another executable of the compiler; build and merge with one".to_owned());
        }
        if header.plan != index::hex(self.plan_key) {
            return Err(
                "was built from another manifest, with other options, or from another set of shaders".to_owned()
            );
        }
        match header.inputs.iter().find(|(path, hash)| **hash != index::hex(self.inputs.get(path).hash)) {
            Some((path, _)) => {
                let path = files::respell(self.builder.root.join(path));
                Err(format!("is out of date: '{}' is not as it was then", path.display()))
            }
            None => Ok(()),
        }
    }

    fn supplied(&self, folder: &'a Path, entry: Entry<'_>) -> Option<Supplied<'a>> {
        Some(Supplied {
            folder,
            inputs: self.texts.share(&*entry.inputs),
            key: u128::from_str_radix(entry.key, 16).ok()?,
            hash: u128::from_str_radix(entry.hash, 16).ok()?,
            reflection: self.texts.share(entry.reflection.map_or("", |json| json.get())),
        })
    }

    /// A job's record and its bytes.
    pub(super) fn fetch(&self, job: &'a Job<'a>, supplied: &Supplied<'_>) -> Result<(Record<'a>, Vec<u8>), Stopped> {
        let (key, hash) = (supplied.key, supplied.hash);
        let file = self.file_of(job, hash);
        let path = supplied.folder.join(&*file);
        let bytes = files::read(&path).map_err(|error| io_error(&path, "read this output of a shard", &error))?;
        if xxh3_128(&bytes) != hash {
            return Err(error_in(&path, None, "this file has changed since its shard was built".to_owned()));
        }
        let (inputs, reflection) = (supplied.inputs.clone(), supplied.reflection.clone());
        Ok((Record { name: &job.name, file, inputs, key, hash, stamp: Stamp::default(), reflection }, bytes))
    }
}
