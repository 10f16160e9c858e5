//! What the front end learnt about each place in the source, for editors and other tools.
//!
//! Spans are places in the [`Sources`](crate::Sources), and handles are those of the module as the front end left it,
//! before any pass. Whatever comes from a macro's body has the span of the outermost invocation, and that
//! [`Expansion`] says where each of its tokens is written.

use hir::{ExprId, FunctionId, Span, StructId, Symbol, Type, VariableId};

/// The names, scopes, expressions and directives of a shader and its includes, as far as they could be read.
///
/// It goes on past a bad `#version` and a missing include, where a compile stops.
#[derive(Clone, Debug, Default)]
pub struct Index {
    /// A function has one for each of its prototypes, and one for its body.
    pub definitions: Vec<Definition>,
    /// Sorted by their spans.
    pub references: Vec<Reference>,
    /// Each comes after its parent. The global scope is not among them.
    pub scopes: Vec<Scope>,
    /// Each comes after its operands. Implicit conversions are not among them.
    pub expressions: Vec<Expression>,
    pub selections: Vec<Selection>,
    pub builtin_calls: Vec<BuiltinCall>,
    pub macros: Vec<Macro>,
    /// The outermost invocations, other than in directives.
    pub expansions: Vec<Expansion>,
    /// The text that conditionals leave out, from the end of one directive to the `#` of the next.
    pub inactive: Vec<Span>,
    pub includes: Vec<Inclusion>,
    /// The offsets of what the options and the dialect put before the shader.
    pub preamble: std::ops::Range<u32>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    /// A variable, a parameter or a specialization constant.
    Variable(VariableId),
    /// A `const` with a known value, which is this expression.
    Constant(ExprId),
    /// The member at this position of a struct or block.
    Member(StructId, u32),
    /// A struct or a buffer reference.
    Type(Type),
    /// An interface block's own name, by the offset of that name.
    Block(u32),
    /// One overload: at a call, the one that was chosen.
    Function(FunctionId),
    /// A position in [`Index::macros`].
    Macro(usize),
}

/// A name where it is declared. What the language declares has no definition.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub name: Symbol,
    pub span: Span,
    pub entity: Entity,
    pub visibility: Visibility,
}

/// Where a name can be used by itself, once it is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Global,
    /// In the scope at this position of [`Index::scopes`].
    Local(usize),
    /// A member that needs a `.` before it, or a parameter of a prototype.
    Nowhere,
}

/// A name where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    pub span: Span,
    pub entity: Entity,
}

/// A function with its parameters, a compound statement, a branch, a loop or a switch.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub span: Span,
    /// A position in [`Index::scopes`], or `None` for the global scope.
    pub parent: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Expression {
    pub span: Span,
    /// [`Type::ERROR`] if the expression breaks a rule.
    pub ty: Type,
    /// For a constant, [`hir::Module::constant`] gives its value.
    pub id: ExprId,
}

/// A `.` after an expression, whether or not a name follows.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    pub dot: Span,
    /// Of the expression.
    pub ty: Type,
}

/// The overload that a call of a built-in function means.
#[derive(Clone, Debug)]
pub struct BuiltinCall {
    pub name: &'static str,
    /// Of the name.
    pub span: Span,
    pub parameters: Vec<Type>,
    pub result: Type,
}

/// One `#define`.
#[derive(Clone, Debug)]
pub struct Macro {
    pub name: Span,
    /// `None` if it has no parentheses.
    pub parameters: Option<Vec<Span>>,
    pub body: Span,
}

#[derive(Clone, Debug)]
pub struct Expansion {
    /// The macro's name and its arguments.
    pub span: Span,
    /// Where each token of the result is spelled. One that `#`, `##` or a predefined macro made is in no file.
    pub tokens: Vec<Span>,
}

/// An `#include` whose file was found.
#[derive(Clone, Debug)]
pub struct Inclusion {
    /// The name in the directive, with its quotes or brackets.
    pub span: Span,
    /// The name that the [`Includer`](crate::Includer) gave.
    pub file: String,
    /// `None` if `#pragma once` kept it from being read again.
    pub text: Option<Span>,
}

impl Index {
    /// The names in the declarations of an entity.
    pub fn declarations_of(&self, entity: Entity) -> Vec<Span> {
        if let Entity::Macro(position) = entity {
            return vec![self.macros[position].name];
        }
        self.definitions.iter().filter(|it| it.entity == entity).map(|it| it.span).collect()
    }

    /// The innermost expression that holds the offset. In a macro invocation, the whole of what that expands to.
    pub fn expression_at(&self, offset: u32) -> Option<&Expression> {
        let around = self.expressions.iter().filter(|it| (it.span.start..it.span.end).contains(&offset));
        around.rev().min_by_key(|it| it.span.end - it.span.start)
    }

    /// The declarations that come before the offset and are in scope there, latest first. So of two with one name,
    /// the first hides or overloads the second.
    pub fn visible_at(&self, offset: u32) -> Vec<&Definition> {
        let here = self.reading_order(offset);
        let is_visible = |definition: &&Definition| {
            let is_in_scope = match definition.visibility {
                Visibility::Global => true,
                Visibility::Local(scope) => here < self.reading_order(self.scopes[scope].span.end),
                Visibility::Nowhere => false,
            };
            is_in_scope && self.reading_order(definition.span.start) < here
        };
        self.definitions.iter().rev().filter(is_visible).collect()
    }

    /// The positions of the macros that are defined before the offset, latest first.
    pub fn macros_before(&self, offset: u32) -> Vec<usize> {
        let here = self.reading_order(offset);
        (0..self.macros.len()).rev().filter(|&it| self.reading_order(self.macros[it].name.start) < here).collect()
    }

    /// A key that sorts offsets as they are read: the offset of each `#include` that leads to it, and then its own.
    fn reading_order(&self, offset: u32) -> Vec<u32> {
        let holds_offset = |text: Span| (text.start..=text.end).contains(&offset);
        let mut key = match self.includes.iter().find(|include| include.text.is_some_and(holds_offset)) {
            Some(include) => self.reading_order(include.span.start),
            None if self.preamble.contains(&offset) => vec![0],
            None => Vec::new(),
        };
        key.push(offset);
        key
    }

    /// A macro's body is read at each use, so it may have given one reference many times.
    pub(crate) fn sort_references(&mut self) {
        let mut seen = rustc_hash::FxHashSet::default();
        self.references.retain(|it| seen.insert((it.span.start, it.entity)));
        self.references.sort_by_key(|it| it.span.start);
    }
}
