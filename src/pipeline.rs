//! The way from source to output, one phase after another.

use frontend::{Diagnostic, Includer, Input, Message, Report, Severity};
use ir::spv::Version;
use lowering::DebugLevel;

use crate::format::word_list;
use crate::settings::{DebugInfo, Settings};
use crate::source_map::MappedSources;
use crate::{Compilation, Failure, Format, OptimizationLevel, Output, ShaderKind, Source, SourceLanguage};

pub(crate) fn run(source: Source<'_>, format: Format, settings: &Settings, includer: &dyn Includer) -> Compilation {
    let settings = &settings.for_format(format);
    let mut job = Job::new(source.name, settings);
    let output = job.check_settings().and_then(|()| match source.kind {
        ShaderKind::SpirvAssembly => job.assemble(source.text).and_then(|words| job.encode(words, format)),
        kind => job.compile(Input { name: source.name, text: source.text, stage: kind.stage() }, format, includer),
    });
    job.finish(output)
}

/// Optimises a module that some other compile made.
pub(crate) fn optimize_foreign(name: &str, module: &[u8], format: Format, settings: &Settings) -> Compilation {
    let settings = &settings.for_format(format);
    let mut job = Job::new(name, settings);
    let output = job.load(module).and_then(|words| job.reoptimize(words)).and_then(|words| job.encode(words, format));
    job.finish(output)
}

struct Job<'a> {
    name: &'a str,
    settings: &'a Settings,
    report: Report,
    /// What a phase that knows no spans has to say.
    last_message: Option<Message>,
    trace: String,
}

type Step<T> = Result<T, Failure>;

impl<'a> Job<'a> {
    fn new(name: &'a str, settings: &'a Settings) -> Self {
        Self { name, settings, report: Report::default(), last_message: None, trace: String::new() }
    }

    fn compile(&mut self, input: Input<'_>, format: Format, includer: &dyn Includer) -> Step<Output> {
        let settings = self.settings;
        if format == Format::Preprocessed {
            let text = frontend::preprocess(input, &settings.frontend, includer, &mut self.report);
            return text.map(Output::Text).map_err(|failure| self.front_end_failure(failure));
        }
        let tree = frontend::compile(input, &settings.frontend, includer, &mut self.report);
        let mut tree = tree.map_err(|failure| self.front_end_failure(failure))?;
        let options = settings.lowering(tree.stage);
        lowering::fix_interface(&mut tree, &options).map_err(|error| self.lowering_failure(error))?;
        hir::passes::required(&mut tree);
        if settings.level != OptimizationLevel::Zero {
            hir::passes::optimize(&mut tree);
        }
        if format == Format::Hir {
            return Ok(Output::Text(tree.to_string()));
        }
        let module = match settings.debug_info {
            DebugInfo::None => self.translate(tree, &options),
            DebugInfo::Lines => self.translate_for_debugging(&tree, &options, DebugLevel::Lines),
            DebugInfo::NonSemantic => self.translate_for_debugging(&tree, &options, DebugLevel::NonSemantic),
        }?;
        self.write(&module).and_then(|words| self.encode(words, format))
    }

    fn translate(&mut self, tree: hir::Module, options: &lowering::Options) -> Step<ir::Module> {
        let module = lowering::lower(&tree, options).map_err(|error| self.lowering_failure(error))?;
        // The optimiser then works in memory that is already mapped.
        drop(tree);
        self.optimize(module)
    }

    fn translate_for_debugging(
        &mut self,
        tree: &hir::Module,
        options: &lowering::Options,
        level: DebugLevel,
    ) -> Step<ir::Module> {
        let (settings, sources) = (self.settings, std::mem::take(&mut self.report.sources));
        let mapped = MappedSources { sources: &sources, prefix_map: &settings.prefix_map };
        let mut debug = lowering::DebugInfo::new(&mapped, level);
        let lowered = debug.lower(tree, options).map_err(|error| self.lowering_failure(error));
        let mut module = lowered.and_then(|module| self.optimize(module));
        if let Ok(module) = &mut module {
            debug.finish(tree, module, settings.optimizer().pipeline != opt::Pipeline::Passes(Vec::new()));
        }
        self.report.sources = sources;
        module
    }

    fn reoptimize(&mut self, words: Vec<u32>) -> Step<Vec<u32>> {
        let module = match ir::read(&words) {
            Ok(module) => module,
            Err(error) if error.kind() == ir::ErrorKind::Unsupported => {
                let text = format!("the module is left as it is: {error}");
                self.last_message = Some(Message::new(Severity::Warning, self.name, None, text));
                return Ok(words);
            }
            Err(error) => return self.spirv_error(&error),
        };
        // The passes rely on what the verifier checks.
        if let Err(violation) = ir::verify(&module) {
            return self.fail(Failure::InvalidSpirv, None, format!("the module is not valid: {violation}"));
        }
        self.optimize(module).and_then(|module| self.write(&module))
    }

    fn optimize(&mut self, mut module: ir::Module) -> Step<ir::Module> {
        if let Some(offset) = self.settings.split_samplers {
            let split = translate::split_samplers(&mut module, offset);
            split.or_else(|error| self.fail(Failure::Errors, None, error.to_string()))?;
        }
        let mut watch = |pass, module: &ir::Module| {
            if self.settings.print_after.contains(&pass) {
                let text = ir::write(module).and_then(|words| ir::disassemble(&words));
                self.trace += &format!("; After {pass}\n{}", text.unwrap_or_else(|error| format!("; {error}\n")));
            }
        };
        match opt::optimize_and_watch(&mut module, &self.settings.optimizer(), &mut watch) {
            Ok(()) => Ok(module),
            Err(error) => self.fail(Failure::Errors, None, error.to_string()),
        }
    }

    fn check_settings(&mut self) -> Step<()> {
        let hlsl =
            (self.settings.language == SourceLanguage::HLSL).then_some("HLSL is not supported; only GLSL compiles");
        hlsl.or(self.settings.bad_target).map_or(Ok(()), |problem| self.fail(Failure::Errors, None, problem))
    }

    /// The words of a binary or of assembly. Text has no zero byte, and a binary has some in its version.
    fn load(&mut self, module: &[u8]) -> Step<Vec<u32>> {
        match module.iter().take(8).any(|&byte| byte == 0) {
            true => ir::words_from_bytes(module).or_else(|error| self.spirv_error(&error)),
            false => self.assemble(module),
        }
    }

    fn assemble(&mut self, text: &[u8]) -> Step<Vec<u32>> {
        let (major, minor) = self.settings.frontend.target.spirv;
        let text = String::from_utf8_lossy(text);
        ir::assemble(text.trim_start_matches('\u{feff}'), Version::new(major, minor))
            .or_else(|error| self.spirv_error(&error))
    }

    fn write(&mut self, module: &ir::Module) -> Step<Vec<u32>> {
        let words = ir::write(module).or_else(|error| self.spirv_error(&error))?;
        match self.settings.max_id_bound.filter(|_| self.settings.level != OptimizationLevel::Zero) {
            Some(most) if words[3] > most => self.fail(
                Failure::Errors,
                None,
                format!("ID overflow: the bound is {}, over the limit of {most}", words[3]),
            ),
            _ => Ok(words),
        }
    }

    fn encode(&mut self, words: Vec<u32>, format: Format) -> Step<Output> {
        Ok(Output::Text(match format {
            Format::Spirv => return Ok(Output::Binary(words)),
            Format::Assembly => ir::disassemble(&words).or_else(|error| self.spirv_error(&error))?,
            Format::Numbers => word_list(&words, "", ""),
            Format::C => word_list(&words, "{", "}"),
            Format::Rust => word_list(&words, "[", "u32]"),
            Format::Wgsl | Format::Msl | Format::Hlsl => self.print_in_language(&words, format)?,
            Format::Preprocessed | Format::Hir => {
                return self.fail(Failure::Errors, None, "this format needs GLSL input");
            }
        }))
    }

    #[cfg(feature = "naga")]
    fn print_in_language(&mut self, words: &[u32], format: Format) -> Step<String> {
        let language = match format {
            Format::Msl => translate::Language::Msl,
            Format::Hlsl => translate::Language::Hlsl,
            _ => translate::Language::Wgsl,
        };
        let offset = self.settings.split_samplers.unwrap_or(crate::DEFAULT_SAMPLER_OFFSET);
        translate::translate(words, language, offset)
            .or_else(|error| self.fail(Failure::Errors, None, error.to_string()))
    }

    #[cfg(not(feature = "naga"))]
    fn print_in_language(&mut self, _: &[u32], _: Format) -> Step<String> {
        self.fail(Failure::Errors, None, "this format needs shaderc-rs to be built with its `naga` feature")
    }

    fn front_end_failure(&mut self, failure: frontend::Failure) -> Failure {
        if failure == frontend::Failure::Errors {
            return Failure::Errors;
        }
        let error = Diagnostic::error("the shader's stage is not known");
        self.report.diagnostics.push(error.help("name it in the call, or with `#pragma shader_stage(...)`"));
        Failure::NoStage
    }

    fn lowering_failure(&mut self, error: lowering::Error) -> Failure {
        self.report.diagnostics.push(Diagnostic::error(error.message).primary(error.span, ""));
        Failure::Errors
    }

    fn spirv_error<T>(&mut self, error: &ir::Error) -> Step<T> {
        let failure = if error.kind() == ir::ErrorKind::Limit { Failure::Errors } else { Failure::InvalidSpirv };
        self.fail(failure, error.line(), error.to_string())
    }

    fn fail<T>(&mut self, failure: Failure, line: Option<u32>, text: impl Into<String>) -> Step<T> {
        self.last_message = Some(Message::new(Severity::Error, self.name, line, text.into()));
        Err(failure)
    }

    /// Gathers the messages, and drops or promotes the warnings among them.
    fn finish(self, mut output: Step<Output>) -> Compilation {
        let Report { sources, diagnostics } = self.report;
        let mut messages = diagnostics.into_messages(&sources);
        messages.extend(self.last_message);
        if self.settings.suppress_warnings {
            messages.retain(|message| message.severity == Severity::Error);
        } else if self.settings.warnings_as_errors && !messages.is_empty() {
            messages.iter_mut().for_each(|message| message.severity = Severity::Error);
            output = output.and(Err(Failure::Errors));
        }
        Compilation {
            output,
            messages,
            included_files: sources.included_files(),
            missing_files: Vec::new(),
            trace: self.trace,
        }
    }
}
