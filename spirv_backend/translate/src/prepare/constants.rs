//! Specialization constants. WGSL has `override` for plain ones; MSL and HLSL get the defaults.

use ir::spv::{Decoration, ExecutionMode, Op, StorageClass};
use ir::{Flags, Mode, Module, Value};
use opt::{Freeze, SpecValue, Specialization};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::editor::Editor;
use crate::emit::Language;

/// Options that freeze the constants which `language` cannot keep: in WGSL, those that a type, a workgroup size or a
/// global's initializer depends on.
pub(super) fn to_freeze(module: &Module, language: Language) -> opt::Options {
    if language != Language::Wgsl {
        return opt::Options { freeze: Freeze::All, ..Default::default() };
    }
    let is_root = |&global: &Value| module[global].flags.contains(Flags::PINNED) || !module.is_spec_constant(global);
    let modes = module.entry_points.iter().flat_map(|entry| &entry.modes).flat_map(|mode| &mode.values);
    let mut pending: Vec<Value> = module.all().filter(is_root).chain(modes.copied()).collect();
    let (mut seen, mut specializations) = (FxHashSet::default(), Vec::new());
    while let Some(global) = pending.pop() {
        if !seen.insert(global) {
            continue;
        }
        pending.extend(module.values(global));
        if let (Some(id), Some(bits)) =
            (module.decoration_word(global, Decoration::SpecId), module.default_bits(global))
        {
            let size = module.width(module[global].ty).unwrap_or(u32::BITS).div_ceil(8) as usize;
            specializations.push(Specialization { id, value: SpecValue::Bytes(bits.to_le_bytes()[..size].to_vec()) });
        }
    }
    opt::Options { specializations, freeze: Freeze::Given, ..Default::default() }
}

/// Computes derived constants at the start of each function, and gives workgroup sizes as plain numbers.
pub(super) fn lower(module: &mut Module) {
    fix_workgroup_sizes(module);
    let is_derived = |&global: &Value| matches!(module[global].op, Op::SpecConstantOp | Op::SpecConstantComposite);
    let derived: Vec<Value> = module.all().filter(is_derived).collect();
    for function in module.functions.iter_mut().filter(|function| !function.order.is_empty()) {
        let (mut editor, mut computed) = (Editor::new(&mut module.globals, function), FxHashMap::default());
        for &constant in &derived {
            let values = editor.globals.values(constant).iter().map(|value| *computed.get(value).unwrap_or(value));
            let (values, literals) = (values.collect::<Vec<_>>(), editor.globals.literals(constant).to_vec());
            let (op, literals) =
                literals.split_first().map_or((Op::CompositeConstruct, &[][..]), |(&op, rest)| (Op(op as u16), rest));
            computed.insert(constant, editor.emit_with(op, editor.globals[constant].ty, &values, literals));
        }
        editor.function.visit_operands(|operand| *operand = *computed.get(operand).unwrap_or(operand));
        for variable in editor.function.variables().to_vec() {
            if let &[initializer] = editor.function.values(variable)
                && (initializer.is_local() || editor.globals.is_spec_constant(initializer))
            {
                editor.function.rewrite(variable, Op::Variable, &[], &[StorageClass::Function.0]);
                editor.store(variable, initializer);
            }
        }
        editor.flush_at_entry();
    }
}

fn fix_workgroup_sizes(module: &mut Module) {
    let globals = &mut module.globals;
    let built_in = globals.workgroup_size_constant();
    let modes = module.entry_points.iter_mut().flat_map(|entry| &mut entry.modes);
    for mode in modes.filter(|mode| matches!(mode.mode, ExecutionMode::LocalSize | ExecutionMode::LocalSizeId)) {
        let sizes = built_in.map_or(&mode.values[..], |constant| globals.values(constant));
        let sizes: Vec<u32> = sizes.iter().filter_map(|&size| Some(globals.default_bits(size)? as u32)).collect();
        if sizes.len() == 3 {
            *mode = Mode::new(ExecutionMode::LocalSize, &sizes);
        }
    }
    if let Some(constant) = built_in {
        globals.retain_annotations(constant, |_| false);
        globals[constant].flags.remove(Flags::PINNED);
    }
}
