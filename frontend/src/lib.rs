//! The GLSL preprocessor, parser and checker of shaderc-rs.
//!
//! The preprocessor runs to the end first, and the parser, which checks as it goes, then reads its tokens.
//! [`analyze`] runs both.

mod advice;
mod analysis;
mod builtins;
pub mod catalogue;
mod checker;
mod diagnostic;
mod dialect_hint;
pub mod index;
mod input;
mod lints;
mod message;
mod options;
mod parser;
mod preprocessor;
mod search;
mod source;
mod tables;
mod token;

pub use analysis::{Analysis, Failure, Indexing, Report, analyze, compile, preprocess};
pub use diagnostic::{Diagnostic, Diagnostics, Fix, Severity};
pub use input::{Input, StageChoice};
pub use lints::LintOptions;
pub use message::{Label, Message};
pub use options::{Defines, Dialect, Options, Profile};
pub use preprocessor::{
    Include, IncludeType, Includer, Lexeme, LexemeKind, NoIncludes, lexemes, parse_version_profile,
};
pub use source::{Location, Sources};
pub use tables::extensions;
pub use tables::limits::{Limit, Limits};
