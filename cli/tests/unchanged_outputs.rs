//! An output is new to a build system after every compile, whether or not its bytes changed.

mod sandbox;

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use sandbox::Sandbox;

const SHADER: &str = "#version 450\nvoid main() { gl_Position = vec4(VALUE); }\n";

#[test]
fn an_output_that_comes_out_the_same_is_renewed() {
    let sandbox = Sandbox::new(&[("a.vert", SHADER)]);
    sandbox.run("a.vert -DVALUE=1 -o a.spv").succeeds();
    let (first, path) = (sandbox.read("a.spv"), sandbox.path("a.spv"));
    let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
    File::options().write(true).open(&path).unwrap().set_modified(yesterday).unwrap();

    sandbox.run("a.vert -DVALUE=1 -o a.spv").succeeds();
    assert_eq!(sandbox.read("a.spv"), first);
    assert!(path.metadata().unwrap().modified().unwrap() > yesterday + Duration::from_secs(60));
}

#[test]
fn other_bytes_of_the_same_length_make_a_new_file() {
    let sandbox = Sandbox::new(&[("a.vert", SHADER)]);
    sandbox.run("a.vert -DVALUE=1 -o a.spv").succeeds();
    let first = sandbox.read("a.spv");
    fs::hard_link(sandbox.path("a.spv"), sandbox.path("cached.spv")).unwrap();

    sandbox.run("a.vert -DVALUE=2 -o a.spv").succeeds();
    let second = sandbox.read("a.spv");
    assert!(second.len() == first.len() && second != first);
    assert_eq!(sandbox.read("cached.spv"), first);
}
