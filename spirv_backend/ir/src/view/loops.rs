//! Finds the `for`, `while` and `do` in loops that so far only have a body.
//!
//! `int i = 0; loop { if (!(i < 4)) break; f(i); i = i + 1; }` becomes `for (int i = 0; i < 4; i = i + 1) f(i);`.

use super::forms::Uses;
use super::sites::{Position, Sites};
use super::{Condition, Form, Loop, ScopeId, Stmt, StmtKind, View};
use crate::{Function, Value};

pub(super) fn recognize(view: &mut View, sites: &Sites, uses: &[Uses], declared_at: &[Position], function: &Function) {
    for scope in (0..view.scopes.len() as u32).rev().map(ScopeId) {
        if !view[scope].iter().any(|stmt| matches!(stmt.kind, StmtKind::Loop(_))) {
            continue;
        }
        for mut stmt in std::mem::take(&mut view[scope]) {
            if let StmtKind::Loop(repetition) = &mut stmt.kind
                && let Some(position) = sites.extent(repetition.body).owner
            {
                let outside = Outside { function, declared_at, position };
                find_tests_and_step(view, repetition, &outside);
                let end = sites.at(position).end;
                let is_counter = |stmt: &mut Stmt| matches!(stmt.kind, StmtKind::Declare(variable, Some(_)) if uses[variable.index()].last < end);
                let is_for = repetition.condition.is_some() && !view[repetition.continuing].is_empty();
                if is_for && let Some(declaration) = view[scope].pop_if(is_counter) {
                    view[repetition.start].push(declaration);
                }
            }
            view[scope].push(stmt);
        }
    }
}

/// The names that are declared before a loop.
struct Outside<'a> {
    function: &'a Function,
    declared_at: &'a [Position],
    position: Position,
}

impl Outside<'_> {
    fn can_write(&self, view: &View, value: Value) -> bool {
        match view.form(value) {
            _ if value.is_global() => true,
            Form::InPlace => self.can_write_operands(view, value),
            Form::Named | Form::Variable => self.declared_at[value.index()] <= self.position,
        }
    }

    fn can_write_operands(&self, view: &View, inst: Value) -> bool {
        self.function.values(inst).iter().all(|&operand| self.can_write(view, operand))
    }

    fn can_write_step(&self, view: &View, stmt: &Stmt) -> bool {
        match stmt.kind {
            _ if !stmt.is_step => false,
            StmtKind::Run(inst) => self.can_write_operands(view, inst),
            StmtKind::Assign { value, .. } => self.can_write(view, value),
            _ => false,
        }
    }
}

fn find_tests_and_step(view: &mut View, repetition: &mut Loop, outside: &Outside<'_>) {
    let Loop { body, continuing, .. } = *repetition;
    if let Some(condition) = view[continuing].last().and_then(|last| break_condition(view, last)) {
        view[continuing].pop();
        repetition.break_if = Some(condition);
        return;
    }
    // The body holds steps only if it has no `continue`, so they can move to where one would lead.
    let is_bare = view[continuing].is_empty();
    let last = view[body].last().filter(|last| is_bare && last.is_step);
    if let Some(condition) = last.and_then(|last| break_condition(view, last))
        && outside.can_write(view, condition.value)
    {
        view[body].pop();
        repetition.break_if = Some(condition);
        return;
    }
    let Some(condition) = view[body].first().and_then(|first| break_condition(view, first)) else { return };
    view[body].remove(0);
    repetition.condition = Some(condition.negated());
    if is_bare {
        let steps = view[body].iter().rev().take_while(|stmt| outside.can_write_step(view, stmt)).count();
        let rest = view[body].len() - steps;
        view[continuing] = view[body].split_off(rest);
    }
}

/// The `c` of `if (c) break;`.
fn break_condition(view: &View, stmt: &Stmt) -> Option<Condition> {
    let StmtKind::If { condition, then, otherwise, .. } = stmt.kind else { return None };
    let only_breaks = matches!(view[then][..], [Stmt { kind: StmtKind::Break, .. }]) && view[otherwise].is_empty();
    only_breaks.then_some(condition)
}
