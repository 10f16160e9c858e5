//! Gathers insertions and removals of instructions, so that each block is rebuilt once.

use ir::spv::Op;
use ir::{BlockId, FunctionId, Module, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::uses::Site;

#[derive(Default)]
pub struct Edits {
    before: FxHashMap<(FunctionId, Value), Vec<Value>>,
    removed: FxHashSet<(FunctionId, Value)>,
    blocks: Vec<(FunctionId, BlockId)>,
}

impl Edits {
    /// Makes an instruction that will come just before `site`, with its line.
    pub fn insert(
        &mut self,
        module: &mut Module,
        site: Site,
        (op, ty): (Op, Type),
        values: &[Value],
        literals: &[u32],
    ) -> Value {
        let function = module.function_mut(site.function);
        let (inst, line) = (function.add(op, ty, values, literals), function.line(site.inst));
        function.set_line(inst, line);
        self.before.entry((site.function, site.inst)).or_default().push(inst);
        self.blocks.push((site.function, site.block));
        inst
    }

    pub fn remove(&mut self, site: Site) {
        self.removed.insert((site.function, site.inst));
        self.blocks.push((site.function, site.block));
    }

    pub fn apply(mut self, module: &mut Module) {
        self.blocks.sort_unstable();
        self.blocks.dedup();
        for (id, block) in self.blocks {
            let function = module.function_mut(id);
            let mut insts = Vec::new();
            for &inst in function.insts(block) {
                insts.extend(self.before.get(&(id, inst)).into_iter().flatten());
                if !self.removed.contains(&(id, inst)) {
                    insts.push(inst);
                }
            }
            function.block_mut(block).insts = function.lists.add(&insts);
        }
    }
}
