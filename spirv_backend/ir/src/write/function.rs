//! Writes functions: blocks in order, phis for block parameters, merges and terminators.

use spv::Op;

use super::Writer;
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
        self.entries.reserve(function.order.len());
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
        while let Some(&id) = self.ids.functions.get(self.written.len()) {
            let (function, first_use) = (self.module.function(id), self.ids.uses.len());
            let is_imported = function.order.is_empty();
            self.ids.enter(self.written.len(), function);
            self.states[function.value.index()].rank = self.written.len() as u32;
            self.in_section(
                |sections| if is_imported { &mut sections.declarations } else { &mut sections.definitions },
                |this| this.write_function(function),
            );
            self.written.push(first_use..self.ids.uses.len());
        }
        self.ids.leave();
    }

    fn write_function(&mut self, function: &Function) {
        let (module, value) = (self.module, function.value);
        self.incoming.first.clear();
        self.incoming.entries.clear();
        self.check_function(function);

        let id = self.ids.of_global(value);
        let result = self.ids.of(module[value].ty.value());
        let signature = self.ids.of(module.values(value)[0]);
        self.location = None;
        self.write_line(module.line(value));
        self.emit(Op::Function, [result, id, function.control.0, signature]);
        self.write_annotations(module, value, id);
        function.params().iter().for_each(|&param| self.write_local(function, param));

        self.handles = None;
        for (position, &block) in function.order.iter().enumerate() {
            let label = self.ids.of_block(block);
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
        let first_id = self.ids.next;
        let record = function.block(block);
        if !record.params.is_empty() {
            self.write_phis(function, block);
        }
        for &inst in &function.lists[record.insts] {
            if !self.is_written_at_use(function, inst) {
                if self.handles.is_some() {
                    self.write_handles(function, function.values(inst), first_id);
                }
                self.write_local_inline(function, inst);
            }
        }
        if self.handles.is_some() {
            self.write_handles(function, record.exit.operand().as_slice(), first_id);
        }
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

    #[inline(never)]
    pub(super) fn write_local(&mut self, function: &Function, value: Value) {
        self.write_local_inline(function, value);
    }

    #[inline(always)]
    fn write_local_inline(&mut self, function: &Function, value: Value) {
        self.write_line(function.line(value));
        let inst = &function[value];
        let id = if inst.ty == Type::NONE { 0 } else { self.ids.of_local(value.index()) };
        self.write_inst(function, inst, id, |ids, operand| ids.of_operand(function, operand));
        self.write_annotations(function, value, id);
    }

    #[inline(never)]
    fn write_phis(&mut self, function: &Function, block: BlockId) {
        for (index, &param) in function.block_params(block).iter().enumerate() {
            if self.incoming.first.is_empty() {
                self.incoming.collect(function);
            }
            let (ty, id) = (self.ids.of(function[param].ty.value()), self.ids.of(param));
            self.emit_with(Op::Phi, |this| {
                this.out.extend_from_slice(&[ty, id]);
                let mut link = this.incoming.first[block.index()];
                while let Some(edge) = this.incoming.get(link) {
                    let argument = this.ids.of_operand(function, function.lists[edge.args][index]);
                    let parent = this.ids.of_block(edge.from);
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
                let target = self.ids.of_block(edge.to);
                self.emit(Op::Branch, [target]);
            }
            Terminator::Branch(condition, [if_true, if_false]) => {
                let condition = self.ids.of_operand(function, condition);
                let if_true = self.ids.of_block(if_true.to);
                let if_false = self.ids.of_block(if_false.to);
                self.emit(Op::BranchConditional, [condition, if_true, if_false]);
            }
            Terminator::Switch(selector, cases) => self.write_switch(function, function.resolve(selector), cases),
            Terminator::Return(None) => self.emit(Op::Return, []),
            Terminator::Return(Some(value)) => {
                let value = self.ids.of_operand(function, value);
                self.emit(Op::ReturnValue, [value]);
            }
            Terminator::Exit(inst) => self.write_local(function, inst),
            Terminator::Unreachable => self.emit(Op::Unreachable, []),
        }
    }

    #[inline]
    fn write_merge(&mut self, function: &Function, merge: Merge) {
        match merge {
            Merge::None => {}
            Merge::Selection { merge, control } => {
                let merge = self.ids.of_block(merge);
                self.emit(Op::SelectionMerge, [merge, control.0]);
            }
            Merge::Loop { merge, cont, control, parameters } => self.emit_with(Op::LoopMerge, |this| {
                let operands = [this.ids.of_block(merge), this.ids.of_block(cont), control.0];
                this.out.extend_from_slice(&operands);
                this.out.extend_from_slice(function.pooled_literals(parameters));
            }),
        }
    }

    #[inline(never)]
    fn write_switch(&mut self, function: &Function, selector: Value, cases: Cases) {
        let (edges, values) = (function.case_edges(cases), function.case_values(cases));
        let ty = function.type_of(self.module, selector);
        self.check(limits::SWITCH_CASES, values.len());
        self.emit_with(Op::Switch, |this| {
            let operands = [this.ids.of(selector), this.ids.of_block(edges[0].to)];
            this.out.extend(operands);
            for (&value, edge) in values.iter().zip(&edges[1..]) {
                let target = this.ids.of_block(edge.to);
                this.out.extend(this.module.number_words(ty, value).into_iter().chain([target]));
            }
        });
    }
}
