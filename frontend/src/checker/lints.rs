//! The warnings of `-Wall`: variables that are never used, and locals that are read before anything is stored.
//!
//! A warning must be right, so any store that might come first, on any path or earlier trip of a loop, silences it.

use hir::{ExprId, ExprKind, Flow, Module, Span, StmtId, StmtKind, Storage, Symbol, VariableId, Visitor};

use super::context::Context;
use super::context::traits::Traits;
use super::interface::uses::Uses;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Default)]
struct Usage {
    /// It was declared without a value, inside this many loops, and nothing has been stored since.
    empty_since: Option<u32>,
    /// The first read while it was empty, and whether a later store could come round before it.
    early_read: Option<(Span, bool)>,
}

struct EarlyReads<'a> {
    module: &'a Module,
    usage: Vec<Usage>,
    loops: u32,
    /// The variables that the expressions being walked store to, or only measure.
    not_read: Vec<ExprId>,
}

impl EarlyReads<'_> {
    fn root_variable(&self, place: ExprId) -> Option<VariableId> {
        if let ExprKind::Variable(variable) = self.module.exprs[self.module.root(place)].kind {
            Some(variable)
        } else {
            None
        }
    }
}

impl Visitor for EarlyReads<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_stmt(&mut self, stmt: StmtId) -> Flow {
        match self.module.stmts[stmt].kind {
            StmtKind::Declare(variable, None) => self.usage[variable.index()].empty_since = Some(self.loops),
            StmtKind::Loop(_) => self.loops += 1,
            _ => {}
        }
        Flow::Continue
    }

    fn leave_stmt(&mut self, stmt: StmtId) -> Flow {
        self.loops -= u32::from(matches!(self.module.stmts[stmt].kind, StmtKind::Loop(_)));
        Flow::Continue
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        match self.module.exprs[expr].kind {
            ExprKind::Variable(variable) => {
                let usage = &mut self.usage[variable.index()];

                if let Some(position) = self.not_read.iter().rposition(|&root| root == expr) {
                    self.not_read.swap_remove(position);
                } else if let Some(loops) = usage.empty_since {
                    usage.early_read.get_or_insert((self.module.exprs[expr].span, self.loops > loops));
                }
            }
            ExprKind::Update { .. } => {}
            ExprKind::Length(array) => self.not_read.push(self.module.root(array)),
            _ => self.not_read.extend(self.module.written_places(expr).map(|place| self.module.root(place))),
        }
        Flow::Continue
    }

    fn leave_expr(&mut self, expr: ExprId) -> Flow {
        for place in self.module.written_places(expr) {
            if let Some(variable) = self.root_variable(place) {
                let usage = &mut self.usage[variable.index()];
                usage.empty_since = None;
                usage.early_read.take_if(|(_, can_come_round)| *can_come_round);
            }
        }
        Flow::Continue
    }
}

pub(crate) fn lint(cx: &mut Context, uses: &Uses) {
    let module = &cx.module;
    let mut reads =
        EarlyReads { module, usage: vec![Usage::default(); module.variables.len()], loops: 0, not_read: Vec::new() };
    for body in module.functions.iter().filter_map(|(_, function)| function.body).chain([module.prologue]) {
        reads.walk_block(body);
    }
    for ((id, variable), usage) in module.variables.iter().zip(reads.usage) {
        let name = module.names.text(variable.name);
        let is_own = matches!(variable.storage, Storage::Local | Storage::Private | Storage::Shared)
            && variable.name != Symbol::EMPTY;
        let warning = match usage.early_read {
            // Built-ins fill a ray query in place, and take it like any other argument.
            Some((read, _)) if !cx.traits(variable.ty).contains(Traits::TRAVERSAL) => {
                let warning = Diagnostic::warning(format!("`{name}` is read before it is given a value"));
                warning.primary(read, "").secondary(variable.span, "declared here without one")
            }
            _ if is_own && !uses.is_named(id) => {
                Diagnostic::warning(format!("`{name}` is never used")).primary(variable.span, "")
            }
            _ => continue,
        };
        cx.diagnostics.push(warning);
    }
}
