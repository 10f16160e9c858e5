//! Why a module is refused, and where in its source.

use std::fmt;

use ir::{Function, Globals, Line, Value};

/// What in a module stands in the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    place: Option<(String, u32)>,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    /// The file and line, if the module has lines.
    pub fn place(&self) -> Option<(&str, u32)> {
        self.place.as_ref().map(|(file, line)| (file.as_str(), *line))
    }

    #[cold]
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Error { message: message.to_string(), place: None }
    }

    #[cold]
    pub(crate) fn unsupported(feature: impl fmt::Display) -> Self {
        Error::new(format_args!("{feature} is not supported"))
    }

    /// Gives the error a place, unless it has a more exact one already.
    #[cold]
    pub(crate) fn at(mut self, globals: &Globals, line: Line) -> Self {
        if self.place.is_none()
            && let Some(location) = globals.location(line)
            && location.line > 0
        {
            self.place = Some((globals.text(location.file), location.line));
        }
        self
    }

    /// The same for the line of an instruction, a global variable or a function.
    pub(crate) fn at_value(self, globals: &Globals, function: &Function, value: Value) -> Self {
        self.at(globals, function.arena_of(globals, value).line(value))
    }

    /// The same for the line of a global variable or a function.
    pub(crate) fn at_global(self, globals: &Globals, global: Value) -> Self {
        self.at(globals, globals.line(global))
    }

    pub(crate) fn prefixed(self, prefix: impl fmt::Display) -> Self {
        Error { message: format!("{prefix}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// How a message names a global: `` `name` ``, or `fallback` if it has no name.
pub(crate) fn label(globals: &Globals, global: impl Into<Value>, fallback: &str) -> String {
    match globals.name(global) {
        Some(name) if !name.is_empty() => format!("`{name}`"),
        _ => fallback.into(),
    }
}
