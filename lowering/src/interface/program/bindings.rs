//! Gives each resource that has no binding the same one in every stage.
//!
//! It takes the binding that another stage states for its name, or else the lowest that no stage has taken. As in a
//! single shader, what no stage uses gets none.

use hir::{Layout, Module, Storage, VariableId};
use rustc_hash::FxHashMap;

use super::{ProgramError, ProgramStage, link_name, sources};
use crate::interface::lower_bindings::{self, MAX_BINDINGS_IN_ARRAY, Slots};
use crate::options::Options;

/// A name, and whether it is a `buffer` block's: those are apart from the uniforms' names.
type Key = (String, bool);

/// The sets and bindings that each name has.
#[derive(Default)]
struct Places(FxHashMap<Key, Vec<(u32, u32)>>);

impl Places {
    fn add(&mut self, key: Key, set: u32, binding: u32) {
        self.0.entry(key).or_default().push((set, binding));
    }

    fn find(&self, unbound: &Unbound) -> Option<(u32, u32)> {
        let mut places = self.0.get(&unbound.key)?.iter().copied();
        places.find(|&(set, _)| unbound.set.is_none_or(|stated| stated == set))
    }
}

/// A resource that waits for a binding.
struct Unbound {
    stage: usize,
    variable: VariableId,
    key: Key,
    set: Option<u32>,
    base: u32,
    count: u32,
    is_used: bool,
}

pub fn share(stages: &mut [ProgramStage<'_>]) -> Result<(), ProgramError> {
    let mut unbound = Vec::new();
    for (stage, module, options) in sources(stages) {
        if options.auto_bind_uniforms {
            list_unbound(stage, module, options, &mut unbound);
        }
        if options.changes_bindings() {
            let only_bases = Options { auto_bind_uniforms: false, ..options.clone() };
            lower_bindings::run(module, &only_bases).map_err(|error| ProgramError { stage, error, other: None })?;
        }
    }
    if unbound.is_empty() {
        return Ok(());
    }
    let (mut slots, mut places) = stated_bindings(stages);
    // A resource whose set is stated comes first, so that its namesakes can follow it there.
    unbound.sort_by_key(|resource| resource.set.is_none());
    let mut longest = FxHashMap::<&Key, u32>::default();
    for resource in &unbound {
        let count = longest.entry(&resource.key).or_default();
        *count = resource.count.max(*count);
    }
    for resource in unbound.iter().filter(|resource| resource.is_used) {
        if places.find(resource).is_none() {
            let (set, count) = (resource.set.unwrap_or(0), longest[&resource.key]);
            let binding = slots.first_gap(set, resource.base, count);
            slots.take(set, binding, count);
            places.add(resource.key.clone(), set, binding);
        }
    }
    for resource in &unbound {
        if let (Some((set, binding)), ProgramStage::Source(module, _)) =
            (places.find(resource), &mut stages[resource.stage])
        {
            let qualifiers = &mut module.variables[resource.variable].qualifiers;
            qualifiers.set(Layout::Set, set);
            qualifiers.set(Layout::Binding, binding);
        }
    }
    Ok(())
}

fn key(module: &Module, id: VariableId) -> Key {
    let variable = &module.variables[id];
    (link_name(module, variable), variable.storage == Storage::Buffer)
}

fn bindable(module: &Module) -> impl Iterator<Item = VariableId> {
    module.globals.iter().copied().filter(|&id| lower_bindings::is_bindable(module, &module.variables[id]))
}

fn list_unbound(stage: usize, module: &Module, options: &Options, unbound: &mut Vec<Unbound>) {
    let mut used = None;
    for id in bindable(module) {
        let variable = &module.variables[id];
        if variable.qualifiers.get(Layout::Binding).is_none() {
            unbound.push(Unbound {
                stage,
                variable: id,
                key: key(module, id),
                set: variable.qualifiers.get(Layout::Set),
                base: lower_bindings::base(module, variable, options),
                count: lower_bindings::binding_count(module, variable.ty),
                is_used: used.get_or_insert_with(|| lower_bindings::used_variables(module))[id.index()],
            });
        }
    }
}

fn stated_bindings(stages: &mut [ProgramStage<'_>]) -> (Slots, Places) {
    let is_vulkan = sources(stages).all(|(_, module, _)| module.target.is_vulkan());
    let (mut slots, mut places) = (Slots::default(), Places::default());
    for stage in stages {
        match stage {
            ProgramStage::Source(module, _) => {
                for id in bindable(module) {
                    let variable = &module.variables[id];
                    let Some(binding) = variable.qualifiers.get(Layout::Binding) else { continue };
                    let set = variable.qualifiers.get(Layout::Set).unwrap_or(0);
                    slots.take(set, binding, lower_bindings::binding_count(module, variable.ty));
                    places.add(key(module, id), set, binding);
                }
            }
            ProgramStage::Fixed(fixed) => {
                for resource in &fixed.resources {
                    let count = if is_vulkan { 1 } else { resource.count.min(MAX_BINDINGS_IN_ARRAY) };
                    slots.take(resource.set, resource.binding, count);
                    places.add((resource.name.clone(), resource.is_buffer), resource.set, resource.binding);
                }
            }
        }
    }
    (slots, places)
}
