//! Finds bytes in source text.
//!
//! On x86-64, `memchr`'s functions first ask the processor what it can do, and in a virtual machine that takes as long
//! as several small compiles. Most processes compile one shader, so the first makes do with what every processor has.

use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(target_arch = "x86_64")]
use memchr::arch::x86_64::sse2::memchr::{One, Three, Two};

static IS_FIRST_SHADER: AtomicBool = AtomicBool::new(true);

#[inline]
fn is_first_shader() -> bool {
    IS_FIRST_SHADER.load(Ordering::Relaxed)
}

pub(crate) fn note_finished_shader() {
    // A store would take the flag's cache line from other threads.
    if is_first_shader() {
        IS_FIRST_SHADER.store(false, Ordering::Relaxed);
    }
}

#[inline]
fn find(byte: u8, text: &[u8]) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    if is_first_shader()
        && let Some(search) = One::new(byte)
    {
        return search.find(text);
    }
    memchr::memchr(byte, text)
}

#[inline]
pub(crate) fn find_either(first: u8, second: u8, text: &[u8]) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    if is_first_shader()
        && let Some(search) = Two::new(first, second)
    {
        return search.find(text);
    }
    memchr::memchr2(first, second, text)
}

#[inline]
pub(crate) fn find_any(first: u8, second: u8, third: u8, text: &[u8]) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    if is_first_shader()
        && let Some(search) = Three::new(first, second, third)
    {
        return search.find(text);
    }
    memchr::memchr3(first, second, third, text)
}

/// Every position of a byte.
#[inline]
pub(crate) fn find_all(byte: u8, text: &[u8]) -> impl Iterator<Item = usize> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let found = from + find(byte, &text[from..])?;
        from = found + 1;
        Some(found)
    })
}
