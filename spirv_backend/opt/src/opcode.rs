//! One opcode for each operation, with GLSL.std.450 in a range of its own, and the algebraic facts about them.

use ir::spv::{Glsl, Op};

const FIRST_GLSL: u16 = 0xf000;

pub(crate) const fn from_glsl(instruction: Glsl) -> Op {
    Op(FIRST_GLSL + (instruction.0 & 0xff) as u16)
}

pub(crate) const fn as_glsl(op: Op) -> Option<Glsl> {
    if op.0 & 0xff00 == FIRST_GLSL { Some(Glsl((op.0 - FIRST_GLSL) as u32)) } else { None }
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
    FAbs SAbs FSign Floor Ceil Trunc Fract Pow Exp2 Sqrt InverseSqrt FMin UMin SMin FMax UMax SMax FClamp UClamp SClamp FMix
    SmoothStep Atan2 Fma Length Distance Normalize FindILsb
}

impl GlslOps for Op {}

/// `matches!` for a list of opcodes.
macro_rules! is_one_of {
    ($op:expr, $($name:ident)*) => {
        matches!($op, $(Op::$name)|*)
    };
}
pub(crate) use is_one_of;

#[inline]
pub(crate) fn is_access_chain(op: Op) -> bool {
    is_one_of!(op, AccessChain InBoundsAccessChain)
}

/// Whether the operation only takes composites apart or puts them together.
#[inline]
pub(crate) fn moves_data(op: Op) -> bool {
    is_one_of!(op, CompositeExtract CompositeInsert CompositeConstruct VectorShuffle)
}

/// Whether a float result is the same on every device, since nothing is rounded.
pub(crate) fn is_exact(op: Op) -> bool {
    moves_data(op)
        || is_one_of!(op, Load CopyObject Select Bitcast Transpose VectorExtractDynamic VectorInsertDynamic
            FNegate FAbs FSign Floor Ceil Trunc FMin FMax FClamp)
}

#[inline]
pub(crate) const fn is_commutative(op: Op) -> bool {
    is_one_of!(op, IAdd FAdd IMul FMul Dot BitwiseAnd BitwiseOr BitwiseXor LogicalAnd LogicalOr LogicalEqual
        LogicalNotEqual IEqual INotEqual FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual)
}

/// Whether each lane of the result depends on that lane of each vector operand alone.
#[inline]
pub(crate) fn is_lanewise(op: Op) -> bool {
    let within = |first: Op, last: Op| (first..=last).contains(&op);
    match as_glsl(op) {
        Some(glsl) => (Glsl::Round..=Glsl::InverseSqrt).contains(&glsl) || (Glsl::FMin..=Glsl::Fma).contains(&glsl),
        None => {
            within(Op::ConvertFToU, Op::QuantizeToF16)
                || within(Op::SNegate, Op::FMul)
                || within(Op::LogicalEqual, Op::FUnordGreaterThanEqual)
                || within(Op::ShiftRightLogical, Op::Not)
                || is_one_of!(op, FDiv FMod VectorTimesScalar IsNan IsInf)
        }
    }
}

/// Whether the integer operands may have either signedness, whatever the result's is.
#[inline]
pub(crate) fn ignores_signedness(op: Op) -> bool {
    is_one_of!(op, IAdd ISub IMul SNegate BitwiseAnd BitwiseOr BitwiseXor Not ShiftLeftLogical)
}

/// Roughly what one lane of the operation costs a GPU, in additions. Moving data between registers is free.
pub(crate) fn cost(op: Op) -> u32 {
    match as_glsl(op) {
        Some(Glsl::MatrixInverse | Glsl::Determinant) => 32,
        Some(glsl) if (Glsl::Round..=Glsl::Degrees).contains(&glsl) || (Glsl::FMin..=Glsl::Fma).contains(&glsl) => 1,
        Some(_) => 4,
        None if is_access_chain(op) => 0,
        None if is_one_of!(op, CompositeExtract CompositeInsert CompositeConstruct VectorShuffle Bitcast CopyObject FNegate) => {
            0
        }
        None if is_one_of!(op, MatrixTimesMatrix MatrixTimesScalar OuterProduct) => 32,
        None if is_one_of!(op, MatrixTimesVector VectorTimesMatrix UDiv SDiv UMod SMod SRem FMod FRem Dot) => 4,
        None if op == Op::FDiv => 2,
        None => 1,
    }
}
