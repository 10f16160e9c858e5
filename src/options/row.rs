//! What a row of the table holds, and how its value is read from text.

use std::fmt;

use super::Flag;
use crate::Settings;

/// Options on one subject.
#[derive(Debug)]
pub struct Section {
    /// Its heading in help text.
    pub title: &'static str,
    /// Whether its options also mean something when the input is SPIR-V.
    pub applies_to_spirv: bool,
    /// Its options.
    pub rows: &'static [Row],
}

/// One option.
#[derive(Debug)]
pub struct Row {
    /// Its key in a manifest, and its name for [`Settings::set`].
    pub name: &'static str,
    /// What its value is, and what that does.
    pub value: Value,
    /// Its spellings on a command line, each with its help text.
    pub flags: &'static [Flag],
}

/// A kind of value, with the function that applies it. An `example` is a valid text that is not the default.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant describes its fields")]
#[non_exhaustive]
pub enum Value {
    /// `true` or `false`.
    Switch(fn(&mut Settings, bool)),
    /// A whole number, in decimal or after `0x`.
    Number(fn(&mut Settings, u32)),
    /// One of the words that `expected` describes. `apply` gives `None` for any other.
    Word { expected: &'static str, example: &'static str, apply: fn(&mut Settings, &str) -> Option<()> },
    /// Words between commas; in a manifest, an array.
    Words { example: &'static str, apply: fn(&mut Settings, &[&str]) -> Applied },
    /// A path, which is added to those before; in a manifest, an array of them.
    Path(fn(&mut Settings, &str)),
    /// One `KEY=VALUE`, which is added to those before; in a manifest, a table of them, where `false` gives `None`.
    Pair { example: &'static str, apply: fn(&mut Settings, &str, Option<&str>) -> Applied },
    /// `KEY=NUMBER` between commas; in a manifest, a table.
    Numbers { example: &'static str, apply: fn(&mut Settings, &str, i64) -> Applied },
}

pub(super) type Applied = Result<(), Problem>;

/// Why a value is refused. Whoever read the value adds where it stood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// It is not what these words describe.
    Expected(&'static str),
    /// A whole message.
    Other(String),
}

impl Problem {
    pub(crate) const OUT_OF_RANGE: Self = Self::Expected("an integer in range");
}

impl From<String> for Problem {
    fn from(message: String) -> Self {
        Self::Other(message)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Expected(what) => write!(formatter, "expected {what}"),
            Self::Other(message) => formatter.write_str(message),
        }
    }
}

impl Row {
    /// Sets this option from text.
    pub fn set(&self, settings: &mut Settings, text: &str) -> Result<(), Problem> {
        match self.value {
            Value::Switch(apply) => apply(settings, text.parse().or(Err(Problem::Expected("true or false")))?),
            Value::Number(apply) => apply(settings, parse_number(text).ok_or(Problem::OUT_OF_RANGE)?),
            Value::Word { expected, apply, .. } => apply(settings, text).ok_or(Problem::Expected(expected))?,
            Value::Words { apply, .. } => apply(settings, &text.split(',').collect::<Vec<_>>())?,
            Value::Path(apply) => apply(settings, text),
            Value::Pair { apply, .. } => {
                let (key, value) = text.split_once('=').unwrap_or((text, ""));
                apply(settings, key, Some(value))?;
            }
            Value::Numbers { apply, .. } => {
                for pair in text.split(',') {
                    let (key, number) = pair.split_once('=').ok_or(Problem::Expected("KEY=NUMBER"))?;
                    apply(settings, key, parse_number(number).ok_or(Problem::OUT_OF_RANGE)?)?;
                }
            }
        }
        Ok(())
    }
}

/// Reads a whole number in decimal, or in hexadecimal after `0x`.
pub fn parse_number<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let number = match text.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16),
        None => text.parse(),
    };
    number.ok()?.try_into().ok()
}
