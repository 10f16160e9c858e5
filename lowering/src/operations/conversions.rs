//! Conversions between component types, and between integers and addresses.

use hir::{Scalar, ScalarType, TypeKind};
use ir::spv::{Capability, Op, since};
use ir::{Type, Value};

use crate::emitter::Emitter;
use crate::operations::composites;
use crate::shapes;

/// Whether it is one of the formats that Vulkan only converts to wider floats.
fn is_microscaling(scalar: ScalarType) -> bool {
    use ScalarType::*;
    matches!(scalar, E2M1 | E3M2 | E2M3 | UE8M0 | MxInt8)
}

/// Converts a value of the source type `from` to the source type `to`, which is `ty` in SPIR-V.
pub fn convert_to(out: &mut Emitter, value: Value, from: hir::Type, to: hir::Type, ty: Type) -> Value {
    let types = &out.hir.types;
    if out.type_of(value) == ty {
        return value;
    }
    if let (Some(from), Some(to)) = (types.scalar_of(from), types.scalar_of(to)) {
        return convert_numbers(out, value, from, to, ty);
    }
    let op = match (types.kind(from), types.kind(to)) {
        (TypeKind::Image(_), _) => return value,
        (_, TypeKind::Opaque(hir::Opaque::AccelerationStructure)) => Op::ConvertUToAccelerationStructureKHR,
        (TypeKind::Reference(_), TypeKind::Scalar(_)) => Op::ConvertPtrToU,
        (TypeKind::Scalar(_), TypeKind::Reference(_)) => Op::ConvertUToPtr,
        _ => Op::Bitcast,
    };
    out.emit(op, ty, &[value])
}

fn convert_numbers(out: &mut Emitter, value: Value, from: ScalarType, to: ScalarType, ty: Type) -> Value {
    let source = out.type_of(value);
    match out.module[ty].op {
        Op::TypeMatrix => {
            return composites::build(out, ty, |out, column, column_type| {
                let old = composites::extract(out, value, column);
                convert_components(out, old, from, to, column_type)
            });
        }
        Op::TypeCooperativeMatrixKHR if out.module.values(source).last() != out.module.values(ty).last() => {
            out.module.require_capability(Capability::CooperativeMatrixConversionsNV);
            if from.to_signed() == to.to_signed() {
                let component = shapes::component_type(&out.module, source);
                let reused = shapes::with_component(&mut out.module, ty, component);
                let converted = out.emit(Op::CooperativeMatrixConvertNV, reused, &[value]);
                return convert_components(out, converted, from, to, ty);
            }
        }
        op if op != out.module[source].op && !out.module.is_scalar(ty) => {
            let component = shapes::component_type(&out.module, source);
            let same_kind = shapes::with_component(&mut out.module, ty, component);
            let rebuilt = composites::build(out, same_kind, |out, lane, _| composites::extract(out, value, lane));
            return convert_components(out, rebuilt, from, to, ty);
        }
        _ => {}
    }
    convert_components(out, value, from, to, ty)
}

/// Converts a scalar, vector or cooperative matrix to `ty`, whose component type is `to`.
pub fn convert_components(out: &mut Emitter, value: Value, from: ScalarType, to: ScalarType, ty: Type) -> Value {
    let op = match (from, to) {
        _ if from == to => return value,
        (ScalarType::Bool, _) => {
            let one = composites::filled(out, ty, Scalar::one(to).bits);
            let zero = composites::filled(out, ty, 0);
            return out.emit(Op::Select, ty, &[value, one, zero]);
        }
        _ if is_microscaling(to) && out.hir.target.is_vulkan() => {
            let name = out.hir.type_name(hir::Type::scalar(to));
            return out.fail(ty, format!("Vulkan has no conversion to `{name}`: make it from its bits"));
        }
        _ if is_microscaling(from) && to.is_integer() => {
            return convert_by(out, ScalarType::F32, value, from, to, ty);
        }
        // The special formats have no comparisons.
        (_, ScalarType::Bool) if from.is_special_float() => {
            return convert_by(out, ScalarType::F32, value, from, to, ty);
        }
        (_, ScalarType::Bool) => {
            let zero = composites::filled(out, out.type_of(value), 0);
            return out.emit(if from.is_float() { Op::FUnordNotEqual } else { Op::INotEqual }, ty, &[value, zero]);
        }
        _ if from.is_integer() && to.is_integer() => return convert_integers(out, value, from, to, ty),
        _ if from.is_signed() => Op::ConvertSToF,
        _ if from.is_unsigned() => Op::ConvertUToF,
        _ if to.is_signed() => Op::ConvertFToS,
        _ if to.is_unsigned() => Op::ConvertFToU,
        _ => Op::FConvert,
    };
    out.emit(op, ty, &[value])
}

/// Converts in two steps.
fn convert_by(
    out: &mut Emitter,
    middle: ScalarType,
    value: Value,
    from: ScalarType,
    to: ScalarType,
    ty: Type,
) -> Value {
    let component = out.scalar_type(middle);
    let middle_type = shapes::with_component(&mut out.module, ty, component);
    let halfway = convert_components(out, value, from, middle, middle_type);
    convert_components(out, halfway, middle, to, ty)
}

/// A specialization constant has no `Bitcast`, and before SPIR-V 1.4 no `UConvert`.
fn convert_integers(out: &mut Emitter, value: Value, from: ScalarType, to: ScalarType, ty: Type) -> Value {
    let is_specialized = out.is_specializing() && value.is_global();
    if from.bits() == to.bits() {
        if !is_specialized {
            return out.emit(Op::Bitcast, ty, &[value]);
        }
        let zero = composites::filled(out, ty, 0);
        return out.emit(Op::IAdd, ty, &[value, zero]);
    }
    let extends_with_zeros = from.is_unsigned() && to.bits() > from.bits();
    if is_specialized && out.module.version < since::SPECIALIZED_UCONVERT {
        let extended = out.emit(Op::SConvert, ty, &[value]);
        let mask = composites::filled(out, ty, from.mask());
        return if extends_with_zeros { out.emit(Op::BitwiseAnd, ty, &[extended, mask]) } else { extended };
    }
    match (from.is_unsigned(), to.is_unsigned()) {
        (true, true) => out.emit(Op::UConvert, ty, &[value]),
        _ if extends_with_zeros => convert_by(out, to.to_unsigned(), value, from, to, ty),
        _ => out.emit(Op::SConvert, ty, &[value]),
    }
}

/// Turns the content of a built-in from the type that SPIR-V gives it to the one that the source expects.
pub fn adapt_built_in(out: &mut Emitter, content: Value, expected: Type) -> Value {
    if out.module[expected].op == Op::TypeMatrix {
        return out.emit(Op::Transpose, expected, &[content]);
    }
    let is_mask = !out.module.is_scalar(out.type_of(content));
    let bits = if is_mask { composites::shuffle(out, content, &[0, 1]) } else { content };
    out.emit(Op::Bitcast, expected, &[bits])
}
