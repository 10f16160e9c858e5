//! Which errors are worth an analysis under another dialect.

use shaderc_rs_frontend::{Input, NoIncludes, Options, Report, Severity, StageChoice, compile};

/// Whether the first error may be the dialect's, and whether it names another.
fn judge(text: &str) -> (bool, bool) {
    let input = Input { name: "a.frag", text: text.as_bytes(), stage: StageChoice::Forced(hir::Stage::Fragment) };
    let mut report = Report::default();
    assert!(compile(input, &Options::default(), &NoIncludes, &mut report).is_err());
    let first = report.diagnostics.iter().find(|it| it.severity == Severity::Error).unwrap();
    (report.may_blame_dialect(first), first.notes.iter().any(|note| note.contains("is valid under")))
}

#[test]
fn ordinary_mistakes_are_ruled_out() {
    for body in ["float a = missing;", "int a = 1.5;", "float a = 1.0 float b;", "dot(1.0);"] {
        assert_eq!(judge(&format!("#version 450\nvoid main() {{ {body} }}")), (false, false), "{body}");
    }
}

#[test]
fn other_dialects_are_found() {
    for text in [
        "#version 450\nuniform float\n    first,\n    second;\nvoid main() {}",
        "#version 450\nvoid main() { float a = gl_DepthRange.near; }",
        "#version 450\n#define RANGE gl_DepthRange\nvoid main() { float a = RANGE.near; }",
        "#version 400\nsubroutine void Step();\nvoid main() {}",
        "#version 150\n#extension GL_ARB_arrays_of_arrays : enable\nvoid main() { float a[2][2]; }",
        "#version 120\nvoid main() {}",
        "// There is no #version.\nprecision mediump float;\nvoid main() {}",
    ] {
        assert_eq!(judge(text), (true, true), "{text}");
    }
}
