//! What a stand-in for glslang needs beyond the [options](crate::options): its logs, its limits, its search for
//! includes, and one module from several units of a stage.
//!
//! ```
//! use shaderc_rs::{CompileOptions, Format, ShaderKind, Source, glslang};
//!
//! let unit = |name, text| Source { name, text, kind: ShaderKind::Vertex };
//! let main = unit("main.vert", b"#version 450\nvec4 origin();\nvoid main() { gl_Position = origin(); }");
//! let library = unit("library.vert", b"#version 450\nvec4 origin() { return vec4(0); }");
//! let options = CompileOptions::from(glslang::default_settings());
//! assert!(glslang::compile(&[main, library], Format::Spirv, &options).output.is_ok());
//!
//! let alone = glslang::compile(&[main], Format::Spirv, &options);
//! assert!(glslang::link_log(&alone.messages, ShaderKind::Vertex).starts_with("ERROR: Linking vertex stage: "));
//! ```

#[cfg(feature = "files")]
mod include;
mod limits;
mod log;
mod units;

pub use limits::{
    ConfigurationKey, configuration, default_limit, default_settings, read_configuration, visit_configuration,
};
pub use log::{Places, compile_log, link_log};

use std::rc::Rc;
use std::sync::Arc;

use frontend::{Includer, NoIncludes};

use crate::{
    Compilation, CompileOptions, Compiler, Error, Failure, Format, Message, ParsedShader, Program, Result, Settings,
    Severity, Source, pipeline,
};

/// The release of glslang whose behaviour this follows: major, minor and patch.
pub const VERSION: [u32; 3] = [16, 6, 0];
/// The number that glslang prints before its version.
pub const GENERATOR_VERSION: u32 = 11;

/// Sets the version of a shader that has no `#version`.
pub fn set_default_version(settings: &mut Settings, version: u32, profile: crate::GlslProfile) {
    settings.frontend.default_version = Some((version, profile));
}

/// Compiles the units of one stage to one module.
///
/// Each unit has its own macros. What several declare in the same words is one thing. Includes that come from disk are
/// also looked for beside each file that led to the including one.
///
/// # Panics
/// If there is no unit.
pub fn compile(units: &[Source<'_>], format: Format, options: &CompileOptions<'_>) -> Compilation {
    let mut included_files = Vec::new();
    let mut compilation = with_one_unit(units, options, &mut included_files, |unit, settings, includer| {
        pipeline::run(unit, format, settings, includer)
    })
    .unwrap_or_else(|failed| *failed);
    compilation.included_files.append(&mut included_files);
    if compilation.output.is_err() && units.len() > 1 && units.iter().all(|&unit| check(unit, options).output.is_ok()) {
        blame_link(&mut compilation);
    }
    // glslang overrides `#version` without a word, and that warning is the only one with no line.
    if options.settings.frontend.forced_version.is_some() {
        compilation.messages.retain(|message| message.severity == Severity::Error || message.line.is_some());
    }
    compilation
}

/// For errors that no part has by itself.
fn blame_link(compilation: &mut Compilation) {
    for message in &mut compilation.messages {
        message.is_link_error = message.severity == Severity::Error;
    }
}

/// Checks one unit by the rules of the options' dialect. It may leave functions, `main` among them, to other units.
pub fn check(unit: Source<'_>, options: &CompileOptions<'_>) -> Compilation {
    let mut options = options.clone();
    options.settings.frontend.is_partial = true;
    check_stage(&[unit], &options)
}

/// Checks the units of one stage together, as [`compile`] would, and makes nothing.
pub fn check_stage(units: &[Source<'_>], options: &CompileOptions<'_>) -> Compilation {
    let mut options = options.clone();
    options.settings.only_checks = true;
    compile(units, Format::Hir, &options)
}

/// Whether a stage passes values to, or takes them from, another stage by location.
pub fn is_graphics(kind: crate::ShaderKind) -> bool {
    use crate::ShaderKind::*;
    matches!(kind, Vertex | TessControl | TessEvaluation | Geometry | Fragment | Task | Mesh)
}

/// The units of one stage of a program, and their options.
pub type Stage<'a> = (&'a [Source<'a>], &'a CompileOptions<'a>);

/// As [`Compiler::link`], with any number of units in a stage.
pub fn link(stages: &[Stage<'_>], format: Format) -> Program {
    let (shaders, included_files): (Vec<_>, Vec<_>) = stages.iter().map(parse).unzip();
    let have_parsed = shaders.iter().all(|shader| shader.failure().is_none());
    let mut program = Compiler::default().link_parsed(shaders, format);
    for (stage, mut files) in program.stages.iter_mut().zip(included_files) {
        stage.included_files.append(&mut files);
        if have_parsed {
            blame_link(stage);
        }
    }
    program
}

/// As [`Compiler::check_link`], with any number of units in a stage.
pub fn check_link(stages: &[Stage<'_>]) -> Vec<Message> {
    Compiler::default().check_link(stages.iter().map(|stage| parse(stage).0).collect())
}

/// Also gives the files that joining the units read.
fn parse(&(units, options): &Stage<'_>) -> (ParsedShader, Vec<String>) {
    let mut included_files = Vec::new();
    let parsed = with_one_unit(units, options, &mut included_files, |unit, settings, includer| {
        pipeline::link::parse(unit, Arc::new(settings.clone()), includer)
    });
    let shader = parsed.unwrap_or_else(|failed| ParsedShader {
        name: units[0].name.to_owned(),
        settings: Arc::new(options.settings.clone()),
        code: Err(Failure::Errors),
        sources: Rc::default(),
        messages: failed.messages,
        missing_files: failed.missing_files,
    });
    (shader, included_files)
}

/// Calls `work` with the only unit, or with all of them joined. What joining reads goes in `included_files`.
fn with_one_unit<T>(
    units: &[Source<'_>],
    options: &CompileOptions<'_>,
    included_files: &mut Vec<String>,
    work: impl FnOnce(Source<'_>, &Settings, &dyn Includer) -> T,
) -> std::result::Result<T, Box<Compilation>> {
    let &[unit] = units else {
        let text = units::join(units, options, included_files)?;
        let mut settings = options.settings.clone();
        settings.frontend.defines = Default::default();
        return Ok(work(
            Source { name: "<linked>", text: text.as_bytes(), kind: units[0].kind },
            &settings,
            &NoIncludes,
        ));
    };
    if let Some(callback) = &options.include_callback {
        return Ok(work(unit, &options.settings, &**callback));
    }
    #[cfg(feature = "files")]
    if let Some(files) = &options.settings.files {
        return Ok(work(unit, &options.settings, &include::Nested::new(&files.directories)));
    }
    Ok(work(unit, &options.settings, &NoIncludes))
}

/// Checks a module with our verifier, which knows SPIR-V's rules of structure and types, and none of an API's.
pub fn verify(words: &[u32]) -> Result<()> {
    let module = ir::read(words).map_err(|error| Error::InvalidAssembly(error.to_string()))?;
    ir::verify(&module).map_err(|violation| Error::InvalidAssembly(violation.to_string()))
}

/// A module as SPIR-V assembly, with the ids that it has.
pub fn disassemble(words: &[u32]) -> Result<String> {
    ir::disassemble(words).map_err(|error| Error::InvalidAssembly(error.to_string()))
}
