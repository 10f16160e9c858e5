//! Many patterns, and paths that are out of the ordinary.

mod sandbox;

use sandbox::{EMPTY_SHADER, Sandbox};

#[test]
fn a_glob_matches_the_same_among_many_as_alone() {
    let files = ["sky.vert", "sun.vert", "post/sky.frag", "post/deep/blur.frag", "post/a]b.comp"];
    let sandbox = Sandbox::new(&files.map(|name| (name, EMPTY_SHADER)));
    let globs: [(&str, &[&str]); 6] = [
        ("**/sky.*", &["sky.frag", "sky.vert"]),
        ("s[ku][!z].vert", &["sky.vert", "sun.vert"]),
        ("p*/**/sky.frag", &["sky.frag"]),
        ("**/*lur*", &["blur.frag"]),
        ("**/a[]]b.co?p", &["a]b.comp"]),
        ("**/s*.v*", &["sky.vert", "sun.vert"]),
    ];
    let (mut manifest, mut expected) = ("version = 1\n".to_owned(), Vec::new());
    for (number, (glob, names)) in globs.iter().cycle().take(30).enumerate() {
        manifest += &format!("[[shaders]]\nfiles = '{glob}'\nname = '{number:02}/{{file}}'\n");
        expected.extend(names.iter().map(|name| format!("{number:02}/{name}")));
    }
    sandbox.write("shaders.toml", manifest);
    for _ in 0..2 {
        sandbox.run("build").succeeds();
        assert_eq!(sandbox.names("compiled"), expected);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    use super::sandbox::{EMPTY_SHADER, PROGRAM, Sandbox};

    const INCLUDING: &str = "#version 450\n#include <value.h>\nvoid main() { gl_Position = vec4(VALUE); }\n";

    #[test]
    fn an_edit_is_seen_in_a_folder_with_any_name() {
        for folder in ["two\nlines", "100%0A"] {
            let sandbox = Sandbox::new(&[("a.vert", INCLUDING)]);
            let build = |value| {
                sandbox.write(&format!("{folder}/value.h"), format!("#define VALUE {value}\n"));
                let output = sandbox.command(PROGRAM, "build -I").arg(folder).output().unwrap();
                assert!(output.status.success());
                String::from_utf8(output.stderr).unwrap().contains("1 compiled")
            };
            assert_eq!([1, 1, 2].map(build), [true, false, true]);
        }
    }

    #[test]
    fn links_that_lead_in_a_circle_hold_no_shader() {
        let sandbox = Sandbox::new(&[("in/sub/a.vert", EMPTY_SHADER)]);
        for (link, target) in [("in/self", "self"), ("in/ping", "pong"), ("in/pong", "ping"), ("in/sub/up", "..")] {
            symlink(target, sandbox.path(link)).unwrap();
        }
        sandbox.run("build in -o out").succeeds();
        assert_eq!(sandbox.names("out"), ["sub/a.vert.spv"]);
    }

    #[test]
    fn the_working_folder_need_not_be_utf8() {
        let sandbox = Sandbox::new(&[("x/in/a.vert", INCLUDING), ("x/include/value.h", "#define VALUE 1\n")]);
        let folder = sandbox.path("").join(OsStr::from_bytes(b"caf\xe9"));
        fs::rename(sandbox.path("x"), &folder).unwrap();
        let output = sandbox.command(PROGRAM, "build in -I include").current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert!(folder.join("in/compiled/a.vert.spv").is_file());
    }

    #[test]
    fn a_shader_whose_name_is_not_utf8_fails_alone() {
        let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER)]);
        for name in [&b"caf\xe9.vert"[..], b"caf\xe9.txt"] {
            fs::write(sandbox.path("").join(OsStr::from_bytes(name)), EMPTY_SHADER).unwrap();
        }
        sandbox.run("build").fails_with("path is not UTF-8").fails_with("1 failed");
        assert_eq!(sandbox.names("compiled"), ["a.vert.spv"]);
    }

    #[test]
    fn no_name_starts_a_recipe_in_a_depfile() {
        let sandbox = Sandbox::new(&[("in/a;b|c.vert", EMPTY_SHADER)]);
        let run = sandbox.run("build in -o out --depfile -").succeeds();
        assert_eq!(run.text(), "out/a?b?c.vert.spv: in in/a?b?c.vert\nin:\nin/a?b?c.vert:\n");
    }
}
