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

mod params;
mod rename;
mod slots;

use crate::context::Context;

#[derive(Default)]
pub(crate) struct Scratch {
    slots: slots::Slots,
    params: params::Params,
    renaming: rename::Scratch,
}

#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub has_promoted: bool,
    /// Whether something stays in memory because of an index, which may yet become constant.
    pub has_dynamic_indices: bool,
}

pub(crate) fn promote(cx: &mut Context, scratch: &mut Scratch) -> Outcome {
    // A phi names each predecessor and its value.
    let is_too_wide =
        |&block: &ir::BlockId| cx.structure.incoming(block).len() * 2 + 3 > ir::limits::INSTRUCTION_WORDS.max;
    let has_promoted = !cx.function.order.iter().any(is_too_wide) && scratch.slots.find(cx);
    if has_promoted {
        scratch.params.place(cx, &scratch.slots);
        rename::rename(cx, &scratch.slots, &scratch.params, &mut scratch.renaming);
    }
    Outcome { has_promoted, has_dynamic_indices: scratch.slots.has_dynamic_indices }
}
