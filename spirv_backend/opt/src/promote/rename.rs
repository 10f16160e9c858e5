//! Replaces the loads and stores of promoted slots by values, in a preorder walk of the dominator tree.

use ir::spv::{Op, StorageClass};
use ir::{BlockId, Terminator, Type, Value, edit};

use super::params::Params;
use super::slots::{NO_SLOT, Place, Role, SlotId, Slots};
use crate::context::{Context, Values, refill};
use crate::fold;

/// A value that a slot takes in a block. It hides the `previous` one in the blocks that this one dominates.
#[derive(Clone, Copy)]
struct Definition {
    value: Value,
    block: BlockId,
    previous: u32,
}

const NO_DEFINITION: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Scratch {
    /// For each slot, the index of its newest definition.
    newest: Vec<u32>,
    definitions: Vec<Definition>,
    preorder: Vec<BlockId>,
    insts: Vec<Value>,
    /// Each promoted output, with the load of what it holds at the start.
    outputs: Vec<(SlotId, Value)>,
}

pub(super) fn rename(cx: &mut Context, slots: &Slots, params: &Params, scratch: &mut Scratch) {
    refill(&mut scratch.newest, slots.slots.len(), NO_DEFINITION);
    refill(&mut scratch.preorder, cx.function.order.len(), BlockId::NONE);
    for &block in cx.function.order.iter() {
        scratch.preorder[cx.structure.preorder(block)] = block;
    }
    scratch.definitions.clear();
    scratch.outputs.clear();
    let mut renamer = Renamer { block: cx.function.entry(), origin: Value::NONE, cx, slots, params, scratch };
    renamer.load_outputs();
    for index in 0..renamer.scratch.preorder.len() {
        renamer.visit(renamer.scratch.preorder[index]);
    }
}

struct Renamer<'a, 'b> {
    cx: &'a mut Context<'b>,
    slots: &'a Slots,
    params: &'a Params,
    scratch: &'a mut Scratch,
    block: BlockId,
    /// The access that is being replaced.
    origin: Value,
}

impl Renamer<'_, '_> {
    fn visit(&mut self, block: BlockId) {
        self.block = block;
        for slot in self.params.of(block) {
            let param = self.cx.function.add_block_param(block, self.slots[slot].ty);
            self.cx.function[param].flags = self.slots.flags(self.cx, slot);
            self.define(slot, param);
        }
        let insts = self.cx.function.block(block).insts;
        for index in 0..insts.len() {
            self.visit_inst(self.cx.function.lists.at(insts, index));
        }
        if matches!(self.cx.function.block(block).exit, Terminator::Return(_)) {
            self.store_outputs();
        }
        self.cx.function.block_mut(block).insts = self.cx.function.lists.add(&self.scratch.insts);
        self.scratch.insts.clear();
        for index in 0..self.cx.function.edges(block).len() {
            let edge = self.cx.function.edges(block)[index];
            if self.params.has_any(edge.to) {
                self.cx.function.edges_mut(block)[index].args = self.arguments(edge);
            }
        }
    }

    #[inline]
    fn visit_inst(&mut self, inst: Value) {
        let op = self.cx.function[inst].op;
        self.origin = inst;
        match op {
            Op::Load if let Some(place) = self.slots.promoted_place(self.cx.function.values(inst)[0]) => {
                let value = self.load(place, self.cx.function[inst].ty);
                edit::substitute(self.cx.function, inst, value);
            }
            Op::Store if let Some(place) = self.slots.promoted_place(self.cx.function.values(inst)[0]) => {
                self.store(place, self.cx.function.values(inst)[1]);
            }
            _ if op.is_access_chain() && self.is_only_promoted(inst) => {}
            _ => self.scratch.insts.push(inst),
        }
    }

    /// Whether nothing that stays can use the access chain.
    fn is_only_promoted(&self, chain: Value) -> bool {
        self.slots.promoted_place(chain).is_some_and(|place| self.slots[place.slot].role != Role::Split)
    }

    /// What `edge` passes, and then the values of the new parameters.
    fn arguments(&mut self, edge: ir::Edge) -> ir::List {
        let mut args = self.cx.function.lists.duplicate(edge.args);
        for slot in self.params.of(edge.to) {
            let value = self.current(slot);
            self.cx.function.lists.push(&mut args, value);
        }
        args
    }

    fn emit(&mut self, op: Op, ty: Type, args: &[Value], literals: &[u32]) -> Value {
        let inst = self.cx.add(op, ty, args, literals, self.origin);
        self.scratch.insts.push(inst);
        inst
    }

    #[inline]
    fn define(&mut self, slot: SlotId, value: Value) {
        let newest = &mut self.scratch.newest[slot as usize];
        match self.scratch.definitions.get_mut(*newest as usize) {
            Some(definition) if definition.block == self.block => definition.value = value,
            _ => {
                self.scratch.definitions.push(Definition { value, block: self.block, previous: *newest });
                *newest = self.scratch.definitions.len() as u32 - 1;
            }
        }
    }

    /// In preorder, a definition that does not dominate this block dominates no later one, and is dropped for good.
    #[inline]
    fn current(&mut self, slot: SlotId) -> Value {
        let newest = &mut self.scratch.newest[slot as usize];
        while let Some(definition) = self.scratch.definitions.get(*newest as usize) {
            if self.cx.structure.dominates(definition.block, self.block) {
                return definition.value;
            }
            *newest = definition.previous;
        }
        self.initial(slot)
    }

    #[inline(never)]
    fn initial(&mut self, slot: SlotId) -> Value {
        let variable = self.slots[slot].variable;
        let initializer = self.cx.initializer(variable);
        let part = initializer.and_then(|whole| fold::extract(self.cx.globals, whole, &self.slots.path(NO_SLOT, slot)));
        part.unwrap_or_else(|| self.cx.globals.undef(self.slots[slot].ty))
    }

    #[inline]
    fn load(&mut self, place: Place, ty: Type) -> Value {
        if self.is_one_value(place) { self.current(place.slot) } else { self.load_parts(place, ty) }
    }

    #[inline]
    fn store(&mut self, place: Place, value: Value) {
        if self.is_one_value(place) { self.define(place.slot, value) } else { self.store_parts(place, value) }
    }

    #[inline]
    fn is_one_value(&self, place: Place) -> bool {
        place.lane == Value::NONE && self.slots[place.slot].role == Role::Value
    }

    #[inline(never)]
    fn load_parts(&mut self, place: Place, ty: Type) -> Value {
        let whole = self.read(place.slot);
        match place.lane {
            Value::NONE => whole,
            lane => match self.cx.index(lane) {
                Some(index) => self.emit(Op::CompositeExtract, ty, &[whole], &[index]),
                None => self.emit(Op::VectorExtractDynamic, ty, &[whole, lane], &[]),
            },
        }
    }

    #[inline(never)]
    fn store_parts(&mut self, place: Place, mut value: Value) {
        if place.lane != Value::NONE {
            let (ty, vector) = (self.slots[place.slot].ty, self.read(place.slot));
            value = match self.cx.index(place.lane) {
                Some(index) => self.emit(Op::CompositeInsert, ty, &[value, vector], &[index]),
                None => self.emit(Op::VectorInsertDynamic, ty, &[vector, value, place.lane], &[]),
            };
        }
        self.write(place.slot, value);
    }

    fn read(&mut self, id: SlotId) -> Value {
        let slot = &self.slots[id];
        match slot.role {
            Role::Split => {
                let parts: Values = slot.parts().map(|part| self.read(part)).collect();
                self.emit(Op::CompositeConstruct, slot.ty, &parts, &[])
            }
            Role::Part => {
                let holder = self.slots.holder(id);
                let whole = self.current(holder);
                self.emit(Op::CompositeExtract, slot.ty, &[whole], &self.slots.path(holder, id))
            }
            _ => self.current(id),
        }
    }

    fn write(&mut self, id: SlotId, value: Value) {
        match self.slots[id].role {
            Role::Split => {
                for (part, index) in self.slots[id].parts().zip(0..) {
                    let value = self.emit(Op::CompositeExtract, self.slots[part].ty, &[value], &[index]);
                    self.write(part, value);
                }
            }
            Role::Part => {
                let holder = self.slots.holder(id);
                let args = [value, self.current(holder)];
                let whole = self.emit(Op::CompositeInsert, self.slots[holder].ty, &args, &self.slots.path(holder, id));
                self.define(holder, whole);
            }
            _ => self.define(id, value),
        }
    }

    fn output_pointer(&mut self, slot: SlotId) -> Value {
        let mut args = Values::from_slice(&[self.slots[slot].variable]);
        args.extend(self.slots.path(NO_SLOT, slot).into_iter().map(|index| self.cx.globals.const_i32(index as i32)));
        if let [variable] = args[..] {
            return variable;
        }
        let ty = self.cx.globals.type_pointer(StorageClass::Output, self.slots[slot].ty);
        self.emit(Op::AccessChain, ty, &args, &[])
    }

    /// What the shader does not write keeps its value. If it writes everything, the load is dead.
    fn load_outputs(&mut self) {
        for (slot, id) in
            self.slots.slots.iter().zip(0..).filter(|(slot, _)| slot.is_output && slot.role == Role::Value)
        {
            let pointer = self.output_pointer(id);
            let load = self.emit(Op::Load, slot.ty, &[pointer], &[]);
            self.define(id, load);
            self.scratch.outputs.push((id, load));
        }
    }

    #[inline(never)]
    fn store_outputs(&mut self) {
        for index in 0..self.scratch.outputs.len() {
            let (slot, initial) = self.scratch.outputs[index];
            let value = self.current(slot);
            if value != initial {
                let pointer = self.output_pointer(slot);
                self.emit(Op::Store, Type::NONE, &[pointer, value], &[]);
            }
        }
    }
}
