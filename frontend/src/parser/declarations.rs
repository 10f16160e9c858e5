//! Declarations of variables, blocks and functions.

use hir::{Extent, FunctionId, Symbol, Type};
use smallvec::SmallVec;

use super::attributes::Attributes;
use super::types::Sizes;
use super::{Parsed, Parser};
use crate::checker::blocks;
use crate::checker::blocks::BlockDeclaration;
use crate::checker::declarations::declared::{Declarator, Declared};
use crate::checker::functions::prototypes;
use crate::checker::functions::prototypes::Prototype;
use crate::checker::interface::members;
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::recording;
use crate::index::Entity;
use crate::tables::keywords::Keyword;
use crate::tables::layout_names::BlockRole;
use crate::token::TokenKind::*;

const NON_UNIFORM: Keyword = Keyword::flag(hir::Qualifier::NON_UNIFORM);

impl Parser<'_> {
    pub(super) fn external_declaration(&mut self) -> Parsed<()> {
        if self.eat(Semicolon) {
            return Ok(());
        }
        if self.cx.is_opengl() && self.at_subroutine() {
            return self.subroutine_declaration();
        }
        let attributes = &mut Attributes::default();
        self.attributes(attributes)?;
        self.declaration(attributes)
    }

    /// Whether the statement that starts here is a declaration.
    #[inline]
    pub(super) fn at_declaration(&self) -> bool {
        match self.keyword {
            Some(Keyword::DefaultPrecision | Keyword::Struct | Keyword::SpirvType) => true,
            Some(NON_UNIFORM) => self.peek() != LeftParen,
            Some(keyword) if keyword.is_qualifier() => true,
            Some(Keyword::Unsigned) => self.upcoming().nth(1).is_some_and(|token| token.kind != LeftParen),
            _ if self.at_type() => self.after_type() != LeftParen,
            // Two names in a row can only be meant as a declaration, so the first is reported as a type.
            _ => self.at_identifier() && self.peek() == Name && self.is_undeclared(),
        }
    }

    fn is_undeclared(&self) -> bool {
        matches!(self.checker.scopes.get(self.token.symbol()), None | Some(Binding::Invalid))
    }

    pub(super) fn declaration(&mut self, attributes: &Attributes) -> Parsed<()> {
        match self.keyword {
            Some(Keyword::DefaultPrecision) => return self.precision_statement(),
            Some(Keyword::SpirvExecutionMode(operands)) => return self.spirv_execution_mode(operands),
            _ => {}
        }
        let mut declared = Declared::NONE;
        self.qualifiers(&mut declared)?;
        if declared.span != hir::Span::NONE && self.keyword.is_none() {
            match (self.token.kind, self.peek()) {
                (Semicolon, _) => {
                    self.checker.declare_defaults(&mut self.cx, &declared, None);
                    return self.expect(Semicolon).map(drop);
                }
                (Name, LeftBrace) => return self.block(&declared),
                (Name, Semicolon | Comma) if declared.role == Some(BlockRole::Reference) || !self.at_type() => {
                    return self.requalification(&declared);
                }
                _ => {}
            }
        }
        let base = self.type_specifier()?;
        if self.at(Name) && self.peek() == LeftParen {
            let prototype = self.prototype(declared, base, attributes)?;
            return self.function(prototype).map(drop);
        }
        self.refuse_attributes(attributes);
        if self.at(Semicolon) {
            self.checker.declare_defaults(&mut self.cx, &declared, Some(base));
        } else {
            // The grammar lets a list begin with no name: `int, a;`.
            self.eat(Comma);
            self.comma_separated(|parser| parser.variable(&declared, base))?;
        }
        self.expect(Semicolon).map(drop)
    }

    pub(super) fn variable(&mut self, declared: &Declared, base: Type) -> Parsed<()> {
        let declarator = self.declarator(base)?;
        let initializer = if self.eat(Assign) { Some(self.initializer(declarator.ty)?) } else { None };
        self.checker.declare_variable(&mut self.cx, declared, declarator, initializer);
        Ok(())
    }

    fn precision_statement(&mut self) -> Parsed<()> {
        self.advance();
        let Some(Keyword::Precision(precision)) = self.keyword else {
            return Err(self.expected("`lowp`, `mediump` or `highp`"));
        };
        self.advance();
        let (span, ty) = (self.token.span, self.type_specifier()?);
        let depth = self.checker.scopes.depth();
        self.checker.scopes.precisions.set_default(&mut self.cx, ty, precision, depth, span);
        self.expect(Semicolon).map(drop)
    }

    /// `invariant a, b;`, or a reference type's forward declaration.
    fn requalification(&mut self, declared: &Declared) -> Parsed<()> {
        self.comma_separated(|parser| {
            let token = parser.token;
            let (name, span) = parser.identifier()?;
            match declared.role {
                Some(BlockRole::Reference) => {
                    blocks::announce_reference(&mut parser.cx, &mut parser.checker.scopes, name, span)
                }
                _ => {
                    parser.checker.requalify(&mut parser.cx, declared, name, span);
                    parser.record_name(token);
                }
            }
            Ok(())
        })?;
        self.expect(Semicolon).map(drop)
    }

    fn block(&mut self, declared: &Declared) -> Parsed<()> {
        let (name, span) = self.identifier()?;
        self.cx.ensure(
            self.checker.scopes.is_global(),
            span,
            format_args!("a block cannot be declared inside a function"),
        );
        if declared.role == Some(BlockRole::Reference) {
            blocks::announce_reference(&mut self.cx, &mut self.checker.scopes, name, span);
        }
        let members = self.members(&|parser, member, declarator| {
            members::block_member(&mut parser.cx, &mut parser.checker.scopes.precisions, declared, member, declarator)
        })?;
        let instance_span = self.token.span;
        let instance = if self.at(Semicolon) { None } else { Some(self.instance()?) };
        self.checker.declare_block(&mut self.cx, declared, BlockDeclaration { name, span, members, instance });
        recording::place_instance(&mut self.cx, span, instance_span);
        self.expect(Semicolon).map(drop)
    }

    fn instance(&mut self) -> Parsed<(Symbol, Vec<Extent>)> {
        let (name, mut sizes) = (self.identifier()?.0, Sizes::new());
        self.array_sizes(&mut sizes)?;
        Ok((name, sizes.into_vec()))
    }

    #[inline]
    pub(super) fn prototype(&mut self, declared: Declared, result: Type, leading: &Attributes) -> Parsed<Prototype> {
        let (name, span) = self.identifier()?;
        self.expect(LeftParen)?;
        let mut parameters = SmallVec::new();
        if !self.eat_empty_list() {
            self.comma_separated(|parser| parser.parameter().map(|parameter| parameters.push(parameter)))?;
            self.expect(RightParen)?;
        }
        let mut trailing = Attributes::default();
        self.attributes(&mut trailing)?;
        let control = leading.function | trailing.function;
        Ok(Prototype { declarator: Declarator { name, span, ty: result }, declared, parameters, control })
    }

    /// The body or the `;` after a prototype.
    pub(super) fn function(&mut self, prototype: Prototype) -> Parsed<FunctionId> {
        let (Declarator { name, span, .. }, parameter_count) = (prototype.declarator, prototype.parameters.len());
        let has_body = self.at(LeftBrace) && self.checker.scopes.is_global();
        let function =
            self.checker.functions.declare_function(&mut self.cx, &mut self.checker.scopes, prototype, has_body);
        if self.cx.index.is_some() {
            recording::define(&mut self.cx, name, span, Entity::Function(function));
        }
        if !has_body {
            recording::define_prototype_parameters(&mut self.cx, parameter_count);
            return self.expect(Semicolon).map(|_| function);
        }
        self.record_scope_start();
        self.checker.body.begin_function(&mut self.cx, &mut self.checker.scopes, function);
        let (mark, errors) = (self.checker.body.open_block(), self.cx.diagnostics.error_count());
        let outcome = self.braced_statements(Self::statement);
        self.record_scope_end(outcome.is_ok());
        let body = self.checker.body.close_block(&mut self.cx, mark);
        let is_whole = errors == self.cx.diagnostics.error_count();
        self.checker.body.end_function(&mut self.cx, &mut self.checker.scopes, function, body, is_whole);
        outcome.map(|()| function)
    }

    fn parameter(&mut self) -> Parsed<hir::Variable> {
        let mut declared = Declared::NONE;
        self.qualifiers(&mut declared)?;
        let (span, ty) = (self.token.span, self.type_specifier()?);
        let declarator =
            if self.at(Name) { self.declarator(ty)? } else { Declarator { name: Symbol::EMPTY, span, ty } };
        Ok(prototypes::parameter(&mut self.cx, &mut self.checker.scopes.precisions, &declared, declarator))
    }
}
