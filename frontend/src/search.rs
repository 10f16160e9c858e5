//! Finds bytes in source text.
//!
//! On x86-64, `memchr`'s functions first ask the processor what it can do. In a virtual machine that takes as long as
//! several compiles, and most searches here are too short to gain from wider registers.

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use memchr::{memchr as find, memchr2 as find_either, memchr3 as find_any};

#[cfg(target_arch = "x86_64")]
pub(crate) use self::sse2::{find, find_any, find_either};

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use memchr::arch::x86_64::sse2::memchr::{One, Three, Two};

    const ALWAYS: &str = "x86-64 has SSE2";

    #[inline]
    pub fn find(byte: u8, text: &[u8]) -> Option<usize> {
        One::new(byte).expect(ALWAYS).find(text)
    }

    #[inline]
    pub fn find_either(first: u8, second: u8, text: &[u8]) -> Option<usize> {
        Two::new(first, second).expect(ALWAYS).find(text)
    }

    #[inline]
    pub fn find_any(first: u8, second: u8, third: u8, text: &[u8]) -> Option<usize> {
        Three::new(first, second, third).expect(ALWAYS).find(text)
    }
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
