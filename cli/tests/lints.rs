//! When lints run, and the advice for a mistyped subcommand.

mod sandbox;

use sandbox::Sandbox;

const SHADER: &str = "#version 450\nlayout(binding = 0) buffer B { float x; };\nvoid main() { x = pow(x, 1 / 2); }\n";
const WARNING: &str = "a.comp:3: warning: 1 / 2 is the integer 0";

#[test]
fn lints_run_only_on_request() {
    let sandbox = Sandbox::new(&[("a.comp", SHADER)]);
    for (line, warns) in [
        ("a.comp", false),
        ("-Wall a.comp", false),
        ("-Wlints a.comp", true),
        ("--warn-lints=integer-division a.comp", true),
        ("-Wlints --allow-lints=integer-division a.comp", false),
        ("check a.comp", true),
        ("check --allow-lints all a.comp", false),
    ] {
        assert_eq!(sandbox.run(line).succeeds().stderr.contains(WARNING), warns, "{line}");
    }
    sandbox.run("--allow-lints=division a.comp").fails_with("no lint is named `division`");
}

#[test]
fn a_mistyped_subcommand_is_named() {
    let sandbox = Sandbox::new(&[("a.comp", SHADER), ("reflex", "")]);
    sandbox.run("biuld").fails_with("did you mean `shaderc-rs build`?");
    sandbox.run("chek a.comp").fails_with("did you mean `shaderc-rs check`?");
    for line in ["reflex", "build.comp", "check missing.comp"] {
        assert!(!sandbox.run(line).stderr.contains("did you mean"), "{line}");
    }
}
