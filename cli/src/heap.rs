//! Sets glibc's heap up for a short process, which would spend up to half its time on first touches of small pages.

#![allow(unsafe_code, reason = "the C library's settings have no safe interface")]

use std::ffi::c_int;

use rustix::process::{Resource, getrlimit};

const HUGE_PAGE: usize = 2 << 20;
/// Most shaders need no more, and a huge page costs as much as 32 small ones.
const IN_SMALL_PAGES: usize = 96 << 10;
/// Enough for 100,000 lines.
const IN_HUGE_PAGES: usize = 128 * HUGE_PAGE;
const ROOM: usize = IN_SMALL_PAGES + HUGE_PAGE + IN_HUGE_PAGES;
/// From this size on, a block that the heap has no room for is mapped apart.
const LARGE_BLOCK: usize = 2 * HUGE_PAGE;
/// glibc's own limit on such blocks.
const MOST_MAPPED_BLOCKS: usize = 1 << 16;

/// Where the system has no huge pages, this only reserves addresses.
pub fn prefer_huge_pages() {
    // The room counts against these limits, and threads could not use it.
    let is_tight = |resource| getrlimit(resource).current.is_some_and(|bytes| bytes < 8 * ROOM as u64);
    if is_tight(Resource::As) || is_tight(Resource::Data) {
        return;
    }
    set(libc::M_TRIM_THRESHOLD, 2 * ROOM);
    set(libc::M_MMAP_MAX, 0);
    let mut room = Vec::new();
    // A system that does not overcommit may refuse.
    if room.try_reserve_exact(ROOM).is_ok() {
        advise(room);
    }
    set(libc::M_MMAP_MAX, MOST_MAPPED_BLOCKS);
    set(libc::M_MMAP_THRESHOLD, LARGE_BLOCK);
}

/// The heap has grown by the room, untouched. Its start is kept, so that the free part begins below a huge page.
fn advise(mut room: Vec<u8>) {
    let gap = room.as_ptr().wrapping_add(IN_SMALL_PAGES).align_offset(HUGE_PAGE);
    let huge_pages = room.as_mut_ptr().wrapping_add(IN_SMALL_PAGES + gap);
    // SAFETY: the range lies inside `room`, and the advice changes no contents.
    unsafe { libc::madvise(huge_pages.cast(), IN_HUGE_PAGES, libc::MADV_HUGEPAGE) };
    room.shrink_to(gap);
    room.leak();
}

fn set(parameter: c_int, bytes: usize) {
    // SAFETY: it takes two numbers, and refuses those that it cannot use.
    unsafe { libc::mallopt(parameter, bytes as c_int) };
}
