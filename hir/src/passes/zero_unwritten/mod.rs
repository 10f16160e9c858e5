//! Gives a first value of zero to each scalar or vector that may be read before it is written.
//!
//! `bool found; if (c) found = true; use(found);` becomes `bool found = false; …`.
//!
//! GLSL leaves such a read undefined, but shaders ship that rely on zero. The pass covers locals, `out` parameters and
//! private globals. A variable that every path writes first stays as it is.

pub(crate) mod flow;
mod lanes;

use crate::{
    Block, Expr, ExprFlags, ExprId, ExprKind, FunctionId, Module, Precision, Scalar, Stmt, StmtId, StmtKind, Variable,
    VariableId,
};

/// Where a variable's life starts.
#[derive(Clone, Copy)]
enum Origin {
    Global,
    OutParameter(FunctionId),
    Declaration(StmtId),
    /// A declaration at the top level of a switch, which a later label jumps past.
    Case {
        declaration: StmtId,
        switch: StmtId,
    },
}

pub fn run(module: &mut Module) {
    let mut before_switches = Vec::new();
    let mut before_bodies = Vec::new();
    for (id, origin) in flow::read_before_written(module) {
        let zero = zero_for(module, id);
        let span = module.variables[id].span;
        match origin {
            Origin::Global => module.variables[id].initializer = Some(zero),
            Origin::Declaration(stmt) => module.stmts[stmt].kind = StmtKind::Declare(id, Some(zero)),
            Origin::OutParameter(function) => {
                before_bodies.push((function, Stmt { kind: assignment(module, id, zero), span }));
            }
            Origin::Case { declaration, switch } => {
                module.stmts[declaration].kind = match module.stmts[declaration].kind {
                    StmtKind::Declare(_, Some(value)) => assignment(module, id, value),
                    _ => StmtKind::NOTHING,
                };
                before_switches.push((switch, Stmt { kind: StmtKind::Declare(id, Some(zero)), span }));
            }
        }
    }
    before_switches.sort_by_key(|(switch, _)| switch.index());
    for group in before_switches.chunk_by(|a, b| a.0 == b.0) {
        let switch = group[0].0;
        let declarations = group.iter().map(|&(_, stmt)| stmt);
        let original = module.stmts[switch];
        module.stmts[switch].kind = StmtKind::Block(module.stmts.extend(declarations.chain([original])));
    }
    // Copying a body moves its statements, so this comes after every change that names one.
    for group in before_bodies.chunk_by(|a, b| a.0 == b.0) {
        let function = group[0].0;
        let start = module.stmts.len();
        module.stmts.extend(group.iter().map(|&(_, stmt)| stmt));
        module.stmts.duplicate(module.functions[function].body.unwrap_or(Block::EMPTY));
        module.functions[function].body = Some(module.stmts.since(start));
    }
}

fn add_expr(module: &mut Module, kind: ExprKind, like: VariableId, flags: ExprFlags) -> ExprId {
    let Variable { ty, span, .. } = module.variables[like];
    module.exprs.push(Expr { kind, ty, span, precision: Precision::None, flags })
}

fn zero_for(module: &mut Module, variable: VariableId) -> ExprId {
    let shape = module.variables[variable].ty.numeric().expect("only scalars and vectors are followed");
    let scalars = module.scalars.extend((0..shape.rows).map(|_| Scalar::zero(shape.scalar)));
    add_expr(module, ExprKind::Constant(scalars), variable, ExprFlags::empty())
}

fn assignment(module: &mut Module, variable: VariableId, value: ExprId) -> StmtKind {
    let target = add_expr(module, ExprKind::Variable(variable), variable, ExprFlags::empty());
    StmtKind::Expr(add_expr(module, ExprKind::Assign(target, value), variable, ExprFlags::SIDE_EFFECTS))
}
