//! Removes what no effect depends on: instructions, lanes of vectors, parameters, variables and whole constructs.
//!
//! Everything starts dead, so dead cycles go too. A construct lives if anything in it does, or if it leaves a live
//! construct early. A store to a variable that nothing outside can see lives only once the variable is otherwise used.

use ir::spv::{ImageOperands, Op};
use ir::{BlockId, Effects, Merge, Terminator, Value, edit};

use crate::context::{Context, refill};
use crate::memory::{Mutability, OUTPUTS, WORKGROUP};
use crate::opcode::is_lanewise;

/// A bit for each of a vector's first lanes; the top bit stands for all later ones. Any other value uses every bit.
type Lanes = u8;
const EVERY_LANE: Lanes = Lanes::MAX;

fn lane(index: u32) -> Lanes {
    1 << index.min(Lanes::BITS - 1)
}

#[derive(Clone, Copy)]
struct Entry {
    live: Lanes,
    /// None until the sweep has passed the value.
    block: BlockId,
    /// For a parameter, its position.
    position: u32,
    /// A store waits until its variable is found live. This is a variable's last waiting store,
    /// or the store that waits before this one.
    waiting: Value,
}

impl Entry {
    #[inline]
    fn mark(&mut self, value: Value, lanes: Lanes, work_list: &mut Vec<Value>) {
        if lanes & !self.live != 0 {
            self.live |= lanes;
            if self.block != BlockId::NONE || self.waiting != Value::NONE {
                work_list.push(value);
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Scratch {
    entries: Vec<Entry>,
    live_constructs: Vec<bool>,
    values: Vec<Value>,
    constructs: Vec<BlockId>,
}

/// Returns whether a construct was removed.
pub(crate) fn dce(cx: &mut Context, scratch: &mut Scratch) -> bool {
    let dead = Entry { live: 0, block: BlockId::NONE, position: 0, waiting: Value::NONE };
    cx.refill_table(&mut scratch.entries, dead, dead);
    refill(&mut scratch.live_constructs, cx.function.blocks.len(), false);
    let mut marker = Marker { locals: cx.function.len(), cx, scratch, has_dead_lanes: false };
    for position in (0..marker.cx.function.order.len()).rev() {
        marker.visit_block(marker.cx.function.order[position]);
    }
    marker.sweep()
}

struct Marker<'a, 'b> {
    cx: &'a mut Context<'b>,
    scratch: &'a mut Scratch,
    locals: usize,
    /// Whether some vector may name an operand that only its dead lanes take.
    has_dead_lanes: bool,
}

impl Marker<'_, '_> {
    #[inline]
    fn entry(&mut self, value: Value) -> &mut Entry {
        &mut self.scratch.entries[Context::table_index(value, self.locals)]
    }

    #[inline]
    fn mark(&mut self, value: Value, lanes: Lanes) {
        let value = self.cx.function.resolve(value);
        self.scratch.entries[Context::table_index(value, self.locals)].mark(value, lanes, &mut self.scratch.values);
    }

    #[inline]
    fn mark_construct(&mut self, header: Option<BlockId>) {
        if let Some(header) = header
            && !std::mem::replace(&mut self.scratch.live_constructs[header.index()], true)
        {
            self.scratch.constructs.push(header);
        }
    }

    /// Marks what decides whether, and how often, the instructions of `block` run.
    #[inline]
    fn mark_block(&mut self, block: BlockId) {
        let is_loop = matches!(self.cx.function.block(block).merge, Merge::Loop { .. });
        self.mark_construct(if is_loop { Some(block) } else { self.cx.structure.construct(block) });
    }

    /// Marks what decides which edge `block` takes.
    fn mark_exit(&mut self, block: BlockId) {
        let is_header = !matches!(self.cx.function.block(block).merge, Merge::None);
        self.mark_construct(if is_header { Some(block) } else { self.cx.structure.construct(block) });
        match self.cx.function.block(block).exit {
            Terminator::Jump(_) | Terminator::Return(None) | Terminator::Unreachable => {}
            Terminator::Branch(operand, _) | Terminator::Switch(operand, _) | Terminator::Return(Some(operand)) => {
                self.mark(operand, EVERY_LANE);
            }
            Terminator::Exit(inst) => self.mark_operands(inst),
        }
    }

    /// Most values are live, or not, by the time that a backward sweep meets them. The work list takes the others.
    fn visit_block(&mut self, id: BlockId) {
        if self.is_root_exit(id) {
            self.mark_exit(id);
        }
        let block = *self.cx.function.block(id);
        if !block.insts.is_empty() {
            self.visit_insts(id, block.insts);
        }
        for (index, &param) in self.cx.function.lists[block.params].iter().enumerate() {
            let entry = &mut self.scratch.entries[param.index()];
            entry.block = id;
            entry.position = index as u32;
            if entry.live != 0 {
                self.scratch.values.push(param);
            }
        }
        if !self.scratch.values.is_empty() || !self.scratch.constructs.is_empty() {
            self.propagate();
        }
    }

    #[inline(never)]
    fn visit_insts(&mut self, block: BlockId, insts: ir::List) {
        let discarded_from = self.start_of_discarded_tail(block);
        let mut is_block_live = false;
        for index in (0..insts.len()).rev() {
            let inst = self.cx.function.lists.at(insts, index);
            let mut live = self.scratch.entries[inst.index()].live;
            if live == 0 && self.is_root(inst, block, index >= discarded_from) {
                live = EVERY_LANE;
            }
            let entry = &mut self.scratch.entries[inst.index()];
            entry.block = block;
            entry.live = live;
            if live != 0 {
                is_block_live = true;
                self.visit_inst(inst, live);
            }
        }
        if is_block_live {
            self.mark_block(block);
        }
    }

    /// The index from which on nothing can see what `block` stores to an output, since it then discards.
    fn start_of_discarded_tail(&mut self, block: BlockId) -> usize {
        let ir::Block { insts, exit: Terminator::Exit(exit), .. } = *self.cx.function.block(block) else {
            return usize::MAX;
        };
        if !matches!(self.cx.function[exit].op, Op::Kill | Op::TerminateInvocation) {
            return usize::MAX;
        }
        let may_read_outputs = |&index: &usize| {
            let inst = self.cx.function.lists[insts][index];
            let effects = self.cx.effects(inst);
            effects.contains(Effects::READS) && self.cx.aliases_reached(inst, effects) & OUTPUTS != 0
        };
        (0..insts.len()).rfind(may_read_outputs).map_or(0, |index| index + 1)
    }

    #[inline(never)]
    fn is_root(&mut self, inst: Value, block: BlockId, is_before_discard: bool) -> bool {
        match self.cx.function[inst].op {
            Op::Load => {
                let region = self.cx.region(self.cx.function.values(inst)[0]);
                if region.mutability < Mutability::Coherent
                    && region.aliases & WORKGROUP == 0
                    && self.cx.is_plain_access(inst)
                {
                    return false;
                }
                self.mark_waiting_loop(block);
                self.cx.is_volatile_access(inst)
            }
            Op::Store => self.cx.is_volatile_access(inst) || self.is_root_store(inst, is_before_discard),
            Op::ImageRead | Op::ImageSparseRead => {
                self.mark_waiting_loop(block);
                let is_volatile = |&mask| ImageOperands(mask).contains(ImageOperands::VolatileTexel);
                self.cx.facts.has_volatile_images || self.cx.function.literals(inst).first().is_some_and(is_volatile)
            }
            _ => self.cx.effects(inst).contains(Effects::WRITES),
        }
    }

    /// A loop that reads what other invocations write may be waiting for them.
    fn mark_waiting_loop(&mut self, block: BlockId) {
        self.mark_construct(self.cx.structure.repeating_loop(self.cx.function, block));
    }

    fn is_root_store(&mut self, store: Value, is_before_discard: bool) -> bool {
        let root = self.cx.root(self.cx.function.values(store)[0]);
        let region = self.cx.region(root);
        // A variable pointer can start out as the address of a workgroup variable, with no instruction to show it.
        let is_always_named =
            region.is_own() || (region.is_workgroup_variable() && !self.cx.facts.has_variable_pointers);
        let is_unseen =
            self.cx.op(root) == Op::Variable && (root.is_local() || (is_always_named && self.cx.owns(root)));
        if is_unseen {
            let was_live = self.entry(root).live != 0;
            let earlier = self.entry(root).waiting;
            self.entry(root).waiting = store;
            self.entry(store).waiting = earlier;
            return was_live;
        }
        !(is_before_discard && region.is_output())
    }

    /// Returns, exits and endless loops are effects. So is a branch that no construct accounts for.
    fn is_root_exit(&self, block: BlockId) -> bool {
        let (function, structure) = (&*self.cx.function, &*self.cx.structure);
        match (function.block(block).merge, function.edges(block)) {
            (Merge::Loop { merge, .. }, _) => !structure.is_reachable(merge),
            (Merge::None, []) => structure.is_reachable(block),
            (Merge::None, edges @ [_, _]) => {
                !edges.iter().any(|edge| structure.is_break_or_continue(function, block, edge.to))
            }
            _ => false,
        }
    }

    #[inline(never)]
    fn propagate(&mut self) {
        loop {
            while let Some(value) = self.scratch.values.pop() {
                self.visit_value(value);
            }
            let Some(header) = self.scratch.constructs.pop() else { return };
            self.visit_construct(header);
        }
    }

    fn visit_construct(&mut self, header: BlockId) {
        self.mark_exit(header);
        self.mark_construct(self.cx.structure.construct(header));
        let merge = self.cx.function.block(header).merge;
        let start = self.cx.structure.position(header);
        for target in [Some(header), merge.merge_block(), merge.continue_target()].into_iter().flatten() {
            for index in 0..self.cx.structure.incoming(target).len() {
                let from = self.cx.structure.incoming(target)[index].from;
                if self.cx.structure.position(from) > start {
                    self.mark_exit(from);
                }
            }
        }
    }

    #[inline]
    fn visit_value(&mut self, value: Value) {
        let Entry { live, block, position, mut waiting } = *self.entry(value);
        if block == BlockId::NONE {
            while waiting != Value::NONE {
                self.mark(waiting, EVERY_LANE);
                waiting = self.entry(waiting).waiting;
            }
            return;
        }
        self.mark_block(block);
        if self.cx.function[value].op == Op::Phi {
            self.visit_param(block, position as usize, live);
        } else {
            self.visit_inst(value, live);
        }
    }

    #[inline(always)]
    fn visit_inst(&mut self, value: Value, live: Lanes) {
        if live == EVERY_LANE && !matches!(self.cx.function[value].op, Op::CompositeExtract | Op::VectorShuffle) {
            self.mark_operands(value);
        } else {
            self.visit_partial_use(value, live);
        }
    }

    /// Visits an instruction that may need only some lanes of its operands.
    #[inline(never)]
    fn visit_partial_use(&mut self, value: Value, live: Lanes) {
        let op = self.cx.function[value].op;
        self.has_dead_lanes |= assembles_lanes(op);
        match op {
            Op::CompositeExtract => {
                self.cx.function.resolve_operands(value);
                let composite = self.cx.function.values(value)[0];
                self.mark(composite, self.cx.extracted_lane(value).map_or(EVERY_LANE, |(_, index)| lane(index)));
            }
            _ if op == Op::VectorShuffle || self.cx.lane_count(value) < Lanes::BITS => self.visit_lanes(value, live),
            _ => self.mark_operands(value),
        }
    }

    #[inline(always)]
    fn mark_operands(&mut self, inst: Value) {
        let function = &*self.cx.function;
        let (entries, values) = (&mut self.scratch.entries[..], &mut self.scratch.values);
        for &operand in function.values(inst) {
            let operand = function.resolve(operand);
            entries[Context::table_index(operand, self.locals)].mark(operand, EVERY_LANE, values);
        }
    }

    fn visit_param(&mut self, block: BlockId, position: usize, live: Lanes) {
        for index in 0..self.cx.structure.incoming(block).len() {
            let incoming = self.cx.structure.incoming(block)[index];
            let args = self.cx.function.incoming_edge(incoming).args;
            self.mark(self.cx.function.lists.at(args, position), live);
            self.mark_exit(incoming.from);
        }
    }

    /// Marks what the `live` lanes of a vector need.
    fn visit_lanes(&mut self, vector: Value, live: Lanes) {
        self.cx.function.resolve_operands(vector);
        if !self.cx.can_count_operand_lanes(vector) {
            self.mark_operands(vector);
            return;
        }
        let op = self.cx.op(vector);
        let mut first_lane = 0;
        for index in 0..self.cx.function.values(vector).len() {
            let operand = self.cx.function.values(vector)[index];
            let width = if self.cx.ty(operand) == ir::Type::NONE { 1 } else { self.cx.lane_count(operand) };
            let literals = self.cx.function.literals(vector);
            let needed = match op {
                Op::VectorShuffle => {
                    let taken = literals.iter().zip(0..).filter(|&(_, to)| live & lane(to) != 0);
                    let ours = taken.map(|(&from, _)| from.wrapping_sub(first_lane)).filter(|&from| from < width);
                    ours.fold(0, |lanes, from| lanes | lane(from))
                }
                Op::CompositeConstruct => {
                    let own_lanes = !(EVERY_LANE << width);
                    (live >> first_lane) & own_lanes
                }
                Op::CompositeInsert if index == 0 => live & lane(literals[0]),
                Op::CompositeInsert => live & !lane(literals[0]),
                // A dead lane becomes undefined, which a guarded instruction must not be given.
                _ if is_lanewise(op) && self.cx.effects(vector).is_empty() => live,
                _ => EVERY_LANE,
            };
            self.mark(operand, if width == 1 && needed != 0 { EVERY_LANE } else { needed });
            first_lane += width;
        }
    }

    #[inline(never)]
    fn sweep(&mut self) -> bool {
        let entries = &self.scratch.entries[..];
        let is_live = |value: Value| entries[value.index()].live != 0;
        let function = &mut *self.cx.function;
        function.lists.retain(&mut function.variables, is_live);
        for position in 0..self.cx.function.order.len() {
            let function = &mut *self.cx.function;
            let block = function.order[position];
            edit::retain_params(function, self.cx.structure, block, |_, param| is_live(param));
            function.lists.retain(&mut function.blocks[block.index()].insts, is_live);
            if self.has_dead_lanes {
                drop_dead_operands_in(self.cx, block, entries);
            }
        }
        self.remove_dead_constructs()
    }

    fn remove_dead_constructs(&mut self) -> bool {
        let mut has_removed = false;
        for position in 0..self.cx.function.order.len() {
            let block = self.cx.function.order[position];
            if !matches!(self.cx.function.block(block).merge, Merge::None)
                && !self.scratch.live_constructs[block.index()]
            {
                edit::remove_construct(self.cx.function, self.cx.globals, block);
                has_removed = true;
            }
        }
        if has_removed {
            self.cx.refresh();
        }
        has_removed
    }
}

#[inline]
fn assembles_lanes(op: Op) -> bool {
    matches!(op, Op::CompositeInsert | Op::CompositeConstruct | Op::VectorShuffle)
}

fn drop_dead_operands_in(cx: &mut Context, block: BlockId, entries: &[Entry]) {
    let (mut insts, mut kept) = (cx.function.block(block).insts, 0);
    for index in 0..insts.len() {
        let inst = cx.function.lists.at(insts, index);
        if !assembles_lanes(cx.function[inst].op) || drop_dead_operands(cx, inst, entries) {
            if kept < index {
                cx.function.lists[insts][kept] = inst;
            }
            kept += 1;
        }
    }
    insts.truncate(kept);
    cx.function.block_mut(block).insts = insts;
}

/// Stops a live vector from naming operands that only its dead lanes take. Returns whether it is still needed.
#[inline(never)]
fn drop_dead_operands(cx: &mut Context, inst: Value, entries: &[Entry]) -> bool {
    let op = cx.function[inst].op;
    cx.function.resolve_operands(inst);
    let is_dead = |operand: Value| operand.is_local() && entries[operand.index()].live == 0;
    if let (Op::CompositeInsert, &[_, composite]) = (op, cx.function.values(inst))
        && entries[inst.index()].live & lane(cx.function.literals(inst)[0]) == 0
    {
        let rest = if is_dead(composite) { cx.globals.undef(cx.function[inst].ty) } else { composite };
        edit::substitute(cx.function, inst, rest);
        return false;
    }
    for index in 0..cx.function.values(inst).len() {
        let operand = cx.function.values(inst)[index];
        if is_dead(operand) {
            cx.function.values_mut(inst)[index] = cx.globals.undef(cx.function[operand].ty);
        }
    }
    true
}
