//! The integer expressions of `#if`, `#elif` and `#line`.

use const_eval::ScalarType;

use super::{Preprocessor, literal};
use crate::token::{Token, TokenKind};

/// The precedence of the unary operators, above that of every binary one.
const UNARY: u8 = 11;

/// `None` is a division by zero.
type Operation = fn(i32, i32) -> Option<i32>;

/// A binary operator's precedence and meaning.
fn binary_operator(kind: TokenKind) -> Option<(u8, Operation)> {
    Some(match kind {
        TokenKind::PipePipe => (1, |a, b| Some((a != 0 || b != 0).into())),
        TokenKind::AmpAmp => (2, |a, b| Some((a != 0 && b != 0).into())),
        TokenKind::Pipe => (3, |a, b| Some(a | b)),
        TokenKind::Caret => (4, |a, b| Some(a ^ b)),
        TokenKind::Amp => (5, |a, b| Some(a & b)),
        TokenKind::EqualEqual => (6, |a, b| Some((a == b).into())),
        TokenKind::BangEqual => (6, |a, b| Some((a != b).into())),
        TokenKind::Less => (7, |a, b| Some((a < b).into())),
        TokenKind::Greater => (7, |a, b| Some((a > b).into())),
        TokenKind::LessEqual => (7, |a, b| Some((a <= b).into())),
        TokenKind::GreaterEqual => (7, |a, b| Some((a >= b).into())),
        TokenKind::LessLess => (8, |a, b| Some(a.wrapping_shl(b as u32))),
        TokenKind::GreaterGreater => (8, |a, b| Some(a.wrapping_shr(b as u32))),
        TokenKind::Plus => (9, |a, b| Some(a.wrapping_add(b))),
        TokenKind::Minus => (9, |a, b| Some(a.wrapping_sub(b))),
        TokenKind::Star => (10, |a, b| Some(a.wrapping_mul(b))),
        TokenKind::Slash => (10, |a, b| (b != 0).then(|| a.wrapping_div(b))),
        TokenKind::Percent => (10, |a, b| (b != 0).then(|| a.wrapping_rem(b))),
        _ => return None,
    })
}

impl Preprocessor<'_> {
    /// Evaluates the expression that starts with `first`, and returns the token after it too. `None` after an error.
    pub(super) fn expression(&mut self, first: Token) -> Option<(i32, Token)> {
        self.operand(first, 0, true)
    }

    /// Evaluates up to an operator that binds no tighter than `precedence`. Where `&&` or `||` has settled the result,
    /// the value is not `needed`, and only the syntax is checked.
    fn operand(&mut self, first: Token, precedence: u8, needed: bool) -> Option<(i32, Token)> {
        if !self.descend() {
            return None;
        }
        let result = self.binary(first, precedence, needed);
        self.nesting -= 1;
        result
    }

    fn binary(&mut self, first: Token, precedence: u8, needed: bool) -> Option<(i32, Token)> {
        let (mut left, mut operator) = self.unary(first, needed)?;
        while let Some((tighter, apply)) = binary_operator(operator.kind).filter(|&(level, _)| level > precedence) {
            let settled = match operator.kind {
                TokenKind::AmpAmp => left == 0,
                TokenKind::PipePipe => left != 0,
                _ => false,
            };
            let first = self.next_expanded();
            let (right, after) = self.operand(first, tighter, needed && !settled)?;
            let value = match apply(left, right) {
                Some(value) => value,
                None if needed => return self.bad_expression(operator, "division by zero".to_owned()),
                None => 0,
            };
            (left, operator) = (value, after);
        }
        Some((left, operator))
    }

    fn unary(&mut self, token: Token, needed: bool) -> Option<(i32, Token)> {
        let apply: fn(i32) -> i32 = match token.kind {
            TokenKind::Plus => |value| value,
            TokenKind::Minus => i32::wrapping_neg,
            TokenKind::Tilde => |value| !value,
            TokenKind::Bang => |value| (value == 0).into(),
            _ => return Some((self.primary(token, needed)?, self.next_expanded())),
        };
        let first = self.next_expanded();
        self.operand(first, UNARY, needed).map(|(value, after)| (apply(value), after))
    }

    fn primary(&mut self, token: Token, needed: bool) -> Option<i32> {
        let spelling = self.sources.spelling(token.span);
        match token.kind {
            TokenKind::Int => Some(token.value as i32),
            TokenKind::Name if spelling == b"defined" => self.defined(token),
            TokenKind::Name | TokenKind::FinalName if self.version.es && needed => {
                self.bad_expression(token, format!("`{}` is not defined, which GLSL ES requires", self.spelling(token)))
            }
            TokenKind::Name | TokenKind::FinalName => Some(0),
            TokenKind::LeftParen => {
                let first = self.next_expanded();
                let (value, after) = self.operand(first, 0, needed)?;
                self.closing_paren(after).map(|()| value)
            }
            TokenKind::Number => match literal::number(spelling) {
                Ok(literal::Number::Other(number)) if number.ty == ScalarType::I32 => Some(number.bits as i32),
                Ok(_) => self.expected(token, "an integer with no suffix"),
                Err(problem) => self.bad_expression(token, problem),
            },
            TokenKind::Uint | TokenKind::Float => self.expected(token, "an integer with no suffix"),
            _ => self.expected(token, "an integer expression"),
        }
    }

    fn defined(&mut self, keyword: Token) -> Option<i32> {
        if !self.pending.is_empty() {
            return self.bad_expression(keyword, "`defined` cannot come from a macro".to_owned());
        }
        let first = self.read();
        let name = if first.kind == TokenKind::LeftParen { self.read() } else { first };
        if name.kind != TokenKind::Name {
            return self.expected(name, "a macro's name after `defined`");
        }
        if first.kind == TokenKind::LeftParen {
            let after = self.read();
            self.closing_paren(after)?;
        }
        self.record_macro_use(name);
        Some(self.find_macro(name).is_some().into())
    }

    fn closing_paren(&mut self, token: Token) -> Option<()> {
        if token.kind == TokenKind::RightParen { Some(()) } else { self.expected(token, "`)`") }
    }

    #[cold]
    pub(super) fn expected<T>(&mut self, found: Token, what: &str) -> Option<T> {
        let problem = match found.kind {
            TokenKind::Newline | TokenKind::End => format!("expected {what}, found the end of the line"),
            _ => format!("expected {what}, found `{}`", self.spelling(found)),
        };
        self.bad_expression(found, problem)
    }

    #[cold]
    fn bad_expression<T>(&mut self, token: Token, problem: String) -> Option<T> {
        self.error(self.place_of(token), problem);
        None
    }
}
