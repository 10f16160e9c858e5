//! Checks the invariants that passes rely on and must keep:
//!
//! - The module has an entry point, unless it is for linking.
//! - A block is listed once, and edges and merges name listed blocks. No edge leads to the entry.
//! - An edge passes one argument of the right type for each parameter, and parallel edges pass the same.
//! - A value is defined once, and its definition dominates its uses.
//! - Types, constants, calls, conditions, returns and the instructions that passes look into are well typed.
//! - A block is the merge block of one header at most, and constructs nest as contiguous ranges.
//! - A construct is entered through its header, and left only to its merge block, the merge block of the nearest
//!   switch, or the merge block or continue target of the nearest loop.
//! - A loop has exactly one back edge, from its continue construct. That is entered at the continue target, is left
//!   only from the block with the back edge, and holds no return or exit.
//! - A switch has a merge block, and so does a branch unless one of its edges leaves a construct.

use std::fmt;

use smallvec::SmallVec;
use spv::{Capability, ExecutionMode, Op};

use crate::typing::Typed;
use crate::{BlockId, Edge, Function, FunctionId, Globals, Merge, Module, Structure, Terminator, Type, Value};

/// A broken invariant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The function, and the position of the block in its order. A global has none.
    pub place: Option<(FunctionId, usize)>,
    pub message: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some((function, position)) => write!(f, "function {}, block {position}: {}", function.0, self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Violation {}

type Checked = Result<(), String>;

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}

/// Checks the globals and every function of `module`, and reports the first broken invariant.
pub fn verify(module: &Module) -> Result<(), Violation> {
    check_entry_points(module).map_err(|message| Violation { place: None, message })?;
    for global in module.all() {
        let types: SmallVec<[Type; 8]> = module.values(global).iter().map(|&it| module[it].ty).collect();
        let crate::Inst { op, ty, .. } = module[global];
        let (values, literals) = (module.values(global), module.literals(global));
        if op != Op::ExtInst && !(Typed { globals: module, op, ty, values, types: &types, literals }).is_well_typed() {
            return Err(Violation { place: None, message: format!("the types of a global {op:?} do not agree") });
        }
    }
    let is_structured = module.has_capability(Capability::Shader);
    for id in module.function_ids() {
        let function = module.function(id);
        let structure = Structure::of(module, function);
        Verifier::new(function, module, &structure, is_structured)
            .run()
            .map_err(|(position, message)| Violation { place: Some((id, position)), message })?;
    }
    Ok(())
}

fn check_entry_points(module: &Module) -> Checked {
    let is_for_linking = module.has_capability(Capability::Linkage);
    require!(!module.entry_points.is_empty() || is_for_linking, "it has no entry point; is the file cut short?");
    for mode in module.entry_points.iter().flat_map(|entry| &entry.modes) {
        let names_a_type = mode.mode == ExecutionMode::FPFastMathDefault;
        let has_values = mode.values.iter().all(|&value| module[value].ty != Type::NONE);
        require!(has_values || names_a_type, "an operand of the execution mode {:?} is not a value", mode.mode);
    }
    Ok(())
}

/// Whether one function of a shader keeps the invariants. `structure` is up to date.
pub fn is_sound(function: &Function, globals: &Globals, structure: &Structure) -> bool {
    Verifier::new(function, globals, structure, true).run().is_ok()
}

struct Verifier<'a> {
    function: &'a Function,
    globals: &'a Globals,
    structure: &'a Structure,
    is_structured: bool,
    /// The block of each value that has been passed so far.
    defined_in: Vec<BlockId>,
    /// For each block, the last block seen to have an edge to it, and that edge.
    last_edge: Vec<Option<(BlockId, Edge)>>,
}

impl<'a> Verifier<'a> {
    fn new(function: &'a Function, globals: &'a Globals, structure: &'a Structure, is_structured: bool) -> Self {
        let defined_in = vec![BlockId::NONE; function.len()];
        let last_edge = vec![None; function.blocks.len()];
        Verifier { function, globals, structure, is_structured, defined_in, last_edge }
    }

    fn run(&mut self) -> Result<(), (usize, String)> {
        for (position, &block) in self.function.order.iter().enumerate() {
            self.check_block(position, block).map_err(|message| (position, message))?;
        }
        Ok(())
    }

    fn check_block(&mut self, position: usize, block: BlockId) -> Checked {
        let function = self.function;
        require!(self.structure.position(block) == position, "the block is listed twice");
        if position == 0 {
            require!(self.structure.incoming(block).is_empty(), "an edge leads to the entry");
            function.params().iter().chain(function.variables()).try_for_each(|&value| self.define(value, block))?;
        }
        function.block_params(block).iter().try_for_each(|&param| self.define(param, block))?;
        for &inst in function.insts(block) {
            function.values(inst).iter().try_for_each(|&operand| self.check_use(operand, block))?;
            self.define(inst, block)?;
        }
        self.check_exit(block)?;
        function.edges(block).iter().try_for_each(|&edge| self.check_arguments(block, edge))?;
        if self.is_structured {
            self.check_header(block)?;
            function.edges(block).iter().try_for_each(|edge| self.check_edge(block, edge.to))?;
        }
        Ok(())
    }

    fn define(&mut self, value: Value, block: BlockId) -> Checked {
        require!(self.function.resolve(value) == value, "{value:?} was replaced, but is still there");
        require!(self.defined_in[value.index()] == BlockId::NONE, "{value:?} is defined twice");
        require!(self.is_well_typed(value), "{value:?}: the types of this {:?} do not agree", self.function[value].op);
        self.defined_in[value.index()] = block;
        Ok(())
    }

    fn check_use(&self, operand: Value, block: BlockId) -> Checked {
        let operand = self.function.resolve(operand);
        if operand.is_local() && self.structure.is_reachable(block) {
            let home = self.defined_in[operand.index()];
            let is_dominated = home != BlockId::NONE && self.structure.dominates(home, block);
            require!(is_dominated, "{operand:?}, a {:?}, does not dominate its use", self.function[operand].op);
        }
        Ok(())
    }

    fn type_of(&self, value: Value) -> Type {
        self.function.type_of(self.globals, self.function.resolve(value))
    }

    fn is_well_typed(&self, inst: Value) -> bool {
        let (globals, crate::Inst { op, ty, .. }) = (self.globals, self.function[inst]);
        let values: SmallVec<[Value; 8]> =
            self.function.values(inst).iter().map(|&it| self.function.resolve(it)).collect();
        let types: SmallVec<[Type; 8]> = values.iter().map(|&value| self.type_of(value)).collect();
        match (op, &values[..]) {
            _ if types.contains(&Type::NONE) && !op.may_name_non_values() => false,
            (Op::FunctionCall, &[callee, ..]) if globals.as_function(callee).is_some() => {
                let signature = globals.values(globals.values(callee)[0]).iter().map(|ty| ty.as_type());
                signature.eq([ty].into_iter().chain(types[1..].iter().copied()))
            }
            _ => Typed { globals, op, ty, values: &values, types: &types, literals: self.function.literals(inst) }
                .is_well_typed(),
        }
    }

    fn check_exit(&self, block: BlockId) -> Checked {
        let exit = self.function.block(block).exit;
        if let Some(operand) = exit.operand() {
            self.check_use(operand, block)?;
        }
        match exit {
            Terminator::Branch(condition, _) => {
                require!(self.globals[self.type_of(condition)].op == Op::TypeBool, "the condition is not a bool");
            }
            Terminator::Switch(selector, _) => {
                require!(self.globals[self.type_of(selector)].op == Op::TypeInt, "the selector is not an integer");
            }
            Terminator::Return(None) => {
                let result = self.globals[self.function.value].ty;
                require!(self.globals[result].op == Op::TypeVoid, "a return has no value");
            }
            Terminator::Return(Some(value)) => {
                require!(self.type_of(value) == self.globals[self.function.value].ty, "the result has the wrong type");
            }
            Terminator::Exit(inst) => {
                self.function.values(inst).iter().try_for_each(|&operand| self.check_use(operand, block))?;
            }
            _ => {}
        }
        let leaves = matches!(exit, Terminator::Return(_) | Terminator::Exit(_)) && self.structure.is_reachable(block);
        require!(!leaves || !self.structure.in_continue(block), "a continue construct holds a return or an exit");
        Ok(())
    }

    fn check_arguments(&mut self, block: BlockId, edge: Edge) -> Checked {
        let function = self.function;
        require!(
            self.structure.position(edge.to) < function.order.len(),
            "an edge leads to a block that is not listed"
        );
        let (args, params) = (&function.lists[edge.args], function.block_params(edge.to));
        require!(args.len() == params.len(), "an edge passes {} arguments for {} parameters", args.len(), params.len());
        for (&arg, &param) in args.iter().zip(params) {
            self.check_use(arg, block)?;
            require!(self.type_of(arg) == function[param].ty, "the argument for {param:?} has the wrong type");
        }
        if let Some((from, parallel)) = self.last_edge[edge.to.index()].replace((block, edge))
            && from == block
        {
            let resolved = |edge: Edge| function.lists[edge.args].iter().map(|&arg| function.resolve(arg));
            require!(resolved(edge).eq(resolved(parallel)), "parallel edges pass different arguments");
        }
        Ok(())
    }

    fn check_header(&self, block: BlockId) -> Checked {
        let (function, structure) = (self.function, self.structure);
        let crate::Block { merge, exit, .. } = *function.block(block);
        let Some(merge_block) = merge.merge_block() else {
            let stays = |edge: &Edge| {
                !structure.is_break_or_continue(function, block, edge.to)
                    && Some(edge.to) != structure.construct_merge(function, block)
            };
            require!(!matches!(exit, Terminator::Switch(..)), "a switch has no merge block");
            let forks = matches!(exit, Terminator::Branch(_, [a, b]) if a.to != b.to && stays(&a) && stays(&b));
            let may_fall_through =
                structure.switch(block).is_some() && structure.switch(block) == structure.construct(block);
            require!(!forks || may_fall_through || !structure.is_reachable(block), "a branch has no merge block");
            return Ok(());
        };
        let range = structure.range(function, block);
        require!(
            range.start < range.end && range.end < function.order.len(),
            "a merge block does not follow its header"
        );
        require!(structure.merge_of(merge_block) == Some(block), "two headers share a merge block");
        let outer_end = structure.construct(block).map_or(usize::MAX, |outer| structure.range(function, outer).end);
        require!(range.end < outer_end, "constructs overlap");
        if let Merge::Loop { cont, .. } = merge {
            require!(range.contains(&structure.position(cont)), "a continue target is outside its loop");
            require!(matches!(exit, Terminator::Jump(_) | Terminator::Branch(..)), "a loop header does not branch");
            let sources = structure.incoming(block).iter().map(|incoming| structure.position(incoming.from));
            let mut latches = sources.filter(|&position| position >= range.start);
            let latch = latches.next().ok_or("a loop has no back edge")?;
            require!(latches.all(|other| other == latch), "a loop has several back edges");
            require!(latch >= structure.position(cont), "a back edge starts outside the continue construct");
        } else {
            require!(matches!(exit, Terminator::Branch(..) | Terminator::Switch(..)), "a selection does not select");
        }
        Ok(())
    }

    fn check_edge(&self, from: BlockId, to: BlockId) -> Checked {
        let (function, structure) = (self.function, self.structure);
        let inside = if function.block(from).merge == Merge::None { structure.construct(from) } else { Some(from) };
        let nearest_loop = structure.repeating_loop(function, from);
        let is_legal = if structure.position(to) <= structure.position(from) {
            Some(to) == nearest_loop
        } else if let Some(header) = structure.continue_of(to).filter(|&header| header != to) {
            Some(header) == nearest_loop
        } else if let Some(header) = structure.merge_of(to) {
            [inside, nearest_loop, structure.switch(from)].contains(&Some(header))
        } else {
            structure.construct(to) == inside
        };
        let target = structure.position(to);
        let is_legal = is_legal && nearest_loop.is_none_or(|header| self.respects_continue_construct(header, from, to));
        require!(is_legal || !structure.is_reachable(from), "the edge to block {target} is not a structured one");
        Ok(())
    }

    /// `header` is the nearest loop around `from`.
    fn respects_continue_construct(&self, header: BlockId, from: BlockId, to: BlockId) -> bool {
        let Merge::Loop { merge, cont, .. } = self.function.block(header).merge else { return true };
        let [source, target, start] = [from, to, cont].map(|block| self.structure.position(block));
        if to == merge {
            source < start || cont == header || self.function.edges(from).iter().any(|edge| edge.to == header)
        } else {
            source >= start || target <= start
        }
    }
}
