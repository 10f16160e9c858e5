//! The room that the command sets aside for its heap is no condition for a compile.

#![cfg(target_os = "linux")]

mod sandbox;

use sandbox::{EMPTY_SHADER, PROGRAM, Sandbox};

#[test]
fn a_small_shader_compiles_in_16_mib() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER)]);
    let script = r#"ulimit -d 16384 && exec "$0" a.vert -o a.spv"#;
    let output = sandbox.command("sh", "-c").args([script, PROGRAM]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(sandbox.names(""), ["a.spv", "a.vert"]);
}
