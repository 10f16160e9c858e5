//! What a newcomer's mistakes are told, and that each edit mends its mistake.

use hir::Stage;
use shaderc_rs_frontend::{Diagnostic, Indexing, Input, NoIncludes, Options, StageChoice, analyze};

const START: &str = "#version 450
layout(binding = 0) uniform U { vec4 tint; } u;
layout(binding = 1) uniform sampler2D image;
";

/// The first error, and the text after its edit.
fn first_error(text: &str) -> Option<(Diagnostic, Option<String>)> {
    let input = Input { name: "a.vert", text: text.as_bytes(), stage: StageChoice::Forced(Stage::Vertex) };
    let report = analyze(input, &Options::default(), &NoIncludes, Indexing::Off).report;
    let error = report.diagnostics.iter().next()?.clone();
    let offset = |place: u32| (place - report.sources.main_text().start) as usize;
    let mended = error
        .fixes
        .first()
        .map(|fix| [&text[..offset(fix.span.start)], &fix.text, &text[offset(fix.span.end)..]].concat());
    Some((error, mended))
}

#[track_caller]
fn assert_mends(wrong: &str, right: &str) {
    let (error, mended) = first_error(&format!("{START}{wrong}")).expect("it is a mistake");
    let right = format!("{START}{right}");
    assert_eq!(mended.as_ref(), Some(&right), "{error:?}");
    assert!(error.notes.iter().any(|note| note.starts_with("help: ")), "{error:?}");
    assert!(first_error(&right).is_none(), "{right}");
}

fn in_main(statement: &str) -> String {
    format!("void main() {{ float x = 1.0; {statement} }}")
}

#[test]
fn an_edit_mends_a_name_or_an_operator() {
    for (wrong, right) in [
        ("float3 v;", "vec3 v;"),
        ("float4x4 m;", "mat4 m;"),
        ("x = uint2(1).x;", "x = uvec2(1).x;"),
        ("half h;", "float h;"),
        ("x = lerp(x, x, x);", "x = mix(x, x, x);"),
        ("texture2D(image, vec2(x));", "texture(image, vec2(x));"),
        ("texture2DLod(image, vec2(x), x);", "textureLod(image, vec2(x), x);"),
        ("x = gl_VertexID;", "x = gl_VertexIndex;"),
        ("x = tint.r;", "x = u.tint.r;"),
        ("x = 1.0 + x * x % abs(x);", "x = 1.0 + mod(x * x, abs(x));"),
        ("x %= 2.0;", "x = mod(x, 2.0);"),
    ] {
        assert_mends(&in_main(wrong), &in_main(right));
    }
}

#[test]
fn an_edit_puts_a_loose_uniform_in_a_block_at_a_free_binding() {
    assert_mends(
        "uniform float time;\nvoid main() { float x = time; }",
        "layout(binding = 2) uniform time_block { float time; };\nvoid main() { float x = time; }",
    );
}

#[test]
fn what_no_edit_mends_is_told_in_words() {
    for (wrong, help) in [
        ("x = saturate(x);", "`clamp(x, 0.0, 1.0)`"),
        ("x = (x + 1.0) * x % 2.0;", "`mod(x, y)`"),
        ("x = x % (x + 1.0);", "`mod(x, y)`"),
    ] {
        let (error, mended) = first_error(&format!("{START}{}", in_main(wrong))).unwrap();
        assert!(error.notes.iter().any(|note| note.contains(help)), "{error:?}");
        assert_eq!(mended, None);
    }
}

#[test]
fn indentation_shows_where_a_brace_is_missing() {
    // Each `@` is a line end and a `}` that is left out.
    for (text, closing) in [
        ("void f() {\n  if (true) {\n    int a;@\n  int b;\n}\nvoid main() {\n}\n", "\n  }"),
        ("void f() {\n\tint a;@\n\nvoid main() {\n}\n", "\n}"),
        ("void main()\n{\n  for (;;)\n  {\n    break; // out@\n}\n", "\n  }"),
        ("void main() {\r\n  if (true &&\r\n      true) {\r\n    int a;\r\n  }@\r\n", "\r\n}"),
        ("void main() {\n  switch (1) {\n  case 1:\n    break;@\n}\n", "\n  }"),
    ] {
        assert_mends(&text.replace('@', ""), &text.replace('@', closing));
    }
}

#[test]
fn a_name_that_both_languages_have_gets_no_edit() {
    let (error, mended) = first_error("#version 310 es\nvoid main() { highp double x; }").expect("ES has no doubles");
    assert_eq!(mended, None, "{error:?}");
}
