//! Everything that the command reads or writes: inputs, outputs, messages and its exit status.

use std::ffi::OsStr;
use std::io::{self, IsTerminal, Write};
use std::mem::take;
use std::path::Path;
use std::process::ExitCode;

use shaderc_rs::files::{self, describe, write_atomically};
use shaderc_rs::script::message_to_json;
use shaderc_rs::{Compilation, Message, Severity};

use crate::Result;

/// Prints messages on standard error, and counts them.
pub struct Console {
    /// The name that the command was started under, which may be `glslc`.
    program: String,
    /// `None` leaves it to the terminal.
    pub color: Option<bool>,
    pub json: bool,
    errors: usize,
    warnings: usize,
    failed: bool,
}

impl Console {
    pub fn new(started_as: Option<&OsStr>) -> Self {
        let program = started_as.and_then(|path| Path::new(path).file_stem()?.to_str()).unwrap_or("shaderc-rs");
        Self { program: program.to_owned(), color: None, json: false, errors: 0, warnings: 0, failed: false }
    }

    pub fn program(&self) -> &str {
        &self.program
    }

    /// Prints all that a compile has to say.
    pub fn compilation(&mut self, compilation: &Compilation) {
        log(&compilation.trace);
        for message in &compilation.messages {
            self.message(message);
        }
    }

    /// Reports a message about a shader.
    pub fn message(&mut self, message: &Message) {
        match message.severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
        self.print(message);
    }

    /// Reports a failure of the command itself.
    pub fn error(&mut self, text: &str) {
        self.print(&Message::new(Severity::Error, &self.program, None, text.to_owned()));
    }

    /// After a failure, adds a line of help if `help` has one.
    pub fn help_after_failure(&self, help: impl FnOnce() -> Option<String>) {
        if self.failed
            && !self.json
            && let Some(help) = help()
        {
            log(&format!("  = help: {help}\n"));
        }
    }

    fn print(&mut self, message: &Message) {
        self.failed |= message.severity == Severity::Error;
        let color = *self.color.get_or_insert_with(terminal_takes_color);
        log(&if self.json { format!("{}\n", message_to_json(message)) } else { message.render(color) });
    }

    /// Prints glslc's summary of the messages since the last one.
    pub fn summarize(&mut self) {
        let mut counts = Vec::new();
        for (count, noun) in [(take(&mut self.warnings), "warning"), (take(&mut self.errors), "error")] {
            if count > 0 {
                counts.push(counted(count, noun));
            }
        }
        if !counts.is_empty() && !self.json {
            log(&format!("{} generated.\n", counts.join(" and ")));
        }
    }

    pub fn finish(mut self) -> ExitCode {
        self.summarize();
        if self.failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

fn terminal_takes_color() -> bool {
    // A console on Windows prints the escape codes themselves, unless it is told what they are.
    #[cfg(windows)]
    if anstyle_query::windows::enable_ansi_colors() == Some(false) {
        return false;
    }
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// As in `1 error` and `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes to standard error. If that is closed there is nowhere left to say so.
pub fn log(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

/// An input's name in messages and depfiles.
pub fn input_name(path: &str) -> &str {
    if path == "-" { "<stdin>" } else { path }
}

/// Reads a file, or standard input for `-`.
pub fn read_input(path: &str) -> Result<Vec<u8>> {
    let read = if path == "-" { files::read_stdin() } else { files::read(Path::new(path)) };
    read.map_err(|error| format!("cannot open input file: '{path}': {}", describe(&error)))
}

/// Writes a file, or standard output for `-`.
pub fn write_output(path: &str, bytes: &[u8]) -> Result {
    let written = match path {
        "-" => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        _ => write_atomically(Path::new(path), bytes),
    };
    written.map_err(|error| format!("cannot open output file: '{path}': {}", describe(&error)))
}
