//! In these texts `@` stands for `old` where it must be renamed.

use serde_json::json;

use crate::{CURSOR, Session, client};

fn rename(files: &[(&str, &str)], new_name: &str) -> Result<(), String> {
    let whole = |name: &str, text: &str| {
        if name.ends_with(".frag") { format!("#version 450\n{text}") } else { text.to_owned() }
    };
    let before: Vec<_> = files.iter().map(|(name, text)| whole(name, text).replace('@', "old")).collect();
    let mut session =
        Session::new(&files.iter().zip(&before).map(|((name, _), text)| (*name, &**text)).collect::<Vec<_>>());
    let edit = session.try_ask("rename", json!({ "newName": new_name }))?;
    for (name, text) in files {
        let after = client::edited(&session.text(name), &edit["changes"][session.uri(name)]);
        assert_eq!(after, whole(name, text).replace(CURSOR, "").replace('@', new_name), "{name}");
    }
    Ok(())
}

#[track_caller]
fn renames(text: &str) {
    assert_eq!(rename(&[("a.frag", text)], "fresh"), Ok(()));
}

#[track_caller]
fn refuses(text: &str, new_name: &str, reason: &str) {
    let problem = rename(&[("a.frag", text)], new_name).unwrap_err();
    assert!(problem.contains(reason), "{problem}");
}

#[test]
fn leaves_namesakes_and_comments_alone() {
    renames("struct S { int old; } s;\nint $@; // old\nvoid main() { @ = s.old; { int old; old; } }");
    renames("struct S { int @; } s;\nint old;\n#define GET old + s.@\nvoid main() { s.$@ = GET; }");
    renames("#define F($@) @ + @\nint old;\nvoid main() { F(old); }");
    renames("void f(int $@) {}\nvoid g() { int old; }\nvoid main() {}");
}

#[test]
fn goes_through_macros() {
    renames("#define BUMP @++\nvoid f() { int @; BUMP; }\nvoid main() { int $@; BUMP; }");
    renames("#define TWICE(x) x + x\nvoid main() { int $@; TWICE(@); }");
    renames("#ifndef @\n#define $@ 1\n#endif\n#undef @\n#define @ 2\nvoid main() { @; }");
    renames("void $@(int a) {}\nvoid @(float a) {}\nvoid main() { @(1.0); }");
}

#[test]
fn covers_inactive_text() {
    renames("#if 1\nint $@;\n#else\nfloat @;\n#endif\n#define UNUSED @\nvoid main() {\n#ifdef X\n@ = 1;\n#endif\n}");
    renames("void f() {\n#if 0\nint old;\n#endif\n}\nvoid main() { int $@;\n#if 0\n@ = s.old;\n#endif\n}");
    renames("#if 0\nvoid f(float @) {\n#else\nvoid f(int $@) {\n#endif\n@; }\nvoid main() {}");
}

#[test]
fn covers_every_includer_and_what_inactive_text_includes() {
    let files = [
        ("a.frag", "#include \"lib/c.h\"\nvoid main() { $@(); }"),
        ("deep/b.frag", "#if 0\n#include \"../lib/c.h\"\n#include \"extra.h\"\n#endif\nvoid main() {}"),
        ("deep/extra.h", "void g() { @(); }"),
        ("lib/c.h", "#pragma once\nvoid @() {}"),
        ("lib/unused.glsl", "#include \"c.h\"\nvoid h() { @(); }"),
        ("other.frag", "void old() {}\nvoid main() { old(); }"),
    ];
    assert_eq!(rename(&files, "fresh"), Ok(()));
}

#[test]
fn a_manifests_matrix_settles_what_inactive_text_means() {
    let shader = ("a.frag", "int $@;\nvoid main() {\n#if A\n@; int old; old;\n#endif\n}\nstruct S { int old; };");
    assert!(rename(&[shader], "fresh").unwrap_err().contains("is not compiled"));
    let manifest = ("shaders.toml", "version = 1\n[[shaders]]\nfiles = [\"a.frag\"]\nmatrix = { A = [0, 1] }");
    assert_eq!(rename(&[shader, manifest], "fresh"), Ok(()));
    let given = ("a.frag", "#ifndef A\n#define A 1\n#endif\nvoid main() { $A; }");
    assert!(rename(&[given, manifest], "fresh").unwrap_err().contains("comes from the options"));
}

#[test]
fn refuses_what_it_cannot_be_sure_of() {
    refuses("int $old;\nvoid main() { int old;\n#if 0\nold;\n#endif\n}", "fresh", "a.frag:5 is not compiled");
    refuses("#define USE old\nvoid main() { int $old;\n#if 0\nUSE;\n#endif\n}", "fresh", "a.frag:2 is not compiled");
    refuses("#define GET(x) o ## x\nint $old;\nvoid main() { GET(ld); }", "fresh", "##");
    refuses("#define GET(x, y) x ## y\nint $old;\nvoid main() { GET(o, ld); }", "fresh", "##");
    refuses("int $old;\n#include \"absent.h\"\nvoid main() {}", "fresh", "is not found");
    refuses("void main() { $gl_FragCoord; }", "fresh", "the language gives");
    refuses("void main() { $abs(1); }", "fresh", "is built in");
}

#[test]
fn refuses_a_name_that_changes_the_meaning() {
    refuses("int $old;\nvoid main() { int inner; old; }", "inner", "would mean something else");
    refuses("int $old;\nvoid main() { abs(old); }", "abs", "would mean something else");
    refuses("int $old;\n#if 0\nint taken;\n#endif\nvoid main() {}", "taken", "already used at a.frag:4");
    refuses("int $old;\nvoid main() {}", "float", "reserved");
    refuses("int $old;\nvoid main() {}", "2x", "not a name");
    assert_eq!(rename(&[("a.frag", "void f() { int i; }\nvoid main() { int $@; }")], "i"), Ok(()));
}

#[test]
fn refuses_a_closed_file_whose_columns_it_cannot_count() {
    let mut session = Session::new(&[("a.frag", "#version 450\n#include \"b.glsl\"\nvoid main() { $old++; }")]);
    std::fs::write(session.root.join("b.glsl"), b"/* caf\xe9 */ int old;").unwrap();
    let problem = session.try_ask("rename", json!({ "newName": "fresh" })).unwrap_err();
    assert!(problem.contains("b.glsl:1 is not UTF-8"), "{problem}");
    std::fs::write(session.root.join("b.glsl"), b"// caf\xe9\nint old;").unwrap();
    assert!(session.try_ask("rename", json!({ "newName": "fresh" })).is_ok());
}
