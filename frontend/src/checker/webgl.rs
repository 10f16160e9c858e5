//! What WebGL asks beyond GLSL ES: its reserved names, and in version 100 the loops of that version's appendix A.

use hir::{Binary, ExprKind, Flow, Loop, Module, Span, StmtKind, Storage, VariableId, Visitor};

use super::context::Context;

const RESERVED_PREFIXES: [&str; 2] = ["webgl_", "_webgl_"];

pub(crate) fn check(cx: &mut Context) {
    let module = &cx.module;
    let variables = module.variables.iter().map(|(_, it)| (it.name, it.span));
    let functions = module.functions.iter().map(|(_, it)| (it.name, it.span));
    let structs = module.types.structs.iter().map(|(_, it)| (it.name, it.span));
    let is_reserved = |name| RESERVED_PREFIXES.iter().any(|prefix| module.names.text(name).starts_with(prefix));
    let reserved: Vec<_> = variables.chain(functions).chain(structs).filter(|it| is_reserved(it.0)).collect();
    let mut loops = Loops { module, is_index: vec![false; module.variables.len()], faults: Vec::new() };
    if cx.is_es_100() {
        for function in module.functions.ids() {
            loops.walk_function(function);
        }
    }
    for (span, rule) in loops.faults {
        cx.error(span, format_args!("in WebGL 1 {rule}"));
    }
    for (name, span) in reserved {
        cx.declaration_error(name, span, "WebGL reserves the names that start with `webgl_` or `_webgl_`");
    }
}

struct Loops<'a> {
    module: &'a Module,
    /// Whether each variable counts the trips of a loop.
    is_index: Vec<bool>,
    faults: Vec<(Span, &'static str)>,
}

impl Loops<'_> {
    /// The variable of `for (int i = 0; i < 4; i += 1)`, where all three values are constant.
    fn index_of(&self, start: StmtKind, counted: Loop) -> Option<VariableId> {
        use Binary::*;
        let module = self.module;
        let kind = |expr: hir::ExprId| module.exprs[expr].kind;
        let StmtKind::Declare(index, Some(first)) = start else { return None };
        let ExprKind::Binary(Less | LessEqual | Greater | GreaterEqual | Equal | NotEqual, compared, bound) =
            kind(counted.condition?)
        else {
            return None;
        };
        let ExprKind::Update { place, value, .. } = kind(counted.step?) else { return None };
        let ExprKind::Binary(Add | Sub, _, stride) = kind(value) else { return None };
        let is_counted = [compared, place].iter().all(|&it| kind(it) == ExprKind::Variable(index))
            && [first, bound, stride].iter().all(|&it| module.constant(it).is_some());
        (is_counted && module.variables[index].storage == Storage::Local).then_some(index)
    }
}

impl Visitor for Loops<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_stmt(&mut self, stmt: hir::StmtId) -> Flow {
        let hir::Stmt { kind, span } = self.module.stmts[stmt];
        // What a loop's header declares is in a block with the loop, which has the loop's span.
        if let StmtKind::Block(block) = kind
            && let &[start, hir::Stmt { kind: StmtKind::Loop(counted), span: own }] = &self.module.stmts[block]
            && own == span
            && let Some(index) = self.index_of(start.kind, counted)
        {
            self.is_index[index.index()] = true;
            self.walk_block(counted.body);
            return Flow::SkipChildren;
        }
        if let StmtKind::Loop(_) = kind {
            self.faults.push((span, "a loop has the form `for (int i = 0; i < 4; i++)`, with constant values"));
        }
        Flow::Continue
    }

    fn enter_expr(&mut self, expr: hir::ExprId) -> Flow {
        for place in self.module.written_places(expr) {
            let hir::Expr { kind, span, .. } = self.module.exprs[self.module.root(place)];
            if matches!(kind, ExprKind::Variable(variable) if self.is_index[variable.index()]) {
                self.faults.push((span, "a loop's body cannot change its index"));
            }
        }
        Flow::Continue
    }
}
