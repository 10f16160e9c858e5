//! One translation: its target's passes, then its writer.

use ir::Module;
use ir::interface::Translated;

use crate::{Error, Options, Result, Target};

/// A line at the top of every translation, which tells it from a file that someone wrote.
pub const MARK: &str = "// Translated by shaderc-rs.";

/// A shader in another language.
#[derive(Debug)]
pub struct Translation {
    /// Its source.
    pub text: String,
    /// The module after the target's passes. Its interface is the text's.
    pub module: Module,
    /// The slots and names that go with that interface.
    pub translated: Translated,
}

pub(crate) struct Job<'a> {
    pub module: Module,
    pub target: Target,
    pub options: &'a Options,
    /// A writer reads the slots here, and records the names that it chooses.
    pub translated: Translated,
}

/// Prints a verified module in another language. It is not optimised here.
pub fn translate(module: Module, target: Target, options: &Options) -> Result<Translation> {
    let mut job = Job { module, target, options, translated: Translated::default() };
    match job.run() {
        Ok(text) => Ok(Translation { text, module: job.module, translated: job.translated }),
        Err(refusal) => Err(job.place(refusal).prefixed(format_args!("cannot translate to {target}"))),
    }
}

impl Job<'_> {
    fn run(&mut self) -> Result<String> {
        for pass in self.target.passes() {
            pass(self)?;
        }
        let mut text = (self.target.writer())(self)?;
        // WebGL wants `#version` on the very first line.
        let start = if text.starts_with("#version") { text.find('\n').map_or(0, |end| end + 1) } else { 0 };
        text.insert_str(start, &[MARK, "\n"].concat());
        Ok(text)
    }

    /// A refusal of the whole shader stands at its entry point.
    fn place(&self, refusal: Error) -> Error {
        let Some(entry) = self.module.entry_points.first() else { return refusal };
        let function = self.module.function(entry.function);
        refusal.at_value(&self.module, function, function.value)
    }
}
