//! Gives each subroutine type a body that chooses among its subroutines.
//!
//! `vec4 Shade(uint i, vec3 n) {}` becomes
//! `vec4 Shade(uint i, vec3 n) { switch (i) { case 0: return matte(n); case 1: return shiny(n); } return {}; }`.

use hir::{ExprKind, FunctionId, Hint, Module, Stmt, StmtKind, Type};
use rustc_hash::FxHashMap;

use super::build::Builder;

pub fn run(module: &mut Module) {
    let hir::Subroutines { types, functions } = std::mem::take(&mut module.subroutines);
    let named = functions.iter().map(|&(id, index)| (module.names.text(module.functions[id].name).to_owned(), index));
    module.ported.get_or_insert_default().subroutines = named.collect();
    let indices = functions.into_iter().collect();
    for ty in types {
        define(module, ty, &indices);
    }
}

fn define(module: &mut Module, ty: FunctionId, indices: &FxHashMap<FunctionId, u32>) {
    let hir::Function { parameters, result, span, callees, .. } = module.functions[ty].clone();
    let mut builder = Builder { module, span };
    let mut cases = Vec::new();
    for subroutine in callees {
        let arguments: Vec<_> = parameters.ids().skip(1).map(|parameter| builder.variable(parameter)).collect();
        let arguments = builder.module.operands.extend(arguments);
        let call = builder.push(ExprKind::Call(subroutine, arguments), result);
        cases.push(StmtKind::Case(indices[&subroutine].into()));
        match result {
            Type::VOID => cases.extend([StmtKind::Expr(call), StmtKind::Return(None)]),
            _ => cases.push(StmtKind::Return(Some(call))),
        }
    }
    let selector = builder.variable(parameters.at(0));
    let otherwise = (result != Type::VOID).then(|| builder.push(ExprKind::Zero, result));
    let body = module.stmts.extend(cases.into_iter().map(|kind| Stmt { kind, span }));
    let whole = [StmtKind::Switch { selector, body, hint: Hint::None }, StmtKind::Return(otherwise)];
    module.functions[ty].body = Some(module.stmts.extend(whole.map(|kind| Stmt { kind, span })));
}
