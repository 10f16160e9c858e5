//! Adds the execution modes that go with writing a fragment's depth or stencil reference.
//!
//! Any write in the source counts, so that removing dead code cannot change how the pipeline tests depth.

use hir::{ExprKind, Layout, Module, Storage};
use ir::spv::{BuiltIn, ExecutionMode};

pub fn run(module: &mut Module) {
    for &global in &module.globals {
        let variable = &module.variables[global];
        let mode = match (variable.storage, variable.qualifiers.get(Layout::BuiltIn).map(BuiltIn)) {
            (Storage::Output, Some(BuiltIn::FragDepth)) => ExecutionMode::DepthReplacing,
            (Storage::Output, Some(BuiltIn::FragStencilRefEXT)) => ExecutionMode::StencilRefReplacingEXT,
            _ => continue,
        };
        let is_target = |place| module.exprs[module.root(place)].kind == ExprKind::Variable(global);
        if module.exprs.ids().any(|expr| module.written_places(expr).any(is_target)) {
            module.modes.push(hir::ExecutionMode { mode: mode.0, operands: Default::default() });
        }
    }
}
