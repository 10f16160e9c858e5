//! One sweep in structured order that replaces each instruction by the cheapest equal value.
//!
//! Operands are simplified before their users, and whatever a rewrite makes is simplified at once, so one sweep does
//! the work of constant propagation, algebra, value numbering, load forwarding and invariant code motion. Branches on
//! constants are folded as the sweep meets them, and the blocks that they cut off are never visited.

mod branches;
mod composites;
mod matcher;
mod motion;
mod numbering;
mod pointers;
mod rules;
#[cfg(test)]
mod rules_hold;
mod vectors;
mod writes;

use ir::spv::{Class, Op};
use ir::{BlockId, Effects, Flags, Type, Value, edit};

use crate::context::{Context, Values, refill};
use crate::fold;

/// How deeply rewrites may lead to further rewrites.
const MAX_DEPTH: u32 = 12;

#[derive(Clone, Copy)]
struct ValueState {
    /// The block that the value ends up in; none if it is dropped, or not yet reached.
    home: BlockId,
    /// For a load, the write that it sees.
    version: u32,
    /// The next instruction with the same hash.
    next: Value,
    /// For a condition, a block from which on it is known to be true, and one for false.
    decided_in: [BlockId; 2],
}

const UNVISITED: ValueState =
    ValueState { home: BlockId::NONE, version: 0, next: Value::NONE, decided_in: [BlockId::NONE; 2] };

#[derive(Clone, Copy, Default)]
struct BlockState {
    is_executable: bool,
    /// The newest write at the end of the block.
    last_write: u32,
    /// For sorting the schedule: how many instructions end up in the block, and then where its next one goes.
    cursor: u32,
}

#[derive(Default)]
pub(crate) struct Scratch {
    values: Vec<ValueState>,
    blocks: Vec<BlockState>,
    /// The instructions that stay, each after its operands.
    schedule: Vec<Value>,
    sorted: Vec<Value>,
    table: numbering::Table,
    /// For each global, its bits in a matcher's signature, or 0 until they are needed.
    constant_signatures: Vec<u8>,
    writes: writes::Writes,
}

impl Scratch {
    pub fn forget_constants(&mut self) {
        self.constant_signatures.clear();
    }
}

/// Returns whether another sweep would find more.
pub(crate) fn simplify(cx: &mut Context, scratch: &mut Scratch) -> bool {
    let insts: usize = cx.function.order.iter().map(|&block| cx.function.insts(block).len()).sum();
    refill(&mut scratch.values, cx.function.len(), UNVISITED);
    refill(&mut scratch.blocks, cx.function.blocks.len(), BlockState::default());
    scratch.schedule.clear();
    scratch.schedule.reserve(insts);
    scratch.table.reset(insts);
    scratch.writes.reset(cx);
    let entry = cx.function.entry();
    cx.function
        .params()
        .iter()
        .chain(cx.function.variables())
        .for_each(|value| scratch.values[value.index()].home = entry);
    let mut simplifier = Simplifier {
        cx,
        scratch,
        block: entry,
        is_in_loop: false,
        origin: Value::NONE,
        flags: Flags::empty(),
        depth: 0,
        has_folded_branches: false,
        has_seen_call: false,
        wants_another_sweep: false,
    };
    for position in 0..simplifier.cx.function.order.len() {
        simplifier.visit_block(position);
    }
    simplifier.finish()
}

struct Simplifier<'a, 'b> {
    cx: &'a mut Context<'b>,
    scratch: &'a mut Scratch,
    block: BlockId,
    is_in_loop: bool,
    /// The instruction being simplified, whose line new ones get, and the flags that they get.
    origin: Value,
    flags: Flags,
    depth: u32,
    has_folded_branches: bool,
    has_seen_call: bool,
    wants_another_sweep: bool,
}

impl Simplifier<'_, '_> {
    fn visit_block(&mut self, position: usize) {
        self.block = self.cx.function.order[position];
        if position > 0 && !self.enter_block() {
            return;
        }
        self.scratch.blocks[self.block.index()].is_executable = true;
        self.is_in_loop = self.cx.structure.repeating_loop(self.cx.function, self.block).is_some();
        let insts = self.cx.function.block(self.block).insts;
        for index in 0..insts.len() {
            let inst = self.cx.function.lists.at(insts, index);
            self.cx.function.resolve_operands(inst);
            self.origin = inst;
            let value = self.visit(inst);
            if value != inst {
                edit::substitute(self.cx.function, inst, value);
            }
        }
        self.scratch.blocks[self.block.index()].last_write = self.scratch.writes.newest;
        self.leave_block();
    }

    /// Returns the value that stands for `inst`, whose operands are final.
    fn visit(&mut self, inst: Value) -> Value {
        let ir::Inst { op, flags, .. } = self.cx.function[inst];
        let effects = self.cx.effects(inst);
        let outer_flags = std::mem::replace(&mut self.flags, flags);
        if matches!(op, Op::Load | Op::SampledImage | Op::Image) {
            self.inherit_non_uniform(inst);
        }
        let value = match op {
            Op::Load if self.cx.is_plain_access(inst) => self.visit_load(inst),
            Op::Store if self.cx.is_plain_access(inst) => self.visit_store(inst),
            Op::Nop => inst,
            _ if effects.intersects(Effects::CONVERGENT | Effects::READS | Effects::WRITES) => {
                self.visit_effect(inst, effects)
            }
            // A rounding mode and the like would be lost.
            _ if self.cx.function.is_decorated(inst) => self.keep(inst, self.block),
            _ => self.rewrite(inst).unwrap_or_else(|| self.number(inst, effects)),
        };
        self.flags = outer_flags;
        value
    }

    #[inline(always)]
    fn rewrite(&mut self, inst: Value) -> Option<Value> {
        let op = self.cx.local_op(inst);
        let has_only_globals = match self.cx.function.values_mut(inst) {
            [a, b] => {
                if a > b && op.is_commutative() {
                    std::mem::swap(a, b);
                }
                a.is_global() && b.is_global()
            }
            values => values.iter().all(|value| value.is_global()),
        };
        if self.depth >= MAX_DEPTH {
            return None;
        }
        if has_only_globals
            && !op.is_access_chain()
            && let Some(constant) = self.fold(inst, op)
        {
            return Some(constant);
        }
        match op {
            Op::CopyObject => Some(self.cx.function.values(inst)[0]),
            Op::AccessChain | Op::InBoundsAccessChain => self.rewrite_chain(inst),
            Op::CompositeExtract => self.rewrite_extract(inst),
            Op::CompositeConstruct | Op::CompositeInsert | Op::VectorShuffle
                if self.cx.is_vector(self.cx.function[inst].ty) =>
            {
                self.rewrite_vector(inst)
            }
            Op::CompositeConstruct => self.rewrite_construct(inst),
            Op::CompositeInsert => self.rewrite_insert(inst),
            Op::VectorExtractDynamic | Op::VectorInsertDynamic => self.rewrite_dynamic_lane(inst),
            Op::FMul | Op::Select if let Some(value) = self.rewrite_splat_operand(inst, op) => Some(value),
            _ => self.apply_rules(inst, op),
        }
    }

    /// The global that an instruction on globals comes to.
    #[inline(never)]
    fn fold(&mut self, inst: Value, op: Op) -> Option<Value> {
        let (ty, args) = (self.cx.function[inst].ty, Values::from_slice(self.cx.args(inst)));
        let (facts, globals) = (self.cx.facts, &mut *self.cx.globals);
        if args.is_empty() || !facts.is_plain_data(globals, ty) || !facts.may_fold(globals, op, ty, args[0]) {
            return None;
        }
        if facts.leaves_to_device(globals, op, ty) {
            return None;
        }
        let literals = if self.cx.function[inst].op == op { self.cx.function.literals(inst) } else { &[] };
        if args.iter().all(|&arg| globals.is_undef(arg)) && op.moves_data() {
            return Some(globals.undef(ty));
        }
        if !args.iter().all(|&arg| globals.is_constant(arg) || globals.is_spec_constant(arg)) {
            return None;
        }
        fold::evaluate(globals, op, ty, &args, literals).or_else(|| self.defer_to_specialization(inst, op, &args))
    }

    /// Makes arithmetic on specialization constants one itself, which the driver works out once.
    fn defer_to_specialization(&mut self, inst: Value, op: Op, args: &[Value]) -> Option<Value> {
        let (ty, globals) = (self.cx.function[inst].ty, &*self.cx.globals);
        let is_word = |ty| matches!(globals.as_scalar(ty), Some(ir::Scalar::Bool | ir::Scalar::I32 | ir::Scalar::U32));
        let is_allowed = match op.class() {
            Class::Arithmetic => op.can_specialize() && !matches!(op, Op::SRem | Op::SMod),
            Class::Logical | Class::Comparison | Class::Shift | Class::Bitwise => op.can_specialize(),
            _ => op == Op::Bitcast,
        };
        let qualifies = is_allowed
            && is_word(ty)
            && args.iter().all(|&arg| is_word(globals[arg].ty))
            && args.iter().any(|&arg| globals.is_spec_constant(arg));
        if !qualifies || !self.cx.is_speculatable(inst, self.block) {
            return None;
        }
        let globals = &mut *self.cx.globals;
        if op == Op::Bitcast {
            // Shaders have no `Bitcast` of specialization constants, but addition takes either signedness.
            let zero = globals.const_scalar(ty, 0);
            return Some(globals.spec_constant_op(Op::IAdd, ty, &[args[0], zero], &[]));
        }
        Some(globals.spec_constant_op(op, ty, args, &[]))
    }

    /// Adds an instruction, without visiting it.
    fn add(&mut self, op: Op, ty: Type, args: &[Value], literals: &[u32]) -> Value {
        let inst = self.cx.add(op, ty, args, literals, self.origin);
        self.cx.function[inst].flags = self.flags;
        self.scratch.values.push(UNVISITED);
        inst
    }

    /// The simplified value of a new instruction at the current place.
    fn emit(&mut self, op: Op, ty: Type, args: &[Value], literals: &[u32]) -> Value {
        let inst = self.add(op, ty, args, literals);
        self.depth += 1;
        let value = self.visit(inst);
        self.depth -= 1;
        value
    }

    /// Puts `inst` at the end of what `home` has so far.
    #[inline]
    fn keep(&mut self, inst: Value, home: BlockId) -> Value {
        self.scratch.values[inst.index()].home = home;
        self.scratch.schedule.push(inst);
        inst
    }

    /// Whether `value` can be used at the end of `block`.
    #[inline]
    fn is_available(&self, value: Value, block: BlockId) -> bool {
        if value.is_global() {
            return true;
        }
        let home = self.scratch.values[value.index()].home;
        home != BlockId::NONE && self.cx.structure.dominates(home, block)
    }

    fn finish(mut self) -> bool {
        self.write_back();
        for position in 0..self.cx.function.order.len() {
            let block = self.cx.function.order[position];
            edit::retain_params(self.cx.function, self.cx.structure, block, |function, param| {
                function.resolve(param) == param
            });
        }
        if self.has_folded_branches {
            self.cx.refresh();
        }
        self.wants_another_sweep
    }

    /// Sorts the schedule into blocks, by counting. The sort is stable, so operands stay before their users.
    #[inline(never)]
    fn write_back(&mut self) {
        let Scratch { values, blocks, schedule, sorted, .. } = &mut *self.scratch;
        let (function, values) = (&mut *self.cx.function, &values[..]);
        let home = |inst: &Value| values[inst.index()].home.index();
        if let [only] = function.order[..] {
            schedule.retain(|inst| home(inst) != BlockId::NONE.index());
            function.blocks[only.index()].insts = function.lists.add(schedule);
            return;
        }
        // What was dropped has no block.
        let blocks = &mut blocks[..];
        for inst in schedule.iter() {
            if let Some(block) = blocks.get_mut(home(inst)) {
                block.cursor += 1;
            }
        }
        let mut start = 0;
        for &block in &function.order {
            let count = blocks[block.index()].cursor;
            blocks[block.index()].cursor = start;
            start += count;
        }
        refill(sorted, start as usize, Value::NONE);
        let sorted = &mut sorted[..];
        for inst in schedule.iter() {
            if let Some(block) = blocks.get_mut(home(inst)) {
                sorted[block.cursor as usize] = *inst;
                block.cursor += 1;
            }
        }
        let (mut rest, mut start) = (function.lists.add(sorted), 0);
        for &block in &function.order {
            let end = blocks[block.index()].cursor;
            let tail = rest.split_off((end - start) as usize);
            function.blocks[block.index()].insts = rest;
            rest = tail;
            start = end;
        }
    }
}
