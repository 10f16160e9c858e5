//! One analysis of one shader, and the way between its spans and places in files.

pub mod describe;
pub mod language;
mod occurrences;

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use frontend::index::Index;
use frontend::{Analysis, Diagnostic, Include, Includer, Sources};
use hir::{Module, Span};
use rustc_hash::FxHashMap;
use shaderc_rs::editor::{self, Setup};
use shaderc_rs::{Settings, Source};

use self::occurrences::Occurrences;
use crate::text::{File, Files, Lookup, Place};

pub struct Snapshot {
    pub setup: Setup,
    pub main: Rc<File>,
    analysis: Analysis,
    readings: Vec<Reading>,
    /// Each path that was tried, with what was there.
    inputs: FxHashMap<PathBuf, Lookup>,
    occurrences: OnceCell<Occurrences>,
    diagnostics: OnceCell<Vec<Diagnostic>>,
}

/// One reading of a file. The options' macros are in no file.
struct Reading {
    file: Option<Rc<File>>,
    span: Span,
}

struct Reader<'a> {
    settings: &'a Settings,
    look_up: &'a dyn Fn(&Path) -> Lookup,
    inputs: RefCell<FxHashMap<PathBuf, Lookup>>,
}

impl Includer for Reader<'_> {
    fn include(&self, include: Include<'_>, text: &mut Vec<u8>) -> Result<String, String> {
        editor::find_include(self.settings, include, |path| {
            let found = (self.look_up)(Path::new(path));
            self.inputs.borrow_mut().insert(path.into(), found.clone());
            Ok(found?.map(|file| text.extend_from_slice(file.text.as_bytes())).is_some())
        })
    }

    fn identity(&self, name: &str) -> String {
        match (self.look_up)(Path::new(name)) {
            Ok(Some(file)) => file.key.to_string_lossy().into_owned(),
            _ => name.to_owned(),
        }
    }
}

impl Snapshot {
    /// `None` if the shader cannot be read. The setup must have a stage.
    pub fn new(setup: &Setup, look_up: &dyn Fn(&Path) -> Lookup) -> Option<Self> {
        let main = look_up(&setup.path).ok()??;
        let inputs = RefCell::new([(setup.path.clone(), Ok(Some(main.clone())))].into_iter().collect());
        let reader = Reader { settings: &setup.settings, look_up, inputs };
        let source = Source { name: &setup.path.to_string_lossy(), text: main.text.as_bytes(), kind: setup.kind };
        let analysis = editor::analyze(source, &setup.settings, &reader);
        analysis.module.as_ref()?;
        let inputs = reader.inputs.into_inner();
        let file_named = |name: &str| inputs.get(Path::new(name))?.clone().ok()?;
        let readings = analysis.report.sources.readings();
        let readings = readings.map(|(name, span)| Reading { file: file_named(name), span }).collect();
        let (occurrences, diagnostics) = Default::default();
        Some(Self { setup: setup.clone(), main, analysis, readings, inputs, occurrences, diagnostics })
    }

    /// Whether another analysis would read the same text.
    pub fn is_current(&self, files: &Files) -> bool {
        self.inputs.iter().all(|(path, found)| files.is_unchanged(path, found))
    }

    pub fn module(&self) -> &Module {
        self.analysis.module.as_ref().expect("a snapshot has a module")
    }

    pub fn index(&self) -> &Index {
        self.analysis.index.as_ref().expect("an editor's analysis has an index")
    }

    fn sources(&self) -> &Sources {
        &self.analysis.report.sources
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| editor::diagnose(&self.analysis, &self.setup.settings))
    }

    /// The front end's errors, other than that there is no `main`.
    pub fn error_count(&self) -> usize {
        let diagnostics = &self.analysis.report.diagnostics;
        let is_about_whole = |it: &&Diagnostic| it.severity == frontend::Severity::Error && it.primary.is_none();
        let lacks_main = self.module().entry.is_none() && diagnostics.iter().any(|it| is_about_whole(&it));
        diagnostics.error_count() - usize::from(lacks_main)
    }

    /// Whether it is Vulkan's GLSL by its own `#version`, and would have these errors in OpenGL's too.
    pub fn has_only_ordinary_errors(&self) -> bool {
        let report = &self.analysis.report;
        !editor::dialect(&self.setup.settings).is_opengl()
            && self.main.version_line().is_some()
            && !report.diagnostics.iter().any(|it| report.may_blame_dialect(it))
    }

    /// Empty for [`Span::NONE`].
    pub fn spelling(&self, span: Span) -> &str {
        if span == Span::NONE { "" } else { str::from_utf8(self.sources().spelling(span)).unwrap_or_default() }
    }

    pub fn files(&self) -> impl Iterator<Item = &Rc<File>> {
        self.readings.iter().filter_map(|reading| reading.file.as_ref())
    }

    pub fn reads(&self, file: &File) -> bool {
        self.readings_of(file).next().is_some()
    }

    fn readings_of(&self, file: &File) -> impl Iterator<Item = usize> {
        let is_it = move |read: &Rc<File>| read.key.as_os_str() == file.key.as_os_str();
        (0..self.readings.len()).filter(move |&reading| self.readings[reading].file.as_ref().is_some_and(is_it))
    }

    /// Where a span is written, as far as it is in the file that it starts in.
    pub fn place(&self, span: Span) -> Option<Place> {
        let reading = self.readings.partition_point(|reading| reading.span.start <= span.start).checked_sub(1)?;
        let Reading { file, span: whole } = &self.readings[reading];
        let file = file.clone().filter(|_| span.start <= whole.end)?;
        let lines = self.sources().lines_of_reading(reading);
        // The last byte decides the line of an end, or a name before a line continuation would reach over that.
        let in_file = |offset: u32, on_line_of: u32| {
            let line = lines.partition_point(|&start| start <= on_line_of) - 1;
            file.text.floor_char_boundary(line_start(&file, line) + (offset - lines[line]) as usize)
        };
        let start = in_file(span.start, span.start);
        let end = span.end.min(whole.end);
        let range = start..if end > span.start { in_file(end, end - 1).max(start) } else { start };
        Some(Place { file, range })
    }

    /// An offset of a file, in each reading of that.
    pub fn offsets(&self, file: &File, offset: usize) -> impl Iterator<Item = u32> {
        let line = file.line_of(offset);
        let column = offset.saturating_sub(line_start(file, line)) as u32;
        self.readings_of(file).filter_map(move |reading| {
            let start = self.sources().lines_of_reading(reading).get(line)?;
            Some((start + column).min(self.readings[reading].span.end))
        })
    }

    /// The first of [`Snapshot::offsets`] that no conditional leaves out.
    pub fn active_offset(&self, file: &File, offset: usize) -> Option<u32> {
        let is_left_out = |offset: u32| self.index().inactive.iter().any(|it| (it.start..it.end).contains(&offset));
        self.offsets(file, offset).find(|&offset| !is_left_out(offset))
    }

    /// The first of [`Snapshot::offsets`], but an active one if there is any.
    pub fn best_offset(&self, file: &File, offset: usize) -> Option<u32> {
        self.active_offset(file, offset).or_else(|| self.offsets(file, offset).next())
    }

    /// The name in the `#include` that brought in the text at an offset.
    pub fn included_at(&self, offset: u32) -> Option<Span> {
        let holds_offset = |text: Span| (text.start..=text.end).contains(&offset);
        self.index().includes.iter().find(|include| include.text.is_some_and(holds_offset)).map(|it| it.span)
    }

    /// The text of the files that is active in some reading of it.
    pub fn active_text(&self) -> Vec<Place> {
        let mut inactive = self.index().inactive.clone();
        inactive.sort_by_key(|span| span.start);
        let mut inactive = inactive.into_iter().peekable();
        let mut active = Vec::new();
        for &Reading { span: Span { mut start, end }, .. } in &self.readings {
            while let Some(gap) = inactive.next_if(|gap| gap.start <= end) {
                active.extend(self.place(Span { start, end: gap.start }));
                start = gap.end;
            }
            active.extend(self.place(Span { start, end }));
        }
        active
    }
}

/// The front end does not count a byte order mark.
fn line_start(file: &File, line: usize) -> usize {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    if line == 0 && file.text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len_utf8() } else { file.line(line).start }
}
