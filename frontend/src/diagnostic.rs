//! Errors and warnings as the phases report them: in spans, before files and lines are looked up.

use hir::Span;

/// Whether a message stops the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The shader is refused.
    Error,
    /// The shader compiles, but probably not as meant.
    Warning,
}

/// One error or warning. Without a primary label it is about the whole shader, and has no line.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) text: String,
    pub(crate) primary: Option<(Span, String)>,
    pub(crate) secondary: Vec<(Span, String)>,
    pub(crate) notes: Vec<String>,
    /// What gives the message its line, if not the primary label.
    pub(crate) anchor: Option<Span>,
}

impl Diagnostic {
    fn new(severity: Severity, text: String) -> Self {
        Self { severity, text, primary: None, secondary: Vec::new(), notes: Vec::new(), anchor: None }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self::new(Severity::Error, text.into())
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self::new(Severity::Warning, text.into())
    }

    /// Sets the place that the message is about. The label may be empty.
    pub fn primary(mut self, span: Span, label: impl Into<String>) -> Self {
        self.primary = (span != Span::NONE).then(|| (span, label.into()));
        self
    }

    /// Adds a related place, unless the span is [`Span::NONE`].
    pub fn secondary(mut self, span: Span, label: impl Into<String>) -> Self {
        if span != Span::NONE {
            self.secondary.push((span, label.into()));
        }
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.notes.push(format!("help: {}", text.into()));
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(format!("note: {}", text.into()));
        self
    }
}

/// The diagnostics of one compile.
#[derive(Default)]
pub struct Diagnostics {
    /// The index of the token being read. It orders the preprocessor's messages among the parser's.
    pub position: usize,
    /// The token on whose line glslc reports the construct being checked, such as a call's `)`.
    pub(crate) anchor: Option<Span>,
    pub(crate) reported: Vec<(usize, Diagnostic)>,
    errors: usize,
}

impl Diagnostics {
    #[cold]
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        self.reported.push((self.position, Diagnostic { anchor: self.anchor, ..diagnostic }));
    }

    /// Merges the parser's messages into the preprocessor's, which are the first `count`, by position. What the
    /// parser says from the preprocessor's first error on would only follow from that error, and is dropped.
    pub(crate) fn interleave(&mut self, count: usize, failed_at: Option<usize>) {
        let parsed = self.reported.split_off(count).into_iter();
        self.reported.extend(parsed.filter(|&(position, _)| failed_at.is_none_or(|failure| position < failure)));
        self.reported.sort_by_key(|&(position, _)| position);
        self.errors = self.reported.iter().filter(|(_, diagnostic)| diagnostic.severity == Severity::Error).count();
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }
}
