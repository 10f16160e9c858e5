//! SPIR-V's literal strings: UTF-8, four bytes to a word from the low end, with a final zero byte.

use std::ffi::CStr;

/// The words of `text`. A zero byte would end the string early, so the text is cut there.
pub fn encode_string(text: &str) -> impl Iterator<Item = u32> {
    encode_utf8(text.as_bytes())
}

/// As [`encode_string`], for bytes that the caller knows to be UTF-8.
pub(crate) fn encode_utf8(bytes: &[u8]) -> impl Iterator<Item = u32> {
    let (whole, rest) = CStr::from_bytes_until_nul(bytes).map_or(bytes, CStr::to_bytes).as_chunks();
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    whole.iter().map(|&chunk| u32::from_le_bytes(chunk)).chain([last])
}

/// The string at the start of `words`.
pub fn decode_string(words: &[u32]) -> String {
    String::from_utf8_lossy(&string_bytes(words).collect::<Vec<u8>>()).into_owned()
}

/// The number of words that the string at the start of `words` takes, if it ends.
pub(crate) fn string_len(words: &[u32]) -> Option<usize> {
    words.iter().position(|word| word.to_le_bytes().contains(&0)).map(|last| last + 1)
}

/// The bytes of the string at the start of `words`.
pub(crate) fn string_bytes(words: &[u32]) -> impl Iterator<Item = u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0)
}
