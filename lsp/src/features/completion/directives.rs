//! What can be written in a directive: its name, a version, an extension, a macro or a file.

use std::ops::Range;
use std::path::Path;

use frontend::IncludeType;
use frontend::extensions::Extension;
use lsp_types::CompletionItemKind;
use shaderc_rs::editor;

use super::{Offers, names};
use crate::project::Cursor;
use crate::text::{Directive, File};

const DIRECTIVES: [&str; 14] = [
    "define",
    "include",
    "if",
    "ifdef",
    "ifndef",
    "else",
    "elif",
    "endif",
    "undef",
    "extension",
    "version",
    "pragma",
    "error",
    "line",
];

/// Whether the token at this position is in a macro's body.
pub(super) fn takes_code(file: &File, directive: &Directive, token: usize) -> bool {
    file.define(directive).is_some_and(|define| token >= define.body.start)
}

pub(super) fn offer<'a>(offers: &mut Offers<'a>, cursor: &'a Cursor, directive: &Directive, token: usize) {
    let (file, module) = (&cursor.file, cursor.snapshot.module());
    match (file.keyword_of(directive), token.saturating_sub(directive.tokens.start)) {
        (_, 1) => offers.add_words(&DIRECTIVES),
        ("include", _) => {
            if let Some((name, kind)) = file.included_name(directive)
                && (name.start..=name.end).contains(&cursor.offset)
            {
                offer_paths(offers, cursor, name.start..cursor.offset, kind);
            }
        }
        ("version", 2) => offers.add_words(&["460", "450", "330", "320 es", "310 es", "300 es"]),
        ("version", 3) => offers.add_words(&["core", "es", "compatibility"]),
        ("extension", 2) => {
            for extension in Extension::ALL {
                if extension.check_directive(module.version, module.stage, module.target).is_ok() {
                    offers.add(extension.name(), CompletionItemKind::MODULE, || None);
                }
            }
        }
        ("extension", 4) => offers.add_words(&["require", "enable", "warn", "disable"]),
        ("ifdef" | "ifndef" | "undef", 2) => names::offer_macros(offers, cursor),
        ("if" | "elif", _) => {
            names::offer_macros(offers, cursor);
            offers.add_words(&["defined"]);
        }
        _ => {}
    }
}

/// The files and folders that can go on from what is written of a name.
fn offer_paths<'a>(offers: &mut Offers<'a>, cursor: &'a Cursor, written: Range<usize>, kind: IncludeType) {
    let path = &cursor.file.text[written.clone()];
    let (folder, typed) = path.split_at(path.rfind(['/', '\\']).map_or(0, |last| last + 1));
    offers.typed = typed;
    offers.replaced = Some(written.start + folder.len()..written.end);
    let beside = cursor.file.path.parent().filter(|_| kind == IncludeType::Relative);
    let directories = editor::include_directories(&cursor.snapshot.setup.settings).iter().map(|it| it.as_path());
    for directory in beside.into_iter().chain(directories) {
        let entries = directory.join(folder.replace('\\', "/")).read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(|path| *path != cursor.file.path).collect();
        paths.sort();
        for path in &paths {
            let Some(name) = Path::file_name(path).and_then(|name| name.to_str()) else { continue };
            let kind = if path.is_dir() { CompletionItemKind::FOLDER } else { CompletionItemKind::FILE };
            if !name.starts_with('.') {
                offers.add(name, kind, || None);
            }
        }
    }
}
