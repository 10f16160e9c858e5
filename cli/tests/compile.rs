//! The glslc command and `opt`, as users call them.

mod sandbox;

use sandbox::{EMPTY_SHADER, PROGRAM, Sandbox};

const WITH_INCLUDE: &str = "#version 450\n#include \"a b/$x#.h\"\nvoid main() {}\n";
const BROKEN: &str = "#version 450\nvoid main() { missing = 1; }\n";
const WARNS: &str = "#version 450\n#extension GL_EXT_made_up : enable\nvoid main() {}\n";
const SPECIALIZABLE: &str = "#version 450\nlayout(constant_id = 3) const int COUNT = 1;\n\
                             layout(location = 0) out int result;\nvoid main() { result = COUNT * 2; }\n";

#[test]
fn outputs_are_named_as_glslc_names_them() {
    for (line, outputs) in [
        ("in/a.vert", &["a.spv"][..]),
        ("-c in/a.vert in/b.comp", &["a.vert.spv", "b.comp.spv"]),
        ("-S in/a.vert", &["a.vert.spvasm"]),
        ("-c -fshader-stage=vert in/y.vert.glsl in/plain", &["plain.spv", "y.vert.spv"]),
        ("-MD in/a.vert", &["a.spv", "a.vert.spv.d"]),
        ("-MD in/a.vert -o first -osecond", &["second", "second.d"]),
        ("--emit=rust in/a.vert", &["a.vert.rs"]),
        ("-E -S -c in/a.vert", &[]),
    ] {
        let inputs = ["in/a.vert", "in/b.comp", "in/y.vert.glsl", "in/plain"];
        let sandbox = Sandbox::new(&inputs.map(|name| (name, EMPTY_SHADER)));
        assert_eq!(sandbox.run(line).succeeds().stderr, "");
        let mut written = sandbox.names("");
        written.retain(|name| !name.starts_with("in/"));
        assert_eq!(written, outputs, "{line}");
    }
}

#[test]
fn bad_usage_is_explained_and_writes_nothing() {
    let sandbox = Sandbox::new(&["a.vert", "r.rgen", "r.rmiss", "x.glsl", "x.hlsl"].map(|name| (name, EMPTY_SHADER)));
    std::fs::create_dir(sandbox.path("folder.vert")).unwrap();
    for (line, message) in [
        ("", "shaderc-rs: error: no input files"),
        ("a.vert r.rgen", "linking multiple files is not supported yet"),
        ("-c r.rgen r.rmiss", "would both be written to 'r.spv'"),
        ("-c a.vert r.rgen -o out", "cannot specify -o"),
        ("x.glsl -fshader-stage=vert", "no -fshader-stage specified ahead"),
        ("x.hlsl", "HLSL is not supported"),
        ("a.vert -O2", "invalid value '2' in '-O2'"),
        ("a.vert -q", "unknown argument: '-q'"),
        ("a.vert -o", "argument to '-o' is missing"),
        ("a.vert -DGL_MINE", "cannot be defined"),
        ("a.vert -flimit=MaxLights", "missing value after limit"),
        ("a.vert -mfmt=c -S", "cannot emit"),
        ("missing.vert", "cannot open input file: 'missing.vert'"),
        ("folder.vert", "cannot open input file: 'folder.vert'"),
        ("a.vert -o no/such", "cannot open output file: 'no/such'"),
        ("opt a.vert -o out", "a.vert:1: error:"),
        ("opt a.vert -O2", "invalid value '2' in '-O2'"),
        ("opt a.vert -fpreserve", "unknown argument: '-fpreserve'"),
        ("reflect a.vert -std=451", "invalid value '451' in '-std=451'"),
        ("build --unknown", "unexpected argument"),
    ] {
        sandbox.run(line).fails_with(message);
    }
    assert_eq!(sandbox.names("").len(), 5);
}

#[test]
fn every_input_is_tried_and_messages_keep_their_order() {
    let names: Vec<_> = (10..40).map(|number| format!("{number}.vert")).collect();
    let files: Vec<_> =
        names.iter().zip([BROKEN, WARNS].into_iter().cycle()).map(|(name, text)| (&**name, text)).collect();
    let sandbox = Sandbox::new(&files);
    sandbox.write("10.vert.spv", "old");
    let run = sandbox.run(&format!("-c {}", names.join(" "))).fails_with("\n15 warnings and 15 errors generated.\n");
    let order: Vec<_> = run.stderr.lines().filter_map(|line| line.split_once(":2: ")).map(|(name, _)| name).collect();
    assert_eq!(order, names);
    assert_eq!((sandbox.names("").len(), sandbox.text("10.vert.spv")), (30 + 15 + 1, "old".to_owned()));
}

#[test]
fn warnings_can_be_dropped_or_promoted() {
    let sandbox = Sandbox::new(&[("a.vert", WARNS)]);
    sandbox.run("a.vert -Werror").fails_with("a.vert:2: error: '#extension' : extension not supported: GL_EXT_made_up");
    assert_eq!(sandbox.names(""), ["a.vert"]);
    assert_eq!(sandbox.run("a.vert -w -Werror").succeeds().stderr, "");
}

#[test]
fn messages_come_as_json_or_in_colour() {
    let sandbox = Sandbox::new(&[("b.vert", BROKEN)]);
    let message: serde_json::Value = serde_json::from_str(&sandbox.run("b.vert --message-format=json").stderr).unwrap();
    let label = &message["labels"][0];
    assert_eq!((&message["file"], &message["severity"]), (&"b.vert".into(), &"error".into()));
    assert_eq!([&label["line"], &label["column"], &label["end_column"]], [2, 15, 22]);
    sandbox.run("b.vert --color=always").fails_with("\x1b[31merror:");
    assert!(!sandbox.run("b.vert").stderr.contains('\x1b'));
}

#[test]
fn includes_are_found_in_order() {
    let source =
        "#version 450\n#include \"x.h\"\n#include <x.h>\n#include \"deep\\y.h\"\n#include \"../two/deep/y.h\"\n";
    let files =
        [("in/a.vert", source), ("in/x.h", "beside"), ("x.h", "current"), ("one/x.h", "one"), ("two/x.h", "two")];
    let sandbox = Sandbox::new(&files);
    sandbox.write("two/deep/y.h", "#pragma once\ndeep");
    let run = sandbox.run("-E in/a.vert -I one -Itwo").succeeds();
    let text: Vec<_> = run.text().lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert_eq!(text, ["beside", "one", "deep"]);
}

#[test]
fn depfiles_are_escaped_except_for_standard_input() {
    let sandbox = Sandbox::new(&[("a.vert", WITH_INCLUDE), ("a b/$x#.h", "")]);
    assert_eq!(sandbox.run("-M a.vert -MP").text(), "a.vert.spv: a.vert a\\ b/$$x\\#.h\na\\ b/$$x\\#.h:\n");
    assert_eq!(sandbox.run("-M a.vert -MT $(OUT)").text(), "$(OUT): a.vert a\\ b/$$x\\#.h\n");
    let run = sandbox.run_program(
        PROGRAM,
        "-x glsl -fshader-stage=vert -fentry-point=main -MD -MF deps -o - -",
        WITH_INCLUDE,
    );
    assert_eq!(run.succeeds().stdout[..4], 0x0723_0203_u32.to_ne_bytes());
    assert_eq!(sandbox.text("deps"), "-: <stdin> a b/$x#.h\n");
}

#[test]
fn words_can_be_written_as_text() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER)]);
    let binary = sandbox.run("a.vert -o -").stdout;
    for (flag, open, close) in [("-mfmt=num", "", "\n"), ("-mfmt=c", "{", "}\n"), ("--emit=rust", "[", "u32]\n")] {
        let run = sandbox.run(&format!("a.vert -o - {flag}"));
        let words = run.text().strip_prefix(open).unwrap().strip_suffix(close).unwrap().split(',');
        let bytes = words.flat_map(|word| u32::from_str_radix(&word.trim()[2..], 16).unwrap().to_ne_bytes());
        assert_eq!(bytes.collect::<Vec<_>>(), binary, "{flag}");
    }
}

#[test]
fn opt_specializes_binary_and_assembly() {
    let sandbox = Sandbox::new(&[("a.frag", SPECIALIZABLE)]);
    sandbox.run("-S a.frag").succeeds();
    sandbox.run("a.frag.spvasm").succeeds();
    for input in ["opt a.spv", "opt a.frag.spvasm", "a.frag -o -"] {
        let frozen = sandbox.run(&format!("{input} -O -S --specialize 3=21 --freeze")).succeeds();
        assert!(frozen.text().contains("OpConstant %int 42") && !frozen.text().contains("SpecId"), "{}", frozen.text());
        assert!(sandbox.run(&format!("{input} -O -S --specialize=3=21")).text().contains("OpSpecConstant %int 21"));
        sandbox.run(&format!("{input} -S --specialize 3=half")).fails_with("specialization constant 3");
    }
    let traced = sandbox.run("opt a.spv -o b.spv --passes dce --print-after all").succeeds();
    assert!(traced.stderr.starts_with("; After dce\n; SPIR-V"), "{}", traced.stderr);
}

#[test]
fn help_and_completions_name_flags_and_subcommands() {
    let sandbox = Sandbox::new(&[]);
    for line in ["--help", "completions bash", "completions zsh", "completions fish", "completions powershell"] {
        let run = sandbox.run(line).succeeds();
        let flag = if line.ends_with("fish") { "-o fauto-bind-uniforms" } else { "-fauto-bind-uniforms" };
        assert!([flag, "build", "opt"].iter().all(|word| run.text().contains(word)), "{line}");
        assert!(!run.text().contains("--fauto"), "{line}");
    }
    assert_eq!(sandbox.run("--show-limits").text().lines().count(), 102);
}

#[cfg(unix)]
#[test]
fn links_and_devices_are_written_through() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER), ("real", "old")]);
    std::os::unix::fs::symlink("real", sandbox.path("link")).unwrap();
    std::os::unix::fs::symlink(PROGRAM, sandbox.path("glslc")).unwrap();
    sandbox.run("a.vert -o link").succeeds();
    assert!(sandbox.path("link").is_symlink());
    assert_eq!(sandbox.read("real"), sandbox.run("a.vert -o /dev/stdout").stdout);
    sandbox.run_program(sandbox.path("glslc"), "", "").fails_with("glslc: error: no input files");
}

#[cfg(unix)]
#[test]
fn a_replaced_output_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER), ("a.spv", "old")]);
    std::fs::set_permissions(sandbox.path("a.spv"), PermissionsExt::from_mode(0o640)).unwrap();
    sandbox.run("a.vert").succeeds();
    assert_eq!(sandbox.path("a.spv").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_is_a_plain_error() {
    let sandbox = Sandbox::new(&[]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    // More than a pipe holds, in case a process that another test is starting has the other end for a moment.
    sandbox.write("a.vert", EMPTY_SHADER.to_owned() + &"\n".repeat(1 << 20));
    let output = sandbox.command(PROGRAM, "-E a.vert").stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"shaderc-rs: error: cannot open output file: '-'"));
}
