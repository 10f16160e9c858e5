//! The steps of linking: share the interface, lower, check, optimise and deliver.

use hir::Span;
use ir::interface::Measures;
use ir::spv::ExecutionModel;
use lowering::{DebugLevel, FixedStage, ProgramStage};
use reflect::Reflection;

use super::messages::{report, report_mismatch};
use super::{Code, Stage};
use crate::pipeline::Step;
use crate::settings::DebugInfo;
use crate::source_map::MappedSources;
use crate::{Failure, Format, OptimizationLevel, Output};

/// A stage's tree, whose interface is settled.
struct Tree {
    hir: Box<hir::Module>,
    options: lowering::Options,
}

/// What the stages are once their interfaces are settled. Each has a tree or a module.
struct Settled {
    trees: Vec<Option<Tree>>,
    modules: Vec<Option<ir::Module>>,
}

/// It gives no outputs.
pub(super) fn check(stages: &mut [Stage<'_>], codes: Vec<Code>) -> Step<Vec<Output>> {
    let Settled { trees, modules } = settle(stages, codes)?;
    let mut lowered = Vec::new();
    for (index, module) in modules.into_iter().enumerate() {
        lowered.push(match (module, &trees[index]) {
            (Some(module), _) => module,
            (None, tree) => lower(stages, index, tree.as_ref(), None)?,
        });
    }
    check_interfaces(stages, &trees, &lowered).map(|()| Vec::new())
}

pub(super) fn link(stages: &mut [Stage<'_>], codes: Vec<Code>) -> Step<Vec<Output>> {
    let Some(format) = stages.first().map(|stage| stage.job.format) else { return Ok(Vec::new()) };
    let lacks_source = codes.iter().any(|code| matches!(code, Code::Spirv(_)));
    if format == Format::Preprocessed || (format == Format::Hir && lacks_source) {
        return Err(report(stages, (0, Span::NONE), "a linked program cannot be written in this format", None));
    }
    let Settled { mut trees, modules: foreign } = settle(stages, codes)?;
    for (stage, tree) in stages.iter().zip(&mut trees) {
        if let (Some(tree), true) = (tree, stage.job.settings.level != OptimizationLevel::Zero) {
            hir::passes::optimize(&mut tree.hir);
        }
    }
    let maps: Vec<_> = stages.iter().map(|it| MappedSources::new(it.sources, it.job.settings)).collect();
    let (mut modules, mut debug_infos) = (Vec::new(), Vec::new());
    for (index, module) in foreign.into_iter().enumerate() {
        let level = debug_level(&stages[index]).filter(|_| module.is_none());
        let mut debug = level.map(|level| lowering::DebugInfo::new(&maps[index], level));
        modules.push(match module {
            Some(module) => module,
            None => lower(stages, index, trees[index].as_ref(), debug.as_mut())?,
        });
        debug_infos.push(debug);
    }
    check_interfaces(stages, &trees, &modules)?;
    if format.is_translation() {
        link::match_exactly(&mut modules);
    }
    if matches!(format.target(), Some(translate::Target::Glsl(_))) {
        link::separate_names(&mut modules);
    }
    if format == Format::Hir {
        return Ok(trees.iter().flatten().map(|tree| Output::Text(tree.hir.to_string())).collect());
    }
    let optimizers: Vec<_> = stages.iter().zip(&trees).map(|(stage, tree)| optimizer(stage, tree.is_some())).collect();
    for (index, debug) in debug_infos.into_iter().enumerate() {
        stages[index].job.split_samplers(&mut modules[index])?;
        if let (Some(debug), Some(tree)) = (debug, &trees[index]) {
            debug.finish(&tree.hir, &mut modules[index]);
        }
    }
    optimize(stages, &mut modules, &optimizers)?;
    deliver(stages, &trees, modules)
}

fn settle(stages: &mut [Stage<'_>], codes: Vec<Code>) -> Step<Settled> {
    let models: Vec<_> = codes.iter().map(Code::model).collect();
    if let Err((index, problem)) = link::check_chain(&models) {
        return Err(report(stages, (index, Span::NONE), &problem, None));
    }
    let (mut trees, mut modules) = (Vec::new(), Vec::new());
    for (index, code) in codes.into_iter().enumerate() {
        let (tree, module) = match code {
            Code::Glsl(mut hir) => {
                let feeds_vertex_stage = models.get(index + 1).is_some_and(|&next| next != ExecutionModel::Fragment);
                let ported = stages[index].job.port_stage(&mut hir, feeds_vertex_stage);
                let options = ported.map_err(|error| report(stages, (index, error.span), &error.message, None))?;
                (Some(Tree { options, hir }), None)
            }
            Code::Spirv(module) => (None, Some(*module)),
        };
        trees.push(tree);
        modules.push(module);
    }
    let mut program = Vec::new();
    for (tree, module) in trees.iter_mut().zip(&modules) {
        program.extend(tree.as_mut().map(|tree| ProgramStage::Source(&mut tree.hir, &tree.options)));
        program.extend(module.as_ref().map(|module| {
            let defaults = opt::default_constants(module);
            ProgramStage::Fixed(FixedStage::of(module, &mut Measures::new(module, &defaults)))
        }));
    }
    if let Err(lowering::ProgramError { stage, error, other }) = lowering::fix_program_interface(&mut program) {
        return Err(report(stages, (stage, error.span), &error.message, other));
    }
    for tree in trees.iter_mut().flatten() {
        hir::passes::required(&mut tree.hir);
    }
    Ok(Settled { trees, modules })
}

/// A translation has lines, to say where it refuses.
fn debug_level(stage: &Stage<'_>) -> Option<DebugLevel> {
    match stage.job.settings.debug_info {
        _ if stage.job.format.is_translation() => Some(DebugLevel::Lines),
        DebugInfo::None => None,
        DebugInfo::Lines => Some(DebugLevel::Lines),
        DebugInfo::NonSemantic => Some(DebugLevel::NonSemantic),
    }
}

fn lower<'a>(
    stages: &mut [Stage<'_>],
    index: usize,
    tree: Option<&'a Tree>,
    debug: Option<&mut lowering::DebugInfo<'a>>,
) -> Step<ir::Module> {
    let Tree { hir, options } = tree.expect("a stage that has no module has a tree");
    let lowered = match debug {
        None => lowering::lower(hir, options),
        Some(debug) => debug.lower(hir, options).map(|mut module| {
            if stages[index].job.format.is_translation() {
                debug.place_globals(hir, &mut module);
            }
            module
        }),
    };
    lowered.map_err(|error| report(stages, (index, error.span), &error.message, None))
}

/// Names cost time, and only a message needs them. So stages that disagree are lowered again, to say in what.
fn check_interfaces(stages: &mut [Stage<'_>], trees: &[Option<Tree>], modules: &[ir::Module]) -> Step<()> {
    let mut reflections = Vec::new();
    for (index, reflection) in reflect::describe_shared(modules).into_iter().enumerate() {
        reflections.push(reflection.map_err(|error| report(stages, (index, Span::NONE), &error.to_string(), None))?);
    }
    if mismatches(stages, &reflections).is_empty() {
        return Ok(());
    }
    for (reflection, tree) in reflections.iter_mut().zip(trees) {
        if let Some(Tree { hir, options }) = tree
            && let Ok(named) = lowering::lower(hir, &lowering::Options { names: true, ..options.clone() })
            && let Ok(described) = reflect::describe(&named)
        {
            *reflection = described;
        }
    }
    refuse_mismatches(stages, trees, &reflections)
}

fn mismatches(stages: &[Stage<'_>], reflections: &[Reflection]) -> Vec<reflect::Mismatch> {
    let named: Vec<_> = stages.iter().map(|stage| stage.job.name).zip(reflections).collect();
    reflect::check_pipeline(&named)
}

fn refuse_mismatches(stages: &mut [Stage<'_>], trees: &[Option<Tree>], reflections: &[Reflection]) -> Step<()> {
    let trees: Vec<_> = trees.iter().map(|tree| tree.as_ref().map(|tree| &*tree.hir)).collect();
    let found = mismatches(stages, reflections);
    for mismatch in &found {
        report_mismatch(stages, &trees, mismatch);
    }
    if found.is_empty() { Ok(()) } else { Err(Failure::Errors) }
}

fn optimizer(stage: &Stage<'_>, is_from_glsl: bool) -> opt::Options {
    let (settings, format) = (stage.job.settings, stage.job.format);
    if is_from_glsl { settings.optimizer_after_lowering(format) } else { settings.optimizer(format) }
}

fn optimize(stages: &mut [Stage<'_>], modules: &mut [ir::Module], optimizers: &[opt::Options]) -> Step<()> {
    let detach = |(module, options)| opt::detach_debug(module, options);
    let mut debug: Vec<_> = modules.iter_mut().zip(optimizers).map(detach).collect();
    let shares_locations = !stages[0].job.format.is_translation();
    let mut run_passes = |index: usize, module: &mut ir::Module, options: &opt::Options| {
        stages[index].job.run_passes_detached(module, options, &mut debug[index])
    };
    link::optimize(modules, &link::Options { optimizers, shares_locations }, &mut run_passes)?;
    for (module, notes) in modules.iter_mut().zip(&debug) {
        if let Some(notes) = notes {
            opt::attach_debug(module, notes);
        }
    }
    Ok(())
}

fn deliver(stages: &mut [Stage<'_>], trees: &[Option<Tree>], modules: Vec<ir::Module>) -> Step<Vec<Output>> {
    // The stages of an OpenGL program share their slots too, and only a translation gives those.
    let shares_slots = matches!(stages[0].job.format.target(), Some(translate::Target::Glsl(_)));
    let (mut outputs, mut reflections) = (Vec::new(), Vec::new());
    for ((stage, module), tree) in stages.iter_mut().zip(modules).zip(trees) {
        let job = &mut stage.job;
        job.reflects |= shares_slots;
        let is_lowered_words = tree.is_some() && !job.format.is_translation();
        outputs.push(if is_lowered_words { job.deliver_lowered(module) } else { job.deliver(module) }?);
        if shares_slots {
            reflections.extend(job.reflection.clone().and_then(Result::ok));
            job.reflection.take_if(|_| !job.settings.reflects);
        }
    }
    if reflections.len() == stages.len() {
        refuse_mismatches(stages, trees, &reflections)?;
    }
    Ok(outputs)
}
