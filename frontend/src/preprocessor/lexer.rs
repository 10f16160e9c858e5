//! Cuts text into tokens. The text ends with a newline and holds no line continuations.

use hir::{Names, Span};
use memchr::{memchr_iter, memchr2};

use crate::token::{Token, TokenKind};

/// The first token at or after `position`. With `LINES`, a line end is a token; without, it is white space.
///
/// A block comment with no end is returned as its first two bytes.
#[inline(always)]
pub(super) fn scan<const LINES: bool>(text: &[u8], mut position: usize, names: &mut Names) -> Token {
    let first = loop {
        match text.get(position) {
            Some(b' ' | b'\t' | 0x0b | 0x0c) => position += 1,
            Some(b'\n' | b'\r') if !LINES => position += 1,
            Some(&byte) => break byte,
            None => return token(TokenKind::End, 0, position - 1, position),
        }
    };
    let rest = &text[position..];
    let (kind, value, length) = if WORD[first as usize] && !first.is_ascii_digit() {
        let length = word_length(rest);
        (TokenKind::Name, names.intern(&rest[..length]).index() as u32, length)
    } else if let [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] = rest {
        number(rest)
    } else {
        let (kind, length) = punctuation(rest);
        (kind, 0, length)
    };
    token(kind, value, position, position + length)
}

/// [`scan`] with line ends, for every caller but the innermost loop.
#[inline(never)]
pub(super) fn scan_in_line(text: &[u8], position: usize, names: &mut Names) -> Token {
    scan::<true>(text, position, names)
}

#[inline(always)]
fn token(kind: TokenKind, value: u32, start: usize, end: usize) -> Token {
    Token { kind, value, span: Span { start: start as u32, end: end as u32 } }
}

/// The bytes that a name can hold.
static WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

#[inline(always)]
pub(super) fn word_length(text: &[u8]) -> usize {
    text.iter().position(|&byte| !WORD[byte as usize]).unwrap_or(text.len())
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c)
}

pub(super) fn line_length(text: &[u8]) -> usize {
    memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

#[inline(always)]
fn punctuation(text: &[u8]) -> (TokenKind, usize) {
    use TokenKind::*;
    match text {
        [b'(', ..] => (LeftParen, 1),
        [b')', ..] => (RightParen, 1),
        [b'[', ..] => (LeftBracket, 1),
        [b']', ..] => (RightBracket, 1),
        [b'{', ..] => (LeftBrace, 1),
        [b'}', ..] => (RightBrace, 1),
        [b'.', ..] => (Dot, 1),
        [b',', ..] => (Comma, 1),
        [b':', ..] => (Colon, 1),
        [b';', ..] => (Semicolon, 1),
        [b'?', ..] => (Question, 1),
        [b'~', ..] => (Tilde, 1),
        [b'+', b'+', ..] => (PlusPlus, 2),
        [b'+', b'=', ..] => (PlusAssign, 2),
        [b'+', ..] => (Plus, 1),
        [b'-', b'-', ..] => (MinusMinus, 2),
        [b'-', b'=', ..] => (MinusAssign, 2),
        [b'-', ..] => (Minus, 1),
        [b'*', b'=', ..] => (StarAssign, 2),
        [b'*', ..] => (Star, 1),
        [b'/', b'/', ..] => (Comment, line_length(text)),
        [b'/', b'*', ..] => (Comment, block_comment_length(text)),
        [b'/', b'=', ..] => (SlashAssign, 2),
        [b'/', ..] => (Slash, 1),
        [b'%', b'=', ..] => (PercentAssign, 2),
        [b'%', ..] => (Percent, 1),
        [b'!', b'=', ..] => (BangEqual, 2),
        [b'!', ..] => (Bang, 1),
        [b'=', b'=', ..] => (EqualEqual, 2),
        [b'=', ..] => (Assign, 1),
        [b'&', b'&', ..] => (AmpAmp, 2),
        [b'&', b'=', ..] => (AmpAssign, 2),
        [b'&', ..] => (Amp, 1),
        [b'|', b'|', ..] => (PipePipe, 2),
        [b'|', b'=', ..] => (PipeAssign, 2),
        [b'|', ..] => (Pipe, 1),
        [b'^', b'^', ..] => (CaretCaret, 2),
        [b'^', b'=', ..] => (CaretAssign, 2),
        [b'^', ..] => (Caret, 1),
        [b'<', b'<', b'=', ..] => (LessLessAssign, 3),
        [b'<', b'<', ..] => (LessLess, 2),
        [b'<', b'=', ..] => (LessEqual, 2),
        [b'<', ..] => (Less, 1),
        [b'>', b'>', b'=', ..] => (GreaterGreaterAssign, 3),
        [b'>', b'>', ..] => (GreaterGreater, 2),
        [b'>', b'=', ..] => (GreaterEqual, 2),
        [b'>', ..] => (Greater, 1),
        [b'#', b'#', ..] => (HashHash, 2),
        [b'#', ..] => (Hash, 1),
        [b'\n' | b'\r', ..] => (Newline, 1),
        [b'"', ..] => (Quoted, string_length(text)),
        // The bytes of a character outside ASCII are one mistake.
        _ => (Stray, text.iter().take_while(|byte| !byte.is_ascii()).count().max(1)),
    }
}

fn block_comment_length(text: &[u8]) -> usize {
    memchr_iter(b'/', text).find(|&slash| slash >= 3 && text[slash - 1] == b'*').map_or(2, |slash| slash + 1)
}

/// Up to the closing quote, or else to the end of the line.
pub(super) fn string_length(text: &[u8]) -> usize {
    let mut length = 1;
    loop {
        match text[length..] {
            [] | [b'\n' | b'\r', ..] => return length,
            [b'"', ..] => return length + 1,
            [b'\\', b'"' | b'\\', ..] => length += 2,
            _ => length += 1,
        }
    }
}

/// Works out short decimal literals, which are nearly all, and only finds the end of any other.
#[inline(always)]
fn number(text: &[u8]) -> (TokenKind, u32, usize) {
    // With at most seven digits the digits and the power of ten are exact, so their quotient is rounded only once.
    const POWERS_OF_TEN: [f32; 8] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    let ends_at = |end: usize| text.get(end).is_none_or(|&byte| !WORD[byte as usize]);
    let (whole, point) = digits(text, 0, 0);
    if text.get(point) == Some(&b'.') {
        let (all, end) = digits(text, point + 1, whole);
        let length = end + usize::from(text.get(end) == Some(&b'f'));
        if end <= 8 && ends_at(length) {
            return (TokenKind::Float, (all as f32 / POWERS_OF_TEN[end - point - 1]).to_bits(), length);
        }
    } else if point == 1 || point <= 9 && text[0] != b'0' {
        if ends_at(point) {
            return (TokenKind::Int, whole, point);
        } else if text[point] == b'u' && ends_at(point + 1) {
            return (TokenKind::Uint, whole, point + 1);
        }
    }
    let suffix = decimal_length(text);
    (TokenKind::Number, 0, suffix + word_length(&text[suffix..]))
}

/// Appends the decimal digits at `position` to `value`, and returns it with their end.
#[inline(always)]
fn digits(text: &[u8], mut position: usize, mut value: u32) -> (u32, usize) {
    while let Some(digit @ b'0'..=b'9') = text.get(position) {
        value = value.wrapping_mul(10).wrapping_add(u32::from(digit - b'0'));
        position += 1;
    }
    (value, position)
}

/// The length of the digits, fraction and exponent that `text` starts with.
pub(super) fn decimal_length(text: &[u8]) -> usize {
    let mut end = digits(text, 0, 0).1;
    if text.get(end) == Some(&b'.') {
        end = digits(text, end + 1, 0).1;
    }
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits(text, end + 1, 0).1,
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(text, end + 2, 0).1,
        _ => end,
    }
}
