//! Keeps statements from nesting deeper than compilers take. naga has no `else if`, so a long chain of them does.
//!
//! `if (a) { p; if (b) { q } r }` becomes
//!
//! ```text
//! level = 0;
//! if (a) level = 1;
//! if (level == 1) { p; if (b) level = 2; }
//! if (level == 2) { q }
//! if (level >= 1) { r }
//! ```

use ir::view::{Condition, ScopeId, Stmt, StmtKind, View};
use naga::{BinaryOperator, Block, Statement};
use rustc_hash::FxHashMap;

use super::types::Shape;
use super::{Body, Expr};
use crate::{Error, Result};

/// What each statement counts for in browsers, which take 127.
pub(super) const IF_DEPTH: usize = 2;
pub(super) const LOOP_DEPTH: usize = 3;
pub(super) const SWITCH_DEPTH: usize = 3;
const MAX_DEPTH: usize = 120;
/// An `if` that would reach deeper is flattened.
const COMFORTABLE_DEPTH: usize = 64;

/// Where the current statement stands.
#[derive(Default)]
pub(super) struct Nesting {
    depth: usize,
    /// How much deeper the statements of each scope reach. It is empty for a shallow function.
    heights: FxHashMap<ScopeId, usize>,
    pub is_in_loop_or_switch: bool,
    /// Whether the innermost loop or switch has a `break` so far, and a `return`.
    pub can_break: bool,
    pub can_return: bool,
}

impl Nesting {
    pub fn of(view: &View) -> Nesting {
        let mut nesting = Nesting::default();
        if view.depth() * IF_DEPTH <= COMFORTABLE_DEPTH {
            return nesting;
        }
        let (mut scopes, mut next) = (vec![ScopeId::BODY], 0);
        while let Some(&scope) = scopes.get(next) {
            scopes.extend(view[scope].iter().flat_map(|stmt| stmt.kind.scopes()));
            next += 1;
        }
        for scope in scopes.into_iter().rev() {
            let height = view[scope].iter().map(|stmt| nesting.height_of(stmt)).max().unwrap_or(0);
            nesting.heights.insert(scope, height);
        }
        nesting
    }

    fn height(&self, scope: ScopeId) -> usize {
        self.heights.get(&scope).copied().unwrap_or(0)
    }

    fn height_of(&self, stmt: &Stmt) -> usize {
        stmt.kind.scopes().map(|scope| IF_DEPTH + self.height(scope)).max().unwrap_or(0)
    }

    /// Whether an `if` with these arms is to be flattened. One that holds little gains nothing by it.
    pub fn is_too_deep(&self, arms: [ScopeId; 2]) -> bool {
        let height = self.height(arms[0]).max(self.height(arms[1]));
        height > 2 * IF_DEPTH && self.depth + height > COMFORTABLE_DEPTH
    }
}

impl<'u> Body<'_, 'u> {
    /// The statements that `build` adds, which stand `depth` further in.
    pub fn nested(&mut self, depth: usize, build: impl FnOnce(&mut Self) -> Result) -> Result<Block> {
        self.nesting.depth += depth;
        if self.nesting.depth > MAX_DEPTH {
            return self.unit.lacks("room for loops and switches that nest this deep");
        }
        self.unit.needs.depth = self.unit.needs.depth.max(self.nesting.depth);
        let outer = std::mem::take(&mut self.block);
        build(self)?;
        self.nesting.depth -= depth;
        Ok(std::mem::replace(&mut self.block, outer))
    }

    pub fn flat_selection(&mut self, condition: Condition, arms: [ScopeId; 2]) -> Result {
        let (ty, zero) = (self.unit.shape_type(Shape::U32), self.uint(0));
        let variable = self.local_with("level", ty, zero);
        let mut scope = self.descend(variable, 1, condition, arms)?;
        let mut rests: Vec<&'u [Stmt]> = Vec::new();
        loop {
            let level = u32::try_from(rests.len() + 1).map_err(Error::new)?;
            let stmts = &self.view[scope][..];
            let is_here = self.compare_level(variable, BinaryOperator::Equal, level);
            let tallest = (0..stmts.len()).max_by_key(|&index| self.nesting.height_of(&stmts[index]));
            let Some((index, &StmtKind::If { condition, then, otherwise, .. })) =
                tallest.map(|it| (it, &stmts[it].kind))
            else {
                self.when(is_here, |this| this.scope(scope))?;
                break;
            };
            self.when(is_here, |this| {
                this.statements(&stmts[..index], true)?;
                scope = this.descend(variable, level + 1, condition, [then, otherwise])?;
                Ok(())
            })?;
            rests.push(&stmts[index + 1..]);
        }
        for (index, rest) in rests.into_iter().enumerate().rev().filter(|(_, rest)| !rest.is_empty()) {
            let was_entered = self.compare_level(variable, BinaryOperator::Greater, index as u32);
            self.when(was_entered, |this| this.statements(rest, false))?;
        }
        Ok(())
    }

    fn compare_level(&mut self, variable: Expr, op: BinaryOperator, level: u32) -> Expr {
        let (current, level) = (self.load(variable), self.uint(level));
        self.binary(current, op, level)
    }

    /// Adds an `if` whose taller arm only sets `level`, and gives that arm.
    fn descend(
        &mut self,
        pointer: Expr,
        level: u32,
        condition: Condition,
        [then, otherwise]: [ScopeId; 2],
    ) -> Result<ScopeId> {
        let is_first_taller = self.nesting.height(then) > self.nesting.height(otherwise);
        let condition = self.condition(condition)?;
        let enter = Block::from_vec(vec![Statement::Store { pointer, value: self.uint(level) }]);
        let other = self.nested(IF_DEPTH, |this| this.scope(if is_first_taller { otherwise } else { then }))?;
        let (accept, reject) = if is_first_taller { (enter, other) } else { (other, enter) };
        self.push(Statement::If { condition, accept, reject });
        Ok(if is_first_taller { then } else { otherwise })
    }
}
