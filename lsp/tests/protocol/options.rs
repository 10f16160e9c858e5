use serde_json::json;

use crate::{Session, brief};

const SHADER: &str = "#version 450\n#include <common.glsl>\nvoid main() { float a[LIGHTS]; shared_function(); }";
const COMMON: &str = "void shared_function() {}";
const MANIFEST: &str =
    "version = 1\nlints = false\ninclude = [\"inc\"]\n[[shaders]]\nfiles = [\"*.frag\"]\nmatrix = { LIGHTS = [2, 4] }";

#[test]
fn the_nearest_manifest_wins_over_the_client() {
    let files = [
        ("shaders.toml", "version = 1\n[[shaders]]\nfiles = [\"**/*.frag\"]"),
        ("near/shaders.toml", MANIFEST),
        ("near/a.frag", SHADER),
        ("near/unlisted.vert", SHADER),
        ("near/inc/common.glsl", COMMON),
    ];
    let params = json!({ "initializationOptions": { "options": { "defines": { "LIGHTS": 0 } } } });
    let mut session = Session::with_params(&files, params);
    assert_eq!(session.open("near/a.frag"), [""; 0]);
    assert_eq!(session.open("near/unlisted.vert"), [""; 0]);
    session.write("near/shaders.toml", "version = 1\nlights = 2");
    let shown = brief(&session.client.change(&session.uri("near/a.frag"), json!({ "text": SHADER })));
    assert!(shown.last().unwrap().contains("shaders.toml:2: error: unknown key `lights`"), "{shown:?}");
}

#[test]
fn a_new_file_gets_its_entry_once_it_is_saved() {
    let manifest = format!("{MANIFEST}\n[[shaders]]\nfiles = [\"*.vert\"]\ndefines = {{ LIGHTS = 0 }}");
    let mut session = Session::new(&[("shaders.toml", &manifest), ("a.frag", SHADER), ("inc/common.glsl", COMMON)]);
    let uri = session.uri("new.vert");
    assert!(session.client.open(&uri, SHADER).is_empty());
    session.write("new.vert", SHADER);
    session.client.notify("textDocument/didSave", json!({ "textDocument": { "uri": uri } }));
    assert_eq!(session.client.diagnostics_where(&uri, |_| true).len(), 1);
}

#[test]
fn the_clients_settings_can_change() {
    let mut session = Session::new(&[("a.frag", SHADER), ("inc/common.glsl", COMMON)]);
    assert_eq!(session.open("a.frag").len(), 1);
    let options = json!({ "include": ["inc"], "defines": { "LIGHTS": 2 }, "optimize": "very" });
    session
        .client
        .notify("workspace/didChangeConfiguration", json!({ "settings": { "shaderc-rs": { "options": options } } }));
    assert!(session.client.diagnostics_where(&session.uri("a.frag"), |_| true).is_empty());
    assert!(session.client.complaints[0].contains("cannot set `optimize` to 'very'"));
}

#[test]
fn a_file_with_no_set_up_has_no_false_errors() {
    let files = [
        ("sky.glsl", "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }"),
        ("sum.glsl", "#version 450\nlayout(local_size_x = 8) in;\nvoid main() { barrier(); }"),
        ("rays.rgen", "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}"),
        ("core.fs", "#version 330 core\nuniform float t;\nout vec4 c;\nvoid main() { c = vec4(t); }"),
        ("old.vert", "varying vec2 uv;\nvoid main() { uv = gl_MultiTexCoord0.xy; gl_Position = ftransform(); }"),
        ("web.frag", "precision mediump float;\nvoid main() { gl_FragColor = vec4(1.0); }"),
        ("web2.frag", "#version 300 es\nuniform lowp vec4 t;\nout lowp vec4 c;\nvoid main() { c = t; }"),
        ("loaded.frag", "in vec2 uv;\nout vec4 c;\nuniform sampler2D s;\nvoid main() { c = texture(s, uv); }"),
        ("toy.glsl", "void mainImage(out vec4 c, in vec2 p) { c = vec4(p / iResolution.xy, iTime, 1); }"),
        ("helpers.glsl", "uint twice(uint x) { return x << 1; }"),
    ];
    let mut session = Session::new(&files);
    for (name, _) in files {
        assert_eq!(session.open(name), [""; 0], "{name}");
    }
}

#[test]
fn a_named_dialect_is_not_guessed_away() {
    let files = [("a.frag", "#version 450\nuniform float t;\nvoid main() {}")];
    let mut session =
        Session::with_params(&files, json!({ "initializationOptions": { "options": { "dialect": "vulkan" } } }));
    assert_eq!(session.open("a.frag").len(), 1);
}

#[test]
fn an_ordinary_mistake_does_not_settle_the_dialect() {
    let text = "#version 450\nint f() { return missing; }\nuniform float loose;\nvoid main() { loose; }";
    let shown = Session::new(&[("a.frag", text)]).open("a.frag");
    assert!(matches!(&shown[..], [only] if only.starts_with("2: ")), "{shown:?}");
}
