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

#[test]
fn nested_output_directories_do_not_replace_each_others_files() {
    for (first, second) in [("outer", "inner"), ("inner", "outer")] {
        let sandbox = project();
        manifest(&sandbox, "outer.toml", "output = 'out'\nname = 'sub/x'", "'a.vert'");
        manifest(&sandbox, "inner.toml", "output = 'out/sub'\nname = 'x'", "'c.frag'");
        sandbox.run(&format!("build {first}.toml")).succeeds();
        let before = sandbox.files("out");
        sandbox.run(&format!("build {second}.toml")).fails_with(&format!("{first}.toml' both write this output"));
        assert_eq!(sandbox.files("out"), before);
    }
}

#[test]
fn an_output_moves_between_nested_output_directories() {
    let sandbox = project();
    let build = |name: &str, stems: &[&str]| {
        let place =
            if name == "outer" { "output = 'out'\nname = 'sub/{stem}'" } else { "output = 'out/sub'\nname = '{stem}'" };
        manifest(&sandbox, &format!("{name}.toml"), &format!("{place}\nemit = 'preprocessed'"), &format!("{stems:?}"));
        let (sandbox, line) = (&sandbox, format!("build -q {name}.toml"));
        move || assert_eq!(sandbox.run(&line).succeeds().stderr, "")
    };
    build("outer", &["a.vert", "b.vert"])();
    let outer = build("outer", &["a.vert"]);
    build("inner", &["b.vert", "c.frag"])();
    outer();
    assert_eq!(sandbox.names("out/sub"), ["a", "b", "c"]);

    sandbox.write("b.vert", "#version 450\nint edited;\n");
    let inner = build("inner", &["c.frag"]);
    build("outer", &["a.vert", "b.vert"])();
    inner();
    assert!(sandbox.text("out/sub/b").contains("edited"));
    build("outer", &["a.vert"])();
    assert_eq!(sandbox.names("out/sub"), ["a", "c"]);
}

#[test]
fn a_successor_clears_up_though_no_name_is_the_same() {
    let sandbox = project();
    sandbox.run("build").succeeds();
    manifest(&sandbox, "game.toml", "index = 'i.json'\nshare-identical = true", "'a.vert'");
    sandbox.run("build game.toml").succeeds();
    assert_eq!(sandbox.names("compiled").len(), 2);
    fs::remove_file(sandbox.path("game.toml")).unwrap();
    manifest(&sandbox, "moved/game.toml", "output = '../compiled'\nname = '{stem}.bin'", "'../a.vert'");
    sandbox.run("build moved/game.toml").succeeds();
    assert_eq!(sandbox.names("compiled"), ["a.bin"]);
}

#[test]
fn a_third_manifest_takes_only_what_it_wants_of_a_renamed_one() {
    for is_built_before in [false, true] {
        let sandbox = project();
        manifest(&sandbox, "one.toml", "index = 'one.json'", "['a.vert', 'b.vert']");
        sandbox.run("build one.toml").succeeds();
        if is_built_before {
            manifest(&sandbox, "two.toml", "", "'c.frag'");
            sandbox.run("build two.toml").succeeds();
        }
        fs::remove_file(sandbox.path("one.toml")).unwrap();
        manifest(&sandbox, "renamed.toml", "index = 'one.json'", "'b.vert'");
        manifest(&sandbox, "two.toml", "", "['a.vert', 'c.frag']");
        sandbox.run("build two.toml").succeeds();
        assert_eq!(sandbox.names("compiled"), ["a.vert.spv", "b.vert.spv", "c.frag.spv", "one.json"]);
        manifest(&sandbox, "renamed.toml", "name = 'b'", "'b.vert'");
        sandbox.run("build renamed.toml").succeeds();
        assert_eq!(sandbox.names("compiled"), ["a.vert.spv", "b", "c.frag.spv"]);
    }
}

#[test]
fn the_outputs_of_an_unrelated_project_outlive_it() {
    let sandbox = Sandbox::new(&["one/a.vert", "two/b.vert"].map(|name| (name, EMPTY_SHADER)));
    sandbox.run("build one -o out").succeeds();
    fs::remove_dir_all(sandbox.path("one")).unwrap();
    sandbox.run("build two -o out").succeeds();
    assert_eq!(sandbox.names("out"), ["a.vert.spv", "b.vert.spv"]);
}
