//! The grammar of SPIR-V: opcodes, enumerants, their operands, and what a module needs to use them.
//!
//! Every enumeration is an open newtype, so a value that is newer than these tables still travels. Its constants have
//! the specification's names, without `Op`, and with `_` before a leading digit (`Dim::_2D`). They work in `match`.
//! The instructions of an extended set are an enumeration too, such as [`Glsl`].
//!
//! What an instruction means is in a table of its own, read through [`Op::class`], [`Op::effects`] and their neighbours.
//! [`limits`] has SPIR-V's limits, and [`since`] the minimum versions that the grammar does not give.
//!
//! ```
//! use shaderc_rs_spv::{BuiltIn, Capability, Enumerant, Op, Version};
//!
//! assert_eq!(Op::FAdd.row().unwrap().name(), "FAdd");
//! let row = BuiltIn::ViewIndex.row().unwrap();
//! assert_eq!(row.capabilities(), [Capability::MultiView]);
//! assert_eq!(row.extension_for(Version::V1_0), Some("SPV_KHR_multiview"));
//! assert_eq!(row.extension_for(Version::V1_3), None);
//! ```

#[macro_use]
mod define;
#[allow(non_upper_case_globals)]
#[rustfmt::skip]
mod rows;
pub mod limits;
mod pattern;
mod properties;
pub mod since;
mod table;

pub use pattern::Pattern;
pub use properties::{Class, Effects};
pub use rows::*;
pub use table::{Enumerant, Operand, Quantifier, Row};

use std::fmt;

/// The first word of every module.
pub const MAGIC_NUMBER: u32 = 0x0723_0203;

/// A version of SPIR-V, as the second word of a module holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u32);

impl Version {
    pub const V1_0: Self = Self::new(1, 0);
    pub const V1_1: Self = Self::new(1, 1);
    pub const V1_2: Self = Self::new(1, 2);
    pub const V1_3: Self = Self::new(1, 3);
    pub const V1_4: Self = Self::new(1, 4);
    pub const V1_5: Self = Self::new(1, 5);
    pub const V1_6: Self = Self::new(1, 6);
    /// Later than every version: the row comes only from an extension.
    pub const NEVER: Self = Self(u32::MAX);

    pub const fn new(major: u8, minor: u8) -> Self {
        Self((major as u32) << 16 | (minor as u32) << 8)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [_, major, minor, _] = self.0.to_be_bytes();
        write!(f, "{major}.{minor}")
    }
}

/// The names under which `OpExtInstImport` imports the extended instruction sets.
pub mod set {
    pub const GLSL: &str = "GLSL.std.450";
    pub const DEBUG_PRINTF: &str = "NonSemantic.DebugPrintf";
    pub const SHADER_DEBUG: &str = "NonSemantic.Shader.DebugInfo.100";
    pub const AMD_GCN: &str = "SPV_AMD_gcn_shader";
    pub const AMD_BALLOT: &str = "SPV_AMD_shader_ballot";
    pub const AMD_VERTEX_PARAMETER: &str = "SPV_AMD_shader_explicit_vertex_parameter";
    pub const AMD_MIN_MAX: &str = "SPV_AMD_shader_trinary_minmax";
    /// Sets whose name starts with this have no effect on what a module computes, and take only ids.
    pub const NON_SEMANTIC_PREFIX: &str = "NonSemantic.";
}

impl Kind {
    /// The enumeration of the instructions in the extended set called `name`.
    pub fn of_set(name: &str) -> Option<Kind> {
        Some(match name {
            set::GLSL => Kind::Glsl,
            set::DEBUG_PRINTF => Kind::DebugPrintf,
            set::AMD_GCN => Kind::AmdGcn,
            set::AMD_BALLOT => Kind::AmdBallot,
            set::AMD_VERTEX_PARAMETER => Kind::AmdVertexParameter,
            set::AMD_MIN_MAX => Kind::AmdMinMax,
            "NonSemantic.DebugBreak" => Kind::DebugBreak,
            "OpenCL.std" => Kind::OpenCl,
            "OpenCL.DebugInfo.100" => Kind::OpenClDebug,
            "DebugInfo" => Kind::LegacyDebug,
            _ if name.starts_with("NonSemantic.Shader.DebugInfo.") => Kind::ShaderDebug,
            _ => return None,
        })
    }

    /// Whether an operand of this kind is one id.
    pub const fn is_id(self) -> bool {
        matches!(self, Kind::IdResultType | Kind::IdResult | Kind::IdRef | Kind::IdScope | Kind::IdMemorySemantics)
    }
}

impl Op {
    /// Not SPIR-V: in the IR, an instruction from `GL_EXT_spirv_intrinsics` that the grammar does not describe.
    #[allow(non_upper_case_globals)]
    pub const Intrinsic: Op = Op(u16::MAX);
}
