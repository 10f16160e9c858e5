//! A program's pipeline layout in a build's index.

mod sandbox;

use sandbox::Sandbox;
use serde_json::{Value, json};

const MANIFEST: &str =
    "version = 1\nindex = 'index.json'\n[[programs]]\nprogram = 'lit'\nfiles = ['a.vert', 'b.frag']\n";
const CAMERA: &str = "#version 450\nlayout(binding = 1) uniform Camera { vec4 eye; };\n";

#[test]
fn each_stage_has_the_layout_whether_or_not_it_was_up_to_date() {
    let sandbox = Sandbox::new(&[
        ("shaders.toml", MANIFEST),
        ("a.vert", &format!("{CAMERA}void main() {{ gl_Position = eye; }}")),
        ("b.frag", &format!("{CAMERA}out vec4 color; void main() {{ color = eye; }}")),
    ]);
    for _ in 0..2 {
        sandbox.run("build").succeeds();
        let index: Value = serde_json::from_str(&sandbox.text("compiled/index.json")).unwrap();
        for stage in 0..2 {
            let layout = &index["shaders"][stage]["reflection"]["layout"];
            assert_eq!(layout["bindings"][0]["stages"], json!(["Vertex", "Fragment"]));
        }
    }
}
