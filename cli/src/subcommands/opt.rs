//! The `opt` subcommand.

use shaderc_rs::{Compiler, Format};

use super::{Invocation, Subcommand};
use crate::console::{self, Console};
use crate::flags::{self, FlagSet, Options};
use crate::{Result, clap_flags, compile, help};

pub const SUBCOMMAND: Subcommand = Subcommand {
    name: "opt",
    summary: "Optimise a SPIR-V module from any compiler",
    flags: FlagSet {
        own: &[flags::OUTPUT, flags::OPTIMIZATION, flags::MESSAGES, flags::VERSION],
        options: Options::ForSpirv,
    },
    arguments: |command| command.arg(clap_flags::inputs("A binary or assembly; - is standard input")),
    run,
};

fn run(invocation: &Invocation<'_>, console: &mut Console) -> Result {
    let request = invocation.request(console)?;
    if let Some(information) = request.information {
        return help::print(information, console.program());
    }
    let [input] = &request.inputs[..] else { return Err("opt takes one input file".to_owned()) };
    let format = request.output_format()?;
    let output = match request.output {
        Some(path) => path,
        None if format == Format::Spirv => return Err("opt needs -o to name its output file".to_owned()),
        None => "-",
    };
    let module = console::read_input(input.path)?;
    // A binary may be optimised in place. Assembly is a source, with comments that would be lost.
    if format.is_translation() || shaderc_rs::words_from_bytes(&module).is_err() {
        compile::keep_sources(output, [input.path].into_iter())?;
    }
    let result = Compiler::default().optimize(console::input_name(input.path), &module, format, &request.options);
    console.compilation(&result);
    if let Ok(module) = result.output {
        console::write_output(output, module.as_bytes())?;
    }
    Ok(())
}
