//! glslang's flags, and what a command line of them asks for.

use shaderc_rs::options::parse_number;
use shaderc_rs::{CompileOptions, ShaderKind, glslang};

use super::stage::{self, Stage};
use crate::Result;
use crate::glslc::Rest;
use crate::stand_ins::rows::Effect::{Accept, Forward, Note, Read, Set};
use crate::stand_ins::rows::{Command, Row, attached, next, switch};

/// The only version of the input semantics that there is.
const CLIENT_VERSION: &str = "100";

#[derive(Default)]
pub struct Request {
    pub options: CompileOptions<'static>,
    pub inputs: Vec<String>,
    pub configuration: Option<String>,
    pub reads_stdin: bool,
    pub stage: Option<&'static Stage>,
    pub information: Option<Information>,

    /// Whether SPIR-V is made, and for which `target-env`.
    pub environment: Option<String>,
    pub spirv_version: Option<String>,
    pub preprocesses: bool,
    pub links: bool,
    pub optimizes_across_stages: bool,
    pub gathers_loose_uniforms: bool,
    pub defaults_to_desktop: bool,
    pub never_optimizes: bool,
    pub entry_point: Option<String>,
    pub renames_entry_point: bool,

    pub output: Option<String>,
    pub depfile: Option<String>,
    pub writes_hexadecimal: bool,
    pub variable_name: Option<String>,
    pub disassembles: bool,
    pub verifies: bool,
    pub is_quiet: bool,
    pub is_silent: bool,
    pub places: glslang::Places,
    pub has_absolute_paths: bool,
}

#[derive(Clone, Copy)]
pub enum Information {
    Help,
    Version,
    BareVersion,
    Configuration,
}

const SHIFT: &str = "[STAGE] N [SET] ...";

/// A name that takes an attached value comes after the longer names that start with it.
const ROWS: &[Row<Request>] = &[
    attached("-V", "[100]", "Make SPIR-V for Vulkan", Read(|it, version, _| it.choose_client("vulkan", version))),
    attached("-G", "[100]", "Make SPIR-V for OpenGL", Read(|it, version, _| it.choose_client("opengl", version))),
    next("--client", "CLIENT", "vulkan100 is -V, and opengl100 is -G", Read(Request::read_client)),
    next("--target-env", "ENV", "vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6", Read(Request::read_target)),
    next("-o", "FILE", "Write the module here, not to STAGE.spv", Note(|it, path| it.output = Some(path.into()))),
    switch("-x", "Write the module as hexadecimal words", Note(|it, _| it.writes_hexadecimal = true)),
    next(
        "--vn --variable-name",
        "NAME",
        "Write it as a C array",
        Note(|it, name| it.variable_name = Some(name.into())),
    ),
    next("--depfile", "FILE", "Write what the output depends on", Note(|it, path| it.depfile = Some(path.into()))),
    switch("-H", "Also print the module as assembly; this implies -V", Read(Request::print_assembly)),
    switch("--spirv-dis", "Also print the module as assembly", Note(|it, _| it.disassembles = true)),
    switch("--spirv-val", "Check the module with our own verifier", Note(|it, _| it.verifies = true)),
    switch("-E", "Print the preprocessed source", Note(|it, _| it.preprocesses = true)),
    switch("-l", "Link the inputs, and check the stages against each other", Note(|it, _| it.links = true)),
    switch("--validate-io", "The same", Note(|it, _| it.links = true)),
    switch("--lto", "Optimise the stages together", Note(|it, _| it.optimizes_across_stages = true)),
    next("-S", "STAGE", "The stage of every input, whatever its name", Read(Request::read_stage)),
    switch("--stdin", "Read the shader from standard input; this needs -S", Note(|it, _| it.reads_stdin = true)),
    attached("-D", "NAME[=VALUE]", "Define a macro", Read(Request::define)),
    next("--d --define-macro", "NAME[=VALUE]", "The same", Read(Request::define)),
    attached("-U", "NAME", "Undefine a macro", Read(Request::undefine)),
    next("--u --undef-macro", "NAME", "The same", Read(Request::undefine)),
    attached("-P", "TEXT", "Put this text after #version", Forward("preamble")),
    next("--p --preamble-text", "TEXT", "The same", Forward("preamble")),
    attached("-I", "DIR", "Look for includes here too", Read(Request::add_directory)),
    next("--glsl-version", "VERSION", "Override #version, as in 450 or 310es", Forward("std")),
    switch("-d", "Take a shader without #version as 110, not ES 100", Note(|it, _| it.defaults_to_desktop = true)),
    switch("-R", "Gather loose uniforms and atomic counters in blocks", Note(|it, _| it.gathers_loose_uniforms = true)),
    next("-e --entry-point", "NAME", "The entry point's name", Note(|it, name| it.entry_point = Some(name.into()))),
    next("--source-entrypoint --sep", "main", "Give `main` the name of -e", Read(Request::read_source_entry_point)),
    switch("-O", "Optimise for speed", Set("optimize", "performance")),
    switch("-Os", "Optimise for size", Set("optimize", "size")),
    switch("-Od", "Do not optimise", Note(|it, _| it.never_optimizes = true)),
    switch("-g", "Keep source text and line numbers", Read(|it, _, _| it.set_flag("-g"))),
    switch("-g0", "Drop names and all debug information", Set("strip-debug", "true")),
    switch("-gV", "Describe functions, scopes, types and variables", Read(|it, _, _| it.describe(true))),
    switch("-gVS", "The same, with the source text", Read(|it, _, _| it.describe(false))),
    switch(
        "--auto-map-bindings --auto-map-binding --amb",
        "Number the resources that have no binding",
        Set("auto-bind-uniforms", "true"),
    ),
    switch(
        "--auto-map-locations --aml",
        "Number the variables that have no location",
        Set("auto-map-locations", "true"),
    ),
    switch(
        "--auto-sampled-textures",
        "Drop samplers, and combine each texture",
        Set("auto-combined-image-sampler", "true"),
    ),
    next(
        "--shift-ubo-binding --shift-ubo-bindings --sub --shift-cbuffer-binding --shift-cbuffer-bindings --scb",
        SHIFT,
        "Shift the bindings of uniform blocks, in every set or in those given",
        Read(|it, first, rest| it.shift("ubo", first, rest)),
    ),
    next(
        "--shift-ssbo-binding --shift-ssbo-bindings --sbb",
        SHIFT,
        "Shift those of storage blocks",
        Read(|it, first, rest| it.shift("ssbo", first, rest)),
    ),
    next(
        "--shift-texture-binding --shift-texture-bindings --stb",
        SHIFT,
        "Shift those of textures",
        Read(|it, first, rest| it.shift("texture", first, rest)),
    ),
    next(
        "--shift-sampler-binding --shift-sampler-bindings --ssb",
        SHIFT,
        "Shift those of samplers",
        Read(|it, first, rest| it.shift("sampler", first, rest)),
    ),
    next(
        "--shift-combined-sampler-binding --shift-combined-sampler-bindings --scsb",
        SHIFT,
        "Shift those of combined samplers",
        Read(|it, first, rest| it.shift("combined", first, rest)),
    ),
    next(
        "--shift-image-binding --shift-image-bindings --sib",
        SHIFT,
        "Shift those of storage images",
        Read(|it, first, rest| it.shift("image", first, rest)),
    ),
    next(
        "--shift-as-binding --shift-as-bindings --sab",
        SHIFT,
        "Shift those of acceleration structures",
        Read(|it, first, rest| it.shift("acceleration", first, rest)),
    ),
    next(
        "--shift-uav-binding --shift-uav-bindings --suavb",
        SHIFT,
        "Has no effect on GLSL",
        Read(|it, first, rest| it.shift("uav", first, rest)),
    ),
    switch("--hlsl-offsets", "Pack block members by HLSL's rules", Set("hlsl-offsets", "true")),
    switch("--invert-y --iy", "Negate gl_Position.y", Set("invert-y", "true")),
    switch("--nan-clamp", "Make min, max and clamp prefer the operand that is not NaN", Set("nan-clamp", "true")),
    switch("-w --suppress-warnings", "Drop warnings", Set("suppress-warnings", "true")),
    switch("-s", "Print no messages about shaders", Note(|it, _| it.is_silent = true)),
    switch("--quiet", "Do not print the inputs' names", Note(|it, _| it.is_quiet = true)),
    switch("--error-column", "Give columns in messages", Note(|it, _| it.places = glslang::Places::Columns)),
    switch("--absolute-path", "Give absolute paths in messages", Note(|it, _| it.has_absolute_paths = true)),
    switch("-t -C -r --relaxed-errors --enhanced-msgs --relax-set-binding-limits", "No effect", Accept),
    switch("-c", "Print the default limits as a .conf file", Note(|it, _| it.ask(Information::Configuration))),
    switch("-v --version", "Print versions", Note(|it, _| it.ask(Information::Version))),
    switch("-dumpversion -dumpfullversion", "Print the bare version", Note(|it, _| it.ask(Information::BareVersion))),
    switch("-h --help", "Print this", Note(|it, _| it.ask(Information::Help))),
];

impl Command for Request {
    const ROWS: &[Row<Self>] = ROWS;
    const HAS_CASELESS_LONG_NAMES: bool = true;

    fn options(&mut self) -> &mut CompileOptions<'static> {
        &mut self.options
    }

    fn add_input(&mut self, path: &str) -> Result {
        if path.ends_with(".conf") {
            self.configuration = Some(path.to_owned());
        } else {
            self.inputs.push(path.to_owned());
        }
        Ok(())
    }
}

impl Request {
    pub fn parse(arguments: &[String]) -> Result<Self> {
        let mut request = Request { options: glslang::default_settings().into(), ..Request::default() };
        request.options.set_include_directories(Vec::<&str>::new());
        request.set("preserve-names", "true")?;
        request.read(arguments)?;
        if request.information.is_none() {
            request.check()?;
            request.settle()?;
        }
        Ok(request)
    }

    fn check(&self) -> Result {
        let makes_spirv = self.environment.is_some();
        let problem = if self.preprocesses && (makes_spirv || self.links) {
            "-E cannot go with -l, -V or -G"
        } else if !makes_spirv && (self.output.is_some() || self.spirv_version.is_some()) {
            "no SPIR-V is made without -V or -G"
        } else if self.reads_stdin && self.stage.is_none() {
            "--stdin needs -S"
        } else {
            return Ok(());
        };
        Err(problem.to_owned())
    }

    /// Sets the options that several flags decide together.
    fn settle(&mut self) -> Result {
        match self.environment.clone() {
            Some(environment) => self.set("target-env", &environment)?,
            None => self.set("dialect", if self.defaults_to_desktop { "opengl" } else { "opengl-es" })?,
        }
        if let Some(version) = self.spirv_version.clone() {
            self.set("target-spv", &version)?;
        }
        if self.gathers_loose_uniforms {
            self.set("vulkan-rules-relaxed", "true")?;
        }
        if self.never_optimizes {
            self.set("optimize", "none")?;
        }
        // As in glslang, -e alone leaves a GLSL entry point its name.
        if let Some(name) = self.entry_point.clone().filter(|_| self.renames_entry_point) {
            self.set("entry-point-name", &name)?;
        }
        Ok(())
    }

    fn ask(&mut self, information: Information) {
        self.information = Some(information);
    }

    /// Applies one of glslc's switches.
    fn set_flag(&mut self, name: &str) -> Result {
        let Some((flag, crate::flags::Effect::Option(row))) = crate::flags::COMPILE.find(name) else {
            unreachable!("the table of options has the flag")
        };
        flag.apply(row, self.options.settings_mut(), "").map_err(|problem| problem.to_string())
    }

    fn describe(&mut self, omits_source: bool) -> Result {
        self.set("debug", "full")?;
        self.set("omit-source", &omits_source.to_string())
    }

    /// A version of the client that `--target-env` chose stays.
    fn choose_client(&mut self, client: &str, version: &str) -> Result {
        if !version.is_empty() && version != CLIENT_VERSION {
            return Err(format!("the only version is {CLIENT_VERSION}"));
        }
        if !self.environment.as_ref().is_some_and(|environment| environment.starts_with(client)) {
            self.environment = Some(client.to_owned());
        }
        Ok(())
    }

    fn read_client(&mut self, name: &str, _: &mut Rest<'_>) -> Result {
        match name.strip_suffix(CLIENT_VERSION) {
            Some(client @ ("vulkan" | "opengl")) => self.choose_client(client, ""),
            _ => Err("expected vulkan100 or opengl100".to_owned()),
        }
    }

    fn read_target(&mut self, name: &str, _: &mut Rest<'_>) -> Result {
        match name.strip_prefix("spirv") {
            Some(number) => self.spirv_version = Some(format!("spv{number}")),
            None => self.environment = Some(name.to_owned()),
        }
        Ok(())
    }

    fn print_assembly(&mut self, _: &str, _: &mut Rest<'_>) -> Result {
        self.disassembles = true;
        self.environment.get_or_insert_with(|| "vulkan".to_owned());
        Ok(())
    }

    fn read_stage(&mut self, name: &str, _: &mut Rest<'_>) -> Result {
        self.stage = Some(stage::named(name).ok_or_else(|| format!("'{name}' is not a stage"))?);
        Ok(())
    }

    fn read_source_entry_point(&mut self, name: &str, _: &mut Rest<'_>) -> Result {
        self.renames_entry_point = true;
        if name == "main" { Ok(()) } else { Err("the entry point of GLSL source is `main`".to_owned()) }
    }

    fn define(&mut self, definition: &str, _: &mut Rest<'_>) -> Result {
        if definition.is_empty() {
            return Err("HLSL is not supported; only GLSL compiles".to_owned());
        }
        self.set("defines", definition)
    }

    fn undefine(&mut self, name: &str, _: &mut Rest<'_>) -> Result {
        if name.is_empty() {
            return Err("a name must follow, with no space".to_owned());
        }
        self.set("preamble", &format!("#undef {name}"))
    }

    fn add_directory(&mut self, directory: &str, _: &mut Rest<'_>) -> Result {
        if directory.is_empty() {
            return Err("a directory must follow, with no space".to_owned());
        }
        self.set("include", directory)
    }

    /// Reads `[STAGE] N`, or `[STAGE] N SET` with any further pairs of the two.
    fn shift(&mut self, kind: &str, first: &str, rest: &mut Rest<'_>) -> Result {
        let is_number = |word: &str| parse_number::<u32>(word).is_some();
        let (key, mut numbers) = match ShaderKind::from_name(first) {
            Some(_) => (format!("{first}.{kind}"), Vec::new()),
            None => (kind.to_owned(), vec![first]),
        };
        while rest.as_slice().first().is_some_and(|word| is_number(word)) {
            numbers.extend(rest.next().map(String::as_str));
        }
        match (&numbers[..], numbers.as_chunks()) {
            ([base], _) => self.set("binding-bases", &format!("{key}={base}")),
            (_, (pairs @ [_, ..], [])) => {
                pairs.iter().try_for_each(|[base, set]| self.set("binding-bases", &format!("{key}.{set}={base}")))
            }
            _ => Err(format!("expected {SHIFT}")),
        }
    }
}
