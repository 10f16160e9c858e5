//! Type specifiers, array sizes and member lists.

use hir::{Extent, Member, Symbol, Type, TypeKind};
use smallvec::SmallVec;

use super::{Parsed, Parser};
use crate::checker::blocks;
use crate::checker::blocks::BlockDeclaration;
use crate::checker::declarations::declared::{Declarator, Declared};
use crate::checker::declarations::structs;
use crate::checker::interface::members;
use crate::checker::symbols::binding::Binding;
use crate::checker::types::generics::TypeArgument;
use crate::checker::types::{arrays, generics};
use crate::tables::features::Feature;
use crate::tables::keywords::Keyword;
use crate::token::TokenKind;
use crate::token::TokenKind::*;

pub(super) type Sizes = SmallVec<[Extent; 2]>;

impl Parser<'_> {
    #[inline]
    pub(super) fn at_type(&self) -> bool {
        match self.keyword {
            Some(keyword) => keyword.starts_type(),
            None => self.at(Name) && matches!(self.checker.scopes.get(self.token.symbol()), Some(Binding::Type(_))),
        }
    }

    /// The token after the type that starts here, with its parameters and array sizes.
    #[inline]
    pub(super) fn after_type(&self) -> TokenKind {
        let is_generic = matches!(self.keyword, Some(Keyword::Generic(_) | Keyword::CooperativeMatrixNv(_)));
        let (mut brackets, mut in_parameters) = (0u32, false);
        for token in self.upcoming() {
            match token.kind {
                Semicolon | LeftBrace | End => return token.kind,
                LeftBracket => brackets += 1,
                LeftParen if brackets > 0 || in_parameters => brackets += 1,
                RightBracket | RightParen if brackets > 0 => brackets -= 1,
                Less | Greater if is_generic && brackets == 0 => in_parameters = token.kind == Less,
                kind if brackets == 0 && !in_parameters => return kind,
                _ => {}
            }
        }
        End
    }

    #[inline]
    pub(super) fn type_specifier(&mut self) -> Parsed<Type> {
        let ty = match self.keyword {
            Some(Keyword::Type(ty)) => {
                self.advance();
                ty
            }
            _ => self.compound_type()?,
        };
        if self.at(LeftBracket) {
            self.cx.require(Feature::ArrayValues, "an array's size after its type", self.token.span);
        }
        self.with_sizes(ty)
    }

    fn compound_type(&mut self) -> Parsed<Type> {
        let token = self.token;
        let kind = match self.keyword {
            Some(Keyword::Image(image)) => TypeKind::Image(image),
            Some(Keyword::Sampler { shadow }) => TypeKind::Sampler { shadow },
            Some(Keyword::Opaque(opaque)) => TypeKind::Opaque(opaque),
            Some(Keyword::Struct) => return self.nested(Self::struct_specifier),
            Some(Keyword::Unsigned) => {
                self.advance();
                if self.keyword != Some(Keyword::Type(Type::INT)) {
                    return Err(self.expected("`int`"));
                }
                self.advance();
                return Ok(Type::UINT);
            }
            Some(Keyword::SpirvType) => return self.nested(Self::spirv_type),
            Some(Keyword::Generic(family)) => {
                let arguments = self.nested(Self::type_arguments)?;
                let span = token.span.to(self.previous_span());
                return Ok(generics::generic_type(
                    &mut self.cx,
                    &mut self.checker.specialized,
                    family,
                    &arguments,
                    span,
                ));
            }
            Some(Keyword::CooperativeMatrixNv(kind)) => {
                let arguments = self.nested(Self::type_arguments)?;
                let span = token.span.to(self.previous_span());
                return Ok(generics::cooperative_matrix_nv(
                    &mut self.cx,
                    &mut self.checker.specialized,
                    kind,
                    &arguments,
                    span,
                ));
            }
            None if self.at(Name) => return self.named_type(),
            _ => return Err(self.expected("a type")),
        };
        self.advance();
        Ok(self.cx.module.types.intern(kind))
    }

    fn named_type(&mut self) -> Parsed<Type> {
        let (name, span) = (self.token.symbol(), self.token.span);
        let ty = match self.checker.scopes.get(name) {
            Some(Binding::Type(ty)) => {
                self.record_name(self.token);
                ty
            }
            Some(Binding::Invalid) => Type::ERROR,
            Some(_) => return Err(self.expected("a type")),
            None => {
                self.checker.scopes.undeclared(&mut self.cx, "the type", name, span);
                Type::ERROR
            }
        };
        self.advance();
        // An unknown type may be a generic one whose extension is off.
        if ty == Type::ERROR && self.at(Less) { Err(super::Stop) } else { Ok(ty) }
    }

    fn type_arguments(&mut self) -> Parsed<SmallVec<[TypeArgument; 6]>> {
        self.advance();
        self.expect(Less)?;
        let mut arguments = SmallVec::new();
        self.comma_separated(|parser| {
            let is_type =
                parser.keyword == Some(Keyword::SpirvType) || parser.at_type() && parser.after_type() != LeftParen;
            arguments.push(if is_type {
                TypeArgument::Type(parser.type_specifier()?)
            } else {
                TypeArgument::Value(parser.type_parameter()?)
            });
            Ok(())
        })?;
        self.expect(Greater)?;
        Ok(arguments)
    }

    /// The type under any `[size]`s that follow.
    #[inline]
    pub(super) fn with_sizes(&mut self, element: Type) -> Parsed<Type> {
        if !self.at(LeftBracket) {
            return Ok(element);
        }
        let (start, mut sizes) = (self.token.span, Sizes::new());
        self.array_sizes(&mut sizes)?;
        Ok(arrays::array_type(&mut self.cx, element, &sizes, start))
    }

    #[inline]
    pub(super) fn array_sizes(&mut self, sizes: &mut Sizes) -> Parsed<()> {
        while self.at(LeftBracket) && !self.at_attributes() {
            self.advance();
            sizes.push(if self.at(RightBracket) {
                Extent::Unsized
            } else if let Some(size) = self.literal_size() {
                Extent::Literal(size)
            } else {
                let size = self.nested(Self::conditional)?;
                self.checker.specialized.extent(&mut self.cx, size, 1, "an array's size")
            });
            self.expect(RightBracket)?;
        }
        Ok(())
    }

    /// Reads the commonest size, a positive literal, without making an expression of it. An index needs the expression.
    #[inline]
    fn literal_size(&mut self) -> Option<u32> {
        let is_plain =
            self.at(Int) && self.token.value.cast_signed() > 0 && self.tokens[self.position + 1].kind == RightBracket;
        (is_plain && self.cx.index.is_none()).then(|| self.advance().value)
    }

    #[inline]
    pub(super) fn declarator(&mut self, base: Type) -> Parsed<Declarator> {
        let (name, span) = self.identifier()?;
        Ok(Declarator { name, span, ty: self.with_sizes(base)? })
    }

    fn struct_specifier(&mut self) -> Parsed<Type> {
        let keyword = self.advance();
        let (name, span) = if self.at(LeftBrace) { (Symbol::EMPTY, keyword.span) } else { self.identifier()? };
        let members = self.members(&|parser, declared, declarator| {
            structs::struct_member(&mut parser.cx, &mut parser.checker.scopes.precisions, declared, declarator)
        })?;
        Ok(structs::declare_struct(&mut self.cx, &mut self.checker.scopes, name, span, members))
    }

    fn inline_block(&mut self, declared: &mut Declared) -> Parsed<Type> {
        let (name, span) = if self.at(LeftBrace) { (Symbol::EMPTY, declared.span) } else { self.identifier()? };
        let members = self.members(&|parser, member, declarator| {
            members::block_member(&mut parser.cx, &mut parser.checker.scopes.precisions, declared, member, declarator)
        })?;
        Ok(blocks::inline_block(
            &mut self.cx,
            &self.checker.interface.block_defaults,
            declared,
            BlockDeclaration { name, span, members, instance: None },
        ))
    }

    /// `{ type name, name; … }`
    pub(super) fn members(
        &mut self,
        check: &impl Fn(&mut Self, &Declared, Declarator) -> Member,
    ) -> Parsed<Vec<Member>> {
        self.expect(LeftBrace)?;
        let inside = self.tokens[self.position..].iter().take_while(|it| !matches!(it.kind, LeftBrace | RightBrace));
        let mut members = Vec::with_capacity(inside.filter(|token| token.kind == Semicolon).count());
        while members.is_empty() || !self.eat(RightBrace) {
            let mut declared = Declared::NONE;
            self.qualifiers(&mut declared)?;
            let may_nest = self.cx.module.version.number == 110;
            if matches!(self.keyword, Some(Keyword::Struct)) && !may_nest {
                self.cx.error(self.token.span, format_args!("a struct cannot be defined inside a struct or block"));
            }
            let is_block = declared.storage.is_some() && (self.at(LeftBrace) || self.peek() == LeftBrace);
            let base = if is_block {
                self.nested(|parser| parser.inline_block(&mut declared))?
            } else {
                self.type_specifier()?
            };
            self.comma_separated(|parser| {
                parser.declarator(base).map(|it| members.push(check(parser, &declared, it)))
            })?;
            self.expect(Semicolon)?;
        }
        Ok(members)
    }
}
