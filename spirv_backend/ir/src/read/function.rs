//! Reads functions: phis become block parameters, and blocks are put in structured order.

use rustc_hash::FxHashMap;
use spv::{Class, FunctionControl, LoopControl, Op, SelectionControl, StorageClass};

use super::{Meaning, Reader};
use crate::binary::Instruction;
use crate::error::Result;
use crate::{BlockId, Edge, Error, Function, FunctionId, Line, List, Merge, Terminator, Type, Value};

/// The function that is being read.
struct Body<'a> {
    id: FunctionId,
    function: Function,
    open: Option<BlockId>,
    /// Each phi with its block and its place among that block's parameters.
    phis: Vec<(Instruction<'a>, BlockId, usize)>,
}

impl<'a> Reader<'a> {
    /// Gives a value to a function that is named before it is read.
    pub(super) fn announce_function(&mut self, id: u32) -> Option<Value> {
        if self.binary.definition(id)?.op != Op::Function {
            return None;
        }
        let mut function = Function::default();
        let index = self.module.functions.len() as u32;
        function.value = self.module.add(Op::Function, Type::NONE, &[], &[index]);
        self.ids[id as usize] = Meaning::Global(function.value);
        self.function_ids.push(id);
        Some(self.module.functions.push_mut(function).value)
    }

    pub(super) fn read_function(
        &mut self,
        head: Instruction<'a>,
        rest: &mut impl Iterator<Item = Instruction<'a>>,
    ) -> Result<()> {
        let mut body = self.begin_function(head).map_err(|error| head.blame(error))?;
        for inst in rest {
            if inst.op == Op::FunctionEnd {
                return self.end_function(body, head);
            }
            self.read_local(&mut body, inst).map_err(|error| inst.blame(error))?;
        }
        Err(head.blame(Error::malformed("the function does not end")))
    }

    fn begin_function(&mut self, head: Instruction<'a>) -> Result<Body<'a>> {
        self.check_operands(head)?;
        let value = self.value(head.result, None)?;
        let signature = self.global_of(head.operands[1], Op::TypeFunction)?;
        let id = FunctionId(self.module.literals(value)[0]);
        self.module[value].ty = self.ty(head.ty)?;
        self.module.rewrite(value, Op::Function, &[signature], &[id.0]);
        self.module.set_line(value, self.line);
        let mut function = std::mem::take(self.module.function_mut(id));
        function.control = FunctionControl(head.operands[0]);
        function.reserve_usual(id);
        Ok(Body { id, function, open: None, phis: Vec::new() })
    }

    fn end_function(&mut self, mut body: Body<'a>, head: Instruction<'a>) -> Result<()> {
        let (module, function) = (&self.module, &body.function);
        let types =
            [module[function.value].ty].into_iter().chain(function.params().iter().map(|&param| function[param].ty));
        let fault = if body.open.is_some() {
            "the last block does not end"
        } else if function.order.len() != function.blocks.len() {
            "a branch or merge names a label of another function"
        } else if !types.map(Type::value).eq(module.values(module.values(function.value)[0]).iter().copied()) {
            "the result and parameters do not match the function's type"
        } else {
            self.connect_phis(&mut body).map_err(|error| head.blame(error))?;
            self.drop_unreached_blocks(&mut body.function);
            *self.module.function_mut(body.id) = body.function;
            self.line = Line::NONE;
            return Ok(());
        };
        Err(head.blame(Error::malformed(fault)))
    }

    fn read_local(&mut self, body: &mut Body<'a>, inst: Instruction<'a>) -> Result<()> {
        match (inst.op, body.open) {
            (Op::Nop, _) => {}
            (Op::Line | Op::NoLine, _) => self.read_line(inst)?,
            (Op::FunctionParameter, None) if body.function.order.is_empty() => {
                let param = self.add_local(body, inst)?;
                body.function.lists.push(&mut body.function.params, param);
            }
            (Op::Label, None) => {
                let block = self.label(body, inst.result)?;
                body.function.order.push(block);
                body.open = Some(block);
            }
            // spirv-opt ends a scope after a block's terminator, where it ends anyway.
            (Op::ExtInst, None) if self.is_non_semantic(inst) => {}
            (_, None) => return Err(Error::malformed("this instruction is not in a block")),
            (_, Some(block)) => self.read_in_block(body, block, inst)?,
        }
        Ok(())
    }

    fn is_non_semantic(&self, ext_inst: Instruction<'a>) -> bool {
        let set = ext_inst.operands.first().map(|&set| self.meaning(set));
        matches!(set, Some(Meaning::Global(set)) if self.module.is_non_semantic_set(set))
    }

    fn read_in_block(&mut self, body: &mut Body<'a>, block: BlockId, inst: Instruction<'a>) -> Result<()> {
        match inst.op {
            Op::Undef => self.read_declaration(inst)?,
            Op::Phi => {
                self.check_operands(inst)?;
                body.phis.push((inst, block, body.function.block(block).params.len()));
                let param = body.function.add_block_param(block, self.ty(inst.ty)?);
                self.ids[inst.result as usize] = Meaning::Local(body.id, param);
            }
            Op::Variable | Op::UntypedVariableKHR => {
                let variable = self.add_local(body, inst)?;
                if self.module.storage_class(body.function[variable].ty) != Some(StorageClass::Function) {
                    return Err(Error::malformed("a function's variable must be a pointer to Function storage"));
                }
                body.function.lists.push(&mut body.function.variables, variable);
            }
            Op::SelectionMerge | Op::LoopMerge => body.function.block_mut(block).merge = self.read_merge(body, inst)?,
            op if op.class() == Class::Terminator => {
                let exit = self.read_terminator(body, inst)?;
                self.end_block(body, block, exit);
            }
            op if op.is_exit() => {
                let exit = Terminator::Exit(self.add_local(body, inst)?);
                self.end_block(body, block, exit);
            }
            _ if cannot_be_in_block(inst) => return Err(Error::malformed("this instruction cannot be in a block")),
            _ => {
                let value = self.add_local(body, inst)?;
                body.function.append(block, value);
            }
        }
        Ok(())
    }

    fn add_local(&mut self, body: &mut Body<'a>, inst: Instruction<'a>) -> Result<Value> {
        self.read_operands(inst, Some(body.id))?;
        let (mut op, ty) = (inst.op, self.ty(inst.ty)?);
        match op {
            Op::FunctionCall => {
                self.global_of(inst.operands[0], Op::Function)?;
            }
            // Interning can make the two types one, which `OpCopyLogical` forbids.
            Op::CopyLogical if body.function.type_of(&self.module, self.values[0]) == ty => op = Op::CopyObject,
            _ => {}
        }
        let value = body.function.add(op, ty, &self.values, &self.literals);
        body.function.set_line(value, self.line);
        if inst.result != 0 {
            self.ids[inst.result as usize] = Meaning::Local(body.id, value);
        }
        Ok(value)
    }

    fn end_block(&mut self, body: &mut Body<'a>, block: BlockId, exit: Terminator) {
        let block = body.function.block_mut(block);
        block.exit = exit;
        block.line = std::mem::take(&mut self.line);
        body.open = None;
    }

    fn label(&mut self, body: &mut Body<'a>, id: u32) -> Result<BlockId> {
        match self.meaning(id) {
            Meaning::Label(owner, block) if owner == body.id => Ok(block),
            Meaning::Undefined if self.binary.definition(id).is_some_and(|inst| inst.op == Op::Label) => {
                let block = body.function.add_block();
                self.ids[id as usize] = Meaning::Label(body.id, block);
                Ok(block)
            }
            _ => Err(Error::malformed(format!("id {id} is not a label of this function"))),
        }
    }

    /// The block that a branch or merge names.
    fn target(&mut self, body: &mut Body<'a>, id: u32) -> Result<BlockId> {
        let block = self.label(body, id)?;
        if block == body.function.entry() { Err(Error::malformed("the entry block is a target")) } else { Ok(block) }
    }

    fn read_merge(&mut self, body: &mut Body<'a>, inst: Instruction<'a>) -> Result<Merge> {
        self.check_operands(inst)?;
        let (merge, words) = (self.target(body, inst.operands[0])?, inst.operands);
        Ok(match inst.op {
            Op::SelectionMerge => Merge::Selection { merge, control: SelectionControl(words[1]) },
            _ => Merge::Loop {
                merge,
                cont: self.target(body, words[1])?,
                control: LoopControl(words[2]),
                parameters: body.function.pool_words(&words[3..]),
            },
        })
    }

    fn read_terminator(&mut self, body: &mut Body<'a>, inst: Instruction<'a>) -> Result<Terminator> {
        self.check_operands(inst)?;
        let words = inst.operands;
        Ok(match inst.op {
            Op::Branch => Terminator::Jump(self.target(body, words[0])?.into()),
            Op::BranchConditional => {
                let edges = [self.target(body, words[1])?.into(), self.target(body, words[2])?.into()];
                Terminator::Branch(self.typed_value(body, words[0])?, edges)
            }
            Op::Switch => self.read_switch(body, words)?,
            Op::ReturnValue => Terminator::Return(Some(self.typed_value(body, words[0])?)),
            Op::Return => Terminator::Return(None),
            _ => Terminator::Unreachable,
        })
    }

    /// The value that `id` names, which is not a type, string or set.
    fn typed_value(&mut self, body: &Body<'a>, id: u32) -> Result<Value> {
        let value = self.value(id, Some(body.id))?;
        if body.function.type_of(&self.module, value) == Type::NONE {
            Err(self.not_a(id, "a value"))
        } else {
            Ok(value)
        }
    }

    fn read_switch(&mut self, body: &mut Body<'a>, words: &[u32]) -> Result<Terminator> {
        let selector = self.typed_value(body, words[0])?;
        let default = self.target(body, words[1])?;
        let ty = body.function.type_of(&self.module, selector);
        let Some(width @ 1..=64) = self.module.width(ty) else {
            return Err(Error::malformed("the selector is not an integer of at most 64 bits"));
        };
        let (number_len, mut cases) = (width.div_ceil(u32::BITS) as usize, Vec::new());
        for case in words[2..].chunks_exact(number_len + 1) {
            let edge = Edge::from(self.target(body, case[number_len])?);
            cases.push((self.module.number_bits(ty, &case[..number_len]), edge));
        }
        Ok(Terminator::Switch(selector, body.function.add_cases(default.into(), cases)))
    }

    /// Gives each edge the arguments that the phis of its target name.
    fn connect_phis(&mut self, body: &mut Body<'a>) -> Result<()> {
        let Some(&(_, first_block, _)) = body.phis.first() else { return Ok(()) };
        if first_block == body.function.entry() {
            return Err(Error::malformed("the entry block has a phi"));
        }
        let mut arguments: FxHashMap<(BlockId, BlockId), List> = FxHashMap::default();
        for (phi, block, index) in std::mem::take(&mut body.phis) {
            for &[value, parent] in phi.operands.as_chunks().0 {
                let value = self.typed_value(body, value).map_err(|error| phi.blame(error))?;
                let parent = self.label(body, parent).map_err(|error| phi.blame(error))?;
                let list = arguments.entry((parent, block)).or_default();
                if list.len() != index {
                    return Err(phi.blame(Error::malformed("the phis of a block do not name each predecessor once")));
                }
                body.function.lists.push(list, value);
            }
        }
        let function = &mut body.function;
        for position in 0..function.order.len() {
            let from = function.order[position];
            for index in 0..function.edges(from).len() {
                let to = function.edges(from)[index].to;
                let args = arguments.get(&(from, to)).copied().unwrap_or_default();
                if args.len() != function.block(to).params.len() {
                    return Err(Error::malformed("a phi lacks a value for a predecessor"));
                }
                function.edges_mut(from)[index].args = function.lists.duplicate(args);
            }
        }
        Ok(())
    }

    /// Sorts the blocks. Code that never runs is exempt from dominance, so it may use a value that is dropped or that
    /// now comes later; such a use becomes undefined.
    fn drop_unreached_blocks(&mut self, function: &mut Function) {
        let old_order = function.order.clone();
        function.sort_blocks();
        if function.order == old_order {
            return;
        }
        let mut is_defined = vec![false; function.len()];
        function.params().iter().chain(function.variables()).for_each(|value| is_defined[value.index()] = true);
        let types: Vec<Type> = function.all().map(|value| function[value].ty).collect();
        let mut repair = |operand: &mut Value, is_defined: &[bool]| {
            if operand.is_local() && !is_defined[operand.index()] {
                *operand = self.module.undef(types[operand.index()]);
            }
        };
        for block in function.order.clone() {
            for param in function.block_params(block) {
                is_defined[param.index()] = true;
            }
            for &inst in &function.lists[function.blocks[block.index()].insts] {
                function.arena.values_mut(inst).iter_mut().for_each(|operand| repair(operand, &is_defined));
                is_defined[inst.index()] = true;
            }
            function.visit_exit_operands(block, |operand| repair(operand, &is_defined));
        }
    }
}

fn cannot_be_in_block(inst: Instruction<'_>) -> bool {
    match inst.op.class() {
        Class::Preamble | Class::Outline => true,
        _ if inst.op.is_global_declaration() => true,
        // In a block, every result has a type.
        _ => inst.ty == 0 && inst.result != 0,
    }
}
