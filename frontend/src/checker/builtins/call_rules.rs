//! What a call must satisfy beyond its arguments' types.

use std::ops::RangeInclusive;

use hir::{
    Dim, ExprId, ExprKind, Image, ImageArguments, ImageClass, Intrinsic, Qualifier, ScalarType, Stage, Stages, Storage,
    Type, TypeKind,
};
use spv::Class;
use spv::{ExecutionMode, GroupOperation, Op};

use super::arguments::Call;
use super::memory_rules;
use crate::builtins::availability::{ALWAYS, Availability, NEVER, needs, since};
use crate::builtins::functions::row::instruction;
use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::checker::declarations::declared::Stated;
use crate::checker::functions::body::Body;
use crate::checker::interface::Interface;
use crate::checker::interface::settings::Settings;
use crate::tables::extensions::Extension::*;
use crate::tables::features::Feature;
use crate::tables::layout_names::Setting;
use crate::tables::limits::Limit;

static SHADER_5: Availability = since(400, 0).or(&[ARB_gpu_shader5, NV_gpu_shader5]);
static DYNAMIC_GATHER_OFFSET: Availability = since(0, 320).or(&[EXT_gpu_shader5, OES_gpu_shader5]);
static GATHER_BIAS: Availability = needs(&[AMD_texture_gather_bias_lod]).from(450, NEVER).only(Stages::FRAGMENT);
static SPARSE: Availability = needs(&[ARB_sparse_texture2]);
static IMPLICIT_LEVEL: Availability = ALWAYS.only(Stages::FRAGMENT.union(Stages::WORKGROUP));
static SHADOW_LEVEL: Availability = needs(&[EXT_texture_shadow_lod]);
static SHADOW_ARRAY_OFFSET: Availability = since(430, NEVER);
static SAMPLERLESS: Availability = needs(&[EXT_samplerless_texture_functions]);
static EXTENDED_SUBGROUP_TYPES: [(Traits, Availability); 4] = [
    (Traits::INT8, needs(&[EXT_shader_subgroup_extended_types_int8])),
    (Traits::INT16, needs(&[EXT_shader_subgroup_extended_types_int16])),
    (Traits::INT64, needs(&[EXT_shader_subgroup_extended_types_int64])),
    (Traits::FLOAT16, needs(&[EXT_shader_subgroup_extended_types_float16])),
];

fn adjusts_implicit_level(arguments: ImageArguments) -> bool {
    arguments.contains(ImageArguments::BIAS)
        || arguments & (ImageArguments::MIN_LOD | ImageArguments::GRADIENTS) == ImageArguments::MIN_LOD
}

/// Holds each component of an argument, if it is a constant, to a range.
pub(crate) fn check_range(cx: &mut Context, argument: ExprId, range: RangeInclusive<i64>, what: &str) {
    let fits = cx.module.constant(argument).is_none_or(|all| all.iter().all(|it| range.contains(&it.as_i64())));
    cx.ensure(fits, cx.span(argument), format_args!("{what} must be from {} to {}", range.start(), range.end()));
}

pub(crate) fn check_interpolation(cx: &mut Context, call: &Call) {
    let (interpolant, function) = (call.arguments[0], call.function);
    let (place, span) = (cx.place(interpolant), cx.span(interpolant));
    if !cx.ensure(
        place.storage == Some(Storage::Input),
        span,
        format_args!("{function} takes a shader input, or a part of one"),
    ) {
        return;
    }
    let mut part = interpolant;
    while let ExprKind::Member(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) =
        cx.module.exprs[part].kind
    {
        let is_excluded = match cx.module.types.kind(cx.ty(base)) {
            TypeKind::Struct(id) => cx.is_es() && cx.module.types.structs[id].block.is_none(),
            TypeKind::Scalar(_) | TypeKind::Vector(..) => !cx.allows(Feature::InterpolatedComponents),
            _ => false,
        };
        if is_excluded {
            return cx.error(span, format_args!("in this version, {function} cannot take this part of an input"));
        }
        part = base;
    }
    if let Intrinsic::Extended(..) = call.intrinsic {
        let is_explicit = place.flags.contains(Qualifier::EXPLICIT_INTERPOLATION);
        cx.ensure(is_explicit, span, format_args!("{function} takes an input that is `__explicitInterpAMD`"));
        check_range(cx, call.arguments[1], 0..=2, "a vertex index");
    }
}

pub(crate) fn check_image_access(
    cx: &mut Context,
    settings: &mut Settings,
    call: &Call,
    op: Op,
    arguments: ImageArguments,
) {
    let Some(image) = cx.as_image(cx.ty(call.arguments[0])) else { return };
    if adjusts_implicit_level(arguments) || op == Op::ImageQueryLod {
        settings.note_derivative(call.span);
    }
    match (image.class, op) {
        (ImageClass::Storage, Op::ImageRead) => {
            memory_rules::check_memory_access(cx, call.arguments[0], Qualifier::WRITE_ONLY)
        }
        (ImageClass::Storage, Op::ImageWrite) => {
            memory_rules::check_memory_access(cx, call.arguments[0], Qualifier::READ_ONLY)
        }
        (ImageClass::Texture, _) if op != Op::ImageFetch || image.dim != Dim::Buffer => {
            cx.require_available(&SAMPLERLESS, "using a texture without a sampler", call.span);
        }
        (_, Op::ImageGather | Op::ImageGatherQCOM) => return check_gather(cx, call, image, arguments),
        (_, Op::ImageSampleImplicitLod) if image.shadow || arguments != ImageArguments::COORDINATE => {
            check_sampling(cx, call, image, arguments);
        }
        _ => {}
    }
    if let Some(offset) = arguments.position(ImageArguments::OFFSET).map(|position| call.arguments[position]) {
        let may_vary = cx.extensions.contains(EXT_texture_offset_non_const)
            || cx.extensions.contains(NV_gpu_shader5)
                && !arguments.intersects(ImageArguments::GRADIENTS | ImageArguments::OUTPUT);
        cx.ensure(
            may_vary || cx.is_constant(offset),
            cx.span(offset),
            format_args!("a texel offset must be a constant expression"),
        );
        let limit = |limit| i64::from(cx.options.limits.get(limit));
        check_range(
            cx,
            offset,
            limit(Limit::MinProgramTexelOffset)..=limit(Limit::MaxProgramTexelOffset),
            "a texel offset",
        );
    }
}

fn check_sampling(cx: &mut Context, call: &Call, image: Image, arguments: ImageArguments) {
    let is_layered_shadow = image.shadow && image.arrayed && image.dim != Dim::D1;
    let (has_bias, has_lod) = (arguments.contains(ImageArguments::BIAS), arguments.contains(ImageArguments::LOD));
    if has_bias && is_layered_shadow || has_lod && (is_layered_shadow || image.shadow && image.dim == Dim::Cube) {
        cx.require_available(&SHADOW_LEVEL, "a bias or level of detail for this shadow sampler", call.span);
    } else if adjusts_implicit_level(arguments) {
        cx.require_available(&IMPLICIT_LEVEL, "adjusting the implicit level of detail", call.span);
    } else if is_layered_shadow
        && arguments == ImageArguments::COORDINATE | ImageArguments::OFFSET
        && !cx.extensions.contains(EXT_gpu_shader4)
    {
        cx.require_available(&SHADOW_ARRAY_OFFSET, "`textureOffset` on a `sampler2DArrayShadow`", call.span);
    }
}

fn check_gather(cx: &mut Context, call: &Call, image: Image, arguments: ImageArguments) {
    let argument = |which| arguments.position(which).map(|position| call.arguments[position]);
    let is_core = matches!(call.intrinsic, Intrinsic::Image(Op::ImageGather, _));
    if is_core && (image.shadow || image.dim == Dim::Rect || arguments.contains(ImageArguments::COMPONENT)) {
        cx.require_available(&SHADER_5, "this form of gathering", call.span);
    }
    if arguments.contains(ImageArguments::BIAS) {
        cx.require_available(&GATHER_BIAS, "gathering with a bias", call.span);
    }
    if arguments.contains(ImageArguments::LOD | ImageArguments::OUTPUT) {
        cx.require_available(&SPARSE, "sparse gathering", call.span);
    }
    if let Some(component) = argument(ImageArguments::COMPONENT) {
        check_range(cx, component, 0..=3, "the component to gather");
    }
    if let Some(offset) = argument(ImageArguments::OFFSET).filter(|&it| is_core && cx.module.constant(it).is_none()) {
        cx.require_available(&DYNAMIC_GATHER_OFFSET, "an offset that is not constant", cx.span(offset));
    }
    if let Some(offsets) = argument(ImageArguments::OFFSETS) {
        let is_allowed = cx.is_constant(offsets) || cx.extensions.contains(NV_gpu_shader5);
        cx.ensure(is_allowed, cx.span(offsets), format_args!("the offsets must be a constant expression"));
    }
}

pub(crate) fn check_subgroup_call(cx: &mut Context, call: &Call, op: Op, operation: Option<u8>) {
    let is_older_extension = matches!(op.class(), Class::EarlySubgroup | Class::GroupArithmetic);
    if is_older_extension || !require_subgroups(cx, call) {
        return;
    }
    let traits = call.arguments.first().map_or(Traits::empty(), |&value| cx.traits(cx.ty(value)));
    if let Some((_, availability)) = EXTENDED_SUBGROUP_TYPES.iter().find(|row| traits.contains(row.0)) {
        cx.require_available(availability, "a subgroup operation on this type", call.span);
    }
    let is_clustered = operation.map(u32::from) == Some(GroupOperation::ClusteredReduce.0)
        || op == Op::GroupNonUniformRotateKHR && call.arguments.len() == 3;
    let Some(&last) = call.arguments.last() else { return };
    if is_clustered && cx.module.constant(last).is_some_and(|size| !size[0].as_u64().is_power_of_two()) {
        cx.error(cx.span(last), format_args!("a cluster's size must be a power of two"));
    }
    if matches!(op, Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast)
        && !cx.options.has_spirv(spv::since::DYNAMIC_BROADCAST)
    {
        cx.ensure(
            cx.is_constant(last),
            cx.span(last),
            format_args!("before SPIR-V 1.5, the invocation must be a constant"),
        );
    }
}

fn require_subgroups(cx: &mut Context, call: &Call) -> bool {
    let is_new_enough = cx.options.has_spirv(spv::since::SUBGROUPS);
    cx.ensure(
        is_new_enough,
        call.span,
        format_args!("{} needs SPIR-V 1.3: use `--target-env=vulkan1.1` or later", call.function),
    )
}

pub(crate) fn check_plain_barrier(cx: &mut Context, body: &Body, call: &Call, op: Op, scope: u8) {
    if u32::from(scope) == spv::Scope::Subgroup.0 {
        require_subgroups(cx, call);
    } else if op == Op::ControlBarrier && cx.module.stage == Stage::TessControl {
        require_straight_line_of_main(cx, body, call);
    }
}

fn require_straight_line_of_main(cx: &mut Context, body: &Body, call: &Call) -> bool {
    let rule = "must be called in `main`, outside all control flow and before any `return`";
    cx.ensure(body.is_on_straight_line_of_main(cx), call.span, format_args!("{} {rule}", call.function))
}

pub(crate) fn check_interlock(cx: &mut Context, body: &Body, interface: &mut Interface, call: &Call) {
    if !require_straight_line_of_main(cx, body, call) {
        return;
    }
    let is_called = |op| {
        cx.module.exprs.iter().any(|(_, expr)| matches!(expr.kind, ExprKind::Intrinsic(it, _) if it == instruction(op)))
    };
    let calls_before = [Op::BeginInvocationInterlockEXT, Op::EndInvocationInterlockEXT].map(is_called);
    let is_end = call.intrinsic == instruction(Op::EndInvocationInterlockEXT);
    cx.ensure(calls_before == [is_end, false], call.span, format_args!("an interlock begins once, and then ends once"));
    if interface.settings.get(Setting::Interlock).is_none() {
        interface.state(
            cx,
            Stated { setting: Setting::Interlock, value: ExecutionMode::PixelInterlockOrderedEXT.0, span: call.span },
        );
    }
}

/// The values that follow a format string.
pub(crate) fn check_message(cx: &mut Context, call: &Call) {
    for &argument in call.arguments.iter().skip(1) {
        let ty = cx.ty(argument);
        let in_memory = call.intrinsic.effects().contains(hir::IntrinsicEffects::EXITS);
        let is_printable = match cx.module.types.scalar_of(ty) {
            _ if in_memory => ty.numeric().is_some_and(|it| !it.is_matrix() && it.scalar != ScalarType::Bool),
            _ => ty == Type::STRING || !cx.traits(ty).intersects(Traits::OPAQUE | Traits::NO_VALUE | Traits::UNSIZED),
        };
        if !is_printable {
            cx.reject_value("print", argument, cx.span(argument));
        }
    }
}
