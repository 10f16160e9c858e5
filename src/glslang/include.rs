//! glslang's search for an include: beside each open file, innermost first, and then in the directories.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use frontend::{Include, IncludeType, Includer};

use crate::files;

pub(super) struct Nested<'a> {
    directories: &'a [PathBuf],
    /// The folder of each open file, outermost first.
    open: RefCell<Vec<PathBuf>>,
}

impl<'a> Nested<'a> {
    pub fn new(directories: &'a [PathBuf]) -> Self {
        Self { directories, open: RefCell::default() }
    }
}

impl Includer for Nested<'_> {
    fn include(&self, include: Include<'_>, text: &mut Vec<u8>) -> Result<String, String> {
        let mut open = self.open.borrow_mut();
        open.truncate(include.depth.saturating_sub(1));
        let outer = if include.kind == IncludeType::Relative { &open[..] } else { &[] };
        let directories: Vec<_> = outer.iter().rev().chain(self.directories).cloned().collect();
        open.push(include.from[..files::file_name_start(include.from)].into());
        files::search(&directories, include, |path| files::append_if_present(Path::new(path), text))
    }

    fn identity(&self, name: &str) -> String {
        files::identity(Path::new(name))
    }
}
