//! Runs each file in `passes/`, with the declarations of `prelude.spvasm`, and the verifier after every pass.
//!
//! `; run:` names passes, or is `-O` or `-Os`. `; options:` may hold `-g`, `preserve-bindings`, `preserve-names`,
//! `freeze` and `ID=VALUE`. The expectation is the functions, after any global line that holds a word of `; show:`.

use file_tests::{Case, check_folder};
use ir::spv::Version;
use shaderc_rs_opt::{Freeze, Options, Pipeline, optimize_and_watch};

/// The sections of a module before its types, by how their lines start.
const SECTIONS: [&[&str]; 8] = [
    &["OpCapability"],
    &["OpExtension"],
    &["%glsl", "%tools"],
    &["OpMemoryModel", "OpEntryPoint"],
    &["OpExecutionMode"],
    &["%file"],
    &["OpName"],
    &["OpDecorate", "OpMemberDecorate"],
];

fn assemble(case: &Case) -> Vec<u32> {
    let mut lines: Vec<&str> = include_str!("prelude.spvasm").lines().chain(case.input.lines()).collect();
    let section = |line: &&str| SECTIONS.iter().position(|starts| starts.iter().any(|start| line.starts_with(start)));
    lines.sort_by_key(|line| section(line).unwrap_or(SECTIONS.len()));
    ir::assemble(&lines.join("\n"), Version::V1_3).unwrap_or_else(|error| panic!("{}: {error}", case.name()))
}

fn options(case: &Case) -> Options {
    let pipeline = match case.setting("run").expect("a test says what to run") {
        "-O" => Pipeline::Performance,
        "-Os" => Pipeline::Size,
        names => Pipeline::Passes(names.split_whitespace().map(|name| name.parse().unwrap()).collect()),
    };
    let mut options = Options { pipeline, ..Options::default() };
    for word in case.setting("options").unwrap_or_default().split_whitespace() {
        match word {
            "-g" => {
                options.keep_debug_info = true;
                options.keep_debug_instructions = true;
            }
            "preserve-bindings" => options.preserve_bindings = true,
            "preserve-names" => options.preserve_names = true,
            "freeze" => options.freeze = Freeze::Given,
            _ => options.specializations.push(word.parse().unwrap()),
        }
    }
    options
}

fn run(case: &Case) -> String {
    let mut module = ir::read(&assemble(case)).unwrap_or_else(|error| panic!("{}: {error}", case.name()));
    ir::verify(&module).unwrap_or_else(|violation| panic!("{}: {violation}", case.name()));
    let mut verify = |pass, module: &ir::Module| {
        ir::verify(module).unwrap_or_else(|violation| panic!("{}, after {pass}: {violation}", case.name()));
    };
    if let Err(error) = optimize_and_watch(&mut module, &options(case), &mut verify) {
        return format!("error: {error}");
    }
    let text = ir::disassemble(&ir::write(&module).unwrap()).unwrap();
    let shown = case.setting("show").unwrap_or_default();
    let mut is_in_functions = false;
    let is_shown = |line: &&str| {
        is_in_functions |= line.contains("OpFunction ");
        is_in_functions || shown.split_whitespace().any(|word| line.contains(word))
    };
    text.lines().filter(is_shown).map(|line| format!("{}\n", line.trim())).collect()
}

#[test]
fn passes() {
    check_folder("tests/passes", ";", run);
}
