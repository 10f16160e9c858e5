use serde_json::json;

use crate::Session;

fn definition(files: &[(&str, &str)]) -> Vec<String> {
    let mut session = Session::new(files);
    let found = session.ask("definition");
    session.places(&found)
}

#[test]
fn definition_crosses_includes_and_macros() {
    let header = ("b.glsl", "int a;\n#define DECLARE int made;\nDECLARE\nvoid f();\nvoid f() {}");
    let at = |code: &str| definition(&[("a.frag", &format!("#version 450\n#include \"b.glsl\"\n{code}")), header]);
    assert_eq!(at("void main() { $a; }"), ["b.glsl:1:5"]);
    assert_eq!(at("void main() { int a; { $a; } }"), ["a.frag:3:19"]);
    assert_eq!(at("void main() { $f(); }"), ["b.glsl:5:6"]);
    assert_eq!(at("void main() { $made; }"), ["b.glsl:2:21"]);
    assert_eq!(at("#define USE $a\nvoid main() { USE; }"), ["b.glsl:1:5"]);
    assert_eq!(at("#define USE(a) $a"), ["a.frag:3:13"]);
    assert_eq!(at("#if 0\n$a\n#endif"), ["b.glsl:1:5"]);
    assert_eq!(at("#include \"b.$glsl\""), ["b.glsl:1:1"]);
    assert_eq!(at("void main() { $abs(1); }"), [""; 0]);
}

#[test]
fn references_are_found_in_every_includer() {
    let mut session = Session::new(&[
        ("a.frag", "#version 450\n#include \"c.h\"\nvoid main() { $n; { int n; n; } }"),
        ("b.vert", "#version 450\n#include \"c.h\"\nvoid main() { GET; }"),
        ("c.h", "int n;\n#define GET n"),
        ("other.frag", "#version 450\nint n;\nvoid main() { n; }"),
    ]);
    let all = session.try_ask("references", json!({ "context": { "includeDeclaration": true } })).unwrap();
    assert_eq!(session.places(&all), ["a.frag:3:15", "c.h:1:5", "c.h:2:13"]);
    let uses = session.try_ask("references", json!({ "context": { "includeDeclaration": false } })).unwrap();
    assert_eq!(session.places(&uses), ["a.frag:3:15", "c.h:2:13"]);
    assert_eq!(session.ask("documentHighlight").as_array().unwrap().len(), 1);
}
