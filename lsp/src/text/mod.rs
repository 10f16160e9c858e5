//! Files, open or on disk, with their positions and tokens.

mod file;
mod files;
mod tokens;
pub mod uri;

pub use file::{Encoding, File, Place};
pub use files::{Files, Lookup};
pub use tokens::Directive;
