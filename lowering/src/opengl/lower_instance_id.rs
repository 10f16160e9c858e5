//! Makes `gl_InstanceID` count from 0 in every draw, where Vulkan's index counts from the draw's first instance.
//!
//! `gl_InstanceID` becomes `gl_InstanceIndex - gl_BaseInstance`.

use hir::{Binary, ExprKind, Layout, Module, Stage, Storage, Type};
use ir::spv::BuiltIn;

use super::build::{self, Builder};
use super::search;

pub fn run(module: &mut Module) {
    if module.stage != Stage::Vertex {
        return;
    }
    // Extensions have other names for it.
    let is_id =
        |id: hir::VariableId| module.variables[id].qualifiers.get(Layout::BuiltIn) == Some(BuiltIn::InstanceId.0);
    let (ids, others): (Vec<_>, Vec<_>) = module.globals.iter().partition(|&&global| is_id(global));
    if ids.is_empty() {
        return;
    }
    module.globals = others;
    let index = build::add_built_in(module, "gl_InstanceIndex", Type::INT, Storage::Input, BuiltIn::InstanceIndex);
    let base = search::built_in(module, Storage::Input, BuiltIn::BaseInstance).unwrap_or_else(|| {
        build::add_built_in(module, "gl_BaseInstance", Type::INT, Storage::Input, BuiltIn::BaseInstance).into()
    });
    for expr in module.exprs.ids() {
        if matches!(module.exprs[expr].kind, ExprKind::Variable(variable) if ids.contains(&variable)) {
            Builder::wrap(module, expr, |builder, _| {
                let (index, base) = (builder.variable(index), builder.slot(base));
                builder.binary(Binary::Sub, index, base)
            });
        }
    }
}
