//! Places in the source.

/// A range of offsets in one address space that covers all the files of a compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The place of what the user did not write.
    pub const NONE: Span = Span { start: u32::MAX, end: u32::MAX };

    /// From the start of `self` to the end of `last`. The two may lie in different files.
    #[inline]
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.end) }
    }
}
