//! Turns blocks into nested statements. Every instruction starts as a [`StmtKind::Run`].
//!
//! Scopes are filled from a work list, so that deep nesting needs no deep recursion. Two kinds of edge have no
//! statement in C, and set a flag that a later `if` tests: one that leaves a loop from inside a switch, and one to a
//! *join*, a block where arms meet before their merge block.

use rustc_hash::{FxHashMap, FxHashSet};
use spv::{LoopControl, Op, SelectionControl};

use super::{Case, Condition, Loop, ScopeId, Stmt, StmtKind, Unstructured, View};
use crate::{BlockId, Cases, Edge, Function, Globals, Line, Merge, Structure, Terminator, Type, Value};

pub(super) fn build(
    view: &mut View,
    globals: &mut Globals,
    function: &mut Function,
    structure: &Structure,
) -> Result<(), Unstructured> {
    let body = view.add_scope();
    let entry = function.entry();
    let is_placed = vec![false; function.blocks.len()];
    let shared_params = shared_params(function, structure);
    let mut builder = Builder {
        view,
        globals,
        function,
        structure,
        pending: Vec::new(),
        is_placed,
        joins: FxHashMap::default(),
        flags: FxHashMap::default(),
        leaving_switches: FxHashSet::default(),
        shared_params,
        line: Line::NONE,
        is_step: false,
    };
    builder.find_flagged_edges();
    builder.pending.push((Region { scope: body, end: None, is_step: false }, entry));
    while let Some((region, block)) = builder.pending.pop() {
        builder.fill(region, block)?;
    }
    builder.end_function();
    Ok(())
}

/// Where an `if` ends only to hand its results to the end of an outer one, the outer parameter for each of its own.
/// One variable then serves both, so that `else if` chains do not nest.
fn shared_params(function: &Function, structure: &Structure) -> FxHashMap<Value, Value> {
    let mut shared = FxHashMap::default();
    for &block in function.order.iter().rev().filter(|&&block| !function.block_params(block).is_empty()) {
        let ends_if = |block| {
            structure.merge_of(block).is_some_and(|header| {
                let header = function.block(header);
                matches!((header.merge, header.exit), (Merge::Selection { .. }, Terminator::Branch(..)))
            })
        };
        let is_plain = |block| function.block(block).merge.continue_target().is_none() && ends_if(block);
        let Terminator::Jump(edge) = function.block(block).exit else { continue };
        if !function.insts(block).is_empty()
            || !is_plain(block)
            || !is_plain(edge.to)
            || structure.dominates(block, edge.to)
        {
            continue;
        }
        let mut own: FxHashSet<Value> = function.block_params(block).iter().copied().collect();
        for (argument, outer) in function.lists[edge.args].iter().zip(function.block_params(edge.to)) {
            if own.remove(argument) {
                shared.insert(*argument, *shared.get(outer).unwrap_or(outer));
            }
        }
    }
    shared
}

/// A scope that is being filled.
#[derive(Clone, Copy)]
struct Region {
    scope: ScopeId,
    /// The block that control reaches by falling off the scope's end.
    end: Option<BlockId>,
    is_step: bool,
}

struct Builder<'a> {
    view: &'a mut View,
    globals: &'a mut Globals,
    function: &'a mut Function,
    structure: &'a Structure,
    /// Each region with the block that its remaining statements start from.
    pending: Vec<(Region, BlockId)>,
    is_placed: Vec<bool>,
    /// The joins of each construct, in order.
    joins: FxHashMap<BlockId, Vec<BlockId>>,
    /// For a join, and for the merge block of a loop that a switch leaves: the flag that says control is on its way.
    flags: FxHashMap<BlockId, Value>,
    /// The switches from inside which an edge leaves a loop.
    leaving_switches: FxHashSet<BlockId>,
    shared_params: FxHashMap<Value, Value>,
    line: Line,
    is_step: bool,
}

impl Builder<'_> {
    fn find_flagged_edges(&mut self) {
        let structure = self.structure;
        for position in 0..self.function.order.len() {
            let block = self.function.order[position];
            if !structure.is_reachable(block) {
                continue;
            }
            if let Some(header) = structure.construct(block)
                && self.is_join(header, block)
            {
                self.joins.entry(header).or_default().push(block);
                self.add_flag(block);
            }
            let Some(exit) = structure.loop_merge(self.function, block) else { continue };
            if self.function.block(block).merge.continue_target().is_none()
                && self.function.edges(block).iter().any(|edge| edge.to == exit)
            {
                let mut switch = self.switch_around_edges(block);
                if switch.is_some() {
                    self.add_flag(exit);
                }
                while let Some(header) = switch
                    && self.leaving_switches.insert(header)
                {
                    switch = structure.switch(header);
                }
            }
        }
    }

    /// The switch that a `break` would leave, on an edge from `block`.
    fn switch_around_edges(&self, block: BlockId) -> Option<BlockId> {
        match self.function.block(block) {
            crate::Block { merge: Merge::Loop { .. }, .. } => None,
            crate::Block { exit: Terminator::Switch(..), .. } => Some(block),
            _ => self.structure.switch(block),
        }
    }

    /// The edges to `block` that can be taken and go forward.
    fn ways_into(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let structure = self.structure;
        let sources = structure.incoming(block).iter().map(|incoming| incoming.from);
        sources
            .filter(move |&from| structure.is_reachable(from) && structure.position(from) < structure.position(block))
    }

    fn is_join(&self, header: BlockId, block: BlockId) -> bool {
        let is_named = self.structure.merge_of(block).is_some() || self.structure.continue_of(block).is_some();
        let in_switch = matches!(self.function.block(header).exit, Terminator::Switch(..));
        let mut sources = self.ways_into(block);
        let first = sources.next();
        !is_named && !in_switch && sources.any(|other| Some(other) != first)
    }

    fn add_flag(&mut self, block: BlockId) {
        let ty = self.globals.type_bool();
        self.flags.entry(block).or_insert_with(|| self.function.add(Op::Phi, ty, &[], &[]));
    }

    fn push(&mut self, scope: ScopeId, kind: StmtKind) {
        self.view[scope].push(Stmt { kind, line: self.line, is_step: self.is_step });
    }

    fn set_flag(&mut self, scope: ScopeId, block: BlockId, is_set: bool) {
        let value = self.globals.const_bool(is_set);
        self.push(scope, StmtKind::Assign { variable: self.flags[&block], value });
    }

    /// Adds an `if`, and gives the scopes of its arms.
    fn push_if(&mut self, scope: ScopeId, value: Value, control: SelectionControl) -> [ScopeId; 2] {
        let [then, otherwise] = [self.view.add_scope(), self.view.add_scope()];
        let condition = Condition { value, is_negated: false };
        self.push(scope, StmtKind::If { condition, then, otherwise, control });
        [then, otherwise]
    }

    /// Adds the statements from `first` to the end of the region.
    fn fill(&mut self, mut region: Region, first: BlockId) -> Result<(), Unstructured> {
        let mut next = Some(first);
        while let Some(block) = next {
            if std::mem::replace(&mut self.is_placed[block.index()], true) {
                return Err(Unstructured);
            }
            if self.structure.continue_of(block).is_some_and(|header| header != block) {
                region.is_step = true;
            }
            self.is_step = region.is_step;
            next = match self.function.block(block).merge {
                Merge::Loop { merge, cont, control, .. } => self.repetition(region, block, [merge, cont], control),
                _ => self.block(region, block),
            };
        }
        Ok(())
    }

    /// Adds the instructions and the terminator of `block`, and gives the block that follows in the same scope.
    fn block(&mut self, region: Region, block: BlockId) -> Option<BlockId> {
        let (function, is_step) = (&*self.function, self.is_step);
        let run = |&inst: &Value| Stmt { kind: StmtKind::Run(inst), line: function.line(inst), is_step };
        let stmts = &mut self.view[region.scope];
        // The terminator usually adds one more.
        stmts.reserve(function.insts(block).len() + 1);
        stmts.extend(function.insts(block).iter().map(run));
        let crate::Block { merge, exit, line, .. } = *self.function.block(block);
        self.line = line;
        match (exit, merge) {
            (Terminator::Branch(condition, edges), Merge::Selection { merge, control }) => {
                self.selection(region, block, condition, edges, merge, control);
                return self.go_on(region, merge);
            }
            (Terminator::Switch(selector, cases), Merge::Selection { merge, control }) => {
                self.switch(region, block, selector, cases, merge, control);
                return self.go_on(region, merge);
            }
            (Terminator::Jump(edge), _) => return self.take(region, block, edge),
            (Terminator::Branch(_, [first, second]), _) if first.to == second.to => {
                return self.take(region, block, first);
            }
            (Terminator::Branch(condition, edges), _) => return self.fork(region, block, condition, edges),
            (Terminator::Return(value), _) => self.push(region.scope, StmtKind::Return(value)),
            (Terminator::Exit(inst), _) => self.push(region.scope, StmtKind::Exit(inst)),
            (Terminator::Switch(..) | Terminator::Unreachable, _) => {}
        }
        None
    }

    /// The merge block of a construct that has just been added, if control gets there.
    fn go_on(&self, region: Region, merge: BlockId) -> Option<BlockId> {
        (self.structure.is_reachable(merge) && region.end != Some(merge)).then_some(merge)
    }

    /// The statement that takes the edge, if it leaves a loop, a switch or a loop's body.
    fn jump(&self, from: BlockId, to: BlockId) -> Option<Jump> {
        let nearest_loop = self.structure.repeating_loop(self.function, from);
        let nearest_switch = self.switch_around_edges(from);
        match self.structure.merge_of(to) {
            Some(header) if Some(header) == nearest_switch => return Some(Jump::Break),
            Some(header) if Some(header) == nearest_loop && nearest_switch.is_some() => {
                return Some(Jump::BreakThroughSwitch);
            }
            Some(header) if Some(header) == nearest_loop => return Some(Jump::Break),
            _ => {}
        }
        let header = nearest_loop?;
        let continues = header != to && self.structure.continue_of(to) == Some(header) && self.has_continue(header, to);
        continues.then_some(Jump::Continue)
    }

    /// Whether the body of a loop reaches its continue target in any way but by ending.
    fn has_continue(&self, header: BlockId, cont: BlockId) -> bool {
        let mut sources = self.ways_into(cont);
        let (Some(only), None) = (sources.next(), sources.next()) else { return true };
        let is_top_level = only == header || self.structure.construct(only) == Some(header);
        !is_top_level || matches!(self.function.block(only).merge, Merge::Selection { .. }) || self.may_fork(header)
    }

    /// Whether both edges of a loop's header stay in the loop.
    fn may_fork(&self, header: BlockId) -> bool {
        let merge = self.function.block(header).merge.merge_block();
        matches!(self.function.edges(header), [first, second] if ![first.to, second.to].map(Some).contains(&merge))
    }

    /// Adds what taking `edge` does, and gives its target if that follows in the same scope.
    fn take(&mut self, region: Region, from: BlockId, edge: Edge) -> Option<BlockId> {
        let is_back_edge = self.structure.position(edge.to) <= self.structure.position(from);
        self.pass_arguments(region.scope, edge, is_back_edge);
        if is_back_edge || region.end == Some(edge.to) {
            return None;
        }
        match self.jump(from, edge.to) {
            Some(Jump::Continue) => self.push(region.scope, StmtKind::Continue),
            Some(Jump::Break) => self.push(region.scope, StmtKind::Break),
            Some(Jump::BreakThroughSwitch) => {
                self.set_flag(region.scope, edge.to, true);
                self.push(region.scope, StmtKind::Break);
            }
            None if self.flags.contains_key(&edge.to) => self.set_flag(region.scope, edge.to, true),
            None => return Some(edge.to),
        }
        None
    }

    fn take_later(&mut self, region: Region, from: BlockId, edge: Edge) {
        if let Some(block) = self.take(region, from, edge) {
            self.pending.push((region, block));
        }
    }

    /// Assigns the parameters of the edge's target, all as if at once.
    fn pass_arguments(&mut self, scope: ScopeId, edge: Edge, is_back_edge: bool) {
        let variable = |value: &Value| *self.shared_params.get(value).unwrap_or(value);
        let params = self.function.block_params(edge.to).iter().map(variable);
        let mut copies: Vec<(Value, Value)> = params.zip(self.function.lists[edge.args].iter().map(variable)).collect();
        // A parameter that a loop carries is always assigned before the loop, so that it is declared there.
        let enters_loop = !is_back_edge && matches!(self.function.block(edge.to).merge, Merge::Loop { .. });
        copies.retain(|&(param, value)| param != value && (enters_loop || !self.globals.is_undef(value)));
        // The counter of a loop comes last, where it can be the start and the step of a `for`.
        if let Terminator::Branch(test, _) = self.function.block(edge.to).exit
            && test.is_local()
        {
            copies.sort_by_key(|(param, _)| self.function.values(test).first() == Some(param));
        }
        if is_back_edge {
            let mut assigned = FxHashSet::default();
            for (param, value) in &mut copies {
                if assigned.contains(value) {
                    *value = self.copy(scope, *value);
                }
                assigned.insert(*param);
            }
        }
        let was_step = self.is_step;
        for (position, &(variable, value)) in copies.iter().enumerate() {
            self.is_step = is_back_edge && position + 1 == copies.len();
            self.push(scope, StmtKind::Assign { variable, value });
        }
        self.is_step = was_step;
    }

    fn copy(&mut self, scope: ScopeId, value: Value) -> Value {
        let ty = self.function.type_of(self.globals, value);
        let copy = self.function.add(Op::CopyObject, ty, &[value], &[]);
        self.push(scope, StmtKind::Run(copy));
        copy
    }

    /// A branch that heads no selection.
    fn fork(&mut self, region: Region, from: BlockId, condition: Value, edges: [Edge; 2]) -> Option<BlockId> {
        let is_back = |edge: &Edge| self.structure.position(edge.to) <= self.structure.position(from);
        if let Some(back) = edges.iter().position(is_back)
            && region.end == Some(edges[back].to)
        {
            self.end_continuing(region.scope, condition, edges, back);
            return None;
        }
        let arms = self.push_if(region.scope, condition, SelectionControl::None);
        let jumps = (0..edges.len()).filter(|&index| self.jump(from, edges[index].to).is_some());
        let Some(jump) = jumps.min_by_key(|&index| region.end == Some(edges[index].to)) else {
            for (scope, edge) in arms.into_iter().zip(edges) {
                self.take_later(Region { scope, ..region }, from, edge);
            }
            return None;
        };
        self.take(Region { scope: arms[jump], end: None, ..region }, from, edges[jump]);
        self.take(region, from, edges[1 - jump])
    }

    /// The test at the end of a `continuing` scope. Its `break` comes last, to become the loop's `break_if`.
    fn end_continuing(&mut self, scope: ScopeId, mut condition: Value, edges: [Edge; 2], back: usize) {
        // Nothing in the loop reads the merge block's parameters, so they may be assigned on every trip.
        self.pass_arguments(scope, edges[1 - back], false);
        if !edges[back].args.is_empty() {
            condition = self.copy(scope, condition);
            let arms = self.push_if(scope, condition, SelectionControl::None);
            self.pass_arguments(arms[back], edges[back], true);
        }
        let arms = self.push_if(scope, condition, SelectionControl::None);
        self.push(arms[1 - back], StmtKind::Break);
    }

    fn selection(
        &mut self,
        region: Region,
        header: BlockId,
        condition: Value,
        edges: [Edge; 2],
        merge: BlockId,
        control: SelectionControl,
    ) {
        let inside = Region { end: Some(merge), ..region };
        self.clear_join_flags(region.scope, header);
        if edges[0].to == edges[1].to {
            let condition = self.globals.const_bool(true);
            let [scope, _] = self.push_if(region.scope, condition, control);
            self.take_later(Region { scope, ..inside }, header, edges[0]);
        } else {
            let arms = self.push_if(region.scope, condition, control);
            for (scope, edge) in arms.into_iter().zip(edges) {
                self.take_later(Region { scope, ..inside }, header, edge);
            }
        }
        self.push_joins(inside, header);
    }

    fn clear_join_flags(&mut self, scope: ScopeId, header: BlockId) {
        for join in self.joins.get(&header).cloned().unwrap_or_default() {
            self.set_flag(scope, join, false);
        }
    }

    fn push_joins(&mut self, region: Region, header: BlockId) {
        for join in self.joins.remove(&header).unwrap_or_default() {
            let [scope, _] = self.push_if(region.scope, self.flags[&join], SelectionControl::None);
            self.pending.push((Region { scope, ..region }, join));
        }
    }

    fn switch(
        &mut self,
        region: Region,
        header: BlockId,
        selector: Value,
        cases: Cases,
        merge: BlockId,
        control: SelectionControl,
    ) {
        let labels = self.labels(header, cases);
        // A case that is also fallen into takes the header's arguments before the switch.
        for label in labels.iter().filter(|label| label.is_fallen_into) {
            self.pass_arguments(region.scope, label.edge, false);
        }
        let mut list = Vec::new();
        for label in labels {
            let scope = self.view.add_scope();
            let inside = Region { scope, end: label.falls_into.or(Some(merge)), ..region };
            if label.is_fallen_into {
                self.pending.push((inside, label.edge.to));
            } else {
                self.take_later(inside, header, label.edge);
            }
            let Label { values, is_default, falls_into, .. } = label;
            list.push(Case { values, is_default, body: scope, falls_through: falls_into.is_some() });
        }
        self.push(region.scope, StmtKind::Switch { selector, cases: list, control });
        if self.leaving_switches.contains(&header)
            && let Some(exit) = self.structure.loop_merge(self.function, header)
        {
            let [then, _] = self.push_if(region.scope, self.flags[&exit], SelectionControl::None);
            self.push(then, StmtKind::Break);
        }
    }

    /// One for each target of a switch, in an order in which each that falls through does so into the next.
    fn labels(&self, header: BlockId, cases: Cases) -> Vec<Label> {
        let (edges, values) = (self.function.case_edges(cases), self.function.case_values(cases));
        let mut labels: Vec<Label> = Vec::new();
        let mut index_of = FxHashMap::default();
        let with_values = edges[1..].iter().zip(values.iter().map(Some));
        for (&edge, value) in with_values.chain([(&edges[0], None)]) {
            let index = *index_of.entry(edge.to).or_insert(labels.len());
            if index == labels.len() {
                labels.push(Label {
                    edge,
                    values: Vec::new(),
                    is_default: false,
                    falls_into: None,
                    is_fallen_into: false,
                });
            }
            labels[index].values.extend(value);
            labels[index].is_default |= value.is_none();
        }
        for later in 0..labels.len() {
            let target = labels[later].edge.to;
            let is_case = self.structure.construct(target) == Some(header);
            let Some(source) = self.ways_into(target).find(|&from| is_case && from != header) else { continue };
            let mut dominators = std::iter::successors(Some(source), |&block| self.structure.dominator(block));
            if let Some(&earlier) = dominators.find_map(|block| index_of.get(&block)) {
                labels[earlier].falls_into = Some(target);
                labels[later].is_fallen_into = true;
            }
        }
        let mut firsts: Vec<&Label> = labels.iter().filter(|label| !label.is_fallen_into).collect();
        firsts.sort_by_key(|label| self.structure.position(label.edge.to));
        let next = |label: &&Label| label.falls_into.map(|target| &labels[index_of[&target]]);
        firsts.into_iter().flat_map(|first| std::iter::successors(Some(first), next)).cloned().collect()
    }

    fn repetition(
        &mut self,
        region: Region,
        header: BlockId,
        [merge, cont]: [BlockId; 2],
        control: LoopControl,
    ) -> Option<BlockId> {
        self.line = self.function.block(header).line;
        if self.flags.contains_key(&merge) {
            self.set_flag(region.scope, merge, false);
        }
        let [start, body, continuing] = [(); 3].map(|()| self.view.add_scope());
        let repetition = Loop { start, condition: None, body, continuing, break_if: None, control };
        self.push(region.scope, StmtKind::Loop(repetition));

        // With no `continue`, the continue construct is simply the rest of the body.
        let stands_apart = cont != header && self.has_continue(header, cont);
        if stands_apart && self.structure.is_reachable(cont) {
            self.pending.push((Region { scope: continuing, end: Some(header), is_step: true }, cont));
        }
        let inside = Region { scope: body, end: stands_apart.then_some(cont), is_step: false };
        self.is_step = false;
        self.clear_join_flags(body, header);
        if let Some(next) = self.block(inside, header) {
            self.pending.push((inside, next));
        }
        self.push_joins(inside, header);
        self.go_on(region, merge)
    }

    /// A language wants a function with a result to end in `return`, and one without needs none.
    fn end_function(&mut self) {
        let result: Type = self.globals[self.function.value].ty;
        let last = self.view[ScopeId::BODY].last().map(|stmt| &stmt.kind);
        let returns = matches!(last, Some(StmtKind::Return(_)));
        if self.globals[result].op == Op::TypeVoid {
            if returns {
                self.view[ScopeId::BODY].pop();
            }
        } else if !returns {
            let value = self.globals.undef(result);
            self.is_step = false;
            self.push(ScopeId::BODY, StmtKind::Return(Some(value)));
        }
    }
}

#[derive(Clone, Copy)]
enum Jump {
    Break,
    BreakThroughSwitch,
    Continue,
}

/// One target of a switch.
#[derive(Clone)]
struct Label {
    edge: Edge,
    values: Vec<u64>,
    is_default: bool,
    falls_into: Option<BlockId>,
    is_fallen_into: bool,
}
