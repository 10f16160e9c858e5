//! Makes a function whole again after instructions or edges have been taken from it.
//!
//! An operand whose definition is gone, or no longer dominates it, becomes undefined. Where its type does not allow
//! that, as for a pointer, its user goes too.

use ir::spv::{Capability, Op, since};
use ir::{BlockId, FunctionId, Globals, Module, Structure, Terminator, Type, Value};
use rustc_hash::FxHashSet;

/// Fails if a terminator or an edge needs a value that is gone and cannot be undefined, or if a branch has one
/// target twice in a version that forbids it.
pub(crate) fn repair(module: &mut Module, id: FunctionId) -> Option<()> {
    let structure = Structure::of(module, module.function(id));
    let plain = PlainTypes::of(module);
    let needs_two_targets = module.version >= since::DISTINCT_BRANCH_TARGETS;
    let (globals, function) = (&mut module.globals, &mut module.functions[id.index()]);
    // This resolves every operand.
    function.visit_operands(|_| {});
    let types: Vec<Type> = function.all().map(|value| function[value].ty).collect();
    let mut homes = vec![BlockId::NONE; function.len()];
    function.params().iter().chain(function.variables()).for_each(|value| homes[value.index()] = function.entry());
    for block in function.order.clone() {
        let mut mend = |operand: &mut Value, homes: &[BlockId]| {
            let is_there = |home: BlockId| home != BlockId::NONE && structure.dominates(home, block);
            if operand.is_local() && !is_there(homes[operand.index()]) {
                let ty = types[operand.index()];
                if !plain.contains(ty) {
                    return false;
                }
                *operand = globals.undef(ty);
            }
            true
        };
        for param in function.block_params(block) {
            homes[param.index()] = block;
        }
        function.lists.retain(&mut function.blocks[block.index()].insts, |inst| {
            let is_whole = function.arena.values_mut(inst).iter_mut().all(|operand| mend(operand, &homes));
            homes[inst.index()] = if is_whole { block } else { BlockId::NONE };
            is_whole
        });
        let mut is_whole =
            !matches!(function.block(block).exit, Terminator::Branch(_, [a, b]) if a.to == b.to && needs_two_targets);
        function.visit_exit_operands(block, |operand| is_whole &= mend(operand, &homes));
        if !is_whole {
            return None;
        }
    }
    Some(())
}

/// The types that `OpUndef` and `OpConstantNull` may have.
pub(crate) struct PlainTypes(FxHashSet<Type>);

impl PlainTypes {
    pub fn of(module: &Module) -> Self {
        let mut plain = FxHashSet::default();
        for ty in module.all().map(Value::as_type) {
            let mut parts = module.values(ty).iter().map(|part| plain.contains(&part.as_type()));
            let is_plain = match module[ty].op {
                Op::TypeBool => true,
                Op::TypeInt | Op::TypeFloat => {
                    arithmetic_capability(module, ty).is_none_or(|needed| module.has_capability(needed))
                }
                Op::TypeStruct => parts.all(|is_plain| is_plain),
                Op::TypeRuntimeArray => false,
                _ => module.element_type(ty).is_some() && parts.next() == Some(true),
            };
            if is_plain {
                plain.insert(ty);
            }
        }
        PlainTypes(plain)
    }

    pub fn contains(&self, ty: Type) -> bool {
        self.0.contains(&ty)
    }
}

/// Without this capability, a narrow number can only be loaded, stored and converted.
fn arithmetic_capability(globals: &Globals, ty: Type) -> Option<Capability> {
    match (globals[ty].op, globals.literals(ty)) {
        (Op::TypeInt, [8, _]) => Some(Capability::Int8),
        (Op::TypeInt, [16, _]) => Some(Capability::Int16),
        (Op::TypeFloat, [16, ..]) => Some(Capability::Float16),
        _ => None,
    }
}
