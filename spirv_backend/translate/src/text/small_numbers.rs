//! 8- and 16-bit numbers in a shader that only loads, converts and stores them.
//!
//! Such a shader must not need the device's small arithmetic. So the text holds each in 32 bits, with the value that
//! the small type has, and takes it out of or puts it into a word of its buffer.

use ir::interface::{Numeric, ScalarType};
use ir::spv::{Capability, Op};
use ir::{Module, Type, Value};

use super::Printer;
use super::features::Feature;
use super::operations::{ANY, POSTFIX, Precedence, Template};
use super::templates::{Call, integer_like};

const WORD_BITS: u32 = 32;

/// Which small types have no arithmetic in a module.
#[derive(Clone, Copy)]
pub(super) struct Widening {
    bytes: bool,
    shorts: bool,
    halves: bool,
}

impl Widening {
    pub fn of(module: &Module) -> Widening {
        let lacks = |capability| !module.has_capability(capability);
        Widening {
            bytes: lacks(Capability::Int8),
            shorts: lacks(Capability::Int16),
            halves: lacks(Capability::Float16),
        }
    }

    /// The type that holds a `scalar` in the text.
    pub fn holder(self, scalar: ScalarType) -> ScalarType {
        match (scalar, self) {
            (ScalarType::U8, Widening { bytes: true, .. }) | (ScalarType::U16, Widening { shorts: true, .. }) => {
                ScalarType::U32
            }
            (ScalarType::I8, Widening { bytes: true, .. }) | (ScalarType::I16, Widening { shorts: true, .. }) => {
                ScalarType::I32
            }
            (ScalarType::F16, Widening { halves: true, .. }) => ScalarType::F32,
            _ => scalar,
        }
    }

    pub fn widens(self, scalar: ScalarType) -> bool {
        self.holder(scalar) != scalar
    }
}

impl Printer<'_> {
    /// Writes a conversion from or to a widened type, and says whether `op` is one.
    pub(super) fn small_conversion(&mut self, op: Op, ty: Type, value: Value, least: Precedence) -> bool {
        let (from, to, widening) = (self.shape(self.type_of(value)), self.shape(ty), self.needs.widening);
        if op == Op::FConvert && widening.widens(to.scalar) {
            self.need(Feature::Packing);
            let glsl = const { Template::new("$T($[unpackHalf2x16(packHalf2x16(vec2($0#))).x])") };
            let template = self.dialect.choose(glsl, const { Template::new("f16tof32(f32tof16($T($0)))") });
            self.template(template, Call { operands: &[value], ..Call::of_type(ty) }, least);
            return true;
        }
        let is_signed = op == Op::SConvert;
        let changes_sign = widening.widens(from.scalar) && from.scalar != integer_like(from.scalar, is_signed);
        if op == Op::FConvert || !(changes_sign || widening.widens(to.scalar)) {
            return false;
        }
        self.wrapping(to, |printer| {
            if !changes_sign {
                return printer.integer(value, is_signed, ANY);
            }
            let read = Numeric { scalar: integer_like(from.scalar, is_signed), ..from };
            printer.wrapping(read, |printer| printer.value(value, ANY));
        });
        true
    }

    /// Converts what `write` writes to an integer `shape`, and drops the bits that it has no room for.
    fn wrapping(&mut self, shape: Numeric, write: impl FnOnce(&mut Self)) {
        let spare = if self.needs.widening.widens(shape.scalar) { WORD_BITS - shape.scalar.bits() } else { 0 };
        self.open(spare > 0);
        self.numeric(shape);
        self.push("(");
        write(self);
        self.push(")");
        if spare > 0 {
            put!(self, " << {spare} >> {spare})");
        }
    }

    /// The number that starts `shift` bits into `word`.
    pub(super) fn unpack_small(&mut self, scalar: ScalarType, word: &str, shift: &str) {
        match scalar {
            ScalarType::F16 if self.dialect.is_hlsl() => put!(self, "f16tof32({word} >> {shift})"),
            ScalarType::F16 => {
                self.need(Feature::Packing);
                put!(self, "unpackHalf2x16({word} >> {shift}).x");
            }
            _ => self.wrapping(super::types::vector(scalar, 1), |printer| put!(printer, "{word} >> {shift}")),
        }
    }

    /// The bits of what `write` writes, in the low end of a `uint`.
    pub(super) fn pack_small(&mut self, scalar: ScalarType, write: impl FnOnce(&mut Self, Precedence)) {
        let (before, after) = match scalar {
            ScalarType::F16 => self.dialect.choose(("packHalf2x16(vec2(", ", 0.0))"), ("f32tof16(", ")")),
            ScalarType::I8 => ("(uint(", ") & 0xffu)"),
            ScalarType::I16 => ("(uint(", ") & 0xffffu)"),
            _ => ("", ""),
        };
        if scalar == ScalarType::F16 {
            self.need(Feature::Packing);
        }
        self.push(before);
        write(self, POSTFIX);
        self.push(after);
    }
}
