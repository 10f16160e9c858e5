//! Sorts the reads that some path reaches before any write by whether that path can really be taken.
//!
//! The flow analysis takes each condition by itself. In `if (c) x = 1; … if (c) use(x);` its path is impossible, and so
//! is the one that skips a write on every trip of a loop.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Finding, Subject, root_variable, uninitialized};
use crate::{Binary, Block, ExprId, ExprKind, Flow, Module, StmtId, StmtKind, Storage, VariableId, Visitor};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Path {
    Likely,
    /// It takes two conditions that may never go that way together.
    Doubtful,
}

/// One finding for each variable, unless [`uninitialized`] has it.
pub(super) fn findings(subject: &Subject, wanted: Path) -> Vec<Finding> {
    let (module, reads) = (subject.module, &subject.suspects().reads);
    if reads.is_empty() {
        return Vec::new();
    }
    let mut search =
        Search { module, conditions: 0, loops: Vec::new(), is_branch: Vec::new(), facts: Facts::default() };
    for function in module.reached_functions() {
        search.walk_function(function);
    }
    let mut reported: FxHashSet<_> = uninitialized::early_reads(module).map(|(variable, _)| variable).collect();
    let mut findings = Vec::new();
    for path in [Path::Likely, Path::Doubtful] {
        for &(variable, read) in reads {
            if search.facts.path_to(variable, read) == path && reported.insert(variable) && path == wanted {
                findings.push(finding(subject, variable, read));
            }
        }
    }
    findings
}

fn finding(subject: &Subject, id: VariableId, read: Option<ExprId>) -> Finding {
    let variable = &subject.module.variables[id];
    let text = format!("`{}` may be read before it is given a value", subject.name(id));
    let Some(read) = read else { return Finding::new(variable.span, text) };
    let finding = Finding::new(subject.module.exprs[read].span, text);
    match variable.storage {
        Storage::Parameter(_) => finding
            .related(variable.span, "an `out` parameter starts without one")
            .help("declare it `inout` to get the caller's value"),
        _ => finding.related(variable.span, "declared here without one"),
    }
}

#[derive(Default)]
struct Facts {
    /// How many conditions are around each local's declaration.
    declared_under: FxHashMap<VariableId, u32>,
    /// The expressions that are under more conditions than the variable that they name.
    guarded: FxHashSet<ExprId>,
    /// The variables that something other than `+=` and its kin writes.
    assigned: FxHashSet<VariableId>,
    assigned_on_some_trips: FxHashSet<VariableId>,
}

impl Facts {
    fn path_to(&self, variable: VariableId, read: Option<ExprId>) -> Path {
        let is_unguarded = read.is_some_and(|read| !self.guarded.contains(&read));
        if !self.assigned.contains(&variable) || is_unguarded && !self.assigned_on_some_trips.contains(&variable) {
            Path::Likely
        } else {
            Path::Doubtful
        }
    }
}

struct Search<'a> {
    module: &'a Module,
    conditions: u32,
    /// For each loop around the current point, the conditions outside it.
    loops: Vec<u32>,
    /// For each statement around the current point, whether its blocks are under a condition.
    is_branch: Vec<bool>,
    facts: Facts,
}

impl Search<'_> {
    fn is_choice(&self, expr: ExprId) -> bool {
        matches!(
            self.module.exprs[expr].kind,
            ExprKind::Conditional(..) | ExprKind::Binary(Binary::And | Binary::Or, ..)
        )
    }
}

impl Visitor for Search<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn enter_block(&mut self, _: Block) -> Flow {
        self.conditions += u32::from(self.is_branch.last() == Some(&true));
        Flow::Continue
    }

    fn leave_block(&mut self, _: Block) -> Flow {
        self.conditions -= u32::from(self.is_branch.last() == Some(&true));
        Flow::Continue
    }

    fn enter_stmt(&mut self, stmt: StmtId) -> Flow {
        let kind = self.module.stmts[stmt].kind;
        self.is_branch.push(matches!(kind, StmtKind::If { .. } | StmtKind::Switch { .. }));
        match kind {
            StmtKind::Declare(variable, _) => self.facts.declared_under.extend([(variable, self.conditions)]),
            StmtKind::Loop(_) => self.loops.push(self.conditions),
            _ => {}
        }
        Flow::Continue
    }

    fn leave_stmt(&mut self, stmt: StmtId) -> Flow {
        self.is_branch.pop();
        if let StmtKind::Loop(_) = self.module.stmts[stmt].kind {
            self.loops.pop();
        }
        Flow::Continue
    }

    fn enter_expr(&mut self, expr: ExprId) -> Flow {
        let module = self.module;
        self.conditions += u32::from(self.is_choice(expr));
        // Only scalars and vectors are followed, so a longer path than this leads to none.
        const MAX_SELECTIONS: usize = 4;
        let mut path = std::iter::successors(Some(expr), |&part| module.operand(part, 0)).take(MAX_SELECTIONS + 1);
        let named =
            path.find_map(|part| if let ExprKind::Variable(id) = module.exprs[part].kind { Some(id) } else { None });
        if named.is_some_and(|id| self.conditions > self.facts.declared_under.get(&id).copied().unwrap_or(0)) {
            self.facts.guarded.insert(expr);
        }
        if !matches!(module.exprs[expr].kind, ExprKind::Update { .. }) {
            for variable in module.written_places(expr).filter_map(|place| root_variable(module, place)) {
                self.facts.assigned.insert(variable);
                if self.loops.first().is_some_and(|&outside| self.conditions > outside) {
                    self.facts.assigned_on_some_trips.insert(variable);
                }
            }
        }
        Flow::Continue
    }

    fn leave_expr(&mut self, expr: ExprId) -> Flow {
        self.conditions -= u32::from(self.is_choice(expr));
        Flow::Continue
    }
}
