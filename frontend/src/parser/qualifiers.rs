//! The qualifiers in front of a declaration.

use hir::{ExprId, Qualifier, Type};

use super::{Parsed, Parser};
use crate::checker::{Declared, Feature};
use crate::keywords::Keyword;
use crate::token::TokenKind::*;

impl Parser<'_> {
    #[inline]
    pub(super) fn at_qualifier(&self) -> bool {
        self.keyword.is_some_and(Keyword::is_qualifier)
    }

    #[inline]
    pub(super) fn qualifiers(&mut self) -> Parsed<Declared> {
        let mut declared = Declared::default();
        if self.at_qualifier() {
            let start = self.token.span;
            while let Some(keyword) = self.keyword.filter(|keyword| keyword.is_qualifier()) {
                self.qualifier(keyword, &mut declared)?;
            }
            declared.span = start.to(self.previous_span());
        }
        Ok(declared)
    }

    fn qualifier(&mut self, keyword: Keyword, declared: &mut Declared) -> Parsed<()> {
        let span = self.advance().span;
        match keyword {
            Keyword::Storage(storage) => self.checker.add_storage(declared, storage, span),
            Keyword::Flag(bit) => self.checker.add_flag(declared, Qualifier::from_bits_retain(1 << bit), span),
            Keyword::Precision(precision) => self.checker.add_precision(declared, precision, span),
            Keyword::Attribute | Keyword::Varying => {
                self.checker.add_legacy_storage(declared, keyword == Keyword::Attribute, span)
            }
            Keyword::Layout => return self.layout(declared),
            Keyword::Subroutine => {
                self.checker.error(span, format_args!("SPIR-V has no subroutines"));
                return Err(super::Stop);
            }
            _ => return self.spirv_qualifier(keyword, declared, span),
        }
        Ok(())
    }

    fn layout_value(&mut self) -> Parsed<ExprId> {
        let is_literal = matches!(self.token.kind, Int | Uint | Literal) && matches!(self.peek(), Comma | RightParen);
        let value = self.nested(Self::conditional)?;
        if !is_literal && self.checker.ty(value) != Type::ERROR {
            self.checker.require(
                Feature::EnhancedLayouts,
                "a layout value that is not a literal",
                self.checker.span(value),
            );
        }
        Ok(value)
    }

    fn layout(&mut self, declared: &mut Declared) -> Parsed<()> {
        if declared.has_layout_beside(&[]) {
            self.checker.require(Feature::AnyQualifierOrder, "a second `layout(…)`", self.previous_span());
        }
        self.expect(LeftParen)?;
        self.comma_separated(|parser| {
            let name =
                if parser.at(Name) { parser.advance() } else { return Err(parser.expected("a layout qualifier")) };
            let value = if parser.eat(Assign) { Some(parser.layout_value()?) } else { None };
            parser.checker.add_layout(declared, name.symbol(), value, name.span);
            Ok(())
        })?;
        self.expect(RightParen).map(drop)
    }
}
