//! Struct declarations, and what structs and blocks have in common.

use hir::{Layout, MAX_NESTING, Member, Qualifier, Span, Struct, StructId, Symbol, Type, TypeKind};
use rustc_hash::FxHashMap;
use spv::limits::STRUCT_MEMBERS;

use super::{Binding, Checker, Declarator, Declared, Traits};

/// Members at all depths. Walks over a type visit each, and nesting can double their number at every level.
const MAX_TOTAL_MEMBERS: u32 = 1 << 18;
/// Up to here a scan finds a member faster than a hash table.
const FEW_MEMBERS: usize = 24;

const IN_HEAPS: &[Layout] = &[Layout::RawDecoration, Layout::Format, Layout::DescriptorStride];

#[derive(Default)]
pub(super) struct Structs {
    facts: Vec<Facts>,
    /// The members of structs that have many.
    positions: FxHashMap<(StructId, Symbol), u32>,
}

#[derive(Clone, Copy, Default)]
struct Facts {
    traits: Traits,
    total_members: u32,
    depth: u32,
}

impl Structs {
    fn facts(&self, id: StructId) -> Facts {
        self.facts.get(id.index()).copied().unwrap_or_default()
    }

    /// Of all its members together.
    pub fn traits(&self, id: StructId) -> Traits {
        self.facts(id).traits
    }
}

impl Checker<'_> {
    pub(super) fn find_member(&self, id: StructId, name: Symbol) -> Option<u32> {
        let members = &self.module.types.structs[id].members;
        match self.structs.positions.get(&(id, name)).filter(|_| members.len() > FEW_MEMBERS) {
            Some(&position) => Some(position),
            None => members.iter().position(|member| member.name == name).map(|position| position as u32),
        }
    }

    /// The checks that every member of a struct or block gets.
    pub(super) fn plain_member(
        &mut self,
        declared: &Declared,
        Declarator { name, span, mut ty }: Declarator,
    ) -> Member {
        if self.traits(ty).intersects(Traits::NO_VALUE | Traits::TRAVERSAL) {
            self.declaration_error(name, span, "a member cannot be void, a ray query or a hit object");
            ty = Type::ERROR;
        }
        let mut qualifiers = declared.qualifiers.clone();
        qualifiers.precision = self.declared_precision(ty, qualifiers.precision, span);
        Member { name, span, ty, qualifiers }
    }

    pub fn struct_member(&mut self, declared: &Declared, declarator: Declarator) -> Member {
        let mut member = self.plain_member(declared, declarator);
        let is_reference = self.traits(member.ty).contains(Traits::REFERENCE);
        let allowed = Qualifier::PRECISE
            | Qualifier::HEAP_BUFFER
            | if is_reference { Qualifier::MEMORY } else { Qualifier::empty() };
        if declared.storage.is_some()
            || !allowed.contains(member.qualifiers.flags)
            || declared.has_layout_beside(if self.allows(super::Feature::StructuredHeaps) {
                IN_HEAPS
            } else {
                &[Layout::RawDecoration]
            })
        {
            self.declaration_error(member.name, member.span, "a struct's member takes no qualifier but precision");
        }
        if self.traits(member.ty).contains(Traits::UNSIZED) {
            self.declaration_error(member.name, member.span, "an array in a struct needs a size");
            member.ty = Type::ERROR;
        }
        self.check_not_reserved(member.name, member.span);
        member
    }

    pub fn declare_struct(&mut self, name: Symbol, span: Span, members: Vec<Member>) -> Type {
        let (id, ty) = self.module.types.declare_struct(Struct { name, span, members, block: None });
        let ty = if self.complete_struct(id) { ty } else { Type::ERROR };
        if name != Symbol::EMPTY {
            self.declare_name(name, span, Binding::Type(ty));
        }
        ty
    }

    /// Records what later rules ask about a struct or block, and says whether it is within the limits.
    pub fn complete_struct(&mut self, id: StructId) -> bool {
        let types = &self.module.types;
        let Struct { members, span, block, .. } = &types.structs[id];
        let (mut facts, mut duplicate) = (Facts::default(), None);
        facts
            .traits
            .set(Traits::DESCRIPTOR, block.as_ref().is_some_and(|it| it.qualifiers.has(Qualifier::DESCRIPTOR_HEAP)));
        facts.traits.set(Traits::BLOCK, block.is_some());
        for (position, member) in members.iter().enumerate() {
            let inner = if let TypeKind::Struct(inner) = types.kind(types.innermost(member.ty)) {
                self.structs.facts(inner)
            } else {
                Facts::default()
            };
            facts.traits |= self.traits(member.ty);
            facts.total_members = facts.total_members.saturating_add(1 + inner.total_members);
            facts.depth = facts.depth.max(1 + inner.depth + self.dimensions(member.ty));
            let earlier = match members.len() > FEW_MEMBERS {
                true => {
                    self.structs.positions.insert((id, member.name), position as u32).map(|it| &members[it as usize])
                }
                false => members[..position].iter().find(|earlier| earlier.name == member.name),
            };
            duplicate = duplicate.or(earlier.map(|earlier| (member.name, member.span, earlier.span)));
        }
        let (count, span) = (members.len(), *span);
        if let Some((name, span, earlier)) = duplicate {
            self.conflict(format!("the member `{}` is declared twice", self.name(name)), span, earlier);
        }
        self.structs.facts.resize(self.structs.facts.len().max(id.index() + 1), Facts::default());
        self.structs.facts[id.index()] = facts;
        self.ensure(count <= STRUCT_MEMBERS.max, span, format_args!("{STRUCT_MEMBERS}"))
            && self.ensure(
                facts.depth < MAX_NESTING,
                span,
                format_args!("types nest past the limit of {MAX_NESTING} levels"),
            )
            && self.ensure(
                facts.total_members <= MAX_TOTAL_MEMBERS,
                span,
                format_args!("the type exceeds the limit of {MAX_TOTAL_MEMBERS} members at all depths"),
            )
    }
}
