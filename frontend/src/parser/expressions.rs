//! Expressions, by precedence climbing.

use hir::{Binary, ExprId, ExprKind, Qualifier, Scalar, ScalarType, Type, Unary};
use smallvec::SmallVec;

use super::{Parsed, Parser};
use crate::checker::{Binding, Feature};
use crate::keywords::Keyword;
use crate::token::TokenKind::{self, *};

type Arguments = SmallVec<[ExprId; 8]>;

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

fn stepping_operator(kind: TokenKind) -> Binary {
    if kind == PlusPlus { Binary::Add } else { Binary::Sub }
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<ExprId> {
        let mut value = self.assignment()?;
        while self.eat(Comma) {
            let next = self.assignment()?;
            value = self.checker.sequence(value, next);
        }
        Ok(value)
    }

    pub(super) fn assignment(&mut self) -> Parsed<ExprId> {
        self.nested(|parser| {
            let left = parser.conditional()?;
            let operator = updating_operator(parser.token.kind);
            if operator.is_none() && !parser.at(Assign) {
                return Ok(left);
            }
            let (token, right) = (parser.advance(), parser.assignment()?);
            Ok(parser.check_at(token.span, |checker| match operator {
                Some(operator) => checker.update(operator, token, left, right, false),
                None => checker.assign(left, token, right),
            }))
        })
    }

    #[inline]
    pub(super) fn conditional(&mut self) -> Parsed<ExprId> {
        let condition = self.binary(0)?;
        if !self.at(Question) {
            return Ok(condition);
        }
        let question = self.advance().span;
        let (then, colon, otherwise) = (self.expression()?, self.expect(Colon)?, self.assignment()?);
        Ok(self.check_at(question, |checker| checker.conditional(condition, colon, then, otherwise)))
    }

    pub(super) fn type_parameter(&mut self) -> Parsed<ExprId> {
        self.nested(|parser| parser.binary(SHIFTS))
    }

    fn binary(&mut self, loosest: u8) -> Parsed<ExprId> {
        let mut left = self.unary()?;
        while let Some((operator, precedence)) = binary_operator(self.token.kind)
            && precedence >= loosest
        {
            let token = self.advance();
            let right = self.nested(|parser| parser.binary(precedence + 1))?;
            left = self.checker.binary(operator, token, left, right);
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<ExprId> {
        if !matches!(self.token.kind, Plus | Minus | Bang | Tilde | PlusPlus | MinusMinus) {
            let primary = self.primary()?;
            return if matches!(self.token.kind, Dot | LeftBracket | PlusPlus | MinusMinus) {
                self.nested(|it| it.postfix(primary))
            } else {
                Ok(primary)
            };
        }
        let token = self.advance();
        let operand = self.nested(Self::unary)?;
        Ok(match token.kind {
            Plus => self.checker.signed(None, token, operand),
            Minus => self.checker.signed(Some(Unary::Negate), token, operand),
            Bang => self.checker.unary(Some(Unary::Not), token, operand),
            Tilde => self.checker.unary(Some(Unary::BitNot), token, operand),
            _ => self.checker.step(stepping_operator(token.kind), token, operand, false),
        })
    }

    fn postfix(&mut self, mut base: ExprId) -> Parsed<ExprId> {
        while matches!(self.token.kind, Dot | LeftBracket | PlusPlus | MinusMinus) {
            self.descend()?;
            let token = self.advance();
            base = match token.kind {
                Dot => self.selection(base)?,
                LeftBracket => {
                    let (index, close) = (self.expression()?, self.expect(RightBracket)?);
                    self.checker.index(base, index, self.checker.span(base).to(close.span))
                }
                _ => self.checker.step(stepping_operator(token.kind), token, base, true),
            };
        }
        Ok(base)
    }

    fn selection(&mut self, base: ExprId) -> Parsed<ExprId> {
        let (name, span) = self.identifier()?;
        let result = match self.at(LeftParen).then(|| self.checker.module.names.bytes(name)) {
            Some(b"length") => Type::INT,
            Some(b"length64") if self.checker.allows(Feature::WideIndices) => Type::scalar(ScalarType::I64),
            _ => return Ok(self.checker.field(base, name, span)),
        };
        self.advance();
        let close = self.expect(RightParen)?;
        Ok(self.checker.length(base, result, self.checker.span(base).to(close.span)))
    }

    fn primary(&mut self) -> Parsed<ExprId> {
        let token = self.token;
        let bits = |ty| Scalar::from_bits(ty, token.value.into());
        let literal = match (token.kind, self.keyword) {
            (Name, None) => return self.named(),
            (Int, _) => bits(ScalarType::I32),
            (Uint, _) => bits(ScalarType::U32),
            (Float, _) => {
                let literal = self.checker.float_literal(bits(ScalarType::F32), token.span);
                self.advance();
                return Ok(literal);
            }
            (Name, Some(Keyword::Bool(value))) => Scalar::from_bool(value),
            (Name, Some(keyword)) if keyword.starts_type() => return self.constructor(),
            (LeftParen, _) => return self.parenthesised(),
            _ => return self.rare_primary(),
        };
        let constant = self.checker.scalar_constant(literal, token.span);
        self.advance();
        Ok(constant)
    }

    fn rare_primary(&mut self) -> Parsed<ExprId> {
        let token = self.token;
        let value = match token.kind {
            LongFloat => {
                let first = token.value as usize;
                self.checker.long_float_literal(self.literals[first], self.literals[first + 1], token.span)
            }
            Literal => self.checker.sized_literal(self.literals[token.value as usize], token.span),
            String => {
                self.checker.require(Feature::Strings, "a string", token.span);
                self.checker.push(ExprKind::String(token.value), Type::STRING, token.span)
            }
            Invalid => self.checker.invalid(token.span),
            _ if self.keyword == Some(Keyword::flag(Qualifier::NON_UNIFORM)) => {
                self.advance();
                self.expect(LeftParen)?;
                let (value, close) = (self.assignment()?, self.expect(RightParen)?);
                return Ok(self.checker.non_uniform(value, token.span.to(close.span)));
            }
            _ => return Err(self.expected("an expression")),
        };
        self.advance();
        Ok(value)
    }

    fn parenthesised(&mut self) -> Parsed<ExprId> {
        let open = self.advance();
        if self.checker.allows(Feature::Typecasts) && self.at_type() && self.after_type() == RightParen {
            let ty = self.type_specifier()?;
            self.expect(RightParen)?;
            let value = self.nested(Self::unary)?;
            return Ok(self.checker.typecast(ty, value, open.span.to(self.checker.span(value))));
        }
        let value = self.expression()?;
        self.expect(RightParen)?;
        Ok(value)
    }

    /// A variable, a call, or a struct's constructor.
    #[inline]
    fn named(&mut self) -> Parsed<ExprId> {
        let (name, span) = (self.token.symbol(), self.token.span);
        if let Some(Binding::Type(_)) = self.checker.scopes.get(name) {
            return self.constructor();
        }
        self.advance();
        if !self.at(LeftParen) {
            return Ok(self.checker.identifier(name, span));
        }
        let (arguments, close) = (self.arguments()?, self.previous_span());
        Ok(self.check_at(close, |checker| checker.call(name, span, &arguments, span.to(close))))
    }

    fn constructor(&mut self) -> Parsed<ExprId> {
        let start = self.token.span;
        let (ty, arguments, close) = (self.type_specifier()?, self.arguments()?, self.previous_span());
        Ok(self.check_at(close, |checker| checker.construct(ty, &arguments, start.to(close))))
    }

    #[inline]
    fn arguments(&mut self) -> Parsed<Arguments> {
        self.expect(LeftParen)?;
        let mut arguments = Arguments::new();
        if !self.eat_empty_list() {
            self.comma_separated(|parser| parser.assignment().map(|argument| arguments.push(argument)))?;
            self.expect(RightParen)?;
        }
        Ok(arguments)
    }

    /// The rest of `()` or `(void)`.
    #[inline]
    pub(super) fn eat_empty_list(&mut self) -> bool {
        if self.keyword == Some(Keyword::Type(Type::VOID)) && self.peek() == RightParen {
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
            self.checker.ensure(!is_empty, self.token.span, format_args!("`{{}}` can only be a whole initializer"));
            let entry_type = self.checker.entry_type(ty, entries.len());
            entries.push(self.nested(|parser| parser.initializer(entry_type))?);
            if !self.eat(Comma) {
                break;
            }
        }
        let close = self.expect(RightBrace)?;
        Ok(self.checker.initializer_list(ty, &entries, open.span.to(close.span)))
    }
}
