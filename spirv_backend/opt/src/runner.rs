//! Runs one pass on one function, with memory that lasts from run to run.

use std::cell::Cell;

use ir::spv::Op;
use ir::{Function, FunctionId, Module, Structure, Value, edit};

use crate::bound::BoundBuffers;
use crate::budget::Budgets;
use crate::call_graph::{CallGraph, Functions};
use crate::context::Context;
use crate::debug::Notes;
use crate::facts::Facts;
use crate::memory::Regions;
use crate::{Pass, combine, dce, forward_arrays, inline, promote, simplify, simplify_cfg, unroll};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Speed { obeys_hints: bool },
    Size,
}

#[derive(Default)]
pub(crate) struct Scratch {
    /// For each function that is to be inlined, what the inliner needs. Empty if there is only one function.
    pub callees: Vec<Option<inline::Callee>>,
    pub budgets: Budgets,
    pub promote: promote::Scratch,
    inline: inline::Scratch,
    simplify: simplify::Scratch,
    simplify_cfg: simplify_cfg::Scratch,
    dce: dce::Scratch,
    unroll: unroll::Scratch,
    combine: combine::Scratch,
}

/// The tables of a run. Allocating them takes a fifth of the time of a small module, so each thread keeps its own.
#[derive(Default)]
pub(crate) struct Tables {
    pub scratch: Scratch,
    /// Of the current function.
    pub structure: Structure,
    regions: Regions,
    bound: BoundBuffers,
}

/// A module with more instructions than this does not leave its large tables behind.
const MAX_KEPT_SIZE: usize = 1 << 15;

thread_local! {
    static SPARE: Cell<Option<Box<Tables>>> = const { Cell::new(None) };
}

impl Tables {
    /// Nothing of the last module may be remembered.
    fn take(budgets: Budgets) -> Box<Tables> {
        let mut tables = SPARE.take().unwrap_or_default();
        tables.regions.clear();
        tables.scratch.callees.clear();
        tables.scratch.simplify.forget_constants();
        tables.scratch.budgets = budgets;
        tables
    }
}

pub(crate) struct Runner<'a> {
    pub module: &'a mut Module,
    pub goal: Goal,
    pub graph: CallGraph,
    pub tables: Box<Tables>,
    watch: &'a mut dyn FnMut(Pass, &Module),
    facts: Facts,
    debug: Option<&'a mut Notes>,
    /// The function that passes run on, and what is known of it.
    pub current: FunctionId,
    callee_globals: Option<Vec<Value>>,
}

impl<'a> Runner<'a> {
    pub fn new(
        module: &'a mut Module,
        goal: Goal,
        debug: Option<&'a mut Notes>,
        watch: &'a mut dyn FnMut(Pass, &Module),
    ) -> Self {
        let graph = CallGraph::of(module);
        let budgets = Budgets::for_functions(graph.callees_first.iter().map(|&id| module.function(id)));
        Runner {
            facts: Facts::of(module),
            graph,
            module,
            goal,
            watch,
            debug,
            tables: Tables::take(budgets),
            current: FunctionId(0),
            callee_globals: None,
        }
    }

    /// Hands the tables on to the thread's next run.
    pub fn finish(self) {
        let locals: usize = self.module.functions.iter().map(|function| function.len()).sum();
        if self.module.len() + locals <= MAX_KEPT_SIZE {
            SPARE.set(Some(self.tables));
        }
    }

    /// Makes `id` the function that passes run on.
    pub fn select(&mut self, id: FunctionId) {
        self.current = id;
        self.callee_globals = None;
        edit::prune(&mut self.module.functions[id.index()], &mut self.module.globals, &mut self.tables.structure);
    }

    /// Runs a pass on the current function. Each pass says what its result means.
    pub fn run(&mut self, pass: Pass) -> bool {
        let obeys_hints = self.goal == Goal::Speed { obeys_hints: true };
        let result = self.with_context(|cx, scratch, functions| match pass {
            Pass::Inline => inline::inline(cx, functions, &scratch.callees, &mut scratch.inline),
            Pass::Promote => promote::promote(cx, &mut scratch.budgets.promotion, &mut scratch.promote),
            Pass::Simplify => simplify::simplify(cx, &mut scratch.simplify),
            Pass::SimplifyCfg => simplify_cfg::simplify_cfg(cx, &mut scratch.simplify_cfg),
            Pass::Dce => dce::dce(cx, &mut scratch.dce),
            Pass::Unroll => unroll::unroll(cx, obeys_hints, &mut scratch.budgets.unrolling, &mut scratch.unroll),
            Pass::ForwardArrays => forward_arrays::forward_arrays(cx),
            Pass::Combine => combine::combine(cx, &mut scratch.combine),
            Pass::Strip | Pass::Specialize => false,
        });
        (self.watch)(pass, self.module);
        result
    }

    /// Calls `work` with the current function, and with the module's others.
    #[inline]
    pub fn with_context<T>(&mut self, work: impl FnOnce(&mut Context, &mut Scratch, &[Function]) -> T) -> T {
        let mut function = std::mem::take(self.module.function_mut(self.current));
        self.tables.bound.forget();
        let mut cx = Context {
            bound: &mut self.tables.bound,
            function: &mut function,
            globals: &mut self.module.globals,
            structure: &mut self.tables.structure,
            regions: &mut self.tables.regions,
            facts: &self.facts,
            callee_globals: self.callee_globals.as_deref(),
            debug: self.debug.as_deref_mut(),
        };
        let result = work(&mut cx, &mut self.tables.scratch, &self.module.functions);
        *self.module.function_mut(self.current) = function;
        result
    }

    /// If the current function is an entry point, lists the variables that the functions it can reach use.
    pub fn find_callee_globals(&mut self) {
        let is_entry_point = self.module.entry_points.iter().any(|entry| entry.function == self.current);
        if !is_entry_point || self.graph.nodes[self.current.index()].references > 0 {
            return;
        }
        let mut used = Vec::new();
        let mut pending = Functions::from_slice(self.graph.named(self.current));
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
            let is_variable = |operand: &Value| operand.is_global() && globals[*operand].op == Op::Variable;
            functions[id.index()].visit_operands(|operand| {
                if is_variable(operand) {
                    used.push(*operand);
                }
            });
            pending.extend_from_slice(self.graph.named(id));
        }
        used.sort_unstable();
        self.callee_globals = Some(used);
    }
}
