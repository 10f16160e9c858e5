//! Chooses which instructions are written in place and which get a name.
//!
//! It goes backwards, so each value's uses are known when its turn comes. A use by an instruction that is in place
//! counts where that instruction's own uses are.

use rustc_hash::FxHashMap;
use spv::Op;

use super::memory::{Accesses, Memory};
use super::sites::{Position, Sites};
use super::{Form, StmtKind, Syntax, View};
use crate::{Effects, Function, Globals, Type, Value};

/// Compilers limit how deep an expression may nest, and a person can follow little more.
pub const MAX_EXPRESSION_DEPTH: u32 = 12;

/// Where and how often a value's text appears.
#[derive(Clone, Copy, Debug)]
pub(super) struct Uses {
    pub count: u32,
    pub first: Position,
    pub last: Position,
    /// How many of the uses are in the first statement.
    pub count_at_first: u32,
    depth: u32,
    /// Whether `&&`, `||` or `?:` may skip a use.
    may_be_skipped: bool,
}

impl Uses {
    const NONE: Uses =
        Uses { count: 0, first: Position::MAX, last: 0, count_at_first: 0, depth: 0, may_be_skipped: false };

    fn by_statement(position: Position) -> Uses {
        Uses { count: 1, first: position, last: position, count_at_first: 1, depth: 0, may_be_skipped: false }
    }

    pub fn is_none(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    fn add(&mut self, other: Uses) {
        if other.first < self.first {
            self.first = other.first;
            self.count_at_first = 0;
        }
        if other.first == self.first {
            self.count_at_first = self.count_at_first.saturating_add(other.count_at_first);
        }
        self.count = self.count.saturating_add(other.count);
        self.last = self.last.max(other.last);
        self.depth = self.depth.max(other.depth);
        self.may_be_skipped |= other.may_be_skipped;
    }
}

/// Sets the view's forms, and gives the uses of each local value. An instruction that is in place or dead keeps its
/// [`StmtKind::Run`] for now, with the form [`Form::InPlace`].
pub(super) fn choose(
    view: &mut View,
    sites: &Sites,
    accesses: &Accesses<'_>,
    globals: &Globals,
    function: &Function,
    syntax: &dyn Syntax,
) -> Vec<Uses> {
    let starting_form = |value: Value| match function[value].op {
        Op::Variable | Op::Phi => Form::Variable,
        _ => Form::Named,
    };
    view.forms = function.all().map(starting_form).collect();
    let uses = vec![Uses::NONE; function.len()];
    let mut chooser = Chooser { sites, accesses, globals, function, syntax, uses, overwritten: FxHashMap::default() };
    let mut copies_end = 0;
    for (position, site) in sites.list.iter().enumerate().rev() {
        let (position, kind) = (position as Position, &mut view.scopes[site.scope.index()][site.index].kind);
        let here = Uses::by_statement(position);
        match *kind {
            StmtKind::Run(inst) => {
                let form = chooser.instruction(inst, position);
                view.forms[inst.index()] = form;
                match form {
                    Form::Named if !chooser.uses[inst.index()].is_none() => *kind = StmtKind::Let(inst),
                    Form::Variable => *kind = StmtKind::Compute(inst),
                    _ => {}
                }
            }
            StmtKind::Assign { variable, value } => {
                chooser.add_use(variable, here);
                chooser.add_use(value, here);
                copies_end = copies_end.max(position);
                chooser.overwritten.entry(variable).or_insert((position, copies_end));
                continue;
            }
            StmtKind::Exit(inst) => chooser.use_operands(inst, here),
            StmtKind::If { condition, .. } => chooser.add_use(condition.value, here),
            StmtKind::Switch { selector: value, .. } | StmtKind::Return(Some(value)) => chooser.add_use(value, here),
            _ => {}
        }
        copies_end = 0;
    }
    chooser.uses
}

struct Chooser<'a> {
    sites: &'a Sites,
    accesses: &'a Accesses<'a>,
    globals: &'a Globals,
    function: &'a Function,
    syntax: &'a dyn Syntax,
    uses: Vec<Uses>,
    /// For a block's parameter: its last assignment, and the last of the assignments that stand with that one. On a
    /// back edge, those in between would see the new value where they mean the old.
    overwritten: FxHashMap<Value, (Position, Position)>,
}

impl Chooser<'_> {
    #[inline(always)]
    fn add_use(&mut self, value: Value, uses: Uses) {
        if value.is_local() {
            self.uses[value.index()].add(uses);
        }
    }

    fn use_operands(&mut self, inst: Value, mut uses: Uses) {
        let function = self.function;
        uses.depth += 1;
        if self.syntax.repeats_operands(self.globals, function, inst) {
            uses.count = uses.count.saturating_mul(2);
        }
        let may_skip = matches!(function[inst].op, Op::LogicalAnd | Op::LogicalOr | Op::Select);
        let mut operands = function.values(inst);
        if operands.len() > 1
            && operands.iter().all(|&operand| operand == operands[0])
            && self.syntax.writes_equal_operands_once(self.globals, function, inst)
        {
            operands = &operands[..1];
        }
        for (position, &operand) in operands.iter().enumerate() {
            self.add_use(operand, Uses { may_be_skipped: uses.may_be_skipped || (may_skip && position > 0), ..uses });
        }
    }

    fn instruction(&mut self, inst: Value, position: Position) -> Form {
        let uses = self.uses[inst.index()];
        let has_effects = self.accesses.has_effects(self.globals, self.function, inst);
        if uses.is_none() && !has_effects {
            return Form::InPlace;
        }
        if !uses.is_none() && (self.has_no_name(inst) || self.fits_in_place(inst, position, uses, has_effects)) {
            self.use_operands(inst, uses);
            return Form::InPlace;
        }
        self.use_operands(inst, Uses::by_statement(position));
        let scope_end = self.sites.extent(self.sites.at(position).scope).end;
        if uses.last < scope_end { Form::Named } else { Form::Variable }
    }

    /// Whether `value` is a pointer into a variable, or a handle.
    fn has_no_name(&self, value: Value) -> bool {
        let ty = self.function.type_of(self.globals, value);
        ty != Type::NONE
            && matches!(
                self.globals[self.globals.innermost_element(ty)].op,
                Op::TypePointer | Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage
            )
    }

    fn fits_in_place(&self, inst: Value, position: Position, uses: Uses, has_effects: bool) -> bool {
        let (globals, function) = (self.globals, self.function);
        let has_source_name = function.was_annotated(inst)
            && function.annotations(inst).any(|annotation| annotation.decoration.is_none());
        if has_source_name
            || uses.depth >= MAX_EXPRESSION_DEPTH
            || self.syntax.needs_statement(globals, function, inst)
            || self.reads_overwritten_parameter(inst, uses, 0)
        {
            return false;
        }
        let operands = function.values(inst);
        let is_used_once_nearby = uses.count == 1 && self.sites.at(uses.last).run == self.sites.at(position).run;
        match function[inst].op {
            Op::Load => {
                let memory = self.accesses.memory(globals, function, operands[0]);
                let is_cheap = memory != Memory::Shared && self.is_fixed_place(operands[0]);
                (is_used_once_nearby || is_cheap)
                    && !self.accesses.is_written_between(memory, position, self.end_of_uses(position, uses))
            }
            Op::CompositeExtract => true,
            _ if !is_used_once_nearby => false,
            _ if has_effects => !uses.may_be_skipped && !self.accesses.is_touched_between(position, uses.last),
            _ => {
                let effects = Effects::of(function, globals, inst);
                let needs_neighbours = effects.intersects(Effects::DERIVATIVE | Effects::CONVERGENT);
                let may_change = needs_neighbours || effects.contains(Effects::READS);
                if needs_neighbours && uses.may_be_skipped {
                    return false;
                }
                !may_change || !self.accesses.is_written_between(Memory::Shared, position, uses.last)
            }
        }
    }

    /// The last position that may run before a use: a use in a loop comes after all of that loop.
    fn end_of_uses(&self, definition: Position, uses: Uses) -> Position {
        let outermost = self.sites.loops_around(uses.last).take_while(|&start| start > definition).last();
        outermost.map_or(uses.last, |start| self.sites.at(start).end)
    }

    /// Whether `pointer` is a variable, or a part of one that constants select.
    fn is_fixed_place(&self, pointer: Value) -> bool {
        let is_variable =
            |value: Value| matches!(self.function.inst(self.globals, value).op, Op::Variable | Op::FunctionParameter);
        if is_variable(pointer) {
            return true;
        }
        let is_chain = pointer.is_local() && matches!(self.function[pointer].op, Op::AccessChain);
        is_chain && {
            let operands = self.function.values(pointer);
            is_variable(operands[0]) && operands[1..].iter().all(|index| index.is_global())
        }
    }

    /// Looks through the operands that are in place whatever happens.
    fn reads_overwritten_parameter(&self, inst: Value, uses: Uses, depth: u32) -> bool {
        let is_overwritten = |&operand: &Value| match self.overwritten.get(&operand) {
            Some(&(assignment, copies_end)) => uses.last > assignment && uses.first <= copies_end,
            None if operand.is_local() && self.has_no_name(operand) => {
                depth == MAX_EXPRESSION_DEPTH || self.reads_overwritten_parameter(operand, uses, depth + 1)
            }
            None => false,
        };
        !self.overwritten.is_empty() && self.function.values(inst).iter().any(is_overwritten)
    }
}
