//! The forms that a compile's result can take, and those of them that spell out SPIR-V's words.

use translate::{GlslVersion, Target};

/// What [`Compiler::compile`](crate::Compiler::compile) produces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// SPIR-V words. Every other format is text.
    #[default]
    Spirv,
    /// SPIR-V assembly, as `-S`.
    Assembly,
    /// The words in hexadecimal, between commas, as `-mfmt=num`.
    Numbers,
    /// The words as a C initialiser, as `-mfmt=c`.
    C,
    /// The words as a Rust array expression, for `&include!(…)`.
    Rust,
    /// The source after preprocessing, as `-E`.
    Preprocessed,
    /// The typed tree that the front end builds; after its passes, if the options ask for optimisation.
    Hir,
    /// WebGPU's shading language, with wgpu's extensions where the shader needs them. This and the next two need the
    /// `naga` feature.
    Wgsl,
    /// WebGPU's shading language as every browser has it.
    WebGpu,
    /// Metal's shading language.
    Msl,
    /// Direct3D 12's shading language.
    Hlsl,
    /// GLSL for OpenGL 3.3.
    Glsl330,
    /// GLSL for OpenGL 4.1, the last on macOS.
    Glsl410,
    /// GLSL for OpenGL 4.3.
    Glsl430,
    /// GLSL for OpenGL 4.6.
    Glsl460,
    /// GLSL for OpenGL ES 3.0 and WebGL 2.
    Glsl300Es,
    /// GLSL for OpenGL ES 3.1.
    Glsl310Es,
    /// GLSL for OpenGL ES 3.2.
    Glsl320Es,
}

/// A format, its name, the extension of a file that holds it, and the language that it translates to.
type Row = (Format, &'static str, &'static str, Option<Target>);

const fn glsl(number: u32, is_es: bool) -> Option<Target> {
    Some(Target::Glsl(GlslVersion { number, is_es }))
}

/// In the order of [`Format`].
const FORMATS: &[Row] = &[
    (Format::Spirv, "spirv", "spv", None),
    (Format::Assembly, "asm", "spvasm", None),
    (Format::Numbers, "num", "spv", None),
    (Format::C, "c", "spv", None),
    (Format::Rust, "rust", "rs", None),
    (Format::Preprocessed, "preprocessed", "i", None),
    (Format::Hir, "hir", "hir", None),
    (Format::Wgsl, "wgsl", "wgsl", Some(Target::Wgsl)),
    (Format::WebGpu, "webgpu", "wgsl", Some(Target::WebGpu)),
    (Format::Msl, "msl", "metal", Some(Target::Msl)),
    (Format::Hlsl, "hlsl", "hlsl", Some(Target::Hlsl)),
    (Format::Glsl330, "glsl330", "glsl", glsl(330, false)),
    (Format::Glsl410, "glsl410", "glsl", glsl(410, false)),
    (Format::Glsl430, "glsl430", "glsl", glsl(430, false)),
    (Format::Glsl460, "glsl460", "glsl", glsl(460, false)),
    (Format::Glsl300Es, "glsl300es", "glsl", glsl(300, true)),
    (Format::Glsl310Es, "glsl310es", "glsl", glsl(310, true)),
    (Format::Glsl320Es, "glsl320es", "glsl", glsl(320, true)),
];

const _: () = {
    let mut index = 0;
    while index < FORMATS.len() {
        assert!(FORMATS[index].0 as usize == index);
        index += 1;
    }
};

impl Format {
    /// The format that `--emit` means by `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        FORMATS.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    /// The name of every format.
    pub fn names() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().map(|row| row.1)
    }

    /// The extension of an output file, without its dot.
    pub fn extension(self) -> &'static str {
        FORMATS[self as usize].2
    }

    /// Whether it is another shading language.
    pub fn is_translation(self) -> bool {
        self.target().is_some()
    }

    pub(crate) fn target(self) -> Option<Target> {
        FORMATS[self as usize].3
    }
}

/// The words four to a line, between two brackets.
pub(crate) fn word_list(words: &[u32], open: &str, close: &str) -> String {
    const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";
    const WORDS_IN_LINE: usize = 4;
    const MOST_BYTES_OF_WORD: usize = ",\n0x07230203".len();
    let mut text = String::with_capacity(open.len() + words.len() * MOST_BYTES_OF_WORD + close.len()) + open;
    for (index, word) in words.iter().enumerate() {
        let separator = match index {
            0 => "",
            _ if index % WORDS_IN_LINE == 0 => ",\n",
            _ => ",",
        };
        text.push_str(separator);
        text.push_str("0x");
        // `write!` would take longer than the compile.
        for byte in word.to_be_bytes() {
            text.push(HEX_DIGITS[usize::from(byte >> 4)].into());
            text.push(HEX_DIGITS[usize::from(byte & 0xf)].into());
        }
    }
    text + close + "\n"
}
