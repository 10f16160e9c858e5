//! The error type of the `shaderc` crate.

use std::fmt;

/// Why a call failed. Each string holds the messages as they would be printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The shader has this many errors.
    CompilationError(u32, String),
    /// The compiler itself is at fault.
    InternalError(String),
    /// The shader's stage is not known.
    InvalidStage(String),
    /// SPIR-V, as assembly or as words, is malformed.
    InvalidAssembly(String),
    /// Never returned; it is here for code that matches on the `shaderc` crate's errors.
    NullResultObject(String),
    /// Never returned; it is here for code that matches on the `shaderc` crate's errors.
    InitializationError(String),
    /// A setting given as text is not understood.
    ParseError(String),
}

/// A result whose error is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, detail) = match self {
            Self::CompilationError(1, detail) => ("compilation error", detail),
            Self::CompilationError(count, detail) => (&*format!("{count} compilation errors"), detail),
            Self::InternalError(detail) => ("internal error", detail),
            Self::InvalidStage(detail) => ("invalid stage", detail),
            Self::InvalidAssembly(detail) => ("invalid assembly", detail),
            Self::NullResultObject(detail) => ("null result object", detail),
            Self::InitializationError(detail) => ("initialization error", detail),
            Self::ParseError(detail) => ("parse error", detail),
        };
        match detail.as_str() {
            "" => formatter.write_str(kind),
            _ if detail.contains('\n') => write!(formatter, "{kind}:\n{detail}"),
            _ => write!(formatter, "{kind}: {detail}"),
        }
    }
}

impl std::error::Error for Error {}
