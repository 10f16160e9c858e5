//! The glslc command: which files are read and written, and under what names.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;

use shaderc_rs::{Compilation, Compiler, Failure, Format, ShaderKind, Source, SourceLanguage, TRANSLATION_MARK};

use crate::console::{self, Console};
use crate::request::{Input, Request};
use crate::{Result, glslc, help};

/// An output's name keeps these extensions of its input, and drops any other.
const KEPT_EXTENSIONS: [&str; 6] = ["vert", "frag", "tesc", "tese", "geom", "comp"];

/// Whether names that differ only in case are usually one file on this system.
const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

pub fn run(arguments: &[String], console: &mut Console) -> Result {
    let request = glslc::parse(arguments, console)?;
    if let Some(information) = request.information {
        return help::print(information, console.program());
    }
    let format = request.output_format()?;
    check(&request, format)?;

    // Only a binary can be made of assembly; for any other output glslc passes over it.
    let is_wanted = |input: &&Input| {
        kind(input) != ShaderKind::SpirvAssembly || !matches!(format, Format::Assembly | Format::Preprocessed)
    };
    let inputs: Vec<_> = request.inputs.iter().filter(is_wanted).map(|input| (input, read(input))).collect();
    let sources = inputs.iter().filter_map(|(input, text)| {
        Some(Source { name: console::input_name(input.path), text: text.as_ref().ok()?, kind: kind(input) })
    });
    let sources: Vec<_> = sources.collect();
    let mut compilations = Compiler::default().compile_each(&sources, format, &request.options).into_iter();
    for (input, text) in inputs {
        let finished = text.map(|_| compilations.next().expect("each input that was read is compiled"));
        if let Err(problem) = finished.and_then(|compilation| deliver(&request, format, input, &compilation, console)) {
            console.error(&problem);
        }
    }
    Ok(())
}

/// Whether this is glslc's default mode, in which the inputs would be linked into one output.
fn links(request: &Request<'_>, format: Format) -> bool {
    !request.separately && matches!(format, Format::Spirv | Format::Numbers | Format::C)
}

fn check(request: &Request<'_>, format: Format) -> Result {
    request.dependencies.check(request.inputs.len())?;
    let problem = match request.inputs.len() {
        0 => "no input files",
        1 => return Ok(()),
        _ if links(request, format) => {
            "linking multiple files is not supported yet. Use -c to compile files individually."
        }
        _ if request.output.is_some() => "cannot specify -o when generating multiple output files",
        _ if format == Format::Preprocessed => return Ok(()),
        _ => return check_distinct_outputs(&request.inputs, format),
    };
    Err(problem.to_owned())
}

fn check_distinct_outputs(inputs: &[Input<'_>], format: Format) -> Result {
    let mut written_by = HashMap::new();
    for input in inputs {
        let output = output_name(input.path, format);
        let file = if IGNORES_CASE { output.to_lowercase() } else { output.clone() };
        if let Some(other) = written_by.insert(file, input.path).filter(|&other| other != input.path) {
            return Err(format!("'{other}' and '{}' would both be written to '{output}'", input.path));
        }
    }
    Ok(())
}

fn extension(path: &str) -> &str {
    Path::new(path).extension().and_then(OsStr::to_str).unwrap_or_default()
}

pub fn kind(input: &Input<'_>) -> ShaderKind {
    input.stage.unwrap_or_else(|| ShaderKind::from_extension(extension(input.path)))
}

pub fn read(input: &Input<'_>) -> Result<Vec<u8>> {
    let is_hlsl = match input.language {
        Some(language) => language == SourceLanguage::HLSL,
        None => extension(input.path) == "hlsl",
    };
    if is_hlsl {
        return Err(format!("'{}': HLSL is not supported; only GLSL compiles", input.path));
    }
    console::read_input(input.path)
}

/// The name of an input's own output, which is in the current directory.
fn output_name(input: &str, format: Format) -> String {
    let path = Path::new(input);
    let name = if KEPT_EXTENSIONS.contains(&extension(input)) { path.file_name() } else { path.file_stem() };
    let format = if format == Format::Preprocessed { Format::Spirv } else { format };
    format!("{}.{}", name.unwrap_or_default().display(), format.extension())
}

/// Prints the messages of one input, and writes its output and its dependencies.
fn deliver(
    request: &Request<'_>,
    format: Format,
    input: &Input<'_>,
    result: &Compilation,
    console: &mut Console,
) -> Result {
    if result.output == Err(Failure::NoStage) {
        return Err(no_stage(input.path));
    }
    console.compilation(result);
    let dependencies = &request.dependencies;
    let compiled_name = if format == Format::Preprocessed { None } else { request.output };
    let target = || compiled_name.map_or_else(|| output_name(input.path, format), str::to_owned);
    let depfile = dependencies.also.then(|| dependencies.file.map_or_else(|| target() + ".d", str::to_owned));
    let path = match request.output {
        Some(path) => path,
        None if dependencies.only => dependencies.file.unwrap_or("-"),
        None if matches!(format, Format::Preprocessed | Format::Hir) => "-",
        None if links(request, format) => "a.spv",
        None => &target(),
    };
    for file in depfile.as_deref().into_iter().chain(result.output.is_ok().then_some(path)) {
        let included = result.included_files.iter().map(String::as_str);
        keep_sources(file, request.inputs.iter().map(|input| input.path).chain(included))?;
    }
    if result.output.is_ok() && request.output.is_none() && format.extension() == "glsl" {
        keep_written_file(path)?;
    }
    let rule = || dependencies.rule(&target(), input.path, &result.included_files);
    if let Some(file) = depfile {
        console::write_output(&file, rule()?.as_bytes())?;
    }
    let Ok(output) = &result.output else { return Ok(()) };
    if dependencies.only {
        return console::write_output(path, rule()?.as_bytes());
    }
    console::write_output(path, output.as_bytes())
}

/// Refuses to put an output in the place of a file that the command reads.
pub fn keep_sources<'a>(output: &str, mut sources: impl Iterator<Item = &'a str>) -> Result {
    let length = |path: &str| Path::new(path).metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let Some(output_length) = length(output).filter(|_| output != "-") else { return Ok(()) };
    // Lengths tell nearly all files apart, at less cost than following links.
    let real = |path: &str| shaderc_rs::files::canonical(Path::new(path)).ok();
    match sources.find(|source| length(source) == Some(output_length) && real(source) == real(output)) {
        Some(source) => Err(format!("writing '{output}' would replace the input '{source}'; name another file")),
        None => Ok(()),
    }
}

/// People's sources end in `.glsl` too, so a name that nobody chose replaces only an earlier translation.
pub fn keep_written_file(output: &str) -> Result {
    let Ok(bytes) = shaderc_rs::files::read(Path::new(output)) else { return Ok(()) };
    if bytes.is_empty() || String::from_utf8_lossy(&bytes).lines().take(2).any(|line| line == TRANSLATION_MARK) {
        return Ok(());
    }
    Err(format!("the translation would replace '{output}', which is not one; name the output with -o"))
}

pub fn no_stage(path: &str) -> String {
    let problem = match (path, extension(path)) {
        ("-", _) => "-fshader-stage required when input is from standard input \"-\"",
        (_, "glsl") => ".glsl file encountered but no -fshader-stage specified ahead",
        _ => "file not recognized: File format not recognized",
    };
    format!("'{path}': {problem}")
}
