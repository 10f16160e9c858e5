//! What the stand-ins for glslang and spirv-opt do beyond their peers, or need no peer to show.

mod sandbox;
mod stand_ins;

use sandbox::Sandbox;
use stand_ins::{assembly, code, shown_variables};

fn files() -> Sandbox {
    stand_ins::sandbox(&["files"])
}

fn link(sandbox: &Sandbox, name: &str) -> std::path::PathBuf {
    sandbox.path(&format!("links/{name}{}", std::env::consts::EXE_SUFFIX))
}

#[test]
fn each_link_takes_the_command_line_of_its_name() {
    let sandbox = files();
    sandbox.run("install-links links").succeeds();
    sandbox.run("install-links links").succeeds();
    let lines = [
        ("glslang", "-V a.vert"),
        ("glslangValidator", "-V a.frag"),
        ("spirv-opt", "-O frag.spv -o small.spv"),
        ("glslc", "-c a.comp"),
    ];
    for (name, line) in lines {
        sandbox.run_program(link(&sandbox, name), line, "").succeeds();
    }
    for output in ["vert.spv", "frag.spv", "small.spv", "a.comp.spv"] {
        assert!(assembly(&sandbox.read(output)).contains("OpName %main"), "{output}");
    }
}

#[test]
fn another_program_is_replaced_only_by_force() {
    let sandbox = files();
    let name = format!("spirv-opt{}", std::env::consts::EXE_SUFFIX);
    sandbox.write(&format!("links/{name}"), "the real one");
    sandbox.run("install-links links").fails_with("is another program");
    assert_eq!(sandbox.files("links"), [(name, b"the real one".to_vec())].into());
    sandbox.run("install-links links --force").succeeds();
    assert!(sandbox.run_program(link(&sandbox, "spirv-opt"), "--version", "").stderr.contains("shaderc-rs"));
}

#[test]
fn what_is_not_supported_is_an_error_that_names_it() {
    let sandbox = files();
    sandbox.run("glslang -V a.frag").succeeds();
    let before = sandbox.files("");
    for (line, text) in [
        ("glslang -V -D a.vert", "HLSL"),
        ("glslang -V a.vert.hlsl", "HLSL"),
        ("glslang -V --keep-uncalled a.vert", "--keep-uncalled"),
        ("glslang -V --no-storage-format a.vert", "--no-storage-format"),
        ("glslang -V -e a --sep b a.vert", "--sep"),
        ("glslang -V --vn a[1];int~b a.vert", "cannot name an array"),
        ("glslang -V a.vert -o a.vert", "would replace the input"),
        ("glslang -V a.vert -o both --depfile both", "both the module and the depfile"),
        ("spirv-opt --graphics-robust-access frag.spv -o frag.spv", "--graphics-robust-access"),
        ("spirv-opt -O a.frag -o frag.spv", "not a SPIR-V module"),
    ] {
        sandbox.run(line).fails_with(text);
    }
    assert_eq!(sandbox.files(""), before);
}

#[test]
fn optimised_code_shows_parameters_and_reassigned_locals() {
    let sandbox = files();
    for level in ["-O", "-Os"] {
        let compile = |flags| sandbox.run(&format!("{level} {flags} a.frag -o -")).succeeds().stdout;
        assert_eq!(shown_variables(&compile("-gVS")), ["amount", "carried", "light", "scaled", "step", "sum"]);
        assert_eq!(code(&compile("-gVS")), code(&compile("")));
    }
}

#[test]
fn canonical_ids_are_shared_between_modules() {
    let sandbox = files();
    sandbox.run("glslang -V a.vert a.frag").succeeds();
    let id_of_vec4 = |line: &str| {
        let words = shaderc_rs::words_from_bytes(&sandbox.run(line).succeeds().stdout).unwrap();
        shaderc_rs::glslang::verify(&words).unwrap();
        const TYPE_VECTOR: u32 = 4 << 16 | 23;
        words.windows(4).find(|inst| inst[0] == TYPE_VECTOR && inst[3] == 4).unwrap()[1]
    };
    let ids = |flag| ["vert", "frag"].map(|stage| id_of_vec4(&format!("spirv-opt {flag} {stage}.spv -o -")));
    let ([plain_vert, plain_frag], [vert, frag]) = (ids(""), ids("--canonicalize-ids"));
    assert!(plain_vert != plain_frag && vert == frag);
}

#[test]
fn no_unit_changes_the_meaning_of_another() {
    let head = "#version 450\nlayout(location = 0) out vec4 color;\n";
    let sandbox = Sandbox::new(&[
        ("first.frag", &format!("{head}precision mediump float;\nfloat f(int x) {{ return 1.0; }}")),
        ("second.frag", &format!("{head}layout(location = 0) in vec4 v;\nvoid main() {{ color = v * v; }}")),
        ("third.frag", &format!("{head}float f(float x) {{ return 2.0; }}\nvoid main() {{ color.x = f(1); }}")),
        ("broken.frag", &format!("{head}void main() {{\n    color = missing;\n}}")),
    ]);
    sandbox.run("glslang -V first.frag second.frag").succeeds();
    assert!(!assembly(&sandbox.read("frag.spv")).contains("RelaxedPrecision"));
    let refused = sandbox.run("glslang -V first.frag third.frag");
    assert!(refused.status == Some(3) && refused.stderr.contains("does not declare `f(int)`"), "{refused:?}");
    let broken = sandbox.run("glslang -V first.frag broken.frag");
    assert!(broken.status == Some(2) && broken.stderr.contains("ERROR: broken.frag:4: "), "{broken:?}");
}
