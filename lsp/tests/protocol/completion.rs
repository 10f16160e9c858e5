use crate::{Session, each};

fn labels(session: &mut Session) -> Vec<String> {
    each(&session.ask("completion")["items"], "label")
}

#[track_caller]
fn check(name: &str, text: &str, offered: &str, withheld: &str) {
    let labels = labels(&mut Session::new(&[(name, text)]));
    for word in offered.split_whitespace() {
        assert!(labels.iter().any(|label| label == word), "{word} is not among {labels:?}");
    }
    for word in withheld.split_whitespace() {
        assert!(labels.iter().all(|label| label != word), "{word} is offered");
    }
}

#[test]
fn knows_scopes_in_half_typed_code() {
    let text = "#version 450\n#define vMacro 1\nint vGlobal;\nvoid f(int vParameter) {\n{ int vClosed; }\nfor (int vLoop = 0; v$\n}\nint vLater;\n#define vLate";
    check("a.frag", text, "vMacro vGlobal vParameter vLoop vec3", "vClosed vLater vLate");
    check("a.frag", "#version 450\n#include \"absent\"\nint total;\nvoid main() { to$", "total", "");
    check("toy.glsl", "void mainImage(out vec4 c, in vec2 p) { i$ }", "iTime iResolution", "");
}

#[test]
fn knows_the_macros_of_the_options() {
    let params = serde_json::json!({ "initializationOptions": { "options": { "defines": { "QUALITY": 2 } } } });
    let mut session = Session::with_params(&[("a.frag", "#version 450\nvoid main() { QUAL$ }")], params);
    assert_eq!(labels(&mut session)[0], "QUALITY");
}

#[test]
fn offers_the_built_ins_of_the_stage_and_version() {
    check("a.frag", "#version 450\nvoid main() { gl_$ }", "gl_FragCoord", "gl_Position gl_FragColor gl_WorkGroupID");
    check("a.vert", "#version 450\nvoid main() { d$ }", "dot double", "dFdx");
    check("a.frag", "#version 310 es\nvoid main() { d$ }", "dFdx", "dFdxFine double");
    check("a.frag", "#version 120\nvoid main() { t$ }", "texture2D", "texelFetch");
    check("a.comp", "#version 450\nvoid main() { sub$ }", "", "subgroupAdd");
    check(
        "a.comp",
        "#version 450\n#extension GL_KHR_shader_subgroup_arithmetic : enable\nvoid main() { sub$ }",
        "subgroupAdd subgroupElect",
        "",
    );
}

#[test]
fn knows_members_and_swizzles() {
    let after = |code: &str| {
        labels(&mut Session::of(&format!("struct S {{ vec2 p; int n[2]; }} s[2];\nvoid main() {{\n{code}\n}}")))
    };
    assert_eq!(after("float x = 1 + s[0].$\nint y;"), ["p", "n"]);
    assert_eq!(after("s[0].n.$"), ["length"]);
    assert_eq!(after("(s[0].p + 1).y$"), ["y", "yx", "yy"]);
    assert_eq!(after("#if 0\ns[s[0].n[0]].$\n#endif"), ["p", "n"]);
    assert_eq!(after("float x = 1.$"), [""; 0]);
    assert_eq!(after("// s[0].$"), [""; 0]);
}

#[test]
fn knows_layout_qualifiers_and_directives() {
    check("a.comp", "#version 450\nlayout(std430, $", "local_size_x binding", "early_fragment_tests float");
    check("a.frag", "#version 450\n#extension GL_EXT_s$", "GL_EXT_scalar_block_layout", "");
    check("a.frag", "#version 450\n#extension GL_EXT_multiview : $", "require", "float");
    check("a.frag", "#version 450\n#$", "include define", "float");
    check("a.frag", "#version 450\n#define FOG\n#ifdef $", "FOG", "float");
}

#[test]
fn knows_include_paths() {
    let files = [("a.frag", "#version 450\n#include \"lib/sky.$\""), ("lib/sky.glsl", ""), ("lib/sea.glsl", "")];
    let items = Session::new(&files).ask("completion")["items"].clone();
    assert_eq!(each(&items, "label"), ["sky.glsl"]);
    assert_eq!(items[0]["textEdit"]["range"]["start"]["character"], 14);
}
