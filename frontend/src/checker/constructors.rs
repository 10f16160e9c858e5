//! Constructors (GLSL 4.60 §5.4).

use hir::{ExprId, ExprKind, Extent, Family, Generic, Image, ImageClass, Opaque, ScalarType, Span, Type, TypeKind};
use smallvec::SmallVec;

use super::{Checker, Feature, Traits};

/// How many scalars all of a shader's constants may have. Constants built from constants can double at each step.
const MAX_CONSTANT_SCALARS: u64 = 1 << 23;

type Operands = SmallVec<[ExprId; 16]>;

fn has_matrices(scalar: ScalarType) -> bool {
    matches!(scalar, ScalarType::F16 | ScalarType::F32 | ScalarType::F64)
}

impl Checker<'_> {
    pub fn construct(&mut self, ty: Type, arguments: &[ExprId], span: Span) -> ExprId {
        if ty == Type::ERROR || arguments.iter().any(|&argument| self.ty(argument) == Type::ERROR) {
            return self.invalid(span);
        }
        arguments.iter().for_each(|&argument| self.check_readable(argument));
        let built = match (self.module.types.kind(ty), arguments) {
            (_, []) => Err("it needs arguments"),
            (TypeKind::Array(..) | TypeKind::Struct(_), _) => return self.construct_aggregate(ty, arguments, span),
            (kind, &[value]) if matches!(kind, TypeKind::Reference(_)) || self.referent(self.ty(value)).is_some() => {
                self.convert_reference(value, ty, span)
                    .ok_or("a reference converts to and from a reference, `uint64_t` or `uvec2`")
            }
            (TypeKind::Scalar(scalar) | TypeKind::Vector(scalar, _) | TypeKind::Matrix { scalar, .. }, _) => {
                self.construct_numeric(ty, scalar, arguments, span)
            }
            (TypeKind::Image(image), _) => self.combine_sampler(ty, image, arguments, span),
            (TypeKind::Opaque(Opaque::AccelerationStructure), &[address])
                if [Type::scalar(ScalarType::U64), Type::vector(ScalarType::U32, 2)].contains(&self.ty(address)) =>
            {
                Ok(self.push_operation(ExprKind::Convert(address), ty, span, arguments))
            }
            (TypeKind::Generic(id), _) => match self.module.types.generics[id] {
                Generic { family: Family::LongVector | Family::CooperativeVector, scalar: Some(scalar), .. } => {
                    self.construct_numeric(ty, scalar, arguments, span)
                }
                Generic {
                    family: Family::CooperativeMatrix | Family::CooperativeMatrixNv,
                    scalar: Some(scalar),
                    ..
                } => self.construct_cooperative_matrix(ty, scalar, arguments, span),
                _ => Err("the type has no constructor"),
            },
            _ => Err("the type has no such constructor"),
        };
        built.unwrap_or_else(|reason| self.cannot_construct(ty, reason, span))
    }

    #[cold]
    fn cannot_construct(&mut self, ty: Type, reason: &str, span: Span) -> ExprId {
        let ty = self.module.type_name(ty);
        self.reject(span, format_args!("cannot construct `{ty}`: {reason}"))
    }

    fn push_construct(&mut self, ty: Type, operands: &[ExprId], span: Span) -> ExprId {
        if ty.numeric().is_none()
            && self.module.types.scalar_count(ty).saturating_add(self.module.scalars.len() as u64)
                > MAX_CONSTANT_SCALARS
            && operands.iter().all(|&operand| self.is_constant(operand))
        {
            return self.reject(
                span,
                format_args!("the shader's constants exceed the limit of {MAX_CONSTANT_SCALARS} scalars"),
            );
        }
        let list = self.module.operands.extend(operands.iter().copied());
        self.push_foldable(ExprKind::Construct(list), ty, span, operands)
    }

    /// The components in a scalar, vector or matrix.
    fn component_count(&self, ty: Type) -> Option<u64> {
        let is_vector = |generic: &Generic| matches!(generic.family, Family::LongVector | Family::CooperativeVector);
        (ty.numeric().is_some() || self.module.types.as_generic(ty).is_some_and(is_vector))
            .then(|| self.module.types.scalar_count(ty))
    }

    fn construct_numeric(
        &mut self,
        ty: Type,
        scalar: ScalarType,
        arguments: &[ExprId],
        span: Span,
    ) -> Result<ExprId, &'static str> {
        let is_matrix = |ty: Type| ty.numeric().is_some_and(|shape| shape.is_matrix());
        let (wanted, first) = (self.module.types.scalar_count(ty), self.ty(arguments[0]));
        let mut given = 0;
        for &argument in arguments {
            let count =
                self.component_count(self.ty(argument)).ok_or("its arguments must be scalars, vectors or matrices")?;
            if is_matrix(ty) && is_matrix(self.ty(argument)) && arguments.len() > 1 {
                return Err("a matrix made from a matrix takes no other argument");
            }
            if given >= wanted.max(1) {
                return Err("too many arguments");
            }
            given += count;
        }
        if given < wanted && !(arguments.len() == 1 && (first.is_scalar() || is_matrix(ty) && is_matrix(first))) {
            return Err("too few components");
        }
        if let (&[_], Some(wide)) =
            (arguments, self.computed_as(scalar).filter(|_| first != ty && ty.numeric().is_some()))
        {
            let wide_type = self.module.types.with_scalar(ty, wide);
            let value = self.construct_numeric(wide_type, wide, arguments, span)?;
            return Ok(self.convert(value, ty));
        }

        if let &[only] = arguments
            && (self.module.types.with_scalar(first, scalar) == ty
                || ty.numeric().is_none() && given == wanted && !first.is_scalar() && !is_matrix(first))
        {
            let value = if first == ty { only } else { self.widened(only) };
            return Ok(self.push_conversion(value, ty, span));
        }

        if arguments.len() > 1 {
            self.require_arithmetic(self.traits(ty), "building a vector of", span);
        }
        let operands: Operands = arguments
            .iter()
            .map(|&argument| {
                let mut value = self.widened(argument);
                if !has_matrices(scalar) && is_matrix(self.ty(value)) {
                    value = self.flattened(value, wanted as u32);
                }
                self.convert_components(value, scalar)
            })
            .collect();
        Ok(self.push_construct(ty, &operands, span))
    }

    /// A vector of at most `most` of a matrix's first components.
    fn flattened(&mut self, matrix: ExprId, most: u32) -> ExprId {
        let Some(shape) = self.ty(matrix).numeric() else { return matrix };
        let ty = match shape.components().min(most) {
            length @ ..=4 => Type::vector(shape.scalar, length),
            length => self.long_vector(shape.scalar, length),
        };
        self.push_construct(ty, &[matrix], self.span(matrix))
    }

    /// A value that the shader may only store is widened before anything else is done with it.
    fn widened(&mut self, value: ExprId) -> ExprId {
        match self.ty(value).numeric().and_then(|shape| self.computed_as(shape.scalar)) {
            Some(wide) => self.convert_components(value, wide),
            None => value,
        }
    }

    fn construct_cooperative_matrix(
        &mut self,
        ty: Type,
        scalar: ScalarType,
        arguments: &[ExprId],
        span: Span,
    ) -> Result<ExprId, &'static str> {
        let &[value] = arguments else { return Err("it takes one argument") };
        if self.ty(value).is_scalar() {
            let component = self.convert_components(value, scalar);
            return Ok(self.push_construct(ty, &[component], span));
        }
        let types = &self.module.types;
        let pair = types.as_generic(self.ty(value)).zip(types.as_generic(ty));
        let (from, to) = pair
            .filter(|(from, to)| from.family == to.family && from.parameters[..3] == to.parameters[..3])
            .ok_or("it takes a scalar, or a cooperative matrix of the same scope and size")?;
        if from.parameters != to.parameters {
            self.require(Feature::CooperativeMatrixUseConversions, "changing a cooperative matrix's use", span);
        }
        Ok(self.push_operation(ExprKind::Convert(value), ty, span, arguments))
    }

    fn combine_sampler(
        &mut self,
        ty: Type,
        image: Image,
        arguments: &[ExprId],
        span: Span,
    ) -> Result<ExprId, &'static str> {
        let kinds: SmallVec<[TypeKind; 2]> = arguments.iter().map(|&it| self.module.types.kind(self.ty(it))).collect();
        let texture = Image { class: ImageClass::Texture, shadow: false, ..image };
        if image.class != ImageClass::Combined
            || !matches!(kinds[..], [TypeKind::Image(given), TypeKind::Sampler { .. }] if given == texture)
        {
            return Err("a combined sampler is made from a texture of the same kind and a sampler");
        }
        let combined = self.push_construct(ty, arguments, span);
        self.module.exprs[combined].precision = self.module.exprs[arguments[0]].precision;
        Ok(combined)
    }

    /// An array or struct, from a constructor's arguments or an initializer list's entries.
    pub(super) fn construct_aggregate(&mut self, mut ty: Type, parts: &[ExprId], span: Span) -> ExprId {
        let expected = match self.module.types.kind(ty) {
            TypeKind::Array(element, length) => {
                let element = self.with_sizes_of(element, self.ty(parts[0]));
                let length = if length == Extent::Unsized { Extent::Literal(parts.len() as u32) } else { length };
                ty = self.module.types.array(element, length);
                length.default_value().unwrap_or_default() as usize
            }
            _ => self.module.types.members(ty).len(),
        };
        if parts.len() != expected {
            return self.cannot_construct(ty, &format!("it has {expected} parts, but {} are given", parts.len()), span);
        }
        let traits = self.traits(ty);
        if traits.intersects(Traits::OPAQUE | Traits::NO_VALUE | Traits::UNSIZED | Traits::SPECIALIZED_SIZE) {
            return self.cannot_construct(ty, "it holds something opaque, void, or of a size that is not fixed", span);
        }
        self.require_arithmetic(traits, "building an aggregate of", span);
        let element = self.module.types.element(ty);
        let coerced = parts.iter().enumerate().map(|(index, &part)| {
            let part_type = element.unwrap_or_else(|| self.module.types.members(ty)[index].ty);
            self.coerce(part, part_type, self.span(part))
        });
        let operands: Operands = coerced.collect();
        if operands.iter().any(|&operand| self.ty(operand) == Type::ERROR) {
            return self.invalid(span);
        }
        self.push_construct(ty, &operands, span)
    }

    /// `(type) value`
    pub fn typecast(&mut self, ty: Type, value: ExprId, span: Span) -> ExprId {
        if ty.numeric().is_none() && self.referent(ty).is_none() {
            return self.cannot_construct(ty, "a cast is to a scalar, vector, matrix or reference", span);
        }
        self.construct(ty, &[value], span)
    }
}
