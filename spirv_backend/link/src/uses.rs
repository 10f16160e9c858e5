//! Finds every instruction that reaches a varying.

use ir::spv::Op;
use ir::{BlockId, Function, FunctionId, Module, Value};

/// A set of lanes, with lane 0 in the lowest bit.
pub type Lanes = u32;
const ALL_LANES: Lanes = !0;

#[derive(Clone, Copy)]
pub struct Site {
    pub function: FunctionId,
    pub block: BlockId,
    pub inst: Value,
}

#[derive(Default)]
pub struct Uses {
    /// Of the variable or of a part of it.
    pub loads: Vec<Site>,
    pub stores: Vec<Site>,
    pub chains: Vec<Site>,
    /// Whether a pointer into it goes anywhere else, such as to a call or to `interpolateAtOffset`.
    pub escapes: bool,
    /// What is taken from the loads of a whole vector.
    pub lanes_of_whole_loads: Lanes,
}

impl Uses {
    pub fn has_any(&self) -> bool {
        self.escapes || self.all().next().is_some()
    }

    pub fn all(&self) -> impl Iterator<Item = Site> {
        self.loads.iter().chain(&self.stores).chain(&self.chains).copied()
    }
}

/// What a value has to do with the varying at an index.
#[derive(Clone, Copy)]
enum Origin {
    Pointer(u32),
    WholeLoad(u32),
}

/// The uses of each of `variables` in the functions that the entry point reaches. It resolves the operands of those, so
/// that the passes can read them as they are.
pub fn find(module: &mut Module, variables: &[Value]) -> Vec<Uses> {
    let mut finder =
        Finder { uses: Vec::with_capacity(variables.len()), globals: vec![None; module.len()], locals: Vec::new() };
    for (index, variable) in (0..).zip(variables) {
        finder.uses.push(Uses::default());
        finder.globals[variable.index()] = Some(Origin::Pointer(index));
    }
    if variables.is_empty() {
        return finder.uses;
    }
    let mut is_seen = vec![false; module.functions.len()];
    let mut pending = vec![module.entry_points[0].function];
    while let Some(id) = pending.pop() {
        if std::mem::replace(&mut is_seen[id.index()], true) {
            continue;
        }
        let Module { functions, globals, .. } = &mut *module;
        functions[id.index()].visit_operands(|&mut operand| {
            if let Some(callee) = globals.as_function(operand) {
                pending.push(callee);
            }
        });
        finder.locals = vec![None; module.function(id).len()];
        finder.visit(module, id);
    }
    finder.uses
}

struct Finder {
    uses: Vec<Uses>,
    globals: Vec<Option<Origin>>,
    locals: Vec<Option<Origin>>,
}

impl Finder {
    fn origin(&self, value: Value) -> Option<Origin> {
        if value.is_global() { self.globals[value.index()] } else { self.locals[value.index()] }
    }

    /// In structured order a value is met before its uses.
    fn visit(&mut self, module: &mut Module, id: FunctionId) {
        let function = module.function(id);
        for &variable in function.variables() {
            function.values(variable).iter().for_each(|&initializer| self.use_freely(initializer));
        }
        for &block in &function.order {
            for &inst in function.insts(block) {
                for (position, &operand) in function.values(inst).iter().enumerate() {
                    let site = Site { function: id, block, inst };
                    match self.origin(operand) {
                        Some(Origin::Pointer(index)) => self.use_pointer(function, site, position, index),
                        Some(Origin::WholeLoad(index)) => {
                            let lanes = lanes_taken(module, function, inst, position);
                            self.uses[index as usize].lanes_of_whole_loads |= lanes;
                        }
                        None => {}
                    }
                }
            }
        }
        let function = module.function_mut(id);
        for position in 0..function.order.len() {
            function.visit_exit_operands(function.order[position], |operand| self.use_freely(*operand));
        }
    }

    fn use_pointer(&mut self, function: &Function, site: Site, position: usize, index: u32) {
        let uses = &mut self.uses[index as usize];
        // Literals on a load or store would be memory operands, such as `Volatile`.
        match (function[site.inst].op, position, function.literals(site.inst)) {
            (Op::Load, 0, []) => {
                uses.loads.push(site);
                if function.values(site.inst)[0].is_global() {
                    self.locals[site.inst.index()] = Some(Origin::WholeLoad(index));
                }
            }
            (Op::Store, 0, []) => uses.stores.push(site),
            (Op::AccessChain | Op::InBoundsAccessChain, 0, _) => {
                uses.chains.push(site);
                self.locals[site.inst.index()] = Some(Origin::Pointer(index));
            }
            _ => uses.escapes = true,
        }
    }

    fn use_freely(&mut self, value: Value) {
        match self.origin(value) {
            Some(Origin::Pointer(index)) => self.uses[index as usize].escapes = true,
            Some(Origin::WholeLoad(index)) => self.uses[index as usize].lanes_of_whole_loads = ALL_LANES,
            None => {}
        }
    }
}

/// The lanes that `inst` takes from its operand at `position`.
fn lanes_taken(module: &Module, function: &Function, inst: Value, position: usize) -> Lanes {
    let bit = |lane: u32| 1u32.checked_shl(lane).unwrap_or(0);
    match (function[inst].op, function.literals(inst)) {
        (Op::CompositeExtract, &[lane]) => bit(lane),
        (Op::VectorShuffle, choices) => {
            let in_first = module.component_count(function.type_of(module, function.values(inst)[0]));
            let lane = |&choice: &u32| match position {
                0 => (choice < in_first).then_some(choice),
                _ => choice.checked_sub(in_first),
            };
            choices.iter().filter_map(lane).fold(0, |lanes, lane| lanes | bit(lane))
        }
        _ => ALL_LANES,
    }
}
