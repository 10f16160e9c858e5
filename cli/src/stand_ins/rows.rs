//! A stand-in's table of flags: reading a command line by it, and listing it as help.

use shaderc_rs::CompileOptions;

use crate::Result;
use crate::glslc::Rest;

/// One flag of the command `C`.
pub struct Row<C> {
    /// Its spellings, between spaces.
    pub names: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    pub effect: Effect<C>,
}

/// Where a flag's value is, and what help text calls it.
#[derive(Clone, Copy)]
pub enum Takes {
    Nothing,
    /// Straight after the name, in the same argument.
    Attached(&'static str),
    Next(&'static str),
}

pub enum Effect<C> {
    /// It gives one of the library's options this value.
    Set(&'static str, &'static str),
    /// It gives one of the library's options its own value.
    Forward(&'static str),
    Note(fn(&mut C, &str)),
    /// It may refuse its value, or take further arguments.
    Read(fn(&mut C, &str, &mut Rest<'_>) -> Result),
    /// What it asks for always holds, or changes no output.
    Accept,
}

pub const fn switch<C>(names: &'static str, help: &'static str, effect: Effect<C>) -> Row<C> {
    Row { names, takes: Takes::Nothing, help, effect }
}

pub const fn attached<C>(names: &'static str, value: &'static str, help: &'static str, effect: Effect<C>) -> Row<C> {
    Row { names, takes: Takes::Attached(value), help, effect }
}

pub const fn next<C>(names: &'static str, value: &'static str, help: &'static str, effect: Effect<C>) -> Row<C> {
    Row { names, takes: Takes::Next(value), help, effect }
}

/// What a command line is read into.
pub trait Command: Sized + 'static {
    const ROWS: &[Row<Self>];
    /// Whether an argument that starts with `--` is put in lower case before it is looked up.
    const HAS_CASELESS_LONG_NAMES: bool = false;

    fn options(&mut self) -> &mut CompileOptions<'static>;

    fn add_input(&mut self, path: &str) -> Result;

    /// Sets one of the library's options.
    fn set(&mut self, option: &str, value: &str) -> Result {
        let row = shaderc_rs::options::find(option).expect("a flag names an option of the table");
        row.set(self.options().settings_mut(), value).map_err(|problem| problem.to_string())
    }

    fn read(&mut self, arguments: &[String]) -> Result {
        let mut rest = arguments.iter();
        while let Some(argument) = rest.next() {
            if argument == "-" || !argument.starts_with('-') {
                self.add_input(argument)?;
            } else {
                apply(self, argument, &mut rest).map_err(|problem| format!("{argument}: {problem}"))?;
            }
        }
        Ok(())
    }

    fn help() -> String {
        let mut text = String::new();
        for row in Self::ROWS {
            let usage = |name: &str| match row.takes {
                Takes::Nothing => name.to_owned(),
                Takes::Attached(value) => format!("{name}{value}"),
                Takes::Next(value) => format!("{name} {value}"),
            };
            let usages: Vec<_> = row.names.split(' ').map(usage).collect();
            text += &format!("  {}\n      {}\n", usages.join(", "), row.help);
        }
        text
    }
}

fn apply<C: Command>(command: &mut C, argument: &str, rest: &mut Rest<'_>) -> Result {
    let is_caseless = C::HAS_CASELESS_LONG_NAMES && argument.starts_with("--");
    let argument = if is_caseless { &argument.to_ascii_lowercase() } else { argument };
    let (row, attached) = find(C::ROWS, argument).ok_or("this option is unknown, or shaderc-rs does not support it")?;
    let value = match row.takes {
        Takes::Next(value) => rest.next().ok_or_else(|| format!("{value} must follow"))?,
        _ => attached,
    };
    match row.effect {
        Effect::Set(option, value) => command.set(option, value)?,
        Effect::Forward(option) => command.set(option, value)?,
        Effect::Note(note) => note(command, value),
        Effect::Read(read) => read(command, value, rest)?,
        Effect::Accept => {}
    }
    Ok(())
}

/// The first row that `argument` spells, and the value that is attached.
fn find<'a, C>(rows: &'static [Row<C>], argument: &'a str) -> Option<(&'static Row<C>, &'a str)> {
    rows.iter().find_map(|row| {
        let mut values = row.names.split(' ').filter_map(|name| argument.strip_prefix(name));
        Some((row, values.find(|value| value.is_empty() || matches!(row.takes, Takes::Attached(_)))?))
    })
}
