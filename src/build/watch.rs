//! Building again whenever something changes.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Config, ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Report;
use super::interests::{Change, Interests};

/// An editor saves in several steps, and a build should come after the last.
const SETTLING_TIME: Duration = Duration::from_millis(30);
const LONGEST_SETTLING_TIME: Duration = Duration::from_millis(500);

/// Windows cannot rename a folder while one inside it is watched, and macOS watches whole trees in any case.
const WATCHES_TREES: bool = cfg!(any(windows, target_os = "macos"));

/// Runs a build again when a shader, an include, the manifest or an output changes. It uses no time in between.
///
/// ```no_run
/// use shaderc_rs::build::{Builder, Watcher};
///
/// let builder = Builder::new("shaders");
/// let mut watcher = Watcher::new()?;
/// loop {
///     let report = watcher.next_report(|| builder.build())?;
///     println!("{} compiled, {} failed", report.compiled, report.failed);
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Watcher {
    system: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watched: HashMap<PathBuf, RecursiveMode>,
    ignored: Vec<PathBuf>,
    interests: Interests,
    last: Option<Report>,
    /// Whether a change could have gone unseen, in a folder that was not watched during the last build.
    is_unsure: bool,
}

impl Watcher {
    /// Makes a watcher that has not built anything yet.
    pub fn new() -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let system = RecommendedWatcher::new(sender, config).map_err(io::Error::other)?;
        Ok(Self {
            system,
            events,
            watched: HashMap::new(),
            ignored: Vec::new(),
            interests: Interests::default(),
            last: None,
            is_unsure: true,
        })
    }

    /// Passes over changes to a file, such as one that the caller writes among the shaders after each build.
    pub fn ignore(&mut self, file: impl Into<PathBuf>) {
        self.ignored.push(file.into());
    }

    /// The first call runs `build` at once. Each later one waits for a change, runs it, and returns once there is
    /// something new to report. To follow edits of a manifest, read it inside `build`.
    pub fn next_report(&mut self, mut build: impl FnMut() -> Report) -> io::Result<Report> {
        loop {
            let change = self.wait()?;
            let report = build();
            self.interests = Interests::of(&report, &self.ignored)?;
            self.is_unsure = self.watch_folders()?;
            if change == Change::Certain || !self.last.as_ref().is_some_and(|last| repeats(&report, last)) {
                self.last = Some(report.clone());
                return Ok(report);
            }
        }
    }

    fn wait(&mut self) -> io::Result<Change> {
        let mut change = if self.is_unsure { Change::Possible } else { Change::None };
        while change == Change::None {
            let event = self.events.recv().map_err(io::Error::other)?;
            change = self.judge(event);
        }
        let latest = Instant::now() + LONGEST_SETTLING_TIME;
        let mut end = Instant::now() + SETTLING_TIME;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            let Ok(event) = self.events.recv_timeout(left) else { break };
            let further = self.judge(event);
            if further != Change::None {
                change = change.max(further);
                end = latest.min(Instant::now() + SETTLING_TIME);
            }
        }
        Ok(change)
    }

    fn judge(&mut self, event: notify::Result<Event>) -> Change {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            self.forget(|_, _| true);
            return Change::Possible;
        };
        let is_edit = matches!(event.kind, EventKind::Modify(kind) if !matches!(kind, ModifyKind::Name(_)));
        let mut change = Change::None;
        for path in &event.paths {
            change = change.max(self.interests.judge(path, is_edit));
            // A watch ends with its folder, though another folder may have the name by now.
            if !is_edit && self.watched.contains_key(path) {
                self.forget(|folder, _| folder.starts_with(path));
                change = change.max(Change::Possible);
            }
        }
        change
    }

    fn forget(&mut self, is_chosen: impl Fn(&PathBuf, &mut RecursiveMode) -> bool) {
        for (folder, _) in self.watched.extract_if(is_chosen) {
            _ = self.system.unwatch(&folder);
        }
    }

    /// Watches the folders that the last build cares about, and tells whether any is new.
    fn watch_folders(&mut self) -> io::Result<bool> {
        let folders = self.folders_to_watch();
        self.forget(|folder, mode| folders.get(folder) != Some(mode));
        let mut is_any_new = false;
        for (folder, mode) in folders {
            if self.watched.contains_key(&folder) {
                continue;
            }
            match self.system.watch(&folder, mode) {
                Ok(()) => is_any_new |= self.watched.insert(folder, mode).is_none(),
                // The folder around it shows when it comes back, or can be read.
                Err(error) if is_out_of_reach(&error) => {}
                Err(error) => return Err(io::Error::other(error)),
            }
        }
        Ok(is_any_new)
    }

    fn folders_to_watch(&self) -> HashMap<PathBuf, RecursiveMode> {
        if !WATCHES_TREES {
            return self
                .interests
                .all_folders()
                .into_iter()
                .map(|folder| (folder, RecursiveMode::NonRecursive))
                .collect();
        }
        let mut folders = HashMap::new();
        for tree in self.interests.outermost_folders() {
            // On Windows a watch moves with its folder, and only the folder around it shows that.
            if cfg!(windows) {
                folders.extend(tree.parent().map(|parent| (parent.to_owned(), RecursiveMode::NonRecursive)));
            }
            folders.insert(tree, RecursiveMode::Recursive);
        }
        folders
    }
}

fn is_out_of_reach(error: &notify::Error) -> bool {
    match &error.kind {
        ErrorKind::Io(cause) => matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied),
        kind => matches!(kind, ErrorKind::PathNotFound),
    }
}

fn repeats(report: &Report, last: &Report) -> bool {
    !report.changed_outputs && report.messages == last.messages && report.dependencies == last.dependencies
}
