//! The parameters of texture and image functions, which follow from the image's type (GLSL 4.60 §8.9 and §8.12).

use hir::{Dim, Image, ImageArguments as Arguments, Intrinsic, ScalarType, Type, TypeKind};
use spv::Op;

use super::patterns;
use super::patterns::{Overload, axes};
use crate::builtins::functions::row::{ANY, Parameter, constant, out};
use crate::checker::context::Context;

fn has_levels(image: Image) -> bool {
    !matches!(image.dim, Dim::Rect | Dim::Buffer) && !image.multisampled
}

pub(crate) fn texel_type(op: Op, image: Image) -> Type {
    Type::vector(image.sampled, if image.shadow && op != Op::ImageGather { 1 } else { 4 })
}

/// Whether the function exists for the image, given that it does for its class.
fn applies(op: Op, arguments: Arguments, image: Image) -> bool {
    let is_filtered = image.dim != Dim::Buffer && !image.multisampled;
    let suits_operation = match op {
        Op::ImageSampleImplicitLod => is_filtered,
        Op::ImageFetch => !image.shadow && image.dim != Dim::Cube,
        Op::ImageGather => {
            let adjusts_level = arguments.intersects(Arguments::LOD | Arguments::BIAS);
            is_filtered && matches!(image.dim, Dim::D2 | Dim::Rect | Dim::Cube) && !(image.shadow && adjusts_level)
        }
        Op::ImageGatherQCOM => is_filtered && image.dim == Dim::D2 && !image.shadow,
        Op::ImageSampleFootprintNV => {
            let suits_dim = image.dim == Dim::D2 || image.dim == Dim::D3 && !arguments.contains(Arguments::GRADIENTS);
            is_filtered && suits_dim && !image.arrayed && !image.shadow
        }
        Op::ImageQueryLod | Op::ImageQueryLevels => has_levels(image),
        Op::ImageQuerySamples | Op::FragmentFetchAMD | Op::FragmentMaskFetchAMD => image.multisampled,
        _ => true,
    };
    let forbids = |argument, condition: bool| condition && arguments.intersects(argument);
    suits_operation
        && !forbids(Arguments::LOD | Arguments::BIAS | Arguments::MIN_LOD, !has_levels(image))
        && !forbids(Arguments::PROJECTIVE, image.arrayed || image.dim == Dim::Cube)
        && !forbids(Arguments::OFFSET | Arguments::OFFSETS, !is_filtered || image.dim == Dim::Cube)
        && !forbids(Arguments::OUTPUT, axes(image) == 1)
}

/// One call of an image function.
#[derive(Clone, Copy)]
struct Access {
    op: Op,
    image: Image,
    /// The type of coordinates, levels and gradients.
    address: ScalarType,
}

impl Access {
    fn new(op: Op, image: Image, coordinate: Option<ScalarType>) -> Access {
        let is_sampled = matches!(op, Op::ImageSampleImplicitLod | Op::ImageGather | Op::ImageGatherQCOM)
            || matches!(op, Op::ImageQueryLod | Op::ImageSampleFootprintNV);
        let address = match (image.sampled, coordinate) {
            _ if !is_sampled => ScalarType::I32,
            // GL_AMD_gpu_shader_half_float_fetch
            (ScalarType::F16, Some(ScalarType::F16)) => ScalarType::F16,
            _ => ScalarType::F32,
        };
        Access { op, image, address }
    }

    /// The arguments that the image's type calls for.
    fn implied_arguments(self) -> Arguments {
        let Access { op, image, .. } = self;
        let has_no_room = image.dim == Dim::Cube && image.arrayed || self.address == ScalarType::F16;
        match op {
            Op::ImageSampleImplicitLod if image.shadow && has_no_room => Arguments::COMPARE,
            Op::ImageGather if image.shadow => Arguments::COMPARE,
            Op::ImageFetch | Op::ImageQuerySizeLod if has_levels(image) => Arguments::LOD,
            Op::ImageQuerySize | Op::ImageQuerySizeLod | Op::ImageQuerySamples => Arguments::empty(),
            Op::FragmentFetchAMD | Op::FragmentMaskFetchAMD => Arguments::empty(),
            _ if image.multisampled => Arguments::SAMPLE,
            _ => Arguments::empty(),
        }
    }

    /// The arguments that a call may add at its end, in their order.
    fn optional_arguments(self, listed: Arguments) -> &'static [Arguments] {
        let has_level = listed.intersects(Arguments::LOD | Arguments::GRADIENTS);
        match self.op {
            Op::ImageSampleImplicitLod | Op::ImageSampleFootprintNV if !has_level => &[Arguments::BIAS],
            Op::ImageGather if !self.image.shadow && !has_level => &[Arguments::COMPONENT, Arguments::BIAS],
            Op::ImageGather | Op::ImageGatherQCOM if !self.image.shadow => &[Arguments::COMPONENT],
            _ => &[],
        }
    }

    fn coordinate_size(self, arguments: Arguments, given: u32) -> u32 {
        let Access { op, image, .. } = self;
        // The faces and layers of a storage cube array share a coordinate.
        let has_layer =
            image.arrayed && op != Op::ImageQueryLod && !(image.dim == Dim::Cube && self.address.is_integer());
        let mut size = axes(image) + u32::from(has_layer);
        if image.shadow && op == Op::ImageSampleImplicitLod {
            size = size.max(2) + u32::from(!arguments.contains(Arguments::COMPARE));
        }
        if !arguments.contains(Arguments::PROJECTIVE) {
            return size;
        }
        // The divisor follows the coordinates, or is the last component of a `vec4`.
        if given == 4 && !image.shadow { 4 } else { size + 1 }
    }
}

/// Gives the overload its image and the [`Arguments`] after it, if the call can have these `types`.
pub(crate) fn add_image_parameters(cx: &mut Context, overload: &mut Overload, types: &[Type]) -> Option<()> {
    let Intrinsic::Image(op, listed) = &mut overload.intrinsic else { return None };
    let (row, coordinate) = (overload.row, types.get(1).and_then(|ty| ty.numeric()));
    let image_parameter = row.parameters()[0];
    let image_type = patterns::pattern_type(cx, image_parameter.pattern, overload.generic, types[0], types)?;
    let access = Access::new(*op, cx.as_image(image_type)?, coordinate.map(|it| it.scalar));
    let mut arguments = *listed | access.implied_arguments();
    let extra = types.len().checked_sub(arguments.count())?;
    if !row.takes(1 + extra) {
        if extra == 0 {
            return None;
        }
        let added = access.optional_arguments(arguments).get(..extra)?;
        arguments.extend(added.iter().copied());
    }
    if !applies(*op, arguments, access.image) {
        return None;
    }
    *listed = arguments;

    let vector = |scalar| Type::vector(scalar, axes(access.image));
    let parameters = &mut overload.parameters;
    parameters.push((image_type, image_parameter));
    for argument in (arguments - Arguments::PROJECTIVE).each() {
        let parameter: (Type, Parameter) = match argument {
            Arguments::COORDINATE => {
                let size = access.coordinate_size(arguments, coordinate.map_or(0, |it| it.rows));
                (Type::vector(access.address, size), ANY)
            }
            Arguments::COMPARE => (Type::FLOAT, ANY),
            Arguments::SAMPLE => (Type::INT, ANY),
            Arguments::GRADIENTS => {
                parameters.push((vector(access.address), ANY));
                (vector(access.address), ANY)
            }
            Arguments::OFFSET => (vector(ScalarType::I32), ANY),
            Arguments::OFFSETS => (cx.module.types.array(vector(ScalarType::I32), hir::Extent::Literal(4)), ANY),
            Arguments::GRANULARITY => {
                parameters.push((Type::INT, ANY));
                (Type::BOOL, ANY)
            }
            Arguments::OUTPUT if access.op == Op::ImageSampleFootprintNV => {
                (footprint_type(cx, types[parameters.len()], access.image)?, out(ANY))
            }
            Arguments::OUTPUT => (overload.generic, out(ANY)),
            Arguments::COMPONENT => (Type::INT, constant(ANY)),
            _ => (Type::scalar(access.address), ANY),
        };
        parameters.push(parameter);
    }
    Some(())
}

fn footprint_type(cx: &Context, given: Type, image: Image) -> Option<Type> {
    let TypeKind::Struct(id) = cx.module.types.kind(given) else { return None };
    let expected = if image.dim == Dim::D2 { "gl_TextureFootprint2DNV" } else { "gl_TextureFootprint3DNV" };
    (cx.name(cx.module.types.structs[id].name) == expected).then_some(given)
}
