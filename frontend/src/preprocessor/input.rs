//! Reading the current file: its tokens, comments and line continuations.

use std::ops::Range;

use hir::Span;

use super::{Preprocessor, lexer};
use crate::Diagnostic;
use crate::token::{Token, TokenKind};

/// The most text in one compile, counting a file each time that it is included.
pub(super) const MAX_SOURCE_BYTES: usize = 64 << 20;

/// A place in a file.
#[derive(Clone, Default)]
pub(super) struct Cursor {
    pub file: usize,
    pub position: usize,
    /// Just after the newline that follows the file.
    pub end: usize,
    /// The file's continuations that have not been checked yet.
    splices: Range<usize>,
    /// The end of the latest comment with no token before it on its line.
    after_leading_comment: u32,
}

impl Cursor {
    /// Goes back to a token that starts a line.
    pub fn rewind(&mut self, offset: u32) {
        (self.position, self.after_leading_comment) = (offset as usize, offset);
    }
}

impl Preprocessor<'_> {
    /// Makes text that no `#include` brought in the current file, until its end.
    pub(super) fn open(&mut self, name: &str, text: &[u8]) {
        let text = &text[..text.len().min(MAX_SOURCE_BYTES)];
        // The caller's definitions follow the main file, and each is between two newlines.
        let definitions = if self.sources.files.is_empty() { self.options.defines.text().len() + 2 } else { 0 };
        self.sources.text.reserve(text.len() + 2 + definitions);
        let start = self.sources.start_file();
        self.sources.text.extend_from_slice(text);
        self.enter(name.to_owned(), start, Span::NONE);
    }

    /// Whether the current file is the one that holds the caller's definitions.
    pub(super) fn is_in_command_line(&self) -> bool {
        self.cursor.file > 0 && self.sources.files[self.cursor.file].included_at == Span::NONE
    }

    /// Makes the text from `start` on the current file, until its end.
    pub(super) fn enter(&mut self, name: String, start: usize, included_at: Span) {
        let problem = match self.sources.text[start..] {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(format!("`{name}` is encoded as UTF-16; save it as UTF-8")),
            _ if self.sources.text.len() > MAX_SOURCE_BYTES => Some(too_much_source()),
            _ => None,
        };
        if problem.is_some() {
            self.sources.text.truncate(start);
        }
        let file = self.sources.finish_file(name, start, included_at);
        let (range, splices) = (&self.sources.files[file].range, self.sources.files[file].splices.clone());
        let (position, end) = (range.start as usize, range.end as usize + 1);
        let includer =
            std::mem::replace(&mut self.cursor, Cursor { file, position, end, splices, ..Cursor::default() });
        if file > 0 {
            self.includers.push(includer);
        }
        if let Some(problem) = problem {
            self.halt(Diagnostic::error(problem).primary(included_at, ""));
        }
    }

    /// At the end of a file, returns to its includer, if it has one.
    pub(super) fn close_file(&mut self) -> bool {
        self.pass_splices(u32::MAX);
        self.print_end_of_file();
        let Some(includer) = self.includers.pop() else { return false };
        let closed = std::mem::replace(&mut self.cursor, includer);
        if self.sources.files[closed.file].included_at != Span::NONE {
            self.print_return_from_include();
        }
        true
    }

    /// What is left of the current file.
    pub(super) fn rest(&self) -> &[u8] {
        &self.sources.text[self.cursor.position..self.cursor.end]
    }

    /// The current file's next token, which may be a comment.
    #[inline]
    pub(super) fn scan(&mut self) -> Token {
        let token = lexer::scan_in_line(&self.sources.text[..self.cursor.end], self.cursor.position, &mut self.names);
        self.cursor.position = token.span.end as usize;
        token
    }

    /// The current file's next token but comments. In a directive, it does not move past the end of the line.
    #[inline(never)]
    pub(super) fn read(&mut self) -> Token {
        loop {
            let token =
                lexer::scan::<true>(&self.sources.text[..self.cursor.end], self.cursor.position, &mut self.names);
            self.cursor.position = token.span.end as usize;
            match token.kind {
                TokenKind::Comment if self.in_directive && self.ends_line(token.span).is_some() => {
                    self.cursor.position = token.span.start as usize;
                    return Token { kind: TokenKind::Newline, ..token };
                }
                TokenKind::Comment => self.pass_comment(token.span),
                TokenKind::Newline if !self.in_directive => {}
                TokenKind::Newline => {
                    self.cursor.position -= 1;
                    return token;
                }
                _ => return token,
            }
        }
    }

    /// Reads the next token if it is of this kind. Line ends before it are skipped, except in a directive.
    pub(super) fn eat(&mut self, kind: TokenKind) -> bool {
        let mut position = self.cursor.position;
        loop {
            let token = lexer::scan_in_line(&self.sources.text[..self.cursor.end], position, &mut self.names);
            match token.kind {
                TokenKind::Comment => {}
                TokenKind::Newline if !self.in_directive => {}
                _ if token.kind != kind => return false,
                _ if position == self.cursor.position => {
                    self.cursor.position = token.span.end as usize;
                    return true;
                }
                _ => return self.read().kind == kind,
            }
            position = token.span.end as usize;
        }
    }

    /// Whether only white space and comments come before `offset` on its line.
    pub(super) fn starts_line(&self, offset: u32) -> bool {
        let floor = self.cursor.after_leading_comment as usize;
        let last = self.sources.text[floor..offset as usize].iter().rfind(|&&byte| !lexer::is_blank(byte));
        matches!(last, None | Some(b'\n' | b'\r'))
    }

    /// Checks a comment that was just scanned, and the continuations before and in it.
    pub(super) fn pass_comment(&mut self, comment: Span) {
        self.pass_splices(comment.start + 1);
        match self.sources.spelling(comment) {
            b"/*" => self.halt(Diagnostic::error("this comment has no end").primary(comment, "")),
            [_, b'*', ..] if self.starts_line(comment.start) => self.cursor.after_leading_comment = comment.end,
            [_, b'*', ..] => {}
            _ => self.pass_splices_in_line_comment(comment),
        }
    }

    #[inline]
    pub(super) fn next_splice(&self, through: u32) -> Option<u32> {
        let Range { start, end } = self.cursor.splices;
        (start < end).then(|| self.sources.splices[start]).filter(|&splice| splice <= through)
    }

    /// In a version without continuations, where a backslash at the end of a line comment's first line is.
    fn ends_line(&self, comment: Span) -> Option<u32> {
        let splice = self.next_splice(comment.end).filter(|&splice| splice > comment.start + 1)?;
        (!self.has_line_continuation && self.sources.spelling(comment)[1] == b'/').then_some(splice)
    }

    fn pass_splices_in_line_comment(&mut self, comment: Span) {
        if let Some(splice) = self.ends_line(comment) {
            self.cursor.splices.start += 1;
            self.cursor.rewind(splice);
            let text = "this comment ends with a backslash, but this version does not continue lines";
            return self.report(Diagnostic::warning(text).primary(before(splice), ""));
        }
        while let Some(splice) = self.next_splice(comment.end) {
            self.cursor.splices.start += 1;
            let text = "this comment ends with a backslash, so the next line is part of it";
            self.report(Diagnostic::warning(text).primary(before(splice), ""));
        }
    }

    /// Checks the continuations up to an offset, none of which is in a line comment.
    #[inline]
    pub(super) fn pass_splices(&mut self, through: u32) {
        while let Some(splice) = self.next_splice(through) {
            self.cursor.splices.start += 1;
            if !self.has_line_continuation {
                let error = Diagnostic::error("line continuation needs version 420").primary(before(splice), "");
                self.fail(error.help("raise the version, or enable GL_ARB_shading_language_420pack"));
            }
        }
    }

    /// Makes a token from text that is in no file. `None` if the text is not one token.
    pub(super) fn synthesize(&mut self, spelling: &[u8]) -> Option<Token> {
        let start = self.sources.text.len();
        if start + spelling.len() > MAX_SOURCE_BYTES {
            self.halt(Diagnostic::error(too_much_source()).primary(self.outermost_span(), ""));
            return None;
        }
        self.sources.text.extend_from_slice(spelling);
        self.sources.text.push(b'\n');
        let token = lexer::scan_in_line(&self.sources.text, start, &mut self.names);
        (token.span.end as usize == start + spelling.len() && token.kind != TokenKind::Comment).then_some(token)
    }
}

fn before(offset: u32) -> Span {
    Span { start: offset - 1, end: offset }
}

fn too_much_source() -> String {
    format!("the source, with its includes and pasted tokens, is over the limit of {} MiB", MAX_SOURCE_BYTES >> 20)
}
