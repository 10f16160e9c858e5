//! The operators and built-in functions that work lane by lane, with what the specification says that each computes.

use super::machine::Scalars;
use super::types::{Class, Kind, ONE};

#[derive(Clone, Copy)]
pub enum Form {
    Prefix(&'static str),
    Infix(&'static str),
    Call(&'static str),
}

#[derive(Clone, Copy)]
pub enum Operand {
    /// Of the result's type.
    Same,
    /// Of the result's type, or a scalar.
    Spread,
    Divisor,
    ShiftCount,
    /// An `int` below 16.
    BitPosition,
    /// A `bool` for each lane.
    Choice,
}

pub struct Operation {
    pub form: Form,
    pub operands: &'static [Operand],
    pub accepts: fn(Kind) -> bool,
    /// One lane. `None` is undefined, or not exact.
    compute: fn(Kind, [i128; 4]) -> Option<i128>,
}

impl Operation {
    pub fn apply(&self, kind: Kind, operands: &[Scalars]) -> Option<Scalars> {
        let lanes = operands.iter().map(Vec::len).max()?;
        let lane_of =
            |position: usize, lane: usize| operands.get(position).map_or(0, |value| value[lane % value.len()]);
        let compute = |lane| (self.compute)(kind, std::array::from_fn(|position| lane_of(position, lane)));
        (0..lanes).map(|lane| kind.fit(compute(lane)?)).collect()
    }
}

fn number(kind: Kind) -> bool {
    kind != Kind::BOOL
}

fn has_sign(kind: Kind) -> bool {
    matches!(kind.class, Class::Signed | Class::Float)
}

fn word(kind: Kind) -> bool {
    kind.is_integer() && kind.is_basic()
}

fn int(kind: Kind) -> bool {
    kind == Kind::INT
}

fn any(_: Kind) -> bool {
    true
}

fn exact_quotient(a: i128, b: i128) -> Option<i128> {
    (a.checked_rem(b)? == 0).then(|| a / b)
}

pub fn multiply(kind: Kind, a: i128, b: i128) -> Option<i128> {
    kind.fit(exact_quotient(a.wrapping_mul(b), kind.one())?)
}

/// A float may be multiplied by the divisor's reciprocal, which only a power of two has exactly.
fn divide(kind: Kind, a: i128, b: i128) -> Option<i128> {
    match kind.is_float() {
        true => exact_quotient(a * ONE, b).filter(|_| b.unsigned_abs().is_power_of_two()),
        false => a.checked_div(b).filter(|&quotient| kind.fit(quotient) == Some(quotient)),
    }
}

fn shift_count(kind: Kind, count: i128) -> Option<u32> {
    u32::try_from(count).ok().filter(|&count| count < kind.bits)
}

fn floor(a: i128) -> i128 {
    a.div_euclid(ONE) * ONE
}

fn highest_bit(a: i128) -> i128 {
    a.checked_ilog2().map_or(-1, i128::from)
}

fn extract(kind: Kind, [a, offset, count, _]: [i128; 4]) -> Option<i128> {
    let field = a >> offset & ((1 << count) - 1);
    Some(if kind.class == Class::Signed && count > 0 && field >> (count - 1) == 1 {
        field - (1 << count)
    } else {
        field
    })
}

fn insert(_: Kind, [base, new, offset, count]: [i128; 4]) -> Option<i128> {
    let mask = ((1 << count) - 1) << offset;
    Some(base & !mask | new << offset & mask)
}

fn blend(kind: Kind, [a, b, t, _]: [i128; 4]) -> Option<i128> {
    Some(multiply(kind, a, ONE - t)? + multiply(kind, b, t)?)
}

macro_rules! operations {
    ($($form:ident $text:literal ($($operand:ident),*) $accepts:expr => $compute:expr;)*) => {
        pub const OPERATIONS: &[Operation] = &[$(Operation {
            form: Form::$form($text),
            operands: &[$(Operand::$operand),*],
            accepts: $accepts,
            compute: $compute,
        },)*];
    };
}

operations! {
    Infix "+" (Same, Spread) number => |_, [a, b, ..]| Some(a + b);
    Infix "-" (Same, Spread) number => |_, [a, b, ..]| Some(a - b);
    Infix "*" (Same, Spread) number => |kind, [a, b, ..]| multiply(kind, a, b);
    Infix "/" (Same, Divisor) number => |kind, [a, b, ..]| divide(kind, a, b);
    Infix "%" (Same, Divisor) Kind::is_integer => |_, [a, b, ..]| (a >= 0 && b > 0).then(|| a % b);
    Infix "&" (Same, Spread) Kind::is_integer => |_, [a, b, ..]| Some(a & b);
    Infix "|" (Same, Spread) Kind::is_integer => |_, [a, b, ..]| Some(a | b);
    Infix "^" (Same, Spread) Kind::is_integer => |_, [a, b, ..]| Some(a ^ b);
    Infix "<<" (Same, ShiftCount) Kind::is_integer => |kind, [a, b, ..]| Some(a << shift_count(kind, b)?);
    Infix ">>" (Same, ShiftCount) Kind::is_integer => |kind, [a, b, ..]| Some(a >> shift_count(kind, b)?);
    Prefix "-" (Same) number => |_, [a, ..]| Some(-a);
    Prefix "~" (Same) Kind::is_integer => |_, [a, ..]| Some(!a);
    Call "abs" (Same) has_sign => |_, [a, ..]| Some(a.abs());
    Call "sign" (Same) has_sign => |kind, [a, ..]| Some(a.signum() * kind.one());
    Call "min" (Same, Spread) number => |_, [a, b, ..]| Some(a.min(b));
    Call "max" (Same, Spread) number => |_, [a, b, ..]| Some(a.max(b));
    Call "clamp" (Same, Same, Same) number => |_, [a, low, high, _]| (low <= high).then(|| a.clamp(low, high));
    Call "mix" (Same, Same, Choice) any => |_, [a, b, choice, _]| Some(if choice != 0 { b } else { a });
    Call "mix" (Same, Same, Spread) Kind::is_float => blend;
    Call "floor" (Same) Kind::is_float => |_, [a, ..]| Some(floor(a));
    Call "ceil" (Same) Kind::is_float => |_, [a, ..]| Some(-floor(-a));
    Call "trunc" (Same) Kind::is_float => |_, [a, ..]| Some(a - a % ONE);
    Call "fract" (Same) Kind::is_float => |_, [a, ..]| Some(a - floor(a));
    Call "roundEven" (Same) Kind::is_float => |_, [a, ..]| Some((a as f64 / ONE as f64).round_ties_even() as i128 * ONE);
    Call "mod" (Same, Divisor) Kind::is_float => |kind, [a, b, ..]| Some(a - b * divide(kind, a, b)?.div_euclid(ONE));
    Call "step" (Spread, Same) Kind::is_float => |_, [edge, a, ..]| Some(if a < edge { 0 } else { ONE });
    Call "fma" (Same, Same, Same) Kind::is_float => |kind, [a, b, c, _]| Some(multiply(kind, a, b)? + c);
    Call "bitCount" (Same) int => |_, [a, ..]| Some((a as u32).count_ones().into());
    Call "findLSB" (Same) int => |_, [a, ..]| Some(highest_bit(a & -a));
    Call "findMSB" (Same) int => |_, [a, ..]| Some(highest_bit(a.max(!a)));
    Call "bitfieldReverse" (Same) word => |_, [a, ..]| Some((a as u32).reverse_bits().into());
    Call "bitfieldExtract" (Same, BitPosition, BitPosition) word => extract;
    Call "bitfieldInsert" (Same, Same, BitPosition, BitPosition) word => insert;
}

/// An operator on scalars, the function that does the same on vectors, and when they hold.
pub type Comparison = (&'static str, &'static str, fn(&i128, &i128) -> bool);

pub const COMPARISONS: [Comparison; 6] = [
    ("==", "equal", i128::eq),
    ("!=", "notEqual", i128::ne),
    ("<", "lessThan", i128::lt),
    ("<=", "lessThanEqual", i128::le),
    (">", "greaterThan", i128::gt),
    (">=", "greaterThanEqual", i128::ge),
];
