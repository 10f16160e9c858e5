//! What the checker accepts and refuses, and how it says so.
//!
//! In `rules/`, a comment `// error: text` or `// warning: text` stands on each line that must get a message with that
//! text, and no other line may get one. In `rendering/`, the whole output is the expectation.

use std::path::Path;

use hir::{Client, Stage};
use shaderc_rs_frontend::{Dialect, Input, Message, NoIncludes, Options, Report, StageChoice, compile};

fn messages(path: &Path, text: &str) -> Vec<Message> {
    let stage = match path.extension().and_then(|extension| extension.to_str()) {
        Some("vert") => Stage::Vertex,
        Some("tesc") => Stage::TessControl,
        Some("tese") => Stage::TessEvaluation,
        Some("geom") => Stage::Geometry,
        Some("frag") => Stage::Fragment,
        Some("comp") => Stage::Compute,
        Some("rchit") => Stage::ClosestHit,
        Some("mesh") => Stage::Mesh,
        other => panic!("no stage has the extension {other:?}"),
    };
    let mut options = Options { all_warnings: text.contains("// flags: -Wall"), ..Options::default() };
    options.target.spirv = (1, 5);
    if let Some((_, rest)) = text.split_once("// flags: --warn-lints=") {
        options.lints.warned = hir::lints::LintSet::named(rest.split_whitespace().next().unwrap()).unwrap();
    }
    options.lints.defaults = Some(text.contains("// flags: -Wlints"));
    if text.contains("// flags: --target-env=opengl") {
        options.target.client = Client::OpenGl;
    }
    if let Some((_, rest)) = text.split_once("// flags: --dialect=") {
        options.dialect = Dialect::from_name(rest.split_whitespace().next().unwrap()).unwrap();
    }
    let name = path.file_name().unwrap().to_str().unwrap();
    let mut report = Report::default();
    let input = Input { name, text: text.as_bytes(), stage: StageChoice::Forced(stage) };
    if let Ok(module) = compile(input, &options, &NoIncludes, &mut report) {
        module.verify().unwrap_or_else(|fault| panic!("{name}: {fault}"));
    }
    report.diagnostics.into_messages(&report.sources)
}

#[test]
fn each_mistake_gets_one_message_on_its_line() {
    let mut faults = Vec::new();
    for path in file_tests::files("tests/rules") {
        let text = std::fs::read_to_string(&path).unwrap();
        let mut found = messages(&path, &text);
        for (line, number) in text.lines().zip(1..) {
            let marker = line.split_once("// ").and_then(|(_, comment)| comment.split_once(": "));
            let Some((severity @ ("error" | "warning"), wanted)) = marker else { continue };
            // A message about the whole shader has no line, and is marked on the first.
            let fits = |it: &Message| {
                it.line.unwrap_or(1) == number && it.severity.word() == severity && it.text.contains(wanted)
            };
            match found.iter().position(fits) {
                Some(position) => drop(found.remove(position)),
                None => faults.push(format!("{}:{number}: no {severity} with `{wanted}`", path.display())),
            }
        }
        faults.extend(found.iter().map(|it| format!("unexpected: {}:{:?}: {}", it.file, it.line, it.text)));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn messages_show_their_places() {
    file_tests::check_folder("tests/rendering", "//", |case| {
        messages(&case.path, &case.input).iter().map(|message| message.render(false)).collect()
    });
}
