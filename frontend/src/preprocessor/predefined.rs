//! The macros that exist without a `#define`. Each is looked up when its name is first met.

use hir::{Client, Span, Stage};

use super::Preprocessor;
use crate::tables::extensions::Extension;
use crate::token::{Token, TokenKind};

/// The version of GL_KHR_vulkan_glsl and of GL_ARB_gl_spirv.
const SEMANTICS_VERSION: u32 = 100;

#[derive(Clone, Copy)]
pub(super) enum Predefined {
    Number(u32),
    Line,
    File,
}

const STAGE_MACROS: [(&str, Stage); 6] = [
    ("GL_VERTEX_SHADER", Stage::Vertex),
    ("GL_TESSELLATION_CONTROL_SHADER", Stage::TessControl),
    ("GL_TESSELLATION_EVALUATION_SHADER", Stage::TessEvaluation),
    ("GL_GEOMETRY_SHADER", Stage::Geometry),
    ("GL_FRAGMENT_SHADER", Stage::Fragment),
    ("GL_COMPUTE_SHADER", Stage::Compute),
];

/// Whether the name of any predefined macro starts with this byte.
#[inline(always)]
pub(super) fn may_start_with(byte: u8) -> bool {
    matches!(byte, b'G' | b'V' | b'_')
}

impl Preprocessor<'_> {
    pub(super) fn predefined(&self, name: &[u8]) -> Option<Predefined> {
        let (version, dialect) = (self.version, self.options.dialect);
        let is_for = |client| !dialect.is_opengl() && self.options.target.client == client;
        let (is_defined, value) = match name {
            b"__LINE__" => return Some(Predefined::Line),
            b"__FILE__" => return Some(Predefined::File),
            b"__VERSION__" => (true, version.number.into()),
            b"VULKAN" => (is_for(Client::Vulkan), SEMANTICS_VERSION),
            _ if !name.starts_with(b"GL_") => return None,
            b"GL_SPIRV" => (is_for(Client::OpenGl), SEMANTICS_VERSION),
            b"GL_ES" => (version.es, 1),
            b"GL_core_profile" => (!version.es && version.number >= 150, 1),
            b"GL_compatibility_profile" => (self.is_compatibility, 1),
            b"GL_es_profile" => (version.es && version.number >= 300 && dialect.is_opengl(), 1),
            b"GL_FRAGMENT_PRECISION_HIGH" => (version.es || version.number >= 130, 1),
            _ => match STAGE_MACROS.iter().find(|(known, _)| known.as_bytes() == name) {
                Some(&(_, stage)) => (!version.es && self.known_stage() == Some(stage), 1),
                None => {
                    let extension = Extension::from_name(str::from_utf8(name).ok()?)?;
                    (extension.exists_in(dialect, version) && extension.defines_macro(version), 1)
                }
            },
        };
        is_defined.then_some(Predefined::Number(value))
    }

    /// What a predefined macro stands for where it is used.
    pub(super) fn predefined_token(&mut self, predefined: Predefined, place: Span) -> Option<Token> {
        let (spelling, value) = match predefined {
            Predefined::Number(number) => (number.to_string(), number),
            Predefined::Line => {
                let line = self.sources.locate(place.end - 1).line;
                (line.to_string(), line)
            }
            // As in glslc, it is a number to the compiler, and the file's name in preprocessed text.
            Predefined::File if self.printer.is_some() => {
                (super::print::file_operand(self.sources.locate(place.end - 1).name), self.source_number)
            }
            Predefined::File => (self.source_number.to_string(), self.source_number),
        };
        self.synthesize(spelling.as_bytes()).map(|token| Token { kind: TokenKind::Int, value, ..token })
    }
}
