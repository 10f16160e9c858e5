//! Gives each value the next id when it is first named, and notes who names which variables and functions.

use smallvec::SmallVec;
use spv::Op;

use crate::{BlockId, Function, FunctionId, Module, Value};

pub(super) struct Ids<'a> {
    module: &'a Module,
    pub next: u32,
    globals: Vec<Slot>,
    /// The ids of the current function's values, then of its blocks; 0 where there is none yet.
    pub locals: Vec<u32>,
    first_label: usize,
    /// Who is naming globals now: `THE_MODULE`, or a number that rises with each function.
    user: u32,
    /// The variables and functions that each user has named, one user after another.
    pub uses: SmallVec<[Value; 32]>,
    /// The functions that have an id, in that order.
    pub functions: SmallVec<[FunctionId; 8]>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    id: u32,
    /// No user up to this one needs to be noted again. It is 0 until there is an id.
    user: u32,
}

const THE_MODULE: u32 = 1;
/// Later than every user: for a global whose uses are never noted.
const UNTRACKED: u32 = u32::MAX;

impl<'a> Ids<'a> {
    pub fn new(module: &'a Module) -> Self {
        Ids {
            module,
            next: 1,
            globals: vec![Slot::default(); module.globals.len()],
            locals: Vec::with_capacity(module.functions.iter().map(ids_in).max().unwrap_or(0)),
            first_label: 0,
            user: THE_MODULE,
            uses: SmallVec::new(),
            functions: SmallVec::new(),
        }
    }

    /// Begins the function at `position` in `functions`.
    pub fn enter(&mut self, position: usize, function: &Function) {
        self.user = THE_MODULE + 1 + position as u32;
        self.first_label = function.len();
        self.locals.clear();
        self.locals.resize(ids_in(function), 0);
    }

    pub fn leave(&mut self) {
        self.user = THE_MODULE;
    }

    /// The id of a global or of a resolved local value.
    #[inline(always)]
    pub fn of(&mut self, value: Value) -> u32 {
        if value.is_local() { self.of_local(value.index()) } else { self.of_global(value) }
    }

    /// The id of any operand of the current `function`.
    #[inline(always)]
    pub fn of_operand(&mut self, function: &Function, operand: Value) -> u32 {
        // A value that has an id was not replaced.
        match self.locals.get(operand.local_index()) {
            None => self.of_global(operand),
            Some(0) => self.of_replaced_or_later(function, operand),
            Some(&id) => id,
        }
    }

    #[inline(never)]
    fn of_replaced_or_later(&mut self, function: &Function, local: Value) -> u32 {
        self.of(function.resolve(local))
    }

    #[inline(always)]
    pub fn of_global(&mut self, global: Value) -> u32 {
        let slot = self.globals[global.index()];
        if slot.user >= self.user { slot.id } else { self.note_use(global) }
    }

    #[inline]
    pub fn of_block(&mut self, block: BlockId) -> u32 {
        self.of_local(self.first_label + block.index())
    }

    #[inline(always)]
    pub fn of_local(&mut self, index: usize) -> u32 {
        let id = &mut self.locals[index];
        if *id == 0 {
            *id = self.next;
            self.next += 1;
        }
        *id
    }

    /// The id of a global that has been named.
    #[inline]
    pub fn existing(&self, global: Value) -> Option<u32> {
        Some(self.globals[global.index()].id).filter(|&id| id != 0)
    }

    #[inline(never)]
    fn note_use(&mut self, global: Value) -> u32 {
        let op = self.module[global].op;
        if op.is_variable() || op == Op::Function {
            return self.note_tracked_use(global);
        }
        self.globals[global.index()] = Slot { id: self.next, user: UNTRACKED };
        self.next += 1;
        self.next - 1
    }

    #[inline(never)]
    fn note_tracked_use(&mut self, global: Value) -> u32 {
        self.uses.push(global);
        let slot = &mut self.globals[global.index()];
        slot.user = self.user;
        if slot.id == 0 {
            slot.id = self.next;
            self.next += 1;
            if let Some(function) = self.module.as_function(global) {
                self.functions.push(function);
            }
        }
        slot.id
    }
}

fn ids_in(function: &Function) -> usize {
    function.len() + function.blocks.len()
}
