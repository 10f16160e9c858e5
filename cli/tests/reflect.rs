//! The `reflect` subcommand.

mod sandbox;

use sandbox::Sandbox;
use serde_json::{Value, json};

#[test]
fn files_give_what_they_expect() {
    sandbox::check_folder("reflect");
}

fn stage(declarations: &str, body: &str) -> String {
    format!("#version 450\n{declarations}\nvoid main() {{ {body} }}\n")
}

#[test]
fn a_binary_gives_the_same_json_as_its_source() {
    let source = stage("layout(set = 2, binding = 5) buffer Data { uint n; vec2 v[]; } data[3];", "data[1].n = 0u;");
    let sandbox = Sandbox::new(&[("a.comp", &source), ("bad.spv", "text")]);
    sandbox.run("a.comp -o a.spv").succeeds();
    let run = sandbox.run("reflect a.spv --json").succeeds();
    assert_eq!(run.text(), sandbox.run("reflect a.comp --json").succeeds().text());

    let reflection: Value = serde_json::from_str(run.text()).unwrap();
    let descriptor = &reflection["descriptors"][0];
    let facts = ["set", "binding", "descriptor_type", "count", "used_by"].map(|key| &descriptor[key]);
    assert_eq!(json!(facts), json!([2, 5, "STORAGE_BUFFER", 3, [0]]));
    let last = &reflection["structs"][descriptor["type"]["struct"].as_u64().unwrap() as usize]["members"][1];
    assert_eq!(json!([last["offset"], last["type"]["array"][0]["stride"]]), json!([8, 8]));
    sandbox.run("reflect bad.spv").fails_with("not a SPIR-V module");
}

/// Checks a vertex and a fragment shader that declare `x`, and use `path` of it.
fn check(vertex: &str, fragment: &str, path: &str) -> sandbox::Run {
    let body = |declaration: &str| {
        if declaration.contains(" out ") { format!("{path} *= 2;") } else { format!("bool used = {path} == {path};") }
    };
    let sandbox =
        Sandbox::new(&[("a.vert", &stage(vertex, &body(vertex))), ("a.frag", &stage(fragment, &body(fragment)))]);
    sandbox.run("reflect a.frag a.vert")
}

#[test]
fn stages_that_agree_pass() {
    check("layout(location = 1) out vec4 x;", "layout(location = 1) in vec3 x;", "x").succeeds();
    check("layout(location = 0) out V { mat2 m; vec2 x; };", "layout(location = 2) in vec2 x;", "x").succeeds();
    let (whole, part) = (
        "layout(binding = 0) uniform U { vec4 a; int x; };",
        "layout(binding = 0) uniform V { layout(offset = 16) int x; };",
    );
    check(whole, part, "x").succeeds();
}

#[test]
fn each_kind_of_mismatch_is_an_error() {
    let cases = [
        (
            "layout(location = 0) out vec2 x;",
            "layout(location = 1) in vec2 x;",
            "is at location 1, where no output of a.vert starts",
        ),
        ("layout(location = 0) out vec2 x;", "layout(location = 0) in vec3 x;", "a.vert has the output `vec2 x`"),
        ("layout(location = 0) out int x;", "layout(location = 0) flat in uint x;", "the input `uint x`"),
        (
            "layout(binding = 3) uniform U { int x; };",
            "layout(binding = 3) buffer B { int x; };",
            "binding 3 is the storage buffer",
        ),
        (
            "layout(binding = 3) uniform U { vec2 x; };",
            "layout(binding = 3) uniform U { int a, x; };",
            "`int a` at offset 0",
        ),
        (
            "layout(push_constant) uniform P { int x; };",
            "layout(push_constant) uniform P { float x; };",
            "the push constants have",
        ),
    ];
    for (vertex, fragment, message) in cases {
        let run = check(vertex, fragment, "x").fails_with(message);
        assert!(run.stderr.starts_with("a.frag: error: ") && run.text().contains("a.vert: SPIR-V 1.0"), "{run:?}");
    }
}

#[test]
fn an_array_over_vertices_matches_its_element() {
    let vertex = stage("layout(location = 0) out vec3 x;", "x = vec3(1);");
    let geometry = "layout(points) in; layout(points, max_vertices = 1) out; layout(location = 0) in vec3 x[];";
    let sandbox = Sandbox::new(&[("a.vert", &vertex), ("a.geom", &stage(geometry, "gl_Position.xyz = x[0];"))]);
    sandbox.run("reflect a.vert a.geom").succeeds();
    sandbox.run("reflect a.vert a.vert").fails_with("already has a Vertex stage");
}
