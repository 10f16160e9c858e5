//! Tells of another dialect that takes a shader which Vulkan's refuses.
//!
//! Only an analysis can show that, so the words around the error first rule out the ordinary mistakes.

use crate::analysis::{Indexing, Report, analyze};
use crate::diagnostic::{Diagnostic, Severity};
use crate::input::Input;
use crate::options::{Dialect, Options};
use crate::preprocessor::NoIncludes;

/// Words of the declarations and directives whose rules differ between dialects.
const DECLARING_WORDS: [&str; 13] = [
    "version",
    "extension",
    "pragma",
    "layout",
    "uniform",
    "buffer",
    "in",
    "out",
    "attribute",
    "varying",
    "subroutine",
    "precision",
    "define",
];

/// How the built-in names start that some dialect lacks.
const BUILT_IN_STARTS: [&str; 14] = [
    "gl_",
    "GL_",
    "__",
    "tex",
    "shadow",
    "sampler",
    "isampler",
    "usampler",
    "image",
    "subpass",
    "atomic",
    "noise",
    "ftransform",
    "truncate",
];

/// So many bytes on each side of an error are read, so that a shader on one line takes no longer.
const REACH: usize = 256;

impl Report {
    /// Whether a message under Vulkan's dialect is an error that another dialect may not have. It is a quick guess.
    pub fn may_blame_dialect(&self, diagnostic: &Diagnostic) -> bool {
        if diagnostic.severity != Severity::Error {
            return false;
        }
        // What a version or an extension allows, OpenGL may have by an extension of its own.
        if diagnostic.notes.iter().any(|note| note.contains("#version") || note.contains("#extension")) {
            return true;
        }
        let Some((span, _)) = diagnostic.primary.as_ref().filter(|(span, _)| *span != hir::Span::NONE) else {
            return true;
        };
        let file = self.sources.file_at(span.start).range.clone();
        let text = self.sources.spelling(hir::Span { start: file.start, end: file.end });
        let (before, after) = text.split_at(text.len().min(span.start.saturating_sub(file.start) as usize));
        // A statement may start lines earlier.
        let start = before.iter().rev().take(REACH).take_while(|byte| !b";{".contains(byte)).count();
        let end = after.iter().take(REACH).take_while(|byte| !b";\n".contains(byte)).count();
        let around = &text[before.len() - start..before.len() + end];
        around.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_').any(is_telling)
    }
}

/// A word in capitals is likely a macro, which may hold any of the others.
fn is_telling(word: &[u8]) -> bool {
    DECLARING_WORDS.iter().any(|known| known.as_bytes() == word)
        || BUILT_IN_STARTS.iter().any(|start| word.starts_with(start.as_bytes()))
        || word.len() > 1 && word[0].is_ascii_uppercase() && !word.iter().any(u8::is_ascii_lowercase)
}

/// Includes are not read a second time, so a shader that has any gets no hint.
#[cold]
pub(crate) fn add(input: Input<'_>, options: &Options, report: &mut Report) {
    if options.dialect != Dialect::Vulkan || !report.sources.included_files().is_empty() {
        return;
    }
    let Some(first) = report.diagnostics.iter().find(|it| it.severity == Severity::Error) else { return };
    let has_version = input.text.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"#version"));
    let is_toy = memchr::memmem::find(input.text, b"mainImage").is_some();
    let others = [
        (Dialect::OpenGl, !has_version || report.may_blame_dialect(first)),
        // Given a version, it takes nothing that OpenGL's refuses.
        (Dialect::WebGl, !has_version),
        (Dialect::Shadertoy, is_toy),
    ];
    let passes = |options: Options| {
        let options = Options { wants_only_verdict: true, ..options };
        analyze(input, &options, &NoIncludes, Indexing::Off).failure.is_none()
    };
    let takes_it = |&(dialect, may): &(Dialect, bool)| may && passes(Options { dialect, ..options.clone() });
    let Some((dialect, _)) = others.into_iter().find(takes_it) else { return };
    // The messages about a missing binding or location name their own options.
    if !passes(Options { auto_bind_uniforms: true, auto_map_locations: true, ..options.clone() }) {
        report.diagnostics.add_help(format!("the shader is valid under `--dialect={}`", dialect.name()));
    }
}
