//! The `check` subcommand.

use shaderc_rs::{Compiler, Failure, Source};

use super::{Invocation, Subcommand};
use crate::console::{self, Console};
use crate::flags::{self, FlagSet, Options};
use crate::{Result, clap_flags, compile, help};

pub const SUBCOMMAND: Subcommand = Subcommand {
    name: "check",
    summary: "Check shaders by their dialect's rules, and write nothing",
    flags: FlagSet { own: &[flags::SOURCE, flags::MESSAGES, flags::VERSION], options: Options::All },
    arguments: |command| command.arg(clap_flags::inputs("GLSL; - is standard input")),
    run,
};

fn run(invocation: &Invocation<'_>, console: &mut Console) -> Result {
    let request = invocation.request(console)?;
    if let Some(information) = request.information {
        return help::print(information, console.program());
    }
    if request.inputs.is_empty() {
        return Err("no input files".to_owned());
    }
    for input in &request.inputs {
        let source =
            Source { name: console::input_name(input.path), text: &compile::read(input)?, kind: compile::kind(input) };
        let result = Compiler::default().check(source, &request.options);
        if result.output == Err(Failure::NoStage) {
            return Err(compile::no_stage(input.path));
        }
        console.compilation(&result);
    }
    Ok(())
}
