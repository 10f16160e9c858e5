//! glslang's command line: which files it reads and writes, what it prints on which stream, and its exit statuses.

mod flags;
mod stage;
mod text;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::ExitCode;

use shaderc_rs::files::{describe, with_slashes, write_atomically};
use shaderc_rs::{Compilation, Format, Message, Output, Severity, Source, glslang};

use self::flags::{Information, Request};
use self::stage::Stage;
use crate::{Result, compile, console};

/// The exit statuses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success = 0,
    Usage = 1,
    CompileFailed = 2,
    LinkFailed = 3,
}

struct Unit {
    name: String,
    text: Vec<u8>,
    stage: &'static Stage,
}

impl Unit {
    fn source(&self) -> Source<'_> {
        Source { name: &self.name, text: &self.text, kind: self.stage.kind() }
    }
}

/// The units of one stage.
struct Group<'a> {
    stage: &'static Stage,
    sources: Vec<Source<'a>>,
}

pub fn run(arguments: &[String]) -> ExitCode {
    let status = Request::parse(arguments).and_then(serve).unwrap_or_else(|problem| {
        console::log(&format!("glslang: Error: {problem} (use -h for usage)\n"));
        Status::Usage
    });
    ExitCode::from(status as u8)
}

fn print(text: &str) -> Result {
    console::write_output("-", text.as_bytes())
}

fn serve(mut request: Request) -> Result<Status> {
    let lacks_input = request.inputs.is_empty() && !request.reads_stdin;
    if let Some(information) = request.information.or(lacks_input.then_some(Information::Help)) {
        print(&text::information(information))?;
        return Ok(if matches!(information, Information::Help) { Status::Usage } else { Status::Success });
    }
    if let Some(path) = &request.configuration {
        let text = console::read_input(path)?;
        let warnings = glslang::read_configuration(request.options.settings_mut(), &String::from_utf8_lossy(&text));
        for warning in warnings.map_err(|error| format!("{path}: {error}"))? {
            print(&format!("Warning: {path}: {warning}\n"))?;
        }
    }
    let units = read_units(&request)?;
    if request.preprocesses {
        preprocess(&request, &units)
    } else if request.environment.is_some() || request.links {
        link(&request, &units)
    } else {
        check(&request, &units)
    }
}

fn read_units(request: &Request) -> Result<Vec<Unit>> {
    if let (true, Some(stage)) = (request.reads_stdin, request.stage) {
        return Ok(vec![Unit { name: "stdin".to_owned(), text: console::read_input("-")?, stage }]);
    }
    let read = |path: &String| {
        Ok(Unit { stage: stage::of_file(path, request.stage)?, text: console::read_input(path)?, name: path.clone() })
    };
    request.inputs.iter().map(read).collect()
}

fn status_of<'a>(messages: impl Iterator<Item = &'a Message>) -> Status {
    let mut status = Status::Success;
    for error in messages.filter(|message| message.severity == Severity::Error) {
        if !error.is_link_error {
            return Status::CompileFailed;
        }
        status = Status::LinkFailed;
    }
    status
}

/// The messages about one stage, and the empty line that ends them.
fn log(request: &Request, stage: &Stage, messages: &[Message]) -> String {
    if request.is_silent || messages.is_empty() {
        return String::new();
    }
    let mut messages = messages.to_vec();
    for message in messages.iter_mut().filter(|_| request.has_absolute_paths) {
        if let Ok(path) = Path::new(&message.file).canonicalize() {
            message.file = with_slashes(&path.to_string_lossy()).into_owned();
        }
    }
    glslang::compile_log(&messages, request.places) + &glslang::link_log(&messages, stage.kind()) + "\n"
}

fn name_line(request: &Request, name: &str) -> String {
    if request.is_quiet || request.is_silent { String::new() } else { format!("{name}\n") }
}

fn preprocess(request: &Request, units: &[Unit]) -> Result<Status> {
    let mut status = Status::Success;
    for unit in units {
        let result = glslang::compile(&[unit.source()], Format::Preprocessed, &request.options);
        console::log(&log(request, unit.stage, &result.messages));
        match result.output {
            Ok(text) => console::write_output("-", text.as_bytes())?,
            Err(_) => status = Status::CompileFailed,
        }
    }
    Ok(status)
}

/// Checks each unit alone. This is the one mode that prints its messages on standard output, and calls the file `0`.
fn check(request: &Request, units: &[Unit]) -> Result<Status> {
    let mut status = Status::Success;
    for unit in units {
        let mut messages = glslang::check(unit.source(), &request.options).messages;
        for message in messages.iter_mut().filter(|message| message.file == unit.name) {
            message.file = "0".to_owned();
        }
        if units.len() > 1 || !messages.is_empty() {
            print(&(name_line(request, &unit.name) + &log(request, unit.stage, &messages)))?;
        }
        if status_of(messages.iter()) != Status::Success {
            status = Status::CompileFailed;
        }
    }
    Ok(status)
}

fn link(request: &Request, units: &[Unit]) -> Result<Status> {
    let group = |stage: &'static Stage| {
        let sources: Vec<_> = units.iter().filter(|unit| unit.stage == stage).map(Unit::source).collect();
        (!sources.is_empty()).then_some(Group { stage, sources })
    };
    let groups: Vec<_> = stage::ALL.iter().filter_map(group).collect();
    let results = compile_stages(request, &groups);
    let mut text: String = units.iter().map(|unit| name_line(request, &unit.name)).collect();
    text.extend(groups.iter().zip(&results).map(|(group, result)| log(request, group.stage, &result.messages)));
    console::log(&text);
    let mut status = status_of(results.iter().flat_map(|result| &result.messages));
    if status == Status::Success && request.links && request.environment.is_some() {
        status = check_stages(request, &groups);
    }
    match (status, &request.environment) {
        (_, None) => {}
        (Status::Success, _) => return deliver(request, &groups, &results),
        _ => print("SPIR-V is not generated for failed compile or link\n")?,
    }
    Ok(status)
}

/// The stages that are linked with each other, if there are several.
fn program<'a>(request: &'a Request, groups: &'a [Group<'a>]) -> Vec<glslang::Stage<'a>> {
    let stages = groups.iter().filter(|group| glslang::is_graphics(group.stage.kind()));
    let stages: Vec<_> = stages.map(|group| (&group.sources[..], &request.options)).collect();
    if stages.len() > 1 { stages } else { Vec::new() }
}

fn compile_stages(request: &Request, groups: &[Group<'_>]) -> Vec<Compilation> {
    if request.environment.is_none() {
        return groups.iter().map(|group| glslang::check_stage(&group.sources, &request.options)).collect();
    }
    // The stages share one block of loose uniforms, which only the linker can lay out.
    let needs_linker = request.optimizes_across_stages || request.gathers_loose_uniforms;
    let together = if needs_linker { program(request, groups) } else { Vec::new() };
    let mut linked = glslang::link(&together, Format::Spirv).stages.into_iter();
    let compile = |group: &Group<'_>| {
        let linked = if glslang::is_graphics(group.stage.kind()) { linked.next() } else { None };
        linked.unwrap_or_else(|| glslang::compile(&group.sources, Format::Spirv, &request.options))
    };
    groups.iter().map(compile).collect()
}

fn check_stages(request: &Request, groups: &[Group<'_>]) -> Status {
    let mut errors = glslang::check_link(&program(request, groups));
    errors.retain(|message| message.severity == Severity::Error);
    for error in errors.iter().filter(|_| !request.is_silent) {
        console::log(&format!("ERROR: Linking stages: {}:{}: {}\n", error.file, error.line.unwrap_or(0), error.text));
    }
    if errors.is_empty() { Status::Success } else { Status::LinkFailed }
}

fn deliver(request: &Request, groups: &[Group<'_>], results: &[Compilation]) -> Result<Status> {
    let includes: BTreeSet<_> = results.iter().flat_map(|result| &result.included_files).collect();
    let inputs = request.inputs.iter().filter(|_| !request.reads_stdin).chain(&request.configuration);
    let read: Vec<_> = inputs.chain(includes).map(String::as_str).collect();
    let name = |group: &Group<'_>| request.output.clone().unwrap_or_else(|| format!("{}.spv", group.stage.0));
    let paths: Vec<_> = groups.iter().map(name).collect();
    for path in paths.iter().chain(&request.depfile) {
        compile::keep_sources(path, read.iter().copied())?;
    }
    if let Some(path) = request.depfile.as_ref().filter(|path| paths.contains(path)) {
        return Err(format!("'{path}' cannot be both the module and the depfile"));
    }
    if request.output.is_some() && groups.len() > 1 {
        console::log("WARNING: -o names one file for several stages, so it holds only the last\n");
    }

    for (path, result) in paths.iter().zip(results) {
        let Ok(output @ Output::Binary(words)) = &result.output else { unreachable!("SPIR-V was made") };
        if request.verifies
            && let Err(error) = glslang::verify(words)
        {
            print(&format!("error: {error}\n"))?;
            return Ok(Status::CompileFailed);
        }
        if request.writes_hexadecimal || request.variable_name.is_some() {
            write(path, text::hexadecimal(words, request.variable_name.as_deref())?.as_bytes())?;
        } else {
            write(path, output.as_bytes())?;
        }
        if request.disassembles {
            print(&glslang::disassemble(words).map_err(|error| error.to_string())?)?;
        }
    }
    if let Some(path) = &request.depfile {
        write(path, text::dependencies(&paths, &read)?.as_bytes())?;
    }
    Ok(Status::Success)
}

/// To glslang, `-` is a file like any other.
fn write(path: &str, bytes: &[u8]) -> Result {
    write_atomically(Path::new(path), bytes).map_err(|error| format!("cannot write '{path}': {}", describe(&error)))
}
