//! Each editor has its own way to write a drive in a URI, and files are known under any case.

use serde_json::json;

use crate::{Session, brief, client};

const SHADER: &str = "#version 450\n#include \"LIB\\Common.GLSL\"\nvoid main() { shared_name; }";

#[test]
fn a_drive_is_understood_in_each_spelling() {
    for spell in [|drive: &str| drive.to_lowercase() + "%3A", |drive: &str| drive.to_uppercase() + ":"] {
        let mut session = Session::new(&[("a.frag", SHADER), ("lib/common.glsl", "")]);
        let [shader, header] = ["a.frag", "lib/common.glsl"].map(|name| {
            let uri = session.uri(name);
            let (drive, rest) = uri.strip_prefix("file:///").unwrap().split_once("%3A").unwrap();
            format!("file:///{}{rest}", spell(drive))
        });
        // Only the editor's buffer has the declaration.
        session.client.open(&header, "int shared_name = 1;");
        assert_eq!(brief(&session.client.open(&shader, SHADER)), [""; 0]);
        let position = client::position(SHADER, SHADER.find("shared_name").unwrap());
        let found = session.client.ask("definition", &shader, position, json!({})).unwrap();
        assert_eq!(found[0]["uri"], header);
    }
}

#[test]
fn a_closed_file_is_named_as_on_the_disk() {
    let shader = SHADER.replace("shared_name", "$shared_name");
    let mut session = Session::new(&[("a.frag", &shader), ("lib/common.glsl", "int shared_name;")]);
    let found = session.ask("definition");
    assert_eq!(session.places(&found), ["lib/common.glsl:1:5"]);
}
