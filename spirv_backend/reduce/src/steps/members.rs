//! Removes the members of structs that no instruction selects.

use ir::spv::{Capability, Op};
use ir::{Annotation, Arena, Function, Globals, Module, Type, Value};
use rustc_hash::FxHashSet;

use super::{Change, drop_operand};
use crate::candidate::{Candidate, instructions, written_functions};

/// Each struct's last member comes first, so that a removal never renumbers one that is still to be tried.
pub(super) fn unused(candidate: &Candidate) -> Vec<Change> {
    let module = &candidate.module;
    if candidate.target.is_some() || module.has_capability(Capability::UntypedPointersKHR) {
        return Vec::new();
    }
    let (mut selected, mut fixed) = (FxHashSet::default(), FxHashSet::default());
    for function in written_functions(module).into_iter().map(|id| module.function(id)) {
        for inst in instructions(function) {
            selected.extend(
                selections(module, function, inst).into_iter().map(|selection| (selection.structure, selection.member)),
            );
            if !allows_any_struct(function[inst].op) {
                let operands =
                    function.values(inst).iter().map(|&operand| function.type_of(module, function.resolve(operand)));
                operands.chain([function[inst].ty]).for_each(|ty| fix(module, ty, &mut fixed));
            }
        }
    }
    for global in module.all().filter(|&global| module[global].op == Op::SpecConstantOp) {
        module.values(global).iter().for_each(|&operand| fix(module, module[operand].ty, &mut fixed));
    }
    let structs =
        module.all().map(Value::as_type).filter(|&ty| module[ty].op == Op::TypeStruct && !fixed.contains(&ty));
    let members = structs.flat_map(|ty| (0..module.values(ty).len() as u32).rev().map(move |member| (ty, member)));
    members.filter(|member| !selected.contains(member)).map(|(ty, member)| Change::RemoveMember(ty, member)).collect()
}

/// Other instructions prescribe the members of a struct that they take or give.
fn allows_any_struct(op: Op) -> bool {
    op.is_access_chain()
        || op.moves_data()
        || matches!(
            op,
            Op::Load | Op::Store | Op::CopyObject | Op::CopyMemory | Op::Select | Op::FunctionCall | Op::ArrayLength
        )
}

/// Marks `ty` and all that it holds or points to.
fn fix(globals: &Globals, ty: Type, fixed: &mut FxHashSet<Type>) {
    let mut pending = vec![ty];
    while let Some(ty) = pending.pop() {
        if ty != Type::NONE && fixed.insert(ty) {
            pending.extend(globals.values(ty).iter().map(|part| part.as_type()));
        }
    }
}

/// An index of an instruction that selects a member of a struct.
struct Selection {
    structure: Type,
    member: u32,
    /// Its place among the instruction's values if it is an access chain, and otherwise among its literals.
    position: usize,
}

fn selections(globals: &Globals, function: &Function, inst: Value) -> Vec<Selection> {
    let type_of = |index: usize| function.type_of(globals, function.resolve(function.values(inst)[index]));
    let literals = || function.literals(inst).iter().copied().enumerate().collect();
    let (mut ty, indices): (_, Vec<(usize, u32)>) = match function[inst].op {
        Op::AccessChain | Op::InBoundsAccessChain => {
            let constant = |&index: &Value| globals.scalar_bits(function.resolve(index)).unwrap_or(0) as u32;
            (globals.pointee(type_of(0)), function.values(inst).iter().map(constant).enumerate().skip(1).collect())
        }
        Op::ArrayLength => (globals.pointee(type_of(0)), literals()),
        Op::CompositeExtract => (Some(type_of(0)), literals()),
        Op::CompositeInsert => (Some(type_of(1)), literals()),
        _ => return Vec::new(),
    };
    let mut selections = Vec::new();
    for (position, member) in indices {
        let Some(structure) = ty else { break };
        if globals[structure].op == Op::TypeStruct {
            selections.push(Selection { structure, member, position });
        }
        ty = globals.member_type(structure, member);
    }
    selections
}

/// A struct keeps one member at least.
pub(super) fn remove(module: &mut Module, structure: Type, member: u32) {
    if module.values(structure).len() <= (member as usize).max(1) {
        return;
    }
    for id in written_functions(module) {
        let (globals, function) = (&mut module.globals, &mut module.functions[id.index()]);
        for inst in instructions(function) {
            renumber(globals, function, inst, structure, member);
            if (function[inst].op, function[inst].ty) == (Op::CompositeConstruct, structure) {
                drop_operand(function, inst, member);
            }
        }
    }
    for global in module.all() {
        if module[global].ty == structure
            && matches!(module[global].op, Op::ConstantComposite | Op::SpecConstantComposite)
        {
            drop_operand(module, global, member);
        }
    }
    drop_operand(module, structure.value(), member);
    renumber_annotations(module, structure, member);
}

fn renumber(globals: &mut Globals, function: &mut Function, inst: Value, structure: Type, removed: u32) {
    for Selection { structure: of, member, position } in selections(globals, function, inst) {
        match function[inst].op {
            _ if of != structure || member < removed => {}
            Op::AccessChain | Op::InBoundsAccessChain => {
                let ty = function.type_of(globals, function.resolve(function.values(inst)[position]));
                function.values_mut(inst)[position] = globals.const_scalar(ty, (member - 1).into());
            }
            _ => function.literals_mut(inst)[position] = member - 1,
        }
    }
}

fn renumber_annotations(globals: &mut Globals, structure: Type, removed: u32) {
    let old = Arena::clone(globals);
    globals.retain_annotations(structure, |annotation| annotation.member.is_none_or(|member| member < removed));
    for annotation in old.annotations(structure) {
        if let Some(member) = annotation.member.filter(|&member| member > removed) {
            globals.annotate(structure, Annotation { member: Some(member - 1), ..annotation });
        }
    }
}
