//! Follows the values that differ between invocations, and finds the operations that need them not to.
//!
//! A value differs if it comes from an invocation's own id or from an interpolated input. What cannot be followed counts
//! as the same for all, so a doubt gives no finding. Each function is walked once, after those that it calls, and leaves a
//! summary in terms of its parameters. A loop is walked once too.

mod expressions;
mod variance;

use std::mem::{replace, take};

use rustc_hash::FxHashSet;

use self::variance::Variance;
use super::Finding;
use crate::{Block, ExprId, FunctionId, Loop, Module, Span, StmtId, StmtKind, VariableId, Visitor};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Barrier,
    Derivative,
    DescriptorIndex,
}

const KINDS: [Kind; 3] = [Kind::Barrier, Kind::Derivative, Kind::DescriptorIndex];

pub(super) struct Hazard {
    pub kind: Kind,
    /// The operation, or a call that leads to it.
    at: Span,
    operation: Span,
    /// The condition or the argument that differs.
    cause: Span,
}

impl Hazard {
    pub fn finding(&self, text: &str) -> Finding {
        let mut finding = Finding::new(self.at, text);
        if self.cause != self.at {
            finding = finding.related(self.cause, "this differs between invocations");
        }
        if self.operation != self.at {
            finding = finding.related(self.operation, "the call leads here");
        }
        finding
    }
}

pub(super) fn hazards(module: &Module) -> Vec<Hazard> {
    let mut analysis = Analysis {
        module,
        variables: module.variables.iter().map(|(_, variable)| Variance::of_input(module, variable)).collect(),
        journal: Vec::new(),
        values: vec![Variance::NONE; module.exprs.len()],
        summaries: vec![Summary::default(); module.functions.len()],
        summary: Summary::default(),
        branch: Control::NONE,
        jumps: Jumps::default(),
        guards: Vec::new(),
        marks: 0,
        hazards: Vec::new(),
    };
    analysis.block(module.prologue);
    for function in module.reached_functions() {
        analysis.function(function);
    }
    // One condition is one mistake, however much stands under it.
    let mut causes = FxHashSet::default();
    analysis.hazards.retain(|hazard| causes.insert((hazard.kind as usize, hazard.cause)));
    analysis.hazards
}

/// What decides whether an invocation gets somewhere.
#[derive(Clone, Copy)]
struct Control {
    variance: Variance,
    cause: Span,
}

impl Control {
    const NONE: Self = Self { variance: Variance::NONE, cause: Span::NONE };

    fn and(self, other: Self) -> Self {
        let cause = if self.variance.differs() { self.cause } else { other.cause };
        Self { variance: self.variance | other.variance, cause }
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::NONE
    }
}

/// What decided that some invocations left early. A `discard` is not here: drivers keep its fragment as a helper.
#[derive(Clone, Copy, Default)]
struct Jumps {
    returned: Control,
    broke: Control,
    continued: Control,
}

/// What a call does.
#[derive(Clone, Default)]
struct Summary {
    result: Variance,
    /// For each [`Kind`], an operation that all invocations must reach together.
    collective: [Option<Span>; KINDS.len()],
    /// For each [`Kind`], an operation and the parameters whose arguments must not differ for its sake.
    sensitive: [Option<(Span, u32)>; KINDS.len()],
}

struct Analysis<'a> {
    module: &'a Module,
    variables: Vec<Variance>,
    /// Each store, with what it replaced, so that a branch can be undone.
    journal: Vec<(VariableId, Variance)>,
    values: Vec<Variance>,
    summaries: Vec<Summary>,
    summary: Summary,
    /// The conditions around the current point.
    branch: Control,
    jumps: Jumps,
    /// The first operand of each `?:`, `&&` and `||` that is being walked, with the `branch` outside it.
    guards: Vec<(ExprId, Control)>,
    /// How many `nonuniformEXT(…)` are around the current point.
    marks: u32,
    hazards: Vec<Hazard>,
}

impl Analysis<'_> {
    fn function(&mut self, id: FunctionId) {
        let function = &self.module.functions[id];
        let Some(body) = function.body else { return };
        for (position, parameter) in function.parameters.ids().enumerate() {
            self.variables[parameter.index()] = Variance::of_parameter(position);
        }
        self.journal.clear();
        (self.jumps, self.summary) = Default::default();
        self.block(body);
        // What a function stores in a global says nothing of when the next one runs.
        self.undo(0);
        self.summaries[id.index()] = take(&mut self.summary);
    }

    fn control(&self) -> Control {
        self.branch.and(self.jumps.returned).and(self.jumps.broke).and(self.jumps.continued)
    }

    fn store(&mut self, variable: VariableId, value: Variance) {
        self.journal.push((variable, replace(&mut self.variables[variable.index()], value)));
    }

    /// Takes back the stores since a length of the journal, and gives the last value of each variable.
    fn undo(&mut self, mark: usize) -> Vec<(VariableId, Variance)> {
        let stores = self.journal.split_off(mark);
        let last_values = stores.iter().map(|&(variable, _)| (variable, self.variables[variable.index()])).collect();
        for &(variable, earlier) in stores.iter().rev() {
            self.variables[variable.index()] = earlier;
        }
        last_values
    }

    /// Joins the stores of a path that only some invocations may have taken.
    fn merge(&mut self, stores: Vec<(VariableId, Variance)>, condition: Variance) {
        for (variable, value) in stores {
            let joined = self.variables[variable.index()] | value | condition;
            self.store(variable, joined.fitted(self.module.variables[variable].ty));
        }
    }

    fn evaluate(&mut self, expr: ExprId) -> Variance {
        self.walk_expr(expr);
        self.values[expr.index()]
    }

    fn as_control(&self, condition: ExprId) -> Control {
        Control { variance: self.values[condition.index()], cause: self.module.exprs[condition].span }
    }

    /// Goes on under a condition.
    fn branch_on(&mut self, condition: ExprId) -> Variance {
        let variance = self.evaluate(condition);
        self.branch = self.branch.and(self.as_control(condition));
        variance
    }

    fn block(&mut self, block: Block) {
        for stmt in block.ids() {
            self.stmt(stmt);
        }
    }

    fn stmt(&mut self, stmt: StmtId) {
        let outside = self.branch;
        match self.module.stmts[stmt].kind {
            StmtKind::Expr(expr) => {
                self.evaluate(expr);
            }
            StmtKind::Declare(variable, Some(value)) => self.variables[variable.index()] = self.evaluate(value),
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { .. } => self.if_chain(stmt),
            StmtKind::Loop(repetition) => self.repetition(repetition),
            StmtKind::Switch { selector, body, .. } => {
                let (condition, mark, broke) = (self.branch_on(selector), self.journal.len(), self.jumps.broke);
                self.block(body);
                self.jumps.broke = broke;
                let stores = self.undo(mark);
                self.merge(stores, condition);
            }
            StmtKind::Break => self.jumps.broke = self.jumps.broke.and(self.branch),
            StmtKind::Continue => self.jumps.continued = self.jumps.continued.and(self.branch),
            StmtKind::Return(value) => {
                let value = value.map_or(Variance::NONE, |value| self.evaluate(value));
                self.summary.result |= value | self.branch.variance;
                self.jumps.returned = self.jumps.returned.and(self.branch);
            }
            StmtKind::Declare(_, None) | StmtKind::Case(_) | StmtKind::Default => {}
            StmtKind::Exit(_) | StmtKind::Demote => {}
        }
        self.branch = outside;
    }

    fn if_chain(&mut self, mut stmt: StmtId) {
        let (mut stores, mut conditions) = (Vec::new(), Variance::NONE);
        while let StmtKind::If { condition, then, otherwise, .. } = self.module.stmts[stmt].kind {
            conditions |= self.branch_on(condition);
            let truth = self.module.truth(condition);
            if truth != Some(false) {
                stores.extend(self.arm(then));
            }
            match self.module.sole_if(otherwise) {
                _ if truth == Some(true) => break,
                Some(next) => stmt = next,
                None => {
                    stores.extend(self.arm(otherwise));
                    break;
                }
            }
        }
        self.merge(stores, conditions);
    }

    fn arm(&mut self, block: Block) -> Vec<(VariableId, Variance)> {
        let mark = self.journal.len();
        self.block(block);
        self.undo(mark)
    }

    fn repetition(&mut self, Loop { condition, body, step, test_first, .. }: Loop) {
        let (outer, mark) = (self.jumps, self.journal.len());
        let mut trips = Variance::NONE;
        if test_first && let Some(condition) = condition {
            trips = self.branch_on(condition);
        }
        self.block(body);
        self.jumps.continued = outer.continued;
        if let Some(step) = step {
            self.evaluate(step);
        }
        if !test_first && let Some(condition) = condition {
            trips = self.evaluate(condition);
        }
        self.jumps.broke = outer.broke;
        // The loop is taken to run, so its stores replace what came before.
        for (variable, value) in self.undo(mark) {
            self.store(variable, (value | trips).fitted(self.module.variables[variable].ty));
        }
    }

    /// Notes that an operation needs `control` to be the same for all.
    fn require_same(&mut self, kind: Kind, control: Control, at: Span, operation: Span) {
        if control.variance.differs() {
            self.hazards.push(Hazard { kind, at, operation, cause: control.cause });
        } else if control.variance.parameters != 0 {
            self.summary.sensitive[kind as usize].get_or_insert((operation, control.variance.parameters));
        }
    }

    /// Notes an operation that all invocations must reach together.
    fn require_together(&mut self, kind: Kind, at: Span, operation: Span) {
        let control = self.control();
        self.require_same(kind, control, at, operation);
        if !control.variance.differs() {
            self.summary.collective[kind as usize].get_or_insert(operation);
        }
    }
}
