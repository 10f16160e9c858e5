//! From a name to its declaration, and from an `#include` to its file.

use frontend::index::Entity;
use lsp_types::request::GotoDefinition;
use lsp_types::{GotoDefinitionParams, GotoDefinitionResponse};

use super::Answer;
use crate::project::{Cursor, Project};
use crate::snapshot::Snapshot;
use crate::text::Place;

pub fn definition(project: &Project, params: GotoDefinitionParams) -> Answer<GotoDefinition> {
    let Cursor { snapshot, file, offset } = project.cursor(&params.text_document_position_params)?;
    let mut places = Vec::new();
    if let Some(name) = file.directive_at(offset).and_then(|directive| file.included_name(directive)) {
        places.extend(project.resolve(&snapshot.setup, &file, name).map(|file| Place { file, range: 0..0 }));
    } else if let Some(token) = file.name_at(offset) {
        match file.macro_parameter(token) {
            Some(tokens) => places.push(Place::of_token(&file, tokens[0])),
            None => {
                let entities = snapshot.entities_of_token(&file, token);
                places.extend(entities.into_iter().filter_map(|entity| declarations(&snapshot, entity).next()));
            }
        }
    }
    places.sort();
    places.dedup();
    Ok(Some(GotoDefinitionResponse::Array(places.iter().map(|place| place.location(project.encoding)).collect())))
}

/// Where an entity is declared, a function's body first. A name that `##` made is at the macro's invocation.
pub fn declarations(snapshot: &Snapshot, entity: Entity) -> impl Iterator<Item = Place> {
    let written = snapshot.occurrences().iter().filter(|it| it.entity == entity && it.is_declaration);
    let mut places: Vec<_> = written.filter_map(|it| snapshot.place(it.span)).collect();
    if places.is_empty() {
        places.extend(snapshot.index().declarations_of(entity).into_iter().filter_map(|span| snapshot.place(span)));
    }
    if places.len() > 1 {
        places.sort_by_key(|place| !has_body(place));
    }
    places.into_iter()
}

fn has_body(name: &Place) -> bool {
    let following = (name.token()..name.file.tokens().len()).map(|token| name.file.spelling(token));
    following.take_while(|&spelling| spelling != ";").any(|spelling| spelling == "{")
}
