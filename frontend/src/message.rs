//! Diagnostics as users see them: with files, lines and excerpts, and independent of the compile that made them.

use std::fmt;
use std::ops::Range;

use codespan_reporting::diagnostic as codespan;
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, termcolor::Buffer};
use hir::Span;

use crate::{Diagnostic, Diagnostics, Severity, Sources};

/// Of a longer line, which only a generator writes, an excerpt shows this many bytes on each side of the label's start.
const EXCERPT_REACH: u32 = 200;
/// The includes that lead to a message are named up to this many, innermost first.
const INCLUDES_SHOWN: usize = 8;

/// An error or a warning. It displays as glslc's one line, followed by source excerpts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    /// Whether it stops the compile.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub text: String,
    /// The file that it is about.
    pub file: String,
    /// The line as glslc counts it: inside a macro invocation, the invocation's last. `None` for the whole file.
    pub line: Option<u32>,
    /// The places involved.
    pub labels: Vec<Label>,
    /// Further lines, each starting with `help:` or `note:`.
    pub notes: Vec<String>,
    /// Whether it is an error that shows only when units are put together, such as a function that none defines.
    pub is_link_error: bool,
}

/// A stretch of one source line that a [`Message`] points at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// Whether this is the fault itself, not a related place.
    pub primary: bool,
    /// What is said about the place; it may be empty.
    pub text: String,
    /// The file's name, after `#line`.
    pub file: String,
    /// The line, counted from 1, after `#line`.
    pub line: u32,
    /// The columns, counted in bytes from 1, without the end.
    pub columns: Range<u32>,
    excerpt: String,
    /// The labelled part of `excerpt`.
    marked: Range<usize>,
}

impl Diagnostics {
    /// Looks up the place of every diagnostic.
    pub fn into_messages(self, sources: &Sources) -> Vec<Message> {
        if self.reported.is_empty() {
            return Vec::new();
        }
        let mut expansions = sources.expansions.clone();
        expansions.sort_by_key(|(invocation, _)| invocation.start);
        self.reported.into_iter().map(|(_, diagnostic)| resolve(diagnostic, sources, &expansions)).collect()
    }
}

fn resolve(mut diagnostic: Diagnostic, sources: &Sources, expansions: &[(Span, Span)]) -> Message {
    let mut file = sources.files.first().map_or("", |main| &main.name);
    let mut line = None;
    if let Some((span, _)) = diagnostic.primary {
        let mut place = span.start;
        let before = &expansions[..expansions.partition_point(|(invocation, _)| invocation.start <= span.start)];
        if let Some(&(invocation, definition)) = before.last().filter(|(invocation, _)| span.start < invocation.end) {
            place = invocation.end - 1;
            if span == invocation {
                diagnostic = diagnostic.secondary(definition, "in the expansion of this macro");
            }
        }
        let location = sources.locate(diagnostic.anchor.map_or(place, |anchor| anchor.end - 1));
        (file, line) = (location.name, Some(location.line));
        diagnostic.notes.extend(include_chain(span.start, sources).take(INCLUDES_SHOWN));
    }
    let primary = diagnostic.primary.into_iter().map(|(span, text)| label(true, span, text, sources));
    let secondary = diagnostic.secondary.into_iter().map(|(span, text)| label(false, span, text, sources));
    let Diagnostic { severity, text, notes, is_link_error, .. } = diagnostic;
    Message {
        severity,
        text,
        file: file.to_owned(),
        line,
        labels: primary.chain(secondary).collect(),
        notes,
        is_link_error,
    }
}

fn include_chain(offset: u32, sources: &Sources) -> impl Iterator<Item = String> {
    let includer = |&offset: &u32| Some(sources.file_at(offset).included_at).filter(|&at| at != Span::NONE);
    std::iter::successors(includer(&offset), move |at| includer(&at.start)).map(|at| {
        let location = sources.locate(at.start);
        format!("note: included from {}:{}", location.name, location.line)
    })
}

fn label(primary: bool, span: Span, text: String, sources: &Sources) -> Label {
    let line = sources.line_at(span.start);
    let start = span.start.clamp(line.start, line.end);
    let shown = line.start.max(start.saturating_sub(EXCERPT_REACH))..line.end.min(start + EXCERPT_REACH);
    let end = span.end.clamp(start, shown.end);
    let part = |start, end| {
        let text = String::from_utf8_lossy(sources.spelling(Span { start, end }));
        text.replace(|character: char| character.is_control() && character != '\t', "\u{fffd}")
    };
    let (before, marked, after) = (part(shown.start, start), part(start, end), part(end, shown.end));
    let location = sources.locate(span.start);
    Label {
        primary,
        text,
        file: location.name.to_owned(),
        line: location.line,
        columns: location.column..location.column + (span.end.clamp(start, line.end) - start),
        marked: before.len()..before.len() + marked.len(),
        excerpt: before + &marked + &after,
    }
}

impl Severity {
    /// `error` or `warning`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

impl Message {
    /// A message with no excerpt.
    pub fn new(severity: Severity, file: &str, line: Option<u32>, text: String) -> Self {
        Self {
            severity,
            text,
            file: file.to_owned(),
            line,
            labels: Vec::new(),
            notes: Vec::new(),
            is_link_error: false,
        }
    }

    /// The text for a terminal or a log, with ANSI colours on request. It ends with a newline.
    pub fn render(&self, color: bool) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let (file, severity, text) = (&self.file, self.severity.word(), &self.text);
        let first_line = match (color, self.severity) {
            (false, _) => format!("{file}{line}: {severity}: {text}\n"),
            (true, Severity::Error) => format!("\x1b[1m{file}{line}: \x1b[31m{severity}:\x1b[39m {text}\x1b[0m\n"),
            (true, Severity::Warning) => format!("\x1b[1m{file}{line}: \x1b[33m{severity}:\x1b[39m {text}\x1b[0m\n"),
        };
        first_line + &self.render_excerpts(color)
    }

    fn render_excerpts(&self, color: bool) -> String {
        let excerpts = Excerpts::new(&self.labels);
        let severity = match self.severity {
            Severity::Error => codespan::Severity::Error,
            Severity::Warning => codespan::Severity::Warning,
        };
        let labels = self.labels.iter().map(|label| excerpts.place(label)).collect();
        let diagnostic = codespan::Diagnostic::new(severity).with_labels(labels).with_notes(self.notes.clone());
        let config = term::Config { chars: term::Chars::ascii(), ..term::Config::default() };
        let mut buffer = if color { Buffer::ansi() } else { Buffer::no_color() };
        term::emit_to_write_style(&mut buffer, &config, &excerpts, &diagnostic).expect("each label is in an excerpt");
        // Ours replaces the library's first line, and messages follow each other without a gap.
        let text = String::from_utf8_lossy(buffer.as_slice());
        text.lines().skip(1).filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

/// The labelled lines of one message, posing as the files that they come from.
struct Excerpts<'a> {
    text: String,
    /// A label on each distinct line, and the line's place in `text`.
    lines: Vec<(&'a Label, Range<usize>)>,
}

impl Label {
    fn line_key(&self) -> (&str, u32, &str) {
        (&self.file, self.line, &self.excerpt)
    }
}

impl<'a> Excerpts<'a> {
    fn new(labels: &'a [Label]) -> Self {
        let mut distinct: Vec<_> = labels.iter().collect();
        distinct.sort_by_key(|label| label.line_key());
        distinct.dedup_by_key(|label| label.line_key());
        let mut excerpts = Self { text: String::new(), lines: Vec::new() };
        for label in distinct {
            let start = excerpts.text.len();
            excerpts.text.extend([&label.excerpt, "\n"]);
            excerpts.lines.push((label, start..excerpts.text.len()));
        }
        excerpts
    }

    fn place(&self, label: &'a Label) -> codespan::Label<&'a str> {
        let start = self.lines[self.lines.partition_point(|(line, _)| line.line_key() < label.line_key())].1.start;
        let style = if label.primary { codespan::LabelStyle::Primary } else { codespan::LabelStyle::Secondary };
        codespan::Label::new(style, label.file.as_str(), start + label.marked.start..start + label.marked.end)
            .with_message(&label.text)
    }
}

impl<'a> Files<'a> for Excerpts<'a> {
    type FileId = &'a str;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, file: &'a str) -> Result<&'a str, Error> {
        Ok(file)
    }

    fn source(&'a self, _: &str) -> Result<&'a str, Error> {
        Ok(&self.text)
    }

    fn line_index(&'a self, _: &str, offset: usize) -> Result<usize, Error> {
        Ok(self.lines.partition_point(|(_, range)| range.end <= offset))
    }

    fn line_number(&'a self, _: &str, index: usize) -> Result<usize, Error> {
        // The library cannot print the line that `#line 0` makes.
        Ok(self.lines.get(index).ok_or(Error::FileMissing)?.0.line.max(1) as usize)
    }

    fn line_range(&'a self, _: &str, index: usize) -> Result<Range<usize>, Error> {
        Ok(self.lines.get(index).ok_or(Error::FileMissing)?.1.clone())
    }

    fn column_number(&'a self, _: &str, index: usize, offset: usize) -> Result<usize, Error> {
        let (label, range) = self.lines.get(index).ok_or(Error::FileMissing)?;
        Ok((label.columns.start as usize + offset - range.start).saturating_sub(label.marked.start))
    }
}
