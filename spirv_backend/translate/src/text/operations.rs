//! How each operator and built-in function is spelled.
//!
//! | In a template | Stands for |
//! |---|---|
//! | `$0` | an operand, in parentheses if its place needs them |
//! | `$s0`, `$u0`, `$r0` | the same as a signed integer, an unsigned one, or one with the result's sign |
//! | `$T` | the result's type |
//! | `$I`, `$U`, `$F` | signed integers, unsigned integers or floats of the result's shape |
//! | `$[…]` | one copy for each component or column of the result, in which `#` selects that component |
//! | `$R`, `$A`, `$B` | in a statement, the result and its two members |
//! | `@name` | a [helper](super::helpers) for the result's type |
//! | `s:` or `u:` at the start | the text gives a signed or an unsigned integer, whatever the result is |

use ir::spv::{Glsl, Op};

use super::Dialect;
use super::features::Feature;

/// How tightly an expression holds together.
pub(super) type Precedence = u8;

pub(super) const ANY: Precedence = 0;
pub(super) const CHOICE: Precedence = 1;
const OR: Precedence = 2;
const AND: Precedence = 3;
const BIT_OR: Precedence = 4;
const BIT_XOR: Precedence = 5;
const BIT_AND: Precedence = 6;
const EQUALITY: Precedence = 7;
const ORDER: Precedence = 8;
const SHIFT: Precedence = 9;
pub(super) const SUM: Precedence = 10;
pub(super) const PRODUCT: Precedence = 11;
pub(super) const UNARY: Precedence = 12;
pub(super) const POSTFIX: Precedence = 13;
/// Not an expression: statements that assign the result.
pub(super) const STATEMENT: Precedence = 14;

#[derive(Clone, Copy)]
pub(super) struct Template {
    pub text: &'static str,
    pub precedence: Precedence,
    pub repeats_operands: bool,
}

/// The operators that may stand outside all parentheses, from the loosest.
const OPERATORS: [(&str, Precedence); 19] = [
    (" = ", STATEMENT),
    (" ? ", CHOICE),
    (" || ", OR),
    (" && ", AND),
    (" | ", BIT_OR),
    (" ^ ", BIT_XOR),
    (" & ", BIT_AND),
    (" == ", EQUALITY),
    (" != ", EQUALITY),
    (" < ", ORDER),
    (" > ", ORDER),
    (" <= ", ORDER),
    (" >= ", ORDER),
    (" << ", SHIFT),
    (" >> ", SHIFT),
    (" + ", SUM),
    (" - ", SUM),
    (" * ", PRODUCT),
    (" / ", PRODUCT),
];

impl Template {
    pub const fn new(text: &'static str) -> Template {
        let bytes = text.as_bytes();
        let mut precedence = if matches!(bytes, [b'-' | b'!' | b'~', ..]) { UNARY } else { POSTFIX };
        let (mut at, mut depth, mut seen, mut repeats_operands) = (0, 0, 0u32, false);
        while at < bytes.len() {
            let rest = bytes.split_at(at).1;
            match rest {
                [b'(', ..] => depth += 1,
                [b')', ..] => depth -= 1,
                [b';', ..] => precedence = STATEMENT,
                [b'$', b'[', ..] => repeats_operands = true,
                [b'$', digit @ b'0'..=b'9', ..] | [b'$', b's' | b'u' | b'r', digit, ..] => {
                    repeats_operands |= seen & 1 << (*digit - b'0') != 0;
                    seen |= 1 << (*digit - b'0');
                }
                [b' ', ..] if depth == 0 && precedence != STATEMENT => {
                    let found = operator_at(rest);
                    if found < precedence || found == STATEMENT {
                        precedence = found;
                    }
                }
                _ => {}
            }
            at += 1;
        }
        Template { text, precedence, repeats_operands }
    }
}

const fn operator_at(text: &[u8]) -> Precedence {
    if matches!(text, [b' ', b'%', ..]) {
        return PRODUCT;
    }
    let mut row = 0;
    while row < OPERATORS.len() {
        let (operator, mut at) = (OPERATORS[row].0.as_bytes(), 0);
        while at < operator.len() && at < text.len() && operator[at] == text[at] {
            at += 1;
        }
        if at == operator.len() {
            return OPERATORS[row].1;
        }
        row += 1;
    }
    POSTFIX
}

/// Each pair is for a first operand that is no vector, and for one that is.
pub(super) struct Row {
    glsl: [Template; 2],
    hlsl: [Template; 2],
    /// What GLSL's spelling needs, and another spelling for the versions that lack it.
    pub feature: Option<Feature>,
    pub fallback: Option<Template>,
}

impl Row {
    /// Its text is empty if the language has no such operation.
    pub fn template(&self, dialect: Dialect, is_vector: bool) -> Template {
        match (self.feature, self.fallback) {
            _ if dialect.is_hlsl() => self.hlsl[usize::from(is_vector)],
            (Some(feature), Some(fallback)) if !dialect.has_in_core(feature) => fallback,
            _ => self.glsl[usize::from(is_vector)],
        }
    }
}

macro_rules! first {
    ($first:expr $(, $rest:expr)*) => {
        $first
    };
}

macro_rules! pair {
    ($scalar:literal $($vector:literal)?) => {
        [Template::new($scalar), Template::new(first!($($vector,)? $scalar))]
    };
}

/// A row is `Name => GLSL, HLSL, needs Feature or fallback;`. After `|` comes the spelling for vectors. HLSL's is left
/// out where it is GLSL's.
macro_rules! rows {
    ($key:expr, $kind:ident; $(
        $($name:ident)|+ => $glsl:literal $(| $glsl_vector:literal)? $(, $hlsl:literal $(| $hlsl_vector:literal)?)?
        $(=> needs $feature:ident $(or $fallback:literal)?)?;
    )*) => {
        match $key {
            $($($kind::$name)|+ => Some(&const {
                Row {
                    glsl: pair!($glsl $($glsl_vector)?),
                    hlsl: first!($(pair!($hlsl $($hlsl_vector)?),)? pair!($glsl)),
                    feature: first!($(Some(Feature::$feature),)? None),
                    fallback: first!($($(Some(Template::new($fallback)),)?)? None),
                }
            }),)*
            _ => None,
        }
    };
}

pub(super) fn core(op: Op) -> Option<&'static Row> {
    rows! { op, Op;
        FNegate => "-$0";
        SNegate => "-$r0";
        Not => "~$r0";
        FAdd => "$0 + $1";
        FSub => "$0 - $1";
        FMul | VectorTimesScalar | MatrixTimesScalar => "$0 * $1";
        FDiv => "$0 / $1";
        FMod => "mod($0, $1)", "@mod($0, $1)";
        FRem => "$0 - $1 * trunc($0 / $1)", "fmod($0, $1)";
        IAdd => "$r0 + $r1";
        ISub => "$r0 - $r1";
        IMul => "$r0 * $r1";
        SDiv => "s:$s0 / $s1";
        UDiv => "u:$u0 / $u1";
        UMod => "u:$u0 % $u1";
        SMod => "s:$s0 % $s1", "s:@signed_mod($s0, $s1)";
        SRem => "s:$s0 - $s1 * ($s0 / $s1)", "s:$s0 % $s1";
        ShiftLeftLogical => "$r0 << $1", "$r0 << $r1";
        ShiftRightLogical => "u:$u0 >> $1", "u:$u0 >> $u1";
        ShiftRightArithmetic => "s:$s0 >> $1", "s:$s0 >> $s1";
        BitwiseAnd => "$r0 & $r1";
        BitwiseOr => "$r0 | $r1";
        BitwiseXor => "$r0 ^ $r1";

        // HLSL's rows stand for the columns, so that `m[i]` means the same. Products are then the other way round.
        MatrixTimesVector | VectorTimesMatrix | MatrixTimesMatrix => "$0 * $1", "mul($1, $0)";
        OuterProduct => "outerProduct($0, $1)", "$T($[$0 * $1#])";
        Transpose => "transpose($0)";
        Dot => "dot($0, $1)";

        ConvertFToS => "s:$I($0)";
        ConvertFToU => "u:$U($0)";
        ConvertSToF | SConvert => "$T($s0)";
        ConvertUToF | UConvert => "$T($u0)";
        FConvert => "$T($0)";
        QuantizeToF16 => "$T($[unpackHalf2x16(packHalf2x16(vec2($0#))).x])", "f16tof32(f32tof16($0))" => needs Packing;

        LogicalNot => "!$0" | "not($0)";
        LogicalAnd => "$0 && $1" | "$T($U($0) & $U($1))", "$0 && $1" | "$T($U($0) & $U($1))";
        LogicalOr => "$0 || $1" | "$T($U($0) | $U($1))", "$0 || $1" | "$T($U($0) | $U($1))";
        Any => "any($0)";
        All => "all($0)";
        IsNan => "isnan($0)";
        IsInf => "isinf($0)";
        IEqual => "$r0 == $r1" | "equal($r0, $r1)";
        INotEqual => "$r0 != $r1" | "notEqual($r0, $r1)";
        FOrdEqual | LogicalEqual => "$0 == $1" | "equal($0, $1)";
        FUnordNotEqual | LogicalNotEqual => "$0 != $1" | "notEqual($0, $1)";
        SLessThan => "$s0 < $s1" | "lessThan($s0, $s1)";
        ULessThan => "$u0 < $u1" | "lessThan($u0, $u1)";
        FOrdLessThan => "$0 < $1" | "lessThan($0, $1)";
        SLessThanEqual => "$s0 <= $s1" | "lessThanEqual($s0, $s1)";
        ULessThanEqual => "$u0 <= $u1" | "lessThanEqual($u0, $u1)";
        FOrdLessThanEqual => "$0 <= $1" | "lessThanEqual($0, $1)";
        SGreaterThan => "$s0 > $s1" | "greaterThan($s0, $s1)";
        UGreaterThan => "$u0 > $u1" | "greaterThan($u0, $u1)";
        FOrdGreaterThan => "$0 > $1" | "greaterThan($0, $1)";
        SGreaterThanEqual => "$s0 >= $s1" | "greaterThanEqual($s0, $s1)";
        UGreaterThanEqual => "$u0 >= $u1" | "greaterThanEqual($u0, $u1)";
        FOrdGreaterThanEqual => "$0 >= $1" | "greaterThanEqual($0, $1)";
        FUnordLessThan => "!($0 >= $1)" | "not(greaterThanEqual($0, $1))";
        FUnordLessThanEqual => "!($0 > $1)" | "not(greaterThan($0, $1))";
        FUnordGreaterThan => "!($0 <= $1)" | "not(lessThanEqual($0, $1))";
        FUnordGreaterThanEqual => "!($0 < $1)" | "not(lessThan($0, $1))";
        FOrdNotEqual => "$T($[$0# < $1# || $0# > $1#])";
        FUnordEqual => "$T($[!($0# < $1# || $0# > $1#)])";

        BitCount => "s:bitCount($0)", "u:countbits($u0)" => needs IntegerFunctions or "s:@count_bits($u0)";
        BitReverse => "bitfieldReverse($r0)", "u:reversebits($u0)" => needs IntegerFunctions or "u:@reverse_bits($u0)";
        BitFieldUExtract => "u:bitfieldExtract($u0, $s1, $s2)", "u:@extract_bits($u0, $s1, $s2)"
            => needs IntegerFunctions or "u:@extract_bits($u0, $s1, $s2)";
        BitFieldSExtract => "s:bitfieldExtract($s0, $s1, $s2)", "s:@extract_signed_bits($s0, $s1, $s2)"
            => needs IntegerFunctions or "s:@extract_signed_bits($s0, $s1, $s2)";
        BitFieldInsert => "bitfieldInsert($r0, $r1, $s2, $s3)", "u:@insert_bits($u0, $u1, $s2, $s3)"
            => needs IntegerFunctions or "u:@insert_bits($u0, $u1, $s2, $s3)";
        IAddCarry => "$A = $0 + $1; $B = $U($[$A# < $0#])";
        ISubBorrow => "$A = $0 - $1; $B = $U($[$0# < $1#])";
        UMulExtended => "umulExtended($0, $1, $B, $A);", "$A = $0 * $1; $B = @high_product($0, $1)"
            => needs IntegerFunctions or "$A = $0 * $1; $B = @high_product($0, $1)";
        SMulExtended => "$A = $0 * $1; $B = $T($I(@high_product($u0, $u1)) - (($s0 >> 31) & $s1) - (($s1 >> 31) & $s0))";

        DPdx => "dFdx($0)", "ddx($0)";
        DPdy => "dFdy($0)", "ddy($0)";
        Fwidth => "fwidth($0)";
        DPdxFine => "dFdxFine($0)", "ddx_fine($0)" => needs DerivativeControl;
        DPdyFine => "dFdyFine($0)", "ddy_fine($0)" => needs DerivativeControl;
        FwidthFine => "fwidthFine($0)", "abs(ddx_fine($0)) + abs(ddy_fine($0))" => needs DerivativeControl;
        DPdxCoarse => "dFdxCoarse($0)", "ddx_coarse($0)" => needs DerivativeControl;
        DPdyCoarse => "dFdyCoarse($0)", "ddy_coarse($0)" => needs DerivativeControl;
        FwidthCoarse => "fwidthCoarse($0)", "abs(ddx_coarse($0)) + abs(ddy_coarse($0))" => needs DerivativeControl;

        Kill | TerminateInvocation => "discard";
        DemoteToHelperInvocation => "demote", "discard" => needs Demote;
        IsHelperInvocationEXT => "helperInvocationEXT()", "IsHelperLane()" => needs HelperQuery;
        EmitVertex => "EmitVertex()", "stream.Append(stage_output())";
        EndPrimitive => "EndPrimitive()", "stream.RestartStrip()";
        EmitStreamVertex => "EmitStreamVertex($s0)", "" => needs Streams;
        EndStreamPrimitive => "EndStreamPrimitive($s0)", "" => needs Streams;
        BeginInvocationInterlockEXT => "beginInvocationInterlockARB()", "" => needs Interlock;
        EndInvocationInterlockEXT => "endInvocationInterlockARB()", "" => needs Interlock;

        GroupNonUniformElect => "subgroupElect()", "WaveIsFirstLane()" => needs Subgroups;
        GroupNonUniformAll => "subgroupAll($1)", "WaveActiveAllTrue($1)" => needs SubgroupVote;
        GroupNonUniformAny => "subgroupAny($1)", "WaveActiveAnyTrue($1)" => needs SubgroupVote;
        GroupNonUniformAllEqual => "subgroupAllEqual($1)", "all(WaveActiveAllEqual($1))" => needs SubgroupVote;
        GroupNonUniformBroadcastFirst => "subgroupBroadcastFirst($1)", "WaveReadLaneFirst($1)" => needs SubgroupBallot;
        GroupNonUniformBallot => "subgroupBallot($1)", "WaveActiveBallot($1)" => needs SubgroupBallot;
        GroupNonUniformInverseBallot => "subgroupInverseBallot($1)", "@ballot_bit($1, WaveGetLaneIndex())"
            => needs SubgroupBallot;
        GroupNonUniformBallotBitExtract => "subgroupBallotBitExtract($1, $u2)", "@ballot_bit($1, $u2)"
            => needs SubgroupBallot;
        GroupNonUniformBallotFindLSB => "u:subgroupBallotFindLSB($1)", "" => needs SubgroupBallot;
        GroupNonUniformBallotFindMSB => "u:subgroupBallotFindMSB($1)", "" => needs SubgroupBallot;
        GroupNonUniformBroadcast | GroupNonUniformShuffle => "subgroupShuffle($1, $u2)", "WaveReadLaneAt($1, $u2)"
            => needs SubgroupShuffle;
        GroupNonUniformShuffleXor => "subgroupShuffleXor($1, $u2)", "WaveReadLaneAt($1, WaveGetLaneIndex() ^ $u2)"
            => needs SubgroupShuffle;
        GroupNonUniformShuffleUp => "subgroupShuffleUp($1, $u2)", "WaveReadLaneAt($1, WaveGetLaneIndex() - $u2)"
            => needs SubgroupShuffleRelative;
        GroupNonUniformShuffleDown => "subgroupShuffleDown($1, $u2)", "WaveReadLaneAt($1, WaveGetLaneIndex() + $u2)"
            => needs SubgroupShuffleRelative;
        GroupNonUniformQuadBroadcast => "subgroupQuadBroadcast($1, $u2)", "QuadReadLaneAt($1, $u2)"
            => needs SubgroupQuad;
        SubgroupAllKHR => "allInvocationsARB($0)", "WaveActiveAllTrue($0)" => needs GroupVote;
        SubgroupAnyKHR => "anyInvocationARB($0)", "WaveActiveAnyTrue($0)" => needs GroupVote;
        SubgroupAllEqualKHR => "allInvocationsEqualARB($0)", "WaveActiveAllEqual($0)" => needs GroupVote;
    }
}

/// The instructions of `GLSL.std.450`.
pub(super) fn extended(number: Glsl) -> Option<&'static Row> {
    rows! { number, Glsl;
        Round => "round($0)";
        RoundEven => "roundEven($0)", "round($0)";
        Trunc => "trunc($0)";
        Floor => "floor($0)";
        Ceil => "ceil($0)";
        Fract => "fract($0)", "frac($0)";
        FAbs => "abs($0)";
        SAbs => "s:abs($s0)";
        FSign => "sign($0)", "$T(sign($0))";
        SSign => "s:sign($s0)", "$T(sign($s0))";
        Radians => "radians($0)";
        Degrees => "degrees($0)";
        Sin => "sin($0)";
        Cos => "cos($0)";
        Tan => "tan($0)";
        Asin => "asin($0)";
        Acos => "acos($0)";
        Atan => "atan($0)";
        Atan2 => "atan($0, $1)", "atan2($0, $1)";
        Sinh => "sinh($0)";
        Cosh => "cosh($0)";
        Tanh => "tanh($0)";
        Asinh => "asinh($0)", "$T(sign($0)) * log(abs($0) + sqrt($0 * $0 + 1.0))";
        Acosh => "acosh($0)", "log($0 + sqrt($0 * $0 - 1.0))";
        Atanh => "atanh($0)", "0.5 * log((1.0 + $0) / (1.0 - $0))";
        Pow => "pow($0, $1)";
        Exp => "exp($0)";
        Log => "log($0)";
        Exp2 => "exp2($0)";
        Log2 => "log2($0)";
        Sqrt => "sqrt($0)";
        InverseSqrt => "inversesqrt($0)", "rsqrt($0)";
        Determinant => "determinant($0)";
        MatrixInverse => "inverse($0)", "@inverse($0)";
        Modf => "modf($0, $1)";
        ModfStruct => "$A = modf($0, $B)";
        Frexp => "frexp($0, $1)", "@split_float($0, $1)" => needs IntegerFunctions or "@split_float($0, $1)";
        FrexpStruct => "$A = frexp($0, $B)", "$A = @split_float($0, $B)"
            => needs IntegerFunctions or "$A = @split_float($0, $B)";
        Ldexp => "ldexp($0, $s1)", "@scale_float($0, $s1)" => needs IntegerFunctions or "@scale_float($0, $s1)";
        FMin => "min($0, $1)";
        FMax => "max($0, $1)";
        FClamp => "clamp($0, $1, $2)";
        UMin => "u:min($u0, $u1)";
        UMax => "u:max($u0, $u1)";
        UClamp => "u:clamp($u0, $u1, $u2)";
        SMin => "s:min($s0, $s1)";
        SMax => "s:max($s0, $s1)";
        SClamp => "s:clamp($s0, $s1, $s2)";
        NMin => "@min_number($0, $1)", "min($0, $1)";
        NMax => "@max_number($0, $1)", "max($0, $1)";
        NClamp => "@min_number(@max_number($0, $1), $2)", "clamp($0, $1, $2)";
        FMix => "mix($0, $1, $2)", "lerp($0, $1, $2)";
        Step => "step($0, $1)";
        SmoothStep => "smoothstep($0, $1, $2)";
        Fma => "fma($0, $1, $2)", "mad($0, $1, $2)" => needs Fma or "$0 * $1 + $2";
        Length => "length($0)", "abs($0)" | "length($0)";
        Distance => "distance($0, $1)", "abs($0 - $1)" | "distance($0, $1)";
        Cross => "cross($0, $1)";
        Normalize => "normalize($0)", "$T(sign($0))" | "normalize($0)";
        FaceForward => "faceforward($0, $1, $2)", "$2 * $1 < 0.0 ? $0 : -$0" | "dot($2, $1) < 0.0 ? $0 : -$0";
        Reflect => "reflect($0, $1)", "$0 - 2.0 * $1 * $0 * $1" | "reflect($0, $1)";
        Refract => "refract($0, $1, $2)", "refract(float2($0, 0.0), float2($1, 0.0), $2).x" | "refract($0, $1, $2)";
        FindILsb => "s:findLSB($0)", "u:firstbitlow($u0)" => needs IntegerFunctions or "s:@highest_bit($u0 & -$u0)";
        FindUMsb => "s:findMSB($u0)", "u:firstbithigh($u0)" => needs IntegerFunctions or "s:@highest_bit($u0)";
        FindSMsb => "s:findMSB($s0)", "$T(firstbithigh($s0))"
            => needs IntegerFunctions or "s:@highest_bit($U($s0 ^ ($s0 >> 31)))";

        PackHalf2x16 => "u:packHalf2x16($0)", "u:@pack_halves(f32tof16($0))" => needs Packing;
        UnpackHalf2x16 => "unpackHalf2x16($u0)", "f16tof32(@unpack_halves($u0))" => needs Packing;
        PackUnorm2x16 => "u:packUnorm2x16($0)", "u:@pack_halves(uint2(round(saturate($0) * 65535.0)))" => needs Packing;
        UnpackUnorm2x16 => "unpackUnorm2x16($u0)", "$T(@unpack_halves($u0)) / 65535.0" => needs Packing;
        PackSnorm2x16 => "u:packSnorm2x16($0)", "u:@pack_halves(uint2(int2(round(clamp($0, -1.0, 1.0) * 32767.0))))"
            => needs Packing;
        UnpackSnorm2x16 => "unpackSnorm2x16($u0)", "max($T($I(@unpack_halves($u0) << 16u) >> 16) / 32767.0, -1.0)"
            => needs Packing;
        PackUnorm4x8 => "u:packUnorm4x8($0)", "u:@pack_bytes(uint4(round(saturate($0) * 255.0)))"
            => needs IntegerFunctions or "u:@pack_bytes(uvec4(round(clamp($0, 0.0, 1.0) * 255.0)))";
        UnpackUnorm4x8 => "unpackUnorm4x8($u0)", "$T(@unpack_bytes($u0)) / 255.0"
            => needs IntegerFunctions or "$T(@unpack_bytes($u0)) / 255.0";
        PackSnorm4x8 => "u:packSnorm4x8($0)", "u:@pack_bytes(uint4(int4(round(clamp($0, -1.0, 1.0) * 127.0))))"
            => needs IntegerFunctions or "u:@pack_bytes(uvec4(ivec4(round(clamp($0, -1.0, 1.0) * 127.0))))";
        UnpackSnorm4x8 => "unpackSnorm4x8($u0)", "max($T($I(@unpack_bytes($u0) << 24u) >> 24) / 127.0, -1.0)"
            => needs IntegerFunctions or "max($T($I(@unpack_bytes($u0) << 24u) >> 24) / 127.0, -1.0)";
        PackDouble2x32 => "packDouble2x32($u0)", "asdouble($u0.x, $u0.y)";
        UnpackDouble2x32 => "u:unpackDouble2x32($0)", "u:@unpack_double($0)";

        InterpolateAtCentroid => "interpolateAtCentroid($0)", "" => needs Interpolation;
        InterpolateAtSample => "interpolateAtSample($0, $s1)", "" => needs Interpolation;
        InterpolateAtOffset => "interpolateAtOffset($0, $1)", "" => needs Interpolation;
    }
}

pub(super) fn keeps_doubles_in_hlsl(number: Glsl) -> bool {
    use Glsl as G;
    matches!(
        number,
        G::FAbs
            | G::FSign
            | G::FMin
            | G::FMax
            | G::FClamp
            | G::NMin
            | G::NMax
            | G::NClamp
            | G::Fma
            | G::UnpackDouble2x32
    )
}

/// The integer comparison that holds exactly when `op` does not.
pub(super) fn opposite(op: Op) -> Option<Op> {
    const PAIRS: [(Op, Op); 7] = [
        (Op::IEqual, Op::INotEqual),
        (Op::LogicalEqual, Op::LogicalNotEqual),
        (Op::FOrdEqual, Op::FUnordNotEqual),
        (Op::SLessThan, Op::SGreaterThanEqual),
        (Op::ULessThan, Op::UGreaterThanEqual),
        (Op::SGreaterThan, Op::SLessThanEqual),
        (Op::UGreaterThan, Op::ULessThanEqual),
    ];
    PAIRS.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == op).map(|pair| pair.1)
}

/// The operator of `x op= y`, for an instruction whose operands have its own sign.
pub(super) fn compound(op: Op, is_signed: bool) -> Option<&'static str> {
    Some(match (op, is_signed) {
        (Op::FAdd | Op::IAdd, _) => " += ",
        (Op::FSub | Op::ISub, _) => " -= ",
        (Op::FMul | Op::IMul | Op::VectorTimesScalar, _) => " *= ",
        (Op::FDiv, _) | (Op::SDiv, true) | (Op::UDiv, false) => " /= ",
        (Op::BitwiseAnd, _) => " &= ",
        (Op::BitwiseOr, _) => " |= ",
        (Op::BitwiseXor, _) => " ^= ",
        (Op::ShiftLeftLogical, _) => " <<= ",
        (Op::ShiftRightArithmetic, true) | (Op::ShiftRightLogical, false) => " >>= ",
        _ => return None,
    })
}
