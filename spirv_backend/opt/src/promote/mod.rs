//! Turns variables into SSA values.
//!
//! `float x = a; if (c) x = b; use(x);` becomes `if (c) merge(b) else merge(a); merge(x): use(x)`.
//!
//! It takes a function's variables, and the `Private` ones that an entry point has to itself. Structs and arrays are
//! split into the parts that are accessed. A part that is indexed dynamically, or whose address escapes, stays in
//! memory. An output that is written more often than the entry point returns is kept in a value until it does.
//!
//! Parameters go at iterated dominance frontiers (Cytron et al., "Efficiently Computing Static Single Assignment Form
//! and the Control Dependence Graph"), but only between the first store to a part and its last load. That keeps the
//! work linear when many short-lived variables share one long function.
//!
//! Many variables that live across a join with many edges still need their product in arguments. So each variable has
//! an allowance for each access, and draws the rest from the module's budget. Past that it stays in memory.

mod params;
mod rename;
mod slots;

use crate::budget::Budget;
use crate::context::Context;

/// A phi has three words of its own, and two for each predecessor.
const MAX_PHI_PREDECESSORS: usize = (ir::limits::INSTRUCTION_WORDS.max - 3) / 2;

#[derive(Default)]
pub(crate) struct Scratch {
    slots: slots::Slots,
    params: params::Params,
    renaming: rename::Scratch,
}

impl Scratch {
    /// The indices that kept something in memory on the last run, and would not as constants.
    pub fn dynamic_indices(&self) -> &[ir::Value] {
        &self.slots.dynamic_indices
    }

    /// Whether the last run left a variable in memory that is only stored to at fixed places.
    pub fn has_left_copies(&self) -> bool {
        self.slots.has_indexed_memory && self.slots.slots.iter().any(slots::Slot::may_be_a_copy)
    }
}

/// Returns whether anything was promoted.
pub(crate) fn promote(cx: &mut Context, budget: &mut Budget, scratch: &mut Scratch) -> bool {
    let is_too_wide = |&block: &ir::BlockId| cx.structure.incoming(block).len() > MAX_PHI_PREDECESSORS;
    let can_promote = !cx.function.order.iter().any(is_too_wide);
    let has_promoted = scratch.slots.find(cx) && can_promote;
    if has_promoted {
        scratch.slots.limit_splitting(budget);
        scratch.params.place(cx, &mut scratch.slots, budget);
        rename::rename(cx, &scratch.slots, &scratch.params, &mut scratch.renaming);
    }
    has_promoted
}
