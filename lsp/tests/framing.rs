//! A client that frames its messages wrongly, and keeps its end of the pipe open while it waits.

use std::io::{self, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

/// Only a server that hangs takes so long.
const PATIENCE: Duration = Duration::from_secs(120);
const INITIALIZE: &str = r#"{"id": 1, "method": "initialize", "params": {"name": "é: è"}}"#;
const SHUTDOWN: &str = r#"{"id": 2, "method": "shutdown"}"#;
const EXIT: &str = r#"{"method": "exit"}"#;

fn framed(body: &str, length: usize) -> String {
    format!("Content-Length: {length}\r\n\r\n{body}")
}

/// Whether the server shut down in order, or its error.
fn serve(text: &str) -> Result<bool, String> {
    let (input, mut client) = io::pipe().unwrap();
    client.write_all(text.as_bytes()).unwrap();
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(shaderc_rs_lsp::serve(BufReader::new(input), &mut io::sink())));
    receiver.recv_timeout(PATIENCE).expect("the server ends").map_err(|error| error.to_string())
}

#[test]
fn a_length_that_is_too_large_does_no_harm() {
    for excess in [1, 30, 1 << 30] {
        let text = [INITIALIZE, SHUTDOWN, EXIT].map(|body| framed(body, body.len() + excess)).concat();
        assert_eq!(serve(&text), Ok(true));
    }
}

#[test]
fn a_length_that_is_too_small_ends_the_session() {
    for length in 0..INITIALIZE.len() {
        let error = serve(&framed(INITIALIZE, length)).unwrap_err();
        assert!(error.contains("Content-Length is wrong"), "{length}: {error}");
    }
}

#[test]
fn a_length_that_is_missing_ends_the_session() {
    for header in ["", "Content-Length: many\r\n\r\n", "Content-Length: -1\r\n\r\n", "Content-Type: text\r\n\r\n"] {
        let error = serve(&format!("{header}{INITIALIZE}")).unwrap_err();
        assert!(error.starts_with("cannot read from the editor") && error.contains("Content-Length"), "{error}");
    }
}

#[test]
fn other_fields_and_white_space_after_the_json_are_passed_over() {
    let frame = |body: &str| format!("Content-Type: text\r\n{}", framed(&format!("{body} \r\n\r\n "), body.len() + 6));
    assert_eq!(serve(&[INITIALIZE, SHUTDOWN, EXIT].map(frame).concat()), Ok(true));
}
