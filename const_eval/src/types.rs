//! The numeric and image types that both IRs describe in the same way. Each prints as GLSL spells it.

use std::fmt;

use spv::FPEncoding;

use crate::ScalarType;

/// For each [`ScalarType`]: its name, the prefix of the vectors, matrices and images over it, and the encoding of a
/// float that is not IEEE's.
const SCALARS: [(&str, &str, Option<FPEncoding>); ScalarType::ALL.len()] = [
    ("bool", "b", None),
    ("int8_t", "i8", None),
    ("int16_t", "i16", None),
    ("int", "i", None),
    ("int64_t", "i64", None),
    ("uint8_t", "u8", None),
    ("uint16_t", "u16", None),
    ("uint", "u", None),
    ("uint64_t", "u64", None),
    ("float16_t", "f16", None),
    ("float", "", None),
    ("double", "d", None),
    ("bfloat16_t", "bf16", Some(FPEncoding::BFloat16KHR)),
    ("floate5m2_t", "fe5m2", Some(FPEncoding::Float8E5M2EXT)),
    ("floate4m3_t", "fe4m3", Some(FPEncoding::Float8E4M3EXT)),
    ("floate2m1_t", "fe2m1", Some(FPEncoding::Float4E2M1EXT)),
    ("floate3m2_t", "fe3m2", Some(FPEncoding::Float6E3M2EXT)),
    ("floate2m3_t", "fe2m3", Some(FPEncoding::Float6E2M3EXT)),
    ("floatue8m0_t", "fue8m0", Some(FPEncoding::Float8UnsignedE8M0EXT)),
    ("floatmxint8_t", "fmxint8", Some(FPEncoding::MXInt8EXT)),
];

impl ScalarType {
    /// As in `uint8_t`.
    pub fn glsl_name(self) -> &'static str {
        SCALARS[self as usize].0
    }

    /// What stands before `vec`, `mat` or `sampler`, as in `u8`.
    pub fn glsl_prefix(self) -> &'static str {
        SCALARS[self as usize].1
    }

    /// SPIR-V's name for a float format that is not IEEE's.
    #[inline]
    pub fn encoding(self) -> Option<FPEncoding> {
        SCALARS[self as usize].2
    }

    /// The bytes that a value takes in a buffer, where a `bool` is a word.
    pub fn stored_bytes(self) -> u32 {
        if self == ScalarType::Bool { 4 } else { self.bits().div_ceil(8) }
    }
}

impl fmt::Display for ScalarType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.glsl_name())
    }
}

/// A scalar, vector or matrix type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: ScalarType,
    /// 1 unless it is a matrix.
    pub columns: u32,
    /// The size of a vector or column; 1 for a scalar.
    pub rows: u32,
}

impl Numeric {
    #[inline]
    pub const fn components(self) -> u32 {
        self.columns * self.rows
    }

    #[inline]
    pub const fn is_matrix(self) -> bool {
        self.columns > 1
    }

    /// How many locations a stage input or output of this type takes. A location holds four 32-bit components, so a
    /// vector of three or four 64-bit ones takes two (GLSL 4.60 §4.4.1).
    #[inline]
    pub const fn locations(self) -> u32 {
        let is_wide = self.scalar.bits() == 64 && self.rows > 2;
        if is_wide { self.columns * 2 } else { self.columns }
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = self.scalar.glsl_prefix();
        match (self.columns, self.rows) {
            (1, 1) => f.write_str(self.scalar.glsl_name()),
            (1, rows) => write!(f, "{prefix}vec{rows}"),
            (columns, rows) if columns == rows => write!(f, "{prefix}mat{rows}"),
            (columns, rows) => write!(f, "{prefix}mat{columns}x{rows}"),
        }
    }
}

/// A texture, storage image or attachment type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub class: ImageClass,
    pub dim: Dim,
    pub sampled: ScalarType,
    pub arrayed: bool,
    pub multisampled: bool,
    pub shadow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageClass {
    /// `sampler2D`
    Combined,
    /// `texture2D`
    Texture,
    /// `image2D`
    Storage,
    /// `subpassInput`
    Subpass,
    /// `attachmentEXT`
    Attachment,
}

/// The shape of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dim {
    D1,
    D2,
    D3,
    Cube,
    Rect,
    Buffer,
}

impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = self.sampled.glsl_prefix();
        let samples = if self.multisampled { "MS" } else { "" };
        let class = match self.class {
            ImageClass::Combined => "sampler",
            ImageClass::Texture => "texture",
            ImageClass::Storage => "image",
            ImageClass::Subpass => return write!(f, "{prefix}subpassInput{samples}"),
            ImageClass::Attachment => return write!(f, "{prefix}attachmentEXT"),
        };
        let dim = match self.dim {
            Dim::D1 => "1D",
            Dim::D2 => "2D",
            Dim::D3 => "3D",
            Dim::Cube => "Cube",
            Dim::Rect => "2DRect",
            Dim::Buffer => "Buffer",
        };
        let array = if self.arrayed { "Array" } else { "" };
        let shadow = if self.shadow { "Shadow" } else { "" };
        write!(f, "{prefix}{class}{dim}{samples}{array}{shadow}")
    }
}
