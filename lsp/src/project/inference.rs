//! The stage and the dialect of a file that has no set-up, from its name and its words.

use std::sync::Arc;

use shaderc_rs::{Dialect, Settings, ShaderKind};

use crate::text::File;

/// Parts of a file's name that stand for a stage, beside those that `-fshader-stage` takes.
const OTHER_STAGE_NAMES: [(&str, &[&str]); 4] = [
    ("vert", &["vs", "vsh", "vshader", "glslv"]),
    ("frag", &["fs", "fsh", "fshader", "glslf", "ps", "pixel"]),
    ("geom", &["gs", "gsh"]),
    ("comp", &["cs", "csh"]),
];

/// Words that give a stage away. The first row that has one decides.
const STAGE_WORDS: [(&str, &[&str]); 12] = [
    ("mesh", &["SetMeshOutputsEXT", "max_primitives"]),
    ("task", &["EmitMeshTasksEXT"]),
    ("comp", &["local_size_x", "local_size_x_id", "gl_GlobalInvocationID", "gl_LocalInvocationID", "gl_WorkGroupID"]),
    ("geom", &["EmitVertex", "max_vertices"]),
    ("tese", &["gl_TessCoord"]),
    ("tesc", &["gl_TessLevelOuter"]),
    ("rint", &["reportIntersectionEXT"]),
    ("rahit", &["ignoreIntersectionEXT", "terminateRayEXT"]),
    ("rchit", &["hitAttributeEXT"]),
    ("rmiss", &["rayPayloadInEXT"]),
    ("rgen", &["traceRayEXT", "gl_LaunchIDEXT"]),
    ("vert", &["gl_Position", "gl_VertexIndex", "gl_VertexID", "attribute"]),
];

const VULKAN_WORDS: [&str; 5] = ["push_constant", "constant_id", "gl_VertexIndex", "gl_InstanceIndex", "subpassInput"];

/// What only ES 100 says, among the versions that a shader with no `#version` can have.
const ES_WORDS: [&str; 5] = ["precision", "lowp", "mediump", "highp", "GL_ES"];

/// The options under which a dialect refuses the least.
pub fn settings(dialect: Dialect) -> Settings {
    let mut settings = Settings::default();
    for (name, text) in [("dialect", dialect.name()), ("target-env", "vulkan1.4")] {
        settings.set(name, text).expect("the option takes this value");
    }
    settings
}

/// The same options, for a file that gets its `#version` from an includer or from the program that loads it.
pub fn with_version(settings: &Settings) -> Option<Arc<Settings>> {
    let version = match shaderc_rs::editor::dialect(settings) {
        Dialect::Vulkan | Dialect::OpenGl => "460",
        Dialect::OpenGlEs | Dialect::WebGl => "300es",
        _ => return None,
    };
    let mut settings = settings.clone();
    settings.set("std", version).expect("this is a version");
    Some(Arc::new(settings))
}

fn defines(file: &File, function: &str) -> bool {
    file.tokens_spelled(function).any(|token| file.spelling_before(token) == "void")
}

pub fn has_entry_point(file: &File) -> bool {
    // A shared body that has `main` but no `#version` is a header, and its name has no stage.
    defines(file, "mainImage") || defines(file, "main") && stage_of_name(file).is_some()
}

/// The dialects that a file may be in, the likeliest first.
pub fn dialects(file: &File) -> &'static [Dialect] {
    let has_any = |words: &[&str]| words.iter().any(|word| file.has_word(word));
    let names_set = || file.tokens_spelled("set").any(|it| file.starts_layout_qualifier(file.tokens()[it].range.start));
    match file.version_line() {
        _ if defines(file, "mainImage") && !defines(file, "main") => &[Dialect::Shadertoy],
        _ if has_any(&VULKAN_WORDS) || names_set() => &[Dialect::Vulkan],
        Some(("100" | "110" | "120" | "130" | "300", _) | (_, "compatibility")) => &[Dialect::OpenGl],
        None if has_any(&ES_WORDS) => &[Dialect::OpenGlEs, Dialect::Vulkan],
        None => &[Dialect::OpenGl, Dialect::Vulkan],
        _ => &[Dialect::Vulkan, Dialect::OpenGl],
    }
}

/// The stage's usual extension, if this is any name for it.
pub fn stage_named(word: &str) -> Option<&str> {
    let other = OTHER_STAGE_NAMES.iter().find(|(_, names)| names.contains(&word)).map(|&(stage, _)| stage);
    other.or(match word {
        "vertex" => Some("vert"),
        "fragment" => Some("frag"),
        "compute" => Some("comp"),
        "geometry" => Some("geom"),
        _ => ShaderKind::from_name(word).map(|_| word).filter(|word| !word.starts_with("tess")),
    })
}

/// From `sky.frag` or `sky.frag.glsl`.
fn stage_of_name(file: &File) -> Option<&str> {
    let name = file.path.file_name()?.to_str()?;
    stage_named(name.strip_suffix(".glsl").unwrap_or(name).rsplit_once('.')?.1)
}

/// `#pragma shader_stage` wins over the result.
pub fn stage(file: &File) -> ShaderKind {
    let from_words = || STAGE_WORDS.iter().find(|(_, words)| words.iter().any(|word| file.has_word(word)));
    // As in `sky_vs.glsl`.
    let from_stem = || stage_named(file.path.file_stem()?.to_str()?.rsplit(['_', '-']).next()?);
    let stage = stage_of_name(file).or_else(|| from_words().map(|&(stage, _)| stage)).or_else(from_stem);
    ShaderKind::from_extension(stage.unwrap_or("frag"))
}
