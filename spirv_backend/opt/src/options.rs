//! What a caller can ask of the optimiser.

use std::fmt;
use std::str::FromStr;

/// How to optimise a module. The default is `-O`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub pipeline: Pipeline,
    /// Keeps sources, lines and the names of what survives (`-g`).
    pub keep_debug_info: bool,
    /// With that, keeps `NonSemantic.Shader.DebugInfo.100` too.
    pub keep_debug_instructions: bool,
    /// Keeps unused specialization constants.
    pub preserve_spec_constants: bool,
    /// Keeps unused descriptors (`-fpreserve-bindings`).
    pub preserve_bindings: bool,
    /// Keeps unused inputs, for a language that matches stages by position.
    pub preserve_inputs: bool,
    /// Keeps the names that reflection shows, even without debug information (`-fpreserve-names`).
    pub preserve_names: bool,
    /// New defaults for specialization constants. An id that the module lacks is ignored, as a driver would.
    pub specializations: Vec<Specialization>,
    pub freeze: Freeze,
}

impl Options {
    pub(crate) fn has_passes(&self) -> bool {
        !matches!(&self.pipeline, Pipeline::Passes(passes) if passes.is_empty())
    }
}

/// Which passes run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Pipeline {
    /// `-O`: every call is inlined.
    #[default]
    Performance,
    /// `-Os`: calls are kept where that is smaller.
    Size,
    /// Constants are specialized, then these run once each, in order. With none, this is `-O0`.
    Passes(Vec<Pass>),
}

/// A value for the specialization constant with this `SpecId`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Specialization {
    pub id: u32,
    pub value: SpecValue,
}

/// The constant's own type decides how a value is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SpecValue {
    /// `true`, `false`, a decimal or `0x` integer, or a float.
    Text(String),
    /// Little-endian, as in `VkSpecializationInfo`: as many bytes as the type has, and four for a bool.
    Bytes(Vec<u8>),
}

/// Which specialization constants become ordinary ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Freeze {
    #[default]
    None,
    /// Those in [`Options::specializations`].
    Given,
    All,
}

impl Freeze {
    /// Reads `none`, `given` or `all`.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "none" => Some(Self::None),
            "given" => Some(Self::Given),
            "all" => Some(Self::All),
            _ => None,
        }
    }
}

/// Parses `ID=VALUE`.
impl FromStr for Specialization {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = |(id, value): (&str, &str)| {
            Some(Specialization { id: id.trim().parse().ok()?, value: SpecValue::Text(value.trim().into()) })
        };
        text.split_once('=').and_then(parse).ok_or_else(|| Error::MalformedSpecialization(text.into()))
    }
}

macro_rules! passes {
    ($($(#[$doc:meta])* $pass:ident = $name:literal,)*) => {
        /// One transformation. It prints and parses as its name on the command line.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Pass {
            $($(#[$doc])* $pass,)*
        }

        impl Pass {
            pub const ALL: &[Pass] = &[$(Pass::$pass),*];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Pass::$pass => $name,)*
                }
            }
        }
    };
}

passes! {
    /// Drops debug information, and the globals that nothing uses.
    Strip = "strip",
    /// Sets, freezes and folds specialization constants.
    Specialize = "specialize",
    /// Replaces calls by the callee's body.
    Inline = "inline",
    /// Turns variables into SSA values.
    Promote = "promote",
    /// Folds, rewrites, shares and hoists instructions, forwards loads and drops overwritten stores.
    Simplify = "simplify",
    /// Turns small branches into selects, and joins blocks.
    SimplifyCfg = "simplify-cfg",
    /// Removes what no effect depends on.
    Dce = "dce",
    /// Unrolls counted loops that ask for it or get smaller.
    Unroll = "unroll",
    /// Reads an array from where it was copied, or from a constant table.
    ForwardArrays = "forward-arrays",
    /// Packs instructions that have one use into their user.
    Combine = "combine",
}

impl fmt::Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Pass {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Pass::ALL.iter().copied().find(|pass| pass.name() == name).ok_or_else(|| Error::UnknownPass(name.into()))
    }
}

/// A mistake in the options. Optimising itself never fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    UnknownPass(String),
    MalformedSpecialization(String),
    /// The value does not fit the constant with this id, whose type is described.
    WrongSpecValue {
        id: u32,
        expected: String,
    },
    /// Specializing makes this size zero or negative.
    SizeBelowOne(&'static str),
    /// Specializing makes an array outgrow its offset, stride or locations, as described.
    Overlap(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::UnknownPass(name) => {
                let names: Vec<_> = Pass::ALL.iter().map(|pass| pass.name()).collect();
                write!(f, "unknown pass `{name}`; the passes are {}", names.join(", "))
            }
            Error::MalformedSpecialization(text) => write!(f, "`{text}` is not of the form ID=VALUE"),
            Error::SizeBelowOne(what) => write!(f, "with these specialization constants, {what} is less than 1"),
            Error::Overlap(what) => write!(
                f,
                "with these specialization constants, {what}: a layout is fixed at the default length of its arrays"
            ),
            Error::WrongSpecValue { id, expected } => {
                write!(f, "the value for specialization constant {id} is not {expected}")
            }
        }
    }
}

impl std::error::Error for Error {}
