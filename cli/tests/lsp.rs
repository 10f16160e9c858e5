//! `shaderc-rs lsp` as a process. The `lsp` package tests the protocol.

use std::io::Write;
use std::process::{Command, Output, Stdio};

fn session(messages: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shaderc-rs"));
    command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = command.spawn().unwrap();
    for message in messages {
        write!(server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{message}", message.len()).unwrap();
    }
    server.wait_with_output().unwrap()
}

#[test]
fn answers_on_standard_output_and_succeeds_only_after_shutdown() {
    let initialize = r#"{"id": 1, "method": "initialize", "params": {}}"#;
    let output = session(&[initialize, r#"{"id": 2, "method": "shutdown"}"#, r#"{"method": "exit"}"#]);
    assert!(output.status.success() && output.stderr.is_empty());
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.starts_with("Content-Length: ") && text.contains(r#""hoverProvider":true"#), "{text}");
    assert_eq!(session(&[initialize]).status.code(), Some(1));
}
