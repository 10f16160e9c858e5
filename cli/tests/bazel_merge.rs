//! The shell command of the Bazel rule's merge, run as Bazel runs it.

#![cfg(unix)]

mod sandbox;

use sandbox::{EMPTY_SHADER, PROGRAM, Sandbox};

#[test]
fn it_finds_a_compiler_in_the_root_package_and_keeps_words_as_text() {
    let rule = include_str!("../../bazel/shaders.bzl");
    let command = rule.lines().find_map(|line| line.strip_prefix("_MERGE = '")?.strip_suffix('\'')).unwrap();
    let sandbox = Sandbox::new(&[("in/a.vert", EMPTY_SHADER)]);
    std::os::unix::fs::symlink(PROGRAM, sandbox.path("our compiler")).unwrap();
    let flag = "-DA=$(false)~*;'";
    sandbox.run(&format!("build in {flag} --shard 1/1 -o part")).succeeds();

    let arguments = format!("sh $out~* our~compiler build in {flag} --merge part");
    let output = sandbox.command("sh", "-c").arg(command).args(sandbox::words(&arguments)).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(sandbox.names("$out *"), ["a.vert.spv"]);
    assert!(!sandbox.path("$out */.shaderc-rs").exists());
}
