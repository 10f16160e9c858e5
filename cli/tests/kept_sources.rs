//! No command writes over a file that it reads, and a file that it writes has ordinary permissions.

mod sandbox;

use sandbox::{EMPTY_SHADER, Sandbox};

#[test]
fn an_output_or_depfile_never_replaces_an_input_or_include() {
    let shader = "#version 450\n#include \"x.h\"\nvoid main() {}\n";
    let sandbox = Sandbox::new(&[("a.vert", shader), ("x.h", "int x;\n")]);
    sandbox.run("-S a.vert -o a.spvasm").succeeds();
    let before = sandbox.files("");
    for file in ["a.vert", "./x.h"] {
        for line in ["-o", "-S -o", "-E -o", "-M -MF", "-M -o", "-o b.spv -MD -MF", "-MD -MF b.d -o"] {
            sandbox.run(&format!("a.vert {line} {file}")).fails_with("would replace the input");
        }
        sandbox.run(&format!("reflect a.vert -o {file}")).fails_with("would replace the input");
    }
    sandbox.run("a.vert -Dmain=1 -MD -MF a.vert").fails_with("would replace the input");
    sandbox.run("opt a.spvasm -o a.spvasm").fails_with("would replace the input");
    assert_eq!(sandbox.files(""), before);
    sandbox.run("a.vert -o a.spv").succeeds();
    sandbox.run("opt -O a.spv -o a.spv").succeeds();
}

#[test]
fn an_output_has_the_permissions_of_any_new_file() {
    let sandbox = Sandbox::new(&[("a.vert", EMPTY_SHADER)]);
    sandbox.run("a.vert -o a.spv").succeeds();
    let permissions = |name| sandbox.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("a.spv"), permissions("a.vert"));
}
