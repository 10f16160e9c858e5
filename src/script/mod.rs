//! What the packages for scripting languages share: choices by name, options as JSON, and results as plain data.
//!
//! ```
//! use shaderc_rs::{Settings, script};
//!
//! let mut settings = Settings::default();
//! script::set_options(&mut settings, r#"{"optimize": "size", "defines": {"X": 0.5}}"#)?;
//! let source = script::source("a.vert", b"#version 450\nvoid main() { gl_Position = vec4(X); }", None)?;
//! let outcome = script::compile(source, script::format("hlsl")?, &settings.into());
//! assert!(outcome.output.is_some());
//! assert_eq!(outcome.to_json()["messages"], serde_json::json!([]));
//! # Ok::<(), shaderc_rs::Error>(())
//! ```

mod options;
mod outcome;

pub use self::options::set_options;
pub use self::outcome::{Outcome, message_to_json};
use crate::{CompileOptions, Compiler, Error, Format, Result, ShaderKind, Source};

/// The format that `--emit` means by `name`.
pub fn format(name: &str) -> Result<Format> {
    format_among(name, "format", |_| true)
}

/// As [`format()`], for the other shading languages alone.
pub fn language(name: &str) -> Result<Format> {
    format_among(name, "language", Format::is_translation)
}

fn format_among(name: &str, noun: &str, accepts: fn(Format) -> bool) -> Result<Format> {
    let find = |name: &str| Format::from_name(name).filter(|&format| accepts(format));
    find(name).ok_or_else(|| {
        let known: Vec<_> = Format::names().filter(|name| find(name).is_some()).collect();
        Error::ParseError(format!("there is no {noun} `{name}`; there are {}", known.join(", ")))
    })
}

/// A shader in GLSL, SPIR-V assembly or SPIR-V. `stage` is as for `-fshader-stage`; without it, a pragma or else the
/// name's extension says the stage.
pub fn source<'a>(name: &'a str, text: &'a [u8], stage: Option<&str>) -> Result<Source<'a>> {
    let unknown = |stage| Error::ParseError(format!("`{stage}` is not a stage, such as vert, frag or comp"));
    let kind = match stage {
        Some(stage) => ShaderKind::from_name(stage).ok_or_else(|| unknown(stage))?,
        None if name.ends_with(".spv") => ShaderKind::SpirvAssembly,
        None => ShaderKind::from_file_name(name),
    };
    Ok(Source { name, text, kind })
}

/// A `.spv` file is SPIR-V even if it is damaged.
fn is_binary(source: Source<'_>) -> bool {
    source.has_magic_number() || source.name.ends_with(".spv")
}

/// Compiles or translates a shader. A SPIR-V binary goes the way of [`Compiler::optimize`].
pub fn compile(source: Source<'_>, format: Format, options: &CompileOptions<'_>) -> Outcome {
    let compilation = if is_binary(source) {
        Compiler.optimize(source.name, source.text, format, options)
    } else {
        Compiler.compile(source, format, options)
    };
    Outcome::new(source.name, compilation)
}

/// Describes a shader, or its translation if `format` is another language. A binary is described as it stands.
pub fn reflect(source: Source<'_>, format: Format, options: &CompileOptions<'_>) -> Outcome {
    if is_binary(source) && !format.is_translation() {
        return Outcome::describing(source.name, source.text);
    }
    let mut options = options.clone();
    options.set_reflect(true);
    compile(source, if format.is_translation() { format } else { Format::Spirv }, &options)
}
