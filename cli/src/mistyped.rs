//! A mistyped subcommand, which reads as an input that does not exist.

use std::path::Path;

use clap::Command;
use clap::error::{ContextKind, ContextValue};

use crate::subcommands;

/// The subcommand that the first argument of a failed compile probably meant.
pub fn subcommand(word: &str) -> Option<String> {
    let is_word = !word.starts_with('-') && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
    if !is_word || Path::new(word).exists() {
        return None;
    }
    let known = subcommands::ALL.iter().map(|subcommand| Command::new(subcommand.name));
    let command = Command::new("").no_binary_name(true).disable_help_subcommand(true).subcommands(known);
    match command.try_get_matches_from([word]).err()?.get(ContextKind::SuggestedSubcommand)? {
        ContextValue::Strings(by_likeness) => by_likeness.last().cloned(),
        _ => None,
    }
}
