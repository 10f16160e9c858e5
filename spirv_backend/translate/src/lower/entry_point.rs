//! Keeps one entry point, and forgets what it does not reach.
//!
//! A module with the entry points `vs` and `fs` becomes, for the name `fs`, a module with `fs`, the functions that it
//! calls and the variables that it lists or uses. Every other function loses its body, so no later pass can refuse it.

use ir::interface::{Live, Role};
use ir::spv::Op;
use ir::{EntryPoint, Flags, Function, FunctionId, Module};

use crate::job::Job;
use crate::{Error, Result};

pub(crate) fn choose(job: &mut Job<'_>) -> Result {
    let module = &mut job.module;
    let had_others = module.entry_points.len() > 1;
    let index = find(&module.entry_points, job.options.entry_point.as_deref())?;
    module.entry_points.swap(0, index);
    module.entry_points.truncate(1);
    job.translated.entry_point_name = module.entry_points[0].name.to_string();
    drop_debug_instructions(module)?;
    forget_uncalled_functions(module)?;
    forget_unused_globals(module, had_others);
    Ok(())
}

/// Entry points of different stages may share a name, so each also answers to one like `main:fragment`.
fn full_name(entry: &EntryPoint) -> String {
    format!("{}:{}", entry.name, format!("{:?}", entry.model).to_lowercase())
}

fn find(entries: &[EntryPoint], wanted: Option<&str>) -> Result<usize> {
    let is_wanted = |entry: &EntryPoint| wanted.is_none_or(|name| entry.name == name || full_name(entry) == name);
    let found: Vec<usize> = (0..entries.len()).filter(|&index| is_wanted(&entries[index])).collect();
    if let [only] = found[..] {
        return Ok(only);
    }
    let names = entries.iter().map(|entry| format!("`{}`", full_name(entry))).collect::<Vec<_>>().join(", ");
    Err(Error::new(match wanted {
        _ if entries.is_empty() => "the module has no entry point".into(),
        Some(name) if found.is_empty() => format!("no entry point is called `{name}`; the module has {names}"),
        _ => format!("the module has several entry points; choose one of {names} with --entry-point"),
    }))
}

/// They name variables that the code does not use. Names and lines stay.
fn drop_debug_instructions(module: &mut Module) -> Result {
    if !module.all().any(|global| module[global].op == Op::ExtInstImport && !module.is_glsl_set(global)) {
        return Ok(());
    }
    let options = opt::Options {
        pipeline: opt::Pipeline::Passes(vec![opt::Pass::Strip]),
        keep_debug_info: true,
        preserve_bindings: true,
        preserve_inputs: true,
        ..opt::Options::default()
    };
    opt::optimize(module, &options).map_err(Error::new)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    Unseen,
    Open,
    Finished,
}

/// Also resolves the operands of those that stay, and refuses recursion and imports, which no language has.
pub(super) fn forget_uncalled_functions(module: &mut Module) -> Result {
    let mut visits = vec![Visit::Unseen; module.functions.len()];
    // A function, and whether its callees have been visited.
    let mut stack: Vec<(FunctionId, bool)> = vec![(module.entry_points[0].function, false)];
    while let Some((id, is_leaving)) = stack.pop() {
        let refuse = |what| Err(Error::unsupported(what).at_global(module, module.function(id).value));
        match visits[id.index()] {
            _ if is_leaving => visits[id.index()] = Visit::Finished,
            Visit::Finished => {}
            Visit::Open => return refuse("recursion"),
            Visit::Unseen if module.function(id).order.is_empty() => return refuse("a function with no body"),
            Visit::Unseen => {
                visits[id.index()] = Visit::Open;
                stack.push((id, true));
                let Module { functions, globals, .. } = &mut *module;
                functions[id.index()].visit_operands(|operand| {
                    stack.extend(globals.as_function(*operand).map(|callee| (callee, false)));
                });
            }
        }
    }
    for (function, _) in module.functions.iter_mut().zip(visits).filter(|(_, visit)| *visit == Visit::Unseen) {
        let value = function.value;
        *function = Function::default();
        function.value = value;
        module.globals[value].flags.remove(Flags::KEEP | Flags::PINNED);
    }
    Ok(())
}

fn forget_unused_globals(module: &mut Module, had_others: bool) {
    let mut is_listed = vec![false; module.globals.len()];
    let entry = &module.entry_points[0];
    entry.interface.iter().for_each(|variable| is_listed[variable.index()] = true);
    if had_others {
        let used = Live::used_by(module, entry);
        module.all().for_each(|global| is_listed[global.index()] |= used.has(global));
    }
    for global in module.all() {
        if !module[global].flags.contains(Flags::KEEP) {
            continue;
        }
        let stays = match Role::of(module, global) {
            Role::Internal => false,
            Role::SpecializationConstant => true,
            Role::Input | Role::Output => is_listed[global.index()],
            _ => is_listed[global.index()] || !had_others,
        };
        module[global].flags.set(Flags::KEEP, stays);
    }
}
