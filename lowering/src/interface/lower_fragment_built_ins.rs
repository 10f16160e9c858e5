//! Settles the built-ins whose mere use changes how fragments are shaded and tested.
//!
//! A use counts even where it can never run, so that removing dead code cannot change the pipeline.

use hir::{ExprId, ExprKind, Flow, Layout, Module, Qualifiers, Span, Storage, VariableId, Visitor};
use ir::spv::{BuiltIn, ExecutionMode};

pub fn run(module: &mut Module) {
    for position in 0..module.globals.len() {
        let global = module.globals[position];
        let variable = &module.variables[global];
        match (variable.storage, variable.qualifiers.get(Layout::BuiltIn).map(BuiltIn)) {
            (Storage::Output, Some(BuiltIn::FragDepth)) => replace(module, global, ExecutionMode::DepthReplacing),
            (Storage::Output, Some(BuiltIn::FragStencilRefEXT)) => {
                replace(module, global, ExecutionMode::StencilRefReplacingEXT)
            }
            // These make the shader run for each sample. A built-in with a span stays, as if it were declared there.
            (Storage::Input, Some(BuiltIn::SampleId | BuiltIn::SamplePosition)) => {
                module.variables[global].span = first_use(module, global).unwrap_or(variable.span);
            }
            _ => {}
        }
    }
}

/// Adds `mode` if the source writes `output`. One that is only read holds nothing and replaces nothing, so it becomes a
/// plain variable.
fn replace(module: &mut Module, output: VariableId, mode: ExecutionMode) {
    let is_target = |place| module.exprs[module.root(place)].kind == ExprKind::Variable(output);
    if module.exprs.ids().any(|expr| module.written_places(expr).any(is_target)) {
        module.modes.push(hir::ExecutionMode { mode: mode.0, operands: Default::default() });
    } else if first_use(module, output).is_some() {
        let variable = &mut module.variables[output];
        variable.storage = Storage::Private;
        variable.qualifiers = Qualifiers::default();
    }
}

/// Where a function that `main` reaches names the variable.
fn first_use(module: &Module, variable: VariableId) -> Option<Span> {
    let mut search = Search { module, variable, found: None };
    for function in module.reached_functions() {
        if search.walk_function(function) == Flow::Stop {
            break;
        }
    }
    search.found
}

struct Search<'a> {
    module: &'a Module,
    variable: VariableId,
    found: Option<Span>,
}

impl Visitor for Search<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        let expr = &self.module.exprs[expr];
        self.found = (expr.kind == ExprKind::Variable(self.variable)).then_some(expr.span);
        if self.found.is_some() { Flow::Stop } else { Flow::Continue }
    }
}
