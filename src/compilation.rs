//! What a compile gives back.

use frontend::{Message, Severity};

use crate::{Error, Result};

/// The outcome of [`Compiler::compile`](crate::Compiler::compile), with all that is known whether or not it succeeded.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub struct Compilation {
    /// The result, or the kind of failure that `messages` describe.
    pub output: std::result::Result<Output, Failure>,
    /// Errors and warnings, in the order of the source.
    pub messages: Vec<Message>,
    /// The resolved name of each file that was included, once.
    pub included_files: Vec<String>,
    /// Each path at which an include was looked for on disk and could not be read. A file that appears at one would
    /// mend a failed compile, or take the place of an include. It is empty under an include callback.
    pub missing_files: Vec<String>,
    /// The output's interface, if there is an output and [`set_reflect`](crate::CompileOptions::set_reflect) asked for
    /// it. For GLSL input it has the source's names at every level of optimisation.
    pub reflection: Option<std::result::Result<reflect::Reflection, reflect::Error>>,
    /// What [`set_print_after`](crate::CompileOptions::set_print_after) asked for.
    pub trace: String,
}

/// A compiled shader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// SPIR-V words.
    Binary(Vec<u32>),
    /// Any other [`Format`](crate::Format).
    Text(String),
}

/// Why a [`Compilation`] has no output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// The shader or the options have errors.
    Errors,
    /// Neither the shader's kind nor a pragma gives its stage.
    NoStage,
    /// The input is malformed SPIR-V.
    InvalidSpirv,
}

impl Output {
    /// The bytes to write to a file. Words are in the host's byte order.
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Binary(words) => bytemuck::cast_slice(words),
            Self::Text(text) => text.as_bytes(),
        }
    }
}

fn count(messages: &[Message], severity: Severity) -> u32 {
    messages.iter().filter(|message| message.severity == severity).count() as u32
}

fn render(messages: &[Message]) -> String {
    messages.iter().map(|message| message.render(false)).collect()
}

impl Compilation {
    /// The same outcome in the `shaderc` crate's terms.
    pub fn into_result(self) -> Result<CompilationArtifact> {
        let Self { output, messages, included_files, .. } = self;
        match output {
            Ok(output) => Ok(CompilationArtifact { output, warnings: messages, included_files }),
            Err(Failure::Errors) => Err(Error::CompilationError(count(&messages, Severity::Error), render(&messages))),
            Err(Failure::NoStage) => Err(Error::InvalidStage(render(&messages))),
            Err(Failure::InvalidSpirv) => Err(Error::InvalidAssembly(render(&messages))),
        }
    }
}

/// The result of a successful compile.
#[derive(Clone, Debug)]
pub struct CompilationArtifact {
    output: Output,
    warnings: Vec<Message>,
    included_files: Vec<String>,
}

impl CompilationArtifact {
    /// The output's size in bytes.
    pub fn len(&self) -> usize {
        self.output.as_bytes().len()
    }

    /// Whether the output has no bytes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The SPIR-V words.
    ///
    /// # Panics
    /// If the output is text.
    pub fn as_binary(&self) -> &[u32] {
        match &self.output {
            Output::Binary(words) => words,
            Output::Text(_) => panic!("the output is text, not SPIR-V words"),
        }
    }

    /// The SPIR-V words as bytes.
    ///
    /// # Panics
    /// If the output is text.
    pub fn as_binary_u8(&self) -> &[u8] {
        bytemuck::cast_slice(self.as_binary())
    }

    /// The assembly or preprocessed text.
    ///
    /// # Panics
    /// If the output is binary.
    pub fn as_text(&self) -> String {
        match &self.output {
            Output::Text(text) => text.clone(),
            Output::Binary(_) => panic!("the output is SPIR-V words, not text"),
        }
    }

    /// How many warnings there were.
    pub fn get_num_warnings(&self) -> u32 {
        self.warnings.len() as u32
    }

    /// The warnings as they would be printed.
    pub fn get_warning_messages(&self) -> String {
        render(&self.warnings)
    }

    /// The warnings, with their places.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// The resolved name of each file that was included, once.
    pub fn included_files(&self) -> &[String] {
        &self.included_files
    }
}
