//! The bytes of a buffer that declarations have taken.

use std::collections::BTreeMap;
use std::ops::Range;

use hir::Span;

/// Ranges that do not overlap: for each start, the end and the declaration.
#[derive(Clone, Default)]
pub(crate) struct TakenRanges(BTreeMap<u32, (u32, Span)>);

impl TakenRanges {
    /// Takes the range, or gives a declaration that has part of it.
    pub fn take(&mut self, range: Range<u32>, span: Span) -> Result<(), Span> {
        if range.is_empty() {
            return Ok(());
        }
        if let Some((_, &(end, earlier))) = self.0.range(..range.end).next_back()
            && end > range.start
        {
            return Err(earlier);
        }
        self.0.insert(range.start, (range.end, span));
        Ok(())
    }

    pub fn end(&self) -> u32 {
        self.0.last_key_value().map_or(0, |(_, &(end, _))| end)
    }
}
