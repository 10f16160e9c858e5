//! spirv-opt's command line. Each of its passes stands for those of ours that do the same work.

use std::process::ExitCode;

use shaderc_rs::{CompileOptions, Compiler, Format, Pass, Severity, SpirvVersion};

use super::rows::Effect::{Accept, Forward, Note, Read, Set};
use super::rows::{Command, Row, attached, next, switch};
use crate::glslc::Rest;
use crate::{Result, console};

/// The release of SPIRV-Tools whose command line this follows.
const FOLLOWED_VERSION: &str = "v2026.4";
const VERSION_WORD: usize = 1;

#[derive(Default)]
struct SpirvOpt {
    options: CompileOptions<'static>,
    input: Option<String>,
    output: Option<String>,
    /// `-O` or `-Os`, which takes in every pass that is named beside it.
    is_optimizing: bool,
    passes: Vec<Pass>,
    drops_unused_interface: bool,
    is_frozen: bool,
    /// Whether a flag asks for more than a faster module.
    must_change: bool,
    newest_spirv: Option<SpirvVersion>,
    is_in_config: bool,
    wants_help: bool,
    wants_version: bool,
}

const ROWS: &[Row<SpirvOpt>] = &[
    next("-o", "FILE", "Write the module here; - is standard output", Note(|it, path| it.output = Some(path.into()))),
    switch("-O", "Optimise for speed", Read(|it, _, _| it.optimize("performance"))),
    switch("-Os", "Optimise for size", Read(|it, _, _| it.optimize("size"))),
    attached("-Oconfig=", "FILE", "Read flags from a file, in which # starts a comment", Read(SpirvOpt::read_config)),
    attached("--target-env=", "ENV", "Refuse SPIR-V that is too new for ENV", Read(SpirvOpt::read_target_env)),
    switch("--strip-debug", "Drop names, sources and lines", Read(|it, _, _| it.require("strip-debug", "true"))),
    switch(
        "--strip-nonsemantic --strip-reflect",
        "Drop non-semantic instructions and HLSL's reflection",
        Read(|it, _, _| it.require("strip-nonsemantic", "true")),
    ),
    switch("--preserve-bindings", "Keep unused descriptors", Set("preserve-bindings", "true")),
    switch("--preserve-interface", "Keep unused inputs", Set("preserve-interface", "true")),
    switch("--preserve-spec-constants", "Keep unused specialization constants", Set("preserve-spec-constants", "true")),
    next("--set-spec-const-default-value", "'ID:VALUE ...'", "Set defaults", Read(SpirvOpt::read_defaults)),
    attached("--set-spec-const-default-value=", "'ID:VALUE ...'", "The same", Read(SpirvOpt::read_defaults)),
    switch("--freeze-spec-const", "Make specialization constants ordinary ones", Read(SpirvOpt::freeze)),
    switch("--canonicalize-ids", "Number ids so that modules compress well together", Set("canonical-ids", "true")),
    attached("--max-id-bound=", "N", "Fail if the optimised module needs ids from N up", Forward("max-id-bound")),
    switch("--fold-spec-const-op-composite", "Run `specialize`", Note(|it, _| it.add(&[Pass::Specialize]))),
    switch(
        "--inline-entry-points-exhaustive --merge-return --wrap-opkill",
        "Run `inline`",
        Note(|it, _| it.add(&[Pass::Inline])),
    ),
    switch(
        "--ssa-rewrite --private-to-local --convert-local-access-chains --eliminate-local-single-block \
         --eliminate-local-single-store --eliminate-local-multi-store --scalar-replacement",
        "Run `promote`",
        Note(|it, _| it.add(&[Pass::Promote])),
    ),
    attached("--scalar-replacement=", "N", "The same, whatever N is", Note(|it, _| it.add(&[Pass::Promote]))),
    switch(
        "--ccp --eliminate-dead-branches --simplify-instructions --redundancy-elimination --combine-access-chains \
         --local-redundancy-elimination --loop-invariant-code-motion --eliminate-insert-extract",
        "Run `simplify`",
        Note(|it, _| it.add(&[Pass::Simplify])),
    ),
    switch(
        "--if-conversion --merge-blocks --cfg-cleanup",
        "Run `simplify-cfg`",
        Note(|it, _| it.add(&[Pass::SimplifyCfg])),
    ),
    switch("--vector-dce --eliminate-dead-inserts", "Run `dce`", Note(|it, _| it.add(&[Pass::Dce]))),
    switch(
        "--eliminate-dead-code-aggressive",
        "Run `dce` and `strip`",
        Note(|it, _| {
            it.drops_unused_interface = true;
            it.add(&[Pass::Dce, Pass::Strip]);
        }),
    ),
    switch(
        "--eliminate-dead-functions --eliminate-dead-const",
        "Run `strip`, and keep the interface",
        Note(|it, _| it.add(&[Pass::Strip])),
    ),
    switch(
        "--eliminate-dead-variables --remove-unused-interface-variables",
        "Run `strip`",
        Note(|it, _| {
            it.drops_unused_interface = true;
            it.add(&[Pass::Strip]);
        }),
    ),
    switch("--loop-unroll", "Run `unroll`", Note(|it, _| it.add(&[Pass::Unroll]))),
    switch("--copy-propagate-arrays", "Run `forward-arrays`", Note(|it, _| it.add(&[Pass::ForwardArrays]))),
    switch("--reduce-load-size", "Run `combine`", Note(|it, _| it.add(&[Pass::Combine]))),
    attached("--reduce-load-size=", "N", "The same, whatever N is", Note(|it, _| it.add(&[Pass::Combine]))),
    switch(
        "--compact-ids --unify-const --remove-duplicates --flatten-decorations",
        "Every module is written this way",
        Accept,
    ),
    switch(
        "--relax-block-layout --scalar-block-layout --workgroup-scalar-block-layout --skip-block-layout \
         --uniform-buffer-standard-layout --relax-logical-pointer --relax-struct-store --before-hlsl-legalization \
         --skip-validation --validate-after-all",
        "No effect: the input's structure and types are always checked, and its layouts never",
        Accept,
    ),
    switch("-h --help", "Print this", Note(|it, _| it.wants_help = true)),
    switch("--version", "Print the version on standard error", Note(|it, _| it.wants_version = true)),
];

fn help() -> String {
    let usage = "Usage: spirv-opt [options] [INPUT] -o OUTPUT\n\nWith no INPUT, or -, standard input is read.";
    format!("Optimise a SPIR-V binary with shaderc-rs\n\n{usage}\n\nOptions:\n{}", SpirvOpt::help())
}

fn version() -> String {
    format!(
        "SPIRV-Tools {FOLLOWED_VERSION} (the command line only; this is shaderc-rs {})\n",
        env!("CARGO_PKG_VERSION")
    )
}

pub fn run(arguments: &[String]) -> ExitCode {
    let mut command = SpirvOpt::default();
    match command.set("debug", "full").and_then(|()| command.read(arguments)).and_then(|()| command.run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            console::log(&format!("error: {problem}\n"));
            ExitCode::FAILURE
        }
    }
}

impl Command for SpirvOpt {
    const ROWS: &[Row<Self>] = ROWS;

    fn options(&mut self) -> &mut CompileOptions<'static> {
        &mut self.options
    }

    fn add_input(&mut self, path: &str) -> Result {
        match self.input.replace(path.to_owned()) {
            Some(first) => Err(format!("there is more than one input: '{first}' and '{path}'")),
            None => Ok(()),
        }
    }
}

impl SpirvOpt {
    fn add(&mut self, passes: &[Pass]) {
        self.passes.extend_from_slice(passes);
    }

    fn optimize(&mut self, level: &str) -> Result {
        self.is_optimizing = true;
        self.set("optimize", level)
    }

    fn require(&mut self, option: &str, value: &str) -> Result {
        self.must_change = true;
        self.set(option, value)
    }

    fn freeze(&mut self, _: &str, _: &mut Rest<'_>) -> Result {
        self.is_frozen = true;
        self.require("freeze", "all")
    }

    fn read_defaults(&mut self, pairs: &str, _: &mut Rest<'_>) -> Result {
        for pair in pairs.split_whitespace() {
            let (id, value) = pair.split_once(':').ok_or_else(|| format!("'{pair}' is not of the form ID:VALUE"))?;
            // Flags act in order, and a frozen constant has no default.
            if !self.is_frozen {
                self.require("specialize", &format!("{id}={value}"))?;
            }
        }
        Ok(())
    }

    fn read_target_env(&mut self, name: &str, _: &mut Rest<'_>) -> Result {
        self.newest_spirv = Some(match name {
            "vulkan1.0" | "opengl4.0" | "opengl4.1" | "opengl4.2" | "opengl4.3" | "opengl4.5" => SpirvVersion::V1_0,
            "vulkan1.1" => SpirvVersion::V1_3,
            "vulkan1.1spv1.4" => SpirvVersion::V1_4,
            "vulkan1.2" => SpirvVersion::V1_5,
            "vulkan1.3" | "vulkan1.4" => SpirvVersion::V1_6,
            _ => SpirvVersion::from_name(name).ok_or("expected a version of Vulkan, OpenGL or SPIR-V")?,
        });
        Ok(())
    }

    fn read_config(&mut self, path: &str, _: &mut Rest<'_>) -> Result {
        if std::mem::replace(&mut self.is_in_config, true) {
            return Err("one file of flags cannot name another".to_owned());
        }
        let bytes = console::read_input(path)?;
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.trim_start_matches('\u{feff}').lines().filter_map(|line| line.split('#').next());
        self.read(&lines.flat_map(str::split_whitespace).map(str::to_owned).collect::<Vec<_>>())?;
        self.is_in_config = false;
        Ok(())
    }

    fn choose_passes(&mut self) -> Result {
        if self.is_optimizing || self.passes.is_empty() {
            return Ok(());
        }
        if !self.drops_unused_interface {
            for option in ["preserve-bindings", "preserve-interface", "preserve-spec-constants"] {
                self.set(option, "true")?;
            }
        }
        self.passes.dedup();
        self.set("passes", &self.passes.iter().map(|pass| pass.name()).collect::<Vec<_>>().join(","))
    }

    fn run(mut self) -> Result {
        if self.wants_help {
            return console::write_output("-", help().as_bytes());
        }
        if self.wants_version {
            console::log(&version());
            return Ok(());
        }
        self.choose_passes()?;
        // The only warning is that a module is left as it is.
        if self.must_change {
            self.options.set_warnings_as_errors();
        }
        let output = self.output.ok_or("-o must name the output")?;
        let input = self.input.as_deref().unwrap_or("-");
        let (name, bytes) = (console::input_name(input), console::read_input(input)?);
        let words = shaderc_rs::words_from_bytes(&bytes).map_err(|error| format!("{name}: {error}"))?;
        if self.newest_spirv.is_some_and(|newest| words.get(VERSION_WORD) > Some(&(newest as u32))) {
            return Err(format!("{name}: the module's version of SPIR-V is too new for --target-env"));
        }
        let result = Compiler::default().optimize(name, &bytes, Format::Spirv, &self.options);
        for message in &result.messages {
            if message.severity == Severity::Error {
                return Err(format!("{name}: {}", message.text));
            }
            console::log(&format!("warning: {name}: {}\n", message.text));
        }
        console::write_output(&output, result.output.expect("a failure has an error").as_bytes())
    }
}
