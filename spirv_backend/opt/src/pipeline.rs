//! The order of the passes, which lets each run seldom, and the choice of what to inline.

use ir::FunctionId;
use ir::spv::FunctionControl;
use smallvec::SmallVec;

use crate::Pass;
use crate::call_graph::Functions;
use crate::inline::{Callee, unify_returns};
use crate::runner::{Goal, Runner};

/// Bounds on the repeats, which only unusual code reaches.
const MAX_CLEANUPS: usize = 6;
const MAX_UNROLLINGS: usize = 6;

/// A function is optimised before it is inlined if that saves work on this many copied instructions.
const WORTH_OPTIMIZING_FIRST: usize = 96;
/// What a call and a function take in instructions, besides one for each argument and parameter.
const CALL_SIZE: usize = 2;
const FUNCTION_SIZE: usize = 5;

impl Runner<'_> {
    /// Optimises every function that is left once calls are inlined, and returns those.
    pub fn optimize(mut self) -> Functions {
        self.choose_callees(true);
        let mut is_queued: SmallVec<[bool; 16]> = self.graph.nodes.iter().map(|node| node.is_root).collect();
        let mut queue = self.graph.callees_first.clone();
        queue.retain(|id| is_queued[id.index()]);
        let mut left = Functions::new();
        while let Some(id) = queue.pop() {
            left.push(id);
            self.select(id);
            self.optimize_body();
            if self.tables.scratch.promote.has_left_copies() && self.run(Pass::ForwardArrays) {
                self.clean_up();
            }
            self.run(Pass::Combine);
            self.graph.rescan(self.module, id);
            for &callee in self.graph.named(id) {
                if !is_queued[callee.index()] && !self.module.function(callee).order.is_empty() {
                    is_queued[callee.index()] = true;
                    queue.push(callee);
                }
            }
        }
        self.finish();
        left
    }

    fn optimize_body(&mut self) {
        self.make_room();
        if !self.graph.named(self.current).is_empty() && self.run(Pass::Inline) {
            self.graph.rescan(self.module, self.current);
        }
        self.find_callee_globals();
        self.run(Pass::Promote);
        self.clean_up();
        for _ in 0..MAX_UNROLLINGS {
            let has_unrolled = self.tables.structure.has_loops() && self.run(Pass::Unroll);
            if has_unrolled {
                self.clean_up();
            }
            let function = self.module.function(self.current);
            let may_be_fixed = |&index| has_unrolled || function.resolve(index).is_global();
            if self.tables.scratch.promote.dynamic_indices().iter().any(may_be_fixed) && self.run(Pass::Promote) {
                self.clean_up();
            } else if !has_unrolled {
                break;
            }
        }
    }

    fn clean_up(&mut self) {
        for _ in 0..MAX_CLEANUPS {
            let mut has_more = self.run(Pass::Simplify);
            self.run(Pass::Dce);
            has_more |= self.module.function(self.current).order.len() > 1 && self.run(Pass::SimplifyCfg);
            if !has_more {
                break;
            }
        }
    }

    /// Runs one pass on every function.
    pub fn run_everywhere(mut self, pass: Pass) {
        if pass == Pass::Inline {
            self.choose_callees(false);
        }
        for id in self.graph.callees_first.clone().into_iter().rev() {
            self.select(id);
            self.find_callee_globals();
            self.run(pass);
        }
        self.finish();
    }

    /// Decides which functions are inlined, and gets them ready.
    fn choose_callees(&mut self, may_optimize: bool) {
        if self.graph.callees_first.len() < 2 {
            return;
        }
        self.tables.scratch.callees.resize_with(self.module.functions.len(), || None);
        for id in self.graph.callees_first.clone() {
            let node = &self.graph.nodes[id.index()];
            let is_refused =
                node.is_recursive || self.module.function(id).control.contains(FunctionControl::DontInline);
            if is_refused || node.references == 0 {
                continue;
            }
            // The first copy takes the place of the function itself.
            let copies = node.references as usize - 1;
            self.select(id);
            let Some(mut callee) = self.prepare_callee() else { continue };
            if may_optimize && copies > 0 && (copies * callee.size >= WORTH_OPTIMIZING_FIRST || self.goal == Goal::Size)
            {
                self.optimize_body();
                self.graph.rescan(self.module, id);
                let Some(optimized) = self.prepare_callee() else { continue };
                callee = optimized;
            }
            let operands = self.module.function(id).params.len();
            let saved = (copies + 1) * (CALL_SIZE + operands) + FUNCTION_SIZE + operands;
            let is_wanted = self.goal != Goal::Size || copies * callee.size <= saved;
            let growth = copies.saturating_mul(callee.weight).saturating_sub(saved);
            if is_wanted && self.tables.scratch.budgets.inlining.try_spend(growth) {
                self.tables.scratch.callees[id.index()] = Some(callee);
            }
        }
    }

    fn prepare_callee(&mut self) -> Option<Callee> {
        let (size, weight) = (self.inlined(|callee| callee.size), self.inlined(|callee| callee.weight));
        self.with_context(|cx, _, _| unify_returns(cx).then(|| Callee::of(cx, size, weight)))
    }

    /// How much inlining adds to the current function, by one `measure`.
    fn inlined(&self, measure: fn(&Callee) -> usize) -> usize {
        let callee = |id: &FunctionId| self.tables.scratch.callees.get(id.index())?.as_ref();
        self.graph.named(self.current).iter().filter_map(callee).map(measure).sum()
    }

    /// Grows the current function's tables once, for what inlining and the passes after it add.
    fn make_room(&mut self) {
        let inlined = self.inlined(|callee| callee.size);
        let function = self.module.function_mut(self.current);
        // The passes add about half as much again.
        function.reserve(inlined + (function.len() + inlined) / 2);
    }
}
