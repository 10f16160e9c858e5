//! What an output, a stamp and a depfile may replace.

mod sandbox;

use std::fs;

use sandbox::{EMPTY_SHADER, Sandbox};

const OTHER_SHADER: &str = "#version 450\nvoid main() { gl_Position = vec4(1); }\n";

fn manifest(options: &str) -> String {
    format!("version = 1\n{options}\n[[shaders]]\nfiles = 'a.vert'\n")
}

#[test]
fn a_file_that_someone_wrote_is_not_replaced() {
    let shader = "#version 450\n#ifdef FOG\n#include \"fog.h\"\n#endif\nvoid main() { gl_Position = vec4(1); }\n";
    let sandbox = Sandbox::new(&[("a.vert", shader), ("fog.h", "float fog;\n"), ("mine/notes", "")]);
    for format in shaderc_rs::Format::names() {
        sandbox.write("shaders.toml", manifest(&format!("output = '.'\nname = 'fog.h'\nemit = '{format}'")));
        sandbox.run("build").fails_with("an output would replace this file, which no build wrote");
    }
    sandbox.write("shaders.toml", manifest("output = '.'\nname = 'mine'\nindex = 'fog.h'"));
    sandbox.run("build").fails_with("would replace this folder").fails_with("which no build wrote");
    assert_eq!(sandbox.text("fog.h"), "float fog;\n");
}

#[test]
fn committed_outputs_are_replaced_without_the_cache() {
    let formats = ["spirv", "asm", "c", "num", "rust", "wgsl", "msl", "hlsl"];
    let targets = formats.map(|format| format!("[targets.{format}]\nemit = '{format}'\n")).concat();
    let shader = "#version 450\nvoid main() { gl_Position = vec4(2); }\n";
    let sandbox = Sandbox::new(&[("a.vert", shader), ("shaders.toml", &manifest(&format!("index = 'i'\n{targets}")))]);
    sandbox.run("build").succeeds();
    let before = sandbox.files("compiled");
    assert_eq!(before.len(), formats.len() + 1);
    fs::remove_dir_all(sandbox.path("compiled/.shaderc-rs")).unwrap();
    sandbox.write("a.vert", OTHER_SHADER);
    let texts = before.len() - 1;
    assert_eq!(sandbox.run("build -q").succeeds().stderr.matches("is on no build's record").count(), texts);
    let copies: Vec<_> = sandbox.files("compiled/.shaderc-rs/changed").into_values().collect();
    assert!(before.iter().all(|(name, old)| name.starts_with("spirv/") || copies.contains(old)));
    assert!(before.iter().all(|(name, old)| sandbox.read(&format!("compiled/{name}")) != *old));
}

#[test]
fn an_edit_of_an_output_is_kept_aside() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER), ("shaders.toml", &manifest("emit = 'asm'"))]);
    sandbox.run("build").succeeds();
    let compiled = sandbox.text("compiled/a.vert.spvasm");
    let edited = compiled.clone() + "; tuned\n";
    sandbox.write("compiled/a.vert.spvasm", &edited);
    assert!(sandbox.run("build").succeeds().stderr.contains("warning: this output was changed"));
    assert_eq!(sandbox.text("compiled/a.vert.spvasm"), compiled);
    assert_eq!(sandbox.files("compiled/.shaderc-rs/changed").into_values().collect::<Vec<_>>(), [edited.as_bytes()]);
}

#[test]
fn an_output_that_has_become_a_source_is_not_deleted() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER)]);
    sandbox.write("shaders.toml", manifest("emit = 'preprocessed'\nname = 'flat.vert'"));
    sandbox.run("build").succeeds();
    sandbox.write("shaders.toml", manifest("").replace("a.vert", "compiled/flat.vert"));
    sandbox.run("build").succeeds();
    assert_eq!(sandbox.names("compiled"), ["flat.vert", "flat.vert.spv"]);
}

#[test]
fn a_name_can_change_between_a_file_and_a_folder() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER)]);
    for name in ["x", "x/y/z", "x/y", "X/Y", "x"] {
        sandbox.write("shaders.toml", manifest(&format!("name = '{name}'")));
        sandbox.run("build").succeeds();
        assert_eq!(sandbox.names("compiled"), [name]);
    }
    sandbox.run("build --index x/index.json").fails_with("'x', which is the folder of another output");
}

#[test]
fn a_stamp_or_depfile_replaces_only_its_own_kind() {
    let shader = "#version 450\n#include \"empty.h\"\nvoid main() {}\n";
    let sandbox = Sandbox::new(&[("a.vert", shader), ("empty.h", ""), ("Makefile", "all: shaders\n")]);
    sandbox.run("build").succeeds();
    let before = sandbox.files("");
    for file in ["a.vert", "Makefile", "compiled/a.vert.spv"] {
        sandbox.run(&format!("build --stamp {file}")).fails_with("--stamp would replace");
        sandbox.run(&format!("build --depfile {file}")).fails_with("--depfile would replace");
    }
    sandbox.run("build --depfile ./empty.h").fails_with("--depfile would replace");
    assert_eq!(sandbox.files(""), before);
    for line in ["build --depfile deps --stamp stamp", "build --depfile deps", "build --depfile deps --stamp stamp"] {
        sandbox.run(line).succeeds();
    }
}

#[test]
fn a_text_that_only_resembles_an_output_is_not_replaced() {
    let sandbox = Sandbox::new(&[("a.vert", OTHER_SHADER)]);
    for (format, text) in [
        ("hlsl", "void main_body() {}\n"),
        ("wgsl", "fn main_body() {}\n"),
        ("wgsl", "// Ours, after a file that began:\n// Translated by shaderc-rs.\n"),
        ("asm", "; SPIR-V\n; Version: mine\nOpCapability Shader\n"),
        ("c", "{0x07230203, /* the magic number */ VERSION}\n"),
    ] {
        sandbox.write("compiled/mine", text);
        sandbox.write("shaders.toml", manifest(&format!("name = 'mine'\nemit = '{format}'")));
        sandbox.run("build").fails_with("which no build wrote");
        assert_eq!(sandbox.text("compiled/mine"), text);
    }
}

#[test]
fn a_depfile_replaces_neither_plain_rules_nor_an_inactive_include() {
    let shader = "#version 450\n#if 0\n#include \"empty.h\"\n#endif\nvoid main() {}\n";
    let sandbox = Sandbox::new(&[("in/a.vert", shader), ("in/empty.h", ""), ("touched.d", "")]);
    for rules in ["all: in tools\nin:\ntools:\n", "all: in/a.vert\nin/a.vert:\n", "all: \n", "stamp: \n"] {
        sandbox.write("Makefile", rules);
        sandbox.run("build in --stamp stamp --depfile Makefile").fails_with("--depfile would replace");
        assert_eq!(sandbox.text("Makefile"), rules);
    }
    sandbox.run("build in --depfile in/empty.h").fails_with("--depfile would replace");
    sandbox.run("build in --depfile touched.d").succeeds();
    sandbox.write("in/b.vert", EMPTY_SHADER);
    sandbox.run("build in --depfile touched.d").succeeds();
}
