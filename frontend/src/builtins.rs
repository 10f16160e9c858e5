//! Built-in functions and variables.

use hir::{ExprId, Member, Span, Symbol, Type, Variable};

use crate::checker::{Binding, Checker, Declared};

#[derive(Clone, Copy)]
pub(crate) enum Function {}

impl Function {
    pub fn find(_: &[u8]) -> Option<Function> {
        None
    }
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    std::iter::empty()
}

impl Checker<'_> {
    pub fn call_builtin(&mut self, function: Function, _: Span, _: &[ExprId], _: Span) -> ExprId {
        match function {}
    }
    pub fn matches_builtin(&mut self, function: Function, _: &[Type], _: bool) -> bool {
        match function {}
    }
    pub fn is_builtin_visible(&self, function: Function) -> bool {
        match function {}
    }
    pub fn builtin_variable(&mut self, _: Symbol, _: Span) -> Option<Binding> {
        None
    }
    pub fn check_builtin_member(&mut self, _: Symbol, _: Span) {}
    pub fn redeclare_builtin_variable(&mut self, variable: &Variable, _: &Declared) {
        self.undeclared("the built-in", variable.name, variable.span);
    }
    pub fn redeclare_builtin_block(&mut self, name: Symbol, _: Vec<Member>, instance: &Variable, _: &Declared) {
        self.undeclared("the built-in", name, instance.span);
    }
}
