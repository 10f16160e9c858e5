//! Reads glslc's command line.
//!
//! It is not one that clap can describe: long flags have one dash, and some take an optional value before a required one.

use std::borrow::Cow;
use std::slice;

use shaderc_rs::ShaderKind;
use shaderc_rs::options::{Flag, Takes, parse_number};

use crate::Result;
use crate::console::Console;
use crate::flags::{COMPILE, Effect};
use crate::request::{Request, explain, invalid_value};

/// The arguments that have not been read.
pub type Rest<'a> = slice::Iter<'a, String>;

pub fn parse<'a>(arguments: &'a [String], console: &mut Console) -> Result<Request<'a>> {
    let mut request = Request::new();
    let mut rest = arguments.iter();
    while request.information.is_none()
        && let Some(argument) = rest.next()
    {
        if argument == "-" || !argument.starts_with('-') {
            request.add_input(argument)?;
            continue;
        }
        let (flag, effect) = COMPILE.find(argument).ok_or_else(|| unknown(argument))?;
        match (effect, take_value(flag, argument, &mut rest)?) {
            (Effect::Registers, _) => skip_registers(argument, &mut rest)?,
            (_, Cow::Borrowed(value)) => request.add_flag((flag, effect), argument, value, console)?,
            (Effect::Option(row), Cow::Owned(value)) => {
                let outcome = flag.apply(row, request.options.settings_mut(), &value);
                outcome.map_err(|problem| explain(problem, argument, &value))?;
            }
            (_, Cow::Owned(_)) => unreachable!("only an option's value has a stage"),
        }
    }
    Ok(request)
}

pub fn unknown(argument: &str) -> String {
    if let Some(level) = argument.strip_prefix("-O") {
        invalid_value(level, argument)
    } else if argument.starts_with("--") {
        format!("unsupported option: '{argument}'")
    } else {
        format!("unknown argument: '{argument}'")
    }
}

/// The value of a flag, from the argument that spells it or from those after.
pub fn take_value<'a>(flag: &Flag, argument: &'a str, rest: &mut Rest<'a>) -> Result<Cow<'a, str>> {
    let mut next = || match rest.next() {
        Some(value) => Ok(value.as_str()),
        None => Err(format!("argument to '{argument}' is missing (expected 1 value)")),
    };
    let attached = &argument[flag.name.len()..];
    let value = match flag.takes {
        _ if !attached.is_empty() && !flag.is_short() => &attached["=".len()..],
        _ if !attached.is_empty() => attached,
        Takes::Nothing { means } | Takes::Optional { means, .. } => means,
        Takes::Attached { .. } => "",
        Takes::Either { .. } | Takes::Next { .. } => next()?,
        Takes::Staged { .. } => {
            let first = next()?;
            if ShaderKind::from_name(first).is_some() {
                return Ok(format!("{first} {}", next()?).into());
            }
            first
        }
    };
    Ok(value.into())
}

/// Skips the set and the binding of the register that was just read, and any further triples of the three.
fn skip_registers(argument: &str, rest: &mut Rest<'_>) -> Result {
    let is_number = |word: &str| parse_number::<u32>(word).is_some();
    let mut words = match rest.as_slice() {
        [set, binding, after @ ..] if is_number(set) && is_number(binding) => after,
        _ => return Err(format!("Option {argument} requires at least 3 arguments")),
    };
    while let [_register, set, binding, after @ ..] = words
        && is_number(set)
        && is_number(binding)
    {
        words = after;
    }
    *rest = words.iter();
    Ok(())
}
