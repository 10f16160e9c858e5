//! The module's arena, and the interning of what is in it.

use std::ops::{Deref, DerefMut};

use hashbrown::HashTable;
use smallvec::SmallVec;
use spv::{Decoration, Op, StorageClass};

use crate::string::string_bytes;
use crate::types::NumericTypes;
use crate::{Arena, Flags, FunctionId, Inst, Line, Type, Value, decode_string, encode_string};

/// Types, constants, variables, functions, strings and imported sets. It dereferences to their [`Arena`].
#[derive(Clone, Debug)]
pub struct Globals {
    arena: Arena,
    /// Each interned value with its hash, so that growing the table reads no operands.
    interned: HashTable<(u32, Value)>,
    pub(crate) numeric: NumericTypes,
    glsl_set: Value,
    locations: Vec<Location>,
}

/// What a [`Line`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// A [string](Globals::string).
    pub file: Value,
    pub line: u32,
    pub column: u32,
}

/// Enough for most shaders, so that the tables seldom grow.
const USUAL_GLOBALS: usize = 112;
/// Most of these are names.
const USUAL_LITERALS: usize = 256;

impl Globals {
    pub(crate) fn new() -> Self {
        Globals {
            arena: Arena::for_globals(USUAL_GLOBALS, USUAL_LITERALS),
            interned: HashTable::with_capacity(USUAL_GLOBALS),
            numeric: [[Type::NONE; _]; _],
            glsl_set: Value::NONE,
            locations: Vec::new(),
        }
    }

    /// The one global with this opcode, type and operands. Use [`Arena::add`] for a nominal one.
    #[inline]
    pub fn intern(&mut self, op: Op, ty: Type, values: &[Value], literals: &[u32]) -> Value {
        self.intern_with_stride(op, ty, values, literals, None)
    }

    #[inline]
    pub(crate) fn intern_with_stride(
        &mut self,
        op: Op,
        ty: Type,
        values: &[Value],
        literals: &[u32],
        stride: Option<u32>,
    ) -> Value {
        let draft = self.arena.draft(op, ty, values, literals);
        self.intern_draft(&draft, stride)
    }

    fn intern_draft(&mut self, draft: &Inst, stride: Option<u32>) -> Value {
        let arena = &mut self.arena;
        let hash = arena.hash(draft, stride.unwrap_or(0));
        let may_have_stride = draft.ty == Type::NONE;
        let is_equal = |&(other_hash, other): &(u32, Value)| {
            other_hash == hash
                && arena.are_alike(draft, &arena[other])
                && (!may_have_stride || arena.decoration_word(other, Decoration::ArrayStride) == stride)
        };
        if let Some(&(_, found)) = self.interned.find(widen(hash), is_equal) {
            arena.discard(draft);
            return found;
        }
        let value = arena.push(*draft);
        if let Some(stride) = stride {
            arena.decorate(value, Decoration::ArrayStride, &[stride]);
        }
        self.interned.insert_unique(widen(hash), (hash, value), |entry| widen(entry.0));
        value
    }

    /// Declares a variable that holds a `pointee`.
    pub fn variable(&mut self, class: StorageClass, pointee: Type, initializer: Option<Value>) -> Value {
        let pointer = self.type_pointer(class, pointee);
        self.add(Op::Variable, pointer, initializer.as_slice(), &[class.0])
    }

    /// Has a global written even if nothing uses it.
    pub fn keep(&mut self, global: impl Into<Value>) {
        self.arena[global.into()].flags |= Flags::KEEP;
    }

    /// An `OpString`.
    pub fn string(&mut self, text: &str) -> Value {
        self.intern_text(Op::String, text)
    }

    /// The extended instruction set called `name`: see [`spv::set`].
    pub fn import_set(&mut self, name: &str) -> Value {
        let set = self.intern_text(Op::ExtInstImport, name);
        if name == spv::set::GLSL {
            self.glsl_set = set;
        }
        set
    }

    /// The set `GLSL.std.450`.
    #[inline]
    pub fn glsl_set(&mut self) -> Value {
        if self.glsl_set == Value::NONE { self.import_set(spv::set::GLSL) } else { self.glsl_set }
    }

    #[inline]
    pub fn is_glsl_set(&self, set: Value) -> bool {
        set == self.glsl_set
    }

    /// Whether the instructions of `set` have no effect on what the module computes.
    pub fn is_non_semantic_set(&self, set: Value) -> bool {
        let mut name = string_bytes(self.literals(set));
        !self.is_glsl_set(set) && spv::set::NON_SEMANTIC_PREFIX.bytes().all(|byte| name.next() == Some(byte))
    }

    fn intern_text(&mut self, op: Op, text: &str) -> Value {
        let words: SmallVec<[u32; 16]> = encode_string(text).collect();
        self.intern(op, Type::NONE, &[], &words)
    }

    /// The text of a string, or the name of a set.
    pub fn text(&self, global: Value) -> String {
        decode_string(self.literals(global))
    }

    /// The function that `value` names, if it names one.
    #[inline]
    pub fn as_function(&self, value: Value) -> Option<FunctionId> {
        (value.is_global() && self[value].op == Op::Function).then(|| FunctionId(self.literals(value)[0]))
    }

    /// A handle for a place in the source.
    pub fn line_at(&mut self, location: Location) -> Line {
        if self.locations.last() != Some(&location) {
            self.locations.push(location);
        }
        Line(self.locations.len() as u32)
    }

    /// A handle that differs from every other, for a caller that keeps more about it than the place.
    pub fn distinct_line_at(&mut self, location: Location) -> Line {
        self.locations.push(location);
        self.line_at(location)
    }

    #[inline]
    pub fn location(&self, line: Line) -> Option<Location> {
        // Lines count from 1, so `Line::NONE` wraps past the end.
        self.locations.get((line.0 as usize).wrapping_sub(1)).copied()
    }

    /// Makes every line of the module stand for no place.
    pub fn forget_locations(&mut self) {
        self.locations.clear();
    }
}

/// The table takes its buckets from the low bits of a hash and its tags from the high ones.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Deref for Globals {
    type Target = Arena;

    #[inline]
    fn deref(&self) -> &Arena {
        &self.arena
    }
}

impl DerefMut for Globals {
    #[inline]
    fn deref_mut(&mut self) -> &mut Arena {
        &mut self.arena
    }
}
