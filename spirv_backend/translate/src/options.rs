//! What a user can choose about a translation.

use std::fmt;
use std::str::FromStr;

use crate::DEFAULT_SAMPLER_OFFSET;

/// How to translate. A language ignores what does not concern it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The name of the entry point, for a module that has several.
    pub entry_point: Option<String>,
    /// For [`split_samplers`](crate::split_samplers), in WGSL and MSL.
    pub sampler_offset: u32,
    /// Slots in place of those that the language's rule gives. The last choice for a resource holds.
    pub slots: Vec<SlotChoice>,
    /// Where the buffer that holds the push constants is bound.
    pub push_constants: Option<Place>,
    /// Whether the y of `gl_Position` is negated as it leaves the shader.
    pub flips_y: bool,
    /// The range of depth that `gl_Position` is converted to, from the other one.
    pub depth_range: Option<DepthRange>,
    /// Of HLSL.
    pub shader_model: Version,
    /// Of MSL.
    pub msl_version: Version,
    /// Whether the text says which line of the source each statement is from.
    pub writes_lines: bool,
    /// Whether resources that the code does not use are left out, once all have their slots.
    pub drops_unused_resources: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            entry_point: None,
            sampler_offset: DEFAULT_SAMPLER_OFFSET,
            slots: Vec::new(),
            push_constants: None,
            flips_y: false,
            depth_range: None,
            shader_model: Version { major: 6, minor: 2 },
            msl_version: Version { major: 2, minor: 4 },
            writes_lines: false,
            drops_unused_resources: false,
        }
    }
}

/// The range of depth in clip space, after division by w.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DepthRange {
    /// As in Vulkan, Direct3D, Metal and WebGPU. It parses from `zero-to-one`.
    ZeroToOne,
    /// As in OpenGL. It parses from `minus-one-to-one`.
    MinusOneToOne,
}

impl FromStr for DepthRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "zero-to-one" => Ok(DepthRange::ZeroToOne),
            "minus-one-to-one" => Ok(DepthRange::MinusOneToOne),
            _ => Err(format!("`{text}` is neither zero-to-one nor minus-one-to-one")),
        }
    }
}

/// A slot without its kind, which the resource decides. It parses from `INDEX` or `SPACE:INDEX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// WGSL's group or HLSL's register space. GLSL and MSL have none, and ignore it.
    pub space: u32,
    /// The binding, register or index.
    pub index: u32,
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (space, index) = text.split_once(':').unwrap_or(("0", text));
        match (space.parse(), index.parse()) {
            (Ok(space), Ok(index)) => Ok(Place { space, index }),
            _ => Err(format!("`{text}` is not of the form INDEX or SPACE:INDEX")),
        }
    }
}

/// The slot for one resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotChoice {
    /// The name of a variable or block, or `SET:BINDING`. A shader that has no such resource ignores the choice.
    pub resource: String,
    /// Where it is bound.
    pub place: Place,
}

/// A version of a language. It prints and parses as `6.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    /// Before the point.
    pub major: u8,
    /// After it.
    pub minor: u8,
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('.').map(|(major, minor)| (major.parse(), minor.parse())) {
            Some((Ok(major), Ok(minor))) => Ok(Version { major, minor }),
            _ => Err(format!("`{text}` is not of the form MAJOR.MINOR")),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
