//! Follows which lanes may still be unwritten along each path.
//!
//! A loop is walked once, since its first trip has the fewest writes behind it. Callees come before their callers, and
//! leave a summary of what they do to the globals.
//!
//! A zero must cover every path. A lint must be right, so for [`suspects`] the author has the benefit of each doubt: a
//! loop runs at least once, a switch takes a case, and what may write a variable writes all of it.

use std::mem::{replace, swap, take};

use smallvec::SmallVec;

use super::Origin;
use super::lanes::{LaneSet, Lanes};
use crate::{
    Binary, Block, Direction, ExprFlags, ExprId, ExprKind, FunctionId, Loop, Module, Passing, Qualifier, Stages, Stmt,
    StmtId, StmtKind, Storage, Unary, Variable, VariableId,
};

/// How many variables are followed at once. Any more get their zero unexamined, which keeps the time linear.
const MAX_FOLLOWED: usize = 1024;

/// How many swizzles and indices in a row are looked through, as in `v.xyz.yx[0]`.
const MAX_SELECTIONS: usize = 3;

/// The variables that some path reads before it writes them, in the order of their declaration.
pub(super) fn read_before_written(module: &Module) -> Vec<(VariableId, Origin)> {
    let mut analysis = Analysis::new(module);
    analysis.follow_globals();
    if analysis.slots.is_empty() && !has_locals_to_follow(module) {
        return Vec::new();
    }
    for function in module.reached_functions() {
        analysis.function(function);
    }
    let mut found = analysis.needs_zero;
    found.sort_unstable_by_key(|(variable, _)| variable.index());
    found.dedup_by_key(|(variable, _)| *variable);
    found
}

/// What the lints want to know.
#[derive(Default)]
pub(crate) struct Suspects {
    /// Each read that may come before a write. For a global, which read is not known.
    pub reads: Vec<(VariableId, Option<ExprId>)>,
    /// The outputs that have an unwritten lane when some path leaves `main`.
    pub unwritten_outputs: Vec<VariableId>,
}

pub(crate) fn suspects(module: &Module) -> Suspects {
    let mut analysis = Analysis { suspects: Some(Suspects::default()), ..Analysis::new(module) };
    // The other stages hand their outputs on as they go, or share them between invocations.
    if module.stage.is_in(Stages::VERTEX | Stages::TESS_EVALUATION | Stages::FRAGMENT) {
        for &output in module.globals.iter().filter(|&&id| module.variables[id].storage == Storage::Output) {
            analysis.follow(output, Origin::Global);
        }
    }
    analysis.follow_globals();
    for function in module.reached_functions() {
        analysis.function(function);
    }
    analysis.suspects.unwrap_or_default()
}

/// What a call does to the private globals.
#[derive(Clone, Default)]
struct Summary {
    may_read_first: LaneSet,
    surely_writes: LaneSet,
}

struct Analysis<'a> {
    module: &'a Module,
    /// The followed variables that are in scope: the globals, then a stack of locals.
    slots: Vec<(VariableId, Origin)>,
    /// Each variable's slot, while it has one. Empty until one does.
    slot_of: Vec<Option<u16>>,
    globals: LaneSet,
    /// For each function, if any global is followed.
    summaries: Vec<Summary>,
    needs_zero: Vec<(VariableId, Origin)>,
    /// The state at the current point, and joined over the jumps that are under way.
    unwritten: LaneSet,
    at_break: LaneSet,
    at_continue: LaneSet,
    at_return: LaneSet,
    /// The lanes of globals that the current function may read before it writes them.
    read_first: LaneSet,
    /// The expressions whose first operand is being walked, innermost last.
    chain: SmallVec<[ExprId; 16]>,
    /// Present when the walk is for the lints.
    suspects: Option<Suspects>,
}

impl<'a> Analysis<'a> {
    fn new(module: &'a Module) -> Self {
        Analysis {
            module,
            slots: Vec::new(),
            slot_of: Vec::new(),
            globals: LaneSet::default(),
            summaries: Vec::new(),
            needs_zero: Vec::new(),
            unwritten: LaneSet::default(),
            at_break: LaneSet::default(),
            at_continue: LaneSet::default(),
            at_return: LaneSet::default(),
            read_first: LaneSet::default(),
            chain: SmallVec::new(),
            suspects: None,
        }
    }

    /// Passes over the globals that the prologue assigns before it calls anything, so most shaders have none to follow.
    fn follow_globals(&mut self) {
        let module = self.module;
        let mut prologue = module.stmts[module.prologue].iter().map_while(|stmt| assigned_plainly(module, stmt));
        let mut next_assigned = prologue.next();
        for &id in &module.globals {
            let variable = &module.variables[id];
            if next_assigned == Some(id) {
                next_assigned = prologue.next();
            } else if variable.storage == Storage::Private && variable.initializer.is_none() {
                self.follow(id, Origin::Global);
            }
        }
        self.globals = take(&mut self.unwritten);
        if !self.slots.is_empty() {
            self.summaries.resize(module.functions.len(), Summary::default());
        }
    }

    /// Starts to follow a variable as unwritten, if it is a scalar or a vector.
    fn follow(&mut self, id: VariableId, origin: Origin) -> Option<Lanes> {
        let shape = self.module.variables[id].ty.numeric()?;
        if shape.is_matrix() {
            return None;
        }
        if self.slots.len() == MAX_FOLLOWED {
            self.needs_zero.push((id, origin));
            return None;
        }
        self.slot_of.resize(self.module.variables.len(), None);
        self.slot_of[id.index()] = Some(self.slots.len() as u16);
        self.slots.push((id, origin));
        let lanes = self.all_lanes(id)?;
        self.unwritten.insert(lanes);
        Some(lanes)
    }

    fn end_scope(&mut self, outer_slots: usize) {
        while self.slots.len() > outer_slots
            && let Some((id, _)) = self.slots.pop()
        {
            self.slot_of[id.index()] = None;
            self.unwritten.remove(Lanes::all_of(self.slots.len()));
        }
    }

    #[inline]
    fn all_lanes(&self, id: VariableId) -> Option<Lanes> {
        let slot = (*self.slot_of.get(id.index())?)?;
        let count = self.module.variables[id].ty.numeric()?.rows;
        Some(Lanes { slot: slot.into(), mask: (1 << count) - 1 })
    }

    /// The lanes that `expr` names, if it is a followed variable or a fixed part of one.
    fn named_lanes(&self, mut expr: ExprId) -> Option<Lanes> {
        let mut mask = (1 << self.module.exprs[expr].ty.numeric()?.rows) - 1;
        for _ in 0..=MAX_SELECTIONS {
            match self.module.exprs[expr].kind {
                ExprKind::Variable(id) => {
                    let whole = self.all_lanes(id)?;
                    return Some(Lanes { mask: whole.mask & mask, ..whole });
                }
                ExprKind::Swizzle(base, swizzle) => {
                    let named = swizzle.lanes().iter().enumerate().filter(|(position, _)| mask >> position & 1 != 0);
                    mask = named.fold(0, |lanes, (_, lane)| lanes | 1 << lane);
                    expr = base;
                }
                ExprKind::Index(base, index) => {
                    let lane = u32::try_from(self.module.constant(index)?[0].as_i64()).ok()?;
                    mask = 1u64.checked_shl(lane)?;
                    expr = base;
                }
                _ => return None,
            }
        }
        None
    }

    /// `by` is absent for the copy of an `out` parameter to its argument.
    #[inline(never)]
    fn read(&mut self, lanes: Lanes, by: Option<ExprId>) {
        if !self.unwritten.has_any(lanes) {
            return;
        }
        match self.slots[lanes.slot] {
            (_, Origin::Global) => self.read_first.insert(self.unwritten.among(lanes)),
            local => {
                self.needs_zero.push(local);
                if let (Some(suspects), Some(by)) = (&mut self.suspects, by) {
                    suspects.reads.push((local.0, Some(by)));
                }
            }
        }
    }

    fn function(&mut self, id: FunctionId) {
        let module = self.module;
        let Some(body) = module.functions[id].body else { return };
        let is_main = module.entry == Some(id);
        let global_slots = self.slots.len();
        self.unwritten = self.globals.clone();
        for parameter in module.functions[id].parameters.ids() {
            if is_only_written(&module.variables[parameter]) {
                self.follow(parameter, Origin::OutParameter(id));
            }
        }
        if is_main {
            self.block(module.prologue);
        }
        self.block(body);
        let at_return = take(&mut self.at_return);
        self.unwritten.join(&at_return);

        // Returning copies each `out` parameter to its argument.
        for parameter in module.functions[id].parameters.ids() {
            if let Some(lanes) = self.all_lanes(parameter) {
                self.read(lanes, None);
            }
        }
        self.end_scope(global_slots);

        let may_read_first = take(&mut self.read_first);
        if is_main {
            for &(global, origin) in &self.slots {
                if self.all_lanes(global).is_some_and(|lanes| may_read_first.has_any(lanes)) {
                    self.needs_zero.push((global, origin));
                }
            }
            if self.suspects.is_some() {
                self.suspect_globals(&may_read_first);
            }
        } else if let Some(summary) = self.summaries.get_mut(id.index()) {
            let mut surely_writes = self.globals.clone();
            surely_writes.subtract(&self.unwritten);
            *summary = Summary { may_read_first, surely_writes };
        }
    }

    /// At the end of `main`.
    #[cold]
    fn suspect_globals(&mut self, may_read_first: &LaneSet) {
        for &(id, _) in &self.slots {
            let (Some(lanes), Some(suspects)) = (self.all_lanes(id), &mut self.suspects) else { continue };
            let global = &self.module.variables[id];
            if may_read_first.has_any(lanes) {
                suspects.reads.push((id, None));
            }
            if global.storage == Storage::Output && self.unwritten.has_any(lanes) {
                suspects.unwritten_outputs.push(id);
            }
        }
    }

    fn block(&mut self, block: Block) {
        let outer_slots = self.slots.len();
        for stmt in block.ids() {
            self.stmt(stmt);
        }
        self.end_scope(outer_slots);
    }

    fn stmt(&mut self, stmt: StmtId) {
        match self.module.stmts[stmt].kind {
            StmtKind::Expr(expr) | StmtKind::Declare(_, Some(expr)) => self.evaluate(expr),
            StmtKind::Declare(variable, None) => {
                self.follow(variable, Origin::Declaration(stmt));
            }
            StmtKind::Block(block) => self.block(block),
            StmtKind::If { .. } => self.if_chain(stmt),
            StmtKind::Loop(repetition) => self.repetition(repetition),
            StmtKind::Switch { selector, body, .. } => self.switch(stmt, selector, body),
            StmtKind::Break => self.at_break.join(&take(&mut self.unwritten)),
            StmtKind::Continue => self.at_continue.join(&take(&mut self.unwritten)),
            StmtKind::Return(value) => {
                if let Some(value) = value {
                    self.evaluate(value);
                }
                self.at_return.join(&take(&mut self.unwritten));
            }
            StmtKind::Exit(_) => self.unwritten = LaneSet::default(),
            StmtKind::Demote if self.suspects.is_some() => self.unwritten = LaneSet::default(),
            StmtKind::Case(_) | StmtKind::Default | StmtKind::Demote => {}
        }
    }

    /// Evaluates a condition and goes on where it is true. The result is the state where it is false.
    fn test(&mut self, condition: ExprId) -> LaneSet {
        if self.unwritten.is_empty() {
            return LaneSet::default();
        }
        let mut chain = SmallVec::<[ExprKind; 4]>::new();
        let mut first = condition;
        while let kind @ (ExprKind::Binary(Binary::And | Binary::Or, operand, _)
        | ExprKind::Unary(Unary::Not, operand)) = self.module.exprs[first].kind
        {
            chain.push(kind);
            first = operand;
        }
        self.evaluate(first);
        let mut if_false = match self.module.truth(first) {
            Some(true) => LaneSet::default(),
            Some(false) => take(&mut self.unwritten),
            None => self.unwritten.clone(),
        };
        while let Some(kind) = chain.pop() {
            match kind {
                ExprKind::Binary(Binary::And, _, right) => {
                    let right_is_false = self.test_unless_skipped(right, &if_false);
                    if_false.join(&right_is_false);
                }
                ExprKind::Binary(_, _, right) => {
                    let left_is_true = replace(&mut self.unwritten, if_false);
                    if_false = self.test_unless_skipped(right, &left_is_true);
                    self.unwritten.join(&left_is_true);
                }
                _ => swap(&mut self.unwritten, &mut if_false),
            }
        }
        if_false
    }

    /// Tests the right operand of `&&` or `||`. A cheap one is also run where the source skips it.
    fn test_unless_skipped(&mut self, operand: ExprId, if_skipped: &LaneSet) -> LaneSet {
        if self.suspects.is_none() && self.module.may_speculate(&[operand]) {
            let if_needed = replace(&mut self.unwritten, if_skipped.clone());
            self.evaluate(operand);
            self.unwritten = if_needed;
        }
        self.test(operand)
    }

    fn if_chain(&mut self, mut stmt: StmtId) {
        let mut after = LaneSet::default();
        while let StmtKind::If { condition, then, otherwise, .. } = self.module.stmts[stmt].kind {
            let if_false = self.test(condition);
            self.block(then);
            after.join(&replace(&mut self.unwritten, if_false));
            let Some(next) = self.module.sole_if(otherwise) else {
                self.block(otherwise);
                break;
            };
            stmt = next;
        }
        self.unwritten.join(&after);
    }

    fn repetition(&mut self, Loop { condition, body, step, test_first, .. }: Loop) {
        let outer_break = take(&mut self.at_break);
        let outer_continue = take(&mut self.at_continue);
        if test_first && let Some(condition) = condition {
            let if_skipped = self.test(condition);
            if self.suspects.is_none() {
                self.at_break = if_skipped;
            }
        }
        self.block(body);
        self.unwritten.join(&replace(&mut self.at_continue, outer_continue));
        if let Some(step) = step {
            self.evaluate(step);
        }
        if !test_first && let Some(condition) = condition {
            let if_false = self.test(condition);
            self.at_break.join(&if_false);
        }
        if self.suspects.is_some() && test_first && condition.is_some() {
            self.at_break.join(&self.unwritten);
        }
        self.unwritten = replace(&mut self.at_break, outer_break);
    }

    fn switch(&mut self, switch: StmtId, selector: ExprId, body: Block) {
        self.evaluate(selector);
        let outer_slots = self.slots.len();
        let outer_break = take(&mut self.at_break);
        let mut at_label = take(&mut self.unwritten);
        let mut has_default = false;
        for stmt in body.ids() {
            match self.module.stmts[stmt].kind {
                kind @ (StmtKind::Case(_) | StmtKind::Default) => {
                    has_default |= kind == StmtKind::Default;
                    self.unwritten.join(&at_label);
                }
                StmtKind::Declare(variable, value) => {
                    if let Some(value) = value {
                        self.evaluate(value);
                    }
                    let Some(lanes) = self.follow(variable, Origin::Case { declaration: stmt, switch }) else {
                        continue;
                    };
                    at_label.insert(lanes);
                    if value.is_some() {
                        self.unwritten.remove(lanes);
                    }
                }
                _ => self.stmt(stmt),
            }
        }
        if !has_default && self.suspects.is_none() {
            self.unwritten.join(&at_label);
        }
        self.unwritten.join(&replace(&mut self.at_break, outer_break));
        self.end_scope(outer_slots);
    }

    #[inline]
    fn evaluate(&mut self, expr: ExprId) {
        if !self.unwritten.is_empty() {
            self.walk(expr);
        }
    }

    #[inline(always)]
    fn walk(&mut self, expr: ExprId) {
        match self.module.exprs[expr].kind {
            ExprKind::Constant(_) => {}
            ExprKind::Variable(id) => self.read_variable(id, expr),
            _ => self.walk_compound(expr),
        }
    }

    #[inline(always)]
    fn read_variable(&mut self, id: VariableId, by: ExprId) {
        if let Some(lanes) = self.all_lanes(id) {
            self.read(lanes, Some(by));
        }
    }

    /// Follows first operands in a loop, since they can form long chains.
    fn walk_compound(&mut self, mut expr: ExprId) {
        let (module, depth) = (self.module, self.chain.len());
        loop {
            expr = match module.exprs[expr].kind {
                ExprKind::Variable(id) => break self.read_variable(id, expr),
                ExprKind::Swizzle(..) | ExprKind::Index(..) if let Some(lanes) = self.named_lanes(expr) => {
                    break self.read(lanes, Some(expr));
                }
                ExprKind::Assign(..) | ExprKind::Call(..) | ExprKind::Intrinsic(..) => break self.write(expr),
                ExprKind::Function(callback) => break self.read_in_callee(callback),
                ExprKind::Member(only, _) | ExprKind::Swizzle(only, _) | ExprKind::Convert(only) => only,
                _ => {
                    let Some(first) = module.operand(expr, 0) else { break };
                    self.chain.push(expr);
                    first
                }
            };
        }
        while self.chain.len() > depth
            && let Some(parent) = self.chain.pop()
        {
            match module.exprs[parent].kind {
                ExprKind::Binary(Binary::And | Binary::Or, ..) => self.evaluate_later_operands(parent),
                ExprKind::Binary(_, _, second) | ExprKind::Index(_, second) => self.walk(second),
                _ => self.evaluate_later_operands(parent),
            }
        }
    }

    #[inline(never)]
    fn evaluate_later_operands(&mut self, expr: ExprId) {
        match self.module.exprs[expr].kind {
            ExprKind::Binary(Binary::And | Binary::Or, _, right) => {
                let if_skipped = self.unwritten.clone();
                self.evaluate(right);
                self.unwritten = if_skipped;
            }
            ExprKind::Conditional(_, then, otherwise) => {
                let before = self.unwritten.clone();
                self.evaluate(then);
                let after_then = replace(&mut self.unwritten, before);
                self.evaluate(otherwise);
                self.unwritten.join(&after_then);
            }
            _ => {
                for operand in self.module.operands_of(expr).skip(1) {
                    self.walk(operand);
                }
            }
        }
    }

    /// Evaluates an assignment or a call, whose writes come after all its operands.
    #[inline(never)]
    fn write(&mut self, expr: ExprId) {
        let module = self.module;
        let kind = module.exprs[expr].kind;
        let mut written = SmallVec::<[Lanes; 2]>::new();
        for (position, operand) in module.operands_of(expr).enumerate() {
            let is_target = match kind {
                ExprKind::Call(callee, _) => {
                    is_only_written(&module.variables[module.functions[callee].parameters.at(position)])
                }
                ExprKind::Intrinsic(intrinsic, _) => intrinsic.passing(position) == Passing::Written,
                _ => position == 0,
            };
            if is_target && let Some(lanes) = self.named_lanes(operand) {
                written.push(lanes);
            } else if let Some(lanes) = self.perhaps_written(expr, operand) {
                written.push(lanes);
            } else {
                self.walk(operand);
            }
        }
        if let ExprKind::Call(callee, _) = kind {
            self.read_in_callee(callee);
            if let Some(summary) = self.summaries.get(callee.index()) {
                self.unwritten.subtract(&summary.surely_writes);
            }
        }
        for lanes in written {
            self.unwritten.remove(lanes);
        }
    }

    /// For the lints, the variable behind an `inout` argument, or behind a target whose index is not constant.
    fn perhaps_written(&self, expr: ExprId, operand: ExprId) -> Option<Lanes> {
        self.suspects.as_ref()?;
        let ExprKind::Variable(id) = self.module.exprs[self.module.root(operand)].kind else { return None };
        self.all_lanes(id).filter(|_| self.module.written_places(expr).any(|place| place == operand))
    }

    fn read_in_callee(&mut self, callee: FunctionId) {
        if let Some(summary) = self.summaries.get(callee.index()) {
            self.read_first.join(&summary.may_read_first.common(&self.unwritten));
        }
    }
}

fn has_locals_to_follow(module: &Module) -> bool {
    let leaves_unwritten = |kind| matches!(kind, StmtKind::Declare(_, None) | StmtKind::Switch { .. });
    module.stmts.iter().any(|(_, stmt)| leaves_unwritten(stmt.kind))
        || module.variables.iter().any(|(_, variable)| is_only_written(variable))
}

fn is_only_written(parameter: &Variable) -> bool {
    parameter.storage == Storage::Parameter(Direction::Out) && !parameter.qualifiers.has(Qualifier::SPIRV_BY_REFERENCE)
}

/// The variable that `stmt` assigns whole, if it calls nothing on the way.
fn assigned_plainly(module: &Module, stmt: &Stmt) -> Option<VariableId> {
    let StmtKind::Expr(expr) = stmt.kind else { return None };
    let ExprKind::Assign(target, value) = module.exprs[expr].kind else { return None };
    let ExprKind::Variable(variable) = module.exprs[target].kind else { return None };
    let has_effects = module.exprs[value].flags.contains(ExprFlags::SIDE_EFFECTS);
    (!has_effects).then_some(variable)
}
