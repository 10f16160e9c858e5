//! The changes that can be made to a module, and where.
//!
//! A step lists its changes once. They name things by handles that edits do not move, and each checks again that it
//! applies, so any subset can be made to any later module. What a change leaves dangling is [repaired](crate::repair).

mod control_flow;
mod globals;
mod members;
mod parameters;
mod values;

use ir::{Arena, BlockId, FunctionId, Module, Structure, Type, Value};

use crate::candidate::Candidate;

pub(crate) struct Step {
    pub name: &'static str,
    pub find: fn(&Candidate) -> Vec<Change>,
}

/// In the order in which they are tried: those that can gain most come first.
pub(crate) const STEPS: &[Step] = &[
    Step { name: "remove debug information", find: globals::debug_info },
    Step { name: "remove entry points", find: globals::entry_points },
    Step { name: "remove instructions", find: values::instructions },
    Step { name: "remove unused functions", find: globals::kept_functions },
    Step { name: "remove constructs", find: control_flow::constructs },
    Step { name: "remove block parameters", find: values::params },
    Step { name: "remove unused parameters", find: parameters::unused },
    Step { name: "remove unused declarations", find: globals::kept_declarations },
    Step { name: "merge blocks", find: control_flow::joins },
    Step { name: "fold branches", find: control_flow::branches },
    Step { name: "turn loops into selections", find: control_flow::loops },
    Step { name: "run optimiser passes", find: globals::passes },
    Step { name: "make operands undefined", find: values::undefined_operands },
    Step { name: "make operands constant", find: values::constant_operands },
    Step { name: "use dominating values", find: values::dominating_operands },
    Step { name: "remove edges", find: control_flow::edges },
    Step { name: "remove selection merges", find: control_flow::selection_merges },
    Step { name: "remove struct members", find: members::unused },
    Step { name: "remove names and hints", find: globals::annotated },
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    Global(globals::Edit),
    Value(FunctionId, values::Edit),
    Flow(FunctionId, BlockId, control_flow::Edit),
    RemoveMember(Type, u32),
    RemoveParameter(FunctionId, Value),
}

impl Change {
    /// Whether the test may take this later though it has refused it: a construct can lose what made it matter.
    pub fn deserves_retry(self) -> bool {
        matches!(self, Change::Flow(..))
    }
}

/// A module that changes are being made to.
pub(crate) struct Workspace {
    module: Module,
    /// For each function that has been edited, the instructions that are to go.
    removed: Vec<Option<Vec<Value>>>,
    /// The analysis of the function whose control flow was last edited.
    structure: Option<(FunctionId, Structure)>,
}

impl Workspace {
    pub fn new(module: Module) -> Self {
        Workspace { removed: vec![None; module.functions.len()], module, structure: None }
    }

    pub fn apply(&mut self, change: &Change) {
        let module = &mut self.module;
        match *change {
            Change::Global(edit) => globals::apply(module, edit),
            Change::RemoveMember(structure, member) => members::remove(module, structure, member),
            Change::RemoveParameter(id, param) => parameters::remove(module, id, param),
            Change::Value(id, edit) => {
                values::apply(module, id, edit, self.removed[id.index()].get_or_insert_default())
            }
            Change::Flow(id, block, edit) => {
                self.removed[id.index()].get_or_insert_default();
                self.structure.take_if(|analysed| analysed.0 != id);
                let (_, structure) =
                    self.structure.get_or_insert_with(|| (id, Structure::of(module, module.function(id))));
                control_flow::apply(module, id, structure, block, edit);
            }
        }
    }

    /// The module, and the functions that need repair.
    pub fn finish(mut self) -> (Module, Vec<FunctionId>) {
        let edited =
            self.module.function_ids().zip(&self.removed).filter_map(|(id, removed)| Some((id, removed.as_ref()?)));
        let edited: Vec<_> = edited.collect();
        edited.iter().for_each(|&(id, removed)| values::remove(&mut self.module, id, removed));
        (self.module, edited.into_iter().map(|edited| edited.0).collect())
    }
}

/// Takes one operand from an instruction that has no literals.
fn drop_operand(arena: &mut Arena, value: Value, index: u32) {
    let mut operands = arena.values(value).to_vec();
    operands.remove(index as usize);
    arena.rewrite(value, arena[value].op, &operands, &[]);
}
