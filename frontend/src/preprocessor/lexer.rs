//! Cuts text into tokens. The text ends with a newline and holds no line continuations.

use hir::{Names, Span, Symbol};

use crate::search;
use crate::token::{Token, TokenKind};

pub(super) const VERTICAL_TAB: u8 = 0x0b;
pub(super) const FORM_FEED: u8 = 0x0c;

/// The first token at or after `position`. With `LINES`, a line end is a token; without, it is white space.
///
/// A block comment with no end is returned as its first two bytes.
#[inline(always)]
pub(super) fn scan<const LINES: bool>(text: &[u8], mut position: usize, names: &mut Names) -> Token {
    let (byte, start) = loop {
        let Some(&byte) = text.get(position) else { return token(TokenKind::End, 0, position - 1, position) };
        let start = STARTS[byte as usize];
        if start != BLANK && (LINES || start != TokenKind::Newline) {
            break (byte, start);
        }
        position += 1;
    };
    // Through `u32`, as in a span. Otherwise the loop above counts along for each address that is used below.
    let position = position as u32 as usize;
    let rest = &text[position..];
    // Tests in order of frequency predict better than one jump through a table.
    let (kind, value, length) = if start == TokenKind::Name {
        let (name, length) = name(rest, names);
        (start, name.index() as u32, length)
    } else if !start.is_internal() {
        (start, 0, 1)
    } else if start == TokenKind::Number || byte == b'.' && rest.get(1).is_some_and(u8::is_ascii_digit) {
        // A directive must tell a decimal number from the others, as `#version` takes no other.
        if !LINES && let Some(literal) = hexadecimal(rest) { literal } else { number(rest) }
    } else {
        let (kind, length) = punctuation(rest);
        (kind, 0, length)
    };
    token(kind, value, position, position + length)
}

/// [`scan`] with line ends, for every caller but the two that read most.
#[inline(never)]
pub(super) fn scan_in_line(text: &[u8], position: usize, names: &mut Names) -> Token {
    scan::<true>(text, position, names)
}

#[inline(always)]
fn token(kind: TokenKind, value: u32, start: usize, end: usize) -> Token {
    Token { kind, value, span: Span { start: start as u32, end: end as u32 } }
}

/// In [`STARTS`], white space.
const BLANK: TokenKind = TokenKind::End;

/// The token that each byte starts, if the byte alone tells; otherwise `Stray`.
static STARTS: [TokenKind; 256] = {
    use TokenKind::*;
    let mut table = [Stray; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Name,
            b'0'..=b'9' => Number,
            b' ' | b'\t' | VERTICAL_TAB | FORM_FEED => BLANK,
            b'\n' | b'\r' => Newline,
            b'(' => LeftParen,
            b')' => RightParen,
            b'[' => LeftBracket,
            b']' => RightBracket,
            b'{' => LeftBrace,
            b'}' => RightBrace,
            b',' => Comma,
            b':' => Colon,
            b';' => Semicolon,
            b'?' => Question,
            b'~' => Tilde,
            _ => Stray,
        };
        byte += 1;
    }
    table
};

#[inline(always)]
pub(super) fn is_word(byte: u8) -> bool {
    matches!(STARTS[byte as usize], TokenKind::Name | TokenKind::Number)
}

/// The top bit of each of eight bytes that no name can hold.
#[inline(always)]
fn non_word_bytes(bytes: u64) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const LOWER_CASE_BIT: u64 = 0x20;
    // With the top bits clear, adding `0x80 - limit` to a byte sets its top bit if it is at least `limit`.
    let within =
        |low: u64, first: u8, last: u8| (low + ONES * u64::from(0x80 - first)) & !(low + ONES * u64::from(0x7f - last));
    let low = bytes & (ONES * 0x7f);
    let word = within(low | (ONES * LOWER_CASE_BIT), b'a', b'z') | within(low, b'0', b'9') | within(low, b'_', b'_');
    (!word | bytes) & (ONES * 0x80)
}

/// Of eight bytes, those before the first that no name can hold, and their number.
#[inline(always)]
fn end_of_name(bytes: u64) -> Option<(u128, usize)> {
    let stops = non_word_bytes(bytes);
    (stops != 0).then(|| {
        // The first stop is the top bit of the byte after the name.
        let bits = stops.trailing_zeros() - (u8::BITS - 1);
        (u128::from(bytes & ((1 << bits) - 1)), bits as usize / 8)
    })
}

/// The symbol and length of the name that `text` starts with. Most names fit in two machine words, and need no loop.
#[inline(always)]
fn name(text: &[u8], names: &mut Names) -> (Symbol, usize) {
    if let Some(&bytes) = text.first_chunk() {
        let bytes = u128::from_le_bytes(bytes);
        let (head, tail) = (bytes as u64, (bytes >> u64::BITS) as u64);
        if let Some((name, length)) = end_of_name(head) {
            return (names.intern_short(name), length);
        }
        if let Some((rest, length)) = end_of_name(tail) {
            return (names.intern_short(u128::from(head) | rest << u64::BITS), 8 + length);
        }
    }
    long_name(text, names)
}

#[inline(never)]
fn long_name(text: &[u8], names: &mut Names) -> (Symbol, usize) {
    let length = word_length(text);
    (names.intern(&text[..length]), length)
}

#[inline]
fn word_length(text: &[u8]) -> usize {
    let (chunks, rest) = text.as_chunks();
    for (index, &bytes) in chunks.iter().enumerate() {
        let stops = non_word_bytes(u64::from_le_bytes(bytes));
        if stops != 0 {
            return 8 * index + stops.trailing_zeros() as usize / 8;
        }
    }
    8 * chunks.len() + rest.iter().take_while(|&&byte| is_word(byte)).count()
}

pub(super) fn is_blank(byte: u8) -> bool {
    STARTS[byte as usize] == BLANK
}

pub(super) fn line_length(text: &[u8]) -> usize {
    search::find_either(b'\n', b'\r', text).unwrap_or(text.len())
}

#[inline(always)]
fn punctuation(text: &[u8]) -> (TokenKind, usize) {
    use TokenKind::*;
    let byte = |at: usize| text.get(at).copied().unwrap_or(0);
    // A pair becomes one jump, where patterns for slices are tried one after another.
    match (byte(0), byte(1)) {
        (b'.', _) => (Dot, 1),
        (b'+', b'+') => (PlusPlus, 2),
        (b'+', b'=') => (PlusAssign, 2),
        (b'+', _) => (Plus, 1),
        (b'-', b'-') => (MinusMinus, 2),
        (b'-', b'=') => (MinusAssign, 2),
        (b'-', _) => (Minus, 1),
        (b'*', b'=') => (StarAssign, 2),
        (b'*', _) => (Star, 1),
        (b'/', b'/') => (Comment, line_length(text)),
        (b'/', b'*') => (Comment, block_comment_length(text)),
        (b'/', b'=') => (SlashAssign, 2),
        (b'/', _) => (Slash, 1),
        (b'%', b'=') => (PercentAssign, 2),
        (b'%', _) => (Percent, 1),
        (b'!', b'=') => (BangEqual, 2),
        (b'!', _) => (Bang, 1),
        (b'=', b'=') => (EqualEqual, 2),
        (b'=', _) => (Assign, 1),
        (b'&', b'&') => (AmpAmp, 2),
        (b'&', b'=') => (AmpAssign, 2),
        (b'&', _) => (Amp, 1),
        (b'|', b'|') => (PipePipe, 2),
        (b'|', b'=') => (PipeAssign, 2),
        (b'|', _) => (Pipe, 1),
        (b'^', b'^') => (CaretCaret, 2),
        (b'^', b'=') => (CaretAssign, 2),
        (b'^', _) => (Caret, 1),
        (b'<', b'<') if byte(2) == b'=' => (LessLessAssign, 3),
        (b'<', b'<') => (LessLess, 2),
        (b'<', b'=') => (LessEqual, 2),
        (b'<', _) => (Less, 1),
        (b'>', b'>') if byte(2) == b'=' => (GreaterGreaterAssign, 3),
        (b'>', b'>') => (GreaterGreater, 2),
        (b'>', b'=') => (GreaterEqual, 2),
        (b'>', _) => (Greater, 1),
        (b'#', b'#') => (HashHash, 2),
        (b'#', _) => (Hash, 1),
        (b'\n' | b'\r', _) => (Newline, 1),
        (b'"', _) => (Quoted, string_length(text)),
        // The bytes of a character outside ASCII are one mistake.
        _ => (Stray, text.iter().take_while(|byte| !byte.is_ascii()).count().max(1)),
    }
}

fn block_comment_length(text: &[u8]) -> usize {
    const OPENER: usize = "/*".len();
    let last_slash = search::find_all(b'/', text).find(|&slash| slash > OPENER && text[slash - 1] == b'*');
    last_slash.map_or(OPENER, |slash| slash + 1)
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
    // So many digits always fit in an `int`.
    const MAX_INT_DIGITS: usize = 9;
    let (whole, point) = digits(text, 0, 0);
    if text.get(point) == Some(&b'.') {
        let (all, end) = digits(text, point + 1, whole);
        let length = end + usize::from(text.get(end) == Some(&b'f'));
        if end <= POWERS_OF_TEN.len() && ends_at(text, length) {
            return (TokenKind::Float, (all as f32 / POWERS_OF_TEN[end - point - 1]).to_bits(), length);
        }
    } else if (point == 1 || point <= MAX_INT_DIGITS && text[0] != b'0')
        && let Some(literal) = integer(text, whole, point)
    {
        return literal;
    }
    let suffix = decimal_length(text);
    (TokenKind::Number, 0, suffix + word_length(&text[suffix..]))
}

#[inline(always)]
fn ends_at(text: &[u8], end: usize) -> bool {
    text.get(end).is_none_or(|&byte| !is_word(byte))
}

/// The literal whose digits end at `end`, if its suffix is `u` or nothing.
#[inline(always)]
fn integer(text: &[u8], value: u32, end: usize) -> Option<(TokenKind, u32, usize)> {
    if ends_at(text, end) {
        Some((TokenKind::Int, value, end))
    } else {
        (text[end] == b'u' && ends_at(text, end + 1)).then_some((TokenKind::Uint, value, end + 1))
    }
}

/// Works out a hexadecimal literal of 32 bits, as large tables are made of.
#[inline(always)]
fn hexadecimal(text: &[u8]) -> Option<(TokenKind, u32, usize)> {
    const PREFIX: &[u8] = b"0x";
    const MAX_DIGITS: usize = 8;
    let digits = text.strip_prefix(PREFIX)?.iter().take(MAX_DIGITS).map_while(|&digit| char::from(digit).to_digit(16));
    let (value, count) = digits.fold((0, 0), |(value, count), digit| (value * 16 + digit, count + 1));
    if count == 0 { None } else { integer(text, value, PREFIX.len() + count) }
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
