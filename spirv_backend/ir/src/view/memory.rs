//! What each instruction reads and writes, so that none is moved past one that it depends on.

use rustc_hash::{FxHashMap, FxHashSet};
use spv::{BuiltIn, Decoration, Op, StorageClass};

use super::sites::{Position, Sites};
use super::{StmtKind, View};
use crate::{Effects, Function, Globals, Module, Terminator, Value};

/// Which functions may change more than their own variables and their arguments.
#[derive(Clone, Debug)]
pub struct Callees {
    has_effects: Vec<bool>,
    /// The uniform buffers, which no function can change.
    uniform_buffers: FxHashSet<Value>,
}

impl Callees {
    pub fn of(module: &Module) -> Callees {
        let mut callers = vec![Vec::new(); module.functions.len()];
        let mut pending = Vec::new();
        // Nothing calls the only function.
        let callees = if module.functions.len() == 1 { &[] } else { &module.functions[..] };
        for (index, function) in callees.iter().enumerate() {
            let mut writes = false;
            for &block in &function.order {
                writes |= matches!(function.block(block).exit, Terminator::Exit(_));
                for &inst in function.insts(block) {
                    let operands = function.values(inst);
                    match function[inst].op {
                        Op::FunctionCall => {
                            if let Some(callee) = module.as_function(operands[0]) {
                                callers[callee.index()].push(index);
                            }
                            writes |= operands.iter().any(|&operand| is_outer_pointer(module, function, operand));
                        }
                        Op::Store => writes |= is_outer_pointer(module, function, operands[0]),
                        _ => writes |= Effects::of(function, module, inst).contains(Effects::WRITES),
                    }
                }
            }
            if writes {
                pending.push(index);
            }
        }
        let mut has_effects = vec![false; module.functions.len()];
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut has_effects[index], true) {
                pending.extend(&callers[index]);
            }
        }
        Callees {
            has_effects,
            uniform_buffers: module.all().filter(|&global| is_uniform_buffer(module, global)).collect(),
        }
    }
}

fn class_of(globals: &Globals, function: &Function, value: Value) -> Option<StorageClass> {
    let ty = function.type_of(globals, value);
    if ty == crate::Type::NONE { None } else { globals.storage_class(ty) }
}

/// Whether `value` points to memory outside any function that a shader may write.
fn is_outer_pointer(globals: &Globals, function: &Function, value: Value) -> bool {
    let class = class_of(globals, function, value);
    class.is_some_and(|class| !matches!(class, StorageClass::Function | StorageClass::UniformConstant))
}

/// The memory that a pointer leads into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Memory {
    /// Nothing changes it while the shader runs.
    Constant,
    /// A function's variable or parameter, which nothing else aliases.
    Local(Value),
    /// It belongs to this invocation, but callees reach it.
    Private,
    /// Other invocations may write it, so two reads may differ.
    Shared,
}

pub(super) struct Accesses<'a> {
    callees: &'a Callees,
    /// For each local pointer, the variable or parameter that it is derived from.
    roots: Vec<Value>,
    /// The positions of the statements that write each local, and of those that write anything else, in order.
    local_writes: FxHashMap<Value, Vec<Position>>,
    outer_writes: Vec<Position>,
    /// The positions of all that reads or writes memory that can change.
    touches: Vec<Position>,
}

impl<'a> Accesses<'a> {
    pub fn of(view: &View, sites: &Sites, globals: &Globals, function: &Function, callees: &'a Callees) -> Self {
        let roots = function.all().collect();
        let (local_writes, outer_writes) = Default::default();
        let touches = Vec::with_capacity(sites.list.len());
        let mut accesses = Accesses { callees, roots, local_writes, outer_writes, touches };
        for (position, site) in (0..).zip(&sites.list) {
            if let StmtKind::Run(inst) = view[site.scope][site.index].kind {
                accesses.note(globals, function, inst, position);
            }
        }
        accesses
    }

    fn note(&mut self, globals: &Globals, function: &Function, inst: Value, position: Position) {
        let (op, operands) = (function[inst].op, function.values(inst));
        if matches!(op, Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject) {
            self.roots[inst.index()] = self.root(operands[0]);
            return;
        }
        let effects = Effects::of(function, globals, inst);
        if op == Op::Load && self.memory(globals, function, operands[0]) == Memory::Constant {
            return;
        }
        if effects.intersects(Effects::READS | Effects::WRITES) {
            self.touches.push(position);
        }
        if !effects.contains(Effects::WRITES) {
            return;
        }
        let mut writes_outer = match op {
            Op::Store => false,
            Op::FunctionCall => self.callee_has_effects(globals, operands[0]),
            _ => true,
        };
        for &operand in operands.iter().filter(|&&operand| class_of(globals, function, operand).is_some()) {
            match self.memory(globals, function, operand) {
                Memory::Constant => {}
                Memory::Local(variable) => self.local_writes.entry(variable).or_default().push(position),
                Memory::Private | Memory::Shared => writes_outer = true,
            }
        }
        if writes_outer {
            self.outer_writes.push(position);
        }
    }

    fn callee_has_effects(&self, globals: &Globals, callee: Value) -> bool {
        globals.as_function(callee).is_none_or(|callee| self.callees.has_effects[callee.index()])
    }

    /// Whether `inst` must run even if nothing uses its result.
    pub fn has_effects(&self, globals: &Globals, function: &Function, inst: Value) -> bool {
        let operands = function.values(inst);
        if function[inst].op != Op::FunctionCall {
            return Effects::of(function, globals, inst).contains(Effects::WRITES);
        }
        let is_writable = |&operand: &Value| {
            class_of(globals, function, operand).is_some_and(|class| class != StorageClass::UniformConstant)
        };
        self.callee_has_effects(globals, operands[0]) || operands[1..].iter().any(is_writable)
    }

    fn root(&self, pointer: Value) -> Value {
        if pointer.is_global() { pointer } else { self.roots[pointer.index()] }
    }

    pub fn memory(&self, globals: &Globals, function: &Function, pointer: Value) -> Memory {
        let root = self.root(pointer);
        match class_of(globals, function, pointer) {
            Some(StorageClass::Function) => Memory::Local(root),
            Some(StorageClass::Private) => Memory::Private,
            Some(StorageClass::UniformConstant | StorageClass::PushConstant) => Memory::Constant,
            Some(StorageClass::Input) if root.is_global() => {
                let built_in = globals.decoration_word(root, Decoration::BuiltIn).map(BuiltIn);
                if built_in == Some(BuiltIn::HelperInvocation) { Memory::Shared } else { Memory::Constant }
            }
            Some(StorageClass::Uniform) if self.callees.uniform_buffers.contains(&root) => Memory::Constant,
            _ => Memory::Shared,
        }
    }

    /// Whether a statement strictly between two positions may write `memory`.
    pub fn is_written_between(&self, memory: Memory, after: Position, before: Position) -> bool {
        match memory {
            Memory::Constant => false,
            Memory::Local(variable) => {
                self.local_writes.get(&variable).is_some_and(|it| any_between(it, after, before))
            }
            Memory::Private | Memory::Shared => any_between(&self.outer_writes, after, before),
        }
    }

    pub fn is_touched_between(&self, after: Position, before: Position) -> bool {
        any_between(&self.touches, after, before)
    }
}

fn is_uniform_buffer(globals: &Globals, global: Value) -> bool {
    let crate::Inst { op, ty, .. } = globals[global];
    op == Op::Variable
        && globals.storage_class(ty) == Some(StorageClass::Uniform)
        && globals
            .pointee(ty)
            .is_some_and(|held| globals.has_decoration(globals.innermost_element(held), Decoration::Block))
}

fn any_between(sorted: &[Position], after: Position, before: Position) -> bool {
    sorted.get(sorted.partition_point(|&position| position <= after)).is_some_and(|&position| position < before)
}
