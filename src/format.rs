//! The forms that a compile's result can take, and those of them that spell out SPIR-V's words.

use std::fmt::Write;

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
    /// WebGPU's shading language. This and the next two need the `naga` feature, and are always optimised.
    Wgsl,
    /// Metal's shading language.
    Msl,
    /// Direct3D's shading language.
    Hlsl,
}

/// Each format, its name, and the extension of a file that holds it.
const FORMATS: &[(Format, &str, &str)] = &[
    (Format::Spirv, "spirv", "spv"),
    (Format::Assembly, "asm", "spvasm"),
    (Format::Numbers, "num", "spv"),
    (Format::C, "c", "spv"),
    (Format::Rust, "rust", "rs"),
    (Format::Preprocessed, "preprocessed", "i"),
    (Format::Hir, "hir", "hir"),
    (Format::Wgsl, "wgsl", "wgsl"),
    (Format::Msl, "msl", "metal"),
    (Format::Hlsl, "hlsl", "hlsl"),
];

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
        FORMATS.iter().find(|row| row.0 == self).map_or("", |row| row.2)
    }
}

/// The words four to a line, between two brackets.
pub(crate) fn word_list(words: &[u32], open: &str, close: &str) -> String {
    let mut text = String::with_capacity(words.len() * 12 + 4) + open;
    for (index, word) in words.iter().enumerate() {
        let separator = match index {
            0 => "",
            _ if index % 4 == 0 => ",\n",
            _ => ",",
        };
        write!(text, "{separator}{word:#010x}").expect("a string takes any text");
    }
    text + close + "\n"
}
