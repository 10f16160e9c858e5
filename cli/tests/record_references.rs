//! Release 0.1.0 reads a reference in a record as a text. So it can keep one, and drop the text that it stands for.

mod sandbox;

use sandbox::{EMPTY_SHADER, Sandbox};

const MANIFEST: &str = "version = 1\nindex = 'index.json'\n[[shaders]]\nfiles = 'a.vert'\nmatrix = { A = [1, 2, 3] }";

#[test]
fn a_reference_to_nothing_loses_no_record() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER), ("shaders.toml", MANIFEST)]);
    sandbox.run("build").succeeds();
    let list = sandbox.names("compiled/.shaderc-rs").into_iter().find(|name| name.starts_with("outputs-"));
    let list = format!("compiled/.shaderc-rs/{}", list.unwrap());
    assert!(sandbox.text(&list).contains("\0%="));
    sandbox.write(&list, sandbox.text(&list).replacen("spirv_version", "version", 1));

    sandbox.write("shaders.toml", MANIFEST.replace("1, 2, 3", "2"));
    sandbox.run("build").succeeds();
    sandbox.run("build -o plain").succeeds();
    assert_eq!(sandbox.files("compiled"), sandbox.files("plain"));
}
