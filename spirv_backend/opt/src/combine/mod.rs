//! The last pass: packs instructions that have one use into their user, where one instruction can do the work of several.
//!
//! It goes backwards, so it meets each user before its operands, and drops an operand whose last use is gone. The
//! results hide patterns from `simplify`, which is why they are made so late.

mod loads;
mod vectorize;

use ir::spv::Op;
use ir::{BlockId, Effects, Flags, Type, Value};
use smallvec::SmallVec;

use crate::context::{Context, Values, joint_flags, refill};

#[derive(Clone, Copy)]
struct Usage {
    count: u32,
    block: BlockId,
    /// For a load, the last extraction from it that was seen. For an extraction, the one seen before.
    extraction: Value,
}

const UNUSED: Usage = Usage { count: 0, block: BlockId::NONE, extraction: Value::NONE };

#[derive(Default)]
pub(crate) struct Scratch {
    usages: Vec<Usage>,
    /// What is left of the block, the last instruction on top.
    pending: Vec<Value>,
    /// What stays of the block, in reverse.
    done: Vec<Value>,
}

/// Returns whether a load was narrowed.
pub(crate) fn combine(cx: &mut Context, scratch: &mut Scratch) -> bool {
    refill(&mut scratch.usages, cx.function.len(), UNUSED);
    cx.function.visit_operands(|operand| {
        if let Some(usage) = scratch.usages.get_mut(operand.local_index()) {
            usage.count += 1;
        }
    });
    for &block in &cx.function.order {
        for inst in cx.function.insts(block) {
            scratch.usages[inst.index()].block = block;
        }
    }
    let mut combiner = Combiner { cx, scratch, block: BlockId::NONE, origin: Value::NONE, has_replaced: false };
    for position in (0..combiner.cx.function.order.len()).rev() {
        combiner.visit_block(combiner.cx.function.order[position]);
    }
    let has_replaced = combiner.has_replaced;
    if has_replaced {
        for position in 0..cx.function.order.len() {
            let block = cx.function.order[position];
            let mut insts = cx.function.block(block).insts;
            cx.function.lists.retain(&mut insts, |inst| scratch.usages[inst.index()].block != BlockId::NONE);
            cx.function.block_mut(block).insts = insts;
        }
    }
    has_replaced
}

struct Combiner<'a, 'b> {
    cx: &'a mut Context<'b>,
    scratch: &'a mut Scratch,
    block: BlockId,
    origin: Value,
    /// Whether instructions that were already passed have been taken out of their blocks.
    has_replaced: bool,
}

impl Combiner<'_, '_> {
    fn visit_block(&mut self, block: BlockId) {
        if self.cx.function.insts(block).is_empty() {
            return;
        }
        self.block = block;
        self.scratch.pending.extend_from_slice(self.cx.function.insts(block));

        while let Some(inst) = self.scratch.pending.pop() {
            self.origin = inst;
            if self.uses(inst) > 0 {
                self.visit(inst);
            }
            if self.uses(inst) > 0 || !self.is_removable(inst) {
                self.scratch.done.push(inst);
            } else {
                self.release_operands(inst);
            }
        }
        self.scratch.done.reverse();
        self.cx.function.block_mut(block).insts = self.cx.function.lists.add(&self.scratch.done);
        self.scratch.done.clear();
    }

    #[inline(always)]
    fn visit(&mut self, inst: Value) {
        match self.cx.function[inst].op {
            Op::CompositeExtract => self.visit_extract(inst),
            Op::Load if self.scratch.usages[inst.index()].extraction != Value::NONE => self.narrow_load(inst),
            Op::CompositeConstruct if self.cx.is_vector(self.cx.function[inst].ty) => self.visit_construct(inst),
            Op::Bitcast => self.absorb_cast(inst),
            _ => {}
        }
    }

    #[inline(never)]
    fn is_removable(&mut self, inst: Value) -> bool {
        match self.cx.function[inst].op {
            Op::Load => !self.cx.is_volatile_access(inst),
            _ => !self.cx.effects(inst).intersects(Effects::READS | Effects::WRITES),
        }
    }

    #[inline]
    fn uses(&self, value: Value) -> u32 {
        self.scratch.usages[value.index()].count
    }

    /// Whether `value` is an instruction of this block that goes away with its one use.
    #[inline]
    fn is_absorbable(&self, value: Value) -> bool {
        value.is_local()
            && self.uses(value) == 1
            && self.scratch.usages[value.index()].block == self.block
            && !self.cx.function.is_decorated(value)
    }

    fn count_operands(&mut self, inst: Value, change: i32) {
        for operand in self.cx.function.values(inst).iter().filter(|operand| operand.is_local()) {
            let count = &mut self.scratch.usages[operand.index()].count;
            *count = count.saturating_add_signed(change);
        }
    }

    fn release_operands(&mut self, inst: Value) {
        self.count_operands(inst, -1);
    }

    /// Adds an instruction before the current one. It is visited in turn.
    fn emit(&mut self, op: Op, ty: Type, args: &[Value], literals: &[u32], flags: Flags) -> Value {
        let inst = self.cx.add(op, ty, args, literals, self.origin);
        self.cx.function[inst].flags = flags;
        self.scratch.usages.push(Usage { block: self.block, ..UNUSED });
        self.count_operands(inst, 1);
        self.scratch.pending.push(inst);
        inst
    }

    /// Makes `inst` a copy of `model`, which has the same type or one that differs in signedness.
    fn become_like(&mut self, inst: Value, model: Value) {
        let function = &*self.cx.function;
        let values = Values::from_slice(function.values(model));
        let literals = SmallVec::<[u32; 4]>::from_slice(function.literals(model));
        self.cx.function[inst].flags = joint_flags(function[inst].flags, function[model].flags);
        self.rewrite(inst, self.cx.function[model].op, &values, &literals);
    }

    fn rewrite(&mut self, inst: Value, op: Op, values: &[Value], literals: &[u32]) {
        self.release_operands(inst);
        self.cx.function.rewrite(inst, op, values, literals);
        self.count_operands(inst, 1);
    }

    #[inline(never)]
    fn visit_extract(&mut self, inst: Value) {
        let source = self.cx.function.values(inst)[0];
        if self.is_absorbable(source)
            && let Some(&[whole]) = self.cx.operands_if(source, Op::CompositeExtract)
        {
            let function = &*self.cx.function;
            let path: SmallVec<[u32; 4]> =
                function.literals(source).iter().chain(function.literals(inst)).copied().collect();
            self.rewrite(inst, Op::CompositeExtract, &[whole], &path);
        }
        let source = self.cx.function.values(inst)[0];
        if self.cx.operands_if(source, Op::Load).is_some() {
            let usages = &mut self.scratch.usages;
            usages[inst.index()].extraction = std::mem::replace(&mut usages[source.index()].extraction, inst);
        }
    }

    /// `uint(a + b)` is an addition with an unsigned result.
    #[inline(never)]
    fn absorb_cast(&mut self, cast: Value) {
        let source = self.cx.function.values(cast)[0];
        if self.is_absorbable(source)
            && self.cx.function[source].op.ignores_signedness()
            && self.cx.differ_in_sign(self.cx.ty(source), self.cx.ty(cast))
            && !self.cx.function[source].flags.contains(Flags::RELAXED_PRECISION)
        {
            self.become_like(cast, source);
        }
    }
}
