use lsp_server::ErrorCode;
use serde_json::{Value, json};

use crate::Session;
use crate::client::Client;

fn code(answer: Result<Value, lsp_server::ResponseError>) -> i32 {
    answer.unwrap_err().code
}

#[test]
fn takes_requests_only_between_initialize_and_shutdown() {
    let mut client = Client::connect();
    assert_eq!(
        code(client.request("workspace/symbol", json!({ "query": "" }))),
        ErrorCode::ServerNotInitialized as i32
    );
    let result = client.request("initialize", json!({ "capabilities": {} })).unwrap();
    let capabilities: lsp_types::ServerCapabilities = serde_json::from_value(result["capabilities"].clone()).unwrap();
    assert_eq!(capabilities.position_encoding, Some(lsp_types::PositionEncodingKind::UTF16));
    assert_eq!(client.request("shutdown", Value::Null).unwrap(), Value::Null);
    assert_eq!(code(client.request("workspace/symbol", json!({ "query": "" }))), ErrorCode::InvalidRequest as i32);
    assert!(client.exit());
    assert!(!Client::connect().exit());
}

#[test]
fn outlives_bad_messages() {
    let mut session = Session::of("void $main() {}");
    for body in [&b"{ not json"[..], b"[]", b"\xff\xfe", b""] {
        session.client.send_body(body);
    }
    session.client.notify("textDocument/didChange", json!({ "textDocument": 3 }));
    assert_eq!(code(session.client.request("textDocument/hover", json!(7))), ErrorCode::InvalidParams as i32);
    assert_eq!(code(session.client.request("no/such", Value::Null)), ErrorCode::MethodNotFound as i32);
    let start = json!({ "line": 0, "character": 0 });
    assert_eq!(
        code(session.client.ask("hover", &session.uri("gone.frag"), start, json!({}))),
        ErrorCode::RequestFailed as i32
    );
    assert_eq!(std::mem::take(&mut session.client.complaints).len(), 5);
    assert!(session.ask("hover").to_string().contains("void main()"));
}

#[test]
fn answers_at_every_place_of_every_prefix_of_a_shader() {
    let text = "#version 450\n#include \"é\n#define F(a) a ## x \\\n+ 1\nstruct S { vec2 p; } s[2]; /* é */\n#if 0\nx.\n#endif\nvoid main() { F(s)[0].p.x = max((1.), 2); }";
    let mut session = Session::new(&[("a.frag", "$")]);
    let uri = session.uri("a.frag");
    for (end, _) in text.char_indices() {
        session.client.change(&uri, json!({ "text": &text[..end] }));
        let params = json!({ "newName": "z", "context": { "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false } });
        for method in [
            "completion",
            "hover",
            "signatureHelp",
            "definition",
            "references",
            "documentSymbol",
            "semanticTokens/full",
            "rename",
        ] {
            let answer = session.client.ask(method, &uri, crate::client::position(text, end), params.clone());
            let is_refused =
                |error: &lsp_server::ResponseError| method == "rename" && error.code == ErrorCode::RequestFailed as i32;
            assert!(answer.as_ref().err().is_none_or(is_refused), "{method} after {:?}: {answer:?}", &text[..end]);
        }
    }
    assert_eq!(session.client.complaints, [""; 0]);
}

#[test]
fn checks_a_buffer_that_is_no_file() {
    let diagnostics = Session::new(&[]).client.open("untitled:Untitled-1", "#version 450\nvoid main() { x; }");
    assert_eq!(crate::brief(&diagnostics), ["2: cannot find the variable `x`"]);
}
