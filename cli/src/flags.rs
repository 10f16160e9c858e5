//! The flags of the compile and `opt` commands. The parser, the help text and the completions all read these rows.

use shaderc_rs::{
    Format, Freeze, Limit, OptimizationLevel, Pass, ResourceKind, ShaderKind, SourceLanguage, SpirvVersion, TargetEnv,
    parse_version_profile,
};

use self::Takes::{Attached, Either, Next, Nothing};
use crate::arguments::{Information, Parser};
use crate::{Result, console};

pub struct Section {
    pub title: &'static str,
    pub flags: &'static [Flag],
}

pub struct Flag {
    pub name: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    pub apply: fn(&mut Parser<'_, '_>) -> Result,
}

/// Where a flag's value is, and what the help text calls it.
#[derive(Clone, Copy)]
pub enum Takes {
    Nothing,
    /// In the same argument.
    Attached(&'static str),
    /// In the next argument. The flag may go on to take more.
    Next(&'static str),
    /// In the same argument, after `=` for a long flag, or in the next.
    Either(&'static str),
}

macro_rules! section {
    ($title:literal $($name:literal $takes:expr, $help:literal, |$parser:pat_param| $effect:expr;)*) => {
        Section {
            title: $title,
            flags: &[$(Flag { name: $name, takes: $takes, help: $help, apply: |$parser| {
                $effect;
                Ok(())
            } },)*],
        }
    };
}

pub const COMPILE: &[Section] = &[SOURCE, OUTPUT, MODES, TARGET, OPTIMIZATION, BINDINGS, DEPENDENCIES, MESSAGES, HLSL];
pub const OPT: &[Section] = &[OUTPUT, OPTIMIZATION, MESSAGES];
pub const REFLECT: &[Section] = &[REPORT, SOURCE, TARGET, OPTIMIZATION, BINDINGS, MESSAGES];

const SOURCE: Section = section! { "Source"
    "-D" Attached("NAME[=VALUE]"), "Define a macro; with no value it is empty", |p| define(p)?;
    "-I" Either("DIR"), "Look for includes here too", |p| p.request.include_directories.push(p.value);
    "-fshader-stage=" Attached("STAGE"), "The stage of the files that follow: vert, frag, comp and so on",
        |p| p.stage = Some(ShaderKind::from_name(p.value).ok_or(format!("stage not recognized: '{}'", p.value))?);
    "-std=" Attached("VERSION"), "Override #version, as in 450, 460core or 310es", |p| force_version(p)?;
    "-x" Either("LANGUAGE"), "The language of the files that follow; only glsl compiles", |p| language(p)?;
    "-flimit=" Attached("'NAME N ...'"), "Change resource limits", |p| limits(p, p.value)?;
    "-flimit-file" Next("FILE"), "Read resource limits from a file",
        |p| limits(p, &String::from_utf8_lossy(&console::read_input(p.value)?))?;
    "--show-limits" Nothing, "List the limits and their defaults", |p| p.request.information = Some(Information::Limits);
    "-fvulkan-rules-relaxed" Nothing, "Gather loose uniforms and atomic counters in blocks",
        |p| p.request.options.set_vulkan_rules_relaxed(true);
};

const OUTPUT: Section = section! { "Output"
    "-o" Either("FILE"), "Write the output here; - is standard output", |p| p.request.output = Some(p.value);
    "-S" Nothing, "Write SPIR-V assembly", |p| p.request.assembly = true;
    "-mfmt=" Attached("FORMAT"), "Write the words as bin (the default), num or c", |p| word_format(p)?;
    "--emit" Either("FORMAT"), "Write another format, listed below", |p| p.request.format = Some(p.read(Format::from_name)?);
};

const REPORT: Section = section! { "Output"
    "-o" Either("FILE"), "Write the description here instead of to standard output", |p| p.request.output = Some(p.value);
    "--json" Nothing, "Write JSON instead of a table", |p| p.request.json = true;
};

const MODES: Section = section! { "Modes"
    "-c" Nothing, "Compile each input to a file of its own", |p| p.request.separately = true;
    "-E" Nothing, "Only preprocess, to standard output", |p| p.request.preprocess = true;
};

const TARGET: Section = section! { "Target"
    "--target-env=" Attached("ENV"), "vulkan1.0 (the default) to vulkan1.4, or opengl", |p| target_env(p)?;
    "--target-spv=" Attached("VERSION"), "spv1.0 to spv1.6; by default the newest that the environment takes",
        |p| p.request.options.set_target_spirv(p.read(SpirvVersion::from_name)?);
    "-finvert-y" Nothing, "Negate gl_Position.y", |p| p.request.options.set_invert_y(true);
    "-fnan-clamp" Nothing, "Make min, max and clamp prefer the operand that is not NaN",
        |p| p.request.options.set_nan_clamp(true);
    "-gVS" Nothing, "As -g, with the functions, scopes, types and variables that debuggers step through",
        |p| p.request.options.set_generate_nonsemantic_debug_info();
    "-ffile-prefix-map=" Attached("OLD=NEW"), "Replace the start of paths in debug information", |p| prefix_map(p)?;
};

const OPTIMIZATION: Section = section! { "Optimisation"
    "-O" Attached("[0|s]"), "Optimise for speed; -Os for size; -O0 not at all (the default)", |p| level(p)?;
    "-g" Nothing, "Keep names, source text and line numbers", |p| p.request.options.set_generate_debug_info();
    "-fpreserve-bindings" Nothing, "Keep unused descriptors", |p| p.request.options.set_preserve_bindings(true);
    "-fpreserve-names" Nothing, "Keep the interface's names", |p| p.request.options.set_preserve_names(true);
    "--specialize" Either("ID=VALUE,..."), "Set the defaults of specialization constants", |p| specialize(p)?;
    "--freeze" Nothing, "Make the constants that --specialize sets ordinary ones", |p| p.request.options.set_freeze(Freeze::Given);
    "--freeze-all" Nothing, "Make all specialization constants ordinary ones", |p| p.request.options.set_freeze(Freeze::All);
    "--passes" Either("PASS,..."), "Run only these passes, listed below", |p| p.request.options.set_passes(&passes(p.value)?);
    "--print-after" Either("PASS,...|all"), "Print the module to standard error after these passes",
        |p| p.request.options.set_print_after(&passes(p.value)?);
    "-fsplit-samplers" Nothing, "Split each combined sampler into a texture, and a sampler 100 bindings higher",
        |p| p.request.options.set_split_samplers(shaderc_rs::DEFAULT_SAMPLER_OFFSET);
    "-fsplit-samplers=" Attached("N"), "The same, N bindings higher", |p| p.request.options.set_split_samplers(p.read(number)?);
    "-fmax-id-bound=" Attached("N"), "Fail if the optimised module needs ids from N up",
        |p| p.request.options.set_max_id_bound(p.read(number)?);
};

const BINDINGS: Section = section! { "Bindings and layout"
    "-fauto-bind-uniforms" Nothing, "Number the resources that have no binding",
        |p| p.request.options.set_auto_bind_uniforms(true);
    "-fauto-map-locations" Nothing, "Number the stage variables that have no location",
        |p| p.request.options.set_auto_map_locations(true);
    "-fauto-combined-image-sampler" Nothing, "Drop samplers and make each texture a combined image sampler",
        |p| p.request.options.set_auto_combined_image_sampler(true);
    "-fubo-binding-base" Next("[STAGE] N"), "Shift the bindings of uniform blocks", |p| base(p, ResourceKind::Buffer)?;
    "-fcbuffer-binding-base" Next("[STAGE] N"), "The same", |p| base(p, ResourceKind::Buffer)?;
    "-fssbo-binding-base" Next("[STAGE] N"), "Shift those of storage blocks", |p| base(p, ResourceKind::StorageBuffer)?;
    "-ftexture-binding-base" Next("[STAGE] N"), "Shift those of textures", |p| base(p, ResourceKind::Texture)?;
    "-fsampler-binding-base" Next("[STAGE] N"), "Shift those of samplers", |p| base(p, ResourceKind::Sampler)?;
    "-fimage-binding-base" Next("[STAGE] N"), "Shift those of storage images", |p| base(p, ResourceKind::Image)?;
    "-fhlsl-offsets" Nothing, "Pack block members by HLSL's rules", |p| p.request.options.set_hlsl_offsets(true);
};

const DEPENDENCIES: Section = section! { "Dependencies"
    "-M" Nothing, "Write a Make rule instead of compiling", |p| p.request.dependencies.only = true;
    "-MM" Nothing, "The same", |p| p.request.dependencies.only = true;
    "-MD" Nothing, "Compile, and write the rule to OUTPUT.d", |p| p.request.dependencies.also = true;
    "-MF" Next("FILE"), "Write the rule here", |p| p.request.dependencies.file = Some(p.value);
    "-MT" Next("TARGET"), "The rule's target, as it is to be written", |p| p.request.dependencies.target = Some(p.value);
    "-MP" Nothing, "Add an empty rule for each include", |p| p.request.dependencies.phony = true;
};

const MESSAGES: Section = section! { "Messages"
    "-w" Nothing, "Drop warnings", |p| p.request.options.set_suppress_warnings();
    "-Werror" Nothing, "Make warnings errors", |p| p.request.options.set_warnings_as_errors();
    "-Wall" Nothing, "Also warn of unused and uninitialised variables", |p| p.request.options.set_all_warnings();
    "--color" Either("WHEN"), "auto (the default), always or never",
        |p| p.console.color = p.read(one_of([("auto", None), ("always", Some(true)), ("never", Some(false))]))?;
    "--message-format" Either("FORMAT"), "text (the default), or json for one object a line",
        |p| p.console.json = p.read(one_of([("text", false), ("json", true)]))?;
    "-h" Nothing, "Print this help", |p| p.request.information = Some(Information::Help);
    "--help" Nothing, "The same", |p| p.request.information = Some(Information::Help);
    "--version" Nothing, "Print the version", |p| p.request.information = Some(Information::Version);
};

const HLSL: Section = section! { "Accepted for glslc's sake, with no effect on GLSL"
    "-fentry-point=" Attached("NAME"), "", |_| {};
    "-fhlsl-16bit-types" Nothing, "", |_| {};
    "-fhlsl-functionality1" Nothing, "", |_| {};
    "-fhlsl_functionality1" Nothing, "", |_| {};
    "-fhlsl-iomap" Nothing, "", |_| {};
    "-fuav-binding-base" Next("[STAGE] N"), "", |p| base(p, ResourceKind::UnorderedAccessView)?;
    "-fresource-set-binding" Next("[STAGE] REGISTER SET BINDING ..."), "", |p| registers(p)?;
};

fn one_of<T, const N: usize>(choices: [(&str, T); N]) -> impl FnOnce(&str) -> Option<T> {
    move |value| choices.into_iter().find(|(name, _)| *name == value).map(|(_, choice)| choice)
}

fn number(text: &str) -> Option<u32> {
    text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16)).ok()
}

fn define(parser: &mut Parser<'_, '_>) -> Result {
    let (name, value) = parser.value.split_once('=').unwrap_or((parser.value, ""));
    if name.is_empty() {
        return Err("argument to '-D' is missing".to_owned());
    } else if name.starts_with("GL_") {
        return Err(format!("names beginning with 'GL_' cannot be defined: {}", parser.argument));
    }
    parser.request.options.add_macro_definition(name, Some(value));
    Ok(())
}

fn force_version(parser: &mut Parser<'_, '_>) -> Result {
    let (version, profile) = parser.read(|value| parse_version_profile(value).ok())?;
    parser.request.options.set_forced_version_profile(version, profile);
    Ok(())
}

fn language(parser: &mut Parser<'_, '_>) -> Result {
    let language = one_of([("glsl", SourceLanguage::GLSL), ("hlsl", SourceLanguage::HLSL)])(parser.value);
    parser.language = Some(language.ok_or_else(|| format!("language not recognized: '{}'", parser.value))?);
    Ok(())
}

fn limits(parser: &mut Parser<'_, '_>, text: &str) -> Result {
    let flag = parser.argument.split('=').next().unwrap_or_default();
    let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
    while let Some(name) = words.next() {
        let limit = Limit::ALL.iter().find(|limit| limit.name() == name);
        let limit = limit.ok_or_else(|| format!("{flag} error: invalid resource limit: {name}"))?;
        let value = words.next().ok_or_else(|| format!("{flag} error: missing value after limit: {name}"))?;
        let value = value.parse().map_err(|_| format!("{flag} error: invalid integer: {value}"))?;
        parser.request.options.set_limit(*limit, value);
    }
    Ok(())
}

fn word_format(parser: &mut Parser<'_, '_>) -> Result {
    let format = parser.read(|value| match value {
        "bin" => Some(Format::Spirv),
        "num" | "c" | "wgsl" => Format::from_name(value),
        _ => None,
    });
    parser.request.format = Some(format?);
    Ok(())
}

fn target_env(parser: &mut Parser<'_, '_>) -> Result {
    if parser.value == "opengl_compat" {
        return Err("opengl_compat is no longer supported".to_owned());
    }
    let (env, version) = parser.read(TargetEnv::from_name)?;
    parser.request.options.set_target_env(env, version as u32);
    Ok(())
}

fn prefix_map(parser: &mut Parser<'_, '_>) -> Result {
    let (old, new) = parser.read(|value| value.rsplit_once('='))?;
    parser.request.options.add_file_prefix_map(old, new);
    Ok(())
}

fn level(parser: &mut Parser<'_, '_>) -> Result {
    use OptimizationLevel::{Performance, Size, Zero};
    let level = parser.read(one_of([("", Performance), ("s", Size), ("0", Zero)]))?;
    parser.request.options.set_optimization_level(level);
    Ok(())
}

fn specialize(parser: &mut Parser<'_, '_>) -> Result {
    for setting in parser.value.split(',') {
        let parsed = setting.split_once('=').and_then(|(id, value)| Some((number(id.trim())?, value.trim())));
        let (id, value) = parsed.ok_or_else(|| format!("'{setting}' in --specialize is not of the form ID=VALUE"))?;
        parser.request.options.specialize(id, value);
    }
    Ok(())
}

fn passes(names: &str) -> Result<Vec<Pass>> {
    match names {
        "all" => Ok(Pass::ALL.to_vec()),
        _ => names.split(',').map(|name| name.parse::<Pass>().map_err(|error| error.to_string())).collect(),
    }
}

/// Takes the stage that may come first among a flag's values.
fn optional_stage(parser: &mut Parser<'_, '_>) -> Result<Option<ShaderKind>> {
    let stage = ShaderKind::from_name(parser.value);
    if stage.is_some() {
        parser.value = parser.next_value()?;
    }
    Ok(stage)
}

fn base(parser: &mut Parser<'_, '_>, kind: ResourceKind) -> Result {
    let stage = optional_stage(parser)?;
    let base =
        number(parser.value).ok_or_else(|| format!("invalid offset value {} for {}", parser.value, parser.argument))?;
    match stage {
        Some(stage) => parser.request.options.set_binding_base_for_stage(stage, kind, base),
        None => parser.request.options.set_binding_base(kind, base),
    }
    Ok(())
}

/// Skips one or more triples of a register, a set and a binding.
fn registers(parser: &mut Parser<'_, '_>) -> Result {
    optional_stage(parser)?;
    let are_numbers =
        |words: Option<&[String]>| words.is_some_and(|words| words.iter().all(|word| number(word).is_some()));
    if !are_numbers(parser.upcoming().get(..2)) {
        return Err(format!("Option {} requires at least 3 arguments", parser.argument));
    }
    loop {
        parser.next_value()?;
        parser.next_value()?;
        if !are_numbers(parser.upcoming().get(1..3)) {
            return Ok(());
        }
        parser.next_value()?;
    }
}
