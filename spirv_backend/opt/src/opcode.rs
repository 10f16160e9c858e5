//! Gives each instruction of GLSL.std.450 an opcode of its own, so that passes and rules treat it like a core one.

use ir::spv::{Class, Glsl, Op};

/// SPIR-V has no opcode from here on. The low byte is the number in GLSL.std.450.
const FIRST_GLSL: u16 = 0xf000;
const GLSL_NUMBER_BITS: u16 = 0xff;

pub(crate) const fn from_glsl(instruction: Glsl) -> Op {
    Op(FIRST_GLSL + (instruction.0 as u16 & GLSL_NUMBER_BITS))
}

#[inline]
pub(crate) const fn as_glsl(op: Op) -> Option<Glsl> {
    if op.0 & !GLSL_NUMBER_BITS == FIRST_GLSL { Some(Glsl((op.0 - FIRST_GLSL) as u32)) } else { None }
}

macro_rules! glsl_ops {
    ($($name:ident)*) => {
        /// Lets `Op::FAbs` and the like be written beside the core opcodes.
        #[allow(non_upper_case_globals)]
        pub(crate) trait GlslOps {
            $(const $name: Op = from_glsl(Glsl::$name);)*
        }
    };
}

glsl_ops! {
    FAbs SAbs Floor Fract Pow Exp2 Sqrt InverseSqrt FMin UMin SMin FMax UMax SMax FClamp UClamp SClamp FMix SmoothStep
    Atan2 Fma Length Distance Normalize FindILsb
}

impl GlslOps for Op {}

/// [`Op::is_exact`], for GLSL.std.450 too.
pub(crate) fn is_exact(op: Op) -> bool {
    match as_glsl(op) {
        Some(glsl) => glsl.is_exact(),
        None => op.is_exact(),
    }
}

/// [`Op::is_lanewise`], for GLSL.std.450 too.
#[inline]
pub(crate) fn is_lanewise(op: Op) -> bool {
    match as_glsl(op) {
        Some(glsl) => glsl.is_lanewise(),
        None => op.is_lanewise(),
    }
}

/// Roughly what one lane of the operation costs a GPU, in additions. Moving data between registers is free.
pub(crate) fn cost(op: Op) -> u32 {
    const SEVERAL_STEPS: u32 = 4;
    const WHOLE_MATRIX: u32 = 32;
    if let Some(glsl) = as_glsl(op) {
        return match glsl.class() {
            Class::Common => 1,
            Class::Matrix => WHOLE_MATRIX,
            _ => SEVERAL_STEPS,
        };
    }
    match op {
        _ if op.is_access_chain() || op.moves_data() => 0,
        Op::Bitcast | Op::CopyObject | Op::FNegate => 0,
        Op::FDiv => 2,
        _ if op.is_integer_division() => SEVERAL_STEPS,
        Op::MatrixTimesVector | Op::VectorTimesMatrix | Op::Dot | Op::FMod | Op::FRem => SEVERAL_STEPS,
        Op::MatrixTimesMatrix | Op::MatrixTimesScalar | Op::OuterProduct => WHOLE_MATRIX,
        _ => 1,
    }
}
