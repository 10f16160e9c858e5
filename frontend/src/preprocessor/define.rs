//! The table of macros, `#define` and `#undef`.

use std::ops::Range;

use hir::{Span, Symbol};

use super::predefined::{self, Predefined};
use super::{Preprocessor, lexer, push};
use crate::token::{Token, TokenKind};
use crate::{Diagnostic, search};

const MAX_PARAMETERS: usize = 256;
/// The table by symbol doubles, and gets this many entries more.
const SPARE_SYMBOLS: usize = 64;

#[derive(Default)]
pub(super) struct Macros {
    /// For each symbol, an index into `list` plus one, [`UNSEEN`] or [`UNDEFINED`].
    by_symbol: Vec<u32>,
    pub list: Vec<Macro>,
    /// The parameters and tokenised bodies of all macros.
    pub tokens: Vec<Token>,
}

/// Not defined by the source, but perhaps predefined.
const UNSEEN: u32 = 0;
const UNDEFINED: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Macro {
    /// The name in the definition.
    pub name: Span,
    /// A range of [`Macros::tokens`], for a function-like macro.
    pub parameters: Option<Range<usize>>,
    pub body: Body,
    /// A macro is not expanded inside its own expansion.
    pub expanding: bool,
}

#[derive(Clone)]
pub(super) enum Body {
    /// Not tokenised, because the macro has not been used yet.
    Text(Span),
    /// A range of [`Macros::tokens`].
    Tokens(Range<usize>),
    Predefined(Predefined),
}

impl Macros {
    /// A quick test that a name is no macro. It fails for a few names that are not, until they are looked up.
    #[inline(always)]
    pub fn is_plain(&self, name: Symbol, first_byte: u8) -> bool {
        match self.by_symbol.get(name.index()) {
            None | Some(&UNSEEN) => !predefined::may_start_with(first_byte),
            Some(&entry) => entry == UNDEFINED,
        }
    }

    /// The position in `list` of the macro that a name stands for, without a look at those that are predefined.
    pub fn defined(&self, name: Symbol) -> Option<usize> {
        match *self.by_symbol.get(name.index())? {
            UNSEEN | UNDEFINED => None,
            entry => Some(entry as usize - 1),
        }
    }

    /// For so many in all.
    pub fn make_room(&mut self, macros: usize, symbols: usize) {
        self.list.reserve(macros.saturating_sub(self.list.len()));
        self.tokens.reserve(macros.saturating_sub(self.tokens.len()));
        self.by_symbol.resize(symbols.max(self.by_symbol.len()), UNSEEN);
    }

    fn set(&mut self, name: Symbol, definition: Option<Macro>) -> Option<usize> {
        if name.index() >= self.by_symbol.len() {
            self.by_symbol.resize(name.index() * 2 + SPARE_SYMBOLS, UNSEEN);
        }
        let index = definition.map(|definition| push(&mut self.list, definition));
        self.by_symbol[name.index()] = index.map_or(UNDEFINED, |index| index + 1);
        index.map(|index| index as usize)
    }
}

impl Preprocessor<'_> {
    /// The index of the macro that a name stands for.
    #[inline]
    pub(super) fn find_macro(&mut self, name: Token) -> Option<usize> {
        match self.macros.by_symbol.get(name.symbol().index()) {
            None | Some(&UNSEEN) => self.find_predefined(name.symbol()),
            Some(&UNDEFINED) => None,
            Some(&entry) => Some(entry as usize - 1),
        }
    }

    fn find_predefined(&mut self, name: Symbol) -> Option<usize> {
        let body = self.predefined(self.names.bytes(name)).map(Body::Predefined);
        self.macros.set(name, body.map(|body| Macro { name: Span::NONE, parameters: None, body, expanding: false }))
    }

    pub(super) fn define(&mut self) {
        let Some(name) = self.macro_name("#define") else { return self.skip_line() };
        let mut parameters = None;
        if self.rest().first() == Some(&b'(') {
            self.cursor.position += 1;
            parameters = self.parameters();
            if parameters.is_none() {
                return self.skip_line();
            }
        }
        let body = self.body(parameters.clone());
        let earlier = self.find_macro(name);
        let index = self.macros.set(name.symbol(), Some(Macro { name: name.span, parameters, body, expanding: false }));
        let Some(index) = index else { return };
        self.record_macro(index);
        if let Some(earlier) = earlier
            && !self.same_definition(earlier, index)
        {
            let error = Diagnostic::error(format!("macro `{}` is redefined differently", self.spelling(name)));
            let error = error.primary(name.span, "").secondary(self.macros.list[earlier].name, "first defined here");
            self.fail(error.help("`#undef` it first"));
        }
    }

    pub(super) fn undefine(&mut self) {
        let Some(name) = self.macro_name("#undef") else { return self.skip_line() };
        self.record_macro_use(name);
        self.macros.set(name.symbol(), None);
        self.expect_line_end("#undef");
    }

    /// Reads the name that a directive defines or undefines, unless it is one that cannot be changed.
    fn macro_name(&mut self, directive: &str) -> Option<Token> {
        let name = self.expect_name(directive)?;
        let text = self.sources.spelling(name.span);
        let is_dynamic = matches!(text, b"__LINE__" | b"__FILE__" | b"__VERSION__");
        if text.starts_with(b"GL_") && !self.has_spirv_intrinsics || text == b"defined" || is_dynamic && self.version.es
        {
            self.error(name.span, format!("`{directive}` cannot change the reserved name `{}`", self.spelling(name)));
            return None;
        }
        let is_reserved = !self.has_spirv_intrinsics && text.windows(2).any(|pair| pair == b"__");
        // Such names are reserved for the layers under the shader, and whoever passes `-D` is one.
        if is_reserved && self.printer.is_none() && !self.is_in_command_line() {
            let text = format!("names with two underscores in a row are reserved: `{}`", self.spelling(name));
            self.report(Diagnostic::warning(text).primary(name.span, ""));
        }
        (!is_dynamic).then_some(name)
    }

    /// Reads a parameter list from after its opening parenthesis.
    fn parameters(&mut self) -> Option<Range<usize>> {
        let start = self.macros.tokens.len();
        let mut token = self.read();
        if token.kind == TokenKind::RightParen {
            return Some(start..start);
        }
        let problem = loop {
            let earlier = &self.macros.tokens[start..];
            match token.kind {
                TokenKind::Name if earlier.iter().any(|other| other.value == token.value) => {
                    break format!("macro parameter `{}` is declared twice", self.spelling(token));
                }
                TokenKind::Name if earlier.len() == MAX_PARAMETERS => {
                    break format!("over the limit of {MAX_PARAMETERS} macro parameters");
                }
                TokenKind::Name => self.macros.tokens.push(token),
                TokenKind::Dot => break "GLSL has no variadic macros".to_owned(),
                _ => break "expected the name of a macro parameter".to_owned(),
            }
            token = self.read();
            match token.kind {
                TokenKind::Comma => token = self.read(),
                TokenKind::RightParen => return Some(start..self.macros.tokens.len()),
                _ => break "expected `,` or `)` after a macro parameter".to_owned(),
            }
        };
        self.error(token.span, problem);
        None
    }

    /// Reads a macro's body. It stays text if it can hold no error and its end is plain to see.
    fn body(&mut self, parameters: Option<Range<usize>>) -> Body {
        let line = &self.rest()[..lexer::line_length(self.rest())];
        let length = search::find_any(b'/', b'"', b'#', line).unwrap_or(line.len());
        if length == line.len() || line[length..].starts_with(b"//") {
            let start = self.cursor.position as u32;
            self.cursor.position += length;
            return Body::Text(Span { start, end: start + length as u32 });
        }
        let start = self.macros.tokens.len();
        while let Some(token) = self.read_in_line() {
            self.push_body_token(token, parameters.clone());
        }
        if let Some((span, problem)) = misplaced_operator(&self.macros.tokens[start..]) {
            self.error(span, problem);
            self.macros.tokens.truncate(start);
        }
        Body::Tokens(start..self.macros.tokens.len())
    }

    fn push_body_token(&mut self, mut token: Token, parameters: Option<Range<usize>>) {
        if let (TokenKind::Name, Some(parameters)) = (token.kind, parameters)
            && let Some(position) = self.macros.tokens[parameters].iter().position(|name| name.value == token.value)
        {
            (token.kind, token.value) = (TokenKind::Parameter, position as u32);
        }
        self.macros.tokens.push(token);
    }

    /// A macro's body as a range of [`Macros::tokens`].
    #[inline]
    pub(super) fn body_tokens(&mut self, index: usize) -> Range<usize> {
        let start = self.macros.tokens.len();
        match self.macros.list[index].body {
            Body::Tokens(ref tokens) => return tokens.clone(),
            Body::Predefined(predefined) => {
                let token = self.predefined_token(predefined, self.outermost_span());
                self.macros.tokens.extend(token);
            }
            Body::Text(text) => {
                let mut position = text.start as usize;
                loop {
                    let token = lexer::scan_in_line(&self.sources.text, position, &mut self.names);
                    if token.span.start >= text.end {
                        break;
                    }
                    position = token.span.end as usize;
                    self.push_body_token(token, self.macros.list[index].parameters.clone());
                }
            }
        }
        self.macros.list[index].body = Body::Tokens(start..self.macros.tokens.len());
        start..self.macros.tokens.len()
    }

    /// Two definitions are the same if their tokens are spelled alike and have white space in the same places.
    fn same_definition(&mut self, first: usize, second: usize) -> bool {
        let bodies = [first, second].map(|index| self.body_tokens(index));
        let spelled =
            |tokens: Range<usize>| self.macros.tokens[tokens].iter().map(|token| self.sources.spelling(token.span));
        let gaps = |tokens: Range<usize>| {
            self.macros.tokens[tokens].windows(2).map(|pair| pair[0].span.end != pair[1].span.start)
        };
        let same_parameters = match [first, second].map(|index| self.macros.list[index].parameters.clone()) {
            [Some(first), Some(second)] => spelled(first).eq(spelled(second)),
            [first, second] => first == second,
        };
        let [first, second] = bodies;
        same_parameters && spelled(first.clone()).eq(spelled(second.clone())) && gaps(first).eq(gaps(second))
    }
}

/// The first `#` or `##` in a macro's body that lacks an operand.
fn misplaced_operator(body: &[Token]) -> Option<(Span, &'static str)> {
    body.iter().enumerate().find_map(|(index, token)| match (token.kind, body.get(index + 1).map(|next| next.kind)) {
        (TokenKind::Hash, Some(TokenKind::Parameter)) => None,
        (TokenKind::Hash, _) => Some((token.span, "`#` must be followed by a macro parameter")),
        (TokenKind::HashHash, None) => Some((token.span, "`##` needs a token after it")),
        (TokenKind::HashHash, _) if index == 0 => Some((token.span, "`##` needs a token before it")),
        _ => None,
    })
}
