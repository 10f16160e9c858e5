//! Why a module could not be read, assembled or written.

use std::fmt;

/// A fault in a module, with its place if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The input is not valid SPIR-V.
    Malformed,
    /// The input may be valid, but uses something that the grammar or the IR does not have.
    Unsupported,
    /// The module is past one of SPIR-V's universal limits.
    Limit,
}

impl Error {
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error { kind, message: message.into(), line: None }
    }

    #[cold]
    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    #[cold]
    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    #[cold]
    pub(crate) fn past(limit: spv::limits::Limit) -> Self {
        Self::new(ErrorKind::Limit, limit.to_string())
    }

    pub(crate) fn on_line(self, line: u32) -> Self {
        Error { line: Some(line), ..self }
    }

    /// Names the instruction of a binary in which the fault is.
    #[cold]
    pub(crate) fn at(self, op: spv::Op, offset: usize) -> Self {
        Error { message: format!("{} (Op{op:?} at word {offset})", self.message), ..self }
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of assembly text, from 1. It is not part of the message.
    pub fn line(&self) -> Option<u32> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T> = std::result::Result<T, Error>;
