//! The `shaderc-rs` command: glslc's command line, and subcommands for what glslc lacks.

mod arguments;
mod build;
mod build_files;
mod compile;
mod completions;
mod console;
mod depfile;
mod flags;
mod help;
mod optimize;
mod reduce;
mod reflect;

use std::process::ExitCode;

use clap::Parser;

use crate::console::Console;

/// What stops a command, as the text after `shaderc-rs: error:`.
type Result<T = ()> = std::result::Result<T, String>;

/// The subcommands that have ordinary options. `opt` and `reflect` share glslc's flags, and so its parser.
#[derive(Parser)]
#[command(name = "shaderc-rs")]
enum Subcommand {
    /// Compile a tree of shaders and their permutations, in parallel and with a cache
    Build(build::Arguments),
    /// Shrink a SPIR-V module for as long as a test finds it interesting
    Reduce(reduce::Arguments),
    /// Print a script that completes this command's options in a shell
    Completions(completions::Arguments),
}

const OPT_SUMMARY: &str = "Optimise a SPIR-V module from any compiler";
const REFLECT_SUMMARY: &str = "Describe the interface of a shader, or check the stages of a pipeline";

fn main() -> ExitCode {
    let mut arguments = std::env::args_os();
    let mut console = Console::new(arguments.next().as_deref());
    let arguments: Result<Vec<_>> = arguments
        .map(|argument| {
            argument.into_string().map_err(|text| format!("an argument is not UTF-8: '{}'", text.display()))
        })
        .collect();
    if let Err(problem) = arguments.and_then(|arguments| run(&arguments, &mut console)) {
        console.error(&problem);
    }
    console.finish()
}

fn run(arguments: &[String], console: &mut Console) -> Result {
    match arguments.first().map(String::as_str) {
        Some("opt") => optimize::run(&arguments[1..], console),
        Some("reflect") => reflect::run(&arguments[1..], console),
        // Setting clap up would take longer than most compiles, so only a subcommand pays for it.
        Some(word) if <Subcommand as clap::Subcommand>::has_subcommand(word) => run_subcommand(arguments, console),
        _ => compile::run(arguments, console),
    }
}

fn run_subcommand(arguments: &[String], console: &mut Console) -> Result {
    let is_build = arguments[0] == "build";
    let arguments = arguments.iter().map(|word| if is_build && word == "-Os" { "--optimize-size" } else { word });
    match Subcommand::try_parse_from([console.program()].into_iter().chain(arguments)) {
        Ok(Subcommand::Build(arguments)) => build::run(arguments, console),
        Ok(Subcommand::Reduce(arguments)) => reduce::run(&arguments),
        Ok(Subcommand::Completions(arguments)) => completions::run(&arguments),
        Err(help) if !help.use_stderr() => console::write_output("-", help.to_string().as_bytes()),
        Err(error) => Err(error.to_string().trim_start_matches("error: ").trim_end().to_owned()),
    }
}
