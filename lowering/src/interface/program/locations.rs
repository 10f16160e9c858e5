//! Matches by name the variables that have no location: a stage's outputs with the next one's inputs, and OpenGL's
//! loose uniforms in all stages.
//!
//! Such a variable takes the location that its namesake states, or else both get one that neither stage has taken.

use std::ops::Range;

use hir::{Layout, Module, Span, Storage, VariableId};
use rustc_hash::FxHashMap;

use super::{ProgramError, ProgramStage, link_name};
use crate::error::Error;
use crate::interface::lower_bindings::used_variables;
use crate::interface::lower_locations::{self, FreeLocations};

/// A variable that takes locations.
struct Declared {
    stage: usize,
    /// `None` in a stage that is SPIR-V.
    variable: Option<VariableId>,
    span: Span,
    name: String,
    count: u32,
    stated: Vec<Range<u32>>,
    component: Option<u32>,
}

pub fn share(stages: &mut [ProgramStage<'_>]) -> Result<(), ProgramError> {
    let Some(last) = stages.len().checked_sub(1) else { return Ok(()) };
    for (end, storage) in [(0, Storage::Input), (last, Storage::Output)] {
        if let ProgramStage::Source(module, _) = &mut stages[end] {
            lower_locations::number(module, storage);
        }
    }
    for consumer in 1..stages.len() {
        let sides = [(consumer - 1, Storage::Output), (consumer, Storage::Input)];
        if sides.iter().any(|&(stage, storage)| lacks_locations(&stages[stage], storage)) {
            let declared = list(stages, &sides);
            check_inputs_have_outputs(stages, &declared, consumer)?;
            number(stages, &declared)?;
        }
    }
    let is_opengl = |stage: &ProgramStage<'_>| matches!(stage, ProgramStage::Source(it, _) if !it.target.is_vulkan());
    let uniforms: Vec<_> = (0..=last).filter(|&it| is_opengl(&stages[it])).map(|it| (it, Storage::Uniform)).collect();
    number(stages, &list(stages, &uniforms))
}

fn lacks_locations(stage: &ProgramStage<'_>, storage: Storage) -> bool {
    let ProgramStage::Source(module, _) = stage else { return false };
    let is_unplaced =
        |&id: &VariableId| lower_locations::explicit_ranges(module, &module.variables[id]).next().is_none();
    lower_locations::located(module, storage).iter().any(is_unplaced)
}

fn list(stages: &[ProgramStage<'_>], sides: &[(usize, Storage)]) -> Vec<Declared> {
    let mut declared = Vec::new();
    for &(stage, storage) in sides {
        match &stages[stage] {
            ProgramStage::Source(module, _) => {
                for id in lower_locations::located(module, storage) {
                    let variable = &module.variables[id];
                    declared.push(Declared {
                        stage,
                        variable: Some(id),
                        span: variable.span,
                        name: link_name(module, variable),
                        count: lower_locations::size(module, variable),
                        stated: lower_locations::explicit_ranges(module, variable).collect(),
                        component: variable.qualifiers.get(Layout::Component),
                    });
                }
            }
            ProgramStage::Fixed(fixed) => {
                let variables = if storage == Storage::Input { &fixed.inputs } else { &fixed.outputs };
                declared.extend(variables.iter().map(|variable| Declared {
                    stage,
                    variable: None,
                    span: Span::NONE,
                    name: variable.name.clone(),
                    count: variable.locations.len() as u32,
                    stated: vec![variable.locations.clone()],
                    component: Some(variable.component).filter(|&component| component != 0),
                }));
            }
        }
    }
    declared
}

fn by_name(declared: &[Declared]) -> FxHashMap<&str, Vec<&Declared>> {
    let mut groups = FxHashMap::<&str, Vec<&Declared>>::default();
    for variable in declared {
        groups.entry(&variable.name).or_default().push(variable);
    }
    groups
}

fn check_inputs_have_outputs(
    stages: &[ProgramStage<'_>],
    declared: &[Declared],
    consumer: usize,
) -> Result<(), ProgramError> {
    let ProgramStage::Source(module, _) = &stages[consumer] else { return Ok(()) };
    let (groups, mut used) = (by_name(declared), None);
    for input in declared.iter().filter(|it| it.stage == consumer && it.stated.is_empty()) {
        let Some(id) = input.variable else { continue };
        let has_output = groups[&*input.name].iter().any(|other| other.stage != consumer);
        if !has_output && used.get_or_insert_with(|| used_variables(module))[id.index()] {
            let message = format!("the stage before has no output called `{}`", input.name);
            return Err(error(input, message, None));
        }
    }
    Ok(())
}

fn number(stages: &mut [ProgramStage<'_>], declared: &[Declared]) -> Result<(), ProgramError> {
    let groups = by_name(declared);
    let mut free = FreeLocations::new(declared.iter().flat_map(|it| it.stated.clone()).collect());
    let mut given = FxHashMap::<&str, u32>::default();
    for variable in declared.iter().filter(|it| it.stated.is_empty()) {
        let namesakes = &groups[&*variable.name];
        for other in namesakes.iter().filter(|other| other.stage != variable.stage) {
            check_member_names(stages, variable, other)?;
        }
        let (location, component) = match namesakes.iter().find(|other| !other.stated.is_empty()) {
            Some(other) => (follow(variable, other, declared)?, other.component),
            None => {
                let count = namesakes.iter().map(|it| it.count).fold(0, u32::max);
                (*given.entry(&variable.name).or_insert_with(|| free.take(count)), None)
            }
        };
        if let (ProgramStage::Source(module, _), Some(id)) = (&mut stages[variable.stage], variable.variable) {
            let is_block = module.block_of(&module.variables[id]).is_some();
            let qualifiers = &mut module.variables[id].qualifiers;
            qualifiers.set(Layout::Location, location);
            if let (Some(component), false) = (component, is_block) {
                qualifiers.set(Layout::Component, component);
            }
        }
    }
    Ok(())
}

/// The location that `other` states, if `variable` can have it in its own stage.
fn follow(variable: &Declared, other: &Declared, declared: &[Declared]) -> Result<u32, ProgramError> {
    let first = other.stated[0].start;
    let end = first.saturating_add(variable.count);
    let is_in_the_way = |it: &&Declared| {
        it.stage == variable.stage && it.stated.iter().any(|taken| taken.start < end && first < taken.end)
    };
    let Some(obstacle) = declared.iter().find(is_in_the_way) else { return Ok(first) };
    let (name, obstacle) = (&variable.name, &obstacle.name);
    let message = format!("`{name}` has location {first} in another stage, but here `{obstacle}` is in the way");
    Err(error(variable, message, Some(other)))
}

/// Members are matched by position, so two of one type in another order would go unnoticed.
fn check_member_names(stages: &[ProgramStage<'_>], ours: &Declared, theirs: &Declared) -> Result<(), ProgramError> {
    let names = |declared: &Declared| match (&stages[declared.stage], declared.variable) {
        (ProgramStage::Source(module, _), Some(id)) => member_names(module, id),
        _ => None,
    };
    match (names(ours), names(theirs)) {
        (Some(here), Some(there)) if here != there => {
            let message = format!("`{}` has the members `{here}`, but in another stage it has `{there}`", ours.name);
            Err(error(ours, message, Some(theirs)))
        }
        _ => Ok(()),
    }
}

fn member_names(module: &Module, id: VariableId) -> Option<String> {
    let members = module.types.members(module.types.innermost(module.variables[id].ty));
    let names: Vec<_> = members.iter().map(|member| module.names.text(member.name)).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

#[cold]
fn error(at: &Declared, message: String, other: Option<&Declared>) -> ProgramError {
    ProgramError {
        stage: at.stage,
        error: Error { message, span: at.span },
        other: other.map(|it| (it.stage, it.span)),
    }
}
