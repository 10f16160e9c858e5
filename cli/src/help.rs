//! `--help`, `--version` and `--show-limits`.

use clap::CommandFactory;
use shaderc_rs::{Format, Limit, Pass};

use crate::arguments::Information;
use crate::flags::{Section, Takes};
use crate::{OPT_SUMMARY, REFLECT_SUMMARY, Result, Subcommand, console};

/// Prints the information. `introduction` gives the start of the help text.
pub fn print(information: Information, sections: &[Section], introduction: impl FnOnce() -> String) -> Result {
    let text = match information {
        Information::Help => introduction() + &options(sections),
        Information::Version => format!("shaderc-rs {}\n\nTarget: SPIR-V 1.0\n", env!("CARGO_PKG_VERSION")),
        Information::Limits => {
            Limit::ALL.iter().map(|limit| format!("{} {}\n", limit.name(), limit.default_value())).collect()
        }
    };
    console::write_output("-", text.as_bytes())
}

/// The name and summary of each subcommand.
pub fn subcommands() -> Vec<(String, String)> {
    let command = Subcommand::command();
    let summary = |command: &clap::Command| command.get_about().map(ToString::to_string).unwrap_or_default();
    let others = command.get_subcommands().map(|command| (command.get_name().to_owned(), summary(command)));
    let own = [("opt", OPT_SUMMARY), ("reflect", REFLECT_SUMMARY)];
    own.map(|(name, summary)| (name.to_owned(), summary.to_owned())).into_iter().chain(others).collect()
}

pub fn row(name: &str, help: &str) -> String {
    format!("  {name:<34} {help}").trim_end().to_owned() + "\n"
}

fn options(sections: &[Section]) -> String {
    let mut text = String::new();
    for section in sections {
        text += &format!("\n{}:\n", section.title);
        text.extend(section.flags.iter().map(|flag| match flag.takes {
            Takes::Nothing => row(flag.name, flag.help),
            Takes::Attached(value) => row(&format!("{}{value}", flag.name), flag.help),
            Takes::Next(value) | Takes::Either(value) => row(&format!("{} {value}", flag.name), flag.help),
        }));
    }
    let formats: Vec<_> = Format::names().collect();
    let passes: Vec<_> = Pass::ALL.iter().map(|pass| pass.name()).collect();
    text + &format!("\nFormats: {}\nPasses: {}\n", formats.join(", "), passes.join(", "))
}
