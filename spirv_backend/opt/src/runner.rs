//! Runs one pass on one function, with memory that lasts from run to run.

use ir::spv::Op;
use ir::{Function, FunctionId, Module, Structure, Value, edit};
use smallvec::SmallVec;

use crate::call_graph::{CallGraph, references};
use crate::context::Context;
use crate::facts::Facts;
use crate::memory::Regions;
use crate::{Pass, combine, dce, forward_arrays, inline, promote, simplify, simplify_cfg, unroll};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Speed,
    Size,
}

#[derive(Default)]
pub(crate) struct Scratch {
    /// For each function that is to be inlined, what the inliner needs. Empty if there is only one function.
    pub callees: Vec<Option<inline::Callee>>,
    pub promote: promote::Scratch,
    inline: inline::Scratch,
    simplify: simplify::Scratch,
    simplify_cfg: simplify_cfg::Scratch,
    dce: dce::Scratch,
    unroll: unroll::Scratch,
    combine: combine::Scratch,
}

pub(crate) struct Runner<'a> {
    pub module: &'a mut Module,
    pub goal: Goal,
    pub graph: CallGraph,
    pub scratch: Scratch,
    watch: &'a mut dyn FnMut(Pass, &Module),
    facts: Facts,
    regions: Regions,
    /// The function that passes run on, and what is known of it.
    pub current: FunctionId,
    pub structure: Structure,
    lent_globals: Option<Vec<Value>>,
}

impl<'a> Runner<'a> {
    pub fn new(module: &'a mut Module, goal: Goal, watch: &'a mut dyn FnMut(Pass, &Module)) -> Self {
        Runner {
            facts: Facts::of(module),
            graph: CallGraph::of(module),
            module,
            goal,
            watch,
            scratch: Scratch::default(),
            regions: Regions::default(),
            current: FunctionId(0),
            structure: Structure::default(),
            lent_globals: None,
        }
    }

    /// Makes `id` the function that passes run on.
    pub fn select(&mut self, id: FunctionId) {
        (self.current, self.lent_globals) = (id, None);
        edit::prune(&mut self.module.functions[id.index()], &mut self.module.globals, &mut self.structure);
    }

    /// Runs a pass on the current function. Each pass says what its result means.
    pub fn run(&mut self, pass: Pass) -> bool {
        let obeys_hints = self.goal == Goal::Speed;
        let result = self.with_context(|cx, scratch, functions| match pass {
            Pass::Inline => inline::inline(cx, functions, &scratch.callees, &mut scratch.inline),
            Pass::Promote => promote::promote(cx, &mut scratch.promote),
            Pass::Simplify => simplify::simplify(cx, &mut scratch.simplify),
            Pass::SimplifyCfg => simplify_cfg::simplify_cfg(cx, &mut scratch.simplify_cfg),
            Pass::Dce => dce::dce(cx, &mut scratch.dce),
            Pass::Unroll => unroll::unroll(cx, obeys_hints, &mut scratch.unroll),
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
        let mut cx = Context {
            function: &mut function,
            globals: &mut self.module.globals,
            structure: &mut self.structure,
            regions: &mut self.regions,
            facts: &self.facts,
            lent_globals: self.lent_globals.as_deref(),
        };
        let result = work(&mut cx, &mut self.scratch, &self.module.functions);
        *self.module.function_mut(self.current) = function;
        result
    }

    /// The functions that the instructions of `id` name now.
    pub fn references(&self, id: FunctionId) -> SmallVec<[FunctionId; 8]> {
        if self.graph.nodes[id.index()].is_leaf {
            SmallVec::new()
        } else {
            references(self.module.function(id), self.module)
        }
    }

    /// If the current function is an entry point, lists the variables that the functions it can reach use.
    pub fn find_lent_globals(&mut self) {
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
            let is_variable = |operand: &Value| operand.is_global() && globals[*operand].op == Op::Variable;
            functions[id.index()].visit_operands(|operand| lent.extend(Some(*operand).filter(is_variable)));
            pending.extend(self.references(id));
        }
        lent.sort_unstable();
        self.lent_globals = Some(lent);
    }
}
