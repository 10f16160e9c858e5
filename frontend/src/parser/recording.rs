//! Tells the index what has just been read. Without an index, each call costs one test.

use hir::{ExprId, ExprKind};

use super::Parser;
use crate::checker::symbols::recording;
use crate::index::Entity;
use crate::token::{Token, TokenKind};

impl Parser<'_> {
    #[inline]
    pub(super) fn record_expression(&mut self, expr: ExprId) {
        if self.cx.index.is_some() {
            recording::expression(&mut self.cx, expr);
        }
    }

    /// The `.` after `base` has just been read.
    #[inline]
    pub(super) fn record_selection(&mut self, base: ExprId) {
        if self.cx.index.is_some() {
            let dot = self.previous_span();
            recording::selection(&mut self.cx, dot, base);
        }
    }

    /// A primary expression that starts with the token at `start`, and what that refers to if it is a name.
    #[cold]
    pub(super) fn record_primary(&mut self, start: usize, expr: ExprId) {
        recording::expression(&mut self.cx, expr);
        let first = self.tokens[start];
        if first.kind != TokenKind::Name {
            return;
        }
        match self.cx.module.exprs[expr].kind {
            ExprKind::Call(function, _) | ExprKind::Function(function) => {
                recording::refer(&mut self.cx, first.span, Entity::Function(function));
            }
            _ => self.record_name(first),
        }
    }

    /// A name that stands for what the scopes say.
    #[inline]
    pub(super) fn record_name(&mut self, name: Token) {
        if self.cx.index.is_some()
            && let Some(binding) = self.checker.scopes.get(name.symbol())
        {
            recording::refer_to_binding(&mut self.cx, name.span, binding);
        }
    }

    #[inline]
    pub(super) fn record_scope_start(&mut self) {
        if self.cx.index.is_some() {
            recording::enter_scope(&mut self.cx, self.token.span.start);
        }
    }

    #[inline]
    pub(super) fn record_scope_end(&mut self, is_whole: bool) {
        if self.cx.index.is_some() {
            // A scope that a syntax error cut short reaches through the place of that error.
            let last = if is_whole { self.previous_span() } else { self.token.span };
            recording::leave_scope(&mut self.cx, last.end);
        }
    }
}
