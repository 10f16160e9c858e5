//! Rewrites `src/rows.rs` from Khronos's machine-readable grammar.
//!
//! ```sh
//! cargo run -p shaderc-rs-spv --example generate -- SPIRV-Headers/include/spirv/unified1
//! ```
//!
//! `newer.grammar.json` adds the rows that SPIRV-Tools 2026.4 has and the headers of SDK 1.4.350 lack.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use serde_json::Value;

/// Each extended instruction set's file, its enumeration, and the prefix that keeps its own operand kinds apart.
const SETS: [(&str, &str, &str); 11] = [
    ("glsl.std.450", "Glsl", ""),
    ("opencl.std.100", "OpenCl", ""),
    ("nonsemantic.shader.debuginfo", "ShaderDebug", ""),
    ("nonsemantic.debugprintf", "DebugPrintf", ""),
    ("nonsemantic.debugbreak", "DebugBreak", ""),
    ("opencl.debuginfo.100", "OpenClDebug", "OpenCl"),
    ("debuginfo", "LegacyDebug", "Legacy"),
    ("spv-amd-gcn-shader", "AmdGcn", ""),
    ("spv-amd-shader-ballot", "AmdBallot", ""),
    ("spv-amd-shader-explicit-vertex-parameter", "AmdVertexParameter", ""),
    ("spv-amd-shader-trinary-minmax", "AmdMinMax", ""),
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("give the folder that holds spirv.core.grammar.json")?;
    let load = |name: &str| -> Result<Value, Box<dyn Error>> {
        Ok(serde_json::from_slice(&std::fs::read(Path::new(&folder).join(format!("{name}.grammar.json")))?)?)
    };
    let mut out = String::from("// Written by examples/generate.rs from Khronos's grammar of SPIR-V.\ngrammar! {\n");
    let newer = serde_json::from_str(include_str!("newer.grammar.json"))?;
    write_grammar(&mut out, "Op(u16)", "", &load("spirv.core")?, &newer)?;
    for (file, name, prefix) in SETS {
        write_grammar(&mut out, &format!("{name}(u32)"), prefix, &load(&format!("extinst.{file}"))?, &Value::Null)?;
    }
    out.push_str("}\n");
    Ok(std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rows.rs"), out)?)
}

fn write_grammar(out: &mut String, name: &str, prefix: &str, grammar: &Value, newer: &Value) -> std::fmt::Result {
    let kinds = list(&grammar["operand_kinds"]);
    let rename = |kind: &Value| {
        let is_own = kinds.iter().any(|own| own["kind"] == *kind);
        format!("{}{}", if is_own { prefix } else { "" }, text(kind))
    };
    write_rows(out, &format!("choice {name}"), [&grammar["instructions"], &newer["instructions"]], &rename)?;
    for kind in kinds.iter().filter(|kind| kind["enumerants"].is_array()) {
        let class = if kind["category"] == "BitEnum" { "mask" } else { "choice" };
        let added = list(&newer["operand_kinds"]).iter().find(|added| added["kind"] == kind["kind"]);
        let rows = [&kind["enumerants"], &added.unwrap_or(&Value::Null)["enumerants"]];
        write_rows(out, &format!("{class} {}(u32)", rename(&kind["kind"])), rows, &rename)?;
    }
    Ok(())
}

/// A row of the second list replaces one of the first that has its value.
fn write_rows(out: &mut String, head: &str, lists: [&Value; 2], rename: &dyn Fn(&Value) -> String) -> std::fmt::Result {
    writeln!(out, "{head} {{")?;
    let rows: BTreeMap<u64, &Value> = lists.into_iter().flat_map(list).map(|row| (value_of(row), row)).collect();
    for (value, row) in rows {
        let names = [either(row, "opname", "enumerant")].into_iter().chain(list(&row["aliases"]));
        let names: Vec<_> = names.map(|name| identifier(text(name), head.contains(" Op("))).collect();
        write!(out, "    {} = ", names.join(" | "))?;
        if head.starts_with("mask") { write!(out, "{value:#x}") } else { write!(out, "{value}") }?;
        write_list(out, " (", either(row, "operands", "parameters"), ")", &|operand| {
            let kind = rename(&operand["kind"]);
            match text(&operand["quantifier"]) {
                "?" => format!("Optional {kind}"),
                "*" => format!("Many {kind}"),
                _ => kind,
            }
        });
        match text(&row["version"]) {
            "" | "1.0" => {}
            "None" => out.push_str(" since NEVER"),
            version => write!(out, " since V{}", version.replace('.', "_"))?,
        }
        write_list(out, " needs [", &row["capabilities"], "]", &|name| text(name).into());
        write_list(out, " from [", &row["extensions"], "]", &|name| text(name).into());
        out.push_str(";\n");
    }
    writeln!(out, "}}")
}

fn write_list(out: &mut String, open: &str, items: &Value, close: &str, show: &dyn Fn(&Value) -> String) {
    let items: Vec<_> = list(items).iter().map(show).collect();
    if !items.is_empty() {
        out.extend([open, &items.join(", "), close]);
    }
}

fn identifier(name: &str, is_opcode: bool) -> String {
    match name.strip_prefix("Op") {
        Some(rest) if is_opcode => rest.into(),
        _ if name.starts_with(|first: char| first.is_ascii_digit()) => format!("_{name}"),
        _ => name.into(),
    }
}

fn value_of(row: &Value) -> u64 {
    let value = either(row, "opcode", "value");
    let spelled = || match text(value).strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text(value).parse().ok(),
    };
    value.as_u64().or_else(spelled).expect("every row has a value")
}

fn either<'a>(row: &'a Value, instruction_key: &str, enumerant_key: &str) -> &'a Value {
    row.get(instruction_key).unwrap_or(&row[enumerant_key])
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
