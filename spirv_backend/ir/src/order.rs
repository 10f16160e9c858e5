//! Puts blocks in structured order.

use crate::{BlockId, Function, Merge};

impl Function {
    /// Rebuilds `order` from the entry block, and drops the blocks that no edge or merge reaches.
    ///
    /// This is reverse postorder, where a header visits its merge block first and its continue target second, so that
    /// those finish before the construct's other blocks and come after them.
    pub fn sort_blocks(&mut self) {
        let Some(&entry) = self.order.first() else { return };
        self.order.clear();
        let mut seen = vec![false; self.blocks.len()];
        // A block to enter, or with `true` one whose successors have finished.
        let mut stack = Vec::with_capacity(self.blocks.len());
        stack.push((entry, false));
        while let Some((block, is_finished)) = stack.pop() {
            if is_finished {
                self.order.push(block);
                continue;
            }
            if std::mem::replace(&mut seen[block.index()], true) {
                continue;
            }
            stack.push((block, true));
            let mut push = |next: BlockId| {
                if !seen[next.index()] {
                    stack.push((next, false));
                }
            };
            for edge in self.edges(block) {
                push(edge.to);
            }
            match self.block(block).merge {
                Merge::None => {}
                Merge::Selection { merge, .. } => push(merge),
                Merge::Loop { merge, cont, .. } => {
                    push(cont);
                    push(merge);
                }
            }
        }
        self.order.reverse();
    }
}
