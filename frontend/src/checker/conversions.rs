//! Implicit conversions (GLSL 4.60 §4.1.10, GL_EXT_shader_explicit_arithmetic_types).

use hir::{ExprId, ExprKind, Family, ScalarType, Span, Type};

use super::{Checker, Feature};
use crate::diagnostic::Diagnostic;
use crate::extensions::Extension;

/// The families of conversions that the version and the extensions allow.
#[derive(Clone, Copy, Default)]
pub(super) struct Conversions {
    basic: bool,
    int_to_uint: bool,
    to_double: bool,
    from_int16: bool,
    from_float16: bool,
    explicit_types: bool,
}

impl Conversions {
    fn allow(self, from: ScalarType, to: ScalarType) -> bool {
        use ScalarType::*;
        let widens = match (from, to) {
            (I32, U32) => return self.int_to_uint || self.explicit_types,
            (BF16, F32 | F64) => return true,
            (E5M2 | E4M3 | E2M1 | E3M2 | E2M3, F16 | BF16 | F32 | F64) | (UE8M0 | MxInt8, BF16 | F32 | F64) => {
                return true;
            }
            (F16, F32 | F64) | (F32, F64) => true,
            (_, F16 | F32 | F64) => from.is_integer() && from.bits() <= to.bits(),
            _ => {
                from.is_integer()
                    && to.is_integer()
                    && (from.bits(), from.is_unsigned()) < (to.bits(), to.is_unsigned())
            }
        };
        let source_known = match from {
            I8 | U8 => false,
            I16 | U16 => self.from_int16 && (from, to) != (U16, I32),
            F16 => self.from_float16,
            _ => self.basic && (from, to) != (U32, I64),
        };
        widens && (self.explicit_types || source_known && (to != F64 || self.to_double))
    }
}

impl Checker<'_> {
    pub(super) fn update_conversions(&mut self) {
        self.conversions = Conversions {
            basic: self.allows(Feature::ImplicitConversions),
            int_to_uint: self.allows(Feature::IntToUint),
            to_double: self.allows(Feature::Double),
            from_int16: self.extensions.contains(Extension::AMD_gpu_shader_int16),
            from_float16: self.extensions.contains(Extension::AMD_gpu_shader_half_float),
            explicit_types: self.allows(Feature::ExplicitTypes),
        };
    }

    #[inline]
    pub fn scalar_converts(&self, from: ScalarType, to: ScalarType) -> bool {
        from == to || self.conversions.allow(from, to)
    }

    /// Whether a value of one type may stand where the other is wanted.
    #[inline]
    pub fn converts(&self, from: Type, to: Type) -> bool {
        from == to || self.converts_another(from, to)
    }

    fn converts_another(&self, from: Type, to: Type) -> bool {
        if let (Some(from), Some(to)) = (from.numeric(), to.numeric()) {
            return (from.columns, from.rows) == (to.columns, to.rows)
                && self.conversions.allow(from.scalar, to.scalar);
        }
        match (self.module.types.as_generic(from), self.module.types.as_generic(to)) {
            (Some(from), Some(to)) if from.family == Family::LongVector && to.family == Family::LongVector => {
                from.parameters == to.parameters
                    && from.scalar.zip(to.scalar).is_some_and(|(a, b)| self.scalar_converts(a, b))
            }
            _ => from == Type::ERROR || to == Type::ERROR,
        }
    }

    /// Converts between two types of one shape.
    #[inline]
    pub fn convert(&mut self, value: ExprId, to: Type) -> ExprId {
        let from = self.ty(value);
        if from == to || from == Type::ERROR {
            return value;
        }
        self.push_conversion(value, to, self.span(value))
    }

    #[inline]
    pub(super) fn push_conversion(&mut self, value: ExprId, to: Type, span: Span) -> ExprId {
        if to == Type::scalar(ScalarType::F64)
            && let Some(double) = self.literal_as_double(value, span)
        {
            return double;
        }
        self.push_foldable(ExprKind::Convert(value), to, span, &[value])
    }

    #[inline]
    pub fn convert_components(&mut self, value: ExprId, scalar: ScalarType) -> ExprId {
        let ty = self.module.types.with_scalar(self.ty(value), scalar);
        self.convert(value, ty)
    }

    /// Converts a value implicitly for a place of the given type. A mismatch is reported at `at`.
    #[inline]
    pub fn coerce(&mut self, value: ExprId, to: Type, at: Span) -> ExprId {
        if self.converts(self.ty(value), to) { self.convert(value, to) } else { self.cannot_convert(value, to, at) }
    }

    #[cold]
    fn cannot_convert(&mut self, value: ExprId, to: Type, at: Span) -> ExprId {
        let from = self.ty(value);
        let (found, expected) = (self.module.type_name(from), self.module.type_name(to));
        let mut diagnostic = Diagnostic::error(format!("cannot convert `{found}` to `{expected}`"));
        diagnostic = match at == self.span(value) {
            true => diagnostic.primary(at, format!("expected `{expected}`")),
            false => diagnostic
                .primary(at, format!("expected `{expected}`"))
                .secondary(self.span(value), format!("this is `{found}`")),
        };
        if from
            .numeric()
            .zip(to.numeric())
            .is_some_and(|(from, to)| from.components() >= to.components() || from.rows == 1)
        {
            diagnostic = diagnostic.help(format!("convert it explicitly: `{expected}(…)`"));
        }
        self.report(diagnostic);
        self.invalid(at)
    }
}
