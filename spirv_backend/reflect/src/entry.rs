//! Describes an entry point: what it uses, its workgroup size, and its inputs and outputs.

use ir::spv::{BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};
use ir::{Module, Value};
use rustc_hash::FxHashSet;

use crate::types::{Notes, Types};
use crate::{Count, EntryPoint, Error, StageVariable, name_of};

/// The global variables, and the functions, that the call tree of `entry` names. Debug information does not count.
pub(crate) fn used_variables(module: &Module, entry: &ir::EntryPoint) -> FxHashSet<Value> {
    let (mut used, mut pending) = (FxHashSet::default(), vec![entry.function]);
    while let Some(id) = pending.pop() {
        let function = module.function(id);
        for &block in &function.order {
            let is_debug =
                |inst: Value| function[inst].op.is_ext_inst() && module.is_non_semantic_set(function.values(inst)[0]);
            let operands =
                function.insts(block).iter().filter(|&&inst| !is_debug(inst)).flat_map(|&inst| function.values(inst));
            let arguments = function.edges(block).iter().flat_map(|edge| &function.lists[edge.args]);
            let exit = match function.block(block).exit {
                ir::Terminator::Exit(inst) => function.values(inst),
                _ => &[],
            };
            for &global in operands.chain(arguments).chain(exit).filter(|operand| operand.is_global()) {
                if (module[global].op.is_variable() || module[global].op == Op::Function) && used.insert(global) {
                    pending.extend(module.as_function(global));
                }
            }
        }
    }
    used
}

pub(crate) fn describe(
    types: &mut Types<'_>,
    entry: &ir::EntryPoint,
    used: &FxHashSet<Value>,
) -> Result<EntryPoint, Error> {
    let mut list = |class: StorageClass| {
        let (module, mut variables) = (types.module, Vec::new());
        let mut seen = FxHashSet::default();
        for &variable in
            entry.interface.iter().filter(|&&variable| module.literals(variable)[0] == class.0 && seen.insert(variable))
        {
            let notes = Notes::of(module, variable);
            let Some(ty) = module.pointee(module[variable].ty) else { continue };
            let element = module.element_type(ty).filter(|_| is_arrayed(module, entry.model, class, ty, &notes));
            let common = Common { arrayed: element.is_some(), used: used.contains(&variable) };
            flatten(types, element.unwrap_or(ty), &notes, common, &mut variables)?;
        }
        variables.sort_by_key(|variable| {
            (variable.location.is_none(), variable.location, variable.component, variable.index)
        });
        Ok(variables)
    };
    let (inputs, outputs) = (list(StorageClass::Input)?, list(StorageClass::Output)?);
    let (name, stage) = (entry.name.to_string(), format!("{:?}", entry.model));
    Ok(EntryPoint { name, stage, workgroup_size: workgroup_size(types, entry), inputs, outputs })
}

fn workgroup_size(types: &Types<'_>, entry: &ir::EntryPoint) -> Option<[Count; 3]> {
    use ExecutionModel as Model;
    let module = types.module;
    if !matches!(
        entry.model,
        Model::GLCompute | Model::Kernel | Model::TaskNV | Model::MeshNV | Model::TaskEXT | Model::MeshEXT
    ) {
        return None;
    }
    let by_id = || entry.mode(ExecutionMode::LocalSizeId).map(|mode| &mode.values[..]);
    match module.workgroup_size_constant().map(|size| module.values(size)).or_else(by_id) {
        Some(&[x, y, z]) => Some([x, y, z].map(|size| types.count(size))),
        Some(&[replicated]) => Some([types.count(replicated); 3]),
        _ => {
            let sizes: [u32; 3] = entry.mode(ExecutionMode::LocalSize)?.literals[..].try_into().ok()?;
            Some(sizes.map(|size| Count::fixed(Some(size.into()))))
        }
    }
}

/// Whether the outermost array of a stage variable goes over vertices or primitives.
fn is_arrayed(module: &Module, stage: ExecutionModel, class: StorageClass, ty: ir::Type, notes: &Notes<'_>) -> bool {
    let (Op::TypeArray | Op::TypeRuntimeArray, [element, ..]) = (module[ty].op, module.values(ty)) else {
        return false;
    };
    let has = |decoration| {
        notes.has(decoration) || module.annotations(*element).any(|note| note.decoration == Some(decoration))
    };
    match (stage, class) {
        (ExecutionModel::Fragment, _) => has(Decoration::PerVertexKHR),
        (ExecutionModel::TessellationControl, _)
        | (ExecutionModel::TessellationEvaluation | ExecutionModel::Geometry, StorageClass::Input) => {
            !has(Decoration::Patch)
        }
        (ExecutionModel::MeshNV | ExecutionModel::MeshEXT, StorageClass::Output) => true,
        _ => false,
    }
}

/// What the members of a block share with its variable.
#[derive(Clone, Copy)]
struct Common {
    arrayed: bool,
    used: bool,
}

/// Lists a variable, or each member of a block. A member with no location of its own follows the one before.
fn flatten(
    types: &mut Types<'_>,
    ty: ir::Type,
    notes: &Notes<'_>,
    common: Common,
    out: &mut Vec<StageVariable>,
) -> Result<(), Error> {
    let (module, mut location) = (types.module, notes.word(Decoration::Location));
    if !module.has_decoration(ty, Decoration::Block) || module[ty].op != Op::TypeStruct {
        out.push(stage_variable(types, ty, notes, common)?);
        return Ok(());
    }
    let block = name_of(module, ty);
    for (member, mut own) in module.values(ty).iter().zip(Notes::of_members(module, ty)) {
        let name = Some(own.name()).filter(|name| !name.is_empty()).map(|name| format!("{block}.{name}"));
        location = own.word(Decoration::Location).or(location);
        own.0.extend(&notes.0);
        let variable = stage_variable(types, member.as_type(), &own, common)?;
        out.push(StageVariable { name: name.unwrap_or_default(), location, ..variable });
        location =
            location.and_then(|first| types.locations(member.as_type()).saturating_add(first.into()).try_into().ok());
    }
    Ok(())
}

fn stage_variable(
    types: &mut Types<'_>,
    ty: ir::Type,
    notes: &Notes<'_>,
    common: Common,
) -> Result<StageVariable, Error> {
    Ok(StageVariable {
        name: notes.name(),
        location: notes.word(Decoration::Location),
        component: notes.word(Decoration::Component).unwrap_or(0),
        index: notes.word(Decoration::Index).unwrap_or(0),
        built_in: notes.word(Decoration::BuiltIn).map(|built_in| format!("{:?}", BuiltIn(built_in))),
        ty: types.describe(ty)?,
        arrayed: common.arrayed,
        qualifiers: notes.qualifiers(),
        used: common.used,
    })
}
