//! What every pass over a function is given.

use ir::spv::Op;
use ir::{BlockId, Effects, Flags, Function, Globals, Merge, Structure, Terminator, Type, Value};
use smallvec::SmallVec;

use crate::bound::BoundBuffers;
use crate::debug::Notes;
use crate::facts::Facts;
use crate::memory::Regions;
use crate::opcode::{as_glsl, from_glsl};

/// Filling this many entries of a table takes about as long as a visit to one instruction.
const GLOBALS_FILLED_PER_LOCAL: usize = 32;

/// A short list of operands.
pub(crate) type Values = SmallVec<[Value; 8]>;

/// A function with its surroundings. Between passes it has no unreachable code, and `structure` is up to date.
pub(crate) struct Context<'a> {
    pub function: &'a mut Function,
    pub globals: &'a mut Globals,
    pub structure: &'a mut Structure,
    pub regions: &'a mut Regions,
    pub bound: &'a mut BoundBuffers,
    pub facts: &'a Facts,
    /// For an entry point, the globals that its callees use, in order. It has the others to itself.
    pub callee_globals: Option<&'a [Value]>,
    pub debug: Option<&'a mut Notes>,
}

impl Context<'_> {
    /// The operation that defines a local or global value, with GLSL.std.450 [in its own range](crate::opcode).
    #[inline(always)]
    pub fn op(&self, value: Value) -> Op {
        if value.is_local() { self.local_op(value) } else { self.globals[value].op }
    }

    /// [`Context::op`] of a value that is known to be local.
    #[inline(always)]
    pub fn local_op(&self, inst: Value) -> Op {
        let op = self.function[inst].op;
        if op == Op::ExtInst { self.extended_op(inst) } else { op }
    }

    #[inline]
    fn extended_op(&self, inst: Value) -> Op {
        match (self.function.values(inst), self.function.literals(inst)) {
            (&[set, ..], &[number, ..]) if self.globals.is_glsl_set(set) => from_glsl(ir::spv::Glsl(number)),
            _ => Op::ExtInst,
        }
    }

    /// The operands of `value` if it is a local instruction `op`, which is a core one.
    #[inline]
    pub fn operands_if(&self, value: Value, op: Op) -> Option<&[Value]> {
        (value.is_local() && self.function[value].op == op).then(|| self.function.values(value))
    }

    /// The operands of a local instruction, without the set of an extended one.
    #[inline(always)]
    pub fn args(&self, inst: Value) -> &[Value] {
        let first = usize::from(self.function[inst].op == Op::ExtInst);
        &self.function.values(inst)[first..]
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.function.type_of(self.globals, value)
    }

    #[inline]
    pub fn is_vector(&self, ty: Type) -> bool {
        self.globals[ty].op == Op::TypeVector
    }

    #[inline]
    pub fn lane_count(&self, value: Value) -> u32 {
        self.globals.component_count(self.ty(value))
    }

    /// Whether [`Context::lane_count`] is right for each operand of `inst`. It is not if an id gives a vector's length.
    #[inline]
    pub fn can_count_operand_lanes(&self, inst: Value) -> bool {
        let is_sized_by_id = |ty: Type| ty != Type::NONE && self.globals[ty].op == Op::TypeVectorIdEXT;
        !self.facts.has_long_vectors || !self.function.values(inst).iter().any(|&it| is_sized_by_id(self.ty(it)))
    }

    /// The vector and lane that `scalar` is extracted from.
    #[inline]
    pub fn extracted_lane(&self, scalar: Value) -> Option<(Value, u32)> {
        match (self.operands_if(scalar, Op::CompositeExtract)?, self.function.literals(scalar)) {
            (&[vector], &[lane]) if self.is_vector(self.ty(vector)) => Some((vector, lane)),
            _ => None,
        }
    }

    /// Whether two types are integers, or vectors of them, that differ in signedness at most.
    pub fn differ_in_sign(&self, a: Type, b: Type) -> bool {
        let globals = &*self.globals;
        let shape = |ty| {
            let integer = crate::fold::scalar_type(globals, ty).filter(|scalar| scalar.is_integer())?;
            Some((integer.to_signed(), globals.component_count(ty)))
        };
        shape(a).is_some_and(|ours| Some(ours) == shape(b))
    }

    /// The value of a constant index.
    #[inline]
    pub fn index(&self, value: Value) -> Option<u32> {
        self.globals.scalar_bits(value)?.try_into().ok()
    }

    /// The type that `indices` lead to from the pointer `base`.
    #[inline]
    pub fn type_at(&self, base: Value, indices: &[Value]) -> Option<Type> {
        let mut ty = self.globals.pointee(self.ty(base))?;
        for &index in indices {
            // A computed index picks among parts of one type, so the first stands for it.
            ty = self.globals.member_type(ty, self.index(index).unwrap_or(0))?;
        }
        Some(ty)
    }

    /// The number and type of the part of `ty` that `index` picks, if that is a constant within bounds.
    #[inline]
    pub fn part_in_bounds(&self, ty: Type, index: Value) -> Option<(u32, Type)> {
        let index = self.index(index)?;
        if index >= self.globals.member_count(ty)? {
            return None;
        }
        Some((index, self.globals.member_type(ty, index)?))
    }

    /// The initializer of a local or global `Variable`.
    #[inline]
    pub fn initializer(&self, variable: Value) -> Option<Value> {
        self.function.arena_of(self.globals, variable).values(variable).first().copied()
    }

    /// Whether `value` has a decoration such as a rounding mode, and so may only be stored.
    #[inline]
    pub fn is_only_for_storing(&self, value: Value) -> bool {
        value.is_local() && self.function.is_decorated(value)
    }

    #[inline(always)]
    pub fn effects(&self, inst: Value) -> Effects {
        Effects::of(self.function, self.globals, inst)
    }

    /// Whether no other function that runs in the same invocation names `global`.
    pub fn owns(&self, global: Value) -> bool {
        self.callee_globals.is_some_and(|used| used.binary_search(&global).is_err())
            && !self.globals[global].flags.contains(Flags::PINNED)
    }

    /// Whether `inst` may run in `block`, where the program would not have run it.
    #[inline]
    pub fn is_speculatable(&mut self, inst: Value, block: BlockId) -> bool {
        let op = self.function[inst].op;
        // A promise such as `NoSignedWrap` holds only where the program runs the instruction.
        if self.function.is_decorated(inst) {
            return false;
        }
        if op.is_access_chain() {
            return self.is_in_bounds(inst);
        }
        if op == Op::Load {
            return self.is_plain_access(inst) && self.is_always_loadable(self.function.values(inst)[0], block);
        }
        if op.is_integer_division() {
            let divisor = crate::fold::splat(self.globals, self.function.values(inst)[1]);
            return divisor.is_some_and(|divisor| divisor.signed().as_i64() > 0);
        }
        self.effects(inst).is_empty() && !self.is_cooperative(self.function[inst].ty)
    }

    /// Every invocation of a scope must take part in arithmetic on these types.
    #[inline]
    pub fn is_cooperative(&self, ty: Type) -> bool {
        ty != Type::NONE && self.globals[ty].op.is_cooperative_matrix_type()
    }

    /// Adds an instruction that is in no block yet, at the line of `origin`.
    pub fn add(&mut self, op: Op, ty: Type, args: &[Value], literals: &[u32], origin: Value) -> Value {
        let inst = match as_glsl(op) {
            Some(glsl) => self.function.add(Op::ExtInst, ty, &prepend(self.globals.glsl_set(), args), &[glsl.0]),
            None => self.function.add(op, ty, args, literals),
        };
        let line = self.function.line(origin);
        self.function.set_line(inst, line);
        inst
    }

    /// Adds an instruction at the end of `block`, at the line of its terminator.
    pub fn append(&mut self, block: BlockId, op: Op, ty: Type, args: &[Value]) -> Value {
        let inst = self.function.add(op, ty, args, &[]);
        let line = self.function.block(block).line;
        self.function.set_line(inst, line);
        self.function.append(block, inst);
        inst
    }

    /// Makes `header` a `switch (0)` whose one case is `body`: it runs once, and may break to `merge`.
    pub fn switch_once(&mut self, header: BlockId, body: BlockId, merge: BlockId) {
        let zero = self.globals.const_u32(0);
        let cases = self.function.add_cases(body.into(), []);
        let header = self.function.block_mut(header);
        header.merge = Merge::selection(merge);
        header.exit = Terminator::Switch(zero, cases);
    }

    /// Brings the order of blocks and `structure` up to date after edits.
    pub fn refresh(&mut self) {
        ir::edit::refresh(self.function, self.globals, self.structure);
        self.bound.forget();
    }

    /// The index of a local or global value in a table from [`Context::refill_table`]. `locals` is the number of
    /// local values when the table was made.
    #[inline]
    pub fn table_index(value: Value, locals: usize) -> usize {
        value.index() + if value.is_global() { locals } else { 0 }
    }

    /// Gives each local value the entry `local`, and each global that the function names the entry `global`.
    pub fn refill_table<T: Copy>(&mut self, table: &mut Vec<T>, local: T, global: T) {
        let locals = self.function.len();
        if table.is_empty() {
            table.reserve(locals + self.globals.len() + USUAL_TABLE_LENGTH);
        }
        table.resize(locals + self.globals.len(), global);
        table[..locals].fill(local);
        // To fill them all for each of many small functions would take quadratic time.
        if self.globals.len() > GLOBALS_FILLED_PER_LOCAL * locals {
            self.function.visit_operands(|operand| {
                if operand.is_global() {
                    table[Context::table_index(*operand, locals)] = global;
                }
            });
        } else {
            table[locals..].fill(global);
        }
    }
}

/// The flags of an instruction that does the work of two. It is relaxed only if both were.
#[inline]
pub(crate) fn joint_flags(a: Flags, b: Flags) -> Flags {
    (a | b).difference(Flags::RELAXED_PRECISION) | (a & b)
}

#[inline]
pub(crate) fn prepend(first: Value, rest: &[Value]) -> Values {
    let mut values = Values::new();
    values.push(first);
    rest.iter().for_each(|&value| values.push(value));
    values
}

/// Tables start with room to spare, or each larger function would move them.
const USUAL_TABLE_LENGTH: usize = 128;

/// Makes `table` hold `len` copies of `value`, keeping its memory.
#[inline]
pub(crate) fn refill<T: Clone>(table: &mut Vec<T>, len: usize, value: T) {
    table.clear();
    if table.capacity() < len {
        // A new table spares the copy of the old one's contents.
        *table = Vec::with_capacity(len.max(USUAL_TABLE_LENGTH).max(2 * table.capacity()));
    }
    table.resize(len, value);
}
