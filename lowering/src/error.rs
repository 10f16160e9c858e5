//! Why a shader could not be translated.

use std::fmt;

/// Something in a checked shader that the target's SPIR-V cannot express.
#[derive(Clone, Debug)]
pub struct Error {
    pub message: String,
    pub span: hir::Span,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
