//! Every use of a name: in all shaders, or for highlights in this file.

use lsp_types::request::{DocumentHighlightRequest, References};
use lsp_types::{DocumentHighlight, DocumentHighlightParams, ReferenceParams};

use super::Answer;
use super::search::Search;
use crate::project::{Cursor, Project};
use crate::text::Place;

pub fn references(project: &Project, params: ReferenceParams) -> Answer<References> {
    let Cursor { file, offset, .. } = project.cursor(&params.text_document_position)?;
    let Some(token) = file.name_at(offset) else { return Ok(None) };
    let skips_declarations = !params.context.include_declaration;
    let places: Vec<_> = match file.macro_parameter(token) {
        Some(tokens) => {
            tokens[usize::from(skips_declarations)..].iter().map(|&it| Place::of_token(&file, it)).collect()
        }
        None => {
            let mut search = Search::new(project, Place::of_token(&file, token));
            search.spread(|_, _| false);
            let declarations: Vec<_> = search.found().flat_map(|meaning| &meaning.declarations).collect();
            let is_wanted = |place: &&Place| !skips_declarations || !declarations.contains(place);
            let is_known = search.found().next().is_some();
            search.places.iter().filter(|place| is_known && is_wanted(place)).cloned().collect()
        }
    };
    Ok(Some(places.iter().map(|place| place.location(project.encoding)).collect()))
}

pub fn highlights(project: &Project, params: DocumentHighlightParams) -> Answer<DocumentHighlightRequest> {
    let Cursor { snapshot, file, offset } = project.cursor(&params.text_document_position_params)?;
    let Some(token) = file.name_at(offset) else { return Ok(None) };
    let tokens = file.macro_parameter(token).unwrap_or_else(|| {
        let entities = snapshot.entities_of_token(&file, token);
        let is_same =
            |&other: &usize| snapshot.occurrences_of_token(&file, other).any(|it| entities.contains(&it.entity));
        file.tokens_spelled(file.spelling(token)).filter(is_same).collect()
    });
    let range = |token: usize| file.range(file.tokens()[token].range.clone(), project.encoding);
    Ok(Some(tokens.into_iter().map(|token| DocumentHighlight { range: range(token), kind: None }).collect()))
}
