//! Constants, and the tables that hold those that are indexed at run time.

use hir::{ExprId, Family, List, Scalar, ScalarType, TypeKind};
use ir::spv::StorageClass;
use ir::{Type, Value};
use rustc_hash::FxHashMap;

use crate::context::{Lowering, Values};

#[derive(Default)]
pub(crate) struct ConstantCache {
    /// Arrays and structs, whose every use would otherwise cost their size.
    aggregates: FxHashMap<(List<Scalar>, hir::Type), Value>,
    tables: FxHashMap<Value, Value>,
}

impl Lowering<'_> {
    #[inline]
    pub fn constant(&mut self, ty: hir::Type, scalars: List<Scalar>) -> Value {
        match ty {
            hir::Type::INT | hir::Type::UINT | hir::Type::FLOAT => {
                self.scalar(ty, self.hir.scalars[scalars.at(0)].bits)
            }
            _ => self.any_constant(ty, scalars),
        }
    }

    #[inline]
    fn scalar(&mut self, ty: hir::Type, bits: u64) -> Value {
        let ty = self.ty(ty);
        self.recent.get_or_insert(ty.value().bits(), bits, || self.module.const_scalar(ty, bits))
    }

    fn any_constant(&mut self, ty: hir::Type, scalars: List<Scalar>) -> Value {
        let mut rest = self.hir.scalars[scalars].iter();
        if let Some(numeric) = ty.numeric() {
            if (8..32).contains(&numeric.scalar.bits()) && self.is_storage_only(numeric.scalar) {
                return self.narrowed_constant(ty, numeric, scalars);
            }
            return self.next_constant(ty, &mut rest);
        }
        if let Some(&known) = self.constants.aggregates.get(&(scalars, ty)) {
            return known;
        }
        let constant = self.next_constant(ty, &mut rest);
        self.constants.aggregates.insert((scalars, ty), constant);
        constant
    }

    /// A type that can only be stored has no constants, so they are made from 32-bit ones.
    fn narrowed_constant(&mut self, ty: hir::Type, numeric: hir::Numeric, scalars: List<Scalar>) -> Value {
        let wide = match numeric.scalar {
            scalar if scalar.is_float() => ScalarType::F32,
            scalar if scalar.is_signed() => ScalarType::I32,
            _ => ScalarType::U32,
        };
        let widened: Vec<_> = self.hir.scalars[scalars].iter().map(|scalar| scalar.convert(wide)).collect();
        let wide_type = hir::Type::matrix(wide, numeric.columns, numeric.rows);
        let constant = self.next_constant(wide_type, &mut widened.iter());
        self.convert(constant, wide_type, ty)
    }

    fn next_constant(&mut self, ty: hir::Type, scalars: &mut std::slice::Iter<Scalar>) -> Value {
        let (types, lowered) = (&self.hir.types, self.ty(ty));
        let count = match types.kind(ty) {
            TypeKind::Scalar(_) => return self.scalar(ty, scalars.next().map_or(0, |it| it.bits)),
            TypeKind::Struct(_) => {
                let parts: Values = types.members(ty).iter().map(|it| self.next_constant(it.ty, scalars)).collect();
                return self.module.const_composite(lowered, &parts);
            }
            TypeKind::Vector(_, count) | TypeKind::Matrix { columns: count, .. } => Some(count),
            TypeKind::Array(_, hir::Extent::Literal(count)) => Some(count),
            TypeKind::Generic(id) => match (types.generics[id].family, types.generics[id].parameters[0]) {
                (Family::CooperativeMatrix | Family::CooperativeMatrixNv, _) => Some(1),
                (_, hir::Extent::Literal(count)) => Some(count),
                _ => None,
            },
            _ => None,
        };
        let (Some(count), Some(element)) = (count, types.element(ty)) else {
            return self.fail(lowered, format!("a constant cannot have the type `{}`", self.hir.type_name(ty)));
        };
        let parts: Values = (0..count).map(|_| self.next_constant(element, scalars)).collect();
        self.module.const_composite(lowered, &parts)
    }

    /// The scalar, vector or cooperative matrix of type `ty` with these bits in every component.
    pub fn filled(&mut self, ty: Type, bits: u64) -> Value {
        let scalar = self.component_type(ty);
        let component = self.module.const_scalar(scalar, bits);
        self.splat(ty, component)
    }

    /// An `int` constant.
    #[inline]
    pub fn index_constant(&mut self, index: u32) -> Value {
        self.scalar(hir::Type::INT, index.into())
    }

    /// The value of a constant or specialization constant expression, for use outside functions.
    pub fn global_value(&mut self, expr: ExprId) -> Value {
        let value = self.value(expr);
        if value.is_global() {
            return value;
        }
        self.enter(expr);
        self.fail(self.type_of(value), "SPIR-V cannot compute this expression from specialization constants")
    }

    /// The `Private` variable that holds a constant.
    pub fn table(&mut self, constant: Value) -> Value {
        let ty = self.type_of(constant);
        let module = &mut self.module;
        *self
            .constants
            .tables
            .entry(constant)
            .or_insert_with(|| module.variable(StorageClass::Private, ty, Some(constant)))
    }
}
