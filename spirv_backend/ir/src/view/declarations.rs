//! Declares each variable as late and as deep as its uses allow, and drops the statements that are in place.

use spv::Op;

use super::forms::Uses;
use super::sites::{Position, Sites};
use super::{Form, ScopeId, Stmt, StmtKind, View};
use crate::{Function, Value};

/// Gives, for each value with a name, the position at which that is declared.
pub(super) fn place(view: &mut View, sites: &Sites, uses: &[Uses], function: &Function) -> Vec<Position> {
    let mut declared_at = vec![0; function.len()];
    let mut variables: Vec<(Value, Position)> = Vec::new();
    for (position, site) in (0..).zip(&sites.list) {
        match view[site.scope][site.index].kind {
            StmtKind::Let(inst) => declared_at[inst.index()] = position,
            StmtKind::Compute(inst) => variables.push((inst, position)),
            _ => {}
        }
    }
    let is_declared = |value: &Value| matches!(function[*value].op, Op::Variable | Op::Phi);
    let used = function.all().filter(is_declared).filter(|value| !uses[value.index()].is_none());
    variables.extend(used.map(|variable| (variable, uses[variable.index()].first)));

    let mut inserted: Vec<(Position, Value)> = Vec::new();
    for (variable, first) in variables {
        let uses = uses[variable.index()];
        let mut position = first;
        while let extent = sites.extent(sites.at(position).scope)
            && let Some(owner) = extent.owner
            && uses.last >= extent.end
        {
            position = owner;
        }
        let site = sites.at(position);
        let stmt = &mut view[site.scope][site.index];
        let has_initializer = function[variable].op == Op::Variable && !function.values(variable).is_empty();
        match first_content(&stmt.kind, variable, function) {
            Some(content) if uses.count_at_first == 1 && !has_initializer => {
                stmt.kind = StmtKind::Declare(variable, Some(content));
            }
            _ => {
                // It may carry a value from one trip of a loop to the next.
                if function[variable].op == Op::Variable {
                    position = sites.loops_around(position).last().unwrap_or(position);
                }
                inserted.push((position, variable));
            }
        }
        declared_at[variable.index()] = position;
    }
    inserted.sort_unstable();
    rebuild_scopes(view, sites, &inserted, function);
    declared_at
}

/// What `stmt` gives the whole of `variable`.
fn first_content(stmt: &StmtKind, variable: Value, function: &Function) -> Option<Value> {
    match *stmt {
        StmtKind::Assign { variable: target, value } if target == variable => Some(value),
        StmtKind::Run(inst) if function[inst].op == Op::Store && function.values(inst)[0] == variable => {
            Some(function.values(inst)[1])
        }
        _ => None,
    }
}

fn rebuild_scopes(view: &mut View, sites: &Sites, inserted: &[(Position, Value)], function: &Function) {
    let mut old: Vec<_> = view.scopes.iter_mut().map(|scope| std::mem::take(scope).into_iter()).collect();
    let mut inserted = inserted.iter().peekable();
    for (position, site) in (0..).zip(&sites.list) {
        let Some(stmt) = old[site.scope.index()].next() else { continue };
        while let Some(&(_, variable)) = inserted.next_if(|next| next.0 == position) {
            let is_memory = function[variable].op == Op::Variable;
            let initializer = if is_memory { function.values(variable).first().copied() } else { None };
            view[site.scope].push(Stmt { kind: StmtKind::Declare(variable, initializer), is_step: false, ..stmt });
        }
        if !matches!(stmt.kind, StmtKind::Run(inst) if view.form(inst) == Form::InPlace) {
            view[site.scope].push(stmt);
        }
    }
    // A scope is made after the one that holds it, so going backwards tidies from the inside out.
    for scope in (0..view.scopes.len() as u32).rev().map(ScopeId) {
        let mut stmts = std::mem::take(&mut view[scope]);
        stmts.retain_mut(|stmt| tidy_if(view, &mut stmt.kind));
        view[scope] = stmts;
    }
}

/// Makes the first arm of an `if` the one that has statements, and says whether the statement is still needed.
fn tidy_if(view: &View, stmt: &mut StmtKind) -> bool {
    let StmtKind::If { condition, then, otherwise, .. } = stmt else { return true };
    if view[*then].is_empty() {
        std::mem::swap(then, otherwise);
        *condition = condition.negated();
    }
    if !view[*then].is_empty() {
        return true;
    }
    // A condition that is in place may hold a call.
    view.form(condition.value) == Form::InPlace
}
