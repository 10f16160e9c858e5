//! Reads a glslc-style command line, by the tables in [`flags`](crate::flags).
//!
//! It is not one that clap can describe: long flags have one dash, some take an optional value before a required one,
//! and some apply only to the files after them.

use std::slice;

use shaderc_rs::{CompileOptions, Format, ShaderKind, SourceLanguage};

use crate::Result;
use crate::console::Console;
use crate::flags::{Flag, Section, Takes};

/// What a command line asks for.
#[derive(Default)]
pub struct Request<'a> {
    pub inputs: Vec<Input<'a>>,
    pub options: CompileOptions<'static>,
    pub include_directories: Vec<&'a str>,
    pub output: Option<&'a str>,
    /// `-c`
    pub separately: bool,
    /// `-S`
    pub assembly: bool,
    /// `-E`
    pub preprocess: bool,
    /// `-mfmt` or `--emit`
    pub format: Option<Format>,
    /// `reflect --json`
    pub json: bool,
    pub dependencies: Dependencies<'a>,
    /// Text to print instead of doing anything else.
    pub information: Option<Information>,
}

pub struct Input<'a> {
    pub path: &'a str,
    pub stage: Option<ShaderKind>,
    pub language: Option<SourceLanguage>,
}

#[derive(Default)]
pub struct Dependencies<'a> {
    /// `-M`
    pub only: bool,
    /// `-MD`
    pub also: bool,
    pub file: Option<&'a str>,
    pub target: Option<&'a str>,
    /// `-MP`
    pub phony: bool,
}

#[derive(Clone, Copy)]
pub enum Information {
    Help,
    Version,
    Limits,
}

pub struct Parser<'a, 'c> {
    pub request: Request<'a>,
    pub console: &'c mut Console,
    /// These two apply to the inputs that follow.
    pub stage: Option<ShaderKind>,
    pub language: Option<SourceLanguage>,
    /// The argument being read, and its value if it is a flag that takes one.
    pub argument: &'a str,
    pub value: &'a str,
    rest: slice::Iter<'a, String>,
}

pub fn parse<'a>(arguments: &'a [String], sections: &[Section], console: &mut Console) -> Result<Request<'a>> {
    let rest = arguments.iter();
    let mut parser =
        Parser { request: Request::default(), console, stage: None, language: None, argument: "", value: "", rest };
    while parser.request.information.is_none()
        && let Some(argument) = parser.rest.next()
    {
        parser.argument = argument;
        let mut flags = sections.iter().flat_map(|section| section.flags);
        if argument == "-" || !argument.starts_with('-') {
            parser.input()?;
        } else if let Some((flag, attached)) = flags.find_map(|flag| Some((flag, attached_value(flag, argument)?))) {
            parser.flag(flag, attached)?;
        } else if argument.starts_with("--") {
            return Err(format!("unsupported option: '{argument}'"));
        } else {
            return Err(format!("unknown argument: '{argument}'"));
        }
    }
    Ok(parser.request)
}

/// What follows the flag's name in `argument`, if `argument` is that flag.
fn attached_value<'a>(flag: &Flag, argument: &'a str) -> Option<&'a str> {
    let attached = argument.strip_prefix(flag.name)?;
    match flag.takes {
        _ if attached.is_empty() => Some(attached),
        Takes::Attached(_) | Takes::Either(_) if flag.name.len() == 2 || flag.name.ends_with('=') => Some(attached),
        Takes::Either(_) => attached.strip_prefix('='),
        _ => None,
    }
}

impl<'a> Parser<'a, '_> {
    fn input(&mut self) -> Result {
        if self.argument == "-" && self.request.inputs.iter().any(|input| input.path == "-") {
            return Err("specifying standard input \"-\" as input more than once is not allowed.".to_owned());
        }
        self.request.inputs.push(Input { path: self.argument, stage: self.stage, language: self.language });
        Ok(())
    }

    fn flag(&mut self, flag: &Flag, attached: &'a str) -> Result {
        self.value = match flag.takes {
            Takes::Next(_) => self.next_value()?,
            Takes::Either(_) if self.argument == flag.name => self.next_value()?,
            _ => attached,
        };
        (flag.apply)(self)
    }

    /// Takes the next argument as a value of the flag being read.
    pub fn next_value(&mut self) -> Result<&'a str> {
        let value = self.rest.next().map(String::as_str);
        value.ok_or_else(|| format!("argument to '{}' is missing (expected 1 value)", self.argument))
    }

    /// The arguments that have not been read.
    pub fn upcoming(&self) -> &'a [String] {
        self.rest.as_slice()
    }

    /// The flag's value, as `read` understands it.
    pub fn read<T>(&self, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        read(self.value).ok_or_else(|| format!("invalid value '{}' in '{}'", self.value, self.argument))
    }
}
