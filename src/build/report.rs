//! What a build tells its caller.

use std::path::PathBuf;

use super::Event;
use crate::{Format, Message, Severity};

/// What a build did.
#[derive(Clone, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct Report {
    /// Errors and warnings. One that many permutations share is here once, with a note of their number.
    pub messages: Vec<Message>,
    /// Each shader and permutation that compiled, now or earlier.
    pub outputs: Vec<Built>,
    /// How many outputs this build compiled, or took from shards.
    pub compiled: usize,
    /// How many it found up to date.
    pub up_to_date: usize,
    /// How many shaders and permutations did not compile.
    pub failed: usize,
    /// The files and folders, in order, in which a change can alter the result.
    pub dependencies: Vec<PathBuf>,
    /// The path of the index, if one is up to date.
    pub index: Option<PathBuf>,
    /// The paths of the generated types that are up to date.
    pub types: Vec<PathBuf>,
    /// Each output that was written, failed or was removed.
    pub events: Vec<Event>,
    /// Paths at which a file could appear, or get out of an output's way.
    pub(super) awaited: Vec<PathBuf>,
    /// Whether the record of any output has changed.
    pub(super) changed_outputs: bool,
}

/// One output of a build.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The output's name, with `/` between folders.
    pub name: String,
    /// The file that holds it.
    pub path: PathBuf,
    /// Its format.
    pub format: Format,
    /// Each macro that the shader is permuted by, with its value here. `None` is undefined.
    pub permutation: Vec<(String, Option<String>)>,
    /// Its interface, if [`Builder::reflect`](super::Builder::reflect) asked for it and the format has one.
    pub reflection: Option<reflect::Reflection>,
    /// What the permutations of one shader share: their group's number, and a name.
    pub(super) family: (usize, String),
}

/// How far a build has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The output that was just finished.
    pub name: &'a str,
    /// Whether it was up to date.
    pub cached: bool,
    /// How many outputs the build has.
    pub total: usize,
}

impl Report {
    /// Whether there were no errors.
    pub fn succeeded(&self) -> bool {
        self.messages.iter().all(|message| message.severity != Severity::Error)
    }
}

/// The report of a build that could not start, such as one whose manifest has an error.
impl From<Box<Message>> for Report {
    fn from(error: Box<Message>) -> Self {
        Self { dependencies: vec![PathBuf::from(&error.file)], messages: vec![*error], ..Self::default() }
    }
}
