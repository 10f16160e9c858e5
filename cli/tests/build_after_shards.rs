//! What shards leave to the builds and the tools that come after them.

mod sandbox;

use sandbox::Sandbox;

const SHADER: &str = "#version 450
layout(binding = 1) uniform Camera { vec4 place; };
void main() { gl_Position = place * A; }
";
const MANIFEST: &str = "version = 1\nindex = 'index.json'\n[[shaders]]\nfiles = 'a.vert'\nmatrix = { A = [1, 2, 3] }";

fn tree() -> Sandbox {
    Sandbox::new(&[("a.vert", SHADER), ("shaders.toml", MANIFEST)])
}

#[test]
fn a_plain_build_deletes_a_shards_stale_outputs() {
    let sandbox = tree();
    sandbox.run("build --shard 1/1").succeeds();
    sandbox.write("shaders.toml", MANIFEST.replace("1, 2, 3", "2"));
    sandbox.run("build").succeeds();
    assert_eq!(sandbox.names("compiled"), ["a.vert-A_2.spv", "index.json", "shard-1-of-1.json"]);
}

#[test]
fn another_manifest_leaves_a_shards_outputs() {
    let sandbox = tree();
    sandbox.run("build --shard 1/1").succeeds();
    sandbox.write("other.toml", MANIFEST.replace("1, 2, 3", "4"));
    sandbox.run("build other.toml").succeeds();
    sandbox.run("build -o merged --merge compiled").succeeds();
}

#[test]
fn an_altered_reflection_is_not_merged() {
    let sandbox = tree();
    sandbox.run("build --shard 1/1 -o part").succeeds();
    let index = "part/shard-1-of-1.json";
    sandbox.write(index, sandbox.text(index).replacen(r#""binding":1"#, r#""binding":7"#, 1));
    sandbox.run("build --merge part").fails_with("shard 1/1 has a damaged index");
    assert!(sandbox.names("compiled").is_empty());
}

#[test]
fn the_depfile_of_a_shard_with_no_share_has_a_target() {
    let sandbox = tree();
    sandbox.run("build --shard 1/4294967295 -o part --depfile part.d").succeeds();
    assert!(sandbox.text("part.d").starts_with("part/shard-1-of-4294967295.json: "));
}
