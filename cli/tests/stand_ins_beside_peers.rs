//! Runs command lines through glslang and spirv-opt and through their stand-ins, and compares what a script can see:
//! the status, the files that are written, the shape of what is printed, and each module's interface.

mod sandbox;
mod stand_ins;

use std::collections::BTreeMap;

use sandbox::{PROGRAM, Run, Sandbox};
use serde_json::Value;

/// The modules that spirv-opt's lines read.
const MODULES: [&str; 6] = [
    "-V a.frag -o a.spv",
    "-V -g a.frag -o lines.spv",
    "-V -gVS a.frag -o full.spv",
    "-V -gV a.frag -o no-source.spv",
    "-V unused.frag -o unused.spv",
    "--target-env vulkan1.2 a.frag -o new.spv",
];

/// What a module has if its assembly holds the text.
const CONTENTS: [&str; 6] =
    ["OpName", "OpLine", "DebugLine", "DebugLocalVariable", "NonSemantic.DebugPrintf", "void main()"];

#[derive(Debug, PartialEq)]
struct Seen {
    status: Option<i32>,
    stdout: Vec<String>,
    stderr: Vec<String>,
    written: BTreeMap<String, Vec<String>>,
}

fn run(sandbox: &Sandbox, program: &str, line: &str, stdin: &str) -> Run {
    let mut command = sandbox.command(program, line);
    let output = command.stdin(std::fs::File::open(sandbox.path(stdin)).unwrap()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    Run { status: output.status.code(), stdout: output.stdout, stderr: String::from_utf8(output.stderr).unwrap() }
}

fn observe(files: &BTreeMap<String, Vec<u8>>, program: &str, line: &str, stdin: &str) -> Seen {
    let sandbox = Sandbox::new(&[]);
    files.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    let Run { status, stdout, stderr } = run(&sandbox, program, line, stdin);
    let mut written = sandbox.files("");
    // spirv-opt writes its output even when it fails.
    written.retain(|name, bytes| files.get(name) != Some(bytes) && (status == Some(0) || !files.contains_key(name)));
    let written = written.into_iter().map(|(name, bytes)| (name, describe_file(&bytes))).collect();
    let stdout = match String::from_utf8(stdout.clone()) {
        Ok(text) if !text.contains('\0') => shape(&text, files),
        _ => describe_module(&stdout),
    };
    Seen { status, stdout, stderr: shape(&stderr, files), written }
}

/// What scripts look for in a stream. The words of messages differ, and so does the number of errors for one mistake.
fn shape(text: &str, files: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
    let prefixes = ["Usage: glslang", "glslang: Error:", "error:", "SPIRV-Tools"];
    if let Some(prefix) = prefixes.iter().find(|prefix| text.starts_with(**prefix)) {
        return vec![prefix.to_string()];
    }
    if text.starts_with("; SPIR-V") || text.starts_with("// Module Version") {
        return vec!["a listing".to_owned()];
    }
    if text.starts_with("Glslang Version:") {
        return text.split(':').take(3).map(str::to_owned).collect();
    }
    if text.starts_with("#version") {
        let code = text.lines().filter(|line| !line.starts_with('#'));
        return vec![code.flat_map(str::split_whitespace).collect()];
    }
    let (mut lines, mut has_error) = (Vec::new(), false);
    for line in text.lines() {
        let fields: Vec<_> = line.split(": ").collect();
        match fields[..] {
            ["ERROR", ..] if std::mem::replace(&mut has_error, true) => {}
            ["ERROR", stages, ..] if stages.starts_with("Linking") && stages.ends_with("stages") => {
                lines.push("ERROR: Linking stages".to_owned());
            }
            // A column is somewhere in the faulty text.
            [severity @ ("ERROR" | "WARNING"), place, ..] => {
                let parts: Vec<_> = place.split(':').collect();
                lines.push(format!("{severity}: {} in {} parts", parts[..parts.len().min(2)].join(":"), parts.len()));
            }
            _ if files.contains_key(line) || line.starts_with("SPIR-V is not") => lines.push(line.to_owned()),
            _ if !has_error && !line.is_empty() => lines.push(line.to_owned()),
            _ => {}
        }
    }
    lines
}

fn describe_file(bytes: &[u8]) -> Vec<String> {
    let Ok(text) =
        str::from_utf8(bytes).map_err(drop).and_then(|text| if text.contains('\0') { Err(()) } else { Ok(text) })
    else {
        return describe_module(bytes);
    };
    let (numbers, others): (Vec<_>, Vec<_>) = text.lines().partition(|line| line.starts_with("\t0x"));
    // glslang starts the path of an include in the current directory with `./`.
    let mut lines: Vec<_> = others.iter().map(|line| line.replace(" ./", " ")).collect();
    if let Some(first) = numbers.first() {
        lines.push(format!("lines of {} bytes", first.len()));
        let words = numbers.iter().flat_map(|line| line.trim().split_terminator(','));
        let words = words.map(|word| u32::from_str_radix(&word["0x".len()..], 16).unwrap());
        lines.extend(describe_module(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>()));
    } else {
        // A rule's prerequisites have no order.
        for line in &mut lines {
            let mut words: Vec<_> = line.split(' ').collect();
            words[1..].sort_unstable();
            *line = words.join(" ");
        }
    }
    lines
}

fn describe_module(bytes: &[u8]) -> Vec<String> {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("module.spv", bytes);
    sandbox.run_program("spirv-val", "module.spv", "").succeeds();
    let assembly = stand_ins::assembly(bytes);
    let mut facts = vec![format!("version {:?}", &bytes[4..8])];
    facts.extend(CONTENTS.iter().filter(|text| assembly.contains(**text)).map(|text| text.to_string()));
    let reflection = sandbox.run("reflect --json module.spv").succeeds();
    let mut reflection: Value = serde_json::from_str(reflection.text()).unwrap();
    // glslang declares some built-in inputs that the code does not use, and renames others.
    for entry_point in reflection["entry_points"].as_array_mut().unwrap() {
        let inputs = entry_point["inputs"].as_array_mut().unwrap();
        inputs.retain(|input| input["built_in"].is_null() || input["used"] == true);
        inputs.iter_mut().filter(|input| !input["built_in"].is_null()).for_each(|input| input["name"] = Value::Null);
    }
    flatten("", &reflection, &mut facts);
    facts.sort();
    facts
}

/// Adds a line for each element of the outermost arrays, whose order means nothing.
fn flatten(path: &str, value: &Value, facts: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| flatten(&format!("{path}.{key}"), field, facts)),
        Value::Array(elements) => facts.extend(elements.iter().map(|element| format!("{path}: {element}"))),
        _ => facts.push(format!("{path}: {value}")),
    }
}

fn compare(peer: &str, lines: &str, files: &BTreeMap<String, Vec<u8>>, stdin: &str) {
    let lines: Vec<_> = lines.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let mut differences = Vec::new();
    for line in &lines {
        let theirs = format!("{:#?}", observe(files, peer, line, stdin));
        let ours = format!("{:#?}", observe(files, PROGRAM, &format!("{peer} {line}"), stdin));
        if theirs != ours {
            let only =
                |one: &str, other: &str| one.lines().filter(|it| !other.contains(it)).collect::<Vec<_>>().join("\n");
            differences.push(format!(
                "{peer} {line}\ntheirs:\n{}\nours:\n{}",
                only(&theirs, &ours),
                only(&ours, &theirs)
            ));
        }
    }
    assert!(differences.is_empty(), "{} of {} differ:\n{}", differences.len(), lines.len(), differences.join("\n\n"));
}

fn with_modules() -> Sandbox {
    let sandbox = stand_ins::sandbox(&["files"]);
    MODULES.iter().for_each(|line| _ = sandbox.run_program("glslang", line, "").succeeds());
    sandbox
}

#[test]
fn glslang() {
    compare("glslang", include_str!("stand_ins/glslang.txt"), &stand_ins::sandbox(&["files"]).files(""), "a.vert");
}

#[test]
fn spirv_opt() {
    compare("spirv-opt", include_str!("stand_ins/spirv-opt.txt"), &with_modules().files(""), "a.spv");
}

#[test]
fn glslangs_debug_information_survives_and_changes_no_code() {
    let sandbox = with_modules();
    for level in ["-O", "-Os"] {
        let optimized = |name| sandbox.run(&format!("spirv-opt {level} {name} -o -")).succeeds().stdout;
        for name in ["lines.spv", "full.spv", "no-source.spv"] {
            assert_eq!(stand_ins::code(&optimized(name)), stand_ins::code(&optimized("a.spv")), "{level} {name}");
        }
        let shown = stand_ins::shown_variables(&optimized("full.spv"));
        assert_eq!(shown, ["amount", "carried", "light", "scaled", "step", "sum"], "{level}");
    }
}
