//! The instructions that stand in for a row's own when `T` holds another kind of value.

use hir::{Intrinsic, ScalarType};
use spv::{AmdMinMax, Glsl, Kind, Op};

/// The intrinsic for components of this type.
#[inline]
pub(crate) fn for_components(intrinsic: Intrinsic, scalar: ScalarType) -> Intrinsic {
    if scalar.is_float() {
        return intrinsic;
    }
    match intrinsic {
        Intrinsic::Core(op) => Intrinsic::Core(opcode(op, scalar)),
        Intrinsic::Glsl(number) => Intrinsic::glsl(glsl(Glsl(number.into()), scalar)),
        Intrinsic::Extended(Kind::AmdMinMax, number) => {
            // Each float instruction is followed by its unsigned and its signed one.
            let step = if scalar.is_signed() { AmdMinMax::SMin3AMD } else { AmdMinMax::UMin3AMD };
            Intrinsic::Extended(Kind::AmdMinMax, number + (step.0 - AmdMinMax::FMin3AMD.0) as u8)
        }
        Intrinsic::Instruction { op, pointers, outputs } => {
            Intrinsic::Instruction { op: opcode(op, scalar), pointers, outputs }
        }
        Intrinsic::Subgroup(op, operation) => Intrinsic::Subgroup(opcode(op, scalar), operation),
        Intrinsic::Image(op, arguments) => Intrinsic::Image(opcode(op, scalar), arguments),
        _ => intrinsic,
    }
}

/// Rows of `the table's instruction => for signed, for unsigned`, and for some `, for Booleans`.
macro_rules! variants {
    (fn $name:ident($set:ident) { $($listed:ident => $signed:ident, $unsigned:ident $(, $boolean:ident)?;)* }) => {
        fn $name(listed: $set, scalar: ScalarType) -> $set {
            match listed {
                $(
                    $($set::$listed if scalar == ScalarType::Bool => $set::$boolean,)?
                    $set::$listed => if scalar.is_signed() { $set::$signed } else { $set::$unsigned },
                )*
                _ => listed,
            }
        }
    };
}

variants!(fn glsl(Glsl) {
    FAbs => SAbs, SAbs;
    FSign => SSign, SSign;
    FMin => SMin, UMin;
    FMax => SMax, UMax;
    FClamp => SClamp, UClamp;
    FindSMsb => FindSMsb, FindUMsb;
});

variants!(fn opcode(Op) {
    FOrdLessThan => SLessThan, ULessThan;
    FOrdLessThanEqual => SLessThanEqual, ULessThanEqual;
    FOrdGreaterThan => SGreaterThan, UGreaterThan;
    FOrdGreaterThanEqual => SGreaterThanEqual, UGreaterThanEqual;
    FOrdEqual => IEqual, IEqual, LogicalEqual;
    FUnordNotEqual => INotEqual, INotEqual, LogicalNotEqual;
    BitFieldSExtract => BitFieldSExtract, BitFieldUExtract;
    SDot => SDot, UDot;
    SDotAccSat => SDotAccSat, UDotAccSat;

    AtomicFAddEXT => AtomicIAdd, AtomicIAdd;
    AtomicFMinEXT => AtomicSMin, AtomicUMin;
    AtomicFMaxEXT => AtomicSMax, AtomicUMax;

    GroupNonUniformFAdd => GroupNonUniformIAdd, GroupNonUniformIAdd;
    GroupNonUniformFMul => GroupNonUniformIMul, GroupNonUniformIMul;
    GroupNonUniformFMin => GroupNonUniformSMin, GroupNonUniformUMin;
    GroupNonUniformFMax => GroupNonUniformSMax, GroupNonUniformUMax;
    GroupNonUniformBitwiseAnd => GroupNonUniformBitwiseAnd, GroupNonUniformBitwiseAnd, GroupNonUniformLogicalAnd;
    GroupNonUniformBitwiseOr => GroupNonUniformBitwiseOr, GroupNonUniformBitwiseOr, GroupNonUniformLogicalOr;
    GroupNonUniformBitwiseXor => GroupNonUniformBitwiseXor, GroupNonUniformBitwiseXor, GroupNonUniformLogicalXor;
    GroupFAdd => GroupIAdd, GroupIAdd;
    GroupFMin => GroupSMin, GroupUMin;
    GroupFMax => GroupSMax, GroupUMax;
    GroupFAddNonUniformAMD => GroupIAddNonUniformAMD, GroupIAddNonUniformAMD;
    GroupFMinNonUniformAMD => GroupSMinNonUniformAMD, GroupUMinNonUniformAMD;
    GroupFMaxNonUniformAMD => GroupSMaxNonUniformAMD, GroupUMaxNonUniformAMD;

    AbsISubINTEL => AbsISubINTEL, AbsUSubINTEL;
    IAddSatINTEL => IAddSatINTEL, UAddSatINTEL;
    ISubSatINTEL => ISubSatINTEL, USubSatINTEL;
    IAverageINTEL => IAverageINTEL, UAverageINTEL;
    IAverageRoundedINTEL => IAverageRoundedINTEL, UAverageRoundedINTEL;
    IMul32x16INTEL => IMul32x16INTEL, UMul32x16INTEL;
});
