//! Preprocessed text, laid out as glslc lays it out. Each function here does nothing when the output is tokens.

use std::ops::Range;

use hir::Span;

use super::Preprocessor;
use super::directive::Keyword;
use crate::token::{Token, TokenKind};

const MAX_PRINTED_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(super) struct Printer {
    text: Vec<u8>,
    /// The line of the current file, counted from 0, that the end of `text` stands for.
    line: usize,
    /// The token before, on the same line.
    previous: Option<Token>,
    /// The `#version` directive in `text`.
    version: Range<usize>,
    has_includes: bool,
    /// While the caller's preamble is printed, the `line` of the main file that it interrupts.
    interrupted_line: Option<usize>,
}

impl Printer {
    fn go_to_line(&mut self, line: usize) {
        if line > self.line {
            self.text.resize(self.text.len() + line - self.line, b'\n');
            (self.line, self.previous) = (line, None);
        }
    }

    fn start_line(&mut self) {
        if self.text.last().is_some_and(|&last| last != b'\n') {
            self.text.push(b'\n');
        }
        self.previous = None;
    }
}

/// A file's name as `#line` and `__FILE__` spell it: quoted, unless it is a source string's number.
pub(super) fn file_operand(name: &str) -> String {
    if name.parse::<i32>().is_ok() { name.to_owned() } else { format!("\"{}\"", name.replace(['"', '\n', '\r'], "'")) }
}

fn needs_space(previous: Token, previous_text: &[u8], next: Token) -> bool {
    use TokenKind::*;
    match (previous.kind, next.kind) {
        (Int | Number, Dot) | (Dot, Int | Uint | Float | Number) => true,
        (Name | FinalName, LeftParen) => matches!(previous_text, b"if" | b"for" | b"while" | b"switch"),
        (_, LeftParen) => true,
        (Dot | LeftParen | LeftBracket, _) => false,
        (_, Semicolon | RightParen | LeftBracket | RightBracket | Dot | Comma) => false,
        _ => true,
    }
}

impl Preprocessor<'_> {
    /// The printer, on the line of the current file that holds `offset`.
    fn printer_at(&mut self, offset: u32) -> Option<&mut Printer> {
        let is_preamble = self.is_in_command_line();
        let printer = self.printer.as_mut()?;
        let line = self.sources.line_index(&self.sources.files[self.cursor.file], offset);
        if is_preamble && printer.interrupted_line.is_none() {
            printer.start_line();
            printer.interrupted_line = Some(printer.line);
            printer.line = line;
        }
        printer.go_to_line(line);
        Some(printer)
    }

    pub(super) fn print_token(&mut self, token: Token, place: Span) {
        let from_macro = place != token.span || !self.pending.is_empty();
        let offset = if from_macro { self.cursor.position as u32 - 1 } else { place.start };
        self.printer_at(offset);
        let Some(printer) = &mut self.printer else { return };
        let spaces = match printer.previous.replace(token) {
            Some(previous) => needs_space(previous, self.sources.spelling(previous.span), token).into(),
            None => self
                .sources
                .spelling(self.sources.line_at(offset))
                .iter()
                .take_while(|byte| b" \t".contains(byte))
                .count(),
        };
        printer.text.resize(printer.text.len() + spaces, b' ');
        printer.text.extend(self.sources.spelling(token.span));
        if printer.text.len() > MAX_PRINTED_BYTES {
            let text = format!("the preprocessed text is over the limit of {} MiB", MAX_PRINTED_BYTES >> 20);
            self.halt(crate::Diagnostic::error(text).primary(place, ""));
        }
    }

    pub(super) fn print_directive(&mut self, keyword: Keyword, words: &[Token]) {
        self.printer_at(self.outermost);
        let Some(printer) = &mut self.printer else { return };
        let start = printer.text.len();
        printer.text.extend(keyword.text().as_bytes());
        let is_word = |token: &Token| matches!(token.kind, TokenKind::Name | TokenKind::Int | TokenKind::Number);
        for (index, word) in words.iter().enumerate() {
            if index == 0 || keyword != Keyword::Pragma || is_word(word) && is_word(&words[index - 1]) {
                printer.text.push(b' ');
            }
            printer.text.extend(self.sources.spelling(word.span));
        }
        if keyword == Keyword::Version {
            printer.version = start..printer.text.len();
        }
    }

    pub(super) fn print_line_directive(&mut self, line: u32, name: Option<&str>) {
        if let Some(printer) = self.printer_at(self.cursor.position as u32) {
            let name = name.map(|name| format!(" {}", file_operand(name))).unwrap_or_default();
            printer.text.extend(format!("#line {line}{name}").as_bytes());
        }
    }

    /// The directive that makes the next line `line` of `name`.
    fn line_marker(&self, line: u32, name: &str) -> String {
        format!("#line {} {}\n", line.saturating_sub(self.line_directive_lag()), file_operand(name))
    }

    pub(super) fn print_include(&mut self, name: &str, span: Span) {
        if self.printer.is_none() {
            return;
        }
        let marker = self.line_marker(1, name);
        let Some(printer) = self.printer_at(span.start) else { return };
        printer.text.extend(marker.as_bytes());
        (printer.line, printer.previous, printer.has_includes) = (0, None, true);
    }

    pub(super) fn print_end_of_file(&mut self) {
        if self.is_in_command_line() {
            self.print_return_from_preamble();
        } else if let Some(printer) = self.printer_at(self.cursor.end as u32 - 1) {
            printer.start_line();
        }
    }

    /// A preamble that printed anything took lines of its own, so the main file's numbers are set back.
    fn print_return_from_preamble(&mut self) {
        let Some(Printer { interrupted_line: Some(line), has_includes, .. }) = self.printer else { return };
        let number = line as u32 + 1;
        let marker = if has_includes {
            self.line_marker(number, &self.sources.files[0].name)
        } else {
            format!("#line {}\n", number.saturating_sub(self.line_directive_lag()))
        };
        let Some(printer) = &mut self.printer else { return };
        printer.start_line();
        printer.text.extend(marker.as_bytes());
        (printer.line, printer.interrupted_line) = (line, None);
    }

    pub(super) fn print_return_from_include(&mut self) {
        if self.printer.is_none() {
            return;
        }
        let offset = self.cursor.position as u32;
        let location = self.sources.locate(offset);
        let marker = self.line_marker(location.line.saturating_add(1), location.name);
        let Some(printer) = &mut self.printer else { return };
        printer.text.extend(marker.as_bytes());
        printer.line = self.sources.line_index(&self.sources.files[self.cursor.file], offset) + 1;
    }

    /// Text with includes needs the extension for named `#line`s, and that must come straight after `#version`.
    pub(super) fn finish_text(mut self) -> String {
        let Printer { mut text, version, has_includes, .. } = self.printer.take().unwrap_or_default();
        if has_includes {
            let mut header: Vec<u8> = text.drain(version.clone()).collect();
            if !version.is_empty() {
                header.push(b'\n');
            }
            header.extend(b"#extension GL_GOOGLE_include_directive : enable\n");
            header.extend(self.line_marker(1, &self.sources.files[0].name).as_bytes());
            text.splice(..0, header);
        }
        String::from_utf8_lossy(&text).into_owned()
    }
}
