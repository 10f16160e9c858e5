//! What a pointer may point to, and whether two pointers overlap.

use std::ops::Range;

use ir::spv::{BuiltIn, Decoration, MemoryAccess, Op, StorageClass};
use ir::{Effects, Globals, Type, Value};
use smallvec::SmallVec;

use crate::context::Context;

/// A set of alias classes, one bit for each. Pointers whose sets are disjoint never overlap.
///
/// A storage class whose variables cannot alias has several bits, and each variable takes one of them. A write to one
/// variable then seldom hides what is known of another, and the test is still a single `&`.
pub(crate) type AliasSet = u64;

const fn alias_classes(bits: Range<u32>) -> AliasSet {
    (ALL >> (AliasSet::BITS - (bits.end - bits.start))) << bits.start
}

pub(crate) const ALL: AliasSet = AliasSet::MAX;
/// Any two buffers may be bound to the same memory.
pub(crate) const BUFFERS: AliasSet = alias_classes(0..1);
/// Ray payloads, and whatever else has no class of its own.
const OTHERS: AliasSet = alias_classes(1..2);
/// Shared variables are implicitly coherent (GLSL 4.60 §4.3.8), so each trip of a loop may find them changed.
pub(crate) const WORKGROUP: AliasSet = alias_classes(2..24);
pub(crate) const OUTPUTS: AliasSet = alias_classes(24..40);
/// The invocation's `Function` and `Private` variables.
const OWN: AliasSet = alias_classes(40..64);
/// For memory that nothing writes.
const READ_ONLY: AliasSet = 0;

/// A buffer with this many kinds of struct in it is not searched further, and counts as volatile.
const MAX_INNER_STRUCTS: usize = 64;

/// How the contents of memory can change, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mutability {
    Immutable,
    /// By this invocation's writes, and at its barriers.
    Ordinary,
    /// At any time, so each load reads afresh.
    Coherent,
    /// And even an unused load must happen.
    Volatile,
}

/// The memory behind a pointer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub aliases: AliasSet,
    pub mutability: Mutability,
    /// Whether no other variable has the same memory.
    is_distinct: bool,
}

impl Region {
    /// Whether only this invocation can see the memory, and only while it runs.
    pub fn is_own(self) -> bool {
        self.aliases & !OWN == 0
    }

    pub fn is_output(self) -> bool {
        self.aliases & OUTPUTS != 0 && self.is_distinct
    }

    pub fn is_workgroup_variable(self) -> bool {
        self.aliases & WORKGROUP != 0 && self.is_distinct
    }
}

/// The regions of global variables and of pointer types, worked out when first needed.
#[derive(Default)]
pub(crate) struct Regions(Vec<Option<Region>>);

impl Regions {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    fn of(&mut self, globals: &Globals, global: Value) -> Region {
        match self.0.get(global.index()) {
            Some(&Some(region)) => region,
            _ => self.classify(globals, global),
        }
    }

    #[inline(never)]
    fn classify(&mut self, globals: &Globals, global: Value) -> Region {
        let region = if globals[global].op.is_variable() {
            of_variable(globals, global)
        } else {
            of_type(globals, global.as_type())
        };
        self.0.resize(self.0.len().max(globals.len()), None);
        self.0[global.index()] = Some(region);
        region
    }
}

/// The one among the adjacent `classes` that `variable` takes.
fn one_of(classes: AliasSet, variable: Value) -> AliasSet {
    let offset = variable.index() as u32 % classes.count_ones();
    1 << (classes.trailing_zeros() + offset)
}

/// What the decorations of a variable, its block and the block's members say.
#[derive(Default)]
struct Qualifiers {
    at_least: Option<Mutability>,
    is_block: bool,
    is_buffer_block: bool,
}

impl Qualifiers {
    fn read(&mut self, globals: &Globals, target: Value) {
        for annotation in globals.annotations(target) {
            let mut raise = |mutability| self.at_least = self.at_least.max(Some(mutability));
            match annotation.decoration.unwrap_or_default() {
                Decoration::Volatile => raise(Mutability::Volatile),
                Decoration::Coherent => raise(Mutability::Coherent),
                Decoration::BuiltIn if annotation.arguments.words().iter().any(|&word| can_change(BuiltIn(word))) => {
                    raise(Mutability::Coherent)
                }
                Decoration::Block => self.is_block = true,
                Decoration::BufferBlock => self.is_buffer_block = true,
                _ => {}
            }
        }
    }

    fn of_pointee(globals: &Globals, pointer: Type) -> Qualifiers {
        let mut qualifiers = Qualifiers::default();
        match globals.pointee(pointer).map(|ty| globals.innermost_element(ty)) {
            Some(block) if globals[block].op == Op::TypeStruct => {
                qualifiers.read(globals, block.value());
                let is_buffer = matches!(
                    globals.storage_class(pointer),
                    Some(StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer)
                );
                if is_buffer || qualifiers.is_buffer_block {
                    qualifiers.at_least = qualifiers.at_least.max(of_inner_structs(globals, block));
                }
            }
            Some(_) => {}
            None => qualifiers.at_least = Some(Mutability::Volatile),
        }
        qualifiers
    }
}

/// What the members of the structs within `block` ask for.
fn of_inner_structs(globals: &Globals, block: Type) -> Option<Mutability> {
    let mut structs = SmallVec::<[Type; 8]>::from_slice(&[block]);
    let mut qualifiers = Qualifiers::default();
    for next in 0..MAX_INNER_STRUCTS {
        let Some(&outer) = structs.get(next) else { return qualifiers.at_least };
        for member in globals.values(outer) {
            let inner = globals.innermost_element(member.as_type());
            if globals[inner].op == Op::TypeStruct && structs.len() < MAX_INNER_STRUCTS && !structs.contains(&inner) {
                qualifiers.read(globals, inner.value());
                structs.push(inner);
            }
        }
    }
    Some(Mutability::Volatile)
}

/// A demote, a reported hit or a shader call changes these inputs.
fn can_change(built_in: BuiltIn) -> bool {
    matches!(built_in, BuiltIn::HelperInvocation | BuiltIn::RayTmaxKHR)
}

fn of_variable(globals: &Globals, variable: Value) -> Region {
    let mut qualifiers = Qualifiers::of_pointee(globals, globals[variable].ty);
    qualifiers.read(globals, variable);
    let (aliases, mutability, is_distinct) = match StorageClass(globals.literals(variable)[0]) {
        // The qualifiers of an image are about its texels.
        StorageClass::UniformConstant => {
            return Region { aliases: READ_ONLY, mutability: Mutability::Immutable, is_distinct: true };
        }
        StorageClass::Input | StorageClass::PushConstant => (READ_ONLY, Mutability::Immutable, true),
        StorageClass::Uniform if !qualifiers.is_buffer_block => (READ_ONLY, Mutability::Immutable, true),
        // Even a `readonly` buffer may be written through another name.
        StorageClass::Uniform | StorageClass::StorageBuffer => (BUFFERS, Mutability::Ordinary, false),
        StorageClass::Private => (one_of(OWN, variable), Mutability::Ordinary, true),
        StorageClass::Output => (one_of(OUTPUTS, variable), Mutability::Ordinary, true),
        // Workgroup blocks all start at the same address.
        StorageClass::Workgroup if qualifiers.is_block || globals[variable].op != Op::Variable => {
            (WORKGROUP, Mutability::Ordinary, false)
        }
        StorageClass::Workgroup => (one_of(WORKGROUP, variable), Mutability::Ordinary, true),
        StorageClass::TaskPayloadWorkgroupEXT => (OTHERS | BUFFERS | WORKGROUP, Mutability::Ordinary, false),
        _ => (OTHERS | BUFFERS, Mutability::Ordinary, false),
    };
    Region { aliases, mutability: mutability.max(qualifiers.at_least.unwrap_or(mutability)), is_distinct }
}

/// The region of a pointer that is not known to come from one variable.
fn of_type(globals: &Globals, pointer: Type) -> Region {
    let qualifiers = Qualifiers::of_pointee(globals, pointer);
    let (aliases, mutability) = match globals.storage_class(pointer) {
        Some(StorageClass::Function | StorageClass::Private) => (OWN, Mutability::Ordinary),
        Some(StorageClass::UniformConstant) => (READ_ONLY, Mutability::Immutable),
        Some(StorageClass::PhysicalStorageBuffer) if qualifiers.is_block => {
            (BUFFERS, qualifiers.at_least.unwrap_or(Mutability::Ordinary))
        }
        Some(StorageClass::PhysicalStorageBuffer) => (BUFFERS, qualifiers.at_least.unwrap_or(Mutability::Coherent)),
        _ => (!OWN, Mutability::Volatile),
    };
    Region { aliases, mutability, is_distinct: false }
}

/// How the memory of one pointer relates to that of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlap {
    Disjoint,
    Same,
    /// The second is a part of the first, reached by the indices from this one on.
    Contains(usize),
    /// The first is a part of the second.
    Within,
    Unknown,
}

impl Context<'_> {
    /// The pointer that the access chains behind `pointer` start from.
    #[inline]
    pub fn root(&self, pointer: Value) -> Value {
        let mut pointer = self.function.resolve(pointer);
        while pointer.is_local()
            && (self.function[pointer].op.is_access_chain() || self.function[pointer].op == Op::CopyObject)
        {
            pointer = self.function.resolve(self.function.values(pointer)[0]);
        }
        pointer
    }

    /// The base and indices of an access chain. Any other pointer is its own base.
    #[inline]
    pub fn chain(&self, pointer: Value) -> (Value, &[Value]) {
        if pointer.is_local() && self.function[pointer].op.is_access_chain() {
            let values = self.function.values(pointer);
            (values[0], &values[1..])
        } else {
            (pointer, &[])
        }
    }

    #[inline(always)]
    pub fn region(&mut self, pointer: Value) -> Region {
        let root = self.root(pointer);
        let ir::Inst { op, ty, .. } = self.function.inst(self.globals, root);
        if root.is_local() && op == Op::Variable {
            return Region { aliases: one_of(OWN, root), mutability: Mutability::Ordinary, is_distinct: true };
        }
        self.regions.of(self.globals, if root.is_global() && op.is_variable() { root } else { ty.value() })
    }

    /// Whether a load or store has no memory operand that orders it or makes it visible.
    #[inline]
    pub fn is_plain_access(&self, inst: Value) -> bool {
        let hints = MemoryAccess::Aligned | MemoryAccess::Nontemporal;
        self.function.literals(inst).first().is_none_or(|&mask| mask & !hints.0 == 0)
    }

    /// Whether a load or store must happen even if nothing depends on it.
    #[inline]
    pub fn is_volatile_access(&mut self, inst: Value) -> bool {
        self.function.literals(inst).first().is_some_and(|&mask| MemoryAccess(mask).contains(MemoryAccess::Volatile))
            || self.region(self.function.values(inst)[0]).mutability == Mutability::Volatile
    }

    /// The alias classes that an instruction other than a plain load or store may read or write.
    pub fn aliases_reached(&mut self, inst: Value, effects: Effects) -> AliasSet {
        if effects.contains(Effects::UNKNOWN) {
            return ALL;
        }
        let is_access = matches!(self.function[inst].op, Op::Load | Op::Store | Op::ExtInst);
        let mut aliases = if is_access { 0 } else { !OWN };
        for index in 0..self.function.values(inst).len() {
            let operand = self.function.resolve(self.function.values(inst)[index]);
            let ty = self.ty(operand);
            if ty != Type::NONE && self.globals.storage_class(ty).is_some() {
                aliases |= self.region(operand).aliases;
            }
        }
        aliases
    }

    /// Whether `pointer` is always valid in `block`, and its memory never changes.
    pub fn is_always_loadable(&mut self, pointer: Value, block: ir::BlockId) -> bool {
        let pointer = self.function.resolve(pointer);
        if self.region(pointer).mutability != Mutability::Immutable {
            return false;
        }
        let (base, _) = self.chain(pointer);
        base.is_global()
            && !self.is_descriptor_array(base)
            && self.is_in_bounds(pointer)
            && self.is_bound_in(pointer, block)
    }

    /// Whether each index of `pointer` is a constant that its type has room for. Any other may make even the access chain
    /// undefined.
    pub fn is_in_bounds(&self, pointer: Value) -> bool {
        let (base, indices) = self.chain(pointer);
        let step = |ty, &index: &Value| self.part_in_bounds(ty, index).map(|(_, part)| part);
        self.globals.pointee(self.ty(base)).and_then(|ty| indices.iter().try_fold(ty, step)).is_some()
    }

    /// Whether `inst` is an access chain that computes which descriptor to use. Drivers fetch the descriptor there, so
    /// it stays where its index is known to be valid and uniform.
    pub fn picks_a_descriptor(&self, inst: Value) -> bool {
        matches!(self.chain(inst), (base, [index, ..]) if index.is_local() && self.is_descriptor_array(base))
    }

    /// Its elements may be unbound, or bound to the same memory.
    pub fn is_descriptor_array(&self, base: Value) -> bool {
        let ty = self.ty(base);
        let is_array = |ty: Type| self.globals[ty].op.is_array_type();
        matches!(
            self.globals.storage_class(ty),
            Some(StorageClass::UniformConstant | StorageClass::Uniform | StorageClass::StorageBuffer)
        ) && self.globals.pointee(ty).is_none_or(is_array)
    }

    /// Compares two pointers whose alias sets intersect.
    pub fn overlap(&mut self, first: Value, second: Value) -> Overlap {
        if first == second {
            return Overlap::Same;
        }
        let ((base, ours), (other_base, theirs)) = (self.chain(first), self.chain(second));
        if base != other_base {
            let are_apart = self.root(first) != self.root(second)
                && self.region(first).is_distinct
                && self.region(second).is_distinct;
            return if are_apart { Overlap::Disjoint } else { Overlap::Unknown };
        }
        let mut differing = ours.iter().zip(theirs).filter(|(a, b)| a != b).peekable();
        if differing.peek().is_none() {
            return match ours.len().cmp(&theirs.len()) {
                std::cmp::Ordering::Less => Overlap::Contains(ours.len()),
                std::cmp::Ordering::Equal => Overlap::Same,
                std::cmp::Ordering::Greater => Overlap::Within,
            };
        }
        let may_alias = self.is_descriptor_array(base) && (ours[0] != theirs[0] || self.is_nested_array(base));
        if !may_alias && differing.any(|(&a, &b)| self.are_unequal(a, b)) {
            Overlap::Disjoint
        } else {
            Overlap::Unknown
        }
    }

    fn is_nested_array(&self, base: Value) -> bool {
        let element = self.globals.pointee(self.ty(base)).and_then(|array| self.globals.element_type(array));
        element.is_none_or(|element| self.globals[element].op != Op::TypeStruct)
    }

    /// Whether two indices are the same value, or none, plus different constants.
    fn are_unequal(&self, a: Value, b: Value) -> bool {
        let split = |index: Value| match (self.globals.scalar_bits(index), self.operands_if(index, Op::IAdd)) {
            (Some(offset), _) => (Value::NONE, offset),
            (_, Some(&[base, offset])) => self.globals.scalar_bits(offset).map_or((index, 0), |offset| (base, offset)),
            _ => (index, 0),
        };
        let ((a, a_offset), (b, b_offset)) = (split(a), split(b));
        a == b && a_offset != b_offset
    }
}
