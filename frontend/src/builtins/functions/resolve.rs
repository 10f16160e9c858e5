//! Finds the overload that a call means.
//!
//! One argument tells what a row's `T` is, so an exact match costs one look at each row. Only a call that needs
//! conversions has its candidates listed, for the ranking that the shader's own functions get.

use hir::{Direction, Extent, Family, Generic, Image, ImageClass, Intrinsic, Numeric, ScalarType, Type, TypeKind};
use smallvec::{SmallVec, smallvec};

use super::Function;
use super::row::{Domain, Mode, Parameter, Pattern, Row, Shapes};
use crate::checker::{Checker, Feature, NoOverload, Signature};
use crate::extensions::Extension;

/// A row with its types worked out, and one parameter for each argument.
pub(super) struct Overload {
    pub row: &'static Row,
    pub intrinsic: Intrinsic,
    /// What `T` stands for.
    pub generic: Type,
    pub parameters: SmallVec<[(Type, Parameter); 4]>,
}

impl Overload {
    fn signature(&self) -> Signature {
        let direction = |parameter: Parameter| if parameter.is(Mode::OUT) { Direction::Out } else { Direction::In };
        self.parameters.iter().map(|&(ty, parameter)| (ty, direction(parameter))).collect()
    }
}

impl Checker<'_> {
    pub fn is_builtin_visible(&self, function: Function) -> bool {
        function.rows().any(|row| self.is_available(&row.availability))
    }

    /// Whether an overload that the shader may use takes these arguments.
    pub fn matches_builtin(&mut self, function: Function, arguments: &[Type], exactly: bool) -> bool {
        let usable = |checker: &Self, row: &'static Row| checker.is_available(&row.availability);
        self.exact_overload(function, arguments, usable).is_some()
            || !exactly && !matches!(self.converting_overload(function, arguments, usable), Err(NoOverload::NoMatch))
    }

    #[inline]
    pub(super) fn exact_overload(
        &mut self,
        function: Function,
        arguments: &[Type],
        consider: impl Fn(&Self, &'static Row) -> bool,
    ) -> Option<Overload> {
        function.rows().filter(|row| row.takes_about(arguments.len())).find_map(|row| {
            let overload = self.instantiate_row(row, self.generic_given(row, arguments)?, arguments)?;
            let is_exact = overload.parameters.iter().zip(arguments).all(|(parameter, &ty)| parameter.0 == ty);
            (is_exact && consider(self, row)).then_some(overload)
        })
    }

    pub(super) fn converting_overload(
        &mut self,
        function: Function,
        arguments: &[Type],
        consider: impl Fn(&Self, &'static Row) -> bool,
    ) -> Result<Overload, NoOverload> {
        let mut candidates: SmallVec<[Overload; 4]> = SmallVec::new();
        for row in function.rows().filter(|row| row.takes_about(arguments.len())) {
            let Some(given) = self.generic_given(row, arguments).filter(|_| consider(self, row)) else { continue };
            for generic in self.conversions_of(row, given) {
                let Some(candidate) = self.instantiate_row(row, generic, arguments) else { continue };
                let passes = |(&(ty, parameter), &argument): (&(Type, Parameter), &Type)| match parameter.mode {
                    mode if mode.contains(Mode::OUT) => self.converts(ty, argument),
                    mode if mode & (Mode::POINTER | Mode::LITERAL) == Mode::POINTER => ty == argument,
                    _ => self.converts(argument, ty),
                };
                if candidate.parameters.iter().zip(arguments).all(passes) {
                    candidates.push(candidate);
                }
            }
        }
        let best = match candidates.len() {
            1 => 0,
            _ => self
                .best_overload(&candidates.iter().map(Overload::signature).collect::<SmallVec<[_; 4]>>(), arguments)?,
        };
        Ok(candidates.swap_remove(best))
    }

    /// What `T` is if no argument is converted.
    #[inline]
    pub(super) fn generic_given(&self, row: &Row, arguments: &[Type]) -> Option<Type> {
        match (row.intrinsic, row.key) {
            (Intrinsic::Image(op, _), _) => {
                Some(super::image_signature::texel_type(op, self.as_image(*arguments.first()?)?))
            }
            (_, Some(key)) => arguments.get(usize::from(key)).copied(),
            (_, None) => Some(Type::FLOAT),
        }
    }

    /// What else `T` may be.
    fn conversions_of(&mut self, row: &Row, given: Type) -> SmallVec<[Type; 4]> {
        let is_free = row.key.is_some() && !matches!(row.intrinsic, Intrinsic::Image(..));
        let Some(from) = self.module.types.scalar_of(given).filter(|_| is_free) else { return smallvec![given] };
        let mut types = SmallVec::new();
        for to in row.domain.scalars() {
            let is_foreign = to != from && to.is_integer() && to.bits() == 64 && !self.allows(Feature::Int64);
            if self.scalar_converts(from, to) && !is_foreign {
                types.push(self.module.types.with_scalar(given, to));
            }
        }
        types
    }

    #[inline]
    pub(super) fn as_image(&self, ty: Type) -> Option<Image> {
        if let TypeKind::Image(image) = self.module.types.kind(ty) { Some(image) } else { None }
    }

    #[inline]
    pub(super) fn is_in_domain(&self, ty: Type, domain: Domain) -> bool {
        let (scalar, shape) = match (ty.numeric(), self.module.types.as_generic(ty)) {
            (Some(Numeric { scalar, columns: 1, rows }), _) => (scalar, Shapes::from_bits_retain(1 << (rows - 1))),
            (Some(Numeric { scalar, columns, rows }), _) => {
                (scalar, if columns == rows { Shapes::SQUARE } else { Shapes::OBLONG })
            }
            (_, Some(&Generic { family: Family::LongVector, scalar: Some(scalar), .. })) => (scalar, Shapes::LONG),
            (_, Some(&Generic { family: Family::CooperativeVector, scalar: Some(scalar), .. })) => {
                (scalar, Shapes::COOPERATIVE)
            }
            _ => return false,
        };
        domain.has(scalar) && domain.shapes.contains(shape)
    }

    /// The row's overload for one `T`, if it has one that takes as many arguments, and arguments of these kinds.
    #[inline]
    pub(super) fn instantiate_row(&mut self, row: &'static Row, generic: Type, arguments: &[Type]) -> Option<Overload> {
        if !self.is_in_domain(generic, row.domain) {
            return None;
        }
        let mut overload = Overload { row, intrinsic: row.intrinsic, generic, parameters: SmallVec::new() };
        let mut listed = row.parameters();
        if let Intrinsic::Image(..) = row.intrinsic {
            self.add_image_parameters(&mut overload, arguments)?;
            listed = &listed[1..];
        }
        for (position, &argument) in arguments.iter().skip(overload.parameters.len()).enumerate() {
            let parameter = *listed.get(position).or(listed.last())?;
            let ty = self.pattern_type(parameter.pattern, generic, argument, arguments)?;
            overload.parameters.push((ty, parameter));
        }
        Some(overload)
    }

    /// The type that a pattern stands for. One that stands for many gives that of its `argument`, if it is among them.
    #[inline]
    pub(super) fn pattern_type(
        &mut self,
        pattern: Pattern,
        generic: Type,
        argument: Type,
        arguments: &[Type],
    ) -> Option<Type> {
        match pattern {
            Pattern::Generic => Some(generic),
            Pattern::Component => self.module.types.scalar_of(generic).map(Type::scalar),
            Pattern::Fixed(scalar, columns, rows) => Some(Type::matrix(scalar, columns.into(), rows.into())),
            Pattern::Void => Some(Type::VOID),
            _ => self.rarer_pattern_type(pattern, generic, argument, arguments),
        }
    }

    fn rarer_pattern_type(
        &mut self,
        pattern: Pattern,
        generic: Type,
        argument: Type,
        arguments: &[Type],
    ) -> Option<Type> {
        let types = &mut self.module.types;
        let scalar = types.scalar_of(generic)?;
        let size_of_vector = |ty: Type| ty.numeric().filter(|it| it.columns == 1 && it.rows > 1).map(|it| it.rows);
        Some(match pattern {
            Pattern::Like(scalar) => types.with_scalar(generic, scalar),
            Pattern::Signed => types.with_scalar(generic, scalar.to_signed()),
            Pattern::Unsigned => types.with_scalar(generic, scalar.to_unsigned()),
            Pattern::SignedComponent => Type::scalar(scalar.to_signed()),
            Pattern::Accumulator if scalar.bits() > 32 => Type::scalar(scalar),
            Pattern::Accumulator => {
                if scalar.is_signed() {
                    Type::INT
                } else {
                    Type::UINT
                }
            }
            Pattern::Pair => Type::vector(scalar, 2),
            Pattern::Transposed => generic.numeric().map(|it| Type::matrix(scalar, it.rows, it.columns))?,
            Pattern::OtherVector => Type::vector(scalar, size_of_vector(argument)?),
            Pattern::OuterProduct => Type::matrix(scalar, size_of_vector(arguments[1])?, size_of_vector(generic)?),
            Pattern::LongVector(scalar, length) => self.long_vector(scalar, length.into()),
            Pattern::Array(scalar, size, length) => {
                types.array(Type::vector(scalar, size.into()), Extent::Literal(length.into()))
            }
            Pattern::Opaque(opaque) => types.intern(TypeKind::Opaque(opaque)),
            Pattern::Sampler(dim, arrayed) => {
                let (class, sampled) = (ImageClass::Combined, ScalarType::F32);
                types.intern(TypeKind::Image(Image {
                    class,
                    dim,
                    sampled,
                    arrayed,
                    multisampled: false,
                    shadow: false,
                }))
            }
            Pattern::String => Type::STRING,
            Pattern::Location(_) => Type::INT,
            Pattern::Committed => Type::BOOL,
            Pattern::SameAs(position) => *arguments.get(usize::from(position))?,
            Pattern::ImageSize => super::image_signature::size_type(self.as_image(arguments[0])?),
            Pattern::Offset => {
                let is_wide = argument.numeric().is_some_and(|it| it.scalar.bits() == 64);
                let allowed = self.extensions.contains(Extension::EXT_shader_64bit_indexing);
                if is_wide && allowed { Type::scalar(ScalarType::U64) } else { Type::UINT }
            }
            _ => return self.is_of_kind(argument, pattern).then_some(argument),
        })
    }

    fn is_of_kind(&self, ty: Type, pattern: Pattern) -> bool {
        let types = &self.module.types;
        match (pattern, types.kind(ty)) {
            (Pattern::Any, _) => true,
            (Pattern::AnyArray, TypeKind::Array(..)) => true,
            (Pattern::NumberArray, TypeKind::Array(element, _)) => element.numeric().is_some_and(|it| !it.is_matrix()),
            (Pattern::AnyOf(family), TypeKind::Generic(generic)) => types.generics[generic].family == family,
            (Pattern::Image(one, other), TypeKind::Image(image)) => image.class == one || image.class == other,
            _ => false,
        }
    }
}
