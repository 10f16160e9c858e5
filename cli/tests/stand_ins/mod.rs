//! What the tests of the stand-ins share.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

/// A sandbox with the content of these folders of `tests/stand_ins`.
pub fn sandbox(folders: &[&str]) -> Sandbox {
    fn copy(folder: &Path, prefix: &str, sandbox: &Sandbox) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = format!("{prefix}{}", entry.file_name().display());
            if entry.path().is_dir() {
                copy(&entry.path(), &format!("{name}/"), sandbox);
            } else {
                sandbox.write(&name, fs::read(entry.path()).unwrap());
            }
        }
    }
    let sandbox = Sandbox::new(&[]);
    for folder in folders {
        copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stand_ins").join(folder), "", &sandbox);
    }
    sandbox
}

pub fn assembly(module: &[u8]) -> String {
    shaderc_rs::glslang::disassemble(&shaderc_rs::words_from_bytes(module).unwrap()).unwrap()
}

/// The opcodes in a module's functions, without lines and debug instructions.
pub fn code(module: &[u8]) -> Vec<String> {
    let text = assembly(module);
    let lines = text.lines().skip_while(|line| !line.contains("= OpFunction ") || !line.trim().starts_with('%'));
    let lines = lines.filter(|line| !line.contains(" Debug") && !line.contains("OpLine"));
    lines.filter_map(|line| line.split_whitespace().find(|word| word.starts_with("Op"))).map(str::to_owned).collect()
}

/// The source variables that a module's code gives a value other than an undefined one, or declares.
pub fn shown_variables(module: &[u8]) -> Vec<String> {
    let text = assembly(module);
    let lines: Vec<Vec<_>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    let definition = |id: &str| lines.iter().find(|line| line.len() > 2 && line[..2] == [id, "="]).unwrap();
    let mut names = Vec::new();
    for line in &lines {
        if let [_, "=", "OpExtInst", _, _, "DebugValue" | "DebugDeclare", variable, value, ..] = line[..]
            && definition(value)[2] != "OpUndef"
        {
            names.push(definition(definition(variable)[6])[3].trim_matches('"').to_owned());
        }
    }
    names.sort();
    names.dedup();
    names
}
