//! The GLSL.std.450 extended instructions. Floats are computed in f64 and rounded once.

use smallvec::smallvec;
use spv::Glsl;

use crate::core_ops::bitcast;
use crate::linear::{Square, dot};
use crate::operators::compare;
use crate::{Components, Scalar, ScalarType, per_lane};

/// Scaling by this power of two takes any `f64` to infinity or zero.
const SATURATING_EXPONENT: i64 = 4096;

/// Evaluates the GLSL.std.450 `instruction` on flattened arguments, giving components of type `result`.
///
/// An argument outside the function's domain gives what IEEE 754 does, often a NaN. Returns `None` for arguments of
/// the wrong shape, and for the instructions that take a pointer or return a struct.
pub fn glsl_std(instruction: u32, args: &[&[Scalar]], result: ScalarType) -> Option<Components> {
    let op = Glsl(instruction);
    let float = |value| Some(Scalar::from_f64(result, value));
    let integer = |value: Scalar| Some(Scalar::from_bits(result, value.bits));
    if let Some(function) = unary_float(op) {
        return per_lane(args, |[x]| float(function(x.as_f64())));
    }
    if let Some(function) = binary_float(op) {
        return per_lane(args, |[x, y]| float(function(x.as_f64(), y.as_f64())));
    }
    if let Some(function) = ternary_float(op) {
        return per_lane(args, |[x, y, z]| float(function(x.as_f64(), y.as_f64(), z.as_f64())));
    }
    if let Some(function) = unary_integer(op) {
        return per_lane(args, |[x]| Some(Scalar::from_i64(result, function(x))));
    }
    match op {
        Glsl::SMin => per_lane(args, |[x, y]| integer(min(x.signed(), y))),
        Glsl::UMin => per_lane(args, |[x, y]| integer(min(x.unsigned(), y))),
        Glsl::SMax => per_lane(args, |[x, y]| integer(max(x.signed(), y))),
        Glsl::UMax => per_lane(args, |[x, y]| integer(max(x.unsigned(), y))),
        Glsl::SClamp => per_lane(args, |[x, low, high]| integer(min(max(x.signed(), low).signed(), high))),
        Glsl::UClamp => per_lane(args, |[x, low, high]| integer(min(max(x.unsigned(), low).unsigned(), high))),
        Glsl::Ldexp => per_lane(args, |[x, exponent]| {
            let exponent = exponent.signed().as_i64().clamp(-SATURATING_EXPONENT, SATURATING_EXPONENT);
            float(libm::scalbn(x.as_f64(), exponent as i32))
        }),
        _ => geometric(op, args, result).or_else(|| packing(op, args.first()?, result)),
    }
}

fn unary_float(op: Glsl) -> Option<fn(f64) -> f64> {
    Some(match op {
        // The direction of a tie is the implementation's choice, and GPUs choose even.
        Glsl::Round | Glsl::RoundEven => f64::round_ties_even,
        Glsl::Trunc => f64::trunc,
        Glsl::FAbs => f64::abs,
        Glsl::FSign => |x| if x == 0.0 { 0.0 } else { x.signum() },
        Glsl::Floor => f64::floor,
        Glsl::Ceil => f64::ceil,
        Glsl::Fract => |x| x - x.floor(),
        Glsl::Radians => f64::to_radians,
        Glsl::Degrees => f64::to_degrees,
        Glsl::Sin => libm::sin,
        Glsl::Cos => libm::cos,
        Glsl::Tan => libm::tan,
        Glsl::Asin => libm::asin,
        Glsl::Acos => libm::acos,
        Glsl::Atan => libm::atan,
        Glsl::Sinh => libm::sinh,
        Glsl::Cosh => libm::cosh,
        Glsl::Tanh => libm::tanh,
        Glsl::Asinh => libm::asinh,
        Glsl::Acosh => libm::acosh,
        Glsl::Atanh => libm::atanh,
        Glsl::Exp => libm::exp,
        Glsl::Log => libm::log,
        Glsl::Exp2 => libm::exp2,
        Glsl::Log2 => libm::log2,
        Glsl::Sqrt => f64::sqrt,
        Glsl::InverseSqrt => |x| x.sqrt().recip(),
        _ => return None,
    })
}

fn binary_float(op: Glsl) -> Option<fn(f64, f64) -> f64> {
    Some(match op {
        Glsl::Atan2 => libm::atan2,
        Glsl::Pow => libm::pow,
        Glsl::FMin | Glsl::NMin => float_min,
        Glsl::FMax | Glsl::NMax => float_max,
        Glsl::Step => |edge, x| if x < edge { 0.0 } else { 1.0 },
        _ => return None,
    })
}

fn ternary_float(op: Glsl) -> Option<fn(f64, f64, f64) -> f64> {
    Some(match op {
        Glsl::FClamp | Glsl::NClamp => float_clamp,
        Glsl::FMix => |x, y, a| x * (1.0 - a) + y * a,
        Glsl::Fma => libm::fma,
        Glsl::SmoothStep => |low, high, x| {
            let t = float_clamp((x - low) / (high - low), 0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        },
        _ => return None,
    })
}

fn unary_integer(op: Glsl) -> Option<fn(Scalar) -> i64> {
    fn highest_bit(bits: u64) -> i64 {
        bits.checked_ilog2().map_or(-1, i64::from)
    }
    Some(match op {
        Glsl::SAbs => |x| x.signed().as_i64().wrapping_abs(),
        Glsl::SSign => |x| x.signed().as_i64().signum(),
        Glsl::FindILsb => |x| if x.bits == 0 { -1 } else { x.bits.trailing_zeros().into() },
        Glsl::FindUMsb => |x| highest_bit(x.bits),
        Glsl::FindSMsb => |x| {
            // The highest bit that differs from the sign.
            let value = x.signed().as_i64();
            highest_bit(if value < 0 { !value } else { value } as u64)
        },
        _ => return None,
    })
}

/// The order of `FMin` and `FMax`, in which -0 is less than +0. `f64::min` leaves that choice to the host.
fn is_less(x: f64, y: f64) -> bool {
    x <= y && x.total_cmp(&y).is_lt()
}

fn float_min(x: f64, y: f64) -> f64 {
    if is_less(y, x) || x.is_nan() { y } else { x }
}

fn float_max(x: f64, y: f64) -> f64 {
    if is_less(x, y) || x.is_nan() { y } else { x }
}

fn float_clamp(x: f64, low: f64, high: f64) -> f64 {
    float_min(float_max(x, low), high)
}

fn min(x: Scalar, y: Scalar) -> Scalar {
    if compare(x, y).is_some_and(|order| order.is_gt()) { y } else { x }
}

fn max(x: Scalar, y: Scalar) -> Scalar {
    if compare(x, y).is_some_and(|order| order.is_lt()) { y } else { x }
}

fn geometric(op: Glsl, args: &[&[Scalar]], result: ScalarType) -> Option<Components> {
    let round = |value| Scalar::from_f64(result, value);
    let combine = |a: f64, x: &[Scalar], b: f64, y: &[Scalar]| {
        x.iter().zip(y).map(|(x, y)| round(a * x.as_f64() + b * y.as_f64())).collect()
    };
    let divide = |x: &[Scalar], divisor: f64| x.iter().map(|x| round(x.as_f64() / divisor)).collect();
    Some(match (op, args) {
        (Glsl::Length, [x]) => smallvec![round(dot(x, x).sqrt())],
        (Glsl::Distance, [x, y]) => {
            let differences = x.iter().zip(*y).map(|(x, y)| x.as_f64() - y.as_f64());
            smallvec![round(differences.map(|d| d * d).sum::<f64>().sqrt())]
        }
        (Glsl::Cross, [x @ [_, _, _], y @ [_, _, _]]) => {
            let term = |i: usize, j: usize| x[i].as_f64() * y[j].as_f64();
            [(1, 2), (2, 0), (0, 1)].into_iter().map(|(i, j)| round(term(i, j) - term(j, i))).collect()
        }
        (Glsl::Normalize, [x]) => divide(x, dot(x, x).sqrt()),
        (Glsl::FaceForward, [normal, incident, reference]) => {
            divide(normal, if dot(reference, incident) < 0.0 { 1.0 } else { -1.0 })
        }
        (Glsl::Reflect, [incident, normal]) => combine(1.0, incident, -2.0 * dot(normal, incident), normal),
        (Glsl::Refract, [incident, normal, [eta]]) => {
            let (eta, cosine) = (eta.as_f64(), dot(normal, incident));
            let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
            if k < 0.0 {
                smallvec![Scalar::zero(result); incident.len()]
            } else {
                combine(eta, incident, -(eta * cosine + k.sqrt()), normal)
            }
        }
        (Glsl::Determinant, [matrix]) => smallvec![round(Square::new(matrix)?.determinant())],
        (Glsl::MatrixInverse, [matrix]) => Square::new(matrix)?.inverse().map(round).collect(),
        _ => return None,
    })
}

fn packing(op: Glsl, arg: &[Scalar], result: ScalarType) -> Option<Components> {
    use ScalarType::{F16, I8, I16, U8, U16};
    match op {
        Glsl::PackSnorm4x8 => pack(arg, I8, result),
        Glsl::PackUnorm4x8 => pack(arg, U8, result),
        Glsl::PackSnorm2x16 => pack(arg, I16, result),
        Glsl::PackUnorm2x16 => pack(arg, U16, result),
        Glsl::PackHalf2x16 => pack(arg, F16, result),
        Glsl::UnpackSnorm4x8 => unpack(arg, I8, result),
        Glsl::UnpackUnorm4x8 => unpack(arg, U8, result),
        Glsl::UnpackSnorm2x16 => unpack(arg, I16, result),
        Glsl::UnpackUnorm2x16 => unpack(arg, U16, result),
        Glsl::UnpackHalf2x16 => unpack(arg, F16, result),
        Glsl::PackDouble2x32 | Glsl::UnpackDouble2x32 => bitcast(arg, result),
        _ => None,
    }
}

/// The lowest value that a normalised `field` stands for, and the integer that stands for 1.
fn normalised_range(field: ScalarType) -> (f64, f64) {
    if field.is_signed() { (-1.0, (field.mask() >> 1) as f64) } else { (0.0, field.mask() as f64) }
}

fn pack(lanes: &[Scalar], field: ScalarType, result: ScalarType) -> Option<Components> {
    let (lowest, scale) = normalised_range(field);
    let normalise = |lane: f64| (float_clamp(lane, lowest, 1.0) * scale).round_ties_even();
    let values = lanes.iter().map(|lane| if field.is_float() { lane.as_f64() } else { normalise(lane.as_f64()) });
    bitcast(&values.map(|value| Scalar::from_f64(field, value)).collect::<Components>(), result)
}

fn unpack(packed: &[Scalar], field: ScalarType, result: ScalarType) -> Option<Components> {
    let (lowest, scale) = normalised_range(field);
    let value = |lane: Scalar| if field.is_float() { lane.as_f64() } else { (lane.as_f64() / scale).max(lowest) };
    Some(bitcast(packed, field)?.into_iter().map(|lane| Scalar::from_f64(result, value(lane))).collect())
}
