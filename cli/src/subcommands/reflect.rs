//! The `reflect` subcommand.

use std::path::Path;

use clap::Args;
use serde_json::json;
use shaderc_rs::host_types::Generator;
use shaderc_rs::reflect::{Reflection, check_pipeline};
use shaderc_rs::{Failure, Format, Message, Severity, Source, script, words_from_bytes};

use super::{Invocation, Subcommand};
use crate::console::{self, Console};
use crate::flags::{self, FlagSet, Options};
use crate::request::{Input, Request, invalid_value};
use crate::{Result, clap_flags, compile, help};

pub const SUBCOMMAND: Subcommand = Subcommand {
    name: "reflect",
    summary: "Describe the interface of a shader, or check the stages of a pipeline",
    flags: FlagSet {
        own: &[flags::REPORT, flags::SOURCE, flags::OPTIMIZATION, flags::MESSAGES, flags::VERSION],
        options: Options::All,
    },
    arguments: |command| {
        let help = "GLSL or SPIR-V. Several are the stages of one pipeline, and are checked against each other";
        Arguments::augment_args(command.arg(clap_flags::inputs(help)))
    },
    run,
};

#[derive(Args)]
struct Arguments {
    /// With --emit=rust, derive bytemuck's Pod and Zeroable
    #[arg(long)]
    bytemuck: bool,
    /// With --emit=rust or c, use a type of your own, as in vec3=glam::Vec3
    #[arg(long, value_name = "GLSL=TYPE")]
    map_type: Vec<String>,
}

/// `None` unless host types are asked for.
fn generator(request: &Request<'_>, arguments: &Arguments) -> Result<Option<Generator>> {
    let mut generator = match request.format {
        Some(Format::Rust) => Generator::rust(),
        Some(Format::C) => Generator::c(),
        _ if !arguments.bytemuck && arguments.map_type.is_empty() => return Ok(None),
        _ => return Err("--bytemuck and --map-type need --emit=rust or --emit=c".to_owned()),
    };
    if request.json {
        return Err("--json cannot go with --emit=rust or --emit=c".to_owned());
    }
    for pair in &arguments.map_type {
        let (glsl, host) = pair.split_once('=').ok_or_else(|| invalid_value(pair, "--map-type"))?;
        generator = generator.map(glsl, host);
    }
    Ok(Some(generator.bytemuck(arguments.bytemuck)))
}

fn run(invocation: &Invocation<'_>, console: &mut Console) -> Result {
    let request = invocation.request(console)?;
    if let Some(information) = request.information {
        return help::print(information, console.program());
    }
    if request.inputs.is_empty() {
        return Err("no input files".to_owned());
    }
    compile::keep_sources(request.output.unwrap_or("-"), request.inputs.iter().map(|input| input.path))?;
    let generator = generator(&request, &invocation.arguments()?)?;
    let reflections: Vec<_> =
        request.inputs.iter().map(|input| reflect_input(&request, input, console)).collect::<Result<_>>()?;
    let Some(reflections) = reflections.into_iter().collect::<Option<Vec<_>>>() else { return Ok(()) };
    let modules: Vec<_> =
        request.inputs.iter().map(|input| console::input_name(input.path)).zip(&reflections).collect();
    if let Some(generator) = generator {
        let shaders: Vec<_> = modules.iter().map(|&(path, reflection)| (shader_name(path), reflection)).collect();
        let code = generator.generate(&shaders).map_err(|error| error.to_string())?;
        return console::write_output(request.output.unwrap_or("-"), code.as_bytes());
    }
    let mismatches = if modules.len() > 1 { check_pipeline(&modules) } else { Vec::new() };
    let text = match &modules[..] {
        [(_, only)] if request.json => format!("{:#}\n", json!(only)),
        [(_, only)] => only.to_string(),
        _ if request.json => {
            let modules: Vec<_> =
                modules.iter().map(|(file, reflection)| json!({ "file": file, "reflection": reflection })).collect();
            format!("{:#}\n", json!({ "modules": modules, "mismatches": mismatches }))
        }
        _ => modules.iter().map(|(file, reflection)| format!("{file}: {reflection}")).collect::<Vec<_>>().join("\n"),
    };
    console::write_output(request.output.unwrap_or("-"), text.as_bytes())?;
    for mismatch in mismatches {
        console.message(&Message::new(Severity::Error, &mismatch.module, None, mismatch.text));
    }
    Ok(())
}

/// `sky.frag` for `shaders/sky.frag.spv`.
fn shader_name(path: &str) -> &str {
    let name = Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path);
    name.strip_suffix(".spv").unwrap_or(name).trim_matches(['<', '>'])
}

/// `None` once the input's errors have been reported.
fn reflect_input(request: &Request<'_>, input: &Input<'_>, console: &mut Console) -> Result<Option<Reflection>> {
    let (name, bytes) = (console::input_name(input.path), compile::read(input)?);
    if input.path.ends_with(".spv") {
        words_from_bytes(&bytes).map_err(|error| format!("'{name}': {error}"))?;
    }
    let source = Source { name, text: &bytes, kind: compile::kind(input) };
    let outcome = script::reflect(source, request.format.unwrap_or_default(), &request.options);
    compile::keep_sources(request.output.unwrap_or("-"), outcome.included_files.iter().map(String::as_str))?;
    if outcome.failure == Some(Failure::NoStage) {
        return Err(compile::no_stage(input.path));
    }
    for message in &outcome.messages {
        console.message(message);
    }
    Ok(outcome.reflection)
}
