//! Which buffers are known to be bound at a point.
//!
//! With `VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT` an application may leave out a buffer that no invocation reads.
//! So a load may run ahead of its branch only where the same buffer is read anyway.

use ir::spv::{Op, StorageClass};
use ir::{BlockId, Terminator, Value};

use crate::context::Context;

/// The first reads of a buffer are the likeliest to dominate, and a bound keeps each query short.
const MAX_READS_KEPT: usize = 8;

/// Worked out when a pass first asks, and forgotten when it ends.
#[derive(Default)]
pub(crate) struct BoundBuffers {
    is_known: bool,
    /// A buffer, and a block that always leads to a read of it; by buffer, then in block order.
    reads: Vec<(Value, BlockId)>,
}

impl BoundBuffers {
    pub fn forget(&mut self) {
        self.is_known = false;
    }
}

impl Context<'_> {
    /// Whether the global variable has memory behind it whenever `block` runs.
    pub fn is_bound_in(&mut self, variable: Value, block: BlockId) -> bool {
        if !self.is_buffer(variable) {
            return true;
        }
        if !std::mem::replace(&mut self.bound.is_known, true) {
            self.find_reads();
        }
        let reads = &self.bound.reads[self.bound.reads.partition_point(|read| read.0 < variable)..];
        let mut own = reads.iter().take_while(|read| read.0 == variable).take(MAX_READS_KEPT);
        own.any(|read| self.structure.dominates(read.1, block))
    }

    fn is_buffer(&self, variable: Value) -> bool {
        matches!(
            self.globals.storage_class(self.ty(variable)),
            Some(StorageClass::Uniform | StorageClass::StorageBuffer)
        )
    }

    fn find_reads(&mut self) {
        let mut reads = std::mem::take(&mut self.bound.reads);
        reads.clear();
        // A run of blocks that jump straight on, as from before a loop to its test, counts as its first.
        let (mut first, mut next) = (BlockId(0), None);
        for &block in &self.function.order {
            if next != Some(block) {
                first = block;
            }
            next = if let Terminator::Jump(edge) = self.function.block(block).exit { Some(edge.to) } else { None };
            next = next.filter(|&next| self.structure.dominator(next) == Some(block));
            for &inst in self.function.insts(block).iter().filter(|&&inst| self.function[inst].op == Op::Load) {
                let (base, _) = self.chain(self.function.resolve(self.function.values(inst)[0]));
                if base.is_global() && self.is_buffer(base) && reads.last() != Some(&(base, first)) {
                    reads.push((base, first));
                }
            }
        }
        reads.sort_by_key(|read| read.0);
        reads.dedup();
        self.bound.reads = reads;
    }
}
