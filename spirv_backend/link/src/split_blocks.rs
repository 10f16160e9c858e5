//! Makes each member of a block a varying of its own, so that the other passes can treat it by itself.
//!
//! `out Data { vec2 uv; vec3 normal; }` becomes `out vec2 uv; out vec3 normal;`, at the same locations.
//!
//! Vulkan matches a block only with a block, so both sides are split or neither is.

use ir::interface::StageVariable;
use ir::{Flags, Module, Value};

use crate::edits::Edits;
use crate::uses::Site;
use crate::varyings::{self, Side, Varying};

/// Returns whether it split any.
pub fn run((producer, outputs): (&mut Module, &Side), (consumer, inputs): (&mut Module, &Side)) -> bool {
    let mut has_split = false;
    for input in &inputs.varyings {
        if can_split(consumer, input)
            && let Some(output) = varyings::partner(input, inputs, outputs)
            && output.places == input.places
            && can_split(producer, output)
        {
            split(producer, output);
            split(consumer, input);
            has_split = true;
        }
    }
    has_split
}

/// The position of the member's index among the operands of an access chain. An index over vertices comes first.
fn member_position(block: &Varying) -> usize {
    1 + usize::from(block.parts[0].arrayed)
}

/// Whether the code only ever reaches one member at a time.
fn can_split(module: &Module, block: &Varying) -> bool {
    let is_direct = |site: &Site| module.function(site.function).values(site.inst)[0] == block.variable;
    let names_member = |site: &Site| {
        let member = module.function(site.function).values(site.inst).get(member_position(block));
        member.is_some_and(|&index| index.is_global() && module.scalar_bits(index).is_some())
    };
    block.parts[0].member.is_some()
        && module.values(block.variable).is_empty()
        && !block.uses.escapes
        && !block.uses.loads.iter().chain(&block.uses.stores).any(is_direct)
        && block.uses.chains.iter().filter(|site| is_direct(site)).all(names_member)
}

fn split(module: &mut Module, block: &Varying) {
    let mut members = vec![Value::NONE; block.parts.len()];
    for part in &block.parts {
        if let Some((_, index)) = part.member {
            members[index as usize] = declare_member(module, part);
        }
    }
    let mut edits = Edits::default();
    for &site in &block.uses.chains {
        let mut operands = module.function(site.function).values(site.inst).to_vec();
        if operands[0] != block.variable {
            continue;
        }
        let index = module.scalar_bits(operands.remove(member_position(block))).unwrap_or(0);
        operands[0] = members[index as usize];
        let function = module.function_mut(site.function);
        if let [whole] = operands[..] {
            function.replace(site.inst, whole);
            edits.remove(site);
        } else {
            let op = function[site.inst].op;
            function.rewrite(site.inst, op, &operands, &[]);
        }
    }
    edits.apply(module);
    varyings::retire(module, block.variable);
}

fn declare_member(module: &mut Module, part: &StageVariable) -> Value {
    let ty = match module.pointee(module[part.variable].ty) {
        Some(over_vertices) if part.arrayed => match *module.values(over_vertices) {
            [_, length] => module.type_array(part.ty, length, None),
            _ => module.type_runtime_array(part.ty, None),
        },
        _ => part.ty,
    };
    let variable = varyings::declare(module, part.variable, ty);
    if part.is_relaxed_precision {
        module[variable].flags |= Flags::RELAXED_PRECISION;
    }
    for decoration in part.qualifiers.decorations() {
        module.decorate(variable, decoration, &[]);
    }
    varyings::set_place(module, variable, part.location.unwrap_or(0), part.component);
    if let Some(block) = part.member.and_then(|(block, _)| module.name(block)) {
        module.set_name(variable, &format!("{block}.{}", part.name));
    }
    variable
}
