//! How an option is spelled on a command line in glslc's style.

use super::row::Applied;
use super::{Problem, Row};
use crate::Settings;

/// Applies a flag whose value has a grammar of its own. It gets the flag's name, for messages, and the value.
type Reader = fn(&mut Settings, &str, &str) -> Applied;

/// One spelling of an option.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// With its dashes, and without any `=`.
    pub name: &'static str,
    /// Where its value is.
    pub takes: Takes,
    /// One line of help.
    pub help: &'static str,
    reader: Option<Reader>,
}

/// Where a flag's value is. A `placeholder` is what help text calls it.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Takes {
    /// Nowhere: the flag `means` this value.
    Nothing { means: &'static str },
    /// In the same argument: straight after a flag of one letter, and after `=` for any other.
    Attached { placeholder: &'static str },
    /// As `Attached`, or the flag alone `means` this value.
    Optional { placeholder: &'static str, means: &'static str },
    /// As `Attached`, or in the next argument.
    Either { placeholder: &'static str },
    /// In the next argument.
    Next { placeholder: &'static str },
    /// In the next argument, or in the next two if the first names a stage. The value has a space between the two.
    Staged { placeholder: &'static str },
}

impl Flag {
    /// A flag that takes its value in any of the ways.
    pub const fn new(name: &'static str, takes: Takes, help: &'static str) -> Self {
        Self { name, takes, help, reader: None }
    }

    /// A flag that turns a switch on.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self::meaning(name, "true", help)
    }

    /// See [`Takes::Nothing`].
    pub const fn meaning(name: &'static str, means: &'static str, help: &'static str) -> Self {
        Self::new(name, Takes::Nothing { means }, help)
    }

    /// See [`Takes::Attached`].
    pub const fn attached(name: &'static str, placeholder: &'static str, help: &'static str) -> Self {
        Self::new(name, Takes::Attached { placeholder }, help)
    }

    /// See [`Takes::Either`].
    pub const fn either(name: &'static str, placeholder: &'static str, help: &'static str) -> Self {
        Self::new(name, Takes::Either { placeholder }, help)
    }

    /// See [`Takes::Next`].
    pub const fn next(name: &'static str, placeholder: &'static str, help: &'static str) -> Self {
        Self::new(name, Takes::Next { placeholder }, help)
    }

    /// See [`Takes::Staged`].
    pub const fn staged(name: &'static str, placeholder: &'static str, help: &'static str) -> Self {
        Self::new(name, Takes::Staged { placeholder }, help)
    }

    pub(super) const fn read_by(self, reader: Reader) -> Self {
        Self { reader: Some(reader), ..self }
    }

    /// Whether it is a dash and one letter.
    pub fn is_short(&self) -> bool {
        self.name.len() == "-x".len()
    }

    /// Whether `argument` is this flag, with a value attached if it takes one that way.
    pub fn is_spelled_by(&self, argument: &str) -> bool {
        let Some(rest) = argument.strip_prefix(self.name) else { return false };
        let has_value = self.is_short() || rest.starts_with('=');
        match self.takes {
            Takes::Attached { .. } => has_value,
            Takes::Optional { .. } | Takes::Either { .. } => has_value || rest.is_empty(),
            Takes::Nothing { .. } | Takes::Next { .. } | Takes::Staged { .. } => rest.is_empty(),
        }
    }

    /// The argument that is this flag with `value` attached.
    pub fn with_attached(&self, value: &str) -> String {
        let separator = if self.is_short() { "" } else { "=" };
        format!("{}{separator}{value}", self.name)
    }

    /// Applies this flag of `row`, with its value.
    pub fn apply(&self, row: &Row, settings: &mut Settings, value: &str) -> Result<(), Problem> {
        match self.reader {
            Some(reader) => reader(settings, self.name, value),
            None => row.set(settings, value),
        }
    }
}
