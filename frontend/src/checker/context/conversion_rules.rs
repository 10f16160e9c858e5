//! Which scalar types convert implicitly (GLSL 4.60 §4.1.10, GL_EXT_shader_explicit_arithmetic_types).

use hir::ScalarType;

use crate::tables::extensions::{Extension, ExtensionSet};
use crate::tables::features::{Feature, Gate};

/// The families of conversions that the version and the extensions allow.
#[derive(Clone, Copy)]
pub(crate) struct Conversions {
    basic: bool,
    int_to_uint: bool,
    to_double: bool,
    from_int16: bool,
    from_float16: bool,
    explicit_types: bool,
}

impl Conversions {
    pub fn new(version: hir::Version, extensions: &ExtensionSet) -> Self {
        let allows = |feature| Gate::from(feature).is_open(version, extensions);
        Conversions {
            basic: allows(Feature::ImplicitConversions),
            int_to_uint: allows(Feature::IntToUint),
            to_double: allows(Feature::Double),
            from_int16: extensions.contains(Extension::AMD_gpu_shader_int16),
            from_float16: extensions.contains(Extension::AMD_gpu_shader_half_float),
            explicit_types: allows(Feature::ExplicitTypes),
        }
    }

    pub fn allow(self, from: ScalarType, to: ScalarType) -> bool {
        use ScalarType::*;
        let widens = match (from, to) {
            (I32, U32) => return self.int_to_uint || self.explicit_types,
            (BF16, F32 | F64) => return true,
            (E5M2 | E4M3 | E2M1 | E3M2 | E2M3, F16 | BF16 | F32 | F64) | (UE8M0 | MxInt8, BF16 | F32 | F64) => {
                return true;
            }
            (F16, F32 | F64) | (F32, F64) => true,
            (_, F16 | F32 | F64) => from.is_integer() && from.bits() <= to.bits(),
            _ => {
                from.is_integer()
                    && to.is_integer()
                    && (from.bits(), from.is_unsigned()) < (to.bits(), to.is_unsigned())
            }
        };
        let source_known = match from {
            I8 | U8 => false,
            I16 | U16 => self.from_int16 && (from, to) != (U16, I32),
            F16 => self.from_float16,
            _ => self.basic && (from, to) != (U32, I64),
        };
        widens && (self.explicit_types || source_known && (to != F64 || self.to_double))
    }
}
