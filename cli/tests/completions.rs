//! The completion script, as bash runs it.

mod sandbox;

use sandbox::Sandbox;

const COMPLETE: &str = r#"source ./script
COMP_WORDS=(shaderc-rs "$@") COMP_CWORD=$#
_shaderc-rs shaderc-rs "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[*]}"
"#;

#[test]
fn bash_completes_each_command_from_its_own_flags() {
    let sandbox = Sandbox::new(&[("complete", COMPLETE)]);
    sandbox.write("script", sandbox.run("completions bash").succeeds().stdout);
    for (line, words) in [
        ("bu", "build"),
        ("a.vert -finv", "-finvert-y"),
        ("opt -finv", ""),
        ("opt -fpreserve-n", "-fpreserve-names"),
        ("build --wat", "--watch"),
    ] {
        let run = sandbox.run_program("bash", &format!("complete {line}"), "").succeeds();
        assert_eq!(run.text().trim_end(), words, "{line}");
    }
}
