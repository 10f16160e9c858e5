//! The stages of a linked translation match by the rules of its own API.

mod sandbox;

use sandbox::Sandbox;

const VERTEX: &str = "#version 450
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 tint;
layout(location = 1) out vec4 longer;
layout(location = 2) out Data { centroid vec2 uv; vec2 cell; };
void main() { gl_Position = p; tint = p; longer = p * 2.0; uv = p.zw * 3.0; cell = p.xy * 5.0; }
";

const FRAGMENT: &str = "#version 450
layout(location = 0) flat in vec4 tint;
layout(location = 1) in vec2 longer;
layout(location = 2) in Data { vec2 uv; flat vec2 cell; };
layout(location = 7) in vec2 unprovided;
layout(location = 0) out vec4 color;
void main() { color = tint * vec4(longer, uv) + cell.xyxy * longer.y; }
";

/// The declarations that have `word`, without it, their locations and their comments.
fn varyings(text: &str, word: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| line.contains(word) && line.contains(" location_"));
    lines.map(|line| line.split([')', ';']).nth(1).unwrap().trim().replace(word, "")).collect()
}

#[test]
fn outputs_and_inputs_are_declared_alike() {
    let sandbox = Sandbox::new(&[("a.vert", VERTEX), ("b.frag", FRAGMENT)]);
    for (level, longer) in [("-O0", "vec4 location_1"), ("-O", "vec2 location_1")] {
        sandbox.run(&format!("link a.vert b.frag {level} --emit=glsl330 -o out")).succeeds();
        let expected = ["flat vec4 location_0", longer, "vec2 location_2", "flat vec2 location_3"];
        assert_eq!(varyings(&sandbox.text("out/a.vert.glsl"), "out "), expected);
        assert_eq!(varyings(&sandbox.text("out/b.frag.glsl"), "in "), expected);
    }
}

const VERTEX_RESOURCES: &str = "#version 450
layout(binding = 0) uniform Shared { vec4 both; };
layout(binding = 1) uniform Own { vec4 scale; } own;
layout(binding = 2) uniform Place { vec4 shift; };
layout(binding = 3) uniform sampler2D map;
void main() { gl_Position = both * own.scale + shift + textureLod(map, both.xy, 0.0); }
";

const FRAGMENT_RESOURCES: &str = "#version 450
layout(binding = 0) uniform Shared { vec4 both; };
layout(binding = 4) uniform Own { vec4 tint; } own;
layout(binding = 5) uniform Paint { vec4 shift; };
layout(binding = 6) uniform sampler2D map;
layout(location = 0) out vec4 color;
void main() { color = both * own.tint + shift + texture(map, both.xy); }
";

fn uniforms(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once("uniform ")?.1.trim_end_matches([' ', '{', ';']))).collect()
}

#[test]
fn only_the_same_resource_has_the_same_name_in_glsl() {
    let sandbox = Sandbox::new(&[("a.vert", VERTEX_RESOURCES), ("b.frag", FRAGMENT_RESOURCES)]);
    sandbox.run("link a.vert b.frag --emit=glsl330 -o out").succeeds();
    let (vertex, fragment) = (sandbox.text("out/a.vert.glsl"), sandbox.text("out/b.frag.glsl"));
    assert_eq!(uniforms(&vertex), ["Shared", "Own", "Place", "sampler2D map"]);
    assert_eq!(uniforms(&fragment), ["Shared", "Own_2", "Paint", "sampler2D map_2"]);
    assert!(fragment.contains("Paint_2.shift"), "{fragment}");

    sandbox.run("-c -O a.vert b.frag").succeeds();
    sandbox.run("link a.vert.spv b.frag.spv --emit=glsl330 -o stripped").succeeds();
    let (vertex, fragment) = (sandbox.text("stripped/a.vert.glsl"), sandbox.text("stripped/b.frag.glsl"));
    let in_both = uniforms(&vertex).into_iter().filter(|name| uniforms(&fragment).contains(name));
    assert_eq!(in_both.count(), 1, "{vertex}{fragment}");
}
