//! Expressions, by precedence climbing.

use hir::{Binary, ExprId, ExprKind, Qualifier, Scalar, ScalarType, Span, Symbol, Type, Unary};
use smallvec::SmallVec;

use super::{Parsed, Parser};
use crate::checker::expressions::{access, constructors, initializers, literals, operators};
use crate::checker::symbols::binding::Binding;
use crate::tables::features::Feature;
use crate::tables::keywords::Keyword;
use crate::token::Token;
use crate::token::TokenKind;
use crate::token::TokenKind::*;

pub(super) type Arguments = SmallVec<[ExprId; 8]>;

/// The precedence of `<<` and `>>`, the loosest operators that a type's parameter can have.
const SHIFTS: u8 = 9;

#[inline]
fn binary_operator(kind: TokenKind) -> Option<(Binary, u8)> {
    Some(match kind {
        PipePipe => (Binary::Or, 1),
        CaretCaret => (Binary::Xor, 2),
        AmpAmp => (Binary::And, 3),
        Pipe => (Binary::BitOr, 4),
        Caret => (Binary::BitXor, 5),
        Amp => (Binary::BitAnd, 6),
        EqualEqual => (Binary::Equal, 7),
        BangEqual => (Binary::NotEqual, 7),
        Less => (Binary::Less, 8),
        Greater => (Binary::Greater, 8),
        LessEqual => (Binary::LessEqual, 8),
        GreaterEqual => (Binary::GreaterEqual, 8),
        LessLess => (Binary::ShiftLeft, SHIFTS),
        GreaterGreater => (Binary::ShiftRight, SHIFTS),
        Plus => (Binary::Add, 10),
        Minus => (Binary::Sub, 10),
        Star => (Binary::Mul, 11),
        Slash => (Binary::Div, 11),
        Percent => (Binary::Mod, 11),
        _ => return None,
    })
}

#[inline]
fn updating_operator(kind: TokenKind) -> Option<Binary> {
    Some(match kind {
        PlusAssign => Binary::Add,
        MinusAssign => Binary::Sub,
        StarAssign => Binary::Mul,
        SlashAssign => Binary::Div,
        PercentAssign => Binary::Mod,
        AmpAssign => Binary::BitAnd,
        PipeAssign => Binary::BitOr,
        CaretAssign => Binary::BitXor,
        LessLessAssign => Binary::ShiftLeft,
        GreaterGreaterAssign => Binary::ShiftRight,
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<ExprId> {
        let mut value = self.assignment()?;
        while self.eat(Comma) {
            let next = self.assignment()?;
            value = operators::sequence(&mut self.cx, value, next);
            self.record_expression(value);
        }
        Ok(value)
    }

    // Most expressions have no operator of a given level. So each level's test is inlined, and its work is apart.
    pub(super) fn assignment(&mut self) -> Parsed<ExprId> {
        self.nested(|parser| {
            let left = parser.conditional()?;
            let is_stored_to = parser.at(Assign) || updating_operator(parser.token.kind).is_some();
            if is_stored_to { parser.store_to(left) } else { Ok(left) }
        })
    }

    #[inline(never)]
    fn store_to(&mut self, left: ExprId) -> Parsed<ExprId> {
        let (token, right) = (self.advance(), self.assignment()?);
        let stored = self.check_at(token.span, |Parser { cx, checker, .. }| {
            let settings = &checker.interface.settings;
            match updating_operator(token.kind) {
                Some(operator) => operators::update(cx, settings, operator, token, left, right, false),
                None => operators::assign(cx, settings, left, token, right),
            }
        });
        self.record_expression(stored);
        Ok(stored)
    }

    #[inline(always)]
    pub(super) fn conditional(&mut self) -> Parsed<ExprId> {
        let condition = self.binary(0)?;
        if self.at(Question) { self.arms(condition) } else { Ok(condition) }
    }

    #[inline(never)]
    fn arms(&mut self, condition: ExprId) -> Parsed<ExprId> {
        let question = self.advance().span;
        let (then, colon, otherwise) = (self.expression()?, self.expect(Colon)?, self.assignment()?);
        let chosen =
            self.check_at(question, |parser| operators::conditional(&mut parser.cx, condition, colon, then, otherwise));
        self.record_expression(chosen);
        Ok(chosen)
    }

    pub(super) fn type_parameter(&mut self) -> Parsed<ExprId> {
        self.nested(|parser| parser.binary(SHIFTS))
    }

    #[inline(always)]
    fn binary(&mut self, loosest: u8) -> Parsed<ExprId> {
        let left = self.unary()?;
        let goes_on = binary_operator(self.token.kind).is_some_and(|(_, precedence)| precedence >= loosest);
        if goes_on { self.operations_on(left, loosest) } else { Ok(left) }
    }

    #[inline(never)]
    fn operations_on(&mut self, mut left: ExprId, loosest: u8) -> Parsed<ExprId> {
        while let Some((operator, precedence)) = binary_operator(self.token.kind)
            && precedence >= loosest
        {
            let token = self.advance();
            let right = self.nested(|parser| parser.binary(precedence + 1))?;
            left = operators::binary(&mut self.cx, operator, token, left, right);
            self.record_expression(left);
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<ExprId> {
        if matches!(self.token.kind, Plus | Minus | Bang | Tilde | PlusPlus | MinusMinus) {
            return self.prefixed();
        }
        let start = self.position;
        let primary = self.primary()?;
        if self.cx.index.is_some() {
            self.record_primary(start, primary);
        }
        if matches!(self.token.kind, Dot | LeftBracket | PlusPlus | MinusMinus) {
            self.nested(|it| it.postfix(primary))
        } else {
            Ok(primary)
        }
    }

    #[inline(never)]
    fn prefixed(&mut self) -> Parsed<ExprId> {
        let token = self.advance();
        let operand = self.nested(Self::unary)?;
        let result = match token.kind {
            Plus => literals::signed(&mut self.cx, None, token, operand),
            Minus => literals::signed(&mut self.cx, Some(Unary::Negate), token, operand),
            Bang => operators::unary(&mut self.cx, Some(Unary::Not), token, operand),
            Tilde => operators::unary(&mut self.cx, Some(Unary::BitNot), token, operand),
            _ => self.step(token, operand, false),
        };
        self.record_expression(result);
        Ok(result)
    }

    /// `++` or `--`.
    #[inline]
    fn step(&mut self, token: Token, place: ExprId, is_postfix: bool) -> ExprId {
        let operator = if token.kind == PlusPlus { Binary::Add } else { Binary::Sub };
        operators::step(&mut self.cx, &self.checker.interface.settings, operator, token, place, is_postfix)
    }

    #[inline(never)]
    fn postfix(&mut self, mut base: ExprId) -> Parsed<ExprId> {
        while matches!(self.token.kind, Dot | LeftBracket | PlusPlus | MinusMinus) {
            self.descend()?;
            let token = self.advance();
            base = match token.kind {
                Dot => self.selection(base)?,
                LeftBracket => {
                    let (index, close) = (self.expression()?, self.expect(RightBracket)?);
                    let span = self.cx.span(base).to(close.span);
                    access::index(&mut self.cx, &mut self.checker.interface.arrays, base, index, span)
                }
                _ => self.step(token, base, true),
            };
            self.record_expression(base);
        }
        Ok(base)
    }

    pub(super) fn selection(&mut self, base: ExprId) -> Parsed<ExprId> {
        self.record_selection(base);
        let (name, span) = self.identifier()?;
        let method = if self.at(LeftParen) { Some(self.cx.module.names.bytes(name)) } else { None };
        let result = match method {
            Some(b"length") => Type::INT,
            Some(b"length64") if self.cx.allows(Feature::WideIndices) => Type::scalar(ScalarType::I64),
            _ => return Ok(access::field(&mut self.cx, &mut self.checker.interface.settings, base, name, span)),
        };
        self.advance();
        let close = self.expect(RightParen)?;
        let span = self.cx.span(base).to(close.span);
        Ok(access::length(&mut self.cx, base, result, span))
    }

    fn primary(&mut self) -> Parsed<ExprId> {
        let token = self.token;
        let bits = |ty| Scalar::from_bits(ty, token.value.into());
        let literal = match (token.kind, self.keyword) {
            (Name, None) => return self.named(),
            (Int, _) => bits(ScalarType::I32),
            (Uint, _) => {
                self.cx.require(Feature::Integers, "an unsigned literal", token.span);
                bits(ScalarType::U32)
            }
            (Float, _) => {
                let literal = literals::float_literal(&mut self.cx, bits(ScalarType::F32), token.span);
                self.advance();
                return Ok(literal);
            }
            (Name, Some(Keyword::Bool(value))) => Scalar::from_bool(value),
            (Name, Some(keyword)) if keyword.starts_type() => return self.constructor(),
            (LeftParen, _) => return self.parenthesised(),
            _ => return self.rare_primary(),
        };
        let constant = self.cx.scalar_constant(literal, token.span);
        self.advance();
        Ok(constant)
    }

    #[inline(never)]
    fn rare_primary(&mut self) -> Parsed<ExprId> {
        let token = self.token;
        let value = match token.kind {
            LongFloat => {
                let first = token.value as usize;
                literals::long_float_literal(&mut self.cx, self.literals[first], self.literals[first + 1], token.span)
            }
            Literal => literals::sized_literal(&mut self.cx, self.literals[token.value as usize], token.span),
            String => {
                self.cx.require(Feature::Strings, "a string", token.span);
                self.cx.push(ExprKind::String(token.value), Type::STRING, token.span)
            }
            Invalid => self.cx.invalid(token.span),
            _ if self.keyword == Some(Keyword::flag(Qualifier::NON_UNIFORM)) => {
                self.advance();
                self.expect(LeftParen)?;
                let (value, close) = (self.assignment()?, self.expect(RightParen)?);
                return Ok(access::non_uniform(&mut self.cx, value, token.span.to(close.span)));
            }
            _ => return Err(self.expected("an expression")),
        };
        self.advance();
        Ok(value)
    }

    #[inline(never)]
    fn parenthesised(&mut self) -> Parsed<ExprId> {
        let open = self.advance();
        if self.cx.allows(Feature::Typecasts) && self.at_type() && self.after_type() == RightParen {
            let ty = self.type_specifier()?;
            self.expect(RightParen)?;
            let value = self.nested(Self::unary)?;
            let span = open.span.to(self.cx.span(value));
            return Ok(constructors::typecast(&mut self.cx, ty, value, span));
        }
        let value = self.expression()?;
        self.expect(RightParen)?;
        Ok(value)
    }

    /// A variable, a call, or a struct's constructor.
    #[inline]
    fn named(&mut self) -> Parsed<ExprId> {
        let (name, span) = (self.token.symbol(), self.token.span);
        match self.checker.scopes.get(name) {
            Some(Binding::Type(_)) => return self.constructor(),
            Some(Binding::BlockName(_)) => {
                if let Some(uniform) = self.checker.subroutines.uniform_named(name) {
                    return self.subroutine_use(uniform);
                }
            }
            _ => {}
        }
        self.advance();
        if self.at(LeftParen) { self.call(name, span) } else { Ok(self.checker.identifier(&mut self.cx, name, span)) }
    }

    #[inline(never)]
    fn call(&mut self, name: Symbol, span: Span) -> Parsed<ExprId> {
        let mut arguments = Arguments::new();
        let close = self.arguments(&mut arguments)?;
        Ok(self.check_at(close, |parser| parser.checker.call(&mut parser.cx, name, span, &arguments, span.to(close))))
    }

    #[inline(never)]
    fn constructor(&mut self) -> Parsed<ExprId> {
        let (start, mut arguments) = (self.token.span, Arguments::new());
        let (ty, close) = (self.type_specifier()?, self.arguments(&mut arguments)?);
        Ok(self.check_at(close, |parser| constructors::construct(&mut parser.cx, ty, &arguments, start.to(close))))
    }

    /// Reads a list in parentheses, and gives the place of the closing one.
    #[inline(always)]
    pub(super) fn arguments(&mut self, arguments: &mut Arguments) -> Parsed<Span> {
        self.expect(LeftParen)?;
        if !self.eat_empty_list() {
            self.comma_separated(|parser| parser.assignment().map(|argument| arguments.push(argument)))?;
            self.expect(RightParen)?;
        }
        Ok(self.previous_span())
    }

    /// The rest of `()` or `(void)`.
    #[inline]
    pub(super) fn eat_empty_list(&mut self) -> bool {
        if matches!(self.keyword, Some(Keyword::Type(Type::VOID))) && self.peek() == RightParen {
            self.advance();
        }
        self.eat(RightParen)
    }

    /// An expression, or a list in braces, for a variable of this type.
    pub(super) fn initializer(&mut self, ty: Type) -> Parsed<ExprId> {
        if !self.at(LeftBrace) {
            return self.assignment();
        }
        let open = self.advance();
        let mut entries = Arguments::new();
        while !self.at(RightBrace) {
            let is_empty = self.at(LeftBrace) && self.peek() == RightBrace;
            self.cx.ensure(!is_empty, self.token.span, format_args!("`{{}}` can only be a whole initializer"));
            let entry_type = initializers::entry_type(&self.cx, ty, entries.len());
            entries.push(self.nested(|parser| parser.initializer(entry_type))?);
            if !self.eat(Comma) {
                break;
            }
        }
        let close = self.expect(RightBrace)?;
        Ok(initializers::initializer_list(&mut self.cx, ty, &entries, open.span.to(close.span)))
    }
}
