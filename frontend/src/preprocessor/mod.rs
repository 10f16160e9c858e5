//! The preprocessor (GLSL 4.60, 3.3, with `#include` and named `#line`), from source text to the parser's tokens.
//!
//! One loop reads the current file and copies tokens to the output. It leaves only for a directive, a comment, an
//! unusual literal or a name that may be a macro. Inactive text and the bodies of unused macros are never tokenised.

mod condition;
mod define;
mod directive;
mod expand;
mod expression;
mod include;
mod input;
mod lexemes;
mod lexer;
mod literal;
mod predefined;
mod print;
mod recording;
mod shadertoy;
mod version;

use const_eval::{Scalar, ScalarType};
use hir::{Names, Span, Stage, Version};
use rustc_hash::{FxHashMap, FxHashSet};

use self::condition::Condition;
use self::define::Macros;
pub use self::include::{Include, IncludeType, Includer, NoIncludes};
use self::input::Cursor;
pub use self::lexemes::{Lexeme, LexemeKind, lexemes};
use self::literal::Number;
use self::print::Printer;
pub use self::version::parse_version_profile;
use crate::index::Index;
use crate::token::{Directive, Preprocessed, Token, TokenKind};
use crate::{Diagnostic, Diagnostics, Dialect, Input, Options, Sources, StageChoice, search};

/// A low guess, so that the list of tokens seldom has to grow.
const BYTES_PER_TOKEN: usize = 3;
const SPARE_TOKENS: usize = 24;
const MAX_RESERVED_TOKENS: usize = 1 << 16;

pub(crate) struct Preprocessor<'a> {
    options: &'a Options,
    includer: &'a dyn Includer,
    sources: &'a mut Sources,
    diagnostics: &'a mut Diagnostics,
    index: Option<&'a mut Index>,
    names: Names,
    version: Version,
    is_compatibility: bool,
    stage: StageChoice,
    /// The stage's name in the first `#pragma shader_stage`.
    stage_pragma: Option<Token>,

    cursor: Cursor,
    /// Where reading goes on in each file that is waiting for an include, outermost first.
    includers: Vec<Cursor>,
    /// The identities of the files that said `#pragma once`.
    included_once: FxHashSet<String>,
    conditions: Vec<Condition>,
    /// How many of the innermost conditions are inside inactive text.
    skipped_conditions: usize,
    has_line_continuation: bool,
    lacks_shadertoy_main: bool,
    /// `GL_EXT_spirv_intrinsics` lets a header pose as an extension, and so define reserved names.
    has_spirv_intrinsics: bool,
    /// The value of `__FILE__`.
    source_number: u32,

    macros: Macros,
    /// The position in the index of each macro in the table.
    indexed_macros: FxHashMap<usize, usize>,
    /// Tokens from macro expansion that are still to be read; the next one is last.
    pending: Vec<Token>,
    /// A stack of the arguments and replacements of the invocations in progress.
    scratch: Vec<Token>,
    expanded_tokens: usize,
    /// How many macro arguments or `#if` operands enclose the one being read.
    nesting: usize,
    /// Where the outermost invocation or the directive that is being read starts.
    outermost: u32,
    in_directive: bool,

    tokens: Vec<Token>,
    literals: Vec<Scalar>,
    strings: Vec<String>,
    directives: Vec<Directive>,
    /// Present when the output is text.
    printer: Option<Printer>,
    /// How many tokens came before the first error.
    failed_at: Option<usize>,
    /// After an error that leaves nothing sensible to read, every token is the end.
    halted: bool,
    /// A compile would have halted, and reading goes on only for the index.
    muted: bool,
}

/// The tokens of a translation unit, if it has a stage, and how many of them came before the first error.
pub(crate) struct Outcome {
    pub unit: Option<Preprocessed>,
    pub failed_at: Option<usize>,
}

impl<'a> Preprocessor<'a> {
    pub fn new(
        options: &'a Options,
        includer: &'a dyn Includer,
        sources: &'a mut Sources,
        diagnostics: &'a mut Diagnostics,
        index: Option<&'a mut Index>,
    ) -> Self {
        Self {
            options,
            includer,
            sources,
            diagnostics,
            index,
            names: Names::default(),
            version: Version { number: 450, es: false },
            is_compatibility: false,
            stage: StageChoice::FromSource,
            stage_pragma: None,
            cursor: Cursor::default(),
            includers: Vec::new(),
            included_once: FxHashSet::default(),
            conditions: Vec::new(),
            skipped_conditions: 0,
            has_line_continuation: true,
            lacks_shadertoy_main: false,
            has_spirv_intrinsics: false,
            source_number: 0,
            macros: Macros::default(),
            indexed_macros: FxHashMap::default(),
            pending: Vec::new(),
            scratch: Vec::new(),
            expanded_tokens: 0,
            nesting: 0,
            outermost: 0,
            in_directive: false,
            tokens: Vec::new(),
            literals: Vec::new(),
            strings: Vec::new(),
            directives: Vec::new(),
            printer: None,
            failed_at: None,
            halted: false,
            muted: false,
        }
    }

    pub fn into_tokens(mut self, input: Input<'_>) -> Outcome {
        self.tokens.reserve((input.text.len() / BYTES_PER_TOKEN + SPARE_TOKENS).min(MAX_RESERVED_TOKENS));
        self.start(input);
        while self.tokens.last().is_none_or(|last| last.kind != TokenKind::End) {
            self.copy_plain_tokens();
        }
        if self.version.number == 100 {
            self.refuse_float_suffix();
        }
        search::note_finished_shader();
        let stage = self.known_stage();
        let Self { tokens, literals, strings, directives, names, version, is_compatibility, failed_at, .. } = self;
        let unit = stage.map(|stage| Preprocessed {
            tokens,
            literals,
            strings,
            directives,
            names,
            version,
            is_compatibility,
            stage,
        });
        Outcome { unit, failed_at }
    }

    pub fn into_text(mut self, input: Input<'_>) -> String {
        self.printer = Some(Printer::default());
        self.start(input);
        while self.tokens.is_empty() {
            let token = self.scan();
            self.process(token.kind, token.value, token.span);
        }
        self.finish_text()
    }

    fn start(&mut self, input: Input<'_>) {
        self.stage = match input.stage {
            StageChoice::FromSource if self.options.dialect == Dialect::Shadertoy => {
                StageChoice::Default(Stage::Fragment)
            }
            given => given,
        };
        self.open(input.name, input.text);
        let start = self.cursor.clone();
        self.read_version();
        if self.options.dialect == Dialect::Shadertoy {
            self.open_shadertoy_inputs();
        }
        if self.halted && self.index.is_some() {
            (self.halted, self.muted, self.cursor) = (false, true, start);
        }
        let defines = self.options.defines.text();
        if !defines.is_empty() && !self.halted {
            self.open("<command line>", defines.as_bytes());
        }
    }

    fn known_stage(&self) -> Option<Stage> {
        match self.stage {
            StageChoice::Forced(stage) | StageChoice::Default(stage) => Some(stage),
            StageChoice::FromSource => None,
        }
    }

    /// Copies tokens from the current file to the output, and processes the first that needs more than that.
    #[inline(never)]
    fn copy_plain_tokens(&mut self) {
        let text = &self.sources.text[..self.cursor.end];
        let mut position = self.cursor.position;
        let next_splice = self.next_splice(u32::MAX).map_or(usize::MAX, |splice| splice as usize);
        loop {
            let token = lexer::scan::<false>(text, position, &mut self.names);
            let start = token.span.start as usize;
            position = token.span.end as usize;
            let is_plain = match token.kind {
                TokenKind::Name => self.macros.is_plain(token.symbol(), text[start]),
                TokenKind::Comment if text[start + 1] == b'/' && position < next_splice => continue,
                kind => !kind.is_internal() && kind != TokenKind::End,
            };
            if !is_plain {
                self.cursor.position = position;
                return self.process(token.kind, token.value, token.span);
            }
            self.tokens.push(token);
        }
    }

    /// Acts on a token that was just read from the current file. It comes in parts, which stay in registers.
    #[inline(never)]
    fn process(&mut self, kind: TokenKind, value: u32, span: Span) {
        let token = Token { kind, value, span };
        match token.kind {
            TokenKind::Name => self.expand_outermost(token),
            TokenKind::Comment => self.pass_comment(token.span),
            TokenKind::Newline => {}
            TokenKind::Hash if self.starts_line(token.span.start) => self.directive(token),
            TokenKind::End if self.close_file() => {}
            TokenKind::End if self.lacks_shadertoy_main => self.open_shadertoy_main(),
            TokenKind::End => {
                self.check_conditions_closed(token.span);
                self.tokens.push(token);
            }
            _ => self.emit(token, token.span),
        }
    }

    /// Outputs a token, which is spelled at its own span, as if it stood at `place`.
    #[inline]
    fn emit(&mut self, token: Token, place: Span) {
        if self.printer.is_some() {
            return self.print_token(token, place);
        }
        let (kind, value) =
            if token.kind.is_internal() { self.convert(token, place) } else { (token.kind, token.value) };
        self.tokens.push(Token { kind, value, span: place });
    }

    /// The parser's form of a token of a kind that only the preprocessor knows.
    fn convert(&mut self, token: Token, place: Span) -> (TokenKind, u32) {
        let spelling = self.sources.spelling(token.span);
        let converted = match token.kind {
            TokenKind::FinalName => Ok((TokenKind::Name, token.value)),
            TokenKind::Number => literal::number(spelling).map(|number| match number {
                Number::Float(single, double) => {
                    let first = push(&mut self.literals, Scalar::from_f32(single));
                    self.literals.push(Scalar::from_f64(ScalarType::F64, double));
                    (TokenKind::LongFloat, first)
                }
                Number::Other(Scalar { ty: ScalarType::I32, bits }) => (TokenKind::Int, bits as u32),
                Number::Other(Scalar { ty: ScalarType::U32, bits }) => (TokenKind::Uint, bits as u32),
                Number::Other(scalar) => (TokenKind::Literal, push(&mut self.literals, scalar)),
            }),
            TokenKind::Quoted => {
                literal::string(spelling).map(|text| (TokenKind::String, push(&mut self.strings, text)))
            }
            TokenKind::Hash => Err("a directive must be the first thing on its line".to_owned()),
            _ => Err(format!("unexpected character `{}`", String::from_utf8_lossy(spelling).escape_debug())),
        };
        converted.unwrap_or_else(|problem| {
            self.error(place, problem);
            (TokenKind::Invalid, 0)
        })
    }

    fn emit_directive(&mut self, directive: Directive, span: Span) {
        if self.printer.is_none() {
            self.tokens.push(Token { kind: TokenKind::Directive, value: push(&mut self.directives, directive), span });
        }
    }

    fn spelling(&self, token: Token) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.sources.spelling(token.span))
    }

    /// Reports something that leaves the tokens fit to parse.
    #[cold]
    fn report(&mut self, diagnostic: Diagnostic) {
        if !self.halted && !self.muted {
            self.diagnostics.position = self.tokens.len();
            self.diagnostics.push(diagnostic);
        }
    }

    #[cold]
    fn fail(&mut self, error: Diagnostic) {
        self.failed_at.get_or_insert(self.tokens.len());
        self.report(error);
    }

    #[cold]
    fn error(&mut self, span: Span, text: impl Into<String>) {
        self.fail(Diagnostic::error(text).primary(span, ""));
    }

    /// As [`Self::halt`] for the messages, but an index gets the rest of the text too.
    #[cold]
    fn halt_unless_indexing(&mut self, error: Diagnostic) {
        if self.index.is_none() {
            return self.halt(error);
        }
        self.fail(error);
        self.muted = true;
    }

    #[cold]
    fn halt(&mut self, error: Diagnostic) {
        self.fail(error);
        self.halted = true;
        self.pending.clear();
        self.includers.clear();
        self.cursor.position = self.cursor.end;
    }
}

/// Appends an item and returns its index.
fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}
