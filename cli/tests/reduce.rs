//! The `reduce` subcommand. Its tests are shell scripts, or batch files on Windows.

mod sandbox;

use sandbox::{PROGRAM, Sandbox};

const SHADER: &str = "#version 450
    layout(binding = 0) buffer Data { vec4 unused; uint n; float values[]; };
    float wave(float x) { return x > 1.0 ? sin(x) : atan(x, 2.0); }
    void main() {
        for (uint i = 0u; i < n; i++) {
            switch (i % 3u) {
                case 0u: values[i] = wave(values[i]); break;
                case 1u: continue;
                default: values[i] *= 2.0;
            }
        }
    }";

/// With a text and a module, it succeeds if the disassembly holds the text.
const HAS: &str = if cfg!(windows) { r".\has.bat" } else { "sh has.sh" };

fn sandbox() -> Sandbox {
    let program = std::path::absolute(PROGRAM).unwrap().display().to_string();
    let script = format!("'{program}' opt \"$2\" -S | grep -q \"$1\"\n");
    let batch = format!("\"{program}\" opt %2 -S | find \"%1\"\r\nexit %errorlevel%\r\n");
    let sandbox = Sandbox::new(&[("a.comp", SHADER), ("has.sh", &script), ("has.bat", &batch)]);
    sandbox.run("a.comp -o a.spv").succeeds();
    sandbox
}

/// The opcodes in the functions of a module.
fn code(sandbox: &Sandbox, module: &str) -> String {
    let run = sandbox.run(&format!("opt {module} -S")).succeeds();
    let opcodes = run.text().split_whitespace().filter_map(|word| word.strip_prefix("Op"));
    opcodes.skip_while(|&opcode| opcode != "Function").collect::<Vec<_>>().join(" ")
}

#[test]
fn only_what_the_test_needs_is_left() {
    let sandbox = sandbox();
    let run = sandbox.run(&format!("reduce a.spv -o small.spv -- {HAS} OpFMul")).succeeds();
    assert_eq!(code(&sandbox, "small.spv"), "Function Label FMul Return FunctionEnd");
    assert!(run.stderr.contains(&format!("to {} bytes", sandbox.read("small.spv").len())), "{}", run.stderr);

    assert_eq!(sandbox.run(&format!("reduce a.spv -o parallel.spv -j 3 -q -- {HAS} OpFMul")).succeeds().stderr, "");
    assert_eq!(sandbox.read("parallel.spv"), sandbox.read("small.spv"));
}

#[test]
fn a_construct_that_the_test_needs_loses_its_surroundings() {
    let sandbox = sandbox();
    sandbox.run(&format!("reduce a.spv -o small.spv -- {HAS} OpSwitch")).succeeds();
    assert_eq!(code(&sandbox, "small.spv"), "Function Label SelectionMerge Switch Label Return FunctionEnd");
}

#[test]
fn the_step_limit_bounds_the_tests_and_is_no_failure() {
    let sandbox = sandbox();
    let run = sandbox
        .run(&format!("reduce a.spv -o small.spv --step-limit=5 --temp-file-prefix=try_ -- {HAS} OpFMul"))
        .succeeds();
    assert!(run.stderr.contains("in 5 tests, which is the step limit"), "{}", run.stderr);
    assert_eq!(sandbox.names("").iter().filter(|name| name.starts_with("try_")).count(), 5);
    assert!(sandbox.read("small.spv").len() < sandbox.read("a.spv").len());
}

#[test]
fn a_target_function_confines_the_changes() {
    let sandbox = sandbox();
    sandbox.run(&format!("reduce a.spv -o small.spv --target-function=1 -- {HAS} OpCapability")).succeeds();
    let code = code(&sandbox, "small.spv");
    assert!(code.starts_with("Function Label Return FunctionEnd Function") && code.contains("ExtInst"), "{code}");
    sandbox
        .run(&format!("reduce a.spv -o small.spv --target-function=2 -- {HAS} OpCapability"))
        .fails_with("id 2 is not a function");
}

#[cfg(unix)]
#[test]
fn a_test_that_hangs_is_ended_with_what_it_started() {
    let sandbox = sandbox();
    // `cat` ends only once every process that holds the pipe has.
    sandbox.write("hang.sh", "sleep 600 > pipe &\nwait\n");
    sandbox.write(
        "run.sh",
        format!("mkfifo pipe\ncat pipe &\n'{PROGRAM}' reduce a.spv -o small.spv --timeout 0.5 -- sh hang.sh\nwait\n"),
    );
    let run = sandbox.run_program("sh", "run.sh", "");
    assert!(run.stderr.contains("does not find the input interesting"), "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn an_interruption_keeps_the_best_so_far() {
    let sandbox = sandbox();
    sandbox.write("stop.sh", "echo >> runs\nif [ $(wc -l < runs) -gt 3 ]; then kill -INT $PPID; sleep 600; fi\n");
    sandbox.run("reduce a.spv -o small.spv -- sh stop.sh").fails_with("interrupted; 'small.spv' is reduced from");
    assert!(sandbox.read("small.spv").len() < sandbox.read("a.spv").len());
}

#[test]
fn mistakes_are_named() {
    let sandbox = sandbox();
    sandbox
        .run(&format!("reduce a.spv -o small.spv -- {HAS} OpKill"))
        .fails_with("does not find the input interesting");
    sandbox.run("reduce a.spv -o small.spv -- ./missing").fails_with("cannot run the test './missing'");
    sandbox.run(&format!("reduce a.comp -o small.spv -- {HAS} OpCapability")).fails_with("not a SPIR-V module");
    assert!(!sandbox.path("small.spv").exists());
}
