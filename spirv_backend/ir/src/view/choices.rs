//! Finds the `&&`, `||` and `?:` in an `if` that only chooses a value, for a language in which they skip an operand.
//!
//! `bool t; if (a) t = f(); else t = false; if (t) …` becomes `if (a && f()) …`.

use spv::Op;

use super::forms::{MAX_EXPRESSION_DEPTH, Uses};
use super::{Form, ScopeId, Stmt, StmtKind, Syntax, View};
use crate::{Function, Globals, Value};

/// A variable that is assigned in two arms and read once.
const USES_OF_A_TEMPORARY: u32 = 3;

pub(super) fn recognize(
    view: &mut View,
    uses: &[Uses],
    globals: &Globals,
    function: &mut Function,
    syntax: &dyn Syntax,
) {
    let mut finder = Finder { first_choice: function.len(), depths: Vec::new(), uses, globals, function, syntax };
    for scope in (0..view.scopes.len() as u32).rev().map(ScopeId) {
        if !view[scope].iter().any(|stmt| matches!(stmt.kind, StmtKind::Declare(_, None))) {
            continue;
        }
        let mut done: Vec<Stmt> = Vec::with_capacity(view[scope].len());
        for mut stmt in std::mem::take(&mut view[scope]) {
            if let Some(declaration) = finder.choice(view, &mut done, &stmt.kind) {
                stmt.kind = declaration;
            } else if let Some(operand) = only_operand(&mut stmt.kind) {
                *operand = finder.absorb(&mut done, *operand);
            }
            done.push(stmt);
        }
        view[scope] = done;
    }
}

fn only_operand(stmt: &mut StmtKind) -> Option<&mut Value> {
    match stmt {
        StmtKind::If { condition, .. } => Some(&mut condition.value),
        StmtKind::Assign { value, .. } | StmtKind::Return(Some(value)) | StmtKind::Declare(_, Some(value)) => {
            Some(value)
        }
        _ => None,
    }
}

struct Finder<'a> {
    /// The choices are the function's last instructions.
    first_choice: usize,
    /// How many choices deep each is.
    depths: Vec<u32>,
    uses: &'a [Uses],
    globals: &'a Globals,
    function: &'a mut Function,
    syntax: &'a dyn Syntax,
}

impl Finder<'_> {
    fn depth(&self, value: Value) -> u32 {
        let position = value.index().checked_sub(self.first_choice).filter(|_| value.is_local());
        position.map_or(0, |position| self.depths[position])
    }

    fn can_skip(&self, view: &View, value: Value) -> bool {
        view.form(value) != Form::InPlace
            || (self.syntax.can_skip(self.function[value].op)
                && self.function.values(value).iter().all(|&operand| self.can_skip(view, operand)))
    }

    /// The choice that the last statement gives `value`, if nothing else reads that. The statement then goes.
    fn absorb(&self, done: &mut Vec<Stmt>, value: Value) -> Value {
        match done.last().map(|last| &last.kind) {
            Some(&StmtKind::Declare(variable, Some(choice)))
                if variable == value
                    && self.function[variable].op == Op::Phi
                    && self.uses[variable.index()].count == USES_OF_A_TEMPORARY
                    && (1..MAX_EXPRESSION_DEPTH).contains(&self.depth(choice)) =>
            {
                done.pop();
                choice
            }
            _ => value,
        }
    }

    /// The one statement that can stand for the last of `done` and `stmt`.
    fn choice(&mut self, view: &mut View, done: &mut Vec<Stmt>, stmt: &StmtKind) -> Option<StmtKind> {
        let (&StmtKind::Declare(variable, None), &StmtKind::If { condition, then, otherwise, .. }) =
            (&done.last()?.kind, stmt)
        else {
            return None;
        };
        let assigned = |scope: ScopeId| match view[scope][..] {
            [Stmt { kind: StmtKind::Assign { variable: target, value }, .. }]
                if target == variable && self.can_skip(view, value) =>
            {
                Some(value)
            }
            _ => None,
        };
        let (mut if_true, mut if_false) = (assigned(then)?, assigned(otherwise)?);
        if condition.is_negated {
            std::mem::swap(&mut if_true, &mut if_false);
        }
        let ty = self.function[variable].ty;
        self.globals.numeric(ty)?;
        done.pop();
        let test = self.absorb(done, condition.value);
        let truth = |value: Value| self.globals.scalar_bits(value).filter(|_| self.globals[ty].op == Op::TypeBool);
        let choice = match (truth(if_true), truth(if_false)) {
            (_, Some(0)) => self.function.add(Op::LogicalAnd, ty, &[test, if_true], &[]),
            (Some(1), _) => self.function.add(Op::LogicalOr, ty, &[test, if_false], &[]),
            _ => self.function.add(Op::Select, ty, &[test, if_true, if_false], &[]),
        };
        self.depths.push(1 + self.depth(test).max(self.depth(if_true)).max(self.depth(if_false)));
        view.forms.push(Form::InPlace);
        Some(StmtKind::Declare(variable, Some(choice)))
    }
}
