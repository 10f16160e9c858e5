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
    pub severity: Severity,
    pub text: String,
    pub primary: Option<(Span, String)>,
    pub secondary: Vec<(Span, String)>,
    pub notes: Vec<String>,
    /// Each mends the fault by itself.
    pub fixes: Vec<Fix>,
    pub(crate) is_link_error: bool,
    /// What gives the message its line, if not the primary label.
    pub(crate) anchor: Option<Span>,
}

/// A suggestion that an editor can apply: `text` takes the place of the span, which is empty for an insertion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    fn new(severity: Severity, text: String) -> Self {
        Self {
            severity,
            text,
            primary: None,
            secondary: Vec::new(),
            notes: Vec::new(),
            fixes: Vec::new(),
            is_link_error: false,
            anchor: None,
        }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self::new(Severity::Error, text.into())
    }

    /// An error in the stage as a whole, such as a missing function.
    pub(crate) fn link_error(text: impl Into<String>) -> Self {
        Self { is_link_error: true, ..Self::error(text) }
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

    /// Adds the edit that a line of help describes. It is not printed.
    pub fn fix(mut self, span: Span, text: impl Into<String>) -> Self {
        self.fixes.push(Fix { span, text: text.into() });
        self
    }

    /// A [`fix`](Self::fix) that replaces the text under the primary label.
    pub fn replacement(self, text: impl Into<String>) -> Self {
        match self.primary {
            Some((span, _)) => self.fix(span, text),
            None => self,
        }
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

    /// Adds a line of help to the first error.
    pub(crate) fn add_help(&mut self, text: String) {
        if let Some((_, first)) = self.reported.iter_mut().find(|it| it.1.severity == Severity::Error) {
            *first = first.clone().help(text);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.reported.iter().map(|(_, diagnostic)| diagnostic)
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }
}
