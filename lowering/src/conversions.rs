//! Conversions between component types, and between integers and addresses.

use hir::{Scalar, ScalarType, TypeKind};
use ir::spv::{Capability, Op, Version};
use ir::{Type, Value};

use crate::context::Lowering;

/// Whether it is one of the formats that Vulkan only converts to wider floats.
fn is_microscaling(scalar: ScalarType) -> bool {
    use ScalarType::*;
    matches!(scalar, E2M1 | E3M2 | E2M3 | UE8M0 | MxInt8)
}

impl Lowering<'_> {
    /// [`hir::ExprKind::Convert`], from one type to another.
    pub fn convert(&mut self, value: Value, from: hir::Type, to: hir::Type) -> Value {
        let (types, ty) = (&self.hir.types, self.ty(to));
        if self.type_of(value) == ty {
            return value;
        }
        if let (Some(from), Some(to)) = (types.scalar_of(from), types.scalar_of(to)) {
            return self.convert_numbers(value, from, to, ty);
        }
        let op = match (types.kind(from), types.kind(to)) {
            (TypeKind::Image(_), _) => return value,
            (_, TypeKind::Opaque(hir::Opaque::AccelerationStructure)) => Op::ConvertUToAccelerationStructureKHR,
            (TypeKind::Reference(_), TypeKind::Scalar(_)) => Op::ConvertPtrToU,
            (TypeKind::Scalar(_), TypeKind::Reference(_)) => Op::ConvertUToPtr,
            _ => Op::Bitcast,
        };
        self.emit(op, ty, &[value])
    }

    fn convert_numbers(&mut self, value: Value, from: ScalarType, to: ScalarType, ty: Type) -> Value {
        let source = self.type_of(value);
        match self.module[ty].op {
            Op::TypeMatrix => {
                return self.build(ty, |this, column, column_type| {
                    let old = this.extract(value, column);
                    this.convert_components(old, from, to, column_type)
                });
            }
            Op::TypeCooperativeMatrixKHR if self.module.values(source).last() != self.module.values(ty).last() => {
                self.module.require_capability(Capability::CooperativeMatrixConversionsNV);
                if from.to_signed() == to.to_signed() {
                    let reused = self.with_component(ty, self.component_type(source));
                    let converted = self.emit(Op::CooperativeMatrixConvertNV, reused, &[value]);
                    return self.convert_components(converted, from, to, ty);
                }
            }
            op if op != self.module[source].op && !self.module.is_scalar(ty) => {
                let same_kind = self.with_component(ty, self.component_type(source));
                let rebuilt = self.build(same_kind, |this, lane, _| this.extract(value, lane));
                return self.convert_components(rebuilt, from, to, ty);
            }
            _ => {}
        }
        self.convert_components(value, from, to, ty)
    }

    /// Converts a scalar, vector or cooperative matrix to `ty`, whose component type is `to`.
    pub fn convert_components(&mut self, value: Value, from: ScalarType, to: ScalarType, ty: Type) -> Value {
        let op = match (from, to) {
            _ if from == to => return value,
            (ScalarType::Bool, _) => {
                let (one, zero) = (self.filled(ty, Scalar::one(to).bits), self.filled(ty, 0));
                return self.emit(Op::Select, ty, &[value, one, zero]);
            }
            _ if is_microscaling(to) && self.hir.target.is_vulkan() => {
                let name = self.hir.type_name(hir::Type::scalar(to));
                return self.fail(ty, format!("Vulkan has no conversion to `{name}`: make it from its bits"));
            }
            _ if is_microscaling(from) && to.is_integer() => {
                return self.convert_by(ScalarType::F32, value, from, to, ty);
            }
            // The special formats have no comparisons.
            (_, ScalarType::Bool) if from >= ScalarType::BF16 => {
                return self.convert_by(ScalarType::F32, value, from, to, ty);
            }
            (_, ScalarType::Bool) => {
                let zero = self.filled(self.type_of(value), 0);
                return self.emit(if from.is_float() { Op::FUnordNotEqual } else { Op::INotEqual }, ty, &[value, zero]);
            }
            _ if from.is_integer() && to.is_integer() => return self.convert_integers(value, from, to, ty),
            _ if from.is_signed() => Op::ConvertSToF,
            _ if from.is_unsigned() => Op::ConvertUToF,
            _ if to.is_signed() => Op::ConvertFToS,
            _ if to.is_unsigned() => Op::ConvertFToU,
            _ => Op::FConvert,
        };
        self.emit(op, ty, &[value])
    }

    /// Converts in two steps.
    fn convert_by(&mut self, middle: ScalarType, value: Value, from: ScalarType, to: ScalarType, ty: Type) -> Value {
        let component = self.ty(hir::Type::scalar(middle));
        let middle_type = self.with_component(ty, component);
        let halfway = self.convert_components(value, from, middle, middle_type);
        self.convert_components(halfway, middle, to, ty)
    }

    /// A specialization constant has no `Bitcast`, and before SPIR-V 1.4 no `UConvert`.
    fn convert_integers(&mut self, value: Value, from: ScalarType, to: ScalarType, ty: Type) -> Value {
        let is_specialized = self.is_specializing() && value.is_global();
        if from.bits() == to.bits() {
            if !is_specialized {
                return self.emit(Op::Bitcast, ty, &[value]);
            }
            let zero = self.filled(ty, 0);
            return self.emit(Op::IAdd, ty, &[value, zero]);
        }
        let extends_with_zeros = from.is_unsigned() && to.bits() > from.bits();
        if is_specialized && self.module.version < Version::V1_4 {
            let extended = self.emit(Op::SConvert, ty, &[value]);
            let mask = self.filled(ty, from.mask());
            return if extends_with_zeros { self.emit(Op::BitwiseAnd, ty, &[extended, mask]) } else { extended };
        }
        match (from.is_unsigned(), to.is_unsigned()) {
            (true, true) => self.emit(Op::UConvert, ty, &[value]),
            _ if extends_with_zeros => self.convert_by(to.to_unsigned(), value, from, to, ty),
            _ => self.emit(Op::SConvert, ty, &[value]),
        }
    }
}
