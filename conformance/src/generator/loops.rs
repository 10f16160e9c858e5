//! Loops. Each has a counter that nothing else writes to, so that it ends.

use std::mem::replace;

use super::Generator;
use super::expressions::{masked, scalar};
use super::machine::{Expr, Machine, Step, UNDEFINED};
use super::operations::COMPARISONS;
use super::places::{Access, value_of};
use super::statements::{Flow, Stmt};
use super::types::Kind;

/// Where a loop tests its condition.
#[derive(Clone, Copy, PartialEq)]
enum LoopForm {
    For,
    While,
    DoWhile,
    Endless,
}

impl Generator<'_> {
    /// A counter's declaration, the test that ends its loop, and its step.
    fn counter(&mut self) -> (Stmt, Expr, Expr) {
        let kind = self.kind(|kind| kind != Kind::BOOL).filter(|_| self.one_in(3)).unwrap_or(Kind::INT);
        let (start, step, trips) =
            (self.one_of([0, 0, 0, 1, 2]), self.one_of([1, 1, 1, 2, -1]), self.one_of([0, 1, 2, 2, 3, 3, 4, 4]));
        let wraps = kind.is_integer() && self.one_in(6);
        let start = if wraps {
            kind.lowest() - 2 * step
        } else if step < 0 {
            start + trips + 1
        } else {
            start
        };
        let fit = |value: i128| kind.fit(value * kind.one()).expect("a small value");
        let (limit, (symbol, _, holds)) = match self.between(0, 2) {
            _ if wraps => (scalar(kind, fit(start + step * trips)), COMPARISONS[1]),
            0 if step == 1 && kind.is_integer() => (masked(self.expr(&kind.into(), 1), 3), COMPARISONS[2]),
            _ => {
                let row = if step < 0 { self.one_of([1, 4, 5]) } else { self.one_of([1, 2, 2, 3]) };
                (scalar(kind, fit(start + step * trips)), COMPARISONS[row])
            }
        };
        let declaration = self.declare("", kind.into(), Access::ReadOnly, Some(scalar(kind, fit(start))));
        let place = self.variables.last().expect("the counter").place();
        let text = format!("{} {symbol} {}", place.text, limit.text);
        let test = Expr::pure(&Kind::BOOL.into(), text, vec![value_of(place.clone()), limit], move |values| {
            Some(vec![holds(&values[0][0], &values[1][0]).into()])
        });
        let text = format!("{} {}= {}", place.text, if step < 0 { '-' } else { '+' }, kind.literal(fit(step.abs())));
        let advance = Expr::new(&kind.into(), text, move |machine| {
            let cells = machine.locate(&place)?;
            let new = vec![kind.fit(machine.read(&cells)?[0] + step * kind.one()).ok_or(UNDEFINED)?];
            machine.write(&cells, &new);
            Ok(new)
        });
        (declaration, test, advance)
    }

    pub(super) fn counted_loop(&mut self, depth: usize) -> Stmt {
        use LoopForm::*;
        let (declaration, test, advance) = self.counter();
        let counter = value_of(self.variables.last().expect("the counter").place());
        let also = self.one_in(5).then(|| self.condition(1));
        let extra_type = self.familiar_type();
        let extra = self.one_in(4).then(|| self.expr(&extra_type, 1));
        let outer = (replace(&mut self.can_break, true), replace(&mut self.can_continue, true));
        let body = self.body(depth);
        (self.can_break, self.can_continue) = outer;

        let form = self.one_of([For, For, For, While, DoWhile, Endless]);
        let hint = self.one_of(["", "", "[[unroll]] ", "[[dont_unroll]] "]);
        let joined = |first: &Expr, glue, second: &Option<Expr>| {
            second.as_ref().map_or(first.text.clone(), |second| format!("{}{glue}{}", first.text, second.text))
        };
        let (start, condition, step) =
            (declaration.text.trim(), joined(&test, " && ", &also), joined(&advance, ", ", &extra));
        let after = |first: String| Stmt::inert(first + &body.text).braced();
        let text = match form {
            For => format!("{hint}for ({start} {condition}; {step}) {}\n", body.braced()),
            While => format!("{start}\n{hint}while ({condition}) {}\n", after(format!("{step};\n"))),
            DoWhile => format!("{start}\n{hint}do {} while ({condition} && (({step}), true));\n", body.braced()),
            Endless => format!("{hint}for ({start}; {step}) {}\n", after(format!("if (!({condition})) break;\n"))),
        };
        let goes_on = move |machine: &mut Machine| {
            Ok(test.holds(machine)? && also.as_ref().map_or(Ok(true), |also| also.holds(machine))?)
        };
        let step = Stmt::sequence([advance].into_iter().chain(extra).map(Stmt::evaluate).collect());
        let whole = Stmt::new(text, move |machine| {
            (declaration.run)(machine)?;
            run_loop(machine, form, &goes_on, &step, &body)
        });
        if matches!(form, While | DoWhile) { Stmt::sequence(vec![whole, self.observe(counter)]) } else { whole }
    }
}

fn run_loop(
    machine: &mut Machine,
    form: LoopForm,
    goes_on: &dyn Fn(&mut Machine) -> Step<bool>,
    step: &Stmt,
    body: &Stmt,
) -> Step<Flow> {
    while form == LoopForm::DoWhile || goes_on(machine)? {
        machine.step()?;
        if form == LoopForm::While {
            (step.run)(machine)?;
        }
        match (body.run)(machine)? {
            Flow::Break => break,
            Flow::Return(value) => return Ok(Flow::Return(value)),
            _ if form == LoopForm::DoWhile && !goes_on(machine)? => break,
            _ if form == LoopForm::While => continue,
            _ => (step.run)(machine)?,
        };
    }
    Ok(Flow::Next)
}
