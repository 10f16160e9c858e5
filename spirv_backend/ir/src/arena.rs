//! Instructions, the handles that name them, and the pools that hold long lists of operands.

use std::fmt;
use std::hash::Hasher;
use std::hint::cold_path;
use std::ops::{Index, IndexMut, Range};

use rustc_hash::FxHasher;
use spv::Op;

use crate::annotation::Annotations;

/// An instruction or parameter of the current function or, with the top bit set, a global.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u32);

const GLOBAL: u32 = 1 << 31;

impl Value {
    /// No value, for dense tables. It is never an operand.
    pub const NONE: Value = Value(u32::MAX);

    #[inline]
    pub const fn local(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub const fn global(index: usize) -> Self {
        Self(index as u32 | GLOBAL)
    }

    #[inline]
    pub const fn is_global(self) -> bool {
        self.0 & GLOBAL != 0
    }

    #[inline]
    pub const fn is_local(self) -> bool {
        !self.is_global()
    }

    /// The position in its arena.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & !GLOBAL) as usize
    }

    /// The position in a table over a function's own values. A global's is past the end, so `get` finds nothing.
    #[inline]
    pub const fn local_index(self) -> usize {
        self.0 as usize
    }

    /// A number that no other local or global value has.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The type that this global declares.
    #[inline]
    pub const fn as_type(self) -> Type {
        Type(self)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Value::NONE => f.write_str("none"),
            _ => write!(f, "{}{}", if self.is_global() { 'g' } else { 'v' }, self.index()),
        }
    }
}

/// A global that declares a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(Value);

impl Type {
    /// The type of an instruction that has no result type.
    pub const NONE: Type = Type(Value::NONE);

    /// The type as an operand, or as the target of a decoration.
    #[inline]
    pub const fn value(self) -> Value {
        self.0
    }
}

impl From<Type> for Value {
    #[inline]
    fn from(ty: Type) -> Value {
        ty.0
    }
}

bitflags::bitflags! {
    /// The commonest decorations, and what decides whether an unused global is written.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        const NON_UNIFORM = 1;
        const RELAXED_PRECISION = 1 << 1;
        const NO_CONTRACTION = 1 << 2;
        /// A global that is written even if unused. An optimiser may clear this.
        const KEEP = 1 << 3;
        /// A global that means something even if unused, such as an export or the `WorkgroupSize` constant.
        const PINNED = 1 << 4;
        /// A pointer type that other types may name before its pointee is complete.
        const FORWARD = 1 << 5;
    }
}

/// How many values an instruction holds in itself.
const HELD_VALUES: usize = 4;

/// One instruction. It holds up to four values and one literal itself; a longer list is in a pool of its [`Arena`].
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub flags: Flags,
    pub ty: Type,
    value_count: u16,
    literal_count: u16,
    /// The values, padded with `NONE`. If they are pooled, the first says where they start.
    values: [Value; HELD_VALUES],
    /// The one literal, or where they start in the pool, or 0.
    literal: u32,
}

const _: () = assert!(size_of::<Inst>() == 32);

impl Inst {
    /// Whether this global is written even if nothing uses it.
    #[inline]
    pub fn is_kept(&self) -> bool {
        self.flags.intersects(Flags::KEEP | Flags::PINNED)
    }

    #[inline(always)]
    fn holds_values(&self) -> bool {
        usize::from(self.value_count) <= HELD_VALUES
    }

    #[inline(always)]
    fn holds_literals(&self) -> bool {
        self.literal_count <= 1
    }

    #[inline(always)]
    fn holds_operands(&self) -> bool {
        self.holds_values() && self.holds_literals()
    }

    #[inline(always)]
    fn pooled_values(&self) -> Range<usize> {
        let start = self.values[0].0 as usize;
        start..start + usize::from(self.value_count)
    }

    #[inline(always)]
    fn pooled_literals(&self) -> Range<usize> {
        self.literal as usize..self.literal as usize + usize::from(self.literal_count)
    }
}

/// A run of words in an arena's pool of literals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Literals {
    start: u32,
    len: u32,
}

/// A place in the source, made by [`Globals::line_at`](crate::Globals::line_at).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Line(pub(crate) u32);

impl Line {
    pub const NONE: Line = Line(0);
}

/// One word of an instruction whose operands come in SPIR-V's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Value(Value),
    Literal(u32),
}

/// A side table that is needed at all starts with room for each instruction, up to this many.
const MAX_FIRST_ROOM: usize = 128;

/// Instructions with their operands and side tables.
#[derive(Clone, Debug, Default)]
pub struct Arena {
    insts: Vec<Inst>,
    values: Vec<Value>,
    literals: Vec<u32>,
    /// As long as the last instruction that has a line needs.
    lines: Vec<Line>,
    pub(crate) annotations: Annotations,
    /// The bit that this arena's values have set.
    tag: u32,
}

impl Arena {
    /// An arena for globals, with room for so many instructions and pooled literals.
    pub(crate) fn for_globals(insts: usize, literals: usize) -> Self {
        Self {
            tag: GLOBAL,
            insts: Vec::with_capacity(insts),
            literals: Vec::with_capacity(literals),
            ..Self::default()
        }
    }

    /// Makes room for `insts` more instructions.
    pub fn reserve(&mut self, insts: usize) {
        reserve(&mut self.insts, insts);
    }

    /// The number of instructions ever added: the size of a dense table over them.
    #[inline]
    pub fn len(&self) -> usize {
        self.insts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.insts.is_empty()
    }

    pub(crate) fn capacity(&self) -> usize {
        self.insts.capacity()
    }

    /// Every value added so far, oldest first. The iterator does not borrow the arena.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Value> + use<> {
        (self.tag..self.tag + self.insts.len() as u32).map(Value)
    }

    /// Adds an instruction that is in no block, or a global that is not interned.
    #[inline]
    pub fn add(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Value {
        let inst = self.draft(op, ty, values, literals);
        self.push(inst)
    }

    /// An instruction to [`push`](Arena::push) on this arena. It is inlined, since most callers know how many operands
    /// they have.
    #[inline(always)]
    pub fn draft(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Inst {
        const NONE: Value = Value::NONE;
        let held_values = match *values {
            [] => [NONE; HELD_VALUES],
            [a] => [a, NONE, NONE, NONE],
            [a, b] => [a, b, NONE, NONE],
            [a, b, c] => [a, b, c, NONE],
            [a, b, c, d] => [a, b, c, d],
            _ => [Value(self.pool_values(values)), NONE, NONE, NONE],
        };
        let literal = match *literals {
            [] => 0,
            [only] => only,
            _ => self.pool_operand_words(literals),
        };
        // A count that does not fit is past SPIR-V's limit, which the writer reports for the shortened instruction too.
        let value_count = u16::try_from(values.len()).unwrap_or(u16::MAX);
        let literal_count = u16::try_from(literals.len()).unwrap_or(u16::MAX);
        Inst { op, flags: Flags::empty(), ty, value_count, literal_count, values: held_values, literal }
    }

    /// Adds a [draft](Arena::draft) of this arena.
    #[inline(always)]
    pub fn push(&mut self, draft: Inst) -> Value {
        let value = Value(self.insts.len() as u32 | self.tag);
        self.insts.push(draft);
        value
    }

    /// Frees what the newest draft took of the pools.
    #[inline]
    pub(crate) fn discard(&mut self, draft: &Inst) {
        if !draft.holds_values() {
            self.values.truncate(draft.pooled_values().start);
        }
        if !draft.holds_literals() {
            self.literals.truncate(draft.pooled_literals().start);
        }
    }

    /// Gives `value` another opcode and operands. Its type, flags, line and annotations stay.
    pub fn rewrite(&mut self, value: Value, op: Op, values: &[Value], literals: &[u32]) {
        let Inst { flags, ty, .. } = self[value];
        self[value] = Inst { flags, ..self.draft(op, ty, values, literals) };
    }

    /// Adds a copy of `value`, with its flags, line and annotations.
    #[inline]
    pub fn duplicate(&mut self, value: Value) -> Value {
        let inst = self[value];
        let copy = self.push(inst);
        if !inst.holds_operands() || self.has_side_tables() {
            self.duplicate_rest(value, copy);
        }
        copy
    }

    #[inline(never)]
    fn duplicate_rest(&mut self, value: Value, copy: Value) {
        let inst = self[value];
        if !inst.holds_values() {
            self[copy].values[0] = Value(self.values.len() as u32);
            self.values.extend_from_within(inst.pooled_values());
        }
        if !inst.holds_literals() {
            self[copy].literal = self.literals.len() as u32;
            self.literals.extend_from_within(inst.pooled_literals());
        }
        self.set_line(copy, self.line(value));
        self.duplicate_annotations(value, copy);
    }

    /// Adds a copy of `value` from another arena, with its flags, line and annotations. Local operands are copied as
    /// they are, for the caller to map.
    #[inline]
    pub fn import(&mut self, from: &Arena, value: Value) -> Value {
        let inst = &from[value];
        let copy = self.push(*inst);
        if !inst.holds_operands() || from.has_side_tables() {
            self.import_rest(from, value, copy);
        }
        copy
    }

    #[inline(never)]
    fn import_rest(&mut self, from: &Arena, value: Value, copy: Value) {
        self.rewrite(copy, from[value].op, from.values(value), from.literals(value));
        self.set_line(copy, from.line(value));
        from.annotations(value).for_each(|annotation| self.annotate(copy, annotation));
    }

    #[inline(always)]
    fn has_side_tables(&self) -> bool {
        !self.lines.is_empty() || !self.annotations.is_empty()
    }

    /// The id operands of an instruction of this arena.
    #[inline(always)]
    pub fn values_of<'a>(&'a self, inst: &'a Inst) -> &'a [Value] {
        if inst.holds_values() {
            return &inst.values[..inst.value_count.into()];
        }
        cold_path();
        &self.values[inst.pooled_values()]
    }

    /// The operand words of an instruction of this arena that are not ids.
    #[inline(always)]
    pub fn literals_of<'a>(&'a self, inst: &'a Inst) -> &'a [u32] {
        if inst.holds_literals() {
            return &std::slice::from_ref(&inst.literal)[..inst.literal_count.into()];
        }
        &self.literals[inst.pooled_literals()]
    }

    /// The id operands of `value`.
    #[inline]
    pub fn values(&self, value: impl Into<Value>) -> &[Value] {
        self.values_of(&self[value.into()])
    }

    #[inline]
    pub fn values_mut(&mut self, value: Value) -> &mut [Value] {
        self.check_owns(value);
        let inst = &mut self.insts[value.index()];
        if inst.holds_values() {
            return &mut inst.values[..inst.value_count.into()];
        }
        cold_path();
        &mut self.values[inst.pooled_values()]
    }

    /// The operand words of `value` that are not ids.
    #[inline]
    pub fn literals(&self, value: impl Into<Value>) -> &[u32] {
        self.literals_of(&self[value.into()])
    }

    pub fn literals_mut(&mut self, value: Value) -> &mut [u32] {
        self.check_owns(value);
        let inst = &mut self.insts[value.index()];
        if inst.holds_literals() {
            return &mut std::slice::from_mut(&mut inst.literal)[..inst.literal_count.into()];
        }
        &mut self.literals[inst.pooled_literals()]
    }

    /// Whether two instructions of this arena have the same opcode, type and operands.
    #[inline(always)]
    pub fn are_alike(&self, a: &Inst, b: &Inst) -> bool {
        if (a.op, a.ty, a.value_count, a.literal_count) != (b.op, b.ty, b.value_count, b.literal_count) {
            return false;
        }
        if a.holds_operands() { a.values == b.values && a.literal == b.literal } else { self.have_same_operands(a, b) }
    }

    #[inline(never)]
    fn have_same_operands(&self, a: &Inst, b: &Inst) -> bool {
        self.values_of(a).iter().eq(self.values_of(b)) && self.literals_of(a).iter().eq(self.literals_of(b))
    }

    /// A hash of `salt`, and of what makes instructions [alike](Arena::are_alike).
    #[inline(always)]
    pub fn hash(&self, inst: &Inst, salt: u32) -> u32 {
        let pair = |low: u32, high: u32| u64::from(high) << u32::BITS | u64::from(low);
        let mut hasher = FxHasher::default();
        hasher.write_u64(pair(inst.ty.0.0, inst.op.0.into()));
        if inst.holds_operands() {
            let [a, b, c, d] = inst.values;
            hasher.write_u64(pair(a.0, b.0));
            hasher.write_u64(pair(c.0, d.0));
            hasher.write_u32(inst.literal);
        } else {
            hasher = self.hash_operands(inst, hasher);
        }
        hasher.write_u32(salt);
        hasher.finish() as u32
    }

    #[inline(never)]
    fn hash_operands(&self, inst: &Inst, mut hasher: FxHasher) -> FxHasher {
        self.values_of(inst).iter().for_each(|value| hasher.write_u32(value.0));
        self.literals_of(inst).iter().for_each(|&word| hasher.write_u32(word));
        hasher
    }

    #[inline]
    pub(crate) fn first_room(&self) -> usize {
        self.insts.capacity().min(MAX_FIRST_ROOM)
    }

    /// Returns where they start.
    #[inline(never)]
    fn pool_values(&mut self, values: &[Value]) -> u32 {
        let start = self.values.len() as u32;
        if self.values.capacity() == 0 {
            self.values = Vec::with_capacity(self.first_room());
        }
        self.values.extend_from_slice(values);
        start
    }

    /// Returns where they start.
    #[inline(never)]
    fn pool_operand_words(&mut self, words: &[u32]) -> u32 {
        self.pool_words(words).start
    }

    /// Stores words that belong to no instruction, such as the parameters of a loop control.
    #[inline]
    pub fn pool_words(&mut self, words: &[u32]) -> Literals {
        match *words {
            [] => Literals::default(),
            [only] => self.pool_literals(|pool| pool.push(only)),
            _ => self.pool_literals(|pool| pool.extend_from_slice(words)),
        }
    }

    /// Stores a name, which has no zero byte.
    pub(crate) fn pool_name(&mut self, name: &[u8]) -> Literals {
        let (whole, last) = crate::string::split_utf8(name);
        self.pool_literals(|pool| {
            for &chunk in whole {
                pool.push(u32::from_le_bytes(chunk));
            }
            pool.push(last);
        })
    }

    #[inline(always)]
    fn pool_literals(&mut self, add: impl FnOnce(&mut Vec<u32>)) -> Literals {
        let start = self.literals.len();
        if self.literals.capacity() == 0 {
            self.literals = Vec::with_capacity(self.first_room());
        }
        add(&mut self.literals);
        Literals { start: start as u32, len: (self.literals.len() - start) as u32 }
    }

    #[inline(always)]
    fn check_owns(&self, value: Value) {
        debug_assert_eq!(value.0 & GLOBAL, self.tag, "{value:?} belongs to another arena");
    }

    #[inline]
    pub fn pooled_literals(&self, literals: Literals) -> &[u32] {
        &self.literals[literals.start as usize..literals.start as usize + literals.len as usize]
    }

    #[inline]
    pub fn line(&self, value: Value) -> Line {
        self.lines.get(value.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set_line(&mut self, value: Value, line: Line) {
        if let Some(slot) = self.lines.get_mut(value.index()) {
            *slot = line;
        } else if line != Line::NONE {
            self.push_line(value, line);
        }
    }

    #[inline(never)]
    fn push_line(&mut self, value: Value, line: Line) {
        self.lines.resize(value.index(), Line::NONE);
        self.lines.push(line);
    }

    /// Forgets every name and line.
    pub fn strip_debug_info(&mut self) {
        self.lines.clear();
        self.strip_names();
    }
}

/// [`Vec::reserve`], which takes twice as long to make a first allocation.
#[inline]
pub(crate) fn reserve<T>(table: &mut Vec<T>, additional: usize) {
    if table.capacity() == 0 {
        *table = Vec::with_capacity(additional);
    } else {
        table.reserve(additional);
    }
}

impl Index<Value> for Arena {
    type Output = Inst;

    #[inline]
    fn index(&self, value: Value) -> &Inst {
        self.check_owns(value);
        &self.insts[value.index()]
    }
}

impl IndexMut<Value> for Arena {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut Inst {
        self.check_owns(value);
        &mut self.insts[value.index()]
    }
}

impl Index<Type> for Arena {
    type Output = Inst;

    #[inline]
    fn index(&self, ty: Type) -> &Inst {
        &self[ty.0]
    }
}
