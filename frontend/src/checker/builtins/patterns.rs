//! The types that the patterns in a built-in function's row stand for.

use hir::{Dim, Direction, Extent, Image, ImageClass, Intrinsic, ScalarType, Type, TypeKind};
use smallvec::SmallVec;

use crate::builtins::functions::row::{Mode, Parameter, Pattern, Row};
use crate::checker::context::Context;
use crate::checker::functions::ranking::Signature;
use crate::checker::types::generics;
use crate::tables::extensions::Extension;

/// A row with its types worked out, and one parameter for each argument.
pub(crate) struct Overload {
    pub row: &'static Row,
    pub intrinsic: Intrinsic,
    /// What `T` stands for.
    pub generic: Type,
    pub parameters: SmallVec<[(Type, Parameter); 4]>,
}

impl Overload {
    /// With no parameters yet.
    #[inline]
    pub fn new(row: &'static Row, generic: Type) -> Self {
        Overload { row, intrinsic: row.intrinsic, generic, parameters: SmallVec::new_const() }
    }

    pub fn signature(&self) -> Signature {
        let direction = |parameter: Parameter| if parameter.is(Mode::OUT) { Direction::Out } else { Direction::In };
        self.parameters.iter().map(|&(ty, parameter)| (ty, direction(parameter))).collect()
    }
}

/// How many coordinates name a point in one layer.
pub(crate) fn axes(image: Image) -> u32 {
    match image.dim {
        Dim::D1 | Dim::Buffer => 1,
        Dim::D2 | Dim::Rect => 2,
        Dim::D3 | Dim::Cube => 3,
    }
}

pub(super) fn size_type(image: Image) -> Type {
    Type::vector(ScalarType::I32, axes(image) + u32::from(image.arrayed) - u32::from(image.dim == Dim::Cube))
}

/// The type that a pattern stands for. One that stands for many gives that of its `argument`, if it is among them.
#[inline]
pub(crate) fn pattern_type(
    cx: &mut Context,
    pattern: Pattern,
    generic: Type,
    argument: Type,
    arguments: &[Type],
) -> Option<Type> {
    match pattern {
        Pattern::Generic => Some(generic),
        Pattern::Component => cx.module.types.scalar_of(generic).map(Type::scalar),
        Pattern::Fixed(scalar, columns, rows) => Some(Type::matrix(scalar, columns.into(), rows.into())),
        Pattern::Void => Some(Type::VOID),
        _ => rarer_pattern_type(cx, pattern, generic, argument, arguments),
    }
}

fn rarer_pattern_type(
    cx: &mut Context,
    pattern: Pattern,
    generic: Type,
    argument: Type,
    arguments: &[Type],
) -> Option<Type> {
    let types = &mut cx.module.types;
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
        Pattern::LongVector(scalar, length) => generics::long_vector(cx, scalar, length.into()),
        Pattern::Array(scalar, size, length) => {
            types.array(Type::vector(scalar, size.into()), Extent::Literal(length.into()))
        }
        Pattern::Opaque(opaque) => types.intern(TypeKind::Opaque(opaque)),
        Pattern::Sampler(dim, arrayed) => {
            let (class, sampled) = (ImageClass::Combined, ScalarType::F32);
            types.intern(TypeKind::Image(Image { class, dim, sampled, arrayed, multisampled: false, shadow: false }))
        }
        Pattern::String => Type::STRING,
        Pattern::Location(_) => Type::INT,
        Pattern::Committed => Type::BOOL,
        Pattern::SameAs(position) => *arguments.get(usize::from(position))?,
        Pattern::ImageSize => size_type(cx.as_image(arguments[0])?),
        Pattern::Offset => {
            let is_wide = argument.numeric().is_some_and(|it| it.scalar.bits() == 64);
            let allowed = cx.extensions.contains(Extension::EXT_shader_64bit_indexing);
            if is_wide && allowed { Type::scalar(ScalarType::U64) } else { Type::UINT }
        }
        _ => return is_of_kind(cx, argument, pattern).then_some(argument),
    })
}

fn is_of_kind(cx: &Context, ty: Type, pattern: Pattern) -> bool {
    let types = &cx.module.types;
    match (pattern, types.kind(ty)) {
        (Pattern::Any, _) => true,
        (Pattern::NamedSampler(dim, arrayed, shadow), TypeKind::Image(image)) => {
            let is_either = image.sampled.is_integer() && cx.extensions.contains(Extension::EXT_gpu_shader4);
            let sampled = if is_either { image.sampled } else { ScalarType::F32 };
            image == Image { class: ImageClass::Combined, dim, sampled, arrayed, multisampled: false, shadow }
        }
        (Pattern::AnyArray, TypeKind::Array(..)) => true,
        (Pattern::NumberArray, TypeKind::Array(element, _)) => element.numeric().is_some_and(|it| !it.is_matrix()),
        (Pattern::AnyOf(family), TypeKind::Generic(generic)) => types.generics[generic].family == family,
        (Pattern::Image(one, other), TypeKind::Image(image)) => image.class == one || image.class == other,
        _ => false,
    }
}
