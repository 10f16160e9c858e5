//! `#if` and its relatives, and the skipping of inactive text.

use hir::Span;
use memchr::memrchr2;

use super::directive::Keyword;
use super::{Preprocessor, lexer};
use crate::{Diagnostic, search};

/// An `#if` whose `#endif` has not been read yet.
pub(super) struct Condition {
    opened_at: Span,
    /// One of its groups has been active, or it is inside inactive text: so no later group is.
    done: bool,
    in_else: bool,
}

impl Preprocessor<'_> {
    /// Acts on a conditional directive in active text, and moves on to the next active text.
    pub(super) fn conditional(&mut self, keyword: Keyword, span: Span) {
        let mut active = self.enter_group(keyword, span, true);
        let mut group_start = self.cursor.position;
        while !active {
            let Some((keyword, span)) = self.next_conditional() else {
                return self.record_inactive(group_start, self.cursor.end - 1);
            };
            let ends_group = self.skipped_conditions == 0 && !keyword.opens_conditional();
            if ends_group {
                self.record_inactive(group_start, self.outermost as usize);
            }
            active = self.enter_group(keyword, span, false);
            if ends_group {
                group_start = self.cursor.position;
            }
        }
    }

    /// Reads the rest of a conditional directive, and tells whether the text after it is active.
    fn enter_group(&mut self, keyword: Keyword, span: Span, was_active: bool) -> bool {
        if keyword.opens_conditional() {
            let active = was_active && self.test(keyword);
            self.skipped_conditions += usize::from(!was_active);
            self.conditions.push(Condition { opened_at: span, done: active || !was_active, in_else: false });
            return active;
        }
        let Some(&Condition { opened_at, done, in_else }) = self.conditions.last() else {
            self.error(span, format!("`{}` without `#if`", keyword.text()));
            self.skip_line();
            return true;
        };
        if keyword == Keyword::Endif {
            self.expect_line_end("#endif");
            self.conditions.pop();
            let skipped = self.skipped_conditions;
            self.skipped_conditions = skipped.saturating_sub(1);
            return skipped == 0;
        }
        if in_else {
            let error = Diagnostic::error(format!("`{}` after `#else`", keyword.text()));
            self.fail(error.primary(span, "").secondary(opened_at, "the conditional starts here"));
        }
        let in_else = keyword == Keyword::Else;
        if in_else {
            self.expect_line_end("#else");
        }
        let active = !done && (in_else || self.test(keyword));
        self.conditions.pop();
        self.conditions.push(Condition { opened_at, done: done || active, in_else });
        active
    }

    fn test(&mut self, keyword: Keyword) -> bool {
        let holds = if let Keyword::Ifdef | Keyword::Ifndef = keyword {
            let name = self.expect_name(keyword.text());
            name.map(|name| {
                self.record_macro_use(name);
                let is_defined = self.find_macro(name).is_some();
                (is_defined == (keyword == Keyword::Ifdef), self.read())
            })
        } else {
            let first = self.next_expanded();
            self.expression(first).map(|(value, after)| (value != 0, after))
        };
        match holds {
            Some((_, after)) => self.check_line_end(after, keyword.text()),
            None => self.skip_line(),
        }
        holds.is_some_and(|(holds, _)| holds)
    }

    /// Skips inactive text up to and including the name of the next conditional directive in this file.
    fn next_conditional(&mut self) -> Option<(Keyword, Span)> {
        loop {
            let from = self.cursor.position;
            let Some(found) = search::find_either(b'#', b'/', self.rest()) else {
                self.check_conditions_closed(Span { start: self.cursor.end as u32 - 1, end: self.cursor.end as u32 });
                return None;
            };
            self.cursor.position += found;
            let start = self.cursor.position as u32;
            match (self.rest()[0], self.rest()[1]) {
                // No conditional starts as `#define` does, which is the commonest directive here.
                (b'#', b'd') => self.cursor.position += 1,
                (b'#', _) if self.starts_line(start) => {
                    self.outermost = start;
                    match self.keyword_after_hashes() {
                        (Some(keyword), span) if keyword.is_conditional() => return Some((keyword, span)),
                        _ => {}
                    }
                }
                (b'/', b'*') if self.skip_string_around(from) => {}
                (b'/', b'/' | b'*') => {
                    let comment = self.scan();
                    self.pass_comment(comment.span);
                }
                _ => self.cursor.position += 1,
            }
        }
    }

    /// In inactive text glslc takes `##else` as `#else`, and published shaders rely on it.
    fn keyword_after_hashes(&mut self) -> (Option<Keyword>, Span) {
        loop {
            self.cursor.position += 1;
            let (keyword, span) = self.keyword();
            if span.start < span.end || self.rest().first() != Some(&b'#') {
                return (keyword, span);
            }
        }
    }

    /// If the cursor is in a string that starts after `from`, moves to the string's end.
    fn skip_string_around(&mut self, from: usize) -> bool {
        let text = &self.sources.text[..self.cursor.end];
        let mut position = memrchr2(b'\n', b'\r', &text[from..self.cursor.position]).map_or(from, |end| from + end);
        while position < self.cursor.position {
            position += if text[position] == b'"' { lexer::string_length(&text[position..]) } else { 1 };
        }
        let was_in_string = position != self.cursor.position;
        self.cursor.position = position;
        was_in_string
    }

    pub(super) fn check_conditions_closed(&mut self, end: Span) {
        if let Some(open) = self.conditions.last() {
            let error = Diagnostic::error("missing `#endif`").primary(end, "");
            self.halt(error.secondary(open.opened_at, "the conditional starts here"));
        }
    }
}
