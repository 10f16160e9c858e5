//! Adds code at the points where a vertex or a fragment leaves the shader.

use hir::{ExprId, ExprKind, Flow, Intrinsic, Module, Stage, Stmt, StmtId, StmtKind, Visitor};
use ir::spv::Op;

use super::build::Builder;

/// Whether the stage's vertices may go straight to the rasteriser.
pub fn may_be_last(stage: Stage) -> bool {
    matches!(stage, Stage::Vertex | Stage::TessEvaluation | Stage::Geometry)
}

/// Evaluates what `code` builds before each `EmitVertex`, or else wherever `main` ends.
pub fn before_each(module: &mut Module, code: impl Fn(&mut Builder<'_>) -> ExprId) {
    if module.stage == Stage::Geometry {
        return wrap_each_emit(module, |builder, emit| {
            let first = code(builder);
            builder.sequence(first, emit)
        });
    }
    let Some(main) = module.entry else { return };
    let mut returns = Returns { module, found: Vec::new() };
    returns.walk_function(main);
    for stmt in returns.found {
        let exit = module.stmts[stmt];
        let added = statement(module, exit.span, &code);
        module.stmts[stmt].kind = StmtKind::Block(module.stmts.extend([added, exit]));
    }
    let hir::Function { body: Some(body), span, .. } = module.functions[main] else { return };
    let added = statement(module, span, &code);
    module.functions[main].body = Some(module.stmts.extend([Stmt { kind: StmtKind::Block(body), span }, added]));
}

/// Puts what `change` makes of each `EmitVertex` in its place. What a later call adds comes inside of that.
pub fn wrap_each_emit(module: &mut Module, change: impl Fn(&mut Builder<'_>, ExprId) -> ExprId) {
    for expr in module.exprs.ids() {
        if let ExprKind::Intrinsic(Intrinsic::Instruction { op: Op::EmitVertex | Op::EmitStreamVertex, .. }, _) =
            module.exprs[expr].kind
        {
            Builder::wrap(module, expr, &change);
        }
    }
}

fn statement(module: &mut Module, span: hir::Span, code: impl Fn(&mut Builder<'_>) -> ExprId) -> Stmt {
    Stmt { kind: StmtKind::Expr(code(&mut Builder { module, span })), span }
}

struct Returns<'a> {
    module: &'a Module,
    found: Vec<StmtId>,
}

impl Visitor for Returns<'_> {
    const VISITS_EXPRS: bool = false;

    fn module(&self) -> &Module {
        self.module
    }

    fn enter_stmt(&mut self, stmt: StmtId) -> Flow {
        if let StmtKind::Return(_) = self.module.stmts[stmt].kind {
            self.found.push(stmt);
        }
        Flow::Continue
    }
}
