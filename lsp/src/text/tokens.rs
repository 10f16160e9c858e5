//! A file's tokens as they are written, whether or not they are active. A token is named by its position.

use std::ops::Range;

use frontend::{IncludeType, LexemeKind};

use super::File;

pub struct Token {
    pub kind: LexemeKind,
    pub range: Range<usize>,
    directive: Option<usize>,
}

pub struct Directive {
    /// From the `#` on.
    pub tokens: Range<usize>,
    /// The offset of the line's end.
    end: usize,
}

/// The tokens of a `#define`.
pub struct Define {
    pub name: usize,
    /// With their parentheses and commas.
    pub parameters: Range<usize>,
    pub body: Range<usize>,
}

#[derive(Default)]
pub(super) struct Tokens {
    tokens: Vec<Token>,
    comments: Vec<Range<usize>>,
    directives: Vec<Directive>,
}

impl Tokens {
    fn new(text: &str) -> Self {
        let mut all = Self::default();
        let (mut directive, mut starts_line) = (None::<usize>, true);
        for frontend::Lexeme { kind, range } in frontend::lexemes(text) {
            match kind {
                LexemeKind::Comment => all.comments.push(range),
                LexemeKind::Newline => {
                    if let Some(ended) = directive.take() {
                        all.directives[ended].end = range.start;
                    }
                    starts_line = true;
                }
                _ => {
                    if starts_line && text[range.clone()].starts_with('#') {
                        directive = Some(all.directives.len());
                        all.directives.push(Directive { tokens: all.tokens.len()..all.tokens.len(), end: text.len() });
                    }
                    if let Some(open) = directive {
                        all.directives[open].tokens.end += 1;
                    }
                    all.tokens.push(Token { kind, range, directive });
                    starts_line = false;
                }
            }
        }
        all
    }
}

impl File {
    fn lexed(&self) -> &Tokens {
        self.tokens.get_or_init(|| Tokens::new(&self.text))
    }

    /// All but comments.
    pub fn tokens(&self) -> &[Token] {
        &self.lexed().tokens
    }

    pub fn comments(&self) -> &[Range<usize>] {
        &self.lexed().comments
    }

    pub fn directives(&self) -> &[Directive] {
        &self.lexed().directives
    }

    /// Empty past the last token.
    pub fn spelling(&self, token: usize) -> &str {
        self.tokens().get(token).map_or("", |token| &self.text[token.range.clone()])
    }

    pub fn spelling_before(&self, token: usize) -> &str {
        token.checked_sub(1).map_or("", |previous| self.spelling(previous))
    }

    pub fn is_name(&self, token: usize) -> bool {
        self.tokens().get(token).is_some_and(|token| token.kind == LexemeKind::Name)
    }

    /// How many tokens start before the offset.
    pub fn tokens_before(&self, offset: usize) -> usize {
        self.tokens().partition_point(|token| token.range.start < offset)
    }

    /// The name that holds the offset, or ends there.
    pub fn name_at(&self, offset: usize) -> Option<usize> {
        let end = self.tokens_before(offset + 1);
        (end.saturating_sub(2)..end).rfind(|&token| self.is_name(token) && offset <= self.tokens()[token].range.end)
    }

    pub fn tokens_spelled<'a>(&'a self, name: &'a str) -> impl Iterator<Item = usize> + 'a {
        let starts = memchr::memmem::find_iter(self.text.as_bytes(), name);
        starts.filter_map(move |start| {
            let token = self.tokens_before(start);
            (self.spelling(token) == name && self.tokens()[token].range.start == start).then_some(token)
        })
    }

    pub fn has_word(&self, name: &str) -> bool {
        self.tokens_spelled(name).next().is_some()
    }

    pub fn is_in_comment(&self, offset: usize) -> bool {
        let before = &self.comments()[..self.comments().partition_point(|comment| comment.start < offset)];
        before.last().is_some_and(|comment| {
            let text = &self.text[comment.clone()];
            let is_closed = text.starts_with("/*") && text.ends_with("*/");
            offset < comment.end || offset == comment.end && !is_closed
        })
    }

    pub fn directive_of(&self, token: usize) -> Option<&Directive> {
        Some(&self.directives()[self.tokens().get(token)?.directive?])
    }

    pub fn directive_at(&self, offset: usize) -> Option<&Directive> {
        self.directive_of(self.tokens_before(offset).checked_sub(1)?).filter(|directive| offset <= directive.end)
    }

    /// Such as `define`.
    pub fn keyword_of(&self, directive: &Directive) -> &str {
        directive.tokens.clone().nth(1).map_or("", |token| self.spelling(token))
    }

    /// The number and the profile after `#version`. Either may be empty.
    pub fn version_line(&self) -> Option<(&str, &str)> {
        let directive = self.directives().iter().find(|directive| self.keyword_of(directive) == "version")?;
        let word = |position| directive.tokens.clone().nth(position).map_or("", |token| self.spelling(token));
        Some((word(2), word(3)))
    }

    pub fn define(&self, directive: &Directive) -> Option<Define> {
        let name = directive.tokens.clone().nth(2).filter(|_| self.keyword_of(directive) == "define")?;
        let mut body = name + 1..directive.tokens.end;
        if self.text[self.tokens()[name].range.end..].starts_with('(') {
            body.start = body.clone().find(|&token| self.spelling(token) == ")").map_or(body.end, |close| close + 1);
        }
        Some(Define { name, parameters: name + 1..body.start, body })
    }

    pub fn define_around(&self, token: usize) -> Option<Define> {
        self.define(self.directive_of(token)?)
    }

    /// If the token is a macro's parameter: its declaration, and then each use.
    pub fn macro_parameter(&self, token: usize) -> Option<Vec<usize>> {
        let define = self.define_around(token).filter(|define| token != define.name && self.is_name(token))?;
        let is_same = |other: &usize| self.spelling(*other) == self.spelling(token);
        let first = define.parameters.clone().find(is_same)?;
        Some((first..define.body.end).filter(is_same).collect())
    }

    /// Whether the token is a name that may stand for a declaration or a macro.
    pub fn may_refer(&self, token: usize) -> bool {
        let Some(directive) = self.directive_of(token) else { return self.is_name(token) };
        let has_names =
            matches!(self.keyword_of(directive), "define" | "undef" | "if" | "ifdef" | "ifndef" | "elif" | "line");
        let is_after_keyword = token > directive.tokens.start + 1;
        has_names && is_after_keyword && self.is_name(token) && self.macro_parameter(token).is_none()
    }

    /// The name in an `#include`, as far as it is written.
    pub fn included_name(&self, directive: &Directive) -> Option<(Range<usize>, IncludeType)> {
        let first = directive.tokens.clone().nth(2).filter(|_| self.keyword_of(directive) == "include")?;
        let start = self.tokens()[first].range.start;
        let (closer, kind) = match self.text.as_bytes()[start] {
            b'"' => ('"', IncludeType::Relative),
            b'<' => ('>', IncludeType::Standard),
            _ => return None,
        };
        let rest = &self.text[start + 1..directive.end];
        Some((start + 1..start + 1 + rest.find(closer).unwrap_or(rest.len()), kind))
    }

    /// The tokens before this one, nearest first: those of its own directive, or else those outside directives.
    fn preceding(&self, token: usize, directive: Option<&Directive>) -> impl Iterator<Item = usize> {
        let (first, is_code) = (directive.map_or(0, |directive| directive.tokens.start), directive.is_none());
        (first..token).rev().filter(move |&token| !is_code || self.directive_of(token).is_none())
    }

    /// The innermost `(` that is open at the offset, and the commas that divide its list so far.
    pub fn open_parenthesis(&self, offset: usize) -> Option<(usize, Vec<usize>)> {
        let (mut depth, mut commas) = (0, Vec::new());
        for token in self.preceding(self.tokens_before(offset), self.directive_at(offset)) {
            match self.spelling(token) {
                ";" | "{" | "}" => return None,
                ")" | "]" => depth += 1,
                "(" | "[" if depth > 0 => depth -= 1,
                "(" => return Some((token, commas.into_iter().rev().collect())),
                "[" => commas.clear(),
                "," if depth == 0 => commas.push(token),
                _ => {}
            }
        }
        None
    }

    /// Whether a qualifier's name comes at the offset, inside `layout(…)`.
    pub fn starts_layout_qualifier(&self, offset: usize) -> bool {
        matches!(self.spelling_before(self.tokens_before(offset)), "(" | ",")
            && self.open_parenthesis(offset).is_some_and(|(open, _)| self.spelling_before(open) == "layout")
    }

    /// The first token after the latest one that is among `ends`.
    pub fn start_of_run(&self, token: usize, ends: &[&str]) -> usize {
        let run = self.preceding(token, None).take_while(|&earlier| !ends.contains(&self.spelling(earlier)));
        run.last().unwrap_or(token)
    }

    /// The first token of the declaration, or the directive, that holds a name.
    pub fn start_of_declaration(&self, name: usize) -> usize {
        match self.directive_of(name) {
            Some(directive) => directive.tokens.start,
            None => self.start_of_run(name, &[";", "{", "}"]),
        }
    }
}
