//! Which functions a module needs, and who names whom.

use ir::{Function, FunctionId, Globals, Module};
use smallvec::SmallVec;

pub(crate) type Functions = SmallVec<[FunctionId; 8]>;

#[derive(Clone, Default)]
pub(crate) struct Node {
    /// How many instructions of needed functions name it.
    pub references: u32,
    /// Whether it is an entry point or an export.
    pub is_root: bool,
    /// The functions that its instructions name, once for each time.
    pub named: Functions,
    pub is_recursive: bool,
    is_seen: bool,
    is_finished: bool,
}

pub(crate) struct CallGraph {
    pub nodes: SmallVec<[Node; 4]>,
    /// The needed functions that have a body, each after those that it names.
    pub callees_first: Functions,
}

fn named_by(function: &Function, globals: &Globals) -> Functions {
    let mut found = SmallVec::new();
    for &block in &function.order {
        for &inst in function.insts(block) {
            if function[inst].op.may_call() {
                found.extend(function.values(inst).iter().filter_map(|&operand| globals.as_function(operand)));
            }
        }
    }
    found
}

impl CallGraph {
    pub fn of(module: &Module) -> CallGraph {
        let mut graph = CallGraph {
            nodes: smallvec::smallvec![Node::default(); module.functions.len()],
            callees_first: SmallVec::new(),
        };
        for root in module.root_functions() {
            graph.nodes[root.index()].is_root = true;
            graph.visit(module, root);
        }
        graph
    }

    #[inline]
    pub fn named(&self, id: FunctionId) -> &[FunctionId] {
        &self.nodes[id.index()].named
    }

    /// Brings what `id` names up to date after passes, none of which makes a leaf name anything.
    pub fn rescan(&mut self, module: &Module, id: FunctionId) {
        if !self.named(id).is_empty() {
            self.nodes[id.index()].named = named_by(module.function(id), module);
        }
    }

    fn visit(&mut self, module: &Module, root: FunctionId) {
        // A function, and whether those that it names have been visited.
        let mut stack: SmallVec<[(FunctionId, bool); 16]> = smallvec::smallvec![(root, false)];
        while let Some((id, is_leaving)) = stack.pop() {
            let (node, function) = (&mut self.nodes[id.index()], module.function(id));
            if is_leaving {
                node.is_finished = true;
                if !function.order.is_empty() {
                    self.callees_first.push(id);
                }
            } else if node.is_seen {
                node.is_recursive |= !node.is_finished;
            } else {
                node.is_seen = true;
                stack.push((id, true));
                let named = if module.functions.len() == 1 { Functions::new() } else { named_by(function, module) };
                for &callee in &named {
                    self.nodes[callee.index()].references += 1;
                    stack.push((callee, false));
                }
                self.nodes[id.index()].named = named;
            }
        }
    }
}
