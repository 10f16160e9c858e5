//! The ends of blocks: parameters that always get the same value, and branches whose way is known.

use ir::{BlockId, Edge, Incoming, Terminator, Value, edit};
use smallvec::SmallVec;

use super::Simplifier;
use crate::simulate::Simulation;

/// Parameters are compared with this many earlier ones of their block.
const MAX_COMPARED_PARAMS: usize = 16;

type Edges = SmallVec<[(BlockId, Edge); 4]>;

impl Simplifier<'_, '_> {
    /// Returns whether the block can run.
    #[inline]
    pub(super) fn enter_block(&mut self) -> bool {
        let has_params = !self.cx.function.block(self.block).params.is_empty();
        let (&[only], false) = (self.cx.structure.incoming(self.block), has_params) else { return self.enter_join() };
        let can_run = self.scratch.blocks[only.from.index()].is_executable && self.surviving_edge(only).is_some();
        if can_run {
            self.note_condition(only.from);
            self.continue_writes(only.from);
        }
        can_run
    }

    #[inline(never)]
    fn enter_join(&mut self) -> bool {
        let position = self.cx.structure.position(self.block);
        let (mut forward, mut back) = (Edges::new(), None);
        for &incoming in self.cx.structure.incoming(self.block) {
            match self.surviving_edge(incoming) {
                Some(edge) if self.cx.structure.position(incoming.from) >= position => back = Some(edge),
                Some(edge) if self.scratch.blocks[incoming.from.index()].is_executable => {
                    forward.push((incoming.from, edge))
                }
                _ => {}
            }
        }
        if forward.is_empty() {
            return false;
        }
        if let [(from, _)] = forward[..] {
            self.note_condition(from);
        }
        self.join_writes(forward.iter().map(|edge| edge.0), back.is_some());
        if !self.cx.function.block(self.block).params.is_empty() {
            self.simplify_params(&forward, back);
        }
        true
    }

    /// The edge, unless its branch has been folded the other way.
    #[inline]
    fn surviving_edge(&self, incoming: Incoming) -> Option<Edge> {
        let edges = self.cx.function.edges(incoming.from);
        Some(edges[(incoming.edge as usize).min(edges.len() - 1)]).filter(|edge| edge.to == self.block)
    }

    fn note_condition(&mut self, from: BlockId) {
        if let Terminator::Branch(condition, [on_true, on_false]) = self.cx.function.block(from).exit
            && condition.is_local()
            && on_true.to != on_false.to
        {
            self.scratch.values[condition.index()].decided_in[usize::from(on_false.to == self.block)] = self.block;
        }
    }

    fn simplify_params(&mut self, forward: &Edges, mut back: Option<Edge>) {
        let invariants = match (&forward[..], back) {
            (&[(_, entry)], Some(back_edge)) => {
                let mut simulation = Simulation::entering(self.cx, self.block, entry);
                if simulation.leaves_at_once(self.cx, self.block) {
                    back = None;
                } else {
                    simulation.keep_invariants(self.cx, back_edge);
                }
                simulation.known_params().collect()
            }
            _ => SmallVec::<[Value; 4]>::new(),
        };
        let params = self.cx.function.block(self.block).params;
        for position in 0..params.len() {
            let param = self.cx.function.lists[params][position];
            let back = if invariants.contains(&param) { None } else { back };
            let edges = forward.iter().map(|&(_, edge)| edge).chain(back);
            match self.only_argument(param, position, edges.clone()).or_else(|| self.equal_param(position, edges)) {
                Some(value) => edit::substitute(self.cx.function, param, value),
                None => self.scratch.values[param.index()].home = self.block,
            }
        }
    }

    #[inline]
    fn argument(&self, edge: Edge, position: usize) -> Value {
        self.cx.function.resolve(self.cx.function.lists.at(edge.args, position))
    }

    /// The one value that a parameter gets, besides itself and undefined ones.
    fn only_argument(&mut self, param: Value, position: usize, edges: impl Iterator<Item = Edge>) -> Option<Value> {
        let (mut only, mut undefined) = (None, None);
        for arg in edges.map(|edge| self.argument(edge, position)).filter(|&arg| arg != param) {
            if self.cx.globals.is_undef(arg) {
                undefined = Some(arg);
            } else if only.replace(arg).is_some_and(|other| other != arg) {
                return None;
            }
        }
        let dominator = self.cx.structure.dominator(self.block)?;
        let value = only.or(undefined)?;
        // An edge that passes an undefined value may bypass the definition of the other.
        if undefined.is_some() && !self.is_available(value, dominator) {
            return None;
        }
        Some(value)
    }

    /// An earlier parameter that gets the same arguments.
    fn equal_param(&self, position: usize, edges: impl Iterator<Item = Edge> + Clone) -> Option<Value> {
        let function = &*self.cx.function;
        let params = function.block_params(self.block);
        let is_equal = |&other: &usize| {
            edges.clone().all(|edge| self.argument(edge, other) == self.argument(edge, position))
                && function[params[other]].flags == function[params[position]].flags
                && function.resolve(params[other]) == params[other]
        };
        (position.saturating_sub(MAX_COMPARED_PARAMS)..position).find(is_equal).map(|other| params[other])
    }

    #[inline]
    pub(super) fn leave_block(&mut self) {
        if !matches!(self.cx.function.block(self.block).exit, Terminator::Jump(_)) {
            self.simplify_exit();
        }
        let position = self.cx.structure.position(self.block);
        for &edge in self.cx.function.edges(self.block) {
            if !edge.args.is_empty() && self.cx.structure.position(edge.to) <= position {
                self.wants_another_sweep |= self.has_invariant_param(edge);
            }
        }
    }

    #[inline(never)]
    fn simplify_exit(&mut self) {
        let mut exit = self.cx.function.block(self.block).exit;
        if let Some(operand) = exit.operand_mut() {
            *operand = self.cx.function.resolve(*operand);
            self.cx.function.block_mut(self.block).exit = exit;
        }
        if let Some(taken) = self.taken_edge(exit).filter(|&taken| !self.makes_continue_endless(taken)) {
            self.has_folded_branches |= edit::fold_branch(self.cx.function, self.cx.structure, self.block, taken);
        }
    }

    fn taken_edge(&self, exit: Terminator) -> Option<usize> {
        match exit {
            Terminator::Branch(_, [a, b]) if a.to == b.to => Some(0),
            Terminator::Branch(condition, _) if condition.is_local() => {
                let holds_here =
                    |&block: &BlockId| block != BlockId::NONE && self.cx.structure.dominates(block, self.block);
                self.scratch.values[condition.index()].decided_in.iter().position(holds_here)
            }
            Terminator::Branch(condition, _) => {
                self.cx.globals.scalar_bits(condition).map(|bits| usize::from(bits == 0))
            }
            Terminator::Switch(_, cases) if self.cx.function.case_values(cases).is_empty() => Some(0),
            Terminator::Switch(selector, cases) => {
                let bits = self.cx.globals.scalar_bits(selector)?;
                let case = self.cx.function.case_values(cases).iter().position(|&case| case == bits);
                // The default edge comes first.
                Some(case.map_or(0, |case| case + 1))
            }
            _ => None,
        }
    }

    /// A loop in a continue construct keeps its way out, which leads on to the outer back edge.
    fn makes_continue_endless(&self, taken: usize) -> bool {
        let (function, structure) = (&*self.cx.function, &*self.cx.structure);
        let inner = structure.repeating_loop(function, self.block).filter(|&header| structure.in_continue(header));
        let merge = inner.and_then(|header| function.block(header).merge.merge_block());
        function.edges(self.block).iter().enumerate().any(|(index, edge)| index != taken && Some(edge.to) == merge)
    }

    /// Whether a back edge, now simplified, shows a parameter of the header never to change.
    #[inline(never)]
    fn has_invariant_param(&self, back: Edge) -> bool {
        let entry = self.cx.structure.incoming(back.to)[0];
        let first = self.cx.function.edges(entry.from).iter().find(|edge| edge.to == back.to);
        let is_invariant = |(position, &param): (usize, &Value)| {
            let next = self.argument(back, position);
            self.cx.function.resolve(param) == param
                && (next == param || first.is_some_and(|&edge| self.argument(edge, position) == next))
        };
        self.cx.function.block_params(back.to).iter().enumerate().any(is_invariant)
    }
}
