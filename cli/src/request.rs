//! What a command line asks for, whichever parser read it.

use shaderc_rs::options::{Flag, Problem};
use shaderc_rs::{CompileOptions, Format, ShaderKind, SourceLanguage};

use crate::Result;
use crate::console::Console;
use crate::flags::Effect;

#[derive(Default)]
pub struct Request<'a> {
    pub inputs: Vec<Input<'a>>,
    pub options: CompileOptions<'static>,
    /// These two apply to the inputs that follow.
    pub stage: Option<ShaderKind>,
    pub language: Option<SourceLanguage>,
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

impl<'a> Request<'a> {
    pub fn new() -> Self {
        let mut request = Self::default();
        // Includes are read from disk even with no `-I`.
        request.options.set_include_directories(Vec::<&str>::new());
        request
    }

    pub fn add_input(&mut self, path: &'a str) -> Result {
        if path == "-" && self.inputs.iter().any(|input| input.path == "-") {
            return Err("specifying standard input \"-\" as input more than once is not allowed.".to_owned());
        }
        self.inputs.push(Input { path, stage: self.stage, language: self.language });
        Ok(())
    }

    /// Applies a flag. `argument` is how it was written, for messages.
    pub fn add_flag(
        &mut self,
        (flag, effect): (&Flag, Effect),
        argument: &str,
        value: &'a str,
        console: &mut Console,
    ) -> Result {
        let outcome = match effect {
            Effect::Option(row) => flag.apply(row, self.options.settings_mut(), value),
            Effect::Note(note) => {
                note(self, value);
                Ok(())
            }
            Effect::Read(read) => read(self, value),
            Effect::Console(read) => read(console, value),
            Effect::Registers => Ok(()),
        };
        outcome.map_err(|problem| explain(problem, argument, value))
    }

    pub fn output_format(&self) -> Result<Format> {
        let text_format = if self.preprocess || self.dependencies.only {
            Format::Preprocessed
        } else if self.assembly {
            Format::Assembly
        } else {
            return Ok(self.format.unwrap_or_default());
        };
        if self.format.is_some() {
            return Err("cannot emit output in the format of -mfmt or --emit under -S, -E or -M".to_owned());
        }
        Ok(text_format)
    }
}

/// The message for a value that a flag refuses.
pub fn explain(problem: Problem, argument: &str, value: &str) -> String {
    match problem {
        Problem::Expected(_) => invalid_value(value, argument),
        Problem::Other(message) => message,
    }
}

pub fn invalid_value(value: &str, argument: &str) -> String {
    format!("invalid value '{value}' in '{argument}'")
}
