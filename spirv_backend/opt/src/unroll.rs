//! Unrolls loops whose trips can be counted, if they ask for it or the result is no larger.
//!
//! Each trip but the last becomes a copy of the loop's blocks. The originals serve for the last, so what follows the
//! loop keeps its operands. A loop with a second way out, or an early `continue`, is left to the driver with its hint.
//! So is one that would only make copies of a loop inside it, each of which the driver would have to analyse.

use ir::spv::{LoopControl, Op};
use ir::{BlockId, Copier, Incoming, Merge, Terminator, Value};

use crate::budget::{self, Budget, LABEL_AND_TERMINATOR};
use crate::context::{Context, refill};
use crate::debug::Copies;
use crate::facts::may_round;
use crate::simulate::Simulation;

/// How many instructions a hint may add. Past that the loop keeps its hint, for the driver to decide.
const MAX_HINTED_GROWTH: usize = 256;
const MAX_TRIPS: usize = 256;
const MAX_UNHINTED_TRIPS: usize = 32;
/// The most instructions that one loop may unroll into.
const MAX_SIZE: usize = 16_384;

#[derive(Default)]
pub(crate) struct Scratch {
    copier: Copier,
    /// Whether each value would be a constant, or a promoted variable, in an unrolled trip.
    is_free: Vec<bool>,
}

/// Whether an optimiser has been over `module`, as a hinted loop in SSA form shows. It left that hint for the driver.
/// To consider the hint again, on a body that has since shrunk, would let each run grow the module further.
pub(crate) fn was_optimized_before(module: &ir::Module) -> bool {
    let mut blocks = module.functions.iter().flat_map(|function| function.order.iter().map(|&id| function.block(id)));
    blocks.any(|block| {
        matches!(block.merge, Merge::Loop { control, .. } if control.contains(LoopControl::Unroll))
            && !block.params.is_empty()
    })
}

/// Unrolls the innermost loops that qualify. Returns whether there were any.
pub(crate) fn unroll(cx: &mut Context, obey_hints: bool, budget: &mut Budget, scratch: &mut Scratch) -> bool {
    if !cx.structure.has_loops() {
        return false;
    }
    let mut is_prepared = false;
    let mut first_changed = None;
    for position in (0..cx.function.order.len()).rev() {
        let header = cx.function.order[position];
        if !matches!(cx.function.block(header).merge, Merge::Loop { .. })
            || first_changed.is_some_and(|inner| cx.structure.range(cx.function, header).contains(&inner))
        {
            continue;
        }
        if replace_by_switch(cx, header) {
            first_changed = Some(position);
            continue;
        }
        let Some(shape) = Loop::at(cx, header).filter(|shape| !shape.control.contains(LoopControl::DontUnroll)) else {
            continue;
        };
        if cx.facts.has_invariant_output && shape.rounds_floats(cx) {
            continue;
        }
        let is_hinted = obey_hints && shape.control.contains(LoopControl::Unroll);

        let Some((trips, known)) = shape.count_trips(cx, if is_hinted { MAX_TRIPS } else { MAX_UNHINTED_TRIPS }) else {
            continue;
        };
        if !is_prepared {
            is_prepared = true;
            refill(&mut scratch.is_free, cx.function.len(), false);
            scratch.copier.reset(cx.function);
        }
        let (size, size_left) = shape.measure(cx, &known, &mut scratch.is_free);
        let may_grow = is_hinted && !shape.only_copies_loops(cx, &scratch.is_free);
        let allowed_growth = if may_grow { MAX_HINTED_GROWTH } else { 0 };
        if trips * size > MAX_SIZE
            || trips * size_left > size + allowed_growth
            || !budget.try_spend(trips * shape.weight(cx))
        {
            continue;
        }
        first_changed = Some(position);
        shape.unroll(cx, trips, &mut scratch.copier);
    }
    if first_changed.is_some() {
        cx.refresh();
    }
    first_changed.is_some()
}

/// Whether `block` is in the loop `header` but in no construct within it, and starts none.
fn is_top_level(cx: &Context, header: BlockId, block: BlockId) -> bool {
    block == header || (cx.structure.construct(block) == Some(header) && cx.function.block(block).merge == Merge::None)
}

/// Whether `block` is at the top level of the loop `header`, and has one way on besides breaking to `merge`.
fn is_plain_step(cx: &Context, header: BlockId, merge: BlockId, block: BlockId) -> bool {
    is_top_level(cx, header, block) && cx.function.edges(block).iter().filter(|edge| edge.to != merge).count() <= 1
}

/// Whether the loop has no early `continue`.
fn continues_plainly(cx: &Context, header: BlockId, merge: BlockId, cont: BlockId) -> bool {
    let is_plain = |block| is_plain_step(cx, header, merge, block);
    is_plain(header) && (cont == header || cx.structure.incoming(cont).iter().all(|incoming| is_plain(incoming.from)))
}

/// Turns a loop that never takes its back edge into a `switch (0)`, which serves its breaks as well.
fn replace_by_switch(cx: &mut Context, header: BlockId) -> bool {
    let (Merge::Loop { merge, cont, .. }, &[_, back]) =
        (cx.function.block(header).merge, cx.structure.incoming(header))
    else {
        return false;
    };
    let way_out = match cx.function.block(back.from).exit {
        _ if !cx.structure.is_reachable(back.from) => None,
        // Edge 0 is taken on true and edge 1 on false, so this constant never takes the back edge.
        Terminator::Branch(condition, edges) if cx.globals.scalar_bits(condition) == Some(back.edge.into()) => {
            Some(edges[1 - back.edge as usize])
        }
        _ => return false,
    };
    let fits_a_switch = continues_plainly(cx, header, merge, cont)
        && cx
            .structure
            .incoming(merge)
            .iter()
            .all(|incoming| incoming.from == header || cx.structure.switch(incoming.from).is_none());
    if fits_a_switch {
        if let Some(edge) = way_out {
            cx.function.block_mut(back.from).exit = Terminator::Jump(edge);
        }
        let body = ir::edit::split_block(cx.function, header, 0);
        cx.switch_once(header, body, merge);
    }
    fits_a_switch
}

/// A loop with one way in, one way out and one way to its continue target.
struct Loop {
    header: BlockId,
    control: LoopControl,
    range: std::ops::Range<usize>,
    entry: Incoming,
    back: Incoming,
    exit: Incoming,
}

impl Loop {
    fn at(cx: &Context, header: BlockId) -> Option<Loop> {
        let Merge::Loop { merge, cont, control, .. } = cx.function.block(header).merge else { return None };
        let (&[entry, back], &[exit]) = (cx.structure.incoming(header), cx.structure.incoming(merge)) else {
            return None;
        };

        let has_role = cx.structure.merge_of(header).is_some()
            || cx.structure.continue_of(header).is_some_and(|other| other != header);
        let is_simple = !has_role
            && is_top_level(cx, header, exit.from)
            && continues_plainly(cx, header, merge, cont)
            && is_plain_step(cx, header, merge, back.from)
            && cx.structure.is_reachable(back.from)
            && cx.structure.dominates(exit.from, back.from);
        is_simple.then(|| Loop { header, control, range: cx.structure.range(cx.function, header), entry, back, exit })
    }

    /// Whether the loop has arithmetic that a driver may work out differently once it is on constants. Its size would
    /// decide that, so other work in the loop would change an invariant output.
    fn rounds_floats(&self, cx: &Context) -> bool {
        let mut insts = cx.function.order[self.range.clone()].iter().flat_map(|&block| cx.function.insts(block));
        insts.any(|&inst| cx.op(inst) == Op::FunctionCall || may_round(cx.globals, cx.op(inst), cx.function[inst].ty))
    }

    fn weight(&self, cx: &Context) -> usize {
        cx.function.order[self.range.clone()].iter().map(|&block| budget::weight(cx.function, block)).sum()
    }

    /// How often the back edge is taken, and the parameters of the header that are known on every trip.
    fn count_trips(&self, cx: &Context, limit: usize) -> Option<(usize, smallvec::SmallVec<[Value; 4]>)> {
        let Terminator::Branch(condition, _) = cx.function.block(self.exit.from).exit else { return None };
        let mut simulation = Simulation::entering(cx, self.header, cx.function.incoming_edge(self.entry));
        let exits_on_true = self.exit.edge == 0;
        for trips in 0..=limit {
            if simulation.evaluate(cx, condition)?.as_bool() == exits_on_true {
                return Some((trips, simulation.known_params().collect()));
            }
            simulation.advance(cx, cx.function.incoming_edge(self.back));
        }
        None
    }

    /// The size of the loop, and an estimate of what is left of one trip after simplification.
    fn measure(&self, cx: &mut Context, known: &[Value], is_free: &mut [bool]) -> (usize, usize) {
        let (mut size, mut size_left) = (0, 0);
        for position in self.range.clone() {
            let id = cx.function.order[position];
            let block = *cx.function.block(id);
            for param in cx.function.block_params(id) {
                is_free[param.index()] = known.contains(param);
            }
            let control_flow = LABEL_AND_TERMINATOR + block.params.len() + usize::from(block.merge != Merge::None);
            size += control_flow + block.insts.len();
            let is_decided = |header: BlockId| {
                let condition = cx.function.block(header).exit.operand().map(|value| cx.function.resolve(value));
                header == self.header || condition.is_some_and(|value| value.is_local() && is_free[value.index()])
            };
            if id != self.header
                && let Some(construct) = cx.structure.merge_of(id).or(cx.structure.construct(id))
                && !is_decided(construct)
            {
                size_left += control_flow + 1;
            }
            for index in 0..block.insts.len() {
                let inst = cx.function.lists[block.insts][index];
                let (folds, vanishes) = predict(cx, inst, is_free);
                is_free[inst.index()] = folds;
                size_left += usize::from(!vanishes);
            }
        }
        // The merge block joins its predecessor.
        (size + LABEL_AND_TERMINATOR, size_left)
    }

    /// Whether the loop holds another, and unrolling would fix neither an inner loop's bounds nor an index of a local array.
    fn only_copies_loops(&self, cx: &mut Context, is_free: &[bool]) -> bool {
        let mut holds_loop = false;
        for position in self.range.clone().skip(1) {
            let block = cx.function.order[position];
            if matches!(cx.function.block(block).merge, Merge::Loop { .. }) {
                holds_loop = true;
                if Loop::at(cx, block).is_some_and(|inner| inner.has_free_bound(cx, is_free)) {
                    return false;
                }
            }
        }
        holds_loop && !self.fixes_local_index(cx, is_free)
    }

    /// Whether the loop starts from, or tests against, a value that unrolling an outer loop makes constant.
    fn has_free_bound(&self, cx: &Context, is_free: &[bool]) -> bool {
        let function = &*cx.function;
        let condition = function.block(self.exit.from).exit.operand().map(|value| function.resolve(value));
        let compared = condition.filter(|value| value.is_local()).map_or(&[][..], |value| function.values(value));
        let starts = &function.lists[function.incoming_edge(self.entry).args];
        any_is_free(cx, compared, is_free) || any_is_free(cx, starts, is_free)
    }

    fn fixes_local_index(&self, cx: &mut Context, is_free: &[bool]) -> bool {
        for position in self.range.clone() {
            let insts = cx.function.block(cx.function.order[position]).insts;
            for index in 0..insts.len() {
                let inst = cx.function.lists[insts][index];
                if cx.function[inst].op.is_access_chain()
                    && any_is_free(cx, &cx.args(inst)[1..], is_free)
                    && cx.region(inst).is_own()
                {
                    return true;
                }
            }
        }
        false
    }

    fn unroll(&self, cx: &mut Context, trips: usize, copier: &mut Copier) {
        let function = &mut *cx.function;
        let blocks = function.order[self.range.clone()].to_vec();
        let mut entry = self.entry;
        for _ in 0..trips {
            copier.copy(function, None, &blocks);
            if let Some(notes) = &mut cx.debug {
                let blocks: Vec<_> = blocks.iter().map(|&block| copier.block(block)).collect();
                notes.renew(function, cx.globals, &Copies { copier, insts: &[], blocks: &blocks, inlined: None });
            }
            let (header, test) = (copier.block(self.header), copier.block(self.exit.from));
            function.edges_mut(entry.from)[entry.edge as usize].to = header;
            function.block_mut(header).merge = Merge::None;
            function.block_mut(test).exit = Terminator::Jump(function.edges(test)[1 - self.exit.edge as usize]);
            entry = Incoming { from: copier.block(self.back.from), edge: 0 };
        }
        copier.forget(function, &blocks);
        function.edges_mut(entry.from)[entry.edge as usize].to = self.header;
        function.block_mut(self.header).merge = Merge::None;
        function.block_mut(self.exit.from).exit =
            Terminator::Jump(function.edges(self.exit.from)[self.exit.edge as usize]);
    }
}

/// Whether unrolling makes a constant of one of `values`.
fn any_is_free(cx: &Context, values: &[Value], is_free: &[bool]) -> bool {
    values.iter().any(|&value| is_free.get(cx.function.resolve(value).local_index()) == Some(&true))
}

/// Whether unrolling makes `inst` a constant or a fixed part of a variable, and whether it then disappears.
fn predict(cx: &mut Context, inst: Value, is_free: &[bool]) -> (bool, bool) {
    cx.function.resolve_operands(inst);
    let is_known =
        |&value: &Value| if value.is_local() { is_free[value.index()] } else { cx.globals.is_constant(value) };
    let (op, args) = (cx.function[inst].op, cx.args(inst));
    match op {
        Op::Load | Op::Store => (false, is_known(&args[0])),
        Op::VectorExtractDynamic | Op::VectorInsertDynamic => (false, args.last().is_some_and(is_known)),
        _ if op.is_access_chain() => {
            let (base, has_fixed_indices) = (args[0], args[1..].iter().all(is_known));
            let is_promoted = has_fixed_indices && cx.region(base).is_own();
            (is_promoted, is_promoted)
        }
        _ => {
            let folds = args.iter().all(is_known) && !cx.effects(inst).contains(ir::Effects::WRITES);
            (folds, folds)
        }
    }
}
