//! The requests. A new one is a file here, a row of [`HANDLERS`] and its line in [`capabilities`].

mod completion;
mod definition;
pub mod diagnostics;
mod hover;
mod quick_fixes;
mod references;
mod rename;
mod search;
mod semantic_tokens;
mod signature_help;
mod symbols;

use lsp_server::ErrorCode;
use lsp_types::request::{self, Request};
use lsp_types::{CodeActionKind, TextDocumentSyncKind};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::project::Project;
use crate::text::Encoding;

pub struct Handler {
    pub method: &'static str,
    pub answer: fn(&Project, Value) -> Result<Value, Refusal>,
}

/// Why a request has no result.
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

impl Refusal {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self::new(ErrorCode::RequestFailed, message)
    }
}

/// What a feature gives for the request `R`.
type Answer<R> = Result<<R as Request>::Result, String>;

macro_rules! handlers {
    ($($request:ident => $answer:path,)*) => {
        &[$(Handler {
            method: request::$request::METHOD,
            answer: |project, params| {
                let result: <request::$request as Request>::Result = $answer(project, read_params(params)?)?;
                Ok(serde_json::to_value(result).map_err(|error| error.to_string())?)
            },
        },)*]
    };
}

pub static HANDLERS: &[Handler] = handlers! {
    CodeActionRequest => quick_fixes::quick_fixes,
    Completion => completion::complete,
    DocumentHighlightRequest => references::highlights,
    DocumentSymbolRequest => symbols::of_document,
    GotoDefinition => definition::definition,
    HoverRequest => hover::hover,
    PrepareRenameRequest => rename::prepare,
    References => references::references,
    Rename => rename::rename,
    SemanticTokensFullRequest => semantic_tokens::semantic_tokens,
    SignatureHelpRequest => signature_help::signature_help,
    WorkspaceSymbolRequest => symbols::of_workspace,
};

pub fn capabilities(encoding: Encoding) -> Value {
    json!({
        "positionEncoding": if encoding == Encoding::Utf8 { "utf-8" } else { "utf-16" },
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::INCREMENTAL, "save": true },
        "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
        "completionProvider": { "triggerCharacters": completion::TRIGGERS },
        "definitionProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "semanticTokensProvider": { "legend": semantic_tokens::legend(), "full": true },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "workspaceSymbolProvider": true,
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

pub fn read_params<T: DeserializeOwned>(params: Value) -> Result<T, Refusal> {
    serde_json::from_value(params).map_err(|error| Refusal::new(ErrorCode::InvalidParams, error.to_string()))
}

/// Whether a name has the letters of what was typed, in order and in any case.
fn is_match(name: &str, typed: &str) -> bool {
    let mut letters = name.bytes();
    typed.bytes().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}
