//! Writes functions: blocks in order, phis for block parameters, merges and terminators.

use spv::Op;

use super::{THE_MODULE, Writer};
use crate::{BlockId, Cases, Function, List, Merge, Terminator, Type, Value, limits};

/// The edges that carry arguments, grouped by target.
#[derive(Default)]
pub(super) struct Incoming {
    /// For each block, one more than the index of its first entry.
    first: Vec<u32>,
    entries: Vec<IncomingEdge>,
}

#[derive(Clone, Copy)]
struct IncomingEdge {
    from: BlockId,
    args: List,
    next: u32,
}

impl Incoming {
    fn collect(&mut self, function: &Function) {
        self.first.resize(function.blocks.len(), 0);
        for &from in function.order.iter().rev() {
            for edge in function.edges(from).iter().filter(|edge| !edge.args.is_empty()) {
                let next = self.first[edge.to.index()];
                // A phi names a predecessor once, however many edges come from it.
                if self.get(next).is_none_or(|last| last.from != from) {
                    self.entries.push(IncomingEdge { from, args: edge.args, next });
                    self.first[edge.to.index()] = self.entries.len() as u32;
                }
            }
        }
    }

    fn get(&self, link: u32) -> Option<IncomingEdge> {
        self.entries.get((link as usize).wrapping_sub(1)).copied()
    }
}

impl Writer<'_> {
    /// Writes the functions that have an id, and those that they call.
    pub(super) fn write_functions(&mut self) {
        while let Some(&id) = self.functions.get(self.written.len()) {
            let (function, first_use) = (self.module.function(id), self.uses.len());
            let is_imported = function.order.is_empty();
            self.user = self.written.len() as u32 + 1;
            self.in_section(
                |sections| if is_imported { &mut sections.declarations } else { &mut sections.definitions },
                |this| this.write_function(function),
            );
            self.written.push(first_use..self.uses.len());
        }
        self.user = THE_MODULE;
    }

    fn write_function(&mut self, function: &Function) {
        let (module, value) = (self.module, function.value);
        self.locals.clear();
        self.locals.resize(function.len() + function.blocks.len(), 0);
        self.incoming.first.clear();
        self.incoming.entries.clear();
        self.check_function(function);

        let id = self.globals[value.index()].id;
        let (result, signature) = (self.id(module[value].ty.value()), self.id(module.values(value)[0]));
        self.location = None;
        self.write_line(module.line(value));
        self.emit(Op::Function, [result, id, function.control.0, signature]);
        self.write_annotations(module, value, id);
        function.params().iter().for_each(|&param| self.write_local(function, param));

        self.handles = None;
        for (position, &block) in function.order.iter().enumerate() {
            let label = self.label(function, block);
            self.emit(Op::Label, [label]);
            self.location = None;
            if position == 0 {
                function.variables().iter().for_each(|&variable| self.write_local(function, variable));
            }
            self.write_block(function, block);
        }
        self.emit(Op::FunctionEnd, []);
    }

    fn write_block(&mut self, function: &Function, block: BlockId) {
        let first_id = self.next_id;
        self.write_phis(function, block);
        for &inst in function.insts(block) {
            if !self.is_written_at_use(function, inst) {
                self.write_handles(function, function.values(inst), first_id);
                self.write_local(function, inst);
            }
        }
        self.write_handles(function, function.block(block).exit.operand().as_slice(), first_id);
        self.write_exit(function, block);
    }

    fn check_function(&mut self, function: &Function) {
        self.check(limits::LOCAL_VARIABLES, function.variables.len());
        if function.order.len() > limits::CONTROL_FLOW_DEPTH.max {
            let mut open_merges = Vec::new();
            for &block in &function.order {
                open_merges.pop_if(|merge| *merge == block);
                open_merges.extend(function.block(block).merge.merge_block());
                self.check(limits::CONTROL_FLOW_DEPTH, open_merges.len());
            }
        }
    }

    #[inline]
    fn label(&mut self, function: &Function, block: BlockId) -> u32 {
        self.local_id(function.len() + block.index())
    }

    pub(super) fn write_local(&mut self, function: &Function, inst: Value) {
        self.write_line(function.line(inst));
        let id = if function[inst].ty == Type::NONE { 0 } else { self.local_id(inst.index()) };
        self.write_inst(function, inst, id, |operand| function.resolve(operand));
    }

    fn write_phis(&mut self, function: &Function, block: BlockId) {
        for (index, &param) in function.block_params(block).iter().enumerate() {
            if self.incoming.first.is_empty() {
                self.incoming.collect(function);
            }
            let (ty, id) = (self.id(function[param].ty.value()), self.id(param));
            self.emit_with(Op::Phi, |this| {
                this.out.extend_from_slice(&[ty, id]);
                let mut link = this.incoming.first[block.index()];
                while let Some(edge) = this.incoming.get(link) {
                    let argument = this.id(function.resolve(function.lists[edge.args][index]));
                    let parent = this.label(function, edge.from);
                    this.out.extend_from_slice(&[argument, parent]);
                    link = edge.next;
                }
            });
            self.write_annotations(function, param, id);
        }
    }

    fn write_exit(&mut self, function: &Function, block: BlockId) {
        let block = function.block(block);
        self.write_line(block.line);
        self.write_merge(function, block.merge);
        match block.exit {
            Terminator::Jump(edge) => {
                let target = self.label(function, edge.to);
                self.emit(Op::Branch, [target]);
            }
            Terminator::Branch(condition, [if_true, if_false]) => {
                let condition = self.id(function.resolve(condition));
                let (if_true, if_false) = (self.label(function, if_true.to), self.label(function, if_false.to));
                self.emit(Op::BranchConditional, [condition, if_true, if_false]);
            }
            Terminator::Switch(selector, cases) => self.write_switch(function, function.resolve(selector), cases),
            Terminator::Return(None) => self.emit(Op::Return, []),
            Terminator::Return(Some(value)) => {
                let value = self.id(function.resolve(value));
                self.emit(Op::ReturnValue, [value]);
            }
            Terminator::Exit(inst) => self.write_local(function, inst),
            Terminator::Unreachable => self.emit(Op::Unreachable, []),
        }
    }

    fn write_merge(&mut self, function: &Function, merge: Merge) {
        match merge {
            Merge::None => {}
            Merge::Selection { merge, control } => {
                let merge = self.label(function, merge);
                self.emit(Op::SelectionMerge, [merge, control.0]);
            }
            Merge::Loop { merge, cont, control, parameters } => self.emit_with(Op::LoopMerge, |this| {
                let operands = [this.label(function, merge), this.label(function, cont), control.0];
                this.out.extend(operands.iter().chain(function.pooled_literals(parameters)));
            }),
        }
    }

    fn write_switch(&mut self, function: &Function, selector: Value, cases: Cases) {
        let (edges, values) = (function.case_edges(cases), function.case_values(cases));
        let ty = function.type_of(self.module, selector);
        self.check(limits::SWITCH_CASES, values.len());
        self.emit_with(Op::Switch, |this| {
            let operands = [this.id(selector), this.label(function, edges[0].to)];
            this.out.extend(operands);
            for (&value, edge) in values.iter().zip(&edges[1..]) {
                let target = this.label(function, edge.to);
                this.out.extend(this.module.number_words(ty, value).into_iter().chain([target]));
            }
        });
    }
}
