//! The `link` subcommand: what it reads and writes. What linking does is tested with the library.

mod sandbox;

use sandbox::Sandbox;

const VERTEX: &str = "#version 450
layout(location = 0) in vec4 position;
layout(binding = 1) uniform Camera { mat4 view; };
layout(push_constant) uniform Push { float scale; };
out vec3 normal;
out vec2 uv;
void main() { gl_Position = view * position * scale; normal = position.xyz; uv = position.zw; }
";

const FRAGMENT: &str = "#version 450
layout(binding = 1) uniform Camera { mat4 view; };
layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; };
in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = view * uv.xyxy * tint; }
";

fn sandbox() -> Sandbox {
    Sandbox::new(&[("a.vert", VERTEX), ("b.frag", FRAGMENT)])
}

#[test]
fn each_stage_is_written_to_the_folder_whatever_the_order() {
    let sandbox = sandbox();
    sandbox.run("link a.vert b.frag -O -o one").succeeds();
    sandbox.run("link b.frag a.vert -O -o two/deep").succeeds();
    assert_eq!(sandbox.names("one"), ["a.vert.spv", "b.frag.spv"]);
    assert_eq!(sandbox.files("one"), sandbox.files("two/deep"));
}

#[test]
fn a_stage_can_be_spirv_and_the_output_another_language() {
    let sandbox = sandbox();
    sandbox.run("-c a.vert -fauto-map-locations").succeeds();
    sandbox.run("link a.vert.spv b.frag -O --emit=glsl330 -o out").succeeds();
    let (vertex, fragment) = (sandbox.text("out/a.vert.glsl"), sandbox.text("out/b.frag.glsl"));
    assert!(vertex.contains("out vec2 location_1") && !vertex.contains("out vec3"), "{vertex}");
    assert!(fragment.contains("in vec2 location_1"), "{fragment}");
}

#[test]
fn the_reflection_has_one_layout() {
    let run = sandbox().run("link a.vert b.frag --reflect -").succeeds();
    let json: serde_json::Value = serde_json::from_str(run.text()).unwrap();
    let layout = serde_json::json!({
        "bindings": [{
            "name": "Camera", "set": 0, "binding": 1, "descriptor_type": "UNIFORM_BUFFER", "count": 1,
            "stages": ["Vertex", "Fragment"],
        }],
        "push_constant_ranges": [
            { "offset": 0, "size": 4, "stages": ["Vertex"] },
            { "offset": 16, "size": 16, "stages": ["Fragment"] },
        ],
    });
    assert_eq!(json["layout"], layout);
}

#[test]
fn a_mismatch_leaves_earlier_outputs_whole() {
    let sandbox = sandbox();
    sandbox.run("link a.vert b.frag -o out").succeeds();
    sandbox.run("link a.vert b.frag --check").succeeds();
    let before = sandbox.files("out");
    sandbox.write("b.frag", FRAGMENT.replace("in vec2", "in vec3"));
    sandbox.run("link a.vert b.frag -O -o out").fails_with("a.vert has the output `vec2 uv`");
    sandbox.run("link a.vert b.frag --check").fails_with("a.vert has the output `vec2 uv`");
    assert_eq!(sandbox.files("out"), before);
}

#[test]
fn no_output_replaces_an_input() {
    let sandbox = sandbox();
    sandbox.run("-c a.vert -fauto-map-locations").succeeds();
    let before = sandbox.read("a.vert.spv");
    sandbox.run("link a.vert.spv b.frag -O -o .").fails_with("would replace an input");
    sandbox.run("link a.vert b.frag --reflect b.frag").fails_with("would replace an input");
    assert_eq!((sandbox.read("a.vert.spv"), sandbox.text("b.frag").as_str()), (before, FRAGMENT));
}
