//! Gives clap the flags that subcommands share with glslc's command line.
//!
//! clap has no long flag with one dash, so it knows `-fpreserve-names` as `--fpreserve-names`. [`add_dashes`] puts the
//! second dash in what clap reads, and [`remove_dashes`] takes it out of what clap writes.

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use shaderc_rs::options::{Flag, Takes};

use crate::flags::{Effect, FlagSet, Listed};
use crate::{Result, glslc};

const INPUTS: &str = "inputs";

/// A part of a command line whose place among the others matters.
pub enum Word<'a> {
    Input(&'a str),
    Flag { flag: &'static Flag, effect: Effect, value: &'a str },
}

/// The argument for input files, which [`words`] keeps in order with the flags.
pub fn inputs(help: &'static str) -> Arg {
    Arg::new(INPUTS).value_name("FILE").action(ArgAction::Append).value_hint(ValueHint::FilePath).help(help)
}

pub fn add_flags(command: Command, flags: &FlagSet) -> Command {
    command.args(flags.list().iter().map(argument))
}

fn argument(&Listed { title, flag, .. }: &Listed) -> Arg {
    let name = flag.name.trim_start_matches('-');
    let argument = Arg::new(flag.name).help(flag.help).help_heading(title).action(ArgAction::Append);
    let argument = if flag.is_short() { argument.short(name.chars().next()) } else { argument.long(name) };
    match flag.takes {
        Takes::Nothing { means } => argument.num_args(0).default_missing_value(means),
        Takes::Optional { placeholder, means } => {
            argument.value_name(placeholder).num_args(0..=1).require_equals(true).default_missing_value(means)
        }
        Takes::Attached { placeholder } if is_long_with_one_dash(flag) => {
            // A quote would end the string that holds it in zsh's completion script.
            argument.value_name(placeholder.trim_matches('\'')).require_equals(true)
        }
        Takes::Attached { placeholder }
        | Takes::Either { placeholder }
        | Takes::Next { placeholder }
        | Takes::Staged { placeholder } => argument.value_name(placeholder).allow_hyphen_values(true),
    }
}

fn is_long_with_one_dash(flag: &Flag) -> bool {
    !flag.is_short() && !flag.name.starts_with("--")
}

/// The arguments as `command` can read them.
pub fn add_dashes(arguments: &[String], flags: &FlagSet, command: &Command) -> Result<Vec<String>> {
    let mut spelled = Vec::new();
    let mut rest = arguments.iter();
    while let Some(argument) = rest.next() {
        if argument == "--" {
            spelled.push(argument.clone());
            spelled.extend(rest.cloned());
            break;
        }
        match flags.find(argument).map(|(flag, _)| flag) {
            Some(flag) if is_long_with_one_dash(flag) => match flag.takes {
                Takes::Nothing { .. } => spelled.push(format!("-{argument}")),
                _ => spelled.push(format!("-{}={}", flag.name, glslc::take_value(flag, argument, &mut rest)?)),
            },
            // The next argument is this flag's value, whatever it looks like.
            Some(flag) if argument == flag.name && matches!(flag.takes, Takes::Either { .. }) => {
                spelled.push(argument.clone());
                spelled.extend(rest.next().cloned());
            }
            None if is_unknown_long_flag(argument, command) => return Err(glslc::unknown(argument)),
            _ => spelled.push(argument.clone()),
        }
    }
    Ok(spelled)
}

/// Whether an argument with one dash is not a run of short flags. clap would name only one letter in its message.
fn is_unknown_long_flag(argument: &str, command: &Command) -> bool {
    let Some(letters) = argument.strip_prefix('-') else { return false };
    if letters.starts_with('-') || letters == "h" {
        return false;
    }
    for letter in letters.chars() {
        let Some(known) = command.get_arguments().find(|known| known.get_short() == Some(letter)) else { return true };
        let takes_the_rest =
            known.get_num_args().map_or(known.get_action().takes_values(), |count| count.takes_values());
        if takes_the_rest {
            break;
        }
    }
    false
}

/// Replaces what clap writes before a long flag's name, `two_dashes`, for each flag that has only one.
pub fn remove_dashes(mut text: String, flags: &FlagSet, two_dashes: &str, one_dash: &str) -> String {
    for Listed { flag, .. } in flags.list() {
        if is_long_with_one_dash(flag) {
            let name = flag.name.trim_start_matches('-');
            text = text.replace(&format!("{two_dashes}{name}"), &format!("{one_dash}{name}"));
        }
    }
    text
}

/// The inputs and the flags that clap found, in the order of the command line.
pub fn words<'a>(matches: &'a ArgMatches, flags: &FlagSet) -> Vec<Word<'a>> {
    let mut words = Vec::new();
    for Listed { flag, effect, .. } in flags.list() {
        words.extend(
            placed_values(matches, flag.name).map(|(place, value)| (place, Word::Flag { flag, effect, value })),
        );
    }
    if matches.ids().any(|id| id == INPUTS) {
        words.extend(placed_values(matches, INPUTS).map(|(place, path)| (place, Word::Input(path))));
    }
    words.sort_by_key(|&(place, _)| place);
    words.into_iter().map(|(_, word)| word).collect()
}

fn placed_values<'a>(matches: &'a ArgMatches, id: &str) -> impl Iterator<Item = (usize, &'a str)> {
    let places = matches.indices_of(id).unwrap_or_default();
    let values = matches.get_many::<String>(id).unwrap_or_default();
    places.zip(values.map(String::as_str))
}
