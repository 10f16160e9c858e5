//! From the stages of a program to their outputs. Each step is done for all stages before the next begins.

mod messages;
mod parse;
mod steps;

use std::rc::Rc;
use std::sync::Arc;

use frontend::{Message, Sources};
use reflect::PipelineLayout;

pub(crate) use self::parse::{Code, parse};
use super::{Job, Step};
use crate::{Compilation, Failure, Format, Output, ParsedShader, Program, Settings};

/// What a stage keeps from its parse to its [`Compilation`].
struct Stage<'a> {
    job: Job<'a>,
    /// Among the shaders as they were given.
    position: usize,
    sources: &'a Sources,
    messages: Vec<Message>,
    missing_files: Vec<String>,
    failure: Option<Failure>,
}

pub(crate) fn link(shaders: Vec<ParsedShader>, format: Format) -> Program {
    let stages = run(shaders, format, steps::link);
    let reflections: Option<Vec<_>> = stages.iter().map(|stage| stage.reflection.as_ref()?.as_ref().ok()).collect();
    let layout = reflections.map(|reflections| PipelineLayout::of(&reflections));
    Program { stages, layout }
}

pub(crate) fn check(shaders: Vec<ParsedShader>) -> Vec<Message> {
    run(shaders, Format::Spirv, steps::check).into_iter().flat_map(|stage| stage.messages).collect()
}

/// The steps get the stages in the order in which they run, and give an output for each.
type Steps = fn(&mut [Stage<'_>], Vec<Code>) -> Step<Vec<Output>>;

fn run(shaders: Vec<ParsedShader>, format: Format, steps: Steps) -> Vec<Compilation> {
    let borrowed: Vec<(String, Arc<Settings>, Rc<Sources>)> =
        shaders.iter().map(|shader| (shader.name.clone(), shader.settings.clone(), shader.sources.clone())).collect();
    let mut units = Vec::new();
    for (position, (shader, (name, settings, sources))) in shaders.into_iter().zip(&borrowed).enumerate() {
        let (job, failure) = (Job::new(name, format, settings), shader.failure());
        let ParsedShader { code, messages, missing_files, .. } = shader;
        units.push((Stage { job, position, sources, messages, missing_files, failure }, code));
    }
    units.sort_by_key(|(_, code)| code.as_ref().ok().map(|code| link::rank(code.model())));
    let (mut stages, codes): (Vec<_>, Vec<_>) = units.into_iter().unzip();
    let outputs = codes.into_iter().collect::<Step<Vec<_>>>().and_then(|codes| steps(&mut stages, codes));

    let mut outputs = outputs.unwrap_or_default().into_iter();
    let mut finished = Vec::new();
    for Stage { job, position, sources, messages, missing_files, failure } in stages {
        let output = outputs.next().ok_or(failure.unwrap_or(Failure::Errors));
        let compilation = job.conclude(output, messages, sources.included_files());
        finished.push((position, Compilation { missing_files, ..compilation }));
    }
    finished.sort_by_key(|&(position, _)| position);
    finished.into_iter().map(|(_, compilation)| compilation).collect()
}
