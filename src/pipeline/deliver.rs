//! From a module to the output: optimisation, reflection, and words or text.

use frontend::{Message, Severity};

use super::{Job, Step};
use crate::format::word_list;
use crate::{Failure, Format, OptimizationLevel, Output};

/// Where a module's header has its bound on ids.
const BOUND_WORD: usize = 3;

impl Job<'_> {
    pub(super) fn optimize(&mut self, mut module: ir::Module, options: &opt::Options) -> Step<ir::Module> {
        self.split_samplers(&mut module)?;
        self.run_passes(&mut module, options)?;
        Ok(module)
    }

    pub(super) fn split_samplers(&mut self, module: &mut ir::Module) -> Step<()> {
        // A translation splits samplers if its language needs that.
        if let (Some(offset), None) = (self.settings.split_samplers, self.format.target()) {
            translate::split_samplers(module, offset).or_else(|refusal| self.refuse(refusal))?;
        }
        Ok(())
    }

    pub(super) fn run_passes(&mut self, module: &mut ir::Module, options: &opt::Options) -> Step<()> {
        let mut debug = opt::detach_debug(module, options);
        self.run_passes_detached(module, options, &mut debug)?;
        if let Some(notes) = &debug {
            opt::attach_debug(module, notes);
        }
        Ok(())
    }

    pub(super) fn run_passes_detached(
        &mut self,
        module: &mut ir::Module,
        options: &opt::Options,
        debug: &mut Option<opt::DebugNotes>,
    ) -> Step<()> {
        let mut watch = |pass, module: &ir::Module| {
            if self.settings.print_after.contains(&pass) {
                let text = ir::write(module).and_then(|words| ir::disassemble(&words));
                self.trace += &format!("; After {pass}\n{}", text.unwrap_or_else(|error| format!("; {error}\n")));
            }
        };
        match opt::optimize_detached(module, options, debug, &mut watch) {
            Ok(()) => Ok(()),
            Err(error) => self.fail(Failure::Errors, None, error.to_string()),
        }
    }

    pub(super) fn deliver(&mut self, module: ir::Module) -> Step<Output> {
        let Some(target) = self.format.target() else {
            self.reflect(&module);
            return self.write(module);
        };
        let translation = translate::translate(module, target, &self.settings.translator());
        let translation = translation.or_else(|refusal| self.refuse(refusal))?;
        if self.reflects {
            self.reflection = Some(reflect::describe_translation(&translation.module, &translation.translated));
        }
        Ok(Output::Text(translation.text))
    }

    pub(super) fn reflect(&mut self, module: &ir::Module) {
        if self.reflects {
            self.reflection = Some(reflect::describe(module));
        }
    }

    pub(super) fn write(&mut self, mut module: ir::Module) -> Step<Output> {
        if self.settings.strips_debug {
            opt::strip_debug(&mut module);
        }
        if self.settings.strips_non_semantic {
            opt::strip_non_semantic(&mut module);
        }
        let mut words = ir::write(&module).or_else(|error| self.spirv_error(&error))?;
        if let Some(most) = self.settings.max_id_bound
            && self.settings.level != OptimizationLevel::Zero
            && words[BOUND_WORD] > most
        {
            let text = format!("ID overflow: the bound is {}, over the limit of {most}", words[BOUND_WORD]);
            return self.fail(Failure::Errors, None, text);
        }
        if self.settings.has_canonical_ids {
            words = ir::canonicalize_ids(&words).or_else(|error| self.spirv_error(&error))?;
        }
        self.encode(words)
    }

    /// Gives words the form that was asked for.
    pub(super) fn encode(&mut self, words: Vec<u32>) -> Step<Output> {
        Ok(Output::Text(match self.format {
            Format::Spirv => return Ok(Output::Binary(words)),
            Format::Assembly => ir::disassemble(&words).or_else(|error| self.spirv_error(&error))?,
            Format::Numbers => word_list(&words, "", ""),
            Format::C => word_list(&words, "{", "}"),
            Format::Rust => word_list(&words, "[", "u32]"),
            _ => return self.fail(Failure::Errors, None, "this format needs GLSL input"),
        }))
    }

    fn refuse<T>(&mut self, refusal: translate::Error) -> Step<T> {
        let place = refusal.place();
        let (file, line) = (place.map_or(self.name, |(file, _)| file), place.map(|(_, line)| line));
        self.last_message = Some(Message::new(Severity::Error, file, line, refusal.to_string()));
        Err(Failure::Errors)
    }
}
