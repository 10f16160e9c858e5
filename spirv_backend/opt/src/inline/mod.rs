//! Replaces calls by the callee's body.
//!
//! Calls that a copied body holds are replaced in turn, so a chain of functions is copied once and not once for each
//! level. A call stays if its callee may end the invocation and it is in a continue construct, or if control flow would
//! nest too deeply.

mod returns;

use ir::spv::{Decoration, Op};
use ir::{BlockId, Copier, Function, Merge, Terminator, Type, Value, edit};
pub(crate) use returns::unify_returns;

use crate::budget::{self, LABEL_AND_TERMINATOR};
use crate::context::Context;
use crate::debug::Copies;

/// Where a block is among the constructs of its function.
#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: u32,
    in_loop: bool,
    in_continue: bool,
}

impl Nesting {
    fn of(cx: &Context, block: BlockId) -> Nesting {
        Nesting {
            depth: cx.structure.depth(block) + u32::from(matches!(cx.function.block(block).merge, Merge::Loop { .. })),
            in_loop: cx.structure.repeating_loop(cx.function, block).is_some(),
            in_continue: cx.structure.in_continue(block) || cx.structure.continue_of(block).is_some(),
        }
    }

    fn inside(self, site: Nesting) -> Nesting {
        Nesting {
            depth: self.depth + site.depth,
            in_loop: self.in_loop || site.in_loop,
            in_continue: self.in_continue || site.in_continue,
        }
    }
}

/// What the inliner needs to know about a function whose returns are [unified](unify_returns).
pub(crate) struct Callee {
    /// About how many instructions a copy takes, with its own calls inlined.
    pub size: usize,
    /// The same for the budget, which counts variables and long instructions too.
    pub weight: usize,
    /// Parallel to its order of blocks.
    nesting: smallvec::SmallVec<[Nesting; 1]>,
    depth: u32,
    always_returns: bool,
}

impl Callee {
    /// The size and weight given are those of all that its own calls bring in.
    pub fn of(cx: &Context, inlined_size: usize, inlined_weight: usize) -> Callee {
        let nesting: smallvec::SmallVec<_> = cx.function.order.iter().map(|&block| Nesting::of(cx, block)).collect();
        let goes_on =
            |&block: &BlockId| !matches!(cx.function.block(block).exit, Terminator::Exit(_) | Terminator::Unreachable);
        let depth = nesting.iter().map(|nesting: &Nesting| nesting.depth).max().unwrap_or(0);
        let blocks: usize = cx.function.order.iter().map(|&block| budget::weight(cx.function, block)).sum();
        // The entry block and the return become part of the caller's blocks.
        let weight = blocks - LABEL_AND_TERMINATOR + cx.function.variables().len() + inlined_weight;
        Callee {
            size: budget::size(cx.function) - LABEL_AND_TERMINATOR + inlined_size,
            weight,
            nesting,
            depth,
            always_returns: cx.function.order.iter().all(goes_on),
        }
    }
}

#[derive(Default)]
pub(crate) struct Scratch {
    copier: Copier,
    blocks: Vec<(BlockId, Nesting)>,
    /// What is left of the current block, last first.
    pending: Vec<Value>,
    done: Vec<Value>,
}

/// Inlines the calls to the functions that have a [`Callee`]. Returns whether there were any.
pub(crate) fn inline(
    cx: &mut Context,
    functions: &[Function],
    callees: &[Option<Callee>],
    scratch: &mut Scratch,
) -> bool {
    scratch.blocks.extend(cx.function.order.iter().map(|&block| (block, Nesting::of(cx, block))));
    let blocks_before = cx.function.blocks.len();
    let mut inliner = Inliner { cx, functions, callees, scratch, has_inlined: false };
    while let Some((block, nesting)) = inliner.scratch.blocks.pop() {
        inliner.visit(block, nesting);
    }
    let has_inlined = inliner.has_inlined;
    if cx.function.blocks.len() > blocks_before {
        cx.refresh();
    }
    has_inlined
}

struct Inliner<'a, 'b> {
    cx: &'a mut Context<'b>,
    functions: &'a [Function],
    callees: &'a [Option<Callee>],
    scratch: &'a mut Scratch,
    has_inlined: bool,
}

impl<'a> Inliner<'a, '_> {
    fn visit(&mut self, mut block: BlockId, site: Nesting) {
        let function = &*self.cx.function;
        let insts = function.insts(block);
        let Some(first_call) = insts.iter().position(|&inst| function[inst].op == Op::FunctionCall) else { return };
        self.scratch.done.extend_from_slice(&insts[..first_call]);
        self.scratch.pending.extend(insts[first_call..].iter().rev());
        while let Some(inst) = self.scratch.pending.pop() {
            let Some((source, callee)) = self.callee(inst, block, site) else {
                self.scratch.done.push(inst);
                continue;
            };
            self.has_inlined = true;
            self.bind(inst, source, site);
            if let [only] = source.order[..]
                && callee.always_returns
            {
                self.splice(inst, source, only);
            } else {
                block = self.branch_through(inst, source, callee, block, site);
            }
        }
        self.finish(block);
    }

    fn finish(&mut self, block: BlockId) {
        self.cx.function.block_mut(block).insts = self.cx.function.lists.add(&self.scratch.done);
        self.scratch.done.clear();
    }

    /// The function that `inst` calls, if the call can be inlined where it is.
    #[inline]
    fn callee(&self, inst: Value, block: BlockId, site: Nesting) -> Option<(&'a Function, &'a Callee)> {
        let id = self.cx.globals.as_function(*self.cx.operands_if(inst, Op::FunctionCall)?.first()?)?;
        let source = &self.functions[id.index()];
        let callee = self.callees.get(id.index())?.as_ref()?;
        let fits = (site.depth + callee.depth) as usize + 1 < ir::limits::CONTROL_FLOW_DEPTH.max;
        // The branch of a loop header that has both edges inside the loop cannot move to another block.
        let is_unsplittable = match *self.cx.function.block(block) {
            ir::Block { merge: Merge::Loop { merge, cont, .. }, exit: Terminator::Branch(_, edges), .. } => {
                edges.iter().all(|edge| ![merge, cont, block].contains(&edge.to))
            }
            _ => false,
        };
        (fits && !is_unsplittable && (callee.always_returns || !site.in_continue)).then_some((source, callee))
    }

    /// Maps the callee's parameters to the arguments, and gives it fresh variables.
    fn bind(&mut self, call: Value, source: &Function, site: Nesting) {
        // Debug notes also name values that are gone, which must not seem to have a copy.
        if self.cx.debug.is_some() {
            self.scratch.copier.reset(source);
        }
        self.scratch.copier.make_room(source);
        for (index, &param) in source.params().iter().enumerate() {
            let arg = self.cx.function.resolve(self.cx.function.values(call)[index + 1]);
            self.scratch.copier.map(param, arg);
            if arg.is_local() {
                self.cx.function[arg].flags |= source[param].flags & ir::Flags::NON_UNIFORM;
            }
            for qualifier in source.annotations(param).filter_map(|annotation| annotation.decoration) {
                self.qualify(arg, qualifier);
            }
        }
        let (function, copier) = (&mut *self.cx.function, &mut self.scratch.copier);
        for &original in source.variables() {
            let variable = copier.copy_inst(function, Some(source), original);
            function.lists.push(&mut function.variables, variable);
            let (op, operands) = (source[original].op, source.values(original));
            // An untyped variable may name the type of its data first.
            let type_operands = if op == Op::Variable { 0 } else { operands.len().min(1) };
            let (data_type, initializer) = operands.split_at(type_operands);
            let initializer = initializer.first().copied();
            if initializer.is_some() {
                function.rewrite(variable, op, data_type, source.literals(original));
            }
            // Storing an undefined value tells `promote` that nothing is carried over from the last trip.
            let pointee = self.cx.globals.pointee(source[original].ty);
            let carried = pointee.filter(|&ty| {
                site.in_loop && !self.cx.globals.is_scalar(ty) && self.cx.facts.is_plain_data(self.cx.globals, ty)
            });
            if let Some(value) = initializer.or_else(|| carried.map(|ty| self.cx.globals.undef(ty))) {
                self.scratch.done.push(function.add(Op::Store, Type::NONE, &[variable, value], &[]));
            }
        }
    }

    /// A parameter may be `Coherent` or `Volatile` where its argument is not. The memory behind `arg` takes that on.
    fn qualify(&mut self, arg: Value, qualifier: Decoration) {
        if !matches!(qualifier, Decoration::Coherent | Decoration::Volatile) {
            return;
        }
        let root = self.cx.root(arg);
        let arena: &mut ir::Arena = if root.is_global() { self.cx.globals } else { self.cx.function };
        let is_declaration =
            arena[root].op == Op::FunctionParameter || (root.is_global() && arena[root].op.is_variable());
        if is_declaration && !arena.has_decoration(root, qualifier) {
            arena.decorate(root, qualifier, &[]);
            self.cx.regions.clear();
        }
    }

    /// Puts the instructions of a callee with one block in place of the call.
    fn splice(&mut self, call: Value, source: &Function, block: BlockId) {
        let start = self.scratch.pending.len();
        for &inst in source.insts(block) {
            self.scratch.pending.push(self.scratch.copier.copy_inst(self.cx.function, Some(source), inst));
        }
        if let Some(notes) = &mut self.cx.debug {
            let (copier, insts) = (&self.scratch.copier, &self.scratch.pending[start..]);
            let copies = Copies { copier, insts, blocks: &[], inlined: Some((source, call)) };
            notes.renew(self.cx.function, self.cx.globals, &copies);
        }
        self.scratch.pending[start..].reverse();
        if let Terminator::Return(Some(result)) = source.block(block).exit {
            edit::substitute(self.cx.function, call, self.scratch.copier.value(source.resolve(result)));
        }
    }

    /// Ends `block` with a jump to a copy of the callee. Returns the block that the copy returns to.
    fn branch_through(
        &mut self,
        call: Value,
        source: &Function,
        callee: &Callee,
        block: BlockId,
        site: Nesting,
    ) -> BlockId {
        let rest = edit::split_block(self.cx.function, block, 0);
        self.finish(block);
        let (function, copier) = (&mut *self.cx.function, &mut self.scratch.copier);
        copier.copy(function, Some(source), &source.order);
        if let Some(notes) = &mut self.cx.debug {
            let blocks: Vec<_> = source.order.iter().map(|&block| copier.block(block)).collect();
            let copies = Copies { copier, insts: &[], blocks: &blocks, inlined: Some((source, call)) };
            notes.renew(function, self.cx.globals, &copies);
            function.block_mut(block).line = function.line(call);
        }
        function.block_mut(block).exit = Terminator::Jump(copier.block(source.entry()).into());
        for (&original, nesting) in source.order.iter().zip(&callee.nesting) {
            let copy = copier.block(original);
            if let Terminator::Return(result) = function.block(copy).exit {
                function.block_mut(copy).exit = Terminator::Jump(rest.into());
                if let Some(result) = result {
                    edit::substitute(function, call, result);
                }
            }
            self.scratch.blocks.push((copy, nesting.inside(site)));
        }
        rest
    }
}
