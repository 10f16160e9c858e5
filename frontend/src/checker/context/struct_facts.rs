//! What later rules ask about a struct or block, worked out once.

use hir::{MAX_NESTING, Qualifier, Struct, StructId, Symbol, TypeKind};
use rustc_hash::FxHashMap;
use spv::limits::STRUCT_MEMBERS;

use super::Context;
use super::traits::Traits;

/// Members at all depths. Walks over a type visit each, and nesting can double their number at every level.
const MAX_TOTAL_MEMBERS: u32 = 1 << 18;

/// Up to here a scan finds a member faster than a hash table.
const FEW_MEMBERS: usize = 24;

/// The table of facts starts with room for so many, and then grows fourfold.
const FEW_STRUCTS: usize = 16;

#[derive(Default)]
pub(crate) struct Structs {
    facts: Vec<Facts>,
    /// The members of structs that have many.
    positions: FxHashMap<(StructId, Symbol), u32>,
}

impl Structs {
    fn facts(&self, id: StructId) -> Facts {
        self.facts.get(id.index()).copied().unwrap_or_default()
    }
}

impl Context<'_> {
    /// Of all its members together.
    pub fn struct_traits(&self, id: StructId) -> Traits {
        self.structs.facts(id).traits
    }
}

#[derive(Clone, Copy, Default)]
struct Facts {
    traits: Traits,
    total_members: u32,
    depth: u32,
}

pub(crate) fn find_member(cx: &Context, id: StructId, name: Symbol) -> Option<u32> {
    let members = &cx.module.types.structs[id].members;
    if members.len() > FEW_MEMBERS
        && let Some(&position) = cx.structs.positions.get(&(id, name))
    {
        return Some(position);
    }
    members.iter().position(|member| member.name == name).map(|position| position as u32)
}

/// Records what later rules ask about a struct or block, and says whether it is within the limits.
pub(crate) fn complete_struct(cx: &mut Context, id: StructId) -> bool {
    let types = &cx.module.types;
    let Struct { members, span, block, .. } = &types.structs[id];
    let (mut facts, mut duplicate) = (Facts::default(), None);
    facts
        .traits
        .set(Traits::DESCRIPTOR, block.as_ref().is_some_and(|it| it.qualifiers.has(Qualifier::DESCRIPTOR_HEAP)));
    facts.traits.set(Traits::BLOCK, block.is_some());
    for (position, member) in members.iter().enumerate() {
        let inner = if let TypeKind::Struct(inner) = types.kind(types.innermost(member.ty)) {
            cx.structs.facts(inner)
        } else {
            Facts::default()
        };
        facts.traits |= cx.traits(member.ty);
        facts.total_members = facts.total_members.saturating_add(1 + inner.total_members);
        facts.depth = facts.depth.max(1 + inner.depth + cx.dimensions(member.ty));
        let earlier = if members.len() > FEW_MEMBERS {
            cx.structs.positions.insert((id, member.name), position as u32).map(|it| &members[it as usize])
        } else {
            members[..position].iter().find(|earlier| earlier.name == member.name)
        };
        if let Some(earlier) = earlier {
            duplicate.get_or_insert((member.name, member.span, earlier.span));
        }
    }
    let (count, span) = (members.len(), *span);
    if let Some((name, span, earlier)) = duplicate {
        cx.conflict(format!("the member `{}` is declared twice", cx.name(name)), span, earlier);
    }
    if cx.structs.facts.len() <= id.index() {
        cx.structs.facts.resize(FEW_STRUCTS.max(4 * id.index()), Facts::default());
    }
    cx.structs.facts[id.index()] = facts;
    cx.ensure(count <= STRUCT_MEMBERS.max, span, format_args!("{STRUCT_MEMBERS}"))
        && cx.ensure(facts.depth < MAX_NESTING, span, format_args!("types nest past the limit of {MAX_NESTING} levels"))
        && cx.ensure(
            facts.total_members <= MAX_TOTAL_MEMBERS,
            span,
            format_args!("the type exceeds the limit of {MAX_TOTAL_MEMBERS} members at all depths"),
        )
}
