//! Which globals a module's code names, and which the written module holds.

use crate::{Arguments, EntryPoint, Function, Module, Terminator, Type, Value};

/// A set of globals that something reaches.
#[derive(Clone, Debug)]
pub struct Live(Vec<bool>);

impl Live {
    /// The globals that an entry point or a kept global reaches.
    pub fn of(module: &Module) -> Live {
        let mut search = Search::new(module);
        module.all().filter(|&global| module[global].is_kept()).for_each(|global| search.reach(global));
        for entry in &module.entry_points {
            search.reach(module.function(entry.function).value);
            entry.modes.iter().flat_map(|mode| &mode.values).for_each(|&value| search.reach(value));
        }
        while let Some(global) = search.pending.pop() {
            search.reach_type(module[global].ty);
            module.values(global).iter().for_each(|&operand| search.reach(operand));
            if module.has_decoration_ids() {
                for annotation in module.annotations(global) {
                    if let Arguments::Ids(ids) = annotation.arguments {
                        ids.iter().for_each(|&id| search.reach(id));
                    }
                }
            }
            if let Some(id) = module.as_function(global) {
                search.reach_code(module.function(id), |_| true);
            }
        }
        search.found
    }

    /// The globals that the call tree of `entry` names directly. Debug information does not count.
    pub fn used_by(module: &Module, entry: &EntryPoint) -> Live {
        let mut search = Search::new(module);
        search.reach(module.function(entry.function).value);
        while let Some(global) = search.pending.pop() {
            let Some(function) = module.as_function(global).map(|id| module.function(id)) else { continue };
            let is_debug =
                |inst: Value| function[inst].op.is_ext_inst() && module.is_non_semantic_set(function.values(inst)[0]);
            search.reach_code(function, |inst| !is_debug(inst));
        }
        search.found
    }

    #[inline]
    pub fn has(&self, global: impl Into<Value>) -> bool {
        self.0[global.into().index()]
    }
}

struct Search {
    found: Live,
    pending: Vec<Value>,
}

impl Search {
    fn new(module: &Module) -> Search {
        Search { found: Live(vec![false; module.globals.len()]), pending: Vec::with_capacity(module.globals.len()) }
    }

    #[inline(always)]
    fn reach(&mut self, global: Value) {
        if !std::mem::replace(&mut self.found.0[global.index()], true) {
            self.pending.push(global);
        }
    }

    #[inline(always)]
    fn reach_type(&mut self, ty: Type) {
        if ty != Type::NONE {
            self.reach(ty.value());
        }
    }

    #[inline(always)]
    fn reach_operands(&mut self, function: &Function, operands: &[Value]) {
        for &operand in operands {
            let operand = function.resolve(operand);
            if operand.is_global() {
                self.reach(operand);
            }
        }
    }

    fn reach_insts(&mut self, function: &Function, insts: &[Value], counts: &impl Fn(Value) -> bool) {
        for &inst in insts.iter().filter(|&&inst| counts(inst)) {
            self.reach_type(function[inst].ty);
            self.reach_operands(function, function.values(inst));
        }
    }

    /// Reaches the global operands and the types of the instructions that `counts` accepts, and those of terminators.
    fn reach_code(&mut self, function: &Function, counts: impl Fn(Value) -> bool) {
        self.reach_insts(function, function.variables(), &counts);
        for &block in &function.order {
            function.block_params(block).iter().for_each(|&param| self.reach_type(function[param].ty));
            self.reach_insts(function, function.insts(block), &counts);
            match function.block(block).exit {
                Terminator::Exit(inst) => self.reach_insts(function, &[inst], &counts),
                exit => self.reach_operands(function, exit.operand().as_slice()),
            }
            function.edges(block).iter().for_each(|edge| self.reach_operands(function, &function.lists[edge.args]));
        }
    }
}
