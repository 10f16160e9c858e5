//! A manifest of each released version of the format still means what it did.

mod sandbox;

use sandbox::Sandbox;

const SHADER: &str = "#include <uniforms.h>
layout(constant_id = 3) const int COUNT = 1;
out vec4 NAME;
void main() { color = texture(albedo, vec2(COUNT * LIGHTS * SCALE)) * light.power; }
";

#[test]
fn version_1() {
    let sandbox = Sandbox::new(&[
        ("shaders.toml", include_str!("manifests/version-1.toml")),
        ("src/world/lit.glsl", SHADER),
        ("include/uniforms.h", "uniform sampler2D albedo;\nuniform Light { float power; } light;\n"),
    ]);
    sandbox.run("build").succeeds();
    let name = |lights, fog| format!("desktop/world/lit-{lights}-LIGHTS_{lights}-FOG_{fog}/lit.glsl.spvasm");
    assert_eq!(sandbox.names("out"), [name(1, 0), name(1, 1), name(4, 0), "index.json".into()]);
    let module = sandbox.text(&format!("out/{}", name(4, 0)));
    for text in ["Version: 1.4", "%light Binding 1", "%albedo_sampler Binding 50", "OpConstant %float 32"] {
        assert!(module.contains(text), "no `{text}` in {module}");
    }
}
