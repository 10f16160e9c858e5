//! `#version`, and the versions that each target takes.

use hir::{Client, Span, Version};

use super::directive::Keyword;
use super::{Preprocessor, lexer};
use crate::token::{Token, TokenKind};
use crate::{Diagnostic, Dialect, Profile};

/// The version of a shader that states none.
const IMPLIED_VERSION: u32 = 110;

const DESKTOP_VERSIONS: [u32; 13] = [110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460];
const ES_VERSIONS: [u32; 4] = [100, 300, 310, 320];

/// Reads a version and profile written as one word, such as `450core` or `310es`.
pub fn parse_version_profile(text: &str) -> Option<(u32, Profile)> {
    let (number, profile) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let number = number.parse().ok().filter(|number| DESKTOP_VERSIONS.contains(number) || ES_VERSIONS.contains(number));
    number.zip(Profile::from_word(profile))
}

/// Why this version cannot be compiled to SPIR-V for `client`.
fn problem(number: u32, profile: Profile, client: Client) -> Option<String> {
    let is_es = ES_VERSIONS.contains(&number);
    Some(match profile {
        _ if !is_es && !DESKTOP_VERSIONS.contains(&number) => format!("there is no GLSL version {number}"),
        _ if is_es && number < 310 => "ES shaders for SPIR-V require version 310 or higher".to_owned(),
        Profile::Es if is_es => return None,
        _ if is_es => format!("version {number} needs the profile `es`"),
        Profile::Es => "only versions 310 and 320 have the profile `es`".to_owned(),
        Profile::Compatibility => "SPIR-V does not support the compatibility profile".to_owned(),
        Profile::Core if number < 150 => "versions before 150 have no profile".to_owned(),
        _ if client == Client::Vulkan && number < 140 => {
            "Desktop shaders for Vulkan SPIR-V require version 140 or higher".to_owned()
        }
        _ if client == Client::OpenGl && number < 330 => {
            "Desktop shaders for OpenGL SPIR-V require version 330 or higher".to_owned()
        }
        _ => return None,
    })
}

/// Why a dialect of OpenGL has no such version.
fn opengl_problem(number: u32, profile: Profile, dialect: Dialect) -> Option<String> {
    let is_es = ES_VERSIONS.contains(&number);
    Some(match profile {
        _ if !is_es && !DESKTOP_VERSIONS.contains(&number) => format!("there is no GLSL version {number}"),
        _ if dialect == Dialect::WebGl && !matches!(number, 100 | 300) => {
            "WebGL has versions 100 and 300 es".to_owned()
        }
        _ if dialect == Dialect::Shadertoy && number < 300 => "Shadertoy needs version 300 es or later".to_owned(),
        Profile::None if number < 150 => return None,
        _ if number < 150 => "versions before 150 have no profile".to_owned(),
        Profile::Es if is_es => return None,
        _ if is_es => format!("version {number} needs the profile `es`"),
        Profile::Es => "only versions 300, 310 and 320 have the profile `es`".to_owned(),
        _ => return None,
    })
}

/// The version of a shader that states none, if the dialect allows that.
fn default_version(dialect: Dialect) -> Option<(u32, Profile)> {
    match dialect {
        Dialect::Vulkan => None,
        Dialect::OpenGl => Some((IMPLIED_VERSION, Profile::None)),
        Dialect::OpenGlEs | Dialect::WebGl => Some((100, Profile::None)),
        Dialect::Shadertoy => Some((300, Profile::Es)),
    }
}

impl Preprocessor<'_> {
    /// Settles the version, at the start of the main file.
    pub(super) fn read_version(&mut self) {
        let written = self.version_directive();
        let (number, profile, span) = match (self.options.forced_version, written) {
            (Some((number, profile)), Some((written_number, written_profile, _))) => {
                if (number, profile) != (written_number, written_profile) && self.printer.is_none() {
                    let [forced, written] = [(number, profile), (written_number, written_profile)]
                        .map(|(number, profile)| format!("{number} {}", profile.word()).trim_end().to_owned());
                    self.report(Diagnostic::warning(format!(
                        "the version is forced to {forced}, but the source says {written}"
                    )));
                }
                (number, profile, Span::NONE)
            }
            (Some((number, profile)), None) => (number, profile, Span::NONE),
            (None, Some(written)) => written,
            (None, None) => match self.options.default_version.or(default_version(self.options.dialect)) {
                Some((number, profile)) => (number, profile, Span::NONE),
                None => return self.missing_version(),
            },
        };
        let problem = match self.options.dialect {
            Dialect::Vulkan => problem(number, profile, self.options.target.client),
            dialect => opengl_problem(number, profile, dialect),
        };
        if let Some(problem) = problem {
            return self.halt(Diagnostic::error(format!("#version: {problem}")).primary(span, ""));
        }
        self.version = Version { number: number as u16, es: ES_VERSIONS.contains(&number) };
        self.is_compatibility = profile == Profile::Compatibility;
        // Drivers continue lines in every version.
        self.has_line_continuation = self.version.es || number >= 420 || self.options.dialect.is_opengl();
        if let Some((_, _, span)) = written
            && profile == Profile::Es
        {
            let before = Span { start: self.sources.files[0].range.start, end: span.start };
            if !self.sources.spelling(before).iter().all(|&byte| lexer::is_blank(byte)) {
                let rule = "in GLSL ES, `#version` must be on the first line, with no comment before it";
                match self.options.dialect {
                    // Not every driver minds.
                    Dialect::OpenGl | Dialect::OpenGlEs => self.report(Diagnostic::warning(rule).primary(span, "")),
                    _ => self.error(span, rule),
                }
            }
        }
    }

    /// GLSL ES 100 has no `1.0f`.
    #[cold]
    pub(super) fn refuse_float_suffix(&mut self) {
        let is_suffixed = |token: &&Token| {
            matches!(token.kind, TokenKind::Float | TokenKind::LongFloat)
                && matches!(self.sources.spelling(token.span), [b'0'..=b'9' | b'.', .., b'f' | b'F'])
        };
        if let Some(token) = self.tokens.iter().find(is_suffixed) {
            self.error(token.span, "a suffix on a float needs `#version 300 es`");
        }
    }

    /// Reads `#version` if it is the first thing in the file.
    fn version_directive(&mut self) -> Option<(u32, Profile, Span)> {
        let hash = loop {
            match self.scan() {
                Token { kind: TokenKind::Comment, span, .. } => self.pass_comment(span),
                Token { kind: TokenKind::Newline, .. } => {}
                token => break token,
            }
        };
        if hash.kind != TokenKind::Hash || self.keyword().0 != Some(Keyword::Version) {
            if !self.halted {
                self.cursor.rewind(hash.span.start);
            }
            return None;
        }
        (self.in_directive, self.outermost) = (true, hash.span.start);
        let words = self.read_line();
        self.in_directive = false;
        self.print_directive(Keyword::Version, &words);
        let span = Span { end: words.last().map_or(hash.span.end, |last| last.span.end), ..hash.span };
        let written = match words[..] {
            [Token { kind: TokenKind::Int, value, .. }] => Some((value, Profile::None)),
            [Token { kind: TokenKind::Int, value, .. }, profile] => {
                Some(value).zip(Profile::from_word(&self.spelling(profile)))
            }
            _ => None,
        };
        if written.is_none() {
            let error = Diagnostic::error("expected a number after `#version`, and then perhaps `core` or `es`");
            self.halt(error.primary(span, ""));
        }
        written.map(|(number, profile)| (number, profile, span))
    }

    fn missing_version(&mut self) {
        let late = memchr::memmem::find(self.rest(), b"#version").map(|found| (self.cursor.position + found) as u32);
        let error = match late.filter(|&start| self.starts_line(start)) {
            Some(start) => Diagnostic::error("`#version` must be the first thing in the shader")
                .primary(Span { start, end: start + "#version".len() as u32 }, ""),
            None => {
                let problem = problem(IMPLIED_VERSION, Profile::None, self.options.target.client).unwrap_or_default();
                Diagnostic::error(format!("#version: {problem}")).help("start the shader with `#version 450`")
            }
        };
        self.halt(error);
    }
}
