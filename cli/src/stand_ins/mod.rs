//! The command lines of other tools. The program's name chooses one, or its first argument does.

mod glslang;
mod rows;
mod spirv_opt;

use std::process::ExitCode;

pub struct StandIn {
    /// The first is the one that `--help` lists.
    pub names: &'static [&'static str],
    pub summary: &'static str,
    pub run: fn(&[String]) -> ExitCode,
}

pub static ALL: &[StandIn] = &[
    StandIn { names: &["glslang", "glslangValidator"], summary: "Take glslang's command line", run: glslang::run },
    StandIn { names: &["spirv-opt"], summary: "Take spirv-opt's command line", run: spirv_opt::run },
];

/// The stand-in that a command line is meant for, and the arguments that are its own.
pub fn choose<'a>(program: &str, arguments: &'a [String]) -> Option<(&'static StandIn, &'a [String])> {
    // Windows starts a program by its name in any case.
    let find = |word: &str| ALL.iter().find(|it| it.names.iter().any(|name| name.eq_ignore_ascii_case(word)));
    if let Some(stand_in) = find(program) {
        return Some((stand_in, arguments));
    }
    let (first, rest) = arguments.split_first()?;
    Some((find(first)?, rest))
}
