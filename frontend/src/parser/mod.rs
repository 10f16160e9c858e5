//! A recursive-descent parser that builds no tree of its own: it hands each construct to the [`Checker`].
//!
//! GLSL declares everything before its use, so one pass is enough, and names tell declarations from expressions.

mod attributes;
mod declarations;
mod expressions;
mod opengl_words;
mod qualifiers;
mod recording;
mod spirv_intrinsics;
mod statements;
mod subroutines;
mod types;

use hir::{MAX_NESTING, Module, Scalar, Span, Symbol};

use crate::checker::Checker;
use crate::checker::context::Context;
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::reserved;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::index::Index;
use crate::options::Options;
use crate::source::Sources;
use crate::tables::keywords::{KEYWORDS, Keyword};
use crate::token::{Directive, Preprocessed, Token, TokenKind};

/// After this many errors, more would be of no use.
const MAX_ERRORS: usize = 200;

pub(crate) fn parse(
    unit: Preprocessed,
    options: &Options,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
    index: Option<&mut Index>,
) -> Module {
    let Preprocessed { tokens, literals, strings, directives, names, version, is_compatibility, stage } = unit;
    let words = vec![Word::Unknown; names.count()];
    let mut module = Module::new(stage, version, options.target, names);
    module.strings = strings;
    // Guesses from the number of tokens, so that the tables seldom have to grow.
    module.exprs.reserve(tokens.len() / 2 + 8);
    module.scalars.reserve(tokens.len() / 4 + 8);
    module.stmts.reserve(tokens.len() / 12 + 4);
    module.operands.reserve(tokens.len() / 12 + 4);
    module.variables.reserve(tokens.len() / 16 + 8);
    module.functions.reserve(tokens.len() / 128 + 1);
    module.globals.reserve(16);
    module.types.reserve(tokens.len() / 32 + 6);
    let mut checker = Checker::new(&module);
    let mut cx = Context::new(module, options, std::mem::take(diagnostics));
    cx.index = index;
    cx.sources = Some(sources);
    cx.is_compatibility = is_compatibility;
    let mut reserved = Vec::new();
    if cx.is_opengl() {
        checker.start_opengl(&mut cx);
        reserved = opengl_words::reserved_symbols(&cx.module);
    }
    let mut parser = Parser {
        cx,
        checker,
        tokens: &tokens,
        literals,
        directives,
        position: 0,
        token: tokens[0],
        keyword: None,
        words,
        reserved,
        possible_keywords: Default::default(),
        depth: 0,
    };
    parser.move_to(0);
    while !parser.is_over() {
        parser.recovering(Parser::external_declaration);
    }
    let end = parser.previous_span();
    parser.checker.finish(&mut parser.cx, end);
    *diagnostics = parser.cx.diagnostics;
    if diagnostics.has_errors() {
        crate::advice::braces::advise(&tokens, sources, diagnostics);
    }
    parser.cx.module
}

/// A syntax error, which has been reported.
struct Stop;

type Parsed<T> = Result<T, Stop>;

#[derive(Clone, Copy)]
enum Word {
    /// Not looked up yet, or not since an `#extension` that may have changed it.
    Unknown,
    /// A keyword, or else an identifier.
    Known(Option<Keyword>),
}

struct Parser<'a> {
    cx: Context<'a>,
    checker: Checker,
    tokens: &'a [Token],
    literals: Vec<Scalar>,
    directives: Vec<Directive>,
    position: usize,
    /// The token at `position`.
    token: Token,
    /// What that token is, if it is a keyword.
    keyword: Option<Keyword>,
    words: Vec<Word>,
    /// In a dialect of OpenGL, the names in the source that its version reserves.
    reserved: Vec<Symbol>,
    /// Those of `words` that are looked up, and whose meaning an `#extension` may change.
    possible_keywords: smallvec::SmallVec<[Symbol; 32]>,
    depth: u32,
}

impl Parser<'_> {
    /// Moves on, and gives the token that was current. The end is never passed.
    #[inline(always)]
    fn advance(&mut self) -> Token {
        let current = self.token;
        if current.kind != TokenKind::End {
            self.move_to(self.position + 1);
        }
        current
    }

    /// Each rare case is a last call, so that the usual ones save no registers.
    #[inline(never)]
    fn move_to(&mut self, position: usize) {
        self.position = position;
        self.cx.diagnostics.position = position;
        // Reading the copy back would wait for the store.
        let token = &self.tokens[position];
        self.token = *token;
        self.keyword = None;
        match token.kind {
            TokenKind::Name => match self.words[token.symbol().index()] {
                Word::Known(keyword) => self.keyword = keyword,
                Word::Unknown => self.meet_word(),
            },
            TokenKind::Directive => self.apply_directives(),
            _ => {}
        }
    }

    #[inline(never)]
    fn meet_word(&mut self) {
        self.keyword = self.look_up(self.token.symbol());
    }

    #[cold]
    #[inline(never)]
    fn apply_directives(&mut self) {
        while let Token { kind: TokenKind::Directive, value, span } = self.tokens[self.position] {
            self.cx.diagnostics.position = self.position;
            self.checker.apply_directive(&mut self.cx, self.directives[value as usize], span);
            self.position += 1;
        }
        for name in self.possible_keywords.drain(..) {
            self.words[name.index()] = Word::Unknown;
        }
        self.move_to(self.position);
    }

    #[inline]
    fn look_up(&mut self, name: Symbol) -> Option<Keyword> {
        if self.cx.is_opengl() {
            return self.look_up_in_opengl(name);
        }
        let keyword = KEYWORDS.get(self.cx.module.names.bytes(name)).and_then(|row| {
            self.possible_keywords.push(name);
            let exists = row.features.iter().all(|&feature| self.cx.allows(feature))
                && (self.cx.module.target.is_vulkan() || !row.needs_vulkan());
            if exists { Some(row.keyword) } else { row.is_reserved(self.cx.is_es()).then_some(Keyword::Reserved) }
        });
        self.words[name.index()] = Word::Known(keyword);
        keyword
    }

    /// The tokens after the current one.
    #[inline]
    fn upcoming(&self) -> impl Iterator<Item = Token> + use<'_> {
        self.tokens[self.position + 1..].iter().copied().filter(|token| token.kind != TokenKind::Directive)
    }

    #[inline]
    fn peek(&self) -> TokenKind {
        self.upcoming().next().map_or(TokenKind::End, |token| token.kind)
    }

    #[inline]
    fn previous_span(&self) -> Span {
        self.tokens[self.position.saturating_sub(1)].span
    }

    #[inline]
    fn at(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    #[inline]
    fn at_identifier(&self) -> bool {
        self.at(TokenKind::Name) && self.keyword.is_none()
    }

    #[inline(always)]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    #[inline(always)]
    fn expect(&mut self, kind: TokenKind) -> Parsed<Token> {
        if self.at(kind) { Ok(self.advance()) } else { Err(self.expected_token(kind)) }
    }

    #[inline(always)]
    fn identifier(&mut self) -> Parsed<(Symbol, Span)> {
        if !self.at_identifier() {
            return Err(self.expected("a name"));
        }
        let token = self.advance();
        Ok((token.symbol(), token.span))
    }

    /// Runs a check whose messages get the line of `token`, whatever they point at.
    #[inline]
    fn check_at<T>(&mut self, token: Span, check: impl FnOnce(&mut Self) -> T) -> T {
        self.cx.diagnostics.anchor = Some(token);
        let result = check(self);
        self.cx.diagnostics.anchor = None;
        result
    }

    /// `item, item, …`
    #[inline]
    fn comma_separated(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        item(self)?;
        while self.eat(TokenKind::Comma) {
            item(self)?;
        }
        Ok(())
    }

    #[cold]
    fn expected_token(&mut self, kind: TokenKind) -> Stop {
        self.expected(&format!("`{}`", kind.text()))
    }

    #[cold]
    fn expected(&mut self, what: &str) -> Stop {
        let token = self.token;
        let found = match (token.kind, self.keyword) {
            (TokenKind::Invalid, _) => return Stop,
            (TokenKind::Name, Some(Keyword::Reserved)) => {
                self.cx.reserved_word(token.symbol(), token.span);
                return Stop;
            }
            (TokenKind::Name, Some(_)) => format!("the keyword `{}`", self.cx.name(token.symbol())),
            (TokenKind::Name, None) => format!("`{}`", self.cx.name(token.symbol())),
            (kind, _) if kind.text().contains(char::is_alphabetic) => kind.text().to_owned(),
            (kind, _) => format!("`{}`", kind.text()),
        };
        let diagnostic = Diagnostic::error(format!("expected {what}, found {found}"))
            .primary(token.span, format!("expected {what}"));
        self.cx.report(if what == "`;`" {
            let last = self.previous_span();
            diagnostic.secondary(last, "add `;` after this").fix(Span { start: last.end, ..last }, ";")
        } else {
            diagnostic
        });
        Stop
    }

    /// Counts one level of nesting until [`Parser::depth`] is put back.
    #[inline]
    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= MAX_NESTING { Ok(()) } else { Err(self.too_deep()) }
    }

    #[cold]
    fn too_deep(&mut self) -> Stop {
        self.cx.error(self.token.span, format_args!("the code nests past the limit of {MAX_NESTING} levels"));
        self.give_up();
        Stop
    }

    fn give_up(&mut self) {
        self.move_to(self.tokens.len() - 1);
    }

    #[inline]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.descend()?;
        let result = parse(self);
        self.depth = depth;
        result
    }

    #[inline]
    fn is_over(&mut self) -> bool {
        if self.cx.diagnostics.error_count() >= MAX_ERRORS {
            self.give_up();
        }
        self.at(TokenKind::End)
    }

    /// Reads a statement or declaration. After a syntax error it skips the rest of that, and says so with `false`.
    #[inline]
    fn recovering(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<()>) -> bool {
        let start = self.position;
        let is_whole = parse(self).is_ok();
        if !is_whole && !self.at(TokenKind::End) {
            self.skip_rest(start);
        }
        is_whole
    }

    #[cold]
    fn skip_rest(&mut self, start: usize) {
        let count = |kind| self.tokens[start..self.position].iter().filter(|token| token.kind == kind).count();
        let mut open = count(TokenKind::LeftBrace).saturating_sub(count(TokenKind::RightBrace));
        let first = self.tokens[start];
        let is_loop_header = first.kind == TokenKind::Name && self.look_up(first.symbol()) == Some(Keyword::For);
        while !(self.at(TokenKind::End) || self.at(TokenKind::RightBrace) && open == 0 && self.position > start) {
            match self.advance().kind {
                TokenKind::LeftBrace => open += 1,
                TokenKind::RightBrace
                    if open <= 1 && self.keyword != Some(Keyword::Else) && !self.continues_declaration() =>
                {
                    break;
                }
                TokenKind::RightBrace => open = open.saturating_sub(1),
                TokenKind::Semicolon if open == 0 && !is_loop_header && self.keyword != Some(Keyword::Else) => break,
                _ => {}
            }
        }
        // What was skipped may have declared any of its names.
        for token in self.tokens[start..self.position].iter().filter(|token| token.kind == TokenKind::Name) {
            let name = token.symbol();
            if self.checker.scopes.get(name).is_none() && !reserved::is_given_name(&self.cx, name) {
                self.checker.scopes.bind(name, Binding::Invalid);
            }
        }
    }

    /// After the `}` of a struct, block or initializer list.
    fn continues_declaration(&self) -> bool {
        self.at(TokenKind::Semicolon)
            || self.at_identifier() && matches!(self.peek(), TokenKind::Semicolon | TokenKind::LeftBracket)
    }
}
