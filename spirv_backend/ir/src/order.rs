//! Puts blocks in structured order.

use crate::{BlockId, Function};

impl Function {
    /// Rebuilds `order` from the entry block, and drops the blocks that no edge or merge reaches.
    ///
    /// This is reverse postorder, where a header visits its merge block first and its continue target second, so that
    /// those finish before the construct's other blocks and come after them.
    pub fn sort_blocks(&mut self) {
        let Some(&entry) = self.order.first() else { return };
        self.order.clear();
        let mut seen = vec![false; self.blocks.len()];
        let mut stack = vec![(entry, 0)];
        seen[entry.index()] = true;
        while let Some((block, visited)) = stack.last_mut() {
            let Some(next) = self.structural_successor(*block, *visited) else {
                self.order.push(*block);
                stack.pop();
                continue;
            };
            *visited += 1;
            if !seen[next.index()] {
                seen[next.index()] = true;
                stack.push((next, 0));
            }
        }
        self.order.reverse();
    }

    /// The merge block, the continue target, then the targets of the edges from last to first.
    fn structural_successor(&self, block: BlockId, index: usize) -> Option<BlockId> {
        let merge = self.block(block).merge;
        let declared = [merge.merge_block(), merge.continue_target()];
        let Some(edge) = index.checked_sub(declared.iter().flatten().count()) else { return declared[index] };
        self.edges(block).iter().nth_back(edge).map(|edge| edge.to)
    }
}
