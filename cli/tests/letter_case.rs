//! Names that differ only in case, which are one file on Windows.

mod sandbox;

use sandbox::{EMPTY_SHADER, Sandbox};

#[test]
fn a_shader_that_is_renamed_in_case_leaves_one_output() {
    let sandbox = Sandbox::new(&[("in/Post/Sky.frag", EMPTY_SHADER)]);
    sandbox.run("build in -o out").succeeds();
    std::fs::remove_dir_all(sandbox.path("in/Post")).unwrap();
    sandbox.write("in/post/sky.frag", EMPTY_SHADER);
    assert!(!sandbox.run("build in -o out").succeeds().stderr.contains("warning"));
    assert_eq!(sandbox.names("out"), ["post/sky.frag.spv"]);
    assert!(sandbox.run("build in -o out").succeeds().stderr.contains("1 up to date"));
}

#[test]
fn linked_stages_differ_in_more_than_case() {
    let sandbox = Sandbox::new(&[("a/É.glsl", EMPTY_SHADER), ("b/é.glsl", EMPTY_SHADER)]);
    let line = "link -fshader-stage=vert a/É.glsl -fshader-stage=frag b/é.glsl -o out";
    sandbox.run(line).fails_with("would both be written to 'out/é.glsl.spv'");
}

#[cfg(windows)]
mod windows {
    use super::*;

    #[test]
    fn a_file_is_included_once_under_any_spelling() {
        let includes = ["lib/once.h", r"LIB\Once.H", "lib/../Lib/ONCE.h", "lib/guard.h", "Lib/GUARD.H"];
        let includes: String = includes.iter().map(|name| format!("#include \"{name}\"\n")).collect();
        let sandbox = Sandbox::new(&[
            ("a.vert", &format!("#version 450\n{includes}void main() {{}}\n")),
            ("lib/once.h", "#pragma once\nvoid once() {}\n"),
            ("lib/guard.h", "#ifndef GUARD\n#define GUARD\nvoid guarded() {}\n#endif\n"),
        ]);
        for line in ["a.vert", "glslang -V a.vert", "build"] {
            sandbox.run(line).succeeds();
        }
    }

    #[test]
    fn two_inputs_do_not_share_an_output() {
        let sandbox = Sandbox::new(&[("a/Sky.frag", EMPTY_SHADER), ("b/sky.frag", EMPTY_SHADER)]);
        sandbox.run("-c a/Sky.frag b/sky.frag").fails_with("would both be written to 'sky.frag.spv'");
    }

    #[test]
    fn an_input_is_not_replaced_under_another_spelling() {
        let sandbox = Sandbox::new(&[("in/a.vert", EMPTY_SHADER)]);
        for line in ["in/a.vert -o IN/A.VERT", r"in/a.vert -o in\a.vert.", "glslang -V in/a.vert -o In/A.vert"] {
            sandbox.run(line).fails_with("would replace the input");
        }
        sandbox.write("shaders.toml", "version = 1\noutput = 'IN'\n[[shaders]]\nfiles = 'in'\nname = 'A.VERT'\n");
        sandbox.run("build").fails_with("would replace this file, which the build reads");
        assert_eq!(sandbox.text("in/a.vert"), EMPTY_SHADER);
    }

    #[test]
    fn a_build_keeps_its_record_under_any_spelling() {
        let manifest = "version = 1\n[[shaders]]\nfiles = '*.vert'\n";
        let sandbox =
            Sandbox::new(&[("in/shaders.toml", manifest), ("in/a.vert", EMPTY_SHADER), ("in/b.vert", EMPTY_SHADER)]);
        sandbox.run("build in -o out").succeeds();
        assert!(sandbox.run(r"build IN\Shaders.TOML -o OUT").succeeds().stderr.contains("2 up to date"));
        std::fs::remove_file(sandbox.path("in/b.vert")).unwrap();
        sandbox.run(r"build .\In\SHADERS.toml -o Out\").succeeds();
        assert_eq!(sandbox.names("out"), ["a.vert.spv"]);
    }

    #[test]
    fn a_stand_in_starts_by_its_name_in_any_case() {
        let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER)]);
        sandbox.run("install-links links").succeeds();
        sandbox.run_program(sandbox.path("links/GLSLANGVALIDATOR.EXE"), "-V a.vert", "").succeeds();
        assert!(sandbox.path("vert.spv").is_file());
        sandbox.run_program(sandbox.path("links/glslc.exe"), "", "").fails_with("glslc: error: no input files");
    }
}
