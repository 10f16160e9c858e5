//! Declarations that start with `subroutine`, and calls through subroutine uniforms.

use hir::{ExprId, FunctionId, Storage, Type, VariableId};

use super::attributes::Attributes;
use super::expressions::Arguments;
use super::{Parsed, Parser, Stop};
use crate::checker::declarations::declared::Declared;
use crate::checker::expressions::access;
use crate::tables::features::Feature;
use crate::tables::keywords::Keyword;
use crate::token::TokenKind::*;

impl Parser<'_> {
    /// Whether `subroutine` stands here, or after the `layout(…)` that does.
    pub(super) fn at_subroutine(&mut self) -> bool {
        if self.keyword != Some(Keyword::Layout) {
            return self.keyword == Some(Keyword::Subroutine);
        }
        let mut open = 0;
        let mut is_inside = |kind| {
            open += i32::from(kind == LeftParen) - i32::from(kind == RightParen);
            open > 0 && kind != Semicolon
        };
        let next = self.upcoming().skip_while(|token| is_inside(token.kind)).nth(1);
        next.is_some_and(|token| token.kind == Name && self.look_up(token.symbol()) == Some(Keyword::Subroutine))
    }

    pub(super) fn subroutine_declaration(&mut self) -> Parsed<()> {
        let index = if self.keyword == Some(Keyword::Layout) { self.subroutine_layout()? } else { None };
        self.advance();
        if self.keyword == Some(Keyword::Storage(Storage::Uniform)) {
            self.advance();
            let of_type = self.subroutine_type()?;
            self.comma_separated(|parser| {
                let declarator = parser.declarator(Type::UINT)?;
                parser.checker.declare_subroutine_uniform(&mut parser.cx, declarator, of_type);
                Ok(())
            })?;
            return self.expect(Semicolon).map(drop);
        }
        let mut types = Vec::new();
        if self.eat(LeftParen) {
            self.comma_separated(|parser| parser.subroutine_type().map(|ty| types.push(ty)))?;
            self.expect(RightParen)?;
        }
        let mut declared = Declared::NONE;
        self.qualifiers(&mut declared)?;
        let result = self.type_specifier()?;
        let prototype = self.prototype(declared, result, &Attributes::default())?;
        if types.is_empty() {
            self.checker.declare_subroutine_type(&mut self.cx, prototype);
            return self.expect(Semicolon).map(drop);
        }
        if !self.at(LeftBrace) {
            return Err(self.expected("the subroutine's body"));
        }
        let function = self.function(prototype)?;
        types.sort_unstable_by_key(|ty| ty.index());
        types.dedup();
        self.checker.subroutines.implement(&mut self.cx, function, &types, index);
        Ok(())
    }

    /// `layout(index = 2)`, or `layout(location = 2)`, which means nothing once the uniform is in a block.
    fn subroutine_layout(&mut self) -> Parsed<Option<u32>> {
        let span = self.advance().span;
        self.cx.require(Feature::UniformLocations, "a layout on a subroutine", span);
        self.expect(LeftParen)?;
        let is_index = self.at(Name) && self.cx.name(self.token.symbol()) == "index";
        if !(is_index || self.at(Name) && self.cx.name(self.token.symbol()) == "location") {
            return Err(self.expected("`index` or `location`"));
        }
        self.advance();
        self.expect(Assign)?;
        let value = self.nested(Self::conditional)?;
        let value = self.checker.specialized.extent(&mut self.cx, value, 0, "the value").default_value();
        self.expect(RightParen)?;
        Ok(value.filter(|_| is_index))
    }

    fn subroutine_type(&mut self) -> Parsed<FunctionId> {
        let (name, span) = self.identifier()?;
        self.checker.subroutines.type_named(&mut self.cx, name, span).ok_or(Stop)
    }

    /// `uniform(arguments)`, `uniforms[index](arguments)` or `uniforms.length()`.
    #[cold]
    pub(super) fn subroutine_use(&mut self, (uniform, of_type): (VariableId, FunctionId)) -> Parsed<ExprId> {
        let start = self.advance().span;
        let mut selector = self.cx.variable(uniform, start);
        while self.eat(LeftBracket) {
            let (index, close) = (self.expression()?, self.expect(RightBracket)?);
            selector =
                access::index(&mut self.cx, &mut self.checker.interface.arrays, selector, index, start.to(close.span));
        }
        if self.cx.ty(selector) != Type::UINT && self.eat(Dot) {
            return self.selection(selector);
        }
        let mut operands = Arguments::from_slice(&[selector]);
        let span = start.to(self.arguments(&mut operands)?);
        Ok(self.checker.call_subroutine(&mut self.cx, of_type, &operands, span))
    }
}
