//! Constants, and the variables that hold those that are indexed at run time.

use hir::{ExprId, Family, List, Scalar, ScalarType, TypeKind};
use ir::Value;

use crate::declarations::Declarations;
use crate::handles::Values;
use crate::operations::conversions;
use crate::requirements::narrow;

impl Declarations<'_> {
    #[inline]
    pub fn constant(&mut self, ty: hir::Type, scalars: List<Scalar>) -> Value {
        self.word_constant(ty, scalars).unwrap_or_else(|| self.any_constant(ty, scalars))
    }

    /// A constant `int`, `uint` or `float`, which any module can have.
    #[inline]
    pub fn word_constant(&mut self, ty: hir::Type, scalars: List<Scalar>) -> Option<Value> {
        let is_word = matches!(ty, hir::Type::INT | hir::Type::UINT | hir::Type::FLOAT);
        is_word.then(|| self.scalar(ty, self.hir.scalars[scalars.at(0)].bits))
    }

    #[inline]
    fn scalar(&mut self, ty: hir::Type, bits: u64) -> Value {
        let ty = self.ty(ty);
        self.out.scalar_constant(ty, bits)
    }

    fn any_constant(&mut self, ty: hir::Type, scalars: List<Scalar>) -> Value {
        let mut rest = self.hir.scalars[scalars].iter();
        if let Some(numeric) = ty.numeric() {
            if matches!(numeric.scalar.bits(), 8 | 16) && narrow::is_storage_only(self.hir, numeric.scalar) {
                return self.narrowed_constant(ty, numeric, scalars);
            }
            return self.next_constant(ty, &mut rest);
        }
        if let Some(known) = self.constants.aggregate(ty, scalars) {
            return known;
        }
        let constant = self.next_constant(ty, &mut rest);
        self.constants.set_aggregate(ty, scalars, constant);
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
        let lowered = self.ty(ty);
        conversions::convert_to(&mut self.out, constant, wide_type, ty, lowered)
    }

    fn next_constant(&mut self, ty: hir::Type, scalars: &mut std::slice::Iter<Scalar>) -> Value {
        let types = &self.hir.types;
        let lowered = self.ty(ty);
        let count = match types.kind(ty) {
            TypeKind::Scalar(_) => return self.scalar(ty, scalars.next().map_or(0, |it| it.bits)),
            TypeKind::Struct(_) => {
                let parts: Values = types.members(ty).iter().map(|it| self.next_constant(it.ty, scalars)).collect();
                return self.out.module.const_composite(lowered, &parts);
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
            return self.out.fail(lowered, format!("a constant cannot have the type `{}`", self.hir.type_name(ty)));
        };
        let parts: Values = (0..count).map(|_| self.next_constant(element, scalars)).collect();
        self.out.module.const_composite(lowered, &parts)
    }

    /// The value of a constant or specialization constant expression, for use outside functions.
    pub fn global_value(&mut self, expr: ExprId) -> Value {
        let value = (self.evaluate_global)(self, expr);
        if value.is_global() {
            return value;
        }
        self.out.enter(expr);
        self.out.fail(self.out.type_of(value), "SPIR-V cannot compute this expression from specialization constants")
    }

    /// The `Private` variable that holds a constant.
    pub fn constant_holder(&mut self, constant: Value) -> Value {
        self.constants.holder(&mut self.out.module, constant)
    }
}
