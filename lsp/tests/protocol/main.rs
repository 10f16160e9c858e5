//! The server, through its protocol. A file here is one feature.

#[path = "../client/mod.rs"]
mod client;
mod completion;
mod diagnostics;
mod hover;
mod lifecycle;
mod lints;
mod navigation;
mod options;
mod outline;
mod positions;
mod rename;
mod signature_help;
#[cfg(windows)]
mod windows;

use std::path::PathBuf;

use client::Client;
use serde_json::{Value, json};

/// Marks the cursor in a test's text.
const CURSOR: char = '$';

/// A folder of files, and a server for it. The file that has a [`CURSOR`] is open.
struct Session {
    client: Client,
    root: PathBuf,
    cursor: Option<(String, Value)>,
    _folder: tempfile::TempDir,
}

impl Session {
    fn new(files: &[(&str, &str)]) -> Self {
        Self::with_params(files, json!({}))
    }

    fn with_params(files: &[(&str, &str)], params: Value) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("my shäders");
        let mut session = Self { client: Client::start(&root, params), root, cursor: None, _folder: folder };
        for (name, text) in files {
            session.write(name, &text.replace(CURSOR, ""));
        }
        for (name, text) in files {
            if let Some(offset) = text.find(CURSOR) {
                session.open(name);
                session.cursor = Some((session.uri(name), client::position(text, offset)));
            }
        }
        session
    }

    /// One fragment shader, after a `#version` line.
    fn of(text: &str) -> Self {
        Self::new(&[("a.frag", &format!("#version 450\n{text}"))])
    }

    fn uri(&self, name: &str) -> String {
        client::uri(&self.root.join(name))
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.root.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.root.join(name)).unwrap()
    }

    /// Gives the file's diagnostics, each as its line and the first line of its message.
    fn open(&mut self, name: &str) -> Vec<String> {
        brief(&self.client.open(&self.uri(name), &self.text(name)))
    }

    fn try_ask(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let (uri, position) = self.cursor.clone().expect("a file has the cursor");
        let answer = self.client.ask(method, &uri, position, params);
        assert_eq!(self.client.complaints, [""; 0]);
        answer.map_err(|error| error.message)
    }

    fn ask(&mut self, method: &str) -> Value {
        self.try_ask(method, json!({})).unwrap()
    }

    /// Each location as `file:line:column`, counted from 1.
    fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let name = location["uri"].as_str().unwrap().strip_prefix(&client::uri(&self.root)).unwrap();
            let [line, column] = ["line", "character"].map(|key| location["range"]["start"][key].as_u64().unwrap() + 1);
            format!("{}:{line}:{column}", &name[1..])
        };
        locations.as_array().unwrap().iter().map(place).collect()
    }
}

fn brief(diagnostics: &[Value]) -> Vec<String> {
    let line = |it: &Value| it["range"]["start"]["line"].as_u64().unwrap() + 1;
    diagnostics
        .iter()
        .map(|it| format!("{}: {}", line(it), it["message"].as_str().unwrap().lines().next().unwrap()))
        .collect()
}

/// One text field of each item of a list.
fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}
