//! An output directory that a release wrote still belongs to its manifests.
//!
//! Release 0.1.0 wrote `records/version-1/out`, by building `main.toml`, `other.toml` and the folder itself. The
//! manifests emit preprocessed text, so only the record tells their outputs from files that someone wrote.

mod sandbox;

use sandbox::Sandbox;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/records/version-1");

fn released() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    let mut folders = vec![String::new()];
    while let Some(folder) = folders.pop() {
        for entry in std::fs::read_dir(format!("{FIXTURE}/{folder}")).unwrap().map(Result::unwrap) {
            let name = format!("{folder}{}", entry.file_name().display());
            match entry.path().is_dir() {
                true => folders.push(name + "/"),
                false => sandbox.write(&name, std::fs::read(entry.path()).unwrap()),
            }
        }
    }
    sandbox
}

#[test]
fn its_outputs_are_replaced_and_deleted_and_those_of_others_stay() {
    let sandbox = released();
    let mut expected = sandbox.names("out");
    assert_eq!(expected.len(), 8);
    sandbox.write("kept.vert", "#version 450\nint edited;\n");
    sandbox.write("main.toml", sandbox.text("main.toml").replace(", 'dropped.vert'", ""));
    assert_eq!(sandbox.run("build -q main.toml").succeeds().stderr, "");
    assert!(sandbox.text("out/kept.vert.i").contains("edited"));
    expected.retain(|name| name != "dropped.vert.i");
    assert_eq!(sandbox.names("out"), expected);
}

#[test]
fn its_files_pass_to_other_manifests() {
    let sandbox = released();
    let shared = sandbox.names("out").into_iter().find(|name| name.len() == 32 + ".i".len()).unwrap();
    sandbox.write("other.vert", "#version 450\nint edited;\n");
    sandbox.run("build other.toml").succeeds();
    assert!(!sandbox.path("out").join(shared).exists());

    sandbox.write("dropped.vert", "#version 450\nint edited;\n");
    sandbox.write("shaders.toml", "version = 1\n[[shaders]]\nfiles = 'dropped.vert'\nemit = 'preprocessed'");
    assert_eq!(sandbox.run("build -q -o out").succeeds().stderr, "");
    assert!(sandbox.text("out/dropped.vert.i").contains("edited"));
    assert!(!sandbox.names("out").iter().any(|name| name.ends_with(".spv")));
    sandbox.run("build main.toml").fails_with("shaders.toml' both write this output");
}
