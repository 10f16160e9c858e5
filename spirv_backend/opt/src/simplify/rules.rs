//! The algebraic identities. Each result is one instruction at most, so a rule never adds any.
//!
//! `x`, `y`, `z` and `w` match anything, `a` and `b` match constants, and a number matches a constant that has it in every
//! lane; 1 and 0 are also true and false. An instruction nested in a result must fold, or the rule does not apply.
//! The [matcher](super::matcher) tries both orders of commutative operands, and refuses an `inexact` rule wherever
//! floats must keep their exact value.

use const_eval::Scalar;
use ir::spv::Op;

use super::matcher::{Rule, Term};
use crate::opcode::GlslOps;

macro_rules! term {
    (x) => { Term::Any(0) };
    (y) => { Term::Any(1) };
    (z) => { Term::Any(2) };
    (w) => { Term::Any(3) };
    (a) => { Term::Constant(4) };
    (b) => { Term::Constant(5) };
    (MINUS_ONE) => { Term::Number(-1.0) };
    ($number:literal) => { Term::Number($number as f32) };
    ($op:ident($($head:tt $(($($inner:tt)*))?),*)) => { Term::Inst(Op::$op, &[$(term!($head $(($($inner)*))?)),*]) };
}

macro_rules! rules {
    ($($name:ident $($inexact:ident)?: $op:ident($($pattern:tt)*) $(if $guard:ident)? => $head:tt $(($($result:tt)*))?;)*) => {
        pub(super) const RULES: &[Rule] = &[$(Rule {
            #[cfg(test)]
            name: stringify!($name),
            is_inexact: !stringify!($($inexact)?).is_empty(),
            pattern: term!($op($($pattern)*)),
            guard: rules!(@guard $($guard)?),
            result: term!($head $(($($result)*))?),
        }),*];
    };
    (@guard) => { None };
    (@guard $guard:ident) => { Some($guard) };
}

// A guard is given one lane of `a` and of `b`.

fn is_power_of_two(a: Scalar, _: Scalar) -> bool {
    a.bits.is_power_of_two()
}

fn are_in_order(a: Scalar, b: Scalar) -> bool {
    a.as_f64() < b.as_f64()
}

fn are_in_reverse_order(a: Scalar, b: Scalar) -> bool {
    are_in_order(b, a)
}

/// The shifted value's type is not known here, so the sum must be a valid shift of the narrowest integer.
fn add_to_a_small_shift(a: Scalar, b: Scalar) -> bool {
    a.ty.bits() == 32 && b.ty.bits() == 32 && a.bits + b.bits < u8::BITS.into()
}

rules! {
    add_zero:              IAdd(x, 0)                                => x;
    add_constants:         IAdd(IAdd(x, a), b)                       => IAdd(x, IAdd(a, b));
    add_to_difference:     IAdd(ISub(a, x), b)                       => ISub(IAdd(a, b), x);
    add_back:              IAdd(ISub(x, y), y)                       => x;
    add_negated:           IAdd(x, SNegate(y))                       => ISub(x, y);
    add_multiple:          IAdd(IMul(x, a), x)                       => IMul(x, IAdd(a, 1));
    sub_self:              ISub(x, x)                                => 0;
    sub_constant:          ISub(x, a)                                => IAdd(x, SNegate(a));
    sub_from_zero:         ISub(0, x)                                => SNegate(x);
    sub_back:              ISub(IAdd(x, y), y)                       => x;
    sub_sum_from_constant: ISub(b, IAdd(x, a))                       => ISub(ISub(b, a), x);
    sub_negated:           ISub(x, SNegate(y))                       => IAdd(x, y);
    sub_whole_multiples:   ISub(x, IMul(UDiv(x, a), a))              => UMod(x, a);
    negate_twice:          SNegate(SNegate(x))                       => x;
    negate_difference:     SNegate(ISub(x, y))                       => ISub(y, x);
    mul_zero:              IMul(x, 0)                                => 0;
    mul_one:               IMul(x, 1)                                => x;
    mul_minus_one:         IMul(x, MINUS_ONE)                        => SNegate(x);
    mul_constants:         IMul(IMul(x, a), b)                       => IMul(x, IMul(a, b));
    sdiv_one:              SDiv(x, 1)                                => x;
    smod_one:              SMod(x, 1)                                => 0;
    sdiv_of_zero:          SDiv(0, x)                                => 0;
    smod_of_zero:          SMod(0, x)                                => 0;
    udiv_of_zero:          UDiv(0, x)                                => 0;
    umod_of_zero:          UMod(0, x)                                => 0;
    udiv_power_of_two:     UDiv(x, a) if is_power_of_two             => ShiftRightLogical(x, FindILsb(a));
    umod_power_of_two:     UMod(x, a) if is_power_of_two             => BitwiseAnd(x, ISub(a, 1));

    shl_zero:              ShiftLeftLogical(x, 0)                    => x;
    shl_of_zero:           ShiftLeftLogical(0, x)                    => 0;
    shr_zero:              ShiftRightLogical(x, 0)                   => x;
    shr_of_zero:           ShiftRightLogical(0, x)                   => 0;
    sar_zero:              ShiftRightArithmetic(x, 0)                => x;
    sar_of_zero:           ShiftRightArithmetic(0, x)                => 0;
    shr_twice:             ShiftRightLogical(ShiftRightLogical(x, a), b) if add_to_a_small_shift => ShiftRightLogical(x, IAdd(a, b));
    and_zero:              BitwiseAnd(x, 0)                          => 0;
    and_all:               BitwiseAnd(x, MINUS_ONE)                  => x;
    and_self:              BitwiseAnd(x, x)                          => x;
    and_complement:        BitwiseAnd(x, Not(x))                     => 0;
    and_absorbs:           BitwiseAnd(x, BitwiseOr(x, y))            => x;
    and_constants:         BitwiseAnd(BitwiseAnd(x, a), b)           => BitwiseAnd(x, BitwiseAnd(a, b));
    or_zero:               BitwiseOr(x, 0)                           => x;
    or_all:                BitwiseOr(x, MINUS_ONE)                   => MINUS_ONE;
    or_complement:         BitwiseOr(x, Not(x))                      => MINUS_ONE;
    or_absorbs:            BitwiseOr(x, BitwiseAnd(x, y))            => x;
    or_self:               BitwiseOr(x, x)                           => x;
    or_constants:          BitwiseOr(BitwiseOr(x, a), b)             => BitwiseOr(x, BitwiseOr(a, b));
    xor_zero:              BitwiseXor(x, 0)                          => x;
    xor_complement:        BitwiseXor(x, Not(x))                     => MINUS_ONE;
    xor_self:              BitwiseXor(x, x)                          => 0;
    xor_back:              BitwiseXor(BitwiseXor(x, y), y)           => x;
    xor_constants:         BitwiseXor(BitwiseXor(x, a), b)           => BitwiseXor(x, BitwiseXor(a, b));
    xor_all:               BitwiseXor(x, MINUS_ONE)                  => Not(x);
    complement_twice:      Not(Not(x))                               => x;
    sabs_twice:            SAbs(SAbs(x))                             => SAbs(x);
    umin_self:             UMin(x, x)                                => x;
    umin_zero:             UMin(x, 0)                                => 0;
    umin_all:              UMin(x, MINUS_ONE)                        => x;
    smin_self:             SMin(x, x)                                => x;
    smax_self:             SMax(x, x)                                => x;
    umax_self:             UMax(x, x)                                => x;
    umax_all:              UMax(x, MINUS_ONE)                        => MINUS_ONE;
    umax_zero:             UMax(x, 0)                                => x;

    equal_self:            IEqual(x, x)                              => 1;
    unequal_self:          INotEqual(x, x)                           => 0;
    below_zero:            ULessThan(x, 0)                           => 0;
    at_least_zero:         UGreaterThanEqual(x, 0)                   => 1;
    zero_above:            UGreaterThan(0, x)                        => 0;
    zero_at_most:          ULessThanEqual(0, x)                      => 1;
    above_all:             UGreaterThan(x, MINUS_ONE)                => 0;
    at_most_all:           ULessThanEqual(x, MINUS_ONE)              => 1;
    ult_self:              ULessThan(x, x)                           => 0;
    slt_self:              SLessThan(x, x)                           => 0;
    ugt_self:              UGreaterThan(x, x)                        => 0;
    sgt_self:              SGreaterThan(x, x)                        => 0;
    ule_self:              ULessThanEqual(x, x)                      => 1;
    sle_self:              SLessThanEqual(x, x)                      => 1;
    uge_self:              UGreaterThanEqual(x, x)                   => 1;
    sge_self:              SGreaterThanEqual(x, x)                   => 1;
    flag_is_set:           INotEqual(Select(x, 1, 0), 0)             => x;
    flag_is_one:           IEqual(Select(x, 1, 0), 1)                => x;
    flag_is_clear:         IEqual(Select(x, 1, 0), 0)                => LogicalNot(x);
    not_twice:             LogicalNot(LogicalNot(x))                 => x;
    not_equal:             LogicalNot(IEqual(x, y))                  => INotEqual(x, y);
    not_unequal:           LogicalNot(INotEqual(x, y))               => IEqual(x, y);
    not_ult:               LogicalNot(ULessThan(x, y))               => UGreaterThanEqual(x, y);
    not_uge:               LogicalNot(UGreaterThanEqual(x, y))       => ULessThan(x, y);
    not_slt:               LogicalNot(SLessThan(x, y))               => SGreaterThanEqual(x, y);
    not_sge:               LogicalNot(SGreaterThanEqual(x, y))       => SLessThan(x, y);
    not_fequal:            LogicalNot(FOrdEqual(x, y))               => FUnordNotEqual(x, y);
    both_true:             LogicalAnd(x, 1)                          => x;
    both_false:            LogicalAnd(x, 0)                          => 0;
    both_self:             LogicalAnd(x, x)                          => x;
    both_opposite:         LogicalAnd(x, LogicalNot(x))              => 0;
    either_opposite:       LogicalOr(x, LogicalNot(x))               => 1;
    either_true:           LogicalOr(x, 1)                           => 1;
    either_false:          LogicalOr(x, 0)                           => x;
    either_self:           LogicalOr(x, x)                           => x;
    is_true:               LogicalEqual(x, 1)                        => x;
    is_false:              LogicalEqual(x, 0)                        => LogicalNot(x);
    is_not_false:          LogicalNotEqual(x, 0)                     => x;
    is_not_true:           LogicalNotEqual(x, 1)                     => LogicalNot(x);

    select_true:           Select(1, x, y)                           => x;
    select_false:          Select(0, x, y)                           => y;
    select_same:           Select(x, y, y)                           => y;
    select_of_not:         Select(LogicalNot(x), y, z)               => Select(x, z, y);
    select_in_then:        Select(x, Select(x, y, w), z)             => Select(x, y, z);
    select_in_else:        Select(x, y, Select(x, w, z))             => Select(x, y, z);
    select_as_and:         Select(x, y, x)                           => LogicalAnd(x, y);
    select_as_or:          Select(x, x, y)                           => LogicalOr(x, y);
    select_or_false:       Select(x, y, 0)                           => LogicalAnd(x, y);
    select_true_or:        Select(x, 1, y)                           => LogicalOr(x, y);
    select_as_not:         Select(x, 0, 1)                           => LogicalNot(x);

    cast_twice:            Bitcast(Bitcast(x))                       => Bitcast(x);
    cast_to_same:          Bitcast(x)                                => x;
    transpose_twice:       Transpose(Transpose(x))                   => x;
    image_of_sampled:      Image(SampledImage(x, y))                 => x;

    fnegate_twice:         FNegate(FNegate(x))                       => x;
    fadd_negated:          FAdd(x, FNegate(y))                       => FSub(x, y);
    fsub_negated:          FSub(x, FNegate(y))                       => FAdd(x, y);
    fmul_one:              FMul(x, 1)                                => x;
    fmul_minus_one:        FMul(x, MINUS_ONE)                        => FNegate(x);
    fmul_negated:          FMul(FNegate(x), a)                       => FMul(x, FNegate(a));
    fmul_both_negated:     FMul(FNegate(x), FNegate(y))              => FMul(x, y);
    fnegate_product:       FNegate(FMul(x, a))                       => FMul(x, FNegate(a));
    scale_one:             VectorTimesScalar(x, 1)                   => x;
    scale_negated:         VectorTimesScalar(FNegate(x), a)          => VectorTimesScalar(x, FNegate(a));
    scale_matrix_one:      MatrixTimesScalar(x, 1)                   => x;
    fdiv_one:              FDiv(x, 1)                                => x;
    abs_twice:             FAbs(FAbs(x))                             => FAbs(x);
    abs_of_negated:        FAbs(FNegate(x))                          => FAbs(x);
    floor_twice:           Floor(Floor(x))                           => Floor(x);
    fmin_self:             FMin(x, x)                                => x;
    fmax_self:             FMax(x, x)                                => x;
    clamp_twice:           FClamp(FClamp(x, y, z), y, z)             => FClamp(x, y, z);
    clamp_from_max:        FMin(FMax(x, a), b) if are_in_order       => FClamp(x, a, b);

    clamp_from_min inexact:   FMax(FMin(x, a), b) if are_in_reverse_order => FClamp(x, b, a);
    fadd_zero inexact:        FAdd(x, 0)                             => x;
    fadd_constants inexact:   FAdd(FAdd(x, a), b)                    => FAdd(x, FAdd(a, b));
    fadd_to_less inexact:     FAdd(FSub(x, a), b)                    => FAdd(x, FSub(b, a));
    fadd_to_rest inexact:     FAdd(FSub(a, x), b)                    => FSub(FAdd(a, b), x);
    fsub_zero inexact:        FSub(x, 0)                             => x;
    fsub_from_zero inexact:   FSub(0, x)                             => FNegate(x);
    fsub_self inexact:        FSub(x, x)                             => 0;
    fsub_constants inexact:   FSub(FSub(x, a), b)                    => FSub(x, FAdd(a, b));
    fsub_from_sum inexact:    FSub(FAdd(x, a), b)                    => FAdd(x, FSub(a, b));
    fsub_from_rest inexact:   FSub(FSub(a, x), b)                    => FSub(FSub(a, b), x);
    fsub_sum inexact:         FSub(b, FAdd(x, a))                    => FSub(FSub(b, a), x);
    fsub_rest inexact:        FSub(b, FSub(a, x))                    => FAdd(x, FSub(b, a));
    fsub_floor inexact:       FSub(x, Floor(x))                      => Fract(x);
    fnegate_rest inexact:     FNegate(FSub(x, y))                    => FSub(y, x);
    fmul_zero inexact:        FMul(x, 0)                             => 0;
    fmul_constants inexact:   FMul(FMul(x, a), b)                    => FMul(x, FMul(a, b));
    fmul_quotient inexact:    FMul(FDiv(a, x), b)                    => FDiv(FMul(a, b), x);
    fmul_scaled inexact:      FMul(VectorTimesScalar(x, a), b)       => FMul(x, VectorTimesScalar(b, a));
    scale_zero inexact:       VectorTimesScalar(x, 0)                => 0;
    scale_of_zero inexact:    VectorTimesScalar(0, x)                => 0;
    scale_twice inexact:      VectorTimesScalar(VectorTimesScalar(x, a), b) => VectorTimesScalar(x, FMul(a, b));
    scale_product inexact:    VectorTimesScalar(FMul(x, a), b)       => FMul(x, VectorTimesScalar(a, b));
    fdiv_constant inexact:    FDiv(x, a)                             => FMul(x, FDiv(1, a));
    fdiv_of_zero inexact:     FDiv(0, x)                             => 0;
    inverse_root inexact:     FDiv(1, Sqrt(x))                       => InverseSqrt(x);
    power_one inexact:        Pow(x, 1)                              => x;
    square inexact:           Pow(x, 2)                              => FMul(x, x);
    root inexact:             Pow(x, 0.5)                            => Sqrt(x);
    power_of_two inexact:     Pow(2, x)                              => Exp2(x);
    mix_none inexact:         FMix(x, y, 0)                          => x;
    mix_all inexact:          FMix(x, y, 1)                          => y;
    mix_same inexact:         FMix(x, x, y)                          => x;
    mix_from_zero inexact:    FMix(0, x, y)                          => FMul(x, y);
    fma_plus_zero inexact:    Fma(x, y, 0)                           => FMul(x, y);
    transposed_times inexact: MatrixTimesVector(Transpose(x), y)     => VectorTimesMatrix(y, x);
    times_transposed inexact: VectorTimesMatrix(x, Transpose(y))     => MatrixTimesVector(y, x);
    dot_zero inexact:         Dot(x, 0)                              => 0;
    length inexact:           Sqrt(Dot(x, x))                        => Length(x);
    distance inexact:         Length(FSub(x, y))                     => Distance(x, y);
    normalize_twice inexact:  Normalize(Normalize(x))                => Normalize(x);
}
