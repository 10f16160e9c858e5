//! An editor's side of the protocol, with the server on another thread behind two pipes.

#![allow(dead_code, reason = "the tests and the replay each use a part")]

use std::collections::HashMap;
use std::io::{BufReader, PipeWriter, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

/// Only a server that hangs takes so long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    input: PipeWriter,
    output: Receiver<Message>,
    server: JoinHandle<bool>,
    next_number: i32,
    /// The latest that are not yet taken, by URI.
    diagnostics: HashMap<String, Value>,
    /// What the server has logged or shown.
    pub complaints: Vec<String>,
}

pub fn uri(path: &Path) -> String {
    let path = path.to_str().unwrap().replace('\\', "/");
    let parts = path.trim_start_matches('/').split('/').map(|part| {
        utf8_percent_encode(part, NON_ALPHANUMERIC)
            .to_string()
            .replace("%2E", ".")
            .replace("%2D", "-")
            .replace("%5F", "_")
    });
    format!("file:///{}", parts.collect::<Vec<_>>().join("/"))
}

/// In UTF-16.
pub fn position(text: &str, offset: usize) -> Value {
    let line_start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    json!({ "line": text[..offset].matches('\n').count(), "character": text[line_start..offset].encode_utf16().count() })
}

pub fn offset(text: &str, position: &Value) -> usize {
    let [line, column] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let before: Vec<_> = text[start..].encode_utf16().take(column).collect();
    start + String::from_utf16(&before).unwrap().len()
}

pub fn covered<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[offset(text, &range["start"])..offset(text, &range["end"])]
}

/// The edits must be in order.
pub fn edited(text: &str, edits: &Value) -> String {
    let mut result = text.to_owned();
    for edit in edits.as_array().into_iter().flatten().rev() {
        let [start, end] = ["start", "end"].map(|key| offset(text, &edit["range"][key]));
        result.replace_range(start..end, edit["newText"].as_str().unwrap());
    }
    result
}

impl Client {
    pub fn connect() -> Self {
        let ((from_client, input), (from_server, mut to_client)) = (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        let server = thread::spawn(move || shaderc_rs_lsp::serve(BufReader::new(from_client), &mut to_client).unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut from_server = BufReader::new(from_server);
            while let Some(message) = Message::read(&mut from_server).unwrap() {
                _ = sender.send(message);
            }
        });
        Self { input, output, server, next_number: 0, diagnostics: HashMap::new(), complaints: Vec::new() }
    }

    pub fn start(folder: &Path, mut params: Value) -> Self {
        let mut client = Self::connect();
        params["rootUri"] = uri(folder).into();
        client.request("initialize", params).unwrap();
        client.notify("initialized", json!({}));
        client
    }

    /// Whether the server was asked to shut down first.
    pub fn exit(mut self) -> bool {
        self.notify("exit", Value::Null);
        self.server.join().unwrap()
    }

    pub fn send_body(&mut self, body: &[u8]) {
        write!(self.input, "Content-Length: {}\r\n\r\n", body.len()).unwrap();
        self.input.write_all(body).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.to_owned(), params)).write(&mut self.input).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.next_number += 1;
        Message::from(Request::new(self.next_number.into(), method.to_owned(), params)).write(&mut self.input).unwrap();
        loop {
            if let Some(response) = self.receive() {
                assert_eq!(response.id, self.next_number.into());
                return response.response_result;
            }
        }
    }

    fn receive(&mut self) -> Option<lsp_server::Response> {
        match self.output.recv_timeout(PATIENCE).expect("the server answers") {
            Message::Response(response) => return Some(response),
            Message::Notification(Notification { params, .. }) => match params["uri"].as_str() {
                Some(uri) => _ = self.diagnostics.insert(uri.to_owned(), params.clone()),
                None => self.complaints.push(params["message"].to_string()),
            },
            Message::Request(request) => panic!("unexpected {request:?}"),
        }
        None
    }

    /// Waits for the next diagnostics of a file that pass a test.
    pub fn diagnostics_where(&mut self, uri: &str, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        loop {
            if let Some(params) = self.diagnostics.remove(uri).filter(&is_wanted) {
                return params["diagnostics"].as_array().unwrap().clone();
            }
            self.receive();
        }
    }

    fn diagnostics_of_latest(&mut self, uri: &str) -> Vec<Value> {
        let version = self.next_number;
        self.diagnostics_where(uri, |params| params["version"] == version)
    }

    /// Gives the file's diagnostics, as does the next.
    pub fn open(&mut self, uri: &str, text: &str) -> Vec<Value> {
        self.next_number += 1;
        let document = json!({ "uri": uri, "languageId": "glsl", "version": self.next_number, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.diagnostics_of_latest(uri)
    }

    pub fn change(&mut self, uri: &str, change: Value) -> Vec<Value> {
        self.next_number += 1;
        let document = json!({ "uri": uri, "version": self.next_number });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
        self.diagnostics_of_latest(uri)
    }

    pub fn close(&mut self, uri: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }

    /// A request about a place, with any further parameters.
    pub fn ask(&mut self, method: &str, uri: &str, position: Value, mut params: Value) -> Result<Value, ResponseError> {
        params["textDocument"] = json!({ "uri": uri });
        params["position"] = position;
        self.request(&format!("textDocument/{method}"), params)
    }
}
