//! Names that Windows keeps for itself, files that it does not replace, and long paths.

#![cfg(windows)]

mod sandbox;

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;

use sandbox::{EMPTY_SHADER, Sandbox};

const OTHER_SHADER: &str = "#version 450\nvoid main() { gl_Position = vec4(1); }\n";
const SHARE_NOTHING: u32 = 0;
/// As C's `fopen` does.
const SHARE_READING_AND_WRITING: u32 = 3;

fn hold(sandbox: &Sandbox, name: &str, share_mode: u32) -> File {
    File::options().read(true).share_mode(share_mode).open(sandbox.path(name)).unwrap()
}

#[test]
fn nul_takes_an_output() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER)]);
    for line in ["a.vert -o NUL", "a.vert -o nul", r"a.vert -o \\.\NUL", "glslang -V a.vert -o NUL"] {
        sandbox.run(line).succeeds();
    }
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

/// Windows 11 takes `nul.spv` for a file, and those before it for the device.
#[test]
fn a_name_with_an_extension_is_never_taken_for_a_device() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER), ("b.vert", "#version 450\n#include \"nul.h\"\n")]);
    let run = sandbox.run("a.vert -o nul.spv");
    if sandbox.names("").iter().all(|name| name != "nul.spv") {
        run.fails_with("'nul.spv': Windows keeps this name for a device");
    }
    sandbox.run("-E b.vert").fails_with("cannot include `nul.h`");
}

#[test]
fn a_build_refuses_names_that_windows_would_not_keep() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER)]);
    for (template, value, refused) in [
        ("{MODE}.{ext}", "nul", "nul.spv"),
        ("{MODE}/{file}", "CON", "CON"),
        ("{MODE}/{file}", "Aux", "Aux"),
        ("{MODE}/{file}", "1.", "1."),
        ("{MODE} /{file}", "x", "x "),
        ("{file}:{MODE}", "x", "a.vert:x"),
        ("{file}?{MODE}", "x", "a.vert?x"),
    ] {
        let entry = format!("files = 'a.vert'\nmatrix = {{ MODE = '{value}' }}\nname = '{template}'");
        sandbox.write("shaders.toml", format!("version = 1\n[[shaders]]\n{entry}\n"));
        sandbox.run("build").fails_with("shaders.toml:2: error").fails_with(&format!("allow the name '{refused}'"));
        assert!(!sandbox.path("compiled").exists());
    }
    sandbox.write("shaders.toml", "version = 1\n[[shaders]]\nfiles = 'a.vert'\nname = 'console/auxiliary.spv'\n");
    sandbox.run("build --index nul.json").fails_with("allow the name 'nul.json'");
    sandbox.run("build").succeeds();
}

#[test]
fn an_output_that_is_held_open_stays_whole() {
    for share_mode in [SHARE_NOTHING, SHARE_READING_AND_WRITING] {
        let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER), ("out/a.spv", "old")]);
        let held = hold(&sandbox, "out/a.spv", share_mode);
        sandbox.run("a.vert -o out/a.spv").fails_with("'out/a.spv': another program has it open");
        drop(held);
        assert_eq!(sandbox.text("out/a.spv"), "old");
        assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
    }
}

#[test]
fn a_read_only_output_stays() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER), ("out/a.spv", "old")]);
    let mut permissions = sandbox.path("out/a.spv").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("out/a.spv"), permissions).unwrap();
    sandbox.run("a.vert -o out/a.spv").fails_with("'out/a.spv': it is read-only");
    assert_eq!(sandbox.text("out/a.spv"), "old");
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
}

#[test]
fn a_build_catches_up_once_its_files_are_let_go() {
    let sandbox = Sandbox::new(&["in/a.vert", "in/b.vert", "in/gone.vert"].map(|name| (name, EMPTY_SHADER)));
    sandbox.run("build in -o out").succeeds();
    let old = sandbox.read("out/a.vert.spv");
    sandbox.write("in/a.vert", OTHER_SHADER);
    sandbox.write("in/b.vert", OTHER_SHADER);
    fs::remove_file(sandbox.path("in/gone.vert")).unwrap();
    // With a new time, only its bytes can show that it is still the build's own.
    sandbox.write("out/gone.vert.spv", &old);

    let held = [
        hold(&sandbox, "out/a.vert.spv", SHARE_READING_AND_WRITING),
        hold(&sandbox, "out/gone.vert.spv", SHARE_NOTHING),
    ];
    sandbox.run("build in -o out").fails_with("out/a.vert.spv: error: cannot write: another program has it open");
    drop(held);
    assert_eq!(sandbox.read("out/a.vert.spv"), old);

    assert!(sandbox.run("build in -o out").succeeds().stderr.contains("1 compiled, 1 up to date"));
    assert_eq!(sandbox.names("out"), ["a.vert.spv", "b.vert.spv"]);
    assert_eq!(sandbox.read("out/a.vert.spv"), sandbox.read("out/b.vert.spv"));
}

#[test]
fn an_include_that_is_held_open_is_not_passed_over() {
    let shader = "#version 450\n#include \"x.h\"\nvoid main() {}\n";
    let sandbox = Sandbox::new(&[("a.vert", shader), ("x.h", ""), ("other/x.h", "")]);
    let _held = hold(&sandbox, "x.h", SHARE_NOTHING);
    sandbox.run("a.vert -I other").fails_with("cannot read 'x.h'");
}

/// Wine cannot make such a path canonical, so there it also stands for a drive on which Windows cannot.
#[test]
fn a_path_can_be_longer_than_260_characters() {
    let folder = "a-long-folder-name/".repeat(16);
    let shader = "#version 450\n#include \"x.h\"\n#include \"./x.h\"\n";
    let header = "#pragma once\nvoid main() {}\n";
    let sandbox = Sandbox::new(&[(&format!("in/{folder}a.vert"), shader), (&format!("in/{folder}x.h"), header)]);
    sandbox.run("build in -o out").succeeds();
    sandbox.run(&format!("build in/{folder} -o again/{folder}")).succeeds();
    sandbox.run(&format!("in/{folder}a.vert -o in/{folder}X.H")).fails_with("would replace the input");
    sandbox.run(&format!("in/{folder}a.vert -o out/{folder}b.spv")).succeeds();
    assert_eq!(sandbox.read(&format!("out/{folder}a.vert.spv")), sandbox.read(&format!("out/{folder}b.spv")));
}
