//! Which manifest a file of an output directory belongs to.

mod sandbox;

use std::fs;
use std::io::{BufRead, BufReader};

use sandbox::{EMPTY_SHADER, PROGRAM, Sandbox};

fn project() -> Sandbox {
    Sandbox::new(&["a.vert", "b.vert", "c.frag"].map(|name| (name, EMPTY_SHADER)))
}

fn manifest(sandbox: &Sandbox, name: &str, top: &str, files: &str) {
    sandbox.write(name, format!("version = 1\n{top}\n[[shaders]]\nfiles = {files}\n"));
}

#[test]
fn a_shared_file_stays_while_any_index_lists_it() {
    let sandbox = project();
    let share = |name: &str, files| {
        manifest(&sandbox, &format!("{name}.toml"), &format!("index = '{name}.json'\nshare-identical = true"), files);
        sandbox.run(&format!("build {name}.toml")).succeeds();
        sandbox.names("compiled").iter().filter(|name| name.ends_with(".spv")).count()
    };
    let counts = [("one", "'a.vert'"), ("two", "'b.vert'"), ("one", "'c.frag'"), ("two", "'c.frag'")];
    assert_eq!(counts.map(|(name, files)| share(name, files)), [1, 1, 2, 1]);
}

#[test]
fn an_output_moves_with_its_shader() {
    let sandbox = project();
    manifest(&sandbox, "one.toml", "", "['a.vert', 'b.vert']");
    sandbox.run("build one.toml").succeeds();
    manifest(&sandbox, "one.toml", "", "'a.vert'");
    manifest(&sandbox, "two.toml", "", "['b.vert', 'c.frag']");
    sandbox.run("build two.toml").succeeds();
    sandbox.run("build one.toml").succeeds();
    assert_eq!(sandbox.names("compiled"), ["a.vert.spv", "b.vert.spv", "c.frag.spv"]);
    manifest(&sandbox, "two.toml", "", "'c.frag'");
    sandbox.run("build two.toml").succeeds();
    assert_eq!(sandbox.names("compiled"), ["a.vert.spv", "c.frag.spv"]);
}

#[test]
fn two_manifests_that_name_one_output_are_an_error() {
    let sandbox = project();
    manifest(&sandbox, "one.toml", "name = 'x'", "'a.vert'");
    sandbox.run("build one.toml --index i.json").succeeds();
    let before = sandbox.files("compiled");
    for top in ["name = 'x'", "name = 'X'", "name = 'x/y'", "name = '.own'\nindex = 'i.json'"] {
        manifest(&sandbox, "two.toml", top, "'c.frag'");
        sandbox.run("build two.toml").fails_with("'two.toml' and '").fails_with("one.toml' both write this output");
        assert_eq!(sandbox.files("compiled"), before);
    }
    manifest(&sandbox, "two.toml", "name = 'x'", "'c.frag'");
    sandbox.write("one.toml", "a manifest that cannot be read keeps its files");
    sandbox.run("build two.toml").fails_with("both write this output");
    manifest(&sandbox, "one.toml", "name = 'x'\noutput = 'elsewhere'", "'a.vert'");
    sandbox.run("build two.toml").succeeds();
    assert_ne!(sandbox.read("compiled/x"), before["x"]);
}

#[test]
fn folders_conflict_until_the_shader_leaves_one() {
    let sandbox = Sandbox::new(&["one/a.vert", "two/a.vert"].map(|name| (name, EMPTY_SHADER)));
    sandbox.run("build one -o out").succeeds();
    sandbox.run("build two -o out").fails_with("both write this output");
    fs::remove_file(sandbox.path("one/a.vert")).unwrap();
    sandbox.run("build two -o out").succeeds();
}

#[test]
fn a_folder_that_gains_renames_or_loses_its_manifest_keeps_its_record() {
    let sandbox = project();
    sandbox.run("build").succeeds();
    manifest(&sandbox, "shaders.toml", "name = '{stem}.bin'", "['a.vert', 'b.vert']");
    sandbox.run("build").succeeds();
    assert_eq!(sandbox.names("compiled"), ["a.bin", "b.bin"]);
    fs::remove_file(sandbox.path("shaders.toml")).unwrap();
    sandbox.run("build").succeeds();
    assert_eq!(sandbox.names("compiled"), ["a.vert.spv", "b.vert.spv", "c.frag.spv"]);
    manifest(&sandbox, "named.toml", "", "['a.vert', 'b.vert']");
    sandbox.run("build named.toml").succeeds();
    assert_eq!(sandbox.names("compiled"), ["a.vert.spv", "b.vert.spv"]);
    fs::remove_file(sandbox.path("named.toml")).unwrap();
    manifest(&sandbox, "renamed.toml", "", "'a.vert'");
    sandbox.run("build renamed.toml").succeeds();
    assert_eq!(sandbox.names("compiled"), ["a.vert.spv"]);
}

#[test]
fn what_a_killed_build_wrote_is_deleted_later() {
    let sandbox = project();
    let values: Vec<_> = (0..20_000).collect();
    manifest(&sandbox, "shaders.toml", "", &format!("'a.vert'\nmatrix = {{ N = {values:?} }}"));
    let mut killed = sandbox.command(PROGRAM, "build").spawn().unwrap();
    // The build cannot finish, since it prints more than a pipe holds.
    let mut log = BufReader::new(killed.stderr.take().unwrap()).lines();
    log.nth(20).unwrap().unwrap();
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert!(sandbox.names("compiled").len() > 20);
    manifest(&sandbox, "shaders.toml", "", "'b.vert'");
    sandbox.run("build").succeeds();
    assert_eq!(sandbox.names("compiled"), ["b.vert.spv"]);
}
