//! Fixes at their defaults the specialization constants that a language cannot keep, and lists them for reflection.
//!
//! `layout(constant_id = 3) const int N = 4; float weights[N];` becomes `const int N = 4; float weights[4];`.

use ir::interface::{Live, Role, SpecializationConstant};
use ir::spv::{Decoration, ImageOperands, Op};
use ir::{Flags, Module, Scalar, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::editor::instructions;
use crate::job::Job;
use crate::{Error, Result};

/// The highest `@id` in WGSL.
const MAX_OVERRIDE_ID: u32 = u16::MAX as u32;

/// For MSL, which naga writes only once every constant has its value.
pub(crate) fn fix_all(job: &mut Job<'_>) -> Result {
    fix(job, |module| module.all().collect())
}

/// For WGSL, where an `override` is a plain scalar that only expressions and the workgroup's size may use.
pub(crate) fn fix_all_but_overrides(job: &mut Job<'_>) -> Result {
    fix(job, |module| {
        // A workgroup's size may be an override, but not what is computed from one.
        let modes = module.entry_points[0].modes.iter().flat_map(|mode| &mode.values);
        let built_in = module.workgroup_size_constant();
        let sizes: Vec<Value> = modes.chain(built_in.iter().flat_map(|&it| module.values(it))).copied().collect();
        let is_root = |&global: &Value| match module[global].op {
            _ if Some(global) == built_in => false,
            op if sizes.contains(&global) => op != Op::SpecConstant,
            _ => module[global].flags.contains(Flags::PINNED) || !module.is_spec_constant(global),
        };
        let mut roots: Vec<Value> = module.all().filter(is_root).collect();
        roots.extend(unfit_for_overrides(module));
        roots.extend(constant_image_operands(module));
        roots
    })
}

/// For a language with macros, where only a length that decides locations, offsets or slots has to be known.
pub(crate) fn fix_interface_sizes(job: &mut Job<'_>) -> Result {
    fix(job, |module| {
        let is_seen_outside =
            |&global: &Value| module[global].op.is_variable() && Role::of(module, global) != Role::Internal;
        module.all().filter(is_seen_outside).map(|variable| module[variable].ty.value()).collect()
    })
}

fn is_scalar_spec_constant(op: Op) -> bool {
    matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse)
}

/// Fixes what the `roots` are made of, and each constant that has no id to be set by.
fn fix(job: &mut Job<'_>, roots: fn(&Module) -> Vec<Value>) -> Result {
    let module = &mut job.module;
    if !module.all().any(|global| module.is_spec_constant(global)) {
        return Ok(());
    }
    let live = Live::of(module);
    let (mut pending, mut seen, mut fixed_ids) = (roots(module), FxHashSet::default(), FxHashSet::default());
    pending.retain(|&root| live.has(root));
    while let Some(global) = pending.pop() {
        if seen.insert(global) {
            pending.extend(module.values(global));
            fixed_ids.extend(module.decoration_word(global, Decoration::SpecId));
        }
    }
    for constant in module.all() {
        if !is_scalar_spec_constant(module[constant].op)
            || module.decoration_word(constant, Decoration::SpecId).is_some_and(|id| !fixed_ids.contains(&id))
        {
            continue;
        }
        if live.has(constant) {
            job.translated.fixed_constants.extend(SpecializationConstant::of(module, constant));
        }
        module[constant].op = match module[constant].op {
            Op::SpecConstantTrue => Op::ConstantTrue,
            Op::SpecConstantFalse => Op::ConstantFalse,
            _ => Op::Constant,
        };
        module[constant].flags.remove(Flags::KEEP);
        module.retain_annotations(constant, |annotation| annotation.decoration != Some(Decoration::SpecId));
    }
    // This folds the constants that are derived from those.
    let (freeze, pipeline) = (opt::Freeze::Given, opt::Pipeline::Passes(Vec::new()));
    opt::optimize(module, &opt::Options { freeze, pipeline, ..opt::Options::default() }).map_err(Error::new)
}

/// Those of another type, with too high an id, or with the id of another.
fn unfit_for_overrides(module: &Module) -> Vec<Value> {
    let (mut owners, mut unfit) = (FxHashMap::default(), Vec::new());
    for constant in module.all().filter(|&global| is_scalar_spec_constant(module[global].op)) {
        let Some(id) = module.decoration_word(constant, Decoration::SpecId) else { continue };
        let scalar = module.as_scalar(module[constant].ty);
        let has_plain_type = matches!(scalar, Some(Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32));
        if owners.insert(id, constant).is_some() || id > MAX_OVERRIDE_ID || !has_plain_type {
            unfit.push(constant);
        }
    }
    unfit
}

/// The texel offsets, and the components that gathers read.
fn constant_image_operands(module: &Module) -> Vec<Value> {
    let mut found = Vec::new();
    for function in &module.functions {
        for inst in instructions(function) {
            let operands = function.values(inst);
            let takes_image = |&first: &Value| first.is_local() && module.image(function[first].ty).is_some();
            if !operands.first().is_some_and(takes_image) {
                continue;
            }
            if function[inst].op == Op::ImageGather {
                found.extend(operands.get(2));
            }
            let mask = ImageOperands(function.literals(inst).first().copied().unwrap_or(0));
            if mask.contains(ImageOperands::ConstOffset) || mask.contains(ImageOperands::ConstOffsets) {
                // Only a sample or a least level may follow the offset, and fixing one of those does no harm.
                let position = if mask.0 >= ImageOperands::Sample.0 { 2 } else { 1 };
                found.extend(operands.iter().rev().take(position));
            }
        }
    }
    found.retain(|&operand| module.is_spec_constant(operand));
    found
}
