//! The way from input to output. Each phase hands the next a value, and words are written once, last.
//!
//! [`from_glsl`] and [`from_spirv`] make a module, and [`deliver`] optimises it and gives it its final form.
//! [`link`] takes the stages of a program along that way together.

mod deliver;
mod from_glsl;
mod from_spirv;
pub(crate) mod link;
mod port;

use frontend::{Includer, Input, Message, Report, Severity};
use reflect::Reflection;

use crate::settings::Settings;
use crate::{Compilation, Failure, Format, Output, ShaderKind, Source, SourceLanguage};

pub(crate) fn run(source: Source<'_>, format: Format, settings: &Settings, includer: &dyn Includer) -> Compilation {
    let mut job = Job::new(source.name, format, settings);
    let output = job.check_settings().and_then(|()| match source.kind {
        ShaderKind::SpirvAssembly => job.compile_assembly(source.text),
        kind => job.compile_glsl(Input { name: source.name, text: source.text, stage: kind.stage() }, includer),
    });
    job.finish(output)
}

/// Optimises a module that some other compile made.
pub(crate) fn optimize_foreign(name: &str, module: &[u8], format: Format, settings: &Settings) -> Compilation {
    let mut job = Job::new(name, format, settings);
    let output = job.compile_foreign(module);
    job.finish(output)
}

struct Job<'a> {
    name: &'a str,
    format: Format,
    settings: &'a Settings,
    /// Whether the output is described. A link can need that when the settings do not ask for it.
    reflects: bool,
    report: Report,
    /// What a phase that knows no spans has to say.
    last_message: Option<Message>,
    reflection: Option<Result<Reflection, reflect::Error>>,
    trace: String,
}

type Step<T> = Result<T, Failure>;

impl<'a> Job<'a> {
    fn new(name: &'a str, format: Format, settings: &'a Settings) -> Self {
        let (reflects, report) = (settings.reflects, Report::default());
        Self { name, format, settings, reflects, report, last_message: None, reflection: None, trace: String::new() }
    }

    fn check_settings(&mut self) -> Step<()> {
        if self.settings.language == SourceLanguage::HLSL {
            return self.fail(Failure::Errors, None, "HLSL is not supported; only GLSL compiles");
        }
        match self.settings.bad_target {
            Some(problem) => self.fail(Failure::Errors, None, problem),
            None => Ok(()),
        }
    }

    fn spirv_error<T>(&mut self, error: &ir::Error) -> Step<T> {
        let failure = if error.kind() == ir::ErrorKind::Limit { Failure::Errors } else { Failure::InvalidSpirv };
        self.fail(failure, error.line(), error.to_string())
    }

    fn fail<T>(&mut self, failure: Failure, line: Option<u32>, text: impl Into<String>) -> Step<T> {
        self.last_message = Some(Message::new(Severity::Error, self.name, line, text.into()));
        Err(failure)
    }

    fn finish(mut self, output: Step<Output>) -> Compilation {
        let messages = std::mem::take(&mut self.report.diagnostics).into_messages(&self.report.sources);
        let included_files = self.report.sources.included_files();
        self.conclude(output, messages, included_files)
    }

    /// Gathers the messages, and drops or promotes the warnings among them.
    fn conclude(
        self,
        mut output: Step<Output>,
        mut messages: Vec<Message>,
        included_files: Vec<String>,
    ) -> Compilation {
        messages.extend(self.last_message);
        if self.settings.suppress_warnings {
            messages.retain(|message| message.severity == Severity::Error);
        } else if self.settings.warnings_as_errors && !messages.is_empty() {
            for message in &mut messages {
                message.severity = Severity::Error;
            }
            output = output.and(Err(Failure::Errors));
        }
        Compilation {
            reflection: if output.is_ok() { self.reflection } else { None },
            output,
            messages,
            included_files,
            missing_files: Vec::new(),
            trace: self.trace,
        }
    }
}
