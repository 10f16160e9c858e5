//! The front end's sources as debug information shows them.

use std::borrow::Cow;

use frontend::Sources;
use hir::Span;

use crate::Settings;
use crate::paths::after_prefix;

pub(crate) struct MappedSources<'a> {
    sources: &'a Sources,
    /// Pairs of a prefix and its replacement. The last one that fits applies.
    prefix_map: &'a [(String, String)],
    omits_text: bool,
}

impl<'a> MappedSources<'a> {
    pub fn new(sources: &'a Sources, settings: &'a Settings) -> Self {
        Self { sources, prefix_map: &settings.prefix_map, omits_text: settings.omits_source }
    }

    fn mapped<'b>(&self, path: &'b str) -> Cow<'b, str> {
        let replaced =
            self.prefix_map.iter().rev().find_map(|(old, new)| Some(new.clone() + &after_prefix(path, old)?));
        replaced.map_or(Cow::Borrowed(path), Cow::Owned)
    }
}

impl lowering::SourceMap for MappedSources<'_> {
    fn files(&self) -> Vec<(String, String)> {
        let shown = |text| if self.omits_text { String::new() } else { with_line_feeds(text) };
        self.sources.texts().map(|(name, text)| (self.mapped(name).into_owned(), shown(text))).collect()
    }

    fn locate(&self, span: Span) -> (Cow<'_, str>, u32) {
        if span == Span::NONE {
            return (self.mapped(self.sources.main_file_name()), 0);
        }
        let location = self.sources.locate(span.start);
        (self.mapped(location.name), location.line)
    }

    fn locate_in_text(&self, span: Span) -> (Cow<'_, str>, u32) {
        let (name, line) = if span == Span::NONE {
            (self.sources.main_file_name(), 1)
        } else {
            self.sources.locate_in_text(span.start)
        };
        (self.mapped(name), line)
    }
}

/// Tools count line feeds, so a carriage return that ends a line alone becomes one.
fn with_line_feeds(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}
