//! An entry point's workgroup size, inputs and outputs.

use spv::{BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op};

use super::{Count, Declaration, Live, Measures, Qualifiers, Role};
use crate::{EntryPoint, Globals, Module, Type, Value};

/// One entry point.
#[derive(Clone, Debug)]
pub struct Stage {
    pub name: String,
    pub model: ExecutionModel,
    /// For a compute, task or mesh shader.
    pub workgroup_size: Option<[Count; 3]>,
    /// By location, then the built-ins by their number. A block is listed member by member.
    pub inputs: Vec<StageVariable>,
    pub outputs: Vec<StageVariable>,
}

/// An input or output, or one member of a block of them.
#[derive(Clone, Debug)]
pub struct StageVariable {
    pub variable: Value,
    /// The block and the member's position in it.
    pub member: Option<(Type, u32)>,
    /// The variable's name or the member's.
    pub name: String,
    /// Without the array over vertices or primitives.
    pub ty: Type,
    /// Whether there is one for each vertex or primitive.
    pub arrayed: bool,
    /// A built-in has none.
    pub location: Option<u32>,
    pub component: u32,
    /// Of a dual-source blending output.
    pub index: u32,
    pub built_in: Option<BuiltIn>,
    pub qualifiers: Qualifiers,
    pub is_relaxed_precision: bool,
    /// Whether the entry point's code names the variable.
    pub used: bool,
}

pub(super) fn describe(
    module: &Module,
    measures: &mut Measures<'_>,
    entry: &EntryPoint,
    used: &Live,
    is_live: &dyn Fn(Value) -> bool,
) -> Stage {
    // A module that was built lists only the variables that must stay even if unused.
    let unlisted = module.all().filter(|&global| module[global].op.is_variable() && used.has(global));
    let mut is_seen = vec![false; module.globals.len()];
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    entry.interface.iter().copied().chain(unlisted).for_each(|variable| {
        let list = match Role::of(module, variable) {
            Role::Input => &mut inputs,
            Role::Output => &mut outputs,
            _ => return,
        };
        if !std::mem::replace(&mut is_seen[variable.index()], true) && is_live(variable) {
            StageVariable::list(measures, entry.model, variable, used.has(variable), list);
        }
    });
    for list in [&mut inputs, &mut outputs] {
        list.sort_by_key(|it| (it.location.is_none(), it.location, it.component, it.index, it.built_in.map(|it| it.0)));
    }
    let workgroup_size = workgroup_size(module, measures, entry);
    Stage { name: entry.name.to_string(), model: entry.model, workgroup_size, inputs, outputs }
}

impl StageVariable {
    /// Adds an input or output to `list`, or each member of its block.
    pub fn list(measures: &mut Measures<'_>, stage: ExecutionModel, variable: Value, used: bool, list: &mut Vec<Self>) {
        let globals = measures.globals;
        let Some(mut declaration) = Declaration::of_variable(globals, variable) else { return };
        let arrayed = is_arrayed(globals, stage, Role::of(globals, variable), &declaration);
        if arrayed {
            declaration.ty = globals.values(declaration.ty)[0].as_type();
        }
        list_members(measures, StageVariable::new(variable, declaration, arrayed, used), list);
    }

    fn new(variable: Value, declaration: Declaration, arrayed: bool, used: bool) -> Self {
        StageVariable {
            variable,
            member: None,
            name: declaration.name,
            ty: declaration.ty,
            arrayed,
            location: declaration.location,
            component: declaration.component.unwrap_or(0),
            index: declaration.index.unwrap_or(0),
            built_in: declaration.built_in,
            qualifiers: declaration.qualifiers,
            is_relaxed_precision: declaration.is_relaxed_precision,
            used,
        }
    }
}

/// Lists a variable, or each member of a block. A member with no location of its own follows the one before.
fn list_members(measures: &mut Measures<'_>, whole: StageVariable, list: &mut Vec<StageVariable>) {
    let (globals, block) = (measures.globals, whole.ty);
    if globals[block].op != Op::TypeStruct || !globals.has_decoration(block, Decoration::Block) {
        list.push(whole);
        return;
    }
    let mut next_location = whole.location;
    list.reserve(globals.values(block).len());
    for (index, mut member) in (0..).zip(Declaration::of_members(globals, block)) {
        member.location = member.location.or(next_location);
        member.qualifiers |= whole.qualifiers;
        next_location = member.location.and_then(|first| first.checked_add(measures.locations(member.ty)));
        let member = StageVariable::new(whole.variable, member, whole.arrayed, whole.used);
        list.push(StageVariable { member: Some((block, index)), ..member });
    }
}

/// Whether the outermost array of a stage variable goes over vertices or primitives.
pub fn is_arrayed(globals: &Globals, stage: ExecutionModel, role: Role, variable: &Declaration) -> bool {
    if !globals.is_array(variable.ty) {
        return false;
    }
    let element = globals.values(variable.ty)[0].as_type();
    let mut qualifiers = variable.qualifiers;
    if globals[element].op == Op::TypeStruct {
        qualifiers.extend(Declaration::of_members(globals, element).iter().map(|member| member.qualifiers));
    }
    match (stage, role) {
        (ExecutionModel::Fragment, _) => qualifiers.contains(Qualifiers::PER_VERTEX),
        (ExecutionModel::TessellationControl, _)
        | (ExecutionModel::TessellationEvaluation | ExecutionModel::Geometry, Role::Input) => {
            !qualifiers.contains(Qualifiers::PATCH)
        }
        (ExecutionModel::MeshNV | ExecutionModel::MeshEXT, Role::Output) => true,
        _ => false,
    }
}

fn workgroup_size(module: &Module, measures: &Measures<'_>, entry: &EntryPoint) -> Option<[Count; 3]> {
    use ExecutionModel as Model;
    let has_workgroups = matches!(
        entry.model,
        Model::GLCompute | Model::Kernel | Model::TaskNV | Model::MeshNV | Model::TaskEXT | Model::MeshEXT
    );
    if !has_workgroups {
        return None;
    }
    let by_constant = module.workgroup_size_constant().map(|size| module.values(size));
    let by_ids = entry.mode(ExecutionMode::LocalSizeId).map(|mode| &mode.values[..]);
    match by_constant.or(by_ids) {
        Some(&[x, y, z]) => Some([x, y, z].map(|size| measures.count(size))),
        Some(&[replicated]) => Some([measures.count(replicated); 3]),
        _ => {
            let sizes: [u32; 3] = entry.mode(ExecutionMode::LocalSize)?.literals[..].try_into().ok()?;
            Some(sizes.map(|size| Count::fixed(Some(size.into()))))
        }
    }
}
