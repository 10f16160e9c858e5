//! On Windows `install-links` makes copies, which an upgrade must replace.

mod sandbox;

use sandbox::{PROGRAM, Sandbox};

#[test]
fn a_copy_of_another_release_is_replaced_without_force() {
    let sandbox = Sandbox::new(&[]);
    let (name, program) = (format!("links/glslc{}", std::env::consts::EXE_SUFFIX), std::fs::read(PROGRAM).unwrap());
    sandbox.write(&name, [&program[..], b"what another release has"].concat());
    sandbox.run("install-links links").succeeds();
    assert!(sandbox.read(&name) == program);
}
