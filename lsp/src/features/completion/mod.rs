//! What can be written at the cursor. The tokens before it say which kind of thing that is.

mod directives;
mod members;
mod names;

use std::ops::Range;

use lsp_types::request::Completion;
use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, CompletionParams, TextEdit};
use rustc_hash::FxHashSet;

use super::{Answer, is_match};
use crate::project::{Cursor, Project};
use crate::snapshot::language::{Available, LANGUAGE};

pub const TRIGGERS: [&str; 5] = [".", "#", "\"", "<", "/"];

/// The client asks again as more is typed, so a longer list would only cost time.
const MAX_ITEMS: usize = 400;

/// The items that match what is typed, the most useful first.
struct Offers<'a> {
    typed: &'a str,
    /// What an item replaces, where the client's idea of a word would be wrong.
    replaced: Option<Range<usize>>,
    seen: FxHashSet<String>,
    /// Those that start with what is typed, and those that only hold its letters.
    items: [Vec<CompletionItem>; 2],
}

impl Offers<'_> {
    /// The first item of a name hides later ones.
    fn add(&mut self, name: &str, kind: CompletionItemKind, detail: impl FnOnce() -> Option<String>) {
        let is_prefix = name.get(..self.typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(self.typed));
        let items = &mut self.items[usize::from(!is_prefix)];
        if items.len() < MAX_ITEMS && is_match(name, self.typed) && self.seen.insert(name.to_owned()) {
            items.push(CompletionItem {
                label: name.to_owned(),
                kind: Some(kind),
                detail: detail(),
                ..Default::default()
            });
        }
    }

    fn add_words(&mut self, words: &[&str]) {
        for word in words {
            self.add(word, CompletionItemKind::KEYWORD, || None);
        }
    }
}

pub fn complete(project: &Project, params: CompletionParams) -> Answer<Completion> {
    let cursor = project.cursor(&params.text_document_position)?;
    let Cursor { snapshot, file, offset } = &cursor;
    let before = &file.text[..*offset];
    let start = before.trim_end_matches(|last: char| last.is_ascii_alphanumeric() || last == '_').len();
    let token = file.tokens_before(start);
    let mut offers =
        Offers { typed: &before[start..], replaced: None, seen: FxHashSet::default(), items: Default::default() };
    let is_triggered = params.context.is_some_and(|context| context.trigger_character.is_some());
    let is_in_number = offers.typed.starts_with(|first: char| first.is_ascii_digit())
        || token
            .checked_sub(1)
            .map(|it| &file.tokens()[it])
            .is_some_and(|it| it.kind == frontend::LexemeKind::Number && it.range.end >= start);
    match file.directive_at(*offset).filter(|directive| !directives::takes_code(file, directive, token)) {
        _ if file.is_in_comment(*offset) => {}
        Some(directive) => directives::offer(&mut offers, &cursor, directive, token),
        None if is_in_number => {}
        None if file.spelling_before(token) == "." => members::offer(&mut offers, &cursor, token - 1),
        None if is_triggered => {}
        None if file.starts_layout_qualifier(start) => {
            let available = Available::new(snapshot);
            for (name, rows) in names::sorted(&LANGUAGE.layout_qualifiers) {
                if rows.iter().any(|row| available.has(&row.availability)) {
                    offers.add(name, CompletionItemKind::PROPERTY, || None);
                }
            }
        }
        None => names::offer(&mut offers, &cursor, start),
    }
    let mut items: Vec<_> = offers.items.into_iter().flatten().take(MAX_ITEMS).collect();
    let replaced = offers.replaced.map(|range| file.range(range, project.encoding));
    for (rank, item) in items.iter_mut().enumerate() {
        item.sort_text = Some(format!("{rank:03}"));
        item.text_edit = replaced.map(|range| TextEdit::new(range, item.label.clone()).into());
    }
    Ok(Some(CompletionList { is_incomplete: true, items }.into()))
}
