//! Changes to the module as a whole.

use ir::spv::{Decoration, ExecutionMode, Op};
use ir::{Arena, Flags, FunctionId, Module, Value};
use opt::Pass;

use super::Change;
use crate::candidate::Candidate;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edit {
    StripDebugInfo,
    RemoveSources,
    /// Removes the entry points with this function, unless no other is left.
    RemoveEntryPoint(FunctionId),
    /// Lets a global go once nothing uses it.
    Release(Value),
    /// Removes the names and hints of a global, or of a value of the function.
    Unannotate(Option<FunctionId>, Value),
    Run(Pass),
}

const HINTS: Flags = Flags::RELAXED_PRECISION.union(Flags::NO_CONTRACTION);
const HINT_DECORATIONS: [Decoration; 4] =
    [Decoration::RelaxedPrecision, Decoration::NoSignedWrap, Decoration::NoUnsignedWrap, Decoration::UserSemantic];

/// None of these is made when the reduction is confined to one function.
fn changes(candidate: &Candidate, edits: impl IntoIterator<Item = Edit>) -> Vec<Change> {
    if candidate.target.is_some() {
        return Vec::new();
    }
    edits.into_iter().map(Change::Global).collect()
}

pub(super) fn debug_info(candidate: &Candidate) -> Vec<Change> {
    changes(candidate, [Edit::StripDebugInfo, Edit::RemoveSources])
}

pub(super) fn entry_points(candidate: &Candidate) -> Vec<Change> {
    changes(candidate, candidate.module.entry_points.iter().map(|entry| Edit::RemoveEntryPoint(entry.function)))
}

fn kept(module: &Module) -> impl Iterator<Item = Value> {
    module.all().rev().filter(|&global| module[global].is_kept())
}

pub(super) fn kept_functions(candidate: &Candidate) -> Vec<Change> {
    let module = &candidate.module;
    changes(candidate, kept(module).filter(|&global| module[global].op == Op::Function).map(Edit::Release))
}

pub(super) fn kept_declarations(candidate: &Candidate) -> Vec<Change> {
    let module = &candidate.module;
    let has_size = |entry: &ir::EntryPoint| {
        entry.mode(ExecutionMode::LocalSize).or(entry.mode(ExecutionMode::LocalSizeId)).is_some()
    };
    let is_needed = |global: Value| {
        module[global].flags.contains(Flags::PINNED)
            && module.has_decoration(global, Decoration::BuiltIn)
            && !module.entry_points.iter().all(has_size)
    };
    changes(
        candidate,
        kept(module).filter(|&global| module[global].op != Op::Function && !is_needed(global)).map(Edit::Release),
    )
}

pub(super) fn annotated(candidate: &Candidate) -> Vec<Change> {
    fn find(owner: Option<FunctionId>, arena: &Arena) -> impl Iterator<Item = Edit> {
        let has_any =
            move |&value: &Value| arena[value].flags.intersects(HINTS) || arena.annotations(value).any(is_dispensable);
        arena.all().filter(has_any).map(move |value| Edit::Unannotate(owner, value))
    }
    let locals = candidate.functions().flat_map(|(id, function)| find(Some(id), function));
    changes(candidate, find(None, &candidate.module).chain(locals))
}

fn is_dispensable(annotation: ir::Annotation<'_>) -> bool {
    annotation.decoration.is_none_or(|decoration| HINT_DECORATIONS.contains(&decoration))
}

pub(super) fn passes(candidate: &Candidate) -> Vec<Change> {
    changes(candidate, [Pass::Inline, Pass::Promote, Pass::Simplify, Pass::SimplifyCfg, Pass::Dce].map(Edit::Run))
}

pub(super) fn apply(module: &mut Module, edit: Edit) {
    match edit {
        Edit::StripDebugInfo => module.strip_debug_info(),
        Edit::RemoveSources => {
            module.sources.clear();
            module.source_extensions.clear();
            module.processes.clear();
        }
        Edit::RemoveEntryPoint(function) => {
            if module.entry_points.iter().any(|entry| entry.function != function) {
                module.entry_points.retain(|entry| entry.function != function);
            }
        }
        Edit::Release(global) => module[global].flags.remove(Flags::KEEP | Flags::PINNED),
        Edit::Unannotate(owner, value) => {
            let arena: &mut Arena = owner.map_or(&mut module.globals, |id| &mut module.functions[id.index()].arena);
            arena[value].flags.remove(HINTS);
            arena.retain_annotations(value, |annotation| !is_dispensable(annotation));
        }
        Edit::Run(pass) => {
            let options = opt::Options { pipeline: opt::Pipeline::Passes(vec![pass]), ..Default::default() };
            opt::optimize(module, &options).expect("only a specialization can be refused");
        }
    }
}
