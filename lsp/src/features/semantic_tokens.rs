//! Colours for a whole file. Inactive text is given as a comment, which every editor dims.

use std::ops::Range;

use frontend::LexemeKind;
use frontend::index::Entity;
use hir::Storage;
use lsp_types::request::SemanticTokensFullRequest;
use lsp_types::{SemanticToken, SemanticTokens, SemanticTokensParams};
use serde_json::{Value, json};

use super::Answer;
use crate::project::Project;
use crate::snapshot::Snapshot;
use crate::snapshot::language::Available;
use crate::text::{Encoding, File};

macro_rules! kinds {
    ($($kind:ident $name:literal,)*) => {
        #[derive(Clone, Copy)]
        enum Kind {
            $($kind,)*
        }

        const KIND_NAMES: &[&str] = &[$($name,)*];
    };
}

kinds! {
    Comment "comment", Function "function", Keyword "keyword", Macro "macro", Number "number", Parameter "parameter",
    Property "property", String "string", Struct "struct", Type "type", Variable "variable",
}

/// In the order of their bits.
const MODIFIER_NAMES: [&str; 4] = ["declaration", "readonly", "defaultLibrary", "inactive"];
const DECLARATION: u32 = 1 << 0;
const READ_ONLY: u32 = 1 << 1;
const BUILT_IN: u32 = 1 << 2;
const INACTIVE: u32 = 1 << 3;

type Colour = (Kind, u32);

pub fn legend() -> Value {
    json!({ "tokenTypes": KIND_NAMES, "tokenModifiers": MODIFIER_NAMES })
}

pub fn semantic_tokens(project: &Project, params: SemanticTokensParams) -> Answer<SemanticTokensFullRequest> {
    let (file, snapshot) = project.document(&params.text_document.uri)?;
    let available = Available::new(&snapshot);
    let mut inactive = snapshot.index().inactive.clone();
    inactive.sort_by_key(|span| span.start);
    let is_left_out = |offset: u32| {
        let before = &inactive[..inactive.partition_point(|span| span.start <= offset)];
        before.last().is_some_and(|span| offset < span.end)
    };
    let is_inactive = |start| snapshot.offsets(&file, start).all(is_left_out);
    let mut coloured: Vec<_> = file.comments().iter().map(|range| (range.clone(), (Kind::Comment, 0))).collect();
    for (position, token) in file.tokens().iter().enumerate() {
        if is_inactive(token.range.start) {
            coloured.push((token.range.clone(), (Kind::Comment, INACTIVE)));
        } else if let Some(colour) = colour(&snapshot, &available, &file, position) {
            coloured.push((token.range.clone(), colour));
        }
    }
    coloured.sort_by_key(|(range, _)| range.start);
    Ok(Some(SemanticTokens { result_id: None, data: encode(&file, &coloured, project.encoding) }.into()))
}

fn colour(snapshot: &Snapshot, available: &Available<'_>, file: &File, token: usize) -> Option<Colour> {
    let name = file.spelling(token);
    match (file.tokens()[token].kind, file.directive_of(token)) {
        (_, Some(directive)) if token < directive.tokens.start + 2 => return Some((Kind::Keyword, 0)),
        (_, Some(directive)) if file.keyword_of(directive) == "include" => return Some((Kind::String, 0)),
        (LexemeKind::Number, _) => return Some((Kind::Number, 0)),
        (LexemeKind::String, _) => return Some((Kind::String, 0)),
        (LexemeKind::Name, _) => {}
        _ => return None,
    }
    if let Some(occurrence) = snapshot.occurrences_of_token(file, token).next() {
        let (kind, mut modifiers) = colour_of_entity(snapshot, occurrence.entity);
        if occurrence.is_declaration {
            modifiers |= DECLARATION;
        }
        if name.starts_with("gl_") {
            modifiers |= BUILT_IN;
        }
        Some((kind, modifiers))
    } else if file.macro_parameter(token).is_some() {
        Some((Kind::Parameter, 0))
    } else if file.spelling_before(token) == "." {
        Some((Kind::Property, 0))
    } else if let Some(keyword) = available.keyword(name) {
        Some(if keyword.starts_type && name != "struct" { (Kind::Type, BUILT_IN) } else { (Kind::Keyword, 0) })
    } else if file.spelling(token + 1) == "(" && available.has_function(name) {
        Some((Kind::Function, BUILT_IN))
    } else {
        available.variable(name).map(|_| (Kind::Variable, BUILT_IN))
    }
}

fn colour_of_entity(snapshot: &Snapshot, entity: Entity) -> Colour {
    match entity {
        Entity::Variable(id) => match snapshot.module().variables[id].storage {
            Storage::Parameter(_) => (Kind::Parameter, 0),
            Storage::Input | Storage::Uniform | Storage::PushConstant | Storage::Specialized => {
                (Kind::Variable, READ_ONLY)
            }
            _ => (Kind::Variable, 0),
        },
        Entity::Constant(_) => (Kind::Variable, READ_ONLY),
        Entity::Member(..) => (Kind::Property, 0),
        Entity::Type(_) | Entity::Block(_) => (Kind::Struct, 0),
        Entity::Function(_) => (Kind::Function, 0),
        Entity::Macro(_) => (Kind::Macro, 0),
    }
}

/// Each token is placed from the one before, and none reaches over a line's end.
fn encode(file: &File, coloured: &[(Range<usize>, Colour)], encoding: Encoding) -> Vec<SemanticToken> {
    let mut data = Vec::with_capacity(coloured.len());
    let (mut previous_line, mut previous_start) = (0, 0);
    for (range, (kind, modifiers)) in coloured {
        for line in file.line_of(range.start)..=file.line_of(range.end) {
            let whole = file.line(line);
            let (start, end) = (range.start.max(whole.start), range.end.min(whole.end));
            if start >= end {
                continue;
            }
            data.push(SemanticToken {
                delta_line: (line - previous_line) as u32,
                delta_start: encoding.width(&file.text[previous_start.max(whole.start)..start]) as u32,
                length: encoding.width(&file.text[start..end]) as u32,
                token_type: *kind as u32,
                token_modifiers_bitset: *modifiers,
            });
            (previous_line, previous_start) = (line, start);
        }
    }
    data
}
