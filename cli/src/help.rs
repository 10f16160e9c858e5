//! `--version`, `--show-limits`, and the `--help` of glslc's command line.

use shaderc_rs::options::{Flag, Takes};
use shaderc_rs::{Format, Limit, Pass};

use crate::flags::COMPILE;
use crate::request::Information;
use crate::{Result, console, stand_ins, subcommands};

pub fn print(information: Information, program: &str) -> Result {
    let text = match information {
        Information::Help => help(program),
        Information::Version => format!("shaderc-rs {}\n\nTarget: SPIR-V 1.0\n", env!("CARGO_PKG_VERSION")),
        Information::Limits => {
            Limit::ALL.iter().map(|limit| format!("{} {}\n", limit.name(), limit.default_value())).collect()
        }
    };
    console::write_output("-", text.as_bytes())
}

fn help(program: &str) -> String {
    let mut text = format!(
        "Compile GLSL shaders to SPIR-V\n\nUsage: {program} [options] FILE...\n       {program} COMMAND [--help]\n\n\
         A FILE of - is standard input.\n\nCommands:\n"
    );
    for subcommand in subcommands::ALL {
        text += &row(subcommand.name, subcommand.summary);
    }
    for stand_in in stand_ins::ALL {
        text += &row(stand_in.names[0], stand_in.summary);
    }
    let flags = COMPILE.list();
    let mut titles = Vec::new();
    for listed in &flags {
        if !titles.contains(&listed.title) {
            titles.push(listed.title);
        }
    }
    // The flags that have no help, since they do nothing, come last.
    titles.sort_by_key(|&title| flags.iter().any(|listed| listed.title == title && listed.flag.help.is_empty()));
    for title in titles {
        text += &format!("\n{title}:\n");
        for listed in flags.iter().filter(|listed| listed.title == title) {
            text += &row(&usage(listed.flag), listed.flag.help);
        }
    }
    format!("{text}\n{}\n", formats_and_passes())
}

fn row(name: &str, help: &str) -> String {
    format!("  {name:<34} {help}").trim_end().to_owned() + "\n"
}

fn usage(flag: &Flag) -> String {
    match flag.takes {
        Takes::Nothing { .. } => flag.name.to_owned(),
        Takes::Attached { placeholder } => flag.with_attached(placeholder),
        Takes::Optional { placeholder, .. } => format!("{}[={placeholder}]", flag.name),
        Takes::Either { placeholder } | Takes::Next { placeholder } | Takes::Staged { placeholder } => {
            format!("{} {placeholder}", flag.name)
        }
    }
}

pub fn formats_and_passes() -> String {
    let formats: Vec<_> = Format::names().collect();
    let passes: Vec<_> = Pass::ALL.iter().map(|pass| pass.name()).collect();
    format!("Formats: {}\nPasses: {}", formats.join(", "), passes.join(", "))
}
