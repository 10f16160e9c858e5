//! Scalar types and values, and the conversions between them.

use std::fmt;

use crate::small_float;

/// The type of a scalar. The formats from `BF16` on are mainly for storage and conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum ScalarType {
    Bool,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    F16,
    F32,
    F64,
    BF16,
    E5M2,
    E4M3,
    E2M1,
    E3M2,
    E2M3,
    UE8M0,
    MxInt8,
}

use ScalarType::*;

/// The bits of a positive quiet NaN with no payload.
const F32_QUIET_NAN: u64 = 0x7fc0_0000;
const F64_QUIET_NAN: u64 = 0x7ff8_0000_0000_0000;

impl ScalarType {
    /// Every type, in the order of its discriminant.
    pub const ALL: [ScalarType; 20] =
        [Bool, I8, I16, I32, I64, U8, U16, U32, U64, F16, F32, F64, BF16, E5M2, E4M3, E2M1, E3M2, E2M3, UE8M0, MxInt8];

    /// The width of a value. A `Bool` has one bit.
    pub const fn bits(self) -> u32 {
        match self {
            Bool => 1,
            E2M1 => 4,
            E3M2 | E2M3 => 6,
            I8 | U8 | E5M2 | E4M3 | UE8M0 | MxInt8 => 8,
            I16 | U16 | F16 | BF16 => 16,
            I32 | U32 | F32 => 32,
            I64 | U64 | F64 => 64,
        }
    }

    pub const fn is_float(self) -> bool {
        self as u8 >= F16 as u8
    }

    /// Whether this is one of the float formats that are mainly for storage and conversion.
    #[inline]
    pub const fn is_special_float(self) -> bool {
        self as u8 >= BF16 as u8
    }

    pub const fn is_integer(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }

    /// Whether this is a signed integer type.
    pub const fn is_signed(self) -> bool {
        matches!(self, I8 | I16 | I32 | I64)
    }

    /// Whether this is an unsigned integer type.
    pub const fn is_unsigned(self) -> bool {
        matches!(self, U8 | U16 | U32 | U64)
    }

    /// The signed counterpart of an unsigned integer type. Any other type is returned unchanged.
    pub const fn to_signed(self) -> ScalarType {
        match self {
            U8 => I8,
            U16 => I16,
            U32 => I32,
            U64 => I64,
            other => other,
        }
    }

    /// The unsigned counterpart of a signed integer type. Any other type is returned unchanged.
    pub const fn to_unsigned(self) -> ScalarType {
        match self {
            I8 => U8,
            I16 => U16,
            I32 => U32,
            I64 => U64,
            other => other,
        }
    }

    /// The bits that a value of this type may have set.
    pub const fn mask(self) -> u64 {
        u64::MAX >> (u64::BITS - self.bits())
    }
}

/// A typed scalar value. `bits` is its representation, zero-extended, so equality is bit for bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar {
    pub ty: ScalarType,
    pub bits: u64,
}

impl Scalar {
    /// The value of `ty` that the low bits of `bits` represent.
    pub const fn from_bits(ty: ScalarType, bits: u64) -> Scalar {
        Scalar { ty, bits: bits & ty.mask() }
    }

    pub const fn from_bool(value: bool) -> Scalar {
        Scalar { ty: Bool, bits: value as u64 }
    }

    pub const fn from_i32(value: i32) -> Scalar {
        Scalar::from_bits(I32, value as u64)
    }

    pub const fn from_u32(value: u32) -> Scalar {
        Scalar { ty: U32, bits: value as u64 }
    }

    pub const fn from_f32(value: f32) -> Scalar {
        Scalar { ty: F32, bits: value.to_bits() as u64 }
    }

    /// `value` as a `ty`: an integer type wraps, and a float type rounds.
    pub fn from_i64(ty: ScalarType, value: i64) -> Scalar {
        match ty {
            Bool => Scalar::from_bool(value != 0),
            // Going through an f64 would round twice.
            F32 => Scalar::from_f32(value as f32),
            _ if ty.is_float() => Scalar::from_f64(ty, value as f64),
            _ => Scalar::from_bits(ty, value as u64),
        }
    }

    /// `value` as a `ty`: a float type rounds to nearest even, and an integer type drops the fraction.
    ///
    /// Past an integer type's range the result is undefined. It saturates, as on GPUs, since shaders write
    /// `uint(4294967295.0)`, whose operand rounds up. A negative number made unsigned wraps, as in glslc.
    pub fn from_f64(ty: ScalarType, value: f64) -> Scalar {
        // Hosts disagree on the sign and payload of a computed NaN.
        let value = if value.is_nan() { f64::from_bits(F64_QUIET_NAN) } else { value };
        match ty {
            Bool => Scalar::from_bool(value != 0.0),
            F32 if value.is_nan() => Scalar { ty, bits: F32_QUIET_NAN },
            F32 => Scalar::from_f32(value as f32),
            F64 => Scalar { ty, bits: value.to_bits() },
            _ if ty.is_float() => Scalar::from_bits(ty, small_float::encode(ty, value)),
            _ => {
                let highest = i128::from(if ty.is_signed() { ty.mask() >> 1 } else { ty.mask() });
                let lowest = if ty.is_signed() { -highest - 1 } else { i64::MIN.into() };
                Scalar::from_bits(ty, (value as i128).clamp(lowest, highest) as u64)
            }
        }
    }

    pub const fn zero(ty: ScalarType) -> Scalar {
        Scalar { ty, bits: 0 }
    }

    pub fn one(ty: ScalarType) -> Scalar {
        Scalar::from_i64(ty, 1)
    }

    /// Whether the value differs from zero.
    pub fn as_bool(self) -> bool {
        if self.ty.is_float() { self.as_f64() != 0.0 } else { self.bits != 0 }
    }

    /// The value as an integer: sign-extended if its type is signed, without its fraction if it is a float.
    pub fn as_i64(self) -> i64 {
        if self.ty.is_signed() {
            let unused = u64::BITS - self.ty.bits();
            (self.bits << unused) as i64 >> unused
        } else if self.ty.is_float() {
            self.as_f64() as i64
        } else {
            self.bits as i64
        }
    }

    /// The value converted to `U64`, so a negative one wraps. `bits` has the zero-extended representation.
    pub fn as_u64(self) -> u64 {
        if self.ty.is_float() { Scalar::from_f64(U64, self.as_f64()).bits } else { self.as_i64() as u64 }
    }

    pub fn as_f64(self) -> f64 {
        match self.ty {
            F32 => f32::from_bits(self.bits as u32).into(),
            F64 => f64::from_bits(self.bits),
            ty if ty.is_float() => small_float::decode(ty, self.bits),
            ty if ty.is_signed() => self.as_i64() as f64,
            _ => self.bits as f64,
        }
    }

    /// What the GLSL constructor of `to` makes of this value.
    pub fn convert(self, to: ScalarType) -> Scalar {
        match (self.ty, to) {
            (from, to) if from == to => self,
            (U64, F32) => Scalar::from_f32(self.bits as f32),
            (from, to) if from.is_float() || (from == U64 && to.is_float()) => Scalar::from_f64(to, self.as_f64()),
            _ => Scalar::from_i64(to, self.as_i64()),
        }
    }

    /// The same bits, read as a signed integer if they were an unsigned one.
    pub const fn signed(self) -> Scalar {
        Scalar { ty: self.ty.to_signed(), bits: self.bits }
    }

    /// The same bits, read as an unsigned integer if they were a signed one.
    pub const fn unsigned(self) -> Scalar {
        Scalar { ty: self.ty.to_unsigned(), bits: self.bits }
    }
}

/// Prints the value as a GLSL literal, or as a constructor where the type has no literals.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ty {
            Bool => write!(f, "{}", self.as_bool()),
            I16 => write!(f, "{}s", self.as_i64()),
            I32 => write!(f, "{}", self.as_i64()),
            I64 => write!(f, "{}l", self.as_i64()),
            U16 => write!(f, "{}us", self.bits),
            U32 => write!(f, "{}u", self.bits),
            U64 => write!(f, "{}ul", self.bits),
            I8 => write!(f, "int8_t({})", self.as_i64()),
            U8 => write!(f, "uint8_t({})", self.bits),
            F16 => write!(f, "{:?}hf", self.as_f64() as f32),
            F32 => write!(f, "{:?}", self.as_f64() as f32),
            F64 => write!(f, "{:?}lf", self.as_f64()),
            other => write!(f, "{other:?}({:?})", self.as_f64() as f32),
        }
    }
}
