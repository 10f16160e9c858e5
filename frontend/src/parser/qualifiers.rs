//! The qualifiers in front of a declaration.

use hir::{ExprId, Qualifier, Type};

use super::{Parsed, Parser};
use crate::checker::declarations::declared::Declared;
use crate::checker::declarations::qualifiers;
use crate::tables::features::Feature;
use crate::tables::keywords::Keyword;
use crate::token::TokenKind::*;

impl Parser<'_> {
    #[inline]
    pub(super) fn at_qualifier(&self) -> bool {
        self.keyword.is_some_and(Keyword::is_qualifier)
    }

    /// Fills `declared` where it is, as moving it costs more than reading most declarations.
    #[inline(always)]
    pub(super) fn qualifiers(&mut self, declared: &mut Declared) -> Parsed<()> {
        if self.at_qualifier() { self.qualifier_list(declared) } else { Ok(()) }
    }

    #[inline(never)]
    fn qualifier_list(&mut self, declared: &mut Declared) -> Parsed<()> {
        let start = self.token.span;
        while let Some(keyword) = self.keyword.filter(|keyword| keyword.is_qualifier()) {
            self.qualifier(keyword, declared)?;
        }
        declared.span = start.to(self.previous_span());
        Ok(())
    }

    fn qualifier(&mut self, keyword: Keyword, declared: &mut Declared) -> Parsed<()> {
        let span = self.advance().span;
        match keyword {
            Keyword::Storage(storage) => qualifiers::add_storage(&mut self.cx, declared, storage, span),
            Keyword::Flag(bit) => {
                qualifiers::add_flag(&mut self.cx, declared, Qualifier::from_bits_retain(1 << bit), span)
            }
            Keyword::Precision(precision) => qualifiers::add_precision(&mut self.cx, declared, precision, span),
            Keyword::Attribute | Keyword::Varying => {
                qualifiers::add_legacy_storage(&mut self.cx, declared, keyword == Keyword::Attribute, span)
            }
            Keyword::Layout => return self.layout(declared),
            Keyword::Subroutine => {
                let rule = if self.cx.is_opengl() {
                    "`subroutine` starts a declaration outside functions"
                } else {
                    "SPIR-V has no subroutines"
                };
                self.cx.error(span, format_args!("{rule}"));
                return Err(super::Stop);
            }
            _ => return self.spirv_qualifier(keyword, declared, span),
        }
        Ok(())
    }

    fn layout_value(&mut self) -> Parsed<ExprId> {
        let is_literal = matches!(self.token.kind, Int | Uint | Literal) && matches!(self.peek(), Comma | RightParen);
        let value = self.nested(Self::conditional)?;
        if !is_literal && self.cx.ty(value) != Type::ERROR {
            self.cx.require(Feature::EnhancedLayouts, "a layout value that is not a literal", self.cx.span(value));
        }
        Ok(value)
    }

    fn layout(&mut self, declared: &mut Declared) -> Parsed<()> {
        if declared.has_layout_beside(&[]) {
            self.cx.require(Feature::AnyQualifierOrder, "a second `layout(…)`", self.previous_span());
        }
        self.expect(LeftParen)?;
        self.comma_separated(|parser| {
            let name =
                if parser.at(Name) { parser.advance() } else { return Err(parser.expected("a layout qualifier")) };
            let value = if parser.eat(Assign) { Some(parser.layout_value()?) } else { None };
            qualifiers::add_layout(
                &mut parser.cx,
                &mut parser.checker.specialized,
                declared,
                name.symbol(),
                value,
                name.span,
            );
            Ok(())
        })?;
        self.expect(RightParen).map(drop)
    }
}
