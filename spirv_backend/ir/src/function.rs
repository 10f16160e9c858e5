//! Functions, their blocks and the edges between them.

use std::ops::{Deref, DerefMut, Range};

use spv::{FunctionControl, LoopControl, Op, SelectionControl};

use crate::arena::reserve;
use crate::{Arena, Globals, Incoming, Inst, Line, List, Lists, Literals, Type, Value};

/// An index into [`Module::functions`](crate::Module::functions).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub u32);

impl FunctionId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// An index into [`Function::blocks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub u32);

impl BlockId {
    /// No block, for dense tables.
    pub const NONE: BlockId = BlockId(u32::MAX);

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A basic block.
#[derive(Clone, Copy, Debug, Default)]
pub struct Block {
    /// Instructions with the opcode `Phi` and no operands.
    pub params: List,
    pub insts: List,
    pub merge: Merge,
    pub exit: Terminator,
    /// The line of the terminator.
    pub line: Line,
}

/// The construct that a block is the header of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Merge {
    #[default]
    None,
    Selection {
        merge: BlockId,
        control: SelectionControl,
    },
    Loop {
        merge: BlockId,
        cont: BlockId,
        control: LoopControl,
        /// The words that the bits of `control` take, in the function's arena.
        parameters: Literals,
    },
}

impl Merge {
    /// A selection with no hint.
    pub fn selection(merge: BlockId) -> Self {
        Merge::Selection { merge, control: SelectionControl::None }
    }

    /// A loop with no hint.
    pub fn looping(merge: BlockId, cont: BlockId) -> Self {
        Merge::Loop { merge, cont, control: LoopControl::None, parameters: Literals::default() }
    }

    #[inline]
    pub fn merge_block(self) -> Option<BlockId> {
        match self {
            Merge::None => None,
            Merge::Selection { merge, .. } | Merge::Loop { merge, .. } => Some(merge),
        }
    }

    #[inline]
    pub fn continue_target(self) -> Option<BlockId> {
        match self {
            Merge::Loop { cont, .. } => Some(cont),
            _ => None,
        }
    }
}

/// How a block ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Terminator {
    Jump(Edge),
    /// The first edge is taken if the condition is true.
    Branch(Value, [Edge; 2]),
    Switch(Value, Cases),
    Return(Option<Value>),
    /// An instruction for which [`Op::is_exit`] holds, such as `Kill`. It is not among the block's instructions.
    Exit(Value),
    #[default]
    Unreachable,
}

impl Terminator {
    /// The condition, selector or returned value.
    #[inline]
    pub fn operand(mut self) -> Option<Value> {
        self.operand_mut().copied()
    }

    #[inline]
    pub fn operand_mut(&mut self) -> Option<&mut Value> {
        match self {
            Terminator::Branch(value, _) | Terminator::Switch(value, _) | Terminator::Return(Some(value)) => {
                Some(value)
            }
            _ => None,
        }
    }
}

/// A branch to a block, with an argument for each of its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub to: BlockId,
    pub args: List,
}

impl From<BlockId> for Edge {
    #[inline]
    fn from(to: BlockId) -> Self {
        Edge { to, args: List::EMPTY }
    }
}

/// The edges of a switch: the default, then the cases. Made by [`Function::add_cases`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cases {
    start: u32,
    end: u32,
}

impl Cases {
    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A function. It dereferences to the [`Arena`] of its local values.
#[derive(Clone, Debug)]
pub struct Function {
    /// The global that calls name. It has the function's name, decorations, line and type.
    pub value: Value,
    pub control: FunctionControl,
    /// Instructions with the opcode `FunctionParameter`.
    pub params: List,
    /// The variables of the `Function` storage class.
    pub variables: List,
    pub arena: Arena,
    pub lists: Lists,
    /// Every block ever made. Only those in `order` exist.
    pub blocks: Vec<Block>,
    /// The blocks in structured order; none if the function is imported.
    pub order: Vec<BlockId>,
    case_edges: Vec<Edge>,
    /// Parallel to `case_edges`.
    case_values: Vec<u64>,
    /// What each value was replaced by, or `NONE`; empty until one is.
    forward: Vec<Value>,
}

impl Default for Function {
    /// A placeholder that allocates nothing, for [`std::mem::take`].
    fn default() -> Self {
        Function {
            value: Value::NONE,
            control: FunctionControl::None,
            params: List::EMPTY,
            variables: List::EMPTY,
            arena: Arena::default(),
            lists: Lists::default(),
            blocks: Vec::new(),
            order: Vec::new(),
            case_edges: Vec::new(),
            case_values: Vec::new(),
            forward: Vec::new(),
        }
    }
}

impl Function {
    /// Makes room for a small function, so that its tables seldom grow. In a module of thousands of functions most of
    /// that would stay empty, so only the first get it.
    pub(crate) fn reserve_usual(&mut self, id: FunctionId) {
        const USUAL_INSTS_IN_FIRST: usize = 64;
        const USUAL_INSTS: usize = 32;
        const USUAL_FUNCTIONS: usize = 256;
        if id.index() < USUAL_FUNCTIONS && self.blocks.capacity() == 0 {
            self.reserve(if id.index() == 0 { USUAL_INSTS_IN_FIRST } else { USUAL_INSTS });
        }
    }

    /// Makes room for `insts` more instructions and the blocks that usually go with them.
    pub fn reserve(&mut self, insts: usize) {
        const USUAL_INSTS_PER_BLOCK: usize = 5;
        self.arena.reserve(insts);
        self.lists.reserve(insts);
        reserve(&mut self.blocks, insts / USUAL_INSTS_PER_BLOCK);
        reserve(&mut self.order, insts / USUAL_INSTS_PER_BLOCK);
    }

    #[inline]
    pub fn entry(&self) -> BlockId {
        self.order[0]
    }

    #[inline]
    pub fn block(&self, block: BlockId) -> &Block {
        &self.blocks[block.index()]
    }

    #[inline]
    pub fn block_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.index()]
    }

    /// Makes an empty block that is not yet in `order`.
    #[inline]
    pub fn add_block(&mut self) -> BlockId {
        self.blocks.push(Block::default());
        BlockId(self.blocks.len() as u32 - 1)
    }

    /// Gives `block` one more parameter. The edges to it need one more argument.
    pub fn add_block_param(&mut self, block: BlockId, ty: Type) -> Value {
        let param = self.arena.add(Op::Phi, ty, &[], &[]);
        self.lists.push(&mut self.blocks[block.index()].params, param);
        param
    }

    /// Adds a variable. `pointer` is its type, a pointer into the `Function` storage class.
    pub fn add_variable(&mut self, pointer: Type, initializer: Option<Value>) -> Value {
        let variable = self.arena.add(Op::Variable, pointer, initializer.as_slice(), &[spv::StorageClass::Function.0]);
        self.lists.push(&mut self.variables, variable);
        variable
    }

    /// Puts `inst` at the end of `block`.
    #[inline]
    pub fn append(&mut self, block: BlockId, inst: Value) {
        self.lists.push(&mut self.blocks[block.index()].insts, inst);
    }

    #[inline]
    pub fn params(&self) -> &[Value] {
        &self.lists[self.params]
    }

    #[inline]
    pub fn variables(&self) -> &[Value] {
        &self.lists[self.variables]
    }

    #[inline]
    pub fn block_params(&self, block: BlockId) -> &[Value] {
        &self.lists[self.block(block).params]
    }

    #[inline]
    pub fn insts(&self, block: BlockId) -> &[Value] {
        &self.lists[self.block(block).insts]
    }

    #[inline]
    pub fn edge(&mut self, to: BlockId, args: &[Value]) -> Edge {
        Edge { to, args: self.lists.add(args) }
    }

    /// Stores the edges of a switch. A case's value is the selector's bits, zero-extended.
    pub fn add_cases(&mut self, default: Edge, cases: impl IntoIterator<Item = (u64, Edge)>) -> Cases {
        let start = self.case_edges.len() as u32;
        for (value, edge) in [(0, default)].into_iter().chain(cases) {
            self.case_values.push(value);
            self.case_edges.push(edge);
        }
        Cases { start, end: self.case_edges.len() as u32 }
    }

    /// The default edge, then one edge for each of [`Function::case_values`].
    #[inline]
    pub fn case_edges(&self, cases: Cases) -> &[Edge] {
        &self.case_edges[cases.range()]
    }

    pub fn case_values(&self, cases: Cases) -> &[u64] {
        &self.case_values[cases.range()][1..]
    }

    /// The edges that leave `block`.
    #[inline]
    pub fn edges(&self, block: BlockId) -> &[Edge] {
        match &self.block(block).exit {
            Terminator::Jump(edge) => std::slice::from_ref(edge),
            Terminator::Branch(_, edges) => edges,
            Terminator::Switch(_, cases) => self.case_edges(*cases),
            _ => &[],
        }
    }

    /// The edge that a [`Structure`](crate::Structure) lists as `incoming`.
    #[inline]
    pub fn incoming_edge(&self, incoming: Incoming) -> Edge {
        self.edges(incoming.from)[incoming.edge as usize]
    }

    #[inline]
    pub fn edges_mut(&mut self, block: BlockId) -> &mut [Edge] {
        self.edges_and_lists_mut(block).0
    }

    /// The edges that leave `block`, with the pool that holds their arguments.
    #[inline]
    pub fn edges_and_lists_mut(&mut self, block: BlockId) -> (&mut [Edge], &mut Lists) {
        let edges = match &mut self.blocks[block.index()].exit {
            Terminator::Jump(edge) => std::slice::from_mut(edge),
            Terminator::Branch(_, edges) => edges,
            Terminator::Switch(_, cases) => &mut self.case_edges[cases.range()],
            _ => &mut [],
        };
        (edges, &mut self.lists)
    }

    /// The instruction of a local or global value.
    #[inline]
    pub fn inst(&self, globals: &Globals, value: Value) -> Inst {
        self.arena_of(globals, value)[value]
    }

    #[inline]
    pub fn type_of(&self, globals: &Globals, value: Value) -> Type {
        self.inst(globals, value).ty
    }

    /// The arena that holds a local or global value.
    #[inline]
    pub fn arena_of<'a>(&'a self, globals: &'a Globals, value: Value) -> &'a Arena {
        if value.is_global() { globals } else { &self.arena }
    }

    /// Records that every use of the local `old` now means `new`. The caller takes `old` out of its block.
    #[inline]
    pub fn replace(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        debug_assert!(old.is_local() && old != new);
        if old.index() >= self.forward.len() {
            self.extend_forward();
        }
        self.forward[old.index()] = new;
    }

    /// It gets as much room as the arena has, so that it seldom moves.
    #[inline(never)]
    fn extend_forward(&mut self) {
        self.forward.reserve(self.arena.capacity() - self.forward.len());
        self.forward.resize(self.arena.len(), Value::NONE);
    }

    /// What `value` stands for after all replacements.
    #[inline]
    pub fn resolve(&self, value: Value) -> Value {
        resolve(&self.forward, value)
    }

    /// Resolves the operands of `inst` in place.
    #[inline]
    pub fn resolve_operands(&mut self, inst: Value) {
        for operand in self.arena.values_mut(inst) {
            *operand = resolve(&self.forward, *operand);
        }
    }

    /// Passes the operands of `copy` through `map`. They are resolved first, in `source` or else in this function.
    #[inline]
    pub(crate) fn map_operands(&mut self, copy: Value, source: Option<&Function>, map: impl Fn(Value) -> Value) {
        let forward = source.map_or(&self.forward, |source| &source.forward);
        for operand in self.arena.values_mut(copy) {
            if operand.is_local() {
                *operand = map(resolve(forward, *operand));
            }
        }
    }

    /// Calls `visit` on each operand of the terminator of `block`, the arguments of its edges among them.
    pub fn visit_exit_operands(&mut self, block: BlockId, mut visit: impl FnMut(&mut Value)) {
        match &mut self.blocks[block.index()].exit {
            Terminator::Exit(inst) => self.arena.values_mut(*inst).iter_mut().for_each(&mut visit),
            exit => {
                if let Some(operand) = exit.operand_mut() {
                    visit(operand);
                }
            }
        }
        let (edges, lists) = self.edges_and_lists_mut(block);
        for edge in edges {
            lists[edge.args].iter_mut().for_each(&mut visit);
        }
    }

    /// Calls `visit` on every operand in the function, in order, after resolving it.
    pub fn visit_operands(&mut self, mut visit: impl FnMut(&mut Value)) {
        let forward = std::mem::take(&mut self.forward);
        let mut visit = |operand: &mut Value| {
            *operand = resolve(&forward, *operand);
            visit(operand);
        };
        for &variable in &self.lists[self.variables] {
            self.arena.values_mut(variable).iter_mut().for_each(&mut visit);
        }
        for position in 0..self.order.len() {
            let block = self.order[position];
            for &inst in &self.lists[self.blocks[block.index()].insts] {
                self.arena.values_mut(inst).iter_mut().for_each(&mut visit);
            }
            self.visit_exit_operands(block, &mut visit);
        }
        self.forward = forward;
    }
}

#[inline]
fn resolve(forward: &[Value], mut value: Value) -> Value {
    while let Some(&next) = forward.get(value.local_index())
        && next != Value::NONE
    {
        value = next;
    }
    value
}

impl Deref for Function {
    type Target = Arena;

    #[inline]
    fn deref(&self) -> &Arena {
        &self.arena
    }
}

impl DerefMut for Function {
    #[inline]
    fn deref_mut(&mut self) -> &mut Arena {
        &mut self.arena
    }
}
