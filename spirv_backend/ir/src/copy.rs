//! Copies blocks, within a function or from one into another.

use smallvec::SmallVec;

use crate::{Block, BlockId, Edge, Function, List, Merge, Terminator, Value};

/// Maps values and blocks to their copies. What has no copy stands for itself.
#[derive(Debug, Default)]
pub struct Copier {
    values: Vec<Value>,
    blocks: Vec<BlockId>,
}

impl Copier {
    /// Forgets all copies, and makes room for those of anything in `source`.
    pub fn reset(&mut self, source: &Function) {
        self.values.clear();
        self.values.resize(source.len(), Value::NONE);
        self.blocks.clear();
        self.blocks.resize(source.blocks.len(), BlockId::NONE);
    }

    /// Makes room like [`Copier::reset`], but keeps the old copies. A copy of a whole function replaces each before its use.
    pub fn make_room(&mut self, source: &Function) {
        self.values.resize(self.values.len().max(source.len()), Value::NONE);
        self.blocks.resize(self.blocks.len().max(source.blocks.len()), BlockId::NONE);
    }

    /// Forgets the copies of `blocks` and of what they define.
    pub fn forget(&mut self, source: &Function, blocks: &[BlockId]) {
        for &block in blocks {
            self.blocks[block.index()] = BlockId::NONE;
            source
                .block_params(block)
                .iter()
                .chain(source.insts(block))
                .for_each(|&value| self.map(value, Value::NONE));
        }
    }

    /// Makes uses of `original` in later copies mean `copy`.
    #[inline]
    pub fn map(&mut self, original: Value, copy: Value) {
        self.values[original.index()] = copy;
    }

    #[inline]
    pub fn value(&self, original: Value) -> Value {
        self.copy_of(original).unwrap_or(original)
    }

    #[inline]
    pub fn copy_of(&self, original: Value) -> Option<Value> {
        self.values.get(original.local_index()).copied().filter(|&copy| copy != Value::NONE)
    }

    #[inline]
    pub fn block(&self, original: BlockId) -> BlockId {
        self.blocks.get(original.index()).copied().filter(|&copy| copy != BlockId::NONE).unwrap_or(original)
    }

    /// Adds copies of `blocks` to `target`, but not to its order. They come from `source`, or else from `target` itself.
    ///
    /// The blocks are in structured order, so that each definition is copied before its uses.
    pub fn copy(&mut self, target: &mut Function, source: Option<&Function>, blocks: &[BlockId]) {
        for &block in blocks {
            self.blocks[block.index()] = target.add_block();
        }
        for &block in blocks {
            let original = *source.unwrap_or(target).block(block);
            let params = self.copy_insts(target, source, original.params);
            let insts = self.copy_insts(target, source, original.insts);
            let merge = self.copy_merge(target, source, original.merge);
            let exit = self.copy_exit(target, source, original.exit);
            *target.block_mut(self.block(block)) = Block { params, insts, merge, exit, line: original.line };
        }
    }

    /// Adds a copy of one instruction to `target`, in no block.
    #[inline(always)]
    pub fn copy_inst(&mut self, target: &mut Function, source: Option<&Function>, inst: Value) -> Value {
        let copy = match source {
            Some(source) => target.import(source, inst),
            None => target.duplicate(inst),
        };
        target.map_operands(copy, source, |operand| self.value(operand));
        self.map(inst, copy);
        copy
    }

    #[inline]
    fn operand(&self, source: &Function, original: Value) -> Value {
        self.value(source.resolve(original))
    }

    #[inline]
    fn copy_insts(&mut self, target: &mut Function, source: Option<&Function>, insts: List) -> List {
        if insts.is_empty() {
            return List::EMPTY;
        }
        let first = target.len();
        if let Some(source) = source {
            for &inst in &source.lists[insts] {
                self.copy_inst(target, Some(source), inst);
            }
        } else {
            for index in 0..insts.len() {
                self.copy_inst(target, None, target.lists.at(insts, index));
            }
        }
        target.lists.add_locals(first..target.arena.len())
    }

    fn copy_merge(&self, target: &mut Function, source: Option<&Function>, merge: Merge) -> Merge {
        match merge {
            Merge::None => Merge::None,
            Merge::Selection { merge, control } => Merge::Selection { merge: self.block(merge), control },
            Merge::Loop { merge, cont, control, parameters } => {
                let import = |source: &Function| target.pool_words(source.pooled_literals(parameters));
                let parameters = source.map_or(parameters, import);
                Merge::Loop { merge: self.block(merge), cont: self.block(cont), control, parameters }
            }
        }
    }

    fn copy_exit(&mut self, target: &mut Function, source: Option<&Function>, exit: Terminator) -> Terminator {
        let mut copy = match exit {
            Terminator::Jump(edge) => Terminator::Jump(self.copy_edge(target, source, edge)),
            Terminator::Branch(condition, edges) => {
                Terminator::Branch(condition, edges.map(|edge| self.copy_edge(target, source, edge)))
            }
            Terminator::Switch(selector, cases) => {
                let values: SmallVec<[u64; 16]> = source.unwrap_or(target).case_values(cases).into();
                let mut edges: SmallVec<[Edge; 16]> = source.unwrap_or(target).case_edges(cases).into();
                edges.iter_mut().for_each(|edge| *edge = self.copy_edge(target, source, *edge));
                Terminator::Switch(selector, target.add_cases(edges[0], values.into_iter().zip(edges.drain(1..))))
            }
            Terminator::Exit(inst) => Terminator::Exit(self.copy_inst(target, source, inst)),
            Terminator::Return(_) | Terminator::Unreachable => exit,
        };
        if let Some(operand) = copy.operand_mut() {
            *operand = self.operand(source.unwrap_or(target), *operand);
        }
        copy
    }

    #[inline]
    fn copy_edge(&mut self, target: &mut Function, source: Option<&Function>, edge: Edge) -> Edge {
        let args = if edge.args.is_empty() { List::EMPTY } else { self.copy_arguments(target, source, edge.args) };
        Edge { to: self.block(edge.to), args }
    }

    fn copy_arguments(&self, target: &mut Function, source: Option<&Function>, args: List) -> List {
        let mut copies = List::EMPTY;
        for index in 0..args.len() {
            let from = source.unwrap_or(target);
            let copy = self.operand(from, from.lists[args][index]);
            target.lists.push(&mut copies, copy);
        }
        copies
    }
}
