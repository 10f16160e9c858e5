//! Errors that point into the sources of two stages.

use frontend::{Diagnostic, Diagnostics, Label, Message, Severity};
use hir::{Span, Storage};
use reflect::{Declared, DeclaredAs, Mismatch};

use super::Stage;
use crate::Failure;

impl Stage<'_> {
    fn error_at(&self, span: Span, text: &str, label: &str) -> Message {
        let mut diagnostics = Diagnostics::default();
        diagnostics.push(Diagnostic::error(text).primary(span, label));
        match diagnostics.into_messages(self.sources).pop() {
            Some(message) if span != Span::NONE => message,
            _ => Message::new(Severity::Error, self.job.name, None, text.to_owned()),
        }
    }
}

/// Each place is a stage and a span in its source.
pub(super) fn report(stages: &mut [Stage<'_>], at: (usize, Span), text: &str, other: Option<(usize, Span)>) -> Failure {
    let mut message = stages[at.0].error_at(at.1, text, "");
    if let Some((stage, span)) = other {
        let labels = stages[stage].error_at(span, "", "the other declaration").labels;
        message.labels.extend(labels.into_iter().map(secondary));
    }
    stages[at.0].messages.push(message);
    Failure::Errors
}

fn secondary(mut label: Label) -> Label {
    label.primary = false;
    label
}

pub(super) fn report_mismatch(stages: &mut [Stage<'_>], trees: &[Option<&hir::Module>], mismatch: &Mismatch) {
    let mut places = mismatch.declarations.iter().map(|declared| {
        (declared.module, trees[declared.module].and_then(|tree| find(tree, declared)).unwrap_or(Span::NONE))
    });
    let at = places.next().unwrap_or((stages.len() - 1, Span::NONE));
    report(stages, at, &mismatch.text, places.next());
}

/// A reflection names a variable, a block that has no instance name, or `Block.member`.
fn find(tree: &hir::Module, declared: &Declared) -> Option<Span> {
    let storages: &[Storage] = match declared.kind {
        DeclaredAs::Input => &[Storage::Input],
        DeclaredAs::Output => &[Storage::Output],
        DeclaredAs::PushConstants => &[Storage::PushConstant],
        _ => &[Storage::Uniform, Storage::Buffer],
    };
    let variables = tree.globals.iter().map(|&id| &tree.variables[id]);
    for variable in variables.filter(|variable| storages.contains(&variable.storage)) {
        let element = tree.types.innermost(variable.ty);
        let block = tree.block_of(variable).map(|_| tree.type_name(element));
        if tree.names.text(variable.name) == declared.name || block.as_ref() == Some(&declared.name) {
            return Some(variable.span);
        }
        if let Some((owner, name)) = declared.name.split_once('.')
            && block.as_deref() == Some(owner)
        {
            return tree.types.members(element).iter().find(|it| tree.names.text(it.name) == name).map(|it| it.span);
        }
    }
    None
}
