//! Telling directives apart, and those that need no file of their own: `#line`, `#error`, `#extension`, `#pragma`.

use std::rc::Rc;

use hir::{Span, Stage};
use smallvec::SmallVec;

use super::{Preprocessor, lexer};
use crate::source::Renumbering;
use crate::tables::extensions::Extension;
use crate::token::{Behavior, Directive, Pragma, Token, TokenKind};
use crate::{Diagnostic, StageChoice};

macro_rules! keywords {
    ($($keyword:ident $text:literal,)*) => {
        /// The name of a directive.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Keyword {
            $($keyword,)*
        }

        impl Keyword {
            fn from_word(word: &[u8]) -> Option<Self> {
                $(if word == $text.as_bytes() {
                    return Some(Self::$keyword);
                })*
                None
            }

            pub fn text(self) -> &'static str {
                [$(concat!("#", $text),)*][self as usize]
            }
        }
    };
}

keywords! {
    If "if", Ifdef "ifdef", Ifndef "ifndef", Elif "elif", Else "else", Endif "endif",
    Define "define", Undef "undef", Include "include", Line "line", Error "error", Extension "extension",
    Pragma "pragma", Version "version",
}

impl Keyword {
    pub fn is_conditional(self) -> bool {
        self.opens_conditional() || matches!(self, Self::Elif | Self::Else | Self::Endif)
    }

    pub fn opens_conditional(self) -> bool {
        matches!(self, Self::If | Self::Ifdef | Self::Ifndef)
    }
}

const PRAGMAS: [(&str, Pragma); 6] = [
    ("use_storage_buffer", Pragma::UseStorageBuffer),
    ("use_vulkan_memory_model", Pragma::UseVulkanMemoryModel),
    ("use_variable_pointers", Pragma::UseVariablePointers),
    ("use_replicated_composites", Pragma::UseReplicatedComposites),
    ("shader_64bit_indexing", Pragma::Shader64BitIndexing),
    ("promote_uint32_indices", Pragma::PromoteUint32Indices),
];

const STAGE_NAMES: [(&str, Stage); 14] = [
    ("vertex", Stage::Vertex),
    ("fragment", Stage::Fragment),
    ("tesscontrol", Stage::TessControl),
    ("tesseval", Stage::TessEvaluation),
    ("geometry", Stage::Geometry),
    ("compute", Stage::Compute),
    ("raygen", Stage::RayGeneration),
    ("intersect", Stage::Intersection),
    ("anyhit", Stage::AnyHit),
    ("closest", Stage::ClosestHit),
    ("miss", Stage::Miss),
    ("callable", Stage::Callable),
    ("task", Stage::Task),
    ("mesh", Stage::Mesh),
];

fn find<T: Copy>(table: &[(&str, T)], word: &[u8]) -> Option<T> {
    table.iter().find(|(known, _)| known.as_bytes() == word).map(|&(_, value)| value)
}

type Line = SmallVec<[Token; 8]>;

impl Preprocessor<'_> {
    /// Acts on the directive whose `#` was just read. The line end after it stays unread.
    pub(super) fn directive(&mut self, hash: Token) {
        self.pass_splices(hash.span.start);
        (self.in_directive, self.outermost) = (true, hash.span.start);
        match self.keyword() {
            (Some(Keyword::Define), _) => self.define(),
            (Some(Keyword::Undef), _) => self.undefine(),
            (Some(Keyword::Include), _) => self.include(),
            (Some(Keyword::Line), _) => self.line(),
            (Some(Keyword::Error), span) => self.error_directive(span),
            (Some(Keyword::Extension), _) => self.extension(),
            (Some(Keyword::Pragma), _) => self.pragma(),
            (Some(Keyword::Version), span) => {
                self.error(span, "`#version` must be the first thing in the shader, and appear only once");
                self.skip_line();
            }
            (Some(conditional), span) => self.conditional(conditional, span),
            (None, span) => {
                self.cursor.position = span.start as usize;
                if let Some(word) = self.read_in_line() {
                    self.error(word.span, format!("unknown directive `#{}`", self.spelling(word)));
                    self.skip_line();
                }
            }
        }
        self.in_directive = false;
    }

    /// Reads the word after a `#`, without making a symbol of it.
    pub(super) fn keyword(&mut self) -> (Option<Keyword>, Span) {
        if !self.rest().first().is_some_and(|&byte| lexer::is_word(byte)) {
            self.skip_blanks_and_block_comments();
        }
        let (start, rest) = (self.cursor.position as u32, self.rest());
        let length = rest.iter().take_while(|&&byte| lexer::is_word(byte)).count();
        let keyword = Keyword::from_word(&rest[..length]);
        self.cursor.position += length;
        (keyword, Span { start, end: start + length as u32 })
    }

    #[inline(never)]
    fn skip_blanks_and_block_comments(&mut self) {
        loop {
            self.cursor.position += self.rest().iter().take_while(|&&byte| lexer::is_blank(byte)).count();
            if !self.rest().starts_with(b"/*") {
                break;
            }
            let comment = self.scan();
            self.pass_comment(comment.span);
        }
    }

    pub(super) fn read_in_line(&mut self) -> Option<Token> {
        Some(self.read()).filter(|token| !is_line_end(*token))
    }

    pub(super) fn read_line(&mut self) -> Line {
        std::iter::from_fn(|| self.read_in_line()).collect()
    }

    pub(super) fn skip_line(&mut self) {
        while !is_line_end(self.next_unexpanded()) {}
    }

    pub(super) fn expect_name(&mut self, directive: &str) -> Option<Token> {
        match self.read() {
            name if name.kind == TokenKind::Name => Some(name),
            other => self.expected(other, &format!("a name after `{directive}`")),
        }
    }

    pub(super) fn expect_line_end(&mut self, directive: &str) {
        if !matches!(self.rest(), [b'\n' | b'\r', ..]) {
            let token = self.read();
            self.check_line_end(token, directive);
        }
    }

    pub(super) fn check_line_end(&mut self, token: Token, directive: &str) {
        if !is_line_end(token) {
            self.error(
                self.place_of(token),
                format!("unexpected `{}` at the end of `{directive}`", self.spelling(token)),
            );
            self.skip_line();
        }
    }

    fn line(&mut self) {
        let Some((line, name, after)) = self.line_operands() else { return self.skip_line() };
        self.check_line_end(after, "#line");
        self.print_line_directive(line, name.as_deref());
        let file = &self.sources.files[self.cursor.file];
        let from = self.sources.line_index(file, self.cursor.position as u32) + 1;
        let name = name.or_else(|| file.renumberings.last()?.name.clone());
        let line = line + self.line_directive_lag();
        self.sources.files[self.cursor.file].renumberings.push(Renumbering { from, line, name });
    }

    /// Before GLSL 330, `#line` gives the number of its own line, not of the next.
    pub(super) fn line_directive_lag(&self) -> u32 {
        u32::from(!self.version.es && self.version.number < 330)
    }

    fn line_operands(&mut self) -> Option<(u32, Option<Rc<str>>, Token)> {
        let first = self.next_expanded();
        let (line, second) = self.expression(first)?;
        let line = line.max(0) as u32;
        match self.sources.spelling(second.span) {
            _ if is_line_end(second) => Some((line, None, second)),
            // A path keeps its backslashes.
            [b'"', name @ .., b'"'] => Some((line, Some(String::from_utf8_lossy(name).into()), self.next_expanded())),
            _ => {
                let (number, after) = self.expression(second)?;
                self.source_number = number as u32;
                Some((line, Some(number.to_string().into()), after))
            }
        }
    }

    fn error_directive(&mut self, keyword: Span) {
        let words = self.read_line();
        let text = words.first().zip(words.last()).map(|(first, last)| Span { end: last.span.end, ..first.span });
        let text = text.map(|text| String::from_utf8_lossy(self.sources.spelling(text))).unwrap_or_default();
        self.error(keyword, format!("#error {}", text.replace(char::is_control, " ")).trim_end());
    }

    fn extension(&mut self) {
        let words = self.read_line();
        self.print_directive(Keyword::Extension, &words);
        let [name @ Token { kind: TokenKind::Name, .. }, Token { kind: TokenKind::Colon, .. }, behavior] = words[..]
        else {
            return self.error(self.outermost_span(), "expected `#extension name : behavior`");
        };
        let behavior = match self.sources.spelling(behavior.span) {
            b"require" => Behavior::Require,
            b"enable" => Behavior::Enable,
            b"warn" => Behavior::Warn,
            b"disable" => Behavior::Disable,
            _ => return self.error(behavior.span, "expected `require`, `enable`, `warn` or `disable`"),
        };
        let text = self.names.text(name.symbol());
        let extension = Extension::from_name(text).filter(|it| it.exists_in(self.options.dialect, self.version));
        match text {
            "GL_ARB_shading_language_420pack" => self.has_line_continuation |= behavior != Behavior::Disable,
            "GL_EXT_spirv_intrinsics" => self.has_spirv_intrinsics = behavior != Behavior::Disable,
            _ => {}
        }
        if text == "all" && matches!(behavior, Behavior::Require | Behavior::Enable) {
            self.error(name.span, "the behavior of `all` must be `warn` or `disable`");
        } else if text == "all" || extension.is_some() {
            self.emit_directive(Directive::Extension { extension, behavior }, name.span);
        } else if self.printer.is_none() {
            // Build systems probe for an extension by looking for exactly these words.
            let text = format!("'#extension' : extension not supported: {text}");
            let diagnostic =
                if behavior == Behavior::Require { Diagnostic::error(text) } else { Diagnostic::warning(text) };
            self.report(diagnostic.primary(name.span, ""));
        }
    }

    fn pragma(&mut self) {
        let words = self.read_line();
        let span = self.outermost_span();
        let spelled: SmallVec<[&[u8]; 8]> = words.iter().map(|word| self.sources.spelling(word.span)).collect();
        let (known, count) = (spelled.first().and_then(|first| find(&PRAGMAS, first)), spelled.len());
        let outcome = match spelled[..] {
            [b"once"] => {
                drop(spelled);
                return self.include_only_once();
            }
            [b"STDGL", b"invariant", b"(", b"all", b")", ..] => Ok(Some(Pragma::InvariantAll)),
            [b"optimize" | b"debug", b"(", _, b")"] => Ok(None),
            [b"optimize" | b"debug", ..] => Err("expected `(on)` or `(off)` after this pragma's name"),
            _ if known.is_some() && count > 1 => Err("this pragma takes no arguments"),
            _ if known == Some(Pragma::UseVariablePointers)
                && !self.options.has_spirv(spv::since::VARIABLE_POINTERS) =>
            {
                Err("`#pragma use_variable_pointers` needs SPIR-V 1.3")
            }
            _ => Ok(known),
        };
        let names_stage = matches!(spelled[..], [b"shader_stage", b"(", _, b")"]);
        drop(spelled);
        self.print_directive(Keyword::Pragma, &words);
        match outcome {
            _ if names_stage => self.stage_pragma(words[2]),
            Ok(Some(pragma)) => self.emit_directive(Directive::Pragma(pragma), span),
            Err(problem) if self.printer.is_none() => self.report(Diagnostic::error(problem).primary(span, "")),
            _ => {}
        }
    }

    fn stage_pragma(&mut self, name: Token) {
        if matches!(self.stage, StageChoice::Forced(_)) {
            return;
        }
        let stage = find(&STAGE_NAMES, self.sources.spelling(name.span));
        let earlier = self.stage_pragma;
        self.stage_pragma.get_or_insert(name);
        let error = match (stage, earlier) {
            (_, Some(earlier)) if self.spelling(earlier) == self.spelling(name) => return,
            (_, Some(earlier)) => Diagnostic::error("two `shader_stage` pragmas name different stages")
                .secondary(earlier.span, "the first is here"),
            (None, _) => Diagnostic::error(format!("`{}` is not a shader stage", self.spelling(name)))
                .help(format!("the stages are {}", STAGE_NAMES.map(|(name, _)| name).join(", "))),
            _ if self.tokens.iter().any(|token| token.kind != TokenKind::Directive) => {
                Diagnostic::error("`#pragma shader_stage` must come before any code")
            }
            (Some(stage), None) => {
                self.stage = StageChoice::Default(stage);
                return;
            }
        };
        if self.printer.is_none() {
            self.fail(error.primary(name.span, ""));
        }
    }
}

fn is_line_end(token: Token) -> bool {
    matches!(token.kind, TokenKind::Newline | TokenKind::End)
}
