//! Spells out each row for the [catalogue](crate::catalogue).

use hir::{Span, Storage, Symbol};

use super::VARIABLES;
use super::blocks::MEMBERS;
use super::row::{Block, Meaning};
use crate::catalogue::{Role, Variable};
use crate::checker::{Binding, Checker};

fn role_of(block: Block) -> Role {
    if block.storage() == Storage::Input { Role::Input } else { Role::Output }
}

impl Checker<'_> {
    pub fn list_variables(&mut self) -> Vec<Variable> {
        let mut variables = Vec::new();
        for (name, row) in VARIABLES.iter() {
            let mut members = Vec::new();
            let mut spell = |shape| {
                let ty = self.type_of_shape(shape);
                self.module.type_name(ty)
            };
            let (ty, role) = match row.meaning {
                Meaning::Input(shape, _) => (spell(shape), Role::Input),
                Meaning::Output(shape, _) | Meaning::Color(shape, _) | Meaning::Hint(shape) => {
                    (spell(shape), Role::Output)
                }
                Meaning::Block(Block::VERTEX) => {
                    let member = self.list_members(Block::VERTEX).into_iter().find(|member| member.name == name);
                    (member.expect("the block has this member").ty, Role::Output)
                }
                Meaning::Block(block) => {
                    members = self.list_members(block);
                    (format!("{}[]", block.type_name()), role_of(block))
                }
                Meaning::WorkgroupSize => ("uvec3".to_owned(), Role::Constant(None)),
                Meaning::Constant(..) | Meaning::Limit(_) | Meaning::Limits(_) => self.list_constant(row.meaning),
            };
            variables.push(Variable { name, availability: row.availability.listed(), ty, role, members });
        }
        variables
    }

    fn list_members(&mut self, block: Block) -> Vec<Variable> {
        let mut members = Vec::new();
        for row in MEMBERS.iter().filter(|row| row.blocks.contains(block)) {
            let member = self.builtin_member(row, block);
            let (ty, availability) = (self.module.type_name(member.ty), row.availability.listed());
            members.push(Variable { name: row.name, availability, ty, role: role_of(block), members: Vec::new() });
        }
        members
    }

    fn list_constant(&mut self, meaning: Meaning) -> (String, Role) {
        let Binding::Constant(constant) = self.create_builtin(meaning, Symbol::EMPTY, Span::NONE) else {
            unreachable!("the row is a constant's")
        };
        let ty = self.module.type_name(self.ty(constant));
        let scalars = self.module.constant(constant).unwrap_or_default();
        let components: Vec<String> = scalars.iter().map(|scalar| scalar.as_i64().to_string()).collect();
        let value = format!("{ty}({})", components.join(", "));
        (ty, Role::Constant(Some(value)))
    }
}
