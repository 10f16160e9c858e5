//! Reporting, and the messages that many rules share.

use std::fmt::Arguments;

use hir::{ExprId, Span, Symbol, Type};

use super::Context;
use crate::diagnostic::Diagnostic;

/// A name is suggested if it is within one edit for so many letters, up to [`MAX_SLIPS`].
const LETTERS_PER_SLIP: usize = 3;
const MAX_SLIPS: usize = 4;
/// Comparing two names takes time in the product of their lengths.
const MAX_COMPARED_LENGTH: usize = 100;

impl Context<'_> {
    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    #[cold]
    pub fn error(&mut self, span: Span, text: Arguments) {
        self.report(Diagnostic::error(text.to_string()).primary(span, ""));
    }

    /// Reports the error unless the rule holds, and says whether it does.
    #[inline]
    pub fn ensure(&mut self, holds: bool, span: Span, text: Arguments) -> bool {
        if !holds {
            self.error(span, text);
        }
        holds
    }

    /// Reports an error, and gives an expression that stands for it.
    #[cold]
    pub fn reject(&mut self, span: Span, text: Arguments) -> ExprId {
        self.error(span, text);
        self.invalid(span)
    }

    /// Reports "cannot `action` a value of type …", unless the value was a mistake already.
    #[cold]
    pub fn reject_value(&mut self, action: &str, value: ExprId, span: Span) -> ExprId {
        if self.ty(value) == Type::ERROR {
            return self.invalid(span);
        }
        let ty = self.module.type_name(self.ty(value));
        self.reject(span, format_args!("cannot {action} a value of type `{ty}`"))
    }

    /// Reports a rule that a named declaration breaks.
    #[cold]
    pub fn declaration_error(&mut self, name: Symbol, span: Span, rule: &str) {
        let text = if name == Symbol::EMPTY { rule.to_owned() } else { format!("`{}`: {rule}", self.name(name)) };
        self.report(Diagnostic::error(text).primary(span, ""));
    }

    #[cold]
    pub fn conflict(&mut self, text: String, span: Span, earlier: Span) {
        self.report(Diagnostic::error(text).primary(span, "").secondary(earlier, "the earlier one is here"));
    }

    /// `value` is not what its place wants.
    #[cold]
    pub fn mismatch(&mut self, value: ExprId, expected: &str, span: Span) -> ExprId {
        if self.ty(value) != Type::ERROR {
            let found = self.module.type_name(self.ty(value));
            let text = format!("expected {expected}, found `{found}`");
            self.report(Diagnostic::error(text).primary(span, format!("this is `{found}`")));
        }
        self.invalid(span)
    }
}

/// Adds "did you mean" if one of the candidates is a likely slip away from `name`.
pub(crate) fn suggest<'a>(diagnostic: Diagnostic, name: &str, candidates: impl Iterator<Item = &'a str>) -> Diagnostic {
    let tolerance = (name.len() / LETTERS_PER_SLIP).min(MAX_SLIPS);
    let close = candidates
        .filter(|it| *it != name && it.len().abs_diff(name.len()) <= tolerance && it.len() < MAX_COMPARED_LENGTH);
    let distance = |it: &str| if it.eq_ignore_ascii_case(name) { 0 } else { strsim::osa_distance(it, name) };
    match close.map(|it| (distance(it), it)).min_by_key(|found| found.0).filter(|found| found.0 <= tolerance) {
        Some((_, similar)) => diagnostic.help(format!("did you mean `{similar}`?")).replacement(similar),
        None => diagnostic,
    }
}
