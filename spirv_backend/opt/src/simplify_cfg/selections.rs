//! What can be done with a construct once its arms are simple.

use ir::spv::{Op, SelectionControl};
use ir::{BlockId, Edge, Merge, Terminator, Type, Value};
use smallvec::{SmallVec, smallvec};

use super::Pass;
use crate::context::Values;
use crate::opcode::cost;

/// The most work, in additions, that running both arms may add. A branch costs a GPU about as much.
const MAX_SPECULATED_COST: u32 = 16;
const MAX_SPECULATED_INSTS: usize = 32;
/// A vector of the condition is made once for each length up to this one.
const MAX_SHARED_SPLAT: usize = 4;

/// A header with a two-way branch, as it is now.
#[derive(Clone, Copy)]
struct If {
    /// The block that the construct is named by, and the one that now holds its branch.
    name: BlockId,
    header: BlockId,
    merge: BlockId,
    control: SelectionControl,
    condition: Value,
    edges: [Edge; 2],
}

impl Pass<'_, '_> {
    pub(super) fn simplify_construct(&mut self, name: BlockId, merge: BlockId) {
        let header = self.current(name);
        if !matches!(self.cx.function.block(header).merge, Merge::Selection { .. }) {
            return;
        }
        self.sink_stores(name, header, merge);
        if self.as_if(name, header).is_some_and(|selection| self.convert_to_selects(selection)) {
            return;
        }
        for index in 0..self.cx.function.edges(header).len() {
            self.skip_empty_arm(header, index, merge);
        }
        if let Some(selection) = self.as_if(name, header) {
            self.join_conditions(selection);
            self.drop_merge_of_break(selection);
        }
    }

    fn as_if(&self, name: BlockId, header: BlockId) -> Option<If> {
        match *self.cx.function.block(header) {
            ir::Block {
                merge: Merge::Selection { merge, control },
                exit: Terminator::Branch(condition, edges),
                ..
            } => Some(If { name, header, merge, control, condition: self.cx.function.resolve(condition), edges }),
            _ => None,
        }
    }

    /// Where an arm goes, if it is one block that nothing else leads to.
    fn way_on(&self, arm: BlockId) -> Option<Edge> {
        match *self.cx.function.block(arm) {
            ir::Block { params, merge: Merge::None, exit: Terminator::Jump(edge), .. } if params.is_empty() => {
                (self.blocks[arm.index()].edges == 1 && !self.has_role(arm)).then_some(edge)
            }
            _ => None,
        }
    }

    fn emit(&mut self, block: BlockId, op: Op, ty: Type, args: &[Value]) -> Value {
        self.has_changed = true;
        self.cx.append(block, op, ty, args)
    }

    /// Whether the instructions of `blocks` are cheap and safe enough to run in `header`, whether or not they are needed.
    fn can_speculate(&mut self, header: BlockId, blocks: &[BlockId], control: SelectionControl) -> bool {
        self.can_speculate_all_but(None, header, blocks, control)
    }

    fn can_speculate_all_but(
        &mut self,
        ignored: Option<Op>,
        header: BlockId,
        blocks: &[BlockId],
        control: SelectionControl,
    ) -> bool {
        let function = &*self.cx.function;
        if control == SelectionControl::DontFlatten
            || blocks.iter().any(|&block| function.insts(block).len() > MAX_SPECULATED_INSTS)
        {
            return false;
        }
        let insts = blocks.iter().flat_map(|&block| function.insts(block)).copied();
        let insts: SmallVec<[Value; 16]> = insts.filter(|&inst| Some(function[inst].op) != ignored).collect();
        let mut total = 0;
        for inst in insts {
            self.cx.function.resolve_operands(inst);
            if !self.cx.is_speculatable(inst, header) {
                return false;
            }
            total += cost(self.cx.op(inst)) * self.cx.globals.component_count(self.cx.function[inst].ty);
            if total > MAX_SPECULATED_COST && control != SelectionControl::Flatten {
                return false;
            }
        }
        true
    }

    fn move_insts(&mut self, from: BlockId, to: BlockId) {
        let function = &mut *self.cx.function;
        if let Some(notes) = &mut self.cx.debug {
            notes.speculate(function, self.cx.globals, from);
        }
        let insts = std::mem::take(&mut function.block_mut(from).insts);
        function.lists.append(&mut function.blocks[to.index()].insts, insts);
    }

    fn dissolve(&mut self, selection: If) {
        self.cx.function.block_mut(selection.header).merge = Merge::None;
        self.state(selection.merge).merge_of = None;
        self.state(selection.name).is_dissolved = true;
        self.has_changed = true;
    }

    /// `if (c) r = a + 1; else r = b;` becomes `r = c ? a + 1 : b`.
    fn convert_to_selects(&mut self, selection: If) -> bool {
        let If { header, merge, mut condition, mut edges, .. } = selection;
        if let Some(&[inner]) = self.cx.operands_if(condition, Op::LogicalNot) {
            condition = self.cx.function.resolve(inner);
            edges.swap(0, 1);
        }
        let arms: SmallVec<[BlockId; 2]> = edges.iter().map(|edge| edge.to).filter(|&to| to != merge).collect();
        let ends = edges
            .map(|edge| if edge.to == merge { Some(edge) } else { self.way_on(edge.to).filter(|end| end.to == merge) });
        let [Some(on_true), Some(on_false)] = ends else { return false };
        let params = Values::from_slice(self.cx.function.block_params(merge));
        let is_selectable = |&param: &Value| self.cx.facts.is_selectable(self.cx.globals, self.cx.function[param].ty);
        if self.blocks[merge.index()].edges != 2
            || !params.iter().all(is_selectable)
            || !self.can_speculate(selection.header, &arms, selection.control)
        {
            return false;
        }
        for arm in arms {
            self.move_insts(arm, header);
            self.state(arm).joined_to = header;
        }
        let mut splats = [Value::NONE; MAX_SHARED_SPLAT + 1];
        let select = |(position, &param): (usize, &Value)| {
            let [a, b] =
                [on_true, on_false].map(|edge| self.cx.function.resolve(self.cx.function.lists[edge.args][position]));
            self.select(header, condition, [a, b], param, &mut splats)
        };
        let args: Values = params.iter().enumerate().map(select).collect();
        self.cx.function.block_mut(header).exit = Terminator::Jump(self.cx.function.edge(merge, &args));
        self.state(merge).edges = 1;
        self.state(merge).source = header;
        self.dissolve(selection);
        true
    }

    /// The value of `param`. `splats` holds the vectors of the condition made so far, by their length.
    fn select(
        &mut self,
        block: BlockId,
        mut condition: Value,
        [a, b]: [Value; 2],
        param: Value,
        splats: &mut [Value],
    ) -> Value {
        if a == b || self.cx.globals.is_undef(b) {
            return a;
        }
        if self.cx.globals.is_undef(a) {
            return b;
        }
        let ir::Inst { ty, flags, .. } = self.cx.function[param];
        // These are what `&&` and `||` leave, and not worth another sweep.
        if b == condition {
            return self.emit(block, Op::LogicalAnd, ty, &[condition, a]);
        }
        if a == condition {
            return self.emit(block, Op::LogicalOr, ty, &[condition, b]);
        }
        let is_bool = self.cx.globals[ty].op == Op::TypeBool;
        self.has_exposed_constants |= (a.is_global() && b.is_global()) || (is_bool && (a.is_global() || b.is_global()));
        if self.cx.is_vector(ty) && !self.cx.facts.has_general_select {
            let lanes = self.cx.globals.component_count(ty) as usize;
            let conditions = self.cx.globals.type_numeric(ir::Scalar::Bool, lanes as u32);
            let parts: Values = smallvec![condition; lanes];
            condition = match splats.get(lanes) {
                Some(&splat) if splat != Value::NONE => splat,
                _ => self.emit(block, Op::CompositeConstruct, conditions, &parts),
            };
            if let Some(splat) = splats.get_mut(lanes) {
                *splat = condition;
            }
        }
        let select = self.emit(block, Op::Select, ty, &[condition, a, b]);
        self.cx.function[select].flags = flags;
        select
    }

    /// `if (c) *p = a; else *p = b;` becomes `if (c) r = a; else r = b; *p = r;`.
    fn sink_stores(&mut self, name: BlockId, header: BlockId, merge: BlockId) {
        let sources: SmallVec<[BlockId; 2]> =
            self.cx.structure.incoming(merge).iter().map(|incoming| self.current(incoming.from)).collect();
        let function = &*self.cx.function;
        if sources.len() < 2
            || function.block(merge).merge.continue_target().is_some()
            || !sources.iter().all(|&source| self.jumps_to(source, merge))
            || self.common_last_store(&sources).is_none()
            || !self.is_worth_sinking(name, header, &sources)
        {
            return;
        }
        let mut sunk = Values::new();
        while let Some(store) = self.common_last_store(&sources) {
            let ty = self.cx.ty(self.cx.function.resolve(self.cx.function.values(store)[1]));
            let function = &mut *self.cx.function;
            for &source in &sources {
                let last = function.insts(source).len() - 1;
                let value = function.values(function.insts(source)[last])[1];
                function.block_mut(source).insts.truncate(last);
                let mut args = function.edges(source)[0].args;
                // Another edge may share the list at first.
                if sunk.is_empty() {
                    args = function.lists.duplicate(args);
                }
                function.lists.push(&mut args, value);
                function.edges_mut(source)[0].args = args;
            }
            function.values_mut(store)[1] = function.add_block_param(merge, ty);
            sunk.push(store);
        }
        if !sunk.is_empty() {
            sunk.reverse();
            sunk.extend_from_slice(self.cx.function.insts(merge));
            self.cx.function.block_mut(merge).insts = self.cx.function.lists.add(&sunk);
            self.has_changed = true;
        }
    }

    /// With two arms, a phi takes the place of the store that is saved. That only pays if the branch can then go.
    fn is_worth_sinking(&mut self, name: BlockId, header: BlockId, sources: &[BlockId]) -> bool {
        if sources.len() > 2 {
            return true;
        }
        let Some(selection) = self.as_if(name, header) else { return false };
        selection.edges.iter().all(|edge| sources.contains(&edge.to))
            && self.can_speculate_all_but(Some(Op::Store), header, sources, selection.control)
    }

    fn jumps_to(&self, block: BlockId, target: BlockId) -> bool {
        let block = self.cx.function.block(block);
        block.merge == Merge::None && matches!(block.exit, Terminator::Jump(edge) if edge.to == target)
    }

    /// The last instruction of one of `blocks`, if each ends with a like store through the same pointer.
    fn common_last_store(&mut self, blocks: &[BlockId]) -> Option<Value> {
        let (cx, function) = (&*self.cx, &*self.cx.function);
        let describe = |&block: &BlockId| {
            let store = *function.insts(block).last()?;
            let &[pointer, value] = cx.operands_if(store, Op::Store)? else { return None };
            let value = function.resolve(value);
            let can_pass = cx.facts.has_arithmetic(cx.globals, cx.ty(value)) && !cx.is_only_for_storing(value);
            can_pass.then(|| (function.resolve(pointer), function.literals(store)))
        };
        let first = describe(&blocks[0])?;
        if !blocks[1..].iter().all(|block| describe(block) == Some(first)) {
            return None;
        }
        function.insts(blocks[0]).last().copied()
    }

    /// Sends an edge straight to where its empty arm goes, if that is the merge block or, in an `if` with no other
    /// arm, a break or continue.
    fn skip_empty_arm(&mut self, header: BlockId, index: usize, merge: BlockId) {
        let edges = self.cx.function.edges(header);
        let arm = edges[index].to;
        let Some(edge) = self.way_on(arm) else { return };
        if !self.cx.function.insts(arm).is_empty() {
            return;
        }
        let can_skip = match (self.cx.function.block(header).exit, edges) {
            (Terminator::Switch(..), _) => edge.to == merge && edge.args.is_empty(),
            (_, edges) if edge.to == merge => edges[1 - index].to != merge,
            (_, edges) => {
                let other = edges[1 - index].to;
                let is_empty = |block| self.cx.function.insts(block).is_empty();
                let only_goes_on =
                    other == merge || self.way_on(other).is_some_and(|on| on.to == merge && is_empty(other));
                only_goes_on
                    && !self.cx.facts.has_maximal_reconvergence
                    && self.cx.structure.is_break_or_continue(self.cx.function, arm, edge.to)
            }
        };
        if can_skip {
            self.cx.function.edges_mut(header)[index] = edge;
            self.state(arm).joined_to = header;
            self.has_changed = true;
        }
    }

    /// `if (c) break;` needs no merge block of its own.
    fn drop_merge_of_break(&mut self, selection: If) {
        let If { name, header, merge, edges, .. } = selection;
        let leaves = |edge: &Edge| {
            edge.to != merge && self.has_role(edge.to) && self.blocks[edge.to.index()].merge_of != Some(name)
        };
        let is_break = edges.iter().any(leaves) && edges.iter().any(|edge| edge.to == merge);
        if is_break && self.blocks[merge.index()].edges == 1 && !self.cx.facts.has_maximal_reconvergence {
            self.dissolve(selection);
            if header == name {
                self.join_to_predecessor(header);
            }
        }
    }

    /// `if (a) { if (b) f(); }` becomes `if (a && b) f();`.
    fn join_conditions(&mut self, outer: If) {
        let [into, past] = outer.edges;
        if past.to != outer.merge || self.has_role(into.to) {
            return;
        }
        let Some(inner) = self.as_if(into.to, into.to) else { return };
        let function = &*self.cx.function;
        let [body, inner_past] = inner.edges;
        let Terminator::Jump(on) = function.block(inner.merge).exit else { return };
        let is_nested = self.blocks[inner.header.index()].edges == 1
            && self.blocks[outer.merge.index()].edges == 2
            && (inner_past.to, on.to) == (inner.merge, outer.merge)
            && body.to != inner.merge
            && !self.has_role(body.to)
            && function.block(inner.merge).merge == Merge::None
            && function.block(outer.merge).merge.continue_target().is_none()
            && function.insts(inner.merge).is_empty()
            && into.args.is_empty();
        // Whichever test fails, the merge block must get the same values.
        let passed_on = |&arg: &Value| {
            let position = function.block_params(inner.merge).iter().position(|&param| param == function.resolve(arg));
            function.resolve(position.map_or(arg, |position| function.lists[inner_past.args][position]))
        };
        let agree = || {
            function.lists[on.args]
                .iter()
                .map(passed_on)
                .eq(function.lists[past.args].iter().map(|&arg| function.resolve(arg)))
        };
        if !is_nested
            || !agree()
            || inner.control == SelectionControl::DontFlatten
            || !self.can_speculate(outer.header, &[inner.header], outer.control)
        {
            return;
        }
        self.move_insts(inner.header, outer.header);
        let bool_type = self.cx.globals.type_bool();
        let both = self.emit(outer.header, Op::LogicalAnd, bool_type, &[outer.condition, inner.condition]);
        let header = self.cx.function.block_mut(outer.header);
        header.merge = Merge::Selection { merge: inner.merge, control: inner.control };
        header.exit = Terminator::Branch(both, inner.edges);
        self.state(inner.header).joined_to = outer.header;
        self.state(outer.name).is_dissolved = true;
        let after = self.state(outer.merge);
        after.merge_of = None;
        after.edges = 1;
        after.source = inner.merge;
    }
}
