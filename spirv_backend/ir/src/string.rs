//! SPIR-V's literal strings: UTF-8, four bytes to a word from the low end, with a final zero byte.

use std::ffi::CStr;

/// The words of `text`. A zero byte would end the string early, so the text is cut there.
pub fn encode_string(text: &str) -> impl Iterator<Item = u32> {
    let bytes = text.as_bytes();
    let (whole, last) = split_utf8(CStr::from_bytes_until_nul(bytes).map_or(bytes, CStr::to_bytes));
    whole.iter().map(|&chunk| u32::from_le_bytes(chunk)).chain([last])
}

/// The bytes of a string's full words, and its last word.
#[inline]
pub(crate) fn split_utf8(bytes: &[u8]) -> (&[[u8; 4]], u32) {
    debug_assert!(!bytes.contains(&0));
    let (whole, rest) = bytes.as_chunks();
    let last = match *rest {
        [a] => [a, 0, 0, 0],
        [a, b] => [a, b, 0, 0],
        [a, b, c] => [a, b, c, 0],
        _ => [0; 4],
    };
    (whole, u32::from_le_bytes(last))
}

/// The string at the start of `words`.
pub fn decode_string(words: &[u32]) -> String {
    let words = &words[..string_len(words).unwrap_or(words.len())];
    let mut bytes = Vec::with_capacity(size_of_val(words));
    for word in words {
        bytes.extend_from_slice(&word.to_le_bytes());
    }
    if let Some(end) = words.last().and_then(|last| last.to_le_bytes().iter().position(|&byte| byte == 0)) {
        bytes.truncate(bytes.len() - size_of::<u32>() + end);
    }
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// The number of words that the string at the start of `words` takes, if it ends.
pub(crate) fn string_len(words: &[u32]) -> Option<usize> {
    words
        .iter()
        .position(|word| matches!(word.to_le_bytes(), [0, ..] | [_, 0, ..] | [.., 0, _] | [.., 0]))
        .map(|last| last + 1)
}

/// The bytes of the string at the start of `words`.
pub(crate) fn string_bytes(words: &[u32]) -> impl Iterator<Item = u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0)
}

/// Appends `number` in decimal, much faster than `write!`.
pub fn push_number(text: &mut String, mut number: u64) {
    let mut digits = [0u8; 20];
    let mut start = digits.len();
    loop {
        start -= 1;
        digits[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            break;
        }
    }
    text.extend(digits[start..].iter().map(|&digit| char::from(digit)));
}
