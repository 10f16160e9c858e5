//! A compile's result as plain data.

use reflect::Reflection;
use serde_json::{Value, json};

use crate::{Compilation, Failure, Message, Output, Severity};

/// A [`Compilation`] in which every failure, that of its reflection too, is among the messages.
#[derive(Clone, Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct Outcome {
    /// The result, unless there are errors.
    pub output: Option<Output>,
    /// Why there is no output.
    pub failure: Option<Failure>,
    /// Errors and warnings, in the order of the source.
    pub messages: Vec<Message>,
    /// As [`Compilation::included_files`].
    pub included_files: Vec<String>,
    /// As [`Compilation::missing_files`].
    pub missing_files: Vec<String>,
    /// The output's interface, if there is an output and its interface was asked for.
    pub reflection: Option<Reflection>,
}

impl Outcome {
    /// `name` is that of the source.
    pub fn new(name: &str, compilation: Compilation) -> Self {
        let Compilation { output, messages, included_files, missing_files, reflection, .. } = compilation;
        let failure = output.as_ref().err().copied();
        let outcome = Self { output: output.ok(), failure, messages, included_files, missing_files, reflection: None };
        outcome.with_reflection(name, reflection.transpose())
    }

    /// A binary, with its reflection.
    pub(super) fn describing(name: &str, bytes: &[u8]) -> Self {
        match ir::words_from_bytes(bytes) {
            Ok(words) => {
                let reflection = reflect::reflect(&words).map(Some);
                Self { output: Some(Output::Binary(words)), ..Self::default() }.with_reflection(name, reflection)
            }
            Err(error) => Self::default().failed(name, error.to_string()),
        }
    }

    fn with_reflection(self, name: &str, reflection: Result<Option<Reflection>, reflect::Error>) -> Self {
        match reflection {
            Ok(reflection) => Self { reflection, ..self },
            Err(error) => self.failed(name, error.to_string()),
        }
    }

    fn failed(mut self, name: &str, text: String) -> Self {
        self.messages.push(Message::new(Severity::Error, name, None, text));
        Self { output: None, failure: Some(Failure::InvalidSpirv), ..self }
    }

    /// All but the output: `messages`, `included_files`, `missing_files` and `reflection`.
    pub fn to_json(&self) -> Value {
        json!({
            "messages": self.messages.iter().map(message_to_json).collect::<Value>(),
            "included_files": self.included_files,
            "missing_files": self.missing_files,
            "reflection": self.reflection,
        })
    }
}

/// A message as `--message-format=json` prints it.
pub fn message_to_json(message: &Message) -> Value {
    let labels = message.labels.iter().map(|label| {
        json!({
            "primary": label.primary,
            "text": label.text,
            "file": label.file,
            "line": label.line,
            "column": label.columns.start,
            "end_column": label.columns.end,
        })
    });
    json!({
        "severity": message.severity.word(),
        "text": message.text,
        "file": message.file,
        "line": message.line,
        "column": column(message),
        "labels": labels.collect::<Value>(),
        "notes": message.notes,
        "rendered": message.render(false),
    })
}

/// Where the fault starts on the message's line. If it starts on an earlier line, only the labels have its place.
fn column(message: &Message) -> Option<u32> {
    let fault = message.labels.iter().find(|label| label.primary)?;
    let is_on_line = fault.file == message.file && Some(fault.line) == message.line;
    is_on_line.then_some(fault.columns.start)
}
