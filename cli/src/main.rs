//! The `shaderc-rs` command: glslc's command line, subcommands for what glslc lacks, and stand-ins for other tools.

mod build_files;
mod clap_flags;
mod compile;
mod console;
mod depfile;
mod flags;
mod glslc;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod help;
mod mistyped;
mod request;
mod stand_ins;
mod subcommands;
#[cfg(test)]
mod table_tests;
#[cfg(windows)]
mod wildcards;

use std::ffi::OsString;
use std::process::ExitCode;

use crate::console::Console;

/// What stops a command, as the text after `shaderc-rs: error:`.
type Result<T = ()> = std::result::Result<T, String>;

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    heap::prefer_huge_pages();
    shaderc_rs::with_enough_stack(run_command_line)
}

fn run_command_line() -> ExitCode {
    let mut arguments = std::env::args_os();
    let mut console = Console::new(arguments.next().as_deref());
    let arguments = as_text(arguments);
    #[cfg(windows)]
    let arguments = arguments.map(wildcards::expand);
    let outcome = match arguments {
        Ok(arguments) => match stand_ins::choose(console.program(), &arguments) {
            Some((stand_in, arguments)) => return (stand_in.run)(arguments),
            None => run(&arguments, &mut console),
        },
        Err(problem) => Err(problem),
    };
    if let Err(problem) = outcome {
        console.error(&problem);
    }
    console.help_after_failure(|| {
        let meant = mistyped::subcommand(std::env::args_os().nth(1)?.to_str()?)?;
        Some(format!("did you mean `{} {meant}`?", console.program()))
    });
    console.finish()
}

fn as_text(arguments: std::env::ArgsOs) -> Result<Vec<String>> {
    let not_text = |argument: OsString| format!("an argument is not UTF-8: '{}'", argument.display());
    arguments.map(|argument| argument.into_string().map_err(not_text)).collect()
}

fn run(arguments: &[String], console: &mut Console) -> Result {
    // Setting clap up would take longer than most compiles, so only a subcommand pays for it.
    match arguments.first().and_then(|word| subcommands::find(word)) {
        Some(subcommand) => subcommand.parse_and_run(&arguments[1..], console),
        None => compile::run(arguments, console),
    }
}
