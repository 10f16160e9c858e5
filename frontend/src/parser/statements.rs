//! Statements.

use hir::{Block, ExprId, Hint, Loop, Span, StmtKind};
use smallvec::SmallVec;

use super::attributes::Attributes;
use super::{Parsed, Parser};
use crate::checker::declarations::declared::Declared;
use crate::checker::expressions::operators;
use crate::checker::functions::body;
use crate::checker::functions::body::Construct;
use crate::tables::keywords::Keyword;
use crate::token::TokenKind::*;

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Parsed<()> {
        self.nested(|parser| {
            let (span, attributes) = (parser.token.span, &mut Attributes::default());
            parser.attributes(attributes)?;
            match parser.keyword {
                Some(Keyword::If) => {
                    parser.checker.body.selections += 1;
                    let outcome = parser.if_chain(attributes.hint);
                    parser.checker.body.selections -= 1;
                    outcome
                }
                Some(Keyword::Switch) => parser.switch(attributes.hint),
                Some(Keyword::For | Keyword::While | Keyword::Do) => parser.loop_statement(attributes),
                None if parser.at(LeftBrace) => {
                    parser.refuse_attributes(attributes);
                    let block = parser.scoped_body()?;
                    parser.checker.body.emit(StmtKind::Block(block), span);
                    Ok(())
                }
                _ => parser.simple_statement(attributes),
            }
        })
    }

    fn simple_statement(&mut self, attributes: &Attributes) -> Parsed<()> {
        let span = self.token.span;
        if attributes.span.is_some() && !self.at_declaration() {
            self.refuse_attributes(attributes);
        }
        match self.keyword {
            Some(
                keyword @ (Keyword::Break | Keyword::Continue | Keyword::Discard | Keyword::Demote | Keyword::Exit(_)),
            ) => {
                match keyword {
                    Keyword::Break => self.checker.body.jump(&mut self.cx, StmtKind::Break, span),
                    Keyword::Continue => self.checker.body.jump(&mut self.cx, StmtKind::Continue, span),
                    Keyword::Demote => self.checker.body.jump(&mut self.cx, StmtKind::Demote, span),
                    Keyword::Exit(exit) => self.checker.body.jump(&mut self.cx, StmtKind::Exit(exit), span),
                    _ => self.checker.body.discard(&mut self.cx, span),
                }
                self.advance();
            }
            Some(Keyword::Return) => {
                self.advance();
                let value = if self.at(Semicolon) { None } else { Some(self.expression()?) };
                self.check_at(span, |parser| parser.checker.body.return_statement(&mut parser.cx, value, span));
            }
            Some(Keyword::Case | Keyword::Default) => {
                self.cx.error(span, format_args!("a label belongs directly inside a switch"));
                return self.label().map(drop);
            }
            _ => return self.declaration_or_expression(attributes),
        }
        self.expect(Semicolon).map(drop)
    }

    fn declaration_or_expression(&mut self, attributes: &Attributes) -> Parsed<()> {
        if self.at_declaration() {
            return self.declaration(attributes);
        }
        if !self.at(Semicolon) {
            let (span, value) = (self.token.span, self.expression()?);
            self.checker.body.emit(StmtKind::Expr(value), span);
        }
        self.expect(Semicolon).map(drop)
    }

    /// `{ statements }`, in the current scope and block.
    pub(super) fn braced_statements(&mut self, mut statement: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.expect(LeftBrace)?;
        let mut is_whole = true;
        while !self.at(RightBrace) && !self.is_over() {
            is_whole = self.recovering(&mut statement);
        }
        // A statement that broke off at the end has said all there is to say.
        if self.at(End) && (!is_whole || self.cx.diagnostics.error_count() >= super::MAX_ERRORS) {
            Err(super::Stop)
        } else {
            self.expect(RightBrace).map(drop)
        }
    }

    /// One statement, or several in braces, in the current scope.
    fn body(&mut self) -> Parsed<Block> {
        let mark = self.checker.body.open_block();
        let outcome = if self.at(LeftBrace) { self.braced_statements(Self::statement) } else { self.statement() };
        let block = self.checker.body.close_block(&mut self.cx, mark);
        outcome.map(|()| block)
    }

    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.checker.scopes.enter();
        self.record_scope_start();
        let outcome = parse(self);
        self.record_scope_end(outcome.is_ok());
        self.checker.scopes.leave();
        outcome
    }

    fn scoped_body(&mut self) -> Parsed<Block> {
        self.scoped(Self::body)
    }

    fn inside<T>(&mut self, construct: Construct, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.checker.body.enter_construct(&mut self.cx, construct);
        let outcome = self.scoped(parse);
        self.checker.body.leave_construct(construct);
        outcome
    }

    fn parenthesised_expression(&mut self) -> Parsed<ExprId> {
        self.expect(LeftParen)?;
        let value = self.expression()?;
        self.expect(RightParen)?;
        Ok(value)
    }

    /// `if … else if … else …`, read in a loop and nested afterwards.
    fn if_chain(&mut self, hint: Hint) -> Parsed<()> {
        let mut arms: SmallVec<[(Span, ExprId, Block); 2]> = SmallVec::new();
        let mut otherwise = Block::EMPTY;
        loop {
            let (span, condition) = (self.advance().span, self.parenthesised_expression()?);
            arms.push((span, operators::require_bool(&mut self.cx, condition), self.scoped_body()?));
            if self.keyword != Some(Keyword::Else) {
                break;
            }
            self.advance();
            if self.keyword != Some(Keyword::If) {
                otherwise = self.scoped_body()?;
                break;
            }
        }
        while let Some((span, condition, then)) = arms.pop() {
            let (mark, hint) = (self.checker.body.open_block(), if arms.is_empty() { hint } else { Hint::None });
            self.checker.body.emit(StmtKind::If { condition, then, otherwise, hint }, span);
            if !arms.is_empty() {
                otherwise = self.checker.body.close_block(&mut self.cx, mark);
            }
        }
        Ok(())
    }

    fn switch(&mut self, hint: Hint) -> Parsed<()> {
        let (span, selector) = (self.advance().span, self.parenthesised_expression()?);
        // What is declared before the first label goes in front of the switch.
        let (mut body_mark, mut trailing_label) = (None, None);
        let outcome = self.inside(Construct::Switch(selector), |parser| {
            parser.braced_statements(|parser| {
                let (span, mark) = (parser.token.span, parser.checker.body.open_block());
                trailing_label = matches!(parser.keyword, Some(Keyword::Case | Keyword::Default)).then_some(span);
                if trailing_label.is_some() {
                    body_mark.get_or_insert(mark);
                    return parser.label().map(|value| parser.checker.body.label(&mut parser.cx, value, span));
                }
                parser.statement()?;
                let fits = body_mark.is_some() || parser.checker.body.only_declares_since(mark);
                parser.cx.ensure(fits, span, format_args!("a switch's body begins with a label"));
                Ok(())
            })
        });
        let body = body_mark.map_or(Block::EMPTY, |mark| self.checker.body.close_block(&mut self.cx, mark));
        if let Some(label) = trailing_label {
            body::label_without_statement(&mut self.cx, label);
        }
        self.checker.body.emit(StmtKind::Switch { selector, body, hint }, span);
        outcome
    }

    /// `case value:` or `default:`
    fn label(&mut self) -> Parsed<Option<ExprId>> {
        let has_value = self.keyword == Some(Keyword::Case);
        self.advance();
        let value = if has_value { Some(self.expression()?) } else { None };
        self.expect(Colon)?;
        Ok(value)
    }

    /// What a loop's header declares goes before the loop, in a block around both.
    fn loop_statement(&mut self, attributes: &Attributes) -> Parsed<()> {
        let (keyword, span) = (self.keyword, self.advance().span);
        let control = attributes.loop_control().map(|control| self.cx.module.loop_controls.push(control));
        let mark = self.checker.body.open_block();
        let parsed = self.inside(Construct::Loop, |parser| match keyword {
            Some(Keyword::Do) => parser.do_loop(),
            _ => parser.testing_loop(keyword == Some(Keyword::For)),
        })?;
        let has_declarations = self.checker.body.open_block() > mark;
        self.checker.body.emit(StmtKind::Loop(Loop { control, ..parsed }), span);
        if has_declarations {
            let block = self.checker.body.close_block(&mut self.cx, mark);
            self.checker.body.emit(StmtKind::Block(block), span);
        }
        Ok(())
    }

    fn do_loop(&mut self) -> Parsed<Loop> {
        let body = self.scoped_body()?;
        if self.keyword != Some(Keyword::While) {
            return Err(self.expected("`while`"));
        }
        self.advance();
        let condition = self.parenthesised_expression()?;
        let condition = Some(operators::require_bool(&mut self.cx, condition));
        self.expect(Semicolon)?;
        Ok(Loop { condition, body, step: None, test_first: false, control: None })
    }

    /// `for` or `while`. The body shares the header's scope.
    fn testing_loop(&mut self, is_for: bool) -> Parsed<Loop> {
        self.expect(LeftParen)?;
        if is_for {
            self.declaration_or_expression(&Attributes::default())?;
        }
        let condition = if is_for && self.at(Semicolon) { None } else { Some(self.loop_condition()?) };
        let mut step = None;
        if is_for {
            self.expect(Semicolon)?;
            step = if self.at(RightParen) { None } else { Some(self.expression()?) };
        }
        self.expect(RightParen)?;
        Ok(Loop { condition, body: self.body()?, step, test_first: true, control: None })
    }

    /// An expression, or `bool name = value`.
    fn loop_condition(&mut self) -> Parsed<ExprId> {
        if !self.at_declaration() {
            let value = self.expression()?;
            return Ok(operators::require_bool(&mut self.cx, value));
        }
        let mut declared = Declared::NONE;
        self.qualifiers(&mut declared)?;
        let base = self.type_specifier()?;
        // Each trip assigns it anew.
        declared.qualifiers.flags.remove(hir::Qualifier::CONST);
        let (declarator, equals, value) = (self.declarator(base)?, self.expect(Assign)?, self.assignment()?);
        self.checker.declare_variable(&mut self.cx, &declared, declarator, None);
        let variable = self.checker.identifier(&mut self.cx, declarator.name, declarator.span);
        let assignment = operators::assign(&mut self.cx, &self.checker.interface.settings, variable, equals, value);
        Ok(operators::require_bool(&mut self.cx, assignment))
    }
}
