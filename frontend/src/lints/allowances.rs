//! `// shaderc-rs: allow(…)` and `// shaderc-rs: allow-file(…)`.
//!
//! They are comments, so other compilers take the shader, and a compile without lints never looks for them.

use hir::Span;
use hir::lints::{LINTS, Lint, LintSet};
use memchr::memmem;
use rustc_hash::FxHashMap;

use crate::checker::context::messages::suggest;
use crate::diagnostic::Diagnostic;
use crate::source::Sources;

const MARK: &[u8] = b"shaderc-rs: allow";

/// By where a file starts and, unless it is for the whole file, a line of it.
#[derive(Default)]
pub(super) struct Allowances(FxHashMap<(u32, Option<usize>), LintSet>);

impl Allowances {
    /// Also gives a warning for each name that is no lint's.
    pub fn read(sources: &Sources) -> (Self, Vec<Diagnostic>) {
        let (mut allowances, mut mistakes) = (Self::default(), Vec::new());
        for file in &sources.files {
            let whole = Span { start: file.range.start, end: file.range.end };
            for position in memmem::find_iter(sources.spelling(whole), MARK) {
                let mark = whole.start + position as u32;
                let Some((list, is_for_file)) = list_after(sources, mark) else { continue };
                let before = sources.spelling(Span { end: mark, ..sources.line_at(mark) });
                let stands_alone = matches!(before.trim_ascii(), b"//" | b"/*");
                let line = (!is_for_file).then(|| sources.line_index(file, mark) + usize::from(stands_alone));
                let allowed = allowances.0.entry((whole.start, line)).or_default();
                *allowed = allowed.with(lints_in(sources, list, &mut mistakes));
            }
        }
        (allowances, mistakes)
    }

    pub fn cover(&self, sources: &Sources, lint: &Lint, span: Span) -> bool {
        // What has no place is about the main file.
        let offset = if span == Span::NONE { sources.main_text().start } else { span.start };
        let file = sources.file_at(offset);
        let scopes = [None, Some(sources.line_index(file, offset))];
        let sets = scopes.into_iter().filter_map(|line| self.0.get(&(file.range.start, line)));
        sets.flat_map(|set| set.iter()).any(|allowed| allowed.name == lint.name)
    }
}

/// What stands between the parentheses after a mark, and whether it is for the whole file.
fn list_after(sources: &Sources, mark: u32) -> Option<(Span, bool)> {
    let rest = &sources.text[mark as usize + MARK.len()..];
    let is_for_file = rest.starts_with(b"-file(");
    let rest = rest.strip_prefix(if is_for_file { &b"-file("[..] } else { b"(" })?;
    let length = rest.iter().position(|byte| b"()\r\n".contains(byte)).filter(|&end| rest[end] == b')')?;
    let start = (sources.text.len() - rest.len()) as u32;
    Some((Span { start, end: start + length as u32 }, is_for_file))
}

fn lints_in(sources: &Sources, list: Span, mistakes: &mut Vec<Diagnostic>) -> LintSet {
    let (mut lints, mut start) = (LintSet::default(), list.start);
    for word in sources.spelling(list).split(|byte| b", \t".contains(byte)) {
        let span = Span { start, end: start + word.len() as u32 };
        start = span.end + 1;
        let name = String::from_utf8_lossy(word);
        match LintSet::named(&name) {
            Some(named) => lints = lints.with(named),
            None if word.is_empty() => {}
            None => {
                let warning = Diagnostic::warning(format!("no lint is named `{}`", name.escape_debug()));
                mistakes.push(suggest(warning.primary(span, ""), &name, LINTS.iter().map(|lint| lint.name)));
            }
        }
    }
    lints
}
