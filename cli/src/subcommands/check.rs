//! The `check` subcommand.

use shaderc_rs::{Compiler, Failure, ShaderKind, Source};

use super::{Invocation, Subcommand};
use crate::console::{self, Console};
use crate::flags::{self, FlagSet, Options};
use crate::{Result, clap_flags, compile, help};

pub const SUBCOMMAND: Subcommand = Subcommand {
    name: "check",
    summary: "Check shaders by their dialect's rules, and write nothing",
    flags: FlagSet { own: &[flags::SOURCE, flags::MESSAGES, flags::VERSION], options: Options::All },
    arguments: |command| command.arg(clap_flags::inputs("GLSL. One shader for each of several stages is also linked")),
    run,
};

const GRAPHICS_STAGES: [[ShaderKind; 2]; 7] = [
    [ShaderKind::Vertex, ShaderKind::DefaultVertex],
    [ShaderKind::TessControl, ShaderKind::DefaultTessControl],
    [ShaderKind::TessEvaluation, ShaderKind::DefaultTessEvaluation],
    [ShaderKind::Geometry, ShaderKind::DefaultGeometry],
    [ShaderKind::Task, ShaderKind::DefaultTask],
    [ShaderKind::Mesh, ShaderKind::DefaultMesh],
    [ShaderKind::Fragment, ShaderKind::DefaultFragment],
];

fn run(invocation: &Invocation<'_>, console: &mut Console) -> Result {
    let mut request = invocation.request(console)?;
    request.options.set_lints();
    if let Some(information) = request.information {
        return help::print(information, console.program());
    }
    if request.inputs.is_empty() {
        return Err("no input files".to_owned());
    }
    let texts: Vec<_> = request.inputs.iter().map(compile::read).collect::<Result<_>>()?;
    let sources: Vec<_> = request
        .inputs
        .iter()
        .zip(&texts)
        .map(|(input, text)| Source { name: console::input_name(input.path), text, kind: compile::kind(input) })
        .collect();
    let compiler = Compiler::default();
    if are_one_program(&sources) {
        let stages = sources.iter().map(|&source| compiler.parse(source, &request.options)).collect();
        for message in compiler.check_link(stages) {
            console.message(&message);
        }
        return Ok(());
    }
    for (input, source) in request.inputs.iter().zip(sources) {
        let result = compiler.check(source, &request.options);
        if result.output == Err(Failure::NoStage) {
            return Err(compile::no_stage(input.path));
        }
        console.compilation(&result);
    }
    Ok(())
}

/// Whether they are one shader for each of several stages of a graphics pipeline.
fn are_one_program(sources: &[Source<'_>]) -> bool {
    let count = |stage: &[ShaderKind; 2]| sources.iter().filter(|source| stage.contains(&source.kind)).count();
    sources.len() > 1 && GRAPHICS_STAGES.iter().filter(|stage| count(stage) == 1).count() == sources.len()
}
