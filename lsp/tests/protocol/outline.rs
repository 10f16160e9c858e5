use serde_json::{Value, json};

use crate::{Session, client, each};

#[test]
fn document_symbols_nest_members() {
    let mut session = Session::of(
        "#define N 2\nstruct S { int a; };\nlayout(binding = 0) uniform U { S s; };\nvoid $main() { { int local; } }",
    );
    let symbols = session.ask("documentSymbol");
    assert_eq!(each(&symbols, "name"), ["N", "S", "U", "main"]);
    assert_eq!(each(&symbols[1]["children"], "name"), ["a"]);
    assert_eq!(each(&symbols[2]["children"], "name"), ["s"]);
    assert_eq!(client::covered(&session.text("a.frag"), &symbols[3]["range"]), "void main() { { int local; } }");
}

#[test]
fn workspace_symbols_list_a_shared_header_once() {
    let user = "#version 450\n#include \"c.glsl\"\nvoid main() {}";
    let mut session = Session::new(&[
        ("a.frag", user),
        ("b.frag", user),
        ("c.glsl", "int fogDensity;"),
        ("d/e.glsl", "int fog, sun;"),
    ]);
    let found = session.client.request("workspace/symbol", json!({ "query": "fog" })).unwrap();
    let locations: Value = found.as_array().unwrap().iter().map(|symbol| symbol["location"].clone()).collect();
    assert_eq!(session.places(&locations), ["d/e.glsl:1:5", "c.glsl:1:5"]);
}

#[test]
fn semantic_tokens_say_what_each_name_is_and_dim_inactive_text() {
    let initialized = client::Client::connect().request("initialize", json!({})).unwrap();
    let legend = &initialized["capabilities"]["semanticTokensProvider"]["legend"];
    let mut session = Session::of("/* é\n😀 */ int f(int p) { return abs(p); }$\n#if 0\nint x;\n#endif");
    let (text, data) = (session.text("a.frag"), session.ask("semanticTokens/full")["data"].clone());
    let (mut line, mut column, mut shown) = (0, 0, Vec::new());
    for &[down, right, length, kind, modifiers] in serde_json::from_value::<Vec<usize>>(data).unwrap().as_chunks().0 {
        (line, column) = (line + down, if down == 0 { column + right } else { right });
        let range = json!({ "start": { "line": line, "character": column }, "end": { "line": line, "character": column + length } });
        let modifier = legend["tokenModifiers"][modifiers.trailing_zeros() as usize].as_str().unwrap_or_default();
        shown.push(
            format!("{}={} {modifier}", client::covered(&text, &range), legend["tokenTypes"][kind].as_str().unwrap())
                .trim()
                .to_owned(),
        );
    }
    let expected = "#=keyword, version=keyword, 450=number, /* é=comment, 😀 */=comment, int=type defaultLibrary, \
        f=function declaration, int=type defaultLibrary, p=parameter declaration, return=keyword, \
        abs=function defaultLibrary, p=parameter, #=keyword, if=keyword, 0=number, int=comment inactive, \
        x=comment inactive, ;=comment inactive, #=keyword, endif=keyword";
    assert_eq!(shown.join(", "), expected);
}
