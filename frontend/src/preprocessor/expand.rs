//! Macro expansion, by C's rules.
//!
//! A replacement is pushed on a stack of pending tokens, above a marker that makes its macro available again, and is
//! then read like any other input. Only the expansion of arguments recurses.

use std::ops::Range;

use hir::Span;
use smallvec::SmallVec;

use super::Preprocessor;
use super::define::{Body, Macro};
use crate::Diagnostic;
use crate::index::Expansion;
use crate::token::{Token, TokenKind};

/// The most tokens that macros may move in one compile, counting each argument and each replacement.
const MAX_EXPANDED_TOKENS: usize = 10_000_000;
/// The deepest nesting of macro invocations in arguments, and of operands in `#if`.
const MAX_NESTING: usize = 200;

/// One argument of an invocation, as ranges of [`Preprocessor::scratch`].
struct Argument {
    written: Range<usize>,
    expanded: Option<Range<usize>>,
}

type Arguments = SmallVec<[Argument; 8]>;

impl Preprocessor<'_> {
    /// Outputs a name from the current file, or all that it expands to.
    pub(super) fn expand_outermost(&mut self, name: Token) {
        self.outermost = name.span.start;
        let Some(index) = self.find_macro(name) else { return self.emit(name, name.span) };
        if let Some(token) = self.only_token(index)
            && self.index.is_none()
        {
            self.emit(token, name.span);
        } else if let Some(name) = self.invoke(name, index) {
            return self.emit(name, name.span);
        } else if self.index.is_some() {
            self.emit_and_record_pending();
        } else {
            self.emit_pending(|_| {});
        }
        self.sources.expansions.push((self.outermost_span(), self.macros.list[index].name));
    }

    /// What a macro stands for, if that is one token that is no macro, as with most constants and aliases of types.
    #[inline]
    fn only_token(&self, index: usize) -> Option<Token> {
        let Macro { parameters: None, body: Body::Tokens(body), .. } = &self.macros.list[index] else { return None };
        let &[token] = &self.macros.tokens[body.clone()] else { return None };
        self.is_plain(&token).then_some(token)
    }

    #[inline]
    fn is_plain(&self, token: &Token) -> bool {
        token.kind != TokenKind::Name
            || self.macros.is_plain(token.symbol(), self.sources.text[token.span.start as usize])
    }

    /// Outputs all that the pending tokens expand to, and tells `note` where each token is spelled.
    #[inline]
    fn emit_pending(&mut self, mut note: impl FnMut(Span)) {
        while let Some(token) = self.next_pending() {
            if let Some(token) = self.expand(token) {
                note(token.span);
                self.emit(token, self.place_of(token));
            }
        }
    }

    #[cold]
    fn emit_and_record_pending(&mut self) {
        let mut tokens = Vec::new();
        self.emit_pending(|spelling| tokens.push(spelling));
        let span = self.outermost_span();
        if let Some(index) = &mut self.index {
            index.expansions.push(Expansion { span, tokens });
        }
    }

    /// What has been read of the outermost invocation or directive.
    pub(super) fn outermost_span(&self) -> Span {
        Span { start: self.outermost, end: (self.cursor.position as u32).max(self.outermost + 1) }
    }

    /// A token's own span if it is written in the outermost invocation or directive, otherwise the whole of that.
    pub(super) fn place_of(&self, token: Token) -> Span {
        let outermost = self.outermost_span();
        if (outermost.start..=outermost.end).contains(&token.span.start) { token.span } else { outermost }
    }

    /// The end of an argument that is being expanded stays on the stack, however often it is read.
    #[inline]
    fn next_pending(&mut self) -> Option<Token> {
        loop {
            let token = *self.pending.last()?;
            if token.kind != TokenKind::End {
                self.pending.pop();
            }
            match token.kind {
                TokenKind::EndOfMacro => self.macros.list[token.value as usize].expanding = false,
                _ => return Some(token),
            }
        }
    }

    #[inline]
    pub(super) fn next_unexpanded(&mut self) -> Token {
        self.next_pending().unwrap_or_else(|| self.read())
    }

    pub(super) fn next_expanded(&mut self) -> Token {
        loop {
            let token = self.next_unexpanded();
            if let Some(token) = self.expand(token) {
                return token;
            }
        }
    }

    /// Makes the replacement pending if `token` starts an invocation, and otherwise hands it back.
    #[inline]
    fn expand(&mut self, token: Token) -> Option<Token> {
        if token.kind != TokenKind::Name {
            return Some(token);
        }
        match self.find_macro(token) {
            Some(index) => self.invoke(token, index),
            None => Some(token),
        }
    }

    fn invoke(&mut self, name: Token, index: usize) -> Option<Token> {
        let definition = &self.macros.list[index];
        match (&definition.body, definition.parameters.as_ref().map(Range::len)) {
            _ if definition.expanding => return Some(Token { kind: TokenKind::FinalName, ..name }),
            (&Body::Predefined(predefined), _) => {
                let token = self.predefined_token(predefined, self.place_of(name));
                self.pending.extend(token);
            }
            (_, None) => self.replace(index, &mut []),
            (_, Some(parameters)) => {
                if !self.eat_left_paren() {
                    return Some(name);
                }
                let base = self.scratch.len();
                let mut arguments = Arguments::new();
                match self.read_arguments(parameters, &mut arguments) {
                    Ok(()) => self.replace(index, &mut arguments),
                    Err(problem) => self.bad_invocation(name, index, &problem),
                }
                self.scratch.truncate(base);
            }
        }
        self.record_macro_use(name);
        None
    }

    fn eat_left_paren(&mut self) -> bool {
        match self.next_pending() {
            None => self.eat(TokenKind::LeftParen),
            Some(token) if token.kind == TokenKind::LeftParen => true,
            Some(token) => {
                if token.kind != TokenKind::End {
                    self.pending.push(token);
                }
                false
            }
        }
    }

    fn read_arguments(&mut self, parameters: usize, arguments: &mut Arguments) -> Result<(), String> {
        let (mut start, mut depth) = (self.scratch.len(), 0u32);
        loop {
            let token = self.next_unexpanded();
            match token.kind {
                TokenKind::End | TokenKind::Newline => return Err("has no closing parenthesis".to_owned()),
                TokenKind::Hash => return Err("has a directive among its arguments".to_owned()),
                TokenKind::Comma | TokenKind::RightParen if depth == 0 => {
                    let written = std::mem::replace(&mut start, self.scratch.len())..self.scratch.len();
                    let is_last = token.kind == TokenKind::RightParen;
                    // As in glslang, `F()` passes no argument, not an empty one.
                    if !(is_last && arguments.is_empty() && written.is_empty()) {
                        arguments.push(Argument { written, expanded: None });
                    }
                    if is_last {
                        break;
                    }
                    continue;
                }
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen => depth -= 1,
                _ => {}
            }
            self.scratch.push(token);
        }
        match arguments.len() {
            given if given == parameters => Ok(()),
            1 => Err(format!("has 1 argument, but the macro takes {parameters}")),
            given => Err(format!("has {given} arguments, but the macro takes {parameters}")),
        }
    }

    #[cold]
    fn bad_invocation(&mut self, name: Token, index: usize, problem: &str) {
        let error = Diagnostic::error(format!("this use of `{}` {problem}", self.spelling(name)));
        self.fail(error.primary(self.place_of(name), "").secondary(self.macros.list[index].name, "defined here"));
    }

    /// Makes a macro's body pending, with the arguments in place of the parameters.
    fn replace(&mut self, index: usize, arguments: &mut [Argument]) {
        let body = self.body_tokens(index);
        if !arguments.is_empty() {
            self.expand_arguments(&body, arguments);
        }
        let start = self.scratch.len();
        self.substitute(body, arguments);
        if self.spend(self.scratch.len() - start + 1) {
            self.macros.list[index].expanding = true;
            self.pending.push(Token { kind: TokenKind::EndOfMacro, value: index as u32, span: Span::NONE });
            self.pending.extend(self.scratch[start..].iter().rev());
        }
        self.scratch.truncate(start);
    }

    /// Expands the arguments that the body uses other than as operands of `#` or `##`.
    fn expand_arguments(&mut self, body: &Range<usize>, arguments: &mut [Argument]) {
        for position in body.clone() {
            let token = self.macros.tokens[position];
            if token.kind == TokenKind::Parameter && !self.is_operand(position, body) {
                let argument = &mut arguments[token.value as usize];
                if argument.expanded.is_none() {
                    argument.expanded = Some(self.expand_argument(argument.written.clone()));
                }
            }
        }
    }

    /// Whether the token at this position of a body is an operand of `#` or `##`, which take arguments as written.
    fn is_operand(&self, position: usize, body: &Range<usize>) -> bool {
        let kind = |position| body.contains(&position).then(|| self.macros.tokens[position].kind);
        matches!(kind(position.wrapping_sub(1)), Some(TokenKind::Hash | TokenKind::HashHash))
            || kind(position + 1) == Some(TokenKind::HashHash)
    }

    fn expand_argument(&mut self, written: Range<usize>) -> Range<usize> {
        if self.scratch[written.clone()].iter().all(|token| self.is_plain(token))
            || !self.spend(written.len())
            || !self.descend()
        {
            return written;
        }
        self.pending.push(Token { kind: TokenKind::End, value: 0, span: Span::NONE });
        self.pending.extend(self.scratch[written].iter().rev());
        let start = self.scratch.len();
        loop {
            let token = self.next_expanded();
            if token.kind == TokenKind::End {
                break;
            }
            self.scratch.push(token);
        }
        self.pending.pop();
        self.nesting -= 1;
        start..self.scratch.len()
    }

    /// Appends a macro's replacement to the scratch stack.
    fn substitute(&mut self, body: Range<usize>, arguments: &[Argument]) {
        // Where the latest operand starts, to tell whether it is empty.
        let mut operand = self.scratch.len();
        let mut pasting = false;
        let mut positions = body.clone();
        while let Some(position) = positions.next() {
            let (token, start) = (self.macros.tokens[position], self.scratch.len());
            match token.kind {
                TokenKind::HashHash => {
                    pasting = true;
                    continue;
                }
                TokenKind::Hash => {
                    positions.next();
                    self.stringify(arguments[self.macros.tokens[position + 1].value as usize].written.clone());
                }
                TokenKind::Parameter => {
                    let argument = &arguments[token.value as usize];
                    let tokens = match &argument.expanded {
                        Some(expanded) if !self.is_operand(position, &body) => expanded,
                        _ => &argument.written,
                    };
                    self.scratch.extend_from_within(tokens.clone());
                    if self.scratch.len() > MAX_EXPANDED_TOKENS {
                        self.spend(self.scratch.len());
                        return;
                    }
                }
                _ => self.scratch.push(token),
            }
            if !std::mem::take(&mut pasting) {
                operand = start;
            } else if operand < start && start < self.scratch.len() {
                self.paste(start);
            }
        }
    }

    /// Joins the scratch token at `right` to the one before it.
    fn paste(&mut self, right: usize) {
        let spelling = [right - 1, right].map(|at| self.sources.spelling(self.scratch[at].span));
        let spelling: SmallVec<[u8; 64]> = spelling.into_iter().flatten().copied().collect();
        match self.synthesize(&spelling) {
            Some(token) if !matches!(token.kind, TokenKind::Stray) => {
                self.scratch[right - 1] = token;
                self.scratch.remove(right);
            }
            _ => {
                let [left, right] = [right - 1, right].map(|at| self.spelling(self.scratch[at]).into_owned());
                self.error(self.outermost_span(), format!("pasting `{left}` and `{right}` does not give one token"));
            }
        }
    }

    fn stringify(&mut self, argument: Range<usize>) {
        let mut spelling = vec![b'"'];
        let mut previous_end = None;
        for token in &self.scratch[argument] {
            if previous_end.is_some_and(|end| end != token.span.start) {
                spelling.push(b' ');
            }
            previous_end = Some(token.span.end);
            for &byte in self.sources.spelling(token.span) {
                if matches!(byte, b'"' | b'\\') {
                    spelling.push(b'\\');
                }
                spelling.push(byte);
            }
            if spelling.len() > super::input::MAX_SOURCE_BYTES {
                break;
            }
        }
        spelling.push(b'"');
        let string = self.synthesize(&spelling);
        self.scratch.extend(string);
    }

    /// Counts tokens against the limit, and tells whether work may go on.
    #[inline]
    fn spend(&mut self, tokens: usize) -> bool {
        self.expanded_tokens += tokens;
        if self.expanded_tokens > MAX_EXPANDED_TOKENS {
            let text = format!("macro expansion is over the limit of {MAX_EXPANDED_TOKENS} tokens");
            self.halt(Diagnostic::error(text).primary(self.outermost_span(), ""));
        }
        !self.halted
    }

    /// Enters one more level of nesting, unless that is over the limit.
    pub(super) fn descend(&mut self) -> bool {
        if self.nesting == MAX_NESTING {
            let text = format!("macro arguments or `#if` operands are nested over the limit of {MAX_NESTING} deep");
            self.halt(Diagnostic::error(text).primary(self.outermost_span(), ""));
            return false;
        }
        self.nesting += 1;
        true
    }
}
