//! However a path is given, the paths that we write have slashes, as on Linux.

mod sandbox;

use std::path::MAIN_SEPARATOR_STR;

use sandbox::{EMPTY_SHADER, PROGRAM, Sandbox};

const SHADER: &str = r#"#version 450
#include "sub\near.h"
#include <deep\far.h>
void main() { gl_Position = vec4(near() + far()); }
"#;

const MANIFEST: &str = r"version = 1
output = 'out\spirv'
index = 'meta\index.json'
include = 'lib\include'
[[shaders]]
files = ['src\**\*.vert', 'post\blur.frag', 'more\']
name = 'x\{dir}\{file}.{ext}'
";

fn sandbox() -> Sandbox {
    Sandbox::new(&[
        ("src/a.vert", SHADER),
        ("src/sub/near.h", "float near() { return 1.0; }\n"),
        ("lib/include/deep/far.h", "float far() { return 2.0; }\n"),
        ("post/blur.frag", EMPTY_SHADER),
        ("more/b.comp", EMPTY_SHADER),
    ])
}

/// With this system's separators.
fn native(line: &str) -> String {
    line.replace('/', MAIN_SEPARATOR_STR)
}

#[test]
fn a_rule_has_slashes_and_its_target_as_given() {
    let sandbox = sandbox();
    let read = "src/a.vert src/sub/near.h lib/include/deep/far.h\n";
    sandbox.run(&native("src/a.vert -I lib/include -o post/a.spv -MD")).succeeds();
    assert_eq!(sandbox.text("post/a.spv.d"), format!("{}: {read}", native("post/a.spv")));
    sandbox.run(&native("glslang -V src/a.vert -Ilib/include --depfile deps")).succeeds();
    assert_eq!(sandbox.text("deps"), "vert.spv: src/a.vert lib/include/deep/far.h src/sub/near.h\n");
}

#[test]
fn a_manifest_with_backslashes_gives_the_same_index_and_depfile() {
    let sandbox = sandbox();
    sandbox.write("shaders.toml", MANIFEST);
    let with_backslashes = sandbox.run("build shaders.toml --depfile -").succeeds();
    let outputs = sandbox.files("out");
    assert!(
        sandbox.text("out/spirv/meta/index.json").contains(r#""name":"x/blur.frag.spv","source":"post/blur.frag""#)
    );
    assert!(!with_backslashes.text().contains('\\'), "{}", with_backslashes.text());

    sandbox.write("shaders.toml", MANIFEST.replace('\\', "/"));
    let with_slashes = sandbox.run("build shaders.toml --depfile -").succeeds();
    assert!(with_slashes.stderr.contains("0 compiled, 3 up to date"), "{}", with_slashes.stderr);
    assert_eq!((with_slashes.text(), sandbox.files("out")), (with_backslashes.text(), outputs));
}

#[test]
fn a_depfile_names_each_file_once() {
    let shader = "#version 450\n#include \"sub/x.h\"\n#include \"sub/y.h\"\nvoid main() {}\n";
    let files =
        [("in/a.vert", shader), ("in/sub/x.h", "#include \"y.h\"\n"), ("in/sub/y.h", ""), ("in/sub.vert", shader)];
    let run = Sandbox::new(&files).run(&native("build in/ -o out/spirv --depfile -")).succeeds();
    let rule = "out/spirv/a.vert.spv out/spirv/sub.vert.spv: in in/a.vert in/sub in/sub.vert in/sub/x.h in/sub/y.h";
    assert_eq!(run.text().lines().next(), Some(rule));
}

#[test]
fn messages_of_a_build_have_slashes() {
    let sandbox = sandbox();
    sandbox.write("src/sub/near.h", "#error here\n");
    sandbox.run("build src").fails_with("src/sub/near.h:1: error");
    sandbox.write("post/out/blur.frag.spv", "someone's notes");
    sandbox.run(&native("build post -o post/out")).fails_with("post/out/blur.frag.spv: error");
}

#[test]
fn debug_information_is_the_same_from_any_spelling_of_a_mapped_folder() {
    let sandbox = sandbox();
    let compile = |folder: &str, prefix: &str| {
        let arguments = [
            format!("{folder}{}", native("/src/a.vert")),
            format!("-I{folder}{}", native("/lib/include")),
            format!("-ffile-prefix-map={prefix}=project"),
        ];
        let output = sandbox.command(PROGRAM, "-g -S -o -").args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let plain = compile(".", ".");
    for name in ["src/a.vert", "src/sub/near.h", "lib/include/deep/far.h"] {
        assert!(plain.contains(&format!("OpString \"project/{name}\"")), "{plain}");
    }
    // On Windows this starts with `\\?\`.
    let canonical = sandbox.path("").canonicalize().unwrap().display().to_string();
    assert_eq!(compile(&canonical, &canonical), plain);
    if let Some(with_drive) = canonical.strip_prefix(r"\\?\") {
        assert_eq!(compile(with_drive, &with_drive.replace('\\', "/").to_lowercase()), plain);
    }
}

#[test]
fn a_canonical_path_can_be_built_and_is_shown_plainly() {
    let sandbox = sandbox();
    let root = sandbox.path("").canonicalize().unwrap();
    let plain = root.to_str().unwrap().trim_start_matches(r"\\?\").replace('\\', "/");
    let mut command = sandbox.command(PROGRAM, "build --depfile - -I lib/include");
    let output = command.arg(root.join("src")).arg("-o").arg(root.join("out")).output().unwrap();
    let rule = String::from_utf8_lossy(&output.stdout).replace("\\ ", " ");
    assert!(rule.starts_with(&format!("{plain}/out/a.vert.spv: ")), "{output:?}");
    assert!(rule.contains(&format!("\n{plain}/src/sub/near.h:\n")) && !rule.contains(['\\', '?']), "{rule}");

    sandbox.write("post/loop.frag", "#version 450\n#include \"loop.h\"\n");
    sandbox.write("post/loop.h", "#include \"loop.h\"\n");
    sandbox.run("post/loop.frag").fails_with(&format!("include cycle: {plain}/post/loop.h -> "));
    let run = sandbox.run("glslang -V --absolute-path post/loop.frag");
    assert!(run.stderr.contains(&format!("ERROR: {plain}/post/loop.h:1")), "{run:?}");
}

#[test]
fn a_file_of_flags_keeps_its_backslashes() {
    let sandbox = sandbox();
    sandbox.run("post/blur.frag -o post/new.spv").succeeds();
    sandbox.write("flags", native("\u{feff}-O post/new.spv\r\n-o post/tiny.spv\r\n"));
    sandbox.run("spirv-opt -Oconfig=flags").succeeds();
    assert!(sandbox.path("post/tiny.spv").is_file());
}

#[test]
fn standard_output_holds_the_bytes_of_a_file() {
    // The constant has the bytes of both line ends, and the one at which Windows' text mode ends a file.
    let shader = "#version 450\nlayout(binding = 0) buffer B { uint x; };\nvoid main() { x = 0x1a0a0d0au; }\n";
    let sandbox = Sandbox::new(&[("a.comp", shader)]);
    sandbox.run("a.comp").succeeds();
    assert_eq!(sandbox.run("a.comp -o -").stdout, sandbox.read("a.spv"));
    let input = std::fs::File::open(sandbox.path("a.spv")).unwrap();
    let through = sandbox.command(PROGRAM, "opt - -o -").stdin(input).output().unwrap();
    assert_eq!(through.stdout, sandbox.run("opt a.spv -o -").succeeds().stdout);
}

#[cfg(windows)]
mod windows {
    use super::*;

    #[test]
    fn a_path_can_have_a_drive_and_no_root() {
        let sandbox = sandbox();
        let drive = &sandbox.path("").display().to_string()[..2];
        let mut command = sandbox.command(PROGRAM, &format!(r"{drive}a.vert -I ..\lib\include -M"));
        let output = command.current_dir(sandbox.path("src")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    #[test]
    fn outputs_on_another_drive_keep_their_owner() {
        // Under Wine the two are on Z: and C:.
        let output = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let sandbox = sandbox();
        let build = |manifest: &str| {
            sandbox.write(manifest, "version = 1\n[[shaders]]\nfiles = 'post'\n");
            let run = sandbox.command(PROGRAM, &format!("build {manifest} -o")).arg(output.path()).output().unwrap();
            String::from_utf8(run.stderr).unwrap()
        };
        assert!(build("one.toml").contains("1 compiled"));
        assert!(build("one.toml").contains("1 up to date"));
        let conflict = build("two.toml");
        assert!(conflict.contains("/one.toml' both write") && !conflict.contains('\\'), "{conflict}");
    }

    #[test]
    fn an_include_folder_that_cannot_exist_is_passed_over() {
        sandbox().run(r"src\a.vert -I a|b -I lib\include").succeeds();
    }

    #[test]
    fn wildcards_are_expanded() {
        let sandbox = sandbox();
        for name in ["post/SKY.frag", "post/[1].frag", "post/1.frag"] {
            sandbox.write(name, EMPTY_SHADER);
        }
        sandbox.run(r"-c post\s??.frag post\[1]*.frag m*\*.comp -DA=2*3").succeeds();
        let mut outputs = sandbox.names("");
        outputs.retain(|name| name.ends_with(".spv"));
        assert_eq!(outputs, ["SKY.frag.spv", "[1].frag.spv", "b.comp.spv"]);
        sandbox.run("-c *.geom").fails_with("cannot open input file: '*.geom'");
    }
}
