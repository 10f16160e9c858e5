//! Rust and C++ programs fill generated structs, and a shader on lavapipe reads each number back.
//!
//! The programs know the names of the fields, and nothing of offsets, strides or padding.

#![cfg(feature = "oracles")]

use std::fs;
use std::path::Path;
use std::process::Command;

use conformance::job::{Job, Launch};
use conformance::oracles::Lavapipe;
use shaderc_rs::host_types::Generator;
use shaderc_rs::{CompileOptions, Compiler, Format, Output, ShaderKind, Source};

const SMALL_FIELDS: &str = "first v3 i8 m3 rows";
const FIELDS: &str = "first v3 i8 m3 rows u8 i16 halves flags i64 d3 between dm row_array grid inner u16 inners unevens \
    after_unevens node sized";
const INNER_FIELDS: &str = "v flag pair tiny";
const UNEVEN_FIELDS: &str = "wide narrow";
const TAIL_LENGTH: usize = 2;
const MOST_NUMBERS: usize = 200;

struct Case {
    /// What stands before the block's name.
    block: &'static str,
    /// A macro of the shader's, or an option.
    setting: &'static str,
    /// The fields whose padding holds the next, so that their last part is a field too.
    split: &'static [&'static str],
}

const CASES: [Case; 7] = [
    Case { block: "layout(binding = 3) uniform", setting: "", split: &[] },
    Case { block: "layout(binding = 3, scalar) uniform", setting: "", split: &["unevens"] },
    Case { block: "layout(binding = 3) uniform", setting: "hlsl-offsets", split: &["pair", "rows", "i16"] },
    Case { block: "layout(binding = 1, std140) buffer", setting: "TAIL", split: &[] },
    Case { block: "layout(binding = 1, std430) buffer", setting: "TAIL", split: &[] },
    Case { block: "layout(binding = 1, scalar) buffer", setting: "TAIL", split: &["unevens"] },
    Case { block: "layout(push_constant) uniform", setting: "SMALL", split: &[] },
];

/// A case's shader, and its generated code.
struct Compiled {
    words: Vec<u32>,
    rust: String,
    c: String,
}

impl Case {
    fn compile(&self, name: &str) -> Compiled {
        let mut options = CompileOptions::new().unwrap();
        options.set("target-env", "vulkan1.2").unwrap();
        options.set_reflect(true);
        options.add_macro_definition("BLOCK", Some(self.block));
        match self.setting {
            "" => {}
            "TAIL" | "SMALL" => options.add_macro_definition(self.setting, None),
            option => options.set(option, "true").unwrap(),
        }
        let source = Source { name, text: include_bytes!("fields.comp"), kind: ShaderKind::Compute };
        let compilation = Compiler::default().compile(source, Format::Spirv, &options);
        let Ok(Output::Binary(words)) = compilation.output else { panic!("{:?}", compilation.messages) };
        let reflection = compilation.reflection.unwrap().unwrap();
        let generate = |generator: Generator| generator.generate(&[(name, &reflection)]).unwrap();
        Compiled { words, rust: generate(Generator::rust()), c: generate(Generator::c()) }
    }

    /// Each struct that the code has, with its fields, after those that it holds.
    fn structs(&self, compiled: &Compiled) -> Vec<(&'static str, Vec<String>)> {
        let block = if self.setting == "SMALL" { SMALL_FIELDS } else { FIELDS };
        let all = [
            ("Inner", INNER_FIELDS),
            ("Inner_2", INNER_FIELDS),
            ("Uneven", UNEVEN_FIELDS),
            ("Uneven_2", UNEVEN_FIELDS),
            ("Block", block),
        ];
        let present = all.into_iter().filter(|(name, _)| compiled.rust.contains(&format!("pub struct {name} ")));
        let parts =
            |field: &str| [Some(field.to_owned()), self.split.contains(&field).then(|| format!("{field}_last"))];
        present.map(|(name, fields)| (name, fields.split(' ').flat_map(parts).flatten().collect())).collect()
    }

    /// Items, and statements for `main`.
    fn rust_program(&self, name: &str, compiled: &Compiled) -> (String, String) {
        let mut items = format!("mod {name} {{\n{}}}\n", compiled.rust);
        for (structure, fields) in self.structs(compiled) {
            items += &format!("structure!({name}::{name}::{structure}: {});\n", fields.join(" "));
        }
        let mut statements = format!("use crate::{name}::{name}::*;\nlet numbers = &mut Vec::new();\n");
        statements += "let bytes = Block::next(numbers).as_bytes().to_vec();\n";
        if self.setting == "TAIL" {
            let element = if compiled.rust.contains("BlockElement = [") { "value" } else { "BlockElement::new(value)" };
            statements += &format!(
                "let tail: [BlockElement; {TAIL_LENGTH}] = <[[f32; 3]; {TAIL_LENGTH}]>::next(numbers).map(|value| {element});\n"
            );
            statements += &format!("let bytes = [&bytes, {name}::types::bytes_of(&tail)].concat();\n");
        }
        (items, format!("{{\n{statements}show(numbers, &bytes);\n}}\n"))
    }

    fn cpp_program(&self, name: &str, compiled: &Compiled) -> (String, String) {
        let mut items = compiled.c.clone();
        for (structure, fields) in self.structs(compiled) {
            let fill = |field: &String| {
                format!("{}(it.{field}); ", if field.starts_with("flag") { "fill_flag" } else { "fill" })
            };
            items += &format!(
                "template <> void fill({name}_{structure}& it) {{ {}}}\n",
                fields.iter().map(fill).collect::<String>()
            );
        }
        let mut filling = format!("count = 0; {name}_Block block = {{}}; fill(block);");
        let mut showing = "show(block);".to_owned();
        if self.setting == "TAIL" {
            filling += &format!(" {name}_BlockElement tail[{TAIL_LENGTH}] = {{}}; fill(tail);");
            showing += " show(tail);";
        }
        (items, format!("{{ {filling} std::puts(\"\"); {showing} std::puts(\"\"); }}\n"))
    }
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn compile_cases() -> Vec<(String, &'static Case, Compiled)> {
    let names = (0..).map(|number| format!("case{number}"));
    names.zip(&CASES).map(|(name, case)| (name.clone(), case, case.compile(&name))).collect()
}

/// Runs the program in a folder, and holds the numbers that it wrote against those that each shader reads.
fn check(folder: &Path, cases: &[(String, &Case, Compiled)]) {
    let output = run(&mut Command::new(folder.join("program")));
    let lines: Vec<Vec<u32>> =
        output.lines().map(|line| line.split_whitespace().map(|word| word.parse().unwrap()).collect()).collect();
    assert_eq!(lines.len(), 2 * cases.len());
    for ((name, _, compiled), [numbers, bytes]) in cases.iter().zip(lines.as_chunks().0) {
        let bytes: Vec<_> = bytes.iter().map(|&byte| byte as u8).collect();
        let block: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect();
        let buffers = [vec![0; MOST_NUMBERS], block.clone(), vec![0], block];
        let job = Job { launch: Launch::Workgroups(1), buffers, specializations: Vec::new() };
        let outcome = Lavapipe::lock().run(&compiled.words, &job).unwrap();
        let (&count, results) = outcome.buffers[0].split_first().unwrap();
        assert_eq!(results[..count as usize], numbers[..], "{name}");
        println!("{name}: {count} numbers in {} bytes", bytes.len());
    }
}

#[test]
fn the_shader_reads_what_rust_wrote() {
    let (folder, cases) = (tempfile::tempdir().unwrap(), compile_cases());
    let (items, statements): (String, String) =
        cases.iter().map(|(name, case, code)| case.rust_program(name, code)).unzip();
    let program = format!("{}{items}fn main() {{\n{statements}}}\n", include_str!("fill.rs.in"));
    fs::write(folder.path().join("program.rs"), program).unwrap();
    run(Command::new("rustc")
        .arg("--edition=2021")
        .arg(folder.path().join("program.rs"))
        .arg("--out-dir")
        .arg(folder.path()));
    check(folder.path(), &cases);
}

#[test]
fn the_shader_reads_what_cpp_wrote() {
    let (folder, cases) = (tempfile::tempdir().unwrap(), compile_cases());
    let headers: String = cases.iter().map(|(_, _, code)| code.c.as_str()).collect();
    fs::write(folder.path().join("headers.c"), headers).unwrap();
    let (items, statements): (String, String) =
        cases.iter().map(|(name, case, code)| case.cpp_program(name, code)).unzip();
    let program = format!("{}{items}int main() {{\n{statements}}}\n", include_str!("fill.cpp.in"));
    fs::write(folder.path().join("program.cpp"), program).unwrap();
    let strict = ["-Wall", "-Wextra", "-pedantic", "-Werror"];
    run(Command::new("cc").current_dir(&folder).args(strict).args(["-std=c99", "-Wpadded", "-c", "headers.c"]));
    run(Command::new("c++").current_dir(&folder).args(strict).args(["-std=c++17", "program.cpp", "-o", "program"]));
    check(folder.path(), &cases);
}
