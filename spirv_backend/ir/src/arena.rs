//! Instructions, the handles that name them, and the pools that hold their operands.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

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

/// One instruction. Its operands are in the pools of its [`Arena`].
#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub flags: Flags,
    pub ty: Type,
    /// Where the values start. If there are literals, the slot after the values says where those start.
    start: u32,
    values: u16,
    literals: u16,
}

const _: () = assert!(size_of::<Inst>() == 16);

impl Inst {
    /// Whether this global is written even if nothing uses it.
    #[inline]
    pub fn is_kept(&self) -> bool {
        self.flags.intersects(Flags::KEEP | Flags::PINNED)
    }

    #[inline]
    fn value_range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.values)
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

const USUAL_VALUES_PER_INST: usize = 3;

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
    pub(crate) fn for_globals() -> Self {
        Self { tag: GLOBAL, ..Self::default() }
    }

    /// Makes room for `insts` more instructions of the usual size.
    pub fn reserve(&mut self, insts: usize) {
        self.insts.reserve(insts);
        self.values.reserve(insts * USUAL_VALUES_PER_INST);
        self.literals.reserve(insts);
    }

    /// The number of instructions ever added: the size of a dense table over them.
    #[inline]
    pub fn len(&self) -> usize {
        self.insts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.insts.is_empty()
    }

    /// Every value added so far, oldest first. The iterator does not borrow the arena.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Value> + use<> {
        (self.tag..self.tag + self.insts.len() as u32).map(Value)
    }

    /// Adds an instruction that is in no block, or a global that is not interned.
    #[inline]
    pub fn add(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Value {
        let value = Value(self.insts.len() as u32 | self.tag);
        let inst = self.pool_operands(op, Flags::empty(), ty, values, literals);
        self.insts.push(inst);
        value
    }

    /// Gives `value` another opcode and operands. Its type, flags, line and annotations stay.
    pub fn rewrite(&mut self, value: Value, op: Op, values: &[Value], literals: &[u32]) {
        let Inst { flags, ty, .. } = self[value];
        self[value] = self.pool_operands(op, flags, ty, values, literals);
    }

    /// Adds a copy of `value`, with its flags, line and annotations.
    pub fn duplicate(&mut self, value: Value) -> Value {
        let (inst, copy) = (self[value], Value(self.insts.len() as u32 | self.tag));
        self.insts.push(Inst { start: self.values.len() as u32, ..inst });
        self.values.extend_from_within(inst.value_range());
        if inst.literals > 0 {
            self.values.push(Value(self.literals.len() as u32));
            self.literals.extend_from_within(self.literal_range(&inst));
        }
        self.set_line(copy, self.line(value));
        self.duplicate_annotations(value, copy);
        copy
    }

    /// Adds a copy of `value` from another arena, with its flags, line and annotations. Local operands are copied as
    /// they are, for the caller to map.
    pub fn import(&mut self, from: &Arena, value: Value) -> Value {
        let inst = from[value];
        let copy = self.add(inst.op, inst.ty, from.values(value), from.literals(value));
        self[copy].flags = inst.flags;
        self.set_line(copy, from.line(value));
        from.annotations(value).for_each(|annotation| self.annotate(copy, annotation));
        copy
    }

    #[inline(always)]
    fn pool_operands(&mut self, op: Op, flags: Flags, ty: Type, values: &[Value], literals: &[u32]) -> Inst {
        let start = self.values.len() as u32;
        // A count that does not fit is past SPIR-V's limit, which the writer reports for the shortened instruction too.
        let values = &values[..values.len().min(u16::MAX.into())];
        let literals = &literals[..literals.len().min(u16::MAX.into())];
        append_few(&mut self.values, values);
        if !literals.is_empty() {
            self.values.push(Value(self.literals.len() as u32));
            append_few(&mut self.literals, literals);
        }
        Inst { op, flags, ty, start, values: values.len() as u16, literals: literals.len() as u16 }
    }

    /// The values and literals of an instruction of this arena.
    #[inline(always)]
    pub fn operands(&self, inst: &Inst) -> (&[Value], &[u32]) {
        let literals = if inst.literals == 0 { &[] } else { &self.literals[self.literal_range(inst)] };
        (&self.values[inst.value_range()], literals)
    }

    /// The id operands of `value`.
    #[inline]
    pub fn values(&self, value: impl Into<Value>) -> &[Value] {
        &self.values[self[value.into()].value_range()]
    }

    #[inline]
    pub fn values_mut(&mut self, value: Value) -> &mut [Value] {
        let range = self[value].value_range();
        &mut self.values[range]
    }

    /// The operand words of `value` that are not ids.
    #[inline]
    pub fn literals(&self, value: impl Into<Value>) -> &[u32] {
        &self.literals[self.literal_range(&self[value.into()])]
    }

    #[inline]
    pub fn literals_mut(&mut self, value: Value) -> &mut [u32] {
        let range = self.literal_range(&self[value]);
        &mut self.literals[range]
    }

    #[inline]
    fn literal_range(&self, inst: &Inst) -> Range<usize> {
        if inst.literals == 0 {
            return 0..0;
        }
        let start = self.values[inst.value_range().end].0 as usize;
        start..start + usize::from(inst.literals)
    }

    /// Stores words that belong to no instruction, such as the parameters of a loop control.
    pub fn pool_literals(&mut self, words: impl IntoIterator<Item = u32>) -> Literals {
        let start = self.literals.len();
        self.literals.extend(words);
        Literals { start: start as u32, len: (self.literals.len() - start) as u32 }
    }

    #[inline]
    pub fn pooled_literals(&self, literals: Literals) -> &[u32] {
        &self.literals[literals.start as usize..][..literals.len as usize]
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
            self.lines.resize(value.index(), Line::NONE);
            self.lines.push(line);
        }
    }

    /// Forgets every name and line.
    pub fn strip_debug_info(&mut self) {
        self.lines.clear();
        self.strip_names();
    }
}

/// Spares the usual one or two operands a call of `memcpy`.
#[inline(always)]
fn append_few<T: Copy>(pool: &mut Vec<T>, items: &[T]) {
    match *items {
        [] => {}
        [only] => pool.push(only),
        [first, second] => pool.extend_from_slice(&[first, second]),
        _ => pool.extend_from_slice(items),
    }
}

impl Index<Value> for Arena {
    type Output = Inst;

    #[inline]
    fn index(&self, value: Value) -> &Inst {
        debug_assert_eq!(value.0 & GLOBAL, self.tag, "{value:?} belongs to another arena");
        &self.insts[value.index()]
    }
}

impl IndexMut<Value> for Arena {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut Inst {
        debug_assert_eq!(value.0 & GLOBAL, self.tag, "{value:?} belongs to another arena");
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
