//! The `completions` subcommand.

use clap::{Arg, ArgAction, Args, Command};
use clap_complete::Shell;

use super::{ALL, Subcommand};
use crate::flags::{COMPILE, FlagSet};
use crate::{Result, clap_flags, console};

/// Stands for the program's name while a script is made: bash's script loses the subcommands of a name with a hyphen.
const STAND_IN: &str = "shadercrs";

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
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut whole_command(), STAND_IN, &mut script);
    let (two_dashes, one_dash) = if shell == Shell::Fish { ("-l ", "-o ") } else { ("--", "-") };
    let script = clap_flags::remove_dashes(String::from_utf8_lossy(&script).into(), &COMPILE, two_dashes, one_dash);
    let script = allow_input_files(script, shell).replace(STAND_IN, "shaderc-rs");
    console::write_output("-", script.as_bytes())
}

fn whole_command() -> Command {
    // glslc's `--help` is a flag of ours, and turning clap's off reaches the subcommands too.
    let help = Arg::new("help").long("help").action(ArgAction::Help).help("Print help");
    clap_flags::add_flags(Command::new(STAND_IN), &COMPILE)
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .subcommands(ALL.iter().map(|subcommand| subcommand.command().arg(help.clone())))
}

/// The scripts for fish and zsh take the first word that is no flag for a subcommand, but it can be an input file.
fn allow_input_files(script: String, shell: Shell) -> String {
    let names: Vec<_> = ALL.iter().map(|subcommand| subcommand.name).collect();
    match shell {
        Shell::Fish => {
            let condition = format!("-n \"not __fish_seen_subcommand_from {}\"", names.join(" "));
            let script = script.replace(&format!("-n \"__fish_{STAND_IN}_needs_command\""), &condition);
            script.replace(&format!("{condition} -f "), &format!("{condition} "))
        }
        Shell::Zsh => script + &ZSH_WRAPPER.replace("NAMES", &names.join("|")),
        _ => script,
    }
}

/// With no subcommand, it hides the earlier words from the generated function.
const ZSH_WRAPPER: &str = "
_shaderc-rs_or_files() {
    if [[ $words[2] != (NAMES) ]]; then
        _files
        words=($words[1] \"$words[CURRENT]\")
        CURRENT=2
    fi
    _shaderc-rs
}
compdef _shaderc-rs_or_files shaderc-rs
";
