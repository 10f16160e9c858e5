//! Makes the default uniform block of the relaxed rules one layout for the program.
//!
//! Each stage that has a loose uniform is given those of all the stages, in the order of their first declarations.

use hir::{Extent, Member, Module, Qualifier, ScalarType, Struct, Type, TypeKind, Variable, VariableId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{ProgramError, ProgramStage, sources};
use crate::error::Error;
use crate::interface::is_relaxed;
use crate::interface::lower_loose_uniforms::is_loose;

fn loose_uniforms(module: &Module) -> Vec<VariableId> {
    module.globals.iter().copied().filter(|&id| is_loose(module, &module.variables[id])).collect()
}

/// Refuses loose uniforms that have one name and two types.
pub fn check_types(stages: &mut [ProgramStage<'_>]) -> Result<(), ProgramError> {
    let mut first_seen = FxHashMap::<&str, (usize, &Module, &Variable)>::default();
    for (stage, module, _) in sources(stages) {
        let module = &*module;
        for id in loose_uniforms(module) {
            let (ours, name) = (&module.variables[id], module.names.text(module.variables[id].name));
            let (other_stage, other, theirs) = *first_seen.entry(name).or_insert((stage, module, ours));
            if other_stage == stage || is_same((module, ours.ty), (other, theirs.ty), &mut FxHashSet::default()) {
                continue;
            }
            let (here, there) = (module.type_name(ours.ty), other.type_name(theirs.ty));
            let detail = if here == there { ", with other members" } else { "" };
            let message = format!("the uniform `{here} {name}` is `{there} {name}` in another stage{detail}");
            let error = Error { message, span: ours.span };
            return Err(ProgramError { stage, error, other: Some((other_stage, theirs.span)) });
        }
    }
    Ok(())
}

/// `seen` holds the pairs of structs that have been compared, since one struct can be reached in many ways.
fn is_same((a, ours): (&Module, Type), (b, theirs): (&Module, Type), seen: &mut FxHashSet<(Type, Type)>) -> bool {
    match (a.types.kind(ours), b.types.kind(theirs)) {
        (TypeKind::Array(ours, our_length), TypeKind::Array(theirs, their_length)) => {
            our_length.default_value() == their_length.default_value() && is_same((a, ours), (b, theirs), seen)
        }
        (TypeKind::Struct(_), TypeKind::Struct(_)) if !seen.insert((ours, theirs)) => true,
        (TypeKind::Struct(_), TypeKind::Struct(_)) => {
            let (ours, theirs) = (a.types.members(ours), b.types.members(theirs));
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(ours, theirs)| {
                    a.names.bytes(ours.name) == b.names.bytes(theirs.name)
                        && is_same((a, ours.ty), (b, theirs.ty), seen)
                })
        }
        _ => a.type_name(ours) == b.type_name(theirs),
    }
}

/// The handles must be out of their structs already.
pub fn share(stages: &mut [ProgramStage<'_>]) {
    let mut modules = Vec::new();
    for (_, module, options) in sources(stages) {
        if is_relaxed(module, options) && !loose_uniforms(module).is_empty() {
            modules.push(module);
        }
    }
    let (mut names, mut members) = (FxHashSet::default(), Vec::new());
    for (owner, module) in modules.iter().enumerate() {
        let is_new = |&id: &VariableId| names.insert(module.names.bytes(module.variables[id].name).to_vec());
        members.extend(loose_uniforms(module).into_iter().filter(is_new).map(|id| (owner, id)));
    }
    for position in 0..modules.len() {
        let own = loose_uniforms(modules[position]);
        let by_name: FxHashMap<_, _> = own.iter().map(|&id| (modules[position].variables[id].name, id)).collect();
        let span = modules[position].variables[own[0]].span;
        let mut copied = vec![FxHashMap::default(); modules.len()];
        let mut ordered = Vec::new();
        for &(owner, id) in &members {
            let Ok([from, to]) = modules.get_disjoint_mut([owner, position]) else {
                ordered.push(id);
                continue;
            };
            let original = &from.variables[id];
            let name = to.names.intern(from.names.bytes(original.name));
            let id = by_name.get(&name).copied().unwrap_or_else(|| {
                let ty = Copier { from, to, span, copied: &mut copied[owner] }.copy(original.ty);
                to.variables.push(Variable { name, span, ty, initializer: None, ..original.clone() })
            });
            let flags = &mut to.variables[id].qualifiers.flags;
            *flags = (*flags - Qualifier::MATRIX_ORDER) | (original.qualifiers.flags & Qualifier::MATRIX_ORDER);
            ordered.push(id);
        }
        let globals = &mut modules[position].globals;
        let start = globals.iter().take_while(|&&id| id != own[0]).count();
        let own: FxHashSet<_> = own.into_iter().collect();
        globals.retain(|id| !own.contains(id));
        globals.splice(start..start, ordered);
    }
}

/// Makes types that take the same room in a stage that never reads them.
struct Copier<'a> {
    from: &'a Module,
    to: &'a mut Module,
    span: hir::Span,
    copied: &'a mut FxHashMap<Type, Type>,
}

impl Copier<'_> {
    fn copy(&mut self, ty: Type) -> Type {
        if let Some(&known) = self.copied.get(&ty) {
            return known;
        }
        let (from, span) = (self.from, self.span);
        let copy = match from.types.kind(ty) {
            TypeKind::Array(element, length) => {
                let element = self.copy(element);
                self.to.types.array(element, Extent::Literal(length.default_value().unwrap_or(1)))
            }
            TypeKind::Struct(id) => {
                let mut members = Vec::new();
                for member in from.types.members(ty) {
                    let name = self.to.names.intern(from.names.bytes(member.name));
                    members.push(Member { name, span, ty: self.copy(member.ty), ..member.clone() });
                }
                let name = self.to.names.intern(from.names.bytes(from.types.structs[id].name));
                self.to.types.declare_struct(Struct { name, span, members, block: None }).1
            }
            _ if ty.numeric().is_some() => ty,
            // A buffer reference.
            _ => Type::vector(ScalarType::U32, 2),
        };
        self.copied.insert(ty, copy);
        copy
    }
}
