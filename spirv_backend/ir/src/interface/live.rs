//! Which globals a module's code names, and which the written module holds.

use rustc_hash::FxHashSet;
use spv::Op;

use crate::{Arguments, EntryPoint, Flags, Function, Module, Terminator, Type, Value};

/// The globals that an entry point or a kept global reaches.
#[derive(Clone, Debug)]
pub struct Live(Vec<bool>);

impl Live {
    pub fn of(module: &Module) -> Live {
        let is_kept = |&global: &Value| module[global].flags.intersects(Flags::KEEP | Flags::PINNED);
        let mut pending: Vec<Value> = module.all().filter(is_kept).collect();
        for entry in &module.entry_points {
            pending.push(module.function(entry.function).value);
            pending.extend(entry.modes.iter().flat_map(|mode| &mode.values));
        }
        let mut is_live = vec![false; module.globals.len()];
        while let Some(global) = pending.pop() {
            if std::mem::replace(&mut is_live[global.index()], true) {
                continue;
            }
            let mut reach = |other: Value| {
                if other != Value::NONE && !is_live[other.index()] {
                    pending.push(other);
                }
            };
            reach(module[global].ty.value());
            module.values(global).iter().copied().for_each(&mut reach);
            for annotation in module.annotations(global) {
                if let Arguments::Ids(ids) = annotation.arguments {
                    ids.iter().copied().for_each(&mut reach);
                }
            }
            if let Some(id) = module.as_function(global) {
                visit_globals(module.function(id), |_| true, &mut reach);
            }
        }
        Live(is_live)
    }

    pub fn has(&self, global: impl Into<Value>) -> bool {
        self.0[global.into().index()]
    }
}

/// The global variables, and the functions, that the call tree of `entry` names. Debug information does not count.
pub fn used_variables(module: &Module, entry: &EntryPoint) -> FxHashSet<Value> {
    let mut used = FxHashSet::default();
    let mut pending = vec![entry.function];
    while let Some(id) = pending.pop() {
        let function = module.function(id);
        let is_code =
            |inst: Value| !(function[inst].op.is_ext_inst() && module.is_non_semantic_set(function.values(inst)[0]));
        visit_globals(function, is_code, |global| {
            let op = module[global].op;
            if (op.is_variable() || op == Op::Function) && used.insert(global) {
                pending.extend(module.as_function(global));
            }
        });
    }
    used
}

/// Visits the global operands and the types of the instructions that `counts` accepts, and those of terminators.
fn visit_globals(function: &Function, counts: impl Fn(Value) -> bool, mut visit: impl FnMut(Value)) {
    let mut operand = |value: Value| {
        let value = function.resolve(value);
        if value.is_global() {
            visit(value);
        }
    };
    for &block in &function.order {
        let exit = function.block(block).exit;
        let exiting = if let Terminator::Exit(inst) = exit { Some(inst) } else { None };
        let variables = if block == function.entry() { function.variables() } else { &[] };
        let insts = variables.iter().chain(function.block_params(block)).chain(function.insts(block));
        for inst in insts.copied().chain(exiting).filter(|&inst| counts(inst)) {
            if function[inst].ty != Type::NONE {
                operand(function[inst].ty.value());
            }
            function.values(inst).iter().copied().for_each(&mut operand);
        }
        let arguments = function.edges(block).iter().flat_map(|edge| &function.lists[edge.args]);
        arguments.copied().chain(exit.operand()).for_each(&mut operand);
    }
}
