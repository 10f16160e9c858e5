//! Reading the client's messages, each a header with its length and then JSON.
//!
//! `lsp_server`'s reader waits for as many bytes as the header states, and for a line's end after them. A client that
//! has counted wrongly sends neither, since it waits for its answer.

use std::io::{self, BufRead, ErrorKind, Read};

use lsp_server::Message;
use serde::Deserialize;

/// A message, or why its body is none. The next can be read in either case.
pub type Received = Result<Message, String>;

/// The next message, or `None` at the end of the input. After an error, nothing says where a message starts.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Received>> {
    let Some(length) = read_header(input)? else { return Ok(None) };
    let mut body = input.take(length);
    // This stops at the closing brace, so a length that is too large does no harm.
    let parsed = Message::deserialize(&mut serde_json::Deserializer::from_reader(&mut body));
    if parsed.as_ref().is_err_and(|error| !error.is_data()) {
        io::copy(&mut body, &mut io::sink())?;
    }
    Ok(Some(parsed.map_err(|error| format!("a message is malformed: {error}"))))
}

fn read_header(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    let mut has_fields = false;
    while let Some(line) = read_line(input)? {
        if line.is_empty() {
            if has_fields {
                return length.map(Some).ok_or_else(|| broken("a header has no Content-Length"));
            }
            // White space after the last message's JSON.
            continue;
        }
        let (name, value) = line.split_once(':').ok_or_else(no_header)?;
        if name.eq_ignore_ascii_case("Content-Length") {
            let not_number = |_| broken(&format!("the Content-Length '{}' is not a number", value.trim()));
            length = Some(value.trim().parse().map_err(not_number)?);
        }
        has_fields = true;
    }
    Ok(None)
}

/// A line of a header, without the white space around it.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    for byte in input.bytes() {
        match byte? {
            b'\n' => return Ok(Some(String::from_utf8_lossy(line.trim_ascii()).into_owned())),
            // No header has one, and what is left of a message that was cut short ends in one.
            b'}' => return Err(no_header()),
            byte => line.push(byte),
        }
    }
    Ok(None)
}

fn no_header() -> io::Error {
    broken("a header should come next; the last Content-Length is wrong or missing (it counts bytes, not characters)")
}

fn broken(problem: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, problem)
}
