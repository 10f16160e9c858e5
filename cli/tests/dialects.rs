//! `--dialect` and `check`, as a user meets them.

mod sandbox;

use sandbox::Sandbox;

const VERTEX: &str = "varying vec2 uv;\nvoid main() { gl_Position = ftransform(); uv = gl_MultiTexCoord0.st; }\n";
const FRAGMENT: &str = "precision mediump float;\nvarying vec2 uv;\nvoid main() { gl_FragColor = uv.xyxy; }\n";
const SHADERTOY: &str = include_str!("../../examples/shadertoy/ripples.glsl");

#[test]
fn check_follows_the_dialect_and_writes_nothing() {
    let sandbox = Sandbox::new(&[("a.vert", VERTEX), ("a.frag", FRAGMENT), ("part.frag", "float f() { return 1.0; }")]);
    let before = sandbox.files("");
    sandbox.run("check --dialect=opengl a.vert").succeeds();
    sandbox.run("check --dialect=opengl a.frag part.frag").fails_with("a.frag:1: error");
    sandbox.run("check --dialect=opengl-es a.frag").succeeds();
    sandbox.run("check --dialect=opengl part.frag").succeeds();
    sandbox.run("check --dialect=webgl a.vert").fails_with("a.vert:2: error");
    assert_eq!(sandbox.files(""), before);
}

#[test]
fn check_links_the_stages_of_a_program() {
    let fragment = |ty| format!("varying {ty} uv;\nvoid main() {{ gl_FragColor = vec4(uv.x); }}\n");
    let sandbox =
        Sandbox::new(&[("a.vert", VERTEX), ("fits.frag", &fragment("vec2")), ("odd.frag", &fragment("vec4"))]);
    sandbox.run("check --dialect=opengl a.vert fits.frag").succeeds();
    sandbox.run("check --dialect=opengl a.vert odd.frag").fails_with("uv");
    sandbox.run("check --dialect=opengl a.vert fits.frag odd.frag").succeeds();
}

#[test]
fn a_refusal_names_the_dialect_that_takes_the_shader() {
    let sandbox = Sandbox::new(&[("a.vert", VERTEX), ("a.frag", FRAGMENT), ("toy.frag", SHADERTOY)]);
    sandbox.run("a.vert").fails_with("--dialect=opengl`");
    sandbox.run("a.frag").fails_with("--dialect=webgl`");
    sandbox.run("toy.frag").fails_with("--dialect=shadertoy`");
}

#[test]
fn the_shadertoy_example_reaches_every_language() {
    let sandbox =
        Sandbox::new(&[("toy.glsl", SHADERTOY), ("bad.glsl", "\nvoid mainImage(out vec4 c, vec2 at) { c = at; }")]);
    for format in ["spirv", "wgsl", "webgpu", "msl", "hlsl", "glsl300es", "glsl330"] {
        sandbox.run(&format!("--dialect=shadertoy toy.glsl -O --emit={format} -o toy.{format}")).succeeds();
    }
    assert!(sandbox.text("toy.wgsl").contains("@fragment"));
    sandbox.run("--dialect=shadertoy bad.glsl").fails_with("bad.glsl:2: error");
}

#[test]
fn porting_refuses_what_it_cannot_keep_apart() {
    let aliased = "#version 330 compatibility\nlayout(location = 2) in vec3 own;\n\
        void main() { gl_Position.xyz = own + gl_Normal; }";
    let sandbox = Sandbox::new(&[("a.vert", aliased)]);
    sandbox.run("check --dialect=opengl a.vert").succeeds();
    sandbox.run("--dialect=opengl a.vert").fails_with("a.vert:2: error: `own` and `gl_Normal` would share location 2");
}

#[test]
fn the_reflection_has_opengls_names_and_initializers() {
    let shader = "#version 120\nstruct Lamp { float power; vec2 at[2]; };\nuniform Lamp lamps[2];\n\
        uniform ivec2 cells = ivec2(3, -4);\n\
        void main() { gl_Position.xy = lamps[1].at[1] * cells; }";
    let run = Sandbox::new(&[("a.vert", shader)]).run("reflect --dialect=opengl a.vert").succeeds();
    let rows: Vec<_> = run.text().lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for row in ["48 float lamps[1].power", "64 vec2[2] lamps[1].at", "96 ivec2 cells 3, -4"] {
        assert!(rows.iter().any(|it| it == row), "{row} is not in {rows:?}");
    }
}

#[test]
fn a_manifest_names_the_dialect() {
    let sandbox = Sandbox::new(&[
        ("a.vert", VERTEX),
        ("shaders.toml", "version = 1\ndialect = \"opengl\"\n[[shaders]]\nfiles = \"a.vert\"\n"),
    ]);
    sandbox.run("build shaders.toml").succeeds();
}
