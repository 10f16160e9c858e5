//! Reporting, and the messages that many rules share.

use std::fmt::Arguments;

use hir::{ExprId, Span, Symbol, Type};

use super::{Binding, Checker, Gate};
use crate::builtins;
use crate::diagnostic::Diagnostic;
use crate::keywords::KEYWORDS;

/// A search for similar names takes time in proportion to the shader, so only the first errors get one.
const ERRORS_WITH_SUGGESTIONS: usize = 50;

impl Checker<'_> {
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

    #[cold]
    pub(super) fn unavailable(&mut self, gate: Gate, what: &str, span: Span) {
        let diagnostic = Diagnostic::error(format!("{what} is not available in {}", self.language_name()));
        self.report(self.with_remedy(diagnostic.primary(span, ""), gate));
    }

    fn language_name(&self) -> String {
        format!("GLSL {}{}", if self.is_es() { "ES " } else { "" }, self.module.version.number)
    }

    fn with_remedy(&self, diagnostic: Diagnostic, gate: Gate) -> Diagnostic {
        let version = self.module.version;
        let newer = Some(gate.first_version(version)).filter(|&first| first != Gate::NEVER);
        let newer = newer.map(|first| format!("use `#version {first}{}`", if version.es { " es" } else { "" }));
        let fitting = gate.extensions.iter().find(|extension| extension.defines_macro(version));
        let extension =
            fitting.or(gate.extensions.first()).map(|it| format!("add `#extension {} : require`", it.name()));
        let remedies: Vec<String> = newer.into_iter().chain(extension).collect();
        if remedies.is_empty() { diagnostic } else { diagnostic.help(remedies.join(", or ")) }
    }

    #[cold]
    pub fn reserved_word(&mut self, word: Symbol, span: Span) {
        let diagnostic = Diagnostic::error(format!("`{}` is a reserved word", self.name(word))).primary(span, "");
        self.report(self.with_keyword_remedy(diagnostic, self.name(word)));
    }

    fn with_keyword_remedy(&self, diagnostic: Diagnostic, word: &str) -> Diagnostic {
        let Some(row) = KEYWORDS.get(word.as_bytes()) else { return diagnostic };
        match row.features.into_iter().find(|&feature| !self.allows(feature)) {
            Some(missing) => self.with_remedy(diagnostic, missing.into()),
            None if row.needs_vulkan() => diagnostic.note("it is a keyword when compiling for Vulkan"),
            None => diagnostic,
        }
    }

    /// Whether the language itself may give the name a meaning.
    pub fn is_given_name(&self, name: Symbol) -> bool {
        self.is_builtin_name(name) || builtins::Function::find(self.module.names.bytes(name)).is_some()
    }

    /// A name that means nothing here. It means "already reported" from now on.
    #[cold]
    pub fn undeclared(&mut self, kind: &str, name: Symbol, span: Span) {
        let text = self.name(name);
        let mut diagnostic = Diagnostic::error(format!("cannot find {kind} `{text}`")).primary(span, "not declared");
        if KEYWORDS.get(text.as_bytes()).is_some() {
            diagnostic = self.with_keyword_remedy(diagnostic, text);
        } else if self.diagnostics.error_count() < ERRORS_WITH_SUGGESTIONS {
            let declared = self.scopes.visible().map(|symbol| self.name(symbol));
            let given = builtins::names().chain(KEYWORDS.iter().map(|(word, _)| word));
            diagnostic = suggest(diagnostic, text, declared.chain(given.map(|name| name as &str)));
        }
        self.report(diagnostic);
        self.scopes.bind(name, Binding::Invalid);
    }
}

/// Adds "did you mean" if one of the candidates is a likely slip away from `name`.
pub(crate) fn suggest<'a>(diagnostic: Diagnostic, name: &str, candidates: impl Iterator<Item = &'a str>) -> Diagnostic {
    let tolerance = (name.len() / 3).min(4);
    let close = candidates.filter(|it| *it != name && it.len().abs_diff(name.len()) <= tolerance && it.len() < 100);
    let distance = |it: &str| if it.eq_ignore_ascii_case(name) { 0 } else { strsim::osa_distance(it, name) };
    match close.map(|it| (distance(it), it)).min_by_key(|found| found.0).filter(|found| found.0 <= tolerance) {
        Some((_, similar)) => diagnostic.help(format!("did you mean `{similar}`?")),
        None => diagnostic,
    }
}
