//! Runs the passes over a module's functions, in the order that lets each run seldom.

use ir::spv::{FunctionControl, Op};
use ir::{Function, FunctionId, Module, Structure, Value, edit};

use crate::call_graph::{CallGraph, references};
use crate::context::Context;
use crate::facts::Facts;
use crate::inline::Callee;
use crate::memory::Regions;
use crate::{Pass, combine, dce, forward_arrays, inline, promote, simplify, simplify_cfg, unroll};

/// Bounds on the repeats, which only unusual code reaches.
const MAX_CLEANUPS: usize = 6;
const MAX_UNROLLINGS: usize = 6;

/// How many instructions inlining may add to a module by copying functions more than once.
const INLINING_BUDGET: usize = 400_000;
/// A function is optimised before it is inlined if that saves work on this many copied instructions.
const WORTH_OPTIMIZING_FIRST: usize = 96;
/// What a call and a function take in instructions, besides one for each argument and parameter.
const CALL_SIZE: usize = 2;
const FUNCTION_SIZE: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Speed,
    Size,
}

#[derive(Default)]
struct Scratch {
    inline: inline::Scratch,
    promote: promote::Scratch,
    simplify: simplify::Scratch,
    simplify_cfg: simplify_cfg::Scratch,
    dce: dce::Scratch,
    unroll: unroll::Scratch,
    combine: combine::Scratch,
}

pub(crate) struct Optimizer<'a> {
    module: &'a mut Module,
    watch: &'a mut dyn FnMut(Pass, &Module),
    goal: Goal,
    facts: Facts,
    graph: CallGraph,
    /// For each function that may be inlined, what the inliner needs; empty if there is no other function.
    callees: Vec<Option<Callee>>,
    regions: Regions,
    scratch: Scratch,
    unrolling_budget: usize,
    /// The function that passes run on, and what is known of it.
    current: FunctionId,
    structure: Structure,
    lent_globals: Option<Vec<Value>>,
    has_dynamic_indices: bool,
    has_new_instructions: bool,
}

impl<'a> Optimizer<'a> {
    pub fn new(module: &'a mut Module, goal: Goal, watch: &'a mut dyn FnMut(Pass, &Module)) -> Self {
        Optimizer {
            facts: Facts::of(module),
            graph: CallGraph::of(module),
            module,
            watch,
            goal,
            callees: Vec::new(),
            regions: Regions::default(),
            scratch: Scratch::default(),
            unrolling_budget: unroll::BUDGET,
            current: FunctionId(0),
            structure: Structure::default(),
            lent_globals: None,
            has_dynamic_indices: false,
            has_new_instructions: false,
        }
    }

    /// Optimises every function that is left once calls are inlined.
    pub fn optimize(&mut self) {
        self.choose_callees(true);
        let mut is_queued: smallvec::SmallVec<[bool; 16]> = self.graph.nodes.iter().map(|node| node.is_root).collect();
        let mut queue: smallvec::SmallVec<[FunctionId; 4]> =
            self.graph.callees_first.iter().copied().filter(|id| is_queued[id.index()]).collect();
        while let Some(id) = queue.pop() {
            self.select(id);
            self.optimize_body();
            if self.has_dynamic_indices && self.run(Pass::ForwardArrays) {
                self.clean_up();
            }
            self.run(Pass::Combine);
            for callee in self.references(id) {
                if !std::mem::replace(&mut is_queued[callee.index()], true)
                    && !self.module.function(callee).order.is_empty()
                {
                    queue.push(callee);
                }
            }
        }
    }

    /// Runs one pass on every function.
    pub fn run_everywhere(&mut self, pass: Pass) {
        if pass == Pass::Inline {
            self.choose_callees(false);
        }
        for id in self.graph.callees_first.clone().into_iter().rev() {
            self.select(id);
            self.find_lent_globals();
            self.run(pass);
        }
    }

    fn optimize_body(&mut self) {
        if !self.callees.is_empty() {
            self.run(Pass::Inline);
        }
        self.find_lent_globals();
        self.run(Pass::Promote);
        self.clean_up();
        for _ in 0..MAX_UNROLLINGS {
            let has_unrolled = self.structure.has_loops() && self.run(Pass::Unroll);
            if has_unrolled {
                self.clean_up();
            }
            if self.has_dynamic_indices && self.run(Pass::Promote) {
                self.clean_up();
            } else if !has_unrolled {
                break;
            }
        }
    }

    fn clean_up(&mut self) {
        for _ in 0..MAX_CLEANUPS {
            let wants_another_sweep = self.run(Pass::Simplify);
            self.run(Pass::Dce);
            self.run(Pass::SimplifyCfg);
            if !wants_another_sweep && !self.has_new_instructions {
                break;
            }
        }
    }

    /// Decides which functions are inlined, and gets them ready.
    fn choose_callees(&mut self, may_optimize: bool) {
        if self.graph.callees_first.len() < 2 {
            return;
        }
        self.callees.resize_with(self.module.functions.len(), || None);
        // The size of each inlined function with its own calls inlined.
        let mut sizes = vec![0; self.module.functions.len()];
        let mut budget = INLINING_BUDGET;
        for id in self.graph.callees_first.clone() {
            let node = self.graph.nodes[id.index()];
            if node.references == 0
                || node.is_recursive
                || self.module.function(id).control.contains(FunctionControl::DontInline)
            {
                continue;
            }
            self.select(id);
            if !self.with_context(|cx, _, _| inline::unify_returns(cx)) {
                continue;
            }
            let copies = node.references as usize - 1;
            let mut size = self.inlined_size(id, &sizes);
            if may_optimize && copies > 0 && (copies * size >= WORTH_OPTIMIZING_FIRST || self.goal == Goal::Size) {
                self.optimize_body();
                size = self.inlined_size(id, &sizes);
            }
            let operands = self.module.function(id).params.len();
            let is_smaller_inlined = copies * size <= (copies + 1) * (CALL_SIZE + operands) + FUNCTION_SIZE + operands;
            if (is_smaller_inlined || (self.goal == Goal::Speed && copies * size <= budget))
                && self.with_context(|cx, _, _| inline::unify_returns(cx))
            {
                (budget, sizes[id.index()]) = (budget.saturating_sub(copies * size), size);
                self.callees[id.index()] = Some(self.with_context(|cx, _, _| Callee::of(cx)));
            }
        }
    }

    fn inlined_size(&self, id: FunctionId, sizes: &[usize]) -> usize {
        let function = self.module.function(id);
        let own: usize = function.order.iter().map(|&block| function.insts(block).len() + 2).sum();
        own - 2 + self.references(id).iter().map(|callee| sizes[callee.index()]).sum::<usize>()
    }

    fn references(&self, id: FunctionId) -> smallvec::SmallVec<[FunctionId; 8]> {
        if self.module.functions.len() == 1 {
            Default::default()
        } else {
            references(self.module.function(id), self.module)
        }
    }

    fn select(&mut self, id: FunctionId) {
        (self.current, self.lent_globals, self.has_dynamic_indices) = (id, None, false);
        edit::prune(&mut self.module.functions[id.index()], &mut self.module.globals, &mut self.structure);
    }

    /// If the current function is an entry point, lists the variables that the functions it can reach use.
    fn find_lent_globals(&mut self) {
        let is_entry_point = self.module.entry_points.iter().any(|entry| entry.function == self.current);
        if !is_entry_point || self.graph.nodes[self.current.index()].references > 0 {
            return;
        }
        let (mut lent, mut pending) = (Vec::new(), self.references(self.current));
        let mut is_seen = vec![false; if pending.is_empty() { 0 } else { self.module.functions.len() }];
        while let Some(id) = pending.pop() {
            if std::mem::replace(&mut is_seen[id.index()], true) {
                continue;
            }
            // An imported function may use anything.
            if self.module.function(id).order.is_empty() {
                return;
            }
            let Module { functions, globals, .. } = &mut *self.module;
            functions[id.index()].visit_operands(|&mut operand| {
                lent.extend(Some(operand).filter(|&operand| operand.is_global() && globals[operand].op == Op::Variable))
            });
            pending.extend(self.references(id));
        }
        lent.sort_unstable();
        self.lent_globals = Some(lent);
    }

    fn with_context<T>(
        &mut self,
        work: impl FnOnce(&mut Context, &mut Scratch, (&[Function], &[Option<Callee>])) -> T,
    ) -> T {
        let mut function = std::mem::take(self.module.function_mut(self.current));
        let mut cx = Context {
            function: &mut function,
            globals: &mut self.module.globals,
            structure: &mut self.structure,
            regions: &mut self.regions,
            facts: &self.facts,
            lent_globals: self.lent_globals.as_deref(),
        };
        let result = work(&mut cx, &mut self.scratch, (&self.module.functions, &self.callees));
        *self.module.function_mut(self.current) = function;
        result
    }

    /// Runs a pass on the current function, and returns what the pass does.
    fn run(&mut self, pass: Pass) -> bool {
        let (obeys_hints, mut budget) = (self.goal == Goal::Speed, self.unrolling_budget);
        let (mut has_dynamic_indices, mut has_new_instructions) = (self.has_dynamic_indices, false);
        let result = self.with_context(|cx, scratch, (functions, callees)| match pass {
            Pass::Inline => !callees.is_empty() && inline::inline(cx, functions, callees, &mut scratch.inline),
            Pass::Promote => {
                let outcome = promote::promote(cx, &mut scratch.promote);
                has_dynamic_indices = outcome.has_dynamic_indices;
                outcome.has_promoted
            }
            Pass::Simplify => simplify::simplify(cx, &mut scratch.simplify),
            Pass::SimplifyCfg => {
                let outcome = simplify_cfg::simplify_cfg(cx, &mut scratch.simplify_cfg);
                has_new_instructions = outcome.has_new_instructions;
                outcome.has_changed
            }
            Pass::Dce => dce::dce(cx, &mut scratch.dce),
            Pass::Unroll => unroll::unroll(cx, obeys_hints, &mut budget, &mut scratch.unroll),
            Pass::ForwardArrays => forward_arrays::forward_arrays(cx),
            Pass::Combine => {
                combine::combine(cx, &mut scratch.combine);
                false
            }
            Pass::Strip | Pass::Specialize => false,
        });
        (self.unrolling_budget, self.has_dynamic_indices, self.has_new_instructions) =
            (budget, has_dynamic_indices, has_new_instructions);
        (self.watch)(pass, self.module);
        result
    }
}
