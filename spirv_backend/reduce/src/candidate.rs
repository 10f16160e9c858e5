//! A module that may be tested, with the measure that each accepted change must lower.

use ir::spv::Op;
use ir::{Function, FunctionId, Module, Value};

use crate::Error;
use crate::repair::repair;
use crate::steps::{Change, Workspace};

pub(crate) struct Candidate {
    pub module: Module,
    /// The only function whose code may change.
    pub target: Option<FunctionId>,
    pub words: Vec<u32>,
    pub cost: Cost,
}

/// Code comes first, so a step may add a constant to save an instruction, or to free one for a later step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost {
    /// The opcodes and operands inside functions.
    code: usize,
    /// How late in their functions the operands are defined, summed.
    lateness: usize,
    words: usize,
}

impl Candidate {
    pub fn read(words: &[u32], target: Option<u32>) -> Result<Self, Error> {
        let unreadable = |error: &dyn std::error::Error| Error::Unreadable(error.to_string());
        let (module, functions) = ir::read_with_function_ids(words).map_err(|error| unreadable(&error))?;
        ir::verify(&module).map_err(|error| unreadable(&error))?;
        let find = |id| functions.iter().position(|&known| known == id).ok_or(Error::NoSuchFunction(id));
        let target = target.map(find).transpose()?.map(|index| FunctionId(index as u32));
        Self::new(module, target).map_err(|error| unreadable(&error))
    }

    fn new(module: Module, target: Option<FunctionId>) -> Result<Self, ir::Error> {
        let words = ir::write(&module)?;
        let (code, lateness) = measure(&module);
        Ok(Candidate { cost: Cost { code, lateness, words: words.len() }, module, target, words })
    }

    /// The module with those of `changes` that still apply, if that is valid and costs less.
    pub fn with(&self, changes: &[Change]) -> Option<Candidate> {
        let mut workspace = Workspace::new(self.module.clone());
        changes.iter().for_each(|change| workspace.apply(change));
        let (mut module, edited) = workspace.finish();
        for id in edited {
            repair(&mut module, id)?;
        }
        ir::verify(&module).ok()?;
        Candidate::new(module, self.target).ok().filter(|candidate| candidate.cost < self.cost)
    }

    /// The functions with code that may change.
    pub fn functions(&self) -> impl Iterator<Item = (FunctionId, &Function)> {
        let allowed =
            written_functions(&self.module).into_iter().filter(|&id| self.target.is_none_or(|target| target == id));
        allowed.map(|id| (id, self.module.function(id))).filter(|(_, function)| !function.order.is_empty())
    }
}

/// The functions that are kept, are entry points, or are named by another of these.
pub(crate) fn written_functions(module: &Module) -> Vec<FunctionId> {
    let mut pending: Vec<_> = module.root_functions().collect();
    let mut is_written = vec![false; module.functions.len()];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_written[id.index()], true) {
            let function = module.function(id);
            let operands =
                function.order.iter().flat_map(|&block| function.insts(block)).flat_map(|&inst| function.values(inst));
            pending.extend(operands.filter_map(|&operand| module.as_function(operand)));
        }
    }
    module.function_ids().filter(|id| is_written[id.index()]).collect()
}

pub(crate) fn instructions(function: &Function) -> Vec<Value> {
    function.order.iter().flat_map(|&block| function.insts(block)).copied().collect()
}

/// [`Cost::code`] and [`Cost::lateness`].
fn measure(module: &Module) -> (usize, usize) {
    const LABEL_AND_TERMINATOR: usize = 2;
    let (mut code, mut lateness) = (0, 0);
    for function in written_functions(module).into_iter().map(|id| module.function(id)) {
        let mut positions = vec![1; function.len()];
        code += function.params.len() + function.variables.len();
        for &block in &function.order {
            let (exit, edges) = (function.block(block).exit.operand(), function.edges(block));
            let merge = function.block(block).merge;
            code +=
                LABEL_AND_TERMINATOR + edges.len() + merge.merge_block().iter().chain(&merge.continue_target()).count();
            let insts = function.block_params(block).iter().chain(function.insts(block));
            for &inst in insts.clone() {
                code += 1 + function.values(inst).len() + usize::from(function[inst].op == Op::Phi);
                positions[inst.index()] = code;
            }
            let arguments = edges.iter().flat_map(|edge| &function.lists[edge.args]);
            let operands = insts.flat_map(|&inst| function.values(inst)).chain(&exit).chain(arguments);
            let locals = operands.map(|&operand| function.resolve(operand)).filter(|operand| operand.is_local());
            lateness += locals.map(|operand| positions[operand.index()]).sum::<usize>();
        }
    }
    (code, lateness)
}
