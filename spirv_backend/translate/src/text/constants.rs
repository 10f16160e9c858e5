//! Literals, named constants, and the macros that stand for specialization constants.

use ir::interface::{ScalarType, SpecializationConstant};
use ir::spv::Op;
use ir::{Type, Value};

use super::operations::{ANY, POSTFIX, Precedence, UNARY};
use super::types::vector;
use super::{Printer, is_aggregate, push_number};

/// Up to here a float's whole numbers are written without the slower general routine.
const SMALL_WHOLE_NUMBER: f32 = 1e6;

impl Printer<'_> {
    pub(super) fn global_value(&mut self, value: Value, least: Precedence) {
        let (module, ty) = (self.module, self.module[value].ty);
        if let Some(bits) = module.scalar_bits(value) {
            return self.literal(self.shape(ty).scalar, bits, least);
        }
        if self.global_names[value.index()].is_none() {
            let is_named = module.is_array(ty) || (self.dialect.is_hlsl() && is_aggregate(module, ty));
            if !is_named && !module.is_spec_constant(value) {
                return self.constant_content(value, least);
            }
            self.define_constant(value);
        }
        self.name(value);
    }

    pub(super) fn define_constant(&mut self, value: Value) {
        let wanted = self.module.name(value).unwrap_or_default();
        let name = self.names.global(wanted.trim_start_matches("gl_"), "constant");
        self.global_names[value.index()] = name;
        let text = self.capture(|printer| {
            // Slang fails on a `const` that has arrays or structs inside it.
            let (module, ty) = (printer.module, printer.module[value].ty);
            let is_nested = module.values(ty).iter().any(|part| is_aggregate(module, part.as_type()));
            printer.push(printer.dialect.choose("const ", if is_nested { "static " } else { "static const " }));
            printer.declarator(ty, name);
            printer.push(" = ");
            printer.constant_content(value, ANY);
            printer.push(";\n");
        });
        self.definitions.push_str(&text);
    }

    fn constant_content(&mut self, value: Value, least: Precedence) {
        let (module, ty) = (self.module, self.module[value].ty);
        let parts = module.values(value);
        match module[value].op {
            Op::ConstantNull | Op::Undef => self.zero(ty),
            Op::ConstantComposite | Op::SpecConstantComposite if is_aggregate(module, ty) => {
                self.construct(ty, parts.len() as u32, &mut |printer, index| {
                    let part = parts[index as usize];
                    if module.is_constant(part) && is_aggregate(module, module[part].ty) {
                        printer.constant_content(part, ANY);
                    } else {
                        printer.value(part, ANY);
                    }
                });
            }
            Op::ConstantComposite | Op::SpecConstantComposite => self.composite(ty, parts, least),
            Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT => {
                self.construct_all(ty, &mut |printer, _| printer.value(parts[0], ANY));
            }
            Op::SpecConstantOp => {
                let literals = module.literals(value);
                self.operation(value, Op(literals[0] as u16), &literals[1..], least);
            }
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => {
                self.type_name(ty);
                self.push("(");
                self.macro_or_default(value);
                self.push(")");
            }
            op => self.lacks(format_args!("constant like SPIR-V's `Op{op:?}`")),
        }
    }

    pub(super) fn zero(&mut self, ty: Type) {
        let module = self.module;
        match module.numeric(ty) {
            Some(shape) if module.is_scalar(ty) => self.literal(shape.scalar, 0, ANY),
            Some(shape) if !self.dialect.is_hlsl() => {
                self.numeric(shape);
                self.push("(");
                self.literal(shape.scalar, 0, ANY);
                self.push(")");
            }
            _ => self.construct_all(ty, &mut |printer, index| {
                module.member_type(ty, index).into_iter().for_each(|part| printer.zero(part));
            }),
        }
    }

    pub(super) fn literal(&mut self, scalar: ScalarType, bits: u64, least: Precedence) {
        match scalar {
            ScalarType::Bool => self.push(if bits != 0 { "true" } else { "false" }),
            ScalarType::F32 => self.float(f32::from_bits(bits as u32), least),
            ScalarType::U32 => {
                push_number(&mut self.out, bits);
                self.push("u");
            }
            // The digits of the least integer are out of range without their sign.
            ScalarType::I32 if bits as i32 == i32::MIN => self.push("int(0x80000000u)"),
            ScalarType::I32 => {
                let is_negative = (bits as i32) < 0;
                let is_open = self.open(is_negative && least > UNARY);
                self.push(if is_negative { "-" } else { "" });
                push_number(&mut self.out, (bits as i32).unsigned_abs().into());
                self.close(is_open);
            }
            _ => {
                self.numeric(vector(scalar, 1));
                self.push("(");
                self.sized_literal(scalar, bits);
                self.push(")");
            }
        }
    }

    fn sized_literal(&mut self, scalar: ScalarType, bits: u64) {
        let (low, high, double) = (bits as u32, bits >> 32, f64::from_bits(bits));
        match scalar {
            ScalarType::F16 => self.float(widen_half(bits as u16), ANY),
            ScalarType::F64 if double.is_finite() => put!(self, "{double:?}{}", self.dialect.choose("lf", "L")),
            ScalarType::F64 if self.dialect.is_hlsl() => put!(self, "asdouble({low:#x}u, {high:#x}u)"),
            ScalarType::F64 => put!(self, "packDouble2x32(uvec2({low:#x}u, {high:#x}u))"),
            ScalarType::I64 | ScalarType::U64 => put!(self, "{bits}{}", self.dialect.choose("ul", "ull")),
            ScalarType::I16 => put!(self, "{}", bits as i16),
            ScalarType::I8 => put!(self, "{}", bits as i8),
            _ => push_number(&mut self.out, bits),
        }
    }

    fn float(&mut self, number: f32, least: Precedence) {
        if !number.is_finite() {
            return put!(self, "{}({:#x}u)", self.dialect.choose("uintBitsToFloat", "asfloat"), number.to_bits());
        }
        let is_open = self.open(number.is_sign_negative() && least == POSTFIX);
        self.push(if number.is_sign_negative() { "-" } else { "" });
        let size = number.abs();
        if size < SMALL_WHOLE_NUMBER && size == size as u32 as f32 {
            push_number(&mut self.out, size as u64);
            self.push(".0");
        } else if size == f32::MAX {
            // Its shortest digits are above it, which some compilers take for an overflow.
            self.push("3.402823466e38");
        } else {
            put!(self, "{size:?}");
        }
        self.close(is_open);
    }

    /// A number for a layout or an attribute, where some versions take no expression.
    pub(super) fn macro_or_default(&mut self, constant: Value) {
        match (self.macros.get(&constant), self.module.default_bits(constant)) {
            (Some(&name), _) => self.push_name(name),
            (None, Some(bits)) => self.default_of(self.shape(self.module[constant].ty).scalar, bits),
            (None, None) => self.value(constant, ANY),
        }
    }

    fn default_of(&mut self, scalar: ScalarType, bits: u64) {
        let is_plain = scalar == ScalarType::U32 && bits <= i32::MAX as u64;
        self.literal(if is_plain { ScalarType::I32 } else { scalar }, bits, ANY);
    }

    /// Constants that share an id may differ in their defaults, so all but one get a macro of their own.
    pub(super) fn define_macros(&mut self, constants: &[SpecializationConstant]) {
        for sharing in constants.chunk_by(|first, second| first.id == second.id) {
            let settable = format!("SPEC_CONSTANT_{}", sharing[0].id);
            for (position, constant) in sharing.iter().enumerate().rev() {
                let default = self.capture(|printer| printer.default_of(constant.ty, constant.default_bits));
                let name = if position == 0 { settable.clone() } else { format!("{settable}_{position}") };
                self.definitions += &match position {
                    0 => format!("#ifndef {name}\n#define {name} {default}\n#endif\n"),
                    _ => format!(
                        "#ifdef {settable}\n#define {name} {settable}\n#else\n#define {name} {default}\n#endif\n"
                    ),
                };
                self.macros.insert(constant.constant, self.names.verbatim(&name));
            }
        }
    }
}

fn widen_half(bits: u16) -> f32 {
    let (sign, rest) = (u32::from(bits & 0x8000) << 16, u32::from(bits & 0x7fff) << 13);
    let is_finite = bits & 0x7c00 != 0x7c00;
    // The exponents' biases differ by 112.
    if is_finite { f32::from_bits(sign | rest) * 2f32.powi(112) } else { f32::from_bits(sign | rest | 0x7f80_0000) }
}
