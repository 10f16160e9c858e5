//! The protocol: the life of a session, the client's notifications, and which feature answers each request.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::sync::mpsc::{self, TryRecvError};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notifications};
use lsp_types::{MessageType, ShowMessageParams, Uri};
use serde_json::{Value, json};

use crate::features::diagnostics::Publisher;
use crate::features::{self, Handler, Refusal};
use crate::framing;
use crate::project::{ClientSettings, Project};
use crate::snapshot::language::LANGUAGE;
use crate::text::{Encoding, uri};

/// Answers a client until it says `exit`, or its input ends. The result says whether it asked to shut down first.
///
/// It is an error if the start of a message cannot be found.
pub fn serve(mut input: impl BufRead + Send + 'static, output: &mut impl Write) -> io::Result<bool> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(received) = framing::read(&mut input).transpose() {
            let is_last = received.is_err();
            if sender.send(received).is_err() || is_last {
                break;
            }
        }
    });
    std::thread::spawn(|| LazyLock::force(&LANGUAGE));
    let mut server = Server::new(features::HANDLERS);
    loop {
        // Diagnostics wait for a pause, so that no request waits for more than one file's.
        let received = match receiver.try_recv() {
            Err(TryRecvError::Empty) if !server.unchecked.is_empty() => None,
            Ok(received) => Some(received),
            Err(_) => match receiver.recv() {
                Ok(received) => Some(received),
                Err(_) => break,
            },
        };
        match received.transpose().map_err(|error| explained("cannot read from the editor", &error))? {
            None => server.check_next(),
            Some(Ok(Message::Notification(notification))) if notification.method == "exit" => break,
            Some(Ok(message)) => server.handle(message),
            Some(Err(problem)) => server.log(&problem),
        }
        for message in server.outbox.drain(..) {
            message.write(output).map_err(|error| explained("cannot write to the editor", &error))?;
        }
    }
    Ok(server.phase == Phase::ShutDown)
}

fn explained(context: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{context}: {error}"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Uninitialized,
    Running,
    ShutDown,
}

struct Server {
    handlers: &'static [Handler],
    phase: Phase,
    project: Project,
    publisher: Publisher,
    /// The open files whose diagnostics may have changed.
    unchecked: VecDeque<Uri>,
    outbox: Vec<Message>,
}

/// Turns a panic into a refusal.
fn guarded<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    let fault = || Refusal::new(ErrorCode::InternalError, "shaderc-rs has a fault; its log says where");
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(fault()))
}

impl Server {
    fn new(handlers: &'static [Handler]) -> Self {
        let (project, publisher, unchecked, outbox) = Default::default();
        Self { handlers, phase: Phase::Uninitialized, project, publisher, unchecked, outbox }
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Request(Request { id, method, params }) => {
                let response = match guarded(|| self.answer(&method, params)) {
                    Ok(result) => Response { id, response_result: Ok(result) },
                    Err(refusal) => Response::new_err(id, refusal.code as i32, refusal.message),
                };
                self.outbox.push(response.into());
            }
            Message::Notification(Notification { method, params }) if self.phase == Phase::Running => {
                if let Err(refusal) = guarded(|| self.note(&method, params)) {
                    self.log(&format!("{method}: {}", refusal.message));
                }
            }
            Message::Notification(_) | Message::Response(_) => {}
        }
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        match (self.phase, method) {
            (Phase::Uninitialized, "initialize") => Ok(self.initialize(&params)),
            (Phase::Uninitialized, _) => Err(Refusal::new(ErrorCode::ServerNotInitialized, "`initialize` comes first")),
            (Phase::ShutDown, _) => Err(Refusal::new(ErrorCode::InvalidRequest, "the server has shut down")),
            (Phase::Running, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.unchecked.clear();
                Ok(Value::Null)
            }
            (Phase::Running, _) => {
                let handler = self.handlers.iter().find(|handler| handler.method == method);
                let unknown = || Refusal::new(ErrorCode::MethodNotFound, format!("`{method}` is not supported"));
                let handler = handler.ok_or_else(unknown)?;
                self.project.refresh();
                (handler.answer)(&self.project, params)
            }
        }
    }

    /// Reads only the fields that matter, so that an odd value in any other does no harm.
    fn initialize(&mut self, params: &Value) -> Value {
        let capabilities = &params["capabilities"];
        let encodings = capabilities["general"]["positionEncodings"].as_array();
        if encodings.is_some_and(|encodings| encodings.contains(&json!("utf-8"))) {
            self.project.encoding = Encoding::Utf8;
        }
        self.project.takes_versioned_edits = capabilities["workspace"]["workspaceEdit"]["documentChanges"] == true;
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        for folder in folders.chain([&params["rootUri"]]).filter_map(|uri| uri.as_str()?.parse().ok()) {
            self.add_folder(&folder);
        }
        self.configure(&params["initializationOptions"]);
        self.phase = Phase::Running;
        json!({
            "capabilities": features::capabilities(self.project.encoding),
            "serverInfo": { "name": "shaderc-rs", "version": env!("CARGO_PKG_VERSION") },
        })
    }

    fn add_folder(&mut self, folder: &Uri) {
        let path = uri::to_path(folder);
        if !self.project.folders.contains(&path) {
            self.project.folders.push(path);
        }
    }

    fn configure(&mut self, json: &Value) {
        let problems;
        (self.project.client_settings, problems) = ClientSettings::read(json);
        for problem in problems {
            let message = format!("a setting is ignored: {problem}");
            self.send::<notifications::ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message });
        }
    }

    fn note(&mut self, method: &str, params: Value) -> Result<(), Refusal> {
        use notifications::*;
        self.project.refresh();
        match method {
            DidChangeTextDocument::METHOD => {
                let params = read::<DidChangeTextDocument>(params)?;
                let uri = params.text_document.uri.clone();
                self.edit(params)?;
                self.check_all(Some(uri));
                return Ok(());
            }
            DidOpenTextDocument::METHOD => {
                let document = read::<DidOpenTextDocument>(params)?.text_document;
                self.project.files.open(document.uri.clone(), document.version, document.text);
                self.unchecked.push_front(document.uri);
            }
            DidCloseTextDocument::METHOD => {
                let uri = read::<DidCloseTextDocument>(params)?.text_document.uri;
                self.project.files.close(&uri);
                self.unchecked.retain(|unchecked| *unchecked != uri);
                let cleared = self.publisher.clear(uri);
                self.send::<PublishDiagnostics>(cleared);
            }
            DidChangeConfiguration::METHOD => {
                let settings = read::<DidChangeConfiguration>(params)?.settings;
                // Some clients send nothing here, after they gave their settings at the start.
                if settings.get(ClientSettings::SECTION).unwrap_or(&settings).get("options").is_some() {
                    self.configure(&settings);
                }
            }
            DidChangeWorkspaceFolders::METHOD => {
                let event = read::<DidChangeWorkspaceFolders>(params)?.event;
                self.project.folders.retain(|path| event.removed.iter().all(|gone| uri::to_path(&gone.uri) != *path));
                event.added.iter().for_each(|folder| self.add_folder(&folder.uri));
            }
            DidSaveTextDocument::METHOD => {
                self.project.choose_options_again();
                self.check_all(None);
                return Ok(());
            }
            DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(()),
        }
        self.project.choose_again();
        self.check_all(None);
        Ok(())
    }

    fn edit(&mut self, params: lsp_types::DidChangeTextDocumentParams) -> Result<(), Refusal> {
        let lsp_types::VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        let mut file = self.project.files.by_uri(&uri)?;
        for change in params.content_changes {
            let text = match change.range {
                None => change.text,
                Some(range) => {
                    let [start, end] = [range.start, range.end].map(|it| file.offset(it, self.project.encoding));
                    [&file.text[..start], &change.text, &file.text[end.max(start)..]].concat()
                }
            };
            file = self.project.files.open(uri.clone(), version, text);
        }
        Ok(())
    }

    fn check_all(&mut self, first: Option<Uri>) {
        if let Some(first) = first {
            self.unchecked.retain(|unchecked| *unchecked != first);
            self.unchecked.push_front(first);
        }
        for file in self.project.files.open_files() {
            if !self.unchecked.contains(&file.uri) {
                self.unchecked.push_back(file.uri.clone());
            }
        }
    }

    fn check_next(&mut self) {
        let Some(uri) = self.unchecked.pop_front() else { return };
        match guarded(|| Ok(self.publisher.update(&self.project, &uri)?)) {
            Ok(Some(diagnostics)) => self.send::<notifications::PublishDiagnostics>(diagnostics),
            Ok(None) => {}
            Err(refusal) => self.log(&refusal.message),
        }
    }

    fn send<N: notifications::Notification>(&mut self, params: N::Params) {
        self.outbox.push(Notification::new(N::METHOD.to_owned(), params).into());
    }

    fn log(&mut self, problem: &str) {
        let params = lsp_types::LogMessageParams { typ: MessageType::ERROR, message: problem.to_owned() };
        self.send::<notifications::LogMessage>(params);
    }
}

fn read<N: notifications::Notification>(params: Value) -> Result<N::Params, Refusal> {
    features::read_params(params)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_only_its_own_request() {
        static HANDLERS: &[Handler] = &[
            Handler { method: "fail", answer: |_, _| panic!("on purpose") },
            Handler { method: "echo", answer: |_, params| Ok(params) },
        ];
        let mut server = Server::new(HANDLERS);
        let mut ask = |method: &str| {
            server.handle(Request::new(0.into(), method.to_owned(), 7).into());
            let Some(Message::Response(response)) = server.outbox.pop() else { panic!("there is no response") };
            response.response_result.map_err(|error| error.code)
        };
        assert!(ask("initialize").is_ok());
        assert_eq!(ask("fail"), Err(ErrorCode::InternalError as i32));
        assert_eq!(ask("echo"), Ok(json!(7)));
    }
}
