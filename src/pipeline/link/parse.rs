//! Reads one stage of a program, as far as that goes without the others.

use std::rc::Rc;
use std::sync::Arc;

use frontend::{Includer, Input};
use hir::Stage;
use ir::spv::ExecutionModel;

use crate::pipeline::{Job, Step};
use crate::{Failure, Format, Output, ParsedShader, Settings, ShaderKind, Source};

#[derive(Clone)]
pub(crate) enum Code {
    Glsl(Box<hir::Module>),
    /// It has one entry point.
    Spirv(Box<ir::Module>),
}

impl Code {
    /// Its place in a pipeline. Every stage that has none counts as compute.
    pub fn model(&self) -> ExecutionModel {
        match self {
            Code::Spirv(module) => module.entry_points[0].model,
            Code::Glsl(tree) => match tree.stage {
                Stage::Vertex => ExecutionModel::Vertex,
                Stage::TessControl => ExecutionModel::TessellationControl,
                Stage::TessEvaluation => ExecutionModel::TessellationEvaluation,
                Stage::Geometry => ExecutionModel::Geometry,
                Stage::Task => ExecutionModel::TaskEXT,
                Stage::Mesh => ExecutionModel::MeshEXT,
                Stage::Fragment => ExecutionModel::Fragment,
                _ => ExecutionModel::GLCompute,
            },
        }
    }
}

pub(crate) fn parse(source: Source<'_>, settings: Arc<Settings>, includer: &dyn Includer) -> ParsedShader {
    let mut job = Job::new(source.name, Format::Spirv, &settings);
    let code = job.check_settings().and_then(|()| job.read_stage(source, includer));
    let frontend::Report { sources, diagnostics } = std::mem::take(&mut job.report);
    // Only the verdict matters here, which a warning can change.
    let verdict = code.as_ref().map(|_| Output::Text(String::new())).map_err(|&failure| failure);
    let concluded = job.conclude(verdict, diagnostics.into_messages(&sources), Vec::new());
    ParsedShader {
        name: source.name.to_owned(),
        settings,
        code: concluded.output.and(code),
        sources: Rc::new(sources),
        messages: concluded.messages,
        missing_files: Vec::new(),
    }
}

impl Job<'_> {
    fn read_stage(&mut self, source: Source<'_>, includer: &dyn Includer) -> Step<Code> {
        let Source { name, text, kind } = source;
        if !source.has_magic_number() && kind != ShaderKind::SpirvAssembly {
            let options = frontend::Options { auto_map_locations: true, ..self.settings.frontend.clone() };
            let tree =
                frontend::compile(Input { name, text, stage: kind.stage() }, &options, includer, &mut self.report);
            return tree.map(|tree| Code::Glsl(Box::new(tree))).map_err(|failure| self.front_end_failure(failure));
        }
        let words = self.foreign_words(text)?;
        let module = ir::read(&words).or_else(|error| self.spirv_error(&error))?;
        self.verify(&module)?;
        match module.entry_points.len() {
            1 => Ok(Code::Spirv(Box::new(module))),
            count => {
                let text = format!("a stage of a program has one entry point, but this module has {count}");
                self.fail(Failure::Errors, None, text)
            }
        }
    }
}
