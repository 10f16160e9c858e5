//! What a language server needs of a compile: its index, its messages as spans, and a manifest's options for each file.
//!
//! This follows the front end's own types, and so can change in any release.

use std::path::PathBuf;

use frontend::{Analysis, Diagnostic, Include, Includer, Indexing, Input, Severity};

#[doc(inline)]
pub use crate::build::setups::Setup;
use crate::{Dialect, Format, Settings, Source};

/// Runs the front end, and keeps its index.
pub fn analyze(source: Source<'_>, settings: &Settings, includer: &dyn Includer) -> Analysis {
    let input = Input { name: source.name, text: source.text, stage: source.kind.stage() };
    let is_partial = matches!(dialect(settings), Dialect::OpenGl | Dialect::OpenGlEs);
    let lints = settings.frontend.lints.on_by_default();
    frontend::analyze(
        input,
        &frontend::Options { is_partial, lints, ..settings.frontend.clone() },
        includer,
        Indexing::On,
    )
}

/// The dialect that the options name.
pub fn dialect(settings: &Settings) -> Dialect {
    settings.frontend.dialect
}

/// The front end's messages, and for Vulkan's GLSL those of lowering too. Other dialects may never be lowered.
pub fn diagnose(analysis: &Analysis, settings: &Settings) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> = analysis.report.diagnostics.iter().cloned().collect();
    if let (None, Some(module)) = (analysis.failure, &analysis.module)
        && dialect(settings) == Dialect::Vulkan
        && let Err(error) = lower(module.clone(), settings)
    {
        diagnostics.push(Diagnostic::error(error.message).primary(error.span, ""));
    }
    if settings.suppress_warnings {
        diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
    } else if settings.warnings_as_errors {
        for diagnostic in &mut diagnostics {
            diagnostic.severity = Severity::Error;
        }
    }
    diagnostics
}

fn lower(mut tree: hir::Module, settings: &Settings) -> Result<(), lowering::Error> {
    let options = settings.lowering(tree.stage, Format::Spirv);
    lowering::fix_interface(&mut tree, &options)?;
    hir::passes::required(&mut tree);
    lowering::lower(&tree, &options).map(drop)
}

/// Where includes are looked for, other than beside the including file.
pub fn include_directories(settings: &Settings) -> &[PathBuf] {
    settings.files.as_ref().map_or(&[], |files| &files.directories)
}

/// Looks for an include as a compile does, and gives the first path at which `read` finds a file.
pub fn find_include(
    settings: &Settings,
    include: Include<'_>,
    read: impl FnMut(&str) -> Result<bool, String>,
) -> Result<String, String> {
    crate::files::search(include_directories(settings), include, read)
}
