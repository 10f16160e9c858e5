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

#[test]
fn threads_start_under_any_limit_near_the_room() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER), ("b.vert", EMPTY_SHADER)]);
    for mib in 256..264 {
        let script = format!(r#"ulimit -d {} && exec "$0" -c a.vert b.vert"#, mib << 10);
        let output = sandbox.command("sh", "-c").args([&script, PROGRAM]).output().unwrap();
        assert!(output.status.success(), "{mib} MiB: {output:?}");
    }
}
