use serde_json::json;

use crate::{Session, client};

#[test]
fn columns_are_in_the_agreed_encoding() {
    let text = "\u{feff}#version 450\r\n#line 70\r\nvoid main() { int a = \\\r\n/* é😀 */ b; }\r\n";
    for (encoding, column) in [("utf-16", 10), ("utf-8", 13)] {
        let params = json!({ "capabilities": { "general": { "positionEncodings": [encoding] } } });
        let mut session = Session::with_params(&[("ü b.frag", text)], params);
        let uri = session.uri("ü b.frag");
        let range =
            json!({ "start": { "line": 3, "character": column }, "end": { "line": 3, "character": column + 1 } });
        assert_eq!(session.client.open(&uri, text)[0]["range"], range);
        assert!(session.client.change(&uri, json!({ "range": range, "text": "1" })).is_empty());
    }
}

#[test]
fn a_name_ends_before_a_line_continuation() {
    let mut session = Session::of("int a$;\r\nvoid main() { a\\\r\n= 1; }");
    let edit = session.try_ask("rename", json!({ "newName": "bb" })).unwrap();
    let result = client::edited(&session.text("a.frag"), &edit["changes"][session.uri("a.frag")]);
    assert_eq!(result, "#version 450\nint bb;\r\nvoid main() { bb\\\r\n= 1; }");
}

#[test]
fn a_file_on_disk_has_no_column_for_its_byte_order_mark() {
    let user = "#version 450\n#include \"../é f/b.glsl\"\nvoid main() { $a; }";
    let mut session = Session::new(&[("s/a.frag", user), ("é f/b.glsl", "\u{feff}int a;")]);
    let found = session.ask("definition");
    assert_eq!(session.places(&found), ["%C3%A9%20f/b.glsl:1:5"]);
}
