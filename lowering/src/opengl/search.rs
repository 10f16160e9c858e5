//! Finds built-in variables, and the expressions that name them.

use hir::{ExprId, ExprKind, Layout, Module, Qualifiers, Storage, VariableId};
use ir::spv::BuiltIn;
use rustc_hash::FxHashSet;

/// A variable, or a member of a block or of each in an array of blocks.
#[derive(Clone, Copy)]
pub struct Slot {
    pub variable: VariableId,
    pub member: Option<u32>,
}

impl From<VariableId> for Slot {
    fn from(variable: VariableId) -> Slot {
        Slot { variable, member: None }
    }
}

pub fn global_named(module: &Module, storage: Storage, name: &str) -> Option<VariableId> {
    let name = module.names.get(name.as_bytes())?;
    module
        .globals
        .iter()
        .copied()
        .find(|&id| (module.variables[id].name, module.variables[id].storage) == (name, storage))
}

pub fn built_in(module: &Module, storage: Storage, wanted: BuiltIn) -> Option<Slot> {
    let is_wanted = |qualifiers: &Qualifiers| qualifiers.get(Layout::BuiltIn) == Some(wanted.0);
    module.globals.iter().filter(|&&id| module.variables[id].storage == storage).find_map(|&id| {
        let variable = &module.variables[id];
        if is_wanted(&variable.qualifiers) {
            return Some(id.into());
        }
        let members = module.types.members(module.types.innermost(variable.ty));
        let member = members.iter().position(|member| is_wanted(&member.qualifiers))?;
        Some(Slot { variable: id, member: Some(member as u32) })
    })
}

pub fn uses(module: &Module, slot: Slot) -> Vec<ExprId> {
    let is_variable = |expr: ExprId| module.exprs[expr].kind == ExprKind::Variable(slot.variable);
    let is_use = |&expr: &ExprId| match (module.exprs[expr].kind, slot.member) {
        (ExprKind::Member(block, member), Some(wanted)) if member == wanted => match module.exprs[block].kind {
            ExprKind::Index(array, _) => is_variable(array),
            _ => is_variable(block),
        },
        (_, member) => member.is_none() && is_variable(expr),
    };
    module.exprs.ids().filter(is_use).collect()
}

pub fn uses_any(module: &Module, variables: &[VariableId]) -> bool {
    let variables: FxHashSet<_> = variables.iter().collect();
    module.exprs.ids().any(|expr| matches!(module.exprs[expr].kind, ExprKind::Variable(id) if variables.contains(&id)))
}

pub fn uses_of_built_in(module: &Module, storage: Storage, wanted: BuiltIn) -> Vec<ExprId> {
    built_in(module, storage, wanted).map(|slot| uses(module, slot)).unwrap_or_default()
}
