//! The compiler's suggestions, as edits.

use frontend::Fix;
use lsp_types::request::CodeActionRequest;
use lsp_types::{CodeAction, CodeActionKind, CodeActionParams};

use super::{Answer, diagnostics, rename};
use crate::project::Project;
use crate::snapshot::Snapshot;

pub fn quick_fixes(project: &Project, params: CodeActionParams) -> Answer<CodeActionRequest> {
    let (file, snapshot) = project.document(&params.text_document.uri)?;
    let mut actions = Vec::new();
    for (shown, diagnostic) in diagnostics::of_file(project, &snapshot, &file) {
        if shown.range.end.line < params.range.start.line || params.range.end.line < shown.range.start.line {
            continue;
        }
        for fix in diagnostic.fixes.iter().filter(|fix| !is_in_macro_body(&snapshot, fix)) {
            let Some(place) = snapshot.place(fix.span) else { continue };
            let title = match (&place.file.text[place.range.clone()], fix.text.trim()) {
                ("", new) => format!("Insert `{new}`"),
                (old, "") => format!("Remove `{old}`"),
                (old, new) => format!("Change `{old}` to `{new}`"),
            };
            let action = CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![shown.clone()]),
                edit: Some(rename::workspace_edit(project, &[place], &fix.text)),
                is_preferred: Some(diagnostic.fixes.len() == 1),
                ..Default::default()
            };
            actions.push(action.into());
        }
    }
    Ok(Some(actions))
}

/// What comes from a macro's body has the span of the invocation, which is not the text to replace.
fn is_in_macro_body(snapshot: &Snapshot, fix: &Fix) -> bool {
    fix.span.start < fix.span.end && snapshot.index().expansions.iter().any(|it| it.span.start == fix.span.start)
}
