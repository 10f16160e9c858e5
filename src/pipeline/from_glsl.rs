//! From GLSL to a module: the front end, the HIR's passes and lowering.

use frontend::{Diagnostic, Includer, Input};
use lowering::DebugLevel;

use super::{Job, Step};
use crate::settings::DebugInfo;
use crate::source_map::MappedSources;
use crate::{Failure, Format, OptimizationLevel, Output};

impl Job<'_> {
    pub(super) fn compile_glsl(&mut self, input: Input<'_>, includer: &dyn Includer) -> Step<Output> {
        let settings = self.settings;
        if self.format == Format::Preprocessed {
            let text = frontend::preprocess(input, &settings.frontend, includer, &mut self.report);
            return text.map(Output::Text).map_err(|failure| self.front_end_failure(failure));
        }
        let tree = frontend::compile(input, &settings.frontend, includer, &mut self.report);
        let mut tree = tree.map_err(|failure| self.front_end_failure(failure))?;
        if settings.only_checks {
            return Ok(Output::Text(String::new()));
        }
        let options = self.port(&mut tree).map_err(|error| self.lowering_failure(error))?;
        lowering::fix_interface(&mut tree, &options).map_err(|error| self.lowering_failure(error))?;
        hir::passes::required(&mut tree);
        if settings.level != OptimizationLevel::Zero {
            hir::passes::optimize(&mut tree);
        }
        if self.format == Format::Hir {
            return Ok(Output::Text(tree.to_string()));
        }
        if self.format.target().is_some() {
            return self.translate_tree(&tree, &options);
        }
        let module = match settings.debug_info {
            DebugInfo::None => {
                let module = lowering::lower(&tree, &options).map_err(|error| self.lowering_failure(error))?;
                // The optimiser then works in memory that is already mapped.
                drop(tree);
                self.optimize(module, &settings.optimizer_after_lowering(self.format))
            }
            DebugInfo::Lines => self.lower_for_debugging(&tree, &options, DebugLevel::Lines),
            DebugInfo::NonSemantic => self.lower_for_debugging(&tree, &options, DebugLevel::NonSemantic),
        };
        self.deliver_lowered(module?)
    }

    /// Lines cost time, and only `-g` and a refusal need them. So a refused shader is lowered again, to say where.
    fn translate_tree(&mut self, tree: &hir::Module, options: &lowering::Options) -> Step<Output> {
        if self.settings.debug_info == DebugInfo::None {
            let module = lowering::lower(tree, options).map_err(|error| self.lowering_failure(error))?;
            let module = self.optimize(module, &self.settings.optimizer(self.format))?;
            if let Ok(output) = self.deliver(module) {
                return Ok(output);
            }
            self.trace.clear();
        }
        let module = self.lower_for_debugging(tree, options, DebugLevel::Lines)?;
        self.deliver(module)
    }

    /// Names that only reflection wanted go before the module is written.
    pub(super) fn deliver_lowered(&mut self, mut module: ir::Module) -> Step<Output> {
        if let Some(name) = &self.settings.entry_point_name {
            module.entry_points[0].name = name.clone().into();
        }
        self.reflect(&module);
        if self.settings.reflects && !self.settings.writes_names() {
            module.strip_debug_info();
        }
        self.write(module)
    }

    fn lower_for_debugging(
        &mut self,
        tree: &hir::Module,
        options: &lowering::Options,
        level: DebugLevel,
    ) -> Step<ir::Module> {
        let sources = std::mem::take(&mut self.report.sources);
        let mapped = MappedSources::new(&sources, self.settings);
        let optimizer = self.settings.optimizer(self.format);
        let mut debug = lowering::DebugInfo::new(&mapped, level);
        let mut lowered = debug.lower(tree, options).map_err(|error| self.lowering_failure(error));
        if let (Ok(module), true) = (&mut lowered, self.format.is_translation()) {
            debug.place_globals(tree, module);
        }
        let module = lowered.and_then(|mut module| {
            self.split_samplers(&mut module)?;
            debug.finish(tree, &mut module);
            self.run_passes(&mut module, &optimizer)?;
            Ok(module)
        });
        self.report.sources = sources;
        module
    }

    pub(super) fn front_end_failure(&mut self, failure: frontend::Failure) -> Failure {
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
}
