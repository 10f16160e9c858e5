//! The rules about the whole shader, which are known to hold only at its end.

use hir::{Features, FunctionId, Layout, Module, Span, Stage, Stages, Storage};

use super::{Checker, Feature};
use crate::diagnostic::Diagnostic;
use crate::extensions::Extension;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Open,
    Done,
}

impl Checker<'_> {
    pub fn finish(mut self, end: Span) -> Module {
        self.module.prologue = self.close_block(0);
        self.check_stage_exists(end);
        // These would only echo an earlier mistake.
        if !self.diagnostics.has_errors() {
            self.close_arrays();
            self.finish_locations();
            self.finish_builtins();
            self.finish_settings();
            self.finish_feedback();
            self.check_single_interfaces();
            self.check_fragment_outputs();
            self.check_calls();
            if self.options.all_warnings {
                self.lint();
            }
        }
        let uses = |extension| self.requested.contains(extension);
        self.module.features.set(Features::NV_RAY_TRACING, uses(Extension::NV_ray_tracing));
        self.module
            .features
            .set(Features::NV_MESH, uses(Extension::NV_mesh_shader) && !uses(Extension::EXT_mesh_shader));
        self.module.extensions = self.requested.iter().map(Extension::name).collect();
        self.module
    }

    fn check_stage_exists(&mut self, end: Span) {
        let stage = self.module.stage;
        let feature = match stage {
            Stage::Vertex | Stage::Fragment => return,
            Stage::TessControl | Stage::TessEvaluation => Feature::TessellationStages,
            Stage::Geometry => Feature::GeometryStage,
            Stage::Compute => Feature::ComputeStage,
            Stage::Task | Stage::Mesh => Feature::MeshStages,
            _ => Feature::RayTracingStages,
        };
        if !self.allows(feature) {
            self.require(feature, &format!("a {} shader", stage.description()), end);
        }
    }

    fn check_single_interfaces(&mut self) {
        if !self.module.stage.is_in(Stages::RAY_TRACING | Stages::TASK | Stages::MESH) {
            return;
        }
        for storage in
            [Storage::TaskPayload, Storage::HitAttribute, Storage::IncomingRayPayload, Storage::IncomingCallableData]
        {
            let mut declared =
                self.module.globals.iter().map(|&id| &self.module.variables[id]).filter(|it| it.storage == storage);
            if let (Some(first), Some(second)) = (declared.next(), declared.next()) {
                self.conflict(
                    "a shader has at most one variable with this storage qualifier".to_owned(),
                    second.span,
                    first.span,
                );
            }
        }
    }

    fn check_fragment_outputs(&mut self) {
        if !self.is_es() || self.module.stage != Stage::Fragment {
            return;
        }
        let globals = self.module.globals.iter().map(|&id| &self.module.variables[id]);
        let outputs: Vec<_> =
            globals.filter(|it| it.storage == Storage::Output && !self.is_builtin_name(it.name)).collect();
        if let (Some(unplaced), 2..) =
            (outputs.iter().find(|it| it.qualifiers.get(Layout::Location).is_none()), outputs.len())
        {
            self.declaration_error(
                unplaced.name,
                unplaced.span,
                "in GLSL ES each of several fragment outputs needs a location",
            );
        }
    }

    fn check_calls(&mut self) {
        let Some(main) = self.module.entry else {
            return self.error(Span::NONE, format_args!("the shader has no `main` function"));
        };
        let prologue_callees = std::mem::take(&mut self.body.prologue_callees);
        self.module.functions[main].callees.extend(prologue_callees);
        let mut visits = vec![Visit::NotYet; self.module.functions.len()];
        self.visit_callees(main, &mut visits);
        for (id, function) in self.module.functions.iter() {
            if visits[id.index()] == Visit::Done && function.body.is_none() && function.instruction.is_none() {
                let text =
                    format!("the function `{}` is called but never defined", self.module.names.text(function.name));
                self.diagnostics.push(Diagnostic::error(text).primary(function.span, "declared here"));
            }
        }
        self.module.functions.ids().for_each(|function| self.visit_callees(function, &mut visits));
    }

    /// A depth-first search that reports recursion.
    fn visit_callees(&mut self, root: FunctionId, visits: &mut [Visit]) {
        let mut stack = smallvec::SmallVec::<[(FunctionId, usize); 16]>::new();
        stack.extend((visits[root.index()] == Visit::NotYet).then_some((root, 0)));
        while let Some((caller, next)) = stack.pop() {
            let Some(&callee) = self.module.functions[caller].callees.get(next) else {
                visits[caller.index()] = Visit::Done;
                continue;
            };
            visits[caller.index()] = Visit::Open;
            stack.push((caller, next + 1));
            match visits[callee.index()] {
                Visit::NotYet => stack.push((callee, 0)),
                Visit::Open => self.recursion(caller, callee),
                Visit::Done => {}
            }
        }
    }

    #[cold]
    fn recursion(&mut self, caller: FunctionId, callee: FunctionId) {
        let [caller, callee] = [caller, callee].map(|id| &self.module.functions[id]);
        let diagnostic =
            Diagnostic::error(format!("`{}` is recursive, which GLSL does not allow", self.name(callee.name)))
                .primary(callee.span, "")
                .secondary(caller.span, "this function calls it again");
        self.report(diagnostic);
    }
}
