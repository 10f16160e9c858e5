//! The text of every file in a compile, in one buffer that spans index.
//!
//! Line continuations are removed as a file is added, so that no later code has to expect one in the middle of a
//! token. Their positions are kept, and count as the start of a line.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use hir::Span;
use memchr::memchr2_iter;

use crate::search;

#[derive(Default)]
pub struct Sources {
    /// Each file between two newlines, and between files the spellings of tokens that macros made.
    pub(crate) text: Vec<u8>,
    pub(crate) files: Vec<File>,
    /// Where continuations were removed, in increasing order.
    pub(crate) splices: Vec<u32>,
    /// Each outermost macro invocation, with the macro's name in its definition.
    pub(crate) expansions: Vec<(Span, Span)>,
}

/// One reading of a file: a file that is included twice is here twice.
pub(crate) struct File {
    pub name: String,
    /// The newline at `range.end` is ours.
    pub range: Range<u32>,
    pub splices: Range<usize>,
    /// The name in the `#include` that brought it in, or [`Span::NONE`].
    pub included_at: Span,
    pub renumberings: Vec<Renumbering>,
    line_starts: OnceCell<Vec<u32>>,
}

/// The effect of a `#line`.
pub(crate) struct Renumbering {
    /// The first line, counted from 0, that it applies to.
    pub from: usize,
    pub line: u32,
    pub name: Option<Rc<str>>,
}

/// A place in the source as its author counts, that is, after `#line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub name: &'a str,
    pub line: u32,
    /// Counted in bytes, from 1.
    pub column: u32,
}

impl Sources {
    /// Returns where a new file starts. Its bytes are then appended to `text`, so that they are never copied.
    pub(crate) fn start_file(&mut self) -> usize {
        self.text.push(b'\n');
        self.text.len()
    }

    /// Makes a file of the text from `start` on, and returns its index.
    pub(crate) fn finish_file(&mut self, name: String, start: usize, included_at: Span) -> usize {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        let start = start + if self.text[start..].starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        self.text[start - 1] = b'\n';
        let first_splice = self.splices.len();
        self.remove_continuations(start);
        self.files.push(File {
            name,
            range: start as u32..self.text.len() as u32,
            splices: first_splice..self.splices.len(),
            included_at,
            renumberings: Vec::new(),
            line_starts: OnceCell::new(),
        });
        self.text.push(b'\n');
        self.files.len() - 1
    }

    fn remove_continuations(&mut self, start: usize) {
        let (mut read, mut written) = (start, start);
        while read < self.text.len() {
            let rest = &self.text[read..];
            let continuation = |backslash: usize| match rest[backslash + 1..] {
                [b'\r', b'\n', ..] => Some((backslash, 3)),
                [b'\r' | b'\n', ..] => Some((backslash, 2)),
                _ => None,
            };
            let (kept, removed) = search::find_all(b'\\', rest).find_map(continuation).unwrap_or((rest.len(), 0));
            if written < read {
                self.text.copy_within(read..read + kept, written);
            }
            (read, written) = (read + kept + removed, written + kept);
            if removed > 0 {
                self.splices.push(written as u32);
            }
        }
        self.text.truncate(written);
    }

    /// The text of a span, without its line continuations.
    pub fn spelling(&self, span: Span) -> &[u8] {
        &self.text[span.start as usize..span.end as usize]
    }

    pub(crate) fn file_at(&self, offset: u32) -> &File {
        &self.files[self.files.partition_point(|file| file.range.start <= offset).saturating_sub(1)]
    }

    fn line_starts<'a>(&self, file: &'a File) -> &'a [u32] {
        file.line_starts.get_or_init(|| {
            let text = &self.text[file.range.start as usize..file.range.end as usize];
            let ends = memchr2_iter(b'\n', b'\r', text).filter(|&end| !text[end..].starts_with(b"\r\n"));
            let mut starts = vec![file.range.start];
            starts.extend(ends.map(|end| file.range.start + end as u32 + 1));
            starts.extend(&self.splices[file.splices.clone()]);
            starts.sort();
            starts
        })
    }

    /// The line of `file`, counted from 0 and whatever `#line` says, that holds `offset`.
    pub(crate) fn line_index(&self, file: &File, offset: u32) -> usize {
        self.line_starts(file).partition_point(|&start| start <= offset).saturating_sub(1)
    }

    /// The text of the line that holds `offset`, without its line end.
    pub(crate) fn line_at(&self, offset: u32) -> Span {
        let file = self.file_at(offset);
        let (starts, index) = (self.line_starts(file), self.line_index(file, offset));
        let line = Span { start: starts[index], end: starts.get(index + 1).copied().unwrap_or(file.range.end) };
        Span { end: line.start + self.spelling(line).trim_ascii_end().len() as u32, ..line }
    }

    pub fn locate(&self, offset: u32) -> Location<'_> {
        let file = self.file_at(offset);
        let index = self.line_index(file, offset);
        let column = offset.saturating_sub(self.line_starts(file)[index]) + 1;
        let earlier = &file.renumberings[..file.renumberings.partition_point(|change| change.from <= index)];
        let Some(change) = earlier.last() else {
            return Location { name: &file.name, line: index as u32 + 1, column };
        };
        let line = change.line.saturating_add((index - change.from) as u32);
        Location { name: change.name.as_deref().unwrap_or(&file.name), line, column }
    }

    /// The file and line that hold `offset`, whatever `#line` says.
    pub fn locate_in_text(&self, offset: u32) -> (&str, u32) {
        let file = self.file_at(offset);
        (&file.name, self.line_index(file, offset) as u32 + 1)
    }

    /// The name and text of each reading of a file, in order. A file that is included twice is here twice.
    pub fn readings(&self) -> impl Iterator<Item = (&str, Span)> {
        self.files.iter().map(|file| (file.name.as_str(), Span { start: file.range.start, end: file.range.end }))
    }

    /// Where each line of the reading at this position starts, whatever `#line` says. A continued line is several.
    pub fn lines_of_reading(&self, reading: usize) -> &[u32] {
        self.line_starts(&self.files[reading])
    }

    /// Where the text of the main file is.
    pub fn main_text(&self) -> Span {
        self.files.first().map_or(Span::NONE, |file| Span { start: file.range.start, end: file.range.end })
    }

    pub fn main_file_name(&self) -> &str {
        self.files.first().map_or("", |file| &file.name)
    }

    /// The name and text of the main file, then of each included file once, with their line continuations put back.
    pub fn texts(&self) -> impl Iterator<Item = (&str, String)> {
        let mut seen = rustc_hash::FxHashSet::default();
        let included = self.files.iter().filter(|file| file.included_at != Span::NONE);
        self.files.first().into_iter().chain(included).filter(move |file| seen.insert(&file.name)).map(|file| {
            let bounds = [&[file.range.start], &self.splices[file.splices.clone()], &[file.range.end]].concat();
            let parts: Vec<_> =
                bounds.array_windows().map(|&[start, end]| self.spelling(Span { start, end })).collect();
            (file.name.as_str(), String::from_utf8_lossy(&parts.join(&b"\\\n"[..])).into_owned())
        })
    }

    /// The names of the included files, once each, in the order in which they were first read.
    pub fn included_files(&self) -> Vec<String> {
        let mut seen = rustc_hash::FxHashSet::default();
        let included = self.files.iter().filter(|file| file.included_at != Span::NONE);
        included.filter(|file| seen.insert(&file.name)).map(|file| file.name.clone()).collect()
    }
}
