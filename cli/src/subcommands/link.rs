//! The `link` subcommand.

use std::path::Path;

use clap::Args;
use serde_json::json;
use shaderc_rs::files::{describe, with_slashes};
use shaderc_rs::options::Flag;
use shaderc_rs::{Compiler, Failure, Format, Program, ShaderKind, Source};

use super::{Invocation, Subcommand};
use crate::console::{self, Console};
use crate::flags::{self, Effect, FlagSet, Group, Options};
use crate::request::{Input, Request};
use crate::{Result, clap_flags, compile, help};

pub const SUBCOMMAND: Subcommand = Subcommand {
    name: "link",
    summary: "Compile the stages of one program together",
    flags: FlagSet {
        own: &[OUTPUT, flags::SOURCE, flags::OPTIMIZATION, flags::MESSAGES, flags::VERSION],
        options: Options::All,
    },
    arguments: |command| Arguments::augment_args(command).arg(clap_flags::inputs("GLSL or SPIR-V, in any order")),
    run,
};

const OUTPUT: Group = Group {
    title: "Output",
    flags: &[
        (
            Flag::either("-o", "DIR", "Write each stage into this folder, as in a.vert.spv"),
            Effect::Note(|request, folder| request.output = Some(folder)),
        ),
        flags::OUTPUT.flags[1],
        flags::OUTPUT.flags[2],
        flags::OUTPUT.flags[3],
    ],
};

#[derive(Args)]
struct Arguments {
    /// Write each stage's reflection and the pipeline layout as JSON; - is standard output
    #[arg(long, value_name = "FILE")]
    reflect: Option<String>,
    /// Only match the stages and check them against each other
    #[arg(long, conflicts_with = "reflect")]
    check: bool,
}

fn run(invocation: &Invocation<'_>, console: &mut Console) -> Result {
    let arguments: Arguments = invocation.arguments()?;
    let mut request = invocation.request(console)?;
    if let Some(information) = request.information {
        return help::print(information, console.program());
    }
    if request.inputs.is_empty() {
        return Err("no input files".to_owned());
    }
    if request.output.is_none() && arguments.reflect.is_none() && !arguments.check {
        return Err("link needs -o to name the folder for its outputs".to_owned());
    }
    request.options.set_reflect(arguments.reflect.is_some());
    let format = request.output_format()?;
    let texts = request.inputs.iter().map(compile::read).collect::<Result<Vec<_>>>()?;
    let (compiler, mut shaders) = (Compiler::default(), Vec::new());
    for (input, text) in request.inputs.iter().zip(&texts) {
        let source = Source { name: console::input_name(input.path), text, kind: kind(input) };
        let shader = compiler.parse(source, &request.options);
        if shader.failure() == Some(Failure::NoStage) {
            return Err(compile::no_stage(input.path));
        }
        shaders.push(shader);
    }
    if arguments.check {
        compiler.check_link(shaders).iter().for_each(|message| console.message(message));
        return Ok(());
    }
    let program = compiler.link_parsed(shaders, format);
    program.stages.iter().for_each(|stage| console.compilation(stage));
    if !program.succeeded() {
        return Ok(());
    }
    write(&request, &program, format, arguments.reflect.as_deref())
}

/// A `.spv` file is SPIR-V even if it is damaged.
fn kind(input: &Input<'_>) -> ShaderKind {
    if input.path.ends_with(".spv") { ShaderKind::SpirvAssembly } else { compile::kind(input) }
}

/// Nothing is written unless every path is fit for it.
fn write(request: &Request<'_>, program: &Program, format: Format, reflection_path: Option<&str>) -> Result {
    let paths = match request.output {
        Some(folder) => output_paths(&request.inputs, folder, format)?,
        None => Vec::new(),
    };
    for path in paths.iter().map(String::as_str).chain(reflection_path) {
        let included = program.stages.iter().flat_map(|stage| &stage.included_files).map(String::as_str);
        let sources = request.inputs.iter().map(|input| input.path).chain(included);
        compile::keep_sources(path, sources).map_err(|_| format!("the output '{path}' would replace an input"))?;
    }
    if format.extension() == "glsl" {
        paths.iter().try_for_each(|path| compile::keep_written_file(path))?;
    }
    let reflection = reflection_path.map(|_| reflection(request, program)).transpose()?;
    if let Some(folder) = request.output {
        std::fs::create_dir_all(folder).map_err(|error| format!("cannot make '{folder}': {}", describe(&error)))?;
    }
    for (path, output) in paths.iter().zip(program.stages.iter().flat_map(|stage| &stage.output)) {
        console::write_output(path, output.as_bytes())?;
    }
    match reflection_path.zip(reflection) {
        Some((path, text)) => console::write_output(path, text.as_bytes()),
        None => Ok(()),
    }
}

fn output_paths(inputs: &[Input<'_>], folder: &str, format: Format) -> Result<Vec<String>> {
    if folder == "-" {
        return Err("link writes several files, so -o must name a folder".to_owned());
    }
    let mut paths: Vec<String> = Vec::new();
    for input in inputs {
        let file = if input.path == "-" { "stdin" } else { input.path };
        let file = Path::new(file).file_name().unwrap_or_default().to_string_lossy();
        let name = file.strip_suffix(".spv").or(file.strip_suffix(".spvasm")).unwrap_or(&file);
        let path = Path::new(folder).join(format!("{name}.{}", format.extension()));
        let path = with_slashes(&path.to_string_lossy()).into_owned();
        // Names that differ only in case are one file on Windows and macOS.
        if let Some(other) = paths.iter().position(|known| known.to_lowercase() == path.to_lowercase()) {
            return Err(format!("'{}' and '{}' would both be written to '{path}'", inputs[other].path, input.path));
        }
        paths.push(path);
    }
    Ok(paths)
}

fn reflection(request: &Request<'_>, program: &Program) -> Result<String> {
    let mut modules = Vec::new();
    for (input, stage) in request.inputs.iter().zip(&program.stages) {
        let file = console::input_name(input.path);
        let reflection = stage.reflection.clone().transpose().map_err(|error| format!("'{file}': {error}"))?;
        modules.push(json!({ "file": file, "reflection": reflection }));
    }
    Ok(format!("{:#}\n", json!({ "modules": modules, "layout": program.layout })))
}
