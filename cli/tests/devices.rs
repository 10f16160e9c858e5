//! Inputs that never end, and outputs that take nothing.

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
fn a_full_disk_is_a_plain_error() {
    let run = Sandbox::new(&[("a.vert", EMPTY_SHADER)]).run("a.vert -o /dev/full");
    run.fails_with("cannot open output file: '/dev/full': No space left on device");
}
