use serde_json::json;

use crate::{Session, brief, client, each};

const USER: &str = "#version 450\nconst float SCALE = 2.0;\n#include \"lib/light.glsl\"\nvoid main() { light(); }";
const HEADER: &str = "float light() { return SCALE * gl_FragCoord.x; }";

#[test]
fn follow_each_edit_and_are_cleared_on_close() {
    let mut session = Session::of("void main() { int a = b; }");
    assert_eq!(session.open("a.frag"), ["2: cannot find the variable `b`"]);
    let (uri, at) = (session.uri("a.frag"), |column| json!({ "line": 1, "character": column }));
    assert!(
        session.client.change(&uri, json!({ "range": { "start": at(22), "end": at(23) }, "text": "1" })).is_empty()
    );
    assert_eq!(session.client.change(&uri, json!({ "text": "#version 450\nvoid main() {" })).len(), 1);
    session.client.close(&uri);
    assert!(session.client.diagnostics_where(&uri, |params| params["version"].is_null()).is_empty());
}

#[test]
fn are_a_compiles_even_after_the_front_end() {
    let text = "#version 450\nlayout(binding = 1) uniform U { int n; };\nvoid main() { n; }";
    let options = json!({ "target-env": "vulkan1.0", "binding-bases": { "ubo": u32::MAX } });
    let mut session =
        Session::with_params(&[("a.frag", text)], json!({ "initializationOptions": { "options": options } }));
    let mut options = shaderc_rs::CompileOptions::default();
    options.set("binding-bases", &format!("ubo={}", u32::MAX)).unwrap();
    let source = shaderc_rs::Source { name: "a.frag", text: text.as_bytes(), kind: shaderc_rs::ShaderKind::Fragment };
    let compiler = shaderc_rs::Compiler::default();
    assert!(compiler.check(source, &options).output.is_ok());
    let messages = compiler.compile(source, shaderc_rs::Format::Spirv, &options).messages;
    assert_eq!(session.open("a.frag"), [format!("2: {}", messages[0].text)]);
}

#[test]
fn an_include_is_checked_inside_its_includer() {
    let mut session = Session::new(&[("a.frag", USER), ("lib/light.glsl", HEADER)]);
    assert_eq!(session.open("lib/light.glsl"), [""; 0]);
    let mut alone = Session::new(&[("lib/light.glsl", HEADER)]);
    assert_eq!(alone.open("lib/light.glsl"), ["1: cannot find the variable `SCALE`"]);
}

#[test]
fn an_unsaved_include_rechecks_its_includer() {
    let mut session = Session::new(&[("a.frag", USER), ("lib/light.glsl", HEADER)]);
    assert_eq!(session.open("a.frag"), [""; 0]);
    session.open("lib/light.glsl");
    let (user, header) = (session.uri("a.frag"), session.uri("lib/light.glsl"));
    let own = session.client.change(&header, json!({ "text": "\nfloat light() { return dim; }" }));
    assert_eq!(brief(&own), ["2: cannot find the variable `dim`"]);
    let shown = session.client.diagnostics_where(&user, |params| params["diagnostics"] != json!([]));
    assert_eq!(brief(&shown), ["3: light.glsl:2: cannot find the variable `dim`"]);
    assert_eq!(shown[0]["relatedInformation"][0]["location"]["uri"], header);
    // The disk's text is back.
    session.client.close(&header);
    session.client.diagnostics_where(&user, |params| params["diagnostics"] == json!([]));
}

#[test]
fn a_change_on_disk_is_noticed() {
    let mut session = Session::new(&[("a.frag", USER)]);
    assert!(session.open("a.frag")[0].starts_with("3: cannot include `lib/light.glsl`"));
    session.write("lib/light.glsl", HEADER);
    assert!(session.client.change(&session.uri("a.frag"), json!({ "text": USER })).is_empty());
}

fn fixed(text: &str) -> Vec<String> {
    let mut session = Session::of(text);
    let (uri, position) = session.cursor.clone().unwrap();
    let params = json!({ "range": { "start": position, "end": position }, "context": { "diagnostics": [] } });
    let actions = session.try_ask("codeAction", params).unwrap();
    let results = actions
        .as_array()
        .unwrap()
        .iter()
        .map(|it| client::edited(&session.text("a.frag"), &it["edit"]["changes"][&uri]));
    each(&actions, "title")
        .into_iter()
        .zip(results)
        .map(|(title, text)| format!("{title}: {}", text.lines().last().unwrap()))
        .collect()
}

#[test]
fn suggestions_are_quick_fixes() {
    assert_eq!(
        fixed("float weight;\nvoid main() { $wieght; }"),
        ["Change `wieght` to `weight`: void main() { weight; }"]
    );
    assert_eq!(fixed("void main() { int a = 1$ }"), ["Insert `;`: void main() { int a = 1; }"]);
    assert_eq!(fixed("float weight;\n#define TWICE 2.0 * wieght\nvoid main() { $TWICE; }"), [""; 0]);
}
