//! The values of numbers and strings.

use std::num::ParseFloatError;

use const_eval::{Scalar, ScalarType};

use super::lexer::{FORM_FEED, VERTICAL_TAB, decimal_length};

const BELL: u8 = 0x07;
const BACKSPACE: u8 = 0x08;

const INTEGER_SUFFIXES: [(&str, ScalarType); 6] = [
    ("", ScalarType::I32),
    ("u", ScalarType::U32),
    ("l", ScalarType::I64),
    ("ul", ScalarType::U64),
    ("s", ScalarType::I16),
    ("us", ScalarType::U16),
];

const FLOAT_SUFFIXES: [(&str, ScalarType); 9] = [
    ("", ScalarType::F32),
    ("f", ScalarType::F32),
    ("lf", ScalarType::F64),
    ("hf", ScalarType::F16),
    ("fe2m1", ScalarType::E2M1),
    ("fe3m2", ScalarType::E3M2),
    ("fe2m3", ScalarType::E2M3),
    ("fue8m0", ScalarType::UE8M0),
    ("fmxint8", ScalarType::MxInt8),
];

fn type_of(suffix: &str, suffixes: &[(&str, ScalarType)]) -> Option<ScalarType> {
    suffixes.iter().find(|(known, _)| known.eq_ignore_ascii_case(suffix)).map(|&(_, ty)| ty)
}

pub(super) enum Number {
    /// A `float`, and its digits at double precision.
    Float(f32, f64),
    Other(Scalar),
}

/// The value of a number token, or what is wrong with it.
pub(super) fn number(spelling: &[u8]) -> Result<Number, String> {
    let text = String::from_utf8_lossy(spelling);
    if let Some(hexadecimal) = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        let (digits, suffix) = hexadecimal.split_at(hexadecimal.bytes().take_while(u8::is_ascii_hexdigit).count());
        return integer(digits, 16, suffix);
    }
    let (digits, suffix) = text.split_at(decimal_length(spelling));
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        float(digits, suffix)
    } else if !suffix.is_empty() && type_of(suffix, &FLOAT_SUFFIXES).is_some() {
        Err(format!("a floating-point literal needs a decimal point or an exponent, as in `{digits}.0{suffix}`"))
    } else {
        integer(digits, if digits.starts_with('0') { 8 } else { 10 }, suffix)
    }
}

/// A literal too large for a signed type keeps its bits (GLSL 4.60, 4.1.3).
fn integer(digits: &str, radix: u32, suffix: &str) -> Result<Number, String> {
    let ty = type_of(suffix, &INTEGER_SUFFIXES).ok_or_else(|| format!("invalid suffix `{suffix}` on an integer"))?;
    match u64::from_str_radix(digits, radix) {
        Ok(bits) if bits <= ty.mask() => Ok(Number::Other(Scalar::from_bits(ty, bits))),
        _ if digits.is_empty() => Err("expected hexadecimal digits after `0x`".to_owned()),
        _ if radix == 8 && digits.contains(['8', '9']) => {
            Err("an integer that starts with 0 is octal, and cannot hold an 8 or a 9".to_owned())
        }
        _ => Err(format!("this literal does not fit in {} bits", ty.bits())),
    }
}

fn float(digits: &str, suffix: &str) -> Result<Number, String> {
    let value = match type_of(suffix, &FLOAT_SUFFIXES) {
        Some(ScalarType::F32) => single(digits),
        Some(ty) => digits.parse().map(|value| Number::Other(Scalar::from_f64(ty, value))),
        None => return Err(format!("invalid suffix `{suffix}` on a floating-point number")),
    };
    value.map_err(|error| error.to_string())
}

fn single(digits: &str) -> Result<Number, ParseFloatError> {
    let double: f64 = digits.parse()?;
    // Rounding twice goes wrong only from a double that lies midway between two floats.
    let may_be_midway = double.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS - 1;
    let single = if may_be_midway { digits.parse()? } else { double as f32 };
    Ok(Number::Float(single, double))
}

/// The text of a string token, with C's escapes replaced, or what is wrong with it.
pub(super) fn string(spelling: &[u8]) -> Result<String, String> {
    let (mut text, mut rest) = (Vec::new(), &spelling[1..]);
    loop {
        let (byte, length) = match *rest {
            [] | [b'\\'] => return Err("this string has no closing quote".to_owned()),
            [b'"', ..] => return Ok(String::from_utf8_lossy(&text).into_owned()),
            [b'\\', ..] => escape(&rest[1..]).map(|(byte, length)| (byte, length + 1))?,
            [byte, ..] => (byte, 1),
        };
        text.push(byte);
        rest = &rest[length..];
    }
}

/// The byte that the escape sequence after a backslash stands for, and the sequence's length.
fn escape(text: &[u8]) -> Result<(u8, usize), String> {
    let numeric = |digits: &[u8], radix: u32, most: usize| {
        let digits = digits.iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix));
        digits.fold((0, 0), |(value, length), digit| ((u32::from(value) * radix + digit) as u8, length + 1))
    };
    Ok(match *text {
        [byte @ (b'\'' | b'"' | b'?' | b'\\'), ..] => (byte, 1),
        [b'a', ..] => (BELL, 1),
        [b'b', ..] => (BACKSPACE, 1),
        [b'f', ..] => (FORM_FEED, 1),
        [b'n', ..] => (b'\n', 1),
        [b'r', ..] => (b'\r', 1),
        [b't', ..] => (b'\t', 1),
        [b'v', ..] => (VERTICAL_TAB, 1),
        [b'0'..=b'7', ..] => numeric(text, 8, 3),
        [b'x', digit, ..] if digit.is_ascii_hexdigit() => {
            let (byte, length) = numeric(&text[1..], 16, 2);
            (byte, length + 1)
        }
        _ => return Err(format!("unknown escape sequence `\\{}`", text[..1].escape_ascii())),
    })
}
