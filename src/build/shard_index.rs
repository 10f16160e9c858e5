//! A shard's index: the entries of its outputs, and what a merge needs to tell that the shard belongs to its build.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::Xxh3Default;

use super::plan::Job;
use super::records::{self, Record};
use super::run::Build;
use super::signatures::SHARD_INDEX_OPENING;
use super::{Builder, Shard, index};

pub(super) const COMPILER_VERSION: &str = env!("CARGO_PKG_VERSION");

/// Hashes are in hexadecimal.
#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub number: u32,
    pub count: u32,
    pub compiler: String,
    pub executable: String,
    /// Stands for the manifest, the options and the names of the shaders.
    pub plan: String,
    /// The hash of each file that the shard's outputs were made from, or looked for.
    pub inputs: BTreeMap<String, String>,
    /// The [`checksum`] of the entries.
    pub entries: String,
}

/// Stands for each entry's key, inputs and reflection, which a merge has no other way to check.
pub(super) fn checksum<'a>(entries: impl Iterator<Item = (u128, &'a str, &'a str)>) -> String {
    let mut hasher = Xxh3Default::new();
    for (key, inputs, reflection) in entries {
        for part in [&key.to_le_bytes(), inputs.as_bytes(), b"\0", reflection.as_bytes(), b"\0"] {
            hasher.update(part);
        }
    }
    index::hex(hasher.digest128())
}

/// What a merge reads of an entry.
#[derive(Deserialize)]
pub(super) struct Entry<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    pub hash: &'a str,
    #[serde(borrow)]
    pub reflection: Option<&'a RawValue>,
    #[serde(borrow)]
    pub inputs: Cow<'a, str>,
    pub key: &'a str,
}

#[derive(Deserialize)]
pub(super) struct ShardIndex<'a> {
    pub shard: Header,
    #[serde(borrow)]
    pub shaders: Vec<Entry<'a>>,
}

impl Builder {
    /// Builds only one shard's share of the outputs, so that other machines can build the rest.
    ///
    /// The output directory gets those outputs and `shard-I-of-N.json`, and nothing in it depends on the time or on
    /// where the tree is. [`merge`](Self::merge) writes the index and generated types.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self.shard_index = Some(file_name(shard));
        self
    }
}

pub(super) fn file_name(shard: Shard) -> String {
    format!("shard-{}-of-{}.json", shard.number, shard.count)
}

/// The shard whose index has this name.
pub(super) fn shard_named(name: &str) -> Option<Shard> {
    let (number, count) = name.strip_prefix("shard-")?.strip_suffix(".json")?.split_once("-of-")?;
    Shard::new(number.parse().ok()?, count.parse().ok()?).filter(|&shard| file_name(shard) == name)
}

impl Build<'_> {
    pub(super) fn write_shard_index<'a>(
        &self,
        Shard { number, count }: Shard,
        outputs: impl Iterator<Item = (&'a Job<'a>, &'a Record<'a>)> + Clone,
        file: &mut dyn Write,
    ) -> io::Result<()> {
        let lists: HashSet<_> = outputs.clone().map(|(_, record)| &*record.inputs).collect();
        let paths = lists.into_iter().flat_map(records::split_paths);
        let header = Header {
            number,
            count,
            compiler: COMPILER_VERSION.to_owned(),
            executable: index::hex(self.cache.compiler),
            plan: index::hex(self.plan_key),
            inputs: paths.map(|path| (path.to_string(), index::hex(self.inputs.get(&path).hash))).collect(),
            entries: checksum(outputs.clone().map(|(_, record)| (record.key, &*record.inputs, &*record.reflection))),
        };
        write!(file, r#"{SHARD_INDEX_OPENING}{},"shaders":["#, serde_json::to_string(&header)?)?;
        index::write_entries(outputs, index::Detail::ForMerge, file)
    }
}
