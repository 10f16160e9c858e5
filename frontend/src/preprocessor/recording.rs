//! Adds directives and macros to the index. Each function here does nothing when there is no index.

use hir::Span;

use super::Preprocessor;
use super::define::Body;
use crate::index::{Entity, Inclusion, Macro, Reference};
use crate::token::Token;

impl Preprocessor<'_> {
    /// The macro at this position of the table has just been defined.
    #[inline]
    pub(super) fn record_macro(&mut self, position: usize) {
        let Some(index) = &mut self.index else { return };
        let definition = &self.macros.list[position];
        let tokens = &self.macros.tokens;
        let body = match &definition.body {
            Body::Text(text) => {
                let spelling = self.sources.spelling(*text);
                let start = text.end - spelling.trim_ascii_start().len() as u32;
                Span { start, end: start + spelling.trim_ascii().len() as u32 }
            }
            Body::Tokens(range) if !range.is_empty() => tokens[range.start].span.to(tokens[range.end - 1].span),
            _ => Span { start: self.cursor.position as u32, end: self.cursor.position as u32 },
        };
        let parameters = definition.parameters.clone().map(|range| tokens[range].iter().map(|it| it.span).collect());
        self.indexed_macros.insert(position, index.macros.len());
        index.macros.push(Macro { name: definition.name, parameters, body });
        if self.is_in_command_line() {
            self.record_preamble();
        }
    }

    /// A name is invoked, tested or undefined. It is a reference if the source has defined it.
    #[inline]
    pub(super) fn record_macro_use(&mut self, name: Token) {
        if self.index.is_some() {
            self.add_macro_reference(name);
        }
    }

    #[cold]
    fn add_macro_reference(&mut self, name: Token) {
        if let Some(position) = self.macros.defined(name.symbol())
            && let Some(&indexed) = self.indexed_macros.get(&position)
            && let Some(index) = &mut self.index
        {
            index.references.push(Reference { span: name.span, entity: Entity::Macro(indexed) });
        }
    }

    #[inline]
    pub(super) fn record_inactive(&mut self, start: usize, end: usize) {
        if let Some(index) = &mut self.index {
            index.inactive.push(Span { start: start as u32, end: end as u32 });
        }
    }

    /// The current file is one of those that are read before the main file.
    #[cold]
    pub(super) fn record_preamble(&mut self) {
        if let Some(index) = &mut self.index {
            index.preamble = self.sources.main_text().end + 1..index.preamble.end.max(self.cursor.end as u32);
        }
    }

    /// The current file has just been entered from an `#include`.
    pub(super) fn record_include(&mut self) {
        if let Some(index) = &mut self.index {
            let file = &self.sources.files[self.cursor.file];
            let text = Some(Span { start: file.range.start, end: file.range.end });
            index.includes.push(Inclusion { span: file.included_at, file: file.name.clone(), text });
        }
    }

    pub(super) fn record_repeated_include(&mut self, file: String, span: Span) {
        if let Some(index) = &mut self.index {
            index.includes.push(Inclusion { span, file, text: None });
        }
    }
}
