//! Runs the [lints](hir::lints) that the options ask for, and reports what the source does not allow.

mod allowances;

use hir::lints::{Finding, Lint, LintSet, Subject};
use hir::{ExprId, ExprKind};
use rustc_hash::FxHashSet;

use self::allowances::Allowances;
use crate::checker::context::Context;
use crate::diagnostic::Diagnostic;
use crate::options::Options;

/// The one lint that `-Wall` has.
const UNDER_ALL_WARNINGS: &str = "uninitialized";

/// Which lints run.
#[derive(Clone, Copy, Debug, Default)]
pub struct LintOptions {
    /// Whether those that are on by default do. `None` leaves it to the command.
    pub defaults: Option<bool>,
    pub warned: LintSet,
    /// These do not run, whatever else is said.
    pub allowed: LintSet,
    /// Lowering adds a base to some bindings, so equal ones in the source may not be equal in the end.
    pub bindings_move: bool,
}

impl LintOptions {
    /// For a command that is asked what is wrong with a shader.
    pub fn on_by_default(self) -> Self {
        Self { defaults: self.defaults.or(Some(true)), ..self }
    }
}

impl Options {
    pub(crate) fn chosen_lints(&self) -> LintSet {
        let mut chosen = self.lints.warned;
        if self.lints.defaults == Some(true) {
            chosen = chosen.with(LintSet::defaults());
        }
        if self.all_warnings {
            chosen = chosen.with(LintSet::named(UNDER_ALL_WARNINGS).expect("it is a row of the table"));
        }
        chosen.without(self.lints.allowed)
    }
}

impl Context<'_> {
    /// Keeps what an operation was, if it has just become a constant and a lint may ask.
    #[inline]
    pub(crate) fn note_folded(&mut self, expr: ExprId, was: ExprKind) {
        if !self.lints.is_empty() && self.module.constant(expr).is_some() {
            self.folded.push((expr, was));
        }
    }
}

#[cold]
pub(crate) fn run(cx: &mut Context) {
    let has_final_bindings = cx.is_for_vulkan() && !cx.options.lints.bindings_move;
    let subject = Subject::new(&cx.module, &cx.folded, has_final_bindings);
    let mut findings: Vec<(&Lint, Finding)> =
        cx.lints.iter().flat_map(|lint| lint.run(&subject).into_iter().map(move |found| (lint, found))).collect();
    findings.sort_by_key(|(_, finding)| finding.span.start);

    let (allowances, mistakes) = cx.sources.map(Allowances::read).unwrap_or_default();
    if cx.options.lints.defaults == Some(true) {
        for mistake in mistakes {
            cx.diagnostics.push(mistake);
        }
    }
    // All that one macro invocation holds has one place.
    let mut said = FxHashSet::default();
    for (lint, finding) in findings {
        let is_allowed = cx.sources.is_some_and(|sources| allowances.cover(sources, lint, finding.span));
        if !is_allowed && said.insert((finding.span, finding.text.clone())) {
            cx.diagnostics.push(warning(lint, finding));
        }
    }
}

fn warning(lint: &Lint, Finding { text, span, related, help }: Finding) -> Diagnostic {
    let mut warning = Diagnostic::warning(text).primary(span, "");
    for (span, label) in related {
        warning = warning.secondary(span, label);
    }
    if let Some(help) = help {
        warning = warning.help(help);
    }
    warning.note(format!("`// shaderc-rs: allow({})` allows this", lint.name))
}
