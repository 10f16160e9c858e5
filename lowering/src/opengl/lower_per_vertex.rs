//! Takes the members that SPIR-V has no built-in for out of `gl_PerVertex`. Those that are used become variables.
//!
//! `gl_in[i].gl_FrontColor` becomes `gl_FrontColor[i]`.

use hir::{ExprKind, Layout, Module, TypeKind, Variable, VariableId};

use super::build::Builder;
use super::search::{self, Slot};

pub fn run(module: &mut Module) {
    let Some(block_name) = module.names.get(b"gl_PerVertex") else { return };
    for global in module.globals.clone() {
        let TypeKind::Struct(block) = module.types.kind(module.types.innermost(module.variables[global].ty)) else {
            continue;
        };
        let hir::Struct { name, ref members, .. } = module.types.structs[block];
        // These members come last, so the others keep their numbers.
        let kept = members.iter().take_while(|member| member.qualifiers.get(Layout::BuiltIn).is_some()).count();
        if name != block_name {
            continue;
        }
        for (position, member) in (kept as u32..).zip(module.types.structs[block].members.split_off(kept)) {
            move_out(module, global, position, member);
        }
        if kept == 0 {
            module.globals.retain(|&other| other != global);
        }
    }
}

fn move_out(module: &mut Module, block: VariableId, position: u32, member: hir::Member) {
    let uses = search::uses(module, Slot { variable: block, member: Some(position) });
    let Some(&first) = uses.first() else { return };
    let Variable { ty: whole, storage, .. } = module.variables[block];
    let (ty, span) = (module.types.with_innermost(whole, member.ty), module.exprs[first].span);
    let own = Variable { name: member.name, span, ty, storage, qualifiers: member.qualifiers, initializer: None };
    let own = module.variables.push(own);
    module.globals.push(own);
    for expr in uses {
        let ExprKind::Member(base, _) = module.exprs[expr].kind else { continue };
        let span = module.exprs[expr].span;
        module.exprs[expr].kind = match module.exprs[base].kind {
            ExprKind::Index(_, vertex) => ExprKind::Index(Builder { module, span }.variable(own), vertex),
            _ => ExprKind::Variable(own),
        };
    }
}
