//! `#include` and `#pragma once`.

use hir::Span;

use super::{Preprocessor, lexer};
use crate::Diagnostic;

const MAX_INCLUDE_DEPTH: usize = 200;
const MAX_INCLUDES: usize = 200_000;
/// Room for all of a shader's includes. Memory costs nothing until it is touched, but moving the text to grow it does.
const INCLUDED_BYTES: usize = 256 << 10;
const INCLUDED_TOKENS: usize = 16 << 10;
const INCLUDED_NAMES: usize = 512;
const INCLUDED_MACROS: usize = 128;

/// How an `#include` spells the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IncludeType {
    /// `#include "name"`. If a callback does not find it, it is asked for again as [`IncludeType::Standard`].
    Relative,
    /// `#include <name>`.
    Standard,
}

/// One `#include`.
#[derive(Clone, Copy)]
pub struct Include<'a> {
    pub name: &'a str,
    pub kind: IncludeType,
    /// The including file.
    pub from: &'a str,
    /// 1 for an include in the main file.
    pub depth: usize,
}

/// Finds and reads included files.
pub trait Includer {
    /// Appends the file to `text`, and returns its name in messages, which is also the `from` of its own includes.
    /// After an error, `text` is as it was.
    fn include(&self, include: Include<'_>, text: &mut Vec<u8>) -> Result<String, String>;

    /// The same text for all names of one file, for `#pragma once`. By default only `.` and `..` are resolved.
    fn identity(&self, name: &str) -> String {
        let mut parts = Vec::new();
        for part in name.split(['/', '\\']) {
            match (part, parts.last()) {
                (".", _) => {}
                ("..", Some(&last)) if last != ".." => {
                    parts.pop();
                }
                _ => parts.push(part),
            }
        }
        parts.join("/")
    }
}

/// For a compile that has no way to find a file.
pub struct NoIncludes;

impl Includer for NoIncludes {
    fn include(&self, _: Include<'_>, _: &mut Vec<u8>) -> Result<String, String> {
        Err("the options have neither an include callback nor include directories".to_owned())
    }
}

impl Preprocessor<'_> {
    pub(super) fn include(&mut self) {
        let Some((name, kind, span)) = self.header_name() else { return self.skip_line() };
        self.expect_line_end("#include");
        let (includer, depth, length) = (self.includer, self.includers.len() + 1, self.sources.text.len());
        self.make_room_for_includes();
        let start = self.sources.start_file();
        let include = Include { name: &name, kind, from: &self.sources.files[self.cursor.file].name, depth };
        match includer.include(include, &mut self.sources.text) {
            Err(problem) => {
                let error = Diagnostic::error(format!("cannot include `{name}`: {problem}"));
                self.halt_unless_indexing(error.primary(span, ""));
            }
            Ok(file) if !self.included_once.is_empty() && self.included_once.contains(&includer.identity(&file)) => {
                self.record_repeated_include(file, span);
            }
            Ok(file) if depth > MAX_INCLUDE_DEPTH => self.halt(self.too_deep(&file).primary(span, "")),
            Ok(_) if self.sources.files.len() > MAX_INCLUDES => {
                self.halt(Diagnostic::error(format!("over the limit of {MAX_INCLUDES} includes")).primary(span, ""));
            }
            Ok(_) if self.halted => {}
            Ok(file) => {
                self.print_include(&file, span);
                self.enter(file, start, span);
                return self.record_include();
            }
        }
        self.sources.text.truncate(length);
    }

    fn make_room_for_includes(&mut self) {
        self.sources.text.reserve(INCLUDED_BYTES.saturating_sub(self.sources.text.len()));
        self.tokens.reserve(INCLUDED_TOKENS.saturating_sub(self.tokens.len()));
        self.sources.expansions.reserve(INCLUDED_MACROS.saturating_sub(self.sources.expansions.len()));
        self.names.make_room(INCLUDED_NAMES);
        self.macros.make_room(INCLUDED_MACROS, INCLUDED_NAMES);
    }

    pub(super) fn include_only_once(&mut self) {
        self.included_once.insert(self.includer.identity(&self.sources.files[self.cursor.file].name));
    }

    /// Reads `"name"` or `<name>`, in which a backslash is an ordinary character.
    fn header_name(&mut self) -> Option<(String, IncludeType, Span)> {
        let first = self.read();
        let start = first.span.start as usize;
        let line = &self.sources.text[start..self.cursor.end];
        let line = &line[..lexer::line_length(line)];
        let (kind, closer) = match line.first() {
            Some(b'<') => (IncludeType::Standard, b'>'),
            _ => (IncludeType::Relative, b'"'),
        };
        let length = match line {
            [b'"' | b'<', rest @ ..] => rest.iter().position(|&byte| byte == closer),
            _ => None,
        };
        let Some(length) = length else {
            self.error(first.span, "expected \"name\" or <name> after `#include`");
            return None;
        };
        self.cursor.position = start + length + 2;
        let span = Span { start: first.span.start, end: self.cursor.position as u32 };
        Some((String::from_utf8_lossy(&line[1..=length]).into_owned(), kind, span))
    }

    /// A file may include itself under a condition, so only the depth limit tells that a cycle is endless.
    fn too_deep(&self, name: &str) -> Diagnostic {
        let identity = self.includer.identity(name);
        let open = self.includers.iter().chain([&self.cursor]).map(|cursor| &self.sources.files[cursor.file].name);
        let open: Vec<_> = open.map(|name| self.includer.identity(name)).collect();
        match open.iter().rposition(|file| *file == identity) {
            Some(first) => Diagnostic::error(format!("include cycle: {} -> {identity}", open[first..].join(" -> ")))
                .help("add `#pragma once` or an include guard"),
            None => Diagnostic::error(format!("includes are nested over the limit of {MAX_INCLUDE_DEPTH} deep")),
        }
    }
}
