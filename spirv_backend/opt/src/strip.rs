//! Drops debug information, and lets the writer drop the globals that nothing uses.
//!
//! Unused variables stay where the pipeline can tell: outputs, ray payloads that are named by location, and inputs
//! whose mere presence makes a shader run for each sample.

use ir::interface::Role;
use ir::spv::{BuiltIn, Decoration, Kind, Op, StorageClass};
use ir::{Annotation, Arguments, Flags, Globals, Module, Value};
use smallvec::SmallVec;

use crate::Options;
use crate::facts::annotations_within;

pub(crate) fn strip(module: &mut Module, options: &Options) {
    let mut debug_sets = SmallVec::<[Value; 2]>::new();
    for global in module.all() {
        if module[global].op == Op::ExtInstImport && is_debug_set(module, global) {
            debug_sets.push(global);
        }
        let ir::Inst { op, flags, .. } = module[global];
        if op.is_ext_inst() && is_debug_set(module, module.values(global)[0]) {
            module[global].flags.remove(Flags::KEEP | Flags::PINNED);
        } else if op == Op::Variable
            && module.literals(global) == [StorageClass::Input.0]
            && acts_by_presence(module, global)
        {
            keep_in_interface(module, global);
        } else if flags.contains(Flags::KEEP) && !matters_unused(module, global, options) {
            module[global].flags.remove(Flags::KEEP);
        }
    }
    if !debug_sets.is_empty() {
        remove_instructions_of(module, &debug_sets);
    }
    if !options.keep_debug_info {
        let names = if options.preserve_names { interface_names(module) } else { Vec::new() };
        module.strip_debug_info();
        for (global, member, text) in names {
            module.annotate(global, Annotation { member, decoration: None, arguments: Arguments::Strings(&text) });
        }
    }
}

/// Drops names, sources, lines and the instructions of the debug sets, and nothing else.
pub fn strip_debug(module: &mut Module) {
    remove_sets(module, is_debug_set);
    module.strip_debug_info();
}

/// Drops the instructions of every non-semantic set, and the decorations that only describe HLSL source.
pub fn strip_non_semantic(module: &mut Module) {
    const EXTENSIONS: [&str; 3] =
        ["SPV_KHR_non_semantic_info", "SPV_GOOGLE_hlsl_functionality1", "SPV_GOOGLE_user_type"];
    const DECORATIONS: [Decoration; 3] =
        [Decoration::UserSemantic, Decoration::CounterBuffer, Decoration::UserTypeGOOGLE];
    remove_sets(module, Globals::is_non_semantic_set);
    module.extensions.retain(|name| !EXTENSIONS.contains(&&**name));
    let arenas = module.functions.iter_mut().map(|function| &mut function.arena);
    for arena in arenas.chain([&mut *module.globals]) {
        for value in arena.all() {
            arena.retain_annotations(value, |it| it.decoration.is_none_or(|it| !DECORATIONS.contains(&it)));
        }
    }
}

/// Removes the sets that `is_chosen` holds for, their instructions, and the strings that only those name.
fn remove_sets(module: &mut Module, is_chosen: fn(&Globals, Value) -> bool) {
    let is_set = |&global: &Value| module[global].op == Op::ExtInstImport && is_chosen(module, global);
    let sets: Vec<_> = module.all().filter(is_set).collect();
    for global in module.all() {
        let op = module[global].op;
        if op == Op::String || sets.contains(&global) || (op.is_ext_inst() && sets.contains(&module.values(global)[0]))
        {
            module[global].flags.remove(Flags::KEEP | Flags::PINNED);
        }
    }
    remove_instructions_of(module, &sets);
}

fn is_debug_set(globals: &Globals, set: Value) -> bool {
    !globals.is_glsl_set(set)
        && matches!(Kind::of_set(&globals.text(set)), Some(Kind::ShaderDebug | Kind::OpenClDebug | Kind::LegacyDebug))
}

fn matters_unused(globals: &Globals, global: Value, options: &Options) -> bool {
    let op = globals[global].op;
    if !op.is_variable() {
        let is_preserved = options.preserve_spec_constants && globals.has_decoration(global, Decoration::SpecId);
        return op.is_ext_inst() || is_preserved;
    }
    match Role::of(globals, global) {
        Role::Internal | Role::SpecializationConstant | Role::PushConstants => false,
        Role::Input => options.preserve_inputs,
        Role::Resource => options.preserve_bindings,
        Role::Output | Role::TileAttachment | Role::Shared => true,
    }
}

fn acts_by_presence(globals: &Globals, input: Value) -> bool {
    annotations_within(globals, input).any(|annotation| match (annotation.decoration, annotation.arguments.words()) {
        (Some(Decoration::Sample | Decoration::PassthroughNV), _) => true,
        (Some(Decoration::BuiltIn), &[built_in]) => {
            matches!(BuiltIn(built_in), BuiltIn::SampleId | BuiltIn::SamplePosition)
        }
        _ => false,
    })
}

/// A module that was read lists its interface in full. One that was built has a single entry point, and may not.
fn keep_in_interface(module: &mut Module, variable: Value) {
    if let [entry] = &mut module.entry_points[..]
        && !module.globals[variable].flags.contains(Flags::KEEP)
        && !entry.interface.contains(&variable)
    {
        entry.interface.push(variable);
    }
    module.keep(variable);
}

fn remove_instructions_of(module: &mut Module, sets: &[Value]) {
    for function in &mut module.functions {
        let arena = &function.arena;
        for block in &mut function.blocks {
            let is_debug = |inst: Value| arena[inst].op.is_ext_inst() && sets.contains(&arena.values(inst)[0]);
            function.lists.retain(&mut block.insts, |inst| !is_debug(inst));
        }
    }
}

/// The names of structs and their members, specialization constants, and the variables that an application sees.
fn interface_names(globals: &Globals) -> Vec<(Value, Option<u32>, Vec<u32>)> {
    let is_visible =
        |&global: &Value| globals[global].op == Op::TypeStruct || Role::of(globals, global) != Role::Internal;
    let names = |global| {
        let names = globals.annotations(global).filter(|annotation| annotation.decoration.is_none());
        names.map(move |name| (global, name.member, name.arguments.words().to_vec()))
    };
    globals.all().filter(is_visible).flat_map(names).collect()
}
