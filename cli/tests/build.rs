//! `shaderc-rs build`: its outputs, its cache and its errors.

mod sandbox;

use std::fs;
use std::io::{BufRead, BufReader};

use sandbox::{EMPTY_SHADER, PROGRAM, Sandbox};

const LIT: &str = "#version 450\n#include \"value.h\"\nlayout(location = 0) out int result;\n\
                   void main() {\n#ifdef FOG\n  result = VALUE + LIGHTS;\n#endif\n}\n";

const MANIFEST: &str = r#"version = 1
include = ["include"]

[[shaders]]
files = "src/**/*.frag"
matrix = { FOG = [false, true], LIGHTS = [1, 4] }
exclude = [{ FOG = true, LIGHTS = 1 }]
name = "{dir}/{stem}.{FOG}.{LIGHTS}.{ext}"

[[shaders]]
files = ["src/plain.vert"]
"#;

fn project() -> Sandbox {
    let files = [("shaders.toml", MANIFEST), ("src/world/lit.frag", LIT), ("src/plain.vert", EMPTY_SHADER)];
    let sandbox = Sandbox::new(&files);
    sandbox.write("include/value.h", "#define VALUE 1\n");
    sandbox
}

/// Builds, and returns how many outputs were compiled.
#[track_caller]
fn compiled(sandbox: &Sandbox, line: &str) -> usize {
    sandbox.run(line).succeeds().stderr.lines().filter(|line| line.starts_with("compiling ")).count()
}

#[test]
fn each_permutation_is_what_a_single_compile_gives() {
    let sandbox = project();
    assert_eq!(compiled(&sandbox, "build"), 4);
    let names = ["plain.vert.spv", "world/lit.0.1.spv", "world/lit.0.4.spv", "world/lit.1.4.spv"];
    assert_eq!(sandbox.names("compiled"), names);
    let single = sandbox.run("src/world/lit.frag -Iinclude -DFOG=1 -DLIGHTS=4 -o -").succeeds();
    assert_eq!(sandbox.read("compiled/world/lit.1.4.spv"), single.stdout);
}

#[test]
fn a_bare_folder_needs_no_manifest() {
    let sandbox = Sandbox::new(
        &["in/a.vert", "in/b/c.frag.glsl", "in/common.glsl", "in/.old/d.vert"].map(|name| (name, EMPTY_SHADER)),
    );
    assert_eq!(compiled(&sandbox, "build in"), 2);
    assert_eq!(sandbox.names("in/compiled"), ["a.vert.spv", "b/c.frag.glsl.spv"]);
    fs::rename(sandbox.path("in"), sandbox.path("moved")).unwrap();
    assert_eq!(compiled(&sandbox, "build moved"), 0);
}

#[test]
fn only_what_a_change_affects_is_compiled() {
    let sandbox = project();
    compiled(&sandbox, "build");
    let modified = |name| fs::metadata(sandbox.path(name)).unwrap().modified().unwrap();
    let (unaffected, first) = (modified("compiled/world/lit.0.1.spv"), sandbox.read("compiled/world/lit.1.4.spv"));
    assert_eq!(compiled(&sandbox, "build"), 0);

    // The same size and the same time: only the content tells.
    let time = modified("include/value.h");
    sandbox.write("include/value.h", "#define VALUE 2\n");
    fs::File::options().write(true).open(sandbox.path("include/value.h")).unwrap().set_modified(time).unwrap();
    assert_eq!(compiled(&sandbox, "build"), 3);
    assert_ne!(sandbox.read("compiled/world/lit.1.4.spv"), first);
    assert_eq!(modified("compiled/world/lit.0.1.spv"), unaffected);

    sandbox.write("src/world/value.h", "#define VALUE 1 // shadows the one in include/\n");
    assert_eq!(compiled(&sandbox, "build"), 3);
    assert_eq!(sandbox.read("compiled/world/lit.1.4.spv"), first);

    sandbox.write("compiled/plain.vert.spv", "damaged");
    fs::remove_file(sandbox.path("compiled/world/lit.0.1.spv")).unwrap();
    assert_eq!(compiled(&sandbox, "build"), 2);
    assert_eq!(compiled(&sandbox, "build -O"), 4);
    let (list, text) = sandbox.files("compiled/.shaderc-rs").pop_last().unwrap();
    sandbox.write(&format!("compiled/.shaderc-rs/{list}"), &text[..40]);
    assert_eq!(compiled(&sandbox, "build -O"), 4);
}

#[test]
fn only_its_own_stale_files_are_deleted() {
    let sandbox = project();
    compiled(&sandbox, "build");
    sandbox.write("compiled/notes.txt", "mine");
    sandbox.write("compiled/world/lit.0.1.spv", "now mine too");
    sandbox.write("shaders.toml", "version = 1\n[[shaders]]\nfiles = 'src/plain.vert'\n");
    assert_eq!(compiled(&sandbox, "build"), 1);
    assert_eq!(sandbox.names("compiled"), ["notes.txt", "plain.vert.spv", "world/lit.0.1.spv"]);
}

#[test]
fn no_output_replaces_what_the_build_reads() {
    let sandbox = project();
    let before = sandbox.files("");
    let top = "version = 1\noutput = '.'\ninclude = 'include'\n[[shaders]]\nfiles = 'src/plain.vert'\n";
    let later = "[[shaders]]\nfiles = 'src/world/lit.frag'\nname = '.kept'";
    for name in ["src/{file}", "include/value.h", "shaders.toml"] {
        let manifest = format!("{top}name = '{name}'\n{later}");
        sandbox.write("shaders.toml", &manifest);
        sandbox.run("build -j1").fails_with("an output would replace this file");
        assert_eq!(sandbox.text("shaders.toml"), manifest);
    }
    sandbox.write("shaders.toml", MANIFEST);
    sandbox.run("build -o include --index value.h").fails_with("an output would replace this file");
    assert!(before.iter().all(|(name, contents)| sandbox.read(name) == *contents));
}

#[test]
fn an_output_directory_may_hold_sources_and_the_outputs_of_other_builds() {
    let sandbox = Sandbox::new(&["one/a.vert", "one/out/b.vert", "two/c.vert"].map(|name| (name, EMPTY_SHADER)));
    sandbox.write("two/shaders.toml", "version = 1\n[[shaders]]\nfiles = 'c.vert'\nname = '{file}'");
    for counts in [[2, 1], [0, 0]] {
        assert_eq!(["build one -o one/out", "build two -o one/out"].map(|line| compiled(&sandbox, line)), counts);
        assert_eq!(sandbox.names("one/out"), ["a.vert.spv", "b.vert", "c.vert", "out/b.vert.spv"]);
    }
}

#[test]
fn an_index_goes_when_it_is_no_longer_asked_for() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER)]);
    sandbox.run("build --index ../a.json").fails_with("cannot be the name");
    compiled(&sandbox, "build --index a.json");
    compiled(&sandbox, "build -Os -g --target-env=vulkan1.2");
    assert_eq!(sandbox.names(""), ["a.vert", "compiled/a.vert.spv"]);
    assert_eq!(sandbox.read("compiled/a.vert.spv"), sandbox.run("a.vert -Os -g --target-env=vulkan1.2 -o -").stdout);
}

#[test]
fn a_shared_error_is_shown_once_and_the_rest_is_written() {
    let sandbox = project();
    sandbox.write("include/value.h", "#error broken\n");
    for _ in 0..2 {
        let run = sandbox.run("build").fails_with("in 3 permutations");
        assert_eq!(run.stderr.matches("value.h:1: error").count(), 1);
        assert_eq!(sandbox.names("compiled"), ["plain.vert.spv"]);
    }
}

#[test]
fn the_index_leads_to_shared_files_and_reflection() {
    let sandbox = project();
    sandbox.write("shaders.toml", format!("index = 'index.json'\nshare-identical = true\n{MANIFEST}"));
    assert_eq!(compiled(&sandbox, "build"), 4);
    let text = sandbox.text("compiled/index.json");
    let index: serde_json::Value = serde_json::from_str(&text).unwrap();
    let [one, four, fog, _] = &index["shaders"].as_array().unwrap()[..] else { panic!("{text}") };
    assert!(one["file"] == four["file"] && one["file"] != fog["file"]);
    assert_eq!(four["permutation"], serde_json::json!({"FOG": null, "LIGHTS": "4"}));
    assert_eq!(fog["source"], "src/world/lit.frag");
    assert!(fog["reflection"].to_string().contains("result"), "{text}");
    assert!(sandbox.path("compiled").join(fog["file"].as_str().unwrap()).is_file());
    assert_eq!(sandbox.names("compiled").len(), 3 + 1);
    assert_eq!((compiled(&sandbox, "build"), sandbox.text("compiled/index.json")), (0, text));
}

#[test]
fn each_target_has_its_own_options() {
    let manifest = "version = 1\n[targets.old]\n[targets.new]\ntarget-env = 'vulkan1.3'\nemit = 'asm'\n\
                    [[shaders]]\nfiles = 'a.vert'\n[[shaders]]\nfiles = 'b.vert'\ntargets = ['old']\n";
    let sandbox = Sandbox::new(&[("shaders.toml", manifest), ("a.vert", EMPTY_SHADER), ("b.vert", EMPTY_SHADER)]);
    compiled(&sandbox, "build -o out");
    assert_eq!(sandbox.names("out"), ["new/a.vert.spvasm", "old/a.vert.spv", "old/b.vert.spv"]);
    assert!(sandbox.text("out/new/a.vert.spvasm").contains("Version: 1.6"));
}

#[test]
fn a_mistake_in_the_manifest_is_given_its_line() {
    let sandbox = project();
    for (from, to, message) in [
        ("version = 1", "version = 2", "1: error: expected 1"),
        ("include =", "includes =", "2: error: unknown key `includes`"),
        ("[1, 4]", "[1, 4", "6: error:"),
        ("FOG = true, LIGHTS = 1", "FOG = true, LIGHT = 1", "7: error: `LIGHT` is not in this entry's matrix"),
        (".{LIGHTS}", "", "4: error: 'src/world/lit.frag' (no FOG, LIGHTS=4, line 4) and"),
        ("{dir}", "..", "4: error: '../lit.0.1.spv' cannot be the name"),
        ("{stem}", "{steam}", "4: error: `{steam}` is not"),
        ("plain.vert", "plane.vert", "10: error: no shader matches 'src/plane.vert'"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            sandbox.write("shaders.toml", format!("\u{feff}{}", MANIFEST.replace(from, to).replace('\n', line_end)));
            sandbox.run("build shaders.toml").fails_with(&format!("shaders.toml:{message}"));
        }
    }
    assert!(!sandbox.path("compiled").exists());
}

#[test]
fn builds_that_overlap_or_are_killed_leave_nothing_false() {
    let values: Vec<_> = (0..150).collect();
    let sandbox = project();
    sandbox.write("shaders.toml", MANIFEST.replace("[1, 4]", &format!("{values:?}")));
    compiled(&sandbox, "build -o expected");
    compiled(&sandbox, "build");

    sandbox.write("include/value.h", "#define VALUE 2\n");
    let mut killed = sandbox.command(PROGRAM, "build").spawn().unwrap();
    let mut log = BufReader::new(killed.stderr.take().unwrap()).lines();
    log.nth(160).unwrap().unwrap();
    killed.kill().unwrap();
    killed.wait().unwrap();

    sandbox.write("include/value.h", "#define VALUE 1\n");
    let overlapping = [(); 3].map(|()| sandbox.command(PROGRAM, "build -q").spawn().unwrap());
    assert!(overlapping.into_iter().all(|mut build| build.wait().unwrap().success()));
    assert!(sandbox.files("compiled") == sandbox.files("expected"));
}

#[test]
fn watching_rebuilds_after_an_edit() {
    let sandbox = project();
    let mut watcher = sandbox.command(PROGRAM, "build --watch").spawn().unwrap();
    let log = BufReader::new(watcher.stderr.take().unwrap()).lines().map(Result::unwrap);
    let (sender, summaries) = std::sync::mpsc::channel();
    std::thread::spawn(move || log.filter(|line| line.contains("up to date")).try_for_each(|line| sender.send(line)));
    let comes = |summary| {
        let next = || summaries.recv_timeout(std::time::Duration::from_secs(120)).ok();
        std::iter::from_fn(next).any(|line| line.ends_with(summary))
    };
    let replace = |name, text| {
        sandbox.write("new", text);
        fs::rename(sandbox.path("new"), sandbox.path(name)).unwrap();
    };
    let mut seen = vec![comes("4 compiled, 0 up to date, 0 failed")];
    replace("include/value.h", "#define VALUE 20\n");
    seen.push(comes("3 compiled, 1 up to date, 0 failed"));
    replace("src/added.frag", EMPTY_SHADER);
    seen.push(comes("3 compiled, 4 up to date, 0 failed"));
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!(seen, [true; 3]);
}

#[test]
fn the_example_builds() {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/pipeline").replace(' ', "~");
    assert_eq!(compiled(&Sandbox::new(&[]), &format!("build {manifest} -o out")), 12);
}
