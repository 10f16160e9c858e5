//! The library's formats and options, from which `scripts/build.js` writes their types.

use serde_json::json;
use shaderc_rs::options::{self, Row, Value};
use shaderc_rs::{Format, script};

use crate::host;

/// Sends them as JSON.
#[unsafe(no_mangle)]
extern "C" fn tables() {
    let formats: Vec<_> = Format::names().collect();
    let languages: Vec<_> = Format::names().filter(|name| script::language(name).is_ok()).collect();
    let options: Vec<_> = options::rows().map(describe).collect();
    host::send(json!({ "formats": formats, "languages": languages, "options": options }).to_string().as_bytes());
}

fn describe(row: &Row) -> serde_json::Value {
    let mut help: Vec<_> = row.flags.iter().map(|flag| format!("As `{}`: {}.", flag.name, flag.help)).collect();
    if let Value::Word { expected, .. } = row.value {
        help.push(format!("Takes {expected}."));
    }
    json!({ "name": row.name, "type": typescript_type(row.value), "help": help })
}

fn typescript_type(value: Value) -> &'static str {
    match value {
        Value::Switch(_) => "boolean",
        Value::Number(_) => "number",
        Value::Words { .. } => "readonly string[]",
        Value::Pair { .. } => "Readonly<Record<string, string | number | boolean>>",
        Value::Numbers { .. } => "Readonly<Record<string, number>>",
        // Every option takes text.
        _ => "string",
    }
}
