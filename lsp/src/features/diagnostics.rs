//! A compile's errors and warnings, for each open file.

use std::ops::Range;
use std::rc::Rc;

use frontend::Severity;
use hir::Span;
use lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams, Uri};
use rustc_hash::FxHashMap;

use crate::project::Project;
use crate::snapshot::Snapshot;
use crate::text::File;

/// Knows what the client has been told.
#[derive(Default)]
pub struct Publisher {
    /// By URI.
    published: FxHashMap<String, Rc<Snapshot>>,
}

impl Publisher {
    /// `None` if nothing that the file's diagnostics depend on has changed.
    pub fn update(&mut self, project: &Project, uri: &Uri) -> Result<Option<PublishDiagnosticsParams>, String> {
        let (file, snapshot) = project.document(uri)?;
        let earlier = self.published.insert(uri.to_string(), snapshot.clone());
        if earlier.is_some_and(|earlier| Rc::ptr_eq(&earlier, &snapshot)) {
            return Ok(None);
        }
        let mut diagnostics: Vec<_> = of_file(project, &snapshot, &file).into_iter().map(|(it, _)| it).collect();
        if let Some(problem) = project.manifest_problem(&file) {
            let message = format!("the manifest is not used: {problem}");
            diagnostics.push(new(file.range(file.line(0), project.encoding), Severity::Warning, message));
        }
        Ok(Some(PublishDiagnosticsParams::new(uri.clone(), diagnostics, file.version)))
    }

    pub fn clear(&mut self, uri: Uri) -> PublishDiagnosticsParams {
        self.published.remove(uri.as_str());
        PublishDiagnosticsParams::new(uri, Vec::new(), None)
    }
}

fn new(range: lsp_types::Range, severity: Severity, message: String) -> Diagnostic {
    let severity = match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
    };
    Diagnostic { range, severity: Some(severity), source: Some("shaderc-rs".to_owned()), message, ..Default::default() }
}

/// Those that are in a file or in what it includes, each with the compiler's own form of it.
pub fn of_file<'a>(
    project: &Project,
    snapshot: &'a Snapshot,
    file: &File,
) -> Vec<(Diagnostic, &'a frontend::Diagnostic)> {
    let mut found: Vec<(Diagnostic, _)> = Vec::new();
    for diagnostic in snapshot.diagnostics() {
        let Some(range) = range_in(project, snapshot, file, diagnostic) else { continue };
        let mut lines = vec![diagnostic.text.clone()];
        let mut related: Vec<_> = diagnostic.secondary.iter().collect();
        if let Some(primary) = &diagnostic.primary
            && let Some(place) = snapshot.place(primary.0).filter(|place| !place.is_in(file))
        {
            lines[0] = format!("{place}: {}", diagnostic.text);
            related.insert(0, primary);
        }
        lines.extend(diagnostic.notes.iter().cloned());
        let related = related.into_iter().filter_map(|(span, label)| {
            let message = if label.is_empty() { "here".to_owned() } else { label.clone() };
            Some(DiagnosticRelatedInformation { location: snapshot.place(*span)?.location(project.encoding), message })
        });
        let related_information = Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty());
        let shown = new(file.range(range, project.encoding), diagnostic.severity, lines.join("\n"));
        // A header that is read twice says everything twice.
        if found.iter().all(|(earlier, _)| earlier.range != shown.range || earlier.message != shown.message) {
            found.push((Diagnostic { related_information, ..shown }, diagnostic));
        }
    }
    found
}

/// A fault in an included file is shown at the `#include`, and one that is in no file on the shader's first line.
fn range_in(
    project: &Project,
    snapshot: &Snapshot,
    file: &File,
    diagnostic: &frontend::Diagnostic,
) -> Option<Range<usize>> {
    let first_line = (snapshot.main.key == file.key).then(|| file.line(0));
    let Some((span, _)) = diagnostic.primary else {
        // A header that is read alone lacks `main`, which is no fault.
        return first_line.filter(|_| project.is_shader(file));
    };
    if snapshot.place(span).is_none() {
        return first_line;
    }
    let mut way_in = std::iter::successors(Some(span), |inner: &Span| snapshot.included_at(inner.start));
    way_in.find_map(|span| snapshot.place(span).filter(|place| place.is_in(file))).map(|place| place.range)
}
