//! From the units of a program to a module for each stage, none of them optimised.

use std::sync::Arc;

use shaderc_rs::glslang::{self, Places};
use shaderc_rs::{Compilation, CompileOptions, Format, Severity, ShaderKind, Source};

use super::unit::{self, Unit};
use super::{Logged, error};

pub(super) struct Stage {
    pub kind: ShaderKind,
    /// The first one's options are the stage's.
    pub units: Vec<Arc<Unit>>,
    /// Values of `binding-bases`.
    pub shifts: Vec<String>,
    /// The name in debug information, if it is not the unit's.
    pub file: Option<String>,
}

/// Options by name.
pub(super) type Extra<'a> = &'a [(&'a str, &'a str)];

/// What a stage is compiled from.
struct Job<'a> {
    sources: Vec<Source<'a>>,
    options: CompileOptions<'a>,
}

impl Stage {
    /// Each of several units has its own preamble and includes, so they are preprocessed apart. One unit gives nothing.
    fn preprocess(&self) -> Logged<Vec<Vec<u8>>> {
        let preprocess = |unit: &Arc<Unit>| {
            let compilation = glslang::compile(&[unit.source()], Format::Preprocessed, &unit.options());
            compilation.output.as_ref().map(|text| text.as_bytes().to_vec()).map_err(|_| self.log(&compilation))
        };
        if self.units.len() == 1 { Ok(Vec::new()) } else { self.units.iter().map(preprocess).collect() }
    }

    fn job<'a>(&'a self, preprocessed: &'a [Vec<u8>], extra: Extra<'_>) -> Logged<Job<'a>> {
        let first = &self.units[0];
        let mut sources: Vec<_> = self.units.iter().map(|unit| unit.source()).collect();
        for (source, text) in sources.iter_mut().zip(preprocessed) {
            source.text = text;
        }
        sources[0].name = self.file.as_deref().unwrap_or(&first.name);
        let mut options = if preprocessed.is_empty() { first.options() } else { first.settings.clone().into() };
        for shift in &self.shifts {
            options.set("binding-bases", shift).map_err(error)?;
        }
        set_all(&mut options, extra)?;
        Ok(Job { sources, options })
    }

    fn log(&self, compilation: &Compilation) -> String {
        let mut errors = compilation.messages.clone();
        errors.retain(|message| message.severity == Severity::Error);
        glslang::compile_log(&errors, Places::Lines) + &glslang::link_log(&errors, self.kind)
    }

    /// The parse's module, if compiling again would give the same.
    fn parsed_words(&self, extra: Extra<'_>) -> Option<&Vec<u32>> {
        let is_as_parsed = self.units.len() == 1 && self.shifts.is_empty() && extra.is_empty();
        if is_as_parsed { self.units[0].words.as_ref() } else { None }
    }

    fn compile(&self, extra: Extra<'_>) -> Logged<Vec<u32>> {
        if let Some(words) = self.parsed_words(extra) {
            return Ok(words.clone());
        }
        let preprocessed = self.preprocess()?;
        let Job { sources, options } = self.job(&preprocessed, extra)?;
        let compilation = glslang::compile(&sources, Format::Spirv, &options);
        let log = self.log(&compilation);
        unit::words(compilation).ok_or(log)
    }

    /// Checks it as an OpenGL driver would.
    pub fn check(&self) -> Logged<()> {
        let preprocessed = self.preprocess()?;
        let Job { sources, options } = self.job(&preprocessed, &[])?;
        let compilation = glslang::check_stage(&sources, &options);
        if compilation.output.is_ok() { Ok(()) } else { Err(self.log(&compilation)) }
    }
}

pub(super) fn set_all(options: &mut CompileOptions<'_>, extra: Extra<'_>) -> Logged<()> {
    extra.iter().try_for_each(|(name, value)| options.set(name, value).map_err(error))
}

/// A module for each stage, in order. Those of a graphics pipeline are linked with each other.
pub(super) fn compile(stages: &[Stage], extra: Extra<'_>) -> Logged<Vec<Vec<u32>>> {
    let pipeline: Vec<_> = stages.iter().filter(|stage| glslang::is_graphics(stage.kind)).collect();
    let mut linked = if pipeline.len() > 1 { link(&pipeline, extra)? } else { Vec::new() }.into_iter();
    let module = |stage: &Stage| {
        let words = if glslang::is_graphics(stage.kind) { linked.next() } else { None };
        words.map_or_else(|| stage.compile(extra), Ok)
    };
    stages.iter().map(module).collect()
}

fn link(stages: &[&Stage], extra: Extra<'_>) -> Logged<Vec<Vec<u32>>> {
    let preprocessed = stages.iter().map(|stage| stage.preprocess()).collect::<Logged<Vec<_>>>()?;
    let jobs = stages.iter().zip(&preprocessed).map(|(stage, texts)| stage.job(texts, extra));
    let jobs = jobs.collect::<Logged<Vec<_>>>()?;
    let inputs: Vec<_> = jobs.iter().map(|job| (&job.sources[..], &job.options)).collect();
    let results = glslang::link(&inputs, Format::Spirv).stages;
    let log: String = stages.iter().zip(&results).map(|(stage, result)| stage.log(result)).collect();
    results.into_iter().map(unit::words).collect::<Option<_>>().ok_or(log)
}
