//! Renaming in every shader that reads the name, or not at all.
//!
//! The names that the compiler resolved come from a [`Search`], and those that it did not read from [`unread`]. Then
//! each shader is analysed with the edits made, and every name in it must still stand for the same thing.

mod unread;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use lsp_types::request::{PrepareRenameRequest, Rename};
use lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, PrepareRenameResponse, RenameParams,
    TextDocumentEdit, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};
use rustc_hash::FxHashMap;

use super::Answer;
use super::search::{self, Kind, Search};
use crate::project::{Cursor, Project};
use crate::snapshot::Snapshot;
use crate::snapshot::language::{Available, LANGUAGE};
use crate::text::{File, Place};

/// The language or the host calls these by their names.
const FIXED_NAMES: [&str; 3] = ["main", "mainImage", "defined"];

pub fn prepare(project: &Project, params: TextDocumentPositionParams) -> Answer<PrepareRenameRequest> {
    let cursor = project.cursor(&params)?;
    let place = Place::of_token(&cursor.file, renameable(&cursor)?);
    Ok(Some(PrepareRenameResponse::Range(place.location(project.encoding).range)))
}

pub fn rename(project: &Project, params: RenameParams) -> Answer<Rename> {
    let (cursor, new_name) = (project.cursor(&params.text_document_position)?, &params.new_name);
    let (file, token) = (&cursor.file, renameable(&cursor)?);
    if new_name == file.spelling(token) {
        return Ok(Some(WorkspaceEdit::default()));
    }
    check_new_name(&cursor.snapshot, new_name)?;
    let places = match file.macro_parameter(token) {
        Some(tokens) => in_macro(file, &tokens, new_name)?,
        None => in_shaders(project, Place::of_token(file, token), new_name)?,
    };
    if let Some(place) = places.iter().find(|place| has_unknown_column(place)) {
        return Err(format!("the line at {place} is not UTF-8; open that file first"));
    }
    Ok(Some(workspace_edit(project, &places, new_name)))
}

/// The editor will decode the file in some other way, and count other columns.
fn has_unknown_column(Place { file, range }: &Place) -> bool {
    let line = file.line(file.line_of(range.start));
    file.version.is_none() && file.text[line.start..range.start].contains(char::REPLACEMENT_CHARACTER)
}

fn is_reserved(name: &str) -> bool {
    name.starts_with("gl_") || name.starts_with("GL_") || FIXED_NAMES.contains(&name)
}

fn renameable(Cursor { snapshot, file, offset }: &Cursor) -> Result<usize, String> {
    let token = file.name_at(*offset).ok_or("there is no name here")?;
    let name = file.spelling(token);
    if file.macro_parameter(token).is_some() {
        Ok(token)
    } else if is_reserved(name) {
        Err(format!("the language gives `{name}` its name"))
    } else if snapshot.occurrences_of_token(file, token).next().is_none() {
        Err(format!("this `{name}` is built in, undeclared or in inactive text"))
    } else {
        Ok(token)
    }
}

fn check_new_name(snapshot: &Snapshot, name: &str) -> Result<(), String> {
    let is_word = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let is_es = usize::from(snapshot.module().version.es);
    let is_keyword = Available::new(snapshot).keyword(name).is_some()
        || LANGUAGE.keywords.get(name).is_some_and(|rows| rows.iter().any(|row| row.is_reserved[is_es]));
    if !is_word {
        Err(format!("`{name}` is not a name"))
    } else if is_keyword || is_reserved(name) {
        Err(format!("`{name}` is reserved"))
    } else {
        Ok(())
    }
}

fn in_macro(file: &Rc<File>, tokens: &[usize], new_name: &str) -> Result<Vec<Place>, String> {
    let directive = file.directive_of(tokens[0]).expect("a macro's parameter is in a directive");
    if directive.tokens.clone().skip(2).any(|token| file.spelling(token) == new_name) {
        return Err(format!("the macro already has a `{new_name}`"));
    }
    Ok(tokens.iter().map(|&token| Place::of_token(file, token)).collect())
}

/// Which overload a call means, and which definition a macro has, can depend on the options.
fn go_together(first: &Kind, second: &Kind) -> bool {
    matches!((first, second), (Kind::Function, Kind::Function) | (Kind::Macro, Kind::Macro))
}

fn in_shaders(project: &Project, start: Place, new_name: &str) -> Result<Vec<Place>, String> {
    let mut search = Search::new(project, start);
    if !search.is_complete {
        return Err("the workspace has too many files to find every shader; open a smaller folder".to_owned());
    }
    loop {
        search.spread(go_together);
        let more = unread::covered(&search)?;
        if more.is_empty() {
            break;
        }
        search.places.extend(more);
    }
    if search.found().any(|meaning| meaning.is_unwritten || meaning.declarations.is_empty()) {
        return Err(format!("`{}` also comes from the options, the language or a macro's `##`", search.name));
    }
    unread::check_new_name(&search, new_name)?;
    let places: Vec<_> = search.places.iter().cloned().collect();
    verify(project, &search, &places, new_name)?;
    Ok(places)
}

fn by_file(places: &[Place]) -> impl Iterator<Item = (&Rc<File>, &[Place])> {
    places.chunk_by(|first, second| first.is_in(&second.file)).map(|places| (&places[0].file, places))
}

fn verify(project: &Project, search: &Search<'_>, places: &[Place], new_name: &str) -> Result<(), String> {
    let mut edited: FxHashMap<&PathBuf, Rc<File>> = FxHashMap::default();
    for (file, places) in by_file(places) {
        let (mut text, mut copied) = (String::new(), 0);
        for place in places {
            text.extend([&file.text[copied..place.range.start], new_name]);
            copied = place.range.end;
        }
        edited.insert(&file.key, Rc::new(file.with_text(text + &file.text[copied..])));
    }
    let look_up = |path: &Path| Ok(project.files.get(path)?.map(|file| edited.get(&file.key).cloned().unwrap_or(file)));
    for digest in search.digests() {
        if Snapshot::new(&digest.setup, &look_up).is_none_or(|after| search::shape(&after) != digest.shape) {
            let shader = digest.setup.path.file_name().unwrap_or_default().display();
            return Err(format!("with `{new_name}` for `{}`, {shader} would mean something else", search.name));
        }
    }
    Ok(())
}

/// Puts one text at each of some sorted places.
pub fn workspace_edit(project: &Project, places: &[Place], text: &str) -> WorkspaceEdit {
    let edit = |place: &Place| TextEdit::new(place.file.range(place.range.clone(), project.encoding), text.to_owned());
    if !project.takes_versioned_edits {
        let changes = by_file(places).map(|(file, places)| (file.uri.clone(), places.iter().map(edit).collect()));
        return WorkspaceEdit::new(changes.collect());
    }
    let documents = by_file(places).map(|(file, places)| TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri: file.uri.clone(), version: file.version },
        edits: places.iter().map(|place| OneOf::Left(edit(place))).collect(),
    });
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(documents.collect())), ..Default::default() }
}
