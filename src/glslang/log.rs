//! Messages in the shape that glslang gives them, which editors and scripts parse.

use hir::Stage;

use crate::{Message, Severity, ShaderKind};

/// How a log says where a message is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Places {
    /// `file:line:`
    #[default]
    Lines,
    /// `file:line:column:`
    Columns,
}

/// A line such as `ERROR: a.frag:3: '' : text` for each message but the link errors, and then the number of errors.
pub fn compile_log(messages: &[Message], places: Places) -> String {
    let (mut log, mut errors) = (String::new(), 0);
    for message in messages.iter().filter(|message| !message.is_link_error) {
        let is_error = message.severity == Severity::Error;
        errors += usize::from(is_error);
        let mut place = format!("{}:{}", message.file, message.line.unwrap_or(0));
        if places == Places::Columns {
            let primary = message.labels.iter().find(|label| label.primary);
            place += &format!(":{}", primary.map_or(0, |label| label.columns.start));
        }
        // A few texts are glslang's own, and start with their token.
        let token = if message.text.starts_with('\'') && message.text.contains("' : ") { "" } else { "'' : " };
        log += &format!("{}: {place}: {token}{}", if is_error { "ERROR" } else { "WARNING" }, message.text);
        for note in &message.notes {
            log += &format!("; {note}");
        }
        log += "\n";
    }
    if errors > 0 {
        log += &format!("ERROR: {errors} compilation errors.  No code generated.\n");
    }
    log
}

/// A line such as `ERROR: Linking vertex stage: text` for each link error.
pub fn link_log(messages: &[Message], kind: ShaderKind) -> String {
    let stage = kind.named_stage().map_or("unknown", Stage::description);
    let line = |error: &Message| {
        let place = error.line.map(|line| format!("{}:{line}: ", error.file)).unwrap_or_default();
        format!("ERROR: Linking {stage} stage: {place}{}\n", error.text)
    };
    messages.iter().filter(|message| message.is_link_error).map(line).collect()
}
