//! Spells out each row for the [catalogue](crate::catalogue).

use hir::{Span, Storage, Symbol};

use super::{Availability, Role, Variable};
use crate::builtins::variables::VARIABLES;
use crate::builtins::variables::blocks::MEMBERS;
use crate::builtins::variables::row::{Block, Meaning};
use crate::checker::builtins::{on_demand, per_vertex, shapes};
use crate::checker::context::Context;
use crate::checker::interface::Interface;
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::scopes::Scopes;

fn role_of(block: Block) -> Role {
    if block.storage() == Storage::Input { Role::Input } else { Role::Output }
}

pub(super) fn list_variables(cx: &mut Context, interface: &mut Interface) -> Vec<Variable> {
    let mut variables = Vec::new();
    for (name, row) in VARIABLES.iter() {
        let mut members = Vec::new();
        let mut spell = |shape| {
            let ty = shapes::type_of_shape(cx, shape);
            cx.module.type_name(ty)
        };
        let (ty, role) = match row.meaning {
            Meaning::Input(shape, _) | Meaning::FixedInput(shape) => (spell(shape), Role::Input),
            Meaning::Output(shape, _)
            | Meaning::Color(shape, _)
            | Meaning::Hint(shape)
            | Meaning::FixedOutput(shape) => (spell(shape), Role::Output),
            Meaning::Block(Block::VERTEX) => {
                let member = list_members(cx, Block::VERTEX).into_iter().find(|member| member.name == name);
                (member.expect("the block has this member").ty, Role::Output)
            }
            Meaning::Block(block) => {
                members = list_members(cx, block);
                (format!("{}[]", block.type_name()), role_of(block))
            }
            Meaning::State(state, length) => {
                let ty = shapes::type_of_state(cx, &mut Scopes::new(&cx.module), state, length);
                (cx.module.type_name(ty), Role::Uniform)
            }
            Meaning::WorkgroupSize => ("uvec3".to_owned(), Role::Constant(None)),
            Meaning::Constant(..) | Meaning::Limit(_) | Meaning::Limits(_) => list_constant(cx, interface, row.meaning),
        };
        variables.push(Variable { name, availability: Availability::of_builtin(&row.availability), ty, role, members });
    }
    variables
}

fn list_members(cx: &mut Context, block: Block) -> Vec<Variable> {
    let mut members = Vec::new();
    for row in MEMBERS.iter().filter(|row| row.blocks.contains(block)) {
        let member = per_vertex::builtin_member(cx, row, block);
        let (ty, availability) = (cx.module.type_name(member.ty), Availability::of_builtin(&row.availability));
        members.push(Variable { name: row.name, availability, ty, role: role_of(block), members: Vec::new() });
    }
    members
}

fn list_constant(cx: &mut Context, interface: &mut Interface, meaning: Meaning) -> (String, Role) {
    let Binding::Constant(constant) = on_demand::create_builtin(cx, interface, meaning, Symbol::EMPTY, Span::NONE)
    else {
        unreachable!("the row is a constant's")
    };
    let ty = cx.module.type_name(cx.ty(constant));
    let scalars = cx.module.constant(constant).unwrap_or_default();
    let components: Vec<String> = scalars.iter().map(|scalar| scalar.as_i64().to_string()).collect();
    let value = format!("{ty}({})", components.join(", "));
    (ty, Role::Constant(Some(value)))
}
