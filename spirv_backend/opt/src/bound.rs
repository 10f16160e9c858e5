//! How much of each uniform buffer is known to be bound at a point.
//!
//! An application need only bind the range that invocations read, and with `VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT`
//! may leave out a buffer that none does. So a load may run ahead of its branch only where the same buffer is read
//! anyway, and at least as far.

use ir::spv::{Op, StorageClass};
use ir::{BlockId, Terminator, Value};
use smallvec::SmallVec;

use crate::context::Context;

/// The first reads of a buffer are the likeliest to dominate, and a bound keeps each query short.
const MAX_READS_KEPT: usize = 8;

/// The indices of a part of a buffer. Parts that end later compare greater.
type Extent = SmallVec<[u32; 4]>;

/// Whenever `block` runs, `buffer` is read up to `extent`.
struct Read {
    buffer: Value,
    block: BlockId,
    extent: Extent,
}

/// Worked out when a pass first asks, and forgotten when it ends.
#[derive(Default)]
pub(crate) struct BoundBuffers {
    is_known: bool,
    /// By buffer, then in block order.
    reads: Vec<Read>,
}

impl BoundBuffers {
    pub fn forget(&mut self) {
        self.is_known = false;
    }
}

impl Context<'_> {
    /// Whether a fixed place in an immutable global has memory behind it whenever `block` runs.
    pub fn is_bound_in(&mut self, pointer: Value, block: BlockId) -> bool {
        let Some(wanted) = self.read_through(pointer, block) else { return true };
        if !self.bound.is_known {
            self.bound.is_known = true;
            self.find_reads();
        }
        let reads = &self.bound.reads[self.bound.reads.partition_point(|read| read.buffer < wanted.buffer)..];
        let mut own = reads.iter().take_while(|read| read.buffer == wanted.buffer).take(MAX_READS_KEPT);
        own.any(|read| read.extent >= wanted.extent && self.structure.dominates(read.block, block))
    }

    /// What a load through `pointer` reads, if that is in a uniform buffer. A computed index may be as low as 0.
    fn read_through(&self, pointer: Value, block: BlockId) -> Option<Read> {
        let (buffer, indices) = self.chain(pointer);
        (buffer.is_global() && self.globals.storage_class(self.ty(buffer)) == Some(StorageClass::Uniform)).then(|| {
            let lowest = indices.iter().map(|&index| self.index(self.function.resolve(index)).unwrap_or(0));
            // The whole of a part ends later than anything within it.
            Read { buffer, block, extent: lowest.chain([u32::MAX]).collect() }
        })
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
            next = match self.function.block(block).exit {
                Terminator::Jump(edge) if self.structure.dominator(edge.to) == Some(block) => Some(edge.to),
                _ => None,
            };
            let loads = self.function.insts(block).iter().filter_map(|&inst| self.operands_if(inst, Op::Load));
            reads.extend(loads.filter_map(|operands| self.read_through(self.function.resolve(operands[0]), first)));
        }
        reads.sort_by_key(|read| read.buffer);
        reads.dedup_by(|later, kept| {
            let is_together = (later.buffer, later.block) == (kept.buffer, kept.block);
            if is_together && later.extent > kept.extent {
                std::mem::swap(later, kept);
            }
            is_together
        });
        self.bound.reads = reads;
    }
}
