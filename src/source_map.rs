//! The front end's sources as debug information shows them.

use std::borrow::Cow;

use frontend::Sources;
use hir::Span;

pub(crate) struct MappedSources<'a> {
    pub sources: &'a Sources,
    /// Pairs of a prefix and its replacement. The last one that fits applies.
    pub prefix_map: &'a [(String, String)],
}

impl MappedSources<'_> {
    fn mapped<'a>(&self, path: &'a str) -> Cow<'a, str> {
        let replaced = self.prefix_map.iter().rev().find_map(|(old, new)| Some(new.clone() + path.strip_prefix(old)?));
        replaced.map_or(Cow::Borrowed(path), Cow::Owned)
    }
}

impl lowering::SourceMap for MappedSources<'_> {
    fn files(&self) -> Vec<(String, String)> {
        self.sources.texts().map(|(name, text)| (self.mapped(name).into_owned(), text)).collect()
    }

    fn locate(&self, span: Span) -> (Cow<'_, str>, u32) {
        if span == Span::NONE {
            return (self.mapped(self.sources.main_file_name()), 0);
        }
        let location = self.sources.locate(span.start);
        (self.mapped(location.name), location.line)
    }
}
