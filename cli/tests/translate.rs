//! `--emit=wgsl`, `msl` and `hlsl`, and `-fsplit-samplers`.

#![cfg(feature = "naga")]

mod sandbox;

use sandbox::Sandbox;

#[test]
fn files_give_what_they_expect() {
    sandbox::check_folder("translate");
}

const TEXTURED: &str = "#version 450
    layout(binding = 1) uniform sampler2D albedo;
    layout(location = 0) out vec4 color;
    void main() { color = texture(albedo, gl_FragCoord.xy); }";

#[test]
fn outputs_are_named_for_their_language() {
    let sandbox = Sandbox::new(&[("a.frag", TEXTURED)]);
    ["wgsl", "msl", "hlsl"]
        .iter()
        .for_each(|language| drop(sandbox.run(&format!("a.frag --emit={language}")).succeeds()));
    assert_eq!(sandbox.names(""), ["a.frag", "a.frag.hlsl", "a.frag.metal", "a.frag.wgsl"]);
}

#[test]
fn a_binary_translates_as_its_source_does() {
    let sandbox = Sandbox::new(&[("a.frag", TEXTURED)]);
    sandbox.run("a.frag -o a.spv").succeeds();
    let from_binary = sandbox.run("opt a.spv --emit=wgsl").succeeds();
    assert!(from_binary.text().contains("@binding(101)\nvar albedo_sampler: sampler;"), "{}", from_binary.text());
    assert_eq!(from_binary.text(), sandbox.run("a.frag -O -mfmt=wgsl -o -").succeeds().text());
}
