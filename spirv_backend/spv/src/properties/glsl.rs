//! The properties of each instruction of GLSL.std.450: `Class [effects] {traits}: instructions;`.

use super::{Class, Effects, Properties, Traits};

properties! {
    Glsl;

    Common [] {LANEWISE, EXACT}: FAbs FSign Floor Ceil Trunc FMin FMax FClamp;
    Common [] {LANEWISE}: Round RoundEven SAbs SSign Fract Radians Degrees UMin SMin UMax SMax UClamp SClamp FMix IMix
        Step SmoothStep Fma;
    Transcendental [] {LANEWISE}: Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Atan2 Pow Exp Log Exp2
        Log2 Sqrt InverseSqrt;
    Matrix []: Determinant MatrixInverse;
    Exponent [] {HIGH_PRECISION}: FrexpStruct Ldexp;
    Exponent [GUARDED, WRITES]: Frexp;
    Packing [] {HIGH_PRECISION}: PackSnorm4x8 PackUnorm4x8 PackSnorm2x16 PackUnorm2x16 PackHalf2x16 PackDouble2x32
        UnpackSnorm2x16 UnpackUnorm2x16 UnpackHalf2x16 UnpackSnorm4x8 UnpackUnorm4x8 UnpackDouble2x32;
    Geometric []: Length Distance Cross Normalize FaceForward Reflect Refract;
    BitField []: FindILsb;
    BitField [] {HIGH_PRECISION}: FindSMsb FindUMsb;
    Interpolation [GUARDED, DERIVATIVE]: InterpolateAtCentroid InterpolateAtSample InterpolateAtOffset;
    Other []: ModfStruct NMin NMax NClamp;
    Other [GUARDED, WRITES]: Modf;
}
