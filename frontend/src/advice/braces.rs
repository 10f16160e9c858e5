//! Finds the `{` that was left open. The parser fails far from it, but the indentation shows where the block ends.

use hir::Span;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::Sources;
use crate::token::{Token, TokenKind};

#[derive(Clone, Copy)]
struct Opening {
    /// The position of the `{` among the tokens.
    brace: usize,
    /// The first token of the statement or declaration that it belongs to.
    head: usize,
}

/// Adds the place to the syntax error that the missing `}` caused.
#[cold]
pub(crate) fn advise(tokens: &[Token], sources: &Sources, diagnostics: &mut Diagnostics) {
    let text = Text { tokens, sources };
    let Some(opening) = text.unclosed() else { return };
    let end = text.end_of_block(opening);
    let mut later = diagnostics.reported.iter_mut().filter(|(position, _)| *position >= end);
    let Some((_, error)) = later.find(|(_, it)| is_syntax_error(it)) else { return };
    // Its own guess, that a `;` is missing, is wrong.
    error.secondary.clear();
    error.fixes.clear();
    let last = tokens[end - 1].span;
    let mut advised = error.clone().secondary(tokens[opening.brace].span, "this `{` is never closed");
    advised = advised.help(format!("add `}}` after line {}", sources.locate(last.start).line));
    let line = sources.line_at(last.start);
    let line_end = if sources.text[line.end as usize..].starts_with(b"\r\n") { "\r\n" } else { "\n" };
    if tokens[end].kind == TokenKind::End || tokens[end].span.start >= line.end {
        let margin = String::from_utf8_lossy(text.margin(opening.head));
        advised = advised.fix(Span { start: line.end, ..line }, format!("{line_end}{margin}}}"));
    }
    *error = advised;
}

fn is_syntax_error(diagnostic: &Diagnostic) -> bool {
    diagnostic
        .primary
        .as_ref()
        .is_some_and(|(_, label)| label.starts_with("expected") && diagnostic.text.starts_with(label))
}

struct Text<'a> {
    tokens: &'a [Token],
    sources: &'a Sources,
}

impl Text<'_> {
    /// The white space that starts a token's line.
    fn margin(&self, token: usize) -> &[u8] {
        /// No more is looked at, which keeps the time linear.
        const MAX_MARGIN: usize = 256;
        let line = self.sources.spelling(self.sources.line_at(self.tokens[token].span.start));
        &line[..line.iter().take(MAX_MARGIN).take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
    }

    fn indentation(&self, token: usize) -> usize {
        const TAB_WIDTH: usize = 4;
        self.margin(token).iter().map(|&byte| if byte == b'\t' { TAB_WIDTH } else { 1 }).sum()
    }

    fn starts_line(&self, token: usize) -> bool {
        let start = self.tokens[token].span.start;
        self.sources.line_at(start).start + self.margin(token).len() as u32 == start
    }

    /// If a `{` is left over: the first whose `}` lines up with the block around it, or else the last that has none.
    fn unclosed(&self) -> Option<Opening> {
        let (mut open, mut suspect) = (Vec::<Opening>::new(), None);
        let (mut head, mut parentheses) = (0, 0usize);
        for (position, token) in self.tokens.iter().enumerate() {
            match token.kind {
                TokenKind::LeftParen => parentheses += 1,
                TokenKind::RightParen => parentheses = parentheses.saturating_sub(1),
                TokenKind::LeftBrace => {
                    // A brace on a line of its own has its own indentation.
                    open.push(Opening {
                        brace: position,
                        head: if self.starts_line(position) { position } else { head },
                    });
                }
                TokenKind::RightBrace => {
                    let inner = open.pop()?;
                    if let (None, Some(outer), true) = (suspect, open.last(), self.starts_line(position)) {
                        let indentation = self.indentation(position);
                        if indentation < self.indentation(inner.head) && indentation == self.indentation(outer.head) {
                            suspect = Some(inner);
                        }
                    }
                }
                _ => {}
            }
            use TokenKind::{Directive, LeftBrace, RightBrace, Semicolon};
            if parentheses == 0 && matches!(token.kind, LeftBrace | RightBrace | Semicolon | Directive) {
                head = position + 1;
            }
        }
        let left_over = open.pop()?;
        Some(suspect.unwrap_or(left_over))
    }

    /// The first token that the indentation puts after the block.
    fn end_of_block(&self, opening: Opening) -> usize {
        let (outside, last) = (self.indentation(opening.head), self.tokens.len() - 1);
        let mut depth = 0usize;
        for position in opening.brace + 1..last {
            let kind = self.tokens[position].kind;
            let is_label = || matches!(self.sources.spelling(self.tokens[position].span), b"case" | b"default");
            let is_outside = depth == 0 && self.starts_line(position) && self.indentation(position) <= outside;
            match kind {
                TokenKind::RightBrace if depth == 0 => return position,
                _ if is_outside && kind != TokenKind::Directive && !is_label() => return position,
                TokenKind::LeftBrace => depth += 1,
                TokenKind::RightBrace => depth -= 1,
                _ => {}
            }
        }
        last
    }
}
