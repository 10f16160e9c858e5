//! The floating-point formats of 16 bits or fewer (IEEE 754, and the OCP 8-bit and microscaling formats).

use crate::ScalarType;

/// What a format does with its largest exponent.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    InfinityAndNan,
    /// Only the pattern of all ones is special.
    Nan,
    None,
}

/// A sign bit, an exponent biased by half its range, and a mantissa.
#[derive(Clone, Copy)]
struct Format {
    exponent_bits: u32,
    mantissa_bits: u32,
    specials: Specials,
}

impl Format {
    fn of(ty: ScalarType) -> Format {
        let (exponent_bits, specials) = match ty {
            ScalarType::BF16 => (8, Specials::InfinityAndNan),
            ScalarType::E4M3 => (4, Specials::Nan),
            ScalarType::E3M2 => (3, Specials::None),
            ScalarType::E2M1 | ScalarType::E2M3 => (2, Specials::None),
            _ => (5, Specials::InfinityAndNan),
        };
        Format { exponent_bits, mantissa_bits: ty.bits() - 1 - exponent_bits, specials }
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    fn sign(self) -> u64 {
        1 << (self.exponent_bits + self.mantissa_bits)
    }

    fn infinity(self) -> u64 {
        self.sign() - (1 << self.mantissa_bits)
    }

    fn decode(self, bits: u64) -> f64 {
        let magnitude = bits & (self.sign() - 1);
        let value = match self.specials {
            Specials::InfinityAndNan if magnitude == self.infinity() => f64::INFINITY,
            Specials::InfinityAndNan if magnitude > self.infinity() => f64::NAN,
            Specials::Nan if magnitude == self.sign() - 1 => f64::NAN,
            _ => {
                let exponent = (magnitude >> self.mantissa_bits).max(1);
                let significand = magnitude - ((exponent - 1) << self.mantissa_bits);
                libm::scalbn(significand as f64, exponent as i32 - self.bias() - self.mantissa_bits as i32)
            }
        };
        if bits & self.sign() == 0 { value } else { -value }
    }

    fn encode(self, value: f64) -> u64 {
        let all_ones = self.sign() - 1;
        let (overflow, nan) = match self.specials {
            Specials::InfinityAndNan => (self.infinity(), self.infinity() | 1 << (self.mantissa_bits - 1)),
            Specials::Nan => (all_ones, all_ones),
            Specials::None => (all_ones, 0),
        };
        if value.is_nan() {
            return nan;
        }
        let exponent = libm::ilogb(value).clamp(1 - self.bias(), self.bias() + 2);
        let significand = libm::scalbn(value.abs(), self.mantissa_bits as i32 - exponent).round_ties_even() as u64;
        // The significand's leading bit, and any carry from rounding, add themselves to the exponent.
        let magnitude = (((exponent + self.bias() - 1) as u64) << self.mantissa_bits).saturating_add(significand);
        let sign = if value.is_sign_negative() { self.sign() } else { 0 };
        sign | magnitude.min(overflow)
    }
}

const UE8M0_BIAS: i32 = 127;
const UE8M0_NAN: u64 = 0xff;
const MX_INT8_SCALE: f64 = 64.0;

pub(crate) fn decode(ty: ScalarType, bits: u64) -> f64 {
    match ty {
        ScalarType::UE8M0 if bits == UE8M0_NAN => f64::NAN,
        ScalarType::UE8M0 => libm::scalbn(1.0, bits as i32 - UE8M0_BIAS),
        ScalarType::MxInt8 => f64::from(bits as i8) / MX_INT8_SCALE,
        _ => Format::of(ty).decode(bits),
    }
}

/// Rounds to nearest even, but for the exponent-only format, which keeps the value's exponent.
pub(crate) fn encode(ty: ScalarType, value: f64) -> u64 {
    match ty {
        ScalarType::UE8M0 if !value.is_finite() => UE8M0_NAN,
        ScalarType::UE8M0 => (libm::ilogb(value).clamp(-UE8M0_BIAS, UE8M0_BIAS) + UE8M0_BIAS) as u64,
        ScalarType::MxInt8 => u64::from((value * MX_INT8_SCALE).round_ties_even() as i8 as u8),
        _ => Format::of(ty).encode(value),
    }
}
