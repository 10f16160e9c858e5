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
    let is_in_place =
        |stmt: &Stmt| matches!(stmt.kind, StmtKind::Run(inst) if view.forms[inst.index()] == Form::InPlace);
    let mut declarations = vec![Vec::new(); if inserted.is_empty() { 0 } else { view.scopes.len() }];
    for &(position, variable) in inserted {
        let site = sites.at(position);
        declarations[site.scope.index()].push((site.index, variable));
    }
    for (scope, stmts) in view.scopes.iter_mut().enumerate() {
        if let Some(declarations) = declarations.get(scope).filter(|it| !it.is_empty()) {
            *stmts = with_declarations(std::mem::take(stmts), declarations, function);
        }
        stmts.retain(|stmt| !is_in_place(stmt));
    }
    // A scope is made after the one that holds it, so going backwards tidies from the inside out.
    for scope in (0..view.scopes.len() as u32).rev().map(ScopeId) {
        let mut stmts = std::mem::take(&mut view[scope]);
        stmts.retain_mut(|stmt| tidy_if(view, &mut stmt.kind));
        view[scope] = stmts;
    }
}

/// Declares each variable before the statement at its index. The indices are in order.
fn with_declarations(stmts: Vec<Stmt>, declarations: &[(usize, Value)], function: &Function) -> Vec<Stmt> {
    let mut all = Vec::with_capacity(stmts.len() + declarations.len());
    let mut declarations = declarations.iter().peekable();
    for (index, stmt) in stmts.into_iter().enumerate() {
        while let Some(&(_, variable)) = declarations.next_if(|next| next.0 == index) {
            let is_memory = function[variable].op == Op::Variable;
            let initializer = if is_memory { function.values(variable).first().copied() } else { None };
            all.push(Stmt { kind: StmtKind::Declare(variable, initializer), is_step: false, ..stmt });
        }
        all.push(stmt);
    }
    all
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
