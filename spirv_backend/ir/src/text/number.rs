//! The text of a literal number, which depends on its type.

use std::fmt::Write;

use spv::{FPEncoding, Op};

use crate::binary::{join_words, split_words};

/// How the bits of a numeric type are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Int {
        width: u32,
        is_signed: bool,
    },
    Float(Float),
    /// A type whose numbers are only shown as raw words.
    Opaque,
}

/// A binary floating-point format: a sign, then this many bits of exponent and fraction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Float {
    exponent: u32,
    fraction: u32,
}

const F32: Float = Float { exponent: 8, fraction: 23 };
const F64: Float = Float { exponent: 11, fraction: 52 };
const E4M3: Float = Float { exponent: 4, fraction: 3 };
const E4M3_NAN: u64 = 0x7f;

/// This many significant digits tell any two floats apart.
const F32_DIGITS: i32 = 9;
const F64_DIGITS: i32 = 17;

impl Format {
    pub const WORD: Format = Format::Int { width: 32, is_signed: false };
    pub const SINGLE: Format = Format::Float(F32);

    /// The format of the type that `op` declares with `operands`.
    pub fn of_type(op: Op, operands: &[u32]) -> Format {
        let float = |exponent, fraction| Format::Float(Float { exponent, fraction });
        match (op, operands) {
            (Op::TypeInt, &[width @ 1..=64, signedness]) => Format::Int { width, is_signed: signedness != 0 },
            (Op::TypeFloat, [16]) => float(5, 10),
            (Op::TypeFloat, [32]) => Format::Float(F32),
            (Op::TypeFloat, [64]) => Format::Float(F64),
            (Op::TypeFloat, &[width, encoding]) => match (width, FPEncoding(encoding)) {
                (16, FPEncoding::BFloat16KHR) => float(8, 7),
                (8, FPEncoding::Float8E4M3EXT) => Format::Float(E4M3),
                (8, FPEncoding::Float8E5M2EXT) => float(5, 2),
                _ => Format::Opaque,
            },
            _ => Format::Opaque,
        }
    }

    pub fn print(self, words: &[u32], out: &mut String) -> std::fmt::Result {
        let bits = join_words(words);
        match self {
            Format::Int { is_signed: false, .. } => write!(out, "{bits}"),
            Format::Int { width: ..=32, .. } => write!(out, "{}", bits as i32),
            Format::Int { .. } => write!(out, "{}", bits.cast_signed()),
            Format::Float(F32) if is_ordinary(F32, bits) => {
                print_decimal(f32::from_bits(bits as u32).into(), F32_DIGITS, out)
            }
            Format::Float(F64) if is_ordinary(F64, bits) => print_decimal(f64::from_bits(bits), F64_DIGITS, out),
            Format::Float(float) => float.print_hex(bits, out),
            Format::Opaque => {
                out.push_str(&words.iter().map(|word| format!("!{word:#x}")).collect::<Vec<_>>().join(" "));
                Ok(())
            }
        }
    }

    /// Appends the words of the number `text`, if it is one and fits.
    pub fn parse(self, text: &str, out: &mut Vec<u32>) -> Option<()> {
        let (is_negative, digits) = text.strip_prefix('-').map_or((false, text), |digits| (true, digits));
        let digits = digits.strip_prefix('+').unwrap_or(digits);
        let hex = digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X"));
        let (bits, width) = match self {
            Format::Int { width, is_signed } => {
                let magnitude = hex.map_or_else(|| digits.parse(), |hex| u64::from_str_radix(hex, 16)).ok()?;
                let value = if is_negative { -i128::from(magnitude) } else { magnitude.into() };
                // Hexadecimal digits give the bits themselves, the sign bit among them.
                let end = 1 << (width - u32::from(is_signed && hex.is_none()));
                let start = if is_signed { -1 << (width - 1) } else { 0 };
                if !(start..end).contains(&value) {
                    return None;
                }
                let unused = i128::BITS - width;
                ((if is_signed { value << unused >> unused } else { value }) as u64, width)
            }
            Format::Float(float) => {
                let magnitude = hex.map_or_else(|| float.parse_decimal(digits), |hex| float.parse_hex(hex))?;
                (u64::from(is_negative) << float.sign_bit() | magnitude, float.sign_bit() + 1)
            }
            Format::Opaque => return None,
        };
        out.extend(split_words(bits).iter().take(width.div_ceil(u32::BITS) as usize));
        Some(())
    }
}

/// Whether the number is zero or normal.
fn is_ordinary(float: Float, bits: u64) -> bool {
    let (exponent, fraction) = float.fields(bits);
    (exponent, fraction) == (0, 0) || (1..float.max_exponent()).contains(&exponent)
}

/// As C's `%.*g`.
fn print_decimal(value: f64, digits: i32, out: &mut String) -> std::fmt::Result {
    let trim = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    let scientific = format!("{value:.*e}", digits as usize - 1);
    let (mantissa, exponent) = scientific.split_once('e').ok_or(std::fmt::Error)?;
    match exponent.parse::<i32>().map_err(|_| std::fmt::Error)? {
        exponent if (-4..digits).contains(&exponent) => {
            out.write_str(&trim(&format!("{value:.*}", (digits - 1 - exponent) as usize)))
        }
        exponent => write!(out, "{}e{exponent:+03}", trim(mantissa)),
    }
}

impl Float {
    fn sign_bit(self) -> u32 {
        self.exponent + self.fraction
    }

    fn max_exponent(self) -> i64 {
        (1 << self.exponent) - 1
    }

    fn bias(self) -> i64 {
        self.max_exponent() / 2
    }

    fn fields(self, bits: u64) -> (i64, u64) {
        ((bits >> self.fraction).cast_signed() & self.max_exponent(), bits & ((1 << self.fraction) - 1))
    }

    /// Infinities and NaNs come out as if the largest exponent were an ordinary one, which keeps a NaN's payload.
    fn print_hex(self, bits: u64, out: &mut String) -> std::fmt::Result {
        let sign = if bits >> self.sign_bit() & 1 != 0 { "-" } else { "" };
        let (exponent, fraction) = match self.fields(bits) {
            (0, 0) => return write!(out, "{sign}0x0p+0"),
            (0, fraction) => {
                let shift = self.fraction - fraction.ilog2();
                (1 - i64::from(shift), self.fields(fraction << shift).1)
            }
            fields => fields,
        };
        let digits = format!("{:016x}", fraction << (u64::BITS - self.fraction));
        let point = if fraction == 0 { "" } else { "." };
        write!(out, "{sign}0x1{point}{}p{:+}", digits.trim_end_matches('0'), exponent - self.bias())
    }

    fn parse_hex(self, text: &str) -> Option<u64> {
        let (digits, exponent) = text.split_once(['p', 'P'])?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let fraction = fraction.trim_end_matches('0');
        let significand = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
        self.round(significand, i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64)
    }

    fn parse_decimal(self, text: &str) -> Option<u64> {
        let value = if self == F32 { text.parse::<f32>().ok()?.into() } else { text.parse::<f64>().ok()? };
        if !value.is_finite() || value.is_sign_negative() {
            return None;
        }
        let scale = F64.bias() + i64::from(F64.fraction);
        let bits = match F64.fields(value.to_bits()) {
            (0, subnormal) => self.round(subnormal.into(), 1 - scale)?,
            (exponent, fraction) => self.round((fraction | 1 << F64.fraction).into(), exponent - scale)?,
        };
        // E4M3 has no infinity: it uses the largest exponent for numbers, all but one NaN.
        let is_finite = if self == E4M3 { bits != E4M3_NAN } else { self.fields(bits).0 < self.max_exponent() };
        is_finite.then_some(bits)
    }

    /// The bits nearest to `significand * 2^exponent`, ties to even, unless that is too large.
    fn round(self, significand: u128, exponent: i64) -> Option<u64> {
        let Some(top) = significand.checked_ilog2() else { return Some(0) };
        let biased = (exponent + i64::from(top) + self.bias()).max(1);
        let kept = match biased - self.bias() - i64::from(self.fraction) - exponent {
            dropped @ ..=0 => significand << -dropped,
            dropped @ 1..128 => {
                let kept = significand >> dropped;
                let rest = significand & ((1 << dropped) - 1);
                let half = 1 << (dropped - 1);
                kept + u128::from(rest > half || rest == half && kept & 1 != 0)
            }
            _ => 0,
        };
        // The leading one of a normal number carries into the exponent.
        let bits = (((biased - 1) as u128) << self.fraction) + kept;
        (bits >> self.sign_bit() == 0).then_some(bits as u64)
    }
}
