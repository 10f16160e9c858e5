//! `[[programs]]` in a manifest.

mod sandbox;

use sandbox::{EMPTY_SHADER, Sandbox};

const MANIFEST: &str = r#"version = 1
optimize = "performance"
index = "index.json"

[[shaders]]
files = "src"

[[programs]]
program = "plain"
files = ["src/shared.vert", "src/plain.frag"]

[[programs]]
program = "lit"
files = ["src/shared.vert", "src/lit.frag"]
matrix = { FOG = [0, 1] }
"#;

const VERTEX: &str = "#version 450
layout(location = 0) in vec4 p;
out vec2 uv; out vec3 normal; out float fog;
void main() { uv = p.xy; normal = normalize(p.xyz); fog = exp(p.w); }
";
const PLAIN: &str = "#version 450\nin vec2 uv; out vec4 color;\nvoid main() { color = uv.xyxy; }\n";
const LIT: &str = "#version 450\n#include \"read.glsl\"\nin vec3 normal; in float fog; out vec4 color;
void main() { color = vec4(READ, FOG == 1 ? fog : 0.0); }
";

fn built() -> Sandbox {
    let sandbox = Sandbox::new(&[
        ("shaders.toml", MANIFEST),
        ("src/alone.comp", EMPTY_SHADER),
        ("src/shared.vert", VERTEX),
        ("src/plain.frag", PLAIN),
        ("src/lit.frag", LIT),
        ("src/read.glsl", "#define READ normal\n"),
    ]);
    sandbox.run("build").succeeds();
    sandbox
}

#[test]
fn a_shader_has_an_output_for_each_program_and_permutation() {
    let sandbox = built();
    let vertices = ["lit/shared.vert-FOG_0.spv", "lit/shared.vert-FOG_1.spv", "plain/shared.vert.spv"];
    let [without_fog, with_fog, plain] = vertices.map(|name| sandbox.read(&format!("compiled/{name}")));
    assert!(plain.len() < without_fog.len() && without_fog.len() < with_fog.len());
    assert!(sandbox.path("compiled/alone.comp.spv").exists() && !sandbox.path("compiled/shared.vert.spv").exists());
    sandbox.run("link src/shared.vert src/plain.frag -O -o direct").succeeds();
    assert_eq!(sandbox.files("direct"), sandbox.files("compiled/plain"));

    let index: serde_json::Value = serde_json::from_str(&sandbox.text("compiled/index.json")).unwrap();
    let programs: Vec<_> = index["shaders"].as_array().unwrap().iter().map(|it| it["program"].as_str()).collect();
    assert_eq!(programs[..4], [None, Some("plain"), Some("plain"), Some("lit")]);
}

#[test]
fn a_change_that_one_stage_reads_links_the_others_again() {
    let sandbox = built();
    let before = sandbox.read("compiled/lit/shared.vert-FOG_0.spv");
    sandbox.write("src/read.glsl", "#define READ vec3(1)\n");
    sandbox.run("build").succeeds();
    assert!(sandbox.read("compiled/lit/shared.vert-FOG_0.spv").len() < before.len());
}

#[test]
fn a_program_that_fails_keeps_all_its_last_outputs() {
    let sandbox = built();
    let before = sandbox.files("compiled/plain");
    sandbox.write("src/shared.vert", VERTEX.replace("vec2 uv", "vec3 uv").replace("p.xy;", "p.zyx;"));
    sandbox.write("src/plain.frag", PLAIN.replace("vec2 uv", "vec4 uv"));
    sandbox.run("build").fails_with("has the output `vec3 uv`");
    assert_eq!(sandbox.files("compiled/plain"), before);
}
