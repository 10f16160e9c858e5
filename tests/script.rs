//! What the packages for scripting languages share.

use serde_json::json;
use shaderc_rs::{CompileOptions, Format, Settings, options, script};

const VERTEX: &[u8] = b"#version 450\nlayout(location = 3) in vec4 at;\nvoid main() { gl_Position = at; }";

fn from_json(options: serde_json::Value) -> Result<String, String> {
    let mut settings = Settings::default();
    script::set_options(&mut settings, &options.to_string()).map_err(|error| error.to_string())?;
    Ok(format!("{settings:?}"))
}

fn from_text(options: &[(&str, &str)]) -> Result<String, String> {
    let mut settings = Settings::default();
    options.iter().for_each(|(name, text)| settings.set(name, text).unwrap());
    Ok(format!("{settings:?}"))
}

#[test]
fn each_shape_of_value_means_what_its_text_does() {
    let json = json!({
        "optimize": "size",
        "invert-y": true,
        "split-samplers": 7,
        "std": null,
        "passes": ["inline", "dce"],
        "defines": { "Z": true, "OFF": false, "A": 0.5, "EMPTY": "" },
        "slots": ["a=1", "b=2:3"],
        "limits": { "MaxDrawBuffers": 4 },
    });
    let text = [
        ("optimize", "size"),
        ("invert-y", "true"),
        ("split-samplers", "7"),
        ("passes", "inline,dce"),
        ("defines", "Z=1"),
        ("defines", "A=0.5"),
        ("defines", "EMPTY"),
        ("slots", "a=1"),
        ("slots", "b=2:3"),
        ("limits", "MaxDrawBuffers=4"),
    ];
    assert_eq!(from_json(json), from_text(&text));
}

#[test]
fn a_value_of_the_wrong_shape_names_its_option() {
    for row in options::rows() {
        let error = from_json(json!({ row.name: { "key": [] } })).unwrap_err();
        assert!(error.contains(&format!("`{}`", row.name)), "{error}");
    }
    assert!(from_json(json!({ "defines": { "A": "1\n#error" } })).unwrap_err().contains("one line"));
    assert!(from_json(json!({ "optimise": null })).unwrap_err().contains("no option `optimise`"));
}

#[test]
fn names_are_checked() {
    assert_eq!(script::format("asm"), Ok(Format::Assembly));
    assert!(script::language("asm").unwrap_err().to_string().contains("there are wgsl, webgpu"));
    assert!(script::source("a", b"", Some("pixel")).is_err());
}

#[test]
fn a_binary_is_known_by_its_contents() {
    let options = CompileOptions::default();
    let glsl = script::source("a.vert.glsl", VERTEX, None).unwrap();
    let module = script::compile(glsl, Format::Spirv, &options).output.unwrap();
    let binary = script::source("module", module.as_bytes(), None).unwrap();
    assert!(script::compile(binary, Format::Hlsl, &options).output.is_some());
    for source in [glsl, binary] {
        let json = script::reflect(source, Format::Spirv, &options).to_json();
        assert_eq!(json["reflection"]["entry_points"][0]["inputs"][0]["location"], 3);
    }
}

#[test]
fn every_failure_has_a_message() {
    let options = CompileOptions::default();
    let cut_short = [&0x0723_0203_u32.to_le_bytes()[..], &[0; 4]].concat();
    for (name, text) in [("a.spv", &b"text"[..]), ("a", &cut_short), ("a", VERTEX), ("a.vert", b"#version 450\nx")] {
        for call in [script::compile, script::reflect] {
            let outcome = call(script::source(name, text, None).unwrap(), Format::Spirv, &options);
            assert!(outcome.output.is_none() && outcome.failure.is_some());
            assert_eq!(outcome.to_json()["messages"][0]["severity"], "error");
        }
    }
}

#[test]
fn a_column_is_on_the_messages_line() {
    let place = |text: &str| {
        let source = script::source("a.vert", text.as_bytes(), None).unwrap();
        let json = script::compile(source, Format::Spirv, &CompileOptions::default()).to_json();
        json!([json["messages"][0]["line"], json["messages"][0]["column"]])
    };
    assert_eq!(place("#version 450\nvoid main() { x; }"), json!([2, 15]));
    assert_eq!(place("#version 450\n#define F(a) x\nvoid main() { F(\n1); }"), json!([4, null]));
}
