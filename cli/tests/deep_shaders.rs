//! The deepest shaders fit the stack of the program's main thread and of its others.

mod sandbox;

use sandbox::Sandbox;

/// Just under the limit on nesting.
const NESTED: usize = 240;

fn shader(before: &str, [open, core, close]: [&str; 3], after: &str, depth: usize) -> String {
    let globals = "layout(binding = 0) buffer B { int x; };\nint f(int v) { return v * x; }";
    let (open, close) = (open.repeat(depth), close.repeat(depth));
    format!("#version 450\n{globals}\nvoid main() {{ {before}{open}{core}{close}{after} }}\n")
}

fn sandbox(depth: usize) -> Sandbox {
    Sandbox::new(&[
        ("calls.comp", &shader("x = ", ["f(", "x", ")"], ";", depth)),
        ("built-ins.comp", &shader("x = ", ["max(x, ", "1", ")"], ";", depth)),
        ("conditionals.comp", &shader("x = ", ["x > 0 ? x++ : ", "2", ""], ";", depth)),
        ("switches.comp", &shader("", ["switch (x) { case 1: ", "x++;", "}"], "", depth)),
    ])
}

#[test]
fn nesting_under_the_limit_compiles() {
    let sandbox = sandbox(NESTED);
    for name in sandbox.names("") {
        sandbox.run(&format!("{name} -O")).succeeds();
    }
    sandbox.run("build -j 2").succeeds();
}

#[test]
fn nesting_over_the_limit_is_an_error() {
    let sandbox = sandbox(10 * NESTED);
    for name in sandbox.names("") {
        sandbox.run(&name).fails_with("limit");
    }
    sandbox.run("build -j 2").fails_with("4 failed");
}
