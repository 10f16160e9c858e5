//! Dealing a build's tasks out to its shards.
//!
//! Tasks are dealt in rounds of one for each shard. Each round starts at another shard, or with two shards one would get
//! every permutation that has the matrix's last macro on.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use xxhash_rust::xxh3::xxh3_64;

use super::cache::LIST_PREFIX;

/// One of the parts that a build is split into. As text it is `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    /// From 1.
    pub(super) number: u32,
    pub(super) count: u32,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { number: 1, count: 1 };

    /// `None` unless `number` is from 1 to `count`.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    /// Those of these tasks that are this shard's, in order. The others cost no time.
    pub(super) fn tasks_among(self, tasks: Range<u64>) -> impl Iterator<Item = u64> {
        let count = u64::from(self.count);
        let rounds = tasks.start / count..tasks.end.div_ceil(count);
        let own_task = move |round| round * count + (u64::from(self.number - 1) + turn(round, count)) % count;
        rounds.map(own_task).filter(move |task| tasks.contains(task))
    }

    /// The shard, of as many as this one is one of, that has a task.
    #[cfg(feature = "manifest")]
    pub(super) fn holder_of(self, task: u64) -> Self {
        let count = u64::from(self.count);
        let place = (task % count + count - turn(task / count, count)) % count;
        Self { number: place as u32 + 1, ..self }
    }

    /// A manifest's list is named after the way to the manifest. A shard's folder must not depend on that.
    pub(super) fn list_name(self) -> String {
        format!("{LIST_PREFIX}{:x}", u64::from(self.count) << u32::BITS | u64::from(self.number))
    }

    /// Whether a list is that of a shard from before the number of shards changed.
    pub(super) fn supersedes(self, list: &Path) -> bool {
        Self::of_list(list).is_some_and(|other| other.count != self.count)
    }

    /// The shard whose list this is. A manifest's list has a longer name.
    pub(super) fn of_list(list: &Path) -> Option<Self> {
        let id = u64::from_str_radix(list.file_name()?.to_str()?.strip_prefix(LIST_PREFIX)?, 16).ok()?;
        Self::new(id as u32, (id >> u32::BITS) as u32)
    }
}

/// The place, in a round, of the first shard's task.
fn turn(round: u64, count: u64) -> u64 {
    xxh3_64(&round.to_le_bytes()) % count
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(number, count): (&str, &str)| Self::new(number.parse().ok()?, count.parse().ok()?);
        text.split_once('/').and_then(parse).ok_or_else(|| "expected I/N with I from 1 to N, such as 2/8".to_owned())
    }
}
