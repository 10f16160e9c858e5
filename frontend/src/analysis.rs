//! The front end's entry points.

use crate::diagnostic::Diagnostics;
use crate::index::Index;
use crate::input::{Input, StageChoice};
use crate::options::Options;
use crate::preprocessor::{Includer, Outcome, Preprocessor};
use crate::source::Sources;
use crate::{dialect_hint, parser};

/// All that the front end learnt about a shader.
pub struct Analysis {
    /// The HIR as far as it could be built. After a failure it may hold errors, and is not fit for any pass.
    ///
    /// There is none if the stage is not known. Without an index, there may be none if the preprocessor failed.
    pub module: Option<hir::Module>,
    pub failure: Option<Failure>,
    pub report: Report,
    pub index: Option<Index>,
}

/// Whether [`analyze`] makes an [`Index`]. The messages are the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indexing {
    Off,
    On,
}

/// What a compile leaves behind, whether or not it succeeds.
#[derive(Default)]
pub struct Report {
    pub sources: Sources,
    pub diagnostics: Diagnostics,
}

/// Why a shader is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// They are in the [`Report`].
    Errors,
    /// Neither the caller nor the source names a stage.
    NoStage,
}

/// Preprocesses, parses and checks a shader.
pub fn analyze(input: Input<'_>, options: &Options, includer: &dyn Includer, indexing: Indexing) -> Analysis {
    let mut report = Report::default();
    let mut index = (indexing == Indexing::On).then(Index::default);
    let Report { sources, diagnostics } = &mut report;
    let Outcome { unit, failed_at } =
        Preprocessor::new(options, includer, sources, diagnostics, index.as_mut()).into_tokens(input);

    // glslc looks for the stage pragma in a pass of its own, and stops there if the preprocessor fails.
    let stops_early = failed_at.is_some() && !matches!(input.stage, StageChoice::Forced(_));
    let lacks_stage = unit.is_none();
    let module = match unit {
        Some(unit) if !stops_early => {
            let from_preprocessor = diagnostics.reported.len();
            let module = parser::parse(unit, options, sources, diagnostics, index.as_mut());
            if from_preprocessor > 0 {
                diagnostics.interleave(from_preprocessor, failed_at);
            }
            Some(module)
        }
        Some(unit) if index.is_some() => {
            Some(parser::parse(unit, options, sources, &mut Diagnostics::default(), index.as_mut()))
        }
        _ => None,
    };
    let failure = if lacks_stage && !stops_early {
        Some(Failure::NoStage)
    } else if stops_early || diagnostics.has_errors() {
        Some(Failure::Errors)
    } else {
        None
    };
    if let Some(index) = &mut index {
        index.sort_references();
    }
    Analysis { module, failure, report, index }
}

/// [`analyze`], for a caller that only wants a module without errors. It replaces `report`.
pub fn compile(
    input: Input<'_>,
    options: &Options,
    includer: &dyn Includer,
    report: &mut Report,
) -> Result<hir::Module, Failure> {
    let analysis = analyze(input, options, includer, Indexing::Off);
    *report = analysis.report;
    match analysis.failure {
        Some(failure) => {
            dialect_hint::add(input, options, report);
            Err(failure)
        }
        None => Ok(analysis.module.expect("only a failure leaves no module")),
    }
}

/// Runs only the preprocessor, and gives its output as text.
pub fn preprocess(
    input: Input<'_>,
    options: &Options,
    includer: &dyn Includer,
    Report { sources, diagnostics }: &mut Report,
) -> Result<String, Failure> {
    let text = Preprocessor::new(options, includer, sources, diagnostics, None).into_text(input);
    if diagnostics.has_errors() { Err(Failure::Errors) } else { Ok(text) }
}
