//! Finds the parts of variables that can become values.
//!
//! A *slot* is a variable, or a member or element of one. Each variable is the root of a tree of slots,
//! which grows as access chains name its parts.

use std::cell::OnceCell;
use std::ops::Range;

use ir::spv::{Op, StorageClass};
use ir::{BlockId, Flags, Terminator, Type, Value};

use crate::budget::Budget;
use crate::context::Context;
use crate::memory::Mutability;

/// Larger arrays and structs stay in memory if their parts are accessed.
const MAX_PARTS: u32 = 256;
/// And so does what is nested more deeply, which bounds the recursion over a tree.
const MAX_DEPTH: u8 = 16;
/// How many parts a load or store of a whole may be split into without drawing on the budget.
const ALLOWED_PARTS: usize = 32;
/// Enough for a small function, so that the tables do not grow step by step.
const USUAL_SLOTS: usize = 24;
const USUAL_ACCESSES: usize = 64;

pub(super) type SlotId = u32;
pub(super) const NO_SLOT: SlotId = SlotId::MAX;

/// What becomes of a slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Memory,
    /// It is no more than its parts.
    Split,
    /// It becomes one SSA value.
    Value,
    /// It is extracted from, and inserted into, the value of a slot above it.
    Part,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub ty: Type,
    pub variable: Value,
    pub parent: SlotId,
    pub role: Role,
    pub is_output: bool,
    first_part: SlotId,
    parts: u16,
    depth: u8,
    /// Whether the slot must stay in memory, since its address escapes or it is indexed dynamically.
    is_pinned: bool,
    has_pinned_part: bool,
    /// Whether the slot is loaded or stored as a whole.
    is_accessed: bool,
    /// Whether a part is stored or loaded by itself.
    has_stored_part: bool,
    has_loaded_part: bool,
    /// Whether a store's place in the slot is computed.
    has_indexed_store: bool,
    /// The stores to the slot and its parts.
    stores: u32,
}

impl Slot {
    pub fn may_be_a_copy(&self) -> bool {
        self.parent == NO_SLOT
            && (self.is_pinned || self.has_pinned_part)
            && self.stores > 0
            && !self.has_indexed_store
            && !self.is_output
    }

    pub fn parts(&self) -> Range<SlotId> {
        self.first_part..self.first_part + SlotId::from(self.parts)
    }
}

/// What a pointer points to: a slot, or with `lane` one lane of a vector slot or some part of one that stays in memory.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub slot: SlotId,
    pub lane: Value,
}

const NOWHERE: Place = Place { slot: NO_SLOT, lane: Value::NONE };
/// A global that has not been looked at yet.
const UNSEEN: Place = Place { slot: NO_SLOT - 1, lane: Value::NONE };

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub block: BlockId,
    pub slot: SlotId,
    pub is_store: bool,
    pub is_one_lane: bool,
}

#[derive(Default)]
pub(super) struct Slots {
    pub slots: Vec<Slot>,
    /// In structured order.
    pub accesses: Vec<Access>,
    pub returns: Vec<BlockId>,
    /// The computed indices that keep something in memory which constants would not.
    pub dynamic_indices: Vec<Value>,
    /// Whether any index keeps something in memory.
    pub has_indexed_memory: bool,
    places: Vec<Place>,
    locals: usize,
}

impl Slots {
    /// Returns whether any access can be promoted.
    pub fn find(&mut self, cx: &mut Context) -> bool {
        self.locals = cx.function.len();
        self.has_indexed_memory = false;
        self.dynamic_indices.clear();
        self.slots.clear();
        self.accesses.clear();
        self.returns.clear();
        self.slots.reserve(USUAL_SLOTS);
        self.accesses.reserve(USUAL_ACCESSES);
        cx.refill_table(&mut self.places, NOWHERE, UNSEEN);
        for index in 0..cx.function.variables.len() {
            self.add_variable(cx, cx.function.variables()[index], false);
        }
        for position in 0..cx.function.order.len() {
            self.scan_block(cx, cx.function.order[position]);
        }

        self.gather_from_parts();
        let stored_first = OnceCell::new();
        for id in 0..self.slots.len() {
            let is_stored_first = || stored_first.get_or_init(|| self.find_stored_first(cx))[id];
            self.slots[id].role = self.choose_role(cx, &self.slots[id], is_stored_first);
        }
        self.accesses.iter().any(|access| self[access.slot].role != Role::Memory)
    }

    /// Leaves the variables in memory whose loads and stores would be split into more parts than `budget` pays for.
    pub fn limit_splitting(&mut self, budget: &mut Budget) {
        if self.slots.len() <= ALLOWED_PARTS || !self.slots.iter().any(|it| it.role == Role::Split && it.is_accessed) {
            return;
        }
        let mut parts = vec![0; self.slots.len()];
        for (id, slot) in self.slots.iter().enumerate().rev() {
            if slot.parent != NO_SLOT && self[slot.parent].role == Role::Split {
                parts[slot.parent as usize] += 1 + parts[id];
            }
        }
        let mut costs = vec![0; self.slots.len()];
        for access in &self.accesses {
            costs[self.root(access.slot) as usize] += usize::saturating_sub(parts[access.slot as usize], ALLOWED_PARTS);
        }
        let roots = 0..self.slots.len() as SlotId;
        let too_costly: Vec<SlotId> = roots.filter(|&id| !budget.try_spend(costs[id as usize])).collect();
        self.keep_in_memory(&too_costly);
    }

    /// Gives up on the whole variable of each of `ids`.
    pub fn keep_in_memory(&mut self, ids: &[SlotId]) {
        for &id in ids {
            let root = self.root(id);
            self.slots[root as usize].role = Role::Memory;
        }
        for id in 0..self.slots.len() {
            let parent = self.slots[id].parent;
            if parent != NO_SLOT && self[parent].role == Role::Memory {
                self.slots[id].role = Role::Memory;
            }
        }
    }

    fn root(&self, mut id: SlotId) -> SlotId {
        while self[id].parent != NO_SLOT {
            id = self[id].parent;
        }
        id
    }

    /// What `pointer` points to, if that is being promoted.
    #[inline]
    pub fn promoted_place(&self, pointer: Value) -> Option<Place> {
        let place = *self.places.get(Context::table_index(pointer, self.locals))?;
        let is_known = pointer.is_global() || pointer.index() < self.locals;
        let slot = self.slots.get(place.slot as usize)?;
        (is_known && slot.role != Role::Memory).then_some(place)
    }

    /// The slot that holds the value of `id`: itself, unless it is a [`Role::Part`].
    pub fn holder(&self, mut id: SlotId) -> SlotId {
        while self[id].role == Role::Part {
            id = self[id].parent;
        }
        id
    }

    /// The indices that lead from the slot `top` down to `id`.
    pub fn path(&self, top: SlotId, mut id: SlotId) -> smallvec::SmallVec<[u32; 4]> {
        let mut path = smallvec::SmallVec::new();
        while id != top && self[id].parent != NO_SLOT {
            path.insert(0, id - self[self[id].parent].first_part);
            id = self[id].parent;
        }
        path
    }

    #[inline(never)]
    fn add_variable(&mut self, cx: &Context, variable: Value, is_output: bool) {
        let Some(ty) = cx.globals.pointee(cx.ty(variable)) else { return };

        self.places[Context::table_index(variable, self.locals)] =
            Place { slot: self.slots.len() as SlotId, ..NOWHERE };
        self.slots.push(Slot {
            ty,
            variable,
            parent: NO_SLOT,
            role: Role::Memory,
            is_output,
            first_part: 0,
            parts: 0,
            depth: 0,
            is_pinned: cx.initializer(variable).is_some_and(|value| !cx.globals.is_constant(value)),
            has_pinned_part: false,
            is_accessed: false,
            has_stored_part: false,
            has_loaded_part: false,
            has_indexed_store: false,
            stores: 0,
        });
    }

    #[inline(always)]
    fn place(&mut self, cx: &mut Context, value: Value) -> Place {
        let index = Context::table_index(value, self.locals);
        if self.places[index].slot == UNSEEN.slot {
            self.places[index] = NOWHERE;
            if cx.globals[value].op == Op::Variable {
                self.consider_global(cx, value);
            }
        }
        self.places[index]
    }

    #[inline(never)]
    fn consider_global(&mut self, cx: &mut Context, variable: Value) {
        let class = StorageClass(cx.globals.literals(variable)[0]);
        let is_output = class == StorageClass::Output && cx.facts.has_private_outputs;
        if (is_output || class == StorageClass::Private)
            && cx.owns(variable)
            && cx.region(variable).mutability == Mutability::Ordinary
        {
            self.add_variable(cx, variable, is_output);
        }
    }

    fn scan_block(&mut self, cx: &mut Context, block: BlockId) {
        let insts = cx.function.block(block).insts;
        for index in 0..insts.len() {
            let inst = cx.function.lists.at(insts, index);
            if !cx.function[inst].op.takes_only_values() {
                self.scan_inst(cx, block, inst);
            }
        }
        for edge in 0..cx.function.edges(block).len() {
            let args = cx.function.edges(block)[edge].args;
            for index in 0..args.len() {
                self.escape(cx, cx.function.resolve(cx.function.lists.at(args, index)));
            }
        }
        if let Terminator::Return(result) = cx.function.block(block).exit {
            if let Some(result) = result {
                self.escape(cx, cx.function.resolve(result));
            }
            self.returns.push(block);
        }
    }

    #[inline(always)]
    fn scan_inst(&mut self, cx: &mut Context, block: BlockId, inst: Value) {
        cx.function.resolve_operands(inst);
        let (op, values) = (cx.function[inst].op, cx.function.values(inst));
        let (Some(&first), count) = (values.first(), values.len()) else { return };
        let place = self.place(cx, first);
        if place.slot != NO_SLOT {
            match op {
                Op::Load | Op::Store if is_replaceable(cx, inst, self[place.slot].is_output) => {
                    self.record(block, place, op == Op::Store)
                }
                _ if op.is_access_chain() => {
                    self.places[inst.index()] = self.follow(cx, place, &cx.function.values(inst)[1..])
                }
                _ => self.pin(place),
            }
        }
        // An index is never a pointer.
        if !op.is_access_chain() {
            for index in 1..count {
                self.escape(cx, cx.function.values(inst)[index]);
            }
        }
    }

    #[inline]
    fn escape(&mut self, cx: &mut Context, value: Value) {
        let place = self.place(cx, value);
        self.pin(place);
    }

    #[inline]
    fn pin(&mut self, place: Place) {
        if let Some(slot) = self.slots.get_mut(place.slot as usize) {
            slot.is_pinned = true;
        }
    }

    #[inline]
    fn record(&mut self, block: BlockId, place: Place, is_store: bool) {
        let slot = &mut self.slots[place.slot as usize];
        slot.is_accessed = true;
        slot.stores += u32::from(is_store);
        slot.has_indexed_store |= is_store && slot.is_pinned && place.lane != Value::NONE;
        self.accesses.push(Access { block, slot: place.slot, is_store, is_one_lane: place.lane != Value::NONE });
    }

    /// Where `indices` lead from `place`. If that is not a slot, the last slot on the way stays in memory.
    #[inline(never)]
    fn follow(&mut self, cx: &Context, mut place: Place, indices: &[Value]) -> Place {
        if place.lane != Value::NONE {
            return place;
        }
        for &index in indices {
            let slot = self[place.slot];
            let count = match cx.globals.member_count(slot.ty) {
                Some(count) if count <= MAX_PARTS && slot.depth < MAX_DEPTH => Some(count),
                _ => None,
            };
            match (cx.index(index), count) {
                (Some(index), Some(count)) if index >= count => {}
                _ if cx.is_vector(slot.ty) => {
                    place.lane = index;
                    continue;
                }
                (Some(index), Some(count)) => {
                    place.slot = self.first_part(cx, place.slot, count) + index;
                    continue;
                }
                _ if slot.is_output => {}
                _ => {
                    self.has_indexed_memory = true;
                    if count.is_some() {
                        self.dynamic_indices.push(index);
                    }
                }
            }
            self.pin(place);
            return Place { lane: index, ..place };
        }
        place
    }

    fn first_part(&mut self, cx: &Context, id: SlotId, count: u32) -> SlotId {
        let whole = self[id];
        if whole.parts == 0 {
            let first_part = self.slots.len() as SlotId;
            self.slots[id as usize].first_part = first_part;
            self.slots[id as usize].parts = count as u16;
            let blank = Slot { parent: id, depth: whole.depth + 1, is_accessed: false, stores: 0, ..whole };
            let types = (0..count).filter_map(|index| cx.globals.member_type(whole.ty, index));
            self.slots.extend(types.map(|ty| Slot { ty, ..blank }));
        }
        self[id].first_part
    }

    /// Parts come after their whole, so one backward sweep sums up each tree.
    fn gather_from_parts(&mut self) {
        for id in (0..self.slots.len()).rev() {
            let slot = &mut self.slots[id];
            slot.is_pinned |= slot.has_pinned_part && slot.is_accessed;
            let part = *slot;
            if let Some(whole) = self.slots.get_mut(part.parent as usize) {
                whole.has_pinned_part |= part.is_pinned || part.has_pinned_part;
                whole.has_stored_part |= part.stores > 0;
                whole.has_loaded_part |= part.is_accessed || part.has_loaded_part;
                whole.has_indexed_store |= part.has_indexed_store;
                whole.stores += part.stores;
            }
        }
    }

    fn choose_role(&self, cx: &Context, slot: &Slot, is_stored_first: impl Fn() -> bool) -> Role {
        let whole = self.slots.get(slot.parent as usize);
        match whole.map(|whole| whole.role) {
            Some(Role::Memory) => return Role::Memory,
            Some(Role::Value | Role::Part) => return Role::Part,
            _ if slot.is_pinned => return Role::Memory,
            _ if slot.parts > 0 && !slot.is_accessed => return Role::Split,
            _ => {}
        }
        // Above this slot there may be a whole access, which has then passed the same tests.
        if !cx.facts.is_plain_data(cx.globals, slot.ty) {
            // An image or the like cannot be a block parameter. It needs none if its one store dominates its loads.
            let is_one_handle = slot.stores == 1
                && slot.parent == NO_SLOT
                && !slot.is_output
                && !slot.has_stored_part
                && !cx.is_vector(slot.ty);
            return if is_one_handle && is_stored_first() { Role::Value } else { Role::Memory };
        }
        if slot.is_output {
            return if slot.stores as usize > self.returns.len().max(1) { Role::Value } else { Role::Memory };
        }
        let is_worth_splitting = slot.has_stored_part || (slot.has_loaded_part && slot.stores > 1);
        if is_worth_splitting && cx.globals[slot.ty].op != Op::TypeMatrix { Role::Split } else { Role::Value }
    }

    /// For the slot of each variable, whether its first access is a store that dominates the others.
    fn find_stored_first(&self, cx: &Context) -> Vec<bool> {
        let mut first_blocks = vec![None; self.slots.len()];
        let mut is_stored_first = vec![false; self.slots.len()];
        for access in &self.accesses {
            let root = self.root(access.slot) as usize;
            match first_blocks[root] {
                None => {
                    first_blocks[root] = Some(access.block);
                    is_stored_first[root] = access.is_store;
                }
                Some(first) => is_stored_first[root] &= cx.structure.dominates(first, access.block),
            }
        }
        is_stored_first
    }

    /// The flags that a value of the slot inherits from its variable.
    pub fn flags(&self, cx: &Context, id: SlotId) -> Flags {
        cx.function.inst(cx.globals, self[id].variable).flags & Flags::RELAXED_PRECISION
    }
}

/// Whether a load or store does no more than pass a value on.
#[inline]
fn is_replaceable(cx: &Context, access: Value, is_output: bool) -> bool {
    let is_decorated = |&value: &Value| cx.is_only_for_storing(value);
    cx.is_plain_access(access) && !(is_output && cx.function.values(access).get(1).is_some_and(is_decorated))
}

impl std::ops::Index<SlotId> for Slots {
    type Output = Slot;

    #[inline]
    fn index(&self, id: SlotId) -> &Slot {
        &self.slots[id as usize]
    }
}
