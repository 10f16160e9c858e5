//! Ifs, loops and switches.

use ir::Value;
use ir::spv::Op;
use ir::view::{Case, Condition, Form, Loop, ScopeId};
use naga::{
    BinaryOperator, Block, Expression, Literal, Scalar, Span, Statement, SwitchCase, SwitchValue, UnaryOperator,
};

use super::narrow::narrow_bits;
use super::nesting::{IF_DEPTH, LOOP_DEPTH, SWITCH_DEPTH};
use super::types::Shape;
use super::{Body, Expr};
use crate::Result;

const MAX_CASES: usize = 16383;

/// For each loop with a `continuing` block, naga's MSL writer takes time in proportion to the whole function. So a
/// function of more instructions than this has no such blocks.
const MAX_SIZE_WITH_CONTINUING: usize = 4096;

impl Body<'_, '_> {
    pub fn condition(&mut self, condition: Condition) -> Result<Expr> {
        let value = self.value(condition.value)?;
        if !condition.is_negated {
            return Ok(value);
        }
        let is_in_place = condition.value.is_local() && self.view.form(condition.value) == Form::InPlace;
        // Only integers are always ordered.
        let first = if is_in_place { self.function.values(condition.value).first() } else { None };
        let compares_integers = first.is_some_and(|&first| {
            self.type_of(first) != ir::Type::NONE && self.ir[self.type_of(first)].op == Op::TypeInt
        });
        Ok(match self.out.expressions[value] {
            Expression::Unary { op: UnaryOperator::LogicalNot, expr } if is_in_place => expr,
            Expression::Binary { op, left, right } if compares_integers && opposite(op) != op => {
                self.binary(left, opposite(op), right)
            }
            _ => self.unary(UnaryOperator::LogicalNot, value),
        })
    }

    pub fn scope(&mut self, scope: ScopeId) -> Result {
        self.statements(&self.view[scope], false)
    }

    /// Adds an `if` without an `else`.
    pub fn when(&mut self, condition: Expr, build: impl FnOnce(&mut Self) -> Result) -> Result {
        let accept = self.nested(IF_DEPTH, build)?;
        self.push(Statement::If { condition, accept, reject: Block::new() });
        Ok(())
    }

    pub fn break_when(&mut self, condition: Expr) {
        self.nesting.can_break = true;
        self.push(break_when(condition));
    }

    pub fn selection(&mut self, condition: Condition, arms: [ScopeId; 2]) -> Result {
        if self.nesting.is_too_deep(arms) {
            return self.flat_selection(condition, arms);
        }
        let condition = self.condition(condition)?;
        let accept = self.nested(IF_DEPTH, |body| body.scope(arms[0]))?;
        let reject = self.nested(IF_DEPTH, |body| body.scope(arms[1]))?;
        self.push(Statement::If { condition, accept, reject });
        Ok(())
    }

    /// Runs `build` for the inside of a loop or switch, and says whether a `break` or `return` leaves it.
    pub fn breakable(&mut self, build: impl FnOnce(&mut Self) -> Result) -> Result<bool> {
        let nesting = &mut self.nesting;
        let outer = (nesting.can_break, nesting.can_return, nesting.is_in_loop_or_switch);
        (nesting.can_break, nesting.can_return, nesting.is_in_loop_or_switch) = (false, false, true);
        build(self)?;
        let nesting = &mut self.nesting;
        let can_leave = nesting.can_break || nesting.can_return;
        nesting.can_break = outer.0;
        nesting.can_return |= outer.1;
        nesting.is_in_loop_or_switch = outer.2;
        Ok(can_leave)
    }

    pub fn repetition(&mut self, repetition: Loop) -> Result {
        self.scope(repetition.start)?;
        let mut body = Block::new();
        let can_leave = self.breakable(|this| {
            body = this.nested(LOOP_DEPTH, |this| {
                if let Some(condition) = repetition.condition {
                    let is_done = this.condition(condition.negated())?;
                    this.break_when(is_done);
                }
                this.scope(repetition.body)
            })?;
            Ok(())
        })?;
        let mut break_if = None;
        let continuing = self.nested(LOOP_DEPTH, |this| {
            this.scope(repetition.continuing)?;
            break_if = repetition.break_if.map(|condition| this.last_test(condition)).transpose()?;
            Ok(())
        })?;
        // WGSL refuses a loop that plainly never ends.
        if !can_leave && break_if.is_none() {
            break_if = Some(self.add(Expression::Literal(Literal::Bool(false))));
        }
        let has_continuing = !continuing.is_empty() || break_if.is_some();
        if has_continuing && self.unit.is_msl() && self.function.len() > MAX_SIZE_WITH_CONTINUING {
            return self.loop_without_continuing(body, continuing, break_if);
        }
        self.push(Statement::Loop { body, continuing, break_if });
        Ok(())
    }

    /// Every trip but the first starts with `continuing`, which is how naga would print it.
    fn loop_without_continuing(&mut self, body: Block, continuing: Block, break_if: Option<Expr>) -> Result {
        let ty = self.unit.shape_type(Shape::U32.of(Scalar::BOOL));
        let [no, yes] = [false, true].map(|truth| self.add(Expression::Literal(Literal::Bool(truth))));
        let has_begun = self.local_with("has_begun", ty, no);
        let mut whole = self.nested(0, |this| {
            let condition = this.load(has_begun);
            this.when(condition, |this| {
                this.block = continuing;
                this.block.extend(break_if.map(|condition| (break_when(condition), Span::UNDEFINED)));
                Ok(())
            })?;
            this.store(has_begun, yes);
            Ok(())
        })?;
        whole.extend_block(body);
        self.push(Statement::Loop { body: whole, continuing: Block::new(), break_if: None });
        Ok(())
    }

    /// naga's MSL works a `break if` out anew, after the stores before it. So there it reads only a variable.
    fn last_test(&mut self, condition: Condition) -> Result<Expr> {
        let condition = self.condition(condition)?;
        if !self.unit.is_msl() {
            return Ok(condition);
        }
        let ty = self.unit.shape_type(Shape::U32.of(Scalar::BOOL));
        let variable = self.local_with("is_done", ty, condition);
        Ok(self.load(variable))
    }

    pub fn switch(&mut self, selector: Value, cases: &[Case]) -> Result {
        // The labels are not sign-extended.
        let is_narrow = narrow_bits(self.ir, self.type_of(selector)).is_some();
        let scalar = if is_narrow { Scalar::U32 } else { self.shape_of(selector)?.scalar };
        if scalar.width != 4 {
            return self.unit.lacks("switch on a 64-bit integer");
        }
        self.unit.at_most(cases.iter().map(|case| case.values.len().max(1)).sum(), MAX_CASES, "cases in a switch")?;
        let mut selector = self.converted(selector, scalar)?;
        let mut entry = None;
        if !self.unit.is_msl() && cases.iter().any(|case| case.falls_through) {
            selector = self.name_as(selector, None);
            entry = Some(self.entry_of(selector, scalar, cases));
        }
        let mut list = Vec::new();
        self.breakable(|this| {
            for chain in cases.chunk_by(|case, _| case.falls_through && entry.is_some()) {
                let body = this.nested(SWITCH_DEPTH, |this| this.chain(chain, entry))?;
                push_case(&mut list, chain, scalar, body);
            }
            Ok(())
        })?;
        self.push(Statement::Switch { selector, cases: list });
        Ok(())
    }

    /// WGSL's cases do not fall through, so a chain of cases that do is one case. This gives the address of a variable
    /// that says at which case of its chain control enters.
    fn entry_of(&mut self, selector: Expr, scalar: Scalar, cases: &[Case]) -> Expr {
        let (ty, first) = (self.unit.shape_type(Shape::U32), self.uint(0));
        let pointer = self.local_with("first_case", ty, first);
        let mut list = Vec::new();
        for chain in cases.chunk_by(|case, _| case.falls_through) {
            for (position, case) in (0..).zip(chain) {
                let mut body = Block::new();
                if position > 0 {
                    body = Block::from_vec(vec![Statement::Store { pointer, value: self.uint(position) }]);
                }
                push_case(&mut list, std::slice::from_ref(case), scalar, body);
                list.last_mut().into_iter().for_each(|case| case.fall_through = false);
            }
        }
        self.push(Statement::Switch { selector, cases: list });
        pointer
    }

    fn chain(&mut self, chain: &[Case], entry: Option<Expr>) -> Result {
        for (position, case) in (0..).zip(chain) {
            match entry.filter(|_| case.falls_through) {
                Some(entry) => {
                    let (entry, position) = (self.load(entry), self.uint(position));
                    let is_reached = self.binary(entry, BinaryOperator::LessEqual, position);
                    self.when(is_reached, |this| this.scope(case.body))?;
                }
                None => self.scope(case.body)?,
            }
        }
        Ok(())
    }
}

/// Adds the labels of all of `chain`, and then `body`.
fn push_case(list: &mut Vec<SwitchCase>, chain: &[Case], scalar: Scalar, body: Block) {
    let label =
        |&bits: &u64| if scalar == Scalar::I32 { SwitchValue::I32(bits as i32) } else { SwitchValue::U32(bits as u32) };
    let labels = chain.iter().flat_map(|case| &case.values).map(label);
    let default = chain.iter().any(|case| case.is_default).then_some(SwitchValue::Default);
    list.extend(labels.chain(default).map(|value| SwitchCase { value, body: Block::new(), fall_through: true }));
    if let (Some(last), Some(case)) = (list.last_mut(), chain.last()) {
        last.body = body;
        last.fall_through = case.falls_through;
    }
}

/// The opposite of a comparison. Any other operator stays.
fn opposite(op: BinaryOperator) -> BinaryOperator {
    use BinaryOperator::{Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual};
    let pairs = [[Equal, NotEqual], [Less, GreaterEqual], [Greater, LessEqual]];
    pairs
        .into_iter()
        .find(|pair| pair.contains(&op))
        .map_or(op, |[first, second]| if op == first { second } else { first })
}

fn break_when(condition: Expr) -> Statement {
    Statement::If { condition, accept: Block::from_vec(vec![Statement::Break]), reject: Block::new() }
}
