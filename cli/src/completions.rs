//! Shell completion scripts. clap's generators cannot spell glslc's long flags, which have one dash.

use clap::{Args, CommandFactory, ValueEnum};

use crate::flags::{COMPILE, OPT, REFLECT, Section};
use crate::{Result, Subcommand, console, help};

#[derive(Args)]
pub struct Arguments {
    shell: Shell,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shell {
    Bash,
    Zsh,
    Fish,
    Powershell,
}

/// A script is its start, one case for each subcommand, a last case for a plain compile, and its end. In a case, `NAME`
/// stands for the subcommand and `WORDS` for what can be completed. Every shell falls back to file names.
fn template(shell: Shell) -> [&'static str; 4] {
    const CASE: &str = "    NAME) choices='WORDS' ;;\n";
    const LAST_CASE: &str = "    *) choices='WORDS' ;;\n";
    match shell {
        Shell::Bash => [
            "_shaderc_rs() {\n  local choices\n  case ${COMP_WORDS[1]} in\n",
            CASE,
            LAST_CASE,
            "  esac\n  COMPREPLY=()\n  [[ -n $2 ]] && COMPREPLY=($(compgen -W \"$choices\" -- \"$2\"))\n  \
             [[ $COMPREPLY == *= ]] && compopt -o nospace\n  return 0\n}\ncomplete -o default -F _shaderc_rs shaderc-rs\n",
        ],
        Shell::Zsh => [
            "#compdef shaderc-rs\n_shaderc_rs() {\n  local choices\n  case $words[2] in\n",
            CASE,
            LAST_CASE,
            "  esac\n  [[ -n $PREFIX ]] && compadd -S '' -- ${=choices}\n  _files\n}\ncompdef _shaderc_rs shaderc-rs\n",
        ],
        Shell::Fish => [
            "function __shaderc_rs_words\n  set -l line (commandline -opc) ''\n  switch $line[2]\n",
            "    case NAME\n      string split -- ' ' 'WORDS'\n",
            "    case '*'\n      string split -- ' ' 'WORDS'\n",
            "  end\nend\ncomplete -c shaderc-rs -a '(__shaderc_rs_words)'\n",
        ],
        Shell::Powershell => [
            "Register-ArgumentCompleter -Native -CommandName shaderc-rs -ScriptBlock {\n  param($word, $line)\n  \
             $words = switch (\"$($line.CommandElements[1])\") {\n",
            "    'NAME' { 'WORDS' }\n",
            "    default { 'WORDS' }\n",
            "  }\n  if ($word) { $words.Split(' ') | Where-Object { $_.StartsWith($word) } }\n}\n",
        ],
    }
}

fn flag_names(sections: &[Section]) -> Vec<String> {
    sections.iter().flat_map(|section| section.flags).map(|flag| flag.name.to_owned()).collect()
}

pub fn run(arguments: &Arguments) -> Result {
    let [start, case, last_case, end] = template(arguments.shell);
    let fill =
        |case: &str, name: &str, words: Vec<String>| case.replace("NAME", name).replace("WORDS", &words.join(" "));
    let mut script = start.to_owned() + &fill(case, "opt", flag_names(OPT));
    script += &fill(case, "reflect", flag_names(REFLECT));
    for command in Subcommand::command().get_subcommands() {
        let options = command.get_arguments().filter_map(|option| Some(format!("--{}", option.get_long()?)));
        script += &fill(case, command.get_name(), options.chain(["--help".to_owned()]).collect());
    }
    let subcommands = help::subcommands().into_iter().map(|(name, _)| name);
    script += &fill(last_case, "", subcommands.chain(flag_names(COMPILE)).collect());
    console::write_output("-", (script + end).as_bytes())
}
