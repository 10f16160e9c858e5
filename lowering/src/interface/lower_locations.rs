//! Numbers the inputs, the outputs and OpenGL's loose uniforms that have no location.
//!
//! Each of the three counts from 0 in the order of [`super::order::rank`], used or not, and steps over explicit locations.

use std::ops::Range;

use hir::layout::{locations, per_vertex_type};
use hir::{Layout, Module, Opaque, Qualifier, Stage, Storage, Type, TypeKind, Types, Variable, VariableId};

pub fn run(module: &mut Module) {
    number(module, Storage::Input);
    number(module, Storage::Output);
    if !module.target.is_vulkan() {
        number(module, Storage::Uniform);
    }
}

pub fn number(module: &mut Module, storage: Storage) {
    let located = located(module, storage);
    let taken = located.iter().flat_map(|&id| explicit_ranges(module, &module.variables[id]));
    let mut free = FreeLocations::new(taken.collect());
    for id in located {
        let variable = &module.variables[id];
        if explicit_ranges(module, variable).next().is_none() {
            let location = free.take(size(module, variable));
            module.variables[id].qualifiers.set(Layout::Location, location);
        }
    }
}

/// The variables that take locations, in the order in which they are numbered.
pub fn located(module: &Module, storage: Storage) -> Vec<VariableId> {
    // The second source of dual-source blending leaves its location free for the first.
    let is_located = |variable: &Variable| {
        variable.storage == storage
            && takes_location(module, variable)
            && variable.qualifiers.get(Layout::Index).unwrap_or(0) == 0
    };
    let mut located: Vec<_> = module.globals.iter().copied().filter(|&id| is_located(&module.variables[id])).collect();
    located.sort_by_key(|&id| super::order::rank(&module.variables[id]));
    located
}

/// Hands out rising locations.
pub struct FreeLocations {
    /// The lowest is last.
    taken: Vec<Range<u32>>,
    next: u32,
}

impl FreeLocations {
    pub fn new(mut taken: Vec<Range<u32>>) -> Self {
        taken.sort_unstable_by_key(|range| std::cmp::Reverse(range.start));
        FreeLocations { taken, next: 0 }
    }

    /// The first of `count` locations in a row.
    pub fn take(&mut self, count: u32) -> u32 {
        while let Some(range) = self.taken.pop_if(|range| range.start < self.next.saturating_add(count)) {
            self.next = self.next.max(range.end);
        }
        let first = self.next;
        self.next = first.saturating_add(count);
        first
    }
}

fn takes_location(module: &Module, variable: &Variable) -> bool {
    let types = &module.types;
    match variable.storage {
        Storage::Uniform => {
            module.block_of(variable).is_none()
                && types.kind(types.innermost(variable.ty)) != TypeKind::Opaque(Opaque::AtomicCounter)
        }
        _ => {
            !module.is_built_in(variable)
                && !variable.qualifiers.has(Qualifier::PER_TASK)
                && variable.qualifiers.get(Layout::RawDecoration).is_none()
        }
    }
}

pub fn size(module: &Module, variable: &Variable) -> u32 {
    match variable.storage {
        Storage::Uniform => uniform_locations(&module.types, variable.ty),
        Storage::Input if module.stage == Stage::Vertex && !module.target.is_vulkan() => {
            attribute_locations(&module.types, variable.ty)
        }
        _ => locations(&module.types, per_vertex_type(module, variable)),
    }
}

/// Under OpenGL a vertex attribute takes one location for each vector, even one of doubles (GLSL 4.60 §4.4.1).
fn attribute_locations(types: &Types, ty: Type) -> u32 {
    uniform_locations(types, ty).saturating_mul(types.innermost(ty).numeric().map_or(1, |numeric| numeric.columns))
}

/// A uniform takes one location for each value that is not an array or struct (GLSL 4.60 §4.4.3).
fn uniform_locations(types: &Types, ty: Type) -> u32 {
    match types.kind(ty) {
        TypeKind::Array(element, extent) => {
            uniform_locations(types, element).saturating_mul(extent.default_value().unwrap_or(1))
        }
        TypeKind::Struct(_) => {
            types.members(ty).iter().map(|member| uniform_locations(types, member.ty)).fold(0, u32::saturating_add)
        }
        _ => 1,
    }
}

pub fn explicit_ranges<'a>(module: &'a Module, variable: &'a Variable) -> impl Iterator<Item = Range<u32>> + 'a {
    let types = &module.types;
    let own = variable.qualifiers.get(Layout::Location).map(|start| (start, size(module, variable)));
    let members = types.members(types.innermost(variable.ty)).iter();
    let of_members = members.filter_map(|it| Some((it.qualifiers.get(Layout::Location)?, locations(types, it.ty))));
    own.into_iter().chain(of_members).map(|(start, count)| start..start.saturating_add(count))
}
