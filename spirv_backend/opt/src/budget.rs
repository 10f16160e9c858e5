//! How much the passes may add to a module. Each budget is linear in the input, and so are time, memory and output.

use ir::{BlockId, Function};

/// What a pass has left to spend.
#[derive(Clone, Copy, Default)]
pub(crate) struct Budget(usize);

impl Budget {
    pub fn left(self) -> usize {
        self.0
    }

    /// Takes `cost` off, if that much is left.
    pub fn try_spend(&mut self, cost: usize) -> bool {
        let is_affordable = cost <= self.0;
        if is_affordable {
            self.0 -= cost;
        }
        is_affordable
    }

    /// Takes off work that is already done.
    pub fn spend(&mut self, cost: usize) {
        self.0 = self.0.saturating_sub(cost);
    }
}

/// The budgets of one run over a module. `docs/limits.md` states them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Budgets {
    /// For the [weight] of functions that are copied more than once.
    pub inlining: Budget,
    /// For block arguments and parts of aggregates, beyond what each variable is allowed by itself.
    pub promotion: Budget,
    /// For the [weight] of the trips that are copied, most of which then folds away.
    pub unrolling: Budget,
}

// What even the smallest module may spend, and what each of its instructions adds.
const BASE_INLINING: usize = 8_192;
const BASE_PROMOTION: usize = 32_768;
const BASE_UNROLLING: usize = 32_768;
const INLINING_PER_INST: usize = 4;
const UNROLLING_PER_INST: usize = 2;

impl Budgets {
    pub fn for_functions<'a>(functions: impl Iterator<Item = &'a Function>) -> Budgets {
        let size: usize = functions.map(size).sum();
        Budgets {
            inlining: Budget(BASE_INLINING + INLINING_PER_INST * size),
            promotion: Budget(BASE_PROMOTION + size),
            unrolling: Budget(BASE_UNROLLING + UNROLLING_PER_INST * size),
        }
    }
}

pub(crate) const LABEL_AND_TERMINATOR: usize = 2;
const WORDS_IN_AN_INSTRUCTION: usize = 4;

/// The number of instructions in the blocks of `function`.
pub(crate) fn size(function: &Function) -> usize {
    function.order.iter().map(|&block| function.insts(block).len() + LABEL_AND_TERMINATOR).sum()
}

/// About how many ordinary instructions a copy of `block` is worth. A wide phi, switch or constructor counts as many.
pub(crate) fn weight(function: &Function, block: BlockId) -> usize {
    let inst_weight = |&inst| 1 + function.values(inst).len() / WORDS_IN_AN_INSTRUCTION;
    let insts: usize = function.insts(block).iter().map(inst_weight).sum();
    // A phi takes two words for each argument.
    let edge_words: usize = function.edges(block).iter().map(|edge| 1 + 2 * edge.args.len()).sum();
    LABEL_AND_TERMINATOR + insts + edge_words / WORDS_IN_AN_INSTRUCTION
}
