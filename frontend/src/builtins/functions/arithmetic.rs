//! The functions that compute a value from their arguments alone, and derivatives and interpolation.
//!
//! A row over several kinds of number names the instruction for floats, or else for signed integers;
//! [`super::variants`] has the others.

use hir::{Intrinsic, ScalarType::*, Stages};
use spv::{AmdGcn, AmdMinMax, AmdVertexParameter, Glsl, Kind, Op};

use super::row::*;
use crate::builtins::availability::*;
use crate::tables::extensions::Extension::*;

const NO_DOUBLES: Domain = of(&[F16, F32]);
const BIT_FIELDS: Domain = of(&[I32, U32]);
const NARROW_BIT_FIELDS: Domain = of(&[I8, U8, I16, U16]);
const INTEL_INTEGERS: Domain = of(&[I16, I32, I64, U16, U32, U64]).no_long_vectors();
const TRINARY: Domain = of(&[F16, F32, I16, I32, U16, U32]).no_long_vectors();
const INTERPOLANTS: Domain = FLOATS.no_long_vectors();
/// GL_EXT_long_vector has the integer functions for every width.
const LONG_SIGNED: Domain = of(&[I8, I16, I64]).only(Shapes::LONG);
const LONG_UNSIGNED: Domain = of(&[U8, U16, U64]).only(Shapes::LONG);
const LONG_WIDE: Domain = of(&[I64, U64]).only(Shapes::LONG);
const DOT_SIGNED: Domain = SIGNED_INTEGERS.only(Shapes::SHORT);

const WIDE: Parameter = plain(Pattern::Accumulator);
const TRANSPOSED: Parameter = plain(Pattern::Transposed);
const OUTER_PRODUCT: Parameter = plain(Pattern::OuterProduct);
const BOOL_T: Parameter = like(Bool);

const BITCAST: Intrinsic = core(Op::Bitcast);

const SHADER_5: Availability = since(400, 310).or(&[ARB_gpu_shader5, NV_gpu_shader5]).from(150, 0);
const FINE_DERIVATIVES: Availability = since(450, NEVER).or(&[ARB_derivative_control]).from(400, NEVER);

functions! {
    ALWAYS => {
        radians(T) -> T                      where NO_DOUBLES => glsl(Glsl::Radians);
        degrees(T) -> T                      where NO_DOUBLES => glsl(Glsl::Degrees);
        sin(T) -> T                          where NO_DOUBLES => glsl(Glsl::Sin);
        cos(T) -> T                          where NO_DOUBLES => glsl(Glsl::Cos);
        tan(T) -> T                          where NO_DOUBLES => glsl(Glsl::Tan);
        asin(T) -> T                         where NO_DOUBLES => glsl(Glsl::Asin);
        acos(T) -> T                         where NO_DOUBLES => glsl(Glsl::Acos);
        atan(T, T) -> T                      where NO_DOUBLES => glsl(Glsl::Atan2);
        atan(T) -> T                         where NO_DOUBLES.and_cooperative() => glsl(Glsl::Atan);

        pow(T, T) -> T                       where NO_DOUBLES => glsl(Glsl::Pow);
        exp(T) -> T                          where NO_DOUBLES.and_cooperative() => glsl(Glsl::Exp);
        log(T) -> T                          where NO_DOUBLES.and_cooperative() => glsl(Glsl::Log);
        exp2(T) -> T                         where NO_DOUBLES => glsl(Glsl::Exp2);
        log2(T) -> T                         where NO_DOUBLES => glsl(Glsl::Log2);
        sqrt(T) -> T                         where FLOATS => glsl(Glsl::Sqrt);
        inversesqrt(T) -> T                  where FLOATS => glsl(Glsl::InverseSqrt);

        abs(T) -> T                          where FLOATS.or(SIGNED_INTEGERS) => glsl(Glsl::FAbs);
        sign(T) -> T                         where FLOATS.or(SIGNED_INTEGERS) => glsl(Glsl::FSign);
        floor(T) -> T                        where FLOATS => glsl(Glsl::Floor);
        ceil(T) -> T                         where FLOATS => glsl(Glsl::Ceil);
        fract(T) -> T                        where FLOATS => glsl(Glsl::Fract);
        mod(T, T) -> T                       where FLOATS => core(Op::FMod);
        mod(T, SPLAT) -> T                   where FLOATS.vectors() => core(Op::FMod);
        min(T, T) -> T                       where NUMBERS.and_cooperative() => glsl(Glsl::FMin);
        min(T, SPLAT) -> T                   where NUMBERS.vectors() => glsl(Glsl::FMin);
        max(T, T) -> T                       where NUMBERS.and_cooperative() => glsl(Glsl::FMax);
        max(T, SPLAT) -> T                   where NUMBERS.vectors() => glsl(Glsl::FMax);
        clamp(T, T, T) -> T                  where NUMBERS.and_cooperative() => glsl(Glsl::FClamp);
        clamp(T, SPLAT, SPLAT) -> T          where NUMBERS.vectors() => glsl(Glsl::FClamp);
        mix(T, T, T) -> T                    where FLOATS => glsl(Glsl::FMix);
        mix(T, T, SPLAT) -> T                where FLOATS.vectors() => glsl(Glsl::FMix);
        step(T, T) -> T                      where FLOATS.and_cooperative() => glsl(Glsl::Step);
        step(SPLAT, T) -> T                  where FLOATS.vectors() => glsl(Glsl::Step);
        smoothstep(T, T, T) -> T             where FLOATS => glsl(Glsl::SmoothStep);
        smoothstep(SPLAT, SPLAT, T) -> T     where FLOATS.vectors() => glsl(Glsl::SmoothStep);

        length(T) -> S                       where FLOATS => glsl(Glsl::Length);
        distance(T, T) -> S                  where FLOATS => glsl(Glsl::Distance);
        dot(T, T) -> S                       where FLOATS.or(of(&[BF16])).vectors() => core(Op::Dot);
        dot(T, T) -> T                       where FLOATS.scalar() => core(Op::FMul);
        cross(T, T) -> T                     where FLOATS.only(Shapes::VEC3) => glsl(Glsl::Cross);
        normalize(T) -> T                    where FLOATS => glsl(Glsl::Normalize);
        faceforward(T, T, T) -> T            where FLOATS => glsl(Glsl::FaceForward);
        reflect(T, T) -> T                   where FLOATS => glsl(Glsl::Reflect);
        refract(T, T, S) -> T                where FLOATS => glsl(Glsl::Refract);

        matrixCompMult(T, T) -> T            where FLOATS.matrices() => Intrinsic::ComponentProduct;

        lessThan(T, T) -> BOOL_T             where NUMBERS.vectors() => core(Op::FOrdLessThan);
        lessThanEqual(T, T) -> BOOL_T        where NUMBERS.vectors() => core(Op::FOrdLessThanEqual);
        greaterThan(T, T) -> BOOL_T          where NUMBERS.vectors() => core(Op::FOrdGreaterThan);
        greaterThanEqual(T, T) -> BOOL_T     where NUMBERS.vectors() => core(Op::FOrdGreaterThanEqual);
        equal(T, T) -> BOOL_T                where NUMBERS.or(BOOLS).vectors() => core(Op::FOrdEqual);
        notEqual(T, T) -> BOOL_T             where NUMBERS.or(BOOLS).vectors() => core(Op::FUnordNotEqual);
        any(T) -> BOOL                       where BOOLS.vectors() => core(Op::Any);
        all(T) -> BOOL                       where BOOLS.vectors() => core(Op::All);
        not(T) -> T                          where BOOLS.vectors() => core(Op::LogicalNot);
    }
    since(120, 300) => {
        transpose(T) -> TRANSPOSED           where FLOATS.matrices() => core(Op::Transpose);
        outerProduct(T, plain(Pattern::OtherVector)) -> OUTER_PRODUCT
                                             where FLOATS.only(Shapes::SHORT) => core(Op::OuterProduct);
    }
    SINCE_130.or(&[EXT_gpu_shader4]) => {
        round(T) -> T                        where FLOATS => glsl(Glsl::Round);
    }
    SINCE_130 => {
        sinh(T) -> T                         where NO_DOUBLES => glsl(Glsl::Sinh);
        cosh(T) -> T                         where NO_DOUBLES => glsl(Glsl::Cosh);
        tanh(T) -> T                         where NO_DOUBLES.and_cooperative() => glsl(Glsl::Tanh);
        asinh(T) -> T                        where NO_DOUBLES => glsl(Glsl::Asinh);
        acosh(T) -> T                        where NO_DOUBLES => glsl(Glsl::Acosh);
        atanh(T) -> T                        where NO_DOUBLES => glsl(Glsl::Atanh);
        trunc(T) -> T                        where FLOATS => glsl(Glsl::Trunc);
        roundEven(T) -> T                    where FLOATS => glsl(Glsl::RoundEven);
        modf(T, out(T)) -> T                 where FLOATS => glsl(Glsl::ModfStruct);
        isnan(T) -> BOOL_T                   where FLOATS => core(Op::IsNan);
        isinf(T) -> BOOL_T                   where FLOATS => core(Op::IsInf);
        mix(T, T, BOOL_T) -> T               where FLOATS => Intrinsic::Select;
    }
    since(140, 300) => {
        inverse(T) -> T                      where FLOATS.only(Shapes::SQUARE) => glsl(Glsl::MatrixInverse);
    }
    since(450, 310).or(&[EXT_shader_integer_mix]) => {
        mix(T, T, BOOL_T) -> T               where INTEGERS.or(BOOLS) => Intrinsic::Select;
    }
    since(400, 320).or(&[ARB_gpu_shader5, NV_gpu_shader5, EXT_gpu_shader5, OES_gpu_shader5]).from(150, 0) => {
        fma(T, T, T) -> T                    where NO_DOUBLES.and_cooperative() => glsl(Glsl::Fma);
    }
    since(150, 300) => {
        determinant(T) -> S                  where FLOATS.only(Shapes::SQUARE) => glsl(Glsl::Determinant);
    }
    since(150, 310) => {
        fma(T, T, T) -> T                    where of(&[F64]).and_cooperative() => glsl(Glsl::Fma);
        frexp(T, out(like(I32))) -> T        where of(&[F64]) => glsl(Glsl::FrexpStruct);
        ldexp(T, like(I32)) -> T             where of(&[F64]) => glsl(Glsl::Ldexp);
    }
    SHADER_5 => {
        frexp(T, out(like(I32))) -> T        where NO_DOUBLES => glsl(Glsl::FrexpStruct);
        frexp(T, out(like(I16))) -> T        where of(&[F16]) => glsl(Glsl::FrexpStruct);
        ldexp(T, like(I32)) -> T             where NO_DOUBLES => glsl(Glsl::Ldexp);
        ldexp(T, like(I16)) -> T             where of(&[F16]) => glsl(Glsl::Ldexp);

        uaddCarry(T, T, out(T)) -> T         where of(&[U32]) => instruction(Op::IAddCarry);
        usubBorrow(T, T, out(T)) -> T        where of(&[U32]) => instruction(Op::ISubBorrow);
        umulExtended(T, T, out(T), out(T))   where of(&[U32]) => instruction(Op::UMulExtended);
        imulExtended(T, T, out(T), out(T))   where of(&[I32]) => instruction(Op::SMulExtended);
        bitfieldExtract(T, INT, INT) -> T    where BIT_FIELDS => core(Op::BitFieldSExtract);
        bitfieldInsert(T, T, INT, INT) -> T  where BIT_FIELDS => core(Op::BitFieldInsert);
        bitfieldReverse(T) -> T              where BIT_FIELDS.or(NARROW_BIT_FIELDS) => core(Op::BitReverse);
        bitCount(T) -> SIGNED                where INTEGERS => core(Op::BitCount);
        findLSB(T) -> SIGNED                 where INTEGERS => glsl(Glsl::FindILsb);
        findMSB(T) -> SIGNED                 where INTEGERS => glsl(Glsl::FindSMsb);
        bitfieldExtract(T, plain(Pattern::SignedComponent), plain(Pattern::SignedComponent)) -> T
                                             where NARROW_BIT_FIELDS => core(Op::BitFieldSExtract);
        bitfieldInsert(T, T, plain(Pattern::SignedComponent), plain(Pattern::SignedComponent)) -> T
                                             where NARROW_BIT_FIELDS => core(Op::BitFieldInsert);

        uaddCarry(T, T, out(T)) -> T         where LONG_UNSIGNED => instruction(Op::IAddCarry);
        usubBorrow(T, T, out(T)) -> T        where LONG_UNSIGNED => instruction(Op::ISubBorrow);
        umulExtended(T, T, out(T), out(T))   where LONG_UNSIGNED => instruction(Op::UMulExtended);
        imulExtended(T, T, out(T), out(T))   where LONG_SIGNED => instruction(Op::SMulExtended);
        bitfieldExtract(T, INT, INT) -> T    where LONG_SIGNED.or(LONG_UNSIGNED) => core(Op::BitFieldSExtract);
        bitfieldInsert(T, T, INT, INT) -> T  where LONG_SIGNED.or(LONG_UNSIGNED) => core(Op::BitFieldInsert);
        bitfieldReverse(T) -> T              where LONG_WIDE => core(Op::BitReverse);
    }

    since(330, 300).or(&[ARB_shader_bit_encoding, ARB_gpu_shader5, NV_gpu_shader5]).from(150, 0) => {
        floatBitsToInt(T) -> (like(I32))     where of(&[F32]) => BITCAST;
        floatBitsToUint(T) -> (like(U32))    where of(&[F32]) => BITCAST;
        intBitsToFloat(T) -> (like(F32))     where of(&[I32]) => BITCAST;
        uintBitsToFloat(T) -> (like(F32))    where of(&[U32]) => BITCAST;
    }
    since(400, 300).or(&[ARB_shading_language_packing, ARB_gpu_shader5, NV_gpu_shader5]).from(150, 0) => {
        packUnorm2x16(VEC2) -> UINT          => glsl(Glsl::PackUnorm2x16);
        unpackUnorm2x16(UINT) -> VEC2        => glsl(Glsl::UnpackUnorm2x16);
    }
    since(400, 310).or(&[ARB_shading_language_packing, ARB_gpu_shader5, NV_gpu_shader5]).from(150, 0) => {
        packUnorm4x8(VEC4) -> UINT           => glsl(Glsl::PackUnorm4x8);
        packSnorm4x8(VEC4) -> UINT           => glsl(Glsl::PackSnorm4x8);
        unpackUnorm4x8(UINT) -> VEC4         => glsl(Glsl::UnpackUnorm4x8);
        unpackSnorm4x8(UINT) -> VEC4         => glsl(Glsl::UnpackSnorm4x8);
    }
    since(420, 300).or(&[ARB_shading_language_packing]).from(150, 0) => {
        packSnorm2x16(VEC2) -> UINT          => glsl(Glsl::PackSnorm2x16);
        packHalf2x16(VEC2) -> UINT           => glsl(Glsl::PackHalf2x16);
        unpackSnorm2x16(UINT) -> VEC2        => glsl(Glsl::UnpackSnorm2x16);
        unpackHalf2x16(UINT) -> VEC2         => glsl(Glsl::UnpackHalf2x16);
    }
    since(150, NEVER) => {
        packDouble2x32(UVEC2) -> (scalar(F64))  => glsl(Glsl::PackDouble2x32);
        unpackDouble2x32(scalar(F64)) -> UVEC2  => glsl(Glsl::UnpackDouble2x32);
    }
    since(450, 310).or(&[NV_gpu_shader5]).from(150, 0) => {
        doubleBitsToInt64(T) -> (like(I64))          where of(&[F64]) => BITCAST;
        doubleBitsToUint64(T) -> (like(U64))         where of(&[F64]) => BITCAST;
        int64BitsToDouble(T) -> (like(F64))          where of(&[I64]) => BITCAST;
        uint64BitsToDouble(T) -> (like(F64))         where of(&[U64]) => BITCAST;
        packInt2x32(vector(I32, 2)) -> (scalar(I64))   => BITCAST;
        packUint2x32(UVEC2) -> UINT64                  => BITCAST;
        packFloat2x16(vector(F16, 2)) -> UINT          => BITCAST;
        unpackInt2x32(scalar(I64)) -> (vector(I32, 2)) => BITCAST;
        unpackUint2x32(UINT64) -> UVEC2                => BITCAST;
        unpackFloat2x16(UINT) -> (vector(F16, 2))      => BITCAST;
    }
    since(450, 310) => {
        float16BitsToInt16(T) -> (like(I16))         where of(&[F16]) => BITCAST;
        float16BitsToUint16(T) -> (like(U16))        where of(&[F16]) => BITCAST;
        halfBitsToInt16(T) -> (like(I16))            where of(&[F16]) => BITCAST;
        halfBitsToUint16(T) -> (like(U16))           where of(&[F16]) => BITCAST;
        int16BitsToFloat16(T) -> (like(F16))         where of(&[I16]) => BITCAST;
        uint16BitsToFloat16(T) -> (like(F16))        where of(&[U16]) => BITCAST;
        int16BitsToHalf(T) -> (like(F16))            where of(&[I16]) => BITCAST;
        uint16BitsToHalf(T) -> (like(F16))           where of(&[U16]) => BITCAST;

        packInt2x16(vector(I16, 2)) -> INT             => BITCAST;
        packUint2x16(vector(U16, 2)) -> UINT           => BITCAST;
        packInt4x16(vector(I16, 4)) -> (scalar(I64))   => BITCAST;
        packUint4x16(vector(U16, 4)) -> UINT64         => BITCAST;
        unpackInt2x16(INT) -> (vector(I16, 2))         => BITCAST;
        unpackUint2x16(UINT) -> (vector(U16, 2))       => BITCAST;
        unpackInt4x16(scalar(I64)) -> (vector(I16, 4)) => BITCAST;
        unpackUint4x16(UINT64) -> (vector(U16, 4))     => BITCAST;

        pack16(vector(U8, 2)) -> (scalar(U16))         => BITCAST;
        pack16(vector(I8, 2)) -> (scalar(I16))         => BITCAST;
        pack32(vector(U16, 2)) -> UINT                 => BITCAST;
        pack32(vector(I16, 2)) -> INT                  => BITCAST;
        pack32(vector(U8, 4)) -> UINT                  => BITCAST;
        pack32(vector(I8, 4)) -> INT                   => BITCAST;
        pack64(UVEC2) -> UINT64                        => BITCAST;
        pack64(vector(I32, 2)) -> (scalar(I64))        => BITCAST;
        pack64(vector(U16, 4)) -> UINT64               => BITCAST;
        pack64(vector(I16, 4)) -> (scalar(I64))        => BITCAST;
        unpack8(UINT) -> (vector(U8, 4))               => BITCAST;
        unpack8(INT) -> (vector(I8, 4))                => BITCAST;
        unpack8(scalar(U16)) -> (vector(U8, 2))        => BITCAST;
        unpack8(scalar(I16)) -> (vector(I8, 2))        => BITCAST;
        unpack16(UINT) -> (vector(U16, 2))             => BITCAST;
        unpack16(INT) -> (vector(I16, 2))              => BITCAST;
        unpack16(UINT64) -> (vector(U16, 4))           => BITCAST;
        unpack16(scalar(I64)) -> (vector(I16, 4))      => BITCAST;
        unpack32(UINT64) -> UVEC2                      => BITCAST;
        unpack32(scalar(I64)) -> (vector(I32, 2))      => BITCAST;
    }

    needs(&[EXT_bfloat16]).from(450, 0) => {
        bfloat16BitsToIntEXT(T) -> (like(I16))          where of(&[BF16]) => BITCAST;
        bfloat16BitsToUintEXT(T) -> (like(U16))         where of(&[BF16]) => BITCAST;
        intBitsToBFloat16EXT(T) -> (like(BF16))         where of(&[I16]) => BITCAST;
        uintBitsToBFloat16EXT(T) -> (like(BF16))        where of(&[U16]) => BITCAST;
    }
    needs(&[EXT_float_e5m2]).from(450, 0) => {
        floate5m2BitsToIntEXT(T) -> (like(I8))          where of(&[E5M2]) => BITCAST;
        floate5m2BitsToUintEXT(T) -> (like(U8))         where of(&[E5M2]) => BITCAST;
        intBitsToFloate5m2EXT(T) -> (like(E5M2))        where of(&[I8]) => BITCAST;
        uintBitsToFloate5m2EXT(T) -> (like(E5M2))       where of(&[U8]) => BITCAST;
    }
    needs(&[EXT_float_e4m3]).from(450, 0) => {
        floate4m3BitsToIntEXT(T) -> (like(I8))          where of(&[E4M3]) => BITCAST;
        floate4m3BitsToUintEXT(T) -> (like(U8))         where of(&[E4M3]) => BITCAST;
        intBitsToFloate4m3EXT(T) -> (like(E4M3))        where of(&[I8]) => BITCAST;
        uintBitsToFloate4m3EXT(T) -> (like(E4M3))       where of(&[U8]) => BITCAST;
    }
    needs(&[EXT_float_ue8m0]).from(450, 0) => {
        floatue8m0BitsToIntEXT(T) -> (like(I8))         where of(&[UE8M0]) => BITCAST;
        floatue8m0BitsToUintEXT(T) -> (like(U8))        where of(&[UE8M0]) => BITCAST;
        intBitsToFloatue8m0EXT(T) -> (like(UE8M0))      where of(&[I8]) => BITCAST;
        uintBitsToFloatue8m0EXT(T) -> (like(UE8M0))     where of(&[U8]) => BITCAST;
    }
    needs(&[EXT_float_mxint8]).from(450, 0) => {
        floatmxint8BitsToIntEXT(T) -> (like(I8))        where of(&[MxInt8]) => BITCAST;
        floatmxint8BitsToUintEXT(T) -> (like(U8))       where of(&[MxInt8]) => BITCAST;
        intBitsToFloatmxint8EXT(T) -> (like(MxInt8))    where of(&[I8]) => BITCAST;
        uintBitsToFloatmxint8EXT(T) -> (like(MxInt8))   where of(&[U8]) => BITCAST;
    }
    needs(&[EXT_float_e2m1]).from(450, 0) => {
        packFloat2xfe2m1EXT(vector(E2M1, 2)) -> (scalar(U8))            => BITCAST;
        packFloat4xfe2m1EXT(vector(E2M1, 4)) -> (scalar(U16))           => BITCAST;
        packFloat8xfe2m1EXT(vector(E2M1, 8)) -> UINT                    => BITCAST;
        packFloat16xfe2m1EXT(vector(E2M1, 16)) -> UVEC2                 => BITCAST;
        unpackFloat2xfe2m1EXT(scalar(U8)) -> (vector(E2M1, 2))          => BITCAST;
        unpackFloat4xfe2m1EXT(scalar(U16)) -> (vector(E2M1, 4))         => BITCAST;
        unpackFloat8xfe2m1EXT(UINT) -> (vector(E2M1, 8))                => BITCAST;
        unpackFloat16xfe2m1EXT(UVEC2) -> (vector(E2M1, 16))             => BITCAST;
        bitcastExtractfe2m1EXT(T, UINT) -> (like(E2M1)) where of(&[U8]) => core(Op::BitcastExtractEXT);
    }
    needs(&[EXT_float_e2m3]).from(450, 0) => {
        packFloat4xfe2m3EXT(vector(E2M3, 4)) -> (vector(U8, 3))         => BITCAST;
        packFloat8xfe2m3EXT(vector(E2M3, 8)) -> (vector(U16, 3))        => BITCAST;
        packFloat16xfe2m3EXT(vector(E2M3, 16)) -> (vector(U32, 3))      => BITCAST;
        unpackFloat4xfe2m3EXT(vector(U8, 3)) -> (vector(E2M3, 4))       => BITCAST;
        unpackFloat8xfe2m3EXT(vector(U16, 3)) -> (vector(E2M3, 8))      => BITCAST;
        unpackFloat16xfe2m3EXT(vector(U32, 3)) -> (vector(E2M3, 16))    => BITCAST;
        bitcastExtractfe2m3EXT(T, UINT) -> (like(E2M3)) where of(&[U8]) => core(Op::BitcastExtractEXT);
    }
    needs(&[EXT_float_e3m2]).from(450, 0) => {
        packFloat4xfe3m2EXT(vector(E3M2, 4)) -> (vector(U8, 3))         => BITCAST;
        packFloat8xfe3m2EXT(vector(E3M2, 8)) -> (vector(U16, 3))        => BITCAST;
        packFloat16xfe3m2EXT(vector(E3M2, 16)) -> (vector(U32, 3))      => BITCAST;
        unpackFloat4xfe3m2EXT(vector(U8, 3)) -> (vector(E3M2, 4))       => BITCAST;
        unpackFloat8xfe3m2EXT(vector(U16, 3)) -> (vector(E3M2, 8))      => BITCAST;
        unpackFloat16xfe3m2EXT(vector(U32, 3)) -> (vector(E3M2, 16))    => BITCAST;
        bitcastExtractfe3m2EXT(T, UINT) -> (like(E3M2)) where of(&[U8]) => core(Op::BitcastExtractEXT);
    }
    needs(&[EXT_float_e5m2, EXT_float_e4m3]).from(450, 0) => {
        saturatedConvertEXT(out(ANY), ANY)   => instruction(Op::FConvert);
    }

    needs(&[EXT_integer_dot_product]).from(450, 0) => {
        dotEXT(T, T) -> WIDE                        where INTEGERS.only(Shapes::SHORT) => core(Op::SDot);
        dotEXT(T, UNSIGNED) -> WIDE                 where DOT_SIGNED => core(Op::SUDot);
        dotEXT(UNSIGNED, T) -> WIDE                 where DOT_SIGNED => core(Op::SUDot);
        dotAccSatEXT(T, T, WIDE) -> WIDE            where INTEGERS.only(Shapes::SHORT) => core(Op::SDotAccSat);
        dotAccSatEXT(T, UNSIGNED, WIDE) -> WIDE     where DOT_SIGNED => core(Op::SUDotAccSat);
        dotAccSatEXT(UNSIGNED, T, WIDE) -> WIDE     where DOT_SIGNED => core(Op::SUDotAccSat);
        dotPacked4x8EXT(T, T) -> T                  where BIT_FIELDS.scalar() => core(Op::SDot);
        dotPacked4x8EXT(INT, UINT) -> INT           => core(Op::SUDot);
        dotPacked4x8EXT(UINT, INT) -> INT           => core(Op::SUDot);
        dotPacked4x8AccSatEXT(T, T, T) -> T         where BIT_FIELDS.scalar() => core(Op::SDotAccSat);
        dotPacked4x8AccSatEXT(INT, UINT, INT) -> INT  => core(Op::SUDotAccSat);
        dotPacked4x8AccSatEXT(UINT, INT, INT) -> INT  => core(Op::SUDotAccSat);
    }
    needs(&[EXT_expect_assume]) => {
        assumeEXT(BOOL)                      => instruction(Op::AssumeTrueKHR);
        expectEXT(T, T) -> T                 where INTEGERS.or(BOOLS) => core(Op::ExpectKHR);
    }
    needs(&[INTEL_shader_integer_functions2]) => {
        countLeadingZeros(T) -> T            where of(&[U32]).no_long_vectors() => core(Op::UCountLeadingZerosINTEL);
        countTrailingZeros(T) -> T           where of(&[U32]).no_long_vectors() => core(Op::UCountTrailingZerosINTEL);
        absoluteDifference(T, T) -> UNSIGNED where INTEL_INTEGERS => core(Op::AbsISubINTEL);
        addSaturate(T, T) -> T               where INTEL_INTEGERS => core(Op::IAddSatINTEL);
        subtractSaturate(T, T) -> T          where INTEL_INTEGERS => core(Op::ISubSatINTEL);
        average(T, T) -> T                   where INTEL_INTEGERS => core(Op::IAverageINTEL);
        averageRounded(T, T) -> T            where INTEL_INTEGERS => core(Op::IAverageRoundedINTEL);
        multiply32x16(T, T) -> T             where BIT_FIELDS.no_long_vectors() => core(Op::IMul32x16INTEL);
    }
    needs(&[AMD_shader_trinary_minmax]).from(430, NEVER) => {
        min3(T, T, T) -> T                   where TRINARY => extended(Kind::AmdMinMax, AmdMinMax::FMin3AMD.0);
        max3(T, T, T) -> T                   where TRINARY => extended(Kind::AmdMinMax, AmdMinMax::FMax3AMD.0);
        mid3(T, T, T) -> T                   where TRINARY => extended(Kind::AmdMinMax, AmdMinMax::FMid3AMD.0);
    }
    needs(&[AMD_gcn_shader]).from(440, NEVER) => {
        cubeFaceIndexAMD(VEC3) -> FLOAT      => extended(Kind::AmdGcn, AmdGcn::CubeFaceIndexAMD.0);
        cubeFaceCoordAMD(VEC3) -> VEC2       => extended(Kind::AmdGcn, AmdGcn::CubeFaceCoordAMD.0);
        timeAMD() -> UINT64                  => extended(Kind::AmdGcn, AmdGcn::TimeAMD.0);
    }

    since(0, 300).or(&[OES_standard_derivatives]).only(Stages::FRAGMENT) => {
        dFdx(T) -> T                         where FLOATS => core(Op::DPdx);
        dFdy(T) -> T                         where FLOATS => core(Op::DPdy);
        fwidth(T) -> T                       where FLOATS => core(Op::Fwidth);
    }
    FINE_DERIVATIVES.only(Stages::FRAGMENT) => {
        dFdxFine(T) -> T                     where FLOATS => core(Op::DPdxFine);
        dFdyFine(T) -> T                     where FLOATS => core(Op::DPdyFine);
        fwidthFine(T) -> T                   where FLOATS => core(Op::FwidthFine);
        dFdxCoarse(T) -> T                   where FLOATS => core(Op::DPdxCoarse);
        dFdyCoarse(T) -> T                   where FLOATS => core(Op::DPdyCoarse);
        fwidthCoarse(T) -> T                 where FLOATS => core(Op::FwidthCoarse);
    }
    WORKGROUP_DERIVATIVES => {
        dFdx(T) -> T                         where FLOATS => core(Op::DPdx);
        dFdy(T) -> T                         where FLOATS => core(Op::DPdy);
        fwidth(T) -> T                       where FLOATS => core(Op::Fwidth);
        dFdxFine(T) -> T                     where FLOATS => core(Op::DPdxFine);
        dFdyFine(T) -> T                     where FLOATS => core(Op::DPdyFine);
        fwidthFine(T) -> T                   where FLOATS => core(Op::FwidthFine);
        dFdxCoarse(T) -> T                   where FLOATS => core(Op::DPdxCoarse);
        dFdyCoarse(T) -> T                   where FLOATS => core(Op::DPdyCoarse);
        fwidthCoarse(T) -> T                 where FLOATS => core(Op::FwidthCoarse);
    }
    since(400, 320)
        .or(&[ARB_gpu_shader5, NV_gpu_shader5, OES_shader_multisample_interpolation])
        .from(150, 0)
        .only(Stages::FRAGMENT) => {
        interpolateAtCentroid(pointer(T)) -> T     where INTERPOLANTS => glsl(Glsl::InterpolateAtCentroid);
        interpolateAtSample(pointer(T), INT) -> T  where INTERPOLANTS => glsl(Glsl::InterpolateAtSample);
        interpolateAtOffset(pointer(T), plain(Pattern::Pair)) -> T
                                                   where INTERPOLANTS => glsl(Glsl::InterpolateAtOffset);
    }
    needs(&[AMD_shader_explicit_vertex_parameter]).from(450, NEVER).only(Stages::FRAGMENT) => {
        interpolateAtVertexAMD(pointer(T), literal(UINT)) -> T where INTERPOLANTS.or(BIT_FIELDS)
            => extended(Kind::AmdVertexParameter, AmdVertexParameter::InterpolateAtVertexAMD.0);
    }
}
