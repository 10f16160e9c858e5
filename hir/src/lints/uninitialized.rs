//! `int count; use(count);`
//!
//! This one is also under `-Wall` and must be right, so any store that might come first, on any path or earlier trip of
//! a loop, silences it. It needs no paths, and so covers every type and every function.

use super::{Finding, Subject, root_variable};
use crate::{ExprId, ExprKind, Flow, Module, Span, StmtId, StmtKind, TypeKind, VariableId, Visitor};

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let finding = |(variable, read)| {
        Finding::new(read, format!("`{}` is read before it is given a value", subject.name(variable)))
            .related(subject.module.variables[variable].span, "declared here without one")
    };
    early_reads(subject.module).map(finding).collect()
}

/// Each such local, with its first read.
pub(super) fn early_reads(module: &Module) -> impl Iterator<Item = (VariableId, Span)> {
    let states = vec![State::default(); module.variables.len()];
    let mut reads = EarlyReads { module, states, loops: 0, not_read: Vec::new() };
    for body in module.functions.iter().filter_map(|(_, function)| function.body).chain([module.prologue]) {
        reads.walk_block(body);
    }
    module.variables.iter().zip(reads.states).filter_map(|((id, variable), state)| {
        let (read, _) = state.early_read?;
        // Built-ins fill a ray query in place, and take it like any other argument.
        let is_opaque = matches!(module.types.kind(module.types.innermost(variable.ty)), TypeKind::Opaque(_));
        (!is_opaque).then_some((id, read))
    })
}

#[derive(Clone, Copy, Default)]
struct State {
    /// It was declared without a value, inside this many loops, and nothing has been stored since.
    empty_since: Option<u32>,
    /// The first read while it was empty, and whether a later store could come round before it.
    early_read: Option<(Span, bool)>,
}

struct EarlyReads<'a> {
    module: &'a Module,
    states: Vec<State>,
    loops: u32,
    /// The variables that the expressions being walked store to, or only measure.
    not_read: Vec<ExprId>,
}

impl Visitor for EarlyReads<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_stmt(&mut self, stmt: StmtId) -> Flow {
        match self.module.stmts[stmt].kind {
            StmtKind::Declare(variable, None) => self.states[variable.index()].empty_since = Some(self.loops),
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
                let state = &mut self.states[variable.index()];

                if let Some(position) = self.not_read.iter().rposition(|&root| root == expr) {
                    self.not_read.swap_remove(position);
                } else if let Some(loops) = state.empty_since {
                    state.early_read.get_or_insert((self.module.exprs[expr].span, self.loops > loops));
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
            if let Some(variable) = root_variable(self.module, place) {
                let state = &mut self.states[variable.index()];
                state.empty_since = None;
                state.early_read.take_if(|(_, can_come_round)| *can_come_round);
            }
        }
        Flow::Continue
    }
}
