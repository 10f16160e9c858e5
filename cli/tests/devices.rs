//! Inputs that never end or cannot be read, and outputs that take nothing.

#![cfg(target_os = "linux")]

mod sandbox;

use sandbox::{EMPTY_SHADER, Sandbox};

#[test]
fn an_endless_input_meets_a_limit() {
    let sandbox = Sandbox::new(&[("a.vert", "#version 450\n#include \"/dev/zero\"\n")]);
    for line in ["-fshader-stage=vert /dev/zero", "a.vert", "opt /dev/zero -o out.spv", "build /dev/zero"] {
        sandbox.run(line).fails_with("it is over the limit of 256 MiB");
    }
}

#[test]
fn an_unreadable_include_is_not_passed_over() {
    let sandbox = Sandbox::new(&[("a.vert", "#version 450\n#include \"x.h\"\n"), ("other/x.h", "void main() {}")]);
    std::os::unix::fs::symlink("x.h", sandbox.path("x.h")).unwrap();
    sandbox.run("a.vert -I other").fails_with("cannot read 'x.h'");
    sandbox.write("shaders.toml", "version = 1\n[[shaders]]\nfiles = 'a.vert'");
    sandbox.run("build -I other").fails_with("cannot include `x.h`: cannot read");
}

#[test]
fn a_full_disk_is_a_plain_error() {
    let run = Sandbox::new(&[("a.vert", EMPTY_SHADER)]).run("a.vert -o /dev/full");
    run.fails_with("cannot open output file: '/dev/full': No space left on device");
}
