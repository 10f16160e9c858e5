//! Which paths a build cares about, with links resolved as the system's events have them.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::records::{Stamp, stamp};
use super::{Report, cache};

/// Whether an event calls for a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    None,
    /// Only a build can tell whether it matters.
    Possible,
    /// A file that the build read was changed.
    Certain,
}

#[derive(Clone, Copy, Debug)]
enum Role {
    /// A folder or link on the way to something, or a file that the build looked for.
    Step,
    /// A folder in which any new name may matter.
    Searched,
    Input,
    /// An output, as the build left it.
    Output(Option<Stamp>),
    Ignored,
}

#[derive(Debug, Default)]
pub(super) struct Interests {
    /// By each path's [`key`].
    roles: HashMap<PathBuf, Role>,
    /// The folders that are searched, or hold a file or a link.
    holders: HashSet<PathBuf>,
    resolved: HashMap<PathBuf, PathBuf>,
}

/// An event has a name in the case that is on the disk, which an `#include` need not have.
fn key(path: &Path) -> PathBuf {
    if cfg!(any(windows, target_os = "macos")) { path.to_string_lossy().to_lowercase().into() } else { path.to_owned() }
}

fn stamp_of(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|file| stamp(&file))
}

impl Interests {
    pub fn of(report: &Report, ignored: &[PathBuf]) -> io::Result<Self> {
        let current = std::env::current_dir()?;
        let mut interests = Self::default();
        let mut add = |path: &Path, role| interests.add(&current.join(path), role);
        for path in &report.awaited {
            add(path, Role::Step);
        }
        for path in &report.dependencies {
            add(path, if path.is_dir() { Role::Searched } else { Role::Input });
        }
        for path in report.outputs.iter().map(|output| &output.path).chain(&report.index).chain(&report.types) {
            add(path, Role::Output(stamp_of(path)));
        }
        for path in ignored {
            let real = interests.resolve(&current.join(path));
            interests.roles.insert(key(&real), Role::Ignored);
        }
        Ok(interests)
    }

    fn add(&mut self, path: &Path, role: Role) {
        let real = self.resolve(path);
        self.roles.insert(key(&real), role);
        self.holders.extend(real.ancestors().find(|folder| folder.is_dir()).map(Path::to_owned));
    }

    /// An absolute path without links, whether or not it exists. Each name on the way becomes a step.
    fn resolve(&mut self, path: &Path) -> PathBuf {
        if let Some(real) = self.resolved.get(path) {
            return real.clone();
        }
        let Some(parent) = path.parent() else { return path.to_owned() };
        let folder = self.resolve(parent);
        let Some(name) = path.file_name() else { return folder.parent().unwrap_or(&folder).to_owned() };
        let step = folder.join(name);
        self.roles.entry(key(&step)).or_insert(Role::Step);
        // This entry also ends a circle of links.
        self.resolved.insert(path.to_owned(), step.clone());
        let Ok(target) = step.read_link() else { return step };
        let real = self.resolve(&folder.join(target));
        self.resolved.insert(path.to_owned(), real.clone());
        self.holders.insert(folder);
        real
    }

    /// The folders to watch one by one. Those further out show when one is renamed.
    pub fn all_folders(&self) -> HashSet<PathBuf> {
        self.holders.iter().flat_map(|folder| folder.ancestors()).map(Path::to_owned).collect()
    }

    /// The folders to watch with all that is in them.
    pub fn outermost_folders(&self) -> HashSet<PathBuf> {
        let is_outermost = |folder: &&PathBuf| !folder.ancestors().skip(1).any(|outer| self.holders.contains(outer));
        self.holders.iter().filter(is_outermost).cloned().collect()
    }

    /// What it means that a file was edited, or else that the name came or went.
    pub fn judge(&self, path: &Path, is_edit: bool) -> Change {
        let matters = match self.roles.get(&key(path)) {
            Some(Role::Input) => return Change::Certain,
            Some(Role::Ignored) => false,
            Some(Role::Output(left)) => left.is_none() || *left != stamp_of(path),
            Some(Role::Step | Role::Searched) => !is_edit || !path.is_dir(),
            None => {
                let name = path.file_name().unwrap_or_default().as_encoded_bytes();
                let folder = path.parent().and_then(|folder| self.roles.get(&key(folder)));
                // The names of files that are still being written start as the cache's does.
                !is_edit && matches!(folder, Some(Role::Searched)) && !name.starts_with(cache::DIRECTORY.as_bytes())
            }
        };
        if matters { Change::Possible } else { Change::None }
    }
}
