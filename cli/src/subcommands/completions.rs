//! The `completions` subcommand.

use clap::{Args, Command};
use clap_complete::Shell;

use super::{ALL, Subcommand};
use crate::flags::{COMPILE, FlagSet};
use crate::{Result, clap_flags, console};

const PROGRAM: &str = "shaderc-rs";

pub const SUBCOMMAND: Subcommand = Subcommand {
    name: "completions",
    summary: "Print a script that completes this command's options in a shell",
    flags: FlagSet::NONE,
    arguments: Arguments::augment_args,
    run: |invocation, _| run(&invocation.arguments()?),
};

#[derive(Args)]
struct Arguments {
    shell: Shell,
}

fn run(&Arguments { shell }: &Arguments) -> Result {
    let mut command = clap_flags::add_flags(Command::new(PROGRAM), &COMPILE)
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .subcommands(ALL.iter().map(|subcommand| subcommand.command()));
    // The plain command's `--help` is a flag of ours, and turning clap's off reaches the subcommands too.
    command = command.mut_subcommands(|subcommand| {
        subcommand.arg(clap::Arg::new("help").long("help").action(clap::ArgAction::Help).help("Print help"))
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, PROGRAM, &mut script);
    let (two_dashes, one_dash) = if shell == Shell::Fish { ("-l ", "-o ") } else { ("--", "-") };
    let mut script = clap_flags::remove_dashes(String::from_utf8_lossy(&script).into(), &COMPILE, two_dashes, one_dash);
    script += files_too(shell);
    console::write_output("-", script.as_bytes())
}

/// zsh offers file names only where a script asks for them, and the first argument can be a file or a subcommand.
fn files_too(shell: Shell) -> &'static str {
    match shell {
        Shell::Zsh => {
            "\n_shaderc-rs_or_files() { _shaderc-rs \"$@\"; _files }\ncompdef _shaderc-rs_or_files shaderc-rs\n"
        }
        _ => "",
    }
}
