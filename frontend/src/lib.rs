//! The GLSL preprocessor, parser and checker of shaderc-rs.
//!
//! The preprocessor runs to the end first, and the parser, which checks as it goes, then reads its tokens.

mod builtins;
pub mod catalogue;
mod checker;
mod diagnostic;
mod message;
mod options;
mod parser;
mod preprocessor;
mod source;
mod tables;
mod token;

use hir::Stage;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use message::{Label, Message};
pub use options::{Defines, Options, Profile};
pub use preprocessor::{Include, IncludeType, Includer, NoIncludes, parse_version_profile};
use preprocessor::{Outcome, Preprocessor};
pub use source::{Location, Sources};
pub use tables::extensions;
pub use tables::limits::{Limit, Limits};

/// The main file of a compile.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub name: &'a str,
    pub text: &'a [u8],
    pub stage: StageChoice,
}

/// How the stage is chosen, given that the source may have a `#pragma shader_stage`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageChoice {
    /// The pragma is ignored.
    Forced(Stage),
    /// The pragma wins.
    Default(Stage),
    /// The pragma is needed.
    FromSource,
}

/// What a compile leaves behind, whether or not it succeeds.
#[derive(Default)]
pub struct Report {
    pub sources: Sources,
    pub diagnostics: Diagnostics,
}

/// Why there is no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// They are in the [`Report`].
    Errors,
    /// Neither the caller nor the source names a stage.
    NoStage,
}

/// Compiles source text to a checked module.
pub fn compile(
    input: Input<'_>,
    options: &Options,
    includer: &dyn Includer,
    Report { sources, diagnostics }: &mut Report,
) -> Result<hir::Module, Failure> {
    let Outcome { unit, failed_at } = Preprocessor::new(options, includer, sources, diagnostics).into_tokens(input);
    // glslc looks for the stage pragma in a pass of its own, and stops there if the preprocessor fails.
    if failed_at.is_some() && !matches!(input.stage, StageChoice::Forced(_)) {
        return Err(Failure::Errors);
    }
    let from_preprocessor = diagnostics.reported.len();
    let module = parser::parse(unit.ok_or(Failure::NoStage)?, options, diagnostics);
    if from_preprocessor > 0 {
        diagnostics.interleave(from_preprocessor, failed_at);
    }
    if diagnostics.has_errors() { Err(Failure::Errors) } else { Ok(module) }
}

/// Runs only the preprocessor, and gives its output as text.
pub fn preprocess(
    input: Input<'_>,
    options: &Options,
    includer: &dyn Includer,
    Report { sources, diagnostics }: &mut Report,
) -> Result<String, Failure> {
    let text = Preprocessor::new(options, includer, sources, diagnostics).into_text(input);
    if diagnostics.has_errors() { Err(Failure::Errors) } else { Ok(text) }
}
