//! The names that are in scope, and the built-ins and keywords that the shader has.

use frontend::index::Entity;
use lsp_types::{CompletionItemKind, SymbolKind};
use rustc_hash::FxHashMap;

use super::Offers;
use crate::project::Cursor;
use crate::snapshot::describe;
use crate::snapshot::language::{Available, LANGUAGE};

pub(super) fn offer(offers: &mut Offers<'_>, cursor: &Cursor, start: usize) {
    let snapshot = &cursor.snapshot;
    let Some(here) = snapshot.best_offset(&cursor.file, start) else { return };
    for definition in snapshot.index().visible_at(here) {
        if !matches!(definition.entity, Entity::Block(_)) {
            offer_entity(offers, cursor, definition.entity, snapshot.module().names.text(definition.name));
        }
    }
    offer_macros(offers, cursor);
    let available = Available::new(snapshot);
    for (name, _) in sorted(&LANGUAGE.functions).into_iter().filter(|(name, _)| available.has_function(name)) {
        offers.add(name, CompletionItemKind::FUNCTION, || None);
    }
    for variable in sorted(&LANGUAGE.variables).into_iter().filter_map(|(name, _)| available.variable(name)) {
        offers.add(variable.name, CompletionItemKind::VARIABLE, || Some(variable.ty.clone()));
    }
    for keyword in sorted(&LANGUAGE.keywords).into_iter().filter_map(|(name, _)| available.keyword(name)) {
        let kind = if keyword.starts_type { CompletionItemKind::STRUCT } else { CompletionItemKind::KEYWORD };
        offers.add(keyword.name, kind, || None);
    }
}

pub(super) fn offer_macros(offers: &mut Offers<'_>, cursor: &Cursor) {
    let (snapshot, index) = (&cursor.snapshot, cursor.snapshot.index());
    let Some(here) = snapshot.best_offset(&cursor.file, cursor.offset) else { return };
    for position in index.macros_before(here) {
        offer_entity(offers, cursor, Entity::Macro(position), snapshot.spelling(index.macros[position].name));
    }
}

fn offer_entity(offers: &mut Offers<'_>, cursor: &Cursor, entity: Entity, name: &str) {
    let kind = match describe::kind(&cursor.snapshot, entity) {
        SymbolKind::FUNCTION => CompletionItemKind::FUNCTION,
        SymbolKind::CONSTANT => CompletionItemKind::CONSTANT,
        SymbolKind::STRUCT => CompletionItemKind::STRUCT,
        SymbolKind::FIELD => CompletionItemKind::FIELD,
        _ => CompletionItemKind::VARIABLE,
    };
    offers.add(name, kind, || Some(describe::declaration(&cursor.snapshot, entity, name)));
}

/// Short names first, since those are the common ones.
pub(super) fn sorted<T>(rows: &'static FxHashMap<&'static str, T>) -> Vec<(&'static str, &'static T)> {
    let mut rows: Vec<_> = rows.iter().map(|(&name, rows)| (name, rows)).collect();
    rows.sort_unstable_by_key(|&(name, _)| (name.len(), name));
    rows
}
