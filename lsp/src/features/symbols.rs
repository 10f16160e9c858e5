//! The global declarations of a file, or of every file.

use std::ops::Range;

use frontend::index::{Entity, Visibility};
use hir::TypeKind;
use lsp_types::request::{DocumentSymbolRequest, WorkspaceSymbolRequest};
use lsp_types::{DocumentSymbol, DocumentSymbolParams, SymbolInformation, WorkspaceSymbolParams};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Answer, is_match};
use crate::project::Project;
use crate::snapshot::{Snapshot, describe};
use crate::text::{File, Place};

const MAX_WORKSPACE_SYMBOLS: usize = 500;

struct Symbol<'a> {
    name: &'a str,
    entity: Entity,
    place: Place,
}

/// Macros, and the globals with their members. One that a macro declares is at the invocation.
fn symbols(snapshot: &Snapshot) -> Vec<Symbol<'_>> {
    let (index, module) = (snapshot.index(), snapshot.module());
    let macros =
        index.macros.iter().enumerate().map(|(at, it)| (snapshot.spelling(it.name), Entity::Macro(at), it.name));
    let globals = index
        .definitions
        .iter()
        .filter(|it| it.visibility == Visibility::Global || matches!(it.entity, Entity::Member(..)));
    let globals = globals.map(|it| (module.names.text(it.name), it.entity, it.span));
    let symbol = |(name, entity, span)| Some(Symbol { name, entity, place: snapshot.place(span)? });
    let mut symbols: Vec<_> = macros.chain(globals).filter_map(symbol).filter(|it| !it.name.is_empty()).collect();
    symbols.sort_by(|first, second| (&first.place, first.name).cmp(&(&second.place, second.name)));
    symbols.dedup_by(|first, second| first.place == second.place && first.name == second.name);
    symbols
}

#[expect(deprecated, reason = "the field must be given")]
pub fn of_document(project: &Project, params: DocumentSymbolParams) -> Answer<DocumentSymbolRequest> {
    let (file, snapshot) = project.document(&params.text_document.uri)?;
    let structs = &snapshot.module().types.structs;
    let mut outline: Vec<DocumentSymbol> = Vec::new();
    // The position in the outline of each struct and block, by the offset of its name.
    let mut parents = FxHashMap::default();
    for Symbol { name, entity, place } in symbols(&snapshot).into_iter().filter(|it| it.place.is_in(&file)) {
        let symbol = DocumentSymbol {
            name: name.to_owned(),
            detail: Some(describe::declaration(&snapshot, entity, name)),
            kind: describe::kind(&snapshot, entity),
            tags: None,
            deprecated: None,
            range: file.range(extent(&file, &place, entity), project.encoding),
            selection_range: file.range(place.range, project.encoding),
            children: None,
        };
        let parent = match entity {
            Entity::Member(id, _) => parents.get(&structs[id].span.start).copied(),
            Entity::Block(start) => {
                parents.insert(start, outline.len());
                None
            }
            Entity::Type(ty) => match snapshot.module().types.kind(ty) {
                TypeKind::Struct(id) | TypeKind::Reference(id) => {
                    parents.insert(structs[id].span.start, outline.len());
                    None
                }
                _ => None,
            },
            _ => None,
        };
        match parent {
            Some(parent) => outline[parent].children.get_or_insert_default().push(symbol),
            None => outline.push(symbol),
        }
    }
    Ok(Some(outline.into()))
}

/// The whole declaration, with its body.
fn extent(file: &File, name: &Place, entity: Entity) -> Range<usize> {
    let (tokens, token) = (file.tokens(), name.token());
    let mut depth = 0;
    let mut ends = |&next: &usize| {
        match file.spelling(next) {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
        depth <= 0 && matches!(file.spelling(next), ";" | "}")
    };
    let last = match file.directive_of(token) {
        Some(directive) => Some(directive.tokens.end - 1),
        None if matches!(entity, Entity::Macro(_)) => None,
        None => (token..tokens.len()).filter(|&next| file.directive_of(next).is_none()).find(&mut ends),
    };
    let start = tokens.get(file.start_of_declaration(token)).map_or(name.range.start, |first| first.range.start);
    start.min(name.range.start)..last.map_or(0, |last| tokens[last].range.end).max(name.range.end)
}

#[expect(deprecated, reason = "the field must be given")]
pub fn of_workspace(project: &Project, params: WorkspaceSymbolParams) -> Answer<WorkspaceSymbolRequest> {
    let has_match =
        |file: &File| (0..file.tokens().len()).any(|it| file.is_name(it) && is_match(file.spelling(it), &params.query));
    let (mut searched, mut found) = (FxHashSet::default(), Vec::new());
    for shader in project.shaders() {
        if shader.files.iter().all(|file| searched.contains(&file.key) || !has_match(file)) {
            searched.extend(shader.files.iter().map(|file| file.key.clone()));
            continue;
        }
        let Some(snapshot) = project.analyze_alone(&shader.main) else { continue };
        let is_wanted = |it: &Symbol<'_>| is_match(it.name, &params.query) && !searched.contains(&it.place.file.key);
        found.extend(symbols(&snapshot).into_iter().filter(is_wanted).map(|symbol| SymbolInformation {
            name: symbol.name.to_owned(),
            kind: describe::kind(&snapshot, symbol.entity),
            tags: None,
            deprecated: None,
            location: symbol.place.location(project.encoding),
            container_name: None,
        }));
        searched.extend(snapshot.files().map(|file| file.key.clone()));
    }
    // The shorter a name, the more of it the query is.
    found.sort_by_key(|symbol| symbol.name.len());
    found.truncate(MAX_WORKSPACE_SYMBOLS);
    Ok(Some(lsp_types::WorkspaceSymbolResponse::Flat(found)))
}
