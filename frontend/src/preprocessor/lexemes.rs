//! The tokens of a file as it is written, for editors: with its comments, its directives and its inactive text.

use std::ops::Range;

use hir::Names;

use super::lexer;
use crate::token::TokenKind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub kind: LexemeKind,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LexemeKind {
    /// An identifier or a keyword.
    Name,
    Number,
    String,
    Comment,
    /// The end of a line that is not continued.
    Newline,
    /// An operator, or a character that starts no token.
    Punctuation,
}

/// Cuts a file into tokens. A line continuation counts as white space, and a comment with no end takes the rest.
pub fn lexemes(text: &str) -> Vec<Lexeme> {
    let (mut names, mut lexemes) = (Names::default(), Vec::new());
    let mut position = text.len() - text.trim_start_matches('\u{feff}').len();
    while position < text.len() {
        let token = lexer::scan_in_line(text.as_bytes(), position, &mut names);
        let start = token.span.start as usize;
        position = token.span.end as usize;
        let kind = match (token.kind, &text.as_bytes()[start..]) {
            (TokenKind::End, _) => break,
            (_, [b'\\', b'\r', b'\n', ..]) => {
                position += 2;
                continue;
            }
            (_, [b'\\', b'\r' | b'\n', ..]) => {
                position += 1;
                continue;
            }
            (TokenKind::Comment, _) => {
                if &text[start..position] == "/*" {
                    position = text.len();
                }
                LexemeKind::Comment
            }
            (TokenKind::Name, _) => LexemeKind::Name,
            (TokenKind::Int | TokenKind::Uint | TokenKind::Float | TokenKind::Number, _) => LexemeKind::Number,
            (TokenKind::Quoted, _) => LexemeKind::String,
            (TokenKind::Newline, _) => LexemeKind::Newline,
            _ => LexemeKind::Punctuation,
        };
        lexemes.push(Lexeme { kind, range: start..position });
    }
    lexemes
}
