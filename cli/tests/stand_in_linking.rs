//! glslang's command line with several files: what they share, and whose fault an error is.

mod sandbox;

use sandbox::Sandbox;

const CALLER: &str = "#version 450\nvec4 f();\nvoid main() { gl_Position = f(); }";
const CALLEE: &str = "#version 450\nvec4 f() { return vec4(1); }";
const COMPILE_FAILED: Option<i32> = Some(2);
const LINK_FAILED: Option<i32> = Some(3);

#[test]
fn the_status_tells_a_failed_link_from_a_failed_compile() {
    let sandbox = Sandbox::new(&[
        ("caller.vert", CALLER),
        ("callee.vert", CALLEE),
        ("recursive.vert", "#version 450\nvoid f() { f(); }\nvoid main() { f(); }"),
        ("stops.vert", "#version 450\n#error f is called but never defined\nvoid main() {}"),
        ("a.vert", "#version 450\nlayout(location = 0) out vec4 v;\nvoid main() { v = vec4(1); }"),
        ("a.frag", "#version 450\nlayout(location = 0) flat in int v;\nvoid main() { gl_FragDepth = v; }"),
    ]);
    for (files, status) in [
        ("stops.vert", COMPILE_FAILED),
        ("stops.vert callee.vert", COMPILE_FAILED),
        ("--lto stops.vert a.frag", COMPILE_FAILED),
        ("caller.vert", LINK_FAILED),
        ("callee.vert", LINK_FAILED),
        ("recursive.vert", LINK_FAILED),
        ("caller.vert callee.vert a.vert", LINK_FAILED),
        ("--lto a.vert a.frag", LINK_FAILED),
    ] {
        let outcome = sandbox.run(&format!("glslang -V {files}"));
        assert_eq!(outcome.status, status, "{files}: {outcome:?}");
        assert_eq!(outcome.stderr.contains("ERROR: Linking "), status == LINK_FAILED, "{files}: {outcome:?}");
    }
}

#[test]
fn stages_share_one_block_of_loose_uniforms() {
    let sandbox = Sandbox::new(&[
        ("a.vert", "#version 450\nuniform vec4 a;\nuniform float s;\nvoid main() { gl_Position = a * s; }"),
        ("a.frag", "#version 450\nuniform float s;\nvoid main() { gl_FragDepth = s; }"),
    ]);
    sandbox.run("glslang -V -R --amb a.vert a.frag").succeeds();
    for module in ["vert.spv", "frag.spv"] {
        let words = shaderc_rs::words_from_bytes(&sandbox.read(module)).unwrap();
        let assembly = shaderc_rs::glslang::disassemble(&words).unwrap();
        assert!(assembly.contains(" 1 \"s\"") && assembly.contains(" 1 Offset 16"), "{assembly}");
    }
}

#[test]
fn a_preamble_has_lines_of_its_own_and_moves_no_others() {
    let broken = "#version 450\n\nvec4 f() { return missing; }";
    let sandbox = Sandbox::new(&[("caller.vert", CALLER), ("callee.vert", CALLEE), ("broken.vert", broken)]);
    let flags = "-DA -DB -DC -DD -P#extension~GL_EXT_scalar_block_layout:enable -Pconst~int~k=1;";
    sandbox.run(&format!("glslang -V {flags} caller.vert callee.vert")).succeeds();
    let joined = sandbox.run(&format!("glslang -V {flags} caller.vert broken.vert"));
    assert!(joined.stderr.contains("ERROR: broken.vert:3: "), "{joined:?}");
    let text = sandbox.run(&format!("glslang -E {flags} broken.vert")).succeeds().stdout;
    sandbox.write("again.vert", text);
    let again = sandbox.run("glslang -V again.vert");
    assert!(again.stderr.contains("ERROR: again.vert:3: "), "{again:?}");
}

#[cfg(unix)]
#[test]
fn a_unit_may_have_a_quote_in_its_name() {
    let sandbox = Sandbox::new(&[("caller.vert", CALLER), ("a\"b.vert", CALLEE)]);
    sandbox.run("glslang -V caller.vert a\"b.vert").succeeds();
}
